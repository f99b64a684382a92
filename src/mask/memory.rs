//! Device memory, from the host's allocator or straight from Vulkan, and buffers in it.

use std::ffi::c_void;
use std::sync::Arc;
use std::{ptr, slice};

use ash::vk;

use super::MaskError;
use super::error::{failed, require};
use super::host::{Context, Owned};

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
    /// Whether it is for a buffer, and not for an image of optimal tiling.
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

/// The one owner of some [`Memory`].
pub(super) struct Allocation {
    allocator: Arc<dyn Allocator>,
    pub memory: Memory,
}

impl Allocation {
    pub fn new(context: &Context, mut request: MemoryRequest) -> Result<Self, MaskError> {
        // Vulkan promises a device-local type for every resource, and a coherent one for every
        // buffer. Offering no others means that nothing has to be flushed.
        let wanted = match request.mapped {
            true => vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT,
            false => vk::MemoryPropertyFlags::DEVICE_LOCAL,
        };
        let needs_feature = vk::MemoryPropertyFlags::PROTECTED | vk::MemoryPropertyFlags::DEVICE_COHERENT_AMD;
        let types = context.memory.memory_types_as_slice().iter().map(|kind| kind.property_flags).enumerate();
        let suitable = types.filter(|(_, flags)| flags.contains(wanted) && !flags.intersects(needs_feature));
        request.requirements.memory_type_bits &= suitable.fold(0, |bits, (index, _)| bits | 1 << index);
        require(request.requirements.memory_type_bits != 0, "the device has no suitable memory type")?;

        let memory = context.allocator.allocate(&request).map_err(failed("allocating device memory"))?;
        let allocation = Self { allocator: context.allocator.clone(), memory };
        require(memory.memory != vk::DeviceMemory::null(), "the allocator gave null memory")?;
        require(!request.mapped || !memory.mapped.is_null(), "the allocator did not map memory that must be mapped")?;
        Ok(allocation)
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        unsafe { self.allocator.free(&self.memory) };
    }
}

/// A buffer with its memory.
pub(super) struct Buffer {
    pub handle: Owned<vk::Buffer>,
    allocation: Allocation,
    pub size: usize,
    /// Its device address, if it is device-local and the host asked for those.
    pub address: Option<vk::DeviceAddress>,
}

impl Buffer {
    /// A device-local buffer, filled by copies.
    pub fn local(
        context: &Arc<Context>,
        name: &str,
        size: usize,
        usage: vk::BufferUsageFlags,
    ) -> Result<Self, MaskError> {
        Self::new(context, name, size, usage | vk::BufferUsageFlags::TRANSFER_DST, false)
    }

    fn new(
        context: &Arc<Context>,
        name: &str,
        size: usize,
        usage: vk::BufferUsageFlags,
        mapped: bool,
    ) -> Result<Self, MaskError> {
        let device = &context.device;
        let get_address = context.get_address.filter(|_| !mapped);
        let usage = get_address.map_or(usage, |_| usage | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS);
        let info = vk::BufferCreateInfo::default().size(size as u64).usage(usage);
        let handle = unsafe { device.create_buffer(&info, None) }.map_err(failed("vkCreateBuffer"))?;
        let handle = context.own(handle, name, ash::Device::destroy_buffer);
        let requirements = unsafe { device.get_buffer_memory_requirements(*handle) };
        let allocation = Allocation::new(
            context,
            MemoryRequest { name, requirements, mapped, linear: true, device_address: get_address.is_some() },
        )?;
        let Memory { memory, offset, .. } = allocation.memory;
        unsafe { device.bind_buffer_memory(*handle, memory, offset) }.map_err(failed("vkBindBufferMemory"))?;
        let info = vk::BufferDeviceAddressInfo::default().buffer(*handle);
        let address = get_address.map(|get| unsafe { get(device.handle(), &info) });
        Ok(Self { handle, allocation, size, address })
    }
}

/// A mapped buffer to copy from.
pub(super) struct Staging(Buffer);

impl Staging {
    pub fn new(context: &Arc<Context>, name: &str, size: usize) -> Result<Self, MaskError> {
        Buffer::new(context, name, size, vk::BufferUsageFlags::TRANSFER_SRC, true).map(Self)
    }

    pub fn handle(&self) -> vk::Buffer {
        *self.0.handle
    }

    /// Writes `items` at a byte offset. Mapped memory may be slow to read, so there is no way to.
    pub fn write<T: bytemuck::NoUninit>(&mut self, offset: usize, items: &[T]) {
        let bytes = bytemuck::cast_slice(items);
        let mapped = unsafe { slice::from_raw_parts_mut(self.0.allocation.memory.mapped.cast::<u8>(), self.0.size) };
        mapped[offset..][..bytes.len()].copy_from_slice(bytes);
    }
}
