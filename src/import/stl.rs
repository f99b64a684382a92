//! STL, text and binary. Its normals are often wrong and say nothing new, so they are not read.

use foldhash::HashMap;

use super::{Files, Material, Model, Node, Result, check_triangle_count, is_binary, keyword, lines, text};
use crate::hull::Mesh;

/// A binary file has a header of free text, a count, and then its facets.
const HEADER_BYTES: usize = 80;
/// A normal, three corners, and two bytes that some programs use for a colour.
const FACET_BYTES: usize = 50;

type Corners = [[f32; 3]; 3];

pub fn import(bytes: Vec<u8>, _: &Files) -> Result<Model> {
    let mut model = Model { materials: vec![Material::default()], ..Model::default() };
    // The first word does not tell, since many binary headers start with "solid" too.
    if is_binary(&bytes) {
        binary_solid(&bytes)?.add_to(&mut model, "");
    } else {
        add_text_solids(&mut model, &text(&bytes))?;
    }
    Ok(model)
}

/// The triangles of one solid. The file repeats a vertex in each facet, and this keeps it once.
#[derive(Default)]
struct Solid {
    mesh: Mesh,
    indices: HashMap<[u32; 3], u32>,
}

impl Solid {
    fn push(&mut self, corners: Corners) {
        let Self { mesh: Mesh { positions, triangles }, indices } = self;
        triangles.push(corners.map(|corner| {
            *indices.entry(corner.map(f32::to_bits)).or_insert_with(|| {
                positions.push(corner);
                positions.len() as u32 - 1
            })
        }));
    }

    fn add_to(self, model: &mut Model, name: &str) {
        model.add(&self.mesh.into(), 0, model.nodes.len());
        model.nodes.push(Node { name: name.into(), parent: None });
    }
}

fn binary_solid(bytes: &[u8]) -> Result<Solid> {
    let (count, facets) =
        bytes.get(HEADER_BYTES..).and_then(<[u8]>::split_first_chunk).ok_or("the file is cut short in its header")?;
    let facets = facets.as_chunks::<FACET_BYTES>().0;
    let (claimed, held) = (u32::from_le_bytes(*count) as usize, facets.len());
    if claimed > held {
        return Err(format!("the file is cut short: its header claims {claimed} triangles, and it holds {held}"));
    }
    // A writer that streams its output cannot go back to fill in the count.
    let count = if claimed == 0 { held } else { claimed };
    check_triangle_count(count)?;
    let mut solid = Solid::default();
    for facet in &facets[..count] {
        let numbers = facet.as_chunks().0;
        solid.push([3, 6, 9].map(|first| [0, 1, 2].map(|axis| f32::from_le_bytes(numbers[first + axis]))));
    }
    Ok(solid)
}

fn add_text_solids(model: &mut Model, text: &str) -> Result<()> {
    let (mut solid, mut name, mut corners) = (Solid::default(), None, Vec::new());
    let mut lines = lines(text).zip(1..).peekable();
    while let Some((line, number)) = lines.next() {
        let (word, rest) = keyword(line);
        let is = |expected: &str| word.eq_ignore_ascii_case(expected);
        let damaged = |cause| format!("line {number}: a facet is damaged: {cause}");
        let ends_solid = is("endsolid") || line.starts_with("end solid");
        if name.is_some() && !ends_solid && lines.peek().is_none() {
            // The last line may be cut anywhere, so it is not read.
            break;
        } else if is("solid") {
            name = Some(rest);
        } else if is("vertex") {
            // A solid may lack its first line.
            name.get_or_insert_default();
            corners.push(vertex(rest).ok_or_else(|| damaged("a vertex needs three numbers"))?);
        } else if is("endfacet") {
            solid.push(corners[..].try_into().map_err(|_| damaged("it needs three vertices"))?);
            corners.clear();
            check_triangle_count(model.mesh.triangles.len() + solid.mesh.triangles.len())?;
        } else if ends_solid {
            if !corners.is_empty() {
                return Err(damaged("it has no `endfacet`"));
            }
            std::mem::take(&mut solid).add_to(model, name.take().unwrap_or_default());
        }
    }
    if name.is_some() { Err("the file is cut short: it ends before `endsolid`".into()) } else { Ok(()) }
}

fn vertex(numbers: &str) -> Option<[f32; 3]> {
    let mut words = numbers.split_ascii_whitespace();
    let mut next = || words.next()?.parse().ok();
    Some([next()?, next()?, next()?]).filter(|_| words.next().is_none())
}
