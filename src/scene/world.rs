//! A loaded scene.

use std::collections::HashSet;
use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::moment::Moment;
use super::solver::Solver;
use super::{Asset, Boat, Camera, Droplet, Flood, Motion, Scene, Seabed, Sky, check, clock, stacked};
use crate::sea::{Afloat, Sample, Water, Wave, WaveError, Waves, Wind};

/// A boat that hovers has its floor this share of its length above the highest wave under it.
const HOVER_CLEARANCE: f64 = 0.01;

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
    pub(super) wind: Option<Wind>,
    pub(super) waves: Waves,
    /// The part of a tick that has passed and is not simulated yet.
    pub(super) owed: f64,
    pub(super) solver: Solver,
    /// Moments to go back to, oldest first.
    pub(super) history: Vec<Arc<Moment>>,
    /// The scene that it was loaded from, if any.
    pub(super) source: Option<Arc<Scene>>,
}

/// How the camera moves with a boat, given by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mount {
    /// It keeps its height, and its distance and direction from the boat.
    Follow(usize),
    /// Its eye and target are fixed in the boat, as for someone aboard.
    Ride(usize),
}

impl World {
    /// The fixed step of the simulation, in seconds.
    pub const TICK: f64 = clock::TICK;
    /// The seconds that one call simulates whatever happens. See [`World::step`].
    pub const LONGEST_STEP: f64 = clock::LONGEST_STEP;
    /// No more spray is thrown while this much is in the air.
    pub const MAX_DROPLETS: usize = 20_000;

    /// Boats on a flat sea, with no seabed, foam or spray.
    pub fn new(camera: Camera, boats: Vec<Boat>) -> Self {
        let Scene { size, time, sky, seabed, foam, spray, wind, .. } = Scene::default();
        let (mount, droplets, listed, waves, owed, solver, history, source) = Default::default();
        Self {
            size,
            time,
            camera,
            mount,
            sky,
            seabed,
            foam,
            spray,
            boats,
            droplets,
            listed,
            wind,
            waves,
            owed,
            solver,
            history,
            source,
        }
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

    /// The warnings of all its assets, and of boats that start in the same place.
    pub fn warnings(&self) -> Vec<String> {
        self.assets().flat_map(|asset| asset.warnings()).chain(stacked::warning(&self.solver.stacked)).collect()
    }

    /// The share of each of a boat's spaces that water fills. It is [`Boat::flood`], but in a boat that is held still,
    /// the sea also rises into a space that is open only below.
    pub fn fill(&self, boat: &Boat) -> Vec<f64> {
        self.with_afloat(boat, |afloat| held_fill(boat, afloat)).unwrap_or_default()
    }

    fn with_afloat<T>(&self, boat: &Boat, work: impl FnOnce(&Afloat) -> T) -> Option<T> {
        let (sea, dock) = (self.waves.at(self.time), self.docked(boat));
        let water = dock.as_ref().map_or(&sea as &dyn Water, |dock| dock);
        Some(work(&Afloat::new(boat.asset.hull()?, &boat.transform(), water).ok()?))
    }

    /// The water in a boat: one entry for each space that is not dry.
    pub fn floods(&self, boat: &Boat) -> Vec<Flood> {
        let levels = self.with_afloat(boat, |afloat| match boat.motion {
            Motion::Float => afloat.levels(&boat.flood),
            Motion::Fixed => {
                (0..).zip(held_fill(boat, afloat)).map(|(space, share)| afloat.level(space, share)).collect()
            }
        });
        let levels = levels.unwrap_or_default();
        let wet = levels.into_iter().enumerate().filter(|&(_, level)| level > f64::NEG_INFINITY);
        wet.map(|(space, level)| Flood { space, level, swamped: level == f64::INFINITY }).collect()
    }

    /// How far [`Technique::Hover`](super::Technique::Hover) lifts a boat for its floor to clear the sea.
    pub fn hover_lift(&self, boat: &Boat) -> f64 {
        const SIDE: usize = 8;
        let Some(figures) = boat.asset.hull().map(|hull| hull.figures()) else { return 0.0 };
        let (low, size) = (Vec3::from(figures.bounds.min), Vec3::from(figures.bounds.size()));
        let floor: [DVec3; SIDE * SIDE] = std::array::from_fn(|at| {
            let share = Vec3::new((at % SIDE) as f32, 0.0, (at / SIDE) as f32) / (SIDE - 1) as f32;
            boat.place((low + size * share).with_y(figures.floor_height))
        });
        let mut seas = [Sample::default(); SIDE * SIDE];
        self.waves.sample_many(&floor.map(|point| [point.x, point.z]), self.time, &mut seas);
        let clearance = HOVER_CLEARANCE * boat.length();
        floor.iter().zip(seas).map(|(point, sea)| sea.height - point.y + clearance).fold(0.0, f64::max)
    }
}

fn held_fill(boat: &Boat, afloat: &Afloat) -> Vec<f64> {
    let mut fill = boat.flood.clone();
    fill.resize(boat.asset.hull().map_or(0, |hull| hull.spaces().len()), 0.0);
    for (space, share) in if boat.is_simulated() { Vec::new() } else { afloat.air_pockets(boat.sealed) } {
        fill[space] = fill[space].max(share);
    }
    fill
}
