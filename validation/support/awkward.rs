//! Boats with the features that trouble a bake. Each is about 4 m long, along X, with its keel at y = 0.

use std::sync::Arc;

use dryhull::hull::{BakeOptions, Mesh};
use dryhull::import::{Material, Model, Node};
use dryhull::scene::Asset;
use glam::{Quat, Vec3, vec3};

use super::hulls::{Lines, cuboid, mangle, quad};

/// Every awkward boat, by name.
pub fn all() -> Vec<(&'static str, Mesh)> {
    let paper = Lines { wall: 0.0, ..Lines::ROWBOAT };
    let mut mangled = Lines::ROWBOAT.mesh(4.0);
    mangle(&mut mangled, &mut fastrand::Rng::with_seed(1));
    vec![
        ("2 cm walls", Lines::ROWBOAT.mesh(4.0)),
        ("no wall thickness", paper.mesh(4.0)),
        ("flipped and doubled faces", mangled),
        ("gaps between planks", planked(0.002)),
        ("a curved rim", Lines { sheer: 0.09, transom: 0.0, ..Lines::ROWBOAT }.mesh(4.0)),
        ("a notched transom", notched()),
        ("a shallow cockpit", cockpit(0.1)),
        ("two hulls", catamaran()),
        ("a mast, oars and a stray plane", rigged()),
        ("lying diagonally", turned(&paper.mesh(4.0), Quat::from_rotation_y(0.7))),
    ]
}

/// Bakes a plain grey model.
pub fn asset(mesh: Mesh, options: BakeOptions) -> Arc<Asset> {
    Asset::new("a test's boat", model(mesh), options).expect("the model bakes")
}

pub fn model(mesh: Mesh) -> Model {
    let mut model = Model { materials: vec![Material::default()], nodes: vec![Node::default()], ..Model::default() };
    model.add(&mesh.into(), 0, 0);
    model
}

pub fn turned(mesh: &Mesh, turn: Quat) -> Mesh {
    mesh.mapped(|point| (turn * Vec3::from(point)).into())
}

pub fn moved(mesh: &Mesh, offset: [f32; 3]) -> Mesh {
    mesh.mapped(|point| (Vec3::from(point) + Vec3::from(offset)).into())
}

pub fn joined(parts: impl IntoIterator<Item = Mesh>) -> Mesh {
    let mut mesh = Mesh::default();
    parts.into_iter().for_each(|part| mesh.append(&part));
    mesh
}

/// A punt of separate boards, `gap` apart, with its rim at 0.6.
pub fn planked(gap: f32) -> Mesh {
    let floor =
        (0..7).map(|at| -0.7 + 0.2 * at as f32).map(|z| cuboid([-2.0, 0.0, z], [2.0, 0.02, z + 0.2 - gap], true));
    let sides = (0..4).map(|at| 0.15 * at as f32).flat_map(|y| {
        let board = |[x0, z0]: [f32; 2], [x1, z1]: [f32; 2]| cuboid([x0, y + gap, z0], [x1, y + 0.15, z1], true);
        [
            board([-2.0, -0.7], [2.0, -0.68]),
            board([-2.0, 0.68], [2.0, 0.7]),
            board([-2.0, -0.7], [-1.98, 0.7]),
            board([1.98, -0.7], [2.0, 0.7]),
        ]
    });
    joined(floor.chain(sides))
}

/// A punt with its rim at 0.6, cut down to 0.45 for an outboard motor.
pub fn notched() -> Mesh {
    let mut mesh = cuboid([-2.0, 0.0, -0.7], [2.0, 0.6, 0.7], false);
    mesh.triangles.drain(..2);
    for (z0, z1, top) in [(-0.7, -0.2, 0.6), (-0.2, 0.2, 0.45), (0.2, 0.7, 0.6)] {
        quad(&mut mesh, [vec3(-2.0, 0.0, z0), vec3(-2.0, 0.0, z1), vec3(-2.0, top, z1), vec3(-2.0, top, z0)]);
    }
    mesh
}

/// A hull decked at 0.5, with a well of 1.2 by 0.8 let into its deck.
pub fn cockpit(depth: f32) -> Mesh {
    let mut mesh = cuboid([-2.0, 0.0, -0.7], [2.0, 0.5, 0.7], false);
    frame(&mut mesh, vec3(0.0, 0.5, 0.0), [Vec3::X, Vec3::Z], [2.0, 0.7], [0.6, 0.4]);
    mesh.append(&cuboid([-0.6, 0.5 - depth, -0.4], [0.6, 0.5, 0.4], false));
    mesh
}

/// Two open hulls, at z = -1 and 1, under two beams.
pub fn catamaran() -> Mesh {
    let hull = Lines { beam: 0.2, sheer: 0.0, benches: 0, ..Lines::ROWBOAT }.mesh(4.0);
    let beams = [-0.9, 0.7].map(|x| cuboid([x, 0.52, -1.4], [x + 0.12, 0.6, 1.4], true));
    joined([-1.0, 1.0].map(|z| moved(&hull, [0.0, 0.0, z])).into_iter().chain(beams))
}

/// A rowboat with much more model than hull.
pub fn rigged() -> Mesh {
    let mut mesh = Lines::ROWBOAT.mesh(4.0);
    mesh.append(&cuboid([0.56, 0.05, -0.04], [0.64, 6.0, 0.04], true));
    let oar = cuboid([-0.02, -0.02, 0.3], [0.02, 0.02, 2.8], true);
    for side in [0.2, 2.9] {
        mesh.append(&moved(&turned(&oar, Quat::from_rotation_y(side) * Quat::from_rotation_x(0.2)), [0.0, 0.7, 0.0]));
    }
    quad(&mut mesh, [vec3(0.5, 1.0, 0.0), vec3(-1.8, 1.1, 0.3), vec3(-0.2, 5.0, 0.1), vec3(0.5, 5.8, 0.0)]);
    quad(&mut mesh, [vec3(-3.0, 9.0, -3.0), vec3(3.0, 9.0, -3.0), vec3(3.0, 9.0, 3.0), vec3(-3.0, 9.0, 3.0)]);
    mesh
}

/// A room 4 by 2 by 2 with a hole of 0.6 by 0.4 in the middle of its +X wall, and the glass for that hole.
pub fn cabin() -> (Mesh, Mesh) {
    let mut mesh = cuboid([-2.0, 0.0, -1.0], [2.0, 2.0, 1.0], true);
    mesh.triangles.drain(2..4);
    frame(&mut mesh, vec3(2.0, 1.0, 0.0), [Vec3::Z, Vec3::Y], [1.0, 1.0], [0.3, 0.2]);
    let mut glass = Mesh::default();
    quad(&mut glass, [vec3(2.0, 0.8, -0.3), vec3(2.0, 0.8, 0.3), vec3(2.0, 1.2, 0.3), vec3(2.0, 1.2, -0.3)]);
    (mesh, glass)
}

/// A rectangle with a rectangular hole, both given by their half sides.
fn frame(mesh: &mut Mesh, centre: Vec3, [u, v]: [Vec3; 2], outer: [f32; 2], inner: [f32; 2]) {
    let corner = |at: usize, half: [f32; 2]| {
        let [s, t] = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]][at % 4];
        centre + u * s * half[0] + v * t * half[1]
    };
    for at in 0..4 {
        quad(mesh, [corner(at, outer), corner(at + 1, outer), corner(at + 1, inner), corner(at, inner)]);
    }
}
