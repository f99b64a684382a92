//! A model with its baked hull.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use glam::Vec3;

use super::builtin::Role;
use super::raft::{self, Raft};
use super::{Progress, Recipe, SceneError, builtin, mismatch, recipe};
use crate::hull::caster::Caster;
use crate::hull::{BakeError, BakeOptions, Bounds, Bow, Hull, OpeningKind, Up};
use crate::import::{self, Model, NodeRef, UnknownNode};
use crate::sea::Trim;

/// A model with its hull. Any number of boats share one.
#[derive(Debug)]
pub struct Asset {
    name: String,
    recipe: Option<Recipe>,
    model: Model,
    options: BakeOptions,
    hull: Result<Arc<Hull>, Option<Up>>,
    bounds: Bounds,
    /// For a built-in model.
    role: Option<Role>,
    /// The blocks of a raft that has no override, which are edited one at a time.
    raft: Option<Raft>,
    /// Whether its vertical axis was left to be found.
    finds_up: bool,
    /// The vertical axis that its shape shows, if any.
    shown_up: OnceLock<Option<Up>>,
    bow: OnceLock<Bow>,
    trim: OnceLock<Trim>,
    caster: OnceLock<Caster>,
}

impl Asset {
    /// Reads a model and its overrides, and bakes it. A model that encloses nothing gives an asset
    /// with no hull.
    pub fn load(recipe: &Recipe, progress: Progress) -> Result<Arc<Self>, SceneError> {
        Self::read(recipe, false, progress)
    }

    /// As [`load`](Self::load), for a model whose vertical axis is not known. That is taken from its
    /// hull's file, or else [found](Up::find) from its shape, and only failing both from the recipe.
    /// The asset's [`recipe`](Self::recipe) has the axis that was used.
    pub fn load_upright(recipe: &Recipe, progress: Progress) -> Result<Arc<Self>, SceneError> {
        Self::read(recipe, true, progress)
    }

    fn read(recipe: &Recipe, finds_up: bool, progress: Progress) -> Result<Arc<Self>, SceneError> {
        let fault = |cause: &dyn ToString| SceneError::file(&recipe.model, cause.to_string());
        recipe::check(recipe).map_err(|problem| fault(&problem))?;
        let plain = Recipe { bow: recipe.bow, blocks: recipe.blocks.clone(), ..Recipe::new(&recipe.model) };
        if builtin::name(&recipe.model) == Some(raft::NAME) && *recipe == plain {
            let blocks = plain.blocks.unwrap_or_else(raft::built_in_blocks);
            return Ok(Self::of_raft(recipe.clone(), Raft::new(&blocks).map_err(|cause| fault(&cause))?));
        }
        let (role, mut model) = match builtin::name(&recipe.model) {
            _ if let Some(blocks) = &recipe.blocks => (Some(Role::Vessel), builtin::raft::of_blocks(blocks)),
            Some(name) => {
                builtin::find(name).map(|(role, make)| (Some(role), make())).map_err(|cause| fault(&cause))?
            }
            None => (None, import::load_whole(&recipe.model)?),
        };
        model.select(&recipe.ignore, &recipe.keep).map_err(|cause| fault(&cause))?;
        if model.parts.is_empty() {
            return Err(fault(&"all of its triangles are ignored"));
        }

        let hull = recipe.hull.as_ref().map(Hull::load).transpose()?;
        let shown_up = OnceLock::new();
        let up = match &hull {
            Some(hull) if finds_up => hull.up(),
            None if finds_up && role.is_none() => shown_up.get_or_init(|| Up::find(&model.mesh)).unwrap_or(recipe.up),
            _ => recipe.up,
        };
        let mesh = |path: &Option<_>| path.as_ref().map(|path| import::load(path).map(|model| model.mesh)).transpose();
        let doors: Result<_, _> = recipe.doors.iter().map(|node| triangles_under(&model, node)).collect();
        let options = BakeOptions {
            up,
            cells: recipe.cells,
            lid: mesh(&recipe.lid_mesh)?,
            dry_mesh: mesh(&recipe.dry_mesh)?,
            shapes: recipe.shapes(),
            doors: doors.map_err(|cause| fault(&format!("in `doors`, {cause}")))?,
            ..BakeOptions::default()
        };
        if let Some((hull, path)) = hull.as_ref().zip(recipe.hull.as_ref()).filter(|(hull, _)| hull.up() != up) {
            let cause = format!("it was baked with {} up, so its boat needs up = \"{0}\"", hull.up().name());
            return Err(SceneError::file(path, cause));
        }
        let asset = Self::assemble(recipe.model.display().to_string(), model, role, options, hull, progress)?;
        Ok(Arc::new(Self { recipe: Some(Recipe { up, ..recipe.clone() }), finds_up, shown_up, ..asset }))
    }

