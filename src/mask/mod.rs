//! What a host embeds: the hulls, each frame's boats and the lid pipelines.
//!
//! The host keeps its device, queues, images and command buffers. Once a frame it calls
//! [`Mask::set_boats`], then [`Mask::prepare`] outside its render pass. Its water shader includes
//! [`SHADER_INCLUDE`], or it calls [`Mask::draw_lids`] between its solids and its sea.
//!
//! A host that owns its buffers, or has no Vulkan, uploads the bytes of a [`Fleet`] in place of that.

mod allocator;
mod buffers;
mod descriptors;
mod error;
mod fleet;
mod host;
mod lid;
mod memory;
mod target;

pub use allocator::{Allocator, Memory, MemoryRequest};
pub use error::MaskError;
pub use fleet::{Boat, BoatShape, BoatShapeForm, Cover, Fleet, HullId, Lid, LidDraw, LidKind, Place, PushDown};
pub use host::Host;
pub use lid::{LidPipeline, LidView};
pub use target::{Stencil, Target};

use std::sync::Arc;

use ash::vk;

use crate::hull::Hull;
use buffers::{HullCopy, Slot};
use descriptors::Descriptors;
use error::require;
use host::Context;
use memory::Buffer;

/// The text of `dryhull.glsl`, for a host's shader compiler. It is GLSL, HLSL and Slang.
pub const SHADER_INCLUDE: &str = include_str!("../../shaders/dryhull.glsl");

/// The text of `dryhull.wgsl`, which is made from that. The host adds the two functions that read its buffers.
pub const SHADER_INCLUDE_WGSL: &str = include_str!("../../shaders/dryhull.wgsl");

/// The choices that last as long as a [`Mask`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MaskOptions {
    /// The direction of the sky in the host's world. By default, +Y.
    pub up: [f64; 3],
    /// The bytes to set aside for hulls at the start. The buffer doubles when they are used up. By default, 1 MiB.
    pub atlas_bytes: u64,
    /// The first of the include's two bindings: `DRYHULL_BINDING` in the shader. By default, 0.
    pub first_binding: u32,
}

impl Default for MaskOptions {
    fn default() -> Self {
        Self { up: [0.0, 1.0, 0.0], atlas_bytes: 1 << 20, first_binding: 0 }
    }
}

/// Keeps a host's sea out of its boats. It never takes a queue, submits or waits.
pub struct Mask {
    fleet: Fleet,
    slots: [Slot; Self::SLOTS],
    hulls: HullCopy,
    descriptors: Descriptors,
    context: Arc<Context>,
}

impl Mask {
    /// Slots are numbered below this. One costs nothing until it is prepared.
    pub const SLOTS: usize = descriptors::SLOTS;

    /// Makes a mask with no hulls.
    ///
    /// # Safety
    /// The host's handles must be valid. The mask and its lid pipelines must be dropped before
    /// those are destroyed, and when no command buffer that they recorded into is pending.
    pub unsafe fn new(host: &Host, options: &MaskOptions) -> Result<Self, MaskError> {
        let context = unsafe { Context::new(host) }?;
        Ok(Self {
            fleet: Fleet::new(options.up)?,
            slots: Default::default(),
            descriptors: Descriptors::new(&context, options.first_binding)?,
            hulls: HullCopy::new(
                &context,
                context.storage_size(1, options.atlas_bytes.try_into().unwrap_or(usize::MAX))?,
            )?,
            context,
        })
    }

    /// Makes a hull available to boats at once. The next [`prepare`](Self::prepare) uploads it.
    pub fn add_hull(&mut self, hull: impl Into<Arc<Hull>>) -> Result<HullId, MaskError> {
        let id = self.fleet.add_hull(hull);
        match self.context.storage_size(self.fleet.hull_bytes().len(), 0) {
            Ok(_) => Ok(id),
            Err(error) => self.fleet.remove_hull(id).and(Err(error)),
        }
    }

    /// Puts an edited hull in the place of the one with this id, which its boats go on using. Frames in flight are not
    /// disturbed, and the next [`prepare`](Self::prepare) uploads only what has changed.
    pub fn replace_hull(&mut self, id: HullId, hull: impl Into<Arc<Hull>>) -> Result<(), MaskError> {
        let hull = hull.into();
        self.context.storage_size(self.fleet.hull_bytes().len() + hull.gpu_bytes(), 0)?;
        self.fleet.replace_hull(id, hull)
    }

    /// Removes a hull and the boats that use it. Frames in flight are not disturbed, and its room
    /// is free for the next hull at once.
    pub fn remove_hull(&mut self, id: HullId) -> Result<(), MaskError> {
        self.fleet.remove_hull(id)
    }

