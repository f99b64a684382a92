//! The library inside someone else's engine: the one that the examples use, with no feature enabled
//! but dynamic rendering and synchronization2. Any validation message fails a test, as does any
//! object that is left when the device is destroyed.

#[path = "../../examples/engine/mod.rs"]
pub mod engine;

mod bakes;
mod bindings;
mod c_api;
mod compilers;
mod faults;
mod fixture;
mod fleet;
mod frames;
mod gaps;
mod growth;
mod hosts;
mod hulls;
mod include;
mod languages;
mod manual;
mod probe;
mod programs;
#[cfg(feature = "cli")]
mod sdk;
mod seen;
mod shaders;
mod shapes;
mod spy;
mod swaps;
mod targets;
mod underwater;

use dryhull::mask::{Host, Mask, MaskOptions};
use engine::{Gpu, Setup};

fn on_gpu(test: impl FnOnce(&Gpu) -> anyhow::Result<()>) {
    on_gpu_with(&Setup::default(), test);
}

fn on_gpu_with(setup: &Setup, test: impl FnOnce(&Gpu) -> anyhow::Result<()>) {
    Gpu::with(setup, test).expect("the test runs with no error and no validation message");
}

fn host(gpu: &Gpu) -> Host<'_> {
    Host { debug_utils: true, ..Host::new(&gpu.instance, gpu.physical_device, &gpu.device) }
}

fn new_mask(gpu: &Gpu, options: &MaskOptions) -> Mask {
    unsafe { Mask::new(&host(gpu), options) }.expect("a mask can be made")
}