    /// Bakes a model that is in memory. Its translucent materials are added to `options`.
    pub fn new(name: impl Into<String>, model: Model, options: BakeOptions) -> Result<Arc<Self>, SceneError> {
        Self::assemble(name.into(), model, None, options, None, &|_| {}).map(Arc::new)
    }

    /// The names of the built-in models. A scene file gives one as `model = "builtin:rowboat"`.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        builtin::names()
    }

    /// A model that is in memory, with a hull that was made elsewhere, as by an [`Assembly`](crate::hull::Assembly).
    pub fn with_hull(name: impl Into<String>, model: Model, hull: Arc<Hull>) -> Arc<Self> {
        let options = BakeOptions { up: hull.up(), ..BakeOptions::default() };
        Arc::new(Self::of_hull(name.into(), model, None, options, Ok(hull)))
    }

    /// The same raft with or without one block. It is an error for any other model.
    pub fn with_block(&self, block: [i32; 3], is_there: bool) -> Result<Arc<Self>, SceneError> {
        let fault = |cause: &dyn ToString| SceneError::Invalid(format!("{}: {}", self.name, cause.to_string()));
        let (raft, recipe) = self.raft.as_ref().zip(self.recipe()).ok_or_else(|| fault(&"it is no raft of blocks"))?;
        let raft = raft.with(block, is_there).map_err(|cause| fault(&cause))?;
        let recipe = Recipe { blocks: Some(raft.blocks()), ..recipe.clone() };
        recipe::check(&recipe).map_err(|problem| fault(&problem))?;
        Ok(Self::of_raft(recipe, raft))
    }

    fn of_raft(recipe: Recipe, raft: Raft) -> Arc<Self> {
        let (name, model) = (recipe.model.display().to_string(), builtin::raft::of_blocks(&raft.blocks()));
        let asset = Self::of_hull(name, model, Some(Role::Vessel), BakeOptions::default(), Ok(raft.hull().clone()));
        Arc::new(Self { recipe: Some(recipe), trim: raft.trim().into(), raft: Some(raft), ..asset })
    }

    /// Whether it is made of blocks, and weighs what they do.
    pub(super) fn is_raft(&self) -> bool {
        self.raft.is_some()
    }

    /// Bakes the built-in model of this name, one of [`Asset::built_in_names`].
    pub fn built_in(name: &str) -> Result<Arc<Self>, SceneError> {
        Self::load(&Recipe::new(format!("{}{name}", builtin::PREFIX)), &|_| {})
    }

    fn assemble(
        name: String,
        model: Model,
        role: Option<Role>,
        mut options: BakeOptions,
        hull: Option<Hull>,
        progress: Progress,
    ) -> Result<Self, SceneError> {
        let glass = model.parts.iter().filter(|part| model.materials[part.material].translucent);
        options.translucent.extend(glass.flat_map(|part| part.triangles.clone()));
        let is_scenery = role == Some(Role::Scenery) && options.shapes.is_empty() && options.dry_mesh.is_none();
        let baked = match hull {
            Some(hull) => Ok(hull),
            None if is_scenery => Err(BakeError::EnclosesNothing { try_up: None }),
            None => Hull::bake_with_progress(&model.mesh, &options, progress),
        };
        let hull = match baked {
            Ok(hull) => Ok(Arc::new(hull)),
            Err(BakeError::EnclosesNothing { try_up }) => Err(try_up),
            Err(cause) => return Err(SceneError::Bake { name, cause }),
        };
        Ok(Self::of_hull(name, model, role, options, hull))
    }

    fn of_hull(
        name: String,
        model: Model,
        role: Option<Role>,
        options: BakeOptions,
        hull: Result<Arc<Hull>, Option<Up>>,
    ) -> Self {
        let corners = model.mesh.corners().flatten().map(|corner| options.up.to_upright(corner));
        let bounds = Bounds::around(corners).unwrap_or_default();
        Self {
            name,
            recipe: None,
            model,
            options,
            hull,
            bounds,
            role,
            raft: None,
            finds_up: false,
            shown_up: OnceLock::new(),
            bow: OnceLock::new(),
            trim: OnceLock::new(),
            caster: OnceLock::new(),
        }
    }

    /// The model's path, or the name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it was loaded from, unless it was made in memory.
    pub fn recipe(&self) -> Option<&Recipe> {
        self.recipe.as_ref()
    }

    /// What is drawn and was baked: the model without its ignored nodes, in its own frame.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Casts rays at the model.
    pub(crate) fn caster(&self) -> &Caster {
        self.caster.get_or_init(|| Caster::new(&self.model.mesh, self.options.up))
    }

    /// The options of the bake.
    pub fn options(&self) -> &BakeOptions {
        &self.options
    }

    /// The hull, unless the model encloses nothing.
    pub fn hull(&self) -> Option<&Arc<Hull>> {
        self.hull.as_ref().ok()
    }

    /// The hull, or the error that says that the model encloses nothing.
    pub fn require_hull(&self) -> Result<&Arc<Hull>, SceneError> {
        self.hull.as_ref().map_err(|&try_up| {
            let cause = BakeError::EnclosesNothing { try_up };
            match mismatch::shape_at_fault(&self.options.shapes, self.options.up, self.bounds) {
                Some(shape) => SceneError::Invalid(format!("{}: {cause}; {shape}", self.name)),
                None => SceneError::Bake { name: self.name.clone(), cause },
            }
        })
    }

    /// How many doors it has. A hull's file may hold doors that the recipe does not name.
    pub fn door_count(&self) -> usize {
        self.door_openings().map(|door| door + 1).fold(self.options.doors.len(), usize::max)
    }

    /// The door that one of the model's triangles belongs to.
    pub(crate) fn door_of(&self, triangle: u32) -> Option<usize> {
        self.options.doors.iter().position(|door| door.contains(&triangle))
    }

    /// The door of each opening that is one.
    fn door_openings(&self) -> impl Iterator<Item = usize> {
        self.hull().into_iter().flat_map(|hull| hull.openings()).filter_map(|opening| match opening.kind {
            OpeningKind::Door(door) => Some(door as usize),
            _ => None,
        })
    }

    /// The doors that a node is part of, or that hang under it. It is an error if there are none.
    pub(super) fn doors_under(&self, node: &NodeRef) -> Result<Vec<usize>, String> {
        let named = triangles_under(&self.model, node).map_err(|cause| cause.to_string())?;
        let is_named = |door: &usize| self.options.doors[*door].iter().any(|it| named.binary_search(it).is_ok());
        let doors: Vec<usize> = (0..self.options.doors.len()).filter(is_named).collect();
        if doors.is_empty() { Err(format!("the node {node} is no door: list it in `doors`")) } else { Ok(doors) }
    }

    /// The box around the model, in the upright frame.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// How it floats unless it is given a mass, if it has a hull.
    pub fn trim(&self) -> Option<Trim> {
        let hull = self.hull()?;
        let is_designed = self.is_built_in() && hull.figures().rim_height > 0.0;
        let designed = || Trim { sealed_under: Some(0.0), ..Trim::at_waterline(hull, 0.0) };
        Some(*self.trim.get_or_init(|| if is_designed { designed() } else { Trim::natural(hull) }))
    }

    /// The box around the hull, without masts and oars, or around the model if it has none.
    pub fn hull_bounds(&self) -> Bounds {
        self.hull().map_or(self.bounds, |hull| hull.figures().bounds)
    }

    /// Whether it is a built-in model, standing as it was made.
    pub(super) fn is_built_in(&self) -> bool {
        self.role.is_some() && self.options.up == Up::Y
    }

    pub(super) fn has_open_top(&self) -> bool {
        self.hull().is_some_and(|hull| hull.openings().iter().any(|opening| opening.kind == OpeningKind::Top))
    }

    /// Where its bow points: as its recipe says, or else as its shape shows.
    pub fn bow(&self) -> Bow {
        let given = self.recipe.as_ref().and_then(|recipe| recipe.bow).or(self.is_built_in().then_some(Bow::PlusX));
        given.unwrap_or_else(|| *self.bow.get_or_init(|| Bow::find(&self.model.mesh, self.options.up)))
    }

    /// The unit vector toward its bow, in the upright frame.
    pub(super) fn forward(&self) -> Vec3 {
        self.bow().direction().into()
    }

    fn hull_file(&self) -> Option<&Path> {
        self.recipe.as_ref()?.hull.as_deref()
    }

    /// What a user's own model shows of its vertical axis, unless a hull's file has settled that.
    fn shown_up(&self) -> Option<Option<Up>> {
        let is_open_question = self.role.is_none() && self.hull_file().is_none();
        is_open_question.then(|| *self.shown_up.get_or_init(|| Up::find(&self.model.mesh)))
    }

    /// What was decided for the user, one sentence each, starting with the model's name.
    pub fn notes(&self) -> Vec<String> {
        let up = self.finds_up.then(|| self.shown_up()).flatten().map(|shown| match (shown, self.options.up.name()) {
            (Some(_), up) => format!("its shape shows {up} up, as with `--up {up}`"),
            (None, up) => format!("cannot tell from its shape which way is up, so {up} is taken; `--up` sets it"),
        });
        self.model.notes.iter().chain(&up).map(|note| format!("{}: {note}", self.name)).collect()
    }

    /// What the user should know, one sentence each, starting with the model's name.
    pub fn warnings(&self) -> Vec<String> {
        let BakeOptions { up, ref shapes, .. } = self.options;
        let advice = |up: Up| format!("; try `--up {0}`, or up = \"{0}\" in a scene file", up.name());
        let mut warnings = self.model.warnings.clone();
        match &self.hull {
            Err(_) if self.role == Some(Role::Scenery) => {}
            Err(try_up) => {
                let shape = mismatch::shape_at_fault(shapes, up, self.bounds).map(|shape| format!("; {shape}"));
                let advice = shape.or(try_up.or(self.shown_up().flatten().filter(|&shown| shown != up)).map(advice));
                let advice = advice.unwrap_or_default();
                warnings
                    .push(format!("the model encloses nothing, so it keeps no water out and does not float{advice}"));
            }
            Ok(hull) => {
                let other_up = self.shown_up().flatten().filter(|&shown| shown != up);
                warnings.extend(other_up.map(|up| format!("the model seems to lie on its side{}", advice(up))));
                let doors = self.recipe.iter().flat_map(|recipe| recipe.doors.iter().enumerate());
                let idle = doors.filter(|(door, _)| self.door_openings().all(|other| other != *door));
                let cause = "parts no space from another or from the sea, so opening it lets no water pass";
                warnings.extend(idle.map(|(_, node)| format!("the door {node} {cause}")));
                warnings.extend(mismatch::stray_shape(shapes, up, self.bounds));
                warnings.extend(self.hull_file().and_then(|path| {
                    let cause = mismatch::of_hull(hull, self.caster(), self.bounds, &self.options)?;
                    Some(format!("{} {cause}; bake it again", path.display()))
                }));
            }
        }
        warnings.iter().map(|warning| format!("{}: {warning}", self.name)).collect()
    }
}

/// The indices, in order, of the triangles of a node and of all that hangs under it.
fn triangles_under(model: &Model, node: &NodeRef) -> Result<Vec<u32>, UnknownNode> {
    let is_under = model.ignored_nodes(std::slice::from_ref(node))?;
    Ok(model.parts.iter().filter(|part| is_under[part.node]).flat_map(|part| part.triangles.clone()).collect())
}
