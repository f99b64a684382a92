//! Groups the portals between two regions, or between a region and the sea, into separate holes.

use std::collections::BTreeMap;

use glam::Vec3;

use super::enclosure::{Enclosure, Model};
use super::groups::connected;
use super::portals::Portal;
use super::rays::Rays;
use super::regions::{Passage, Regions};
use super::tolerance::Tolerance;

/// Portals are in one sheet if their normals are within 45 degrees.
const SAME_SHEET: f32 = 0.7;

/// A hole with less than this share of the area of one that it lies at is a splinter of that one's cap.
const SPLINTER_SHARE: f32 = 0.01;

/// A hole at a crack is part of it, unless its side is this many times the crack's width.
const CRACK_END: f32 = 2.5;

/// A hole is checked with rays if it is smaller than a square with this share of the scale as its side.
const DOUBTFUL_SIDE: f32 = 0.04;

/// On a flat model, it is checked if its side is under this share of its region's thickness.
const SPECK_SIDE: f32 = 0.3;

/// The scale of a region, in its thicknesses.
const ROOM_SCALE: f32 = 10.0;

/// A hairline is narrower than this share of the side of a square with its area.
const HAIRLINE_ASPECT: f32 = 0.15;

/// A hole that is no crack. Each of its portals faces out of the first region.
pub(super) struct Hole {
    pub inner: u32,
    /// `None` for the sea.
    pub outer: Option<u32>,
    pub portals: Vec<Portal>,
    /// Narrow portals beside it, such as the steps between two facets of its cap.
    pub steps: Vec<Portal>,
}

impl Hole {
    pub fn area(&self) -> f32 {
        self.portals.iter().map(|portal| portal.area).sum()
    }

    fn largest_portal(&self) -> Option<&Portal> {
        self.portals.iter().max_by(|a, b| a.area.total_cmp(&b.area))
    }
}

pub(super) fn find(portals: Vec<Portal>, regions: &Regions, model: Model, tolerance: &Tolerance) -> Vec<Hole> {
    let mut between: BTreeMap<(u32, Option<u32>), Vec<Portal>> = BTreeMap::new();
    for mut portal in portals {
        let mut sides = portal.cells.map(|cell| regions.of_cell[cell as usize]);
        if sides[0] < sides[1] {
            (sides, portal.cells, portal.normal) =
                ([sides[1], sides[0]], [portal.cells[1], portal.cells[0]], -portal.normal);
        }
        // The side of a user's shape keeps the sea out as a wall does.
        let is_on_shape = || {
            sides[1].is_none() && model.shapes.is_near(portal.polygon.middle(), tolerance.crack(model.estimate.scale))
        };
        if let Some(inner) = sides[0].filter(|_| sides[0] != sides[1] && !is_on_shape()) {
            between.entry((inner, sides[1])).or_default().push(portal);
        }
    }
    let holes = |((inner, outer), portals): ((u32, Option<u32>), Vec<Portal>)| {
        let scale = model.estimate.scale_at(portals[0].polygon.middle());
        let reach = (4.0 * tolerance.facet(true, scale)).max(tolerance.crack(scale) / 2.0);
        // Rounding leaves hairlines along the edges of planes, which would make a port look like a long crack.
        let is_hairline =
            |it: &Portal| it.polygon.width() < (2.0 * tolerance.seam(scale)).min(HAIRLINE_ASPECT * it.area.sqrt());
        let (hairlines, portals): (Vec<_>, Vec<_>) = portals.into_iter().partition(is_hairline);
        // A crack that runs up to the rim is no part of the open top, so each sheet is judged alone first.
        let sheets = touching(portals, reach, |a, b| a.normal.dot(b.normal) > SAME_SHEET);
        let thickness = [Some(inner), outer].into_iter().flatten().map(|it| regions.list[it as usize].thickness());
        let room = (ROOM_SCALE * thickness.fold(f32::MAX, f32::min)).min(model.estimate.scale);
        let is_wide = |sheet: &Vec<Portal>| {
            sheet.iter().map(Passage::new).reduce(Passage::join).is_some_and(|whole| {
                // A nook beside it does not make a crack in a large room a hole.
                !(whole.is_crack(model, tolerance) || tolerance.is_flat && whole.is_crack_at(room, tolerance))
            })
        };
        let (wide, narrow): (Vec<_>, Vec<_>) = sheets.into_iter().partition(is_wide);
        let (narrow, mut holes) = (narrow.concat(), Vec::<(Passage, Hole)>::new());
        let whole = |portals: Vec<Portal>| Some((portals.iter().map(Passage::new).reduce(Passage::join)?, portals));
        let mut groups: Vec<_> = touching(wide.concat(), reach, |_, _| true).into_iter().filter_map(whole).collect();
        groups.sort_by(|a, b| b.0.area.total_cmp(&a.0.area));
        for (whole, portals) in groups {
            let near = whole.bounds.padded(reach);
            let is_parent = |(large, _): &&mut (Passage, Hole)| {
                whole.area < (SPLINTER_SHARE * large.area).min(tolerance.splinter_area(scale))
                    && large.bounds.meets(&near)
            };
            // The end of a crack is no longer than it is wide, but it is still that crack.
            let is_its_crack =
                |it: &Portal| whole.area.sqrt() < CRACK_END * it.polygon.width() && it.polygon.bounds().meets(&near);
            if let Some((_, hole)) = holes.iter_mut().find(is_parent) {
                hole.steps.extend(portals);
            } else if !tolerance.is_speck(whole.area, model.estimate.scale_at(near.centre().into()))
                && !narrow.iter().any(is_its_crack)
            {
                let steps = narrow
                    .iter()
                    .chain(&hairlines)
                    .filter(|it| near.holds(it.polygon.middle().into()))
                    .cloned()
                    .collect();
                holes.push((whole, Hole { inner, outer, portals, steps }));
            }
        }
        holes.into_iter().map(|(_, hole)| hole)
    };
    let mut rule = Enclosure::new(model.unplugged());
    let is_real = |hole: &Hole| {
        if tolerance.is_flat {
            parts_air_from_sea(hole, regions, &mut rule, tolerance)
        } else {
            leads_in(hole, &mut rule.rays, model)
        }
    };
    between.into_iter().flat_map(holes).filter(is_real).collect()
}

