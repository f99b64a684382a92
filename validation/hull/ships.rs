//! Generated ships against their bakes, with the mask's own answers on the CPU in place of a GPU.
//!
//! Every failure is listed, with its seed. To see one drawn, give that seed to `generated_ships` in the `render` tests.

use std::sync::Arc;

use dryhull::hull::{self, Hull, OpeningKind};
use dryhull::mask::{Boat, Fleet};
use dryhull::reference::{Reference, Verdict};
use dryhull::scene::{Asset, World};
use glam::{DMat4, DVec3, Vec3};
use rayon::prelude::*;

use crate::support::ship_trial::{self, Construction};
use crate::support::ships::{CAP_ALLOWANCE, Kind, Opening, Ship};

const SIZE: [u32; 2] = [96, 54];
const USUAL_SHIPS: u64 = 40;
/// In those, the most wrong pixels, and the most ships with wrong spaces and with wrong openings. The aim is none. Lower
/// a count when the bake earns it, and never raise one.
const PINNED: [usize; 3] = [2, 1, 3];
/// The later seeds, of the first 1,000, that have had a wrong pixel. Their counts are pinned together.
#[rustfmt::skip]
const HARD_SEEDS: [u64; 126] = [
    41, 47, 54, 60, 63, 67, 72, 83, 100, 105, 112, 113, 128, 149, 158, 159, 162, 163, 166, 167,
    176, 177, 182, 204, 217, 223, 229, 230, 240, 241, 260, 262, 274, 289, 298, 304, 314, 323, 325, 334,
    341, 345, 348, 359, 364, 375, 383, 389, 392, 401, 402, 406, 417, 425, 437, 454, 463, 467, 469, 476,
    479, 483, 490, 497, 499, 503, 520, 522, 529, 538, 539, 541, 546, 548, 554, 562, 569, 588, 593, 600,
    617, 620, 621, 628, 629, 642, 653, 657, 658, 670, 675, 679, 693, 699, 702, 705, 714, 720, 721, 747,
    760, 769, 771, 772, 781, 797, 801, 815, 816, 828, 830, 833, 839, 867, 877, 878, 900, 914, 924, 932,
    933, 936, 937, 947, 957, 986,
];
const PINNED_IN_HARD: [usize; 3] = [296, 3, 12];
/// How far a volume or an area may be off, besides what its caps may add or take.
const TOLERANCE: f64 = 0.03;

#[derive(Default)]
struct Report {
    verdict: Verdict,
    at_stake: usize,
    /// What is wrong with its pixels, its spaces and its openings.
    faults: [Vec<String>; 3],
}

#[test]
fn generated_ships_have_no_more_faults_than_are_pinned() {
    let seeds: Vec<u64> = ship_trial::seeds(USUAL_SHIPS).collect();
    let reports: Vec<Report> = seeds.par_iter().map(|&seed| trial(seed)).collect();
    let verdict: Verdict = reports.iter().map(|report| report.verdict).sum();
    let at_stake: usize = reports.iter().map(|report| report.at_stake).sum();
    let failed = [0, 1, 2].map(|kind| reports.iter().filter(|report| !report.faults[kind].is_empty()).count());
    let [pixels, spaces, openings] = failed;
    let summary = format!(
        "of {} ships, {pixels} have wrong pixels, {spaces} wrong spaces and {openings} wrong openings: \
         {verdict:?}, with {at_stake} at stake",
        seeds.len()
    );
    println!("{summary}");
    let usual = seeds.iter().zip(&reports).filter(|&(&seed, _)| seed < USUAL_SHIPS).map(|(_, report)| report);
    let failing = |kind: usize| usual.clone().filter(|report| !report.faults[kind].is_empty()).count();
    let counts = [usual.clone().map(|report| report.verdict.wrong()).sum(), failing(1), failing(2)];
    assert!((0..3).all(|kind| counts[kind] <= PINNED[kind]) && at_stake > 1000 * seeds.len(), "{summary}");
}

#[test]
fn ships_that_have_failed_have_no_more_faults_than_are_pinned() {
    let reports: Vec<Report> = HARD_SEEDS.par_iter().map(|&seed| trial(seed)).collect();
    let failing = |kind: usize| reports.iter().filter(|report| !report.faults[kind].is_empty()).count();
    let counts = [reports.iter().map(|report| report.verdict.wrong()).sum(), failing(1), failing(2)];
    assert!((0..3).all(|kind| counts[kind] <= PINNED_IN_HARD[kind]), "{counts:?}");
}

