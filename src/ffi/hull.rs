//! Baking, loading and saving hulls.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::error::{DryhullResult, Failure, Outcome, guard};
use super::pointers::{Growable, array, array_out, choice, create, destroy, given, path, span};
use super::threads::on_threads;
use crate::hull::{BakeOptions, Form, Hull, Mesh, Shape, Up};

/// Masks and fleets share it, so the caller may destroy it while they use it.
pub(super) type DryhullHull = Arc<Hull>;

/// The model's +Y points to the sky.
pub const DRYHULL_UP_Y: u32 = 0;
/// The model's +Z does. Its (x, y, z) is then (x, z, -y) in the hull's upright frame.
pub const DRYHULL_UP_Z: u32 = 1;

/// A triangle list, read from where the host keeps it. Winding and units do not matter.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullMesh {
    pub struct_size: usize,
    /// The first vertex's position: three floats.
    pub positions: *const c_void,
    pub vertex_count: usize,
    /// The bytes from one position to the next. 0 means 12.
    pub vertex_stride: usize,
    /// Three for each triangle. With null and no count, each three vertices are a triangle.
    pub indices: *const c_void,
    pub index_count: usize,
    /// The bytes in an index: 2 or 4. 0 means 4.
    pub index_size: usize,
}

/// A box or a sphere that is dry or wet whatever the model encloses, in the model's coordinates.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullShape {
    pub struct_size: usize,
    /// 0 for a wet region like a live well, or 1 for a dry one like a dock.
    pub dry: u32,
    pub centre: [f32; 3],
    /// A sphere's radius, or 0 for a box.
    pub radius: f32,
    /// The lengths of a box's sides.
    pub size: [f32; 3],
    /// A box's rotation as a quaternion: x, y, z, w. All zeros means none.
    pub rotation: [f32; 4],
}

/// A door, a hatch or a ramp, as it is when shut.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullDoor {
    pub struct_size: usize,
    /// The indices of its triangles.
    pub triangles: *const u32,
    pub triangle_count: usize,
}

/// Settings and overrides for a bake, in the model's coordinates.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullBakeOptions {
    pub struct_size: usize,
    /// DRYHULL_UP_Y or DRYHULL_UP_Z.
    pub up: u32,
    /// How closely curved walls are followed: about as on a grid with this many cells along a small boat. 0 means 160.
    pub cells: u32,
    /// The indices of the triangles that are glass. They keep the sea out, and become windows.
    pub translucent: *const u32,
    pub translucent_count: usize,
    /// A lid of one's own in place of both baked lids, or null.
    pub lid: *const DryhullMesh,
    /// A closed mesh whose inside is dry in place of what the model encloses, or null.
    pub dry_mesh: *const DryhullMesh,
    /// Where they overlap, the last one wins.
    pub shapes: *const DryhullShape,
    pub shape_count: usize,
    /// How many threads bake. 0 means one for each core. They end before the call returns.
    pub thread_count: usize,
    /// Null, or told the share that is done, from 0 to 1, on the thread that called. It returns true to
    /// go on, or false to end the bake with DRYHULL_ERROR_CANCELLED. It must not throw.
    pub progress: Option<unsafe extern "C" fn(user: *mut c_void, done: f32) -> bool>,
    /// The first argument of `progress`.
    pub user: *mut c_void,
    /// Doors, hatches and ramps. The spaces are found with them shut, and each becomes an opening.
    pub doors: *const DryhullDoor,
    pub door_count: usize,
}

/// What a bake found, in the hull's upright frame and the model's units.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullHullInfo {
    pub struct_size: usize,
    /// The separate dry spaces. Space 0 is the largest, unless the hull has been edited.
    pub space_count: usize,
    /// The openings to the sea and between spaces.
    pub opening_count: usize,
    /// What the volume and the lids take on the GPU.
    pub gpu_bytes: usize,
    /// The box around the enclosed region.
    pub min: [f32; 3],
    pub max: [f32; 3],
    /// The side of a cell of the volume's index grid. It sets the speed of a lookup, and not its accuracy.
    pub cell: f32,
    /// What the hull displaces when it is pressed down to its rim.
    pub enclosed_volume: f32,
    /// The height at which water first spills in.
    pub rim_height: f32,
    /// The height of the lowest floor.
    pub floor_height: f32,
}

