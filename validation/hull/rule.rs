//! What dry means, by brute force in `f64`. It shares no code with the library, which it checks.

use std::f64::consts::TAU;

use dryhull::hull::Mesh;
use glam::{DVec3, Vec3};

pub struct Rule {
    triangles: Vec<[DVec3; 3]>,
    length: f64,
}

impl Rule {
    pub fn new(mesh: &Mesh) -> Self {
        let triangles = mesh.corners().map(|corners| corners.map(|at| Vec3::from(at).as_dvec3())).collect();
        Self { triangles, length: mesh.bounds().expect("the mesh has triangles").length().into() }
    }

    /// Whether a point must be dry, or must be sea. `None` if it is free.
    pub fn insists_on_dry(&self, point: DVec3) -> Option<bool> {
        let escaping = self.escaping(point);
        let is_sea = escaping >= 0.35 && self.escaping(point - DVec3::Y * 0.0125 * self.length) >= 0.35;
        (escaping <= 0.03 || is_sea).then_some(!is_sea)
    }

    /// The distance to the first triangle on a ray, or infinity.
    pub fn first_hit(&self, from: DVec3, direction: DVec3) -> f64 {
        self.cones(from).filter_map(|cone| cone.distance(direction)).fold(f64::INFINITY, f64::min)
    }

    fn cones(&self, from: DVec3) -> impl Iterator<Item = Cone> {
        self.triangles.iter().map(move |corners| {
            let [a, b, c] = corners.map(|corner| corner - from);
            let volume = a.cross(b).dot(c);
            Cone([a.cross(b), b.cross(c), c.cross(a)].map(|side| side / volume))
        })
    }

    fn escaping(&self, point: DVec3) -> f64 {
        let cones: Vec<Cone> = self.cones(point).collect();
        let level = (0..32).map(|i| (0.0, (f64::from(i) + 0.37) * TAU / 32.0));
        let downward = (0..64).map(|i| f64::from(i) + 0.5).map(|i| (-i / 64.0, i * 2.399963));
        let escapes = |&(y, azimuth): &(f64, f64)| {
            let radius = (1.0 - y * y).sqrt();
            let direction = DVec3::new(radius * azimuth.cos(), y, radius * azimuth.sin());
            cones.iter().all(|cone| cone.distance(direction).is_none())
        };
        level.chain(downward).filter(escapes).count() as f64 / 96.0
    }
}

/// A triangle as seen from a point: the normals of the planes through that point and its sides.
struct Cone([DVec3; 3]);

impl Cone {
    fn distance(&self, direction: DVec3) -> Option<f64> {
        let weight = |side: DVec3| Some(side.dot(direction)).filter(|weight| (0.0..f64::INFINITY).contains(weight));
        Some(1.0 / (weight(self.0[0])? + weight(self.0[1])? + weight(self.0[2])?))
    }
}
