//! Volumes, centres and heights of what is enclosed.

use glam::{DVec3, Vec3};

use super::region::Region;
use crate::hull::{Bounds, Figures, Space};

/// Sums over cells, in grid points.
#[derive(Clone, Copy)]
struct Moments {
    volume: f64,
    weighted: DVec3,
    min: Vec3,
    max: Vec3,
}

impl Moments {
    const EMPTY: Self = Self { volume: 0.0, weighted: DVec3::ZERO, min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    fn add(&mut self, point: Vec3, volume: f32) {
        self.volume += f64::from(volume);
        self.weighted += (point * volume).as_dvec3();
    }

    fn cover(&mut self, point: Vec3) {
        (self.min, self.max) = (self.min.min(point), self.max.max(point));
    }

    fn to_space(self, region: &Region) -> Space {
        // A film of a space may cover no node at all.
        let mean = (self.weighted / self.volume.max(f64::MIN_POSITIVE)).as_vec3();
        let (min, max) = if self.min.is_finite() { (self.min, self.max) } else { (mean, mean) };
        let finite = |point: Vec3| region.to_upright(point.clamp(Vec3::ZERO, region.grid.size.as_vec3()));
        Space {
            capacity: self.volume.max(0.0) as f32 * region.cell().powi(3),
            centroid: finite(mean.min(max).max(min)),
            bounds: Bounds { min: finite(min), max: finite(max) },
            surround: Vec::new(),
        }
    }
}

/// The spaces, and the figures of a hull with no open top.
pub(super) fn measure(region: &Region) -> (Vec<Space>, Figures) {
    let (grid, field) = (&region.grid, &region.field);
    let mut spaces = vec![Moments::EMPTY; region.space_count];
    let mut whole = Moments::EMPTY;
    let mut update = |label: u8, change: &dyn Fn(&mut Moments)| {
        change(&mut whole);
        spaces.get_mut(usize::from(label)).into_iter().for_each(change);
    };

    for node in grid.nodes().filter(|&node| field[node] < 0.5) {
        let (point, fill) = (grid.point(node), (0.5 - field[node]).min(1.0));
        update(region.labels[node], &|moments| moments.add(point, fill));
        if field[node] < 0.0 {
            update(region.labels[node], &|moments| moments.cover(point));
        }
    }
    // The raised part of a top keeps the sea's fragments out, but holds and displaces nothing.
    for top in &region.tops {
        let middle = top.point + Vec3::Y * top.raise / 2.0;
        update(region.labels[grid.nearest(top.point)], &|moments| moments.add(middle, -top.raise));
    }
    let dry: Vec<bool> = field.iter().map(|&distance| distance < 0.0).collect();
    for edge in grid.edges_between(&dry) {
        let (low, high) = (edge.low, grid.high(edge));
        let point = grid.point(low) + Vec3::AXES[edge.axis] * field[low] / (field[low] - field[high]);
        update(region.labels[if dry[low] { low } else { high }], &|moments| moments.cover(point));
    }

    let Space { capacity, centroid, bounds, .. } = whole.to_space(region);
    let figures =
        Figures { bounds, enclosed_volume: capacity, centroid, rim_height: bounds.max[1], floor_height: bounds.min[1] };
    (spaces.into_iter().map(|moments| moments.to_space(region)).collect(), figures)
}
