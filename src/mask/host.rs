//! The host's device, and ownership of the objects made on it.

use std::ffi::{CStr, CString};
use std::ops::Deref;
use std::sync::Arc;

use ash::ext::debug_utils;
use ash::vk;

use super::allocator::{Allocator, Dedicated};
use super::error::{MaskError, require};

/// The host's Vulkan. The library calls nothing but the function pointers in these tables.
#[derive(Clone)]
pub struct Host<'a> {
    /// The instance, of any Vulkan version.
    pub instance: &'a ash::Instance,
    /// The physical device that `device` was made from.
    pub physical_device: vk::PhysicalDevice,
    /// The device.
    pub device: &'a ash::Device,
    /// Whether the instance has `VK_EXT_debug_utils` enabled. Objects then get names, and commands labels.
    pub debug_utils: bool,
    /// Whether the device has `bufferDeviceAddress` enabled, and the host wants
    /// [`Mask::addresses`](super::Mask::addresses).
    pub device_address: bool,
    /// A cache for the lid pipelines, or null.
    pub pipeline_cache: vk::PipelineCache,
    /// Where device memory comes from. Without one, the library calls `vkAllocateMemory`.
    pub allocator: Option<Arc<dyn Allocator>>,
}

impl<'a> Host<'a> {
    /// A host with no debug utils, device addresses, pipeline cache or allocator.
    pub fn new(instance: &'a ash::Instance, physical_device: vk::PhysicalDevice, device: &'a ash::Device) -> Self {
        let pipeline_cache = vk::PipelineCache::null();
        Self {
            instance,
            physical_device,
            device,
            debug_utils: false,
            device_address: false,
            pipeline_cache,
            allocator: None,
        }
    }
}

/// What the library keeps of its [`Host`].
pub(super) struct Context {
    pub instance: ash::Instance,
    pub physical_device: vk::PhysicalDevice,
    pub device: ash::Device,
    pub pipeline_cache: vk::PipelineCache,
    pub allocator: Arc<dyn Allocator>,
    pub limits: vk::PhysicalDeviceLimits,
    pub memory: vk::PhysicalDeviceMemoryProperties,
    pub get_address: Option<vk::PFN_vkGetBufferDeviceAddress>,
    debug: Option<debug_utils::Device>,
}

impl Context {
    /// The size of a storage buffer that holds `needed` bytes, and as many as `wanted` if the device allows.
    pub fn storage_size(&self, needed: usize, wanted: usize) -> Result<usize, MaskError> {
        let most = self.limits.max_storage_buffer_range as usize;
        if needed > most {
            Err(MaskError::AtlasFull { bytes: needed })
        } else {
            Ok(wanted.max(4096).clamp(needed, most) & !15)
        }
    }

    /// # Safety
    /// The host's handles must be valid for as long as the context lives.
    pub unsafe fn new(host: &Host) -> Result<Arc<Self>, MaskError> {
        let Host { instance, physical_device, device, .. } = *host;
        require(physical_device != vk::PhysicalDevice::null(), "the physical device is null")?;
        let properties = unsafe { instance.get_physical_device_properties(physical_device) };
        let find = |name: &CStr| unsafe { instance.get_device_proc_addr(device.handle(), name.as_ptr()) };
        let has_debug_utils = || find(c"vkSetDebugUtilsObjectNameEXT").is_some();
        require(!host.debug_utils || has_debug_utils(), "debug_utils is set, but VK_EXT_debug_utils is not enabled")?;
        let names = [c"vkGetBufferDeviceAddressKHR", c"vkGetBufferDeviceAddress"];
        let get_address = host.device_address.then(|| names.into_iter().find_map(find)).flatten();
        require(
            get_address.is_some() == host.device_address,
            "device_address is set, but the device has no vkGetBufferDeviceAddress",
        )?;
        Ok(Arc::new(Self {
            instance: instance.clone(),
            physical_device,
            device: device.clone(),
            pipeline_cache: host.pipeline_cache,
            allocator: host.allocator.clone().unwrap_or_else(|| Arc::new(Dedicated(device.clone()))),
            limits: properties.limits,
            memory: unsafe { instance.get_physical_device_memory_properties(physical_device) },
            get_address: get_address.map(|found| unsafe {
                std::mem::transmute::<unsafe extern "system" fn(), vk::PFN_vkGetBufferDeviceAddress>(found)
            }),
            debug: host.debug_utils.then(|| debug_utils::Device::new(instance, device)),
        }))
    }

    pub fn name(&self, handle: impl vk::Handle, name: &str) {
        if let (Some(debug), Ok(name)) = (&self.debug, CString::new(format!("dryhull {name}"))) {
            let info = vk::DebugUtilsObjectNameInfoEXT::default().object_handle(handle).object_name(&name);
            // An object works as well without its name.
            _ = unsafe { debug.set_debug_utils_object_name(&info) };
        }
    }

    /// Names a new object, and destroys it when the result is dropped.
    pub fn own<T: vk::Handle + Copy>(self: &Arc<Self>, handle: T, name: &str, destroy: Destroy<T>) -> Owned<T> {
        self.name(handle, name);
        Owned { context: self.clone(), handle, destroy }
    }

    /// Puts a label around the commands that `record` records.
    ///
    /// # Safety
    /// `commands` must be recording.
    pub unsafe fn labelled(&self, commands: vk::CommandBuffer, label: &CStr, record: impl FnOnce()) {
        let Some(debug) = &self.debug else { return record() };
        unsafe { debug.cmd_begin_debug_utils_label(commands, &vk::DebugUtilsLabelEXT::default().label_name(label)) };
        record();
        unsafe { debug.cmd_end_debug_utils_label(commands) };
    }
}

type Destroy<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks>);

/// The one owner of a Vulkan object.
pub(super) struct Owned<T: Copy> {
    context: Arc<Context>,
    handle: T,
    destroy: Destroy<T>,
}

impl<T: Copy> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.handle
    }
}

impl<T: Copy> Drop for Owned<T> {
    fn drop(&mut self) {
        unsafe { (self.destroy)(&self.context.device, self.handle, None) };
    }
}
