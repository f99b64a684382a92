//! The droplets of splashes, and of water that pours through openings.

use glam::Vec3;

use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::Pipeline;
use crate::render::{Draw, pour};
use crate::scene::Droplet;

pub fn draw(painter: &mut Painter) -> Recorded {
    let stage = painter.stage;
    // A negative radius tells the shader that the droplet belongs inside a hull.
    let quad = |droplet: &Droplet, sign: f32| {
        let opacity = 0.9 * (1.0 - (droplet.age / droplet.lifetime).powi(2)).max(0.0);
        [
            stage.eye.relative(droplet.position).extend(sign * droplet.radius),
            Vec3::from(droplet.velocity).extend(opacity),
        ]
    };
    let mut quads: Vec<_> = stage.world.droplets.iter().map(|droplet| quad(droplet, 1.0)).collect();
    for actor in stage.seen().filter(|_| stage.is_lit()) {
        quads.extend(pour::droplets(actor, stage.world.time).iter().map(|droplet| quad(droplet, -1.0)));
    }
    if quads.is_empty() {
        return Ok(());
    }
    painter.draw(Draw::Spray, |painter| painter.quads(Pipeline::Spray, &quads))
}
