//! Finds the panes of glass that part a region from the sea.

use std::collections::BTreeMap;

use foldhash::HashSet;
use glam::Vec3;

use super::enclosure::Model;
use super::groups::connected;
use super::holes::Hole;
use super::partition::Partition;
use super::regions::Regions;
use super::tolerance::Tolerance;
use crate::hull::BakeOptions;
use crate::hull::bsp::{Polygon, ROOT};

/// The thickest slab of glass, as a share of the scale.
const SLAB_THICKNESS: f32 = 0.03;

pub(super) struct Glazing {
    pub panes: Vec<Pane>,
    /// The regions that are only the outer part of a hole in a thick wall, in front of its pane. They are sea.
    pub recesses: Vec<u32>,
}

/// The connected glass that parts one region from the sea.
pub(super) struct Pane {
    pub region: u32,
    /// The triangles that meet the sea, each with the unit normal toward it.
    pub triangles: Vec<(Polygon, Vec3)>,
}

/// One side of a triangle of glass.
struct Side {
    polygon: Polygon,
    normal: Vec3,
    /// The region on this side, and the one behind the glass. `None` is the sea.
    front: Option<u32>,
    behind: u32,
}

pub(super) fn find(
    options: &BakeOptions,
    partition: &Partition,
    regions: &Regions,
    holes: &[Hole],
    model: Model,
    tolerance: &Tolerance,
) -> Glazing {
    let sides = sides(options, partition, regions, model, tolerance);
    // For each region, the area of its glass and of its holes to the sea.
    let mut areas: BTreeMap<u32, [f32; 2]> = BTreeMap::new();
    for (region, side) in sides.iter().filter_map(|side| Some((side.front?, side))) {
        areas.entry(region).or_default()[0] += side.polygon.area();
    }
    for hole in holes.iter().filter(|hole| hole.outer.is_none()) {
        areas.entry(hole.inner).or_default()[1] += hole.area();
    }
    let is_recess = |region: u32, [glass, open]: [f32; 2]| {
        (0.2 * glass..5.0 * glass).contains(&open) && regions.list[region as usize].volume < 3.0 * open * open.sqrt()
    };
    let recesses: Vec<u32> =
        areas.into_iter().filter(|&(region, areas)| is_recess(region, areas)).map(|it| it.0).collect();

    let mut by_region: BTreeMap<u32, Vec<(Polygon, Vec3)>> = BTreeMap::new();
    for side in sides.into_iter().filter(|side| side.front.is_none_or(|region| recesses.binary_search(&region).is_ok()))
    {
        by_region.entry(side.behind).or_default().push((side.polygon, side.normal));
    }
    let separate = |(region, triangles): (u32, Vec<(Polygon, Vec3)>)| {
        let boxes: Vec<_> = triangles.iter().map(|it| it.0.bounds().padded(tolerance.rounding)).collect();
        let pane = move |group: Vec<usize>| Pane {
            region,
            triangles: group.into_iter().map(|at| triangles[at].clone()).collect(),
        };
        connected(&boxes, |_, _| true).into_iter().map(pane)
    };
    Glazing { panes: by_region.into_iter().flat_map(separate).collect(), recesses }
}

fn sides(
    options: &BakeOptions,
    partition: &Partition,
    regions: &Regions,
    model: Model,
    tolerance: &Tolerance,
) -> Vec<Side> {
    let (caster, glass) = (model.caster, HashSet::from_iter(options.translucent.iter().copied()));
    let region_at = |point: Vec3| regions.of_cell[partition.bsp.locate(ROOT, point) as usize];
    let (mut sides, mut seen) = (Vec::new(), HashSet::default());
    for triangle in caster.triangles().iter().filter(|triangle| glass.contains(&triangle.source)) {
        let (polygon, normal) = (Polygon::new(triangle.corners()), triangle.normal(Vec3::Y));
        let (middle, scale) = (polygon.middle(), model.estimate.scale_at(polygon.middle()));
        let step = 2.0 * tolerance.facet(true, scale);
        // Two-sided glass is often two triangles in one place.
        if !seen.insert((middle / tolerance.rounding).round().as_ivec3()) {
            continue;
        }
        for normal in [normal, -normal] {
            // A slab has a second face, with the room behind that.
            let inside = middle - normal * step;
            let is_thin = |region: u32| regions.list[region as usize].thickness() < SLAB_THICKNESS * scale;
            let is_slab = |distance: f32| {
                region_at(inside)
                    .is_some_and(|it| is_thin(it) && distance < 4.0 * regions.list[it as usize].thickness())
            };
            let second = caster.first_hit(inside, -normal, SLAB_THICKNESS * scale);
            let second = second.filter(|hit| glass.contains(&caster.triangles()[hit.triangle as usize].source));
            let beyond = second
                .filter(|hit| is_slab(hit.distance))
                .and_then(|hit| region_at(inside - normal * (hit.distance + step)));
            if let Some(behind) = beyond.or(region_at(inside)) {
                sides.push(Side { polygon: polygon.clone(), normal, front: region_at(middle + normal * step), behind });
            }
        }
    }
    sides
}
