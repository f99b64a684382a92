//! The droplets of splashes, and of water that pours through openings.

use glam::Vec3;

use crate::render::pipelines::Pipeline;
use crate::render::recorder::{Recorded, Recorder};
use crate::render::{Draw, jets};
use crate::scene::Droplet;

/// The opacity of a new droplet, which fades to none at the end of its life.
const OPACITY: f32 = 0.9;

pub fn draw(recorder: &mut Recorder) -> Recorded {
    let context = recorder.context;
    // A negative radius tells the shader that the droplet belongs inside a hull.
    let quad = |droplet: &Droplet, sign: f32| {
        let opacity = OPACITY * (1.0 - (droplet.age / droplet.lifetime).powi(2)).max(0.0);
        [
            context.eye.relative(droplet.position).extend(sign * droplet.radius),
            Vec3::from(droplet.velocity).extend(opacity),
        ]
    };
    let mut quads: Vec<_> = context.world.droplets.iter().map(|droplet| quad(droplet, 1.0)).collect();
    for instance in context.visible().filter(|_| context.is_lit()) {
        quads.extend(jets::droplets(instance, context.world.time).iter().map(|droplet| quad(droplet, -1.0)));
    }
    if quads.is_empty() {
        return Ok(());
    }
    recorder.draw(Draw::Spray, |recorder| recorder.quads(Pipeline::Spray, &quads))
}
