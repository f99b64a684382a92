//! The renderer as a host of [`Mask`]: all that it takes to embed the library is here.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, PoisonError};

use ash::vk;
use gpu_allocator::MemoryLocation;

use super::RenderError;
use super::assets::key;
use super::cast::Actor;
use super::stage::Stage;
use super::targets::LIGHT_FORMAT;
use crate::gpu::{self, Commands, Gpu};
use crate::mask::{
    Allocator, Host, HullId, LidKind, LidPipeline, LidView, Mask, MaskError, MaskOptions, Memory, MemoryRequest, Target,
};
use crate::scene::Asset;

pub struct Masking {
    lids: HashMap<(LidKind, u32), LidPipeline>,
    pub mask: Mask,
    hulls: HashMap<usize, (HullId, Arc<Asset>)>,
    // Dropped last, so that the device outlives the mask.
    gpu: Arc<Gpu>,
}

impl Masking {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self, MaskError> {
        let mut host = Host::new(gpu.instance(), gpu.physical_device(), gpu.device());
        host.debug_utils = gpu.has_debug_utils();
        host.allocator = Some(Arc::new(Lender { gpu: Arc::clone(gpu), lent: Mutex::default() }));
        // SAFETY: `gpu` is kept, and the renderer waits for its frames before it drops a mask.
        let mask = unsafe { Mask::new(&host, &MaskOptions::default()) }?;
        Ok(Self { lids: HashMap::new(), mask, hulls: HashMap::new(), gpu: Arc::clone(gpu) })
    }

    /// Gives the mask this frame's boats, in the order of the actors, and returns its descriptor set.
    pub fn prepare(&mut self, commands: &mut Commands, stage: &Stage) -> Result<vk::DescriptorSet, RenderError> {
        self.place(stage)?;
        // SAFETY: the commands are outside any pass, and their slot's last frame has finished.
        Ok(unsafe { self.mask.prepare(commands.raw(), commands.slot()) }?)
    }

    fn place(&mut self, stage: &Stage) -> Result<(), MaskError> {
        let mut before = std::mem::take(&mut self.hulls);
        self.hulls.extend(stage.troupes().filter_map(|troupe| before.remove_entry(&key(&troupe[0].boat.asset))));
        before.into_values().try_for_each(|(id, _)| self.mask.remove_hull(id))?;
        for troupe in stage.troupes().filter(|troupe| troupe.iter().any(Actor::is_masked)) {
            let asset = &troupe[0].boat.asset;
            if let Some(hull) = asset.hull().filter(|_| !self.hulls.contains_key(&key(asset))) {
                self.hulls.insert(key(asset), (self.mask.add_hull(Arc::clone(hull))?, Arc::clone(asset)));
            }
        }
        let boats = stage.troupes().flat_map(|troupe| {
            let hull = self.hulls.get(&key(&troupe[0].boat.asset)).map(|held| held.0);
            troupe.iter().filter(|actor| actor.is_masked()).filter_map(move |actor| Some(actor.for_mask(hull?)))
        });
        self.mask.set_boats(stage.eye.position.into(), boats)
    }

    pub fn draw_lids(&mut self, commands: &Commands, stage: &Stage, kind: LidKind) -> Result<(), MaskError> {
        let samples = stage.settings.msaa;
        let pipeline = match self.lids.entry((kind, samples)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let mut target = Target::new(&[LIGHT_FORMAT], self.gpu.depth_format());
                target.stencil_format = target.depth_format;
                target.samples = vk::SampleCountFlags::from_raw(samples);
                target.reversed_z = true;
                // SAFETY: the device has dynamic rendering enabled.
                entry.insert(unsafe { self.mask.lid_pipeline(kind, &target) }?)
            }
        };
        let [width, height] = stage.eye.size;
        let view = LidView {
            view_projections: &[stage.eye.view_projection().to_cols_array_2d()],
            viewport: stage.eye.viewport(stage.eye.size),
            scissor: vk::Extent2D { width, height }.into(),
        };
        // SAFETY: the commands are inside the scene's pass, which the target describes.
        unsafe { self.mask.draw_lids(commands.raw(), commands.slot(), pipeline, &view) }
    }
}

/// Gives the mask its memory from the renderer's own allocator.
struct Lender {
    gpu: Arc<Gpu>,
    lent: Mutex<HashMap<(vk::DeviceMemory, u64), gpu::Memory>>,
}

// SAFETY: each allocation meets its request, and is kept until it is freed.
unsafe impl Allocator for Lender {
    fn allocate(&self, request: &MemoryRequest) -> Result<Memory, vk::Result> {
        let location = if request.mapped { MemoryLocation::CpuToGpu } else { MemoryLocation::GpuOnly };
        let held = gpu::Memory::new(&self.gpu, request.name, request.requirements, location, request.linear);
        let held = held.map_err(|_| vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)?;
        let mapped = held.allocation.mapped_ptr().map_or(std::ptr::null_mut(), |mapped| mapped.as_ptr());
        // SAFETY: the mask only binds the block, and never frees or maps it.
        let (memory, offset) = (unsafe { held.allocation.memory() }, held.allocation.offset());
        self.lent.lock().unwrap_or_else(PoisonError::into_inner).insert((memory, offset), held);
        Ok(Memory { memory, offset, mapped, token: 0 })
    }

    unsafe fn free(&self, memory: &Memory) {
        self.lent.lock().unwrap_or_else(PoisonError::into_inner).remove(&(memory.memory, memory.offset));
    }
}
