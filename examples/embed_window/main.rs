//! The dry volume in a window, with two frames in flight. It runs until the window is closed, or for
//! the number of frames given as its argument, and then writes `window.png`. The lines that are
//! dryhull's are marked.

#[path = "../engine/mod.rs"]
pub mod engine;
mod screen;

use std::time::Instant;

use anyhow::{Context, Result};
use dryhull::hull::{BakeOptions, Hull, Mesh};
use dryhull::mask::{Boat, Host, HullId, Mask, MaskOptions, SHADER_INCLUDE};
use engine::{Canvas, Gpu, Objects, Pass, Pipeline, Scene, Setup, Shaders, Shot, boat_mesh};
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle, XcbDisplayHandle};
use screen::{Frame, Screen};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

fn main() -> Result<()> {
    let limit =
        std::env::args().nth(1).map(|frames| frames.parse()).transpose().context("usage: embed_window [FRAMES]")?;
    let events = EventLoop::new().context("this example needs a display")?;
    // The screen makes its surface with XCB, so that is the extension to enable.
    let display = match events.display_handle()?.as_raw() {
        RawDisplayHandle::Xlib(xlib) => XcbDisplayHandle::new(None, xlib.screen).into(),
        other => other,
    };
    let window_extensions = ash_window::enumerate_required_extensions(display)?;
    Gpu::with(&Setup { window_extensions, ..Setup::default() }, |gpu| {
        let mut objects = Objects::new(gpu);
        let frames = [Frame::new(&mut objects)?, Frame::new(&mut objects)?];
        let game = Game::new(gpu)?;
        let mut app =
            App { screen: None, window: None, game, frames, drawn: 0, limit, start: Instant::now(), outcome: Ok(()) };
        events.run_app(&mut app)?;
        app.outcome?;

        let canvas = Canvas::new(gpu, Pass::default(), [640, 360])?;
        let shot = Shot::new(&canvas, 0.0);
        gpu.run(|commands| app.game.record(commands, 0, &canvas, &shot))?;
        let picture = canvas.picture()?;
        picture.save("window.png")?;
        shot.check_dry(&picture)?;
        println!("drew {} frames, and the boat in window.png is dry", app.drawn);
        Ok(())
    })
}

struct Game<'a> {
    gpu: &'a Gpu,
    scene: Scene<'a>,
    water: Pipeline<'a>,
    mask: Mask,   // dryhull
    hull: HullId, // dryhull
}

impl<'a> Game<'a> {
    fn new(gpu: &'a Gpu) -> Result<Self> {
        // dryhull: bake the boat's own triangles.
        let host = Host { debug_utils: true, ..Host::new(&gpu.instance, gpu.physical_device, &gpu.device) };
        let mut mask = unsafe { Mask::new(&host, &MaskOptions::default()) }?;
        let (positions, triangles) = boat_mesh();
        let hull = mask.add_hull(Hull::bake(&Mesh { positions, triangles }, &BakeOptions::default())?)?;

        let shaders = Shaders {
            vertex: Scene::SEA_VERTEX,
            fragment: include_str!("water.frag"),
            includes: &[("dryhull.glsl", SHADER_INCLUDE)], // dryhull
            sets: &[mask.set_layout()],                    // dryhull
            stencil: None,
        };
        let pass = Pass::default();
        Ok(Self { gpu, scene: Scene::new(gpu, &pass)?, water: Pipeline::new(gpu, &pass, &shaders)?, mask, hull })
    }

    fn record(&mut self, commands: ash::vk::CommandBuffer, slot: usize, canvas: &Canvas, shot: &Shot) -> Result<()> {
        // dryhull: this frame's boats. The fence of `slot` has been waited for.
        self.mask.set_boats([0.0; 3], [Boat::new(self.hull, shot.boat.as_dmat4().to_cols_array_2d())])?;
        let set = unsafe { self.mask.prepare(commands, slot) }?;

        canvas.render(commands, Shot::SKY, || {
            self.scene.draw_solids(commands, shot);
            self.water.draw(commands, &[set], &shot.constants(), &self.scene.sea);
            Ok(())
        })
    }
}

struct App<'a> {
    screen: Option<Screen<'a>>,
    window: Option<Window>,
    game: Game<'a>,
    frames: [Frame; 2],
    drawn: usize,
    limit: Option<usize>,
    start: Instant,
    outcome: Result<()>,
}

impl App<'_> {
    fn redraw(&mut self) -> Result<()> {
        let Some(window) = self.window.as_ref().filter(|window| window.inner_size().height > 0) else { return Ok(()) };
        let screen = self.screen.take().map_or_else(|| Screen::new(self.game.gpu, window, Pass::default()), Ok)?;
        let (slot, shot) =
            (self.drawn % self.frames.len(), Shot::new(&screen.canvas, self.start.elapsed().as_secs_f32()));
        if screen
            .show(window, &self.frames[slot], |commands| self.game.record(commands, slot, &screen.canvas, &shot))?
        {
            self.screen = Some(screen);
        }
        self.drawn += 1;
        window.request_redraw();
        Ok(())
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match events.create_window(Window::default_attributes().with_title("dryhull: embed_window")) {
            Ok(window) => self.window = Some(window),
            Err(error) => self.outcome = Err(error.into()),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::Resized(_) => self.screen = None,
            WindowEvent::RedrawRequested if self.outcome.is_ok() => self.outcome = self.redraw(),
            WindowEvent::CloseRequested => events.exit(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.outcome.is_err() || self.limit.is_some_and(|limit| self.drawn >= limit) {
            events.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
        self.window = None;
    }
}
