//! One owner for each Vulkan object.

use std::ops::Deref;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;

use super::{During, Gpu, GpuError};

/// A named handle that is destroyed when it is dropped.
pub struct Owned<T: Child> {
    gpu: Arc<Gpu>,
    handle: T,
}

/// An object that a device creates from one structure, and destroys.
pub trait Child: vk::Handle + Copy {
    /// Its create-info structure.
    type Info<'a>;
    /// Calls its `vkCreate` function.
    ///
    /// # Safety
    /// `info` must be valid for the device.
    unsafe fn create(device: &ash::Device, info: &Self::Info<'_>) -> VkResult<Self>;
    /// Calls its `vkDestroy` function.
    ///
    /// # Safety
    /// The device must have created it, and no longer use it.
    unsafe fn destroy(self, device: &ash::Device);
}

impl<T: Child> Owned<T> {
    /// Creates the object, and names it.
    ///
    /// # Safety
    /// `info` must be valid for the device, as must every handle and pointer in it. So this is refused:
    ///
    /// ```compile_fail,E0133
    /// # use dryhull::{ash::vk, gpu::{Gpu, Owned}};
    /// fn view(gpu: &std::sync::Arc<Gpu>, image: vk::Image) {
    ///     _ = Owned::<vk::ImageView>::new(gpu, "view", &vk::ImageViewCreateInfo::default().image(image));
    /// }
    /// ```
    pub unsafe fn new(gpu: &Arc<Gpu>, name: &str, info: &T::Info<'_>) -> Result<Self, GpuError> {
        // SAFETY: the caller vouches for `info`, and the handle is then a new one of this device.
        let handle = unsafe { T::create(gpu.device(), info) }.during(name)?;
        unsafe { gpu.name(handle, name) };
        Ok(Self { gpu: Arc::clone(gpu), handle })
    }

    pub(super) fn gpu(&self) -> &Arc<Gpu> {
        &self.gpu
    }
}

impl<T: Child> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.handle
    }
}

impl<T: Child> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: this is the only owner, and whoever submitted work that uses it has waited.
        unsafe { self.handle.destroy(self.gpu.device()) };
    }
}

macro_rules! children {
    ($($handle:ident: $info:ident, $create:ident, $destroy:ident;)*) => {$(
        impl Child for vk::$handle {
            type Info<'a> = vk::$info<'a>;

            unsafe fn create(device: &ash::Device, info: &Self::Info<'_>) -> VkResult<Self> {
                unsafe { device.$create(info, None) }
            }

            unsafe fn destroy(self, device: &ash::Device) {
                unsafe { device.$destroy(self, None) }
            }
        }
    )*};
}

children! {
    Buffer: BufferCreateInfo, create_buffer, destroy_buffer;
    CommandPool: CommandPoolCreateInfo, create_command_pool, destroy_command_pool;
    DescriptorPool: DescriptorPoolCreateInfo, create_descriptor_pool, destroy_descriptor_pool;
    DescriptorSetLayout: DescriptorSetLayoutCreateInfo, create_descriptor_set_layout, destroy_descriptor_set_layout;
    Fence: FenceCreateInfo, create_fence, destroy_fence;
    Image: ImageCreateInfo, create_image, destroy_image;
    ImageView: ImageViewCreateInfo, create_image_view, destroy_image_view;
    PipelineLayout: PipelineLayoutCreateInfo, create_pipeline_layout, destroy_pipeline_layout;
    QueryPool: QueryPoolCreateInfo, create_query_pool, destroy_query_pool;
    Sampler: SamplerCreateInfo, create_sampler, destroy_sampler;
    Semaphore: SemaphoreCreateInfo, create_semaphore, destroy_semaphore;
    ShaderModule: ShaderModuleCreateInfo, create_shader_module, destroy_shader_module;
}

impl Child for vk::Pipeline {
    type Info<'a> = vk::GraphicsPipelineCreateInfo<'a>;

    unsafe fn create(device: &ash::Device, info: &Self::Info<'_>) -> VkResult<Self> {
        let created = unsafe { device.create_graphics_pipelines(vk::PipelineCache::null(), &[*info], None) };
        created.map(|pipelines| pipelines[0]).map_err(|(_, result)| result)
    }

    unsafe fn destroy(self, device: &ash::Device) {
        unsafe { device.destroy_pipeline(self, None) }
    }
}
