//! The camera and the boats, as the bare engine and the baselines take them.

use std::f64::consts::TAU;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use dryhull::scene::{Asset, Camera, World};
use dryhull::sea::Transform;
use glam::{DMat4, DVec2, DVec3, Mat4, Vec3, Vec4};

/// The push constants of `shaders/bench/water.glsl`, with reversed Z.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct View {
    pub view_projection: Mat4,
    waves: [Vec4; 2],
    pub eye: Vec3,
    stretch: f32,
}

impl View {
    /// The world has two plain sine waves, or none.
    pub fn new(world: &World) -> Self {
        let (camera, [width, height]) = (&world.camera, world.size);
        let mut waves = [Vec4::ZERO; 2];
        for (vector, wave) in waves.iter_mut().zip(world.waves().list()) {
            let wave_vector = DVec2::from_angle(wave.direction.to_radians()) * TAU / wave.wavelength;
            *vector = wave_vector.extend(wave.amplitude).extend(0.0).as_vec4();
        }
        let (eye, zoom) = (DVec3::from(camera.eye).as_vec3(), 1.0 / (camera.fov_y as f32 / 2.0).to_radians().tan());
        let [right, up, forward] =
            camera.axes().map(|axis| DVec3::from(axis).as_vec3()).map(|axis| axis.extend(-axis.dot(eye)));
        let rows = Mat4::from_cols(
            right * zoom * height as f32 / width as f32,
            up * -zoom,
            Vec4::W * Camera::NEAR as f32,
            forward,
        );
        Self { view_projection: rows.transpose(), waves, eye, stretch: world.waves().max_slope().hypot(1.0) as f32 }
    }

    /// No crest is higher.
    pub fn crest(&self) -> f32 {
        self.waves.iter().map(|wave| wave.z).sum()
    }

    /// The planes through the picture's edges, facing inward.
    pub fn frustum(&self) -> Frustum {
        let [x, y, w] = [0, 1, 3].map(|row| self.view_projection.row(row));
        Frustum([w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length()))
    }
}

pub struct Frustum([Vec4; 4]);

impl Frustum {
    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        self.0.iter().all(|plane| plane.dot(centre.extend(1.0)) > -radius)
    }
}

/// A boat, with a sphere around it.
pub struct Placed {
    pub hull: usize,
    pub transform: Transform,
    pub centre: Vec3,
    pub radius: f32,
}

impl Placed {
    /// A world's boats, in the order of their hulls in `assets`.
    pub fn all(world: &World, assets: &[Arc<Asset>]) -> Vec<Self> {
        let of_hull = |(hull, asset)| {
            world.boats.iter().filter(move |boat| Arc::ptr_eq(&boat.asset, asset)).map(move |boat| {
                let bounds = boat.asset.bounds();
                let centre = DVec3::from(boat.pose.to_world(bounds.centre())).as_vec3();
                Self { hull, transform: boat.transform(), centre, radius: Vec3::from(bounds.size()).length() / 2.0 }
            })
        };
        assets.iter().enumerate().flat_map(of_hull).collect()
    }

    pub fn instance(&self, cascade: u32) -> Instance {
        let matrix = DMat4::from_cols_array_2d(&self.transform).as_mat4();
        Instance { rows: [0, 1, 2].map(|row| matrix.row(row)), cascade: [cascade; 4] }
    }
}

/// The twin of the struct in `instances.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    rows: [Vec4; 3],
    cascade: [u32; 4],
}
