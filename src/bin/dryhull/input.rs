//! What a command works on: a model with its overrides, a scene file, or a built-in scene.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use dryhull::hull::{Bow, Up};
use dryhull::import::{self, NodeRef};
use dryhull::scene::{Asset, Progress, Recipe, Region, Scene, World};
use rayon::prelude::*;

use crate::{WrongUsage, terminal, values};

/// How to bake a model. In a scene file, each boat has keys for the same things.
#[derive(Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Baking a model")]
pub struct Overrides {
    /// The model's vertical axis [default: found from its shape]
    #[arg(long, value_name = "AXIS", ignore_case = true, value_parser = values::one_of(&[Up::Y, Up::Z], Up::name))]
    up: Option<Up>,
    /// Where its bow points, once it stands with Y up [default: found from its shape]
    #[arg(long, value_name = "AXIS", ignore_case = true, allow_hyphen_values = true)]
    #[arg(value_parser = values::one_of(&Bow::ALL, Bow::name))]
    bow: Option<Bow>,
    /// Leave out a node, by name or index, with all under it. `dryhull info MODEL` lists them
    #[arg(long, value_name = "NODE")]
    ignore: Vec<String>,
    /// Keep a collision mesh, a lower level of detail or a hidden node, with all under it
    #[arg(long, value_name = "NODE")]
    keep: Vec<String>,
    /// Make a node a door, a hatch or a ramp, which can be opened at run time
    #[arg(long, value_name = "NODE")]
    door: Vec<String>,
    /// Use this model as the lid
    #[arg(long, value_name = "MODEL")]
    lid_mesh: Option<PathBuf>,
    /// Use the inside of this closed model as the dry volume
    #[arg(long, value_name = "MODEL")]
    dry_mesh: Option<PathBuf>,
    /// Make a box dry, by its centre and sides in the model's coordinates
    #[arg(long, value_name = "X,Y,Z,SX,SY,SZ", allow_hyphen_values = true, value_parser = values::box_region)]
    dry_box: Vec<Region>,
    /// Make a sphere dry
    #[arg(long, value_name = "X,Y,Z,RADIUS", allow_hyphen_values = true, value_parser = values::sphere_region)]
    dry_sphere: Vec<Region>,
    /// Make a box wet. Wet wins over dry
    #[arg(long, value_name = "X,Y,Z,SX,SY,SZ", allow_hyphen_values = true, value_parser = values::box_region)]
    wet_box: Vec<Region>,
    /// Make a sphere wet
    #[arg(long, value_name = "X,Y,Z,RADIUS", allow_hyphen_values = true, value_parser = values::sphere_region)]
    wet_sphere: Vec<Region>,
    /// How closely curved walls are followed: about as on a grid with N cells along a small boat
    #[arg(long, value_name = "N", value_parser = values::cells())]
    cells: Option<u32>,
}

impl Overrides {
    /// Reads a model, and bakes it unless `hull` names its `.dryhull` file.
    pub fn load(&self, model: &Path, hull: Option<&Path>, progress: Progress) -> Result<Arc<Asset>> {
        let nodes = |names: &[String]| names.iter().cloned().map(NodeRef::Name).collect();
        let recipe = Recipe {
            blocks: None,
            model: model.into(),
            up: self.up.unwrap_or_default(),
            bow: self.bow,
            hull: hull.map(PathBuf::from),
            ignore: nodes(&self.ignore),
            keep: nodes(&self.keep),
            doors: nodes(&self.door),
            lid_mesh: self.lid_mesh.clone(),
            dry_mesh: self.dry_mesh.clone(),
            cells: self.cells,
            dry: [&self.dry_box[..], &self.dry_sphere].concat(),
            wet: [&self.wet_box[..], &self.wet_sphere].concat(),
        };
        let load = if self.up.is_some() { Asset::load } else { Asset::load_upright };
        Ok(load(&recipe, progress)?)
    }
}

#[derive(Clone, Default, clap::Args)]
pub struct Input {
    #[arg(value_name = "INPUT", help = Input::help())]
    path: Option<PathBuf>,
    /// Use this .dryhull file for the model, in place of baking it
    #[arg(long, value_name = "FILE", help_heading = "Baking a model")]
    hull: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
}

/// An [`Input`] that is read and baked.
pub struct Loaded {
    /// What to call it in a report.
    pub name: String,
    pub world: World,
    pub kind: Kind,
    /// Whether its camera was placed to fit its boats, and so depends on the picture's size.
    pub is_framed: bool,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

impl Loaded {
    /// Decodes all textures side by side before the first frame needs them, and warns of damaged ones.
    pub fn decode_textures(&self) {
        for asset in self.world.assets() {
            asset.model().textures.par_iter().for_each(|texture| {
                if let Err(cause) = texture.image() {
                    terminal::warn(format_args!("{}: texture {:?} is left out: {cause}", asset.name(), texture.name()));
                }
            });
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Model,
    SceneFile,
    BuiltInScene,
}

impl Input {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..Self::default() }
    }

