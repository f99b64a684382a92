//! Inside the ferry's hull: two decks of cabins off a corridor, a stair hall at each end, the engine room and the cars.

use glam::{Vec3, vec3};

use super::plan::*;
use super::structure::Structure;
use crate::scene::builtin::builder::{MeshBuilder, SIDES, mix, rectangle, spaced};
use crate::scene::builtin::paint::{Finish, Paint};

const CABIN_DOOR: f32 = 0.9;
const WATERTIGHT_DOOR: f32 = 1.0;
const CABINS_IN_A_ROW: u32 = (2.0 * HALLS[0] / CABIN_WIDTH) as u32;
/// The floor, the ceiling and the carpet of each deck of cabins.
const STOREYS: [(f32, f32, Paint); 2] = [(LOWER_DECK, UPPER_DECK, TEAL), (UPPER_DECK, CAR_DECK, WINE)];

/// The x of the aft wall of each cabin.
fn cabins() -> impl Iterator<Item = f32> {
    (0..CABINS_IN_A_ROW).map(|cabin| CABIN_WIDTH * cabin as f32 - HALLS[0])
}

pub fn build(builder: &mut MeshBuilder, structure: &mut Structure) {
    structure.deck(ASPHALT, LOWER_DECK, [AFT_BULKHEAD, -HALLS[1]], INSIDE);
    structure.deck(ASPHALT, CAR_DECK, [TRANSOM + 0.004, FORE_BULKHEAD], INSIDE);
    // Each wall ends inside the decks under and over it.
    let bulkhead = |structure: &mut Structure, x: f32, top: f32| {
        structure.wall(
            CREAM,
            vec3(x - PLATE / 2.0, LOWER_DECK - 0.05, -INSIDE),
            vec3(x + PLATE / 2.0, top - 0.05, INSIDE),
        );
    };
    bulkhead(structure, FORE_BULKHEAD - PLATE / 2.0, SALOON_DECK);
    for x in [AFT_BULKHEAD + PLATE / 2.0, -HALLS[1], -HALLS[0], 0.0, HALLS[0]] {
        bulkhead(structure, x, CAR_DECK);
    }
    structure.doorway(builder, ORANGE, vec3(-HALLS[1], LOWER_DECK, 0.0), Vec3::Z, WATERTIGHT_DOOR);

    for (floor, ceiling, carpet) in STOREYS {
        structure.deck(carpet, floor, [-HALLS[1], FORE_BULKHEAD], INSIDE);
        for x in [-HALLS[0], 0.0, HALLS[0]] {
            structure.doorway(builder, ORANGE, vec3(x, floor, 0.0), Vec3::Z, WATERTIGHT_DOOR);
        }
        for side in SIDES {
            let corner = |x: f32, y: f32, z: f32| vec3(x, y - 0.05, side * z);
            structure.wall(
                VENEER,
                corner(-HALLS[0], floor, HALF_CORRIDOR),
                corner(HALLS[0], ceiling, HALF_CORRIDOR + PARTITION),
            );
            for aft in cabins() {
                if aft != 0.0 && aft != -HALLS[0] {
                    let near = corner(aft - PARTITION / 2.0, floor, HALF_CORRIDOR + PARTITION / 2.0);
                    structure.wall(CREAM, near, corner(aft + PARTITION / 2.0, ceiling, INSIDE));
                }
                let sill = vec3(aft + CABIN_WIDTH / 2.0, floor, side * (HALF_CORRIDOR + PARTITION / 2.0));
                structure.doorway(builder, Paint::MAHOGANY, sill, Vec3::X, CABIN_DOOR);
            }
        }
    }

    // In each hall, one flight goes up to starboard and the next to port.
    for x in SIDES.map(|end| end * HALLS[0].midpoint(HALLS[1])) {
        structure.stairs(builder, vec3(x, LOWER_DECK, 2.2), Vec3::Z, UPPER_DECK);
        structure.stairs(builder, vec3(x, UPPER_DECK, -2.2), Vec3::NEG_Z, CAR_DECK);
    }
    structure.stairs(builder, vec3(-22.0, CAR_DECK, -6.6), Vec3::X, SALOON_DECK);
}

