//! How any pass draws models: one instanced draw for each material of each asset.

use bytemuck::{Pod, Zeroable};

use crate::import::Material;
use crate::render::assets::GpuAsset;
use crate::render::constants::MATERIAL_SET;
use crate::render::helper_mesh::HelperMesh;
use crate::render::instance::{Instance, InstanceData, asset_key};
use crate::render::mesh::IndexSet;
use crate::render::pipelines::{Pipeline, SolidMode};
use crate::render::recorder::{Recorded, Recorder};

/// Which of an asset's triangles to draw.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Whole,
    Cabin(usize),
    HelperMesh(HelperMesh),
}

/// The push constants of `solid.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MaterialConstants {
    colour: [f32; 4],
    roughness: f32,
    cutoff: f32,
}

/// Draws each material with the pipeline that `choose` gives it, if any. Neighbours in `placed`
/// that are alike share their draws.
pub fn draw<'a>(
    recorder: &mut Recorder,
    placed: impl IntoIterator<Item = (&'a Instance<'a>, Part, InstanceData)>,
    choose: impl Fn(&Material) -> Option<Pipeline>,
) -> Recorded {
    let (kinds, data): (Vec<_>, Vec<_>) =
        placed.into_iter().map(|(instance, part, data)| ((instance, part), data)).unzip();
    if data.is_empty() {
        return Ok(());
    }
    recorder.bind_instances(&data)?;
    let (assets, mut first, mut bound) = (recorder.assets, 0, None);
    let look = |&(instance, part): &(&'a Instance<'a>, Part)| {
        (asset_key(&instance.boat.asset), part, &instance.boat.flooding.doors)
    };
    for alike in kinds.chunk_by(|a, b| look(a) == look(b)) {
        let (gpu_asset, copies) = (assets.of(alike[0].0), first..first + alike.len() as u32);
        first = copies.end;
        let index_set = bind(recorder, gpu_asset, alike[0].1);
        let shown = index_set
            .submeshes
            .iter()
            .filter(|submesh| !submesh.door.is_some_and(|door| alike[0].0.boat.is_open(door)));
        for (submesh, pipeline) in shown.filter_map(|submesh| Some((submesh, choose(&submesh.material)?))) {
            if bound.replace(pipeline) != Some(pipeline) {
                recorder.bind(pipeline)?;
            }
            if let Pipeline::Solid(_) | Pipeline::Prepass = pipeline {
                let Material { base_colour: colour, roughness, alpha_cutoff, .. } = submesh.material;
                let set = gpu_asset.textures.as_ref().unwrap_or(&assets.white).set(&submesh.material);
                // SAFETY: it is a material set, and a model's sets are retired with the frame.
                unsafe { recorder.commands.bind_set(recorder.layout, MATERIAL_SET, set) };
                recorder.push(&MaterialConstants { colour, roughness, cutoff: alpha_cutoff.unwrap_or(-1.0) });
            }
            recorder.commands.draw_indexed(submesh.indices.clone(), copies.clone());
        }
    }
    Ok(())
}

/// [`draw`], with the usual per-instance data.
pub fn draw_parts<'a>(
    recorder: &mut Recorder,
    parts: impl IntoIterator<Item = (&'a Instance<'a>, Part)>,
    choose: impl Fn(&Material) -> Option<Pipeline>,
) -> Recorded {
    let context = recorder.context;
    draw(recorder, parts.into_iter().map(|(instance, part)| (instance, part, context.instance_data(instance))), choose)
}

/// The pipelines of what hides all behind it. Among ids, that is every triangle.
pub fn opaque(recorder: &Recorder) -> impl Fn(&Material) -> Option<Pipeline> + use<> {
    let shows_ids = recorder.context.shows_ids();
    move |material| match material {
        _ if shows_ids => Some(Pipeline::Solid(SolidMode::Opaque)),
        Material { translucent: true, .. } => None,
        Material { alpha_cutoff: Some(_), .. } => Some(Pipeline::Solid(SolidMode::CutOut)),
        _ => Some(Pipeline::Solid(SolidMode::Opaque)),
    }
}

fn bind<'a>(recorder: &Recorder, gpu_asset: &'a GpuAsset, part: Part) -> &'a IndexSet {
    let (mesh, index_set) = match part {
        Part::Whole => (&gpu_asset.mesh, &gpu_asset.mesh.whole),
        Part::Cabin(space) => (&gpu_asset.mesh, &gpu_asset.cabins[&space]),
        Part::HelperMesh(helper) => (&gpu_asset.helpers[&helper], &gpu_asset.helpers[&helper].whole),
    };
    recorder.commands.bind_vertices(&mesh.vertices);
    recorder.commands.bind_indices(&index_set.indices);
    index_set
}

#[cfg(test)]
crate::render::layout_test::layout_test! { MaterialConstants in "solid.vert" as PushConstants; colour roughness cutoff }
