//! glTF 2, as JSON or GLB.

mod accessor;
mod buffers;
mod document;
mod hierarchy;
mod material;
mod meshopt;
mod primitive;
mod texture;
mod transmission;

use std::collections::BTreeMap;

use super::{Files, Model, Node, Result, check_triangle_count};
use buffers::Buffers;
use document::{Document, get};
use hierarchy::{Hierarchy, Instances};
use material::Materials;
use primitive::{Primitive, claimed_triangles};

/// For each mesh in the scene, with the bits of its morph weights, the nodes that show it so.
type Users<'a> = BTreeMap<(usize, Vec<u32>), Vec<(usize, Instances<'a>)>>;

pub fn import(bytes: Vec<u8>, files: &Files) -> Result<Model> {
    let glb = bytes.starts_with(b"glTF").then(|| ::gltf::Glb::from_slice(&bytes)).transpose();
    let glb = glb.map_err(|error| format!("the GLB file is cut short or damaged: {error}"))?;
    let document = Document::parse(glb.as_ref().map_or(&bytes, |glb| &glb.json))?;
    let mut model = Model::default();
    document.check_extensions(&mut model.warnings)?;

    let buffers = Buffers::new(&document, glb.as_ref().and_then(|glb| glb.bin.as_deref()), files);
    let hierarchy = Hierarchy::new(&document)?;
    for (node, &parent) in document.nodes.iter().zip(&hierarchy.parents) {
        model.nodes.push(Node { name: node.name.clone().unwrap_or_default(), parent });
    }
    model.auxiliary.clone_from(&hierarchy.auxiliary);

    let mut materials = Materials::default();
    for ((mesh, weights), users) in users(&buffers, &hierarchy)? {
        let weights: Vec<_> = weights.into_iter().map(f32::from_bits).collect();
        for source in &document.meshes[mesh].primitives {
            if claimed_triangles(&document, source)? > 0 {
                let look = materials.look(source.material, &buffers, &mut model);
                for primitive in primitive::read(&buffers, source, &weights, look)? {
                    for (node, instances) in &users {
                        place(&mut model, &primitive, *node, instances, &buffers, &hierarchy)?;
                    }
                }
            }
        }
    }
    Ok(model)
}

/// Also refuses a scene that is too large, before any of it is built.
fn users<'a>(buffers: &'a Buffers, hierarchy: &Hierarchy) -> Result<Users<'a>> {
    let document = buffers.document;
    let mut users = Users::new();
    for (index, node) in document.nodes.iter().enumerate().filter(|&(index, _)| hierarchy.shown[index]) {
        if let Some(mesh) = node.mesh {
            let weights = node.weights.as_ref().or(get(&document.meshes, mesh, "mesh")?.weights.as_ref());
            let weights = weights.into_iter().flatten().map(|weight| weight.to_bits()).collect();
            users.entry((mesh.value(), weights)).or_default().push((index, Instances::of(buffers, node)?));
        }
    }
    let mut total = 0usize;
    for (&(mesh, _), users) in &users {
        let copies = users.iter().fold(0usize, |sum, (_, instances)| sum.saturating_add(instances.count.max(1)));
        for source in &document.meshes[mesh].primitives {
            total = total.saturating_add(claimed_triangles(document, source)?.saturating_mul(copies));
        }
    }
    check_triangle_count(total)?;
    Ok(users)
}

fn place(
    model: &mut Model,
    primitive: &Primitive,
    node: usize,
    instances: &Instances,
    buffers: &Buffers,
    hierarchy: &Hierarchy,
) -> Result<()> {
    // Compressed data can hold more than the JSON claims.
    let added = primitive.surface.mesh.triangles.len().saturating_mul(instances.count);
    check_triangle_count(added.saturating_add(model.mesh.triangles.len()))?;

    let joints = buffers.document.nodes[node].skin.map(|skin| hierarchy.joints(buffers, skin)).transpose()?;
    if let Some(posed) = joints.and_then(|joints| hierarchy::pose(primitive, &joints)) {
        // The joints alone place a skinned mesh.
        model.add(&posed, primitive.material, node);
    } else {
        for instance in instances.transforms() {
            model.add_placed(&primitive.surface, hierarchy.transforms[node] * instance, primitive.material, node);
        }
    }
    Ok(())
}
