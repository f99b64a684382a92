//! Moves an outline from the field onto the triangles, since a lid on a wall with no thickness has
//! no room for error.

use glam::{Vec3, Vec3Swizzles};

use super::outline::{self, Station};
use super::region::Region;
use crate::hull::caster::Hit;

pub(super) struct Walls<'a>(pub &'a Region<'a>);

impl Walls<'_> {
    /// A point on the wall within a cell or so of a station, and the normal of its outer face.
    pub fn touch(&self, station: &Station) -> Option<(Vec3, Vec3)> {
        const REACH: f32 = 1.2;
        let Region { caster, grid, .. } = self.0;
        let from = station.point + station.outward * REACH;
        let hits = caster.all_hits(grid.to_local(from), -station.outward, 2.5 * REACH * grid.cell);
        // The first may be an oar or a fender that hangs outside.
        let hit = hits.iter().find(|hit| hit.distance > (REACH - 0.3) * grid.cell).or(hits.last())?;
        let normal = caster.triangles()[hit.triangle as usize].normal(station.outward);
        // Where the wall has an inner face too, a step in keeps a rasteriser's rounding behind the hull.
        let is_parallel = |other: &&Hit| caster.triangles()[other.triangle as usize].normal(normal).dot(normal) > 0.9;
        let inner = hits.iter().filter(is_parallel).find(|inner| inner.distance > hit.distance + 0.01 * grid.cell);
        let inset = inner.map_or(0.0, |inner| ((inner.distance - hit.distance) / grid.cell / 2.0).min(0.1));
        Some((from - station.outward * (hit.distance / grid.cell + inset), normal))
    }

    /// Moves stations onto the walls, and adds the corners between them.
    pub fn snap(&self, stations: &[Station]) -> Vec<Station> {
        let on_wall = |station: &Station| match self.touch(station) {
            Some((point, normal)) => Station { point, outward: normal.with_y(0.0).normalize_or(station.outward) },
            None => *station,
        };
        let snapped: Vec<Station> = stations.iter().map(on_wall).collect();
        let mut corners = Vec::new();
        for (a, b) in outline::sides(&snapped) {
            corners.push(*a);
            let along = a.outward.xz().perp().extend(0.0).xzy();
            let step = (b.point - a.point).dot(b.outward) / along.dot(b.outward);
            let corner = Station {
                point: (a.point + along * step).with_y(a.point.y.min(b.point.y)),
                outward: (a.outward + b.outward).normalize_or_zero(),
            };
            let is_between = step > 0.0 && step < 4.0 && (b.point - corner.point).dot(b.point - a.point) > 0.0;
            let is_on_wall = |at: Station| self.touch(&at).is_some_and(|(point, _)| point.distance(at.point) < 0.05);
            // A ray may miss the very tip of a sharp bow, but not both of its sides.
            let reaches =
                |side: &Station| is_on_wall(Station { point: corner.point.move_towards(side.point, 0.1), ..*side });
            if is_between && (is_on_wall(corner) || reaches(a) && reaches(b)) {
                corners.push(corner);
            }
        }
        corners
    }

    /// Follows the wall up from each station to its top.
    pub fn climb(&self, stations: &[Station]) -> Vec<Station> {
        const STEP: f32 = 0.5;
        /// Anything narrower than twice this many stations, such as a rowlock, is not the rim.
        const NARROW: usize = 4;
        let path = |start: &Station| {
            let (mut path, mut step) = (vec![*start], STEP);
            while let (Some(&last), true) = (path.last(), step > STEP / 32.0) {
                let above = Station { point: last.point + Vec3::Y * step, ..last };
                // A wall that leans far inward has become a deck.
                let is_wall = |&(point, _): &(Vec3, Vec3)| (point - start.point).dot(start.outward) > -2.5;
                match self.touch(&above).filter(is_wall) {
                    Some((point, _)) if point.y < self.0.grid.size.y as f32 + 24.0 => {
                        path.push(Station { point, ..last });
                    }
                    _ => step /= 2.0,
                }
            }
            path
        };
        let paths: Vec<Vec<Station>> = stations.iter().map(path).collect();
        let count = paths.len();
        let smooth = |heights: Vec<f32>, pick: fn(f32, f32) -> f32| -> Vec<f32> {
            let near = |at: usize| (0..=2 * NARROW).map(move |step| (at + step + NARROW * (count - 1)) % count);
            (0..count).map(|at| near(at).map(|other| heights[other]).fold(heights[at], pick)).collect()
        };
        let tops = paths.iter().map(|path| path[path.len() - 1].point.y).collect();
        let rim = smooth(smooth(tops, f32::min), f32::max);
        let stop = |(path, top): (&Vec<Station>, f32)| path[path.partition_point(|at| at.point.y <= top).max(1) - 1];
        paths.iter().zip(rim).map(stop).collect()
    }
}
