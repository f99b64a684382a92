//! Lists the physical devices, says what each lacks, and chooses one.

use std::ffi::CStr;

use ash::{khr, vk};

use super::instance::{self, Instance};
use super::loader::system_loader;
use super::surface::Surface;
use super::{During, GpuError};

/// The parts of Vulkan 1.3 that are used. MoltenVK, and any device under an older RenderDoc, have only these.
pub(super) const PROMOTED: [&CStr; 2] = [khr::dynamic_rendering::NAME, khr::synchronization2::NAME];

/// What this machine offers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// Every device, in the loader's order.
    pub devices: Vec<DeviceInfo>,
    /// The index of the device that offscreen rendering uses by default, if any can.
    pub preferred: Option<usize>,
    /// The version of the validation layer, if it is installed.
    pub validation_layer: Option<String>,
}

/// One physical device.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// Its place in the loader's list.
    pub index: usize,
    /// Its name.
    pub name: String,
    /// Discrete, integrated, virtual or a CPU.
    pub kind: vk::PhysicalDeviceType,
    /// The driver's name and version.
    pub driver: String,
    /// The Vulkan version that it supports.
    pub vulkan: String,
    /// The MSAA sample counts that the renderer can use on it.
    pub samples: Vec<u32>,
    /// The longest side of a picture.
    pub max_size: u32,
    /// What the renderer needs and the device lacks.
    pub missing: Vec<&'static str>,
}

impl DeviceInfo {
    /// Whether the CPU does the drawing.
    pub fn is_software(&self) -> bool {
        self.kind == vk::PhysicalDeviceType::CPU
    }
}

/// Looks at this machine's devices and layers, without creating a device.
pub fn survey() -> Result<Survey, GpuError> {
    let instance = Instance::new(system_loader()?, false, None)?;
    let adapters = Adapter::all(&instance, None)?;
    Ok(Survey {
        preferred: choose(&adapters, None).ok().map(|adapter| adapter.info.index),
        devices: adapters.into_iter().map(|adapter| adapter.info).collect(),
        validation_layer: instance::validation_layer(&instance.entry)?.map(version_text),
    })
}

#[derive(Clone)]
pub(super) struct Adapter {
    pub raw: vk::PhysicalDevice,
    pub info: DeviceInfo,
    pub limits: vk::PhysicalDeviceLimits,
    pub graphics_family: u32,
    pub present_family: u32,
    pub timestamp_bits: u32,
    pub depth_format: vk::Format,
    /// The optional features that it has and the renderer uses.
    pub features: vk::PhysicalDeviceFeatures,
    pub is_portability_subset: bool,
    /// Whether it is Vulkan 1.2, and so needs [`PROMOTED`].
    pub is_older: bool,
}

impl Adapter {
    pub fn all(instance: &Instance, surface: Option<&Surface>) -> Result<Vec<Self>, GpuError> {
        // SAFETY: the instance is alive.
        let devices = match unsafe { instance.raw.enumerate_physical_devices() } {
            Err(vk::Result::ERROR_INITIALIZATION_FAILED) => Vec::new(),
            result => result.during("listing devices")?,
        };
        if devices.is_empty() {
            return Err(GpuError::NoDriver);
        }
        // SAFETY: the instance has just listed each, and the surface was made from it.
        let describe = |(index, raw)| unsafe { Self::describe(&instance.raw, raw, index, surface) };
        devices.into_iter().enumerate().map(describe).collect()
    }

