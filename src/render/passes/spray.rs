//! The droplets of splashes.

use glam::Vec3;

use crate::render::Draw;
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::Pipeline;
use crate::scene::Droplet;

pub fn draw(painter: &mut Painter) -> Recorded {
    let stage = painter.stage;
    if stage.world.droplets.is_empty() {
        return Ok(());
    }
    let quad = |droplet: &Droplet| {
        let opacity = 0.9 * (1.0 - (droplet.age / droplet.lifetime).powi(2)).max(0.0);
        [stage.eye.relative(droplet.position).extend(droplet.radius), Vec3::from(droplet.velocity).extend(opacity)]
    };
    let quads: Vec<_> = stage.world.droplets.iter().map(quad).collect();
    painter.draw(Draw::Spray, |painter| painter.quads(Pipeline::Spray, &quads))
}
