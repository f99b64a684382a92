//! STL, text and binary. Its normals are often wrong and say nothing new, so they are not read.

use std::io::Cursor;

use rayon::prelude::*;

use super::{Files, Material, Model, Node, Result, check_triangle_count, keyword, lines, text};
use crate::hull::Mesh;

const HEADER: usize = 80;
const FACET: usize = 50;

pub fn import(bytes: Vec<u8>, _: &Files) -> Result<Model> {
    let mut model = Model { materials: vec![Material::default()], ..Model::default() };
    // Many binary headers start with "solid" too, but only binary files hold zero bytes.
    if bytes.iter().take(1024).any(|&byte| byte == 0) {
        add_facets(&mut model, read_facets(&plain_binary(bytes)?)?)?;
        end_solid(&mut model, "");
    } else {
        add_text_solids(&mut model, &text(&bytes))?;
    }
    Ok(model)
}

/// Checks the claimed count, and blanks the header so that `stl_io` cannot take the file for text.
fn plain_binary(mut bytes: Vec<u8>) -> Result<Vec<u8>> {
    let (count, facets) =
        bytes.get_mut(HEADER..).and_then(<[u8]>::split_first_chunk_mut).ok_or("the file is cut short in its header")?;
    let (claimed, held) = (u32::from_le_bytes(*count) as usize, facets.len() / FACET);
    if claimed > held {
        return Err(format!("the file is cut short: its header claims {claimed} triangles, and it holds {held}"));
    }
    // A writer that streams its output cannot go back to fill in the count.
    let real = if claimed == 0 { held } else { claimed };
    check_triangle_count(real)?;
    *count = (real as u32).to_le_bytes();
    bytes[..HEADER].fill(0);
    Ok(bytes)
}

/// `stl_io` reads one solid in one spelling, so each is spelled that way and handed to it in turn. It
/// is slow on text, so a large solid goes in pieces, several at a time.
fn add_text_solids(model: &mut Model, text: &str) -> Result<()> {
    const START: &str = "solid part\n";
    const PIECE_BYTES: usize = 1 << 20;
    let (mut piece, mut pieces, mut name) = (String::from(START), Vec::new(), None);
    for line in lines(text) {
        let (word, rest) = keyword(line);
        let is = |expected: &str| word.eq_ignore_ascii_case(expected);
        let ends_solid = is("endsolid") || line.starts_with("end solid");
        if is("solid") {
            name = Some(rest);
        } else if is("facet") {
            piece.push_str("facet normal 0 0 0\n");
        } else if ["outer", "vertex", "endloop", "endfacet"].into_iter().any(is) {
            let start = piece.len();
            piece.extend([line, "\n"]);
            piece[start..].make_ascii_lowercase();
        }
        if ends_solid || (is("endfacet") && piece.len() > PIECE_BYTES) {
            pieces.push(std::mem::replace(&mut piece, START.into()) + "endsolid\n");
            name.get_or_insert_default();
        }
        if ends_solid || pieces.len() >= 4 * rayon::current_num_threads() {
            let meshes: Vec<_> = pieces.par_drain(..).map(|piece| read_facets(piece.as_bytes())).collect();
            meshes.into_iter().try_for_each(|mesh| add_facets(model, mesh?))?;
        }
        if ends_solid {
            end_solid(model, name.take().unwrap_or_default());
        }
    }
    if name.is_some() || piece != START {
        return Err("the file is cut short: it ends before `endsolid`".into());
    }
    Ok(())
}

fn read_facets(bytes: &[u8]) -> Result<Mesh> {
    let solid = stl_io::read_stl(&mut Cursor::new(bytes)).map_err(|error| format!("a facet is damaged: {error}"))?;
    Ok(Mesh {
        positions: solid.vertices.iter().map(|vertex| vertex.0).collect(),
        triangles: solid.faces.iter().map(|face| face.vertices.map(|index| index as u32)).collect(),
    })
}

/// Adds them to the solid that [`end_solid`] names next.
fn add_facets(model: &mut Model, mesh: Mesh) -> Result<()> {
    check_triangle_count(model.mesh.triangles.len() + mesh.triangles.len())?;
    model.add(&mesh.into(), 0, model.nodes.len());
    Ok(())
}

fn end_solid(model: &mut Model, name: &str) {
    model.nodes.push(Node { name: name.into(), parent: None });
}
