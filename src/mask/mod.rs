//! What a host embeds: the volume atlas, each frame's boats and the lid pipelines.
//!
//! The host keeps its device, queues, images and command buffers. Once a frame it calls
//! [`Mask::set_boats`], then [`Mask::prepare`] outside its render pass. Its water shader includes
//! [`SHADER_INCLUDE`], or it calls [`Mask::draw_lids`] between its solids and its sea.

mod atlas;
mod boat;
mod cover;
mod descriptors;
mod error;
mod fleet;
mod footprint;
mod grid;
mod host;
mod layout;
mod lid;
mod memory;
mod packer;
mod records;
mod resident;
mod slot;
mod target;

pub use boat::{Boat, HullId, Lid, LidKind, PushDown};
pub use cover::Cover;
pub use error::MaskError;
pub use fleet::{Fleet, Place};
pub use host::Host;
pub use lid::{LidPipeline, LidView};
pub use memory::{Allocator, Memory, MemoryRequest};
pub use target::{Stencil, Target};

use std::sync::Arc;

use ash::vk;

use crate::hull::Hull;
use atlas::Atlas;
use descriptors::Descriptors;
use error::require;
use host::Context;
use resident::{Frame, Layer, Resident, Upload};
use slot::{Buffers, Slot};

/// The text of `dryhull.glsl`, for a host's shader compiler. It is both GLSL and HLSL.
pub const SHADER_INCLUDE: &str = include_str!("../../shaders/dryhull.glsl");

/// The choices that last as long as a [`Mask`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MaskOptions {
    /// The direction of the sky in the host's world. By default, +Y.
    pub up: [f64; 3],
    /// The size of the image that holds all hulls, up to 1 GiB. By default 32 MiB, for some forty of them.
    pub atlas_bytes: u64,
    /// The first of the include's five bindings: `DRYHULL_BINDING` in the shader. By default, 0.
    pub first_binding: u32,
}

impl Default for MaskOptions {
    fn default() -> Self {
        Self { up: [0.0, 1.0, 0.0], atlas_bytes: 32 << 20, first_binding: 0 }
    }
}

/// Keeps a host's sea out of its boats. It never takes a queue, submits or waits.
pub struct Mask {
    fleet: Fleet,
    /// In step with the fleet's hulls.
    residents: Vec<Option<Resident>>,
    /// Removed hulls, with the last frame that may use each.
    retired: Vec<(Frame, Resident)>,
    slots: [Slot; Self::SLOTS],
    frame: Frame,
    /// The frame that gave the atlas its layout.
    first_frame: Option<Frame>,
    descriptors: Descriptors,
    atlas: Atlas,
    context: Arc<Context>,
}

impl Mask {
    /// Slots are numbered below this. One costs nothing until it is prepared.
    pub const SLOTS: usize = 16;

    /// Makes a mask with no hulls.
    ///
    /// # Safety
    /// The host's handles must be valid. The mask and its lid pipelines must be dropped before
    /// those are destroyed, and when no command buffer that they recorded into is pending.
    pub unsafe fn new(host: &Host, options: &MaskOptions) -> Result<Self, MaskError> {
        let context = unsafe { Context::new(host) }?;
        Ok(Self {
            fleet: Fleet::new(options.up)?,
            residents: Vec::new(),
            retired: Vec::new(),
            slots: Default::default(),
            frame: 0,
            first_frame: None,
            descriptors: Descriptors::new(&context, options.first_binding)?,
            atlas: Atlas::new(&context, options.atlas_bytes)?,
            context,
        })
    }

    /// Makes a hull available to boats at once. The next [`prepare`](Self::prepare) uploads it.
    pub fn add_hull(&mut self, hull: impl Into<Arc<Hull>>) -> Result<HullId, MaskError> {
        let resident = Resident::new(&self.context, &mut self.atlas, hull.into())?;
        let id = self.fleet.add_hull(resident.hull.clone());
        let index = id.index as usize;
        self.residents.resize_with(self.residents.len().max(index + 1), || None);
        self.residents[index] = Some(resident);
        Ok(id)
    }

    /// Removes a hull and the boats that use it. Frames in flight keep it: its memory comes back
    /// when each slot that may use it has been prepared again or [released](Self::release).
    pub fn remove_hull(&mut self, id: HullId) -> Result<(), MaskError> {
        self.fleet.remove_hull(id)?;
        self.retired.extend(self.residents[id.index as usize].take().map(|resident| (self.frame, resident)));
        self.free_retired();
        Ok(())
    }