    /// Replaces all boats, for the frames that are prepared from now on. Shader positions are
    /// relative to `origin`: in a large world, keep it near the camera.
    ///
    /// After an error every good boat is still placed, so the host may log it and draw the frame.
    pub fn set_boats<'a>(
        &mut self,
        origin: [f64; 3],
        boats: impl IntoIterator<Item = Boat<'a>>,
    ) -> Result<(), MaskError> {
        self.fleet.set_boats(origin, boats)
    }

    /// The boats as last set, for the CPU's questions: is this point dry, does this tile touch a hull?
    pub fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    /// The layout of the set that [`prepare`](Self::prepare) returns, for the host's pipeline layouts.
    pub fn set_layout(&self) -> vk::DescriptorSetLayout {
        *self.descriptors.layout
    }

    /// The include's bindings, for a host that has no set to spare and adds them to one of its own.
    pub fn layout_bindings(&self) -> [vk::DescriptorSetLayoutBinding<'static>; 2] {
        descriptors::bindings(self.descriptors.first_binding)
    }

    /// Records the copies and barriers that show the boats and any new hulls to later commands, and
    /// returns the descriptor set for the include. After an error nothing has been recorded.
    ///
    /// # Safety
    /// `commands` must be recording, outside a render pass, for a graphics queue. All that used
    /// `slot` before must have finished. Command buffers must be submitted to one queue in the
    /// order in which they were prepared, or else be [abandoned](Self::abandon).
    pub unsafe fn prepare(&mut self, commands: vk::CommandBuffer, slot: usize) -> Result<vk::DescriptorSet, MaskError> {
        require(commands != vk::CommandBuffer::null(), "the command buffer is null")?;
        unsafe { self.release(slot) }?;
        let Self { context, fleet, hulls, .. } = self;
        let needed = fleet.hull_bytes().len();
        if needed > hulls.buffer.size {
            *hulls = HullCopy::new(context, context.storage_size(needed, needed.max(2 * hulls.buffer.size))?)?;
        }
        let (held, set) = (&mut self.slots[slot], self.descriptors.sets[slot]);
        held.stage(context, fleet, hulls)?;
        hulls.revision = fleet.hull_revision();
        unsafe {
            context.labelled(commands, c"dryhull prepare", || held.copy(context, commands, fleet.frame_bytes().len()))
        };
        if held.take_news() {
            unsafe { self.write_descriptors(slot, set) }?;
        }
        Ok(set)
    }

    /// A prepared slot's two storage buffers, in the order of the include's bindings: the frame's boats, then the
    /// hulls. They are for a host that binds them in its own way, and may change at each `prepare`.
    pub fn buffers(&self, slot: usize) -> Result<[vk::DescriptorBufferInfo; 2], MaskError> {
        let whole = |it: &Buffer| vk::DescriptorBufferInfo { buffer: *it.handle, offset: 0, range: it.size as u64 };
        Ok(self.prepared(slot)?.map(whole))
    }

    /// The device addresses of the same two buffers. It needs [`Host::device_address`].
    pub fn addresses(&self, slot: usize) -> Result<[vk::DeviceAddress; 2], MaskError> {
        let [frame, hulls] = self.prepared(slot)?.map(|buffer| buffer.address);
        frame.zip(hulls).map(Into::into).ok_or(MaskError::Misuse("the host did not set device_address"))
    }

    fn prepared(&self, slot: usize) -> Result<[&Buffer; 2], MaskError> {
        self.slots.get(slot).and_then(Slot::buffers).ok_or(MaskError::Misuse("the slot is not prepared"))
    }

    /// Writes a prepared slot's descriptors to a set of the host's. Do so after each `prepare`.
    ///
    /// # Safety
    /// `set` must have the [`layout_bindings`](Self::layout_bindings), and be free to update.
    pub unsafe fn write_descriptors(&self, slot: usize, set: vk::DescriptorSet) -> Result<(), MaskError> {
        require(set != vk::DescriptorSet::null(), "the descriptor set is null")?;
        unsafe { descriptors::write(&self.context.device, set, self.descriptors.first_binding, self.buffers(slot)?) };
        Ok(())
    }

    /// Makes the pipeline for one kind of lid.
    ///
    /// # Safety
    /// The target's render pass, if it has one, must be valid and as described. Without one, the
    /// device must have `dynamicRendering` enabled, and with a view mask, `multiview`.
    pub unsafe fn lid_pipeline(&self, kind: LidKind, target: &Target) -> Result<LidPipeline, MaskError> {
        unsafe { LidPipeline::new(&self.context, kind, target) }
    }

    /// Draws the lids of the pipeline's kind, one draw for each hull and lid shape. Call it after the solids and
    /// before the sea, for as many cameras as there are.
    ///
    /// It changes the graphics pipeline, viewport, scissor, push constants and vertex buffers 0 and 1.
    ///
    /// # Safety
    /// `commands` must be recording, inside a pass that matches the pipeline's target, and run
    /// after the commands that prepared `slot`.
    pub unsafe fn draw_lids(
        &self,
        commands: vk::CommandBuffer,
        slot: usize,
        pipeline: &LidPipeline,
        view: &LidView,
    ) -> Result<(), MaskError> {
        require(commands != vk::CommandBuffer::null(), "the command buffer is null")?;
        let [boats, hulls] = self.buffers(slot)?.map(|info| info.buffer);
        unsafe { pipeline.draw(&self.context, commands, view, &self.slots[slot].lids, [hulls, boats]) }
    }

    /// Says that a slot's frame has finished. [`prepare`](Self::prepare) implies it, so it is only
    /// needed for a slot that falls out of use, since it may hold a buffer that the hulls have outgrown.
    ///
    /// # Safety
    /// All that used `slot` must have finished.
    pub unsafe fn release(&mut self, slot: usize) -> Result<(), MaskError> {
        require(slot < Self::SLOTS, "the slot is not below 16")?;
        (self.slots[slot].hulls, self.slots[slot].upload) = (None, None);
        Ok(())
    }

    /// Says that a slot's command buffer will never be submitted, so that the next frame repeats
    /// its uploads. Frames that were prepared after it must be abandoned too.
    ///
    /// # Safety
    /// That command buffer must not have been submitted, and never be.
    pub unsafe fn abandon(&mut self, slot: usize) -> Result<(), MaskError> {
        self.prepared(slot)?;
        if let Some((before, ..)) = self.slots[slot].upload {
            self.hulls.revision = self.hulls.revision.min(before);
        }
        unsafe { self.release(slot) }
    }
}
