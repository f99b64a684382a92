//! The thin Vulkan backend: instance, device, memory, swapchain, validation, labels and timestamps.
//! It knows nothing of boats.
//!
//! Every object holds an `Arc` of the [`Gpu`] and destroys itself, so the device always goes last.
//! Whoever submits work waits for it before dropping what that work uses. [`Frames::begin`] is unsafe
//! for that reason, and so is every function that takes a raw handle.

mod access;
mod adapter;
mod barrier;
mod capture;
mod commands;
mod device;
mod error;
mod frames;
mod instance;
mod loader;
mod memory;
mod owned;
mod pipeline;
mod surface;
mod swapchain;
mod transfer;
mod validation;

pub use access::Access;
pub use adapter::{DeviceInfo, Survey, survey};
pub use capture::Capture;
pub use commands::{Attachment, Commands};
pub use device::{Gpu, GpuOptions};
pub use error::GpuError;
pub use frames::{FRAMES_IN_FLIGHT, Frames, PassTime};
pub use memory::{Buffer, Image, ImageDesc};
pub use owned::{Child, Owned};
pub use pipeline::{Formats, PipelineDesc, VertexLayout};
pub use surface::Window;
pub use swapchain::Swapchain;
pub use validation::Messages;

pub(crate) use error::During;
pub(crate) use memory::Memory;
