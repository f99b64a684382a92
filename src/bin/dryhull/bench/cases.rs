//! The scenes that are timed: boats in rows, or the inside of the ferry, seen from over the origin.

use std::f32::consts::PI;
use std::fmt;
use std::sync::Arc;

use anyhow::Result;
use dryhull::hull::{BakeOptions, Mesh};
use dryhull::import::{Material, Model, Node};
use dryhull::scene::{Asset, Boat, Camera, Pose, World};
use dryhull::sea::Wave;
use glam::{DQuat, DVec3, Vec3, dvec3, vec3};
use rayon::prelude::*;
use serde::Serialize;

/// From one boat to the next, in their lengths.
const SPACING: f64 = 1.75;
/// A dory's, in metres. The camera's distances are given for it, and grow with a longer boat.
const LENGTH: f64 = 4.0;
/// The height of an eye on the ferry's upper deck of cabins, and how far it is from amidships, in the corridor.
const FERRY_EYE: DVec3 = dvec3(-20.0, 0.4, 0.3);

/// One scene at one size.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Case {
    pub boats: usize,
    /// How many different hulls they have.
    pub hulls: usize,
    pub model: Vessel,
    pub sea: SeaState,
    pub size: [u32; 2],
    pub msaa: u32,
    pub camera: Vantage,
}

/// What the boats are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Vessel {
    /// Generated open boats of 4 m
    #[default]
    Dory,
    /// The built-in submarine and amphibian, which have windows
    Windows,
    /// The built-in ferry, seen from a corridor at the waterline
    Ferry,
}

/// How high the waves are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum SeaState {
    /// Crests of 7 cm
    #[default]
    Calm,
    /// Crests of 1 m
    Rough,
}

impl SeaState {
    fn waves(self) -> [Wave; 2] {
        let sizes = match self {
            Self::Calm => [(0.05, 5.2, 25.0), (0.02, 2.0, 115.0)],
            Self::Rough => [(0.8, 30.0, 25.0), (0.2, 11.0, 115.0)],
        };
        sizes.map(|(amplitude, wavelength, direction)| Wave {
            amplitude,
            wavelength,
            direction,
            phase: 0.0,
            steepness: 0.0,
        })
    }
}

/// Where the camera is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Vantage {
    /// Above the sea, with the boats before it
    #[default]
    Above,
    /// So near that one hull fills the picture
    CloseUp,
    /// Under the sea, looking along the keels
    Diver,
}

impl Case {
    pub const ONE_BOAT: Self = Self {
        boats: 1,
        hulls: 1,
        model: Vessel::Dory,
        sea: SeaState::Calm,
        size: [1280, 720],
        msaa: 1,
        camera: Vantage::Above,
    };
    const HARBOUR: Self = Self { boats: 100, hulls: 50, ..Self::ONE_BOAT };
    const UHD: [u32; 2] = [3840, 2160];
    const SCENES: [Self; 9] = [
        Self::ONE_BOAT,
        Self { camera: Vantage::CloseUp, ..Self::ONE_BOAT },
        Self { sea: SeaState::Rough, ..Self::ONE_BOAT },
        Self::HARBOUR,
        Self { sea: SeaState::Rough, ..Self::HARBOUR },
        Self { boats: 10_000, ..Self::HARBOUR },
        Self { boats: 9, hulls: 2, model: Vessel::Windows, ..Self::ONE_BOAT },
        Self { model: Vessel::Ferry, ..Self::ONE_BOAT },
        Self { camera: Vantage::Diver, ..Self::HARBOUR },
    ];

    /// Each thing that can vary does so at least once.
    pub fn usual() -> Vec<Self> {
        [&Self::SCENES[..], &[Self { msaa: 4, ..Self::HARBOUR }, Self { size: Self::UHD, ..Self::HARBOUR }]].concat()
    }

    /// Every scene at every size and sample count.
    pub fn all() -> Vec<Self> {
        let targets = [Self::ONE_BOAT.size, Self::UHD].into_iter().flat_map(|size| [(size, 1), (size, 4)]);
        targets.flat_map(|(size, msaa)| Self::SCENES.map(|scene| Self { size, msaa, ..scene })).collect()
    }

    /// The boats riding the waves.
    pub fn world(&self, assets: &[Arc<Asset>]) -> Result<World> {
        let mut world = self.flat_world(assets);
        world.set_waves(&self.sea.waves())?;
        let waves = world.waves().clone();
        for boat in world.boats.iter_mut().filter(|_| self.sea == SeaState::Rough && self.model != Vessel::Ferry) {
            let [x, _, z] = boat.pose.position;
            let [here, east, south] = [[x, z], [x + 1.0, z], [x, z + 1.0]].map(|at| waves.height(at, 0.0));
            let tilt = DQuat::from_rotation_arc(DVec3::Y, dvec3(here - east, 1.0, here - south).normalize());
            boat.pose.position[1] = here;
            boat.pose.rotation = (tilt * DQuat::from_array(boat.pose.rotation)).into();
        }
        Ok(world)
    }

    /// The boats on a flat sea. The camera is at x = z = 0, and looks toward -Z.
    pub fn flat_world(&self, assets: &[Arc<Asset>]) -> World {
        let mut world = if self.model == Vessel::Ferry {
            let turn = DQuat::from_rotation_y(1.5);
            let pose = Pose { position: (turn * -FERRY_EYE.with_y(0.0)).into(), rotation: turn.into(), scale: 1.0 };
            let camera = Camera::new([0.0, FERRY_EYE.y, 0.0], [0.0, 0.0, -3.0]);
            World::new(camera, vec![Boat::fixed(&assets[0], pose)])
        } else {
            self.rows(assets)
        };
        world.size = self.size;
        world
    }

