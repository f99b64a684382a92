//! Estimates where a model encloses anything and how large those places are, from points beside its triangles.
//!
//! A model has no unit that can be trusted. Every tolerance of the bake is a share of the *scale* found here: about
//! the length of a small boat, or four times the width of a room. So a dinghy is as exact beside a liner as alone.

use foldhash::HashMap;
use glam::{IVec3, Vec3};
use rayon::prelude::*;

use super::rays::Rays;
use crate::hull::Bounds;
use crate::hull::caster::{Caster, Triangle};

/// Samples taken by area, and at least as many again by triangle, which finds a boat beside a huge plane.
const LEAST_SAMPLES: usize = 384;
/// A larger mesh gets a sample for this many triangles, so that none of its cabins or tenders is passed over.
const TRIANGLES_PER_SAMPLE: usize = 64;
/// And each island gets this many, if there are several.
const ISLAND_SAMPLES: usize = 32;
/// A place's scale, in its widths.
const SCALE_IN_WIDTHS: f32 = 4.0;
/// A place narrower than this share of the widest is not part of the main hull.
const MAIN_SHARE: f32 = 0.15;
/// Nor is one narrower than this share a room or a boat. A dinghy has 2% of a liner's beam. The second is for a
/// curved model, whose fittings are full of such places.
const LEAST_SHARE: [f32; 2] = [0.008, 0.1];
/// A closed place needs this share, or the inside of a wall would pass for a room.
const LEAST_ROOM_SHARE: f32 = 0.035;
/// A model is curved if its small facets that lie along no axis have much of its area, and face many ways. It turns so
/// between these shares of the area, and these numbers of directions. A ship of flat plates has under 50 directions.
const CURVED_SHARES: [f32; 2] = [0.04, 0.12];
const CURVED_DIRECTIONS: [f32; 2] = [50.0, 80.0];
/// The directions count for more in a mesh with more triangles than this, since following it exactly costs more.
const USUAL_TRIANGLES: f32 = 2000.0;
/// Such a facet has less area than a square with this share of the scale as its side.
const CURVED_FACET: f32 = 1.0 / 25.0;
/// The same on a low-poly boat.
const COARSE_FACET: f32 = 1.0 / 5.0;
/// Enough triangles to measure that.
const COUNTED_TRIANGLES: usize = 20_000;
/// A curved model has cabins if this share of its pockets are shaped like them. Fewer are lockers and crates, and more
/// are the blocks that it is built of.
const CABIN_SHARES: std::ops::Range<f32> = 0.07..0.4;
/// In an open boat, fewer than this share of the wide pockets have a roof, such as a thwart.
const OPEN_BOAT_SHARE: f32 = 0.3;
/// A pocket is a corner of a larger place if it can see one that is this much wider.
const WIDER: f32 = 1.6;
/// How many times too small the scale of a room's narrow end may be.
const NOOK_FACTOR: f32 = 4.0;
/// The side of a cabin is square to the hull within 6 degrees.
const SQUARE_COSINE: f32 = 0.995;
/// No side of a room is less than this share of another. The inside of a plank is flatter, and that of a rail longer.
const ROOM_ASPECT: f32 = 0.25;

pub(super) struct Estimate {
    /// The box that the bake partitions. It leaves out only what is far from anything enclosed.
    pub bounds: Bounds,
    /// The scale of the main hull.
    pub scale: f32,
    /// The unit direction across the beam: X or Z.
    pub across: Vec3,
    /// From 0 for a model of flat plates to 1 for one of small facets at all angles.
    pub curvedness: f32,
    /// Whether nearly all of the main hull is under the sky, which makes it a small boat whatever its units.
    pub is_open_boat: bool,
    /// The scale of each small room or boat, on a sparse grid for each power of two.
    finer: Vec<(f32, HashMap<IVec3, f32>)>,
}

/// An enclosed point, and what can be seen from it.
struct Pocket {
    bounds: Bounds,
    width: f32,
    /// Whether someone could look into it: it is open to the sky, or a room.
    is_air: bool,
    has_roof: bool,
    /// Whether it has a roof, and nearly all its sides are square to the hull.
    is_cabin: bool,
}

