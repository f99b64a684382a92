//! The boats of a world, as rays from the eye meet them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3, Vec3};
use smallvec::SmallVec;

use super::escape_map::EscapeMap;
use super::rule::{RIM_ALLOWANCE, RUNS, Rule};
use super::truth::{Must, Truth};
use crate::hull::RIM_MARGIN;
use crate::hull::tree::Tree;
use crate::hull::{Bounds, Shape};
use crate::scene::escape::RAYS;
use crate::scene::{Asset, Boat, World};

/// Further than this share of its length from a boat, a point is plainly open sea.
const SHELTER: f32 = 0.1;
/// The ray rule samples a stretch of a ray about this often, as a share of the boat's length.
const SAMPLE_SPACING: f64 = 0.25;
/// Its last sample is this far short of what ends the stretch, in metres.
const SHORT_OF_END: f64 = 0.01;
/// Halvings that find where a ray leaves a boat. They leave 3% of the stretch in doubt.
const HALVINGS: usize = 5;
/// A step off the end of a [`Truth`]'s span, in metres.
const BESIDE_SPAN: f64 = 1e-4;

pub(super) struct Boats {
    solids: Vec<Solid>,
    placed: Vec<Placed>,
    tree: Tree,
    /// It stands in for the ray rule on every boat.
    truth: Option<Arc<dyn Truth>>,
}

/// An asset's triangles and shapes.
struct Solid {
    asset: Arc<Asset>,
    /// The upright box outside which the asset has no say.
    reach: Bounds,
    maps: Box<[EscapeMap; RAYS]>,
}

struct Placed {
    solid: usize,
    /// From the world, less the eye, to the upright frame.
    to_upright: DAffine3,
    flooded: Vec<Bounds>,
    /// The doors that are open, and so not drawn.
    open_doors: Vec<usize>,
}

/// One thread's state of the ray rule, by solid.
pub(super) struct Rules<'a> {
    solids: &'a [Solid],
    rules: Vec<Option<Box<Rule<'a>>>>,
}

/// The boats near one ray.
pub(super) struct Passed<'a> {
    boats: &'a Boats,
    rays: SmallVec<[UprightRay<'a>; 2]>,
}

/// A ray in a boat's upright frame. Distances along it are still the world's.
struct UprightRay<'a> {
    boat: &'a Placed,
    start: DVec3,
    per_metre: DVec3,
}

impl Boats {
    pub fn new(world: &World, truth: Option<Arc<dyn Truth>>) -> Self {
        let solids: Vec<Solid> = world.assets().map(Solid::new).collect();
        let index: HashMap<_, _> = (0..).zip(&solids).map(|(index, it)| (Arc::as_ptr(&it.asset), index)).collect();
        let place = |boat: &Boat| {
            let solid: usize = index[&Arc::as_ptr(&boat.asset)];
            let to_world = DAffine3::from_translation(-DVec3::from(world.camera.eye)) * boat.pose.affine();
            let reach = solids[solid].reach;
            let centre = to_world.transform_point3(Vec3::from(reach.centre()).as_dvec3());
            let half =
                DMat3::abs(&to_world.matrix3) * Vec3::from(reach.size()).as_dvec3() / 2.0 + centre.length() * 1e-6;
            let [min, max] = [centre - half, centre + half].map(|corner| corner.as_vec3().into());
            // Floods are kept by space, so this much of a hull is read: where there is other water than the sea.
            let spaces = boat.asset.hull().map_or(&[][..], |hull| hull.spaces());
            let flooded = world.floods(boat).into_iter().map(|flood| spaces[flood.space].bounds).collect();
            (
                Placed {
                    solid,
                    to_upright: to_world.inverse(),
                    flooded,
                    open_doors: (0..boat.flooding.doors.len()).filter(|&door| boat.is_open(door)).collect(),
                },
                Bounds { min, max },
            )
        };
        let (placed, boxes): (Vec<Placed>, Vec<Bounds>) = world.boats.iter().map(place).unzip();
        Self { solids, placed, tree: Tree::new(boxes.into_iter()), truth }
    }

    pub fn rules(&self) -> Rules<'_> {
        Rules { solids: &self.solids, rules: self.solids.iter().map(|_| None).collect() }
    }

    pub fn along(&self, direction: DVec3) -> Passed<'_> {
        let mut rays = SmallVec::new();
        self.tree.walk(Vec3::ZERO, direction.as_vec3(), f32::INFINITY, |leaf, _| {
            rays.extend(self.tree.items(leaf).iter().map(|&boat| &self.placed[boat as usize]).map(|boat| UprightRay {
                boat,
                start: boat.to_upright.translation,
                per_metre: boat.to_upright.transform_vector3(direction),
            }));
        });
        Passed { boats: self, rays }
    }
}

