//! `dryhull view`: the window's event loop.

mod actions;
mod camera;
mod clicks;
mod gui;
mod judge;
mod loading;
mod panel;
mod picture_area;
mod screen;
mod spaces;
mod state;
#[cfg(target_os = "linux")]
mod xcb;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::device::Validation;
use crate::render::Show;
use crate::{info, terminal};
use screen::Screen;
use state::State;

const WITHOUT_DISPLAY: &str = "Set DISPLAY or WAYLAND_DISPLAY, or draw with none: `dryhull render -o boat.png`";

#[derive(clap::Args)]
#[group(id = "viewer")]
pub struct Args {
    /// Start with the controls hidden. H shows them
    #[arg(long)]
    hide_controls: bool,
    #[command(flatten)]
    show: Show,
}

pub fn run(args: &Args) -> Result<()> {
    let start = Instant::now();
    let state = State::new(args.show.input.clone(), args.show.open()?, args.show.look.clone(), !args.hide_controls);
    ensure!(info::has_display(), "there is no display. {WITHOUT_DISPLAY}");
    let events = EventLoop::new().map_err(|error| {
        // winit starts its message with a place in its own source.
        let text = error.to_string();
        anyhow!(
            "the display cannot be opened ({}). {WITHOUT_DISPLAY}",
            text.split_once(": ").map_or(&*text, |parts| parts.1)
        )
    })?;
    let (validation, result) = (Validation::default(), Ok(()));
    let mut viewer = Viewer { show: &args.show, state, screen: None, validation, result, drawn: 0, start, first: None };
    let ended = events.run_app(&mut viewer).context("the display was lost");
    viewer.result.and(ended).and(viewer.validation.finish())
}

struct Viewer<'a> {
    show: &'a Show,
    state: State,
    screen: Option<Screen>,
    validation: Validation,
    result: Result<()>,
    /// How many frames have been shown.
    drawn: u32,
    start: Instant,
    /// How long after the start the first was.
    first: Option<Duration>,
}

impl Viewer<'_> {
    fn redraw(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let Some(screen) = self.screen.as_mut().filter(|_| !events.exiting()) else { return Ok(()) };
        let is_last = self.drawn + 1 == self.show.frames.unwrap_or(1);
        self.state.wanted.capture |= self.show.capture && is_last;
        let frame = screen.frame(&mut self.state, self.show.frames.is_some());
        self.validation.print_new();
        let frame = frame?;

        self.drawn += u32::from(frame.was_shown);
        if frame.was_shown {
            let (first, now) = (*self.first.get_or_insert_with(|| self.start.elapsed()), self.start.elapsed());
            if self.show.frames == Some(self.drawn) {
                let each = (now - first) / (self.drawn - 1).max(1);
                let (drawn, first, each) = (self.drawn, first.as_millis(), each.as_millis());
                terminal::note(format_args!("frames: {drawn}, the first after {first} ms, then {each} ms each"));
                events.exit();
            }
        }
        if self.state.wanted.quit {
            events.exit();
        }
        match frame.next {
            Some(Duration::ZERO) => screen.window.request_redraw(),
            Some(delay) => events.set_control_flow(ControlFlow::wait_duration(delay)),
            None => {}
        }
        Ok(())
    }

    fn end_on_error(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            self.result = result;
            events.exit();
        }
    }
}

impl ApplicationHandler for Viewer<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            // --size means pixels. Otherwise the window grows with the display's scale, as its controls do.
            let by_scale = Size::new(LogicalSize::<u32>::from(self.state.world.size));
            let size = self.show.scene_flags.size.map_or(by_scale, |size| Size::new(PhysicalSize::<u32>::from(size)));
            let opened = Screen::open(events, &self.show.device, size, &mut self.validation);
            let opened = opened.map(|screen| self.screen.insert(screen).window.request_redraw());
            self.end_on_error(events, opened);
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(screen)) = (cause, &self.screen) {
            events.set_control_flow(ControlFlow::Wait);
            screen.window.request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => {
                let result = self.redraw(events);
                self.end_on_error(events, result);
            }
            event => self.screen.iter_mut().for_each(|screen| screen.on_event(&event)),
        }
    }

    /// A surface must go before the connection to its display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}
