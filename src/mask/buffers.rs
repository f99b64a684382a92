//! Device-local copies of a fleet's bytes, and the commands that bring them up to date.

use std::sync::{Arc, Weak};

use ash::vk;

use super::error::MaskError;
use super::fleet::{Fleet, LidDraw};
use super::host::Context;
use super::memory::{Buffer, Staging};

const USAGE: vk::BufferUsageFlags = vk::BufferUsageFlags::from_raw(
    vk::BufferUsageFlags::STORAGE_BUFFER.as_raw() | vk::BufferUsageFlags::VERTEX_BUFFER.as_raw(),
);
/// The least size of a slot's buffer.
const LEAST_FRAME_BYTES: usize = 16 << 10;

/// The copy of the hulls. Frames in flight share it, and keep it once it has been outgrown.
#[derive(Clone)]
pub(super) struct HullCopy {
    pub buffer: Arc<Buffer>,
    /// The fleet's revision that the prepared frames bring it up to.
    pub revision: u64,
}

/// The data of one frame in flight. Shaders read device-local copies, since mapped memory may lie across a bus.
#[derive(Default)]
pub(super) struct Slot {
    /// Kept from frame to frame.
    pub boats: Option<(Staging, Buffer)>,
    /// Present while the frame may be in flight.
    pub hulls: Option<HullCopy>,
    /// The hulls' revision before this frame, and the changes since.
    pub upload: Option<(u64, Staging, Vec<vk::BufferCopy>)>,
    pub lids: Vec<LidDraw>,
    /// What the slot's descriptor set names: the boats' buffer, by its size or 0, and the hulls'.
    described: (usize, Weak<Buffer>),
}

impl HullCopy {
    pub fn new(context: &Arc<Context>, bytes: usize) -> Result<Self, MaskError> {
        Ok(Self { buffer: Arc::new(Buffer::local(context, "hulls", bytes, USAGE)?), revision: 0 })
    }
}

impl Slot {
    /// Fills the staging buffers. `hulls` must have room for the fleet's.
    pub fn stage(&mut self, context: &Arc<Context>, fleet: &Fleet, hulls: &HullCopy) -> Result<(), MaskError> {
        let bytes = fleet.frame_bytes();
        let (staging, _) = match self.boats.take().filter(|(_, local)| local.size >= bytes.len()) {
            Some(boats) => self.boats.insert(boats),
            None => {
                self.described.0 = 0;
                // Room to spare, so that boats that drift or come one by one do not make new buffers.
                let size = context.storage_size(bytes.len(), (2 * bytes.len()).max(LEAST_FRAME_BYTES))?;
                self.boats.insert((
                    Staging::new(context, "boat staging", size)?,
                    Buffer::local(context, "boats", size, USAGE)?,
                ))
            }
        };
        staging.write(0, bytes);
        self.lids.clear();
        self.lids.extend_from_slice(fleet.lid_draws());

        let changed: usize = fleet.hull_changes(hulls.revision).map(|range| range.len()).sum();
        if changed > 0 {
            let (mut staging, mut copies, mut offset) =
                (Staging::new(context, "hull staging", changed)?, Vec::new(), 0);
            for range in fleet.hull_changes(hulls.revision) {
                copies.push(vk::BufferCopy {
                    src_offset: offset as u64,
                    dst_offset: range.start as u64,
                    size: range.len() as u64,
                });
                staging.write(offset, &fleet.hull_bytes()[range.clone()]);
                offset += range.len();
            }
            self.upload = Some((hulls.revision, staging, copies));
        }
        self.hulls = Some(HullCopy { revision: fleet.hull_revision(), ..hulls.clone() });
        Ok(())
    }

    /// The frame's boats and the hulls, in the order of the include's bindings, if the slot is prepared.
    pub fn buffers(&self) -> Option<[&Buffer; 2]> {
        Some([&self.boats.as_ref()?.1, &self.hulls.as_ref()?.buffer])
    }

    /// Whether either buffer is another than when this was last asked.
    pub fn take_news(&mut self) -> bool {
        let (Some((_, boats)), Some(hulls)) = (&self.boats, &self.hulls) else { return false };
        let (size, before) = std::mem::replace(&mut self.described, (boats.size, Arc::downgrade(&hulls.buffer)));
        size != boats.size || !before.ptr_eq(&self.described.1)
    }

    /// Records the copies from the staging buffers, and shows them to every reader.
    ///
    /// # Safety
    /// `commands` must be recording, outside a render pass.
    pub unsafe fn copy(&self, context: &Context, commands: vk::CommandBuffer, frame_bytes: usize) {
        use vk::{AccessFlags as Access, PipelineStageFlags as Stage};
        let (Some((staging, boats)), Some(hulls), device) = (&self.boats, &self.hulls, &context.device) else { return };
        let barrier = |from: Stage, to: Stage, access: Access| {
            let barrier = vk::MemoryBarrier::default().src_access_mask(Access::TRANSFER_WRITE).dst_access_mask(access);
            unsafe { device.cmd_pipeline_barrier(commands, from, to, <_>::default(), &[barrier], &[], &[]) };
        };
        if let Some((_, staging, copies)) = &self.upload {
            let upload = || {
                // A new hull may take the room of one that earlier frames still read.
                barrier(Stage::ALL_COMMANDS, Stage::TRANSFER, Access::TRANSFER_WRITE);
                unsafe { device.cmd_copy_buffer(commands, staging.handle(), *hulls.buffer.handle, copies) };
            };
            unsafe { context.labelled(commands, c"upload hulls", upload) };
        }
        let upload = || {
            unsafe {
                device.cmd_copy_buffer(
                    commands,
                    staging.handle(),
                    *boats.handle,
                    &[vk::BufferCopy::default().size(frame_bytes as u64)],
                )
            };
            barrier(Stage::TRANSFER, Stage::ALL_COMMANDS, Access::SHADER_READ | Access::VERTEX_ATTRIBUTE_READ);
        };
        unsafe { context.labelled(commands, c"upload boats", upload) };
    }
}
