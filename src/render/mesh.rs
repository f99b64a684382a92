//! A model on the device.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use ash::vk;
use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use super::bindings::{self, Bindings, Sets};
use crate::gpu::{Buffer, Commands, GpuError, Image};
use crate::import::{Material, Model, Wrap};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    uv: [f32; 2],
    colour: [f32; 4],
}

impl Vertex {
    pub const ATTRIBUTES: &[(vk::Format, u32)] = &[
        (vk::Format::R32G32B32_SFLOAT, std::mem::offset_of!(Self, position) as u32),
        (vk::Format::R32G32B32_SFLOAT, std::mem::offset_of!(Self, normal) as u32),
        (vk::Format::R32G32_SFLOAT, std::mem::offset_of!(Self, uv) as u32),
        (vk::Format::R32G32B32A32_SFLOAT, std::mem::offset_of!(Self, colour) as u32),
    ];
}

/// The triangles of one material.
pub struct Submesh {
    pub indices: Range<u32>,
    pub material: Material,
    /// The door that they belong to, if any. They are left out while it is open.
    pub door: Option<usize>,
}

/// Some of a model's triangles, sorted by material.
pub struct IndexSet {
    pub indices: Buffer,
    pub submeshes: Vec<Submesh>,
}

impl IndexSet {
    pub fn new(
        commands: &mut Commands,
        name: &str,
        model: &Model,
        doors: &[Vec<u32>],
        wanted: impl Fn(u32) -> bool,
    ) -> Result<Self, GpuError> {
        let door_of: HashMap<u32, usize> = doors
            .iter()
            .enumerate()
            .flat_map(|(door, triangles)| triangles.iter().map(move |&at| (at, door)))
            .collect();
        let mut groups: BTreeMap<(usize, Option<usize>), Vec<u32>> = BTreeMap::new();
        for part in &model.parts {
            for triangle in part.triangles.clone().filter(|&triangle| wanted(triangle)) {
                let group = groups.entry((part.material, door_of.get(&triangle).copied())).or_default();
                group.extend(model.mesh.triangles[triangle as usize]);
            }
        }
        let (mut indices, mut submeshes) = (Vec::new(), Vec::new());
        for ((material, door), group) in groups {
            let first = indices.len() as u32;
            indices.extend(group);
            submeshes.push(Submesh { indices: first..indices.len() as u32, material: model.materials[material], door });
        }
        let indices =
            commands.upload_buffer(&format!("{name} indices"), &indices, vk::BufferUsageFlags::INDEX_BUFFER)?;
        Ok(Self { indices, submeshes })
    }
}

pub struct Mesh {
    pub vertices: Buffer,
    pub whole: IndexSet,
}

impl Mesh {
    pub fn new(commands: &mut Commands, name: &str, model: &Model, doors: &[Vec<u32>]) -> Result<Self, GpuError> {
        let vertex = |(index, &position)| Vertex {
            position,
            normal: finite_or(model.normals[index], 0.0),
            uv: finite_or(model.uvs[index], 0.0),
            colour: finite_or(model.colours[index], 1.0),
        };
        let vertices: Vec<_> = model.mesh.positions.iter().enumerate().map(vertex).collect();
        let vertices =
            commands.upload_buffer(&format!("{name} vertices"), &vertices, vk::BufferUsageFlags::VERTEX_BUFFER)?;
        Ok(Self { vertices, whole: IndexSet::new(commands, name, model, doors, |_| true)? })
    }
}

/// One NaN would blacken its triangles, and their images in the sea.
fn finite_or<const N: usize>(values: [f32; N], otherwise: f32) -> [f32; N] {
    if values.iter().all(|value| value.is_finite()) { values } else { [otherwise; N] }
}

/// A model's textures, each with its descriptor set.
pub struct Textures {
    sets: Sets,
    _images: Vec<(Image, [Wrap; 2])>,
    /// Which of them could not be decoded, and why.
    pub warnings: Vec<String>,
}

impl Textures {
    const WHITE: [u8; 4] = [255; 4];

    /// The textures in turn, then a white one for materials that have none.
    pub fn new(commands: &mut Commands, bindings: &Bindings, name: &str, model: &Model) -> Result<Self, GpuError> {
        let decoded: Vec<_> = model.textures.par_iter().map(|texture| (texture, texture.image())).collect();
        let format = vk::Format::R8G8B8A8_SRGB;
        let (mut images, mut warnings) = (Vec::new(), Vec::new());
        for (texture, image) in decoded {
            let label = format!("{name}: texture {}", texture.name());
            warnings.extend(image.err().map(|cause| format!("{label} is left out: {cause}")));
            let (size, texels) = image.map_or(([1, 1], &Self::WHITE[..]), |image| (image.size, &image.rgba));
            images.push((bindings::texture(commands, &label, size, format, texels)?, texture.wrap()));
        }
        images.push((bindings::texture(commands, "white", [1, 1], format, &Self::WHITE)?, Default::default()));
        let sets = bindings.material_sets(commands.gpu(), &format!("{name}: material"), &images)?;
        Ok(Self { sets, _images: images, warnings })
    }

    pub fn set(&self, material: &Material) -> vk::DescriptorSet {
        self.sets.raw[material.texture.unwrap_or(usize::MAX).min(self.sets.raw.len() - 1)]
    }
}