/// On a flat model, a crack may leave a speck of sea inside the hull, or one of air outside it. Neither is a hole.
fn parts_air_from_sea(hole: &Hole, regions: &Regions, rule: &mut Enclosure, tolerance: &Tolerance) -> bool {
    let Some(portal) = hole.largest_portal() else { return false };
    let (middle, side, room) =
        (portal.polygon.middle(), hole.area().sqrt(), regions.list[hole.inner as usize].thickness());
    if hole.outer.is_some() || portal.is_plugged || side > SPECK_SIDE * room {
        return true;
    }
    let step = portal.normal * side.max(2.0 * tolerance.crack(rule.model.estimate.scale_at(middle)));
    rule.model.caster.sees(middle - step, middle + step) && rule.is_dry(middle - step) && !rule.is_dry(middle + step)
}

/// On a curved model a region may reach a little past a wall that got no plane. Its edge there is no hole.
fn leads_in(hole: &Hole, rays: &mut Rays, model: Model) -> bool {
    let Some(portal) = hole.largest_portal() else { return false };
    let (middle, (u, v)) = (portal.polygon.middle(), portal.normal.any_orthonormal_pair());
    let reach = DOUBTFUL_SIDE * model.estimate.scale;
    let is_way_in = |aside: Vec3| {
        let way = (aside - portal.normal) * reach;
        let clear = model.caster.first_hit(middle, way, 1.0).map_or(1.0, |hit| 0.7 * hit.distance);
        rays.is_sheltered(middle + way * clear)
    };
    hole.outer.is_some() || hole.area() > reach * reach || [Vec3::ZERO, u, v, -u, -v].into_iter().any(is_way_in)
}

fn touching(portals: Vec<Portal>, reach: f32, is_alike: impl Fn(&Portal, &Portal) -> bool) -> Vec<Vec<Portal>> {
    let around = |portal: &Portal| portal.polygon.bounds().padded(reach / 2.0);
    let groups = connected(&portals.iter().map(around).collect::<Vec<_>>(), |a, b| is_alike(&portals[a], &portals[b]));
    let mut portals: Vec<Option<Portal>> = portals.into_iter().map(Some).collect();
    groups.into_iter().map(|group| group.into_iter().filter_map(|at| portals[at].take()).collect()).collect()
}
