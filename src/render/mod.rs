//! The reference renderer: a [`World`] in, a picture or a window's image out.
//!
//! It embeds [`mask`](crate::mask) as any host would. `frame.rs` is the frame from top to bottom,
//! `context.rs` is what it knows beforehand, `passes/` has its draws, and `pipelines.rs` has their states side by side.

mod assets;
mod bindings;
mod constants;
mod context;
mod draw;
mod dynamic_resolution;
mod error;
mod eye;
mod frame;
mod globals;
mod grid;
mod helper_mesh;
mod hull_samples;
mod instance;
mod jets;
#[cfg(test)]
mod layout_test;
mod mask_host;
mod mesh;
mod noise;
mod passes;
mod picture;
mod pipelines;
mod recorder;
mod samplers;
mod sea_lod;
mod settings;
mod sky_light;
mod stream;
mod targets;

pub use draw::{Draw, UnknownDraw};
pub use dynamic_resolution::DynamicResolution;
pub use error::RenderError;
pub use picture::Picture;
pub use settings::{Id, Mistakes, Overlays, Quality, Settings, Split, View};

use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;

use crate::gpu::{self, Access, Buffer, Commands, Frames, Gpu, Image, ImageDesc, PassTime, Swapchain};
use crate::scene::World;
use frame::{Report, Resources};
use passes::output::{Encoding, Output};

/// From this far out, in metres, an `f64` cannot tell apart places 10 cm from each other.
const MAX_CAMERA_COORDINATE: f64 = 1e15;

/// Draws worlds. It keeps their models and hulls on the device, and makes pipelines when first needed.
pub struct Renderer {
    // Dropped first, which waits for the device to finish with the rest.
    frames: Frames,
    resources: Option<Resources>,
    /// The offscreen image, and the buffer that it is read through.
    offscreen: Option<(Image, Buffer)>,
    report: Report,
    gpu: Arc<Gpu>,
}

impl Renderer {
    /// How many frames the device may still be drawing when another is recorded.
    pub const FRAMES_IN_FLIGHT: usize = gpu::FRAMES_IN_FLIGHT;
    /// The most samples in one picture: enough for 8K with 4x MSAA.
    pub const MAX_SAMPLES: u64 = error::MAX_SAMPLES;

    /// A renderer with nothing on the device yet. Several may share one [`Gpu`].
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self, RenderError> {
        let frames = Frames::new(gpu)?;
        Ok(Self { frames, resources: None, offscreen: None, report: Report::default(), gpu: Arc::clone(gpu) })
    }

    /// Draws a frame with no display, and waits for it.
    pub fn render(&mut self, world: &World, settings: &Settings) -> Result<Picture, RenderError> {
        self.guarded(|renderer| renderer.draw_offscreen(world, settings, Encoding::Srgb))
    }

    /// Draws a frame and reads its depth buffer: for each pixel, how far along the camera's axis it
    /// lies, in metres. The sky is at infinity.
    pub fn depths(&mut self, world: &World, settings: &Settings) -> Result<Vec<f32>, RenderError> {
        let picture = self.guarded(|renderer| renderer.draw_offscreen(world, settings, Encoding::DepthBits))?;
        Ok(picture.pixels().iter().map(|&bits| eye::NEAR / f32::from_le_bytes(bits)).collect())
    }

    /// Draws a frame to a window whose inside is `window` pixels, and does not wait for it. Returns
    /// false if the window cannot show one now, such as when it is minimised.
    ///
    /// `interface` records on top of the picture, inside dynamic rendering to the swapchain's image,
    /// with one sample and no depth.
    pub fn present(
        &mut self,
        world: &World,
        settings: &Settings,
        swapchain: &mut Swapchain,
        window: [u32; 2],
        interface: impl FnOnce(vk::CommandBuffer, vk::Extent2D),
    ) -> Result<bool, RenderError> {
        let area = settings.area.unwrap_or(window);
        if window.contains(&0) || area.contains(&0) {
            return Ok(false);
        }
        let size = self.check(world, settings, area)?;
        let encoding = if swapchain.is_srgb() { Encoding::Linear } else { Encoding::Srgb };
        let shown = self.guarded(|renderer| {
            // SAFETY: the renderer retires what a frame uses, and the swapchain waits before it drops anything.
            let commands = unsafe { renderer.frames.begin() }?;
            let Some(target) = swapchain.acquire(commands.slot(), window)? else { return Ok(false) };
            let output = Output { image: target.image, area: settings.area, encoding, from: 0.0 };
            let (mut commands, wait) =
                renderer.draw_sides(commands, world, settings, size, output, Some(target.ready))?;
            let [width, height] = target.image.desc.size;
            commands.begin_label("interface");
            commands.begin_rendering(Some(target.image.into()), None);
            interface(commands.raw(), vk::Extent2D { width, height });
            commands.end_rendering();
            commands.end_label();
            commands.transition(target.image, Access::PRESENT);
            // SAFETY: acquiring the image signals `wait`, and shows that `drawn` is free.
            unsafe { renderer.frames.submit(commands, wait, Some(target.drawn)) }?;
            let index = target.index;
            swapchain.present(index)?;
            Ok(true)
        });
        if shown.is_err() {
            swapchain.lose_surface();
        }
        shown
    }

