//! Function tables that a host loaded itself. They hold only what the library may call: no queue,
//! no wait, and nothing newer than Vulkan 1.0. They log each call, and can make one fail.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ffi::{CStr, c_char, c_void};

use ash::vk;
use dryhull::mask::Host;

use crate::engine::Gpu;

thread_local! {
    static REAL: RefCell<HashMap<&'static str, *const c_void>> = RefCell::default();
    static CALLS: RefCell<Vec<String>> = RefCell::default();
    static FAILS_IN: Cell<Option<usize>> = Cell::default();
    static IS_LOST: Cell<bool> = Cell::default();
    static HAS_DEBUG_UTILS: Cell<bool> = Cell::default();
}

pub struct Spy {
    instance: ash::Instance,
    device: ash::Device,
    physical_device: vk::PhysicalDevice,
}

impl Spy {
    pub fn new(gpu: &Gpu, has_debug_utils: bool) -> Self {
        HAS_DEBUG_UTILS.set(has_debug_utils);
        IS_LOST.set(false);
        for (name, _) in hooks() {
            let text = std::ffi::CString::new(name).expect("names have no nul");
            REAL.with_borrow_mut(|real| {
                real.insert(
                    name,
                    address(unsafe { gpu.instance.get_device_proc_addr(gpu.device.handle(), text.as_ptr()) }),
                )
            });
        }
        let from_instance = |name: &CStr| match name.to_bytes() {
            b"vkGetDeviceProcAddr" => look_up as *const c_void,
            query if query.starts_with(b"vkGetPhysicalDevice") && query.ends_with(b"Properties") => {
                address(unsafe { gpu.entry.get_instance_proc_addr(gpu.instance.handle(), name.as_ptr()) })
            }
            _ => std::ptr::null(),
        };
        let instance = unsafe { ash::Instance::load_with(from_instance, gpu.instance.handle()) };
        let device = unsafe { ash::Device::load(instance.fp_v1_0(), gpu.device.handle()) };
        Self { instance, device, physical_device: gpu.physical_device }
    }

    pub fn host(&self) -> Host<'_> {
        Host { debug_utils: HAS_DEBUG_UTILS.get(), ..Host::new(&self.instance, self.physical_device, &self.device) }
    }

    /// The functions called since this was last asked. A label is logged as its text.
    pub fn take_calls(&self) -> Vec<String> {
        CALLS.take()
    }

    /// Makes one call fail, after that many more that could have. Returns whether the last such
    /// fault was still to come.
    pub fn fail_after(&self, calls: Option<usize>) -> bool {
        FAILS_IN.replace(calls).is_some()
    }

    /// Makes every call fail that can, from now on.
    pub fn lose_device(&self) {
        IS_LOST.set(true);
    }
}

fn address(function: vk::PFN_vkVoidFunction) -> *const c_void {
    function.map_or(std::ptr::null(), |function| function as _)
}

unsafe extern "system" fn look_up(_: vk::Device, name: *const c_char) -> *const c_void {
    let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
    let hook = hooks().into_iter().find(|hook| hook.0 == name && (HAS_DEBUG_UTILS.get() || !name.ends_with("EXT")));
    hook.map_or(std::ptr::null(), |hook| hook.1)
}

trait Outcome: Sized {
    fn fault() -> Option<Self>;
}

impl Outcome for () {
    fn fault() -> Option<Self> {
        None
    }
}

impl Outcome for vk::Result {
    fn fault() -> Option<Self> {
        if IS_LOST.get() {
            return Some(Self::ERROR_DEVICE_LOST);
        }
        let left = FAILS_IN.get()?;
        FAILS_IN.set(left.checked_sub(1));
        (left == 0).then_some(Self::ERROR_OUT_OF_DEVICE_MEMORY)
    }
}

/// A pointer or a dispatchable handle, another handle or a size, and a number or an enum.
type P = *const c_void;
type H = u64;
type N = u32;

