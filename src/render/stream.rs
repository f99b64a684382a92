//! One frame's uniforms and instances, written straight into a mapped buffer.

use ash::vk;
use bytemuck::Pod;
use gpu_allocator::MemoryLocation;

use crate::gpu::{Buffer, Commands, GpuError};

/// The strictest offset alignment that a device may ask for.
const ALIGNMENT: usize = 256;
/// In bytes. The buffer doubles whenever a frame outgrows it.
const FIRST_SIZE: usize = 256 << 10;

#[derive(Default)]
pub struct StreamBuffer {
    buffer: Option<Buffer>,
    used: usize,
}

impl StreamBuffer {
    /// Starts again. The frame that it served must have finished.
    pub fn rewind(&mut self) {
        self.used = 0;
    }

    pub fn push<T: Pod>(&mut self, commands: &mut Commands, data: &[T]) -> Result<vk::DescriptorBufferInfo, GpuError> {
        let (offset, bytes) = (self.used, size_of_val(data));
        self.used += bytes.next_multiple_of(ALIGNMENT);
        let buffer = match &mut self.buffer {
            Some(buffer) if self.used <= buffer.size() => buffer,
            outgrown => {
                use vk::BufferUsageFlags as Usage;
                let usage = Usage::UNIFORM_BUFFER | Usage::STORAGE_BUFFER | Usage::VERTEX_BUFFER;
                let (name, size) = (format!("frame {} stream", commands.slot()), (2 * self.used).max(FIRST_SIZE));
                let larger = Buffer::new(commands.gpu(), &name, size, usage, MemoryLocation::CpuToGpu)?;
                commands.retire(outgrown.take());
                outgrown.insert(larger)
            }
        };
        buffer.write(offset, data);
        Ok(vk::DescriptorBufferInfo { buffer: buffer.raw(), offset: offset as u64, range: bytes as u64 })
    }
}
