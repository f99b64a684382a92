//! The keys of a scene file.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Camera, EventEntry, Motion, PushDown, Recipe, Region, Technique};
use crate::hull::{Bow, LidShape, Up};
use crate::import::NodeRef;
use crate::sea::{Breach, Wave, Wind};

/// What a scene file says, in metres, seconds, degrees and kilograms. The default is an empty, flat sea.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    /// The picture's width and height.
    pub size: [u32; 2],
    /// The clock at the first frame.
    pub time: f64,
    /// Seconds to simulate before the first frame, so that wakes and spray have formed.
    #[serde(skip_serializing_if = "is_default")]
    pub warm_up: f64,
    /// Whether crests, hulls and wakes make foam.
    #[serde(skip_serializing_if = "is_default")]
    pub foam: bool,
    /// Whether hulls throw spray.
    #[serde(skip_serializing_if = "is_default")]
    pub spray: bool,
    /// Spray that is in the air already: position, velocity, radius, age and lifetime.
    #[serde(skip_serializing_if = "is_default")]
    pub droplets: Vec<[f64; 9]>,
    /// Without one, the boats are framed.
    pub camera: Option<CameraEntry>,
    /// The light.
    #[serde(skip_serializing_if = "is_default")]
    pub sky: Sky,
    /// Without one, the sea has no bottom.
    pub seabed: Option<Seabed>,
    /// Adds the waves that it raises to those listed.
    pub wind: Option<Wind>,
    /// The `[[wave]]` tables.
    #[serde(rename = "wave", skip_serializing_if = "is_default")]
    pub waves: Vec<Wave>,
    /// The `[[boat]]` tables.
    #[serde(rename = "boat", skip_serializing_if = "is_default")]
    pub boats: Vec<BoatEntry>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            size: [1280, 720],
            time: 0.0,
            warm_up: 0.0,
            foam: false,
            spray: false,
            droplets: Vec::new(),
            camera: None,
            sky: Sky::default(),
            seabed: None,
            wind: None,
            waves: Vec::new(),
            boats: Vec::new(),
        }
    }
}

/// The `[camera]` table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraEntry {
    /// See [`Camera::eye`].
    pub eye: [f64; 3],
    /// See [`Camera::target`].
    pub target: [f64; 3],
    /// See [`Camera::fov_y`].
    #[serde(default = "default_fov")]
    pub fov_y: f64,
    /// See [`Mount::Follow`](super::Mount::Follow).
    pub follow: Option<usize>,
    /// See [`Mount::Ride`](super::Mount::Ride).
    pub ride: Option<usize>,
}

impl From<Camera> for CameraEntry {
    fn from(Camera { eye, target, fov_y }: Camera) -> Self {
        Self { eye, target, fov_y, follow: None, ride: None }
    }
}

/// The sun and the weather.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sky {
    /// Where the sun stands, in degrees: 0 is toward +X and 90 toward +Z.
    pub sun_direction: f64,
    /// Its angle above the horizon, in degrees.
    pub sun_elevation: f64,
    /// From 0, a clear day, to 1, a storm.
    pub overcast: f64,
}

impl Default for Sky {
    fn default() -> Self {
        Self { sun_direction: 140.0, sun_elevation: 42.0, overcast: 0.0 }
    }
}

impl Sky {
    /// The unit direction to the sun.
    pub fn sun(&self) -> [f32; 3] {
        let (y, level) = self.sun_elevation.to_radians().sin_cos();
        let (z, x) = self.sun_direction.to_radians().sin_cos();
        [x * level, y, z * level].map(|part| part as f32)
    }
}

/// A level bottom to the sea.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seabed {
    /// It is the plane `y = -depth`.
    pub depth: f64,
}

/// A `[[boat]]` table. Its keys are the fields of a [`Recipe`], of a [`Boat`](super::Boat) and of its
/// [`Flooding`](crate::sea::Flooding).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "the fields of the same names in Recipe and Boat say what they mean")]
pub struct BoatEntry {
    pub model: PathBuf,
    #[serde(with = "UpKey", skip_serializing_if = "is_default")]
    pub up: Up,
    #[serde(with = "bow_key", skip_serializing_if = "is_default")]
    pub bow: Option<Bow>,
    pub hull: Option<PathBuf>,
    #[serde(skip_serializing_if = "is_default")]
    pub ignore: Vec<NodeRef>,
    #[serde(skip_serializing_if = "is_default")]
    pub keep: Vec<NodeRef>,
    #[serde(skip_serializing_if = "is_default")]
    pub doors: Vec<NodeRef>,
    pub lid_mesh: Option<PathBuf>,
    pub dry_mesh: Option<PathBuf>,
    pub cells: Option<u32>,
    pub blocks: Option<Vec<[i32; 3]>>,
    #[serde(skip_serializing_if = "is_default")]
    pub dry: Vec<Region>,
    #[serde(skip_serializing_if = "is_default")]
    pub wet: Vec<Region>,