macro_rules! hooks {
    ($($name:ident($($argument:ident: $type:ty),*) -> $outcome:ty $(, $text:expr)?;)*) => {
        fn hooks() -> Vec<(&'static str, *const c_void)> {
            vec![$({
                unsafe extern "system" fn hook($($argument: $type),*) -> $outcome {
                    let name = stringify!($name);
                    CALLS.with_borrow_mut(|calls| calls.extend([name.to_owned() $(, $text)?]));
                    let real = REAL.with_borrow(|real| real[name]);
                    let real = unsafe { std::mem::transmute::<P, unsafe extern "system" fn($($type),*) -> $outcome>(real) };
                    <$outcome>::fault().unwrap_or_else(|| unsafe { real($($argument),*) })
                }
                (stringify!($name), hook as *const c_void)
            }),*]
        }
    };
}

fn label_text(label: P) -> String {
    unsafe { CStr::from_ptr((*label.cast::<vk::DebugUtilsLabelEXT>()).p_label_name) }.to_string_lossy().into_owned()
}

hooks! {
    vkAllocateDescriptorSets(a: P, b: P, c: P) -> vk::Result;
    vkAllocateMemory(a: P, b: P, c: P, d: P) -> vk::Result;
    vkBindBufferMemory(a: P, b: H, c: H, d: H) -> vk::Result;
    vkCreateBuffer(a: P, b: P, c: P, d: P) -> vk::Result;
    vkCreateDescriptorPool(a: P, b: P, c: P, d: P) -> vk::Result;
    vkCreateDescriptorSetLayout(a: P, b: P, c: P, d: P) -> vk::Result;
    vkCreateGraphicsPipelines(a: P, b: H, c: N, d: P, e: P, f: P) -> vk::Result;
    vkCreatePipelineLayout(a: P, b: P, c: P, d: P) -> vk::Result;
    vkCreateShaderModule(a: P, b: P, c: P, d: P) -> vk::Result;
    vkMapMemory(a: P, b: H, c: H, d: H, e: N, f: P) -> vk::Result;
    vkDestroyBuffer(a: P, b: H, c: P) -> ();
    vkDestroyDescriptorPool(a: P, b: H, c: P) -> ();
    vkDestroyDescriptorSetLayout(a: P, b: H, c: P) -> ();
    vkDestroyPipeline(a: P, b: H, c: P) -> ();
    vkDestroyPipelineLayout(a: P, b: H, c: P) -> ();
    vkDestroyShaderModule(a: P, b: H, c: P) -> ();
    vkFreeMemory(a: P, b: H, c: P) -> ();
    vkGetBufferMemoryRequirements(a: P, b: H, c: P) -> ();
    vkUpdateDescriptorSets(a: P, b: N, c: P, d: N, e: P) -> ();
    vkCmdBindPipeline(a: P, b: N, c: H) -> ();
    vkCmdBindVertexBuffers(a: P, b: N, c: N, d: P, e: P) -> ();
    vkCmdCopyBuffer(a: P, b: H, c: H, d: N, e: P) -> ();
    vkCmdDraw(a: P, b: N, c: N, d: N, e: N) -> ();
    vkCmdPipelineBarrier(a: P, b: N, c: N, d: N, e: N, f: P, g: N, h: P, i: N, j: P) -> ();
    vkCmdPushConstants(a: P, b: H, c: N, d: N, e: N, f: P) -> ();
    vkCmdSetScissor(a: P, b: N, c: N, d: P) -> ();
    vkCmdSetViewport(a: P, b: N, c: N, d: P) -> ();
    vkCmdBeginDebugUtilsLabelEXT(a: P, label: P) -> (), label_text(label);
    vkCmdEndDebugUtilsLabelEXT(a: P) -> ();
    vkSetDebugUtilsObjectNameEXT(a: P, b: P) -> vk::Result;
}
