//! The values that a scene may hold.

use std::fmt;
use std::ops::RangeInclusive;

use super::{BoatEntry, CameraEntry, Fill, Recipe, Region, Scene, World, builtin};
use crate::hull::Form;
use crate::sea::{Wave, WaveError, Waves, Wind};

/// Positions stay exact to a micrometre this far out.
const PLACE: RangeInclusive<f64> = -1e9..=1e9;
const SPEED: RangeInclusive<f64> = -1e3..=1e3;
const SHARE: RangeInclusive<f64> = 0.0..=1.0;
const CONTROL: RangeInclusive<f64> = -1.0..=1.0;
const MAX_BOATS: usize = 100_000;

/// A step on the way from the top of a file to a value.
#[derive(Clone, Copy, Debug)]
pub(super) enum Key {
    Name(&'static str),
    Index(usize),
}

/// What is wrong, and under which key.
#[derive(Debug)]
pub(super) struct Problem {
    pub keys: Vec<Key>,
    cause: String,
}

type Checked = Result<(), Problem>;

impl Problem {
    pub fn new(key: &'static str, cause: impl ToString) -> Self {
        Self { keys: vec![Key::Name(key)], cause: cause.to_string() }
    }

    /// The same problem, seen from outside one table of an array of tables.
    pub fn in_entry(mut self, table: &'static str, index: usize) -> Self {
        self.keys.splice(0..0, [Key::Name(table), Key::Index(index)]);
        Self { cause: format!("{table} {index}: {}", self.cause), ..self }
    }

    fn in_table(mut self, table: &'static str) -> Self {
        self.keys.insert(0, Key::Name(table));
        Self { cause: format!("{table}: {}", self.cause), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.cause)
    }
}

impl From<WaveError> for Problem {
    fn from(error: WaveError) -> Self {
        match error {
            WaveError::OutOfRange { wave: Some(index), key, .. } => Self::new(key, error).in_entry("wave", index),
            WaveError::OutOfRange { wave: None, key, .. } => Self::new(key, error).in_table("wind"),
            _ => Self::new("wave", error),
        }
    }
}

/// The sea of some listed waves and a wind.
pub(super) fn sea(listed: &[Wave], wind: Option<Wind>) -> Result<Waves, WaveError> {
    Waves::new([listed, &wind.map_or(Ok(Vec::new()), |wind| wind.waves())?].concat())
}

pub(super) fn scene(scene: &Scene) -> Checked {
    within("size", scene.size, 1.0..=Scene::MAX_SIDE.into())?;
    within("time", [scene.time], -1e10..=1e10)?;
    within("warm_up", [scene.warm_up], 0.0..=World::LONGEST_STEP)?;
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
    recipe(&boat.recipe())?;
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
        require("time", event.open.is_some() != event.shut.is_some(), "it needs exactly one of `open` and `shut`")
    })?;
    each("breach", &boat.breaches, |breach| {
        within("position", breach.position, PLACE).and(within("area", [breach.area], 0.0..=1e6))
    })
}

pub(super) fn recipe(recipe: &Recipe) -> Checked {
    require("model", !recipe.model.as_os_str().is_empty(), "missing field `model`")?;
    builtin::name(&recipe.model).map(builtin::find).transpose().map_err(|cause| Problem::new("model", cause))?;
    let baked = recipe.model.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dryhull"));
    require("model", !baked, "a .dryhull file holds nothing to draw: name it as `hull`, and its model as `model`")?;
    let overrides = recipe.lid_mesh.is_some() || recipe.dry_mesh.is_some() || recipe.cells.is_some();
    let cause = "`hull` is baked already, so `lid_mesh`, `dry_mesh` and `cells` cannot change it";
    require("hull", !(recipe.hull.is_some() && overrides), cause)?;
    each("dry", &recipe.dry, region)?;
    each("wet", &recipe.wet, region)
}

fn region(region: &Region) -> Checked {
    within("centre", region.centre, PLACE)?;
    match region.form {
        Form::Box { size, rotation: turn } => within("size", size, 1e-9..=1e9).and(rotation(turn.map(f64::from))),
        Form::Sphere { radius } => within("radius", [radius], 1e-9..=1e9),
    }
}

fn rotation(quaternion: [f64; 4]) -> Checked {
    within("rotation", quaternion, -1e6..=1e6)?;
    let cause = "`rotation` is a quaternion x, y, z, w and cannot be zero; [0, 0, 0, 1] is no rotation";
    require("rotation", quaternion.iter().any(|part| part.abs() > 1e-6), cause)
}

fn each<T>(table: &'static str, entries: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    entries.iter().enumerate().try_for_each(|(index, entry)| check(entry).map_err(|fault| fault.in_entry(table, index)))
}

fn within(key: &'static str, values: impl IntoIterator<Item = impl Into<f64>>, range: RangeInclusive<f64>) -> Checked {
    values.into_iter().map(Into::into).try_for_each(|value| {
        let cause = format_args!("`{key}` holds {value:?}, but must be from {} to {}", range.start(), range.end());
        require(key, range.contains(&value), cause)
    })
}

fn require(key: &'static str, holds: bool, cause: impl fmt::Display) -> Checked {
    if holds { Ok(()) } else { Err(Problem::new(key, cause)) }
}
