//! What can go wrong with the device, and what to do about it.

use ash::vk;

const INSTALL_DRIVER: &str = if cfg!(target_vendor = "apple") {
    "Install the Vulkan SDK, which has the loader and MoltenVK, and set VULKAN_SDK to its macOS folder"
} else if cfg!(windows) {
    "Install your GPU's driver, which brings Vulkan with it"
} else {
    "Install your GPU's Vulkan driver. With no GPU, install a software one \
     (Debian and Ubuntu: `sudo apt install libvulkan1 mesa-vulkan-drivers`)"
};

const INSTALL_LAYER: &str = if cfg!(target_os = "linux") {
    "Install it (Debian and Ubuntu: `sudo apt install vulkan-validationlayers`; elsewhere: the Vulkan SDK)"
} else {
    "Install it with the Vulkan SDK"
};

const ATTACH_RENDERDOC: &str = if cfg!(target_vendor = "apple") {
    "It has no build for this system"
} else {
    "Start the program from RenderDoc, or with `renderdoccmd capture`"
};

/// A failure of the Vulkan backend.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The Vulkan loader is not installed.
    #[error("the Vulkan loader cannot be opened ({0}). {INSTALL_DRIVER}")]
    NoLoader(String),
    /// The loader found no driver, or the drivers found no device.
    #[error("no Vulkan driver was found. {INSTALL_DRIVER}. If VK_DRIVER_FILES is set, check the file that it names")]
    NoDriver,
    /// Validation was asked for, and its layer is missing.
    #[error(
        "the Vulkan validation layer (VK_LAYER_KHRONOS_validation) is missing. {INSTALL_LAYER}. \
         If VK_LAYER_PATH is set, check it"
    )]
    NoValidationLayer,
    /// There are devices, and each lacks something.
    #[error("no Vulkan device here can run the renderer: {0}. Update the driver, or install a software one")]
    NoSuitableDevice(String),
    /// No device has the index or the name that was asked for.
    #[error("no Vulkan device matches \"{wanted}\". The devices are: {devices}")]
    NoSuchDevice {
        /// What was asked for.
        wanted: String,
        /// What there is.
        devices: String,
    },
    /// The window system gave no handle.
    #[error("the window cannot be drawn to: {0}")]
    Window(#[from] raw_window_handle::HandleError),
    /// A capture was asked for outside RenderDoc.
    #[error("RenderDoc is not attached. {ATTACH_RENDERDOC}")]
    NoRenderDoc,
    /// Memory could not be allocated.
    #[error("cannot allocate GPU memory for {name}: {source}")]
    Memory {
        /// What it was for.
        name: String,
        /// The allocator's reason.
        source: gpu_allocator::AllocationError,
    },
    /// A Vulkan call failed.
    #[error("Vulkan failed ({result:?}) on {what}")]
    Vulkan {
        /// The object or the step.
        what: String,
        /// What the call returned.
        result: vk::Result,
    },
}

/// Says which object or step a Vulkan result belongs to.
pub(crate) trait During<T> {
    fn during(self, what: &str) -> Result<T, GpuError>;
}

impl<T> During<T> for Result<T, vk::Result> {
    fn during(self, what: &str) -> Result<T, GpuError> {
        self.map_err(|result| GpuError::Vulkan { what: what.to_owned(), result })
    }
}
