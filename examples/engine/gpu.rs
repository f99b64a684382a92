//! An instance and a device, under the validation layer.

use std::ffi::{CStr, c_char, c_void};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use ash::ext::debug_utils;
use ash::khr::{dynamic_rendering, portability_enumeration, portability_subset, swapchain, synchronization2};
use ash::vk;

use super::Objects;

const LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// What to ask of Vulkan.
#[derive(Clone, Copy)]
pub struct Setup {
    /// The API version.
    pub version: u32,
    /// Whether to run under the validation layer.
    pub validate: bool,
    /// Whether to enable multiview.
    pub multiview: bool,
    /// Whether shaders may index arrays of storage buffers, and use device addresses.
    pub bindless: bool,
    /// Any more device extensions.
    pub extensions: &'static [&'static CStr],
    /// The instance extensions that a window needs, if there is one.
    pub window_extensions: &'static [*const c_char],
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            version: vk::API_VERSION_1_3,
            validate: true,
            multiview: false,
            bindless: false,
            extensions: &[],
            window_extensions: &[],
        }
    }
}

/// A device with one queue, and by default no feature but dynamic rendering and synchronization2.
pub struct Gpu {
    /// The loader.
    pub entry: ash::Entry,
    /// The instance. It has debug utils.
    pub instance: ash::Instance,
    /// The physical device.
    pub physical_device: vk::PhysicalDevice,
    /// The device.
    pub device: ash::Device,
    /// Its commands for dynamic rendering, by the names that Vulkan 1.2 has too.
    pub rendering: dynamic_rendering::Device,
    /// The same for synchronization2.
    pub sync: synchronization2::Device,
    /// The graphics queue's family.
    pub family: u32,
    /// The graphics queue.
    pub queue: vk::Queue,
}

impl Gpu {
    /// Makes a device, runs `work` and destroys the device. Any validation message is an error.
    pub fn with<T>(setup: &Setup, work: impl FnOnce(&Gpu) -> Result<T>) -> Result<T> {
        let messages = Mutex::new(Vec::<String>::new());
        let entry = unsafe { ash::Entry::load() }.context("no Vulkan loader: install one, or the Vulkan SDK")?;
        let instance = create_instance(&entry, setup)?;
        let debug = debug_utils::Instance::new(&entry, &instance);
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(
                vk::DebugUtilsMessageSeverityFlagsEXT::WARNING | vk::DebugUtilsMessageSeverityFlagsEXT::ERROR,
            )
            .message_type(
                vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION | vk::DebugUtilsMessageTypeFlagsEXT::PERFORMANCE,
            )
            .pfn_user_callback(Some(collect))
            .user_data((&raw const messages).cast_mut().cast());
        let messenger = unsafe { debug.create_debug_utils_messenger(&info, None) }?;

        let outcome = Self::new(entry.clone(), instance.clone(), setup).and_then(|gpu| {
            let outcome = work(&gpu);
            unsafe { gpu.device.destroy_device(None) };
            outcome
        });
        unsafe { debug.destroy_debug_utils_messenger(messenger, None) };
        unsafe { instance.destroy_instance(None) };
        let messages = messages.into_inner()?;
        ensure!(messages.is_empty(), "the validation layer said:\n{}", messages.join("\n"));
        outcome
    }

    fn new(entry: ash::Entry, instance: ash::Instance, setup: &Setup) -> Result<Self> {
        let suitable = |physical_device| {
            let version = unsafe { instance.get_physical_device_properties(physical_device) }.api_version;
            let families = unsafe { instance.get_physical_device_queue_family_properties(physical_device) };
            let wanted = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
            let family = families.iter().position(|family| family.queue_flags.contains(wanted))?;
            (version >= setup.version).then_some((physical_device, family as u32))
        };
        let found = unsafe { instance.enumerate_physical_devices() }?.into_iter().find_map(suitable);
        let (physical_device, family) = found.context("no Vulkan 1.3 device: install or update a driver")?;

        let mut extensions = vec![dynamic_rendering::NAME.as_ptr(), synchronization2::NAME.as_ptr()];
        extensions.extend(setup.extensions.iter().map(|name| name.as_ptr()));
        if !setup.window_extensions.is_empty() {
            extensions.push(swapchain::NAME.as_ptr());
        }
        let offered = unsafe { instance.enumerate_device_extension_properties(physical_device) }?;
        extensions.extend(if_offered(&offered, portability_subset::NAME));
        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
        let mut rendering = vk::PhysicalDeviceDynamicRenderingFeatures::default().dynamic_rendering(true);
        let mut sync = vk::PhysicalDeviceSynchronization2Features::default().synchronization2(true);
        let mut multiview = vk::PhysicalDeviceMultiviewFeatures::default().multiview(setup.multiview);
        let mut address =
            vk::PhysicalDeviceBufferDeviceAddressFeatures::default().buffer_device_address(setup.bindless);
        let features =
            vk::PhysicalDeviceFeatures::default().shader_storage_buffer_array_dynamic_indexing(setup.bindless);
        let info = vk::DeviceCreateInfo::default()
            .enabled_features(&features)
            .push_next(&mut address)
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .push_next(&mut rendering)
            .push_next(&mut sync)
            .push_next(&mut multiview);
        let device = unsafe { instance.create_device(physical_device, &info, None) }?;
        Ok(Self {
            rendering: dynamic_rendering::Device::new(&instance, &device),
            sync: synchronization2::Device::new(&instance, &device),
            queue: unsafe { device.get_device_queue(family, 0) },
            entry,
            instance,
            physical_device,
            device,
            family,
        })
    }

