//! The renderer's error.

use crate::gpu::GpuError;
use crate::mask::MaskError;

/// The most samples in one picture: enough for 8K with 4x MSAA.
pub const MAX_SAMPLES: u64 = 1 << 27;

/// Why a frame could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The device failed.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// The mask refused a boat or failed.
    #[error(transparent)]
    Mask(#[from] MaskError),
    /// The picture is empty or too large.
    #[error("cannot draw {}x{} pixels: each side must be from 1 to {side}, with at most {} samples in all", size[0], size[1], MAX_SAMPLES)]
    Size {
        /// What was asked for.
        size: [u32; 2],
        /// The longest side that the device allows.
        side: u32,
    },
    /// The device lacks this sample count.
    #[error("this device has no {wanted}x MSAA; it offers {offered:?}")]
    Samples {
        /// What was asked for.
        wanted: u32,
        /// What the device offers.
        offered: Vec<u32>,
    },
    /// The camera sees nothing.
    #[error("the camera needs a finite eye and target, and a field of view between 0 and 180 degrees")]
    Camera,
}
