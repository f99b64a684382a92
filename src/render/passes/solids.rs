//! The boats themselves: what is opaque, false floors, and glass on either side of the sea.

use super::models::{self, Part};
use crate::render::Draw;
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::{Pipeline, Role};

pub fn draw(painter: &mut Painter) -> Recorded {
    let (seen, opaque) = (painter.stage.seen().map(|actor| (actor, Part::Whole)), models::opaque(painter));
    painter.draw(Draw::Solids, |painter| {
        // Measuring a wet length is dear, so under water depth goes first and each pixel is shaded once.
        if painter.variant.submerged {
            let is_plain = |material: &_| opaque(material) == Some(Pipeline::Solid(Role::Opaque));
            models::draw_parts(painter, seen.clone(), |material| is_plain(material).then_some(Pipeline::Prepass))?;
        }
        models::draw_parts(painter, seen, opaque)
    })
}

pub fn draw_false_floors(painter: &mut Painter) -> Recorded {
    let floors: Vec<_> =
        painter.stage.seen().filter_map(|actor| Some((actor, Part::Prop(actor.false_floor?)))).collect();
    if floors.is_empty() {
        return Ok(());
    }
    let opaque = models::opaque(painter);
    painter.draw(Draw::FalseFloor, |painter| models::draw_parts(painter, floors, opaque))
}

/// The sea's surface is opaque, and shows only what was drawn before it.
pub fn draw_sunk_glass(painter: &mut Painter) -> Recorded {
    if painter.variant.submerged { glass(painter, Draw::SunkGlass, Role::SunkGlass) } else { Ok(()) }
}

pub fn draw_glass(painter: &mut Painter) -> Recorded {
    glass(painter, Draw::Glass, Role::Glass)
}

fn glass(painter: &mut Painter, draw: Draw, role: Role) -> Recorded {
    let mut glazed: Vec<_> =
        painter.stage.seen().filter(|actor| !actor.boat.asset.options().translucent.is_empty()).collect();
    if glazed.is_empty() || !painter.stage.is_lit() {
        return Ok(());
    }
    glazed.sort_by(|a, b| b.centre().length_squared().total_cmp(&a.centre().length_squared()));
    let parts = glazed.into_iter().map(|actor| (actor, Part::Whole));
    painter.draw(draw, |painter| {
        models::draw_parts(painter, parts, |material| material.translucent.then_some(Pipeline::Solid(role)))
    })
}
