//! What "dry" means: few of 96 level and downward rays from a point get away.
//!
//! Water reaches a point sideways or from below, so rays that go up say nothing. Counting rays
//! needs no closed mesh and no consistent winding.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::Vec3;
use rayon::prelude::*;

use crate::hull::RIM_MARGIN;
use crate::hull::caster::Caster;

pub(crate) const RAYS: usize = 96;
const LEVEL_RAYS: usize = 32;

/// One level ray, then two downward ones, shuffled so that any prefix is spread evenly.
pub(crate) static DIRECTIONS: LazyLock<[Vec3; RAYS]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let (group, place) = (index / 3, index % 3);
        let (y, azimuth) = if place == 0 {
            let i = (group as u8).reverse_bits() >> 3;
            (0.0, (f32::from(i) + 0.37) * TAU / LEVEL_RAYS as f32)
        } else {
            let i = ((2 * group + place - 1) * 27 % 64) as f32 + 0.5;
            (-i / 64.0, i * 2.399963)
        };
        let radius = (1.0 - y * y).sqrt();
        Vec3::new(radius * azimuth.cos(), y, radius * azimuth.sin())
    })
});

/// Counts escaping rays. It is fastest on a run of nearby points.
pub(crate) struct Escape<'a> {
    caster: &'a Caster,
    /// The leaf that last stopped each ray, which is likely to stop it again.
    blockers: [Option<usize>; RAYS],
}

impl<'a> Escape<'a> {
    pub fn new(caster: &'a Caster) -> Self {
        Self { caster, blockers: [None; RAYS] }
    }

    /// Maps `items` in parallel. The chunks are fixed, so the threads cannot change the result.
    pub fn map<T: Sync, U: Send>(caster: &'a Caster, items: &[T], f: impl Fn(&mut Self, &T) -> U + Sync) -> Vec<U> {
        let chunks = items.par_chunks(128).flat_map_iter(|chunk| {
            let (mut escape, f) = (Self::new(caster), &f);
            chunk.iter().map(move |item| f(&mut escape, item))
        });
        chunks.collect()
    }

    /// Whether at most 3% of the rays get away.
    pub fn must_be_dry(&mut self, point: Vec3) -> bool {
        self.rays(point).filter(|&escapes| escapes).nth(RAYS * 3 / 100).is_none()
    }

    /// Whether at least 35% get away, from the point and from one just under it.
    pub fn must_be_sea(&mut self, point: Vec3) -> bool {
        let under = point - Vec3::Y * RIM_MARGIN * self.caster.bounds().length();
        [point, under]
            .into_iter()
            .all(|point| self.rays(point).filter(|&escapes| escapes).nth(RAYS * 35 / 100).is_some())
    }

    /// Whether each ray from `point` gets away.
    fn rays(&mut self, point: Vec3) -> impl Iterator<Item = bool> {
        let caster = self.caster;
        DIRECTIONS.iter().zip(&mut self.blockers).map(move |(&direction, blocker)| {
            let found = caster.blocker(point, direction, *blocker);
            *blocker = found.or(*blocker);
            found.is_none()
        })
    }
}