    /// Records commands, submits them and waits.
    pub fn run(&self, record: impl FnOnce(vk::CommandBuffer) -> Result<()>) -> Result<()> {
        let mut objects = Objects::new(self);
        let commands = [objects.command_buffer()?];
        unsafe { self.device.begin_command_buffer(commands[0], &<_>::default()) }?;
        record(commands[0])?;
        unsafe {
            self.device.end_command_buffer(commands[0])?;
            self.device.queue_submit(
                self.queue,
                &[vk::SubmitInfo::default().command_buffers(&commands)],
                <_>::default(),
            )?;
            Ok(self.device.queue_wait_idle(self.queue)?)
        }
    }

    /// Changes an image's layout, after all earlier work and before all later work.
    pub fn transition(
        &self,
        commands: vk::CommandBuffer,
        (image, aspects): (vk::Image, vk::ImageAspectFlags),
        [from, to]: [vk::ImageLayout; 2],
    ) {
        let whole = vk::ImageSubresourceRange::default().aspect_mask(aspects).level_count(1);
        let barrier = [vk::ImageMemoryBarrier2::default()
            .image(image)
            .subresource_range(whole.layer_count(vk::REMAINING_ARRAY_LAYERS))
            .old_layout(from)
            .src_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .src_access_mask(vk::AccessFlags2::MEMORY_WRITE)
            .new_layout(to)
            .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .dst_access_mask(vk::AccessFlags2::MEMORY_READ | vk::AccessFlags2::MEMORY_WRITE)];
        unsafe {
            self.sync.cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().image_memory_barriers(&barrier))
        };
    }

    /// Lets the CPU read what earlier commands wrote.
    pub fn show_to_host(&self, commands: vk::CommandBuffer) {
        let barrier = [vk::MemoryBarrier2::default()
            .src_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .src_access_mask(vk::AccessFlags2::MEMORY_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags2::HOST)
            .dst_access_mask(vk::AccessFlags2::HOST_READ)];
        unsafe { self.sync.cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().memory_barriers(&barrier)) };
    }

    /// A format with depth and stencil. Vulkan promises one of two, but not which.
    pub fn depth_stencil_format(&self) -> vk::Format {
        let format = vk::Format::D32_SFLOAT_S8_UINT;
        let properties = unsafe { self.instance.get_physical_device_format_properties(self.physical_device, format) };
        match properties.optimal_tiling_features.contains(vk::FormatFeatureFlags::DEPTH_STENCIL_ATTACHMENT) {
            true => format,
            false => vk::Format::D24_UNORM_S8_UINT,
        }
    }
}

fn create_instance(entry: &ash::Entry, setup: &Setup) -> Result<ash::Instance> {
    let application = vk::ApplicationInfo::default().api_version(setup.version);
    let mut extensions = [&[debug_utils::NAME.as_ptr()], setup.window_extensions].concat();
    let mut features = vk::ValidationFeaturesEXT::default()
        .enabled_validation_features(&[vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION]);
    let layers = [LAYER.as_ptr()];
    let mut info = vk::InstanceCreateInfo::default().application_info(&application);
    let offered = unsafe { entry.enumerate_instance_extension_properties(None) }?;
    if let Some(portability) = if_offered(&offered, portability_enumeration::NAME) {
        extensions.push(portability);
        info = info.flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
    }
    if setup.validate {
        extensions.push(ash::ext::validation_features::NAME.as_ptr());
        info = info.enabled_layer_names(&layers).push_next(&mut features);
    }
    unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) }
        .context("cannot start Vulkan: this example needs a driver and the validation layer")
}

fn if_offered(offered: &[vk::ExtensionProperties], name: &'static CStr) -> Option<*const c_char> {
    offered.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name)).then_some(name.as_ptr())
}

unsafe extern "system" fn collect(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT,
    messages: *mut c_void,
) -> vk::Bool32 {
    let (data, messages) = unsafe { (&*data, &*messages.cast::<Mutex<Vec<String>>>()) };
    if let (Some(message), Ok(mut messages)) = (unsafe { data.message_as_c_str() }, messages.lock()) {
        messages.push(message.to_string_lossy().into_owned());
    }
    vk::FALSE
}