/// A cockpit, a cabin or a compartment, in the hull's upright frame and the model's units.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullSpaceInfo {
    pub struct_size: usize,
    /// How much water it holds.
    pub capacity: f32,
    pub centroid: [f32; 3],
    /// The box around it.
    pub min: [f32; 3],
    pub max: [f32; 3],
}

unsafe impl Growable for DryhullMesh {}
unsafe impl Growable for DryhullShape {}
unsafe impl Growable for DryhullDoor {}
unsafe impl Growable for DryhullBakeOptions {}
unsafe impl Growable for DryhullHullInfo {}
unsafe impl Growable for DryhullSpaceInfo {}

/// Bakes a hull from a boat's triangles, and waits for it. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_hull_bake(
    mesh: *const DryhullMesh,
    options: *const DryhullBakeOptions,
    hull: Option<&mut MaybeUninit<*mut DryhullHull>>,
) -> DryhullResult {
    guard(|| {
        create(hull, || {
            let mesh = unsafe { read_mesh(mesh, "mesh") }?;
            let options = unsafe { DryhullBakeOptions::read_or_default(options, "options") }?;
            let settings = unsafe { read_options(&options) }?;
            let progress = |done| match options.progress {
                Some(progress) if !unsafe { progress(options.user, done) } => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            };
            on_threads(options.thread_count, progress, |report| {
                Ok(Hull::bake_cancellable(&mesh, &settings, report)?.into())
            })
        })
    })
}

/// Reads a .dryhull file. On Windows the path is UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_hull_load(
    file: *const c_char,
    hull: Option<&mut MaybeUninit<*mut DryhullHull>>,
) -> DryhullResult {
    guard(|| create(hull, || Ok(Hull::load(unsafe { path(file) }?)?.into())))
}

/// Reads the content of a .dryhull file from memory, and keeps no pointer to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_hull_from_bytes(
    bytes: *const c_void,
    size: usize,
    hull: Option<&mut MaybeUninit<*mut DryhullHull>>,
) -> DryhullResult {
    guard(|| create(hull, || Ok(Hull::from_bytes(unsafe { array(bytes.cast(), size, "bytes") }?)?.into())))
}

/// Writes a .dryhull file. After a failure, a file that was there is untouched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_hull_save(hull: Option<&DryhullHull>, file: *const c_char) -> DryhullResult {
    guard(|| Ok(given(hull, "hull")?.save(unsafe { path(file) }?)?))
}

/// Sets `size` to the length of the hull's .dryhull file, and writes that file's content to `bytes`.
/// With a `capacity` of 0 it only sets the size. Any other that is too small is an error, which also sets it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_hull_to_bytes(
    hull: Option<&DryhullHull>,
    bytes: *mut c_void,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> DryhullResult {
    guard(|| unsafe { write_bytes(&given(hull, "hull")?.to_bytes(), bytes, capacity, size) })
}

pub(super) unsafe fn write_bytes(
    content: &[u8],
    bytes: *mut c_void,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    let size = *given(size, "size")?.write(content.len());
    if capacity >= size {
        unsafe { array_out(bytes.cast(), size, "bytes") }?.copy_from_slice(content);
    } else if capacity > 0 {
        return Err(Failure::argument(format_args!("capacity is {capacity}, and the hull takes {size} bytes")));
    }
    Ok(())
}

/// Fills `info`, whose struct_size must be set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_hull_info(hull: Option<&DryhullHull>, info: *mut DryhullHullInfo) -> DryhullResult {
    guard(|| {
        let hull = given(hull, "hull")?;
        let figures = hull.figures();
        let found = DryhullHullInfo {
            struct_size: 0,
            space_count: hull.spaces().len(),
            opening_count: hull.openings().len(),
            gpu_bytes: hull.gpu_bytes(),
            min: figures.bounds.min,
            max: figures.bounds.max,
            cell: hull.volume().cell(),
            enclosed_volume: figures.enclosed_volume,
            rim_height: figures.rim_height,
            floor_height: figures.floor_height,
        };
        unsafe { found.write(info, "info") }
    })
}

