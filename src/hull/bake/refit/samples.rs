//! Looks in a leaf for a point that must be dry and one that must be sea.
//!
//! The rule gives an answer everywhere, but only some answers matter. Nobody sees the inside of a rail, and just over a
//! cluttered rim either answer looks right. A sample *binds* if its answer matters. That takes many rays, so it is asked
//! only of the samples that a leaf would get wrong.

use glam::Vec3;

use super::super::enclosure::Enclosure;
use super::super::tolerance::Fit;
use super::patch::{Kind, Patch, Side};
use crate::hull::Content;
use crate::hull::bsp::{BACK, Measures, Plane, Polyhedron};
use crate::hull::volume::Grid;

/// Directions in which a way out of a narrow place is looked for. None lies along a keel or across a beam.
const WAYS_OUT: [Vec3; 4] = [
    Vec3::new(0.41, 0.68, 0.61),
    Vec3::new(0.70, 0.54, -0.47),
    Vec3::new(-0.47, 0.54, 0.70),
    Vec3::new(-0.61, 0.68, -0.41),
];
/// A sample in the air stands for this share of its leaf's surface.
const AIR_WEIGHT: f32 = 1.0 / 64.0;
/// A piece of a cap binds if it is larger than a square with this share of a cell as its side. Less is a ragged edge.
const LEAST_CAP_SIDE: f32 = 0.3;
/// A point this many times [`Fit::rim`] off a triangle is beyond the partition's error.
const CLEAR_STEP: f32 = 1.5;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub point: Vec3,
    pub is_dry: bool,
    /// The area that it stands for.
    pub weight: f32,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    /// Beside a patch, by its index and side. Its answer is that of the patch's middle, until it is asked whether it binds.
    Patch(usize, usize),
    Corner,
    /// The middle of a leaf with this much room round it.
    Middle(f32),
}

pub(super) enum Finding {
    All { is_dry: bool },
    Both(Conflict),
}

pub(super) struct Conflict {
    /// A point that must be dry, and one that must be sea.
    pub pair: [Vec3; 2],
    /// The patches that they lie beside, if any.
    pub beside: [Option<usize>; 2],
    /// Whether the leaf is too thin to be worth a cut through open air.
    pub is_sliver: bool,
    pub samples: Vec<Sample>,
}

pub(super) struct Sampler<'a, 'b> {
    pub rule: &'b mut Enclosure<'a>,
    pub fit: Fit,
    /// The volume as the partition has it.
    pub coarse: &'b Grid,
    /// The planes on the way to the leaf, and the side of each that it lies on.
    pub cuts: Vec<(Plane, usize)>,
}

impl Sampler<'_, '_> {
    /// `is_dry` is what the leaf is taken for if nothing in it binds.
    pub fn examine(&mut self, shape: &Polyhedron, patches: &mut [Patch], mut is_dry: bool) -> Finding {
        let Measures { centroid, clearance, area, .. } = shape.measure();
        let in_air = |point, is_dry, source| Sample { point, is_dry, weight: AIR_WEIGHT * area, source };
        let mut samples = Vec::with_capacity(8 * patches.len() + 12);
        patches.iter_mut().enumerate().for_each(|(index, patch)| self.add_beside(index, patch, &mut samples));
        // A sample stands off its patch, and so may lie outside the leaf, where no cut could settle it.
        let (bounds, margin) = (shape.bounds().padded(2.0 * self.fit.lift), 2.0 * self.fit.lift);
        let is_within = |point: Vec3, &(plane, side): &(Plane, usize)| {
            plane.distance(point) * if side == BACK { 1.0 } else { -1.0 } < margin
        };
        samples.retain(|it| bounds.holds(it.point.into()) && self.cuts.iter().all(|cut| is_within(it.point, cut)));
        samples.push(in_air(
            centroid,
            self.rule.confirm(centroid, self.is_coarsely_dry(centroid)),
            Source::Middle(clearance),
        ));

        // For sea and for dry, a sample that binds.
        let mut binding: [Option<Sample>; 2] = [None; 2];
        for has_corners in [false, true] {
            for corner in has_corners.then(|| shape.inset_corners(self.fit.wall / 2.0)).into_iter().flatten() {
                samples.push(in_air(corner, self.rule.confirm(corner, is_dry), Source::Corner));
            }
            for _ in 0..2 {
                let other = &mut binding[usize::from(!is_dry)];
                *other = other.or_else(|| self.first_binding(&mut samples, patches, !is_dry));
                is_dry ^= other.is_some();
                if other.is_none() {
                    break;
                }
            }
            if let [Some(sea), Some(dry)] = binding {
                if let Source::Patch(patch, side) = dry.source {
                    // That side of the patch is no plank's inside after all.
                    patches[patch].sides.iter_mut().for_each(|sides| sides[side].thickness = None);
                }
                let beside =
                    [dry, sea].map(|it| if let Source::Patch(patch, _) = it.source { Some(patch) } else { None });
                let is_sliver = clearance < self.fit.depth / 2.0;
                return Finding::Both(Conflict { pair: [dry.point, sea.point], beside, is_sliver, samples });
            }
        }
        Finding::All { is_dry }
    }

    fn is_coarsely_dry(&self, point: Vec3) -> bool {
        self.coarse.content(point) != Content::Sea
    }

