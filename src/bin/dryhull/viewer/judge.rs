//! The view of wrong pixels. The reference casts its rays on another thread, while the picture stands still.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Weak};
use std::thread;

use anyhow::Result;
use dryhull::reference::{Reference, Verdict};
use dryhull::render::{Renderer, Settings};
use dryhull::scene::Camera;
use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use winit::window::Window;

use super::state::State;
use crate::look::{self, Look, Shown};

/// All that a picture depends on.
#[derive(PartialEq)]
struct Subject {
    time: f64,
    camera: Camera,
    size: [u32; 2],
    edits: u64,
    look: Look,
}

impl Subject {
    fn of(State { world, edits, look, .. }: &State) -> Self {
        Self { time: world.time, camera: world.camera, size: world.size, edits: *edits, look: look.clone() }
    }
}

pub struct Finding<Paint> {
    /// The wrong pixels, and clear elsewhere.
    pub paint: Paint,
    pub verdict: Verdict,
    pub at_stake: usize,
}

pub struct Judge {
    /// Woken when a count is ready.
    window: Weak<Window>,
    running: Option<(Subject, Receiver<Finding<ColorImage>>)>,
    done: Option<(Subject, Finding<TextureHandle>)>,
}

impl Judge {
    pub fn new(window: &Arc<Window>) -> Self {
        Self { window: Arc::downgrade(window), running: None, done: None }
    }

    /// Starts a count if the picture has changed, and has come to rest.
    pub fn start(&mut self, state: &State, renderer: &mut Renderer, settings: &Settings) -> Result<()> {
        let is_wanted = state.look.view == Shown::Errors && state.is_paused;
        if !is_wanted || self.running.is_some() || self.finding(state).is_some() {
            return Ok(());
        }
        let id = renderer.render(&state.world, &look::for_judging(settings))?;
        let (world, window, (sender, receiver)) = (state.world.clone(), self.window.clone(), mpsc::channel());
        thread::spawn(move || {
            let (reference, mut paint) = (Reference::new(&world, id.size), vec![0; id.rgba.len()]);
            let verdict = reference.paint(&id.rgba, &mut paint);
            let paint = ColorImage::from_rgba_unmultiplied(id.size.map(|side| side as usize), &paint);
            let is_sent = sender.send(Finding { paint, verdict, at_stake: reference.at_stake() }).is_ok();
            window.upgrade().filter(|_| is_sent).inspect(|window| window.request_redraw());
        });
        self.running = Some((Subject::of(state), receiver));
        Ok(())
    }

    /// Takes in a count that is ready, or with `waits` any that was started.
    pub fn collect(&mut self, gui: &Context, waits: bool) {
        let ready =
            self.running.as_ref().and_then(|(_, count)| if waits { count.recv().ok() } else { count.try_recv().ok() });
        if let Some(Finding { paint, verdict, at_stake }) = ready {
            let paint = gui.load_texture("wrong pixels", paint, TextureOptions::NEAREST);
            self.done = self.running.take().map(|(subject, _)| (subject, Finding { paint, verdict, at_stake }));
        }
    }

    /// What was found in the picture as it is now.
    pub fn finding(&self, state: &State) -> Option<&Finding<TextureHandle>> {
        self.done.as_ref().filter(|(subject, _)| *subject == Subject::of(state)).map(|(_, finding)| finding)
    }
}
