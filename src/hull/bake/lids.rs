//! A flat lid and a sheer lid for each open top.

use glam::Vec3;
use rayon::prelude::*;

use super::outline::{self, Slice, Station};
use super::patches::Patch;
use super::region::Region;
use super::sides::Top;
use super::walls::Walls;
use crate::hull::escape::Escape;
use crate::hull::{Mesh, Volume};

const MOST_LIDS: usize = 16;
/// The most points in one outline, and in all together.
const MOST_POINTS: [usize; 2] = [250, 400];
/// Every so many columns along each axis are sounded.
const SOUNDING_SPACING: u32 = 3;
/// A well with less than this share of the largest one's soundings gets no lid.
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

/// A column that is open to the sky and dry from its floor up to `point`.
#[derive(Clone, Copy)]
struct Sounding {
    point: Vec3,
    floor: f32,
    space: u8,
}

/// The soundings that one lid covers, on both sides of any thwart.
struct Well {
    soundings: Vec<Sounding>,
    /// The lowest point of the rim.
    height: f32,
}

/// The one over the most room comes first. The tops that belong to `in_walls` get none.
pub(super) fn find(region: &Region, in_walls: &[Patch]) -> Vec<Lid> {
    let mut is_open = vec![true; region.tops.len()];
    in_walls.iter().flat_map(|patch| &patch.tops).for_each(|&top| is_open[top] = false);
    let mut soundings =
        sound(region, region.tops.iter().zip(is_open).filter_map(|(top, is_open)| is_open.then_some(top)));
    soundings.sort_by(|a, b| (b.point.y - b.floor).total_cmp(&(a.point.y - a.floor)));
    let least = (LEAST_SHARE * soundings.len() as f32).max(3.0) as usize;
    let mut wells = Vec::new();
    for _ in 0..4 * MOST_LIDS {
        let Some(&deepest) = soundings.first() else { break };
        let level = deepest.floor.midpoint(deepest.point.y).max(deepest.point.y - 1.0);
        let slice = Slice::new(&region.grid, &region.field, level, [deepest.point].into_iter());
        let mut members = vec![soundings.remove(0)];
        let joins = |it: &mut Sounding| it.space == deepest.space && it.floor < level && slice.holds(it.point);
        members.extend(soundings.extract_if(.., joins));
        if members.len() >= least {
            let mut well = Well::new(region, members);
            let lid = well.slice(region, well.height);
            let is_in_well = |it: &Sounding| it.space == deepest.space && lid.holds(it.point);
            well.soundings.extend(soundings.extract_if(.., |it| is_in_well(it) && it.floor < well.height));
            // Benches and the like, at about the lid's height, need none of their own.
            let is_at_lid = |it: &Sounding| it.floor <= well.height + 0.5 && it.point.y >= well.height - 1.0;
            let is_just_above = |it: &Sounding| is_in_well(it) && it.point.y <= well.height + 3.0;
            soundings.retain(|it| !(is_at_lid(it) && lid.holds(it.point) || is_just_above(it)));
            wells.push(well);
        }
    }
    let capacity = |well: &Well| well.soundings.iter().map(|it| (well.height - it.floor).max(0.0)).sum::<f32>();
    wells.sort_by(|a, b| capacity(b).total_cmp(&capacity(a)));
    wells.truncate(MOST_LIDS);

    let weight = |well: &Well| (well.soundings.len() as f32).sqrt();
    let total: f32 = wells.iter().map(weight).sum();
    let budget = |well: &Well| ((MOST_POINTS[1] as f32 * weight(well) / total) as usize).clamp(6, MOST_POINTS[0]);
    wells.par_iter().filter_map(|well| well.lid(region, budget(well))).collect()
}

