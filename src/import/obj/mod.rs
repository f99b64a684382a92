//! Wavefront OBJ.

mod mtl;
mod polygon;
mod tidy;

use super::{Files, Model, Node, Result, Surface, check_positions, check_triangle_count, text};
use crate::hull::Mesh;
use tidy::Tidied;

pub fn import(bytes: Vec<u8>, files: &Files) -> Result<Model> {
    let tidied = Tidied::new(&text(&bytes))?;
    drop(bytes);
    let meshes = parse(&tidied.geometry)?;

    let mut model = Model { nodes: tidied.nodes, ..Model::default() };
    mtl::add_materials(&mut model, &tidied.libraries, &tidied.materials, files);
    let brightest = meshes.iter().flat_map(|mesh| &mesh.mesh.vertex_color).fold(0.0, |a: f32, &b| a.max(b));
    let full_colour = if brightest > 2.0 { 255.0 } else { 1.0 };
    let unnamed = model.nodes.len();
    for tobj::Model { mesh, name } in meshes {
        let run = &tidied.runs[name.parse().unwrap_or(0)];
        let surface = surface(&mesh, full_colour)?;
        check_triangle_count(model.mesh.triangles.len() + surface.mesh.triangles.len())?;
        if run.node.is_none() && model.nodes.len() == unnamed {
            model.nodes.push(Node::default());
        }
        model.add(&surface, run.material, run.node.unwrap_or(unnamed));
    }
    Ok(model)
}

fn parse(geometry: &str) -> Result<Vec<tobj::Model>> {
    use tobj::LoadError::{FaceNormalOutOfBounds, FaceTexCoordOutOfBounds, FaceVertexOutOfBounds};

    // tobj's own triangulation is a fan, which is wrong for a concave face.
    let options = tobj::LoadOptions { triangulate: false, ..tobj::GPU_LOAD_OPTIONS };
    let mut unread = geometry.as_bytes();
    match tobj::load_obj_buf(&mut unread, &options, |_| Ok(Default::default())) {
        Ok((meshes, _)) => Ok(meshes),
        Err(error @ (FaceVertexOutOfBounds | FaceTexCoordOutOfBounds | FaceNormalOutOfBounds)) => {
            Err(format!("an index is out of range: {error}"))
        }
        Err(error) => {
            let (last, line) = geometry[..geometry.len() - unread.len()].lines().zip(1..).last().unwrap_or_default();
            Err(format!("line {line}: {error} in {last:.60}"))
        }
    }
}

fn surface(mesh: &tobj::Mesh, full_colour: f32) -> Result<Surface> {
    /// An attribute that only some of the faces give is of no use.
    fn complete<const N: usize>(values: &[f32], vertices: usize) -> &[[f32; N]] {
        if values.len() == vertices * N { values.as_chunks().0 } else { &[] }
    }

    let positions = mesh.positions.as_chunks().0.to_vec();
    check_positions(&positions)?;
    let mut triangles = Vec::new();
    let mut corners = mesh.indices.as_slice();
    for &arity in &mesh.face_arities {
        let face;
        (face, corners) = corners.split_at(arity as usize);
        polygon::triangulate(face, &positions, &mut triangles)?;
    }
    // tobj lists no arities when every face is a triangle.
    triangles.extend_from_slice(corners.as_chunks().0);

    let count = positions.len();
    let colour = |colour: &[f32; 3]| linear(colour.map(|value| value / full_colour), 1.0);
    Ok(Surface {
        mesh: Mesh { positions, triangles },
        normals: complete(&mesh.normals, count).to_vec(),
        uvs: complete(&mesh.texcoords, count).iter().map(|&[u, v]| [u, 1.0 - v]).collect(),
        colours: complete(&mesh.vertex_color, count).iter().map(colour).collect(),
    })
}

/// OBJ's colours are as a screen shows them.
fn linear(srgb: [f32; 3], alpha: f32) -> [f32; 4] {
    let decode = |value: f32| if value > 0.04045 { ((value + 0.055) / 1.055).powf(2.4) } else { value / 12.92 };
    let [red, green, blue] = srgb.map(decode);
    [red, green, blue, alpha]
}
