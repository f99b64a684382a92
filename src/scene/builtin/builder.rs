//! The mesh builder: the shapes that the built-in models are put together from.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::paint::{Finish, Paint};
use crate::hull::Mesh;
use crate::import::{Model, Node, Surface};

/// Port and starboard, as the sign of z.
pub const SIDES: [f32; 2] = [-1.0, 1.0];

/// `count` numbers from `from` to `to`, evenly spaced.
pub fn spaced(from: f32, to: f32, count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |index| mix(from, to, index as f32 / (count - 1) as f32))
}

pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// A model under construction.
pub struct MeshBuilder {
    nodes: Vec<Node>,
    surfaces: Vec<(usize, Finish, Surface)>,
    random: fastrand::Rng,
}

/// A pane in a [`MeshBuilder::panel`].
#[derive(Clone, Copy)]
pub struct Pane {
    /// Its width and height, as shares of the panel's.
    pub size: Vec2,
    /// 2 is an ellipse, and more is squarer.
    pub squareness: f32,
    pub frame: Paint,
    pub frame_radius: f32,
}

impl MeshBuilder {
    /// Starts a model, and its first node.
    pub fn new(node: &str) -> Self {
        let mut builder = Self { nodes: Vec::new(), surfaces: Vec::new(), random: fastrand::Rng::with_seed(1) };
        builder.node(node);
        builder
    }

    /// Starts a node, which takes all that is added from here on.
    pub fn node(&mut self, name: &str) {
        self.nodes.push(Node { name: name.into(), parent: None });
    }

    pub fn finish(mut self) -> Model {
        let mut model = Model { nodes: self.nodes, ..Finish::palette() };
        // Neighbours with the same node and material become one draw.
        self.surfaces.sort_by_key(|&(node, finish, _)| (node, finish));
        for (node, finish, surface) in &self.surfaces {
            model.add(surface, *finish as usize, *node);
        }
        model
    }

    /// Builds something round the origin, and moves it by `offset`.
    pub fn moved(&mut self, offset: Vec3, build: impl FnOnce(&mut Self)) {
        let first = self.surfaces.len();
        build(self);
        for (_, _, Surface { mesh, .. }) in &mut self.surfaces[first..] {
            *mesh = mesh.mapped(|position| (Vec3::from(position) + offset).into());
        }
    }

    /// A number from 0 to 1. They come in the same order each time.
    pub fn random(&mut self) -> f32 {
        self.random.f32()
    }

    /// `paint`, a little lighter or darker, as no two planks are alike.
    pub fn vary(&mut self, paint: Paint) -> Paint {
        paint.shaded(mix(0.8, 1.1, self.random()))
    }

    /// A smooth surface over the unit square, in `steps` quads. The grain runs along the first coordinate.
    pub fn sheet(&mut self, paint: Paint, steps: [usize; 2], point: impl Fn(f32, f32) -> Vec3) {
        let [columns, rows] = steps.map(|steps| steps + 1);
        let point = &point;
        let points: Vec<Vec3> =
            spaced(0.0, 1.0, rows).flat_map(|v| spaced(0.0, 1.0, columns).map(move |u| point(u, v))).collect();

        let mut uvs = vec![Vec2::new(self.random(), self.random()); points.len()];
        for at in 0..points.len() {
            if at % columns > 0 {
                uvs[at].x = uvs[at - 1].x + points[at].distance(points[at - 1]) * Finish::REPEATS.x;
            }
            if at >= columns {
                uvs[at].y = uvs[at - columns].y + points[at].distance(points[at - columns]) * Finish::REPEATS.y;
            }
        }

        let corners = (0..points.len() - columns).filter(|at| at % columns + 1 < columns);
        let quads = corners.flat_map(|at| [[at, at + 1, at + columns + 1], [at, at + columns + 1, at + columns]]);
        let mut normals = vec![Vec3::ZERO; points.len()];
        let mut triangles = Vec::new();
        for triangle @ [a, b, c] in quads {
            let normal = (points[b] - points[a]).cross(points[c] - points[a]);
            if normal.length() > 1e-8 {
                triangle.iter().for_each(|&corner| normals[corner] += normal);
                triangles.push(triangle.map(|corner| corner as u32));
            }
        }
        // Where the sheet wraps around, its two edges share their normals.
        for (first, last) in (0..columns).map(|first| (first, first + columns * (rows - 1))) {
            if rows > 2 && points[first].distance(points[last]) < 1e-5 {
                let sum = normals[first] + normals[last];
                (normals[first], normals[last]) = (sum, sum);
            }
        }

        let surface = Surface {
            colours: vec![paint.colour.extend(1.0).into(); points.len()],
            normals: normals.into_iter().map(Into::into).collect(),
            uvs: uvs.into_iter().map(Into::into).collect(),
            mesh: Mesh { positions: points.into_iter().map(Into::into).collect(), triangles },
        };
        self.surfaces.push((self.nodes.len() - 1, paint.finish, surface));
    }

