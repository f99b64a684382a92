//! Water that pours through an opening, as droplets that fall along its jets. They follow from the clock, and keep no state.

use glam::{DVec3, Vec3};

use super::instance::Instance;
use crate::scene::Droplet;
use crate::sea::{GRAVITY, Jet};

/// A droplet's radius, as a share of the side of a square with the jet's cross-section, and its limits in metres.
const RADIUS_SHARE: f64 = 0.12;
const RADII: [f64; 2] = [0.008, 0.15];
/// The fewest and the most droplets in one jet, and the most in one boat.
const COUNTS: [f64; 2] = [6.0, 600.0];
const MAX_DROPLETS: usize = 12_000;
/// How far a jet spreads, as a share of the way that it has come.
const SPREAD: f64 = 0.06;
/// Droplets are followed for no more seconds than this.
const LONGEST_FALL: f64 = 2.0;
/// Nor for fewer than this, so that a jet which lands at once still shows.
const SHORTEST_FALL: f64 = 0.05;
/// The fewest times a second that a droplet starts again. Each has its own rate, up to one more.
const MIN_REPEAT_RATE: f64 = 1.5;
/// Each is drawn as a splash's droplet at this share of its life, when it is thin enough to see through.
const DRAWN_AGE: f32 = 0.75;

pub fn droplets(instance: &Instance, time: f64) -> Vec<Droplet> {
    let Some(hull) = instance.boat.asset.hull() else { return Vec::new() };
    let (jets, pose) = (instance.boat.flooding.jets(), instance.pose());
    let mut droplets = Vec::new();
    for (seed, jet) in (0..).zip(jets).take(MAX_DROPLETS) {
        // A space that is drawn as one with the sea has no air to fall through.
        if !instance.floods.iter().any(|flood| flood.swamped && Some(flood.space) == jet.space) {
            let is_in_air = |it: &Droplet| hull.volume().space_at(pose.to_upright(it.position)) == jet.space;
            droplets.extend(
                along(jet, seed, time, instance.lift)
                    .take(MAX_DROPLETS / jets.len().min(MAX_DROPLETS))
                    .filter(is_in_air),
            );
        }
    }
    droplets
}

fn along(jet: &Jet, seed: u64, time: f64, lift: f64) -> impl Iterator<Item = Droplet> {
    let (start, width, thrown) = (DVec3::from(jet.position), DVec3::from(jet.width), DVec3::from(jet.velocity));
    let (speed, fall) = (thrown.length(), (start.y + jet.height / 2.0 - jet.landing).max(0.0));
    let lifetime =
        ((thrown.y + (thrown.y * thrown.y + 2.0 * GRAVITY * fall).sqrt()) / GRAVITY).clamp(SHORTEST_FALL, LONGEST_FALL);
    let radius = (RADIUS_SHARE * (jet.rate / speed).sqrt()).clamp(RADII[0], RADII[1]);
    let count = (jet.rate * lifetime / (8.0 * radius.powi(3))).clamp(COUNTS[0], COUNTS[1]);
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count as u32).map(move |_| {
        // The phase does not depend on the lifetime, which changes from frame to frame.
        let age = (random.f64() + time * (MIN_REPEAT_RATE + random.f64())).rem_euclid(1.0) * lifetime;
        let mut scatter = || random.f64() - 0.5;
        let from = start + width * scatter() + DVec3::Y * (jet.height * scatter() + lift);
        let velocity = thrown + DVec3::new(scatter(), scatter(), scatter()) * 2.0 * SPREAD * speed;
        Droplet {
            position: (from + velocity * age - DVec3::Y * GRAVITY * age * age / 2.0).into(),
            velocity: (velocity.as_vec3() - Vec3::Y * (GRAVITY * age) as f32).into(),
            radius: (radius * (1.0 + scatter())) as f32,
            age: DRAWN_AGE,
            lifetime: 1.0,
        }
    })
}
