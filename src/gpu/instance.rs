//! The Vulkan instance, with its layer and its messenger.

use std::ffi::{CStr, c_char};

use ash::{ext, khr, vk};
use raw_window_handle::RawDisplayHandle;

use super::{During, GpuError, Messages};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

pub(super) struct Instance {
    pub raw: ash::Instance,
    pub has_debug_utils: bool,
    pub messages: Messages,
    messenger: Option<vk::DebugUtilsMessengerEXT>,
    pub entry: ash::Entry,
}

impl Instance {
    pub fn new(entry: ash::Entry, validate: bool, display: Option<RawDisplayHandle>) -> Result<Self, GpuError> {
        if validate && validation_layer(&entry)?.is_none() {
            return Err(GpuError::NoValidationLayer);
        }
        // SAFETY: a query with no arguments.
        let offered = unsafe { entry.enumerate_instance_extension_properties(None) }.during("listing extensions")?;
        let has_debug_utils = validate || offers(&offered, ext::debug_utils::NAME);

        let mut extensions: Vec<*const c_char> = Vec::new();
        let mut flags = vk::InstanceCreateFlags::empty();
        if let Some(display) = display {
            extensions.extend(ash_window::enumerate_required_extensions(display).during("this kind of display")?);
        }
        if has_debug_utils {
            extensions.push(ext::debug_utils::NAME.as_ptr());
        }
        // MoltenVK is only listed on request.
        if offers(&offered, khr::portability_enumeration::NAME) {
            extensions.push(khr::portability_enumeration::NAME.as_ptr());
            flags |= vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR;
        }

        let messages = Messages::default();
        let application = vk::ApplicationInfo::default().application_name(c"dryhull").api_version(vk::API_VERSION_1_3);
        let layers = [VALIDATION_LAYER.as_ptr()];
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut checks = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        let mut early_messenger = messages.messenger();
        let mut info = vk::InstanceCreateInfo::default().application_info(&application).flags(flags);
        if validate {
            extensions.push(ext::validation_features::NAME.as_ptr());
            info = info.enabled_layer_names(&layers).push_next(&mut checks).push_next(&mut early_messenger);
        }
        // SAFETY: everything that `info` points to is alive, and `messages` outlives the instance.
        let raw = match unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) } {
            Err(vk::Result::ERROR_INCOMPATIBLE_DRIVER) => return Err(GpuError::NoDriver),
            // With no driver, nothing offers the surface extensions.
            Err(vk::Result::ERROR_EXTENSION_NOT_PRESENT) if !offers(&offered, khr::surface::NAME) => {
                return Err(GpuError::NoDriver);
            }
            Err(vk::Result::ERROR_LAYER_NOT_PRESENT) => return Err(GpuError::NoValidationLayer),
            result => result.during("the instance")?,
        };

        let mut instance = Self { raw, has_debug_utils, messages, messenger: None, entry };
        if validate {
            // SAFETY: the extension is enabled, and `drop` destroys the messenger before the list.
            let messenger =
                unsafe { instance.debug_utils().create_debug_utils_messenger(&instance.messages.messenger(), None) };
            instance.messenger = Some(messenger.during("the validation messenger")?);
        }
        Ok(instance)
    }

    fn debug_utils(&self) -> ext::debug_utils::Instance {
        ext::debug_utils::Instance::new(&self.entry, &self.raw)
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: the device and the surfaces keep the instance alive, so they are gone.
        unsafe {
            if let Some(messenger) = self.messenger {
                self.debug_utils().destroy_debug_utils_messenger(messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}

/// The Vulkan version that the installed validation layer was built for.
pub(super) fn validation_layer(entry: &ash::Entry) -> Result<Option<u32>, GpuError> {
    // SAFETY: a query with no arguments.
    let layers = unsafe { entry.enumerate_instance_layer_properties() }.during("listing layers")?;
    Ok(layers.iter().find(|layer| layer.layer_name_as_c_str() == Ok(VALIDATION_LAYER)).map(|layer| layer.spec_version))
}

pub(super) fn offers(extensions: &[vk::ExtensionProperties], name: &CStr) -> bool {
    extensions.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name))
}
