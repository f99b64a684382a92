//! Settles the thin cells that the rule gets wrong: sheets of sea in line with a crack, and films left by a ragged cap.

use std::collections::BTreeMap;

use super::enclosure::Model;
use super::partition::{Cell, Partition};
use super::portals::Portal;
use super::tolerance::Tolerance;
use crate::hull::bsp::{BACK, FRONT, Node, NodeId};

/// A wet cell is a sheet if this share of its faces opens on dry air, and it is thinner than twice the share of the scale.
const SHEET_CONTACT: f32 = 0.7;
const SHEET_CLEARANCE: f32 = 0.004;
/// A sliver changes its state if that takes this share of its surface out of the cap. Slivers lie a few deep at most.
const LEAST_MAJORITY: f32 = 0.01;
const SETTLING_PASSES: usize = 3;
/// A cell is a film if it is thinner than this many tolerances of a cap.
const FILM: f32 = 3.0;

pub(super) fn settle(partition: &mut Partition, portals: &[Portal], model: Model, tolerance: &Tolerance) {
    if tolerance.is_flat {
        follow_neighbours(partition, portals, model, tolerance);
    }
    fill_sheets(partition, portals, model);
}

/// Makes a thin wet cell dry if nearly all the air around it is. Such is left where the rule's boundary is ragged.
fn fill_sheets(partition: &mut Partition, portals: &[Portal], model: Model) {
    // For each wet cell, the area that it shares with dry ones.
    let mut contacts: BTreeMap<NodeId, f32> = BTreeMap::new();
    for portal in portals.iter().filter(|portal| portal.is_open()) {
        if let [back, front] = portal.dryness(&partition.bsp)
            && back != front
        {
            *contacts.entry(portal.cells[usize::from(back)]).or_default() += portal.area;
        }
    }
    for (id, contact) in contacts {
        if let Node::Leaf(Cell { measures, is_dry, .. }) = &mut partition.bsp.nodes[id as usize] {
            *is_dry = contact > SHEET_CONTACT * measures.area
                && measures.clearance < SHEET_CLEARANCE * model.estimate.crack_scale_at(measures.centroid);
        }
    }
}

/// Gives each cell that is as thin as a crack the state of most of the air around it, which leaves the cap with less area.
fn follow_neighbours(partition: &mut Partition, portals: &[Portal], model: Model, tolerance: &Tolerance) {
    let bsp = &mut partition.bsp;
    let is_sliver = |&Cell { measures, .. }: &Cell| {
        measures.clearance < tolerance.crack(model.estimate.crack_scale_at(measures.centroid))
            && model.shapes.verdict(measures.centroid).is_none()
    };
    let mut neighbours: BTreeMap<NodeId, Vec<(NodeId, f32)>> = BTreeMap::new();
    for portal in portals.iter().filter(|portal| !portal.is_blocked()) {
        for side in [BACK, FRONT].into_iter().filter(|&side| bsp.leaf(portal.cells[side]).is_some_and(is_sliver)) {
            neighbours.entry(portal.cells[side]).or_default().push((portal.cells[1 - side], portal.area));
        }
    }
    // Thinnest first. The sheets of air between two rails go before the sea between those sheets is taken for one.
    let mut neighbours = Vec::from_iter(neighbours);
    neighbours.sort_by_key(|&(id, _)| bsp.leaf(id).map(|cell| cell.measures.clearance.to_bits()));
    for _ in 0..SETTLING_PASSES {
        for (id, around) in &neighbours {
            let vote =
                |&(other, area): &(NodeId, f32)| if bsp.leaf(other).is_some_and(|it| it.is_dry) { area } else { -area };
            let votes: f32 = around.iter().map(vote).sum();
            if let Node::Leaf(Cell { measures, is_dry, .. }) = &mut bsp.nodes[*id as usize] {
                // The air within a bulwark is thin too, but it has the sea on one side only.
                let is_film = measures.clearance < FILM * tolerance.cap(model.estimate.scale_at(measures.centroid));
                let share = if *is_dry && !is_film { SHEET_CONTACT } else { LEAST_MAJORITY };
                *is_dry = if votes.abs() > share * measures.area { votes > 0.0 } else { *is_dry };
            }
        }
    }
}