struct Sample {
    point: Vec3,
    /// The side of the triangle that it is on.
    normal: Vec3,
}

impl Estimate {
    /// `shapes` are the boxes around the user's dry shapes. `None` if nothing is enclosed.
    pub fn new(caster: &Caster, shapes: &[Bounds], as_curved: bool) -> Option<Self> {
        let (samples, by_area) = samples(caster);
        let found: Vec<Option<Pocket>> = (samples.par_chunks(128))
            .flat_map_iter(|chunk| {
                let mut rays = Rays::new(caster);
                chunk.iter().map(move |sample| Pocket::at(caster, &mut rays, sample.point))
            })
            .collect();
        // Seen from outside, a boat's sides are larger than its ends, whatever bulkheads it has.
        let outside = samples.iter().zip(&found).take(by_area).filter(|(_, pocket)| pocket.is_none());
        let facing: Vec3 = outside.map(|(sample, _)| sample.normal.abs()).sum();

        let shapes = shapes.iter().map(|&bounds| Pocket {
            bounds,
            width: bounds.length(),
            is_air: true,
            has_roof: false,
            is_cabin: false,
        });
        let pockets: Vec<Pocket> = found.into_iter().flatten().chain(shapes).collect();
        let widest = pockets.iter().map(|pocket| pocket.width).reduce(f32::max)?;
        let around = |share: f32| {
            let wide = pockets.iter().filter(|pocket| pocket.width >= share * widest);
            wide.map(|pocket| pocket.bounds).reduce(Bounds::union)
        };
        let (main, all) = (around(MAIN_SHARE)?, around(LEAST_SHARE[0])?);
        let scale = main.length().min(SCALE_IN_WIDTHS * widest);
        if !scale.is_normal() {
            return None;
        }

        let wide = pockets.iter().filter(|pocket| pocket.width >= MAIN_SHARE * widest);
        let roofed = wide.clone().filter(|pocket| pocket.has_roof).count();
        let mut estimate = Self {
            bounds: all.padded(2.0 * all.length()).intersection(caster.bounds().union(all)).padded(0.01 * scale),
            scale,
            across: if facing.x > facing.z { Vec3::X } else { Vec3::Z },
            curvedness: if as_curved { 1.0 } else { curvedness(caster, scale, CURVED_FACET) },
            is_open_boat: (roofed as f32) < OPEN_BOAT_SHARE * wide.count() as f32,
            finer: Vec::new(),
        };
        let cabins = pockets.iter().filter(|pocket| pocket.is_cabin).count();
        let has_cabins = CABIN_SHARES.contains(&(cabins as f32 / pockets.len() as f32));
        let is_cabin = |pocket: &Pocket| has_cabins && pocket.is_cabin;
        let least = |pocket: &Pocket| {
            if is_cabin(pocket) { 0.0 } else { estimate.blend(LEAST_SHARE) }.max(if pocket.has_roof {
                LEAST_ROOM_SHARE
            } else {
                0.0
            })
        };
        // Those shares are of the widest place in the pocket's own island, if that is wide enough to be a boat.
        let (mut widths, island) =
            (vec![0f32; caster.islands()], |it: &Pocket| caster.island(it.bounds.centre().into()));
        pockets.iter().for_each(|pocket| widths[island(pocket)] = widths[island(pocket)].max(pocket.width));
        let is_small = |pocket: &&Pocket| {
            let least = (least(pocket) * widths[island(pocket)]).max(LEAST_SHARE[0] * widest);
            (least..scale / SCALE_IN_WIDTHS / 3.0).contains(&pocket.width)
        };
        let small = pockets.iter().filter(|pocket| pocket.is_air).filter(is_small);
        let small: Vec<&Pocket> =
            small.filter(|pocket| estimate.is_flat() || is_cabin(pocket) || !pocket.widens(caster)).collect();
        small.into_iter().for_each(|pocket| estimate.add_finer(pocket));
        Some(estimate)
    }

    pub fn is_flat(&self) -> bool {
        self.curvedness < 0.5
    }

    /// Whether a flat model would be curved if its facets were smaller.
    pub fn is_low_poly(&self, caster: &Caster) -> bool {
        curvedness(caster, self.scale, COARSE_FACET) > 0.0
    }

