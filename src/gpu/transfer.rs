//! Copies to and from device-local memory.

use ash::vk;
use bytemuck::Pod;
use gpu_allocator::MemoryLocation;

use super::{Access, Buffer, Commands, GpuError, Image};

impl Commands {
    /// A device-local buffer of vertices or indices.
    pub fn upload_buffer<T: Pod>(
        &mut self,
        name: &str,
        data: &[T],
        usage: vk::BufferUsageFlags,
    ) -> Result<Buffer, GpuError> {
        let usage = usage | vk::BufferUsageFlags::TRANSFER_DST;
        let buffer = Buffer::new(self.gpu(), name, size_of_val(data), usage, MemoryLocation::GpuOnly)?;
        if !data.is_empty() {
            let staging = self.stage(name, data)?;
            let region = vk::BufferCopy::default().size(size_of_val(data) as u64);
            unsafe { self.device().cmd_copy_buffer(self.raw(), staging, buffer.raw(), &[region]) };
            self.memory_barrier(Access::COPY_TO, Access::VERTICES);
        }
        Ok(buffer)
    }

    /// Fills the first level of `image`, and each further one from the level before.
    pub fn upload_image(&mut self, name: &str, image: &Image, texels: &[u8]) -> Result<(), GpuError> {
        let staging = self.stage(name, texels)?;
        self.transition(image, Access::COPY_TO);
        let (to, from) = (Access::COPY_TO.2, Access::COPY_FROM.2);
        unsafe { self.device().cmd_copy_buffer_to_image(self.raw(), staging, image.raw(), to, &[whole_copy(image)]) };
        let corners = |level: u32| {
            let [x, y] = image.desc.size.map(|side| (side >> level).max(1) as i32);
            [vk::Offset3D::default(), vk::Offset3D { x, y, z: 1 }]
        };
        for level in 0..image.desc.levels {
            if level > 0 {
                let blit = vk::ImageBlit::default()
                    .src_subresource(color_level(level - 1))
                    .src_offsets(corners(level - 1))
                    .dst_subresource(color_level(level))
                    .dst_offsets(corners(level));
                let raw = image.raw();
                unsafe { self.device().cmd_blit_image(self.raw(), raw, from, raw, to, &[blit], vk::Filter::LINEAR) };
            }
            let range = image.range().base_mip_level(level).level_count(1);
            self.image_barrier(image, range, Access::COPY_TO, Access::COPY_FROM);
        }
        image.last.set(Access::COPY_FROM);
        self.transition(image, Access::SAMPLED);
        Ok(())
    }

    /// Copies a colour image to a buffer that the CPU reads once the frame has finished.
    pub fn download_image(&self, image: &Image, buffer: &Buffer) {
        self.transition(image, Access::COPY_FROM);
        // The buffer's memory may have had any use before.
        self.memory_barrier(Access::ANY, Access::COPY_TO);
        let layout = Access::COPY_FROM.2;
        unsafe {
            self.device().cmd_copy_image_to_buffer(self.raw(), image.raw(), layout, buffer.raw(), &[whole_copy(image)])
        };
        self.memory_barrier(Access::COPY_TO, Access::HOST);
    }

    fn stage<T: Pod>(&mut self, name: &str, data: &[T]) -> Result<vk::Buffer, GpuError> {
        let staging = Buffer::with(self.gpu(), &format!("{name} staging"), data, vk::BufferUsageFlags::TRANSFER_SRC)?;
        let raw = staging.raw();
        self.retire(staging);
        Ok(raw)
    }
}

fn color_level(level: u32) -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).mip_level(level).layer_count(1)
}

fn whole_copy(image: &Image) -> vk::BufferImageCopy {
    let [width, height] = image.desc.size;
    vk::BufferImageCopy::default().image_subresource(color_level(0)).image_extent(vk::Extent3D {
        width,
        height,
        depth: 1,
    })
}
