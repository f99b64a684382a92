//! Reads the statements of an OBJ file, in one pass.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::import::{Node, Result, check_triangle_count, is_binary, keyword, lines};

/// A vertex colour over this shows that the file's colours run to 255, and not to 1.
const BRIGHTEST_SHARE: f32 = 2.0;

/// What an OBJ file lists.
#[derive(Default)]
pub struct Obj {
    pub positions: Vec<[f32; 3]>,
    /// One for each position, up to the last that has a colour.
    pub colours: Vec<Option<[f32; 3]>>,
    /// Whether the colours run to 255.
    pub has_byte_colours: bool,
    pub uvs: Vec<[f32; 2]>,
    pub normals: Vec<[f32; 3]>,
    pub runs: Vec<Run>,
    /// The objects, with their groups under them.
    pub nodes: Vec<Node>,
    /// The names of the materials in use. That of faces with no material is empty.
    pub materials: Vec<String>,
    /// What follows each `mtllib`.
    pub libraries: Vec<String>,
}

/// Faces in a row with one node and one material.
#[derive(Default)]
pub struct Run {
    /// An index into [`Obj::nodes`], unless the faces are in no object and no group.
    pub node: Option<usize>,
    /// An index into [`Obj::materials`].
    pub material: usize,
    /// The number of corners of each face.
    pub faces: Vec<u32>,
    pub corners: Vec<Corner>,
}

/// Indices from 0. They may be out of range, since a face may come before its vertices.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Corner {
    pub position: u32,
    pub uv: Option<u32>,
    pub normal: Option<u32>,
}

#[derive(Default)]
struct Parser {
    obj: Obj,
    /// The object, the group and the material of the next face.
    object: Option<usize>,
    group: Option<usize>,
    material: String,
    /// The index of each node, by its parent and its name.
    nodes: HashMap<(Option<usize>, String), usize>,
    materials: HashMap<String, usize>,
    triangles: usize,
}

impl Obj {
    pub fn parse(text: &str) -> Result<Self> {
        if is_binary(text.as_bytes()) {
            return Err("the file is not UTF-8 or ASCII text".into());
        }
        let mut parser = Parser::default();
        let mut lines = lines(text).zip(1..).peekable();
        while let Some((line, number)) = lines.next() {
            let (word, rest) = keyword(line);
            let mut rest = Cow::from(rest);
            // A name or a comment may end in a Windows path, so only numbers are continued.
            while rest.ends_with('\\') && matches!(word, "v" | "vt" | "vn" | "f") {
                rest.to_mut().pop();
                rest.to_mut().extend([" ", lines.next().map_or("", |(line, _)| line)]);
            }
            let is_unfinished = lines.peek().is_none() && !text.ends_with(['\n', '\r']);
            if is_unfinished && word == "f" && values(&rest).count() < 3 {
                return Err("the file is cut short in its last face".into());
            }
            parser.statement(word, &rest).map_err(|cause| format!("line {number}: {cause}, in `{line:.60}`"))?;
        }
        Ok(parser.obj)
    }
}

impl Parser {
    fn statement(&mut self, word: &str, rest: &str) -> Result<()> {
        match word {
            "v" => self.vertex(rest)?,
            "vt" => self.obj.uvs.push(numbers_or_zeros(rest)),
            "vn" => self.obj.normals.push(numbers_or_zeros(rest)),
            "f" => self.face(rest)?,
            "o" => (self.object, self.group) = (self.node(None, rest), None),
            "g" => self.group = self.node(self.object, rest),
            "usemtl" => rest.clone_into(&mut self.material),
            "mtllib" if !rest.is_empty() => self.obj.libraries.push(rest.into()),
            _ => {}
        }
        Ok(())
    }

    fn vertex(&mut self, rest: &str) -> Result<()> {
        let mut numbers = values(rest).map(|value| value.parse::<f32>().ok());
        let mut three = || Some([numbers.next()??, numbers.next()??, numbers.next()??]);
        let position = three().ok_or("a vertex needs three numbers, with `.` for the decimal point")?;
        // A lone fourth number is a weight, which only free-form curves use.
        if let Some(colour) = three() {
            self.obj.has_byte_colours |= colour.iter().any(|&value| value > BRIGHTEST_SHARE);
            self.obj.colours.resize(self.obj.positions.len(), None);
            self.obj.colours.push(Some(colour));
        }
        self.obj.positions.push(position);
        Ok(())
    }

    fn face(&mut self, rest: &str) -> Result<()> {
        let corners = values(rest).map(|corner| self.corner(corner)).collect::<Result<Vec<_>>>()?;
        if corners.len() < 3 {
            return Ok(());
        }
        self.triangles += corners.len() - 2;
        check_triangle_count(self.triangles)?;
        let run = self.run();
        run.faces.push(corners.len() as u32);
        run.corners.extend(corners);
        Ok(())
    }

    /// Reads `7`, `7/2`, `7//3` or `7/2/3`.
    fn corner(&self, text: &str) -> Result<Corner> {
        let mut parts = text.splitn(3, '/');
        let mut next = |count| parts.next().filter(|part| !part.is_empty()).map(|part| index(part, count)).transpose();
        let Obj { positions, uvs, normals, .. } = &self.obj;
        let position = next(positions.len())?.ok_or("a corner names no vertex")?;
        // A number that names no attribute, such as the 0 or -1 that some exporters write, stands for none.
        let mut attribute = |count| next(count).ok().flatten();
        Ok(Corner { position, uv: attribute(uvs.len()), normal: attribute(normals.len()) })
    }

    /// The run that the next face belongs to.
    fn run(&mut self) -> &mut Run {
        let Obj { runs, materials, .. } = &mut self.obj;
        let node = self.group.or(self.object);
        if runs.last().is_none_or(|run| run.node != node || materials[run.material] != self.material) {
            let material = *self.materials.entry(self.material.clone()).or_insert_with(|| {
                materials.push(self.material.clone());
                materials.len() - 1
            });
            runs.push(Run { node, material, ..Run::default() });
        }
        runs.last_mut().expect("a run was just added if there was none")
    }

    fn node(&mut self, parent: Option<usize>, name: &str) -> Option<usize> {
        (!name.is_empty()).then(|| {
            *self.nodes.entry((parent, name.into())).or_insert_with(|| {
                self.obj.nodes.push(Node { name: name.into(), parent });
                self.obj.nodes.len() - 1
            })
        })
    }
}

/// An index from 0. The file counts from 1, or back from the end of the `count` entries so far.
fn index(text: &str, count: usize) -> Result<u32> {
    let written: i64 = text.parse().map_err(|_| format!("{text:.20} is not an index"))?;
    let index = if written < 0 { written + count as i64 } else { written - 1 };
    index.try_into().map_err(|_| format!("index {written} is out of range"))
}

/// Exporters write the normal of a face with no area as `1.#QNAN` and the like.
fn numbers_or_zeros<const N: usize>(rest: &str) -> [f32; N] {
    let mut values = values(rest);
    std::array::from_fn(|_| values.next().and_then(|value| value.parse().ok()).unwrap_or(0.0))
}

/// The words of a line, up to a comment.
fn values(rest: &str) -> impl Iterator<Item = &str> {
    rest.split_ascii_whitespace().take_while(|word| !word.starts_with('#'))
}