impl Solid {
    fn new(asset: &Arc<Asset>) -> Self {
        let options = asset.options();
        let upright = |bounds: Bounds| Bounds::around([bounds.min, bounds.max].map(|at| options.up.to_upright(at)));
        let all = options.shapes.iter().map(Shape::bounds).filter_map(upright).fold(asset.bounds(), Bounds::union);
        let maps = Box::new(std::array::from_fn(|_| EscapeMap::default()));
        Self { asset: Arc::clone(asset), reach: all.padded(SHELTER * all.length()), maps }
    }

    /// Whether the rule, with the user's shapes, insists on `must` at a point of the upright frame, in which a metre
    /// has the length `metre`.
    fn insists(&self, rule: &mut Rule, point: DVec3, metre: f64, must: Must, run: usize) -> bool {
        if !holds(self.reach, point) {
            return must == Must::Sea;
        }
        // The edge of a shape is not a wall, so it gets the same margin as the air over a rim.
        let (options, caster) = (self.asset.options(), self.asset.caster());
        let margin = (RIM_MARGIN * self.reach.length()).min(RIM_ALLOWANCE * metre as f32);
        for shape in options.shapes.iter().rev() {
            let agrees = shape.dry == (must == Must::Dry);
            if shape.distance(options.up.to_model(point.as_vec3().into())) < if agrees { -margin } else { margin } {
                return agrees;
            }
        }
        let (point, metre) = (caster.to_local(point), (metre / caster.scale()) as f32);
        match must {
            Must::Dry => rule.must_be_dry(point, metre, run),
            Must::Sea => rule.must_be_sea(point, metre, run),
        }
    }
}

impl<'a> Rules<'a> {
    fn of(&mut self, solid: usize) -> &mut Rule<'a> {
        let Solid { asset, maps, .. } = &self.solids[solid];
        self.rules[solid].get_or_insert_with(|| Box::new(Rule::new(asset.caster(), maps)))
    }
}

