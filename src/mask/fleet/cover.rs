//! What the mask does to a whole tile of sea, so that most tiles can go without it.

use glam::{UVec3, Vec3, uvec3};

use crate::hull::volume::{Child, Record};
use crate::hull::{Content, Volume};

/// What `dryhull_dry_seen` does to the sea in a box. See [`Fleet::cover`](super::Fleet::cover).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cover {
    /// None of it is discarded. Draw it with no mask.
    Sea,
    /// Some of it may be. Draw it with the mask.
    Mixed,
    /// All of it is. It need not be drawn.
    Dry,
}

/// For each cell of a volume's grid, whether it is all dry, all sea, or has planes in it.
#[derive(Clone, Debug)]
pub(super) struct Outcomes {
    size: UVec3,
    /// Each holds 64 cells along x. The others' order is y fastest, then z, since tiles are low.
    words: Vec<Word>,
}

/// A cell that has both bits set has some of each.
#[derive(Clone, Copy, Debug, Default)]
struct Word {
    dry: u64,
    sea: u64,
}

impl Outcomes {
    pub fn new(volume: &Volume) -> Self {
        let size = UVec3::from(volume.size());
        let mut outcomes =
            Self { size, words: vec![Word::default(); (size.x.div_ceil(64) * size.y * size.z) as usize] };
        volume.cells().for_each(|cell| outcomes.update(volume, cell));
        outcomes
    }

    /// Reads one cell's tree.
    pub fn update(&mut self, volume: &Volume, cell: UVec3) {
        let (index, bit) = (self.index(cell), 1 << (cell.x % 64));
        let Word { dry, sea } = &mut self.words[index];
        (*dry, *sea) = (*dry & !bit, *sea & !bit);
        volume.labels_under(volume.index(cell), &mut |label| {
            *if label == Content::Sea { &mut *sea } else { &mut *dry } |= bit
        });
    }

    /// For a box in the grid, given by its middle and its half sides.
    pub fn cover(&self, volume: &Volume, middle: Vec3, half: Vec3) -> Cover {
        let (low, high) = (middle - half, middle + half);
        if low.cmpge(volume.extent()).any() || high.cmplt(Vec3::ZERO).any() {
            return Cover::Sea;
        }
        let [first, last] = [low, high].map(|corner| corner.as_uvec3().min(self.size - 1));
        // Whether some of the box is dry, and whether some is sea. Whole cells are asked first, since they are quicker.
        let mut found = [false, low.min_element() < 0.0 || high.cmpge(volume.extent()).any()];
        for asks_planes in [false, true] {
            for (x, z) in (first.x & !63..=last.x).step_by(64).flat_map(|x| (first.z..last.z + 1).map(move |z| (x, z)))
            {
                let within = u64::MAX << first.x.saturating_sub(x) & u64::MAX >> (x + 63).saturating_sub(last.x);
                for (y, &Word { dry, sea }) in
                    (first.y..).zip(&self.words[self.index(uvec3(x, first.y, z))..=self.index(uvec3(x, last.y, z))])
                {
                    found = [found[0] || dry & !sea & within != 0, found[1] || sea & !dry & within != 0];
                    let mut mixed = if asks_planes { dry & sea & within } else { 0 };
                    while mixed != 0 && found != [true; 2] {
                        let cell = uvec3(x + mixed.trailing_zeros(), y, z);
                        let (low, high) = (low.max(cell.as_vec3()), high.min(cell.as_vec3() + 1.0));
                        reach(
                            volume,
                            Child::Record(volume.index(cell) as u32),
                            low.midpoint(high),
                            (high - low) / 2.0,
                            &mut found,
                        );
                        mixed &= mixed - 1;
                    }
                }
                if found == [true; 2] {
                    return Cover::Mixed;
                }
            }
        }
        if found[0] { Cover::Dry } else { Cover::Sea }
    }

    fn index(&self, cell: UVec3) -> usize {
        (cell.y + self.size.y * (cell.z + self.size.z * (cell.x / 64))) as usize
    }
}

/// Notes whether a box may reach a dry leaf of a tree, and whether it may reach the sea.
fn reach(volume: &Volume, child: Child, middle: Vec3, half: Vec3, found: &mut [bool; 2]) {
    let record = match child {
        Child::Leaf(label) => return found[usize::from(label == Content::Sea)] = true,
        Child::Record(index) => &volume.records[index as usize],
    };
    let plane = record.plane();
    let slack = plane.normal.abs().dot(half) + record.tolerance() + Volume::STEP_PAST * Record::UNIT;
    for (is_in_front, sign) in [(true, 1.0), (false, -1.0)] {
        if sign * plane.distance(middle) > -slack && *found != [true; 2] {
            reach(volume, record.child(is_in_front), middle, half, found);
        }
    }
}
