//! Chooses the portals that the shader follows a ray through, when it asks whether a fragment closes a gap.

use super::enclosure::Model;
use super::holes::Hole;
use super::openings::{Cap, UPWARD};
use super::partition::Partition;
use super::portals::Portal;
use super::tolerance::Tolerance;
use crate::hull::bsp::Node;
use crate::hull::volume::{Grid, Record};
use crate::hull::{Bounds, OpeningKind};

/// A smaller open end or doorway than a square with this share of the scale as its side is a port in a thick wall.
const LEAST_MOUTH: f32 = 0.04;

pub(super) struct Exits<'a> {
    pub portals: Vec<&'a Portal>,
    /// Those that lead to the sea.
    pub to_sea: Vec<&'a Portal>,
}

impl Exits<'_> {
    /// The box around those that lead to the sea.
    pub fn bounds(&self) -> Option<Bounds> {
        self.to_sea.iter().map(|portal| portal.polygon.bounds()).reduce(Bounds::union)
    }

    /// Flags the walls in whose planes the ways to the sea lie, such as a transom with a notch, as beside a cap.
    pub fn flag_walls(&self, grid: &mut Grid) {
        for Portal { polygon, normal, .. } in &self.to_sea {
            for cell in Vec::from_iter(grid.cells_through(polygon, 0.0)) {
                for (wall, _) in &mut grid.trees[cell].branches {
                    let is_its_plane = wall.plane.distance(polygon.middle()).abs() <= wall.tolerance
                        && wall.plane.normal.dot(*normal).abs() > 0.99;
                    wall.flags |= if is_its_plane { Record::AT_CAP } else { 0 };
                }
            }
        }
    }
}

/// Those of open tops, ends and doorways. The view under water belongs in a window.
pub(super) fn find<'a>(
    open: &[(&'a Hole, Cap)],
    partition: &Partition,
    model: Model,
    tolerance: &Tolerance,
) -> Exits<'a> {
    let (mut portals, mut to_sea) = (Vec::new(), Vec::new());
    for (hole, cap) in open.iter().filter(|(_, cap)| cap.kind != OpeningKind::Window) {
        // On a curved model, a narrow way through a wall is as likely the want of a plane as a hole.
        let is_sure =
            tolerance.is_flat || cap.kind == OpeningKind::Top || hole.area() > (LEAST_MOUTH * cap.scale(model)).powi(2);
        let exits = hole.portals.iter().chain(&hole.steps).filter(|it| is_sure || !is_in_wall(it, partition));
        for exit in exits {
            portals.push(exit);
            to_sea.extend(cap.beyond.is_none().then_some(exit));
        }
    }
    Exits { portals, to_sea }
}

pub(super) fn is_in_wall(portal: &Portal, partition: &Partition) -> bool {
    matches!(partition.bsp.node(portal.node), Node::Split(split) if split.tolerance > 0.0) && portal.normal.y < UPWARD
}
