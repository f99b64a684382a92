//! Wavefront OBJ.

mod mtl;
mod parse;

use std::collections::HashMap;

use super::{Files, Model, Node, Result, Surface, check_positions, linear, polygon, text};
use parse::{Corner, Obj, Run};

pub fn import(bytes: Vec<u8>, files: &Files) -> Result<Model> {
    let mut obj = Obj::parse(&text(&bytes))?;
    drop(bytes);

    let mut model = Model { nodes: std::mem::take(&mut obj.nodes), ..Model::default() };
    mtl::add_materials(&mut model, &obj.libraries, &obj.materials, files);
    let unnamed = model.nodes.len();
    if obj.runs.iter().any(|run| run.node.is_none()) {
        model.nodes.push(Node::default());
    }
    let mut first_uses = vec![None; obj.positions.len()];
    for run in &obj.runs {
        model.add(&surface(&obj, run, &mut first_uses)?, run.material, run.node.unwrap_or(unnamed));
    }
    Ok(model)
}

/// A run's triangles, with one vertex for each distinct corner. `first_uses` has an empty entry for each
/// position, and is left so.
fn surface(obj: &Obj, run: &Run, first_uses: &mut [Option<(Corner, u32)>]) -> Result<Surface> {
    let mut surface = Surface::default();
    // Most positions have one corner, so only the others are hashed.
    let mut later_uses = HashMap::new();
    let mut indices = Vec::with_capacity(run.corners.len());
    for &corner in &run.corners {
        let next = surface.mesh.positions.len() as u32;
        let vertex =
            match first_uses.get_mut(corner.position as usize).map(|first| *first.get_or_insert((corner, next))) {
                Some((first, vertex)) if first == corner => vertex,
                _ => *later_uses.entry(corner).or_insert(next),
            };
        if vertex == next {
            add_vertex(&mut surface, obj, corner)?;
        }
        indices.push(vertex);
    }
    run.corners.iter().for_each(|corner| first_uses[corner.position as usize] = None);
    check_positions(&surface.mesh.positions)?;

    let mut rest = indices.as_slice();
    for &corners in &run.faces {
        let face;
        (face, rest) = rest.split_at(corners as usize);
        polygon::triangulate(face, &surface.mesh.positions, &mut surface.mesh.triangles)?;
    }
    Ok(surface)
}

fn add_vertex(surface: &mut Surface, obj: &Obj, corner: Corner) -> Result<()> {
    fn get<T: Copy>(list: &[T], index: u32, kind: &str) -> Result<T> {
        let missing = || format!("{kind} index {} is out of range: the file has {}", u64::from(index) + 1, list.len());
        list.get(index as usize).copied().ok_or_else(missing)
    }
    /// Some exporters write the indices of an attribute that they leave out.
    fn optional<T: Copy>(list: &[T], index: Option<u32>, kind: &str) -> Result<Option<T>> {
        index.filter(|_| !list.is_empty()).map(|index| get(list, index, kind)).transpose()
    }

    surface.mesh.positions.push(get(&obj.positions, corner.position, "vertex")?);
    surface.normals.push(optional(&obj.normals, corner.normal, "normal")?.unwrap_or_default());
    surface.uvs.push(optional(&obj.uvs, corner.uv, "texture")?.map_or([0.0; 2], |[u, v]| [u, 1.0 - v]));
    let colour = obj.colours.get(corner.position as usize).copied().flatten();
    let full = if obj.has_byte_colours { 255.0 } else { 1.0 };
    surface.colours.push(colour.map_or([1.0; 4], |colour| linear(colour.map(|value| value / full), 1.0)));
    Ok(())
}