pub fn furnish(builder: &mut MeshBuilder) {
    for ((floor, ceiling, carpet), aft) in STOREYS.into_iter().flat_map(|it| cabins().map(move |aft| (it, aft))) {
        builder.block(Paint::YELLOW, vec3(aft + 1.5, ceiling - PLATE - 0.02, 0.0), vec3(0.8, 0.04, 0.2));
        for side in SIDES {
            let at = |x: f32, y: f32, z: f32| vec3(aft + x, floor + y, side * z);
            for height in [0.45, 1.55] {
                builder.block(WHITE, at(0.5, height, 6.2), vec3(0.8, 0.1, 2.0));
                builder.block(carpet.shaded(1.8), at(0.5, height + 0.02, 5.95), vec3(0.83, 0.1, 1.46));
            }
            for z in [5.17, 7.23] {
                builder.block(Paint::OAK, at(0.5, 0.9, z), vec3(0.86, 1.8, 0.05));
            }
            builder.block(Paint::OAK, at(2.64, 0.75, 7.2), vec3(0.6, 0.04, 1.2));
        }
    }

    for z in [-3.2, 3.2] {
        builder.block(DECK_GREEN, vec3(-36.0, LOWER_DECK + 1.0, z), vec3(6.5, 2.0, 1.8));
        for head in spaced(-38.5, -33.5, 6).map(|x| vec3(x, LOWER_DECK + 2.0, z)) {
            builder.rod(Paint::STEEL, [head, head + Vec3::Y * 0.5], [0.35, 0.3]);
        }
    }

    // Beams under the deck above, on frames up the sides, clear of the stairs.
    for x in spaced(-57.0, 27.0, 15).filter(|x| !(-22.0..-14.0).contains(x)) {
        builder.block(CREAM, vec3(x, SALOON_DECK - 0.33, 0.0), vec3(0.12, 0.4, 2.0 * (HALF_BEAM - PLATE)));
        for side in SIDES {
            builder.block(
                WHITE,
                vec3(x, CAR_DECK.midpoint(SALOON_DECK) - 0.1, side * (HALF_BEAM - 0.28)),
                vec3(0.1, 4.8, 0.3),
            );
        }
    }
    let colours = [0xb8322a, 0xe9e9e4, 0x2c5c9c, 0x30343a, 0xd9a520, 0x8a949c];
    for (lane, z) in [-3.1, 0.0, 3.1].into_iter().enumerate() {
        builder.block(Paint::YELLOW, vec3(-17.0, CAR_DECK + 0.003, z + 1.55), vec3(80.0, 0.006, 0.12));
        for (place, x) in spaced(20.0, -16.0, 7).enumerate().take(7 - 2 * lane) {
            car(builder, Paint::new(Finish::Gloss, colours[(place + 4 * lane) % colours.len()]), vec3(x, CAR_DECK, z));
        }
    }
}

fn car(builder: &mut MeshBuilder, paint: Paint, at: Vec3) {
    let mut layer = |paint, heights: [f32; 2], middles: [f32; 2], lengths: [f32; 2], widths: [f32; 2]| {
        builder.timber(paint, 1, |up| {
            let [y, x, length, width] = [heights, middles, lengths, widths].map(|[low, high]| mix(low, high, up));
            rectangle(at + vec3(x, y, 0.0), Vec3::X * length, Vec3::Z * width)
        });
    };
    layer(paint, [0.25, 0.85], [0.0, -0.05], [4.3, 4.1], [1.75, 1.7]);
    layer(Paint::RUBBER, [0.85, 1.35], [-0.35, -0.45], [2.9, 1.8], [1.62, 1.35]);
    layer(paint, [1.35, 1.4], [-0.45; 2], [1.85, 1.7], [1.38, 1.3]);
    for hub in SIDES.into_iter().flat_map(|end| SIDES.map(|side| vec3(1.35 * end, 0.32, 0.8 * side))) {
        builder.rod(Paint::RUBBER, [at + hub - Vec3::Z * 0.1, at + hub + Vec3::Z * 0.1], [0.32; 2]);
    }
}