    /// The vertical axis that it has in the `world` that was loaded from it, if this is a model.
    pub fn up(&self, world: &World) -> Option<Up> {
        world.boats.first().filter(|_| is_model(self.path())).map(|boat| boat.asset.options().up)
    }

    pub fn with_up(&self, up: Up) -> Self {
        Self { overrides: Overrides { up: Some(up), ..self.overrides.clone() }, ..self.clone() }
    }

    fn help() -> String {
        let (names, default) = (built_in_scenes(), Scene::DEFAULT_NAME);
        format!(
            "A model (.glb, .gltf, .fbx, .obj, .stl, or one such as builtin:rowboat), a scene file, or a built-in scene: {names} [default: {default}]"
        )
    }

    pub fn path(&self) -> &Path {
        self.path.as_deref().unwrap_or(Path::new(Scene::DEFAULT_NAME))
    }

    fn is_given(&self) -> bool {
        self.path.is_some()
    }

    /// Loads it with a progress bar, and prints its notes and warnings.
    pub fn open(&self) -> Result<Loaded> {
        let loaded = terminal::with_progress(|progress| self.load(progress))?;
        loaded.world.assets().flat_map(|asset| asset.notes()).for_each(terminal::note);
        loaded.world.warnings().iter().for_each(terminal::warn);
        Ok(loaded)
    }

    pub fn load(&self, progress: Progress) -> Result<Loaded> {
        let path = self.path();
        let (world, kind, is_framed) = if is_model(path) {
            (World::around(&self.overrides.load(path, self.hull.as_deref(), progress)?), Kind::Model, true)
        } else {
            let (scene, kind) = self.scene()?;
            if scene == Scene::default() {
                let name = path.display();
                terminal::warn(format_args!("{name}: the scene is empty, so it is only a flat sea; add a `[[boat]]`"));
            }
            (World::load(&scene, progress)?, kind, scene.camera.is_none())
        };
        let scene_file = (kind == Kind::SceneFile).then(|| path.to_owned());
        let files = world.assets().flat_map(files_of).chain(scene_file).collect();
        Ok(Loaded { name: path.display().to_string(), world, kind, is_framed, files })
    }

    fn scene(&self) -> Result<(Scene, Kind)> {
        let path = self.path();
        let name = path.display();
        let built_in = path.to_str().and_then(Scene::built_in).filter(|_| !self.is_given() || !path.is_file());
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str().unwrap_or_default() {
            _ if built_in.is_some() => {}
            _ if path.is_dir() => bail!("{name}: this is a folder. Name the model or the scene file in it"),
            "" if !path.exists() => bail!("{name}: no such file, and the built-in scenes are {}", built_in_scenes()),
            "dryhull" => bail!("{name}: a hull has nothing to draw. Name its model, and add `--hull {name}`"),
            "3ds" | "3mf" | "blend" | "dae" | "ply" | "usd" | "usda" | "usdc" | "usdz" | "zip" => {
                bail!("{name}: this format is not read. Export the model as .glb, .gltf, .fbx, .obj or .stl")
            }
            _ => {}
        }
        if self.overrides != Overrides::default() || self.hull.is_some() {
            bail!(WrongUsage(format!(
                "{name} is a scene, and flags such as --up are for a model: give its boats those keys"
            )));
        }
        Ok(match built_in {
            Some(scene) => (scene, Kind::BuiltInScene),
            None => (Scene::load(path)?, Kind::SceneFile),
        })
    }
}

/// Whether a path names a model: a file, or one that is built in.
pub fn is_model(path: &Path) -> bool {
    import::is_model(path) || path.to_str().is_some_and(|path| path.starts_with(Recipe::BUILT_IN))
}

/// Whether a word names a built-in scene or model.
pub fn is_built_in(word: &str) -> bool {
    word.starts_with(Recipe::BUILT_IN) || Scene::built_in_names().any(|name| name == word)
}

pub fn files_of(asset: &Arc<Asset>) -> Vec<PathBuf> {
    let named = asset.recipe().into_iter().flat_map(Recipe::files).map(PathBuf::from);
    named.chain(asset.model().files.iter().cloned()).collect()
}

fn built_in_scenes() -> String {
    Scene::built_in_names().collect::<Vec<_>>().join(", ")
}
