//! The renderer as a host of [`Mask`]: all that it takes to embed the library is here.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, PoisonError};

use ash::vk;
use gpu_allocator::MemoryLocation;

use super::RenderError;
use super::context::FrameContext;
use super::instance::{Instance, asset_key};
use super::targets::LIGHT_FORMAT;
use crate::gpu::{self, Commands, Gpu};
use crate::mask::{
    Allocator, Host, HullId, LidKind, LidPipeline, LidView, Mask, MaskError, MaskOptions, Memory, MemoryRequest, Target,
};
use crate::scene::Asset;

pub struct MaskHost {
    lids: HashMap<(LidKind, u32), LidPipeline>,
    pub mask: Mask,
    hulls: HashMap<usize, (HullId, Arc<Asset>)>,
    // Dropped last, so that the device outlives the mask.
    gpu: Arc<Gpu>,
}

impl MaskHost {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self, MaskError> {
        let mut host = Host::new(gpu.instance(), gpu.physical_device(), gpu.device());
        host.debug_utils = gpu.has_debug_utils();
        host.allocator = Some(Arc::new(SharedAllocator { gpu: Arc::clone(gpu), allocations: Mutex::default() }));
        // SAFETY: `gpu` is kept, and the renderer waits for its frames before it drops a mask.
        let mask = unsafe { Mask::new(&host, &MaskOptions::default()) }?;
        Ok(Self { lids: HashMap::new(), mask, hulls: HashMap::new(), gpu: Arc::clone(gpu) })
    }

    /// Gives the mask this frame's boats, in the order of the instances, and returns its descriptor set.
    pub fn prepare(
        &mut self,
        commands: &mut Commands,
        context: &FrameContext,
    ) -> Result<vk::DescriptorSet, RenderError> {
        self.place(context)?;
        // SAFETY: the commands are outside any pass, and their slot's last frame has finished.
        Ok(unsafe { self.mask.prepare(commands.raw(), commands.slot()) }?)
    }

    fn place(&mut self, context: &FrameContext) -> Result<(), MaskError> {
        let mut before = std::mem::take(&mut self.hulls);
        self.hulls.extend(context.batches().filter_map(|batch| before.remove_entry(&asset_key(&batch[0].boat.asset))));
        before.into_values().try_for_each(|(id, _)| self.mask.remove_hull(id))?;
        for batch in context.batches().filter(|batch| batch.iter().any(Instance::is_masked)) {
            let asset = &batch[0].boat.asset;
            if let Some(hull) = asset.hull().filter(|_| !self.hulls.contains_key(&asset_key(asset))) {
                self.hulls.insert(asset_key(asset), (self.mask.add_hull(Arc::clone(hull))?, Arc::clone(asset)));
            }
        }
        let boats = context.batches().flat_map(|batch| {
            let hull = self.hulls.get(&asset_key(&batch[0].boat.asset)).map(|held| held.0);
            batch
                .iter()
                .filter(|instance| instance.is_masked())
                .filter_map(move |instance| Some(instance.for_mask(hull?)))
        });
        self.mask.set_boats(context.eye.position.into(), boats)
    }

    pub fn draw_lids(&mut self, commands: &Commands, context: &FrameContext, kind: LidKind) -> Result<(), MaskError> {
        let samples = context.settings.msaa;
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
        let [width, height] = context.eye.size;
        let view = LidView {
            view_projections: &[context.eye.view_projection().to_cols_array_2d()],
            viewport: context.eye.viewport(context.eye.size),
            scissor: vk::Extent2D { width, height }.into(),
        };
        // SAFETY: the commands are inside the scene's pass, which the target describes.
        unsafe { self.mask.draw_lids(commands.raw(), commands.slot(), pipeline, &view) }
    }
}

/// Gives the mask its memory from the renderer's own allocator.
struct SharedAllocator {
    gpu: Arc<Gpu>,
    allocations: Mutex<HashMap<(vk::DeviceMemory, u64), gpu::Memory>>,
}

// SAFETY: each allocation meets its request, and is kept until it is freed.
unsafe impl Allocator for SharedAllocator {
    fn allocate(&self, request: &MemoryRequest) -> Result<Memory, vk::Result> {
        let location = if request.mapped { MemoryLocation::CpuToGpu } else { MemoryLocation::GpuOnly };
        let held = gpu::Memory::new(&self.gpu, request.name, request.requirements, location, request.linear);
        let held = held.map_err(|_| vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)?;
        let mapped = held.allocation.mapped_ptr().map_or(std::ptr::null_mut(), |mapped| mapped.as_ptr());
        // SAFETY: the mask only binds the block, and never frees or maps it.
        let (memory, offset) = (unsafe { held.allocation.memory() }, held.allocation.offset());
        self.allocations.lock().unwrap_or_else(PoisonError::into_inner).insert((memory, offset), held);
        Ok(Memory { memory, offset, mapped, token: 0 })
    }

    unsafe fn free(&self, memory: &Memory) {
        self.allocations.lock().unwrap_or_else(PoisonError::into_inner).remove(&(memory.memory, memory.offset));
    }
}
