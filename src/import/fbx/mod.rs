//! FBX, text and binary, read by ufbx. The model comes out in metres, right-handed and with +Y up.

mod material;
mod surface;

use glam::DAffine3;
use ufbx::{ElementType, ErrorType};

use super::{Auxiliary, Files, Model, Node, Result, check_triangle_count};
use material::Materials;

/// The memory that ufbx may use for a scene, and again while it reads: this many times the size of the
/// file, which allows for compressed arrays, and [`MIN_MEMORY`] on top. A file of a few kilobytes
/// then cannot claim gigabytes.
const MEMORY_PER_BYTE: usize = 200;
const MIN_MEMORY: usize = 128 << 20;
const CUT_SHORT: &str = "the file is cut short";

pub fn import(mut bytes: Vec<u8>, files: &Files) -> Result<Model> {
    if !bytes.starts_with(b"Kaydara") {
        // ufbx ends a comment only at a line feed.
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    let scene = parse(&bytes)?;
    drop(bytes);
    // The first node is a root that ufbx adds, so a node's index in the model is one less than its own.
    let index = |node: &ufbx::Node| (node.element.typed_id as usize).checked_sub(1);
    let nodes = || scene.nodes.iter().map(|node| &**node).filter_map(|node| Some((index(node)?, node)));
    let meshes = || nodes().filter_map(|(index, node)| Some((index, node, &**node.mesh.as_ref()?)));
    check_triangle_count(meshes().fold(0, |sum, (_, _, mesh)| mesh.num_triangles.saturating_add(sum)))?;

    let mut model = Model::default();
    for (number, node) in nodes() {
        let parent = node.parent.as_deref();
        model.nodes.push(Node { name: node.element.name.to_string(), parent: parent.and_then(index) });
        let levels = parent.filter(|parent| parent.attrib_type == ElementType::LodGroup).map(|group| &group.children);
        match levels.and_then(|levels| levels.first()).map(|finest| index(finest) == Some(number)) {
            Some(false) => model.auxiliary.extend([(number, Auxiliary::LowerDetail)]),
            // A group of levels is saved with the level hidden that its camera did not show.
            None if !node.visible => model.auxiliary.extend([(number, Auxiliary::Hidden)]),
            _ => {}
        }
    }

    let mut materials = Materials::default();
    for (number, node, mesh) in meshes() {
        // A skin's joints have placed its vertices already.
        let placement = if mesh.skinned_is_local { affine(&node.geometry_to_world) } else { DAffine3::IDENTITY };
        for (slot, part) in mesh.material_parts.iter().enumerate().filter(|(_, part)| part.num_triangles > 0) {
            let look = materials.look(node.materials.get(slot).map(|material| &**material), files, &mut model);
            model.add_placed(&surface::read(mesh, part, look.texture)?, placement, look.material, number);
        }
    }
    if !scene.nurbs_surfaces.is_empty() {
        model.warnings.push("NURBS surfaces are left out: convert them to polygons".into());
    }
    Ok(model)
}

fn parse(bytes: &[u8]) -> Result<ufbx::SceneRoot> {
    let memory_limit = bytes.len().saturating_mul(MEMORY_PER_BYTE).saturating_add(MIN_MEMORY);
    let allocator = || ufbx::AllocatorOpts { memory_limit, ..Default::default() };
    let options = ufbx::LoadOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        ignore_animation: true,
        evaluate_skinning: true,
        use_blender_pbr_material: true,
        // This is for attributes, which a face may lack. A bad index of a position is always an error.
        index_error_handling: ufbx::IndexErrorHandling::NoIndex,
        ..Default::default()
    };
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let scene = ufbx::load_memory(bytes, options).map_err(|error| match error.type_ {
        ErrorType::TruncatedFile => CUT_SHORT.into(),
        ErrorType::MemoryLimit | ErrorType::OutOfMemory => "the file claims more data than its size allows".into(),
        ErrorType::UnsupportedVersion => format!("FBX version {} is not supported", error.info()),
        _ => "the file is not FBX, or is damaged: it may be cut short, or have an index out of range".to_owned(),
    })?;
    if scene.metadata.ascii && !ends_in_closed_block(bytes) { Err(CUT_SHORT.into()) } else { Ok(scene) }
}

/// ufbx takes the end of a text for the end of every open block, and would give a part of the boat.
fn ends_in_closed_block(text: &[u8]) -> bool {
    let mut lines = text.rsplit(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let is_statement = |line: &&[u8]| line.first().is_some_and(|&first| first.is_ascii_graphic() && first != b';');
    lines.find(is_statement).is_some_and(|last| last.contains(&b'}'))
}

fn affine(matrix: &ufbx::Matrix) -> DAffine3 {
    let &ufbx::Matrix { m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23 } = matrix;
    DAffine3::from_cols_array(&[m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23])
}
