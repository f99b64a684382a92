//! Where each node stands, and where it puts its mesh: once, in many instances, or on a skeleton.

use std::collections::BTreeMap;

use ::gltf::json::{self, Index};
use glam::{DAffine3, DMat4, Mat4, Quat, Vec3, Vec4};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Document, extension, get};
use super::primitive::Primitive;
use crate::import::model::normal_matrix;
use crate::import::{Auxiliary, Result, Surface};

pub struct Hierarchy {
    pub parents: Vec<Option<usize>>,
    /// From each node's frame to the model's.
    pub transforms: Vec<DAffine3>,
    /// Whether each node is in the scene that the file opens with.
    pub shown: Vec<bool>,
    /// The nodes that are hidden, or are lower levels of detail.
    pub auxiliary: BTreeMap<usize, Auxiliary>,
}

impl Hierarchy {
    pub fn new(document: &Document) -> Result<Self> {
        let nodes = &document.nodes;
        let mut parents = vec![None; nodes.len()];
        let mut children = vec![Vec::new(); nodes.len()];
        for (parent, node) in nodes.iter().enumerate() {
            for &child in node.children.iter().flatten() {
                get(nodes, child, "node")?;
                if parents[child.value()].replace(parent).is_some() {
                    return Err(format!("node {child} is a child twice over: nodes must form trees, with no cycle"));
                }
                children[parent].push(child.value());
            }
        }

        let first_filled = document.scenes.iter().find(|scene| !scene.nodes.is_empty());
        let chosen = document.scene.map(|scene| get(&document.scenes, scene, "scene")).transpose()?;
        let scene = chosen.filter(|scene| !scene.nodes.is_empty()).or(first_filled);
        let mut shown = vec![scene.is_none(); nodes.len()];
        for &root in scene.iter().flat_map(|scene| &scene.nodes) {
            get(nodes, root, "node")?;
            shown[root.value()] = true;
        }

        let mut auxiliary = BTreeMap::new();
        for (index, node) in nodes.iter().enumerate() {
            for level in lower_levels(node)? {
                get(nodes, level, "node")?;
                let level = level.value();
                auxiliary.entry(level).or_insert(Auxiliary::LowerDetail);
                // It stands in for the node that lists it, and is usually in no scene itself.
                if parents[level].is_none() && !shown[level] {
                    (parents[level], shown[level]) = (parents[index], shown[index]);
                    parents[index].into_iter().for_each(|parent| children[parent].push(level));
                }
            }
            if !is_visible(node)? {
                auxiliary.insert(index, Auxiliary::Hidden);
            }
        }

        let mut transforms = vec![None; nodes.len()];
        let roots = (0..nodes.len()).filter(|&node| parents[node].is_none());
        let mut pending: Vec<_> = roots.map(|root| (root, DAffine3::IDENTITY, false)).collect();
        while let Some((node, above, parent_shown)) = pending.pop() {
            let transform = above * local_transform(&nodes[node]);
            transforms[node] = Some(transform);
            shown[node] |= parent_shown;
            pending.extend(children[node].iter().map(|&child| (child, transform, shown[node])));
        }
        let reached = |(node, transform): (usize, Option<_>)| {
            transform.ok_or_else(|| format!("node {node} hangs in a cycle of nodes"))
        };
        let transforms = transforms.into_iter().enumerate().map(reached).collect::<Result<_>>()?;
        Ok(Self { parents, transforms, shown, auxiliary })
    }

    /// From the frame of a skinned mesh to the model's, for each joint as the file poses it.
    pub fn joints(&self, buffers: &Buffers, skin: Index<json::Skin>) -> Result<Vec<DAffine3>> {
        let skin = get(&buffers.document.skins, skin, "skin")?;
        let inverse_binds = skin.inverse_bind_matrices.map(|index| Accessor::open(buffers, index)).transpose()?;
        let joint = |(slot, &node)| {
            let inverse_bind = inverse_binds.as_ref().filter(|matrices| slot < matrices.count);
            Ok(*get(&self.transforms, node, "joint")?
                * inverse_bind.map_or(DAffine3::IDENTITY, |all| affine(all.get(slot))))
        };
        skin.joints.iter().enumerate().map(joint).collect()
    }
}

