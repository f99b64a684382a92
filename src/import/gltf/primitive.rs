//! One primitive's triangles and vertices, plain or compressed with Draco.

use std::collections::BTreeMap;

use ::gltf::json::mesh::{Mode, Semantic};
use ::gltf::json::validation::Checked::Valid;
use ::gltf::json::{self, Index};
use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Document, extension, get, size};
use super::material::Look;
use super::texture::Coordinates;
use crate::hull::Mesh;
use crate::import::{MAX_TRIANGLES, Result, Surface, check_triangle_count};

#[derive(Clone)]
pub struct Primitive {
    pub surface: Surface,
    pub material: usize,
    /// For a skinned primitive, each vertex's joints and their weights.
    pub joints: Vec<[f32; 4]>,
    pub weights: Vec<[f32; 4]>,
}

/// The number of triangles, as far as the file's JSON can be believed.
pub fn claimed_triangles(document: &Document, source: &json::mesh::Primitive) -> Result<usize> {
    let Some(&positions) = source.attributes.get(&Valid(Semantic::Positions)) else { return Ok(0) };
    let corners = size(get(&document.accessors, source.indices.unwrap_or(positions), "accessor")?.count);
    Ok(match source.mode {
        Valid(Mode::Triangles) => corners / 3,
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        _ => 0,
    })
}

/// `morph` holds the weights of the morph targets at rest. Where textures make only some of the
/// triangles glass, those come back as a second primitive.
pub fn read(buffers: &Buffers, source: &json::mesh::Primitive, morph: &[f32], look: &Look) -> Result<Vec<Primitive>> {
    let draco = Draco::decode(buffers, source)?;
    let attribute = |semantic: Semantic| {
        let name = semantic.to_string();
        let Some(&index) = source.attributes.get(&Valid(semantic)) else { return Ok(None) };
        match draco.as_ref().and_then(|draco| draco.attribute(buffers.document, &name, index).transpose()) {
            Some(decoded) => decoded.map(Some),
            None => Accessor::open(buffers, index).map(Some),
        }
    };
    let positions = attribute(Semantic::Positions)?.ok_or("a primitive has no positions")?;
    let mut triangles = match &draco {
        Some(draco) => draco.mesh.faces().iter().map(|face| face.map(|point| point.0)).collect(),
        None => assemble(buffers, source, &positions)?,
    };
    let used = renumber(triangles.as_flattened_mut(), positions.count)?;

    let mut positions = gather(Some(positions), &used);
    for (target, &weight) in source.targets.iter().flatten().zip(morph).filter(|(_, weight)| **weight != 0.0) {
        let offsets = gather(target.positions.map(|index| Accessor::open(buffers, index)).transpose()?, &used);
        for (position, offset) in positions.iter_mut().zip(offsets) {
            *position = (Vec3::from(*position) + weight * Vec3::from(offset)).into();
        }
    }
    let uvs = |Coordinates { set, transform }| -> Result<Vec<Vec2>> {
        let uvs = gather(attribute(Semantic::TexCoords(set))?, &used);
        Ok(uvs.into_iter().map(|uv| transform.transform_point2(uv.into())).collect())
    };
    let surface = Surface {
        mesh: Mesh { positions, triangles },
        normals: gather(attribute(Semantic::Normals)?, &used),
        uvs: uvs(look.coordinates)?.into_iter().map(Into::into).collect(),
        colours: gather(attribute(Semantic::Colors(0))?, &used),
    };
    let (joints, weights) = (attribute(Semantic::Joints(0))?, attribute(Semantic::Weights(0))?);
    let mut primitive =
        Primitive { surface, material: look.material, joints: gather(joints, &used), weights: gather(weights, &used) };
    let Some((material, transmission)) = &look.glass else { return Ok(vec![primitive]) };

    let (clear, solid) = transmission.partition(&primitive.surface.mesh.triangles, uvs)?;
    primitive.surface.mesh.triangles = solid;
    let mut glass = Primitive { material: *material, ..primitive.clone() };
    glass.surface.mesh.triangles = clear;
    Ok([primitive, glass].into_iter().filter(|half| !half.surface.mesh.triangles.is_empty()).collect())
}

