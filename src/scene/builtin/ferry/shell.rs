//! The ferry's hull: a parallel body with ports, between a flared bow and a stern that sweeps up to its transom.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::plan::*;
use super::structure::Structure;
use crate::scene::builtin::builder::{MeshBuilder, SIDES, mix};
use crate::scene::builtin::paint::Paint;

const BILGE_RADIUS: f32 = LOWER_DECK - KEEL;
/// Where the dark topsides end, and the top of the bow's bulwark.
const STRIPE: f32 = 3.6;
const BULWARK: f32 = SALOON_DECK + 1.2;
/// Flat strips from the keel to the lower deck, along the bow, and along the stern.
const BOTTOM_STEPS: usize = 6;
const BOW_STEPS: usize = 20;
const STERN_STEPS: usize = 6;
const PORT_RADIUS: f32 = 0.32;
/// The middle of a port, over its deck.
const PORT_HEIGHT: f32 = 1.35;
const PORT_SIDES: usize = 16;
/// The width and height of the stern door.
const RAMP: [f32; 2] = [9.0, 4.2];

/// A point of the hull, from its `station` and its z and y in the midship section.
fn point(station: f32, section: Vec2) -> Vec3 {
    let aft = ((AFT_BULKHEAD - station) / (AFT_BULKHEAD - TRANSOM)).max(0.0);
    let fore = ((station - FORE_BULKHEAD) / (STEM - FORE_BULKHEAD)).max(0.0);
    let height = (section.y - KEEL) / (BULWARK - KEEL);
    let y = mix(section.y, section.y.max(UPPER_DECK), 0.9 * aft * aft);
    // The waterlines are fuller and longer the higher they are, which gives flare and rake.
    vec3(station - 7.0 * fore * (1.0 - height * height), y, section.x * (1.0 - fore.powf(mix(1.5, 3.0, height))))
}

/// The midship section from the keel, at 0, round the bilge to the lower deck, at 1.
fn bottom(share: f32) -> Vec2 {
    let arc = (share * BOTTOM_STEPS as f32 - 1.0) / (BOTTOM_STEPS - 1) as f32;
    let turn = Vec2::from_angle(arc * FRAC_PI_2) * BILGE_RADIUS;
    if share == 0.0 { vec2(0.0, KEEL) } else { vec2(HALF_BEAM - BILGE_RADIUS + turn.y, LOWER_DECK - turn.x) }
}