    pub scale: f64,
    pub rotation: [f64; 4],
    pub position: [f64; 3],
    pub motion: Motion,
    /// True starts it as [`World::launch`](super::World::launch) does, and false exactly as given.
    /// Otherwise a floating boat at the surface is placed on the calm sea, and the waves carry it.
    pub afloat: Option<bool>,

    pub technique: Technique,
    #[serde(with = "LidKey", skip_serializing_if = "is_default")]
    pub lid: LidShape,
    #[serde(skip_serializing_if = "is_default")]
    pub push_down: PushDown,
    #[serde(skip_serializing_if = "is_default")]
    pub see_through: bool,

    pub mass: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub load: f64,
    pub velocity: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    pub spin: [f64; 3],
    #[serde(skip_serializing_if = "is_default")]
    pub throttle: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub rudder: f64,
    /// Each point's x, z, width, strength and age.
    #[serde(skip_serializing_if = "is_default")]
    pub wake: Vec<[f64; 5]>,

    pub flood: Option<Fill>,
    #[serde(skip_serializing_if = "is_default")]
    pub sealed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub bail: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub airtight: bool,
    /// How far open each of `doors` starts.
    #[serde(skip_serializing_if = "is_default")]
    pub open: Vec<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub pumps: Vec<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub pressure: Vec<f64>,
    #[serde(rename = "breach", skip_serializing_if = "is_default")]
    pub breaches: Vec<Breach>,
    #[serde(rename = "event", skip_serializing_if = "is_default")]
    pub events: Vec<EventEntry>,
}

impl Default for BoatEntry {
    fn default() -> Self {
        Recipe::default().into()
    }
}

impl From<Recipe> for BoatEntry {
    fn from(
        Recipe { model, up, bow, hull, ignore, keep, doors, lid_mesh, dry_mesh, cells, blocks, dry, wet }: Recipe,
    ) -> Self {
        Self {
            model,
            up,
            bow,
            hull,
            ignore,
            keep,
            doors,
            lid_mesh,
            dry_mesh,
            cells,
            blocks,
            dry,
            wet,
            scale: 1.0,
            rotation: [0.0, 0.0, 0.0, 1.0],
            position: [0.0; 3],
            motion: Motion::default(),
            afloat: None,
            technique: Technique::default(),
            lid: LidShape::default(),
            push_down: PushDown::default(),
            see_through: false,
            mass: None,
            load: 0.0,
            velocity: None,
            spin: [0.0; 3],
            throttle: 0.0,
            rudder: 0.0,
            wake: Vec::new(),
            flood: None,
            sealed: false,
            bail: 0.0,
            airtight: false,
            open: Vec::new(),
            pumps: Vec::new(),
            pressure: Vec::new(),
            breaches: Vec::new(),
            events: Vec::new(),
        }
    }
}

impl BoatEntry {
    /// The keys that decide the boat's asset.
    pub fn recipe(&self) -> Recipe {
        let Self { model, up, bow, hull, ignore, keep, doors, lid_mesh, dry_mesh, cells, blocks, dry, wet, .. } =
            self.clone();
        Recipe { model, up, bow, hull, ignore, keep, doors, lid_mesh, dry_mesh, cells, blocks, dry, wet }
    }
}

/// The `flood` key: the share of a space that water fills, from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "`flood` must be a number from 0 to 1, or a list with one for each space")]
pub enum Fill {
    /// For each space that has an opening, or in a closed hull for each space.
    All(f64),
    /// For each space in turn.
    Each(Vec<f64>),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Up", rename_all = "lowercase")]
enum UpKey {
    #[serde(alias = "Y")]
    Y,
    #[serde(alias = "Z")]
    Z,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "LidShape", rename_all = "lowercase")]
enum LidKey {
    Flat,
    Sheer,
}

/// The `bow` key, by [`Bow::name`].
mod bow_key {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::hull::Bow;

    pub fn serialize<S: Serializer>(bow: &Option<Bow>, serializer: S) -> Result<S::Ok, S::Error> {
        bow.map(Bow::name).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Bow>, D::Error> {
        let name = String::deserialize(deserializer)?;
        let bow = Bow::ALL.into_iter().find(|bow| bow.name().eq_ignore_ascii_case(&name));
        let cause = r#"`bow` must be "+x", "-x", "+z" or "-z", once the model stands with Y up"#;
        bow.map(Some).ok_or_else(|| D::Error::custom(cause))
    }
}

fn default_fov() -> f64 {
    Camera::default().fov_y
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
