//! Buffers, and the memory that they own.

use std::slice;
use std::sync::Arc;

use ash::vk;

use super::allocator::{Allocator, Memory, MemoryRequest};
use super::error::{MaskError, failed, require};
use super::host::{Context, Owned};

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