    /// Between a value for a flat model and one for a curved model.
    pub fn blend(&self, [flat, curved]: [f32; 2]) -> f32 {
        flat * (curved / flat).powf(self.curvedness)
    }

    /// The scale of the smallest room or boat near a point.
    pub fn scale_at(&self, point: Vec3) -> f32 {
        let scales = self.finer.iter().filter_map(|(cell, scales)| scales.get(&(point / cell).floor().as_ivec3()));
        scales.fold(self.scale, |least, &scale| least.min(scale))
    }

    /// The scale that a crack near a point is measured against. On a flat model the narrow end of a room passes for a
    /// small one, but a crack runs on into it unchanged.
    pub fn crack_scale_at(&self, point: Vec3) -> f32 {
        (self.scale_at(point) * if self.is_flat() { NOOK_FACTOR } else { 1.0 }).min(self.scale)
    }

    fn add_finer(&mut self, pocket: &Pocket) {
        let cell = pocket.width.log2().round().exp2();
        let level = self.finer.iter().position(|&(other, _)| other == cell).unwrap_or_else(|| {
            self.finer.push((cell, HashMap::default()));
            self.finer.len() - 1
        });
        let Bounds { min, max } = pocket.bounds.padded(pocket.width / 4.0);
        let [min, max] = [min, max].map(|corner| (Vec3::from(corner) / cell).floor().as_ivec3());
        for (x, y) in (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |y| (x, y))) {
            for z in min.z..=max.z {
                let scale = self.finer[level].1.entry(IVec3::new(x, y, z)).or_insert(0.0);
                *scale = scale.max(SCALE_IN_WIDTHS * pocket.width);
            }
        }
    }
}

/// A facet counts as small if it has less area than a square with the share `facet` of the scale as its side.
fn curvedness(caster: &Caster, scale: f32, facet: f32) -> f32 {
    let (mut areas, mut total) = (HashMap::<IVec3, f32>::default(), 0.0);
    for triangle in caster.triangles().iter().step_by(caster.triangles().len().div_ceil(COUNTED_TRIANGLES).max(1)) {
        let (normal, double_area) = triangle.double_area_normal().normalize_and_length();
        // A sail or a stray plane of sea must not outweigh the hull.
        total += double_area.min(scale * scale / 8.0);
        if double_area < 2.0 * (facet * scale).powi(2) && normal.abs().min_element() > 0.005 {
            // Mirror images count once.
            *areas.entry((normal.abs() * 100.0).round().as_ivec3()).or_default() += double_area;
        }
    }
    let mut areas: Vec<f32> = areas.into_values().collect();
    areas.sort_by(f32::total_cmp);
    // The number of equal shares that would be as evenly spread: the inverse of Simpson's index.
    let curved: f32 = areas.iter().sum();
    let directions = areas.iter().map(|area| (area / curved).powi(2)).sum::<f32>().max(1e-6).recip();
    let directions = directions * (caster.triangles().len() as f32 / USUAL_TRIANGLES).powf(0.25);
    let ramp = |value: f32, [low, high]: [f32; 2]| ((value - low) / (high - low)).clamp(0.0, 1.0);
    ramp(curved / total.max(f32::MIN_POSITIVE), CURVED_SHARES).min(ramp(directions, CURVED_DIRECTIONS))
}

