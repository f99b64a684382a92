//! Where device memory comes from: the host's allocator, or straight from Vulkan.

use std::ffi::c_void;
use std::ptr;

use ash::vk;

/// A host's allocator of device memory.
///
/// # Safety
/// Memory must meet its request, and stay valid, and mapped if that was asked, until it is freed.
pub unsafe trait Allocator: Send + Sync {
    /// Finds memory. The library binds it.
    fn allocate(&self, request: &MemoryRequest) -> Result<Memory, vk::Result>;

    /// Takes memory back.
    ///
    /// # Safety
    /// It must have come from this allocator, and be in use no longer.
    unsafe fn free(&self, memory: &Memory);
}

/// What the library asks of an [`Allocator`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MemoryRequest<'a> {
    /// What the memory is for.
    pub name: &'a str,
    /// Its size and alignment. Every memory type named here is suitable.
    pub requirements: vk::MemoryRequirements,
    /// Whether it must be mapped. The types are then host-visible and coherent.
    pub mapped: bool,
    /// Always true: the library allocates only buffers.
    pub linear: bool,
    /// Whether its block must be allocated with `DEVICE_ADDRESS`. That is only asked of a host that set
    /// [`Host::device_address`](super::Host::device_address).
    pub device_address: bool,
}

/// What an [`Allocator`] gives.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    /// The block that holds it.
    pub memory: vk::DeviceMemory,
    /// Where it starts in that block.
    pub offset: vk::DeviceSize,
    /// Its first byte if it is mapped, or null.
    pub mapped: *mut c_void,
    /// Anything that helps the allocator to free it.
    pub token: u64,
}

// The pointer is only written through `&mut Buffer`.
unsafe impl Send for Memory {}
unsafe impl Sync for Memory {}

/// One Vulkan allocation a request. The library makes few: one for the hulls, two for each slot, and one for each frame that uploads.
pub(super) struct Dedicated(pub ash::Device);

unsafe impl Allocator for Dedicated {
    fn allocate(&self, request: &MemoryRequest) -> Result<Memory, vk::Result> {
        // Vulkan lists the plainer and the faster types first.
        let info = vk::MemoryAllocateInfo::default()
            .allocation_size(request.requirements.size)
            .memory_type_index(request.requirements.memory_type_bits.trailing_zeros());
        let mut addressed = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let info = if request.device_address { info.push_next(&mut addressed) } else { info };
        let memory = unsafe { self.0.allocate_memory(&info, None) }?;
        let mut mapped = ptr::null_mut();
        if request.mapped {
            mapped = unsafe { self.0.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty()) }
                .inspect_err(|_| unsafe { self.0.free_memory(memory, None) })?;
        }
        Ok(Memory { memory, offset: 0, mapped, token: 0 })
    }

    unsafe fn free(&self, memory: &Memory) {
        unsafe { self.0.free_memory(memory.memory, None) };
    }
}
