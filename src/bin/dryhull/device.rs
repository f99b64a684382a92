//! Opens the device that the flags choose, and holds a command to what the validation layer says.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use dryhull::gpu::{Capture, Gpu, GpuOptions, Messages};

use crate::terminal;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Vulkan")]
pub struct DeviceFlags {
    /// The device, by its index or a part of its name. `dryhull info` lists them [default: the fastest kind]
    #[arg(long, value_name = "INDEX|NAME")]
    device: Option<String>,
    /// Run under the validation layer, and fail if it is missing or has any message
    #[arg(long)]
    validate: bool,
}

impl DeviceFlags {
    pub fn options(&self) -> GpuOptions {
        GpuOptions { validate: self.validate, device: self.device.clone() }
    }

    /// Runs `work` on a device with no window.
    pub fn with_gpu<T>(&self, work: impl FnOnce(&Arc<Gpu>) -> Result<T>) -> Result<T> {
        let gpu = Gpu::new(&self.options())?;
        let validation = Validation::of(&gpu);
        let result = work(&gpu);
        drop(gpu);
        let verdict = validation.finish();
        result.and_then(|value| verdict.map(|()| value))
    }
}

/// Prints validation messages, and counts them.
#[derive(Default)]
pub struct Validation {
    messages: Messages,
    count: usize,
}

impl Validation {
    /// One fault usually repeats in every frame.
    const MAX_PRINTED: usize = 20;

    pub fn of(gpu: &Gpu) -> Self {
        Self { messages: gpu.messages(), count: 0 }
    }

    pub fn print_new(&mut self) {
        for message in self.messages.take() {
            self.count += 1;
            if self.count <= Self::MAX_PRINTED {
                terminal::note(format_args!("validation: {message}"));
            }
        }
    }

    /// Call it once the device is gone, since leaks are only reported then.
    pub fn finish(mut self) -> Result<()> {
        self.print_new();
        ensure!(self.count == 0, "messages from the validation layer: {}", self.count);
        Ok(())
    }
}

/// Runs `frame` inside a RenderDoc capture, or without one if there is no RenderDoc. Also returns the
/// capture's file, or why there is none.
pub fn capture<T>(frame: impl FnOnce() -> T) -> (T, Result<PathBuf, String>) {
    match Capture::connect() {
        Ok(mut capture) => {
            let (result, file) = capture.around(frame);
            (result, file.ok_or_else(|| "RenderDoc wrote no capture. Check that its Vulkan layer is registered".into()))
        }
        Err(error) => (frame(), Err(format!("no capture was taken: {error}"))),
    }
}