    /// # Safety
    /// `raw` and `surface` must be of `instance`.
    unsafe fn describe(
        instance: &ash::Instance,
        raw: vk::PhysicalDevice,
        index: usize,
        surface: Option<&Surface>,
    ) -> Result<Self, GpuError> {
        // SAFETY: queries of a device that the instance listed.
        let (properties, features, families, extensions) = unsafe {
            (
                instance.get_physical_device_properties(raw),
                instance.get_physical_device_features(raw),
                instance.get_physical_device_queue_family_properties(raw),
                instance.enumerate_device_extension_properties(raw).during("listing device extensions")?,
            )
        };
        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        if properties.api_version >= vk::API_VERSION_1_2 {
            let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
            // SAFETY: the structure is core in the version just checked.
            unsafe { instance.get_physical_device_properties2(raw, &mut chain) };
        }

        let draws = |family: &u32| families[*family as usize].queue_flags.contains(vk::QueueFlags::GRAPHICS);
        // SAFETY: the surface is of the same instance, and each family is one of those listed.
        let presents = |family: &u32| surface.is_none_or(|surface| unsafe { surface.is_supported(raw, *family) });
        let indices = || 0..families.len() as u32;
        let both = indices().filter(draws).find(presents);
        let graphics_family = both.or_else(|| indices().find(draws));
        let present_family = both.or_else(|| indices().find(presents));

        // Reversed Z only keeps its precision in a float format.
        let depth_format = [vk::Format::D32_SFLOAT_S8_UINT, vk::Format::D24_UNORM_S8_UINT].into_iter().find(|format| {
            // SAFETY: as above.
            let offered = unsafe { instance.get_physical_device_format_properties(raw, *format) };
            let needed = vk::FormatFeatureFlags::DEPTH_STENCIL_ATTACHMENT | vk::FormatFeatureFlags::SAMPLED_IMAGE;
            offered.optimal_tiling_features.contains(needed)
        });

        let can_swap = surface.is_none() || instance::offers(&extensions, khr::swapchain::NAME);
        let is_older = properties.api_version < vk::API_VERSION_1_3;
        let is_extended = properties.api_version >= vk::API_VERSION_1_2
            && PROMOTED.iter().all(|name| instance::offers(&extensions, name));
        let needs = [
            (!is_older || is_extended, "Vulkan 1.3, or 1.2 with dynamic rendering and synchronization2"),
            (graphics_family.is_some(), "a graphics queue"),
            (present_family.is_some() && can_swap, "a way to present to this window"),
            (depth_format.is_some(), "a depth and stencil format that can be sampled"),
        ];
        let limits = properties.limits;
        let counts = limits.framebuffer_color_sample_counts
            & limits.framebuffer_depth_sample_counts
            & limits.framebuffer_stencil_sample_counts
            & limits.sampled_image_color_sample_counts
            & limits.sampled_image_depth_sample_counts
            & limits.sampled_image_stencil_sample_counts;
        let text = |name: Result<&CStr, _>| name.unwrap_or_default().to_string_lossy().into_owned();
        let info = DeviceInfo {
            index,
            name: text(properties.device_name_as_c_str()),
            kind: properties.device_type,
            driver: format!("{} {}", text(driver.driver_name_as_c_str()), text(driver.driver_info_as_c_str())),
            vulkan: version_text(properties.api_version),
            // The include knows where up to eight samples lie.
            samples: [1, 2, 4, 8].into_iter().filter(|count| counts.as_raw() & count != 0).collect(),
            max_size: limits
                .max_image_dimension2_d
                .min(limits.max_framebuffer_width)
                .min(limits.max_framebuffer_height),
            missing: needs.into_iter().filter(|(has, _)| !has).map(|(_, what)| what).collect(),
        };
        Ok(Self {
            raw,
            info,
            limits,
            graphics_family: graphics_family.unwrap_or_default(),
            present_family: present_family.unwrap_or_default(),
            timestamp_bits: graphics_family.map_or(0, |family| families[family as usize].timestamp_valid_bits),
            depth_format: depth_format.unwrap_or_default(),
            is_older,
            features: vk::PhysicalDeviceFeatures {
                sampler_anisotropy: features.sampler_anisotropy,
                full_draw_index_uint32: features.full_draw_index_uint32,
                ..Default::default()
            },
            is_portability_subset: instance::offers(&extensions, khr::portability_subset::NAME),
        })
    }
}

/// The fastest kind of device that lacks nothing, among those with the wanted index or part of a name.
pub(super) fn choose<'a>(adapters: &'a [Adapter], wanted: Option<&str>) -> Result<&'a Adapter, GpuError> {
    let matches = |info: &DeviceInfo| {
        wanted.is_none_or(|wanted| match wanted.parse::<usize>() {
            Ok(index) if index < adapters.len() => index == info.index,
            // A longer number may be part of a name, such as 4090.
            _ => wanted.len() > 1 && info.name.to_lowercase().contains(&wanted.to_lowercase()),
        })
    };
    let candidates: Vec<&Adapter> = adapters.iter().filter(|adapter| matches(&adapter.info)).collect();
    if candidates.is_empty() {
        let names: Vec<String> =
            adapters.iter().map(|Adapter { info, .. }| format!("{} {}", info.index, info.name)).collect();
        return Err(GpuError::NoSuchDevice {
            wanted: wanted.unwrap_or_default().to_owned(),
            devices: names.join("; "),
        });
    }
    let slowness = |adapter: &&&Adapter| match adapter.info.kind {
        vk::PhysicalDeviceType::DISCRETE_GPU => 0,
        vk::PhysicalDeviceType::INTEGRATED_GPU => 1,
        vk::PhysicalDeviceType::CPU => 3,
        _ => 2,
    };
    candidates.iter().filter(|adapter| adapter.info.missing.is_empty()).min_by_key(slowness).copied().ok_or_else(|| {
        let lacks = |Adapter { info, .. }: &&Adapter| format!("{} lacks {}", info.name, info.missing.join(" and "));
        GpuError::NoSuitableDevice(candidates.iter().map(lacks).collect::<Vec<_>>().join("; "))
    })
}

fn version_text(version: u32) -> String {
    format!("{}.{}.{}", vk::api_version_major(version), vk::api_version_minor(version), vk::api_version_patch(version))
}