pub fn build(builder: &mut MeshBuilder, structure: &mut Structure) {
    let (stern, bow) = (([TRANSOM, AFT_BULKHEAD], STERN_STEPS), ([FORE_BULKHEAD, STEM], BOW_STEPS));
    let under_water = [(ANTIFOULING, LOWER_DECK, UPPER_DECK), (NAVY, UPPER_DECK, CAR_DECK)];
    let topsides = [(NAVY, CAR_DECK, STRIPE), (ORANGE, STRIPE, STRIPE + 0.3), (WHITE, STRIPE + 0.3, SALOON_DECK)];
    for side in SIDES {
        let mirror = vec2(side, 1.0);
        for ([aft, fore], steps) in [stern, ([AFT_BULKHEAD, FORE_BULKHEAD], 1), bow] {
            builder.sheet(ANTIFOULING, [steps, BOTTOM_STEPS], |u, v| point(mix(aft, fore, u), bottom(v) * mirror));
        }
        let mut strake = |([aft, fore], steps): ([f32; 2], usize), (paint, low, high): (Paint, f32, f32)| {
            builder
                .sheet(paint, [steps, 2], |u, v| point(mix(aft, fore, u), vec2(HALF_BEAM * side, mix(low, high, v))));
        };
        under_water.into_iter().for_each(|row| strake(stern, row));
        under_water.into_iter().chain(topsides).chain([(WHITE, SALOON_DECK, BULWARK)]).for_each(|row| strake(bow, row));

        for column in 0..((FORE_BULKHEAD - AFT_BULKHEAD) / CABIN_WIDTH) as u32 {
            let x = AFT_BULKHEAD + CABIN_WIDTH * (column as f32 + 0.5);
            under_water.into_iter().for_each(|(paint, low, high)| plate(builder, paint, x, side, [low, high]));
        }
        for (paint, low, high) in topsides {
            structure.wall(
                paint,
                vec3(TRANSOM, low, side * HALF_BEAM),
                vec3(FORE_BULKHEAD, high, side * (HALF_BEAM - PLATE)),
            );
        }
        let belting = [TRANSOM, FORE_BULKHEAD].map(|x| vec3(x, CAR_DECK, side * (HALF_BEAM + 0.08)));
        builder.plank(Paint::RUBBER, belting, Vec3::Z * 0.15, Vec3::Y * 0.15);
        let hawse = point(50.0, vec2(side * HALF_BEAM, 5.0));
        builder.ball(Paint::RUBBER, hawse, vec3(0.6, 0.45, 0.35));
    }

    // Across the hull: the ends of the double bottom, the transom under the car deck, and the foredeck.
    let across = |station: f32, share: f32, edge: Vec2| point(station, edge * vec2(2.0 * share - 1.0, 1.0));
    for station in [TRANSOM, AFT_BULKHEAD, FORE_BULKHEAD] {
        builder.sheet(ANTIFOULING, [1, BOTTOM_STEPS], |u, v| across(station, u, bottom(v)));
    }
    for (paint, low, high) in under_water {
        builder.sheet(paint, [1, 1], |u, v| across(TRANSOM, u, vec2(HALF_BEAM, mix(low, high, v))));
    }
    builder
        .sheet(DECK_GREEN, [BOW_STEPS, 1], |u, v| across(mix(FORE_BULKHEAD, STEM, u), v, vec2(HALF_BEAM, SALOON_DECK)));
    for (paint, low, high) in topsides {
        structure.wall(paint, vec3(TRANSOM, low, PLATE - HALF_BEAM), vec3(TRANSOM + PLATE, high, HALF_BEAM - PLATE));
    }
    structure.cut(vec3(TRANSOM + PLATE / 2.0, CAR_DECK, 0.0), Vec3::Z, RAMP);
}

/// One cabin's width of the side, from deck to deck: an outer skin and a lining, with a glazed port through both.
fn plate(builder: &mut MeshBuilder, paint: Paint, x: f32, side: f32, [low, high]: [f32; 2]) {
    let z = |depth: f32| side * (HALF_BEAM - depth);
    let round = |radius: f32, depth: f32, around: f32| {
        let turn = Vec2::from_angle((around - 0.125) * TAU) * radius;
        vec3(x + turn.x, low + PORT_HEIGHT + turn.y, z(depth))
    };
    let square = |depth: f32, around: f32| {
        let turn = Vec2::from_angle((around - 0.125) * TAU);
        let edge = turn / turn.abs().max_element();
        vec3(x + edge.x * CABIN_WIDTH / 2.0, mix(low, high, 0.5 + edge.y / 2.0), z(depth))
    };
    for (paint, depth, proud) in [(paint, 0.0, -0.012), (CREAM, PLATE, PLATE + 0.012)] {
        builder.sheet(paint, [1, PORT_SIDES], |out, around| {
            round(PORT_RADIUS, depth, around).lerp(square(depth, around), out)
        });
        builder.sheet(Paint::BRASS, [2, PORT_SIDES], |out, around| {
            round(PORT_RADIUS + 0.08 * out, if out == 0.5 { proud } else { depth }, around)
        });
    }
    builder.sheet(Paint::BRASS, [1, PORT_SIDES], |through, around| round(PORT_RADIUS, PLATE * through, around));
    builder.sheet(Paint::GLASS, [1, PORT_SIDES], |out, around| round(PORT_RADIUS * out, PLATE / 2.0, around));
}

/// The stern ramp, raised. It shuts the car deck.
pub fn ramp(builder: &mut MeshBuilder) {
    let [width, height] = RAMP.map(|side| side + 0.4);
    let centre = vec3(TRANSOM - 0.07, CAR_DECK + RAMP[1] / 2.0, 0.0);
    builder.block(ASPHALT, centre, vec3(0.15, height, width));
    for rib in -3..=3 {
        builder.block(NAVY, centre + vec3(-0.2, 0.0, rib as f32 * width / 7.0), vec3(0.26, height, 0.08));
    }
}
