//! A part as the host gives it, and as it is once placed among the chunks.

use std::sync::Arc;

use glam::{DAffine3, DMat4, DVec3, DVec4, Vec2, Vec3};

use super::error::EditError;
use super::lengths::{REACH, TOLERANCE};
use super::merge;
use crate::hull::bake::input::mesh_fault;
use crate::hull::bsp::{Plane, Polygon};
use crate::hull::{Bounds, Mesh, Up};

/// A block, a plank or a panel.
///
/// A closed mesh is a solid, which masks and displaces water and never floods. Any other is a wall of no thickness.
/// Parts may overlap, and their winding does not matter.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// Any number of parts may share one.
    pub mesh: Arc<Mesh>,
    /// From the mesh to the model's frame, as four columns. It may scale unevenly, and mirror.
    pub transform: [[f64; 4]; 4],
}

/// Names a part of one assembly. No later part gets the same id, and it is saved with the assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartId(pub u32);

impl Part {
    /// The most triangles in a part.
    pub const MAX_TRIANGLES: usize = 65_536;
}

/// A part's surface, in chunks.
pub struct Body {
    pub faces: Vec<Face>,
    pub bounds: Bounds,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It has no inside.
    Open,
    Closed,
    /// It is closed, and lies behind the planes of all its faces.
    Convex,
}

pub struct Face {
    pub polygon: Polygon,
    pub plane: Plane,
}

/// A mesh with more faces is not tested for being convex, which takes time in proportion to their square.
const MOST_CONVEX_FACES: usize = 64;

impl Body {
    pub fn new(part: &Part, up: Up, from_upright: DAffine3) -> Result<Self, EditError> {
        let (mesh, matrix) = (&*part.mesh, DMat4::from_cols_array_2d(&part.transform));
        let refuse = |cause: String| Err(EditError::BadPart(cause));
        if mesh.triangles.len() > Part::MAX_TRIANGLES {
            return refuse(format!("has {} triangles, and the limit is {}", mesh.triangles.len(), Part::MAX_TRIANGLES));
        }
        if let Some(cause) = mesh_fault(mesh) {
            return refuse(cause);
        }
        if !matrix.is_finite() || !matrix.row(3).abs_diff_eq(DVec4::W, 1e-5) {
            return refuse("has a transform that is not finite, or is given as rows and not as columns".into());
        }
        let upright = Vec3::AXES.map(|axis| up.to_upright(axis.into()).map(f64::from));
        let to_upright = DAffine3::from_mat3(glam::DMat3::from_cols_array_2d(&upright));
        let to_chunks = from_upright * to_upright * DAffine3::from_mat4(matrix);

        let mut polygons = Vec::new();
        for corners in mesh.corners() {
            let [a, b, c] = corners.map(|corner| to_chunks.transform_point3(Vec3::from(corner).into()));
            if ![a, b, c].iter().all(|corner| corner.abs().cmple(DVec3::splat(REACH.into())).all()) {
                return refuse(format!("reaches more than {REACH} chunks from the origin"));
            }
            let (normal, double_area) = (b - a).cross(c - a).normalize_and_length();
            if double_area > f64::from(TOLERANCE * TOLERANCE) {
                merge::push(&mut polygons, Polygon::new([a, b, c].map(|it| it.as_vec3())), normal.as_vec3());
            }
        }
        let face = |(polygon, normal): (Polygon, Vec3)| Face { plane: Plane::through(polygon.0[0], normal), polygon };
        let mut faces: Vec<Face> = polygons.into_iter().map(face).collect();
        let Some(bounds) = faces.iter().map(|face| face.polygon.bounds()).reduce(Bounds::union) else {
            return refuse("has no area, or is too small for the size of a chunk".into());
        };
        let kind = match is_closed(mesh) {
            true if faces.len() <= MOST_CONVEX_FACES && face_outward(&mut faces) => Kind::Convex,
            true => Kind::Closed,
            false => Kind::Open,
        };
        Ok(Self { faces, bounds: bounds.padded(TOLERANCE), kind })
    }

    /// Whether a point is inside it.
    pub fn holds(&self, point: Vec3) -> bool {
        /// Keeps the ray off the edges that a symmetric part has in line with the middle of a cell.
        const ASIDE: Vec3 = Vec3::new(0.31 * TOLERANCE, 0.0, 0.43 * TOLERANCE);
        let crosses = |face: &&Face| face.distance_along::<1>(point) > 0.0 && face.is_in_line::<1>(point + ASIDE, 0.0);
        match self.kind {
            Kind::Open => false,
            Kind::Closed => self.bounds.holds(point.into()) && self.faces.iter().filter(crosses).count() % 2 == 1,
            Kind::Convex => self.holds_all(&[point]),
        }
    }

    /// Whether it is convex, and some points are all inside it or on it.
    pub fn holds_all(&self, points: &[Vec3]) -> bool {
        let holds = |&point: &Vec3| self.faces.iter().all(|face| face.plane.distance(point) <= TOLERANCE);
        self.kind == Kind::Convex && self.bounds.holds(points[0].into()) && points.iter().all(holds)
    }
}

impl Face {
    /// The signed distance along an axis from a point to its plane. It is not finite if the face is edge on.
    #[inline]
    pub fn distance_along<const AXIS: usize>(&self, point: Vec3) -> f32 {
        /// A face whose normal has less than this along the axis is edge on.
        const EDGE_ON: f32 = 1e-3;
        let rate = self.plane.normal.to_array()[AXIS];
        if rate.abs() < EDGE_ON { f32::NAN } else { -self.plane.distance(point) / rate }
    }

    /// Whether the line along an axis through a point meets it, or passes within `margin`.
    #[inline]
    pub fn is_in_line<const AXIS: usize>(&self, point: Vec3, margin: f32) -> bool {
        let flatten = |&corner: &Vec3| {
            let offset = (corner - point).to_array();
            Vec2::new(offset[(AXIS + 1) % 3], offset[(AXIS + 2) % 3])
        };
        let (corners, winding) = (&self.polygon.0[..], 1f32.copysign(self.plane.normal.to_array()[AXIS]));
        let mut last = flatten(&corners[corners.len() - 1]);
        for corner in corners {
            let corner = flatten(corner);
            if last.perp_dot(corner) * winding < -margin * (corner - last).abs().element_sum() {
                return false;
            }
            last = corner;
        }
        true
    }
}

/// Whether an even number of triangles meet at each edge. Vertices count as one if they are in the same place.
fn is_closed(mesh: &Mesh) -> bool {
    // Adding zero turns minus zero into zero.
    let place = |corner: [f32; 3]| corner.map(|coordinate| (coordinate + 0.0).to_bits());
    let sides = mesh.corners().map(|corners| corners.map(place)).flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
    let mut edges: Vec<_> = sides.filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)]).collect();
    edges.sort_unstable();
    edges.chunk_by(|a, b| a == b).all(|same| same.len() % 2 == 0)
}

/// Turns each face of a convex mesh outward. It is false for any other, such as a panel with two sides.
fn face_outward(faces: &mut [Face]) -> bool {
    let corners: Vec<Vec3> = faces.iter().flat_map(|face| face.polygon.0.iter().copied()).collect();
    faces.iter_mut().all(|Face { polygon, plane }| {
        let [low, high] = plane.range(&corners);
        if high > -low {
            *plane = Plane { normal: -plane.normal, offset: -plane.offset };
            polygon.0.reverse();
        }
        high.min(-low) <= TOLERANCE && high - low > TOLERANCE
    })
}
