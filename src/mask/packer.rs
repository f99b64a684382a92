//! Packs boxes into a larger box by guillotine cuts, and undoes the cuts as they are freed.

/// A box of texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Region {
    pub corner: [u32; 3],
    pub size: [u32; 3],
}

impl Region {
    pub fn texels(&self) -> usize {
        self.size.iter().map(|&side| side as usize).product()
    }
}

/// A region that is free, used, or cut in two.
pub(super) struct Packer {
    region: Region,
    state: State,
}

enum State {
    Free,
    Used,
    Cut { axis: usize, parts: Box<[Packer; 2]> },
}

impl Packer {
    pub fn new(size: [u32; 3]) -> Self {
        Self { region: Region { corner: [0; 3], size }, state: State::Free }
    }

    /// Takes a box out of the smallest free region that holds it.
    pub fn allocate(&mut self, size: [u32; 3]) -> Option<Region> {
        Some(self.best_fit(size)?.carve(size))
    }

    pub fn free(&mut self, region: Region) {
        if let State::Cut { axis, parts } = &mut self.state {
            let side = usize::from(region.corner[*axis] >= parts[1].region.corner[*axis]);
            parts[side].free(region);
            if !parts.iter().all(|part| matches!(part.state, State::Free)) {
                return;
            }
        }
        self.state = State::Free;
    }

    fn best_fit(&mut self, size: [u32; 3]) -> Option<&mut Self> {
        if (0..3).any(|axis| self.region.size[axis] < size[axis]) {
            return None;
        }
        match self.state {
            State::Free => Some(self),
            State::Used => None,
            State::Cut { ref mut parts, .. } => {
                parts.iter_mut().filter_map(|part| part.best_fit(size)).min_by_key(|part| part.region.texels())
            }
        }
    }

    fn carve(&mut self, size: [u32; 3]) -> Region {
        let whole = self.region;
        // The first cut leaves the largest remainder in one piece.
        let spare = |axis: usize| whole.texels() / whole.size[axis] as usize * (whole.size[axis] - size[axis]) as usize;
        let Some(axis) = (0..3).filter(|&axis| spare(axis) > 0).max_by_key(|&axis| spare(axis)) else {
            self.state = State::Used;
            return whole;
        };
        let [mut near, mut far] = [whole; 2];
        near.size[axis] = size[axis];
        far.size[axis] -= size[axis];
        far.corner[axis] += size[axis];
        let mut parts = Box::new([near, far].map(|region| Self { region, state: State::Free }));
        let carved = parts[0].carve(size);
        self.state = State::Cut { axis, parts };
        carved
    }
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
}
