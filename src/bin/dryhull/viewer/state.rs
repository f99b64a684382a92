//! What the viewer shows, apart from any window.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use dryhull::render::{Renderer, Settings, View};
use dryhull::scene::{Boat, Technique, World};

use super::camera::Mode;
use super::loading::Loading;
use crate::input::{Input, Loaded};
use crate::look::{self, Look, Shown};
use crate::{output, terminal};

const NOTICE_TIME: Duration = Duration::from_secs(8);

pub struct State {
    /// What the world was loaded from.
    pub input: Input,
    pub name: String,
    pub world: World,
    /// The world as it was loaded.
    pub start: World,
    pub look: Look,
    pub camera: Mode,
    /// The index of the boat that is steered, loaded and sat in.
    pub boat: usize,
    pub is_paused: bool,
    /// The latest time that the clock has shown.
    pub furthest: f64,
    pub has_controls: bool,
    /// Whether the spaces and openings of the steered boat are drawn over the picture.
    pub shows_spaces: bool,
    /// Counts changes to the world other than to its clock and its camera.
    pub edits: u64,
    pub typed_path: String,
    pub loading: Option<Loading>,
    pub notice: Option<Notice>,
    pub wanted: Requests,
}

/// What the user has asked for and only the window can do.
#[derive(Default)]
pub struct Requests {
    pub screenshot: bool,
    pub capture: bool,
    pub new_surface: bool,
    pub quit: bool,
}

pub struct Notice {
    pub text: String,
    /// An error stays until it is dismissed.
    pub is_error: bool,
    since: Instant,
}

impl Notice {
    fn new(text: String, is_error: bool) -> Self {
        Self { text, is_error, since: Instant::now() }
    }
}

impl State {
    pub fn new(input: Input, Loaded { name, world, .. }: Loaded, look: Look, has_controls: bool) -> Self {
        Self {
            input,
            name,
            camera: Mode::of(&world),
            boat: first_hull(&world),
            is_paused: look.view == Shown::Errors,
            furthest: world.time,
            notice: Some(warnings(&world)).filter(|text| !text.is_empty()).map(|text| Notice::new(text, false)),
            start: world.clone(),
            world,
            look,
            has_controls,
            shows_spaces: false,
            edits: 0,
            typed_path: String::new(),
            loading: None,
            wanted: Requests::default(),
        }
    }

    /// Takes in a finished load, unless the renderer refuses it.
    pub fn take_in(&mut self, renderer: &mut Renderer) {
        let Some(loading) = self.loading.take_if(|loading| loading.is_finished()) else { return };
        let opened = loading.finish().and_then(|(input, loaded)| {
            let trial = Settings { size: Some([16, 16]), view: View::Id, ..Settings::default() };
            renderer.render(&loaded.world, &trial).with_context(|| loaded.name.clone())?;
            Ok(self.replace(input, loaded))
        });
        self.report(opened);
    }

    /// Moves the clock on unless it is paused.
    pub fn advance(&mut self, seconds: f64) {
        self.notice.take_if(|notice| !notice.is_error && notice.since.elapsed() >= NOTICE_TIME);
        if !self.is_paused && seconds > 0.0 {
            self.world.step(seconds);
        }
        self.furthest = self.furthest.max(self.world.time);
    }

    /// Starts to load a model or a scene. One that is still loading is forgotten.
    pub fn open(&mut self, input: Input) {
        self.loading = Some(Loading::start(input));
    }

    fn replace(&mut self, input: Input, Loaded { name, mut world, is_framed, .. }: Loaded) -> String {
        if is_framed {
            world.size = self.world.size;
            world.frame();
        }
        let text = format!("opened {name}\n{}", warnings(&world)).trim_end().into();
        (self.input, self.name, self.start) = (input, name, world);
        self.restart();
        text
    }

    pub fn restart(&mut self) {
        let size = self.world.size;
        self.world = self.start.clone();
        self.world.size = size;
        (self.camera, self.boat, self.furthest) = (Mode::of(&self.world), first_hull(&self.world), self.world.time);
        self.edits += 1;
    }

    pub fn boat(&mut self) -> Option<&mut Boat> {
        self.world.boats.get_mut(self.boat)
    }

    pub fn set_camera(&mut self, mode: Mode) {
        self.camera = mode;
        mode.enter(&mut self.world, self.boat);
    }

    /// Counting wrong pixels takes too long for a moving picture.
    pub fn set_view(&mut self, view: Shown) {
        self.look.view = view;
        self.is_paused |= view == Shown::Errors;
    }

    /// The technique of the steered boat, left of any divider.
    pub fn technique(&self) -> Technique {
        let own = self.world.boats.get(self.boat).map(|boat| boat.technique);
        self.look.technique.or(own).unwrap_or_default()
    }

    pub fn save_scene(&mut self) {
        let save = || {
            let mut scene = self.world.to_scene()?;
            for boat in &mut scene.boats {
                boat.technique = self.look.technique.unwrap_or(boat.technique);
                boat.lid = self.look.lid.unwrap_or(boat.lid);
            }
            let path = output::write_new("dryhull", "toml", |path| Ok(scene.save(path)?))?;
            Ok(format!("saved {0}. To draw it: dryhull render {0} -o out.png{1}", path.display(), self.look.flags()))
        };
        self.report(save());
    }

    /// Tells the user, in the window and on the terminal.
    pub fn report(&mut self, result: Result<String>) {
        let is_error = result.is_err();
        let text = result.unwrap_or_else(|error| terminal::describe(&error));
        if is_error {
            terminal::warn(&text)
        } else {
            terminal::note(&text)
        }
        self.notice = Some(Notice::new(text, is_error));
    }

    /// How soon the notice on screen goes.
    pub fn notice_left(&self) -> Option<Duration> {
        let notice = self.notice.as_ref().filter(|notice| !notice.is_error)?;
        Some(NOTICE_TIME.saturating_sub(notice.since.elapsed()))
    }

    pub fn title(&self) -> String {
        let (view, paused) = (look::name(&self.look.view), if self.is_paused { ", paused" } else { "" });
        format!("dryhull: {} ({}, {view}{paused})", self.name, self.technique())
    }
}

fn first_hull(world: &World) -> usize {
    world.boats.iter().position(|boat| boat.asset.hull().is_some()).unwrap_or(0)
}

/// As many as a notice has room for. The last of an asset's are those about its hull.
fn warnings(world: &World) -> String {
    let all = world.warnings();
    all[all.len().saturating_sub(4)..].join("\n")
}
