//! Frames in flight: a ring of command buffers, each with its fence and its timestamps.

use std::sync::Arc;
use std::time::Duration;

use ash::vk;

use super::commands::{Label, MAX_TIMED_LABELS};
use super::{Commands, During, Gpu, GpuError, Owned};

/// How many frames the CPU may record ahead of the device.
pub const FRAMES_IN_FLIGHT: usize = 2;

/// How long the device spent under one label.
#[derive(Clone, Debug, PartialEq)]
pub struct PassTime {
    /// The label, as RenderDoc shows it.
    pub name: &'static str,
    /// How many labels it is nested in.
    pub depth: u32,
    /// The time between its two timestamps.
    pub time: Duration,
}

struct Slot {
    pool: Owned<vk::CommandPool>,
    buffer: vk::CommandBuffer,
    done: Owned<vk::Fence>,
    timestamps: Owned<vk::QueryPool>,
    /// The commands that were submitted and not yet waited for.
    pending: Option<Commands>,
}

/// The ring of frames in flight. Dropping it waits for them all.
pub struct Frames {
    gpu: Arc<Gpu>,
    slots: Vec<Slot>,
    next: usize,
    times: Vec<PassTime>,
}

impl Frames {
    /// Makes a command buffer, a fence and timestamp queries for each frame.
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self, GpuError> {
        let slots = (0..FRAMES_IN_FLIGHT).map(|index| Slot::new(gpu, &format!("frame {index}")));
        Ok(Self { gpu: Arc::clone(gpu), slots: slots.collect::<Result<_, _>>()?, next: 0, times: Vec::new() })
    }

    /// Waits until the next slot is free, and starts its command buffer.
    ///
    /// # Safety
    /// All that is recorded must be valid Vulkan, and what it uses must live until the frame has finished.
    pub unsafe fn begin(&mut self) -> Result<Commands, GpuError> {
        self.wait_for(self.next)?;
        let slot = &self.slots[self.next];
        let once = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the slot's last submission has finished.
        unsafe {
            self.gpu.device().reset_command_pool(*slot.pool, Default::default()).during("resetting commands")?;
            self.gpu.device().begin_command_buffer(slot.buffer, &once).during("beginning commands")?;
        }
        let timestamps = (self.gpu.adapter.timestamp_bits > 0).then_some(*slot.timestamps);
        // SAFETY: the buffer has just begun, and the slot owns both handles.
        Ok(unsafe { Commands::new(&self.gpu, slot.buffer, self.next, timestamps) })
    }

    /// Submits what [`begin`](Self::begin) started. Colour output waits for `wait`.
    ///
    /// # Safety
    /// `commands` must be the latest from `begin`. Both semaphores must live until the frame has finished,
    /// `wait` must have a signal on its way, and `signal` must have none.
    pub unsafe fn submit(
        &mut self,
        mut commands: Commands,
        wait: Option<vk::Semaphore>,
        signal: Option<vk::Semaphore>,
    ) -> Result<(), GpuError> {
        let slot = &mut self.slots[self.next];
        let at = |stage| move |semaphore| vk::SemaphoreSubmitInfo::default().semaphore(semaphore).stage_mask(stage);
        let wait = wait.map(at(vk::PipelineStageFlags2::COLOR_ATTACHMENT_OUTPUT));
        let signal = signal.map(at(vk::PipelineStageFlags2::ALL_COMMANDS));
        let buffers = [vk::CommandBufferSubmitInfo::default().command_buffer(slot.buffer)];
        let submit = vk::SubmitInfo2::default()
            .wait_semaphore_infos(wait.as_slice())
            .command_buffer_infos(&buffers)
            .signal_semaphore_infos(signal.as_slice());
        let device = self.gpu.device();
        // SAFETY: the buffer is recording, the fence is not in use, and the queue is locked.
        unsafe {
            device.end_command_buffer(slot.buffer).during("ending commands")?;
            device.reset_fences(&[*slot.done]).during("resetting a fence")?;
            device.queue_submit2(*self.gpu.queue(), &[submit], *slot.done).during("submitting a frame")?;
        }
        // Only a fence that was submitted is ever waited for, so a failure above cannot become a hang.
        commands.is_submitted = true;
        slot.pending = Some(commands);
        self.next = (self.next + 1) % FRAMES_IN_FLIGHT;
        Ok(())
    }

    /// Waits for every frame that was submitted.
    pub fn wait(&mut self) -> Result<(), GpuError> {
        (0..FRAMES_IN_FLIGHT).try_for_each(|age| self.wait_for((self.next + age) % FRAMES_IN_FLIGHT))
    }

    /// The labels of the latest frame that is known to have finished.
    pub fn times(&self) -> &[PassTime] {
        &self.times
    }

    fn wait_for(&mut self, index: usize) -> Result<(), GpuError> {
        let slot = &mut self.slots[index];
        let Some(commands) = slot.pending.take() else { return Ok(()) };
        let device = self.gpu.device();
        // SAFETY: the fence was submitted.
        unsafe { device.wait_for_fences(&[*slot.done], true, u64::MAX) }.during("waiting for a frame")?;
        if commands.timed.is_empty() {
            return Ok(());
        }
        let mut ticks = vec![0_u64; 2 * commands.timed.len()];
        let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
        // SAFETY: each timed label wrote two queries.
        unsafe { device.get_query_pool_results(*slot.timestamps, 0, &mut ticks, flags) }
            .during("reading timestamps")?;
        let valid = u64::MAX >> (64 - self.gpu.adapter.timestamp_bits);
        let period = f64::from(self.gpu.adapter.limits.timestamp_period);
        let time = |(&Label { name, depth }, pair): (&Label, &[u64])| {
            // A tiled or software device may stamp the end of an empty pass before its start.
            let elapsed = Some(pair[1].wrapping_sub(pair[0]) & valid).filter(|&elapsed| elapsed < valid / 2);
            PassTime { name, depth, time: Duration::from_nanos((elapsed.unwrap_or(0) as f64 * period) as u64) }
        };
        self.times = commands.timed.iter().zip(ticks.chunks(2)).map(time).collect();
        Ok(())
    }
}

impl Drop for Frames {
    fn drop(&mut self) {
        // Waiting only fails on a lost device, which uses nothing any more.
        let _ = self.wait();
    }
}

impl Slot {
    fn new(gpu: &Arc<Gpu>, name: &str) -> Result<Self, GpuError> {
        let pool = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::TRANSIENT)
            .queue_family_index(gpu.queue_family());
        // SAFETY: the family is the device's own.
        let pool = unsafe { Owned::new(gpu, &format!("{name} pool"), &pool) }?;
        let one = vk::CommandBufferAllocateInfo::default().command_pool(*pool).command_buffer_count(1);
        // SAFETY: the pool was just created, and frees the buffer with itself.
        let buffer = unsafe { gpu.device().allocate_command_buffers(&one) }.during(name)?[0];
        unsafe { gpu.name(buffer, name) };
        let queries =
            vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(2 * MAX_TIMED_LABELS);
        // SAFETY: neither structure holds a handle.
        Ok(Self {
            pool,
            buffer,
            done: unsafe { Owned::new(gpu, &format!("{name} done"), &vk::FenceCreateInfo::default()) }?,
            timestamps: unsafe { Owned::new(gpu, &format!("{name} timestamps"), &queries) }?,
            pending: None,
        })
    }
}
