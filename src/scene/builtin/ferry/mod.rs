//! A car ferry of 120 m, with cabins below the waterline. Every deck can be reached on foot.

mod interior;
mod plan;
mod shell;
mod structure;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};

use super::builder::{MeshBuilder, SIDES, mix, spaced};
use super::lines::Lines;
use super::paint::Paint;
use crate::import::Model;
use plan::*;
use structure::{Structure, railing};

const TENDER: Lines = Lines { length: 7.0, beam: 2.5, draught: 0.5, sheer: [0.7, 0.6, 0.9], plank: 0.03, strakes: 7 };
/// Where it hangs, outboard of the after deck.
const TENDER_AT: Vec3 = vec3(-39.0, SALOON_DECK + 0.9, HALF_BEAM + 1.6);

pub fn ferry() -> Model {
    let (mut builder, mut structure) = (MeshBuilder::new("hull"), Structure::default());
    shell::build(&mut builder, &mut structure);
    interior::build(&mut builder, &mut structure);
    superstructure(&mut builder, &mut structure);
    structure.build(&mut builder);
    builder.node("furniture");
    interior::furnish(&mut builder);
    seats(&mut builder);
    builder.node("fittings");
    fittings(&mut builder);
    builder.node("ramp");
    shell::ramp(&mut builder);
    builder.node("tender");
    builder.moved(TENDER_AT, |builder| {
        TENDER.planking(builder, |strake| if strake < 5 { ORANGE } else { WHITE }, Paint::PINE);
        TENDER.backbone(builder, ORANGE, ORANGE);
        TENDER.rail(builder, Paint::MAHOGANY, 1.0, -1.5..2.0, 2.0);
        spaced(0.2, 0.7, 4).for_each(|along| TENDER.thwart(builder, Paint::OAK, along..along + 0.04, 0.3));
    });
    builder.finish()
}

/// The saloon, the lounge over it and the bridge.
fn superstructure(builder: &mut MeshBuilder, structure: &mut Structure) {
    structure.deck(DECK_GREEN, SALOON_DECK + 0.01, [TRANSOM + 0.004, -HALLS[1]], INSIDE);
    structure.deck(TEAL, SALOON_DECK + 0.01, [-HALLS[1], FORE_BULKHEAD], INSIDE);
    let houses = [
        ([-HALLS[1], FORE_BULKHEAD], HALF_BEAM, [SALOON_DECK, LOUNGE_DECK]),
        ([-21.0, 27.0], 6.2, [LOUNGE_DECK, BRIDGE_DECK]),
        ([16.0, 25.0], 6.0, [BRIDGE_DECK, BRIDGE_ROOF]),
    ];
    for ([aft, fore], half, [floor, roof]) in houses {
        structure.deck(DECK_GREEN, roof, [aft - 1.5, fore + 0.6], half + 0.25);
        let (sill, top) = (floor + 1.0, roof - 0.05);
        for side in SIDES {
            structure.wall(WHITE, vec3(aft, floor, side * half), vec3(fore, top, side * (half - PLATE)));
            for x in spaced(aft + 1.5, fore - 1.5, ((fore - aft) / 3.0) as usize) {
                structure.window(builder, vec3(x, sill, side * (half - PLATE / 2.0)), Vec3::X, [2.2, 1.1]);
            }
        }
        for x in [aft, fore - PLATE] {
            structure.wall(WHITE, vec3(x, floor, PLATE - half), vec3(x + PLATE, top, half - PLATE));
        }
        for z in spaced(1.2 - half, half - 1.2, half as usize) {
            structure.window(builder, vec3(fore - PLATE / 2.0, sill, z), Vec3::Z, [1.6, 1.1]);
        }
        structure.doorway(builder, NAVY, vec3(aft + PLATE / 2.0, floor + 0.01, 0.0), Vec3::Z, 1.4);
        if roof < BRIDGE_ROOF {
            let corners = [(fore, -half), (aft - 1.3, -half), (aft - 1.3, half), (fore, half), (fore, -half)];
            railing(builder, &corners.map(|(x, z)| vec3(x, roof, z)));
        }
    }
    structure.stairs(builder, vec3(2.0, SALOON_DECK, 0.0), Vec3::X, LOUNGE_DECK);
    structure.stairs(builder, vec3(17.5, LOUNGE_DECK, -3.0), Vec3::X, BRIDGE_DECK);
    let (aft, half) = (TRANSOM + 0.2, HALF_BEAM - 0.2);
    railing(
        builder,
        &[(-HALLS[1], -half), (aft, -half), (aft, half), (-HALLS[1], half)].map(|(x, z)| vec3(x, SALOON_DECK, z)),
    );
}

