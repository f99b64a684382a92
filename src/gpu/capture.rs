//! Frame captures through RenderDoc's in-application API, with or without a window.

use std::ffi::c_void;
use std::path::PathBuf;
use std::ptr;

use renderdoc::{RenderDoc, V110};

use super::GpuError;

/// Null stands for whichever device and window there is.
const ANY: *const c_void = ptr::null();

/// A connection to the RenderDoc that this process runs under.
pub struct Capture(RenderDoc<V110>);

impl Capture {
    /// Connects, or says that the process was not started from RenderDoc.
    pub fn connect() -> Result<Self, GpuError> {
        RenderDoc::new().map(Self).map_err(|_| GpuError::NoRenderDoc)
    }

    /// Captures all that `frame` submits. Returns its result, and the file if RenderDoc wrote one.
    pub fn around<T>(&mut self, frame: impl FnOnce() -> T) -> (T, Option<PathBuf>) {
        let index = self.0.get_num_captures();
        self.0.start_frame_capture(ANY, ANY);
        let result = frame();
        self.0.end_frame_capture(ANY, ANY);
        (result, self.0.get_capture(index).map(|(path, _)| path))
    }
}
