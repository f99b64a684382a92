//! A flat lid and a sheer lid for each open top.
//!
//! The outline comes from a slice through the field, and is then moved onto the triangles, since a
//! lid on a wall with no thickness has no room for error.

use glam::{Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::outline::{self, Slice, Station};
use super::patches::Patch;
use super::region::Region;
use crate::hull::Mesh;

/// The most points in one outline, and in all together.
const MOST_POINTS: [usize; 2] = [250, 400];
/// An open top smaller than this share of the largest gets no lid.
const LEAST_SHARE: f32 = 0.01;
/// A dip that comes nearer the floor than this share of the depth is a doorway, not the rim.
const DOORWAY_SHARE: f32 = 0.3;

/// The lids of one open top, in grid points.
pub(super) struct Lid {
    pub space: u8,
    pub height: f32,
    pub floor: f32,
    pub area: f32,
    pub centre: Vec3,
    pub flat: Mesh,
    pub sheer: Mesh,
    pub rim: Vec<Vec3>,
}

/// Open tops that share a lid, such as the parts on both sides of a thwart.
struct Basin {
    space: u8,
    spill: f32,
    columns: Vec<Vec3>,
    floors: Vec<f32>,
}

/// Largest first.
pub(super) fn find(region: &Region, patches: &[&Patch]) -> Vec<Lid> {
    let mut parts: Vec<Basin> = patches.iter().map(|patch| Basin::new(region, patch)).collect();
    let largest = parts.iter().map(|part| part.columns.len()).max().unwrap_or(0);
    parts.retain(|part| part.columns.len() as f32 >= LEAST_SHARE * largest as f32);
    parts.sort_by(|a, b| a.spill.total_cmp(&b.spill));

    let mut basins: Vec<(Basin, Slice)> = Vec::new();
    for mut part in parts {
        let floor = quantile(part.floors.clone(), 0.5);
        let joins = |(basin, slice): &&mut (Basin, Slice)| {
            let covered = part.columns.iter().filter(|&&column| slice.holds(column)).count();
            let sizeable = 4 * basin.columns.len() > part.columns.len() || part.spill - basin.spill < 1.0;
            basin.space == part.space && floor < basin.spill && 2 * covered > part.columns.len() && sizeable
        };
        if let Some((basin, _)) = basins.iter_mut().find(joins) {
            basin.columns.append(&mut part.columns);
            basin.floors.append(&mut part.floors);
        } else {
            let slice = part.slice(region, part.spill);
            basins.push((part, slice));
        }
    }

    let weight = |basin: &Basin| (basin.columns.len() as f32).sqrt();
    let total: f32 = basins.iter().map(|(basin, _)| weight(basin)).sum();
    let budget = |basin: &Basin| ((MOST_POINTS[1] as f32 * weight(basin) / total) as usize).clamp(6, MOST_POINTS[0]);
    let mut lids: Vec<Lid> = basins.par_iter().filter_map(|(basin, _)| basin.lid(region, budget(basin))).collect();
    lids.sort_by(|a, b| b.area.total_cmp(&a.area));
    lids
}

impl Basin {
    fn new(region: &Region, patch: &Patch) -> Self {
        let columns: Vec<Vec3> = patch.tops.iter().map(|top| top.point).collect();
        let floors: Vec<f32> = patch.tops.iter().map(|top| top.floor).collect();
        let height = |share| quantile(columns.iter().map(|column| column.y).collect(), share);
        // The enclosed region hangs from the rim, so its top is lowest where the rim is.
        let (lowest, typical, floor) = (height(0.002), height(0.5), quantile(floors.clone(), 0.25));
        let spill = if lowest - floor < DOORWAY_SHARE * (typical - floor) { height(0.15) } else { lowest };
        let deepest = patch.tops.iter().max_by(|a, b| (a.point.y - a.floor).total_cmp(&(b.point.y - b.floor)));
        let space = deepest.map_or(0, |top| region.labels[region.grid.nearest(top.point)]);
        Self { space, spill, columns, floors }
    }

    fn slice(&self, region: &Region, height: f32) -> Slice {
        Slice::new(&region.grid, &region.field, height, self.columns.iter().copied())
    }

    fn lid(&self, region: &Region, budget: usize) -> Option<Lid> {
        let walls = Walls(region);
        let outline = |height: f32| {
            let mut loops = self.slice(region, height).loops();
            loops.sort_by_key(|stations| std::cmp::Reverse(stations.len()));
            let longest = loops.first().map_or(0, Vec::len);
            loops.retain(|stations| stations.len() * 12 > longest);
            loops
        };
        let gaps = |height: f32| outline(height).iter().flatten().filter(|at| walls.touch(at).is_none()).count();

        // The highest level at which the walls are as whole as they are a little further down.
        let floor = quantile(self.floors.clone(), 0.75).min(self.spill);
        let (mut low, mut high) = (self.spill - (0.5 * (self.spill - floor)).clamp(0.3, 1.0), self.spill + 0.3);
        let whole = gaps(low);
        for _ in 0..5 {
            let middle = low.midpoint(high);
            *if gaps(middle) <= whole { &mut low } else { &mut high } = middle;
        }
        let height = low - 0.01;

        let loops = outline(height);
        let flat: Vec<Vec<Station>> = loops.iter().map(|stations| walls.snap(stations)).collect();
        let sheer: Vec<Vec<Station>> = loops.iter().map(|stations| walls.snap(&walls.climb(stations))).collect();
        let sheer = outline::thin(&sheer, budget);
        Some(Lid {
            space: self.space,
            height,
            floor,
            area: self.columns.len() as f32,
            centre: (self.columns.iter().sum::<Vec3>() / self.columns.len() as f32).with_y(height),
            flat: outline::span(&outline::thin(&flat, budget)),
            sheer: outline::span(&sheer),
            rim: sheer.into_iter().next()?,
        })
    }
}

struct Walls<'a>(&'a Region<'a>);

impl Walls<'_> {
    /// The outer face of the wall within a cell or so of a station, and that face's normal.
    fn touch(&self, station: &Station) -> Option<(Vec3, Vec3)> {
        const REACH: f32 = 1.2;
        let Region { caster, grid, .. } = self.0;
        let from = station.point + station.outward * REACH;
        let hit = caster.first_hit(grid.to_local(from), -station.outward, 2.5 * REACH * grid.cell)?;
        let normal = caster.triangles()[hit.triangle as usize].normal(station.outward);
        Some((from - station.outward * hit.distance / grid.cell, normal))
    }

    /// Moves stations onto the walls, and adds the corners between them.
    fn snap(&self, stations: &[Station]) -> Vec<Station> {
        let on_wall = |station: &Station| match self.touch(station) {
            Some((point, normal)) => Station { point, outward: normal.with_y(0.0).normalize_or(station.outward) },
            None => *station,
        };
        let snapped: Vec<Station> = stations.iter().map(on_wall).collect();
        let mut corners = Vec::new();
        for (a, b) in outline::sides(&snapped) {
            corners.push(*a);
            let along = a.outward.xz().perp().extend(0.0).xzy();
            let step = (b.point - a.point).dot(b.outward) / along.dot(b.outward);
            let corner = Station {
                point: (a.point + along * step).with_y(a.point.y.min(b.point.y)),
                outward: (a.outward + b.outward).normalize_or_zero(),
            };
            let is_between = step > 0.0 && step < 4.0 && (b.point - corner.point).dot(b.point - a.point) > 0.0;
            let is_on_wall = |(point, _): (Vec3, Vec3)| point.distance(corner.point) < 0.05;
            if is_between && (self.touch(&corner).is_some_and(is_on_wall) || a.outward.dot(b.outward) < 0.0) {
                corners.push(corner);
            }
        }
        corners
    }

    /// Follows the wall up from each station to its top.
    fn climb(&self, stations: &[Station]) -> Vec<Station> {
        const STEP: f32 = 0.5;
        /// Anything narrower than twice this many stations, such as a rowlock, is not the rim.
        const NARROW: usize = 4;
        let path = |start: &Station| {
            let (mut path, mut step) = (vec![*start], STEP);
            while let (Some(&last), true) = (path.last(), step > STEP / 32.0) {
                let above = Station { point: last.point + Vec3::Y * step, ..last };
                // A wall that leans far inward has become a deck.
                let is_wall = |&(point, _): &(Vec3, Vec3)| (point - start.point).dot(start.outward) > -2.5;
                match self.touch(&above).filter(is_wall) {
                    Some((point, _)) if point.y < self.0.grid.size.y as f32 + 24.0 => {
                        path.push(Station { point, ..last });
                    }
                    _ => step /= 2.0,
                }
            }
            path
        };
        let paths: Vec<Vec<Station>> = stations.iter().map(path).collect();
        let count = paths.len();
        let smooth = |heights: Vec<f32>, pick: fn(f32, f32) -> f32| -> Vec<f32> {
            let near = |at: usize| (0..=2 * NARROW).map(move |step| (at + step + NARROW * (count - 1)) % count);
            (0..count).map(|at| near(at).map(|other| heights[other]).fold(heights[at], pick)).collect()
        };
        let tops = paths.iter().map(|path| path[path.len() - 1].point.y).collect();
        let rim = smooth(smooth(tops, f32::min), f32::max);
        let stop = |(path, top): (&Vec<Station>, f32)| path[path.partition_point(|at| at.point.y <= top).max(1) - 1];
        paths.iter().zip(rim).map(stop).collect()
    }
}

/// `values` must not be empty.
fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    let index = (share * (values.len() - 1) as f32) as usize;
    *values.select_nth_unstable_by(index, f32::total_cmp).1
}
