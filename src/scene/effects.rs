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

/// The droplets that some splashes throw in one tick.
pub(super) fn spray(splashes: &[Splash], seed: u64) -> Vec<Droplet> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut droplets = Vec::new();
    for splash in splashes {
        // A ship's droplets stand for whole clouds of them, or there would be millions.
        let radius = 0.05 * splash.radius.powf(0.75);
        let count = (DROPLET_SHARE * splash.flow * World::TICK / (4.0 * radius.powi(3))).min(32.0) + random.f64();
        let thrown = DVec3::from(splash.velocity);
        for _ in 0..count as u32 {
            let mut scatter = || DVec3::new(random.f64(), random.f64(), random.f64()) * 2.0 - 1.0;
            let velocity = thrown + scatter() * splash.speed * DVec3::new(0.3, 0.6, 0.3);
            // They start spread along the hull's side.
            let along = DVec3::from(splash.outward).cross(DVec3::Y) * scatter().x;
            let offset = (along + DVec3::from(splash.outward) * along.length() * 0.5) * splash.radius;
            droplets.push(Droplet {
                position: (DVec3::from(splash.position) + offset).into(),
                velocity: velocity.as_vec3().into(),
                radius: (radius * (0.4 + random.f64())) as f32,
                age: 0.0,
                lifetime: (2.0 * velocity.y.max(0.0) / GRAVITY + 0.1) as f32,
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
        point.width += 0.03 * own_speed as f32 * TICK;
        point.strength *= 1.0 - (0.25 * own_speed / length * World::TICK).min(1.0) as f32;
        point.strength > FAINTEST
    });

    let speed = DVec3::from(boat.velocity).dot(boat.ahead());
    let strength = (3.0 * speed.abs() / own_speed - 0.3).min(1.0) as f32;
    let stern = (boat.middle() - boat.ahead() * 0.4 * length.copysign(speed)).xz();
    let has_moved = boat.wake.last().is_none_or(|last| DVec2::from(last.position).distance(stern) > 0.3 * beam);
    if on_surface && strength > FAINTEST && has_moved {
        boat.wake.push(WakePoint { position: stern.into(), width: 0.8 * beam as f32, strength, age: 0.0 });
        boat.wake.drain(..boat.wake.len().saturating_sub(MAX_WAKE_POINTS));
    }
}
