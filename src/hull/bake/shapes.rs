//! The user's dry and wet shapes, as convex polyhedra in the bake's frame.

use glam::{Quat, Vec3};

use crate::hull::bsp::{Plane, Polygon};
use crate::hull::caster::Caster;
use crate::hull::{BakeOptions, Bounds, Form, Shape};

/// A sphere is a cube with each face cut into this many rows and columns, pushed out. It is round to 0.3%.
const SPHERE_ROWS: usize = 10;

pub(super) struct Shapes(Vec<Convex>);

struct Convex {
    is_dry: bool,
    bounds: Bounds,
    faces: Vec<Polygon>,
    planes: Vec<Plane>,
}

impl Shapes {
    pub fn new(caster: &Caster, options: &BakeOptions) -> Self {
        let local = |point: Vec3| caster.to_local(Vec3::from(options.up.to_upright(point.into())).as_dvec3());
        let convex = |shape: &Shape| {
            let (centre, faces) = (Vec3::from(shape.centre), faces(shape.form));
            let faces: Vec<Polygon> =
                faces.iter().map(|face| Polygon::new(face.0.iter().map(|corner| local(centre + corner)))).collect();
            let plane = |face: &Polygon| {
                let normal = face.area_normal().try_normalize()?;
                Some(Plane::through(face.0[0], normal * normal.dot(face.0[0] - local(centre)).signum()))
            };
            let planes = faces.iter().map(plane).collect::<Option<_>>()?;
            Some(Convex {
                is_dry: shape.dry,
                bounds: Bounds::around(faces.iter().flat_map(|it| it.0.clone()))?,
                faces,
                planes,
            })
        };
        Self(options.shapes.iter().filter_map(convex).collect())
    }

    pub fn dry_bounds(&self) -> Vec<Bounds> {
        self.0.iter().filter(|shape| shape.is_dry).map(|shape| shape.bounds).collect()
    }

    pub fn faces(&self) -> impl Iterator<Item = &Polygon> {
        self.0.iter().flat_map(|shape| &shape.faces)
    }

    /// Whether the last shape that holds a point is a dry one.
    pub fn verdict(&self, point: Vec3) -> Option<bool> {
        self.0.iter().rfind(|shape| shape.holds(point, 0.0)).map(|shape| shape.is_dry)
    }

    /// Whether a point is in any shape, or within `margin` of it.
    pub fn is_near(&self, point: Vec3, margin: f32) -> bool {
        self.0.iter().any(|shape| shape.holds(point, margin))
    }
}

impl Convex {
    fn holds(&self, point: Vec3, margin: f32) -> bool {
        self.bounds.padded(margin).holds(point.into())
            && self.planes.iter().all(|plane| plane.distance(point) <= margin)
    }
}

/// About the origin.
fn faces(form: Form) -> Vec<Polygon> {
    let cube = |rows: usize| {
        let sides = (0..3).flat_map(|axis| [-1.0, 1.0].map(|side| (axis, side)));
        sides.flat_map(move |(axis, side)| {
            (0..rows * rows).map(move |square| {
                [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, up)| {
                    let [u, v] =
                        [square % rows + right, square / rows + up].map(|at| 2.0 * at as f32 / rows as f32 - 1.0);
                    Vec3::AXES[axis] * side + Vec3::AXES[(axis + 1) % 3] * u + Vec3::AXES[(axis + 2) % 3] * v
                })
            })
        })
    };
    match form {
        Form::Box { size, rotation } => {
            let place = |corner: Vec3| Quat::from_array(rotation).normalize() * (corner * Vec3::from(size) / 2.0);
            cube(1).map(|square| Polygon::new(square.map(place))).collect()
        }
        Form::Sphere { radius } => {
            // With equal angles between its rows, each square's corners lie on a circle. They stand a little outside
            // the sphere, so that the faces cut through it evenly.
            let place =
                |corner: Vec3| corner.map(|at| (at * std::f32::consts::FRAC_PI_4).tan()).normalize() * radius * 1.0035;
            let triangles = |[a, b, c, d]: [Vec3; 4]| {
                let normal = (b - a).cross(c - a);
                let is_convex = normal.dot(d - a) * normal.dot(a) <= 0.0;
                if is_convex { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
            };
            cube(SPHERE_ROWS).flat_map(|square| triangles(square.map(place))).map(Polygon::new).collect()
        }
    }
}
