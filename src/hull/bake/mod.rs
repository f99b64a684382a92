//! The bake, top to bottom. docs/baking.md explains it with pictures.

mod caps;
mod doors;
mod enclosure;
mod exits;
mod glass;
pub(super) mod groups;
mod heading;
mod holes;
pub(super) mod input;
mod labels;
pub(super) mod lids;
mod measures;
pub(super) mod openings;
pub(super) mod outline;
pub(super) mod partition;
mod plugs;
mod portals;
mod regions;
mod shapes;
mod spaces;
mod survey;
pub(super) mod tolerance;

use std::ops::ControlFlow;

use glam::Vec3;
use rayon::prelude::*;

pub use input::BakeError;

use super::caster::Caster;
use super::{BakeOptions, Bounds, Content, Figures, Hull, Mesh, Opening, OpeningKind, Space, Up, Volume};
use enclosure::Model;
use lids::Lid;
use openings::Cap;
use partition::{Cell, Fragment, Partition};
use regions::Regions;
use shapes::Shapes;
use survey::Survey;
use tolerance::Tolerance;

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

/// Whether nearly all that a hull holds is open along one whole side, as an open boat is that lies on its side.
fn is_open_sideways(hull: &Hull) -> bool {
    let (size, enclosed) = (Vec3::from(hull.figures.bounds.size()), hull.figures.enclosed_volume);
    let is_side =
        |it: &&Opening| it.beyond.is_none() && it.normal[1].abs() < 0.7 && it.area > 0.3 * size.y * size.x.max(size.z);
    let open: f32 = hull.openings.iter().filter(is_side).map(|it| hull.spaces[it.space as usize].capacity).sum();
    let is_hollow =
        enclosed < 0.3 * size.element_product() && hull.openings.iter().all(|it| it.area < 0.05 * size.x * size.z);
    open > 0.5 * enclosed || is_hollow
}

fn from_triangles(mesh: &Mesh, options: &BakeOptions, progress: Progress) -> Result<Hull, BakeError> {
    const NOTHING: BakeError = BakeError::EnclosesNothing { try_up: None };
    let caster = Caster::turned(mesh, options.up, heading::find(mesh, options.up));
    let shapes = Shapes::new(&caster, options);
    let survey = Survey::new(&caster, &shapes.dry_bounds()).ok_or(NOTHING)?;
    let tolerance = &Tolerance::new(&caster, &survey, options.cells);
    progress(0.2)?;

    let mut fragments = Fragment::of_triangles(&caster, |point| survey.scale_at(point), tolerance);
    fragments.extend(shapes.faces().filter_map(|face| Fragment::new(face.clone(), survey.scale, false, tolerance)));
    let mut partition = Partition::new(survey.bounds, fragments, tolerance);
    progress(0.4)?;
    let plugged =
        (!partition.plugs.is_empty()).then(|| caster.with(partition.plugs.iter().flat_map(|plug| plug.triangles())));
    let model =
        Model { caster: &caster, plugged: plugged.as_ref().unwrap_or(&caster), survey: &survey, shapes: &shapes };
    let portals = caps::find(&mut partition, model, tolerance);
    progress(0.7)?;
    let regions = Regions::new(&partition.bsp, &portals, model, tolerance);
    let holes = holes::find(portals, &regions, model, tolerance);
    let glazing = glass::find(options, &partition, &regions, &holes, model, tolerance);
    let contents = spaces::classify(&partition, &regions, &holes, &glazing, model);
    progress(0.85)?;

    let content_of = |cell: u32| contents.of_cell(cell);
    let count = contents.spaces;
    if count > Hull::MAX_SPACES {
        return Err(BakeError::TooComplex(format!("{count} spaces, and the limit is {}", Hull::MAX_SPACES)));
    }
    let (mut cells, mut solids): (Vec<Vec<&Cell>>, Vec<&Cell>) = (vec![Vec::new(); count], Vec::new());
    for (id, cell) in partition.bsp.leaves() {
        match content_of(id) {
            Content::Space(space) => cells[space].push(cell),
            Content::Solid => solids.push(cell),
            Content::Sea => {}
        }
    }
    let dry = || cells.iter().flatten().chain(&solids).copied();
    let bounds = dry().map(|cell| cell.shape.bounds()).reduce(Bounds::union).filter(|_| count > 0).ok_or(NOTHING)?;
    let open: Vec<(&holes::Hole, Cap)> =
        holes.iter().filter_map(|hole| Some((hole, Cap::of_hole(hole, &regions, &contents.of_region)?))).collect();

    let pack = || {
        let exits = exits::find(&open, &partition, model, tolerance);
        let (labels, caps) = (labels::assign(&partition, content_of, &exits, model, tolerance), exits.to_sea);
        Volume::pack(&labels, bounds, caps, caster.frame())
    };
    let describe = || {
        let glazed: Vec<Cap> =
            glazing.panes.into_iter().filter_map(|pane| Cap::of_pane(pane, &contents.of_region)).collect();
        let caps: Vec<&Cap> = open.iter().map(|(_, cap)| cap).chain(&glazed).collect();
        let tops = caps.par_iter().filter(|cap| cap.kind == OpeningKind::Top);
        let lids: Vec<Lid> =
            tops.filter_map(|top| Lid::new(top, &cells[top.space as usize], model, tolerance)).collect();
        (caps.par_iter().map(|cap| cap.describe(model, tolerance)).collect::<Vec<Opening>>(), lids)
    };
    let (volume, (mut openings, lids)) = rayon::join(pack, describe);
    let volume =
        volume.ok_or_else(|| BakeError::TooComplex("more detail than fits in 256 MiB: lower `cells`".into()))?;
    openings.extend(doors::find(&options.doors, &caster, &volume).iter().map(|cap| cap.describe(model, tolerance)));
    openings.sort_by(|a, b| b.area.total_cmp(&a.area));
    let mut spaces: Vec<Space> = cells.iter().map(|cells| measures::space(cells.iter().copied(), model)).collect();
    measures::surround(&mut spaces, &openings, &volume, options, model, tolerance);

    let Space { capacity, centroid, bounds, .. } = measures::space(dry(), model);
    if !capacity.is_normal() || !volume.cell().powi(3).is_normal() {
        return Err(NOTHING);
    }
    let main = lids.iter().max_by(|a, b| a.capacity.total_cmp(&b.capacity));
    let height = |local: f32| caster.to_upright(Vec3::Y * local).y;
    let [rim_height, floor_height] =
        main.map_or([bounds.max[1], bounds.min[1]], |lid| [lid.height, lid.floor].map(height));
    let figures = Figures { bounds, enclosed_volume: capacity, centroid, rim_height, floor_height };
    let (mut flat_lid, mut sheer_lid) = (Mesh::default(), Mesh::default());
    for lid in &lids {
        flat_lid.append(&lid.flat.mapped(|point| caster.to_upright(point.into()).into()));
        sheer_lid.append(&lid.sheer.mapped(|point| caster.to_upright(point.into()).into()));
    }
    Ok(Hull {
        up: options.up,
        volume,
        flat_lid,
        sheer_lid,
        spaces,
        openings,
        figures,
        pieces: Default::default(),
        ids: None,
    })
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
