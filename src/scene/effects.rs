//! What boats leave behind: spray and wakes.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::{Boat, Droplet, WakePoint, World};
use crate::sea::{GRAVITY, Splash};

const TICK: f32 = World::TICK as f32;
/// The share of the water that a splash throws up which flies as droplets that can be seen.
const DROPLET_SHARE: f64 = 0.02;
/// A wake fainter than this is not drawn.
const FAINTEST: f32 = 0.03;
const MAX_WAKE_POINTS: usize = 256;
/// In metres, for a probe with a radius of 1 m, and the power of that radius by which it grows. These and the rest are
/// tuned by eye, on the built-in rowboat and ship.
const DROPLET_RADIUS: f64 = 0.05;
const DROPLET_GROWTH: f64 = 0.75;
/// The most droplets from one splash in one tick.
const MOST_PER_TICK: f64 = 32.0;
/// How far a droplet's velocity strays, as shares of the speed of entry.
const SCATTER: DVec3 = DVec3::new(0.3, 0.6, 0.3);
/// As a share of the usual radius.
const SMALLEST_DROPLET: f64 = 0.4;
/// The seconds that a droplet lasts once it is back at the height that it left.
const SINKING: f64 = 0.1;
/// A wake widens at this share of `sqrt(g length)`, and loses the second share of its strength for each length at that speed.
const WAKE_SPREAD: f32 = 0.03;
const WAKE_FADE: f64 = 0.25;
/// The Froude numbers at which a wake starts, and at which it is all white.
const WAKE_FROUDE: [f64; 2] = [0.1, 1.3 / 3.0];
/// It starts this share of the length behind the boat's middle.
const WAKE_START: f64 = 0.4;
/// The distance between its points, and their first width, as shares of the beam.
const WAKE_SPACING: f64 = 0.3;
const WAKE_WIDTH: f32 = 0.8;

/// The droplets that some splashes throw in one tick.
pub(super) fn spray(splashes: &[Splash], seed: u64) -> Vec<Droplet> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut droplets = Vec::new();
    for splash in splashes {
        // A ship's droplets stand for whole clouds of them, or there would be millions.
        let radius = DROPLET_RADIUS * splash.radius.powf(DROPLET_GROWTH);
        let count =
            (DROPLET_SHARE * splash.flow * World::TICK / (4.0 * radius.powi(3))).min(MOST_PER_TICK) + random.f64();
        let thrown = DVec3::from(splash.velocity);
        for _ in 0..count as u32 {
            let mut scatter = || DVec3::new(random.f64(), random.f64(), random.f64()) * 2.0 - 1.0;
            let velocity = thrown + scatter() * splash.speed * SCATTER;
            // They start spread along the hull's side.
            let along = DVec3::from(splash.outward).cross(DVec3::Y) * scatter().x;
            let offset = (along + DVec3::from(splash.outward) * along.length() * 0.5) * splash.radius;
            droplets.push(Droplet {
                position: (DVec3::from(splash.position) + offset).into(),
                velocity: velocity.as_vec3().into(),
                radius: (radius * (SMALLEST_DROPLET + random.f64())) as f32,
                age: 0.0,
                lifetime: (2.0 * velocity.y.max(0.0) / GRAVITY + SINKING) as f32,
            });
        }
    }
    droplets
}

/// Moves the spray on by one tick.
pub(super) fn fly(droplets: &mut Vec<Droplet>) {
    droplets.retain_mut(|droplet| {
        droplet.velocity[1] -= GRAVITY as f32 * TICK;
        droplet.position = (DVec3::from(droplet.position) + (Vec3::from(droplet.velocity) * TICK).as_dvec3()).into();
        droplet.age += TICK;
        droplet.age < droplet.lifetime
    });
}

/// Ages a boat's wake by one tick, and lengthens it if the boat is under way on the surface.
pub(super) fn trail(boat: &mut Boat, on_surface: bool) {
    let (length, beam) = (boat.length(), boat.beam());
    let own_speed = (GRAVITY * length).sqrt();
    boat.wake.retain_mut(|point| {
        point.age += TICK;
        point.width += WAKE_SPREAD * own_speed as f32 * TICK;
        point.strength *= 1.0 - (WAKE_FADE * own_speed / length * World::TICK).min(1.0) as f32;
        point.strength > FAINTEST
    });

    let speed = DVec3::from(boat.velocity).dot(boat.ahead());
    let strength = ((speed.abs() / own_speed - WAKE_FROUDE[0]) / (WAKE_FROUDE[1] - WAKE_FROUDE[0])).min(1.0) as f32;
    let stern = (boat.middle() - boat.ahead() * WAKE_START * length.copysign(speed)).xz();
    let has_moved =
        boat.wake.last().is_none_or(|last| DVec2::from(last.position).distance(stern) > WAKE_SPACING * beam);
    if on_surface && strength > FAINTEST && has_moved {
        boat.wake.push(WakePoint { position: stern.into(), width: WAKE_WIDTH * beam as f32, strength, age: 0.0 });
        boat.wake.drain(..boat.wake.len().saturating_sub(MAX_WAKE_POINTS));
    }
}
