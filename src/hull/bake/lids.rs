//! A flat lid and a sheer lid for each open top.
//!
//! The sheer lid is the top's cap with fewer triangles. The flat lid is a level slice through the space, at the lowest
//! point of that cap.

use glam::Vec3;

use super::enclosure::Model;
use super::openings::{Cap, UPWARD};
use super::outline::{self, Loop};
use super::partition::Cell;
use super::tolerance::Tolerance;
use crate::hull::bsp::{Plane, Polygon};
use crate::hull::{Bounds, Mesh};

/// The most points in one lid.
const MOST_POINTS: usize = 200;
/// A dip in the rim sets the flat lid's height if it is under this share of the top's area. Less is a nick.
const DIP_SHARE: f32 = 0.002;

/// In the bake's frame.
pub(super) struct Lid {
    pub flat: Mesh,
    pub sheer: Mesh,
    /// Of the flat lid.
    pub height: f32,
    /// The lowest floor under it, and the volume between.
    pub floor: f32,
    pub capacity: f32,
}

impl Lid {
    /// `cells` are those of the top's space.
    pub fn new(top: &Cap, cells: &[&Cell], model: Model, tolerance: &Tolerance) -> Option<Self> {
        let seam = tolerance.seam(top.scale(model));
        let mut upward: Vec<&Polygon> = top.polygons.iter().filter(|it| it.1.y > UPWARD).map(|it| &it.0).collect();
        let lowest = |polygon: &Polygon| polygon.0.iter().map(|corner| corner.y).fold(f32::MAX, f32::min);
        upward.sort_by(|a, b| lowest(a).total_cmp(&lowest(b)));
        let mut nick = DIP_SHARE * upward.iter().map(|polygon| polygon.area()).sum::<f32>();
        let height = lowest(upward.iter().find(|polygon| {
            nick -= polygon.area();
            nick <= 0.0
        })?) - 2.0 * seam;

        let plane = Plane::through(Vec3::Y * height, Vec3::Y);
        let over =
            Bounds::around(upward.iter().flat_map(|polygon| polygon.0.iter().map(|corner| corner.with_y(height))))?;
        let slices: Vec<Polygon> = cells.iter().filter_map(|cell| cell.shape.section(&plane)).collect();
        // Under a deck the slice runs on through the whole hold, where nothing needs it.
        let near = over.padded(0.1 * over.length());
        let is_near = |slice: &&Polygon| Bounds::around(slice.0.clone()).is_some_and(|it| it.meets(&near));
        let mut flat = outline::around(slices.iter().filter(is_near), Vec3::Y, seam);
        flat.retain(|part| Bounds::around(part[0].clone()).is_some_and(|it| it.meets(&over.padded(seam))));
        let sheer = outline::around(upward.iter().copied(), Vec3::Y, seam);

        // Every floor that can be seen from the sky, weighted by the area of the cap over it.
        let soundings = upward.iter().filter_map(|polygon| {
            let middle = polygon.middle();
            Some((middle.y - model.caster.first_hit(middle, Vec3::NEG_Y, f32::INFINITY)?.distance, polygon.area()))
        });
        let (floor, capacity) = soundings.fold((height, 0.0), |(lowest, capacity), (floor, area)| {
            (lowest.min(floor), capacity + area * (height - floor).max(0.0))
        });
        let mesh = |parts: Vec<Vec<Loop>>| outline::span(&outline::thin(&parts.concat(), MOST_POINTS, seam));
        Some(Self { flat: mesh(flat), sheer: mesh(sheer), height, floor, capacity })
    }
}
