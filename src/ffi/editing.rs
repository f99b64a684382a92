//! Hulls that are made of parts, and are edited while the game runs.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::error::{DryhullResult, Failure, Outcome, guard};
use super::hull::{DryhullHull, DryhullMesh, read_mesh, read_up, write_bytes};
use super::pointers::{Growable, array, create, destroy, given, numbers, path};
use super::threads::on_threads;
use crate::hull::{Assembly, AssemblyOptions, Mesh, Part, PartId};

/// A hull that is made of parts. One thread at a time may use it, while others use the hulls that it has given.
pub struct DryhullAssembly {
    assembly: Assembly,
    thread_count: usize,
    /// The distinct meshes that were added last, so that a ship of blocks holds one copy of the block.
    recent: Vec<Arc<Mesh>>,
}

const RECENT_MESHES: usize = 64;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullAssemblyOptions {
    pub struct_size: usize,
    /// DRYHULL_UP_Y or DRYHULL_UP_Z.
    pub up: u32,
    /// The side of a chunk, in the model's units. 0 means 1.5, which suits a ship in metres. A doorway
    /// or a port is narrower than this, and a crack is narrower than 0.7% of it.
    pub chunk_size: f32,
    /// How many threads bake. 0 means one for each core. They end before each call returns.
    pub thread_count: usize,
}

unsafe impl Growable for DryhullAssemblyOptions {}

/// Makes an assembly with no parts. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_assembly_create(
    options: *const DryhullAssemblyOptions,
    assembly: Option<&mut MaybeUninit<*mut DryhullAssembly>>,
) -> DryhullResult {
    guard(|| {
        create(assembly, || {
            let DryhullAssemblyOptions { up, chunk_size, thread_count, .. } =
                unsafe { DryhullAssemblyOptions::read_or_default(options, "options") }?;
            let chunk_size = if chunk_size == 0.0 { AssemblyOptions::default().chunk_size } else { chunk_size };
            let options = AssemblyOptions { up: read_up(up)?, chunk_size };
            Ok(DryhullAssembly { assembly: Assembly::new(options)?, thread_count, recent: Vec::new() })
        })
    })
}

/// Adds a part, and gives its id. A closed mesh is a solid, and any other a wall of no thickness.
/// `transform` is 16 numbers, column by column, from the mesh to the model's frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_assembly_add(
    assembly: Option<&mut DryhullAssembly>,
    mesh: *const DryhullMesh,
    transform: *const f64,
    part: Option<&mut MaybeUninit<u32>>,
) -> DryhullResult {
    guard(|| {
        let (DryhullAssembly { assembly, recent, .. }, part) = (given(assembly, "assembly")?, given(part, "part")?);
        let (mesh, transform) = unsafe { (read_mesh(mesh, "mesh")?, read_transform(transform)?) };
        let mesh = recent.iter().position(|known| **known == mesh).map_or_else(|| mesh.into(), |at| recent.remove(at));
        recent.truncate(RECENT_MESHES - 1);
        recent.insert(0, Arc::clone(&mesh));
        part.write(assembly.add(Part { mesh, transform })?.0);
        Ok(())
    })
}

/// Takes a part out. No later part gets its id.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_assembly_remove(assembly: Option<&mut DryhullAssembly>, part: u32) -> DryhullResult {
    guard(|| Ok(given(assembly, "assembly")?.assembly.remove(PartId(part)).map(drop)?))
}

/// Moves a part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_assembly_set_transform(
    assembly: Option<&mut DryhullAssembly>,
    part: u32,
    transform: *const f64,
) -> DryhullResult {
    guard(|| {
        Ok(given(assembly, "assembly")?.assembly.set_transform(PartId(part), unsafe { read_transform(transform) }?)?)
    })
}

