//! Buffers and images, with their memory.

use std::cell::Cell;
use std::sync::{Arc, PoisonError};

use ash::vk;
use bytemuck::Pod;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};

use super::{Access, During, Gpu, GpuError, Owned};

/// An allocation that is freed when it is dropped.
pub(crate) struct Memory {
    gpu: Arc<Gpu>,
    pub allocation: Allocation,
}

impl Memory {
    pub fn new(
        gpu: &Arc<Gpu>,
        name: &str,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Self, GpuError> {
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let desc = AllocationCreateDesc { name, requirements, location, linear, allocation_scheme };
        let allocation = gpu.allocator().lock().unwrap_or_else(PoisonError::into_inner).allocate(&desc);
        let allocation = allocation.map_err(|source| GpuError::Memory { name: name.to_owned(), source })?;
        Ok(Self { gpu: Arc::clone(gpu), allocation })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        let allocation = std::mem::take(&mut self.allocation);
        // Freeing only fails for an allocation of another allocator.
        let _ = self.gpu.allocator().lock().unwrap_or_else(PoisonError::into_inner).free(allocation);
    }
}

/// A buffer. Unless it is `GpuOnly`, its memory is mapped and coherent.
pub struct Buffer {
    raw: Owned<vk::Buffer>,
    memory: Memory,
    size: usize,
}

impl Buffer {
    /// A buffer of `size` bytes, whose content is undefined.
    pub fn new(
        gpu: &Arc<Gpu>,
        name: &str,
        size: usize,
        usage: vk::BufferUsageFlags,
        location: MemoryLocation,
    ) -> Result<Self, GpuError> {
        // Vulkan has no empty buffers.
        let info = vk::BufferCreateInfo::default().size(size.max(16) as u64).usage(usage);
        // SAFETY: `info` holds no handle.
        let raw = unsafe { Owned::<vk::Buffer>::new(gpu, name, &info) }?;
        // SAFETY: the buffer was just created.
        let requirements = unsafe { gpu.device().get_buffer_memory_requirements(*raw) };
        let memory = Memory::new(gpu, name, requirements, location, true)?;
        // SAFETY: the memory meets the buffer's requirements.
        unsafe { gpu.device().bind_buffer_memory(*raw, memory.allocation.memory(), memory.allocation.offset()) }
            .during(name)?;
        Ok(Self { raw, memory, size })
    }

    /// A buffer that the CPU has filled with `data`.
    pub fn with<T: Pod>(gpu: &Arc<Gpu>, name: &str, data: &[T], usage: vk::BufferUsageFlags) -> Result<Self, GpuError> {
        let mut buffer = Self::new(gpu, name, size_of_val(data), usage, MemoryLocation::CpuToGpu)?;
        buffer.write(0, data);
        Ok(buffer)
    }

    /// The handle.
    pub fn raw(&self) -> vk::Buffer {
        *self.raw
    }

    /// The bytes that were asked for.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Overwrites a part of a mapped buffer that the device is not using.
    pub fn write<T: Pod>(&mut self, offset: usize, data: &[T]) {
        let mapped = self.memory.allocation.mapped_slice_mut().expect("only mapped buffers are written");
        mapped[offset..][..size_of_val(data)].copy_from_slice(bytemuck::cast_slice(data));
    }

    /// The content of a mapped buffer that the device has finished writing.
    pub fn read(&self) -> &[u8] {
        &self.memory.allocation.mapped_slice().expect("only mapped buffers are read")[..self.size]
    }
}

/// What an [`Image`] is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageDesc {
    /// The width and the height.
    pub size: [u32; 2],
    /// The format.
    pub format: vk::Format,
    /// How it will be used.
    pub usage: vk::ImageUsageFlags,
    /// Samples a pixel.
    pub samples: u32,
    /// Mip levels.
    pub levels: u32,
}

impl ImageDesc {
    /// An image with one sample and one mip level.
    pub fn new(size: [u32; 2], format: vk::Format, usage: vk::ImageUsageFlags) -> Self {
        Self { size, format, usage, samples: 1, levels: 1 }
    }

