//! The four ways in which the pointer and the keys move the camera.

use dryhull::scene::{Boat, Camera, Mount, World};
use egui::{InputState, Key, PointerButton, Response};
use glam::{DQuat, DVec3};

const RADIANS_PER_POINT: f64 = 0.006;
/// Short of straight up or down, where the horizon would spin.
const STEEPEST: f64 = 1.55;
const NEAREST: f64 = 0.05;
const FURTHEST: f64 = 20_000.0;
/// A point of scrolling moves the camera this share of the way to its target: 14% for a notch of 50.
const ZOOM_RATE: f64 = 0.003;
/// In distances to the target each second, without Shift and with it.
const FLYING_SPEEDS: [f64; 2] = [0.6, 3.0];
/// In metres a second: walking, and running with Shift.
const PACES: [f64; 2] = [2.0, 5.0];

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Orbit,
    Fly,
    Seated,
    Walk,
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::Orbit, Self::Fly, Self::Seated, Self::Walk];

    pub fn name(self) -> &'static str {
        match self {
            Self::Orbit => "orbit",
            Self::Fly => "fly",
            Self::Seated => "seated",
            Self::Walk => "walk",
        }
    }

    /// The mode that suits a world's own camera.
    pub fn of(world: &World) -> Self {
        if matches!(world.mount, Some(Mount::Ride(_))) { Self::Seated } else { Self::Orbit }
    }

    /// Puts the camera where this mode starts, for the boat with this index.
    pub fn enter(self, world: &mut World, index: usize) {
        let Some(boat) = world.boats.get(index) else { return };
        let bounds = boat.asset.hull_bounds();
        let (camera, mount) = match self {
            Self::Orbit => {
                let target = DVec3::from(boat.pose.to_world(bounds.centre()));
                let heading = DVec3::from(world.camera.axes()[2]).with_y(0.0).normalize_or(DVec3::NEG_Z);
                let eye = target + (DVec3::Y * 0.7 - heading) * f64::from(bounds.length()) * boat.pose.scale;
                (Camera::new(eye.into(), target.into()), Some(Mount::Follow(index)))
            }
            Self::Fly => (world.camera, None),
            Self::Seated => (world.seat(boat), Some(Mount::Ride(index))),
            // A flying camera drops to the deck that it has been flown over.
            Self::Walk if world.mount.is_none() && is_over(boat, &world.camera) => {
                (world.camera, Some(Mount::Ride(index)))
            }
            Self::Walk => (world.stand(boat), Some(Mount::Ride(index))),
        };
        (world.camera, world.mount) = (camera, mount);
    }

    /// Follows drags and the wheel over `area`.
    pub fn point(self, camera: &mut Camera, area: &Response, scroll: f32) {
        let drag = DVec3::new(area.drag_delta().x.into(), area.drag_delta().y.into(), 0.0);
        if drag == DVec3::ZERO && scroll == 0.0 {
            return;
        }
        let (eye, target) = (DVec3::from(camera.eye), DVec3::from(camera.target));
        let [right, up, forward] = camera.axes().map(DVec3::from);
        let distance = eye.distance(target);
        let zoom = (f64::from(scroll) * -ZOOM_RATE).exp();

        let (turn, slide) =
            if area.dragged_by(PointerButton::Primary) { (drag, DVec3::ZERO) } else { (DVec3::ZERO, drag) };
        let pitch = forward.y.clamp(-1.0, 1.0).asin();
        let tilt = (pitch - turn.y * RADIANS_PER_POINT).clamp(-STEEPEST, STEEPEST) - pitch;
        let forward =
            DQuat::from_rotation_y(-turn.x * RADIANS_PER_POINT) * DQuat::from_axis_angle(right, tilt) * forward;
        let metres_per_point = 2.0 * distance * (camera.fov_y.to_radians() / 2.0).tan() / f64::from(area.rect.height());
        let shift = (up * slide.y - right * slide.x) * metres_per_point;

        let (eye, target) = match self {
            Self::Orbit => (target + shift - forward * (distance * zoom).clamp(NEAREST, FURTHEST), target + shift),
            Self::Fly => {
                let eye = eye + shift + forward * distance * (1.0 - zoom);
                (eye, eye + forward * distance)
            }
            Self::Seated | Self::Walk => {
                camera.fov_y = (camera.fov_y * zoom).clamp(15.0, 110.0);
                (eye, eye + forward * distance)
            }
        };
        (camera.eye, camera.target) = (eye.into(), target.into());
    }
}

/// Moves the camera while W, A, S, D, Q or E is held, faster the further away its target is.
pub fn fly(camera: &mut Camera, input: &InputState, seconds: f64) {
    let [right, _, forward] = camera.axes().map(DVec3::from);
    let way = DVec3::from(wish(input));
    let way = right * way.x + DVec3::Y * way.y + forward * way.z;
    let speed = DVec3::from(camera.eye).distance(camera.target.into()).max(2.0)
        * if input.modifiers.shift { FLYING_SPEEDS[1] } else { FLYING_SPEEDS[0] };
    for point in [&mut camera.eye, &mut camera.target] {
        *point = (DVec3::from(*point) + way * speed * seconds).into();
    }
}

/// Walks the camera while W, A, S or D is held, and lets it settle on the deck. Returns whether it has yet to.
pub fn walk(world: &mut World, boat: usize, input: &InputState, seconds: f64) -> bool {
    let (right, [sideways, _, ahead]) = (DVec3::from(world.camera.axes()[0]), wish(input));
    let way = (right * sideways + DVec3::Y.cross(right) * ahead).normalize_or_zero();
    world.walk(boat, (way * PACES[usize::from(input.modifiers.shift)] * seconds).into(), seconds)
}

fn is_over(boat: &Boat, camera: &Camera) -> bool {
    let (eye, bounds) = (boat.pose.to_upright(camera.eye), boat.asset.hull_bounds());
    eye[1] > bounds.min[1] && [0, 2].into_iter().all(|axis| (bounds.min[axis]..bounds.max[axis]).contains(&eye[axis]))
}

pub fn is_flying(input: &InputState) -> bool {
    wish(input) != [0.0; 3]
}

/// Right, up and forward.
fn wish(input: &InputState) -> [f64; 3] {
    [(Key::A, Key::D), (Key::Q, Key::E), (Key::S, Key::W)].map(|(less, more)| axis(input, less, more))
}

/// -1, 0 or 1, by which of two keys is held. A tap that falls within one slow frame counts too.
pub fn axis(input: &InputState, less: Key, more: Key) -> f64 {
    let held = |key| f64::from(input.key_down(key) || input.key_pressed(key));
    held(more) - held(less)
}
