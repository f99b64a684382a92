//! A model as the bake and the renderer take it: one triangle list, and what it looks like.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use glam::{DAffine3, DVec3, Mat3, Vec3};

use super::Texture;
use crate::hull::Mesh;

/// A model's triangles, with its node transforms applied, in the file's own units and axes. An FBX file
/// states its units and axes, so it comes in metres with +Y up.
///
/// Front faces wind counter-clockwise, as far as the file's do. `normals`, `uvs` and `colours`
/// each have one entry for each position.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Every triangle.
    pub mesh: Mesh,
    /// Unit normals. A zero stands where the file has none: shade such a triangle flat.
    pub normals: Vec<[f32; 3]>,
    /// Coordinates in the base-colour texture, from its top left, with any texture transform applied.
    pub uvs: Vec<[f32; 2]>,
    /// Linear RGBA factors on the material's colour.
    pub colours: Vec<[f32; 4]>,
    /// Runs of triangles that cover the mesh, in order.
    pub parts: Vec<Part>,
    /// What the parts refer to.
    pub materials: Vec<Material>,
    /// What the materials refer to.
    pub textures: Vec<Texture>,
    /// A glTF file's nodes by their index in it, an FBX file's nodes, an OBJ file's objects, or an STL file's solids.
    pub nodes: Vec<Node>,
    /// The nodes that the file itself marks as auxiliary, by index. Others are known by their names.
    pub auxiliary: BTreeMap<usize, Auxiliary>,
    /// Which auxiliary nodes were left out, one sentence for each kind.
    pub notes: Vec<String>,
    /// What was missing or could not be read, one sentence each, without the name of the model's file.
    pub warnings: Vec<String>,
    /// The files that it was read from, its own first.
    pub files: Vec<PathBuf>,
}

/// A run of triangles with one material, from one node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// Indices into the mesh's triangles.
    pub triangles: Range<u32>,
    /// An index into [`Model::materials`].
    pub material: usize,
    /// An index into [`Model::nodes`].
    pub node: usize,
}

/// The look of a [`Part`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Linear RGBA. Alpha counts only in a translucent material, or against a cutoff.
    pub base_colour: [f32; 4],
    /// An index into [`Model::textures`], for a texture that multiplies the colour.
    pub texture: Option<usize>,
    /// Whether it is blended over what lies behind it, like glass.
    pub translucent: bool,
    /// For a cut-out such as a net or a flag, the alpha below which nothing is drawn.
    pub alpha_cutoff: Option<f32>,
    /// From 0, a mirror, to 1, matt.
    pub roughness: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            base_colour: [0.6, 0.6, 0.6, 1.0],
            texture: None,
            translucent: false,
            alpha_cutoff: None,
            roughness: 0.8,
        }
    }
}

/// A place in the model's hierarchy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// Empty if the file gives none.
    pub name: String,
    /// An index into [`Model::nodes`].
    pub parent: Option<usize>,
}

/// Why a node, with what hangs under it, is no part of the boat that a player sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Auxiliary {
    /// It is a lower level of detail of another node.
    LowerDetail,
    /// It is a collision mesh.
    Collider,
    /// The file hides it.
    Hidden,
}

/// Triangles to add to a [`Model`]. Each attribute has one entry for each position, or none at all.
#[derive(Clone, Debug, Default)]
pub struct Surface {
    /// The triangles.
    pub mesh: Mesh,
    /// See [`Model::normals`].
    pub normals: Vec<[f32; 3]>,
    /// See [`Model::uvs`].
    pub uvs: Vec<[f32; 2]>,
    /// See [`Model::colours`].
    pub colours: Vec<[f32; 4]>,
}

impl From<Mesh> for Surface {
    fn from(mesh: Mesh) -> Self {
        Self { mesh, ..Self::default() }
    }
}

/// Names a node, with all that hangs under it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(untagged, expecting = "a node's name or index")]
pub enum NodeRef {
    /// The node with this index.
    Index(usize),
    /// Every node with this name. Where none has it and it is a number, the node with that index.
    Name(String),
}

impl std::fmt::Display for NodeRef {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Index(index) => write!(formatter, "{index}"),
            Self::Name(name) => write!(formatter, "{name:?}"),
        }
    }
}

/// A [`NodeRef`] that matches nothing.
#[derive(Debug, thiserror::Error)]
#[error("the model has no node {wanted}; `dryhull info MODEL` lists its {count} nodes")]
pub struct UnknownNode {
    wanted: String,
    count: usize,
}

/// What a bake takes from a [`Model`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BakeInput {
    /// The triangles that are not ignored.
    pub mesh: Mesh,
    /// The indices, in `mesh`, of the translucent ones.
    pub translucent: Vec<u32>,
    /// For each triangle of `mesh`, its index in the model.
    pub source: Vec<u32>,
}

impl Model {
    /// Adds a part. `material` and `node` are indices into the model's lists.
    pub fn add(&mut self, surface: &Surface, material: usize, node: usize) {
        self.add_placed(surface, DAffine3::IDENTITY, material, node);
    }

