//! Chooses the portals that the shader follows a ray through, when it asks whether a fragment closes a gap.

use super::enclosure::Model;
use super::holes::Hole;
use super::openings::{Cap, UPWARD};
use super::partition::Partition;
use super::portals::Portal;
use super::tolerance::Tolerance;
use crate::hull::bsp::Node;
use crate::hull::{Bounds, OpeningKind};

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
    let (mut portals, mut to_sea) = (Vec::new(), None);
    for (hole, cap) in open.iter().filter(|(_, cap)| cap.kind != OpeningKind::Window) {
        // On a curved model, a narrow way through a wall is as likely the want of a plane as a hole.
        let is_sure =
            tolerance.is_flat || cap.kind == OpeningKind::Top || hole.area() > (LEAST_MOUTH * cap.scale(model)).powi(2);
        let exits = hole.portals.iter().chain(&hole.steps).filter(|it| is_sure || !is_in_wall(it, partition));
        for exit in exits {
            portals.push(exit);
            to_sea =
                cap.beyond.is_none().then(|| exit.polygon.bounds()).into_iter().chain(to_sea).reduce(Bounds::union);
        }
    }
    Exits { portals, to_sea }
}

pub(super) fn is_in_wall(portal: &Portal, partition: &Partition) -> bool {
    matches!(partition.bsp.node(portal.node), Node::Split(split) if split.tolerance > 0.0) && portal.normal.y < UPWARD
}
