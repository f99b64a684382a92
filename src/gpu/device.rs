//! The logical device, its queues and its allocator.

use std::ffi::CString;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ash::{ext, khr, vk};
use gpu_allocator::AllocationSizes;
use gpu_allocator::vulkan::{Allocator, AllocatorCreateDesc};

use super::adapter::{self, Adapter};
use super::instance::Instance;
use super::loader::system_loader;
use super::surface::Surface;
use super::{DeviceInfo, During, GpuError, Messages, Window};

/// Every device with `samplerAnisotropy` allows at least 16.
const ANISOTROPY: f32 = 8.0;

/// How to open a [`Gpu`].
#[derive(Clone, Debug, Default)]
pub struct GpuOptions {
    /// Turns on the Khronos validation layer, with synchronisation validation. See [`Gpu::messages`].
    pub validate: bool,
    /// The index of a device or a part of its name. By default, the fastest kind that can do the job.
    pub device: Option<String>,
}

/// A device with dynamic rendering, synchronization2 and one graphics queue.
pub struct Gpu {
    // Fields drop in order: memory, then the device, then the instance.
    allocator: Arc<Mutex<Allocator>>,
    device: Device,
    pub(super) debug_utils: Option<ext::debug_utils::Device>,
    pub(super) adapter: Adapter,
    queue: Mutex<vk::Queue>,
    /// Used under the lock of `queue`, which it usually is.
    pub(super) present_queue: vk::Queue,
    pub(super) instance: Arc<Instance>,
}

struct Device(ash::Device);

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: every child object holds the `Gpu`, so none is left.
        unsafe { self.0.destroy_device(None) };
    }
}

impl Gpu {
    /// Opens a device for offscreen rendering, which needs no display.
    pub fn new(options: &GpuOptions) -> Result<Arc<Self>, GpuError> {
        Self::with_entry(system_loader()?, options)
    }

    /// The same, through a loader of one's own.
    pub fn with_entry(entry: ash::Entry, options: &GpuOptions) -> Result<Arc<Self>, GpuError> {
        Self::open(Arc::new(Instance::new(entry, options.validate, None)?), options, None)
    }

    /// Opens a device that can also present to `window`.
    pub fn for_window(options: &GpuOptions, window: Arc<dyn Window>) -> Result<Arc<Self>, GpuError> {
        let display = window.display_handle()?.as_raw();
        let instance = Arc::new(Instance::new(system_loader()?, options.validate, Some(display))?);
        let surface = Surface::new(&instance, window)?;
        Self::open(instance, options, Some(&surface))
    }

