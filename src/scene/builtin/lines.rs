//! The shape of a wooden hull, and the planks and timbers that follow it.
//!
//! A place on the hull is `along` it, from 0 at the transom to 1 at the stem, and `up` its side,
//! from 0 at the keel to 1 at the sheer. The bow points along +X, and the waterline is y = 0.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::builder::{MeshBuilder, SIDES, mix, rectangle, spaced};
use super::paint::Paint;

/// Where along the hull it is widest and its sheer is lowest.
const WAIST: f32 = 0.42;
/// Straight pieces in a curve from end to end.
const STEPS: f32 = 28.0;

pub struct Lines {
    pub length: f32,
    pub beam: f32,
    /// How far the planking reaches below the waterline.
    pub draught: f32,
    /// The height of the sheer at the stern, the waist and the bow.
    pub sheer: [f32; 3],
    /// The thickness of a plank. All timbers are sized from it.
    pub plank: f32,
    /// Planks from the keel to the sheer.
    pub strakes: usize,
}

impl Lines {
    /// A point on the inside of the planking. `side` is the sign of z.
    pub fn point(&self, side: f32, along: f32, up: f32) -> Vec3 {
        let (aft, fore) = ((1.0 - along / WAIST).max(0.0), ((along - WAIST) / (1.0 - WAIST)).max(0.0));
        let half_beam = self.beam / 2.0 * (1.0 - 0.38 * aft * aft - fore.powf(2.5)).max(0.0);
        let [stern, waist, bow] = self.sheer;
        let sheer = waist + (stern - waist) * aft * aft + (bow - waist) * fore * fore;
        let keel = -self.draught * (1.0 - 0.75 * aft.powf(2.5) - 0.1 * fore.powi(3));

        // The section is a Bezier curve: flat and full amidships, and nearer a V at the ends.
        let sharp = (fore * fore).max(0.5 * aft * aft);
        let bilge = Vec2::new(0.62, 0.02).lerp(Vec2::new(0.3, 0.25), sharp);
        let topside = Vec2::new(0.97, 0.2).lerp(Vec2::new(0.78, 0.58), sharp);
        let rest = 1.0 - up;
        let section = 3.0 * rest * up * (rest * bilge + up * topside) + up.powi(3);

        let below = 1.0 - section.y;
        let rake = 0.035 * aft.powi(3) * below - fore.powi(4) * (0.04 * below + 0.09 * below.powi(4));
        Vec3::new(self.length * (along - 0.5 + rake), mix(keel, sheer, section.y), side * half_beam * section.x)
    }

    /// A point `out` planks' thicknesses outside the planking, within its section.
    pub fn offset(&self, side: f32, along: f32, up: f32, out: f32) -> Vec3 {
        let rise = self.point(1.0, along, up + 0.01) - self.point(1.0, along, up - 0.01);
        // It stays on the middle plane at the keel, so that the two sides meet.
        let normal = Vec3::new(0.0, -rise.z, side * rise.y * (up * 20.0).min(1.0)).normalize_or(Vec3::NEG_Y);
        self.point(side, along, up) + normal * out * self.plank
    }

    /// Where the inside of the planking is at a height, or at the keel or the sheer if that is nearest.
    pub fn at_height(&self, side: f32, along: f32, height: f32) -> Vec3 {
        let halve =
            |(up, step): (f32, f32), _| (up + step.copysign(height - self.point(side, along, up).y), step / 2.0);
        self.point(side, along, (0..14).fold((0.5, 0.25), halve).0)
    }

    /// One clinker plank, whose lower edge laps over the one below.
    pub fn strake(
        &self,
        builder: &mut MeshBuilder,
        side: f32,
        index: usize,
        span: Range<f32>,
        [outside, inside]: [Paint; 2],
    ) {
        let [low, high] = [index, index + 1].map(|seam| seam as f32 / self.strakes as f32);
        let mut face = |paint, across, from: (f32, f32), to: (f32, f32)| {
            builder.sheet(paint, [steps(&span), across], |u, v| {
                self.offset(side, mix(span.start, span.end, u), mix(from.0, to.0, v), mix(from.1, to.1, v))
            });
        };
        face(outside, 2, (low, 1.4), (high, 0.7));
        face(inside, 2, (low, 0.4), (high, -0.3));
        // The edges are darker, for the shadow that a lap holds.
        face(outside.shaded(0.45), 1, (low, 0.7), (low, 1.4));
        face(inside.shaded(0.55), 1, (high, -0.3), (high, 0.7));
        for end in [span.start, span.end] {
            builder.sheet(inside, [1, 2], |out, v| self.offset(side, end, mix(low, high, v), 0.4 + out - 0.7 * v));
        }
    }

