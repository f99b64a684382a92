//! Parts a model into *islands*: groups of triangles with clear water between them, as seen from above.
//!
//! A dinghy that lies beside a ship keeps the sea out by itself, and the ship's side is none of its walls. So the bake's
//! rays stop at the edge of the island that they start in.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Bounds;

/// Clear water is wider than this share of the smaller neighbour's diagonal. A crack through a hull has a third of that.
const LEAST_GAP: f32 = 0.015;
/// The strips in which gaps are looked for, along each axis.
const STRIPS: usize = 4096;
/// The most times that an island is parted again, from a row to its columns and so on.
const MOST_DEPTH: u32 = 4;

/// A k-d tree over the plan.
#[derive(Clone)]
pub(crate) enum Islands {
    One(usize),
    /// `parts` lie along the axis X or Z, with one of `edges` between each two.
    Row {
        axis: usize,
        edges: Vec<f32>,
        parts: Vec<Islands>,
    },
}

impl Islands {
    /// Takes the box around each triangle.
    pub fn new(boxes: Vec<Bounds>) -> Self {
        Self::part(boxes, 0, &mut 0)
    }

    pub fn count(&self) -> usize {
        match self {
            Self::One(index) => index + 1,
            Self::Row { parts, .. } => parts.last().map_or(0, Self::count),
        }
    }

    /// `found` counts the islands so far.
    fn part(boxes: Vec<Bounds>, depth: u32, found: &mut usize) -> Self {
        let whole = boxes.iter().copied().reduce(Bounds::union).unwrap_or_default();
        for axis in [0, 2].into_iter().filter(|_| depth < MOST_DEPTH) {
            let edges = edges(&boxes, whole, axis);
            if !edges.is_empty() {
                let mut groups = vec![Vec::new(); edges.len() + 1];
                boxes.into_iter().for_each(|it| groups[edges.partition_point(|&edge| edge < it.min[axis])].push(it));
                let parts = groups.into_iter().map(|group| Self::part(group, depth + 1, found)).collect();
                return Self::Row { axis, edges, parts };
            }
        }
        *found += 1;
        Self::One(*found - 1)
    }

    /// The index of the island that a point is in or nearest to, and how far a ray from there stays in it.
    #[inline]
    pub fn locate(&self, point: Vec3, direction: Vec3) -> (usize, f32) {
        let (mut node, mut reach) = (self, f32::INFINITY);
        loop {
            match node {
                Self::One(index) => return (*index, reach),
                Self::Row { axis, edges, parts } => {
                    let part = edges.partition_point(|&edge| edge < point[*axis]);
                    let ahead = edges.get(if direction[*axis] > 0.0 { part } else { part.wrapping_sub(1) });
                    reach = ahead.map_or(reach, |edge| reach.min(((edge - point[*axis]) / direction[*axis]).abs()));
                    node = &parts[part];
                }
            }
        }
    }
}

/// The middles of the stretches of clear water along one axis.
fn edges(boxes: &[Bounds], whole: Bounds, axis: usize) -> Vec<f32> {
    let mut strips: Vec<Option<Bounds>> = vec![None; STRIPS + 1];
    for &bounds in boxes {
        let strip = ((bounds.min[axis] - whole.min[axis]) / whole.size()[axis] * STRIPS as f32) as usize;
        strips[strip.min(STRIPS)] = Some(strips[strip.min(STRIPS)].map_or(bounds, |it| it.union(bounds)));
    }
    let diagonal = |bounds: Bounds| Vec2::length(Vec3::from(bounds.size()).xz());
    let mut groups: Vec<Bounds> = Vec::new();
    // First those that overlap are joined, so that each is whole by the time that its gap is measured.
    let mut pending: Vec<Bounds> = strips.into_iter().flatten().collect();
    for least_gap in [0.0, LEAST_GAP] {
        for mut next in pending {
            let is_near = |group: &Bounds, next: Bounds| {
                let gap = next.min[axis] - group.max[axis];
                gap <= least_gap * diagonal(next) && gap <= least_gap * diagonal(*group)
            };
            // Not only the last group, which may be a speck in a crack.
            while let Some(first) = groups.iter().position(|group| is_near(group, next)) {
                next = groups.drain(first..).fold(next, Bounds::union);
            }
            groups.push(next);
        }
        pending = std::mem::take(&mut groups);
    }
    pending.windows(2).map(|pair| pair[0].max[axis].midpoint(pair[1].min[axis])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boats_in_rows_are_islands_though_each_is_cracked_through() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let [rows, columns] = [(); 2].map(|()| random.u8(1..6));
            let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
            let boats = Vec::from_iter(places.map(|(row, column)| {
                let min = Vec3::new(5.0 * f32::from(row), random.f32(), 2.0 * f32::from(column) + 0.3 * random.f32());
                [min, min + Vec3::new(3.0 + random.f32(), 0.5, 1.0)]
            }));
            let halves =
                boats.iter().flat_map(|&[min, max]| [[min, max.with_x(min.x + 1.0)], [min + Vec3::X * 1.004, max]]);
            let islands = Islands::new(halves.map(|[min, max]| Bounds { min: min.into(), max: max.into() }).collect());
            assert_eq!(islands.count(), boats.len());
            for &[min, max] in &boats {
                let ((island, reach), diagonal) = (islands.locate(min, max - min), Vec3::X + Vec3::Z);
                assert!(island == islands.locate(max, diagonal).0 && reach > 1.0);
            }
        }
    }
}
