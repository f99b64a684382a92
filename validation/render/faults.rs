//! A Vulkan call that fails gives an error, leaks nothing, and leaves the renderer working.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ffi::{CStr, c_char, c_void};
use std::mem::transmute;
use std::sync::{Arc, LazyLock};

use ash::vk;
use dryhull::gpu::{Gpu, GpuOptions};
use dryhull::render::{Renderer, Settings};
use dryhull::scene::Technique;

use crate::fixture::*;

type Function = unsafe extern "system" fn();

static LOADER: LazyLock<ash::Entry> = LazyLock::new(|| unsafe { ash::Entry::load() }.expect("a Vulkan loader"));

thread_local! {
    static REAL: RefCell<HashMap<Vec<u8>, Function>> = RefCell::default();
    /// How many more calls succeed before one fails.
    static FAILS_IN: Cell<Option<usize>> = Cell::default();
    static IS_LOST: Cell<bool> = Cell::default();
}

fn real(name: &str) -> Function {
    REAL.with_borrow(|real| real[name.as_bytes()])
}

fn fault() -> Option<vk::Result> {
    let left = FAILS_IN.get()?;
    FAILS_IN.set(left.checked_sub(1));
    (left == 0).then_some(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)
}

fn loss() -> Option<vk::Result> {
    IS_LOST.get().then_some(vk::Result::ERROR_DEVICE_LOST)
}

/// A pointer or a dispatchable handle, another handle or a size, and a number.
type P = *const c_void;
type H = u64;
type N = u32;

macro_rules! hooks {
    ($([$($name:ident),+] $arguments:tt => $failure:expr;)*) => {
        fn hook(name: &[u8]) -> Option<Function> {
            $($(if name == stringify!($name).as_bytes() {
                return Some(hooks!(@one $name $arguments $failure));
            })+)*
            None
        }
    };
    (@one $name:ident ($($argument:ident: $type:ty),*) $failure:expr) => {{
        type Typed = unsafe extern "system" fn($($type),*) -> vk::Result;
        unsafe extern "system" fn hook($($argument: $type),*) -> vk::Result {
            $failure.unwrap_or_else(|| unsafe { transmute::<Function, Typed>(real(stringify!($name)))($($argument),*) })
        }
        unsafe { transmute::<Typed, Function>(hook) }
    }};
}

hooks! {
    [vkAllocateMemory, vkCreateBuffer, vkCreateCommandPool, vkCreateDescriptorPool, vkCreateDescriptorSetLayout,
        vkCreateFence, vkCreateImage, vkCreateImageView, vkCreatePipelineLayout, vkCreateQueryPool,
        vkCreateSampler, vkCreateShaderModule] (a: P, b: P, c: P, d: P) => fault();
    [vkAllocateCommandBuffers, vkAllocateDescriptorSets] (a: P, b: P, c: P) => fault();
    [vkBindBufferMemory, vkBindImageMemory] (a: P, b: H, c: H, d: H) => fault();
    [vkCreateGraphicsPipelines] (a: P, b: H, c: N, d: P, e: P, f: P) => fault();
    [vkMapMemory] (a: P, b: H, c: H, d: H, e: N, f: P) => fault();
    [vkBeginCommandBuffer] (a: P, b: P) => fault();
    [vkEndCommandBuffer] (a: P) => fault();
    [vkQueueSubmit2] (a: P, b: N, c: P, d: H) => fault().or(loss());
}

unsafe extern "system" fn device_function(device: vk::Device, name: *const c_char) -> vk::PFN_vkVoidFunction {
    let found =
        unsafe { transmute::<Function, vk::PFN_vkGetDeviceProcAddr>(real("vkGetDeviceProcAddr"))(device, name) }?;
    let name = unsafe { CStr::from_ptr(name) }.to_bytes();
    Some(hook(name).inspect(|_| _ = REAL.with_borrow_mut(|real| real.insert(name.into(), found))).unwrap_or(found))
}

unsafe extern "system" fn instance_function(instance: vk::Instance, name: *const c_char) -> vk::PFN_vkVoidFunction {
    let found = unsafe { LOADER.get_instance_proc_addr(instance, name) }?;
    if unsafe { CStr::from_ptr(name) } != c"vkGetDeviceProcAddr" {
        return Some(found);
    }
    REAL.with_borrow_mut(|real| real.insert(b"vkGetDeviceProcAddr".into(), found));
    Some(unsafe { transmute::<vk::PFN_vkGetDeviceProcAddr, Function>(device_function) })
}

/// Runs `work` on a device whose calls can fail, and checks that the device then goes with nothing left.
fn on_failing_gpu(work: impl FnOnce(&Arc<Gpu>)) {
    let entry = unsafe { ash::Entry::from_static_fn(ash::StaticFn { get_instance_proc_addr: instance_function }) };
    let gpu = Gpu::with_entry(entry, &GpuOptions { validate: true, device: None }).expect("a device");
    let messages = gpu.messages();
    work(&gpu);
    assert_eq!(gpu.allocator().lock().expect("no panic").generate_report().allocations.len(), 0);
    drop(Arc::into_inner(gpu).expect("nothing else holds the device"));
    assert_eq!(messages.take(), [""; 0]);
}

fn tiny() -> Settings {
    Settings { size: Some([24, 16]), ..ids(Technique::DepthLid) }
}

#[test]
fn each_vulkan_call_fails_in_turn() {
    let world = situation("above");
    let right = draw(&world, &tiny());
    on_failing_gpu(|gpu| {
        let mut kept = None;
        for faults in 0.. {
            FAILS_IN.set(Some(faults));
            let outcome = Renderer::new(gpu).and_then(|new| kept.insert(new).render(&world, &tiny()));
            if FAILS_IN.take().is_some() {
                assert_eq!(outcome.unwrap(), right);
                assert!(faults > 100);
                return println!("{faults} faults");
            }
            // The allocator gets over some faults by trying another kind of memory.
            assert!(outcome.map_or(true, |picture| picture == right));
            if let Some(mut renderer) = kept.take().filter(|_| faults % 8 == 0) {
                assert_eq!(renderer.render(&world, &tiny()).unwrap(), right);
            }
        }
    });
}

#[test]
fn a_lost_device_is_an_error_and_not_a_hang() {
    on_failing_gpu(|gpu| {
        let (mut renderer, world) = (Renderer::new(gpu).unwrap(), situation("above"));
        renderer.render(&world, &tiny()).unwrap();
        IS_LOST.set(true);
        for _ in 0..3 {
            assert!(renderer.render(&world, &tiny()).unwrap_err().to_string().contains("DEVICE_LOST"));
        }
    });
}
