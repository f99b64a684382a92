//! glTF, FBX, OBJ and STL files to triangles and materials.

mod auxiliary;
mod fbx;
mod files;
mod glass;
mod gltf;
mod model;
mod obj;
mod polygon;
mod stl;
mod texture;

pub use model::{Auxiliary, BakeInput, Material, Model, Node, NodeRef, Part, Surface, UnknownNode};
pub use texture::{Image, Texture, Wrap};

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use files::Files;

/// The most triangles in a model, counting every instance.
pub const MAX_TRIANGLES: usize = 10_000_000;
/// The most bytes in a model's file and the files that it refers to, together.
pub const MAX_BYTES: u64 = 2 << 30;
/// The furthest that a vertex may lie from the origin along an axis, in the model's units.
pub const MAX_COORDINATE: f32 = 1e9;
/// The least that a model may measure along its longest side, in its own units.
pub const MIN_SIZE: f32 = 1e-9;

/// Why a model could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct ImportError {
    /// The model's file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

/// The error is a cause for [`ImportError`].
type Result<T> = std::result::Result<T, String>;
type Importer = fn(Vec<u8>, &Files) -> Result<Model>;

/// Whether a file's extension is that of a model: `gltf`, `glb`, `fbx`, `obj` or `stl`, in either case.
pub fn is_model(path: &Path) -> bool {
    importer(path).is_some()
}

/// Reads a model. What only affects its looks, such as a missing texture, is one of its
/// [`warnings`](Model::warnings) and not an error. Its [`Auxiliary`] nodes, such as collision meshes,
/// keep their place in its list of nodes and lose their triangles.
pub fn load(path: impl AsRef<Path>) -> std::result::Result<Model, ImportError> {
    let mut model = load_whole(&path)?;
    model.select(&[], &[]).map_err(|error| ImportError { path: path.as_ref().into(), cause: error.to_string() })?;
    Ok(model)
}

/// Reads a model with its [`Auxiliary`] nodes, so that [`Model::select`] can choose what to leave out.
pub fn load_whole(path: impl AsRef<Path>) -> std::result::Result<Model, ImportError> {
    let path = path.as_ref();
    // The format crates index and unwrap on what they read, and a host must outlive a bad file.
    let result = panic::catch_unwind(AssertUnwindSafe(|| read(path)));
    let result = result.unwrap_or_else(|_| Err("the file is damaged in a way that its reader cannot handle".into()));
    result.map_err(|cause| ImportError { path: path.into(), cause })
}

fn importer(path: &Path) -> Option<Importer> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "gltf" | "glb" => Some(gltf::import),
        "fbx" => Some(fbx::import),
        "obj" => Some(obj::import),
        "stl" => Some(stl::import),
        _ => None,
    }
}

fn read(path: &Path) -> Result<Model> {
    let import = importer(path).ok_or("not a model: export it as .glb, .gltf, .fbx, .obj or .stl")?;
    let files = Files::beside(path);
    let mut model = import(files.read(path)?, &files)?;
    if model.mesh.triangles.is_empty() {
        return Err("the file holds no triangles".into());
    }
    check_positions(&model.mesh.positions)?;
    if model.mesh.bounds().is_none_or(|bounds| bounds.size().iter().all(|&side| side < MIN_SIZE)) {
        return Err(format!("the model is under {MIN_SIZE:e} across, which is too small to work with"));
    }
    for value in model.uvs.as_flattened_mut().iter_mut().filter(|value| !value.is_finite()) {
        *value = 0.0;
    }
    for value in model.colours.as_flattened_mut() {
        *value = if value.is_nan() { 1.0 } else { value.clamp(0.0, 1.0) };
    }
    glass::keep_only_what_shows_through(&mut model);
    model.files = files.into_paths();
    Ok(model)
}

fn check_positions(positions: &[[f32; 3]]) -> Result<()> {
    match positions.iter().find(|position| !position.iter().all(|value| value.abs() <= MAX_COORDINATE)) {
        None => Ok(()),
        Some(position) if position.iter().all(|value| value.is_finite()) => {
            Err(format!("a vertex at {position:?} is out of range: the limit is {MAX_COORDINATE:e} from the origin"))
        }
        Some(position) => Err(format!("a vertex is not finite: {position:?}")),
    }
}

fn check_triangle_count(count: usize) -> Result<()> {
    if count > MAX_TRIANGLES {
        return Err(format!("the file claims {count} triangles or more, and the limit is {MAX_TRIANGLES}"));
    }
    Ok(())
}

/// No text holds a zero byte, and a binary file has one near its start.
fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().take(1024).any(|&byte| byte == 0)
}

/// Only comments and names are ever outside ASCII, so their encoding cannot change the geometry.
fn text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}

/// The lines of a text, however its system ends them, without the white space around them.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')).map(str::trim)
}

/// A line's first word, and the rest.
fn keyword(line: &str) -> (&str, &str) {
    line.split_once([' ', '\t']).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A linear colour from one as a screen shows it.
fn linear(srgb: [f32; 3], alpha: f32) -> [f32; 4] {
    let decode = |value: f32| if value > 0.04045 { ((value + 0.055) / 1.055).powf(2.4) } else { value / 12.92 };
    let [red, green, blue] = srgb.map(decode);
    [red, green, blue, alpha]
}

/// The roughness whose highlight is as wide as that of a Phong exponent.
fn roughness_of_phong(exponent: f32) -> f32 {
    (2.0 / (exponent.max(0.0) + 2.0)).powf(0.25)
}
