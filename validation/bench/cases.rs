//! The scenes that are timed: generated boats in rows, seen from above the origin.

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

/// From one boat to the next, in metres. The boats are 4 m long.
const SPACING: f64 = 7.0;

/// The waves of whole frames: about as high as those of the bare sea.
pub const SWELL: [Wave; 2] = [
    Wave { amplitude: 0.05, wavelength: 8.0, direction: 25.0, phase: 0.0, steepness: 0.5 },
    Wave { amplitude: 0.02, wavelength: 3.0, direction: 115.0, phase: 0.0, steepness: 0.5 },
];

/// One scene at one size.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Case {
    pub boats: usize,
    /// How many different hulls they have.
    pub hulls: usize,
    pub size: [u32; 2],
    pub msaa: u32,
    pub camera: Vantage,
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
    pub const ONE_BOAT: Self = Self { boats: 1, hulls: 1, size: [1280, 720], msaa: 1, camera: Vantage::Above };
    const UHD: [u32; 2] = [3840, 2160];

    /// Each thing that can vary does so at least once.
    pub fn usual() -> Vec<Self> {
        let harbour = Self { boats: 100, hulls: 50, ..Self::ONE_BOAT };
        vec![
            Self::ONE_BOAT,
            Self { camera: Vantage::CloseUp, ..Self::ONE_BOAT },
            Self { hulls: 1, ..harbour },
            harbour,
            Self { boats: 10_000, ..harbour },
            Self { msaa: 4, ..harbour },
            Self { size: Self::UHD, ..harbour },
        ]
    }

    /// Every scene at every size and sample count.
    pub fn all() -> Vec<Self> {
        let fleets = [(1, 1), (100, 1), (100, 50), (10_000, 1), (10_000, 50)].map(|fleet| (fleet, Vantage::Above));
        let scenes = fleets.into_iter().chain([((1, 1), Vantage::CloseUp), ((100, 50), Vantage::Diver)]);
        let targets = [Self::ONE_BOAT.size, Self::UHD].into_iter().flat_map(|size| [(size, 1), (size, 4)]);
        let at = |(size, msaa)| {
            scenes.clone().map(move |((boats, hulls), camera)| Self { boats, hulls, size, msaa, camera })
        };
        targets.flat_map(at).collect()
    }

    /// The boats on a flat sea. The camera is at x = z = 0, and looks toward -Z.
    pub fn world(&self, assets: &[Arc<Asset>]) -> World {
        let (height, first, target) = match (self.camera, self.boats) {
            (Vantage::Diver, _) => (-1.5, 5.0, 20.0),
            (Vantage::CloseUp, _) => (1.15, 0.15, 0.15),
            (Vantage::Above, 1) => (3.0, 3.3, 3.3),
            // The horizon is just in the picture.
            (Vantage::Above, _) => (10.0, 13.0, 27.0),
        };
        let (columns, mut random) = (self.boats.isqrt(), fastrand::Rng::with_seed(1));
        let boat = |index: usize| {
            // Columns alternate about the middle, so that the first boat is straight ahead.
            let (column, row) = (index % columns, index / columns);
            let across = column.div_ceil(2) as f64 * if column % 2 == 0 { 1.0 } else { -1.0 };
            let mut position = dvec3(across, 0.0, -(row as f64)) * SPACING - DVec3::Z * first;
            let mut heading = if self.camera == Vantage::CloseUp { 0.1 } else { 0.6 };
            if index > 0 {
                position += dvec3(random.f64() - 0.5, 0.0, random.f64() - 0.5) * 2.0;
                heading = random.f64() * std::f64::consts::TAU;
            }
            let pose = Pose { position: position.into(), rotation: DQuat::from_rotation_y(heading).into(), scale: 1.0 };
            Boat::fixed(&assets[index % self.hulls], pose)
        };
        let mut world =
            World::new(Camera::new([0.0, height, 0.0], [0.0, 0.0, -target]), (0..self.boats).map(boat).collect());
        world.size = self.size;
        world
    }
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { boats, hulls, size: [width, height], msaa, camera } = *self;
        let count = |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        write!(formatter, "{}, {}, {width}x{height}", count(boats, "boat"), count(hulls, "hull"))?;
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

/// Bakes `count` different boats with the default options.
pub fn assets(count: usize) -> Result<Vec<Arc<Asset>>> {
    let bake = |index: usize| {
        let wood = Material { base_colour: [0.5, 0.3, 0.15, 1.0], ..Material::default() };
        let mut model = Model { materials: vec![wood], nodes: vec![Node::default()], ..Model::default() };
        model.add(&dory(index).into(), 0, 0);
        Ok(Asset::new(format!("dory {index}"), model, BakeOptions::default())?)
    };
    (0..count).into_par_iter().map(bake).collect()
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
