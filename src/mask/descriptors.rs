//! The include's descriptor sets: one for each slot, from a pool of the library's own.

use std::sync::Arc;

use ash::vk;

use super::error::{MaskError, failed, require};
use super::host::{Context, Owned};

/// Slots are numbered below this.
pub(super) const SLOTS: usize = 16;
/// The include's bindings, from the first: the frame's boats, and the hulls.
const BINDINGS: [vk::DescriptorType; 2] = [vk::DescriptorType::STORAGE_BUFFER; 2];

pub(super) struct Descriptors {
    pub first_binding: u32,
    pub sets: Vec<vk::DescriptorSet>,
    _pool: Owned<vk::DescriptorPool>,
    pub layout: Owned<vk::DescriptorSetLayout>,
}

impl Descriptors {
    pub fn new(context: &Arc<Context>, first_binding: u32) -> Result<Self, MaskError> {
        require(first_binding <= u16::MAX.into(), "first_binding is over 65535")?;
        let device = &context.device;
        let bindings = bindings(first_binding);
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let layout = unsafe { device.create_descriptor_set_layout(&info, None) };
        let layout = layout.map_err(failed("vkCreateDescriptorSetLayout"))?;
        let layout = context.own(layout, "set layout", ash::Device::destroy_descriptor_set_layout);

        let sizes = BINDINGS.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: SLOTS as u32 });
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(SLOTS as u32).pool_sizes(&sizes);
        let pool = unsafe { device.create_descriptor_pool(&info, None) }.map_err(failed("vkCreateDescriptorPool"))?;
        let pool = context.own(pool, "descriptor pool", ash::Device::destroy_descriptor_pool);

        let layouts = [*layout; SLOTS];
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(*pool).set_layouts(&layouts);
        let sets = unsafe { device.allocate_descriptor_sets(&info) }.map_err(failed("vkAllocateDescriptorSets"))?;
        for (slot, &set) in sets.iter().enumerate() {
            context.name(set, &format!("set of slot {slot}"));
        }
        Ok(Self { first_binding, sets, _pool: pool, layout })
    }
}

pub(super) fn bindings(first: u32) -> [vk::DescriptorSetLayoutBinding<'static>; BINDINGS.len()] {
    std::array::from_fn(|at| {
        vk::DescriptorSetLayoutBinding::default()
            .binding(first + at as u32)
            .descriptor_type(BINDINGS[at])
            .descriptor_count(1)
            .stage_flags(vk::ShaderStageFlags::ALL)
    })
}

/// # Safety
/// `set` must have the include's bindings from `first`, and not be in use.
pub(super) unsafe fn write(
    device: &ash::Device,
    set: vk::DescriptorSet,
    first: u32,
    buffers: [vk::DescriptorBufferInfo; 2],
) {
    let writes = [0, 1].map(|at| {
        let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(first + at as u32);
        write.descriptor_type(BINDINGS[at]).buffer_info(&buffers[at..=at])
    });
    unsafe { device.update_descriptor_sets(&writes, &[]) };
}