    fn open(instance: Arc<Instance>, options: &GpuOptions, surface: Option<&Surface>) -> Result<Arc<Self>, GpuError> {
        let adapter = adapter::choose(&Adapter::all(&instance, surface)?, options.device.as_deref())?.clone();
        let mut families = vec![adapter.graphics_family, adapter.present_family];
        families.dedup();
        let queue = |family| vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0]);
        let queues: Vec<_> = families.into_iter().map(queue).collect();
        let mut extensions = if adapter.is_older { adapter::PROMOTED.to_vec() } else { Vec::new() };
        extensions.extend(surface.map(|_| khr::swapchain::NAME));
        extensions.extend(adapter.is_portability_subset.then_some(khr::portability_subset::NAME));
        let extensions: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
        let mut dynamic_rendering = vk::PhysicalDeviceDynamicRenderingFeatures::default().dynamic_rendering(true);
        let mut synchronization2 = vk::PhysicalDeviceSynchronization2Features::default().synchronization2(true);
        let mut info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&adapter.features)
            .push_next(&mut dynamic_rendering)
            .push_next(&mut synchronization2);
        // On MoltenVK even a shadow sampler is a feature, so all that it has are turned on.
        let mut subset = vk::PhysicalDevicePortabilitySubsetFeaturesKHR::default();
        if adapter.is_portability_subset {
            let mut query = vk::PhysicalDeviceFeatures2::default().push_next(&mut subset);
            // SAFETY: the adapter has the extension.
            unsafe { instance.raw.get_physical_device_features2(adapter.raw, &mut query) };
            info = info.push_next(&mut subset);
        }
        // SAFETY: the adapter offers all that is asked for.
        let device = unsafe { instance.raw.create_device(adapter.raw, &info, None) }.during("the device")?;
        let device = Device(if adapter.is_older { with_promoted(&instance.raw, &device) } else { device });
        // SAFETY: the device has one queue of each family.
        let [queue, present_queue] = [adapter.graphics_family, adapter.present_family]
            .map(|family| unsafe { device.0.get_device_queue(family, 0) });

        // Blocks start small and grow, so that a thumbnail does not reserve what a 4K picture needs.
        const MIB: u64 = 1 << 20;
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.raw.clone(),
            device: device.0.clone(),
            physical_device: adapter.raw,
            debug_settings: Default::default(),
            buffer_device_address: false,
            allocation_sizes: AllocationSizes::new(16 * MIB, 8 * MIB).with_max_device_memblock_size(256 * MIB),
        })
        .map_err(|source| GpuError::Memory { name: "the allocator".into(), source })?;

        let gpu = Self {
            allocator: Arc::new(Mutex::new(allocator)),
            debug_utils: instance.has_debug_utils.then(|| ext::debug_utils::Device::new(&instance.raw, &device.0)),
            device,
            adapter,
            queue: Mutex::new(queue),
            present_queue,
            instance,
        };
        // SAFETY: both queues are the new device's.
        unsafe {
            gpu.name(present_queue, "present queue");
            gpu.name(queue, "graphics queue");
        }
        Ok(Arc::new(gpu))
    }

    /// The device's name, driver and limits.
    pub fn info(&self) -> &DeviceInfo {
        &self.adapter.info
    }

    /// The validation messages. There are none unless [`GpuOptions::validate`] is set.
    pub fn messages(&self) -> Messages {
        self.instance.messages.clone()
    }

    /// The loader's entry points.
    pub fn entry(&self) -> &ash::Entry {
        &self.instance.entry
    }

    /// The instance.
    pub fn instance(&self) -> &ash::Instance {
        &self.instance.raw
    }

    /// The physical device.
    pub fn physical_device(&self) -> vk::PhysicalDevice {
        self.adapter.raw
    }

    /// The device.
    pub fn device(&self) -> &ash::Device {
        &self.device.0
    }

    /// The allocator. Drop any clone of it before the `Gpu`.
    pub fn allocator(&self) -> &Arc<Mutex<Allocator>> {
        &self.allocator
    }

    /// The graphics queue, locked. Hold the guard while you submit to it, and no longer.
    pub fn queue(&self) -> MutexGuard<'_, vk::Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The family of the graphics queue.
    pub fn queue_family(&self) -> u32 {
        self.adapter.graphics_family
    }

    /// Whether `VK_EXT_debug_utils` is enabled.
    pub fn has_debug_utils(&self) -> bool {
        self.debug_utils.is_some()
    }

    /// Waits until the device has nothing left to do.
    pub fn wait_idle(&self) -> Result<(), GpuError> {
        let _queues = self.queue();
        // SAFETY: the queues are locked.
        unsafe { self.device().device_wait_idle() }.during("waiting for the device")
    }

    /// Names an object of this device, for validation messages, RenderDoc and Nsight.
    ///
    /// # Safety
    /// The object must be alive, and of this device.
    pub unsafe fn name(&self, object: impl vk::Handle, name: &str) {
        if let Some(debug_utils) = &self.debug_utils {
            let name = label_text(name);
            let info = vk::DebugUtilsObjectNameInfoEXT::default().object_handle(object).object_name(&name);
            // SAFETY: the object is alive. A name is only an aid, so a failure is not an error.
            let _ = unsafe { debug_utils.set_debug_utils_object_name(&info) };
        }
    }

    /// The format of depth with stencil that it can draw to and sample.
    pub fn depth_format(&self) -> vk::Format {
        self.adapter.depth_format
    }

    /// The anisotropy to filter textures with. On a CPU it costs more than it is worth.
    pub(crate) fn anisotropy(&self) -> Option<f32> {
        (self.adapter.features.sampler_anisotropy == vk::TRUE && !self.info().is_software()).then_some(ANISOTROPY)
    }
}

/// A table that has the extensions' functions in the places of Vulkan 1.3's.
fn with_promoted(instance: &ash::Instance, device: &ash::Device) -> ash::Device {
    let promoted = ash::DeviceFnV1_3::load(|name| {
        let name = label_text(&format!("{}KHR", name.to_string_lossy()));
        // SAFETY: the device is alive.
        let found = unsafe { instance.get_device_proc_addr(device.handle(), name.as_ptr()) };
        found.map_or(std::ptr::null(), |function| function as _)
    });
    let (v1_0, v1_1, v1_2) = (device.fp_v1_0().clone(), device.fp_v1_1().clone(), device.fp_v1_2().clone());
    ash::Device::from_parts_1_3(device.handle(), v1_0, v1_1, v1_2, promoted)
}

/// Names come from users' files, and may hold the one byte that C cannot.
pub(super) fn label_text(name: &str) -> CString {
    CString::new(name.replace('\0', " ")).unwrap_or_default()
}
