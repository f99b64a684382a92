//! Rays against a boat's triangles, both faces.

use glam::{DMat3, DVec3, Vec3, Vec4};

use super::bsp::Plane;
use super::islands::Islands;
use super::tree::{Tree, WIDTH, spread};
use super::{Bounds, Mesh, Up};

/// A bounding volume hierarchy over a mesh, in its *local frame*: upright, centred and about two
/// units across, so that `f32` serves whatever the model's units and origin are.
pub(crate) struct Caster {
    tree: Tree,
    /// One for each leaf.
    packets: Vec<Packet>,
    triangles: Vec<Triangle>,
    centre: DVec3,
    scale: f64,
    /// From the upright frame's axes.
    turn: DMat3,
    bounds: Bounds,
    islands: Islands,
}

#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    corner: Vec3,
    sides: [Vec3; 2],
    /// Its index in the mesh.
    pub source: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    /// In multiples of the ray's direction, which need not be of unit length.
    pub distance: f32,
    /// An index into [`Caster::triangles`].
    pub triangle: u32,
}

impl std::fmt::Debug for Caster {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Caster").finish_non_exhaustive()
    }
}

impl Caster {
    /// The mesh must be finite, with its indices in range.
    #[cfg(feature = "scene")]
    pub fn new(mesh: &Mesh, up: Up) -> Self {
        Self::turned(mesh, up, 0.0)
    }

    /// The same, with the local frame turned about the vertical by `heading` radians.
    pub fn turned(mesh: &Mesh, up: Up, heading: f64) -> Self {
        let turn = DMat3::from_rotation_y(heading);
        let upright = || mesh.corners().map(|corners| corners.map(|at| Vec3::from(up.to_upright(at)).as_dvec3()));
        // The mean, not the middle of the box, which one stray triangle would drag far from the boat.
        let centre = upright().map(|[corner, ..]| corner).sum::<DVec3>() / mesh.triangles.len().max(1) as f64;
        let reach = upright().flatten().fold(0.0, |reach: f64, at| reach.max((at - centre).abs().max_element()));
        let scale = if reach > 0.0 { reach } else { 1.0 };

        let triangles: Vec<Triangle> = (0..)
            .zip(upright())
            .map(|(source, corners)| {
                let [a, b, c] = corners.map(|at| (turn * (at - centre) / scale).as_vec3());
                Triangle { corner: a, sides: [b - a, c - a], source }
            })
            .filter(|triangle| triangle.double_area_normal() != Vec3::ZERO)
            .collect();
        Self::of_triangles(triangles, centre, scale, turn)
    }

    /// The same with some more triangles, in the local frame, that are in no mesh.
    pub fn with(&self, more: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let triangles = self.triangles.iter().copied().chain(more.filter_map(Triangle::in_no_mesh)).collect();
        Self { islands: self.islands.clone(), ..Self::of_triangles(triangles, self.centre, self.scale, self.turn) }
    }

    /// Such triangles alone, in the same frame.
    pub fn only(&self, triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        Self::of_triangles(triangles.filter_map(Triangle::in_no_mesh).collect(), self.centre, self.scale, self.turn)
    }

    /// The same, but each ray, in every query below, stops at the edge of the [island](Islands) that it starts in.
    pub fn in_islands(self) -> Self {
        Self { islands: Islands::new(self.triangles.iter().map(Triangle::padded_box).collect()), ..self }
    }

    pub fn islands(&self) -> usize {
        self.islands.count()
    }

    /// The index of a point's island.
    pub fn island(&self, point: Vec3) -> usize {
        self.islands.locate(point, Vec3::Y).0
    }

    fn of_triangles(triangles: Vec<Triangle>, centre: DVec3, scale: f64, turn: DMat3) -> Self {
        let bounds = Bounds::around(triangles.iter().flat_map(Triangle::corners)).unwrap_or_default();
        let tree = Tree::new(triangles.iter().map(Triangle::padded_box));
        let packets = tree.leaves().map(|leaf| Packet::new(&triangles, tree.items(leaf))).collect();
        Self { tree, packets, triangles, centre, scale, turn, bounds, islands: Islands::One(0) }
    }

