//! A rowboat on a sea, and a camera that looks into it.

use std::f32::consts::{PI, TAU};

use anyhow::{Result, ensure};
use ash::vk;
use glam::{Mat4, Quat, Vec3, Vec4, vec3};

use super::{Buffer, Canvas, Gpu, Pass, Picture, Pipeline, Shaders};

/// The positions and triangles of an open boat, 4 m long, with no wall thickness. Its waterline is y = 0.
pub fn boat_mesh() -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
    let corners = boat_triangles();
    let triangles = (0..corners.len() as u32).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner)).collect();
    (corners.into_flattened(), triangles)
}

fn boat_triangles() -> Vec<[[f32; 3]; 3]> {
    // `along` runs from the transom to the stem, and `around` from one gunwale to the other.
    let hull_point = |along: f32, around: f32| {
        let beam = 0.75 * (1.0 - (1.7 * along - 0.7).powi(2)).max(0.0).powf(0.7);
        let sheer = 0.3 + 0.5 * (along - 0.4).powi(2);
        let (down, across) = (around * PI).sin_cos();
        let drop = (sheer + 0.3 - 0.25 * along.powi(6)) * down.max(0.0).powf(0.6);
        vec3(4.0 * along - 2.0 - 0.3 * along.powi(4) * drop, sheer - drop, beam * across)
    };
    let mut triangles = grid([24, 14], hull_point);
    triangles.extend(grid([1, 14], |out, around| hull_point(0.0, 0.0).with_z(0.0).lerp(hull_point(0.0, around), out)));
    for bench in [0.2, 0.62] {
        triangles.extend(grid([1, 1], |along, side| {
            hull_point(bench + 0.07 * along, 0.035 + 0.93 * side) * vec3(1.0, 1.0, 0.98)
        }));
    }
    triangles
}

fn grid([columns, rows]: [u32; 2], point: impl Fn(f32, f32) -> Vec3) -> Vec<[[f32; 3]; 3]> {
    let at = |(i, j)| point(i as f32 / columns as f32, j as f32 / rows as f32).to_array();
    let quad = |i, j| [[(i, j), (i + 1, j), (i, j + 1)], [(i + 1, j), (i + 1, j + 1), (i, j + 1)]];
    (0..columns * rows).flat_map(|cell| quad(cell % columns, cell / columns)).map(|corners| corners.map(at)).collect()
}

/// A view-projection matrix for Vulkan's clip space, with no far plane.
pub fn projection(eye: Vec3, target: Vec3, aspect: f32, reversed_z: bool) -> Mat4 {
    let (near, zoom) = (0.1, 2.2);
    let forward = (target - eye).normalize();
    let right = forward.cross(Vec3::Y).normalize();
    let row = |axis: Vec3| axis.extend(-axis.dot(eye));
    let depth = if reversed_z { Vec4::W * near } else { row(forward) - Vec4::W * near };
    Mat4::from_cols(row(right) * zoom / aspect, row(forward.cross(right)) * zoom, depth, row(forward)).transpose()
}

/// Where the camera and the boat are at one moment.
#[derive(Clone, Copy)]
pub struct Shot {
    /// From the world to clip space.
    pub view_projection: Mat4,
    /// From the boat's model to the world.
    pub boat: Mat4,
    /// The camera's position.
    pub eye: Vec3,
    /// The time in seconds.
    pub time: f32,
}

impl Shot {
    /// The colour of the sky.
    pub const SKY: [f32; 4] = [0.55, 0.7, 0.85, 1.0];

    /// The camera circles the boat, and the boat rocks.
    pub fn new(canvas: &Canvas, time: f32) -> Self {
        let eye = Quat::from_rotation_y(0.2 * time) * vec3(1.6, 3.0, 2.6);
        let aspect = canvas.size.width as f32 / canvas.size.height as f32;
        let boat = Mat4::from_rotation_x(0.06 * (1.3 * time + 1.0).sin()) * Mat4::from_rotation_z(0.02 * time.sin());
        Self { view_projection: projection(eye, Vec3::ZERO, aspect, canvas.pass.reversed_z), boat, eye, time }
    }

    /// The push constants of `frame.glsl`.
    pub fn constants(&self) -> Vec<u8> {
        let [view, boat] = [self.view_projection, self.boat.transpose()].map(|matrix| matrix.to_cols_array());
        bytemuck::cast_slice(&[&view[..], &boat[..12], &self.eye.extend(self.time).to_array()].concat()).to_vec()
    }

    /// Fails unless the picture shows wood where the sea would cross the boat, and sea around it.
    pub fn check_dry(&self, picture: &Picture) -> Result<()> {
        let blue_at = |point: Vec3| {
            let [width, height] = picture.size;
            let at = self.view_projection.project_point3(self.boat.transform_point3(point)) * 0.5 + 0.5;
            let [x, y] = [(at.x, width), (at.y, height)].map(|(at, side)| ((at * side as f32) as u32).min(side - 1));
            let [red, _, blue, _] = picture.pixels[(y * width + x) as usize];
            blue > red
        };
        let ring =
            |size: Vec3| (0..64).map(move |step| size * (Quat::from_rotation_y(step as f32 * TAU / 64.0) * Vec3::X));
        ensure!(!ring(vec3(1.3, 0.0, 0.3)).any(blue_at), "the boat is wet");
        ensure!(ring(vec3(3.4, 0.0, 2.0)).all(blue_at), "the sea is missing");
        Ok(())
    }
}

/// The boat's pipeline and the two meshes. Each example brings its own pipeline for the sea.
pub struct Scene<'a> {
    /// A flat disc of triangles, finest in the middle, for [`Scene::SEA_VERTEX`] to displace.
    pub sea: Buffer<'a, [f32; 3]>,
    boat: Buffer<'a, [f32; 3]>,
    wood: Pipeline<'a>,
}

impl<'a> Scene<'a> {
    /// The vertex shader of the sea.
    pub const SEA_VERTEX: &'static str = include_str!("sea.vert");

    /// Uploads the meshes.
    pub fn new(gpu: &'a Gpu, pass: &Pass) -> Result<Self> {
        let disc =
            grid([60, 64], |out, around| Quat::from_rotation_y(around % 1.0 * TAU) * Vec3::X * (5.0 * out).exp_m1());
        let upload = |triangles: Vec<[[f32; 3]; 3]>| {
            Buffer::new(gpu, vk::BufferUsageFlags::VERTEX_BUFFER, triangles.as_flattened())
        };
        let shaders =
            Shaders { vertex: include_str!("boat.vert"), fragment: include_str!("boat.frag"), ..<_>::default() };
        Ok(Self { sea: upload(disc)?, boat: upload(boat_triangles())?, wood: Pipeline::new(gpu, pass, &shaders)? })
    }

    /// Draws the boat.
    pub fn draw_solids(&self, commands: vk::CommandBuffer, shot: &Shot) {
        self.wood.draw(commands, &[], &shot.constants(), &self.boat);
    }
}