/// An open top also spreads over side decks and other half-sheltered places. A lid belongs only
/// over what must be dry, unless the boat is so open that nothing must.
fn sound<'a>(region: &Region, tops: impl Iterator<Item = &'a Top>) -> Vec<Sounding> {
    let grid = &region.grid;
    let is_sounded =
        |top: &&Top| [top.point.x, top.point.z].iter().all(|&at| (at as u32).is_multiple_of(SOUNDING_SPACING));
    let sounding = |top: &Top| {
        let space = region.members[if top.floor < top.point.y.floor() { top.edge.low } else { grid.high(top.edge) }];
        (space != Volume::NO_SPACE).then_some(Sounding { point: top.point, floor: top.floor, space })
    };
    let loose: Vec<Sounding> = tops.filter(is_sounded).filter_map(sounding).collect();
    let strict = Escape::map(region.caster, &loose, |escape, loose| {
        let mut is_dry = |height: f32| escape.must_be_dry(grid.to_local(loose.point.with_y(height)));
        // Most columns are dry to the top, or nearly.
        let depth = loose.point.y - loose.floor;
        let drops = (0..).map(|step| 0.15 * 2f32.powi(step)).take_while(|&drop| drop < depth);
        let height = drops.chain([0.9 * depth]).map(|drop| loose.point.y - drop).find(|&height| is_dry(height))?;
        Some(Sounding { point: loose.point.with_y(height), ..*loose })
    });
    let strict: Vec<Sounding> = strict.into_iter().flatten().collect();
    if strict.is_empty() { loose.into_iter().filter(|it| it.point.y - it.floor > 4.0).collect() } else { strict }
}

impl Well {
    /// The rim is the highest level at which the walls are about as whole as they ever are.
    fn new(region: &Region, soundings: Vec<Sounding>) -> Self {
        const LEVELS: usize = 12;
        let top = quantile(soundings.iter().map(|it| it.point.y), 0.75) + 0.5;
        let floor = quantile(soundings.iter().map(|it| it.floor), 0.5).min(top);
        let well = Self { soundings, height: top };
        let gaps = |height: f32| {
            let loops = well.outline(region, height);
            let gaps = loops.iter().flatten().filter(|station| Walls(region).touch(station).is_none()).count();
            if loops.is_empty() { usize::MAX / 4 } else { gaps }
        };

        let step = (1.0 - DOORWAY_SHARE) * (top - floor) / LEVELS as f32;
        let counts: Vec<usize> = (0..=LEVELS).into_par_iter().map(|level| gaps(top - step * level as f32)).collect();
        // A ray may miss the very tip of a sharp bow.
        let allowed = 2 * counts.iter().min().unwrap_or(&0) + 2;
        let mut low = top - step * counts.iter().take_while(|&&count| count > allowed).count() as f32;
        let mut high = (low + step).min(top);
        while high - low > 0.02 {
            let middle = low.midpoint(high);
            *if gaps(middle) <= allowed { &mut low } else { &mut high } = middle;
        }
        Self { height: low - 0.01, ..well }
    }

    fn slice(&self, region: &Region, height: f32) -> Slice {
        Slice::new(&region.grid, &region.field, height, self.soundings.iter().map(|it| it.point))
    }

    /// Longest first.
    fn outline(&self, region: &Region, height: f32) -> Vec<Vec<Station>> {
        let mut loops = self.slice(region, height).loops();
        loops.sort_by_key(|stations| std::cmp::Reverse(stations.len()));
        let longest = loops.first().map_or(0, Vec::len);
        loops.retain(|stations| stations.len() * 12 > longest);
        loops
    }

    fn lid(&self, region: &Region, budget: usize) -> Option<Lid> {
        let walls = Walls(region);
        let loops = self.outline(region, self.height);
        let flat: Vec<Vec<Station>> = loops.iter().map(|stations| walls.snap(stations)).collect();
        let sheer: Vec<Vec<Station>> = loops.iter().map(|stations| walls.snap(&walls.climb(stations))).collect();
        let sheer = outline::thin(&sheer, budget);
        let count = self.soundings.len() as f32;
        Some(Lid {
            space: self.soundings[0].space,
            height: self.height,
            floor: quantile(self.soundings.iter().map(|it| it.floor), 0.01).min(self.height),
            area: count * SOUNDING_SPACING.pow(2) as f32,
            centre: (self.soundings.iter().map(|it| it.point).sum::<Vec3>() / count).with_y(self.height),
            flat: outline::span(&outline::thin(&flat, budget)),
            sheer: outline::span(&sheer),
            rim: sheer.into_iter().next()?,
        })
    }
}

/// `values` must not be empty.
fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let index = (share * (values.len() - 1) as f32) as usize;
    *values.select_nth_unstable_by(index, f32::total_cmp).1
}
