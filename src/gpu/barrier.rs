//! One-line synchronization2 barriers.

use ash::vk;

use super::{Access, Commands, Image};

impl Commands {
    /// Orders the next use of `image` after its last one.
    pub fn transition(&self, image: &Image, to: Access) {
        let from = image.last.replace(to);
        if (from, to) != (Access::SAMPLED, Access::SAMPLED) {
            self.image_barrier(image, image.range(), from, to);
        }
    }

    pub(super) fn image_barrier(&self, image: &Image, range: vk::ImageSubresourceRange, from: Access, to: Access) {
        let barriers = [vk::ImageMemoryBarrier2::default()
            .src_stage_mask(from.0)
            .src_access_mask(from.1)
            .old_layout(from.2)
            .dst_stage_mask(to.0)
            .dst_access_mask(to.1)
            .new_layout(to.2)
            .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .image(image.raw())
            .subresource_range(range)];
        let dependency = vk::DependencyInfo::default().image_memory_barriers(&barriers);
        unsafe { self.device().cmd_pipeline_barrier2(self.raw(), &dependency) };
    }

    pub(super) fn memory_barrier(&self, from: Access, to: Access) {
        let barriers = [vk::MemoryBarrier2::default()
            .src_stage_mask(from.0)
            .src_access_mask(from.1)
            .dst_stage_mask(to.0)
            .dst_access_mask(to.1)];
        unsafe {
            self.device().cmd_pipeline_barrier2(self.raw(), &vk::DependencyInfo::default().memory_barriers(&barriers))
        };
    }
}