fn assemble(buffers: &Buffers, source: &json::mesh::Primitive, positions: &Accessor) -> Result<Vec<[u32; 3]>> {
    let indices = source.indices.map(|index| Accessor::open(buffers, index)).transpose()?;
    let list = indices.as_ref().unwrap_or(positions);
    if list.count / 4 > list.stored() {
        return Err(format!("a primitive claims {} corners, and the file holds {}", list.count, list.stored()));
    }
    let corners: Vec<u32> = match &indices {
        Some(indices) => indices.integers().collect(),
        None => (0..positions.count as u32).collect(),
    };
    let steps = corners.windows(3);
    Ok(match source.mode {
        Valid(Mode::TriangleStrip) => {
            steps.enumerate().map(|(step, c)| [c[0], c[1 + step % 2], c[2 - step % 2]]).collect()
        }
        Valid(Mode::TriangleFan) => steps.map(|c| [c[1], c[2], corners[0]]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    })
}

/// Numbers the vertices that `corners` use from 0, and returns their former numbers, in rising order.
fn renumber(corners: &mut [u32], vertices: usize) -> Result<Vec<u32>> {
    let mut used = corners.to_vec();
    used.sort_unstable();
    used.dedup();
    let Some(&highest) = used.last() else { return Ok(used) };
    if highest as usize >= vertices {
        return Err(format!("index {highest} is out of range: the primitive has {vertices} vertices"));
    }
    if highest as usize >= used.len() {
        for corner in corners {
            *corner = used.partition_point(|vertex| vertex < corner) as u32;
        }
    }
    Ok(used)
}

/// Nothing, for an attribute that is absent or too short.
fn gather<const N: usize>(attribute: Option<Accessor>, used: &[u32]) -> Vec<[f32; N]> {
    let attribute = attribute.filter(|attribute| used.last().is_some_and(|&last| (last as usize) < attribute.count));
    attribute.map_or_else(Vec::new, |attribute| used.iter().map(|&vertex| attribute.get(vertex as usize)).collect())
}

struct Draco {
    mesh: draco_core::Mesh,
    /// Draco's number for each attribute that it holds.
    ids: BTreeMap<String, u32>,
}

impl Draco {
    fn decode(buffers: &Buffers, source: &json::mesh::Primitive) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Extension {
            buffer_view: Index<json::buffer::View>,
            attributes: BTreeMap<String, u32>,
        }

        let extensions = source.extensions.as_ref().map(|extensions| &extensions.others);
        let Some(found) = extension::<Extension>(extensions, "KHR_draco_mesh_compression")? else { return Ok(None) };
        let limits = draco_core::DecodeLimits::default()
            .with_max_faces(MAX_TRIANGLES as u64)
            .with_max_points(3 * MAX_TRIANGLES as u64)
            .with_max_decoded_bytes(1 << 30);
        let mut stream = draco_core::DecoderBuffer::new(buffers.view(found.buffer_view)?).with_limits(limits);
        let mut mesh = draco_core::Mesh::new();
        let decoded = draco_core::MeshDecoder::new().decode(&mut stream, &mut mesh);
        decoded.map_err(|error| format!("the Draco data is damaged: {error}"))?;
        check_triangle_count(mesh.num_faces().max(mesh.num_points() / 3))?;
        Ok(Some(Self { mesh, ids: found.attributes }))
    }

    fn attribute(
        &self,
        document: &Document,
        name: &str,
        index: Index<json::Accessor>,
    ) -> Result<Option<Accessor<'static>>> {
        let Some(&id) = self.ids.get(name) else { return Ok(None) };
        let values = self.mesh.attribute_by_unique_id(id).ok_or_else(|| format!("the Draco data lacks {name}"))?;
        let count = self.mesh.num_points();
        let source = get(&document.accessors, index, "accessor")?;
        Accessor::decoded(source, count, |components| values.read_f32s(count, components)).map(Some)
    }
}
