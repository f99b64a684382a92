//! `window-mask`: a cabin goes into the stencil before the sea, and is drawn again after the foam.

use glam::Vec3;

use super::models::{self, Part};
use crate::hull::Hull;
use crate::import::Model;
use crate::render::Draw;
use crate::render::cast::Actor;
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::Pipeline;
use crate::render::stage::Stage;

/// For each triangle, whether it is a wall of the space or furniture in it.
pub fn surround(model: &Model, hull: &Hull, space: usize) -> Vec<bool> {
    let is_inside = |corner: [f32; 3]| hull.volume().space_at(hull.up().to_upright(corner)) == Some(space);
    let middle = |corners: [[f32; 3]; 3]| corners.map(Vec3::from).iter().sum::<Vec3>() / 3.0;
    let mut surround: Vec<_> = model.mesh.corners().map(|corners| is_inside(middle(corners).into())).collect();
    for &wall in &hull.spaces()[space].surround {
        // A hull from a file may have been baked from another model.
        surround.get_mut(wall as usize).into_iter().for_each(|is_wall| *is_wall = true);
    }
    surround
}

fn cabins<'a>(stage: &'a Stage) -> Option<Vec<(&'a Actor<'a>, Part)>> {
    let cabins = stage.actors.iter().filter_map(|actor| Some((actor, Part::Cabin(actor.cabin?))));
    Some(cabins.collect::<Vec<_>>()).filter(|cabins| !cabins.is_empty())
}

pub fn draw_mask(painter: &mut Painter) -> Recorded {
    let Some(cabins) = cabins(painter.stage) else { return Ok(()) };
    let opaque = models::opaque(painter);
    painter.draw(Draw::WindowMask, |painter| {
        painter.push(&painter.stage.eye.view_projection());
        models::draw_parts(painter, cabins, |material| opaque(material).map(|_| Pipeline::WindowMask))
    })
}

pub fn draw_surround(painter: &mut Painter) -> Recorded {
    let Some(cabins) = cabins(painter.stage) else { return Ok(()) };
    let opaque = models::opaque(painter);
    painter.draw(Draw::WindowSurround, |painter| models::draw_parts(painter, cabins, opaque))
}
