//! dryhull keeps the sea out of open boats.

#[cfg(feature = "ffi")]
pub mod ffi;
#[cfg(feature = "render")]
pub mod gpu;
pub mod hull;
#[cfg(feature = "import")]
pub mod import;
pub mod mask;
#[cfg(feature = "scene")]
pub mod reference;
#[cfg(feature = "render")]
pub mod render;
#[cfg(feature = "scene")]
pub mod scene;
pub mod sea;

pub use ash;
