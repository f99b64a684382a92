//! A window's surface. Choosing a device needs one before there is any swapchain.

use std::sync::Arc;

use ash::{khr, vk};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::instance::Instance;
use super::{During, GpuError};

/// Anything with raw window handles, such as a winit window.
pub trait Window: HasDisplayHandle + HasWindowHandle {}

impl<T: HasDisplayHandle + HasWindowHandle> Window for T {}

pub(super) struct Surface {
    pub raw: vk::SurfaceKHR,
    pub functions: khr::surface::Instance,
    _instance: Arc<Instance>,
    _window: Arc<dyn Window>,
}

impl Surface {
    pub fn new(instance: &Arc<Instance>, window: Arc<dyn Window>) -> Result<Self, GpuError> {
        let (display, handle) = (window.display_handle()?.as_raw(), window.window_handle()?.as_raw());
        // SAFETY: the surface keeps the window and the instance alive.
        let raw = unsafe { ash_window::create_surface(&instance.entry, &instance.raw, display, handle, None) };
        let functions = khr::surface::Instance::new(&instance.entry, &instance.raw);
        Ok(Self {
            raw: raw.during("the window's surface")?,
            functions,
            _instance: Arc::clone(instance),
            _window: window,
        })
    }

    /// # Safety
    /// `device` must be of the surface's instance, and have this queue family.
    pub unsafe fn is_supported(&self, device: vk::PhysicalDevice, family: u32) -> bool {
        // SAFETY: the caller vouches for both.
        unsafe { self.functions.get_physical_device_surface_support(device, family, self.raw) }.unwrap_or(false)
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: its swapchain is dropped first.
        unsafe { self.functions.destroy_surface(self.raw, None) };
    }
}