    /// The draws that the last frame had, in order, with those that its settings left out.
    pub fn draws(&self) -> &[Draw] {
        &self.report.draws
    }

    /// What the last frame could not do as asked, one sentence each.
    pub fn warnings(&self) -> &[String] {
        &self.report.warnings
    }

    /// The device's time under each label of the latest frame that has finished.
    pub fn times(&self) -> &[PassTime] {
        self.frames.times()
    }

    /// Commands that were never submitted may hold uploads and layout changes, so a failure starts afresh.
    fn guarded<T>(&mut self, draw: impl FnOnce(&mut Self) -> Result<T, RenderError>) -> Result<T, RenderError> {
        draw(self).inspect_err(|_| {
            // The first error is the one to report.
            let _ = self.frames.wait();
            (self.resources, self.offscreen) = (None, None);
        })
    }

    /// The size to draw at, if the device can.
    fn check(&self, world: &World, settings: &Settings, default: [u32; 2]) -> Result<[u32; 2], RenderError> {
        let (size, device, camera) = (settings.size.unwrap_or(default), self.gpu.info(), &world.camera);
        if !device.samples.contains(&settings.msaa) {
            return Err(RenderError::Samples { wanted: settings.msaa, offered: device.samples.clone() });
        }
        let fits = size.iter().all(|side| (1..=device.max_size).contains(side));
        if !fits || u64::from(size[0]) * u64::from(size[1]) * u64::from(settings.msaa) > Self::MAX_SAMPLES {
            return Err(RenderError::Size { size, side: device.max_size });
        }
        let is_placed = camera.eye.iter().chain(&camera.target).all(|part| part.abs() < MAX_CAMERA_COORDINATE);
        if is_placed && camera.fov_y > 0.0 && camera.fov_y < 180.0 { Ok(size) } else { Err(RenderError::Camera) }
    }

    fn draw_offscreen(
        &mut self,
        world: &World,
        settings: &Settings,
        encoding: Encoding,
    ) -> Result<Picture, RenderError> {
        let size = self.check(world, settings, world.size)?;
        let (image, buffer) = match self.offscreen.take() {
            Some(kept) if kept.0.desc.size == size => kept,
            _ => {
                let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
                let image = Image::new(&self.gpu, "picture", ImageDesc::new(size, vk::Format::R8G8B8A8_UNORM, usage))?;
                let (bytes, usage) = (4 * size[0] as usize * size[1] as usize, vk::BufferUsageFlags::TRANSFER_DST);
                (image, Buffer::new(&self.gpu, "picture readback", bytes, usage, MemoryLocation::GpuToCpu)?)
            }
        };
        let output = Output { image: &image, area: None, encoding, from: 0.0 };
        // SAFETY: the frame is waited for below, and has no semaphore.
        let submitted = unsafe { self.frames.begin() }.map_err(Into::into).and_then(|commands| {
            let (commands, _) = self.draw_sides(commands, world, settings, size, output, None)?;
            commands.download_image(&image, &buffer);
            Ok::<_, RenderError>(unsafe { self.frames.submit(commands, None, None) }?)
        });
        // Even after a failure, the left side of a split may be drawing to the image.
        let finished = self.frames.wait();
        submitted?;
        finished?;
        let picture = Picture { size, rgba: buffer.read().to_vec() };
        self.offscreen = Some((image, buffer));
        Ok(picture)
    }

    /// Records the frame, or with a divider submits one frame and records another. Returns the
    /// commands to submit, and `wait` unless it has been waited for.
    fn draw_sides(
        &mut self,
        mut commands: Commands,
        world: &World,
        settings: &Settings,
        size: [u32; 2],
        output: Output<'_>,
        mut wait: Option<vk::Semaphore>,
    ) -> Result<(Commands, Option<vk::Semaphore>), RenderError> {
        let resources = match &mut self.resources {
            Some(resources) => resources,
            empty => empty.insert(Resources::new(&self.gpu, &mut commands)?),
        };
        self.report = resources.draw(&mut commands, world, settings, size, output)?;
        if let Some(Split { technique, at }) = settings.split {
            // SAFETY: this carries on the caller's frame, whose semaphore is waited for once.
            commands = unsafe {
                self.frames.submit(commands, wait.take(), None)?;
                self.frames.begin()?
            };
            let settings = Settings { technique: Some(technique), ..settings.clone() };
            let right = resources.draw(&mut commands, world, &settings, size, Output { from: at, ..output })?;
            self.report.merge(right, &settings);
        }
        Ok((commands, wait))
    }
}