    fn add_beside(&mut self, index: usize, patch: &mut Patch, samples: &mut Vec<Sample>) {
        let (middle, kind) = (patch.polygon.middle(), patch.kind);
        let lift = if kind == Kind::Cap { self.fit.rim } else { self.fit.lift };
        let normals = [-patch.normal, patch.normal];
        let sides =
            *patch.sides.get_or_insert_with(|| normals.map(|normal| self.side(middle + normal * lift, normal, kind)));
        // The corners of a cap lie on the partition's walls, which are not exact.
        let is_point =
            kind == Kind::Cap || patch.polygon.0.iter().all(|corner| corner.distance(middle) < self.fit.spacing / 2.0);
        let corners = if is_point { &[middle][..] } else { &patch.polygon.0[..] };
        for (which, (normal, side)) in
            normals.into_iter().zip(sides).enumerate().filter(|(_, (_, side))| side.is_seen != Some(false))
        {
            let weight = if side.is_dry && side.thickness.is_some() { 0.0 } else { patch.area / corners.len() as f32 };
            let points = corners.iter().map(|corner| corner.move_towards(middle, self.fit.wall) + normal * lift);
            samples.extend(points.map(|point| Sample {
                point,
                is_dry: side.is_dry,
                weight,
                source: Source::Patch(index, which),
            }));
        }
    }

    fn side(&mut self, point: Vec3, normal: Vec3, kind: Kind) -> Side {
        let next = (kind == Kind::Triangle).then(|| self.rule.model.caster.first_hit(point, normal, self.fit.plank));
        let thickness = next.flatten().map(|hit| hit.distance);
        let clear = normal * thickness.map_or(f32::MAX, |it| it / 2.0).min(CLEAR_STEP * self.fit.rim);
        let is_dry = match thickness {
            Some(_) => self.rule.is_in_trough(point),
            None => self.rule.confirm(point, self.is_coarsely_dry(point + clear)),
        };
        Side { is_dry, thickness, clear, is_seen: thickness.is_none().then_some(true) }
    }

    /// The first sample with this answer that binds. Those that are found not to are taken out.
    fn first_binding(&mut self, samples: &mut Vec<Sample>, patches: &mut [Patch], is_dry: bool) -> Option<Sample> {
        let mut found = samples.iter().find(|it| it.is_dry == is_dry && self.plainly_binds(it, patches)).copied();
        samples.retain(|sample| {
            if found.is_none() && sample.is_dry == is_dry {
                found = self.binds(sample, patches).then_some(*sample);
                return found.is_some();
            }
            true
        });
        found
    }

    /// Whether a sample is in open air, and the partition bears it out with some margin.
    fn plainly_binds(&mut self, &Sample { point, is_dry, source, .. }: &Sample, patches: &[Patch]) -> bool {
        let clear = match source {
            Source::Patch(patch, side) => match patches[patch].sides.map(|sides| sides[side]) {
                Some(Side { thickness: None, clear, .. }) if patches[patch].kind == Kind::Triangle => point + clear,
                _ => return false,
            },
            Source::Middle(room) if room > self.fit.depth => point,
            _ => return false,
        };
        (!is_dry || matches!(self.coarse.content(clear), Content::Space(_)))
            && [0.0, -self.fit.rim, self.fit.rim]
                .into_iter()
                .all(|rise| self.is_coarsely_dry(clear + Vec3::Y * rise) == is_dry)
            && self.rule.confirm(point, is_dry) == is_dry
            && (!is_dry || self.rule.model.caster.sees(point, clear))
    }

    fn binds(&mut self, &Sample { point, is_dry, source, weight }: &Sample, patches: &mut [Patch]) -> bool {
        if let Source::Patch(patch, side) = source {
            let Patch { polygon, normal, kind, sides: Some(sides), .. } = &mut patches[patch] else { return false };
            let middle = polygon.middle() + *normal * [-self.fit.lift, self.fit.lift][side];
            if !*sides[side].is_seen.get_or_insert_with(|| self.is_seen(middle))
                || self.rule.confirm(point, is_dry) != is_dry
            {
                return false;
            }
            if *kind == Kind::Cap && weight > (LEAST_CAP_SIDE * self.coarse.cell).powi(2) {
                return true;
            }
        } else if is_dry && !self.is_seen(point) {
            // A whole plank displaces water.
            return matches!(source, Source::Middle(room) if room > self.fit.depth) && self.is_coarsely_dry(point);
        }
        self.rule.model.shapes.verdict(point).is_some()
            || if is_dry { self.is_well_inside(point) } else { self.is_well_outside(point) }
    }

    /// Whether a point is in the air, and not in a plank, a fitting or a crevice.
    fn is_seen(&self, point: Vec3) -> bool {
        WAYS_OUT
            .into_iter()
            .flat_map(|way| [way, -way])
            .any(|way| self.rule.model.caster.sees(point, point + way * self.fit.plank))
    }

    /// Whether a dry point is too far under the cap to be left to the sea.
    fn is_well_inside(&mut self, point: Vec3) -> bool {
        let above = point + Vec3::Y * self.fit.rim;
        self.is_coarsely_dry(above) && self.rule.is_in_trough(above) && self.rule.is_in_trough(point)
            || self.rule.rays.is_sealed(point)
    }

    /// Whether a wet point is too far over the cap, or too open, to be taken for dry.
    fn is_well_outside(&mut self, point: Vec3) -> bool {
        let [near, far] = [self.fit.rim, self.fit.allowance].map(|drop| point - Vec3::Y * drop);
        if self.rule.is_in_well(point) {
            return true;
        }
        if [point, near, near - Vec3::Y * self.fit.rim].into_iter().all(|point| !self.is_coarsely_dry(point))
            && self.rule.model.caster.blocker(point, Vec3::Y, None).is_none()
        {
            return true;
        }
        let is_over_cap =
            matches!(self.coarse.content(near), Content::Space(_)) && self.rule.model.caster.sees(point, near);
        !self.rule.rays.is_sheltered(point)
            && (!is_over_cap || [near, far].into_iter().any(|under| !self.rule.rays.is_sheltered(under)))
    }
}
