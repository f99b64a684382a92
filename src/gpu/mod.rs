//! The thin Vulkan backend: instance, device, memory, swapchain, validation, labels and timestamps.
//! It knows nothing of boats.
//!
//! Every object holds an `Arc` of the [`Gpu`] and destroys itself, so the device always goes last.
//! Whoever submits work waits for it before dropping what that work uses.

mod adapter;
#[doc(hidden)]
mod barrier;
mod capture;
#[doc(hidden)]
mod commands;
mod device;
mod error;
#[doc(hidden)]
mod frames;
mod instance;
#[doc(hidden)]
mod memory;
#[doc(hidden)]
mod owned;
#[doc(hidden)]
mod pipeline;
mod swapchain;
#[doc(hidden)]
mod transfer;
mod validation;

pub use adapter::{DeviceInfo, Survey, survey};
pub use capture::Capture;
pub use device::{Gpu, GpuOptions};
pub use error::GpuError;
pub use frames::PassTime;
pub use swapchain::{Swapchain, Window};
pub use validation::Messages;

// For the program's benchmarks. These trust their caller as Vulkan does, and may change in any release.
#[doc(hidden)]
pub use {
    barrier::Access,
    commands::{Attachment, Commands},
    frames::{FRAMES_IN_FLIGHT, Frames},
    memory::{Buffer, Image, ImageDesc},
    owned::{Child, Owned},
    pipeline::{Formats, PipelineDesc, VertexLayout},
};

pub(crate) use error::During;
pub(crate) use memory::Memory;