/// A skinned primitive in the model's frame, or `None` if it has no joints after all.
pub fn pose(primitive: &Primitive, joints: &[DAffine3]) -> Option<Surface> {
    if primitive.joints.is_empty() || primitive.weights.is_empty() {
        return None;
    }
    let mut surface = primitive.surface.clone();
    for (vertex, (slots, weights)) in primitive.joints.iter().zip(&primitive.weights).enumerate() {
        let pulls = slots.iter().zip(weights).filter_map(|(&slot, &weight)| Some((joints.get(slot as usize)?, weight)));
        let sum: DMat4 = pulls.map(|(&joint, weight)| DMat4::from(joint) * f64::from(weight)).sum();
        let total_weight = sum.w_axis.w;
        let blend = if total_weight > 0.0 { DAffine3::from_mat4(sum / total_weight) } else { *joints.first()? };
        let position = &mut surface.mesh.positions[vertex];
        *position = blend.transform_point3(Vec3::from(*position).into()).as_vec3().into();
        if let Some(normal) = surface.normals.get_mut(vertex) {
            *normal = (normal_matrix(blend) * Vec3::from(*normal)).into();
        }
    }
    Some(surface)
}

/// The copies of a node's mesh, in the node's frame. Without `EXT_mesh_gpu_instancing` there is one.
pub struct Instances<'a> {
    /// Scale, rotation and translation.
    attributes: [Option<Accessor<'a>>; 3],
    pub count: usize,
}

impl<'a> Instances<'a> {
    pub fn of(buffers: &'a Buffers, node: &json::Node) -> Result<Self> {
        #[derive(Deserialize)]
        struct Extension {
            attributes: BTreeMap<String, Index<json::Accessor>>,
        }

        let found = node_extension::<Extension>(node, "EXT_mesh_gpu_instancing")?;
        let open = |name: &str| {
            let index = found.as_ref().and_then(|found| found.attributes.get(name));
            index.map(|&index| Accessor::open(buffers, index)).transpose()
        };
        let attributes = [open("SCALE")?, open("ROTATION")?, open("TRANSLATION")?];
        // Instances that the file does not spell out would all be the same.
        let stored = attributes.iter().flatten().map(Accessor::stored).max().unwrap_or(1);
        let count = attributes.iter().flatten().map(|attribute| attribute.count).min().unwrap_or(1);
        if count / 4 > stored {
            return Err(format!("a node claims {count} instances, and the file holds {stored}"));
        }
        Ok(Self { attributes, count })
    }

    pub fn transforms(&self) -> impl Iterator<Item = DAffine3> {
        let [scale, rotation, translation] = &self.attributes;
        (0..self.count).map(move |instance| {
            let vector = |attribute: &Option<Accessor>| attribute.as_ref().map(|attribute| attribute.get(instance));
            compose(vector(scale), rotation.as_ref().map(|rotation| rotation.get(instance)), vector(translation))
        })
    }
}

fn node_extension<T: DeserializeOwned>(node: &json::Node, name: &str) -> Result<Option<T>> {
    extension(node.extensions.as_ref().map(|extensions| &extensions.others), name)
}

fn is_visible(node: &json::Node) -> Result<bool> {
    #[derive(Deserialize)]
    struct Extension {
        visible: Option<bool>,
    }
    Ok(node_extension::<Extension>(node, "KHR_node_visibility")?.and_then(|found| found.visible).unwrap_or(true))
}

/// The nodes that take this one's place from afar.
fn lower_levels(node: &json::Node) -> Result<Vec<Index<json::Node>>> {
    #[derive(Deserialize)]
    struct Extension {
        #[serde(default)]
        ids: Vec<Index<json::Node>>,
    }
    Ok(node_extension::<Extension>(node, "MSFT_lod")?.map(|found| found.ids).unwrap_or_default())
}

fn local_transform(node: &json::Node) -> DAffine3 {
    node.matrix.map_or_else(|| compose(node.scale, node.rotation.map(|rotation| rotation.0), node.translation), affine)
}

fn affine(columns: [f32; 16]) -> DAffine3 {
    DAffine3::from_mat4(Mat4::from_cols_array(&columns).as_dmat4())
}

fn compose(scale: Option<[f32; 3]>, rotation: Option<[f32; 4]>, translation: Option<[f32; 3]>) -> DAffine3 {
    let rotation = rotation.map(Vec4::from).filter(|&rotation| rotation != Vec4::ZERO);
    DAffine3::from_scale_rotation_translation(
        scale.map_or(Vec3::ONE, Vec3::from).into(),
        rotation.map_or(Quat::IDENTITY, Quat::from_vec4).as_dquat().normalize(),
        translation.map_or(Vec3::ZERO, Vec3::from).into(),
    )
}
