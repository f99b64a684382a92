//! The tree as the shader reads it: each leaf has its content, and each plane says whether it is a cap.
//!
//! A ray from the eye may pass from one content to another through a cap, but not through a wall of no thickness. A
//! hatch or a doorway lies in the plane of such a wall. It gets a cap of its own, a hair further in.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::enclosure::Model;
use super::exits::{Exits, is_in_wall};
use super::partition::{Cell, Partition};
use super::tolerance::Tolerance;
use crate::hull::Content;
use crate::hull::bsp::{BACK, Bsp, FRONT, Node, NodeId, Parts, Plane, Polyhedron};

pub(super) fn assign(
    partition: &Partition,
    content_of: impl Fn(NodeId) -> Content,
    exits: &Exits,
    model: Model,
    tolerance: &Tolerance,
) -> Bsp<Content> {
    let mut labels = partition.bsp.map(|id, _: &Cell| content_of(id));
    let is_thin_wall = |sides: [Content; 2]| sides[0] != sides[1] && !sides.contains(&Content::Solid);
    let thin_walls = partition
        .faces
        .iter()
        .filter(|face| partition.beside(face).is_some_and(|cells| is_thin_wall(cells.map(&content_of))));
    let thin_walls: HashSet<NodeId> = thin_walls.map(|face| face.node).collect();

    let mut shapes: BTreeMap<NodeId, Polyhedron> = BTreeMap::new();
    for portal in &exits.portals {
        let Node::Split(split) = &mut labels.nodes[portal.node as usize] else { continue };
        // The faces of a curved wall are too many to be all among the samples.
        let is_in_curved_wall = !tolerance.is_flat && is_in_wall(portal, partition);
        if !is_in_curved_wall && !thin_walls.contains(&portal.node) {
            split.cap = Some(split.cap.map_or(portal.polygon.bounds(), |cap| cap.union(portal.polygon.bounds())));
        }
        let depth = tolerance.seam(model.estimate.scale_at(portal.polygon.middle())) / 2.0;
        let Some(cell) = partition
            .bsp
            .leaf(portal.cells[0])
            .filter(|_| split.cap.is_none() && portal.polygon.width() > split.tolerance)
        else {
            continue;
        };
        // A ray must be well past the prism's cap before it counts as through the wall.
        split.tolerance = split.tolerance.max(2.0 * depth);
        shapes.entry(portal.cells[0]).or_insert_with(|| cell.shape.clone());
        let mut pieces = Vec::new();
        labels
            .distribute(portal.cells[0], portal.polygon.clone(), depth, &mut |leaf, piece| pieces.push((leaf, piece)));
        for (mut leaf, piece) in pieces {
            // The thin prism behind the portal gets the content in front of it.
            let Some(&inner) = labels.leaf(leaf) else { continue };
            let cap = Plane::through(piece.middle() - portal.normal * depth, -portal.normal);
            let sides = piece.edge_planes(portal.normal, depth).map(|plane| (plane, false));
            for (plane, is_cap) in sides.chain([(cap, true)]) {
                if let Parts::Two(parts) = shapes[&leaf].split(&plane, depth / 2.0) {
                    let children = labels.split_leaf(
                        leaf,
                        plane,
                        0.0,
                        [if is_cap { content_of(portal.cells[1]) } else { inner }, inner],
                    );
                    if let Node::Split(split) = &mut labels.nodes[leaf as usize] {
                        split.cap = is_cap.then(|| piece.bounds().padded(2.0 * depth));
                    }
                    shapes.extend([children[BACK], children[FRONT]].into_iter().zip(parts));
                    leaf = children[BACK];
                }
            }
        }
    }
    labels
}
