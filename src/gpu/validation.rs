//! Collects the validation layer's messages, separately for each instance.

use std::ffi::c_void;
use std::sync::{Arc, Mutex, PoisonError};

use ash::vk;

type List = Mutex<Vec<String>>;

/// The warnings and errors of one instance's validation layer.
///
/// A clone outlives the device, so it also catches what is reported at teardown.
#[derive(Clone, Debug, Default)]
pub struct Messages(Arc<List>);

impl Messages {
    /// Removes and returns the messages so far.
    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// A messenger that appends to this list, which must outlive it.
    pub(super) fn messenger(&self) -> vk::DebugUtilsMessengerCreateInfoEXT<'static> {
        use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind};
        // GENERAL is left out: it is the loader's talk about other people's drivers and layers.
        vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Kind::VALIDATION | Kind::PERFORMANCE)
            .pfn_user_callback(Some(collect))
            .user_data(Arc::as_ptr(&self.0).cast_mut().cast())
    }
}

unsafe extern "system" fn collect(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    list: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and `list` is the pointer that `messenger` gave it.
    let (id, text, list) =
        unsafe { ((*data).message_id_name_as_c_str(), (*data).message_as_c_str(), &*list.cast::<List>()) };
    let [id, text] = [id, text].map(|part| part.unwrap_or_default().to_string_lossy());
    list.lock().unwrap_or_else(PoisonError::into_inner).push(format!("{id}: {text}"));
    vk::FALSE
}
