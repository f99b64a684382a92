//! The host's Vulkan handles, function pointers and allocator.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr;
use std::sync::Arc;

use ash::vk::{
    self, Device as VkDevice, DeviceMemory as VkDeviceMemory, Handle, Instance as VkInstance,
    MemoryRequirements as VkMemoryRequirements, PhysicalDevice as VkPhysicalDevice, PipelineCache as VkPipelineCache,
    Result as VkResult,
};

use super::error::{Failure, Outcome};
use super::pointers::{Growable, given, known_flags};
use crate::mask::{Allocator, Host, Memory, MemoryRequest};

// ash's own types of these names cannot be null.
#[expect(non_camel_case_types)]
type PFN_vkGetInstanceProcAddr = Option<vk::PFN_vkGetInstanceProcAddr>;
#[expect(non_camel_case_types)]
type PFN_vkGetDeviceProcAddr = Option<vk::PFN_vkGetDeviceProcAddr>;

/// The instance has VK_EXT_debug_utils enabled. Objects then get names, and commands labels.
pub const DRYHULL_HOST_DEBUG_UTILS: u32 = 1;
/// The device has bufferDeviceAddress enabled, and the host wants dryhull_mask_addresses.
pub const DRYHULL_HOST_DEVICE_ADDRESS: u32 = 2;

/// What the library asks of the host's allocator.
#[repr(C)]
pub struct DryhullMemoryRequest {
    pub struct_size: usize,
    /// What the memory is for.
    pub name: *const c_char,
    /// Every memory type named here is suitable.
    pub requirements: VkMemoryRequirements,
    /// 1 if it must be mapped until it is freed. The types are then host-visible and coherent.
    pub mapped: u32,
    /// Always 1: the library allocates only buffers.
    pub linear: u32,
    /// 1 if its block must be allocated with VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT. That is only asked of a
    /// host that set DRYHULL_HOST_DEVICE_ADDRESS.
    pub device_address: u32,
}

/// What the host's allocator gives. The library binds it.
#[repr(C)]
pub struct DryhullMemory {
    pub memory: VkDeviceMemory,
    pub offset: u64,
    /// The byte at `offset`, if it is mapped.
    pub mapped: *mut c_void,
    /// Anything that helps to free it, such as a VmaAllocation.
    pub token: u64,
}

/// The host's Vulkan, of any version. The library loads none of its own.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullHost {
    pub struct_size: usize,
    pub instance: VkInstance,
    pub physical_device: VkPhysicalDevice,
    pub device: VkDevice,
    pub get_instance_proc_addr: PFN_vkGetInstanceProcAddr,
    /// With null, get_instance_proc_addr is asked for it.
    pub get_device_proc_addr: PFN_vkGetDeviceProcAddr,
    /// A cache for the lid pipelines, or VK_NULL_HANDLE.
    pub pipeline_cache: VkPipelineCache,
    /// DRYHULL_HOST_ bits.
    pub flags: u32,
    /// Where device memory comes from. With null for both, the library calls vkAllocateMemory. They
    /// run on the thread that called the library, and must not throw or call it back.
    pub allocate_memory: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            request: *const DryhullMemoryRequest,
            memory: *mut DryhullMemory,
        ) -> VkResult,
    >,
    pub free_memory: Option<unsafe extern "C" fn(user: *mut c_void, memory: *const DryhullMemory)>,
    /// The first argument of both.
    pub user: *mut c_void,
}

unsafe impl Growable for DryhullHost {}

impl DryhullHost {
    /// Loads the host's function pointers, and lends them to `work`.
    ///
    /// # Safety
    /// The handles and the functions must be valid or null.
    pub(super) unsafe fn with<T>(&self, work: impl FnOnce(&Host) -> Outcome<T>) -> Outcome<T> {
        given((!self.instance.is_null()).then_some(()), "instance")?;
        given((!self.device.is_null()).then_some(()), "device")?;
        known_flags(self.flags, DRYHULL_HOST_DEBUG_UTILS | DRYHULL_HOST_DEVICE_ADDRESS, "the host's flags")?;
        let allocator: Option<Arc<dyn Allocator>> = match (self.allocate_memory, self.free_memory) {
            (Some(allocate), Some(free)) => Some(Arc::new(Callbacks { allocate, free, user: self.user })),
            (None, None) => None,
            _ => return Err(Failure::argument("give both allocate_memory and free_memory, or neither")),
        };
        let from_instance = given(self.get_instance_proc_addr, "get_instance_proc_addr")?;
        let look_up = |name: &CStr| match self.get_device_proc_addr {
            Some(own) if name == c"vkGetDeviceProcAddr" => own as *const c_void,
            _ => unsafe { from_instance(self.instance, name.as_ptr()) }.map_or(ptr::null(), |found| found as _),
        };
        // ash stands a function that aborts in for one that is missing.
        if [c"vkGetDeviceProcAddr", c"vkGetPhysicalDeviceProperties"].into_iter().any(|name| look_up(name).is_null()) {
            return Err(Failure::argument("get_instance_proc_addr does not find Vulkan 1.0's functions"));
        }
        let instance = unsafe { ash::Instance::load_with(look_up, self.instance) };
        let device = unsafe { ash::Device::load(instance.fp_v1_0(), self.device) };
        work(&Host {
            debug_utils: self.flags & DRYHULL_HOST_DEBUG_UTILS != 0,
            device_address: self.flags & DRYHULL_HOST_DEVICE_ADDRESS != 0,
            pipeline_cache: self.pipeline_cache,
            allocator,
            ..Host::new(&instance, self.physical_device, &device)
        })
    }
}

struct Callbacks {
    allocate: unsafe extern "C" fn(*mut c_void, *const DryhullMemoryRequest, *mut DryhullMemory) -> VkResult,
    free: unsafe extern "C" fn(*mut c_void, *const DryhullMemory),
    user: *mut c_void,
}

// They are only called from within the host's own calls.
unsafe impl Send for Callbacks {}
unsafe impl Sync for Callbacks {}

unsafe impl Allocator for Callbacks {
    fn allocate(&self, request: &MemoryRequest) -> Result<Memory, VkResult> {
        let name = CString::new(format!("dryhull {}", request.name)).unwrap_or_default();
        let request = DryhullMemoryRequest {
            struct_size: size_of::<DryhullMemoryRequest>(),
            name: name.as_ptr(),
            requirements: request.requirements,
            mapped: request.mapped.into(),
            linear: request.linear.into(),
            device_address: request.device_address.into(),
        };
        let mut found = DryhullMemory { memory: VkDeviceMemory::null(), offset: 0, mapped: ptr::null_mut(), token: 0 };
        unsafe { (self.allocate)(self.user, &request, &mut found) }.result()?;
        Ok(Memory { memory: found.memory, offset: found.offset, mapped: found.mapped, token: found.token })
    }

    unsafe fn free(&self, &Memory { memory, offset, mapped, token }: &Memory) {
        unsafe { (self.free)(self.user, &DryhullMemory { memory, offset, mapped, token }) };
    }
}