    /// Colour, depth, or depth and stencil, as the format has.
    pub fn aspects(&self) -> vk::ImageAspectFlags {
        match self.format {
            vk::Format::D16_UNORM | vk::Format::D32_SFLOAT => vk::ImageAspectFlags::DEPTH,
            vk::Format::D24_UNORM_S8_UINT | vk::Format::D32_SFLOAT_S8_UINT => {
                vk::ImageAspectFlags::DEPTH | vk::ImageAspectFlags::STENCIL
            }
            _ => vk::ImageAspectFlags::COLOR,
        }
    }
}

/// A 2D image, a view of all of it, and how it was last used.
pub struct Image {
    view: Owned<vk::ImageView>,
    raw: vk::Image,
    /// `None` for a swapchain's image.
    _owner: Option<(Owned<vk::Image>, Memory)>,
    /// What it was made from.
    pub desc: ImageDesc,
    pub(super) last: Cell<Access>,
}

impl Image {
    /// An image of optimal tiling, in memory of the device.
    pub fn new(gpu: &Arc<Gpu>, name: &str, desc: ImageDesc) -> Result<Self, GpuError> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(desc.format)
            .extent(vk::Extent3D { width: desc.size[0], height: desc.size[1], depth: 1 })
            .mip_levels(desc.levels)
            .array_layers(1)
            .samples(vk::SampleCountFlags::from_raw(desc.samples))
            .usage(desc.usage);
        // SAFETY: `info` holds no handle.
        let raw = unsafe { Owned::<vk::Image>::new(gpu, name, &info) }?;
        // SAFETY: the image was just created.
        let requirements = unsafe { gpu.device().get_image_memory_requirements(*raw) };
        let memory = Memory::new(gpu, name, requirements, MemoryLocation::GpuOnly, false)?;
        // SAFETY: the memory meets the image's requirements.
        unsafe { gpu.device().bind_image_memory(*raw, memory.allocation.memory(), memory.allocation.offset()) }
            .during(name)?;
        // SAFETY: the result owns the image.
        let image = unsafe { Self::borrowed(gpu, name, *raw, desc) }?;
        Ok(Self { _owner: Some((raw, memory)), ..image })
    }

    /// # Safety
    /// `raw` must be an image of `gpu` that has memory, matches `desc` and outlives the result.
    pub(super) unsafe fn borrowed(
        gpu: &Arc<Gpu>,
        name: &str,
        raw: vk::Image,
        desc: ImageDesc,
    ) -> Result<Self, GpuError> {
        let view = unsafe { view_of(gpu, name, raw, &desc, desc.aspects()) }?;
        Ok(Self { view, raw, _owner: None, desc, last: Cell::new(Access::NONE) })
    }

    /// The handle.
    pub fn raw(&self) -> vk::Image {
        self.raw
    }

    /// The view of all its aspects and mip levels.
    pub fn view(&self) -> vk::ImageView {
        *self.view
    }

    /// A view of the depth or the stencil alone, as a shader needs it.
    pub fn aspect_view(&self, name: &str, aspect: vk::ImageAspectFlags) -> Result<Owned<vk::ImageView>, GpuError> {
        // SAFETY: the image is alive, on the device of its own view.
        unsafe { view_of(self.view.gpu(), name, self.raw, &self.desc, aspect) }
    }

    pub(super) fn range(&self) -> vk::ImageSubresourceRange {
        whole(&self.desc, self.desc.aspects())
    }
}

fn whole(desc: &ImageDesc, aspects: vk::ImageAspectFlags) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default().aspect_mask(aspects).level_count(desc.levels).layer_count(1)
}

/// # Safety
/// `image` must be an image of `gpu` that has memory and matches `desc`.
unsafe fn view_of(
    gpu: &Arc<Gpu>,
    name: &str,
    image: vk::Image,
    desc: &ImageDesc,
    aspects: vk::ImageAspectFlags,
) -> Result<Owned<vk::ImageView>, GpuError> {
    let info = vk::ImageViewCreateInfo::default()
        .image(image)
        .view_type(vk::ImageViewType::TYPE_2D)
        .format(desc.format)
        .subresource_range(whole(desc, aspects));
    unsafe { Owned::new(gpu, name, &info) }
}