    /// The triangles that have an area.
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// The box around the triangles.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Model units in one local unit.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn to_local(&self, upright: DVec3) -> Vec3 {
        (self.turn * (upright - self.centre) / self.scale).as_vec3()
    }

    pub fn to_upright(&self, local: Vec3) -> Vec3 {
        self.frame().transform_point3(local.as_dvec3()).as_vec3()
    }

    /// From the local frame to the upright one.
    pub fn frame(&self) -> glam::DAffine3 {
        glam::DAffine3::from_mat3_translation(self.turn.transpose() * self.scale, self.centre)
    }

    /// The indices of the triangles that lie within `tolerance` of a plane.
    pub fn in_plane(&self, plane: &Plane, tolerance: f32) -> Vec<usize> {
        let mut found = Vec::new();
        self.tree.slice(plane, tolerance, |leaf| found.extend(self.tree.items(leaf).iter().map(|&it| it as usize)));
        found.retain(|&it| plane.deviation(&self.triangles[it].corners()) <= tolerance);
        found.shrink_to_fit();
        found
    }

    /// Whether no triangle lies between two points.
    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        let mut is_clear = true;
        self.each_hit(from, to - from, 1.0, |_, reach| (is_clear, *reach) = (false, -1.0));
        is_clear
    }

    /// The nearest hit within `reach`.
    pub fn first_hit(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let mut first = None;
        self.each_hit(from, direction, reach, |hit, reach| (first, *reach) = (Some(hit), hit.distance));
        first
    }

    /// Every hit within `reach`, nearest first.
    pub fn all_hits(&self, from: Vec3, direction: Vec3, reach: f32) -> Vec<Hit> {
        let mut hits = Vec::new();
        self.each_hit(from, direction, reach, |hit, _| hits.push(hit));
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        hits
    }

    fn each_hit(&self, from: Vec3, direction: Vec3, reach: f32, mut meet: impl FnMut(Hit, &mut f32)) {
        self.tree.walk(from, direction, reach.min(self.islands.locate(from, direction).1), |leaf, reach| {
            let (met, distances) = self.packets[leaf].test(from, direction);
            for lane in (0..WIDTH).filter(|lane| met >> lane & 1 != 0) {
                if distances[lane] < *reach {
                    meet(Hit { distance: distances[lane], triangle: self.tree.items(leaf)[lane] }, reach);
                }
            }
        });
    }

    /// A leaf that stops the ray, if any does. The search starts at `likely`.
    pub fn blocker(&self, from: Vec3, direction: Vec3, likely: Option<usize>) -> Option<usize> {
        let reach = self.islands.locate(from, direction).1;
        let stops = |leaf: usize| {
            let (met, distances) = self.packets[leaf].test(from, direction);
            met & distances.cmplt(Vec4::splat(reach)).bitmask() != 0
        };
        let mut blocker = None;
        let meet = |leaf: usize, reach: &mut f32| {
            if stops(leaf) {
                (blocker, *reach) = (Some(leaf), -1.0);
            }
        };
        match likely {
            Some(leaf) if stops(leaf) => return likely,
            Some(leaf) => self.tree.walk_around(leaf, from, direction, reach, meet),
            None => self.tree.walk(from, direction, reach, meet),
        }
        blocker
    }

    /// A triangle that stops the ray, in a leaf that [`blocker`](Self::blocker) gave.
    #[cfg(feature = "scene")]
    pub fn stopper(&self, leaf: usize, from: Vec3, direction: Vec3) -> Option<&Triangle> {
        let lane = self.packets[leaf].test(from, direction).0.trailing_zeros() as usize;
        self.tree.items(leaf).get(lane).map(|&triangle| &self.triangles[triangle as usize])
    }
}

impl Triangle {
    /// `None` if it has no area.
    fn in_no_mesh([a, b, c]: [Vec3; 3]) -> Option<Self> {
        Some(Self { corner: a, sides: [b - a, c - a], source: u32::MAX })
            .filter(|it| it.double_area_normal() != Vec3::ZERO)
    }

    pub fn corners(&self) -> [Vec3; 3] {
        [self.corner, self.corner + self.sides[0], self.corner + self.sides[1]]
    }

    pub fn double_area_normal(&self) -> Vec3 {
        self.sides[0].cross(self.sides[1])
    }

    /// The unit normal on the side that `toward` points to.
    pub fn normal(&self, toward: Vec3) -> Vec3 {
        let normal = self.double_area_normal().as_dvec3().normalize().as_vec3();
        normal * normal.dot(toward).signum()
    }

    fn padded_box(&self) -> Bounds {
        let [a, b, c] = self.corners();
        Bounds { min: a.min(b).min(c).into(), max: a.max(b).max(c).into() }.padded(5e-7)
    }
}

/// The x, y and z of four vectors.
type Vectors = [Vec4; 3];

/// The triangles of a leaf, side by side. A spare lane has no area, so nothing hits it.
#[derive(Default)]
struct Packet {
    corner: Vectors,
    sides: [Vectors; 2],
}

impl Packet {
    fn new(triangles: &[Triangle], members: &[u32]) -> Self {
        let mut packet = Self::default();
        for (lane, triangle) in members.iter().map(|&member| triangles[member as usize]).enumerate() {
            for axis in 0..3 {
                packet.corner[axis][lane] = triangle.corner[axis];
                (0..2).for_each(|side| packet.sides[side][axis][lane] = triangle.sides[side][axis]);
            }
        }
        packet
    }

    /// A bit for each triangle that is hit, and the distances. This is Möller and Trumbore's test, a
    /// hair generous so that no ray slips between two neighbours.
    #[inline]
    fn test(&self, from: Vec3, direction: Vec3) -> (u32, Vec4) {
        const OVERLAP: Vec4 = Vec4::splat(2e-5);
        let cross =
            |[ax, ay, az]: Vectors, [bx, by, bz]: Vectors| [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
        let dot = |[ax, ay, az]: Vectors, [bx, by, bz]: Vectors| ax * bx + ay * by + az * bz;
        let direction = spread(direction);
        let offset = [from.x - self.corner[0], from.y - self.corner[1], from.z - self.corner[2]];
        let [side_u, side_v] = self.sides;
        let (across, lift) = (cross(direction, side_v), cross(offset, side_u));
        let inverse = 1.0 / dot(side_u, across);
        let (u, v, t) = (dot(offset, across) * inverse, dot(direction, lift) * inverse, dot(side_v, lift) * inverse);
        let met = u.cmpge(-OVERLAP) & v.cmpge(-OVERLAP) & (u + v).cmple(1.0 + OVERLAP) & t.cmpge(Vec4::ZERO);
        (met.bitmask(), t)
    }
}
