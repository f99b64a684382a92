//! What must stay above the sea: a hull's lowest deck, and the openings that would flood it.

use glam::Vec3;

use super::air::Groups;
use super::inlet::LEVEL;
use crate::hull::{Hull, Opening, OpeningKind, Space};

/// The vertical rays along each side of a hull's box.
const COLUMNS: usize = 48;
/// A deck rises by no more than this for each unit across it. The flank of a round hull is steeper.
const DECK_SLOPE: f32 = 0.35;
/// It covers this share of the hull as seen from above. A rudder or a bulb covers less.
const DECK_SHARE: f32 = 0.03;
/// Recesses that together hold less than this share of the hull do not decide its waterline.
const HARMLESS_SHARE: f32 = 0.02;
/// A slope is measured over this share of the distance between two rays.
const SLOPE_STEP: f32 = 0.25;
/// However small a share of a ship it is, a space is a room if it fills this share of its box, and the box's shortest
/// side is the second share of its longest. The crevices between a boat's parts are ragged or thin.
const ROOM_SHAPE: [f32; 2] = [0.6, 0.2];

/// Whether an opening leads into no more than a recess.
pub(super) fn is_recess(hull: &Hull, opening: &Opening) -> bool {
    let Space { capacity, bounds, .. } = hull.spaces()[opening.space as usize];
    let size = Vec3::from(bounds.size());
    let is_room =
        capacity > ROOM_SHAPE[0] * size.element_product() && size.min_element() > ROOM_SHAPE[1] * size.max_element();
    capacity < HARMLESS_SHARE * hull.figures().enclosed_volume && !is_room
}

/// The height of the lowest deck that is open to the sky, or of the top of a hull that has none.
pub(super) fn lowest_deck(hull: &Hull) -> f32 {
    let bounds = hull.figures().bounds;
    let (corner, size) = (Vec3::from(bounds.min), Vec3::from(bounds.size()));
    let top_at = |point: Vec3| {
        let mut top = None;
        hull.volume().trace(point.into(), [0.0, size.y, 0.0], 1.0, |_, span| top = Some(corner.y + span.end * size.y));
        top
    };
    let (spacing, mut covered, mut decks) = (size / COLUMNS as f32, 0, Vec::new());
    for at in 0..COLUMNS * COLUMNS {
        let point = corner + spacing * Vec3::new((at % COLUMNS) as f32 + 0.5, 0.0, (at / COLUMNS) as f32 + 0.5);
        let Some(top) = top_at(point) else { continue };
        let step = SLOPE_STEP * spacing.x.min(spacing.z);
        let is_level = |axis: Vec3| top_at(point + axis * step).is_some_and(|it| (it - top).abs() <= DECK_SLOPE * step);
        covered += 1;
        decks.extend((is_level(Vec3::X) && is_level(Vec3::Z)).then_some(top));
    }
    decks.sort_by(f32::total_cmp);
    decks.get((DECK_SHARE * covered as f32) as usize).copied().unwrap_or(bounds.max[1])
}

/// The openings through which the sea would flood an upright hull, lowest first. Plain windows under `sealed_under`
/// are left out, as is the mouth of a diving bell.
pub(super) fn ways_in(hull: &Hull, sealed_under: f64) -> Vec<&Opening> {
    let lets_in = |opening: &&Opening| match opening.kind {
        OpeningKind::Top => true,
        OpeningKind::End => f64::from(opening.normal[1]) > -LEVEL,
        OpeningKind::Window => f64::from(opening.sill) >= sealed_under,
        OpeningKind::Glass | OpeningKind::Doorway | OpeningKind::Door(_) => false,
    };
    let mut ways: Vec<&Opening> = hull.openings().iter().filter(lets_in).collect();
    ways.sort_by(|a, b| a.sill.total_cmp(&b.sill));

    let (mut rooms, mut capacities) = (Groups::default(), vec![0.0; hull.spaces().len()]);
    rooms.reset(capacities.len());
    for doorway in hull.openings().iter().filter(|opening| opening.kind == OpeningKind::Doorway) {
        rooms.join(doorway.space as usize, doorway.beyond.unwrap_or(doorway.space) as usize);
    }
    hull.spaces().iter().enumerate().for_each(|(index, space)| capacities[rooms.root(index)] += space.capacity);
    let mut flooded = 0.0;
    let is_harmless = |opening: &&Opening| {
        flooded += std::mem::take(&mut capacities[rooms.root(opening.space as usize)]);
        is_recess(hull, opening) && flooded < HARMLESS_SHARE * hull.figures().enclosed_volume
    };
    ways.into_iter().skip_while(is_harmless).collect()
}
