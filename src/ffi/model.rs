//! Model files, as triangles to bake.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::path::Path;

use super::error::{DryhullResult, Failure, Outcome, guard};
use super::hull::DryhullMesh;
use super::pointers::{Growable, array, create, destroy, given, path, span};
use crate::hull::Mesh;

pub(super) struct DryhullModel {
    mesh: Mesh,
    translucent: Vec<u32>,
}

/// Reads the triangles of a .glb, .gltf, .obj or .stl file. On Windows the path is UTF-8.
///
/// `ignore` holds the names of nodes to leave out with their children, such as oars or a crew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_model_load(
    file: *const c_char,
    ignore: *const *const c_char,
    ignore_count: usize,
    model: Option<&mut MaybeUninit<*mut DryhullModel>>,
) -> DryhullResult {
    guard(|| {
        create(model, || {
            let name = |&text: &*const c_char| {
                span(text, 1, 1, "a name in ignore")?;
                Ok(unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
            };
            let ignore = unsafe { array(ignore, ignore_count, "ignore") }?.iter().map(name).collect::<Outcome<_>>()?;
            read(unsafe { path(file) }?, ignore)
        })
    })
}

/// Fills `mesh`, whose struct_size must be set, for dryhull_hull_bake. Its arrays last as long as the model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_model_mesh(model: Option<&DryhullModel>, mesh: *mut DryhullMesh) -> DryhullResult {
    guard(|| {
        let Mesh { positions, triangles } = &given(model, "model")?.mesh;
        let found = DryhullMesh {
            struct_size: 0,
            positions: positions.as_ptr().cast(),
            vertex_count: positions.len(),
            vertex_stride: size_of::<[f32; 3]>(),
            indices: triangles.as_ptr().cast(),
            index_count: 3 * triangles.len(),
            index_size: size_of::<u32>(),
        };
        unsafe { found.write(mesh, "mesh") }
    })
}

/// Gives the triangles that are glass, for the fields of these names in DryhullBakeOptions. The array
/// lasts as long as the model.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_model_translucent(
    model: Option<&DryhullModel>,
    translucent: Option<&mut MaybeUninit<*const u32>>,
    translucent_count: Option<&mut MaybeUninit<usize>>,
) -> DryhullResult {
    guard(|| {
        let found = &given(model, "model")?.translucent;
        let (first, count) = (given(translucent, "translucent")?, given(translucent_count, "translucent_count")?);
        first.write(found.as_ptr());
        count.write(found.len());
        Ok(())
    })
}

/// A hull that was baked from it does not need it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_model_destroy(model: *mut DryhullModel) {
    unsafe { destroy(model) };
}

#[cfg(feature = "import")]
fn read(file: &Path, ignore: Vec<String>) -> Outcome<DryhullModel> {
    use crate::import::{self, NodeRef};

    let load = || import::load(file).map_err(|error| Failure::new(super::error::DRYHULL_ERROR_FILE, error));
    let model = super::threads::on_threads(0, |_| std::ops::ControlFlow::Continue(()), |_| load())?;
    let input = model.bake_input(&Vec::from_iter(ignore.into_iter().map(NodeRef::Name)));
    let input = input.map_err(|error| Failure::argument(format_args!("{}: {error}", file.display())))?;
    Ok(DryhullModel { mesh: input.mesh, translucent: input.translucent })
}

#[cfg(not(feature = "import"))]
fn read(file: &Path, _: Vec<String>) -> Outcome<DryhullModel> {
    let cause = "this library was built with no importers: turn on DRYHULL_IMPORT, or Cargo's `import` feature";
    Err(Failure::new(super::error::DRYHULL_ERROR_FILE, format_args!("{}: {cause}", file.display())))
}
