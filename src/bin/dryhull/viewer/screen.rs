//! The window with its device, and one frame of the viewer from top to bottom.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use dryhull::gpu::{Gpu, Swapchain};
use dryhull::render::{DynamicResolution, Renderer, Settings};
use dryhull::scene::World;
use winit::dpi::Size;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::gui::Gui;
use super::judge::Judge;
use super::state::State;
use super::{actions, panel, picture_area};
use crate::device::{self, DeviceFlags, Validation};
use crate::look::{self, Shown};
use crate::output::{self, Output};
use crate::picture;
use crate::terminal::Warnings;

/// How often to look at work on other threads, or at a window that cannot be drawn to.
const POLL: Duration = Duration::from_millis(150);
/// A slower frame slows the clock down, so that a stall never throws the boats about.
const LONGEST_STEP: f64 = 0.25;

pub struct Screen {
    gui: Gui,
    renderer: Renderer,
    swapchain: Swapchain,
    gpu: Arc<Gpu>,
    pub window: Arc<Window>,
    resolution: DynamicResolution,
    judge: Judge,
    /// When the last frame that was shown began.
    last_frame: Option<Instant>,
    /// Frames still to draw, so that the list of draws and their times catch up with a change.
    settling: usize,
    title: String,
    warnings: Warnings,
}

pub struct Frame {
    pub was_shown: bool,
    /// How soon to draw another if no event comes.
    pub next: Option<Duration>,
}

impl Screen {
    pub fn open(
        events: &ActiveEventLoop,
        flags: &DeviceFlags,
        size: Size,
        validation: &mut Validation,
    ) -> Result<Self> {
        let attributes = Window::default_attributes().with_title("dryhull").with_inner_size(size);
        let window = Arc::new(events.create_window(attributes).context("the window cannot be opened")?);
        let handles = Arc::clone(&window);
        #[cfg(target_os = "linux")]
        let handles = Arc::new(super::xcb::ByXcb(handles));
        let gpu = Gpu::for_window(&flags.options(), handles.clone())?;
        *validation = Validation::of(&gpu);
        let swapchain = Swapchain::new(&gpu, handles)?;
        let (gui, renderer) = (Gui::new(&gpu, &window, &swapchain)?, Renderer::new(&gpu)?);
        let (resolution, judge) = (DynamicResolution::new(gpu.info()), Judge::new(&window));
        let (last_frame, settling, title, warnings) = Default::default();
        Ok(Self { gui, renderer, swapchain, gpu, window, resolution, judge, last_frame, settling, title, warnings })
    }

    pub fn on_event(&mut self, event: &WindowEvent) {
        self.gui.on_event(&self.window, event);
        self.window.request_redraw();
    }

    /// With `is_counted`, frames follow at once and are one tick apart, however long they take.
    pub fn frame(&mut self, state: &mut State, is_counted: bool) -> Result<Frame> {
        let size: [u32; 2] = self.window.inner_size().into();
        let last_frame = self.last_frame.take();
        if size.contains(&0) || self.window.is_minimized() == Some(true) {
            return Ok(Frame { was_shown: false, next: Some(POLL) });
        }
        let now = Instant::now();
        let seconds = last_frame.map_or(0.0, |last| if is_counted { World::TICK } else { (now - last).as_secs_f64() });
        state.take_in(&mut self.renderer);
        state.advance(seconds.min(LONGEST_STEP));
        self.judge.collect(self.gui.context(), is_counted);

        let (mut is_held, old_look) = (false, state.look.clone());
        let repaint = self.gui.run(&self.window, |ui| {
            is_held = actions::from_keys(ui.ctx(), state, self.renderer.draws(), seconds.min(LONGEST_STEP));
            if state.has_controls {
                panel::show(ui, state, &self.renderer, self.gpu.info());
            }
            picture_area::show(ui, state, &self.judge, self.renderer.warnings());
        })?;
        self.serve_requests(state);
        let settings = state.look.settings(self.gpu.info());
        if !is_held {
            self.judge.start(state, &mut self.renderer, &settings)?;
        }

        let is_moving = !state.is_paused || is_held;
        let settings = Settings { area: Some(state.world.size), ..self.lowered(settings, state, is_moving) };
        let was_shown = if std::mem::take(&mut state.wanted.capture) {
            let (was_shown, file) = device::capture(|| self.present(&state.world, &settings, size));
            state.report(file.map(|file| format!("captured {}", file.display())).map_err(anyhow::Error::msg));
            was_shown?
        } else {
            self.present(&state.world, &settings, size)?
        };
        if was_shown && is_moving {
            self.resolution.observe(now.elapsed());
        }
        self.warnings.give(self.renderer.warnings());
        self.retitle(state);
        let has_changed = state.has_controls && state.look != old_look;
        self.settling = if has_changed { Renderer::FRAMES_IN_FLIGHT + 1 } else { self.settling.saturating_sub(1) };

        let goes_on = was_shown && (is_moving || is_counted);
        self.last_frame = goes_on.then_some(now);
        let is_waiting = !was_shown || self.settling > 0 || state.loading.is_some();
        let next = [goes_on.then_some(Duration::ZERO), is_waiting.then_some(POLL), state.notice_left(), repaint];
        Ok(Frame { was_shown, next: next.into_iter().flatten().min() })
    }

    /// What a software driver can keep up with. A picture that stands still gets every pixel.
    fn lowered(&self, settings: Settings, state: &State, is_moving: bool) -> Settings {
        if state.look.quality.is_some() || !self.gpu.info().is_software() {
            return settings;
        }
        let lowered = self.resolution.lower(&settings, state.world.size);
        let size = lowered.size.filter(|_| is_moving && state.look.view == Shown::Color);
        Settings { size, msaa: state.look.msaa.unwrap_or(1), ..lowered }
    }

    fn present(&mut self, world: &World, settings: &Settings, window: [u32; 2]) -> Result<bool> {
        let mut drawn = Ok(());
        let was_shown = self.renderer.present(world, settings, &mut self.swapchain, window, |commands, extent| {
            // SAFETY: the renderer calls this within its last pass on the window's image.
            drawn = unsafe { self.gui.draw(commands, extent) };
            // Only a frame that will be presented gets here. On Wayland, winit then holds the next redraw
            // until the compositor wants one, so that a hidden window does not block in the driver.
            self.window.pre_present_notify();
        })?;
        drawn.map(|()| was_shown)
    }

    fn serve_requests(&mut self, state: &mut State) {
        if std::mem::take(&mut state.wanted.new_surface) {
            self.swapchain.lose_surface();
        }
        if std::mem::take(&mut state.wanted.screenshot) {
            let saved = self.save_screenshot(state);
            state.report(saved);
        }
    }

    /// The picture as `render` would draw it: at full quality, and without the controls.
    fn save_screenshot(&mut self, state: &State) -> Result<String> {
        let settings = state.look.settings(self.gpu.info());
        let mut picture = self.renderer.render(&state.world, &settings)?;
        if state.look.view == Shown::Errors {
            look::paint_errors(&mut picture, &mut self.renderer, &state.world, &settings)?;
        }
        let path = output::write_new("dryhull", "png", |path| Output::new(path)?.write(&picture::png(&picture)?))?;
        Ok(format!("saved {}", path.display()))
    }

    fn retitle(&mut self, state: &State) {
        let title = state.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }
}
