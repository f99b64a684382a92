//! A model with its baked hull.

use std::sync::{Arc, OnceLock};

use glam::{DVec3, Vec3};

use super::builtin::Role;
use super::{Progress, Recipe, SceneError, builtin, check};
use crate::hull::caster::Caster;
use crate::hull::{BakeError, BakeOptions, Bounds, Hull, OpeningKind, Up};
use crate::import::{self, Model, NodeRef, Part};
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
    /// The other vertical axis, if the model seems to lie on its side.
    likelier_up: Option<Up>,
    trim: OnceLock<Trim>,
    caster: OnceLock<Caster>,
}

impl Asset {
    /// Reads a model and its overrides, and bakes it. A model that encloses nothing gives an asset
    /// with no hull.
    pub fn load(recipe: &Recipe, progress: Progress) -> Result<Arc<Self>, SceneError> {
        let fault = |cause: &dyn ToString| SceneError::file(&recipe.model, cause.to_string());
        check::recipe(recipe).map_err(|problem| fault(&problem))?;
        let (role, mut model) = match builtin::name(&recipe.model) {
            Some(name) => {
                builtin::find(name).map(|(role, make)| (Some(role), make())).map_err(|cause| fault(&cause))?
            }
            None => (None, import::load(&recipe.model)?),
        };
        remove_nodes(&mut model, &recipe.ignore).map_err(|cause| fault(&cause))?;
        let mesh = |path: &Option<_>| path.as_ref().map(|path| import::load(path).map(|model| model.mesh)).transpose();
        let options = BakeOptions {
            up: recipe.up,
            cells: recipe.cells,
            lid: mesh(&recipe.lid_mesh)?,
            dry_mesh: mesh(&recipe.dry_mesh)?,
            shapes: recipe.shapes(),
            ..BakeOptions::default()
        };
        let hull = recipe.hull.as_ref().map(Hull::load).transpose()?;
        if let Some((hull, path)) = hull.as_ref().zip(recipe.hull.as_ref()).filter(|(hull, _)| hull.up() != recipe.up) {
            let cause = format!("it was baked with {} up, so its boat needs up = \"{0}\"", hull.up().name());
            return Err(SceneError::file(path, cause));
        }
        let asset = Self::assemble(recipe.model.display().to_string(), model, role, options, hull, progress)?;
        Ok(Arc::new(Self { recipe: Some(recipe.clone()), ..asset }))
    }

    /// Bakes a model that is in memory. Its translucent materials are added to `options`.
    pub fn new(name: impl Into<String>, model: Model, options: BakeOptions) -> Result<Arc<Self>, SceneError> {
        Self::assemble(name.into(), model, None, options, None, &|_| {}).map(Arc::new)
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
        let is_users_bake = role.is_none() && hull.is_none();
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
        let likelier_up = hull.as_ref().ok().filter(|_| is_users_bake).and_then(|hull| hull.likelier_up(&model.mesh));
        let corners = model.mesh.corners().flatten().map(|corner| options.up.to_upright(corner));
        let bounds = Bounds::around(corners).unwrap_or_default();
        Ok(Self {
            name,
            recipe: None,
            model,
            options,
            hull,
            bounds,
            role,
            likelier_up,
            trim: OnceLock::new(),
            caster: OnceLock::new(),
        })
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
        let error = |try_up| SceneError::Bake { name: self.name.clone(), cause: BakeError::EnclosesNothing { try_up } };
        self.hull.as_ref().map_err(|&try_up| error(try_up))
    }

    /// The box around the model, in the upright frame.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// How it floats unless it is given a mass, if it has a hull.
    pub fn trim(&self) -> Option<Trim> {
        let hull = self.hull()?;
        let is_designed = self.is_built_in() && hull.figures().rim_height > 0.0;
        Some(*self.trim.get_or_init(|| if is_designed { Trim::at_waterline(hull, 0.0) } else { Trim::natural(hull) }))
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

    /// The axis of the upright frame that the bow points along: to the end that is finer under water.
    pub(super) fn bow(&self) -> Vec3 {
        let Some(trim) = self.trim().filter(|_| !self.is_built_in()) else { return Vec3::X };
        let [x, _, z] = self.hull_bounds().size();
        let axis = if x >= z { Vec3::X } else { Vec3::Z };
        axis * axis.dot(Vec3::from(self.hull_bounds().centre()) - DVec3::from(trim.centre_of_mass).as_vec3()).signum()
    }

    /// Why a hull from a file does not seem to belong to this model and these shapes.
    fn stale_hull(&self) -> Option<String> {
        let (path, hull) = (self.recipe.as_ref()?.hull.as_ref()?, self.hull()?);
        let (BakeOptions { up, shapes, .. }, found) = (&self.options, hull.figures().bounds);
        let room = self.bounds.padded(0.25 * self.bounds.length());
        let fits = room.union(found) == room && found.length() > 0.02 * room.length();
        let is_dry_by_shapes = |point| shapes.iter().rfind(|shape| shape.distance(point) < 0.0).map(|shape| shape.dry);
        let is_baked_in = |point| is_dry_by_shapes(point) == Some(hull.volume().is_dry(up.to_upright(point)));
        let cause = if !shapes.iter().all(|shape| is_baked_in(shape.centre)) {
            "was baked without these dry or wet shapes"
        } else if !fits && shapes.is_empty() {
            "does not fit the model, and may be from another one or in other units"
        } else {
            return None;
        };
        Some(format!("{} {cause}; bake it again", path.display()))
    }

    /// What the user should know, one sentence each, starting with the model's name.
    pub fn warnings(&self) -> Vec<String> {
        let advice = |up: Up| format!("; try `--up {0}`, or up = \"{0}\" in a scene file", up.name());
        let hollow = self.hull.as_ref().err().filter(|_| self.role != Some(Role::Scenery)).map(|try_up| {
            let advice = try_up.map(advice).unwrap_or_default();
            format!("the model encloses nothing, so it keeps no water out and does not float{advice}")
        });
        let fallen = self.likelier_up.map(|up| format!("the model seems to lie on its side{}", advice(up)));
        let stale = self.stale_hull();
        let all = self.model.warnings.iter().chain(&hollow).chain(&fallen).chain(&stale);
        all.map(|warning| format!("{}: {warning}", self.name)).collect()
    }
}

fn remove_nodes(model: &mut Model, ignore: &[NodeRef]) -> Result<(), String> {
    let ignored = model.ignored_nodes(ignore).map_err(|error| error.to_string())?;
    let all = std::mem::take(&mut model.mesh.triangles);
    model.parts.retain(|part| !ignored[part.node]);
    for Part { triangles, .. } in &mut model.parts {
        let first = model.mesh.triangles.len() as u32;
        model.mesh.triangles.extend_from_slice(&all[triangles.start as usize..triangles.end as usize]);
        *triangles = first..model.mesh.triangles.len() as u32;
    }
    if model.parts.is_empty() { Err("all of its triangles are ignored".into()) } else { Ok(()) }
}
