//! Fits one plane to as many patches as can share it.
//!
//! A wall with no thickness leaves a plane little room. In one that has a thickness the plane may lie anywhere between
//! the two faces, so it serves a longer curve, and its error cannot be seen from any side.

use glam::Vec3;

use super::super::tolerance::Fit;
use super::patch::{Kind, Patch};
use crate::hull::bsp::Plane;

/// Patches share a plane only if their normals are within 30 degrees of it.
const LEAST_COSINE: f32 = 0.87;
/// A plane sinks at most this share of the way through a plank.
const DEEPEST_SHARE: f32 = 0.6;
/// The narrowest band, in lifts of a sample. It takes in the samples on both sides of a triangle.
const LEAST_BAND: f32 = 2.1;
/// A cap errs upward by this share of the tolerance, since the air just under a rim must be dry. Over a flared rim, the
/// air half a millimetre up must be sea.
pub(super) const CAP_RISE: f32 = 0.3;
/// Of two planes with about as much area, the more exact wins. Each whole tolerance of error costs this share.
const COST_OF_ERROR: f32 = 0.05;

/// A plane to cut a leaf by. The sea is in front of it, where that is known.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub plane: Plane,
    /// How far from the plane the surface that it stands for may lie.
    pub band: f32,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It stands for triangles.
    Wall,
    /// It stands in open air.
    Cap,
    /// It only makes two smaller problems of one.
    Halving,
}

/// The patches that a plane with one normal can stand for.
#[derive(Clone, Copy)]
struct Group {
    normal: Vec3,
    /// The sum of their areas times their normals.
    facing: Vec3,
    /// The lowest and the highest place for the plane along its normal. They are the wrong way round by its error.
    span: [f32; 2],
}

impl Cut {
    /// Exactly on a triangle, or on a piece of a cap.
    pub fn exact(plane: Plane, kind: Kind, fit: Fit) -> Self {
        match kind {
            Kind::Triangle => Self { plane, band: LEAST_BAND * fit.lift, role: Role::Wall },
            Kind::Cap | Kind::Shape => Self { plane, band: fit.wall, role: Role::Cap },
        }
    }

    /// The plane near this one that stands for the most boundary.
    pub fn shared(self, patches: &[Patch], fit: Fit) -> Self {
        let alike = |normal: Vec3| {
            let same = patches.iter().filter(move |patch| (patch.kind == Kind::Triangle) == (self.role == Role::Wall));
            same.filter_map(move |patch| {
                Some((patch, patch.as_boundary().filter(|it| it.0.dot(normal) > LEAST_COSINE)?))
            })
        };
        // Each patch that is taken narrows the span, nearest first, until it is inside out by the whole tolerance.
        let gather = |Plane { normal, offset }: Plane| {
            let mut spans = Vec::from_iter(alike(normal).map(|(patch, (outward, inside))| {
                let [low, high] = Plane { normal, offset: 0.0 }.range(&patch.polygon.0);
                let depth = inside.thickness.map_or(0.0, |thickness| (DEEPEST_SHARE * thickness).min(fit.depth));
                (outward * patch.area, [high - depth, low])
            }));
            let miss = |[low, high]: [f32; 2]| (low + offset).max(-offset - high).max(0.0);
            spans.sort_by(|a, b| miss(a.1).total_cmp(&miss(b.1)));
            let mut group = Group { normal, facing: Vec3::ZERO, span: [-offset - fit.depth, -offset + fit.depth] };
            for (facing, [low, high]) in spans {
                let span = [group.span[0].max(low), group.span[1].min(high)];
                if span[0] - span[1] <= 2.0 * fit.wall {
                    group = Group { normal, facing: group.facing + facing, span };
                }
            }
            group
        };
        let first = gather(self.plane);
        if first.facing == Vec3::ZERO {
            return self;
        }
        // A plane that cuts through a curve serves more of it than one that touches it.
        let (mut facing, mut moment, mut area) = (Vec3::ZERO, Vec3::ZERO, 0.0);
        for (patch, (outward, _)) in alike(first.normal) {
            (facing, moment, area) =
                (facing + outward * patch.area, moment + patch.polygon.middle() * patch.area, area + patch.area);
        }
        let others =
            [facing, first.facing].map(|it| gather(Plane::through(moment / area, it.normalize_or(first.normal))));
        let error = |group: &Group| (group.span[0] - group.span[1]).max(0.0);
        let merit = |group: &Group| group.facing.length() * (1.0 - COST_OF_ERROR * error(group) / fit.wall);
        let best =
            others.into_iter().fold(first, |best, other| if merit(&other) > merit(&best) { other } else { best });

        let [low, high] = best.span;
        let place = low.midpoint(high).max(high - fit.wall);
        let (place, band) = match self.role {
            Role::Wall => (place, error(&best) / 2.0 + LEAST_BAND * fit.lift),
            _ => (place + CAP_RISE * fit.wall, 2.0 * fit.wall),
        };
        Self { plane: Plane { normal: best.normal, offset: -place }, band, ..self }
    }
}
