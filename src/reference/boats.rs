//! The boats of a world, as rays from the eye meet them.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3, Vec3};

use crate::hull::escape::{Escape, RIM_MARGIN};
use crate::hull::tree::Tree;
use crate::hull::{Bounds, Shape};
use crate::scene::{Asset, Boat, World};

/// Further than this share of its length from a boat, a point is plainly open sea.
const SHELTER: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Must {
    Dry,
    Sea,
}

pub(super) struct Boats {
    solids: Vec<Solid>,
    placed: Vec<Placed>,
    tree: Tree,
}

/// An asset's triangles and shapes.
struct Solid {
    asset: Arc<Asset>,
    /// The upright box outside which the asset has no say.
    reach: Bounds,
}

struct Placed {
    solid: usize,
    /// From the world, less the eye, to the upright frame.
    to_upright: DAffine3,
    flooded: Vec<Bounds>,
}

/// One thread's escape counters, by solid.
pub(super) struct Probes<'a> {
    solids: &'a [Solid],
    escapes: Vec<Option<Box<Escape<'a>>>>,
}

/// The boats near one ray.
pub(super) struct Passed<'a> {
    boats: &'a Boats,
    rays: Vec<UprightRay<'a>>,
}

/// A ray in a boat's upright frame. Distances along it are still the world's.
struct UprightRay<'a> {
    boat: &'a Placed,
    start: DVec3,
    per_metre: DVec3,
}

impl Boats {
    pub fn new(world: &World) -> Self {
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
            let spaces = boat.asset.hull().map_or(&[][..], |hull| hull.spaces());
            let flooded = world.floods(boat).into_iter().map(|flood| spaces[flood.space].bounds).collect();
            (Placed { solid, to_upright: to_world.inverse(), flooded }, Bounds { min, max })
        };
        let (placed, boxes): (Vec<Placed>, Vec<Bounds>) = world.boats.iter().map(place).unzip();
        Self { solids, placed, tree: Tree::new(boxes.into_iter()) }
    }

    pub fn probes(&self) -> Probes<'_> {
        Probes { solids: &self.solids, escapes: self.solids.iter().map(|_| None).collect() }
    }

    pub fn along(&self, direction: DVec3) -> Passed<'_> {
        let mut rays = Vec::new();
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
        Self { asset: Arc::clone(asset), reach: all.padded(SHELTER * all.length()) }
    }

    /// Whether the rule, with the user's shapes, insists on `must` at a point of the upright frame.
    fn insists(&self, escape: &mut Escape, point: DVec3, must: Must) -> bool {
        if !holds(self.reach, point) {
            return must == Must::Sea;
        }
        // The edge of a shape is not a wall, so it gets the same margin as the air over a rim.
        let (options, margin) = (self.asset.options(), RIM_MARGIN * self.reach.length());
        for shape in options.shapes.iter().rev() {
            let agrees = shape.dry == (must == Must::Dry);
            if shape.distance(options.up.to_model(point.as_vec3().into())) < if agrees { -margin } else { margin } {
                return agrees;
            }
        }
        match must {
            Must::Dry => escape.must_be_dry(self.asset.caster().to_local(point)),
            Must::Sea => escape.must_be_sea(self.asset.caster().to_local(point)),
        }
    }
}

impl Passed<'_> {
    pub fn is_empty(&self) -> bool {
        self.rays.is_empty()
    }

    /// The distance to the first triangle beyond `near`, or infinity.
    pub fn first_hit(&self, near: f64) -> f64 {
        let hit = |ray: &UprightRay| {
            let Solid { asset, reach } = &self.boats.solids[ray.boat.solid];
            let caster = asset.caster();
            // Starting at the boat keeps the precision of a ray from far away.
            let entry = ray.span(*reach)?.0.max(near);
            let hit =
                caster.first_hit(caster.to_local(ray.at(entry)), ray.per_metre.normalize().as_vec3(), f32::INFINITY)?;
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

    pub fn must_be_dry(&self, probes: &mut Probes, distance: f64) -> bool {
        self.rays.iter().any(|ray| probes.insists(ray, distance, Must::Dry))
    }

    pub fn must_be_sea(&self, probes: &mut Probes, distance: f64) -> bool {
        self.rays.iter().all(|ray| probes.insists(ray, distance, Must::Sea))
    }
}

impl Probes<'_> {
    fn insists(&mut self, ray: &UprightRay, distance: f64, must: Must) -> bool {
        let solid = &self.solids[ray.boat.solid];
        let escape = self.escapes[ray.boat.solid].get_or_insert_with(|| Box::new(Escape::new(solid.asset.caster())));
        solid.insists(escape, ray.at(distance), must)
    }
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
