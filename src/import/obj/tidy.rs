//! Rewrites an OBJ file in the one spelling that tobj takes, line for line, so that errors keep their
//! line numbers. Objects, groups and materials are taken out here, since tobj keeps only one of the names.

use std::collections::HashMap;

use crate::import::{Node, Result, check_triangle_count, keyword, lines};

/// Faces with one node and one material.
pub struct Run {
    /// An index into [`Tidied::nodes`], unless the faces are in no object and no group.
    pub node: Option<usize>,
    /// An index into [`Tidied::materials`].
    pub material: usize,
}

#[derive(Default)]
pub struct Tidied {
    /// Vertices and faces, in groups that are named by their index in `runs`. The first has no name.
    pub geometry: String,
    pub runs: Vec<Run>,
    pub nodes: Vec<Node>,
    /// The names of the materials in use. That of faces with no material is empty.
    pub materials: Vec<String>,
    pub libraries: Vec<String>,
}

/// What applies to the next face.
#[derive(Clone, Copy, Default)]
struct State<'a> {
    object: &'a str,
    group: &'a str,
    material: &'a str,
}

impl Tidied {
    pub fn new(text: &str) -> Result<Self> {
        if text.bytes().take(1024).any(|byte| byte == 0) {
            return Err("the file is not UTF-8 or ASCII text".into());
        }
        let coloured = lines(text).map(keyword).any(|(word, rest)| word == "v" && values(rest).nth(5).is_some());
        let mut tidied = Self { geometry: String::with_capacity(text.len()), ..Self::default() };
        let mut state = State::default();
        let mut states = Vec::new();
        let mut triangles = 0;
        let mut lines = lines(text).peekable();
        while let Some(line) = lines.next() {
            let (word, rest) = keyword(line);
            if let "v" | "vt" | "vn" | "f" = word {
                let mut whole = std::borrow::Cow::from(rest);
                while whole.ends_with('\\') {
                    whole.to_mut().pop();
                    whole.to_mut().extend([" ", lines.next().unwrap_or_default()]);
                    tidied.geometry.push('\n');
                }
                if word == "f" {
                    let corners = values(&whole).count();
                    if corners < 3 && lines.peek().is_none() && !text.ends_with(['\n', '\r']) {
                        return Err("the file is cut short in its last face".into());
                    }
                    triangles += corners.saturating_sub(2);
                    check_triangle_count(triangles)?;
                }
                tidied.push_data(word, &whole, coloured);
            } else if let "o" | "g" | "usemtl" = word {
                states.push(state);
                match word {
                    "o" => (state.object, state.group) = (rest, ""),
                    "g" => state.group = rest,
                    _ => state.material = rest,
                }
                tidied.geometry.extend(["g ", &states.len().to_string()]);
            } else if word == "mtllib" && !rest.is_empty() {
                tidied.libraries.push(rest.into());
            }
            tidied.geometry.push('\n');
        }
        states.push(state);
        tidied.number(&states);
        Ok(tidied)
    }

    fn push_data(&mut self, word: &str, rest: &str, coloured: bool) {
        let line = &mut self.geometry;
        line.push_str(word);
        let mut push = |value: &str| line.extend([" ", value]);
        match word {
            "f" => values(rest).for_each(push),
            "v" if coloured && values(rest).nth(5).is_some() => values(rest).take(6).for_each(push),
            // tobj wants a colour on every vertex or on none. One that is not a number ends up white.
            "v" if coloured => values(rest).take(3).chain(["NaN"; 3]).for_each(push),
            // A fourth value is a weight, which only free-form curves use.
            "v" => values(rest).take(3).for_each(push),
            // Exporters write the normal of a face with no area as `1.#QNAN` and the like.
            _ => {
                for value in values(rest).chain(["0"; 3]).take(3) {
                    push(if value.parse::<f32>().is_ok() { value } else { "0" });
                }
            }
        }
    }

    /// Gives each state its run, and each distinct object, group and material an index.
    fn number(&mut self, states: &[State]) {
        let mut nodes = HashMap::new();
        let mut materials = HashMap::new();
        for state in states {
            let mut node = None;
            for name in [state.object, state.group].into_iter().filter(|name| !name.is_empty()) {
                node = Some(*nodes.entry((node, name)).or_insert_with(|| {
                    self.nodes.push(Node { name: name.into(), parent: node });
                    self.nodes.len() - 1
                }));
            }
            let material = *materials.entry(state.material).or_insert_with(|| {
                self.materials.push(state.material.into());
                self.materials.len() - 1
            });
            self.runs.push(Run { node, material });
        }
    }
}

/// The words of a line, up to a comment.
fn values(rest: &str) -> impl Iterator<Item = &str> {
    rest.split_ascii_whitespace().take_while(|word| !word.starts_with('#'))
}