/// Works out the hull of the parts as they are now, and gives a reference to it, which the caller
/// destroys. The time follows the edits since the last bake. After an error those edits are undone.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_assembly_bake(
    assembly: Option<&mut DryhullAssembly>,
    hull: Option<&mut MaybeUninit<*mut DryhullHull>>,
) -> DryhullResult {
    guard(|| {
        create(hull, || {
            let DryhullAssembly { assembly, thread_count, .. } = given(assembly, "assembly")?;
            in_parallel(*thread_count, || Ok(assembly.bake()?))
        })
    })
}

/// Writes the hull and the parts of the last bake as a .dryhull file, which dryhull_hull_load reads too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_assembly_save(
    assembly: Option<&DryhullAssembly>,
    file: *const c_char,
) -> DryhullResult {
    guard(|| Ok(given(assembly, "assembly")?.assembly.save(unsafe { path(file) }?)?))
}

/// The content of that file, given as by dryhull_hull_to_bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_assembly_to_bytes(
    assembly: Option<&DryhullAssembly>,
    bytes: *mut c_void,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> DryhullResult {
    guard(|| unsafe { write_bytes(&given(assembly, "assembly")?.assembly.to_bytes(), bytes, capacity, size) })
}

/// Reads a file that dryhull_assembly_save wrote. Its parts, spaces and openings keep their ids.
/// `thread_count` is as in DryhullAssemblyOptions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_assembly_load(
    file: *const c_char,
    thread_count: usize,
    assembly: Option<&mut MaybeUninit<*mut DryhullAssembly>>,
) -> DryhullResult {
    guard(|| {
        create(assembly, || {
            let file = unsafe { path(file) }?;
            DryhullAssembly::read(thread_count, || Ok(Assembly::load(file)?))
        })
    })
}

/// The same from memory. It keeps no pointer to the bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_assembly_from_bytes(
    bytes: *const c_void,
    size: usize,
    thread_count: usize,
    assembly: Option<&mut MaybeUninit<*mut DryhullAssembly>>,
) -> DryhullResult {
    guard(|| {
        create(assembly, || {
            let bytes = unsafe { array(bytes.cast(), size, "bytes") }?;
            DryhullAssembly::read(thread_count, || Ok(Assembly::from_bytes(bytes)?))
        })
    })
}

/// The hulls that it gave stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_assembly_destroy(assembly: *mut DryhullAssembly) {
    unsafe { destroy(assembly) };
}

/// Gives what names a space through the edits of an assembly, in which its index may change. In any
/// other hull it is the index.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_hull_space_id(
    hull: Option<&DryhullHull>,
    space: usize,
    id: Option<&mut MaybeUninit<u32>>,
) -> DryhullResult {
    guard(|| write_id(given(hull, "hull")?.space_id(space), format_args!("space {space}"), id))
}

/// The same for an opening.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_hull_opening_id(
    hull: Option<&DryhullHull>,
    opening: usize,
    id: Option<&mut MaybeUninit<u32>>,
) -> DryhullResult {
    guard(|| write_id(given(hull, "hull")?.opening_id(opening), format_args!("opening {opening}"), id))
}

fn write_id(found: Option<u32>, name: std::fmt::Arguments, id: Option<&mut MaybeUninit<u32>>) -> Outcome {
    given(id, "id")?.write(found.ok_or_else(|| Failure::argument(format_args!("the hull has no {name}")))?);
    Ok(())
}

impl DryhullAssembly {
    fn read(thread_count: usize, read: impl FnOnce() -> Outcome<Assembly> + Send) -> Outcome<Self> {
        Ok(Self { assembly: in_parallel(thread_count, read)?, thread_count, recent: Vec::new() })
    }
}

fn in_parallel<T: Send>(thread_count: usize, work: impl FnOnce() -> Outcome<T> + Send) -> Outcome<T> {
    on_threads(thread_count, |_| ControlFlow::Continue(()), |_| work())
}

unsafe fn read_transform(transform: *const f64) -> Outcome<[[f64; 4]; 4]> {
    unsafe { numbers::<16>(transform, "transform") }.map(bytemuck::cast)
}
