//! The camera as the device sees it: at the origin, with reversed depth and no far plane.

use ash::vk;
use glam::{DVec3, Mat4, Vec2, Vec3, Vec4};

use crate::scene::Camera;

/// The depth buffer holds this over the distance along the camera's axis.
pub const NEAR: f32 = Camera::NEAR as f32;

pub struct Eye {
    pub position: DVec3,
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
    /// Half the picture's width and height, one metre ahead.
    pub reach: Vec2,
    pub size: [u32; 2],
    /// How many times wider and higher than the picture the viewport is.
    guard: f32,
    /// The inward normals of the four sides of the view.
    sides: [Vec3; 4],
}

impl Eye {
    /// `most` is the longest side that a viewport may have.
    pub fn new(camera: &Camera, size: [u32; 2], most: u32) -> Self {
        let [right, up, forward] = camera.axes().map(|axis| DVec3::from(axis).as_vec3());
        let half_height = (camera.fov_y.to_radians() / 2.0).tan() as f32;
        let reach = Vec2::new(half_height * size[0] as f32 / size[1] as f32, half_height);
        let sides = [(right, reach.x), (-right, reach.x), (up, reach.y), (-up, reach.y)]
            .map(|(across, reach)| (forward * reach + across).normalize());
        // Near the horizon triangles are far thinner than a pixel, and clipping them can open cracks.
        // A guard band moves that out of sight. An odd factor keeps the viewport on whole pixels.
        let guard = if 3 * size[0].max(size[1]) <= most { 3.0 } else { 1.0 };
        Self { position: camera.eye.into(), right, up, forward, reach, size, guard, sides }
    }

    pub fn view_projection(&self) -> Mat4 {
        let [x, y] = [self.right / self.reach.x, -self.up / self.reach.y].map(|row| (row / self.guard).extend(0.0));
        Mat4::from_cols(x, y, Vec4::W * NEAR, self.forward.extend(0.0)).transpose()
    }

    /// The viewport that goes with [`view_projection`](Self::view_projection), for a target of this size.
    pub fn viewport(&self, size: [u32; 2]) -> vk::Viewport {
        let [[x, width], [y, height]] =
            size.map(|side| [(1.0 - self.guard) / 2.0, self.guard].map(|by| by * side as f32));
        vk::Viewport { x, y, width, height, min_depth: 0.0, max_depth: 1.0 }
    }

    /// The angle of one pixel, in the middle of the picture.
    pub fn pixel(&self) -> f32 {
        2.0 * self.reach.y / self.size[1] as f32
    }

    pub fn relative(&self, point: impl Into<DVec3>) -> Vec3 {
        (point.into() - self.position).as_vec3()
    }

    pub fn sees_sphere(&self, centre: Vec3, radius: f32) -> bool {
        self.sides.iter().all(|side| side.dot(centre) >= -radius)
    }

    pub fn sees_box(&self, min: Vec3, max: Vec3) -> bool {
        self.sides.iter().all(|side| side.dot(Vec3::select(side.cmpgt(Vec3::ZERO), max, min)) >= 0.0)
    }
}
