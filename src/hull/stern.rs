//! The signs that tell a stern from a bow.
//!
//! No one sign holds for every boat, so each is measured at both ends, and the differences are summed.
//! Each function here measures the first end of a profile, from 0 to about 1. The shares and weights
//! were tuned on 47 models: small craft, sailing boats, merchant ships, warships and submarines.

use std::ops::Range;

use super::profile::{Profile, Station};

/// A sign, and its weight toward a stern.
type Sign = (fn(&Profile) -> f32, f32);

/// A boat that parts the surface is sharp and high at its bow, and broad at its stern.
const SURFACE_SIGNS: [Sign; 8] = [
    (transom, 1.0),
    (fullness, 1.5),
    (apertures, 1.5),
    (fins, 0.4),
    (deckhouse, 0.6),
    (sheer, -0.3),
    (rake, -0.15),
    (bowsprit, -0.35),
];
/// A submarine is a teardrop, which is blunt at its bow and carries its tower forward.
const SUBMARINE_SIGNS: [Sign; 4] = [(fullness, -2.0), (apertures, 1.5), (fins, 1.0), (deckhouse, -0.3)];

/// Rudders and screws lie between these shares of the length from the end of the hull.
const STERN_GEAR: (f32, f32) = (-0.15, 0.22);
/// They lie below this share of the hull's depth.
const WATERLINE: f32 = 0.6;
/// A plate is thinner than this share of the beam.
const PLATE_BREADTH: f32 = 0.12;

/// Positive if the first end of the profile is the likelier stern, and negative if the last is.
pub(super) fn stern_lead(profile: &Profile) -> f32 {
    let reversed = profile.reversed();
    let is_submarine =
        has_round_sections(profile) && [profile, &reversed].into_iter().all(|end| has_low_end(end) && !has_deck(end));
    let signs = if is_submarine { &SUBMARINE_SIGNS[..] } else { &SURFACE_SIGNS };
    signs.iter().map(|(sign, weight)| weight * (sign(profile) - sign(&reversed))).sum()
}

/// The steepest step in the plan's breadth. An outboard motor or a platform behind it changes nothing.
fn transom(profile: &Profile) -> f32 {
    const STEP_LENGTH: f32 = 1.0 / 30.0;
    let step = ((STEP_LENGTH * profile.length.len() as f32) as usize).max(1);
    let steps = profile.between(-0.1, 0.2).windows(step + 1);
    steps.map(|run| run[step].breadth.min(1.0) - run[0].breadth).fold(0.0, f32::max)
}

/// The plan's mean breadth toward the end.
fn fullness(profile: &Profile) -> f32 {
    mean(profile.between(0.0, 0.3).iter().map(|station| station.breadth.min(1.0)))
}

/// The share of the depth in which something stands clear of the hull, or is broader than what holds
/// it: a rudder, a screw or the leg of an outboard. A bow only grows broader on the way aft.
fn apertures(profile: &Profile) -> f32 {
    /// What follows is narrower if it is under this share of the breadth so far, less a little noise.
    const NECK: (f32, f32) = (0.6, 0.02);
    let has_aperture = |&row: &usize| {
        let mut broadest = None;
        profile.between(STERN_GEAR.0, STERN_GEAR.1).iter().map(|station| station.offsets[row]).any(|offset| {
            let is_neck = broadest.is_some_and(|broadest| offset.is_none_or(|it| it < NECK.0 * broadest - NECK.1));
            broadest = if offset > broadest { offset } else { broadest };
            is_neck
        })
    };
    ((0..profile.row(WATERLINE)).filter(has_aperture).count() as f32 / profile.depth.len() as f32).min(WATERLINE)
}

/// The size of thin plates under water, against the depth: rudders, skegs and fins. The edge of a stem is
/// thin too, but the hull swells just behind it.
fn fins(profile: &Profile) -> f32 {
    const SWELL_LENGTH: f32 = 1.0 / 16.0;
    let reach = ((SWELL_LENGTH * profile.length.len() as f32) as usize).max(1);
    let plate_rows = |run: &[Station]| {
        let stays_thin = |row: usize| run.iter().all(|station| station.offsets[row] < Some(PLATE_BREADTH));
        (0..profile.row(WATERLINE)).filter(|&row| run[0].offsets[row].is_some() && stays_thin(row)).count()
    };
    let pixels: usize = profile.between(STERN_GEAR.0, STERN_GEAR.1).windows(reach + 1).map(plate_rows).sum();
    ((pixels as f32 * profile.pixel.x / profile.pixel.y).sqrt() / profile.depth.len() as f32).min(1.0)
}

/// The bulk that stands well above the deck toward the end: a cargo ship's bridge, or a galleon's poop.
fn deckhouse(profile: &Profile) -> f32 {
    /// A forecastle stays under this height.
    const LOWEST: f32 = 1.4;
    /// A mast or a sail is narrower than this share of the beam.
    const NARROWEST: f32 = 0.25;
    let height = |station: &Station| {
        let rows = station.offsets[profile.row(LOWEST)..].iter().filter(|&&offset| offset >= Some(NARROWEST));
        rows.count() as f32 / profile.depth.len() as f32
    };
    mean(profile.between(0.0, 0.25).iter().map(height)).sqrt().min(0.5)
}

