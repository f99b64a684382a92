//! Boxes, spheres and capsules that a boat carries for one frame, with no bake.
//!
//! Each is kept as the include reads it: a box from 0 to `size` in a grid of its own, whose edges are rounded. A sphere
//! is a capsule of no length.

use glam::{DAffine3, DMat3, DQuat, DVec3, Quat, Vec3};

/// The cells of a shape's grid along a box's longest side, and across a sphere. They only scale the tiny steps that
/// carry a ray past its surface, to about those in a small boat.
const CELLS: f64 = 64.0;

/// A region that is dry or wet for one frame, whatever the boat's hull says. It is in the frame of the boat's model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoatShape {
    /// Dry like a shield's bubble, or else wet like a shell hole. A wet one leaves other boats as they are.
    pub dry: bool,
    /// Where it is. One with no volume is left out.
    pub form: BoatShapeForm,
}

/// The form of a [`BoatShape`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoatShapeForm {
    /// A box.
    Box {
        /// Its middle.
        centre: [f32; 3],
        /// The lengths of its sides.
        size: [f32; 3],
        /// A quaternion: x, y, z, w.
        rotation: [f32; 4],
    },
    /// A sphere.
    Sphere {
        /// Its middle.
        centre: [f32; 3],
        /// Its radius.
        radius: f32,
    },
    /// All that is within a radius of a line segment.
    Capsule {
        /// The ends of that segment.
        ends: [[f32; 3]; 2],
        /// The radius.
        radius: f32,
    },
}

/// A shape that passed its checks. Positions are relative to the fleet's origin.
#[derive(Clone, Debug)]
pub(super) struct PlacedShape {
    pub dry: bool,
    pub to_grid: DAffine3,
    /// In cells, as is the radius of its edges.
    pub size: DVec3,
    pub radius: f64,
    /// The middle and the half sides of its box in the world.
    pub centre: DVec3,
    pub half_sides: DMat3,
}

impl PlacedShape {
    /// `None` if it has no volume.
    pub fn new(shape: &BoatShape, model_to_world: DAffine3) -> Result<Option<Self>, &'static str> {
        let wide = |vector: [f32; 3]| Vec3::from(vector).as_dvec3();
        let capsule = |[a, b]: [DVec3; 2], radius: f32| {
            let turn = (b - a).try_normalize().map_or(DQuat::IDENTITY, |axis| DQuat::from_rotation_arc(DVec3::Y, axis));
            (a.midpoint(b), turn, DVec3::Y * a.distance(b) + 2.0 * f64::from(radius), f64::from(radius))
        };
        let (centre, turn, size, radius) = match shape.form {
            BoatShapeForm::Box { centre, size, rotation } => {
                let turn = Quat::from_array(rotation).as_dquat();
                (wide(centre), turn * turn.length().recip(), wide(size), 0.0)
            }
            BoatShapeForm::Sphere { centre, radius } => capsule([wide(centre); 2], radius),
            BoatShapeForm::Capsule { ends, radius } => capsule(ends.map(wide), radius),
        };
        if !(centre.is_finite() && turn.is_finite() && size.is_finite() && size.min_element() >= 0.0) {
            return Err("a shape has a negative size, a rotation of zero, or a value that is not finite");
        }
        if size.min_element() == 0.0 {
            return Ok(None);
        }
        let cell = if radius > 0.0 { 2.0 * radius } else { size.max_element() } / CELLS;
        let from_grid = model_to_world
            * DAffine3::from_scale_rotation_translation(DVec3::splat(cell), turn, centre - turn * size / 2.0);
        let (to_grid, size) = (from_grid.inverse(), size / cell);
        let half_sides = from_grid.matrix3 * DMat3::from_diagonal(size / 2.0);
        let centre = from_grid.transform_point3(size / 2.0);
        if !is_moderate(&to_grid) || !is_moderate(&DAffine3::from_mat3_translation(half_sides, centre)) {
            return Err("a shape is too large or too small");
        }
        Ok(Some(Self { dry: shape.dry, to_grid, size, radius: radius / cell, centre, half_sides }))
    }

    pub fn holds(&self, point: DVec3) -> bool {
        self.reaches(point, DVec3::ZERO)
    }

    /// Whether it may reach into a box of the world, given by its middle and its half sides.
    pub fn reaches(&self, centre: DVec3, reach: DVec3) -> bool {
        let (at, half) = (self.to_grid.transform_point3(centre), self.to_grid.matrix3.abs() * reach);
        ((-at).max(at - self.size) + self.radius - half).max(DVec3::ZERO).length() <= self.radius
    }

    /// For a ray through a point inside it, how far on it leaves, and how long a cell is. Both are in multiples of `way`.
    pub fn exit(&self, point: DVec3, way: DVec3) -> [f64; 2] {
        let (at, way) = (self.to_grid.transform_point3(point), self.to_grid.transform_vector3(way));
        let from_ball = |start: DVec3, way: DVec3| {
            let per_length = way.length_squared().max(1e-24).recip();
            let nearest = -start.dot(way) * per_length;
            nearest + ((self.radius.powi(2) - (start + nearest * way).length_squared()).max(0.0) * per_length).sqrt()
        };
        let exit = if self.radius > 0.0 {
            // It leaves the cylinder, and then the ball at that height.
            let start = at - self.radius;
            let height = start.y + way.y * from_ball(start.with_y(0.0), way.with_y(0.0));
            from_ball(start - DVec3::Y * height.clamp(0.0, (self.size.y - 2.0 * self.radius).max(0.0)), way)
        } else {
            (DVec3::select(way.cmpge(DVec3::ZERO), self.size - at, at) / way.abs().max(DVec3::splat(1e-12)))
                .min_element()
        };
        [exit.max(0.0), way.length().recip()]
    }
}

/// Whether a map's squares are within the range of `f32`.
pub(super) fn is_moderate(map: &DAffine3) -> bool {
    (map.matrix3.abs() * DVec3::ONE + map.translation.abs()).element_sum() < 1e18
}
