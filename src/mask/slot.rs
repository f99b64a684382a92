//! The data of one frame in flight.

use std::sync::Arc;

use ash::vk;

use super::atlas::Atlas;
use super::error::require;
use super::host::Context;
use super::layout::{BINDINGS, BoatRecord, FrameRecord, LevelRecord, Link};
use super::memory::{Buffer, Staging};
use super::records::{self, LidBatches};
use super::resident::{Frame, Resident, Upload};
use super::{Fleet, MaskError};

/// No device asks for buffer offsets that are aligned to more.
const ALIGNMENT: usize = 256;

/// A number of bytes for each section of a slot's buffer: the frame, boats, links and lid instances.
type Sections = [usize; 4];

#[derive(Default)]
pub(super) struct Slot {
    /// The frame that may still be in flight.
    pub frame: Option<Frame>,
    pub upload: Option<Upload>,
    pub lids: LidBatches,
    pub buffers: Option<Buffers>,
}

/// Shaders read a device-local copy, since mapped memory may lie across a bus.
pub(super) struct Buffers {
    staging: Staging,
    local: Buffer,
    offsets: Sections,
    capacities: Sections,
    used: Sections,
}

impl Slot {
    /// Writes the fleet to the staging buffer. Returns the buffers, and whether they are new.
    pub fn stage(
        &mut self,
        context: &Arc<Context>,
        fleet: &Fleet,
        residents: &[Option<Resident>],
        atlas: &Atlas,
    ) -> Result<(&Buffers, bool), MaskError> {
        self.lids.rebuild(fleet, residents);
        let links = &fleet.grid.links;
        let used = [
            size_of::<FrameRecord>(),
            fleet.boats.len() * size_of::<BoatRecord>(),
            (links.len() + fleet.levels.len()) * size_of::<Link>(),
            size_of_val(&self.lids.instances[..]),
        ];
        let fits = |buffers: &Buffers| used.iter().zip(buffers.capacities).all(|(&used, capacity)| used <= capacity);
        let grown = !self.buffers.as_ref().is_some_and(fits);
        let buffers = match self.buffers.take() {
            Some(buffers) if !grown => buffers,
            outgrown => Buffers::new(context, used, outgrown.map_or([0; 4], |buffers| buffers.capacities))?,
        };
        let buffers = self.buffers.insert(buffers);

        buffers.used = used;
        let (staging, [frame_at, boats_at, links_at, lids_at]) = (&mut buffers.staging, buffers.offsets);
        staging.write(frame_at, &[records::frame(fleet, atlas.size)]);
        for (index, boat) in fleet.boats.iter().enumerate() {
            let record =
                boat.as_ref().and_then(|boat| Some(records::boat(boat, residents[boat.hull].as_ref()?, links.len())));
            staging.write(boats_at + index * size_of::<BoatRecord>(), &[record.unwrap_or_default()]);
        }
        staging.write(links_at, links);
        for (index, &height) in fleet.levels.iter().enumerate() {
            staging.write(links_at + (links.len() + index) * size_of::<LevelRecord>(), &[records::level(height)]);
        }
        staging.write(lids_at, &self.lids.instances);
        Ok((buffers, grown))
    }
}

impl Buffers {
    fn new(context: &Arc<Context>, used: Sections, at_least: Sections) -> Result<Self, MaskError> {
        let most = context.limits.max_storage_buffer_range as usize;
        require(used.iter().all(|&bytes| bytes <= most), "the boats need a larger storage buffer than the device has")?;
        // Room to spare, so that boats that drift or come one by one do not make new buffers.
        let capacities: Sections =
            std::array::from_fn(|at| (2 * used[at]).max(at_least[at]).max(16 * ALIGNMENT).min(most));
        let mut size = 0;
        let offsets = capacities.map(|capacity| {
            let offset = size;
            size += capacity.next_multiple_of(ALIGNMENT);
            offset
        });
        let usage = vk::BufferUsageFlags::UNIFORM_BUFFER
            | vk::BufferUsageFlags::STORAGE_BUFFER
            | vk::BufferUsageFlags::VERTEX_BUFFER;
        let staging = Staging::new(context, "boat staging", size)?;
        Ok(Self { staging, local: Buffer::local(context, "boats", size, usage)?, offsets, capacities, used })
    }

    /// The buffer and the offset of the lids' transforms.
    pub fn lid_instances(&self) -> (vk::Buffer, u64) {
        (*self.local.handle, self.offsets[3] as u64)
    }

    /// Records the copy from the staging buffer, and shows it and all earlier copies to every reader.
    ///
    /// # Safety
    /// `commands` must be recording, outside a render pass.
    pub unsafe fn copy(&self, device: &ash::Device, commands: vk::CommandBuffer) {
        use vk::{AccessFlags as Access, PipelineStageFlags as Stage};
        let mut copies = [vk::BufferCopy::default(); 4];
        let mut count = 0;
        for (offset, used) in self.offsets.into_iter().zip(self.used).filter(|&(_, used)| used > 0) {
            copies[count] = vk::BufferCopy { src_offset: offset as u64, dst_offset: offset as u64, size: used as u64 };
            count += 1;
        }
        let barrier = vk::MemoryBarrier::default()
            .src_access_mask(Access::TRANSFER_WRITE)
            .dst_access_mask(Access::UNIFORM_READ | Access::SHADER_READ | Access::VERTEX_ATTRIBUTE_READ);
        unsafe {
            device.cmd_copy_buffer(commands, self.staging.handle(), *self.local.handle, &copies[..count]);
            device.cmd_pipeline_barrier(
                commands,
                Stage::TRANSFER,
                Stage::ALL_COMMANDS,
                <_>::default(),
                &[barrier],
                &[],
                &[],
            );
        }
    }

    /// # Safety
    /// `set` must have the include's bindings from `first_binding`, and not be in use.
    pub unsafe fn describe(&self, device: &ash::Device, atlas: &Atlas, set: vk::DescriptorSet, first_binding: u32) {
        let ranges = [size_of::<FrameRecord>(), self.capacities[1], self.capacities[2]];
        let buffers = [0, 1, 2].map(|at| {
            [vk::DescriptorBufferInfo {
                buffer: *self.local.handle,
                offset: self.offsets[at] as u64,
                range: ranges[at] as u64,
            }]
        });
        let image = [vk::DescriptorImageInfo {
            sampler: *atlas.sampler,
            image_view: *atlas.view,
            image_layout: vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
        }];
        let writes: [_; BINDINGS.len()] = std::array::from_fn(|at| {
            let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(first_binding + at as u32);
            let write = write.descriptor_type(BINDINGS[at]);
            buffers.get(at).map_or(write.image_info(&image), |buffer| write.buffer_info(buffer))
        });
        unsafe { device.update_descriptor_sets(&writes, &[]) };
    }
}