    pub(super) fn add_placed(&mut self, surface: &Surface, placement: DAffine3, material: usize, node: usize) {
        let base = self.mesh.positions.len() as u32;
        let place = |&position| placement.transform_point3(Vec3::from(position).into()).as_vec3().to_array();
        self.mesh.positions.extend(surface.mesh.positions.iter().map(place));
        let count = self.mesh.positions.len();

        let turn = normal_matrix(placement);
        self.normals.extend(surface.normals.iter().map(|&n| (turn * Vec3::from(n)).normalize_or_zero().to_array()));
        self.normals.resize(count, [0.0; 3]);
        self.uvs.extend_from_slice(&surface.uvs);
        self.uvs.resize(count, [0.0; 2]);
        self.colours.extend_from_slice(&surface.colours);
        self.colours.resize(count, [1.0; 4]);

        let first = self.mesh.triangles.len() as u32;
        let mirrored = placement.matrix3.determinant() < 0.0;
        let wind = |&[a, b, c]: &[u32; 3]| if mirrored { [a, c, b] } else { [a, b, c] }.map(|index| base + index);
        self.mesh.triangles.extend(surface.mesh.triangles.iter().map(wind));
        let end = self.mesh.triangles.len() as u32;
        match self.parts.last_mut() {
            Some(last) if (last.material, last.node) == (material, node) => last.triangles.end = end,
            _ if first == end => {}
            _ => self.parts.push(Part { triangles: first..end, material, node }),
        }
    }

    /// For each node, whether `ignore` names it or a node above it.
    pub fn ignored_nodes(&self, ignore: &[NodeRef]) -> Result<Vec<bool>, UnknownNode> {
        let named = ignore.iter().map(|reference| self.find(reference)).collect::<Result<Vec<_>, _>>()?;
        Ok(self.subtrees(named.concat()))
    }

    /// For each node, whether it is one of `roots` or hangs under one.
    pub(super) fn subtrees(&self, roots: Vec<usize>) -> Vec<bool> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (index, parent) in self.nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.parent?))) {
            children[parent].push(index);
        }
        let (mut reached, mut pending) = (vec![false; self.nodes.len()], roots);
        while let Some(node) = pending.pop() {
            reached[node] = true;
            pending.append(&mut children[node]);
        }
        reached
    }

    /// Drops the triangles of each node for which `removed` is true. The nodes keep their indices.
    pub(super) fn remove_triangles(&mut self, removed: &[bool]) {
        let all = std::mem::take(&mut self.mesh.triangles);
        self.parts.retain(|part| !removed[part.node]);
        for Part { triangles, .. } in &mut self.parts {
            let first = self.mesh.triangles.len() as u32;
            self.mesh.triangles.extend_from_slice(&all[triangles.start as usize..triangles.end as usize]);
            *triangles = first..self.mesh.triangles.len() as u32;
        }
    }

    /// The triangles to bake, without those of the nodes in `ignore`.
    pub fn bake_input(&self, ignore: &[NodeRef]) -> Result<BakeInput, UnknownNode> {
        let ignored = self.ignored_nodes(ignore)?;
        let mut input = BakeInput::default();
        for part in self.parts.iter().filter(|part| !ignored[part.node]) {
            let first = input.source.len() as u32;
            input.source.extend(part.triangles.clone());
            if self.materials[part.material].translucent {
                input.translucent.extend(first..input.source.len() as u32);
            }
        }
        let triangles = input.source.iter().map(|&triangle| self.mesh.triangles[triangle as usize]).collect();
        input.mesh = Mesh { positions: self.mesh.positions.clone(), triangles };
        Ok(input)
    }

    fn find(&self, reference: &NodeRef) -> Result<Vec<usize>, UnknownNode> {
        let count = self.nodes.len();
        let (mut found, index) = match reference {
            NodeRef::Index(index) => (Vec::new(), Some(*index)),
            NodeRef::Name(name) => {
                let named = (0..count).filter(|&node| self.nodes[node].name == *name);
                (named.collect(), name.parse().ok())
            }
        };
        if found.is_empty() {
            found.push(
                index.filter(|&index| index < count).ok_or(UnknownNode { wanted: reference.to_string(), count })?,
            );
        }
        Ok(found)
    }
}

/// The inverse transpose up to a positive factor, which also exists for a node squashed flat.
pub(super) fn normal_matrix(placement: DAffine3) -> Mat3 {
    let [x, y, z] = placement.matrix3.to_cols_array_2d().map(DVec3::from);
    let cofactors = [y.cross(z), z.cross(x), x.cross(y)];
    let largest = cofactors.iter().map(|column| column.length()).fold(f64::MIN_POSITIVE, f64::max);
    let [x, y, z] = cofactors.map(|column| (column / largest.copysign(placement.matrix3.determinant())).as_vec3());
    Mat3::from_cols(x, y, z)
}