    fn rows(&self, assets: &[Arc<Asset>]) -> World {
        let length = f64::from(assets.iter().map(|asset| asset.bounds().length()).fold(0.0, f32::max));
        let (height, first, target) = match (self.camera, self.boats) {
            (Vantage::Diver, _) => (-1.5, 5.0, 20.0),
            (Vantage::CloseUp, _) => (1.15, 0.15, 0.15),
            (Vantage::Above, 1) => (3.0, 3.3, 3.3),
            (Vantage::Above, ..=25) => (3.0, 4.0, 8.0),
            // The horizon is just in the picture.
            (Vantage::Above, _) => (10.0, 13.0, 27.0),
        };
        let [height, first, target] = [height, first, target].map(|distance| distance * length / LENGTH);
        let (columns, mut random) = (self.boats.isqrt(), fastrand::Rng::with_seed(1));
        let boat = |index: usize| {
            // Columns alternate about the middle, so that the first boat is straight ahead.
            let (column, row) = (index % columns, index / columns);
            let across = column.div_ceil(2) as f64 * if column % 2 == 0 { 1.0 } else { -1.0 };
            let mut position = dvec3(across, 0.0, -(row as f64)) * SPACING * length - DVec3::Z * first;
            let mut heading = if self.camera == Vantage::CloseUp { 0.1 } else { 0.6 };
            if index > 0 {
                position += dvec3(random.f64() - 0.5, 0.0, random.f64() - 0.5) * 2.0;
                heading = random.f64() * std::f64::consts::TAU;
            }
            let pose = Pose { position: position.into(), rotation: DQuat::from_rotation_y(heading).into(), scale: 1.0 };
            Boat::fixed(&assets[index % self.hulls.min(assets.len())], pose)
        };
        World::new(Camera::new([0.0, height, 0.0], [0.0, 0.0, -target]), (0..self.boats).map(boat).collect())
    }
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { boats, hulls, model, sea, size: [width, height], msaa, camera } = *self;
        let count = |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        match model {
            Vessel::Dory => write!(formatter, "{}, {}", count(boats, "boat"), count(hulls, "hull")),
            Vessel::Windows => write!(formatter, "{} with windows", count(boats, "boat")),
            Vessel::Ferry => write!(formatter, "inside the ferry"),
        }?;
        if self.size != Self::ONE_BOAT.size {
            write!(formatter, ", {width}x{height}")?;
        }
        if sea == SeaState::Rough {
            write!(formatter, ", 1 m crests")?;
        }
        if msaa > 1 {
            write!(formatter, ", {msaa}x MSAA")?;
        }
        formatter.write_str(match camera {
            Vantage::Above => "",
            Vantage::CloseUp => ", close-up",
            Vantage::Diver => ", from under water",
        })
    }
}

/// Bakes the models with the default options. Of dories, there are `count` different ones.
pub fn assets(model: Vessel, count: usize) -> Result<Vec<Arc<Asset>>> {
    let built_in = |names: &[&str]| names.iter().map(|name| Ok(Asset::built_in(name)?)).collect();
    let bake = |index: usize| {
        let wood = Material { base_colour: [0.5, 0.3, 0.15, 1.0], ..Material::default() };
        let mut model = Model { materials: vec![wood], nodes: vec![Node::default()], ..Model::default() };
        model.add(&dory(index).into(), 0, 0);
        Ok(Asset::new(format!("dory {index}"), model, BakeOptions::default())?)
    };
    match model {
        Vessel::Dory => (0..count).into_par_iter().map(bake).collect(),
        Vessel::Windows => built_in(&["submarine", "amphibian"]),
        Vessel::Ferry => built_in(&["ferry"]),
    }
}

/// A boat with two pointed ends, whose waterline is y = 0. It has only 96 triangles, so that
/// drawing 10,000 of them does not hide the cost of the mask.
fn dory(seed: usize) -> Mesh {
    const ALONG: u32 = 8;
    const AROUND: u32 = 6;
    let mut random = fastrand::Rng::with_seed(seed as u64);
    let [half_beam, freeboard, draught] = [0.7, 0.3, 0.25].map(|usual| usual * (0.85 + 0.3 * random.f32()));
    let point = |at: u32| -> Vec3 {
        let x = 2.0 * (at / (AROUND + 1)) as f32 / ALONG as f32 - 1.0;
        let (down, across) = ((at % (AROUND + 1)) as f32 / AROUND as f32 * PI).sin_cos();
        let sheer = freeboard + 0.12 * x * x;
        let drop = (sheer + draught) * (1.0 - 0.5 * x.powi(4)) * down.max(0.0).powf(0.6);
        vec3(2.0 * x, sheer - drop, half_beam * (1.0 - x.abs().powf(2.5)) * across)
    };
    let quad = |at: u32| [[at, at + 1, at + AROUND + 1], [at + 1, at + AROUND + 2, at + AROUND + 1]];
    Mesh {
        positions: (0..(ALONG + 1) * (AROUND + 1)).map(|at| point(at).into()).collect(),
        triangles: (0..ALONG * AROUND).flat_map(|cell| quad(cell + cell / AROUND)).collect(),
    }
}
