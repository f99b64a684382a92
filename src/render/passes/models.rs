//! How any pass draws models: one instanced draw for each material of each asset.

use bytemuck::{Pod, Zeroable};

use crate::import::Material;
use crate::render::assets::{Resident, key};
use crate::render::bindings::MATERIAL_SET;
use crate::render::cast::{Actor, Instance};
use crate::render::mesh::Selection;
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::{Pipeline, Role};
use crate::render::props::Prop;

/// Which of an asset's triangles to draw.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Whole,
    Cabin(usize),
    Prop(Prop),
}

/// The twin of the push constants in `solid.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Paint {
    colour: [f32; 4],
    roughness: f32,
    cutoff: f32,
}

/// Draws each material with the pipeline that `choose` gives it, if any. Neighbours in `placed`
/// that are alike share their draws.
pub fn draw<'a>(
    painter: &mut Painter,
    placed: impl IntoIterator<Item = (&'a Actor<'a>, Part, Instance)>,
    choose: impl Fn(&Material) -> Option<Pipeline>,
) -> Recorded {
    let (kinds, instances): (Vec<_>, Vec<_>) =
        placed.into_iter().map(|(actor, part, instance)| ((actor, part), instance)).unzip();
    if instances.is_empty() {
        return Ok(());
    }
    painter.bind_instances(&instances)?;
    let (assets, mut first, mut bound) = (painter.assets, 0, None);
    let look = |&(actor, part): &(&'a Actor<'a>, Part)| (key(&actor.boat.asset), part, &actor.boat.flooding.doors);
    for alike in kinds.chunk_by(|a, b| look(a) == look(b)) {
        let (resident, copies) = (assets.of(alike[0].0), first..first + alike.len() as u32);
        first = copies.end;
        let selection = bind(painter, resident, alike[0].1);
        let shown = selection.runs.iter().filter(|run| !run.door.is_some_and(|door| alike[0].0.boat.is_open(door)));
        for (run, pipeline) in shown.filter_map(|run| Some((run, choose(&run.material)?))) {
            if bound.replace(pipeline) != Some(pipeline) {
                painter.bind(pipeline)?;
            }
            if let Pipeline::Solid(_) | Pipeline::Prepass = pipeline {
                let Material { base_colour: colour, roughness, alpha_cutoff, .. } = run.material;
                let set = resident.textures.as_ref().unwrap_or(&assets.white).set(&run.material);
                // SAFETY: it is a material set, and a model's sets are retired with the frame.
                unsafe { painter.commands.bind_set(painter.layout, MATERIAL_SET, set) };
                painter.push(&Paint { colour, roughness, cutoff: alpha_cutoff.unwrap_or(-1.0) });
            }
            painter.commands.draw_indexed(run.indices.clone(), copies.clone());
        }
    }
    Ok(())
}

/// The same for actors that need nothing special in their instances.
pub fn draw_parts<'a>(
    painter: &mut Painter,
    parts: impl IntoIterator<Item = (&'a Actor<'a>, Part)>,
    choose: impl Fn(&Material) -> Option<Pipeline>,
) -> Recorded {
    let stage = painter.stage;
    draw(painter, parts.into_iter().map(|(actor, part)| (actor, part, stage.instance(actor))), choose)
}

/// The pipelines of what hides all behind it. Among ids, that is every triangle.
pub fn opaque(painter: &Painter) -> impl Fn(&Material) -> Option<Pipeline> + use<> {
    let shows_ids = painter.stage.shows_ids();
    move |material| match material {
        _ if shows_ids => Some(Pipeline::Solid(Role::Opaque)),
        Material { translucent: true, .. } => None,
        Material { alpha_cutoff: Some(_), .. } => Some(Pipeline::Solid(Role::CutOut)),
        _ => Some(Pipeline::Solid(Role::Opaque)),
    }
}

fn bind<'a>(painter: &Painter, resident: &'a Resident, part: Part) -> &'a Selection {
    let (mesh, selection) = match part {
        Part::Whole => (&resident.mesh, &resident.mesh.whole),
        Part::Cabin(space) => (&resident.mesh, &resident.cabins[&space]),
        Part::Prop(prop) => (&resident.props[&prop], &resident.props[&prop].whole),
    };
    painter.commands.bind_vertices(&mesh.vertices);
    painter.commands.bind_indices(&selection.indices);
    selection
}

#[cfg(test)]
crate::render::twins::twin_test! { Paint in "solid.vert" as PushConstants; colour roughness cutoff }
