//! The camera, as the renderer and the reference both see through it.

use glam::DVec3;

/// A perspective camera with a level horizon and no far limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub eye: [f64; 3],
    /// A point in the middle of its picture.
    pub target: [f64; 3],
    /// The angle from the bottom of the picture to its top, in degrees.
    pub fov_y: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self::new([2.1, 3.0, 2.6], [0.0; 3])
    }
}

impl Camera {
    /// The distance to the near plane.
    pub const NEAR: f64 = 0.005;

    /// A camera with the default field of view.
    pub fn new(eye: [f64; 3], target: [f64; 3]) -> Self {
        Self { eye, target, fov_y: 50.0 }
    }

    /// The unit directions right, up and forward. Looking straight up or down, +X is to the right.
    pub fn axes(&self) -> [[f64; 3]; 3] {
        let forward = (DVec3::from(self.target) - DVec3::from(self.eye)).normalize_or(DVec3::NEG_Z);
        let right = forward.cross(DVec3::Y).normalize_or(DVec3::X);
        [right, right.cross(forward), forward].map(Into::into)
    }

    /// The unit direction through a place in a picture. (0, 0) is the top left corner, so the
    /// middle of the first pixel is (0.5, 0.5).
    pub fn ray(&self, size: [u32; 2], [x, y]: [f64; 2]) -> [f64; 3] {
        let [right, up, forward] = self.axes().map(DVec3::from);
        let [width, height] = size.map(f64::from);
        let pixel = 2.0 * (self.fov_y.to_radians() / 2.0).tan() / height;
        (forward + (right * (x - width / 2.0) + up * (height / 2.0 - y)) * pixel).normalize().into()
    }

    /// Moves along the line of sight, and across it, until `points` just fill `share` of the picture.
    pub(super) fn fitted(self, points: &[DVec3], size: [u32; 2], share: f64) -> Self {
        let [right, up, forward] = self.axes().map(DVec3::from);
        let tan_y = (self.fov_y.to_radians() / 2.0).tan() * share;
        let least = |normal: DVec3| points.iter().map(|point| point.dot(normal)).fold(f64::INFINITY, f64::min);
        // Two opposite sides of the view, each pushed up against the points, meet where the eye must be.
        let apex = |across: DVec3, tan: f64| {
            let (low, high) = (least(forward * tan + across), least(forward * tan - across));
            (across * (low - high) / 2.0, (low + high) / (2.0 * tan))
        };
        let (x, depth_x) = apex(right, tan_y * f64::from(size[0]) / f64::from(size[1]));
        let (y, depth_y) = apex(up, tan_y);
        let eye = x + y + forward * depth_x.min(depth_y);
        let middle = (least(forward) - least(-forward)) / 2.0;
        Self { eye: eye.into(), target: (eye + forward * (middle - eye.dot(forward))).into(), ..self }
    }
}
