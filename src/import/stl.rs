//! STL, text and binary. Its normals are often wrong and say nothing new, so they are not read.

use std::io::Cursor;

use super::{Files, Material, Model, Node, Result, check_triangle_count, keyword, lines, text};
use crate::hull::Mesh;

const HEADER: usize = 80;
const FACET: usize = 50;

pub fn import(bytes: Vec<u8>, _: &Files) -> Result<Model> {
    let mut model = Model { materials: vec![Material::default()], ..Model::default() };
    // Many binary headers start with "solid" too, but only binary files hold zero bytes.
    if bytes.iter().take(1024).any(|&byte| byte == 0) {
        add_solid(&mut model, "", &plain_binary(bytes)?)?;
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

/// `stl_io` reads one solid in one spelling, so each is spelled that way and handed to it in turn.
fn add_text_solids(model: &mut Model, text: &str) -> Result<()> {
    const START: &str = "solid part\n";
    let (mut solid, mut name) = (String::from(START), None);
    for line in lines(text) {
        let (word, rest) = keyword(line);
        let is = |expected: &str| word.eq_ignore_ascii_case(expected);
        if is("solid") {
            name = Some(rest);
        } else if is("endsolid") || line.starts_with("end solid") {
            solid.push_str("endsolid\n");
            add_solid(model, name.take().unwrap_or_default(), solid.as_bytes())?;
            solid.truncate(START.len());
        } else if is("facet") {
            solid.push_str("facet normal 0 0 0\n");
        } else if ["outer", "vertex", "endloop", "endfacet"].into_iter().any(is) {
            let start = solid.len();
            solid.extend([line, "\n"]);
            solid[start..].make_ascii_lowercase();
        }
    }
    if name.is_some() || solid != START {
        return Err("the file is cut short: it ends before `endsolid`".into());
    }
    Ok(())
}

fn add_solid(model: &mut Model, name: &str, bytes: &[u8]) -> Result<()> {
    let solid = stl_io::read_stl(&mut Cursor::new(bytes)).map_err(|error| format!("a facet is damaged: {error}"))?;
    check_triangle_count(model.mesh.triangles.len() + solid.faces.len())?;
    let mesh = Mesh {
        positions: solid.vertices.iter().map(|vertex| vertex.0).collect(),
        triangles: solid.faces.iter().map(|face| face.vertices.map(|index| index as u32)).collect(),
    };
    model.add(&mesh.into(), 0, model.nodes.len());
    model.nodes.push(Node { name: name.into(), parent: None });
    Ok(())
}
