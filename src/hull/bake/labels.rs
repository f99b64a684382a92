//! The trees as the shader reads them: each leaf has its content, and each plane says whether it is a cap.
//!
//! A ray from the eye may pass from one content to another through a cap, but not through a wall of no thickness. A
//! hatch or a doorway lies in the plane of such a wall. That plane is then stored twice: as a cap within the hole's
//! outline, and as a wall around it.

use foldhash::HashSet;

use super::enclosure::Model;
use super::exits::{Exits, is_in_wall};
use super::partition::{Cell, Partition};
use super::tolerance::Tolerance;
use crate::hull::bsp::{Node, NodeId, Plane};
use crate::hull::volume::Grid;
use crate::hull::{Bounds, Content};

/// `bounds` holds all the dry cells.
pub(super) fn assign(
    partition: &Partition,
    content_of: impl Fn(NodeId) -> Content,
    exits: &Exits,
    bounds: Bounds,
    model: Model,
    tolerance: &Tolerance,
) -> Grid {
    let mut labels = partition.bsp.map(|id, _: &Cell| content_of(id));
    let is_thin_wall = |sides: [Content; 2]| sides[0] != sides[1] && !sides.contains(&Content::Solid);
    let thin_walls = partition
        .faces
        .iter()
        .filter(|face| partition.beside(face).is_some_and(|cells| is_thin_wall(cells.map(&content_of))));
    let thin_walls: HashSet<NodeId> = thin_walls.map(|face| face.node).collect();

    let mut holes = Vec::new();
    for portal in &exits.portals {
        let Node::Split(split) = &mut labels.nodes[portal.node as usize] else { continue };
        // The faces of a curved wall are too many to be all among the samples.
        let is_in_curved_wall = !tolerance.is_flat && is_in_wall(portal, partition);
        if !is_in_curved_wall && !thin_walls.contains(&portal.node) {
            split.cap = Some(split.cap.map_or(portal.polygon.bounds(), |cap| cap.union(portal.polygon.bounds())));
        } else if portal.polygon.width() > split.tolerance {
            holes.push((split.plane, &portal.polygon));
        }
    }

    let mut grid = Grid::new(&labels, bounds);
    for (wall, hole) in holes {
        // A hair wide, so that no wall is left between two pieces of one hole, and a wall at its edge keeps its own plane.
        let margin = 2.0 * tolerance.seam(model.estimate.scale_at(hole.middle()));
        let widened = |edge: Plane| Plane { offset: edge.offset - margin, ..edge };
        let edges = Vec::from_iter(hole.edge_planes(wall.normal, tolerance.rounding).map(widened));
        for cell in Vec::from_iter(grid.cells_through(hole, 0.0)) {
            grid.trees[cell] = grid.trees[cell].with_hole(wall, &edges);
        }
    }
    grid
}