/// Benches in the saloon, and on the after deck.
fn seats(builder: &mut MeshBuilder) {
    let rows = spaced(-9.0, 25.0, 15).map(|x| (x, WINE)).chain(spaced(-55.0, -46.0, 4).map(|x| (x, ORANGE)));
    for ((x, paint), side) in rows.flat_map(|row| SIDES.map(|side| (row, side))) {
        let at = vec3(x, SALOON_DECK, side * 4.6);
        builder.block(Paint::STEEL, at + Vec3::Y * 0.2, vec3(0.06, 0.4, 3.6));
        builder.block(paint, at + Vec3::Y * 0.45, vec3(0.55, 0.1, 4.0));
        builder.block(paint, at + vec3(-0.3, 0.78, 0.0), vec3(0.1, 0.66, 4.0));
    }
}

/// The funnel, the masts, the davits and the windlass.
fn fittings(builder: &mut MeshBuilder) {
    let funnel = |up: f32, around: f32, radius: f32| {
        let turn = Vec2::from_angle(around * TAU) * mix(1.0, 0.72, up) * radius;
        vec3(-12.0 - 2.4 * up + 4.6 * turn.x, BRIDGE_DECK + 7.0 * up, 2.4 * turn.y)
    };
    for (paint, low, high) in [(NAVY, 0.0, 0.5), (ORANGE, 0.5, 0.68), (NAVY, 0.68, 0.9), (Paint::RUBBER, 0.9, 1.0)] {
        builder.sheet(paint, [1, 24], |up, around| funnel(mix(low, high, up), around, 1.0));
    }
    builder.sheet(Paint::RUBBER, [1, 24], |out, around| funnel(1.0, around, out));
    for pipe in [0.0, 0.5].map(|around| funnel(1.0, around, 0.4)) {
        builder.rod(Paint::STEEL, [pipe, pipe + vec3(-0.4, 1.1, 0.0)], [0.45; 2]);
    }

    let (foot, top) = (vec3(19.5, BRIDGE_ROOF, 0.0), vec3(18.3, BRIDGE_ROOF + 7.5, 0.0));
    builder.rod(WHITE, [foot, top], [0.3, 0.1]);
    builder.block(WHITE, foot.lerp(top, 0.65), vec3(0.1, 0.1, 4.5));
    builder.block(WHITE, foot.lerp(top, 0.3) + Vec3::X * 0.6, vec3(1.4, 0.1, 1.0));
    builder.block(NAVY, foot.lerp(top, 0.34) + Vec3::X * 0.9, vec3(0.15, 0.15, 2.6));
    let jackstaff = [vec3(54.0, SALOON_DECK, 0.0), vec3(54.0, SALOON_DECK + 6.0, 0.0)];
    builder.rod(WHITE, jackstaff, [0.16, 0.07]);
    builder.rope(Paint::RUBBER, [jackstaff[1], top], 0.02);
    for side in SIDES {
        let drum = vec3(45.0, SALOON_DECK + 0.6, side * 2.0);
        builder.rod(Paint::RUBBER, [drum - Vec3::Z * 0.7, drum + Vec3::Z * 0.7], [0.6; 2]);
        let (hook, post) =
            (TENDER_AT + vec3(2.4 * side, 0.0, 0.0), vec3(TENDER_AT.x + 2.4 * side, SALOON_DECK, HALF_BEAM - 1.0));
        let (knee, head) = (post + Vec3::Y * 2.8, hook + Vec3::Y * 2.8);
        [[post, knee], [knee, head]]
            .into_iter()
            .for_each(|ends| builder.plank(WHITE, ends, Vec3::X * 0.15, vec3(0.0, 0.2, -0.2)));
        builder.rope(Paint::RUBBER, [head, hook], 0.025);
    }
}
