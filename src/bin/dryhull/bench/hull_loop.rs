//! The first baseline: every sea fragment tests every hull, after a bounds check. The CPU leaves
//! out the boats that are not in view, and there is no cap on the rest.

use anyhow::Result;
use ash::vk;
use dryhull::gpu::{Buffer, Commands, Owned};

use super::engine::{BUFFER_SET, Engine, spirv};
use super::view::Placed;

pub struct HullLoop {
    pipeline: Owned<vk::Pipeline>,
    buffer: Buffer,
    set: vk::DescriptorSet,
    /// The count, then each `Circle` of `loop.frag`.
    circles: Vec<[u32; 4]>,
    /// The most boats to test, for a trial run.
    pub cap: usize,
}

impl HullLoop {
    pub fn new(engine: &Engine, boats: usize) -> Result<Self> {
        let (buffer, set) = engine.storage("circles", (1 + boats) * size_of::<[u32; 4]>())?;
        Ok(Self {
            pipeline: engine.sea_pipeline("loop", spirv!("loop.frag"))?,
            buffer,
            set,
            circles: Vec::new(),
            cap: usize::MAX,
        })
    }

    /// `boats` are in the order in which the mask has them.
    pub fn update(&mut self, engine: &Engine, boats: &[Placed]) {
        let frustum = engine.view.frustum();
        let seen = (0..).zip(boats).filter(|(_, boat)| frustum.sees(boat.centre, boat.radius));
        self.circles.resize(1, [0; 4]);
        self.circles.extend(seen.take(self.cap).map(|(index, boat)| {
            [boat.centre.x.to_bits(), boat.centre.z.to_bits(), boat.radius.powi(2).to_bits(), index]
        }));
        self.circles[0][0] = self.circles.len() as u32 - 1;
        self.buffer.write(0, &self.circles);
    }

    pub fn bind(&self, engine: &Engine, commands: &Commands) {
        engine.bind(commands, &self.pipeline);
        unsafe { commands.bind_set(&engine.layout, BUFFER_SET, self.set) };
    }
}
