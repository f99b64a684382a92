//! The water inside boats: a level rectangle for each space, which the mask clips to that space.

use glam::{Vec3, Vec4};

use crate::render::Draw;
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::Pipeline;

pub fn draw(painter: &mut Painter) -> Recorded {
    let stage = painter.stage;
    let mut quads = Vec::new();
    for (index, actor) in stage.actors.iter().filter(|actor| actor.is_masked()).enumerate() {
        let Some(hull) = actor.boat.asset.hull() else { continue };
        for flood in actor.floods.iter().filter(|flood| !flood.swamped) {
            let bounds = hull.spaces()[flood.space].bounds.padded(hull.volume().cell());
            let middle = stage.eye.relative(actor.pose().to_world(bounds.centre()));
            let reach = Vec3::from(bounds.size()).length() / 2.0 * actor.boat.pose.scale as f32;
            let level = (flood.level + actor.lift - stage.eye.position.y) as f32;
            let edges = Vec4::new(middle.x - reach, middle.z - reach, middle.x + reach, middle.z + reach);
            quads.push([edges, Vec4::new(level, index as f32, flood.space as f32, 0.0)]);
        }
    }
    if quads.is_empty() { Ok(()) } else { painter.draw(Draw::Flood, |painter| painter.quads(Pipeline::Flood, &quads)) }
}