impl Passed<'_> {
    pub fn is_empty(&self) -> bool {
        self.rays.is_empty()
    }

    fn solid(&self, ray: &UprightRay) -> &Solid {
        &self.boats.solids[ray.boat.solid]
    }

    /// The distance to the first triangle beyond `near`, or infinity. Glass counts, since an id picture shows it.
    pub fn first_hit(&self, near: f64) -> f64 {
        let hit = |ray: &UprightRay| {
            let Solid { asset, reach, .. } = self.solid(ray);
            let caster = asset.caster();
            // Starting at the boat keeps the precision of a ray from far away.
            let entry = ray.span(*reach)?.0.max(near);
            let (from, way) = (caster.to_local(ray.at(entry)), ray.per_metre.normalize().as_vec3());
            let hit = match &ray.boat.open_doors[..] {
                [] => caster.first_hit(from, way, f32::INFINITY),
                open => caster.all_hits(from, way, f32::INFINITY).into_iter().find(|hit| {
                    !asset
                        .door_of(caster.triangles()[hit.triangle as usize].source)
                        .is_some_and(|door| open.contains(&door))
                }),
            }?;
            Some(entry + f64::from(hit.distance) * caster.scale() / ray.per_metre.length())
        };
        self.rays.iter().filter_map(hit).fold(f64::INFINITY, f64::min)
    }

    /// Whether the ray enters a flooded space before `distance`.
    pub fn meets_flood(&self, distance: f64) -> bool {
        let enters =
            |ray: &UprightRay, bounds| ray.span(bounds).is_some_and(|(entry, exit)| entry < distance && exit > 0.0);
        self.rays.iter().any(|ray| ray.boat.flooded.iter().any(|&bounds| enters(ray, bounds)))
    }

    /// A point must be dry if any boat says so, and sea if all do. `run` is as for [`Rule::must_be_dry`].
    pub fn insists(&self, rules: &mut Rules, distance: f64, must: Must, run: usize) -> bool {
        let insists = |ray: &UprightRay| match &self.boats.truth {
            Some(truth) => truth.must_be(ray.at(distance).into()) == Some(must),
            None => {
                self.solid(ray).insists(rules.of(ray.boat.solid), ray.at(distance), ray.per_metre.length(), must, run)
            }
        };
        if must == Must::Dry { self.rays.iter().any(insists) } else { self.rays.iter().all(insists) }
    }

    /// Whether a stretch of the ray that starts dry may leave by an open top or end.
    pub fn may_leave(&self, rules: &mut Rules, stretch: Range<f64>) -> bool {
        match &self.boats.truth {
            Some(truth) => self.open_spans(truth.as_ref(), stretch).next().is_some(),
            None => !self.stays_dry(rules, stretch),
        }
    }

    /// Whether a few samples of a stretch of the ray must all be dry.
    pub fn stays_dry(&self, rules: &mut Rules, stretch: Range<f64>) -> bool {
        self.samples(stretch).all(|(distance, run)| self.insists(rules, distance, Must::Dry, run))
    }

    /// Whether a stretch of the ray surely leaves by an open top or end, into the sea. Without `minds_windows`, the ray
    /// rule spares itself the search for a lintel.
    pub fn must_leave(&self, rules: &mut Rules, stretch: Range<f64>, minds_windows: bool) -> bool {
        if let Some(truth) = &self.boats.truth {
            let mut is_sea = |distance: f64| stretch.contains(&distance) && self.insists(rules, distance, Must::Sea, 0);
            let mut spans = self.open_spans(truth.as_ref(), stretch.clone());
            return spans.any(|span| is_sea(span.end + BESIDE_SPAN) && !is_sea(span.start - BESIDE_SPAN));
        }
        // The side of a user's shape is neither a top nor an end.
        if self.rays.iter().any(|ray| !self.solid(ray).asset.options().shapes.is_empty()) {
            return false;
        }
        let outside =
            self.samples(stretch.clone()).find(|&(distance, run)| self.insists(rules, distance, Must::Sea, run));
        let Some((outside, _)) = outside.filter(|_| minds_windows) else { return outside.is_some() };
        let sea = narrow(stretch.start..outside, |distance| !self.insists(rules, distance, Must::Sea, RUNS - 1)).end;
        let dry = narrow(stretch.start..sea, |distance| self.insists(rules, distance, Must::Dry, RUNS - 2)).start;
        !self.rays.iter().any(|ray| {
            let [from, to] = [dry, sea].map(|distance| self.solid(ray).asset.caster().to_local(ray.at(distance)));
            rules.of(ray.boat.solid).passes_under_lintel(from, to)
        })
    }

    fn open_spans(&self, truth: &dyn Truth, stretch: Range<f64>) -> impl Iterator<Item = Range<f64>> {
        self.rays.iter().flat_map(move |ray| truth.open_spans(ray.start.into(), ray.per_metre.into(), stretch.clone()))
    }

    /// Distances on a stretch from its far end back, each with its run. The first is past every boat if the stretch is.
    fn samples(&self, Range { start, end }: Range<f64>) -> impl Iterator<Item = (f64, usize)> + use<> {
        let (mut past, mut spacing) = (start, f64::INFINITY);
        for ray in &self.rays {
            let reach = self.solid(ray).reach;
            past = ray.span(reach).map_or(past, |(_, exit)| past.max(exit));
            spacing = spacing.min(SAMPLE_SPACING * f64::from(reach.length()) / ray.per_metre.length());
        }
        let length = (end - start - SHORT_OF_END).min(past - start + SHORT_OF_END).max(0.0);
        let count = ((length / spacing).ceil() as usize).clamp(1, RUNS - 1);
        (0..count).map(move |step| (start + length * (count - step) as f64 / count as f64, step + 1))
    }
}

/// Halves a range that `is_before` holds for at its start, and not at its end.
fn narrow(mut range: Range<f64>, mut is_before: impl FnMut(f64) -> bool) -> Range<f64> {
    for _ in 0..HALVINGS {
        let middle = range.start.midpoint(range.end);
        *if is_before(middle) { &mut range.start } else { &mut range.end } = middle;
    }
    range
}

impl UprightRay<'_> {
    fn at(&self, distance: f64) -> DVec3 {
        self.start + self.per_metre * distance
    }

    /// Where the ray's line enters and leaves a box.
    fn span(&self, bounds: Bounds) -> Option<(f64, f64)> {
        let [a, b] =
            [bounds.min, bounds.max].map(|corner| (Vec3::from(corner).as_dvec3() - self.start) / self.per_metre);
        Some((a.min(b).max_element(), a.max(b).min_element())).filter(|(entry, exit)| entry <= exit)
    }
}

fn holds(bounds: Bounds, point: DVec3) -> bool {
    point.as_vec3().cmpge(bounds.min.into()).all() && point.as_vec3().cmple(bounds.max.into()).all()
}
