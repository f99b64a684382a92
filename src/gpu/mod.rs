//! The thin Vulkan backend: instance, device, memory, swapchain, validation, labels and timestamps.
//! It knows nothing of boats.
//!
//! Every object holds an `Arc` of the [`Gpu`] and destroys itself, so the device always goes last.
//! Whoever submits work waits for it before dropping what that work uses.

mod adapter;
mod capture;
mod commands;
mod device;
mod error;
mod frames;
mod instance;
mod memory;
mod owned;
mod pipeline;
mod swapchain;
mod validation;

pub use adapter::{DeviceInfo, Survey, survey};
pub use capture::Capture;
pub use device::{Gpu, GpuOptions};
pub use error::GpuError;
pub use frames::PassTime;
pub use swapchain::{Swapchain, Window};
pub use validation::Messages;

pub(crate) use commands::{Access, Attachment, Commands};
pub(crate) use error::During;
pub(crate) use frames::{FRAMES_IN_FLIGHT, Frames};
pub(crate) use memory::{Buffer, Image, ImageDesc};
pub(crate) use owned::Owned;
pub(crate) use pipeline::{Formats, PipelineDesc, VertexLayout};
