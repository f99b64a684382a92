//! The values that a scene may hold.

use std::ops::RangeInclusive;

use super::problem::{Checked, PLACE, each, require, rotation, within};
use super::{BoatEntry, CameraEntry, Fill, Scene, clock, recipe};
use crate::sea::{Wave, WaveError, Waves, Wind};

const SPEED: RangeInclusive<f64> = -1e3..=1e3;
const SHARE: RangeInclusive<f64> = 0.0..=1.0;
const CONTROL: RangeInclusive<f64> = -1.0..=1.0;
const MAX_BOATS: usize = 100_000;

/// The sea of some listed waves and a wind.
pub(super) fn sea(listed: &[Wave], wind: Option<Wind>) -> Result<Waves, WaveError> {
    Waves::new([listed, &wind.map_or(Ok(Vec::new()), |wind| wind.waves())?].concat())
}

pub(super) fn scene(scene: &Scene) -> Checked {
    within("size", scene.size, 1.0..=Scene::MAX_SIDE.into())?;
    within("time", [scene.time], -1e10..=1e10)?;
    within("warm_up", [scene.warm_up], 0.0..=clock::LONGEST_STEP)?;
    within("droplets", scene.droplets.iter().flatten().copied(), PLACE)?;
    if let Some(entry) = &scene.camera {
        camera(entry, scene.boats.len()).map_err(|problem| problem.in_table("camera"))?;
    }
    within("sun_direction", [scene.sky.sun_direction], -1e6..=1e6)
        .and(within("sun_elevation", [scene.sky.sun_elevation], 0.0..=90.0))
        .and(within("overcast", [scene.sky.overcast], SHARE))
        .map_err(|problem| problem.in_table("sky"))?;
    within("depth", scene.seabed.map(|bed| bed.depth), 1e-3..=2e4).map_err(|problem| problem.in_table("seabed"))?;
    sea(&scene.waves, scene.wind)?;
    let count = scene.boats.len();
    require("boat", count <= MAX_BOATS, format_args!("there are {count} boats, and the limit is {MAX_BOATS}"))?;
    each("boat", &scene.boats, boat)
}

fn camera(camera: &CameraEntry, boats: usize) -> Checked {
    within("eye", camera.eye, PLACE)?;
    within("target", camera.target, PLACE)?;
    require("target", camera.eye != camera.target, "`eye` and `target` are the same point")?;
    within("fov_y", [camera.fov_y], 0.01..=179.0)?;
    require("ride", camera.follow.and(camera.ride).is_none(), "give `follow` or `ride`, not both")?;
    [("follow", camera.follow), ("ride", camera.ride)].into_iter().try_for_each(|(key, index)| {
        let cause = format_args!("`{key}` names no boat: there are {boats}, counted from 0");
        require(key, index.is_none_or(|index| index < boats), cause)
    })
}

fn boat(boat: &BoatEntry) -> Checked {
    recipe::check(&boat.recipe())?;
    within("scale", [boat.scale], 1e-9..=1e9)?;
    rotation(boat.rotation)?;
    within("position", boat.position, PLACE)?;
    within("depth", boat.push_down.depth, 0.0..=1e3)
        .and(within("softness", boat.push_down.softness, 0.0..=1e3))
        .map_err(|problem| problem.in_table("push_down"))?;
    within("mass", boat.mass, 1e-6..=1e12)?;
    within("load", [boat.load], 0.0..=1e12)?;
    within("velocity", boat.velocity.into_iter().flatten(), SPEED)?;
    within("spin", boat.spin, -1e5..=1e5)?;
    within("throttle", [boat.throttle], CONTROL)?;
    within("rudder", [boat.rudder], CONTROL)?;
    within("wake", boat.wake.iter().flatten().copied(), PLACE)?;
    match &boat.flood {
        Some(Fill::All(share)) => within("flood", [*share], SHARE)?,
        Some(Fill::Each(shares)) => within("flood", shares.iter().copied(), SHARE)?,
        None => {}
    }
    within("bail", [boat.bail], 0.0..=1e6)?;
    within("open", boat.open.iter().copied(), SHARE)?;
    within("pumps", boat.pumps.iter().copied(), 0.0..=1e6)?;
    within("pressure", boat.pressure.iter().copied(), 0.0..=1e12)?;
    each("event", &boat.events, |event| {
        within("time", [event.time], -1e10..=1e10)?;
        let keys = [&event.open, &event.shut, &event.remove, &event.add].into_iter().flatten().count();
        require("time", keys == 1, "it needs exactly one of `open`, `shut`, `remove` and `add`")
    })?;
    each("breach", &boat.breaches, |breach| {
        within("position", breach.position, PLACE).and(within("area", [breach.area], 0.0..=1e6))
    })
}
