//! The bake, top to bottom. docs/baking.md explains it with pictures.

mod caps;
mod doors;
mod enclosure;
mod estimate;
mod exits;
mod facets;
mod glass;
pub(super) mod groups;
mod heading;
mod holes;
mod hollows;
pub(super) mod input;
mod labels;
pub(super) mod lids;
mod measures;
pub(super) mod openings;
pub(super) mod outline;
pub(super) mod partition;
mod plugs;
mod portals;
mod rays;
mod refit;
mod regions;
mod shapes;
mod slivers;
mod spaces;
mod store;
pub(super) mod tolerance;

use std::ops::ControlFlow;

use glam::Vec3;

pub use input::BakeError;

use super::caster::Caster;
use super::{BakeOptions, Hull, LidShape, Mesh, Opening, Up};
use enclosure::Model;
use estimate::Estimate;
use facets::Facets;
use measures::DryCells;
use partition::Partition;
use plugs::Plugs;
use regions::Regions;
use shapes::Shapes;
use store::Stored;
use tolerance::Tolerance;

const NOTHING: BakeError = BakeError::EnclosesNothing { try_up: None };

/// Takes the share of the bake that is done, and fails once the bake is cancelled.
type Progress<'a> = &'a dyn Fn(f32) -> Result<(), BakeError>;

pub(super) fn bake(
    mesh: &Mesh,
    options: &BakeOptions,
    report: &dyn Fn(f32) -> ControlFlow<()>,
) -> Result<Hull, BakeError> {
    input::check(mesh, options)?;
    let progress = &|done| report(done).continue_value().ok_or(BakeError::Cancelled);
    progress(0.0)?;
    let hull = match &options.dry_mesh {
        None => from_triangles(mesh, options, progress),
        Some(dry_mesh) => from_dry_mesh(mesh, dry_mesh, options, progress),
    };
    if options.dry_mesh.is_none() && options.shapes.is_empty() {
        let is_suspect =
            hull.as_ref().map_or_else(|error| matches!(error, BakeError::EnclosesNothing { .. }), is_open_sideways);
        if is_suspect && let Some(up) = Up::find(mesh).filter(|&up| up != options.up) {
            return Err(BakeError::EnclosesNothing { try_up: Some(up) });
        }
    }
    let mut hull = hull?;
    if let Some(lid) = &options.lid {
        hull.flat_lid = lid.mapped(|position| options.up.to_upright(position));
        hull.sheer_lid = hull.flat_lid.clone();
    }
    progress(1.0)?;
    Ok(hull)
}

fn from_triangles(mesh: &Mesh, options: &BakeOptions, progress: Progress) -> Result<Hull, BakeError> {
    let caster = Caster::turned(mesh, options.up, heading::find(mesh, options.up)).in_islands();
    match steps(&caster, options, false, progress)? {
        Some(hull) => Ok(hull),
        None => steps(&caster, options, true, progress)?.ok_or(NOTHING),
    }
}

