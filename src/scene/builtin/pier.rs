//! A wooden pier.

use glam::{Vec2, Vec3, vec3};

use super::builder::{MeshBuilder, SIDES, mix, spaced};
use super::paint::Paint;
use crate::import::Model;

const LENGTH: f32 = 36.0;
const DECK: f32 = 0.9;

/// It runs along x, with a beacon on its +X end.
pub fn pier() -> Model {
    let mut builder = MeshBuilder::new("pier");
    for x in spaced(-LENGTH / 2.0, LENGTH / 2.0, 130) {
        let (paint, reach) = (builder.vary(Paint::DRIFTWOOD.shaded(1.5)), mix(1.08, 1.14, builder.random()));
        builder.plank(paint, SIDES.map(|side| vec3(x, DECK, side * reach)), Vec3::X * 0.255, Vec3::Y * 0.06);
    }
    for side in SIDES {
        builder.block(Paint::DRIFTWOOD, vec3(0.0, DECK - 0.14, side * 0.95), vec3(LENGTH, 0.22, 0.12));
        for x in spaced(-LENGTH / 2.0, LENGTH / 2.0, 13) {
            let (paint, top) = (builder.vary(Paint::DRIFTWOOD.shaded(0.7)), DECK + mix(0.4, 0.65, builder.random()));
            builder.rod(paint, [vec3(x, -6.0, side * 1.15), vec3(x, top, side * 1.12)], [0.16, 0.13]);
        }
    }

    builder.node("beacon");
    let at = |height: f32| vec3(LENGTH / 2.0 - 1.0, DECK + height, 0.0);
    for (band, paint) in [Paint::WHITE, Paint::RED, Paint::WHITE, Paint::RED].into_iter().enumerate() {
        let heights = [band as f32, band as f32 + 1.0];
        builder.rod(paint, heights.map(at), heights.map(|height| 0.8 - 0.07 * height));
    }
    builder.rod(Paint::TAR, [at(4.0), at(4.1)], [0.75, 0.75]);
    builder.rod(Paint::YELLOW, [at(4.1), at(4.7)], [0.35, 0.35]);
    builder.turned(Paint::TAR, [at(4.7), at(5.2)], [1, 16], |up| Vec2::new(up, 0.55 * (1.0 - up)));
    builder.finish()
}
