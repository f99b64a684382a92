//! Measures how open a point is, by the share of level and downward rays from it that get away.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use crate::hull::caster::Caster;

/// Rays that measure how open a point is: one level, then two downward, and so on. Water does not come from above.
const RAYS: usize = 48;
/// Level directions for chords, from across the beam round in equal steps.
pub(super) const COMPASS: usize = 16;
/// With this many rays escaping, or fewer, a point is *sealed*. Over a floor it then needs no chord to be dry, but on a
/// flat model it needs a wall on one beam. `dryhull check` insists on dry air at 3%.
const SEALED_ESCAPES: usize = 3;
/// With no more than this many it is *sheltered*. Any other point is sea unless it is just inside a mouth.
/// `dryhull check` insists on that at 35%.
const SHELTERED_ESCAPES: usize = 13;

static DIRECTIONS: LazyLock<[Vec3; RAYS]> = LazyLock::new(|| {
    // Shuffled, so that any prefix is spread evenly.
    std::array::from_fn(|index| {
        let (group, place) = (index / 3, index % 3);
        let (y, azimuth) = if place == 0 {
            (0.0, (f32::from((group as u8).reverse_bits() >> 4) + 0.37) * TAU / 16.0)
        } else {
            let step = ((2 * group + place - 1) * 13 % 32) as f32 + 0.5;
            (-step / 32.0, step * 2.399_963)
        };
        let level = Vec2::from_angle(azimuth) * (1.0 - y * y).sqrt();
        Vec3::new(level.x, y, level.y)
    })
});

/// Casts endless rays in fixed directions. It is fastest on a run of nearby points.
pub(super) struct Rays<'a> {
    caster: &'a Caster,
    /// For each direction, the leaf of the hierarchy that last stopped a ray, and will likely stop the next.
    blockers: [Option<usize>; RAYS + COMPASS + 2],
}

impl<'a> Rays<'a> {
    /// The slots of the level directions, and of the two vertical ones.
    pub const LEVEL: usize = RAYS;
    pub const DOWN: usize = RAYS + COMPASS;
    pub const UP: usize = Self::DOWN + 1;

    pub fn new(caster: &'a Caster) -> Self {
        Self { caster, blockers: [None; RAYS + COMPASS + 2] }
    }

    /// Whether clearly under a third of the rays get away.
    pub fn is_sheltered(&mut self, point: Vec3) -> bool {
        self.escapes(point).is_some()
    }

    /// How many rays got away before it was clear that the point is sheltered, if it is.
    pub fn escapes(&mut self, point: Vec3) -> Option<usize> {
        let mut escaped = 0;
        for cast in 1..=RAYS {
            escaped += usize::from(!self.is_blocked(cast - 1, point, DIRECTIONS[cast - 1]));
            // A clear trend settles it early.
            if escaped > SHELTERED_ESCAPES.min(4 + cast / 3) {
                return None;
            }
            if matches!((cast, escaped), (9, 0) | (15, 1) | (24, ..=3) | (36, ..=7)) {
                break;
            }
        }
        Some(escaped)
    }

    /// Whether next to none get away.
    pub fn is_sealed(&mut self, point: Vec3) -> bool {
        (0..RAYS).filter(|&ray| !self.is_blocked(ray, point, DIRECTIONS[ray])).nth(SEALED_ESCAPES).is_none()
    }

    /// Rays that follow one another in one `slot` should have about one direction.
    pub fn is_blocked(&mut self, slot: usize, point: Vec3, direction: Vec3) -> bool {
        let found = self.caster.blocker(point, direction, self.blockers[slot]);
        self.blockers[slot] = found.or(self.blockers[slot]);
        found.is_some()
    }
}