/// A point on each side of some triangles, and how many of them, from the first, were chosen by area.
fn samples(caster: &Caster) -> (Vec<Sample>, usize) {
    let triangles = caster.triangles();
    let area = |triangle: &Triangle| triangle.double_area_normal().as_dvec3().length();
    let total: f64 = triangles.iter().map(area).sum();
    let mut random = fastrand::Rng::with_seed(1);
    let mut chosen = Vec::new();
    let mut passed = 0.0;
    for triangle in triangles {
        passed += area(triangle);
        while (chosen.len() as f64 + 0.5) * total < passed * LEAST_SAMPLES as f64 {
            chosen.push(triangle);
        }
    }
    let by_area = 2 * chosen.len();
    let count = LEAST_SAMPLES.max(triangles.len() / TRIANGLES_PER_SAMPLE).min(triangles.len());
    let stride = triangles.len() as f64 / count as f64;
    chosen.extend((0..count).filter_map(|at| triangles.get(((at as f64 + random.f64()) * stride) as usize)));
    if caster.islands() > 1 {
        let mut of_islands = vec![Vec::new(); caster.islands()];
        triangles.iter().for_each(|triangle| of_islands[caster.island(triangle.corners()[0])].push(triangle));
        chosen.extend(of_islands.iter().flat_map(|all| all.iter().step_by(all.len().div_ceil(ISLAND_SAMPLES).max(1))));
    }

    let beside = |triangle: &Triangle| {
        let [a, b, c] = triangle.corners();
        let point = a.lerp(b.lerp(c, random.f32()), random.f32().sqrt());
        let (normal, lift) = (triangle.normal(Vec3::Y), (0.01 * area(triangle).sqrt() as f32).clamp(2e-6, 5e-5));
        [normal, -normal].map(|normal| Sample { point: point + normal * lift, normal })
    };
    (chosen.into_iter().flat_map(beside).collect(), by_area)
}

impl Pocket {
    /// Whether it is only a corner of something wider, as the bow of a boat and the gap between two ribs are.
    fn widens(&self, caster: &Caster) -> bool {
        let reach = |from: Vec3, way: Vec3| caster.first_hit(from, way, f32::INFINITY).map(|hit| hit.distance);
        let width_at = |point: Vec3| {
            let chords = [Vec3::X, Vec3::Z].map(|axis| Some(reach(point, axis)? + reach(point, -axis)?));
            chords.into_iter().flatten().reduce(f32::min)
        };
        let (middle, mut rays) = (Vec3::from(self.bounds.centre()), Rays::new(caster));
        let ways = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::Y];
        ways.into_iter().flat_map(|way| [0.3, 0.6, 0.95].map(|share| (way, share))).any(|(way, share)| {
            let point = middle + way * share * reach(middle, way).unwrap_or(f32::MAX).min(4.0 * self.width);
            width_at(point).is_some_and(|width| width > WIDER * self.width) && rays.is_sheltered(point)
        })
    }

    fn at(caster: &Caster, rays: &mut Rays, point: Vec3) -> Option<Self> {
        // All the downward rays get away from a diving bell.
        let is_in_bell = || {
            [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
                .into_iter()
                .all(|way| caster.blocker(point, way, None).is_some())
        };
        if !rays.is_sheltered(point) && !is_in_bell() {
            return None;
        }
        let (mut back_faces, mut square_sides) = (0, 0);
        let mut reach = |direction: Vec3| {
            let hit = caster.first_hit(point, direction, f32::INFINITY)?;
            back_faces +=
                u32::from(caster.triangles()[hit.triangle as usize].double_area_normal().dot(direction) > 0.0);
            square_sides +=
                u32::from(caster.triangles()[hit.triangle as usize].normal(direction).dot(direction) > SQUARE_COSINE);
            Some(hit.distance)
        };
        // The point is beside a wall, so it takes both ends of a line to measure the place.
        let ends = Vec3::AXES.map(|axis| [reach(-axis), reach(axis)]);
        let [x, height, z] = ends.map(|[low, high]| Some(low? + high?));
        let width = x.into_iter().chain(z).reduce(f32::min)?;
        let extent = |side: usize| Vec3::from_array(ends.map(|ends| ends[side].unwrap_or(0.0).min(8.0 * width)));
        let bounds = Bounds { min: (point - extent(0)).into(), max: (point + extent(1)).into() };
        let is_air = match height {
            // A groove between two ribs is open to the sky too, but is only a corner of something larger.
            None => x.zip(z).is_some() && !rays.is_sheltered(point + Vec3::Y * 2.0 * width),
            Some(height) => {
                back_faces < 6
                    && [x, z]
                        .iter()
                        .flatten()
                        .chain([&height])
                        .all(|side| (ROOM_ASPECT..1.0 / ROOM_ASPECT).contains(&(side / width)))
            }
        };
        Some(Self {
            bounds,
            width,
            is_air,
            has_roof: height.is_some(),
            is_cabin: is_air && height.is_some() && square_sides >= 5,
        })
    }
}
