//! What each hull has on the GPU, and the copies that put it there.

use std::borrow::Cow;
use std::sync::Arc;

use ash::vk;

use super::MaskError;
use super::atlas::Atlas;
use super::footprint::footprint;
use super::host::Context;
use super::layout::pack;
use super::memory::{Buffer, Staging};
use super::packer::Region;
use crate::hull::brim::Brim;
use crate::hull::{Hull, LidShape};

/// Counts the calls of `prepare`, from 1.
pub(super) type Frame = u64;

/// What a hull may keep in the atlas. Only the distances are there from the start, so that a host
/// does not pay for flooding or push-down until it uses them.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    /// With the brim on top of them, which packs far better than two blocks.
    Distances,
    Labels,
    Footprint,
}

const LAYERS: [Layer; 3] = [Layer::Distances, Layer::Labels, Layer::Footprint];
pub(super) const LID_SHAPES: [LidShape; 2] = [LidShape::Flat, LidShape::Sheer];

/// A home on the GPU, and the frame that filled it, if one has.
struct Part<T> {
    home: T,
    filled: Option<Frame>,
}

pub(super) struct Resident {
    pub hull: Arc<Hull>,
    layers: [Option<Part<Region>>; 3],
    /// The corners of the triangles of each of [`LID_SHAPES`] in turn.
    lids: Option<Part<Buffer>>,
}

impl Resident {
    pub fn new(context: &Arc<Context>, atlas: &mut Atlas, hull: Arc<Hull>) -> Result<Self, MaskError> {
        let triangles: usize = LID_SHAPES.iter().map(|&shape| hull.lid(shape).triangles.len()).sum();
        let bytes = triangles * size_of::<[[f32; 3]; 3]>();
        let lids =
            (bytes > 0).then(|| Buffer::local(context, "lid vertices", bytes, vk::BufferUsageFlags::VERTEX_BUFFER));
        let lids = lids.transpose()?.map(|home| Part { home, filled: None });
        let mut resident = Self { hull, layers: [None, None, None], lids };
        resident.reserve(atlas, Layer::Distances)?;
        Ok(resident)
    }

    /// Finds room for a layer, unless it has some.
    pub fn reserve(&mut self, atlas: &mut Atlas, layer: Layer) -> Result<(), MaskError> {
        if self.layers[layer as usize].is_none() {
            let volume = self.hull.volume();
            let [x, y, z] = volume.size();
            let height = match layer {
                Layer::Distances => y + volume.brim.rows(),
                Layer::Labels => y,
                Layer::Footprint => 1,
            };
            let home = atlas.allocate([x, height, z])?;
            self.layers[layer as usize] = Some(Part { home, filled: None });
        }
        Ok(())
    }

    pub fn vacate(&self, atlas: &mut Atlas) {
        self.layers.iter().flatten().for_each(|part| atlas.free(part.home));
    }

    /// Where a layer starts in the atlas, packed for the shader.
    pub fn corner(&self, layer: Layer) -> Option<u32> {
        self.layers[layer as usize].as_ref().map(|part| pack(part.home.corner))
    }

    /// The same for the brim, if the hull has one.
    pub fn brim_corner(&self) -> Option<u32> {
        let volume = self.hull.volume();
        let [x, y, z] = self.layers[Layer::Distances as usize].as_ref()?.home.corner;
        (volume.brim.rows() > 0).then(|| pack([x, y + volume.size()[1], z]))
    }

    /// The buffer, the first vertex and the number of vertices of a lid that is not empty.
    pub fn lid(&self, shape: LidShape) -> Option<(vk::Buffer, u32, u32)> {
        let vertices = |shape: LidShape| 3 * self.hull.lid(shape).triangles.len() as u32;
        let first = LID_SHAPES.into_iter().take_while(|&earlier| earlier != shape).map(vertices).sum();
        Some((*self.lids.as_ref()?.home.handle, first, vertices(shape))).filter(|lid| lid.2 > 0)
    }

    /// For each part, the frame that filled it.
    pub fn fillings(&mut self) -> impl Iterator<Item = &mut Option<Frame>> {
        let layers = self.layers.iter_mut().flatten().map(|part| &mut part.filled);
        layers.chain(self.lids.as_mut().map(|part| &mut part.filled))
    }

    fn texels(&self, layer: Layer) -> Cow<'_, [u8]> {
        let volume = self.hull.volume();
        match layer {
            Layer::Distances if volume.brim.rows() == 0 => volume.codes().into(),
            Layer::Distances => {
                let [x, y, _] = volume.size().map(|side| side as usize);
                let brim = volume.brim.texels.chunks(x * Brim::ROWS as usize);
                Vec::from_iter(volume.codes().chunks(x * y).zip(brim).flat_map(<[_; 2]>::from)).concat().into()
            }
            Layer::Labels => volume.labels().into(),
            Layer::Footprint => footprint(volume).into(),
        }
    }
}

/// The parts of hulls that one frame copies to the GPU.
pub(super) struct Upload {
    staging: Staging,
    regions: Vec<(usize, Region)>,
    lids: Vec<(vk::Buffer, vk::BufferCopy)>,
}

impl Upload {
    /// Stages every part that is not filled yet, if there is one.
    pub fn stage(context: &Arc<Context>, residents: &[Option<Resident>]) -> Result<Option<Self>, MaskError> {
        let (mut regions, mut lids, mut contents) = (Vec::new(), Vec::new(), Vec::new());
        let mut size = 0;
        let mut append = |bytes| {
            let (offset, bytes): (usize, Cow<[u8]>) = (size, bytes);
            size = (offset + bytes.len()).next_multiple_of(16);
            contents.push((offset, bytes));
            offset
        };
        for resident in residents.iter().flatten() {
            for (layer, part) in LAYERS.into_iter().zip(&resident.layers) {
                if let Some(Part { home, filled: None }) = part {
                    regions.push((append(resident.texels(layer)), *home));
                }
            }
            if let Some(Part { home, filled: None }) = &resident.lids {
                let corners: Vec<_> = LID_SHAPES.iter().flat_map(|&shape| resident.hull.lid(shape).corners()).collect();
                let bytes: Vec<u8> = bytemuck::cast_slice(&corners).to_vec();
                let copy = vk::BufferCopy::default().size(bytes.len() as u64);
                lids.push((*home.handle, copy.src_offset(append(bytes.into()) as u64)));
            }
        }
        if size == 0 {
            return Ok(None);
        }
        let mut staging = Staging::new(context, "hull staging", size)?;
        contents.iter().for_each(|(offset, bytes)| staging.write(*offset, bytes));
        Ok(Some(Self { staging, regions, lids }))
    }

    /// The buffer, and where each of the atlas's regions lies in it.
    pub fn texels(&self) -> (vk::Buffer, &[(usize, Region)]) {
        (self.staging.handle(), &self.regions)
    }

    /// # Safety
    /// `commands` must be recording, outside a render pass.
    pub unsafe fn copy_lids(&self, device: &ash::Device, commands: vk::CommandBuffer) {
        for &(buffer, copy) in &self.lids {
            unsafe { device.cmd_copy_buffer(commands, self.staging.handle(), buffer, &[copy]) };
        }
    }
}
