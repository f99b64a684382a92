//! The parts of openings that lie in one chunk.

use std::collections::BTreeMap;

use glam::{IVec3, Vec3};

use super::chunk::{Chunk, Portal};
use super::grid::Grid;
use super::lengths::CRACK;
use crate::hull::bake::groups::connected;
use crate::hull::bsp::{NodeId, Polygon};
use crate::hull::{Bounds, Content};

/// A space, and the space beyond it or `None` for the sea.
pub type Sides = (u32, Option<u32>);

/// Portals of one chunk that touch, and lie between the same two sides.
#[derive(Clone)]
pub struct Patch {
    pub sides: Sides,
    /// Each with the unit normal out of the space.
    pub polygons: Vec<(Polygon, Vec3)>,
    /// With room to reach over a crack to the next patch.
    pub bounds: Bounds,
    /// The split that each polygon lies in, or `None` for a face of the chunk.
    pub nodes: Vec<Option<NodeId>>,
    /// Whether the shader follows a ray through it. It does not through a window.
    pub is_exit: bool,
}

impl Patch {
    /// Those within a chunk, and in its borders with the next chunks.
    pub fn all_in(place: IVec3, chunks: &Grid<Chunk>) -> Vec<Self> {
        let chunk = &chunks[place];
        let at_borders = chunk.borders.iter().zip(IVec3::AXES);
        let at_borders = at_borders.flat_map(|(border, step)| border.portals.iter().map(move |it| (it, place + step)));
        let mut between: BTreeMap<Sides, Vec<(&Portal, f32)>> = BTreeMap::new();
        for (portal, front) in chunk.portals.iter().map(|portal| (portal, place)).chain(at_borders) {
            let (space, beyond, sign) =
                match [chunk.content(portal.regions[0]), chunks[front].content(portal.regions[1])] {
                    [Content::Space(a), Content::Space(b)] if a > b => (a, Some(b as u32), 1.0),
                    [Content::Space(a), Content::Space(b)] if a < b => (b, Some(a as u32), -1.0),
                    [Content::Space(space), Content::Sea] => (space, None, 1.0),
                    [Content::Sea, Content::Space(space)] => (space, None, -1.0),
                    _ => continue,
                };
            between.entry((space as u32, beyond)).or_default().push((portal, sign));
        }
        let mut patches = Vec::new();
        for (sides, portals) in between {
            let boxes = Vec::from_iter(portals.iter().map(|(portal, _)| portal.polygon.bounds().padded(CRACK)));
            for group in connected(&boxes, |_, _| true) {
                let members = group.iter().map(|&at| portals[at]);
                patches.push(Self {
                    sides,
                    polygons: members
                        .clone()
                        .map(|(portal, sign)| (portal.polygon.clone(), portal.normal * sign))
                        .collect(),
                    bounds: group.iter().map(|&at| boxes[at]).reduce(Bounds::union).unwrap_or_default(),
                    nodes: members.map(|(portal, _)| portal.node).collect(),
                    is_exit: false,
                });
            }
        }
        patches
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.sides == other.sides && self.polygons == other.polygons
    }
}