/// Fills `info`, whose struct_size must be set, for one of the hull's spaces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_hull_space(
    hull: Option<&DryhullHull>,
    space: usize,
    info: *mut DryhullSpaceInfo,
) -> DryhullResult {
    guard(|| {
        let missing = || Failure::argument(format_args!("the hull has no space {space}"));
        let space = given(hull, "hull")?.spaces().get(space).ok_or_else(missing)?;
        let (capacity, centroid, min, max) = (space.capacity, space.centroid, space.bounds.min, space.bounds.max);
        unsafe { DryhullSpaceInfo { struct_size: 0, capacity, centroid, min, max }.write(info, "info") }
    })
}

/// Whatever the hull was given to keeps its own reference.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_hull_destroy(hull: *mut DryhullHull) {
    unsafe { destroy(hull) };
}

pub(super) fn read_up(up: u32) -> Outcome<Up> {
    choice(up, &[(DRYHULL_UP_Y, Up::Y), (DRYHULL_UP_Z, Up::Z)], "up")
}

pub(super) unsafe fn read_mesh(mesh: *const DryhullMesh, name: &str) -> Outcome<Mesh> {
    let mesh = unsafe { DryhullMesh::read(mesh, name) }?;
    let refuse = |cause| Err(Failure::argument(format_args!("{name} {cause}")));
    let indexed = !mesh.indices.is_null() || mesh.index_count > 0;
    let corners = if indexed { mesh.index_count } else { mesh.vertex_count };
    let stride = if mesh.vertex_stride == 0 { size_of::<[f32; 3]>() } else { mesh.vertex_stride };
    if corners.max(mesh.vertex_count) > 3 * Hull::MAX_TRIANGLES {
        return refuse(format!("has more than {} vertices or indices", 3 * Hull::MAX_TRIANGLES));
    }
    if corners % 3 != 0 {
        return refuse(format!("has {corners} corners, which is not a multiple of 3"));
    }
    if stride < size_of::<[f32; 3]>() {
        return refuse(format!("has a vertex_stride of {stride}, which is less than a position's 12 bytes"));
    }
    if mesh.vertex_count > 0 {
        span(mesh.positions, mesh.vertex_count, stride, "positions")?;
    }
    let indices: Vec<u32> = match mesh.index_size {
        _ if !indexed => (0..corners as u32).collect(),
        2 => unsafe { array::<u16>(mesh.indices.cast(), corners, "indices") }?.iter().map(|&at| at.into()).collect(),
        0 | 4 => unsafe { array(mesh.indices.cast(), corners, "indices") }?.to_vec(),
        other => return refuse(format!("has an index_size of {other}, and not 2 or 4")),
    };
    let position = |index| unsafe { mesh.positions.byte_add(index * stride).cast::<[f32; 3]>().read_unaligned() };
    Ok(Mesh { positions: (0..mesh.vertex_count).map(position).collect(), triangles: indices.as_chunks().0.to_vec() })
}

unsafe fn read_options(options: &DryhullBakeOptions) -> Outcome<BakeOptions> {
    let optional = |mesh: *const DryhullMesh, name| (!mesh.is_null()).then(|| unsafe { read_mesh(mesh, name) });
    let shapes = unsafe { DryhullShape::read_array(options.shapes, options.shape_count, "shapes") }?;
    let doors = unsafe { DryhullDoor::read_array(options.doors, options.door_count, "doors") }?;
    let triangles =
        |door: DryhullDoor| Ok(unsafe { array(door.triangles, door.triangle_count, "triangles") }?.to_vec());
    Ok(BakeOptions {
        up: read_up(options.up)?,
        cells: Some(options.cells).filter(|&cells| cells != 0),
        translucent: unsafe { array(options.translucent, options.translucent_count, "translucent") }?.to_vec(),
        doors: doors.map(|door| triangles(door?)).collect::<Outcome<_>>()?,
        lid: optional(options.lid, "lid").transpose()?,
        dry_mesh: optional(options.dry_mesh, "dry_mesh").transpose()?,
        shapes: shapes.map(|shape| shape.map(Shape::from)).collect::<Outcome<_>>()?,
    })
}

impl From<DryhullShape> for Shape {
    fn from(DryhullShape { dry, centre, radius, size, rotation, .. }: DryhullShape) -> Self {
        let rotation = if rotation == [0.0; 4] { [0.0, 0.0, 0.0, 1.0] } else { rotation };
        let form = if radius == 0.0 { Form::Box { size, rotation } } else { Form::Sphere { radius } };
        Self { dry: dry != 0, centre, form }
    }
}
