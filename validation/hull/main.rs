//! The bake, the `.dryhull` file and the ray-cast reference. None of it needs a GPU.

mod file;
mod generator;
mod judge;
mod openings;
mod orientation;
mod overrides;
mod refusals;
mod rule;
mod ships;
#[path = "../support/mod.rs"]
pub mod support;
mod volume;

use dryhull::hull::{BakeOptions, Hull, Mesh};

/// Half the usual resolution, for speed.
fn coarse() -> BakeOptions {
    BakeOptions { cells: Some(80), ..BakeOptions::default() }
}

fn bake(mesh: &Mesh) -> Hull {
    Hull::bake(mesh, &coarse()).expect("the mesh bakes")
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
