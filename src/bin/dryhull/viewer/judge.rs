//! The view of wrong pixels. The reference casts its rays on another thread, while the picture stands still.

use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use dryhull::reference::{Reference, Verdict};
use dryhull::render::{Renderer, Settings};
use dryhull::scene::Camera;
use egui::{ColorImage, Context, TextureHandle, TextureOptions};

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

#[derive(Default)]
pub struct Judge {
    running: Option<(Subject, JoinHandle<Finding<ColorImage>>)>,
    done: Option<(Subject, Finding<TextureHandle>)>,
    is_busy: bool,
}

impl Judge {
    /// Takes in a finished count, and starts the next if the picture has changed. With `waits`, it ends here.
    pub fn update(
        &mut self,
        gui: &Context,
        state: &State,
        renderer: &mut Renderer,
        settings: &Settings,
        waits: bool,
    ) -> Result<()> {
        let is_wanted = state.look.view == Shown::Errors && state.is_paused;
        self.is_busy = is_wanted && self.finding(state).is_none();
        if self.is_busy && self.running.is_none() && !gui.input(|input| input.pointer.any_down()) {
            let id = renderer.render(&state.world, &look::for_judging(settings))?;
            let world = state.world.clone();
            let count = thread::spawn(move || {
                let (reference, mut paint) = (Reference::new(&world, id.size), vec![0; id.rgba.len()]);
                let verdict = reference.paint(&id.rgba, &mut paint);
                let paint = ColorImage::from_rgba_unmultiplied(id.size.map(|side| side as usize), &paint);
                Finding { paint, verdict, at_stake: reference.at_stake() }
            });
            self.running = Some((Subject::of(state), count));
        }
        if let Some((subject, count)) = self.running.take_if(|(_, count)| waits || count.is_finished()) {
            let Finding { paint, verdict, at_stake } =
                count.join().map_err(|_| anyhow!("counting wrong pixels failed"))?;
            let paint = gui.load_texture("wrong pixels", paint, TextureOptions::NEAREST);
            self.done = Some((subject, Finding { paint, verdict, at_stake }));
        }
        Ok(())
    }

    /// What was found in the picture as it is now.
    pub fn finding(&self, state: &State) -> Option<&Finding<TextureHandle>> {
        self.done.as_ref().filter(|(subject, _)| *subject == Subject::of(state)).map(|(_, finding)| finding)
    }

    /// Whether a count is still to be shown.
    pub fn is_busy(&self) -> bool {
        self.is_busy
    }
}
