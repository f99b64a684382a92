//! The portals through which water or air could pass from one cell to the next.

use glam::Vec3;
use rayon::prelude::*;

use super::enclosure::{Enclosure, Model};
use super::partition::{Cell, Clearing, Partition};
use super::plugs::Plugs;
use super::tolerance::Tolerance;
use crate::hull::bsp::{Bsp, Node, NodeId, Polygon};

/// How far from a portal the rule is asked, in tolerances of a wall. At a cluttered rim, a cap may be as far off as the last.
const PROBES: [f32; 3] = [1.0, 4.0, 12.0];
/// Nothing is asked about the open sea.
const UNASKED: (bool, [bool; 2]) = (false, [false; 2]);

#[derive(Clone)]
pub(super) struct Portal {
    pub cells: [NodeId; 2],
    /// The split whose plane it lies in.
    pub node: NodeId,
    pub polygon: Polygon,
    /// From the first cell to the second.
    pub normal: Vec3,
    pub area: f32,
    /// The share of its plane that walls cover. That is high for a doorway.
    pub coverage: f32,
    /// Whether it lies in a port, a doorway or a hatch that has a plug.
    pub is_plugged: bool,
    /// Whether no triangle lies in it, and the [dryness](Self::dryness) for which that was asked.
    verdict: (bool, [bool; 2]),
}

impl Portal {
    pub fn is_open(&self) -> bool {
        self.verdict.0
    }

    /// Whether a triangle has been found in it.
    pub fn is_blocked(&self) -> bool {
        !self.verdict.0 && self.verdict.1 != [false; 2]
    }

    /// Whether each of its cells is dry.
    pub fn dryness(&self, bsp: &Bsp<Cell>) -> [bool; 2] {
        self.cells.map(|cell| bsp.leaf(cell).is_some_and(|cell| cell.is_dry))
    }
}

/// Brings the portals up to date with a partition whose cells have been cut further, and takes its clearings.
pub(super) fn update(
    portals: Vec<Portal>,
    partition: &mut Partition,
    model: Model,
    tolerance: &Tolerance,
) -> Vec<Portal> {
    let bsp = &partition.bsp;
    let new =
        std::mem::take(&mut partition.clearings).into_par_iter().filter_map(|Clearing { node, polygon, coverage }| {
            let Node::Split(split) = bsp.node(node) else { return None };
            Some(Portal {
                cells: split.children,
                node,
                normal: split.plane.normal,
                area: polygon.area(),
                polygon,
                coverage,
                is_plugged: false,
                verdict: UNASKED,
            })
        });
    let (mut portals, stale): (Vec<Portal>, Vec<Portal>) =
        portals.into_iter().partition(|portal| portal.cells.iter().all(|&cell| bsp.leaf(cell).is_some()));
    let cut_up = |mut done: Vec<Portal>, mut portal: Portal| {
        bsp.portals(portal.cells, std::mem::take(&mut portal.polygon), tolerance.rounding, |cells, polygon| {
            done.push(Portal { cells, area: polygon.area(), polygon, verdict: UNASKED, ..portal });
        });
        done
    };
    portals.extend(stale.into_par_iter().chain(new).fold(Vec::new, cut_up).collect::<Vec<_>>().into_iter().flatten());
    portals.par_chunks_mut(256).for_each(|portals| {
        for portal in portals.iter_mut().filter(|portal| portal.verdict.1 != portal.dryness(bsp)) {
            let dryness = portal.dryness(bsp);
            portal.verdict = (dryness != [false; 2] && is_open(portal, bsp, model, tolerance), dryness);
        }
    });
    portals
}

/// Small facets were not taken out of the clearings, so a ray has the last word.
fn is_open(portal: &Portal, bsp: &Bsp<Cell>, model: Model, tolerance: &Tolerance) -> bool {
    let ([Some(back), Some(front)], true) = (portal.cells.map(|cell| bsp.leaf(cell)), portal.area > 0.0) else {
        return false;
    };
    let (Model { caster, estimate, .. }, middle) = (model, portal.polygon.middle());
    let across = |reach: f32| [-reach, reach].map(|reach| middle + portal.normal * reach);
    let sees_across = |reach: f32| caster.sees(across(reach)[0], across(reach)[1]);
    let sees_centroids = || {
        let past = across(2.0 * tolerance.rounding)[1];
        caster.sees(back.measures.centroid, past) && caster.sees(past, front.measures.centroid)
    };
    let (near, is_uncluttered) =
        (2.0 * tolerance.facet(true, estimate.scale_at(middle)), !back.is_cluttered && !front.is_cluttered);
    match bsp.node(portal.node) {
        // A longer ray would cross a thin cell, and meet the wall on its other side.
        Node::Split(split) if is_uncluttered => sees_across(
            split.tolerance.min(back.measures.clearance).min(front.measures.clearance).max(tolerance.rounding),
        ),
        _ if back.is_dry == front.is_dry => sees_centroids(),
        _ => sees_across(near),
    }
}

/// Keeps the open portals of the dry cells. Where the partition only follows a wall roughly, a cell may reach a little
/// way through it. So a portal to the sea is kept only if the rule is dry before it and wet beyond.
pub(super) fn keep_open(portals: &mut Vec<Portal>, bsp: &Bsp<Cell>, model: Model, tolerance: &Tolerance) {
    portals.retain(Portal::is_open);
    portals.par_chunks_mut(256).for_each(|portals| {
        let mut rule = Enclosure::new(model.unplugged());
        let is_doubtful = |portal: &&mut Portal| match portal.cells.map(|cell| bsp.leaf(cell)) {
            [Some(a), Some(b)] => a.is_dry != b.is_dry && (a.is_cluttered || b.is_cluttered),
            _ => false,
        };
        for portal in portals.iter_mut().filter(is_doubtful) {
            let middle = portal.polygon.middle();
            let outward = if portal.dryness(bsp)[0] { portal.normal } else { -portal.normal };
            let step = outward * tolerance.facet(true, model.estimate.scale_at(middle));
            portal.verdict.0 = if tolerance.is_flat {
                !(rule.rays.is_sealed(middle + 3.0 * step) && rule.is_dry(middle + 3.0 * step)
                    || rule.is_buried(middle))
            } else {
                let mut is_found = |step: Vec3, is_dry: bool| {
                    let points = PROBES.into_iter().map(|steps| middle + step * steps);
                    points
                        .take_while(|&point| model.caster.sees(middle, point))
                        .any(|point| rule.confirm(point, is_dry) == is_dry)
                };
                is_found(-step, true) && is_found(step, false)
            };
        }
    });
    portals.retain(Portal::is_open);
}

pub(super) fn mark_plugged(portals: &mut [Portal], plugs: &Plugs, model: Model, tolerance: &Tolerance) {
    for portal in portals {
        let middle = portal.polygon.middle();
        portal.is_plugged = plugs.holds(middle, portal.normal * tolerance.seam(model.estimate.scale_at(middle)));
    }
}