#[test]
fn a_small_boat_or_diving_bell_beside_a_ship_keeps_its_air() {
    for seed in [112, 781, 797, 830, 933, 986] {
        let Report { verdict, faults, .. } = trial(seed);
        assert!(verdict.wrong() == 0 && faults[1].is_empty(), "ship {seed}");
    }
}

/// Prints a ship's row of the table if it fails.
fn trial(seed: u64) -> Report {
    const LISTED: usize = 3;
    let (ship, mut report) = (Arc::new(Ship::generate(seed)), Report::default());
    match ship_trial::bake(&ship).and_then(|asset| Ok((Arc::clone(asset.require_hull()?), asset))) {
        Ok((hull, asset)) => {
            judge_pixels(&ship, &asset, &hull, seed, &mut report);
            let spaces: Vec<_> =
                ship.spaces.iter().map(|it| hull.volume().space_at(it.inside.as_vec3().into())).collect();
            report.faults[1] = compare_spaces(&ship, &hull, &spaces);
            report.faults[2] = compare_openings(&ship, &hull, &spaces);
        }
        Err(error) => report.faults[1].push(error.to_string()),
    }
    let mut lines = Vec::new();
    for faults in &report.faults {
        lines.extend(faults.iter().take(LISTED).cloned());
        lines.extend((faults.len() > LISTED).then(|| format!("and {} more", faults.len() - LISTED)));
    }
    if !lines.is_empty() {
        println!("ship {seed}: {}; {} m a unit\n    {}", ship.description, ship.metres_per_unit, lines.join("\n    "));
    }
    report
}

fn judge_pixels(ship: &Arc<Ship>, asset: &Arc<Asset>, hull: &Arc<Hull>, seed: u64, report: &mut Report) {
    let mut fleet = Fleet::new([0.0, 1.0, 0.0]).expect("Y is a direction");
    let hull = fleet.add_hull(Arc::clone(hull));
    for (name, world) in ship_trial::views(ship, asset, seed) {
        let reference = Reference::with_truth(&world, SIZE, Arc::new(Construction(Arc::clone(ship))));
        let to_model = ship_trial::to_model(&world);
        fleet
            .set_boats([0.0; 3], [Boat::new(hull, DMat4::from(to_model.inverse()).to_cols_array_2d())])
            .expect("the pose is sound");
        let place = |point: [f64; 3]| to_model.transform_point3(point.into()).as_vec3().to_array();
        let picture = reference.draw(|point| fleet.is_dry_seen(point, world.camera.eye));
        let mut paint = vec![0; picture.len()];
        let verdict @ Verdict { leaks, holes, gaps } = reference.paint(&picture, &mut paint);
        (report.verdict, report.at_stake) =
            ([report.verdict, verdict].into_iter().sum(), report.at_stake + reference.at_stake());
        if let Some(pixel) = paint.chunks(4).position(|colour| colour[3] != 0) {
            let (point, eye) = (place(on_calm_sea(&world, pixel as u32)), place(world.camera.eye));
            report.faults[0]
                .push(format!("{name}: {leaks} leaks, {holes} holes, {gaps} gaps, first near {point:?} from {eye:?}"));
        }
    }
}

fn on_calm_sea(world: &World, pixel: u32) -> [f64; 3] {
    let ray = DVec3::from(world.camera.ray(SIZE, [pixel % SIZE[0], pixel / SIZE[0]].map(|at| f64::from(at) + 0.5)));
    (DVec3::from(world.camera.eye) - ray * world.camera.eye[1] / ray.y).into()
}

/// `found` has the baked space at the inside point of each true one.
fn compare_spaces(ship: &Ship, hull: &Hull, found: &[Option<usize>]) -> Vec<String> {
    let mut faults = Vec::new();
    for (index, (space, &baked)) in ship.spaces.iter().zip(found).enumerate() {
        let caps = ship.openings.iter().filter(|opening| opening.sides.0 == index || opening.sides.1 == Some(index));
        let slack = space.slack + caps.map(|cap| cap.area).sum::<f64>() * CAP_ALLOWANCE / ship.metres_per_unit;
        let fault = match baked.map(|baked| f64::from(hull.spaces()[baked].capacity)) {
            None => "is not dry".into(),
            Some(_) if found[..index].contains(&baked) => "is one with another".into(),
            Some(volume) if (volume - space.volume).abs() > TOLERANCE * space.volume + slack => {
                format!("has {:.2} times its volume", volume / space.volume)
            }
            Some(_) => continue,
        };
        faults.push(format!("space {index} at {:?} {fault}", space.inside.as_vec3().to_array()));
    }
    let extra = hull.spaces().iter().enumerate().filter(|(index, _)| !found.contains(&Some(*index)));
    let cubic_metres = |space: &hull::Space| f64::from(space.capacity) * ship.metres_per_unit.powi(3);
    faults.extend(
        extra.map(|(_, space)| format!("an extra space of {:.4} m3 at {:?}", cubic_metres(space), space.centroid)),
    );
    faults
}

