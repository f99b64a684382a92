//! Where an asset comes from: a model, and the artist's overrides for its bake.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::problem::{Checked, PLACE, Problem, each, require, rotation, within};
use super::{builtin, raft};
use crate::hull::{Bow, Form, Shape, Up};
use crate::import::NodeRef;

/// A model and how to bake it. Boats with equal recipes share one [`Asset`](super::Asset).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    /// A model's file, or `builtin:` and a name.
    pub model: PathBuf,
    /// The model's vertical axis.
    pub up: Up,
    /// Where its bow points. Without one, that is judged from its shape.
    pub bow: Option<Bow>,
    /// A `.dryhull` file to use in place of baking.
    pub hull: Option<PathBuf>,
    /// Nodes to leave out of the bake and the picture, with all that hangs under them.
    pub ignore: Vec<NodeRef>,
    /// Collision meshes, lower levels of detail and hidden nodes to keep, with all that hangs under them.
    pub keep: Vec<NodeRef>,
    /// Nodes that are doors, hatches or ramps, with all that hangs under them. Each is one door.
    pub doors: Vec<NodeRef>,
    /// A model to use as the lid.
    pub lid_mesh: Option<PathBuf>,
    /// A closed model whose inside is the dry volume.
    pub dry_mesh: Option<PathBuf>,
    /// How closely curved walls are followed: about as on a grid with this many cells along a small boat.
    pub cells: Option<u32>,
    /// For `builtin:raft`, the places of its blocks in place of its own.
    pub blocks: Option<Vec<[i32; 3]>>,
    /// Regions to make dry.
    pub dry: Vec<Region>,
    /// Regions to make wet. They win over dry ones.
    pub wet: Vec<Region>,
}

impl Recipe {
    /// What the name of a built-in model starts with.
    pub const BUILT_IN: &str = builtin::PREFIX;

    /// A model with no overrides.
    pub fn new(model: impl Into<PathBuf>) -> Self {
        Self { model: model.into(), ..Self::default() }
    }

    /// The files that it names.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let model = builtin::name(&self.model).is_none().then_some(&self.model);
        let overrides = [&self.hull, &self.lid_mesh, &self.dry_mesh].into_iter().flatten();
        model.into_iter().chain(overrides).map(PathBuf::as_path)
    }

    pub(super) fn shapes(&self) -> Vec<Shape> {
        let shape = |dry| move |region: &Region| Shape { dry, centre: region.centre, form: region.form };
        self.dry.iter().map(shape(true)).chain(self.wet.iter().map(shape(false))).collect()
    }
}

/// A box or a sphere, in a model's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "RegionKeys", into = "RegionKeys")]
pub struct Region {
    /// Its middle.
    pub centre: [f32; 3],
    /// Its form around that point.
    pub form: Form,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RegionKeys {
    #[serde(alias = "center")]
    centre: [f32; 3],
    size: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    radius: Option<f32>,
}

impl TryFrom<RegionKeys> for Region {
    type Error = &'static str;

    fn try_from(keys: RegionKeys) -> Result<Self, Self::Error> {
        let form = match (keys.size, keys.radius) {
            (Some(size), None) => Form::Box { size, rotation: keys.rotation.unwrap_or([0.0, 0.0, 0.0, 1.0]) },
            (None, Some(radius)) => Form::Sphere { radius },
            _ => return Err("a region needs either `size`, for a box, or `radius`, for a sphere"),
        };
        Ok(Self { centre: keys.centre, form })
    }
}

impl From<Region> for RegionKeys {
    fn from(Region { centre, form }: Region) -> Self {
        match form {
            Form::Box { size, rotation } => Self { centre, size: Some(size), rotation: Some(rotation), radius: None },
            Form::Sphere { radius } => Self { centre, size: None, rotation: None, radius: Some(radius) },
        }
    }
}

/// Refuses a recipe that no model could satisfy.
pub(super) fn check(recipe: &Recipe) -> Checked {
    require("model", !recipe.model.as_os_str().is_empty(), "missing field `model`")?;
    builtin::name(&recipe.model).map(builtin::find).transpose().map_err(|cause| Problem::new("model", cause))?;
    let baked = recipe.model.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dryhull"));
    require("model", !baked, "a .dryhull file holds nothing to draw: name it as `hull`, and its model as `model`")?;
    let overrides = recipe.lid_mesh.is_some() || recipe.dry_mesh.is_some() || recipe.cells.is_some();
    let cause = "`hull` is baked already, so `lid_mesh`, `dry_mesh` and `cells` cannot change it";
    require("hull", !(recipe.hull.is_some() && overrides), cause)?;
    if let Some(blocks) = &recipe.blocks {
        require("blocks", builtin::name(&recipe.model) == Some(raft::NAME), "only `builtin:raft` has `blocks`")?;
        let cause = format_args!("a raft has from 1 to {} blocks", raft::MOST_BLOCKS);
        require("blocks", (1..=raft::MOST_BLOCKS).contains(&blocks.len()), cause)?;
        within("blocks", blocks.as_flattened().iter().copied(), f64::from(-raft::REACH)..=raft::REACH.into())?;
    }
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
