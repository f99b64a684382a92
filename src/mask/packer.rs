//! Packs boxes into a larger box, each at the first place that is free in a bitmap of blocks.

use std::collections::HashSet;

use crate::hull::Volume;

/// The texels in a block. One word then holds a whole row of them along x.
const BLOCK: [u32; 3] = [Volume::MAX_SIDE / u64::BITS, 4, 4];

/// A box of texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Region {
    pub corner: [u32; 3],
    pub size: [u32; 3],
}

pub(super) struct Packer {
    size: [u32; 3],
    /// A bit for each block that is used, with y before z.
    rows: Vec<u64>,
    /// The sizes that found no room since any was last freed. A frame may ask again for each boat.
    refused: HashSet<[u32; 3]>,
}

impl Packer {
    /// It must be no wider than a volume may be.
    pub fn new(size: [u32; 3]) -> Self {
        let [_, height, depth] = blocks(size);
        Self { size, rows: vec![0; height * depth], refused: HashSet::new() }
    }

    pub fn allocate(&mut self, size: [u32; 3]) -> Option<Region> {
        let region = (!self.refused.contains(&size)).then(|| self.find(size)).flatten();
        match region {
            Some(region) => self.toggle(region),
            None => _ = self.refused.insert(size),
        }
        region
    }

    pub fn free(&mut self, region: Region) {
        self.toggle(region);
        self.refused.clear();
    }

    fn find(&self, size: [u32; 3]) -> Option<Region> {
        let last = |axis: usize| Some((self.size[axis].checked_sub(size[axis])? / BLOCK[axis]) as usize);
        let (last, [width, height, depth]) = ([last(0)?, last(1)?, last(2)?], blocks(size));
        // The places in a row at which `width` free blocks start.
        let starts = |row: u64| (0..width).fold(bits(last[0] + 1), |starts, step| starts & !row >> step);
        let place = |(y, z): (usize, usize)| {
            let mut used = 0;
            let mut slices = (z..z + depth).map(|z| &self.rows[self.row(y, z)..][..height]);
            let is_free = slices.all(|rows| {
                let before = used;
                used = rows.iter().fold(used, |used, row| used | row);
                used == before || starts(used) != 0
            });
            is_free.then(|| [starts(used).trailing_zeros(), y as u32, z as u32])
        };
        let first = (0..=last[2]).flat_map(|z| (0..=last[1]).map(move |y| (y, z))).find_map(place)?;
        Some(Region { corner: [0, 1, 2].map(|axis| first[axis] * BLOCK[axis]), size })
    }

    fn toggle(&mut self, region: Region) {
        let ([x, y, z], [width, height, depth]) = (blocks(region.corner), blocks(region.size));
        for z in z..z + depth {
            let first = self.row(y, z);
            self.rows[first..][..height].iter_mut().for_each(|row| *row ^= bits(width) << x);
        }
    }

    fn row(&self, y: usize, z: usize) -> usize {
        y + z * blocks(self.size)[1]
    }
}

fn blocks(texels: [u32; 3]) -> [usize; 3] {
    [0, 1, 2].map(|axis| texels[axis].div_ceil(BLOCK[axis]) as usize)
}

/// The lowest `count` bits, from 1 to 64.
fn bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regions_never_overlap_and_all_room_comes_back() {
        let whole = [256, 256, 512];
        let mut random = fastrand::Rng::with_seed(1);
        let mut packer = Packer::new(whole);
        let mut used: Vec<Region> = Vec::new();
        for _ in 0..2000 {
            let size = [random.u32(1..=256), random.u32(1..80), random.u32(1..120)];
            let Some(new) = packer.allocate(size) else {
                packer.free(used.swap_remove(random.usize(..used.len())));
                continue;
            };
            let end = |region: &Region, axis: usize| region.corner[axis] + region.size[axis];
            assert_eq!(new.size, size);
            assert!((0..3).all(|axis| end(&new, axis) <= whole[axis]));
            for old in &used {
                assert!((0..3).any(|axis| end(old, axis) <= new.corner[axis] || end(&new, axis) <= old.corner[axis]));
            }
            used.push(new);
        }
        used.into_iter().for_each(|region| packer.free(region));
        assert!(packer.allocate(whole).is_some());
    }

    #[test]
    fn thirty_two_typical_hulls_fit_in_the_default_atlas_in_any_order() {
        for seed in 0..50 {
            let (mut random, mut packer) = (fastrand::Rng::with_seed(seed), Packer::new([256, 256, 512]));
            for hull in 0..32 {
                let (length, height) = (random.u32(130..=230), random.u32(28..=50));
                let beam = 430_000 / (length * height);
                let size = if random.bool() { [length, height, beam] } else { [beam, height, length] };
                assert!(packer.allocate(size).is_some(), "seed {seed}, hull {hull}");
            }
        }
    }
}