fn compare_openings(ship: &Ship, hull: &Hull, spaces: &[Option<usize>]) -> Vec<String> {
    let mut left: Vec<&hull::Opening> = hull.openings().iter().collect();
    let mut take = |parts: &[&Opening]| {
        let at = left.iter().position(|baked| is_same(ship, spaces, parts, baked));
        at.map(|at| left.swap_remove(at)).is_some()
    };
    let mut missing: Vec<&Opening> = ship.openings.iter().filter(|opening| !take(&[opening])).collect();
    // Where an open end meets an open top, their outlines are one loop. It may be one opening.
    for end in ship.openings.iter().filter(|opening| opening.kind == Kind::End) {
        let is_part = |opening: &&Opening| opening.sides == end.sides && [Kind::Top, Kind::End].contains(&opening.kind);
        let parts: Vec<&Opening> = missing.iter().copied().filter(is_part).collect();
        if parts.len() > 1 && take(&parts) {
            missing.retain(|opening| !is_part(opening));
        }
    }
    let describe = |kind: &dyn std::fmt::Debug, area: f64, centre: [f32; 3]| {
        format!("{kind:?} of {:.3} m2 at {centre:?}", area * ship.metres_per_unit.powi(2))
    };
    let missing = missing.iter().map(|it| format!("no {}", describe(&it.kind, it.area, it.centre.as_vec3().into())));
    let extra = left.iter().map(|it| format!("an extra {}", describe(&it.kind, it.area.into(), it.centre)));
    let mut faults: Vec<String> = missing.collect();
    // Beside the first that is missing, the first extra one often shows what is off.
    faults.splice(faults.len().min(1)..faults.len().min(1), extra);
    faults
}

/// Whether a baked opening has the kind, sides, place, area and sill of some true ones together.
fn is_same(ship: &Ship, spaces: &[Option<usize>], parts: &[&Opening], baked: &hull::Opening) -> bool {
    let (first, allowance) = (parts[0], CAP_ALLOWANCE / ship.metres_per_unit);
    let is_kind = match baked.kind {
        OpeningKind::Top => parts.iter().any(|part| part.kind == Kind::Top),
        OpeningKind::Window => first.kind == Kind::Window,
        OpeningKind::End => [Kind::End, Kind::Bottom].contains(&first.kind),
        OpeningKind::Doorway => first.kind == Kind::Doorway,
        OpeningKind::Glass => first.kind == Kind::Glass,
        OpeningKind::Door(_) => false,
    };
    let (near, far) = (spaces[first.sides.0], first.sides.1.and_then(|space| spaces[space]));
    let is_between = [(near, far), (far, near)].contains(&sides(baked));

    let edges = || parts.iter().flat_map(|part| part.outline.iter().zip(part.outline.iter().cycle().skip(1)));
    let area: f64 = parts.iter().map(|part| part.area).sum();
    // Within its outline there may be a well, which may count or not.
    let with_well =
        (edges().map(|(&a, &b)| (a - first.centre).cross(b - first.centre)).sum::<DVec3>().length() / 2.0).max(area);
    let slack = TOLERANCE * area + allowance * edges().map(|(a, b)| a.distance(*b)).sum::<f64>();
    let is_size = (area - slack..with_well + slack).contains(&baked.area.into());

    let centre = parts.iter().map(|part| part.centre * part.area).sum::<DVec3>() / area;
    let is_placed =
        centre.distance(Vec3::from(baked.centre).into()) <= first.depth / 2.0 + allowance + 0.1 * area.sqrt();
    let sill = parts.iter().map(|part| part.sill).fold(f64::INFINITY, f64::min);
    is_kind
        && is_between
        && is_size
        && is_placed
        && (f64::from(baked.sill) - sill).abs() <= first.depth / 2.0 + allowance
}

/// The spaces on the two sides of a baked opening. The sea is none.
fn sides(baked: &hull::Opening) -> (Option<usize>, Option<usize>) {
    (Some(baked.space as usize), baked.beyond.map(|space| space as usize))
}