    /// A solid with four corners to its section, swept from 0 to 1.
    pub fn timber(&mut self, paint: Paint, steps: usize, section: impl Fn(f32) -> [Vec3; 4]) {
        for side in 0..4 {
            self.sheet(paint, [steps, 1], |along, across| {
                let corners = section(along);
                corners[side].lerp(corners[(side + 1) % 4], across)
            });
        }
        for [a, b, c, d] in [section(0.0), section(1.0)] {
            self.sheet(paint, [1, 1], |u, v| a.lerp(b, u).lerp(d.lerp(c, u), v));
        }
    }

    /// A straight timber. `wide` and `thick` are the sides of its section.
    pub fn plank(&mut self, paint: Paint, ends: [Vec3; 2], wide: Vec3, thick: Vec3) {
        self.timber(paint, 1, |along| rectangle(ends[0].lerp(ends[1], along), wide, thick));
    }

    /// A box with its grain along x.
    pub fn block(&mut self, paint: Paint, centre: Vec3, size: Vec3) {
        let ends = SIDES.map(|end| centre + Vec3::X * size * end / 2.0);
        self.plank(paint, ends, Vec3::Z * size, Vec3::Y * size);
    }

    /// A round body between two points. `profile` takes 0 to 1 to a share of the way and a radius.
    pub fn turned(&mut self, paint: Paint, [from, to]: [Vec3; 2], steps: [usize; 2], profile: impl Fn(f32) -> Vec2) {
        let (first, second) = (to - from).normalize().any_orthonormal_pair();
        self.sheet(paint, steps, |along, around| {
            let (place, turn) = (profile(along), Vec2::from_angle(around * TAU));
            from.lerp(to, place.x) + (first * turn.x + second * turn.y) * place.y
        });
    }

    /// A tapered rod with flat ends.
    pub fn rod(&mut self, paint: Paint, ends: [Vec3; 2], radii: [f32; 2]) {
        let sides = if radii[0] > 0.04 { 16 } else { 8 };
        self.turned(paint, ends, [1, sides], |along| Vec2::new(along, mix(radii[0], radii[1], along)));
        for (end, radius) in [0.0, 1.0].into_iter().zip(radii) {
            self.turned(paint, ends, [1, sides], |out| Vec2::new(end, out * radius));
        }
    }

    /// A line of the rigging.
    pub fn rope(&mut self, paint: Paint, ends: [Vec3; 2], radius: f32) {
        self.turned(paint, ends, [1, 4], |along| Vec2::new(along, radius));
    }

    /// An ellipsoid.
    pub fn ball(&mut self, paint: Paint, centre: Vec3, radii: Vec3) {
        let steps = if radii.max_element() > 0.06 { [10, 16] } else { [6, 8] };
        self.sheet(paint, steps, |down, around| {
            let (down, around) = (Vec2::from_angle(down * PI), Vec2::from_angle(around * TAU));
            centre + radii * Vec3::new(down.y * around.x, down.x, down.y * around.y)
        });
    }

    /// A round bar bent along a closed, nearly flat curve.
    pub fn hoop(&mut self, paint: Paint, radius: f32, curve: impl Fn(Vec2) -> Vec3) {
        let middle = curve(Vec2::X).midpoint(curve(Vec2::NEG_X));
        let axis = (curve(Vec2::X) - middle).cross(curve(Vec2::Y) - middle).normalize();
        self.sheet(paint, [48, 8], |along, around| {
            let (point, turn) = (curve(Vec2::from_angle(along * TAU)), Vec2::from_angle(around * TAU));
            point + ((point - middle).normalize() * turn.x + axis * turn.y) * radius
        });
    }

    /// A piece of a wall, with or without a pane. Pieces meet with no crack, pane or not.
    pub fn panel(&mut self, paint: Paint, pane: Option<Pane>, point: impl Fn(f32, f32) -> Vec3) {
        let Some(pane) = pane else { return self.sheet(paint, [8, 8], point) };
        let place = |at: Vec2| point(0.5 + at.x / 2.0, 0.5 + at.y / 2.0);
        let glass_edge = |toward: Vec2| {
            toward * pane.size / toward.abs().powf(pane.squareness).element_sum().powf(pane.squareness.recip())
        };
        let panel_edge = |around: f32| {
            let side = (around * 4.0).floor();
            let corner = Vec2::from_angle(side * TAU / 4.0).round();
            corner.rotate(Vec2::new(1.0, mix(-1.0, 1.0, around * 4.0 - side)))
        };
        self.sheet(paint, [1, 32], |out, around| place(glass_edge(panel_edge(around)).lerp(panel_edge(around), out)));
        self.sheet(Paint::GLASS, [1, 32], |out, around| place(glass_edge(panel_edge(around)) * out));
        self.hoop(pane.frame, pane.frame_radius, |toward| place(glass_edge(toward)));
    }
}

/// The corners of a section for [`MeshBuilder::timber`].
pub fn rectangle(centre: Vec3, wide: Vec3, thick: Vec3) -> [Vec3; 4] {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(w, t)| centre + wide * w + thick * t)
}