    /// All the planks of both sides. `outside` gives the paint of each strake.
    pub fn planking(&self, builder: &mut MeshBuilder, outside: impl Fn(usize) -> Paint, inside: Paint) {
        for (side, index) in SIDES.into_iter().flat_map(|side| (0..self.strakes).map(move |index| (side, index))) {
            let paints = [outside(index), builder.vary(inside)];
            self.strake(builder, side, index, 0.0..1.0, paints);
        }
    }

    /// The keel, the stem and the transom.
    pub fn backbone(&self, builder: &mut MeshBuilder, keel: Paint, transom: Paint) {
        let (wide, plank) = (Vec3::Z * 3.2 * self.plank, self.plank);
        builder.timber(keel, STEPS as usize, |along| {
            let top = self.point(1.0, along, 0.0) + Vec3::Y * plank;
            let deep = Vec3::Y * (top.y + self.draught + 3.0 * plank);
            rectangle(top - deep / 2.0, wide, deep)
        });
        builder.timber(transom, 16, |up| {
            let way = (self.point(1.0, 1.0, up.max(0.1) + 0.05) - self.point(1.0, 1.0, up.max(0.1) - 0.05)).normalize();
            let head = way * 5.0 * plank * up.powi(20);
            rectangle(self.point(1.0, 1.0, up) + head, wide, way.cross(Vec3::Z) * 6.0 * plank)
        });
        builder.timber(transom, 16, |up| {
            let edge = self.offset(1.0, 0.0, up, 1.5) + Vec3::Y * plank * up.powi(20);
            rectangle(edge.with_z(0.0), Vec3::Z * 2.0 * edge.z, Vec3::X * 2.0 * plank)
        });
    }

    /// A frame on one side, from the keel to the share `top` of the way to the sheer.
    pub fn rib(&self, builder: &mut MeshBuilder, paint: Paint, side: f32, along: f32, top: f32) {
        builder.timber(paint, 10, |up| {
            let [outer, inner] = [0.4, -1.5].map(|out| self.offset(side, along, up * top, out));
            rectangle(outer.midpoint(inner), Vec3::X * 2.0 * self.plank, outer - inner)
        });
    }

    pub fn ribs(&self, builder: &mut MeshBuilder, paint: Paint, count: usize) {
        for along in spaced(0.06, 0.9, count) {
            SIDES.iter().for_each(|&side| self.rib(builder, paint, side, along, 1.0));
        }
    }

    /// A timber along both sides, such as a gunwale. `out` is its inner and outer face, and `high`
    /// its height, in planks.
    pub fn rail(&self, builder: &mut MeshBuilder, paint: Paint, up: f32, out: Range<f32>, high: f32) {
        for side in SIDES {
            builder.timber(paint, STEPS as usize, |along| {
                let on_hull = self.point(side, along, up);
                let [inner, outer] = [out.start, out.end]
                    .map(|out| on_hull.with_z(side * (on_hull.z.abs() + out * self.plank).max(0.0)));
                rectangle(inner.midpoint(outer), outer - inner, Vec3::Y * high * self.plank)
            });
        }
    }

    /// A seat from side to side, with its top at `height`.
    pub fn thwart(&self, builder: &mut MeshBuilder, paint: Paint, span: Range<f32>, height: f32) {
        let paint = builder.vary(paint);
        let down = Vec3::NEG_Y * 2.0 * self.plank;
        builder.timber(paint, 1, |across| {
            let [aft, fore] = [span.start, span.end].map(|along| self.at_height(across * 2.0 - 1.0, along, height));
            [aft, fore, fore + down, aft + down]
        });
    }

    /// Level boards that run fore and aft, over the shares `across` of the width from -1 to 1.
    pub fn boards(
        &self,
        builder: &mut MeshBuilder,
        paint: Paint,
        span: Range<f32>,
        height: f32,
        across: Range<f32>,
        count: usize,
    ) {
        let width = (across.end - across.start) / count as f32;
        for first in (0..count).map(|index| across.start + width * index as f32) {
            let (board, seam) = (builder.vary(paint), first + 0.92 * width);
            for (paint, from, to) in [(board, first, seam), (board.shaded(0.15), seam, first + width)] {
                builder.sheet(paint, [steps(&span), 1], |u, v| {
                    let edge = self.at_height(1.0, mix(span.start, span.end, u), height);
                    edge.with_z((edge.z + self.plank / 2.0) * mix(from, to, v))
                });
            }
        }
    }

    /// A wall across the hull, from the keel up to `height`.
    pub fn bulkhead(&self, builder: &mut MeshBuilder, paint: Paint, along: f32, height: f32) {
        let keel = self.point(1.0, along, 0.0).y;
        builder.sheet(paint, [1, 16], |across, up| {
            let edge = self.at_height(1.0, along, mix(keel, height, up * up));
            edge.with_z((edge.z + self.plank / 2.0) * (across * 2.0 - 1.0))
        });
    }
}

fn steps(span: &Range<f32>) -> usize {
    ((span.end - span.start) * STEPS).ceil() as usize
}
