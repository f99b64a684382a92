//! Frame captures through RenderDoc's in-application API, with or without a window.

use std::path::PathBuf;

use super::GpuError;

/// A connection to the RenderDoc that this process runs under.
#[cfg(not(target_vendor = "apple"))]
pub struct Capture(renderdoc::RenderDoc<renderdoc::V110>);

#[cfg(not(target_vendor = "apple"))]
impl Capture {
    /// Connects, or says that the process was not started from RenderDoc.
    pub fn connect() -> Result<Self, GpuError> {
        renderdoc::RenderDoc::new().map(Self).map_err(|_| GpuError::NoRenderDoc)
    }

    /// Captures all that `frame` submits. Returns its result, and the file if RenderDoc wrote one.
    pub fn around<T>(&mut self, frame: impl FnOnce() -> T) -> (T, Option<PathBuf>) {
        /// Null stands for whichever device and window there is.
        const ANY: *const std::ffi::c_void = std::ptr::null();
        let index = self.0.get_num_captures();
        self.0.start_frame_capture(ANY, ANY);
        let result = frame();
        self.0.end_frame_capture(ANY, ANY);
        (result, self.0.get_capture(index).map(|(path, _)| path))
    }
}

/// RenderDoc has no build for Apple's systems, so there is never a connection to it.
#[cfg(target_vendor = "apple")]
pub enum Capture {}

#[cfg(target_vendor = "apple")]
impl Capture {
    /// Always fails.
    pub fn connect() -> Result<Self, GpuError> {
        Err(GpuError::NoRenderDoc)
    }

    /// Cannot be called.
    pub fn around<T>(&mut self, _frame: impl FnOnce() -> T) -> (T, Option<PathBuf>) {
        match *self {}
    }
}