    /// Replaces all boats, for the frames that are prepared from now on. Shader positions are
    /// relative to `origin`: in a large world, keep it near the camera.
    ///
    /// After an error every good boat is still placed, so the host may log it and draw the frame.
    /// With [`MaskError::AtlasFull`], some boats are drawn without their flooding or push-down.
    pub fn set_boats<'a>(
        &mut self,
        origin: [f64; 3],
        boats: impl IntoIterator<Item = Boat<'a>>,
    ) -> Result<(), MaskError> {
        let mut outcome = self.fleet.set_boats(origin, boats);
        for boat in self.fleet.boats.iter().flatten() {
            let needs = [(boat.levels.len() > 1, Layer::Labels), (boat.push_down.is_some(), Layer::Footprint)];
            for (needed, layer) in needs {
                if needed && let Some(resident) = &mut self.residents[boat.hull] {
                    outcome = outcome.and(resident.reserve(&mut self.atlas, layer));
                }
            }
        }
        outcome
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
    pub fn layout_bindings(&self) -> [vk::DescriptorSetLayoutBinding<'static>; 5] {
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
        let Self { context, atlas, descriptors, .. } = self;
        let (device, set, held) = (&context.device, descriptors.sets[slot], &mut self.slots[slot]);
        let upload = Upload::stage(context, &self.residents)?;
        let (buffers, grown) = held.stage(context, &self.fleet, &self.residents, atlas)?;
        if grown {
            unsafe { buffers.describe(device, atlas, set, descriptors.first_binding) };
        }

        let first_use = self.first_frame.is_none();
        let upload_hulls = || unsafe {
            atlas.upload(device, commands, first_use, upload.as_ref().map(Upload::texels));
            upload.iter().for_each(|upload| upload.copy_lids(device, commands));
        };
        let record = || unsafe {
            if first_use || upload.is_some() {
                context.labelled(commands, c"upload hulls", upload_hulls);
            }
            context.labelled(commands, c"upload boats", || buffers.copy(device, commands));
        };
        unsafe { context.labelled(commands, c"dryhull prepare", record) };

        self.frame += 1;
        let frame = self.frame;
        (held.frame, held.upload) = (Some(frame), upload);
        self.fillings().for_each(|filled| _ = filled.get_or_insert(frame));
        Ok(set)
    }

    /// Writes a prepared slot's descriptors to a set of the host's. Do so after each `prepare`.
    ///
    /// # Safety
    /// `set` must have the [`layout_bindings`](Self::layout_bindings), and be free to update.
    pub unsafe fn write_descriptors(&self, slot: usize, set: vk::DescriptorSet) -> Result<(), MaskError> {
        require(set != vk::DescriptorSet::null(), "the descriptor set is null")?;
        let (_, buffers) = self.prepared(slot)?;
        unsafe { buffers.describe(&self.context.device, &self.atlas, set, self.descriptors.first_binding) };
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

    /// Draws the lids of the pipeline's kind, one draw for each hull. Call it after the solids and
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
        let (slot, buffers) = self.prepared(slot)?;
        unsafe { pipeline.draw(&self.context, commands, view, &slot.lids.draws, buffers.lid_instances()) }
    }

    /// Says that a slot's frame has finished. [`prepare`](Self::prepare) implies it, so it is only
    /// needed for a slot that falls out of use, or to get a removed hull's room back sooner.
    ///
    /// # Safety
    /// All that used `slot` must have finished.
    pub unsafe fn release(&mut self, slot: usize) -> Result<(), MaskError> {
        require(slot < Self::SLOTS, "the slot is not below 16")?;
        (self.slots[slot].frame, self.slots[slot].upload) = (None, None);
        self.free_retired();
        Ok(())
    }

    /// Says that a slot's command buffer will never be submitted, so that the next frame repeats
    /// its uploads. Frames that were prepared after it must be abandoned too.
    ///
    /// # Safety
    /// That command buffer must not have been submitted, and never be.
    pub unsafe fn abandon(&mut self, slot: usize) -> Result<(), MaskError> {
        let frame = self.prepared(slot)?.0.frame;
        self.fillings().filter(|filled| **filled == frame).for_each(|filled| *filled = None);
        unsafe { self.release(slot) }
    }

    fn prepared(&self, slot: usize) -> Result<(&Slot, &Buffers), MaskError> {
        let slot = self.slots.get(slot).filter(|slot| slot.frame.is_some());
        slot.and_then(|slot| Some((slot, slot.buffers.as_ref()?))).ok_or(MaskError::Misuse("the slot is not prepared"))
    }

    /// For everything that is uploaded once, the frame that did so.
    fn fillings(&mut self) -> impl Iterator<Item = &mut Option<Frame>> {
        self.residents.iter_mut().flatten().flat_map(Resident::fillings).chain([&mut self.first_frame])
    }

    fn free_retired(&mut self) {
        self.retired.retain_mut(|(last, resident)| {
            let first = resident.fillings().filter_map(|filled| *filled).min();
            let mut in_flight = self.slots.iter().filter_map(|slot| slot.frame);
            let in_use = first.is_some_and(|first| in_flight.any(|frame| (first..=*last).contains(&frame)));
            if !in_use {
                resident.vacate(&mut self.atlas);
            }
            in_use
        });
    }
}
