//! The library uses what the host gives it, and nothing else.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use ash::vk;
use dryhull::mask::{Allocator, Host, LidKind, Mask, MaskOptions, Memory, MemoryRequest};

use crate::engine::{Gpu, Objects, Setup};
use crate::fixture::{Fixture, Props, Setting, Technique, stencil_pass};
use crate::hulls::LONG_TUB;
use crate::spy::Spy;
use crate::{host, on_gpu, on_gpu_with};

#[test]
fn vulkan_1_2_with_the_hosts_own_pointers_no_queue_and_no_debug_utils() {
    on_gpu_with(&Setup { version: vk::API_VERSION_1_2, ..Setup::default() }, |gpu| {
        let spy = Spy::new(gpu, false);
        let claimed = unsafe { Mask::new(&Host { debug_utils: true, ..spy.host() }, &MaskOptions::default()) };
        assert!(claimed.is_err_and(|error| error.to_string().contains("VK_EXT_debug_utils")));

        let mut mask = unsafe { Mask::new(&spy.host(), &MaskOptions::default()) }?;
        Fixture::new(gpu, &mask, stencil_pass(gpu))?.check(&mut mask, &LONG_TUB, Setting::default())?;
        assert!(spy.take_calls().iter().any(|call| call == "vkCmdDraw"));
        Ok(())
    });
}

#[test]
fn every_object_has_a_name_and_a_lids_label_says_lid() {
    on_gpu(|gpu| {
        let spy = Spy::new(gpu, true);
        let mut mask = unsafe { Mask::new(&spy.host(), &MaskOptions::default()) }?;
        let (fixture, hull) = (Fixture::new(gpu, &mask, stencil_pass(gpu))?, mask.add_hull(LONG_TUB.hull.clone())?);
        let props = Props::new(gpu, &LONG_TUB, Setting::default())?;
        fixture.shoot(&mut mask, hull, &props, Technique::Lid(LidKind::Stencil.into()))?;

        let calls = spy.take_calls();
        for pair in calls.windows(2).filter(|pair| pair[0].starts_with("vkCreate")) {
            assert!(pair[1] == "vkSetDebugUtilsObjectNameEXT" || pair[0] == "vkCreateGraphicsPipelines", "{pair:?}");
        }
        let count = |prefix| calls.iter().filter(|call| call.starts_with(prefix)).count();
        assert!(count("vkSetDebugUtilsObjectName") >= count("vkCreate") + Mask::SLOTS);
        let labels: Vec<_> = calls.iter().filter(|call| !call.starts_with("vk")).collect();
        assert_eq!(labels, ["dryhull prepare", "upload hulls", "upload boats", "dryhull stencil lid"]);
        assert_eq!(count("vkCmdEndDebugUtilsLabel"), labels.len());
        Ok(())
    });
}

/// Puts each request at an offset in a block of its own, and keeps count.
pub struct Ledger {
    device: ash::Device,
    live: Mutex<HashMap<u64, u64>>,
}

impl Ledger {
    pub fn new(gpu: &Gpu) -> Arc<Self> {
        Arc::new(Self { device: gpu.device.clone(), live: Mutex::default() })
    }

    pub fn bytes(&self) -> u64 {
        self.live.lock().expect("no thread panicked").values().sum()
    }
}

unsafe impl Allocator for Ledger {
    fn allocate(&self, request: &MemoryRequest) -> Result<Memory, vk::Result> {
        let vk::MemoryRequirements { size, alignment, memory_type_bits } = request.requirements;
        let offset = 3 * alignment;
        let info = vk::MemoryAllocateInfo::default()
            .allocation_size(offset + size)
            .memory_type_index(memory_type_bits.ilog2());
        let memory = unsafe { self.device.allocate_memory(&info, None) }?;
        let mapped = request.mapped.then(|| unsafe { self.device.map_memory(memory, offset, size, <_>::default()) });
        let token = vk::Handle::as_raw(memory);
        self.live.lock().expect("no thread panicked").insert(token, size);
        Ok(Memory { memory, offset, mapped: mapped.transpose()?.unwrap_or_default(), token })
    }

    unsafe fn free(&self, memory: &Memory) {
        assert!(self.live.lock().expect("no thread panicked").remove(&memory.token).is_some());
        unsafe { self.device.free_memory(memory.memory, None) };
    }
}

#[test]
fn the_hosts_allocator_and_pipeline_cache_serve_and_nothing_is_left() {
    on_gpu(|gpu| {
        let (ledger, spy, mut objects) = (Ledger::new(gpu), Spy::new(gpu, false), Objects::new(gpu));
        let pipeline_cache = unsafe { gpu.device.create_pipeline_cache(&<_>::default(), None) }?;
        objects.keep(pipeline_cache, ash::Device::destroy_pipeline_cache);
        let options = MaskOptions::default();
        let mut mask =
            unsafe { Mask::new(&Host { allocator: Some(ledger.clone()), pipeline_cache, ..spy.host() }, &options) }?;
        Fixture::new(gpu, &mask, stencil_pass(gpu))?.check(&mut mask, &LONG_TUB, Setting::default())?;
        assert!(ledger.bytes() >= options.atlas_bytes);
        assert!(!spy.take_calls().iter().any(|call| call == "vkAllocateMemory"));
        drop(mask);
        assert_eq!(ledger.bytes(), 0);
        Ok(())
    });
}

#[test]
fn a_mask_that_outlives_its_device_is_caught_by_these_tests() {
    let leaked = Gpu::with(&Setup::default(), |gpu| {
        std::mem::forget(unsafe { Mask::new(&host(gpu), &MaskOptions { atlas_bytes: 1, ..MaskOptions::default() }) }?);
        Ok(())
    });
    assert!(leaked.is_err_and(|error| error.to_string().contains("dryhull hulls")));
}
