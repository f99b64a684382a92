//! Chooses the plane to cut a leaf by, as a decision tree does: the candidate that leaves the least Gini impurity.

use glam::Vec3;

use super::patch::{Kind, Patch};
use super::samples::{Conflict, Sampler};
use super::shared::{CAP_RISE, Cut, Role};
use crate::hull::Bounds;
use crate::hull::bsp::Plane;

/// The largest patches, whose planes are tried first. One with the sea on just one side counts this much larger.
const CANDIDATES: usize = 4;
const BOUNDARY_WEIGHT: f32 = 4.0;
/// A cut is good if it leaves less than this share of the impurity. As much is held against one that leaves the
/// conflict's two points together.
const GOOD: f32 = 0.5;
/// With more patches than this and no good cut, a leaf is halved.
const MANY_PATCHES: usize = 40;

/// `slope` is the normal of the cap in the cell. `None` if the leaf is too thin to be worth a cut through open air.
pub(super) fn choose(conflict: &Conflict, patches: &[Patch], slope: Vec3, sampler: &mut Sampler) -> Option<Cut> {
    let ([dry, sea], fit, caster) = (conflict.pair, sampler.fit, sampler.rule.model.caster);
    let mut contest = Contest::new(conflict, patches, fit.lift);
    let on_patch = |patch: &Patch| {
        let normal = patch.as_boundary().map_or(patch.normal * patch.normal.dot(sea - dry).signum(), |it| it.0);
        Cut::exact(Plane::through(patch.polygon.middle(), normal), patch.kind, fit)
    };

    let mut largest: Vec<&Patch> = patches.iter().collect();
    let rank = |patch: &Patch| patch.area * if patch.as_boundary().is_some() { BOUNDARY_WEIGHT } else { 1.0 };
    largest.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
    largest.into_iter().take(CANDIDATES).for_each(|patch| contest.enter(on_patch(patch).shared(patches, fit)));
    if contest.is_won() {
        return contest.winner();
    }
    if patches.len() > MANY_PATCHES {
        let spread = Bounds::around(patches.iter().map(|patch| patch.polygon.middle()))?;
        let plane = Plane::through(spread.centre().into(), Vec3::AXES[Vec3::from(spread.size()).max_position()]);
        return Some(Cut { plane, band: 0.0, role: Role::Halving });
    }

    // Then the surfaces that part the two points.
    let beside = || conflict.beside.into_iter().flatten().map(|patch| &patches[patch]);
    beside()
        .filter(|it| it.as_boundary().is_some())
        .for_each(|patch| contest.enter(on_patch(patch).shared(patches, fit)));
    let first_wall = |[from, to]: [Vec3; 2]| {
        let hit = caster.first_hit(from, to - from, 1.0)?;
        let normal = caster.triangles()[hit.triangle as usize].normal(sea - dry);
        Some(Cut::exact(Plane::through(from.lerp(to, hit.distance), normal), Kind::Triangle, fit))
    };
    let walls = [[sea, dry], [dry, sea]].map(first_wall);
    for wall in walls.into_iter().flatten() {
        contest.enter(Some(wall.shared(patches, fit)).filter(|cut| contest.parts_pair(cut)).unwrap_or(wall));
    }
    if walls[0].is_none() {
        if conflict.is_sliver {
            return contest.winner();
        }
        enter_caps(&mut contest, slope, sampler);
    }
    contest.winner().or_else(|| beside().next().map(on_patch))
}

/// Tries planes through the places where the rule changes, for two points that see each other.
fn enter_caps(contest: &mut Contest, slope: Vec3, Sampler { rule, fit, .. }: &mut Sampler) {
    let [dry, sea] = contest.conflict.pair;
    let cap = |point: Vec3, normal: Vec3| Cut::exact(Plane::through(point, normal), Kind::Cap, *fit);
    // An open top is crossed straight up or down.
    for ends in [[dry, dry.with_y(sea.y.max(dry.y + fit.rim))], [sea.with_y(dry.y.min(sea.y - fit.rim)), sea]] {
        if rule.model.caster.sees(ends[0], ends[1]) && rule.confirm(ends[0], true) && !rule.confirm(ends[1], false) {
            contest.enter(cap(rule.bisect(ends, fit.wall) + slope * CAP_RISE * fit.wall, slope));
        }
    }
    if !contest.is_won() {
        let crossing = rule.bisect([dry, sea], fit.depth);
        let axes = Vec3::AXES.into_iter().filter(|axis| axis.dot(sea - dry).abs() > 2.0 * fit.wall);
        axes.for_each(|axis| contest.enter(cap(crossing, axis * axis.dot(sea - dry).signum())));
    }
}

/// The best of the cuts that have been tried.
struct Contest<'a> {
    conflict: &'a Conflict,
    patches: &'a [Patch],
    lift: f32,
    /// The impurity with no cut.
    whole: f32,
    /// With the share of that which it leaves.
    best: Option<(f32, Cut)>,
}

impl<'a> Contest<'a> {
    fn new(conflict: &'a Conflict, patches: &'a [Patch], lift: f32) -> Self {
        let mut weights = [0.0; 2];
        conflict.samples.iter().for_each(|sample| weights[usize::from(sample.is_dry)] += sample.weight);
        Self { conflict, patches, lift, whole: gini(weights), best: None }
    }

    fn enter(&mut self, cut: Cut) {
        let mut weights = [[0.0; 2]; 2];
        for sample in &self.conflict.samples {
            let distance = cut.plane.distance(sample.point);
            if distance.abs() > cut.band {
                weights[usize::from(distance > 0.0)][usize::from(sample.is_dry)] += sample.weight;
            }
        }
        let (left, parts_pair) =
            ((gini(weights[0]) + gini(weights[1])) / self.whole.max(f32::MIN_POSITIVE), self.parts_pair(&cut));
        let score = if parts_pair { left } else { left + GOOD };
        let is_progress = parts_pair || left < GOOD && self.whole > 0.0;
        if is_progress && self.best.is_none_or(|(best, _)| score < best) {
            self.best = Some((score, cut));
        }
    }

    /// Whether the conflict's two points end up in different leaves, or one of them in none.
    fn parts_pair(&self, cut: &Cut) -> bool {
        let [dry, sea] = [0, 1].map(|end| {
            let distance = cut.plane.distance(self.conflict.pair[end]);
            // The band takes out a sample beside a patch only if it takes all of that patch.
            let patch = self.conflict.beside[end].filter(|_| distance.abs() <= cut.band + self.lift);
            patch.map_or([distance; 2], |patch| cut.plane.range(&self.patches[patch].polygon.0))
        });
        dry[1].min(sea[1]) < cut.band && dry[0].max(sea[0]) > -cut.band
    }

    fn is_won(&self) -> bool {
        self.best.is_some_and(|(score, _)| score < GOOD)
    }

    fn winner(&self) -> Option<Cut> {
        self.best.map(|(_, cut)| cut)
    }
}

fn gini([sea, dry]: [f32; 2]) -> f32 {
    sea * dry / (sea + dry).max(f32::MIN_POSITIVE)
}
