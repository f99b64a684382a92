//! Finds the panes of glass that have the sea on one side.

use foldhash::HashMap;
use glam::Vec3;

use super::enclosure::Model;
use super::holes::connected;
use super::partition::Partition;
use super::regions::Regions;
use super::tolerance::Tolerance;
use crate::hull::bsp::{Polygon, ROOT};
use crate::hull::{BakeOptions, Bounds, Mesh};

/// A pane may be a slab, or one of several sheets. The room is looked for behind this many more surfaces.
const MOST_LAYERS: usize = 4;

/// The connected glass that parts one region from the sea.
pub(super) struct Pane {
    pub region: u32,
    /// The triangles that meet the sea, each with the unit normal toward it.
    pub triangles: Vec<(Polygon, Vec3)>,
}

pub(super) fn find(
    mesh: &Mesh,
    options: &BakeOptions,
    partition: &Partition,
    regions: &Regions,
    model: Model,
    tolerance: &Tolerance,
) -> Vec<Pane> {
    let caster = model.caster;
    let mut is_glass = vec![false; if options.translucent.is_empty() { 0 } else { mesh.triangles.len() }];
    options.translucent.iter().for_each(|&triangle| is_glass[triangle as usize] = true);
    let is_glass = |source: u32| is_glass.get(source as usize) == Some(&true);
    let region_at = |point: Vec3| regions.of_cell[partition.bsp.locate(ROOT, point) as usize];

    // Each side of a pane is followed through any more glass, to the first air that is roomier than the pane.
    let behind = |mut point: Vec3, way: Vec3, step: f32, size: f32| {
        for _ in 0..MOST_LAYERS {
            point += way * step;
            let region = region_at(point)?;
            match caster.first_hit(point, way, size) {
                Some(hit) if is_glass(caster.triangles()[hit.triangle as usize].source) && hit.distance < size / 2.0 && regions.list[region as usize].thickness() < 0.02 * model.survey.scale_at(point) => {
                    point += way * hit.distance;
                }
                _ => return Some(region),
            }
        }
        None
    };
    let mut panes: HashMap<u32, Vec<(Polygon, Vec3)>> = HashMap::default();
    let mut seen = foldhash::HashSet::default();
    for triangle in caster.triangles().iter().filter(|triangle| is_glass(triangle.source)) {
        let (polygon, normal) = (Polygon::new(triangle.corners()), triangle.normal(Vec3::Y));
        let (middle, size) = (polygon.middle(), polygon.area().sqrt());
        let scale = model.survey.scale_at(middle);
        let step = 1.5 * tolerance.facet(tolerance.is_small(size * size, scale), scale);
        for outward in [normal, -normal].into_iter().filter(|&way| is_outside(partition, regions, model, middle + way * step, way)) {
            // Two-sided glass is often two triangles in one place.
            if let Some(region) = behind(middle, -outward, step, 0.05 * scale)
                && seen.insert((middle / tolerance.facet(false, scale)).round().as_ivec3())
            {
                panes.entry(region).or_default().push((polygon.clone(), outward));
            }
        }
    }

    let mut panes: Vec<_> = panes.into_iter().collect();
    panes.sort_by_key(|&(region, _)| region);
    let separate = |(region, triangles): (u32, Vec<(Polygon, Vec3)>)| {
        let around = |(it, _): &(Polygon, Vec3)| Bounds::around(it.0.clone()).unwrap_or_default().padded(tolerance.rounding);
        let groups = connected(&triangles.iter().map(around).collect::<Vec<_>>(), |_, _| true);
        groups.into_iter().map(move |group| Pane { region, triangles: group.into_iter().map(|at| triangles[at].clone()).collect() })
    };
    panes.into_iter().flat_map(separate).collect()
}

fn is_outside(partition: &Partition, regions: &Regions, _model: Model, point: Vec3, _way: Vec3) -> bool {
    regions.of_cell[partition.bsp.locate(ROOT, point) as usize].is_none()
}
