//! The triangles and vertices of the faces that share one material.

use std::collections::HashMap;

use ufbx::{Vec2, Vec3, Vec4};

use crate::import::{Result, Surface, check_positions, linear, polygon};

/// The faces of `part`, as skins and blend shapes pose them at rest. `texture` chooses the texture
/// coordinates and their transform.
pub fn read(mesh: &ufbx::Mesh, part: &ufbx::MeshPart, texture: Option<&ufbx::Texture>) -> Result<Surface> {
    let set = texture.and_then(|texture| mesh.uv_sets.iter().find(|set| *set.name == *texture.uv_set));
    let uvs = set.map_or(&mesh.vertex_uv, |set| &set.vertex_uv);
    let (positions, normals, colours) = (&mesh.skinned_position, &mesh.skinned_normal, &mesh.vertex_color);
    let vector = |&Vec3 { x, y, z }: &Vec3| [x, y, z].map(|value| value as f32);
    let uv = |&Vec2 { x, y }: &Vec2| {
        let at = Vec3 { x, y, z: 0.0 };
        let at = texture.map_or(at, |texture| ufbx::transform_position(&texture.uv_to_texture, at));
        [at.x as f32, 1.0 - at.y as f32]
    };
    // A vertex's alpha is a mask for a game's own shader more often than it is opacity.
    let colour = |&Vec4 { x, y, z, .. }: &Vec4| linear(vector(&Vec3 { x, y, z }), 1.0);

    let mut surface = Surface::default();
    let (mut vertices, mut face) = (HashMap::new(), Vec::new());
    for corners in part.face_indices.iter().map(|&face| mesh.faces[face as usize]).filter(|face| face.num_indices > 2) {
        face.clear();
        for corner in (corners.index_begin as usize..).take(corners.num_indices as usize) {
            let position = value(&positions.values, &positions.indices, corner).ok_or("a corner has no position")?;
            let position = vector(position);
            check_positions(&[position])?;
            let normal = value(&normals.values, &normals.indices, corner).map_or([0.0; 3], vector);
            let uv = value(&uvs.values, &uvs.indices, corner).map_or([0.0; 2], uv);
            let colour = value(&colours.values, &colours.indices, corner).map_or([1.0; 4], colour);
            // Most files list the attributes of each corner afresh, so only their values can match.
            let key =
                (position.map(f32::to_bits), normal.map(f32::to_bits), uv.map(f32::to_bits), colour.map(f32::to_bits));
            face.push(*vertices.entry(key).or_insert_with(|| {
                surface.mesh.positions.push(position);
                surface.normals.push(normal);
                surface.uvs.push(uv);
                surface.colours.push(colour);
                surface.mesh.positions.len() as u32 - 1
            }));
        }
        polygon::triangulate(&face, &surface.mesh.positions, &mut surface.mesh.triangles)?;
    }
    Ok(surface)
}

/// An attribute at a corner, if the mesh has it.
fn value<'a, T>(values: &'a [T], indices: &[u32], corner: usize) -> Option<&'a T> {
    values.get(*indices.get(corner)? as usize)
}
