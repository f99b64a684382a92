//! Chooses the portals that the shader follows a ray through, when it asks whether a fragment closes a gap.

use glam::Vec3;
use rayon::prelude::*;

use super::enclosure::{Model, Rays};
use super::holes::Hole;
use super::openings::{Cap, UPWARD};
use super::partition::Partition;
use super::portals::Portal;
use super::tolerance::Tolerance;
use crate::hull::bsp::Node;
use crate::hull::{Bounds, OpeningKind};

/// The furthest that the boat's air is looked for from a cap, as a share of the scale.
const REACH: f32 = 0.08;
/// A smaller open end or doorway than a square with this share of the scale as its side is a port in a thick wall.
const LEAST_MOUTH: f32 = 0.04;

pub(super) struct Exits<'a> {
    pub portals: Vec<&'a Portal>,
    /// The box around those that lead to the sea.
    pub to_sea: Option<Bounds>,
}

/// Those of open tops, ends and doorways. The view under water belongs in a window.
pub(super) fn find<'a>(
    open: &[(&'a Hole, Cap)],
    partition: &Partition,
    model: Model,
    tolerance: &Tolerance,
) -> Exits<'a> {
    let is_in_wall = |portal: &Portal| {
        matches!(partition.bsp.node(portal.node), Node::Split(split) if split.tolerance > 0.0)
            && portal.normal.y < UPWARD
    };
    let (mut portals, mut to_sea) = (Vec::new(), None);
    for (hole, cap) in open.iter().filter(|(_, cap)| cap.kind != OpeningKind::Window) {
        let all = Vec::from_iter(hole.portals.iter().chain(&hole.steps));
        let is_mouth = cap.kind != OpeningKind::Top && hole.area() > (LEAST_MOUTH * cap.scale(model)).powi(2);
        // On a curved model, a narrow way through a wall is as likely the want of a plane as a hole.
        let is_exit = |rays: &mut Rays, &portal: &&'a Portal| {
            let is_open =
                || is_mouth || !is_in_wall(portal) && (cap.beyond.is_some() || sees_sky(portal, model, tolerance));
            let is_reached = |rays| cap.beyond.is_some() || is_seen_from_inside(portal, rays, model, tolerance);
            (tolerance.is_flat || is_open() && is_reached(rays)).then_some(portal)
        };
        let exits: Vec<&Portal> = all.par_iter().map_init(|| Rays::new(model.caster), is_exit).flatten().collect();
        if cap.beyond.is_none() {
            to_sea = all.iter().map(|portal| portal.polygon.bounds()).chain(to_sea).reduce(Bounds::union);
        }
        portals.extend(exits);
    }
    Exits { portals, to_sea }
}

/// A port in a bulwark may be of one hole with the open top, but it is a window. A boom overhead makes none.
fn sees_sky(portal: &Portal, model: Model, tolerance: &Tolerance) -> bool {
    let middle = portal.polygon.middle();
    let start = middle + Vec3::Y * tolerance.cap(model.survey.scale_at(middle));
    let leans = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
    leans.into_iter().any(|lean| model.caster.blocker(start, Vec3::Y + 0.3 * lean, None).is_none())
}

/// On a curved model a space may reach a little past a wall that got no plane. A ray that leaves there has met the boat.
fn is_seen_from_inside(portal: &Portal, rays: &mut Rays, model: Model, tolerance: &Tolerance) -> bool {
    let (middle, across) = (portal.polygon.middle(), model.survey.across);
    let (scale, along) = (model.survey.scale_at(middle), across.cross(Vec3::Y));
    let start = middle + Vec3::Y * tolerance.cap(scale);
    if portal.normal.y > UPWARD && model.caster.blocker(start, Vec3::Y, None).is_none() {
        return true;
    }
    let level = [across, -across, along, -along];
    let ways =
        [Vec3::NEG_Y].into_iter().chain([0.6, 0.12].into_iter().flat_map(|dip| level.map(|way| way - Vec3::Y * dip)));
    ways.map(|way| way * REACH * scale).any(|way| {
        let clear = model.caster.first_hit(start, way, 1.0).map_or(1.0, |hit| 0.7 * hit.distance);
        rays.is_sheltered(start + way * clear)
    })
}