/// The height of the hull's side at the end, against its depth amidships.
fn sheer(profile: &Profile) -> f32 {
    /// What is higher than this is a deckhouse.
    const HIGHEST: f32 = 1.5;
    let top = |station: &Station| {
        let is_side = |row: &usize| station.offsets[*row] >= Some(station.breadth / 2.0);
        let inside = profile.depth.clone().rfind(is_side).unwrap_or(profile.depth.end);
        (inside..station.offsets.len()).take_while(is_side).last()
    };
    mean(profile.between(0.02, 0.12).iter().filter_map(top).map(|row| profile.height(row).min(HIGHEST)))
}

/// How far the end leans out above the water, as a slope. A stern's counter is lower down.
fn rake(profile: &Profile) -> f32 {
    let start = |row: usize| {
        let is_hull = |station: &Station| station.offsets[row] >= Some(PLATE_BREADTH / 2.0);
        profile.stations.iter().position(is_hull).unwrap_or(0) as f32
    };
    let (low, high) = (profile.row(WATERLINE), profile.depth.end - 1);
    let rise = (high as f32 - low as f32).max(1.0) * profile.pixel.y;
    ((start(low) - start(high)) * profile.pixel.x / rise).clamp(0.0, 1.0)
}

/// How far a spar reaches out past the end of the hull, above the deck. A boom does so less often.
fn bowsprit(profile: &Profile) -> f32 {
    /// A stem reaches as far as the first share of the length, and a bowsprit as far as the second.
    const REACH: (f32, f32) = (0.06, 0.18);
    /// It rises clear of the deck.
    const LOWEST: f32 = 1.25;
    let has_spar = |station: &Station| station.offsets[profile.row(LOWEST)..].iter().any(Option::is_some);
    mean(profile.between(-REACH.1, -REACH.0).iter().map(|station| f32::from(has_spar(station))))
}

/// Whether most sections are near to circles.
fn has_round_sections(profile: &Profile) -> bool {
    /// A section's height over its breadth.
    const ASPECT: Range<f32> = 0.5..2.0;
    /// The mean gap between a section and an ellipse, against its breadth. A box has 0.2, and a cruise
    /// ship under its stepped decks 0.14.
    const MOST_ERROR: f32 = 0.13;
    let is_round = |station: &&Station| {
        let rows = section(station);
        let error = rows.clone().map(|row| {
            let height = 2.0 * ((row - rows.start) as f32 + 0.5) / rows.len() as f32 - 1.0;
            let ellipse = (1.0 - (1.0 - SECTION_BREADTH.powi(2)) * height * height).sqrt();
            (station.offsets[row].unwrap_or(0.0) / station.breadth - ellipse).abs()
        });
        ASPECT.contains(&(rows.len() as f32 * profile.pixel.y / station.breadth)) && mean(error) < MOST_ERROR
    };
    let stations = profile.between(0.1, 0.9);
    2 * stations.iter().filter(is_round).count() > stations.len()
}

/// Whether the top falls away at the end. A galleon has round sections too, but its ends rise.
fn has_low_end(profile: &Profile) -> bool {
    /// As a share of the depth.
    const LEAST_FALL: f32 = 0.15;
    let lowest_top = |from, to| profile.between(from, to).iter().map(|station| section(station).end).min();
    let least_fall = (LEAST_FALL * profile.depth.len() as f32).ceil() as usize;
    lowest_top(0.0, 0.1).map(|top| top + least_fall) <= lowest_top(0.3, 0.7)
}

/// Whether the hull is broad right up to its top near the end. A ship under a long superstructure has
/// rounded sections amidships, but a flat deck before them.
fn has_deck(profile: &Profile) -> bool {
    /// The top quarter of a circle has 0.6 of its breadth, and that of a cambered deck over 0.85.
    const BROAD: f32 = 0.82;
    let top_breadth = |station: &Station| {
        let rows = section(station);
        let breadths = || station.offsets[rows.clone()].iter().rev().flatten().copied();
        mean(breadths().take(rows.len().div_ceil(4))) / breadths().fold(f32::MIN_POSITIVE, f32::max)
    };
    mean(profile.between(0.02, 0.2).iter().map(top_breadth)) > BROAD
}

/// A section takes in the rows that have this share of its station's breadth, which leaves out fins.
const SECTION_BREADTH: f32 = 0.25;

/// The unbroken run of rows that is the hull at a station.
fn section(station: &Station) -> Range<usize> {
    let is_hull = |offset: &Option<f32>| *offset >= Some(SECTION_BREADTH * station.breadth);
    let bottom = station.offsets.iter().position(is_hull).unwrap_or(0);
    bottom..bottom + station.offsets[bottom..].iter().take_while(|offset| is_hull(offset)).count()
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}
