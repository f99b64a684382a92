//! The flat lid and the sheer lid of an open top. Each is made again only when an edit reaches it.

use glam::Vec3;

use super::chunk::{Chunk, square};
use super::grid::{Extent, Grid};
use super::lengths::{CRACK, TOLERANCE};
use super::merge;
use super::occupancy::{Direction, Occupancy};
use crate::hull::bake::lids::{ColumnSample, MOST_POINTS, lowest_rim};
use crate::hull::bake::openings::{Cap, UPWARD};
use crate::hull::bake::outline;
use crate::hull::bsp::{Polygon, ROOT};
use crate::hull::{Bounds, Content, Mesh};

/// Stands for the length of a small boat, which is what [`lowest_rim`] measures a top against.
const BOAT_LENGTH: f32 = 4.0;
/// A lid lies this far under its cap, so that it meets the walls.
const DROP: f32 = 2.0 * TOLERANCE;

#[derive(Clone)]
pub struct Lid {
    pub flat: Mesh,
    pub sheer: Mesh,
    /// Of the flat lid. It is `None` if the top has an open end and is too small for a lid.
    pub height: Option<f32>,
    /// The lowest floor under it, and the volume between.
    pub floor: f32,
    pub capacity: f32,
    /// A point and the area of each piece of the cap that faces up, and the box around those pieces.
    samples: Vec<(Vec3, f32)>,
    bounds: Bounds,
}

impl Lid {
    /// `pieces` are the top's polygons as the chunks cut them. It has no flat lid until it is updated.
    pub fn new(top: &Cap, pieces: &[(Polygon, Vec3)]) -> Self {
        let is_upward = |piece: &&(Polygon, Vec3)| piece.1.y > UPWARD;
        let upward = pieces.iter().filter(is_upward).map(|piece| &piece.0);
        Self {
            flat: Mesh::default(),
            sheer: span(top.polygons.iter().filter(is_upward)).mapped(|[x, y, z]| [x, y - DROP, z]),
            height: None,
            floor: 0.0,
            capacity: 0.0,
            samples: upward.clone().map(|polygon| (polygon.middle(), polygon.area())).collect(),
            bounds: upward.map(Polygon::bounds).reduce(Bounds::union).unwrap_or_default(),
        }
    }

    /// Whether a part in this box could be the floor under one of its samples.
    pub fn is_over(&self, edit: &Bounds) -> bool {
        let is_over = |bounds: Bounds| Bounds { min: [bounds.min[0], f32::MIN, bounds.min[2]], ..bounds }.meets(edit);
        is_over(self.bounds)
            && self.samples.iter().any(|(point, _)| is_over(Bounds { min: point.to_array(), max: point.to_array() }))
    }

    /// Finds the floors and the height again. It returns whether the height changed.
    pub fn measure(&mut self, top: &Cap, occupancy: &Occupancy) -> bool {
        let column = |&(point, area): &(Vec3, f32)| {
            let depth = occupancy.cast(point, Direction::DOWN, f32::MAX)?.distance;
            Some(ColumnSample { floor: point.y - depth, depth, area })
        };
        let columns = Vec::from_iter(self.samples.iter().filter_map(column));
        let height = lowest_rim(top, &columns, BOAT_LENGTH).map(|rim| rim - DROP);
        let level = height.unwrap_or(f32::MIN);
        self.floor = columns.iter().map(|it| it.floor).fold(level, f32::min);
        self.capacity = columns.iter().map(|it| it.area * (level - it.floor).max(0.0)).sum();
        std::mem::replace(&mut self.height, height) != height
    }

    /// The chunks that the flat lid passes through.
    pub fn layer(&self) -> Extent {
        let Bounds { min, max } = self.bounds;
        let at = |height: f32| Bounds { min: [min[0], height, min[2]], max: [max[0], height, max[2]] };
        self.height.map_or_else(Extent::default, |height| Extent::around(at(height)))
    }

    /// Makes the flat lid: a level slice through the top's space.
    pub fn slice(&mut self, space: u32, chunks: &Grid<Chunk>) {
        let mut slices = Vec::new();
        for place in self.layer().chunks() {
            let (chunk, corner) = (&chunks[place], place.as_vec3().with_y(self.height.unwrap_or_default()));
            chunk.bsp.distribute(ROOT, square(corner, 1), 0.0, &mut |leaf, polygon| {
                slices.extend((chunk.content_at(leaf) == Content::Space(space as usize)).then_some((polygon, Vec3::Y)));
            });
        }
        self.flat = span(merge::rows(slices).iter());
    }
}

/// Few triangles that cover the same as some polygons do, as seen from above.
fn span<'a>(polygons: impl Iterator<Item = &'a (Polygon, Vec3)>) -> Mesh {
    let loops = outline::around(polygons.map(|it| &it.0), Vec3::Y, CRACK).concat();
    outline::span(&outline::thin(&loops, MOST_POINTS, TOLERANCE))
}
