//! Waves, floating, flooding, the simulation and scene files. None of it needs a GPU.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod built_in;
mod closed_forms;
mod defaults;
mod files;
mod floating;
mod flooding;
mod flow;
mod fuzz;
#[expect(missing_docs, reason = "it is public only because part of it is used here")]
#[path = "../support/mutate.rs"]
pub mod mutate;
mod rooms;
mod simulation;
#[path = "../support/mod.rs"]
pub mod support;
mod walking;
mod waves;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use dryhull::hull::{BakeOptions, Mesh};
use dryhull::scene::{Asset, Boat, Camera, Pose, World};
use glam::{DQuat, DVec3};
use support::hulls::{Lines, cuboid};

/// An open box 4 long, 2 wide and 1 deep, with its floor at y = 0.
static TUB: LazyLock<Arc<Asset>> = LazyLock::new(|| baked(cuboid([-2.0, 0.0, -1.0], [2.0, 1.0, 1.0], false)));
/// The same box, closed.
static CRATE: LazyLock<Arc<Asset>> = LazyLock::new(|| baked(cuboid([-2.0, 0.0, -1.0], [2.0, 1.0, 1.0], true)));
static ROWBOAT: LazyLock<Arc<Asset>> = LazyLock::new(|| baked(Lines::ROWBOAT.mesh(4.0)));

fn baked(mesh: Mesh) -> Arc<Asset> {
    support::awkward::asset(mesh, BakeOptions { cells: Some(96), ..BakeOptions::default() })
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("validation/sea/fixtures").join(name)
}

/// At a height, and heeled by some degrees.
fn pose(height: f64, heel: f64) -> Pose {
    Pose { position: [0.0, height, 0.0], rotation: DQuat::from_rotation_x(heel.to_radians()).into(), scale: 1.0 }
}

fn alone(boat: Boat) -> World {
    World::new(Camera::default(), vec![boat])
}

/// The boat after some seconds on a flat sea.
fn after(seconds: f64, boat: Boat) -> Boat {
    let mut world = alone(boat);
    world.step(seconds);
    world.boats.remove(0)
}

/// Degrees from upright.
fn tilt(boat: &Boat) -> f64 {
    (DQuat::from_array(boat.pose.rotation) * DVec3::Y).angle_between(DVec3::Y).to_degrees()
}

#[track_caller]
fn assert_within(share: f64, actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= share * expected.abs(), "{actual} is not within {share} of {expected}");
}
