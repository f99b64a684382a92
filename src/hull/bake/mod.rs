//! The bake, top to bottom: `survey` finds the hull, `grid` lays nodes over it, `sides` says which
//! are enclosed, and `skin` and `field` turn that into distances. `crown` and `brim` sharpen the
//! open tops. The rest finds the parts.

pub(super) mod axis;
mod brim;
mod crown;
mod field;
mod grid;
mod input;
mod lids;
mod measures;
mod outline;
mod patches;
mod region;
mod sides;
mod skin;
mod spaces;
mod survey;
mod walls;
mod windows;

use std::cell::Cell;
use std::ops::ControlFlow;

use glam::Vec3;

pub use input::BakeError;

use super::caster::Caster;
use super::{BakeOptions, Hull, Mesh, Opening, OpeningKind};
use region::Region;

/// Takes the share of the bake that is done, and gives `None` once the bake is cancelled.
type Progress<'a> = &'a dyn Fn(f32) -> Option<()>;

pub(super) fn bake(
    mesh: &Mesh,
    options: &BakeOptions,
    report: &dyn Fn(f32) -> ControlFlow<()>,
) -> Result<Hull, BakeError> {
    input::check(mesh, options)?;
    let goes_on = Cell::new(Some(()));
    let progress = &|done| {
        goes_on.set(goes_on.get().and_then(|()| report(done).continue_value()));
        goes_on.get()
    };
    progress(0.0).ok_or(BakeError::Cancelled)?;
    let hull = match &options.dry_mesh {
        None => from_enclosure(mesh, options, progress),
        Some(dry_mesh) => from_dry_mesh(mesh, dry_mesh, options, progress),
    };
    goes_on.get().ok_or(BakeError::Cancelled)?;
    let mut hull = match (axis::better_up(mesh, options, hull.as_ref()), hull) {
        (None, Some(hull)) => hull,
        (try_up, _) => return Err(BakeError::EnclosesNothing { try_up }),
    };
    if let Some(lid) = &options.lid {
        hull.flat_lid = lid.mapped(|position| options.up.to_upright(position));
        hull.sheer_lid = hull.flat_lid.clone();
    }
    // Only a wall hides a sample's offset, so it is kept short where the volume may end without one.
    let has_windows = hull.openings.iter().any(|opening| opening.kind != OpeningKind::Top);
    if has_windows || options.dry_mesh.is_some() || !options.shapes.is_empty() {
        hull.volume.brim.start = 0;
    }
    progress(1.0).ok_or(BakeError::Cancelled)?;
    Ok(hull)
}

fn from_enclosure(mesh: &Mesh, options: &BakeOptions, progress: Progress) -> Option<Hull> {
    let caster = Caster::new(mesh, options.up);
    progress(0.25)?;
    let region = Region::find(&caster, options, progress)?;
    progress(0.9)?;

    let openings = || {
        let patches = patches::in_walls(&region);
        (
            lids::find(&region, &patches),
            Vec::from_iter(patches.iter().filter_map(|patch| windows::plain(&region, patch))),
        )
    };
    let ((lids, mut windows), ((mut spaces, mut figures), volume)) =
        rayon::join(openings, || (measures::measure(&region), region.volume()));
    windows.extend(windows::glazed(&region, mesh, options));
    windows::surround(&region, mesh, options, &windows, &mut spaces);

    let upright = |mesh: &Mesh| mesh.mapped(|point| region.to_upright(point.into()));
    let opening = |kind, space: u8, centre, normal: Vec3, area: f32, rim: &[Vec3], pane: &Mesh| Opening {
        space: u32::from(space).min(spaces.len() as u32 - 1),
        kind,
        centre: region.to_upright(centre),
        normal: normal.into(),
        area: area * region.cell().powi(2),
        rim: rim.iter().map(|&point| region.to_upright(point)).collect(),
        pane: upright(pane),
    };
    let tops =
        lids.iter().map(|it| opening(OpeningKind::Top, it.space, it.centre, Vec3::Y, it.area, &it.rim, &it.sheer));
    let holes = windows.iter().map(|it| opening(it.kind, it.space, it.centre, it.normal, it.area, &it.rim, &it.pane));
    let mut openings: Vec<Opening> = tops.chain(holes).collect();
    openings.sort_by(|a, b| b.area.total_cmp(&a.area));

    let (mut flat_lid, mut sheer_lid) = (Mesh::default(), Mesh::default());
    for lid in &lids {
        flat_lid.append(&upright(&lid.flat));
        sheer_lid.append(&upright(&lid.sheer));
    }
    if let Some(main) = lids.first() {
        figures.rim_height = region.to_upright(Vec3::Y * main.height)[1];
        figures.floor_height = region.to_upright(Vec3::Y * main.floor)[1];
    }
    Some(Hull { up: options.up, volume, flat_lid, sheer_lid, spaces, openings, figures, pieces: Default::default() })
}

/// The volume is the inside of the user's mesh. The lids and openings are still the model's.
fn from_dry_mesh(mesh: &Mesh, dry_mesh: &Mesh, options: &BakeOptions, progress: Progress) -> Option<Hull> {
    let opaque =
        BakeOptions { up: options.up, cells: options.cells, shapes: options.shapes.clone(), ..Default::default() };
    let mut hull = from_enclosure(dry_mesh, &opaque, &|done| progress(done / 2.0))?;
    if let Some(model) = from_enclosure(mesh, options, &|done| progress(0.5 + done / 2.0)) {
        let space_of = |old: &super::Space| hull.volume.space_at(old.centroid).unwrap_or(0);
        let renumbered =
            |opening: Opening| Opening { space: space_of(&model.spaces[opening.space as usize]) as u32, ..opening };
        hull.openings = model.openings.into_iter().map(renumbered).collect();
        for old in &model.spaces {
            hull.spaces[space_of(old)].surround.extend(&old.surround);
        }
        (hull.flat_lid, hull.sheer_lid) = (model.flat_lid, model.sheer_lid);
        (hull.figures.rim_height, hull.figures.floor_height) = (model.figures.rim_height, model.figures.floor_height);
    }
    Some(hull)
}