/// Each step, in order. `None` if the model was taken for flat plates but its caps turn out too ragged. It is then
/// baked again `as_curved`.
fn steps(
    caster: &Caster,
    options: &BakeOptions,
    as_curved: bool,
    progress: Progress,
) -> Result<Option<Hull>, BakeError> {
    // How large the model's rooms are, and so how closely to follow it.
    let shapes = &Shapes::new(caster, options);
    let estimate = &Estimate::new(caster, &shapes.dry_bounds(), as_curved).ok_or(NOTHING)?;
    let tolerance = &Tolerance::new(caster, estimate, options.cells);
    progress(0.1)?;

    // Convex cells, each wet or dry.
    let facets = &Facets::new(caster, estimate, tolerance);
    let plugs = &Plugs::new(facets, caster);
    let model = Model { caster, plugged: plugs.plugged.as_ref().unwrap_or(caster), estimate, shapes };
    let mut partition = Partition::of_model(caster, facets, shapes, estimate, tolerance);
    progress(0.2)?;
    let Some(mut portals) = caps::find(&mut partition, model, tolerance) else { return Ok(None) };
    portals::mark_plugged(&mut portals, plugs, model, tolerance);
    progress(0.5)?;

    // Spaces, solids, and the openings between them.
    let regions = Regions::new(&partition.bsp, &portals, model, tolerance);
    let holes = holes::find(portals, &regions, model, tolerance);
    let glazing = glass::find(options, &partition, &regions, &holes, model, tolerance);
    let contents = spaces::classify(&partition, &regions, &holes, &glazing, model);
    let cells = DryCells::new(&partition, &contents)?;
    let open = openings::of_holes(&holes, &regions, &contents.of_region);
    let panes = openings::of_panes(glazing.panes, &contents.of_region);
    progress(0.6)?;

    // What the GPU and the physics read.
    let Stored { volume, refitted } = store::volume(&partition, &contents, &open, cells.bounds, model, tolerance)?;
    let lids = lids::over(open.iter().map(|(_, cap)| cap), &cells.of_spaces, refitted.as_ref(), model, tolerance);
    let cells = cells.with_leaves(refitted.map(|grid| grid.dry_leaves()));
    let doors = doors::find(&options.doors, caster, &volume);
    let openings = openings::describe(open.iter().map(|(_, cap)| cap).chain(&panes).chain(&doors), model, tolerance);
    let mut spaces = cells.spaces(model);
    measures::surround(&mut spaces, &openings, &volume, options, model, tolerance);
    let figures = cells.figures(&lids, model).filter(|_| volume.cell().powi(3).is_normal()).ok_or(NOTHING)?;
    let [flat_lid, sheer_lid] = [LidShape::Flat, LidShape::Sheer].map(|shape| lids::joined(&lids, shape, caster));
    let (up, pieces) = (options.up, Default::default());
    Ok(Some(Hull { up, volume, flat_lid, sheer_lid, spaces, openings, figures, pieces, ids: None }))
}

/// The volume is the inside of the user's mesh. The lids and openings are still the model's.
fn from_dry_mesh(mesh: &Mesh, dry_mesh: &Mesh, options: &BakeOptions, progress: Progress) -> Result<Hull, BakeError> {
    let opaque =
        BakeOptions { up: options.up, cells: options.cells, shapes: options.shapes.clone(), ..Default::default() };
    let mut hull = from_triangles(dry_mesh, &opaque, &|done| progress(done / 2.0))?;
    let model = match from_triangles(mesh, options, &|done| progress(0.5 + done / 2.0)) {
        Err(BakeError::EnclosesNothing { .. }) => return Ok(hull),
        model => model?,
    };
    let space_of = |old: u32| hull.volume.space_at(model.spaces[old as usize].centroid).unwrap_or(0) as u32;
    let renumbered = |it: Opening| Opening { space: space_of(it.space), beyond: it.beyond.map(space_of), ..it };
    hull.openings = model.openings.into_iter().map(renumbered).filter(|it| it.beyond != Some(it.space)).collect();
    for (old, space) in (0..).zip(&model.spaces) {
        hull.spaces[space_of(old) as usize].surround.extend(&space.surround);
    }
    (hull.flat_lid, hull.sheer_lid) = (model.flat_lid, model.sheer_lid);
    (hull.figures.rim_height, hull.figures.floor_height) = (model.figures.rim_height, model.figures.floor_height);
    Ok(hull)
}

/// Whether a hull is open along much of one side, or holds next to nothing, as an open boat is that lies on its side.
fn is_open_sideways(hull: &Hull) -> bool {
    let (size, enclosed) = (Vec3::from(hull.figures.bounds.size()), hull.figures.enclosed_volume);
    let is_side = |it: &&Opening| it.beyond.is_none() && it.normal[1].abs() < 0.7;
    let sides = || hull.openings.iter().filter(is_side);
    let behind = (0..).zip(&hull.spaces).filter(|(space, _)| sides().any(|it| it.space == *space));
    let is_open = sides().map(|it| it.area).sum::<f32>() > 0.3 * size.y * size.x.max(size.z)
        && behind.map(|(_, space)| space.capacity).sum::<f32>() > 0.4 * enclosed;
    let is_hollow =
        enclosed < 0.3 * size.element_product() && hull.openings.iter().all(|it| it.area < 0.05 * size.x * size.z);
    is_open || is_hollow
}
