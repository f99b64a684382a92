//! The bare sea's mesh: square rings of tiles around the camera, each ring twice as coarse as the last.

use std::ops::Range;

use dryhull::hull::Bounds;
use dryhull::mask::{Cover, Fleet};
use glam::{IVec2, Vec3, ivec2, vec3};

use super::view::{Frustum, View};

/// The quads across a level.
const LEVEL_QUADS: i32 = 128;
const TILE_QUADS: i32 = 4;
/// The last level reaches at least this far, in metres, and its edge is stretched to the horizon.
const DETAILED: f32 = 500.0;
const STRETCH: f32 = 100.0;

/// A square of sea that can be drawn whole, or as its four quarters.
struct Tile {
    bounds: [[f64; 3]; 2],
    indices: Range<usize>,
    quarters: Vec<Tile>,
}

/// The tiles that the camera sees, nearest ring first.
pub struct Tiles {
    /// In place of a height, each has the longest side of its triangles.
    pub vertices: Vec<[f32; 3]>,
    pub indices: Vec<u32>,
    tiles: Vec<Tile>,
    crest: f32,
}

impl Tiles {
    pub fn new(view: &View) -> Self {
        const TILES: i32 = LEVEL_QUADS / TILE_QUADS;
        let (mut sea, frustum) = (
            Self { vertices: Vec::new(), indices: Vec::new(), tiles: Vec::new(), crest: view.crest() },
            view.frustum(),
        );
        // The innermost level reaches about as far as the camera is high, and at least a metre.
        let innermost = view.eye.y.abs().max(1.0).log2().round().exp2();
        for reach in std::iter::successors(Some(innermost), |&reach| (reach < DETAILED).then_some(2.0 * reach)) {
            for tile in square(TILES).map(|tile| tile - TILES / 2) {
                if reach == innermost || tile.min_element() < -TILES / 4 || tile.max_element() >= TILES / 4 {
                    sea.add(tile * TILE_QUADS, reach, &frustum);
                }
            }
        }
        for corners in sea.indices.as_chunks::<3>().0 {
            let [a, b, c] = corners.map(|index| Vec3::from(sea.vertices[index as usize]).with_y(0.0));
            let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
            for &index in corners {
                sea.vertices[index as usize][1] = longest.max(sea.vertices[index as usize][1]);
            }
        }
        sea
    }

    /// Appends the indices of the sea that needs no mask to one list, and those that need it to the other.
    pub fn sort(&self, fleet: &Fleet, lists: &mut [Vec<u32>; 2]) {
        self.tiles.iter().for_each(|tile| self.sort_tile(tile, fleet, lists));
    }

    fn sort_tile(&self, tile: &Tile, fleet: &Fleet, lists: &mut [Vec<u32>; 2]) {
        let indices = &self.indices[tile.indices.clone()];
        match fleet.cover(tile.bounds[0], tile.bounds[1]) {
            Cover::Sea => lists[0].extend(indices),
            Cover::Mixed if tile.quarters.is_empty() => lists[1].extend(indices),
            Cover::Mixed => tile.quarters.iter().for_each(|quarter| self.sort_tile(quarter, fleet, lists)),
            Cover::Dry => {}
        }
    }

    fn add(&mut self, corner: IVec2, reach: f32, frustum: &Frustum) {
        let place = |at: IVec2| {
            let on_edge = at.abs().max_element() == LEVEL_QUADS / 2;
            // Every other vertex of a ring's outer edge joins its neighbour, to meet the next ring with no crack.
            let at = if on_edge { at & !1 } else { at };
            let stretch = if on_edge && reach >= DETAILED { STRETCH } else { 1.0 };
            vec3(at.x as f32, 0.0, at.y as f32) * reach * stretch / (LEVEL_QUADS / 2) as f32
        };
        let crest = Vec3::Y * self.crest;
        let bounds = |corner: IVec2, quads: i32| {
            let Bounds { min, max } =
                Bounds::around(square(quads + 1).map(|at| place(corner + at))).unwrap_or_default();
            (Vec3::from(min) - crest, Vec3::from(max) + crest)
        };
        let (low, high) = bounds(corner, TILE_QUADS);
        if !frustum.sees(low.midpoint(high), low.distance(high) / 2.0) {
            return;
        }
        let (first_vertex, first_index) = (self.vertices.len() as i32, self.indices.len());
        self.vertices.extend(square(TILE_QUADS + 1).map(|at| place(corner + at).to_array()));
        let tile = |(low, high): (Vec3, Vec3), indices, quarters| Tile {
            bounds: [low, high].map(|corner| corner.as_dvec3().into()),
            indices,
            quarters,
        };
        let quarter = |quarter: IVec2| {
            let (from, first) = (quarter * TILE_QUADS / 2, self.indices.len());
            let corners = square(TILE_QUADS / 2).flat_map(|quad| QUAD.map(|step| from + quad + step));
            self.indices.extend(corners.map(|at| (first_vertex + at.x + at.y * (TILE_QUADS + 1)) as u32));
            let around = bounds(corner + from, TILE_QUADS / 2);
            tile(around, first..self.indices.len(), Vec::new())
        };
        let quarters = square(2).map(quarter).collect();
        self.tiles.push(tile((low, high), first_index..self.indices.len(), quarters));
    }
}

const QUAD: [IVec2; 6] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::ZERO, IVec2::ONE, IVec2::Y];

fn square(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |at| ivec2(at % side, at / side))
}
