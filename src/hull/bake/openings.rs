//! Describes each hole and pane of a space: its kind, outline, area and sill.

use glam::{DAffine3, Vec3};
use rayon::prelude::*;

use super::enclosure::Model;
use super::glass::Pane;
use super::holes::Hole;
use super::outline;
use super::regions::Regions;
use super::tolerance::Tolerance;
use crate::hull::bsp::Polygon;
use crate::hull::{Content, Mesh, Opening, OpeningKind};

/// A cap faces up, or down, if its normal has this much in that direction.
pub(in crate::hull) const UPWARD: f32 = 0.6;
/// A hole is an open top if this share of it faces up.
pub(in crate::hull) const TOP_SHARE: f32 = 0.2;
/// Any other is an open end, and no window, if it has this share of its space's cross-section.
pub(in crate::hull) const END_SHARE: f32 = 0.45;
/// The most points in an outline.
const RIM_POINTS: usize = 200;

/// An opening in the bake's frame.
pub(in crate::hull) struct Cap {
    pub space: u32,
    pub beyond: Option<u32>,
    pub kind: OpeningKind,
    /// Each with the unit normal out of the space.
    pub polygons: Vec<(Polygon, Vec3)>,
}

/// The holes that lead from a space to another or to the sea, each with its cap.
pub(super) fn of_holes<'a>(holes: &'a [Hole], regions: &Regions, contents: &[Content]) -> Vec<(&'a Hole, Cap)> {
    holes.iter().filter_map(|hole| Some((hole, Cap::of_hole(hole, regions, contents)?))).collect()
}

/// The panes that have a space behind them.
pub(super) fn of_panes(panes: Vec<Pane>, contents: &[Content]) -> Vec<Cap> {
    panes.into_iter().filter_map(|pane| Cap::of_pane(pane, contents)).collect()
}

/// In the upright frame, largest first.
pub(super) fn describe<'a>(caps: impl Iterator<Item = &'a Cap>, model: Model, tolerance: &Tolerance) -> Vec<Opening> {
    let describe = |cap: &Cap| cap.describe_in(model.caster.frame(), tolerance.seam(cap.scale(model)));
    let mut openings: Vec<Opening> = Vec::from_iter(caps).into_par_iter().map(describe).collect();
    openings.sort_by(|a, b| b.area.total_cmp(&a.area));
    openings
}

impl Cap {
    /// `None` unless the hole leads from a space to another, or to the sea.
    fn of_hole(hole: &Hole, regions: &Regions, contents: &[Content]) -> Option<Self> {
        let sides = [Some(hole.inner), hole.outer].map(|side| side.map_or(Content::Sea, |it| contents[it as usize]));
        let (space, beyond, sign) = match sides {
            [Content::Space(a), Content::Space(b)] => (a.max(b), Some(a.min(b) as u32), if a > b { 1.0 } else { -1.0 }),
            [Content::Space(space), Content::Sea] => (space, None, 1.0),
            [Content::Sea, Content::Space(space)] => (space, None, -1.0),
            _ => return None,
        };
        let polygons: Vec<_> =
            hole.portals.iter().map(|portal| (portal.polygon.clone(), portal.normal * sign)).collect();
        let area = |test: fn(Vec3) -> bool| polygons.iter().filter(|it| test(it.1)).map(|it| it.0.area()).sum::<f32>();
        let facing: Vec3 = polygons.iter().map(|(polygon, normal)| normal.abs() * polygon.area()).sum();
        let region = &regions.list[if sign > 0.0 { hole.inner } else { hole.outer? } as usize];
        let kind = match beyond {
            Some(_) => OpeningKind::Doorway,
            None if area(|normal| normal.y > UPWARD) > TOP_SHARE * area(|_| true) => OpeningKind::Top,
            None if facing.dot(region.bounds.size().into()) > END_SHARE * region.volume => OpeningKind::End,
            None => OpeningKind::Window,
        };
        Some(Self { space: space as u32, beyond, kind, polygons })
    }

    fn of_pane(pane: Pane, contents: &[Content]) -> Option<Self> {
        let Content::Space(space) = contents[pane.region as usize] else { return None };
        Some(Self { space: space as u32, beyond: None, kind: OpeningKind::Glass, polygons: pane.triangles })
    }

    pub(super) fn scale(&self, model: Model) -> f32 {
        model.estimate.scale_at(self.polygons[0].0.middle())
    }

    /// In the upright frame, given the map to it, and how far apart two of the cap's polygons may lie.
    pub fn describe_in(&self, frame: DAffine3, seam: f32) -> Opening {
        let weighted = self.polygons.iter().map(|(polygon, normal)| (polygon.area(), polygon.centroid(), *normal));
        let (area, moment, facing) = weighted.fold((0.0, Vec3::ZERO, Vec3::ZERO), |sum, (area, centroid, normal)| {
            (sum.0 + area, sum.1 + centroid * area, sum.2 + normal * area)
        });
        let normal = facing.normalize_or(Vec3::Y);
        let parts = outline::around(self.polygons.iter().map(|it| &it.0), normal, seam);
        let rim = parts.first().and_then(|part| outline::thin(&part[..1], RIM_POINTS, seam).pop());

        let upright = |point: Vec3| frame.transform_point3(point.into()).as_vec3().to_array();
        let mut pane = Mesh::default();
        for (polygon, normal) in &self.polygons {
            let mut corners = polygon.0.clone();
            if polygon.area_normal().dot(*normal) < 0.0 {
                corners.reverse();
            }
            pane.add_fan(corners.into_iter().map(upright));
        }
        Opening {
            space: self.space,
            beyond: self.beyond,
            kind: self.kind,
            centre: upright(moment / area.max(f32::MIN_POSITIVE)),
            normal: frame.transform_vector3(normal.into()).normalize().as_vec3().into(),
            area: (f64::from(area) * frame.matrix3.x_axis.length_squared()) as f32,
            sill: pane.positions.iter().map(|point| point[1]).fold(f32::MAX, f32::min),
            rim: rim.unwrap_or_else(|| self.polygons[0].0.0.to_vec()).into_iter().map(upright).collect(),
            pane,
        }
    }
}
