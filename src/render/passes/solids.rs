//! The boats themselves: what is opaque, false floors, and glass on either side of the sea.

use super::models::{self, Part};
use crate::render::Draw;
use crate::render::helper_mesh::HelperMesh;
use crate::render::pipelines::{Pipeline, SolidMode};
use crate::render::recorder::{Recorded, Recorder};

/// Under water each fragment traces its ray through the hulls for fog. After a depth prepass, neither the sky nor a
/// hidden wall does.
pub fn draw_prepass(recorder: &mut Recorder) -> Recorded {
    if !recorder.variant.submerged || !recorder.context.settings.allows(Draw::Solids) {
        return Ok(());
    }
    let (seen, opaque) = (recorder.context.visible().map(|instance| (instance, Part::Whole)), models::opaque(recorder));
    let is_plain = |material: &_| opaque(material) == Some(Pipeline::Solid(SolidMode::Opaque));
    recorder.labelled("prepass", |recorder| {
        models::draw_parts(recorder, seen, |material| is_plain(material).then_some(Pipeline::Prepass))
    })
}

pub fn draw(recorder: &mut Recorder) -> Recorded {
    let (seen, opaque) = (recorder.context.visible().map(|instance| (instance, Part::Whole)), models::opaque(recorder));
    recorder.draw(Draw::Solids, |recorder| {
        let context = recorder.context;
        let holed = seen.clone().filter(|(instance, _)| context.is_lit() && instance.boat.asset.hull().is_some());
        let marks = holed.flat_map(|(instance, _)| {
            let place = move |mark| context.instance_data(instance).within(mark);
            instance
                .boat
                .breach_marks()
                .into_iter()
                .map(move |mark| (instance, Part::HelperMesh(HelperMesh::Breach), place(mark)))
        });
        models::draw_parts(recorder, seen, &opaque)?;
        models::draw(recorder, marks, opaque)
    })
}

pub fn draw_false_floors(recorder: &mut Recorder) -> Recorded {
    let floors: Vec<_> = recorder
        .context
        .visible()
        .filter_map(|instance| Some((instance, Part::HelperMesh(instance.false_floor?))))
        .collect();
    if floors.is_empty() {
        return Ok(());
    }
    let opaque = models::opaque(recorder);
    recorder.draw(Draw::FalseFloor, |recorder| models::draw_parts(recorder, floors, opaque))
}

/// The sea's surface is opaque, and shows only what was drawn before it.
pub fn draw_sunk_glass(recorder: &mut Recorder) -> Recorded {
    if recorder.variant.submerged { glass(recorder, Draw::SunkGlass, SolidMode::SunkGlass) } else { Ok(()) }
}

pub fn draw_glass(recorder: &mut Recorder) -> Recorded {
    glass(recorder, Draw::Glass, SolidMode::Glass)
}

fn glass(recorder: &mut Recorder, draw: Draw, mode: SolidMode) -> Recorded {
    let mut glazed: Vec<_> =
        recorder.context.visible().filter(|instance| !instance.boat.asset.options().translucent.is_empty()).collect();
    if glazed.is_empty() || !recorder.context.is_lit() {
        return Ok(());
    }
    glazed.sort_by(|a, b| b.centre().length_squared().total_cmp(&a.centre().length_squared()));
    let parts = glazed.into_iter().map(|instance| (instance, Part::Whole));
    recorder.draw(draw, |recorder| {
        models::draw_parts(recorder, parts, |material| material.translucent.then_some(Pipeline::Solid(mode)))
    })
}
