//! The surfaces on which wet may meet dry, and their pieces within one cell.

use glam::Vec3;

use super::super::enclosure::Model;
use super::super::exits::Exits;
use super::super::tolerance::Tolerance;
use crate::hull::Bounds;
use crate::hull::bsp::{BACK, FRONT, Plane, Polygon};
use crate::hull::caster::Triangle;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Triangle,
    /// Part of the cap of an opening to the sea, as the partition has it.
    Cap,
    /// A face of one of the user's shapes.
    Shape,
}

/// A convex piece of a surface.
#[derive(Clone)]
pub(super) struct Patch {
    pub polygon: Polygon,
    pub normal: Vec3,
    pub area: f32,
    pub kind: Kind,
    /// What lies behind it and in front, once that has been asked.
    pub sides: Option<[Side; 2]>,
}

/// What lies on one side of a patch's middle.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub is_dry: bool,
    /// The distance to the next triangle if that is near enough to be the other face of a plank.
    pub thickness: Option<f32>,
    /// A step away from the patch that meets no triangle, and is longer than the partition's error where there is room.
    pub clear: Vec3,
    /// Whether anyone could see it, once that has been asked.
    pub is_seen: Option<bool>,
}

/// All surfaces. In a dense mesh, a few of the smallest triangles stand for the rest.
pub(super) fn surfaces<'a>(
    exits: &'a Exits,
    model: Model<'a>,
    tolerance: &'a Tolerance,
) -> impl Iterator<Item = (Polygon, Kind)> {
    let mut random = fastrand::Rng::with_seed(1);
    let is_kept = move |triangle: &&Triangle| {
        let spacing = tolerance.fit(model.estimate.scale_at(triangle.corners()[0])).spacing;
        random.f32() * spacing * spacing < triangle.double_area_normal().length() / 2.0
    };
    let triangles =
        model.caster.triangles().iter().filter(is_kept).map(|it| (Polygon::new(it.corners()), Kind::Triangle));
    let caps = exits.to_sea.iter().map(|portal| (portal.polygon.clone(), Kind::Cap));
    triangles.chain(caps).chain(model.shapes.faces().map(|face| (face.clone(), Kind::Shape)))
}

impl Patch {
    pub fn in_box(polygon: &Polygon, kind: Kind, bounds: Bounds) -> Option<Self> {
        let (normal, mut polygon) = (polygon.area_normal().as_dvec3().try_normalize()?.as_vec3(), polygon.clone());
        for axis in Vec3::AXES {
            for (corner, side) in [(bounds.min, FRONT), (bounds.max, BACK)] {
                polygon = polygon.split(&Plane::through(corner.into(), axis), 0.0).take(side, polygon)?;
            }
        }
        Some(Self { area: polygon.area(), polygon, normal, kind, sides: None })
    }

    /// Its part on one side of a plane. What is known of its sides holds while its middle moves by less than `spacing`.
    pub fn clipped(&self, plane: &Plane, side: usize, spacing: f32) -> Option<Self> {
        let polygon = self.polygon.split(plane, 0.0).take(side, self.polygon.clone())?;
        let is_moved = polygon.middle().distance(self.polygon.middle()) > spacing;
        Some(Self { area: polygon.area(), polygon, sides: self.sides.filter(|_| !is_moved), ..*self })
    }

    /// If it has the sea on just one side: its normal toward that, and its other side.
    pub fn as_boundary(&self) -> Option<(Vec3, Side)> {
        let [back, front] = self.sides?;
        (back.is_dry != front.is_dry).then(|| if back.is_dry { (self.normal, back) } else { (-self.normal, front) })
    }
}
