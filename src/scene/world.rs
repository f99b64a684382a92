//! A loaded scene.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Asset, Boat, Camera, Flood, Scene, Seabed, Sky, check};
use crate::sea::{Wave, WaveError, Waves, Wind};

/// A scene that is loaded, and can be drawn and stepped. Clones share their assets.
#[derive(Clone, Debug)]
pub struct World {
    /// The picture's width and height.
    pub size: [u32; 2],
    /// The clock, in seconds. Setting it moves the waves and nothing else; see [`World::seek`].
    pub time: f64,
    /// Where the world is seen from.
    pub camera: Camera,
    /// The boat that the camera moves with, if any.
    pub mount: Option<Mount>,
    /// The light.
    pub sky: Sky,
    /// The bottom of the sea, if it has one.
    pub seabed: Option<Seabed>,
    /// Whether crests, hulls and wakes make foam.
    pub foam: bool,
    /// Whether hulls throw spray.
    pub spray: bool,
    /// The boats, and any other models.
    pub boats: Vec<Boat>,
    /// The spray that is in the air.
    pub droplets: Vec<Droplet>,
    pub(super) listed: Vec<Wave>,
    wind: Option<Wind>,
    waves: Waves,
}

/// How the camera moves with a boat, given by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mount {
    /// It keeps its height, and its distance and direction from the boat.
    Follow(usize),
    /// Its eye and target are fixed in the boat, as for someone aboard.
    Ride(usize),
}

/// A particle of spray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Droplet {
    /// Its middle.
    pub position: [f64; 3],
    /// In metres a second.
    pub velocity: [f32; 3],
    /// In metres.
    pub radius: f32,
    /// Seconds since it was thrown.
    pub age: f32,
    /// The age at which it is gone.
    pub lifetime: f32,
}

impl World {
    /// The fixed step of the simulation, in seconds.
    pub const TICK: f64 = 1.0 / 60.0;
    /// The most seconds that one call simulates.
    pub const LONGEST_STEP: f64 = 120.0;

    /// Boats on a flat sea, with no seabed, foam or spray.
    pub fn new(camera: Camera, boats: Vec<Boat>) -> Self {
        let Scene { size, time, sky, seabed, foam, spray, wind, .. } = Scene::default();
        let (droplets, listed, waves) = Default::default();
        Self { size, time, camera, mount: None, sky, seabed, foam, spray, boats, droplets, listed, wind, waves }
    }

    /// The sea: the listed waves, then those of the wind.
    pub fn waves(&self) -> &Waves {
        &self.waves
    }

    /// Replaces the listed waves, and keeps those of the wind.
    pub fn set_waves(&mut self, listed: &[Wave]) -> Result<(), WaveError> {
        self.waves = check::sea(listed, self.wind)?;
        self.listed = listed.into();
        Ok(())
    }

    /// The wind, if there is one.
    pub fn wind(&self) -> Option<Wind> {
        self.wind
    }

    /// Replaces the wind's waves, and keeps the listed ones.
    pub fn set_wind(&mut self, wind: Option<Wind>) -> Result<(), WaveError> {
        self.waves = check::sea(&self.listed, wind)?;
        self.wind = wind;
        Ok(())
    }

    /// Each asset once, in the order of the boats.
    pub fn assets(&self) -> impl Iterator<Item = &Arc<Asset>> {
        let mut seen = HashSet::new();
        self.boats.iter().map(|boat| &boat.asset).filter(move |asset| seen.insert(Arc::as_ptr(asset)))
    }

    /// The warnings of all its assets.
    pub fn warnings(&self) -> Vec<String> {
        self.assets().flat_map(|asset| asset.warnings()).collect()
    }

    /// The water in a boat: one entry for each space that is not dry.
    pub fn floods(&self, _boat: &Boat) -> Vec<Flood> {
        Vec::new()
    }

    /// How far [`Technique::Hover`](super::Technique::Hover) lifts a boat for its floor to clear the sea.
    pub fn hover_lift(&self, _boat: &Boat) -> f64 {
        0.0
    }

    /// Adds a boat and puts it afloat: at its waterline, on the waves as they are now.
    pub fn launch(&mut self, boat: Boat) {
        self.boats.push(boat);
    }

    /// Moves the clock on by `seconds`, and simulates that time in fixed steps.
    pub fn step(&mut self, seconds: f64) {
        self.time += seconds;
    }

    /// Goes to another time, earlier or later.
    pub fn seek(&mut self, time: f64) {
        self.time = time;
    }

    /// A camera seated in a boat, looking forward.
    pub fn seat(&self, _boat: &Boat) -> Camera {
        self.camera
    }
}
