//! Groups the portals between two regions, or between a region and the sea, into separate holes.

use std::collections::BTreeMap;

use glam::Vec3;

use super::enclosure::Model;
use super::portals::Portal;
use super::regions::{Passage, Regions};
use super::tolerance::Tolerance;
use crate::hull::Bounds;

/// Portals are in one sheet if their normals are within 45 degrees.
const SAME_SHEET: f32 = 0.7;

/// A hole that is no crack. Each of its portals faces out of the first region.
pub(super) struct Hole {
    pub inner: u32,
    /// `None` for the sea.
    pub outer: Option<u32>,
    pub portals: Vec<Portal>,
    /// Narrow portals beside it, such as the steps between two facets of its cap.
    pub steps: Vec<Portal>,
}

pub(super) fn find(portals: Vec<Portal>, regions: &Regions, model: Model, tolerance: &Tolerance) -> Vec<Hole> {
    let mut between: BTreeMap<(u32, Option<u32>), Vec<Portal>> = BTreeMap::new();
    for mut portal in portals {
        let mut sides = portal.cells.map(|cell| regions.of_cell[cell as usize]);
        if sides[0] < sides[1] {
            (sides, portal.cells, portal.normal) = ([sides[1], sides[0]], [portal.cells[1], portal.cells[0]], -portal.normal);
        }
        // The side of a user's shape keeps the sea out as a wall does.
        let is_on_shape = || sides[1].is_none() && model.shapes.is_near(portal.polygon.middle(), tolerance.crack(model.survey.scale));
        if let Some(inner) = sides[0].filter(|_| sides[0] != sides[1] && !is_on_shape()) {
            between.entry((inner, sides[1])).or_default().push(portal);
        }
    }
    let holes = |((inner, outer), portals): ((u32, Option<u32>), Vec<Portal>)| {
        let reach = 4.0 * tolerance.facet(true, model.survey.scale_at(portals[0].polygon.middle()));
        // A crack that runs up to the rim is no part of the open top, so each sheet is judged alone first.
        let sheets = touching(portals, reach, |a, b| a.normal.dot(b.normal) > SAME_SHEET);
        let is_wide = |sheet: &Vec<Portal>| {
            sheet.iter().map(Passage::new).reduce(Passage::join).is_some_and(|whole| !whole.is_crack(model, tolerance))
        };
        let (wide, narrow): (Vec<_>, Vec<_>) = sheets.into_iter().partition(is_wide);
        let narrow = narrow.concat();
        touching(wide.concat(), reach, |_, _| true).into_iter().filter_map(move |portals| {
            let whole = portals.iter().map(Passage::new).reduce(Passage::join)?;
            let near = whole.bounds.padded(reach);
            let steps = narrow.iter().filter(|it| near.holds(it.polygon.middle().into())).cloned().collect();
            (!tolerance.is_speck(whole.area, model.survey.scale_at(near.centre().into()))).then_some(Hole { inner, outer, portals, steps })
        })
    };
    between.into_iter().flat_map(holes).collect()
}

fn touching(portals: Vec<Portal>, reach: f32, is_alike: impl Fn(&Portal, &Portal) -> bool) -> Vec<Vec<Portal>> {
    let around = |portal: &Portal| portal.polygon.bounds().padded(reach / 2.0);
    let groups = connected(&portals.iter().map(around).collect::<Vec<_>>(), |a, b| is_alike(&portals[a], &portals[b]));
    let mut portals: Vec<Option<Portal>> = portals.into_iter().map(Some).collect();
    groups.into_iter().map(|group| group.into_iter().filter_map(|at| portals[at].take()).collect()).collect()
}

/// The connected groups of boxes that meet and pass a test, by sweeping along the longest axis.
pub(super) fn connected(boxes: &[Bounds], is_linked: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let whole = boxes.iter().copied().reduce(Bounds::union).unwrap_or_default();
    let axis = Vec3::from(whole.size()).max_position();
    let mut order: Vec<usize> = (0..boxes.len()).collect();
    order.sort_by(|&a, &b| boxes[a].min[axis].total_cmp(&boxes[b].min[axis]));
    let mut parents: Vec<usize> = (0..boxes.len()).collect();
    let root = |parents: &mut [usize], mut at: usize| {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    };
    for (rank, &a) in order.iter().enumerate() {
        for &b in order[rank + 1..].iter().take_while(|&&b| boxes[b].min[axis] <= boxes[a].max[axis]) {
            if boxes[a].meets(&boxes[b]) && is_linked(a, b) {
                let [a, b] = [a, b].map(|at| root(&mut parents, at));
                parents[a.max(b)] = a.min(b);
            }
        }
    }
    let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    (0..boxes.len()).for_each(|at| groups.entry(root(&mut parents, at)).or_default().push(at));
    groups.into_values().collect()
}
