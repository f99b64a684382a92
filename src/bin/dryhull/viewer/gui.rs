//! Connects egui to the window and to Vulkan.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use dryhull::ash::vk;
use dryhull::gpu::{Gpu, Swapchain};
use egui::epaint::ImageDelta;
use egui::{ClippedPrimitive, ColorImage, Event, ImageData, TextureId, TexturesDelta};
use egui_ash_renderer::allocator::DefaultAllocator;
use egui_ash_renderer::{DynamicRendering, Options, RenderMode, Renderer};
use winit::event::WindowEvent;
use winit::window::Window;

/// More than the renderer ever has in flight, so that no vertex buffer is rewritten while in use.
const VERTEX_BUFFERS: usize = 4;

pub struct Gui {
    input: egui_winit::State,
    renderer: Renderer<DefaultAllocator>,
    upload_pool: vk::CommandPool,
    /// egui-ash-renderer updates part of a texture from an undefined layout, which lets a driver discard
    /// the rest. So patches are applied to these copies, and textures are only ever uploaded whole.
    images: HashMap<TextureId, Arc<ColorImage>>,
    unused: Vec<TextureId>,
    primitives: Vec<ClippedPrimitive>,
    gpu: Arc<Gpu>,
}

impl Gui {
    pub fn new(gpu: &Arc<Gpu>, window: &Window, swapchain: &Swapchain) -> Result<Self> {
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        // On a software driver, a quick click can span frames that take seconds.
        context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        context.global_style_mut(|style| {
            style.interaction.selectable_labels = false;
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(200);
            style.visuals.widgets.inactive.fg_stroke.color = egui::Color32::from_gray(215);
        });
        let (scale, max_side) = (window.scale_factor() as f32, gpu.info().max_size as usize);
        let input = egui_winit::State::new(context, egui::ViewportId::ROOT, window, Some(scale), None, Some(max_side));
        let mode = RenderMode::DynamicRendering(DynamicRendering {
            color_attachment_format: swapchain.format(),
            depth_attachment_format: None,
            stencil_attachment_format: None,
        });
        let options =
            Options { in_flight_frames: VERTEX_BUFFERS, srgb_framebuffer: swapchain.is_srgb(), ..Options::default() };
        // Its few objects each get memory of their own. In a shared gpu-allocator it calls its images linear,
        // which would let one lie within bufferImageGranularity of a buffer.
        let renderer = Renderer::with_default_allocator(
            gpu.instance(),
            gpu.physical_device(),
            gpu.device().clone(),
            mode,
            options,
        )?;
        let pool = vk::CommandPoolCreateInfo::default().queue_family_index(gpu.queue_family());
        // SAFETY: the family is the device's own, and `drop` destroys the pool.
        let upload_pool = unsafe { gpu.device().create_command_pool(&pool, None) }?;
        // SAFETY: this device has just created it.
        unsafe { gpu.name(upload_pool, "interface uploads") };
        let (images, unused, primitives) = Default::default();
        Ok(Self { input, renderer, upload_pool, images, unused, primitives, gpu: Arc::clone(gpu) })
    }

    pub fn on_event(&mut self, window: &Window, event: &WindowEvent) {
        // The viewer redraws after every event, and takes its own input through egui too.
        let _ = self.input.on_window_event(window, event);
    }

    pub fn context(&self) -> &egui::Context {
        self.input.egui_ctx()
    }

    /// Runs the interface for one frame, and gets it ready to [`draw`](Self::draw). Returns how soon it
    /// wants another, if it does.
    pub fn run(&mut self, window: &Window, interface: impl FnMut(&mut egui::Ui)) -> Result<Option<Duration>> {
        let context = self.input.egui_ctx().clone();
        let mut input = self.input.take_egui_input(window);
        let later = input.events.split_off(one_frame_of(&input.events));
        if !later.is_empty() {
            self.input.egui_input_mut().events = later;
            context.request_repaint();
        }
        let output = context.run_ui(input, interface);
        self.input.handle_platform_output(window, output.platform_output);
        self.primitives = context.tessellate(output.shapes, output.pixels_per_point);
        self.update_textures(output.textures_delta)?;
        Ok(output.viewport_output.values().map(|viewport| viewport.repaint_delay).find(|&delay| delay < Duration::MAX))
    }

    /// # Safety
    ///
    /// `commands` is recording, in a pass on the window's image.
    pub unsafe fn draw(&mut self, commands: vk::CommandBuffer, extent: vk::Extent2D) -> Result<()> {
        let scale = self.input.egui_ctx().pixels_per_point();
        Ok(self.renderer.cmd_draw(commands, extent, scale, &self.primitives)?)
    }

    fn update_textures(&mut self, mut changes: TexturesDelta) -> Result<()> {
        let set = std::mem::take(&mut changes.set);
        // What egui frees now is still drawn in this frame.
        let unused = std::mem::replace(&mut self.unused, changes.free.drain().collect());
        if !set.is_empty() || !unused.is_empty() {
            self.gpu.wait_idle()?;
        }
        for id in unused {
            self.images.remove(&id);
            self.renderer.free_texture(id)?;
        }
        for (id, deltas) in set {
            for delta in &deltas {
                self.patch(id, delta)?;
            }
            let whole = ImageDelta::full(Arc::clone(&self.images[&id]), Default::default());
            self.renderer.set_texture(*self.gpu.queue(), self.upload_pool, id, &whole)?;
        }
        Ok(())
    }

    fn patch(&mut self, id: TextureId, delta: &ImageDelta) -> Result<()> {
        let ImageData::Color(patch) = &delta.image;
        let Some([left, top]) = delta.pos else {
            self.images.insert(id, Arc::clone(patch));
            return Ok(());
        };
        let image = Arc::make_mut(self.images.get_mut(&id).context("egui patched a texture that it never made")?);
        let rows = image.pixels.chunks_exact_mut(image.size[0]).skip(top);
        for (row, new) in rows.zip(patch.pixels.chunks_exact(patch.size[0].max(1))) {
            row[left..][..new.len()].copy_from_slice(new);
        }
        Ok(())
    }
}

/// How many of these events one frame should see. egui looks only at how the pointer ends up, so a
/// press, moves and a release within one slow frame would make a drag jump, or miss its widget.
fn one_frame_of(events: &[Event]) -> usize {
    let is_button = |event: &Event| matches!(event, Event::PointerButton { .. });
    let mut pointer = events.iter().enumerate().filter(|(_, it)| is_button(it) || matches!(it, Event::PointerMoved(_)));
    let starts_with_button = pointer.next().is_some_and(|(_, event)| is_button(event));
    pointer.find(|(_, event)| starts_with_button || is_button(event)).map_or(events.len(), |(index, _)| index)
}

impl Drop for Gui {
    fn drop(&mut self) {
        // A lost device has nothing left in flight either.
        let _ = self.gpu.wait_idle();
        // SAFETY: the device is idle.
        unsafe { self.gpu.device().destroy_command_pool(self.upload_pool, None) };
    }
}
