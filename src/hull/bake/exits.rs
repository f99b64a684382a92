//! Chooses the portals that the shader follows a ray through, when it asks whether a fragment closes a gap.

use glam::Vec3;
use rayon::prelude::*;

use super::enclosure::{Model, Rays};
use super::holes::Hole;
use super::openings::Cap;
use super::portals::Portal;
use super::tolerance::Tolerance;
use crate::hull::{Bounds, OpeningKind};

/// The furthest that the boat's air is looked for from a cap, as a share of the scale.
const REACH: f32 = 0.08;

pub(super) struct Exits<'a> {
    pub portals: Vec<&'a Portal>,
    /// The box around those that lead to the sea.
    pub to_sea: Option<Bounds>,
}

/// Those of open tops, ends and doorways. The view under water belongs in a window.
pub(super) fn find<'a>(open: &[(&'a Hole, Cap)], model: Model, tolerance: &Tolerance) -> Exits<'a> {
    let (mut portals, mut to_sea) = (Vec::new(), None);
    for (hole, cap) in open.iter().filter(|(_, cap)| cap.kind != OpeningKind::Window) {
        let all = Vec::from_iter(hole.portals.iter().chain(&hole.steps));
        let is_exit = |rays: &mut Rays, portal: &&'a Portal| {
            (tolerance.is_flat || cap.beyond.is_some() || is_seen_from_inside(portal, rays, model, tolerance)).then_some(*portal)
        };
        let exits: Vec<&Portal> = all.par_iter().map_init(|| Rays::new(model.caster), is_exit).flatten().collect();
        if cap.beyond.is_none() {
            to_sea = exits.iter().map(|portal| portal.polygon.bounds()).chain(to_sea).reduce(Bounds::union);
        }
        portals.extend(exits);
    }
    Exits { portals, to_sea }
}

/// On a curved model a space may reach a little past a wall that got no plane. A ray that leaves there has met the boat.
fn is_seen_from_inside(portal: &Portal, rays: &mut Rays, model: Model, tolerance: &Tolerance) -> bool {
    let (middle, across) = (portal.polygon.middle(), model.survey.across);
    let (scale, along) = (model.survey.scale_at(middle), across.cross(Vec3::Y));
    let start = middle + Vec3::Y * tolerance.cap(scale);
    let level = [across, -across, along, -along];
    let ways = [Vec3::NEG_Y].into_iter().chain([0.6, 0.12].into_iter().flat_map(|dip| level.map(|way| way - Vec3::Y * dip)));
    ways.map(|way| way * REACH * scale).any(|way| {
        let clear = model.caster.first_hit(start, way, 1.0).map_or(1.0, |hit| 0.7 * hit.distance);
        rays.is_sheltered(start + way * clear)
    })
}
