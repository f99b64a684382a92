//! Ownership of Vulkan objects, and buffers.

use anyhow::{Context, Result};
use ash::vk;
use bytemuck::Pod;

use super::Gpu;

/// Vulkan objects that are destroyed together, last first.
pub struct Objects<'a> {
    /// Their device.
    pub gpu: &'a Gpu,
    undo: Vec<Box<dyn FnOnce() + 'a>>,
}

impl<'a> Objects<'a> {
    /// No objects yet.
    pub fn new(gpu: &'a Gpu) -> Self {
        Self { gpu, undo: Vec::new() }
    }

    /// Takes charge of a new object.
    pub fn keep<T: Copy + 'a>(
        &mut self,
        handle: T,
        destroy: unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks>),
    ) -> T {
        let device = &self.gpu.device;
        self.undo.push(Box::new(move || unsafe { destroy(device, handle, None) }));
        handle
    }

    /// A command buffer that can be recorded again.
    pub fn command_buffer(&mut self) -> Result<vk::CommandBuffer> {
        let Gpu { device, family, .. } = self.gpu;
        let info = vk::CommandPoolCreateInfo::default().flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER);
        let pool = unsafe { device.create_command_pool(&info.queue_family_index(*family), None) }?;
        let pool = self.keep(pool, ash::Device::destroy_command_pool);
        let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
        Ok(unsafe { device.allocate_command_buffers(&info) }?[0])
    }

    /// A fence that starts signalled.
    pub fn fence(&mut self) -> Result<vk::Fence> {
        let info = vk::FenceCreateInfo::default().flags(vk::FenceCreateFlags::SIGNALED);
        Ok(self.keep(unsafe { self.gpu.device.create_fence(&info, None) }?, ash::Device::destroy_fence))
    }

    /// A binary semaphore.
    pub fn semaphore(&mut self) -> Result<vk::Semaphore> {
        Ok(self
            .keep(unsafe { self.gpu.device.create_semaphore(&<_>::default(), None) }?, ash::Device::destroy_semaphore))
    }

    /// The layout of a set that has storage buffers alone.
    pub fn set_layout(
        &mut self,
        bindings: &[vk::DescriptorSetLayoutBinding],
        flags: vk::DescriptorSetLayoutCreateFlags,
    ) -> Result<vk::DescriptorSetLayout> {
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(bindings).flags(flags);
        let layout = unsafe { self.gpu.device.create_descriptor_set_layout(&info, None) }?;
        Ok(self.keep(layout, ash::Device::destroy_descriptor_set_layout))
    }

    /// A set of such a layout, which has up to 16 buffers.
    pub fn set(&mut self, layout: vk::DescriptorSetLayout) -> Result<vk::DescriptorSet> {
        let (device, layouts) = (&self.gpu.device, [layout]);
        let sizes = [vk::DescriptorPoolSize { ty: vk::DescriptorType::STORAGE_BUFFER, descriptor_count: 16 }];
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let pool =
            self.keep(unsafe { device.create_descriptor_pool(&info, None) }?, ash::Device::destroy_descriptor_pool);
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
        Ok(unsafe { device.allocate_descriptor_sets(&info) }?[0])
    }

    /// A device-local image, and a view of all of it.
    pub fn image(
        &mut self,
        info: &vk::ImageCreateInfo,
        aspects: vk::ImageAspectFlags,
    ) -> Result<(vk::Image, vk::ImageView)> {
        let device = &self.gpu.device;
        let image = self.keep(unsafe { device.create_image(info, None) }?, ash::Device::destroy_image);
        let memory =
            self.memory(unsafe { device.get_image_memory_requirements(image) }, vk::MemoryPropertyFlags::DEVICE_LOCAL)?;
        unsafe { device.bind_image_memory(image, memory, 0) }?;
        Ok((image, self.view(image, info.format, aspects, 0..info.array_layers)?))
    }

    /// A view of some layers of an image.
    pub fn view(
        &mut self,
        image: vk::Image,
        format: vk::Format,
        aspects: vk::ImageAspectFlags,
        layers: std::ops::Range<u32>,
    ) -> Result<vk::ImageView> {
        let range = vk::ImageSubresourceRange::default().aspect_mask(aspects).level_count(1);
        let info = vk::ImageViewCreateInfo::default()
            .image(image)
            .view_type(vk::ImageViewType::TYPE_2D_ARRAY)
            .format(format)
            .subresource_range(range.base_array_layer(layers.start).layer_count(layers.len() as u32));
        Ok(self.keep(unsafe { self.gpu.device.create_image_view(&info, None) }?, ash::Device::destroy_image_view))
    }

    fn memory(&mut self, needs: vk::MemoryRequirements, flags: vk::MemoryPropertyFlags) -> Result<vk::DeviceMemory> {
        let Gpu { instance, physical_device, device, .. } = self.gpu;
        let types = unsafe { instance.get_physical_device_memory_properties(*physical_device) }.memory_types;
        let fits = |&index: &u32| {
            needs.memory_type_bits >> index & 1 == 1 && types[index as usize].property_flags.contains(flags)
        };
        let index = (0..32).find(fits).context("no suitable memory type")?;
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        Ok(self.keep(unsafe { device.allocate_memory(&info, None) }?, ash::Device::free_memory))
    }
}

impl Drop for Objects<'_> {
    fn drop(&mut self) {
        self.undo.drain(..).rev().for_each(|undo| undo());
    }
}

/// A mapped array.
pub struct Buffer<'a, T> {
    /// The Vulkan buffer.
    pub handle: vk::Buffer,
    /// The number of items.
    pub count: usize,
    mapped: *mut T,
    _objects: Objects<'a>,
}

impl<'a, T: Pod> Buffer<'a, T> {
    /// A buffer that holds a copy of `items`.
    pub fn new(gpu: &'a Gpu, usage: vk::BufferUsageFlags, items: &[T]) -> Result<Self> {
        let (device, mut objects) = (&gpu.device, Objects::new(gpu));
        let info = vk::BufferCreateInfo::default().size(size_of_val(items).max(1) as u64).usage(usage);
        let handle = objects.keep(unsafe { device.create_buffer(&info, None) }?, ash::Device::destroy_buffer);
        let flags = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let memory = objects.memory(unsafe { device.get_buffer_memory_requirements(handle) }, flags)?;
        unsafe { device.bind_buffer_memory(handle, memory, 0) }?;
        let mapped = unsafe { device.map_memory(memory, 0, vk::WHOLE_SIZE, <_>::default()) }?.cast();
        let mut buffer = Self { handle, count: items.len(), mapped, _objects: objects };
        buffer.items().copy_from_slice(items);
        Ok(buffer)
    }

    /// The items. The GPU must have finished with them.
    pub fn items(&mut self) -> &mut [T] {
        unsafe { std::slice::from_raw_parts_mut(self.mapped, self.count) }
    }
}
