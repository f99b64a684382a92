//! A model with its baked hull.

use std::sync::Arc;

use super::{Progress, Recipe, SceneError, builtin, check};
use crate::hull::{BakeError, BakeOptions, Bounds, Hull, Up};
use crate::import::{self, Model, NodeRef, Part};

/// A model with its hull. Any number of boats share one.
#[derive(Debug)]
pub struct Asset {
    name: String,
    recipe: Option<Recipe>,
    model: Model,
    options: BakeOptions,
    hull: Result<Arc<Hull>, Option<Up>>,
    bounds: Bounds,
}

impl Asset {
    /// Reads a model and its overrides, and bakes it. A model that encloses nothing gives an asset
    /// with no hull.
    pub fn load(recipe: &Recipe, progress: Progress) -> Result<Arc<Self>, SceneError> {
        let fault = |cause: &dyn ToString| SceneError::file(&recipe.model, cause.to_string());
        check::recipe(recipe).map_err(|problem| fault(&problem))?;
        let mut model = match builtin::name(&recipe.model) {
            Some(name) => builtin::model(name).map_err(|cause| fault(&cause))?,
            None => import::load(&recipe.model)?,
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
            let cause = format!("it was baked with {} up, so its boat needs up = \"{0}\"", axis_name(hull.up()));
            return Err(SceneError::file(path, cause));
        }
        let asset = Self::assemble(recipe.model.display().to_string(), model, options, hull, progress)?;
        Ok(Arc::new(Self { recipe: Some(recipe.clone()), ..asset }))
    }

    /// Bakes a model that is in memory. Its translucent materials are added to `options`.
    pub fn new(name: impl Into<String>, model: Model, options: BakeOptions) -> Result<Arc<Self>, SceneError> {
        Self::assemble(name.into(), model, options, None, &|_| {}).map(Arc::new)
    }

    /// Bakes the built-in model of this name, one of [`Asset::built_in_names`].
    pub fn built_in(name: &str) -> Result<Arc<Self>, SceneError> {
        Self::load(&Recipe::new(format!("{}{name}", builtin::PREFIX)), &|_| {})
    }

    fn assemble(
        name: String,
        model: Model,
        mut options: BakeOptions,
        hull: Option<Hull>,
        progress: Progress,
    ) -> Result<Self, SceneError> {
        let glass = model.parts.iter().filter(|part| model.materials[part.material].translucent);
        options.translucent.extend(glass.flat_map(|part| part.triangles.clone()));
        let hull = match hull.map_or_else(|| Hull::bake_with_progress(&model.mesh, &options, progress), Ok) {
            Ok(hull) => Ok(Arc::new(hull)),
            Err(BakeError::EnclosesNothing { try_up }) => Err(try_up),
            #[allow(unreachable_patterns)]
            Err(cause) => return Err(SceneError::Bake { name, cause }),
        };
        let corners = model.mesh.corners().flatten().map(|corner| options.up.to_upright(corner));
        let bounds = Bounds::around(corners).unwrap_or_default();
        Ok(Self { name, recipe: None, model, options, hull, bounds })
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

    /// What the user should know, one sentence each, starting with the model's name.
    pub fn warnings(&self) -> Vec<String> {
        let hollow = self.hull.as_ref().err().map(|try_up| {
            let advice = try_up.map(axis_name).map(|up| format!("; try `--up {up}`, or up = \"{up}\" in a scene file"));
            format!(
                "the model encloses nothing, so it keeps no water out and does not float{}",
                advice.unwrap_or_default()
            )
        });
        self.model.warnings.iter().chain(&hollow).map(|warning| format!("{}: {warning}", self.name)).collect()
    }
}

fn axis_name(up: Up) -> &'static str {
    match up {
        Up::Y => "y",
        Up::Z => "z",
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
