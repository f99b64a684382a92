//! Volumes, centres and boxes of the spaces, and the triangles around each cabin.

use glam::{DVec3, Vec3};

use super::enclosure::Model;
use super::partition::Cell;
use super::tolerance::Tolerance;
use crate::hull::{BakeOptions, Bounds, Content, Opening, OpeningKind, Space, Volume};

/// The space that some cells make up, in the upright frame.
pub(super) fn space<'a>(cells: impl Iterator<Item = &'a Cell> + Clone, model: Model) -> Space {
    let (volume, moment) = cells.clone().fold((0.0, DVec3::ZERO), |(volume, moment), Cell { measures, .. }| {
        (volume + f64::from(measures.volume), moment + measures.centroid.as_dvec3() * f64::from(measures.volume))
    });
    let frame = model.caster.frame();
    let corners =
        cells.flat_map(|cell| cell.shape.vertices()).map(|corner| frame.transform_point3(corner.as_dvec3()).as_vec3());
    Space {
        capacity: (volume * model.caster.scale().powi(3)) as f32,
        centroid: model.caster.to_upright((moment / volume.max(f64::MIN_POSITIVE)).as_vec3()).into(),
        bounds: Bounds::around(corners).unwrap_or_default(),
        surround: Vec::new(),
    }
}

/// Lists, for each space that has a window, the opaque triangles that bound it or the wall that it is in.
pub(super) fn surround(
    spaces: &mut [Space],
    openings: &[Opening],
    volume: &Volume,
    options: &BakeOptions,
    model: Model,
    tolerance: &Tolerance,
) {
    let mut has_window = vec![false; spaces.len()];
    let windows = openings.iter().filter(|it| matches!(it.kind, OpeningKind::Window | OpeningKind::Glass));
    windows.for_each(|window| has_window[window.space as usize] = true);
    if !has_window.contains(&true) {
        return;
    }
    let glass: foldhash::HashSet<u32> = options.translucent.iter().copied().collect();
    let (caster, frame) = (model.caster, model.caster.frame());
    for triangle in caster.triangles().iter().filter(|triangle| !glass.contains(&triangle.source)) {
        let (corners, normal) = (triangle.corners(), triangle.normal(Vec3::Y));
        let middle = corners.iter().sum::<Vec3>() / 3.0;
        let step = normal * 2.0 * tolerance.facet(true, model.survey.scale_at(middle));
        let is_small = tolerance.is_small(triangle.double_area_normal().length(), model.survey.scale_at(middle));
        let points = [middle].into_iter().chain(corners.map(|corner| corner.lerp(middle, 0.1))).take(if is_small {
            1
        } else {
            4
        });
        for point in points.flat_map(|point| [point + step, point - step]) {
            if let Content::Space(space) = volume.content(frame.transform_point3(point.into()).as_vec3().into())
                && has_window[space]
                && spaces[space].surround.last() != Some(&triangle.source)
            {
                spaces[space].surround.push(triangle.source);
            }
        }
    }
}
