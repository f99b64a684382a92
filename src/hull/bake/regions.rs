//! Joins dry cells into regions that only a doorway, a crack or a wall keeps apart.
//!
//! This is agglomerative clustering, widest passage first. Two regions are one if the passage between them is most of
//! the cross-section of either. A doorway is far smaller than the rooms on both sides, so it is left.

use std::collections::BinaryHeap;

use foldhash::HashMap;
use glam::Vec3;

use super::enclosure::Model;
use super::partition::Cell;
use super::portals::Portal;
use super::tolerance::Tolerance;
use crate::hull::Bounds;
use crate::hull::bsp::{Bsp, NodeId};

/// A passage is no doorway if it has this share of a region's cross-section. A door in a small bulkhead has 0.25.
const OPEN_SHARE: f32 = 0.55;
/// One with a plug is a doorway unless it has this share, as it does of its own tunnel through a thick wall.
const TUNNEL_SHARE: f32 = 0.8;
/// A region is an alcove of its neighbour if it is thinner than this share of the side of the hole between them.
/// A cabin is half as thick as the side of its doorway, in the sense of [`Region::thickness`].
const ALCOVE_DEPTH: f32 = 0.3;
/// On a flat model, the hole must also have this share of its cross-section. A large hatch has 0.2.
const ALCOVE_SHARE: f32 = 0.33;
/// So it is if it is thinner than this share of the neighbour, as a locker under a thwart is.
const NOOK_SHARE: f32 = 0.1;
/// What the area of a portal with a plug counts for. It is judged after all others.
const PLUGGED_PRIORITY: f32 = 1e-6;

#[derive(Clone, Debug)]
pub(super) struct Region {
    pub volume: f32,
    /// Of its whole boundary.
    pub area: f32,
    /// Half of that area as seen along each axis, which is the shadow of a convex region.
    shadows: Vec3,
    pub bounds: Bounds,
    /// Its largest cell, and that cell's volume.
    pub core: (NodeId, f32),
    pub passages: HashMap<u32, Passage>,
}

/// All the portals between two regions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passage {
    pub area: f32,
    /// The area, less where it is a hole in a wall. Then rooms are whole by the time that their doorways are judged.
    priority: f32,
    /// The portals' areas as seen along each axis.
    facing: Vec3,
    widest: f32,
    pub bounds: Bounds,
    /// Whether it reaches up to an open top, as the way round a deckhouse does.
    is_under_sky: bool,
}

pub(super) struct Regions {
    /// For each node of the partition, the index of its region if it is a dry cell.
    pub of_cell: Vec<Option<u32>>,
    pub list: Vec<Region>,
}

impl Region {
    /// Twice the volume over the area: a plank's thickness, and a third of a cube's side.
    pub fn thickness(&self) -> f32 {
        2.0 * self.volume / self.area.max(f32::MIN_POSITIVE)
    }

    fn open_share(&self, passage: &Passage) -> f32 {
        // The mean section is too small for a deck with sheer, and the shadow too large for a sliver at a slant.
        let normal = passage.facing.normalize_or_zero();
        let mean = self.volume / normal.dot(self.bounds.size().into()).max(f32::MIN_POSITIVE);
        passage.area / (0.8 * normal.dot(self.shadows)).min(2.0 * mean).max(mean).max(f32::MIN_POSITIVE)
    }
}

impl Passage {
    pub fn new(portal: &Portal) -> Self {
        Self {
            area: portal.area,
            priority: portal.area
                * if portal.is_plugged { PLUGGED_PRIORITY } else { (1.0 - portal.coverage).clamp(0.2, 1.0).powi(4) },
            facing: portal.normal.abs() * portal.area,
            widest: portal.polygon.width(),
            bounds: portal.polygon.bounds(),
            is_under_sky: false,
        }
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            area: self.area + other.area,
            priority: self.priority + other.priority,
            facing: self.facing + other.facing,
            widest: self.widest.max(other.widest),
            bounds: self.bounds.union(other.bounds),
            is_under_sky: self.is_under_sky || other.is_under_sky,
        }
    }

    fn is_plugged(&self) -> bool {
        self.priority < 100.0 * PLUGGED_PRIORITY * self.area
    }

    /// The share of a region's cross-section from which it is no doorway.
    fn open_share(&self) -> f32 {
        if self.is_plugged() { TUNNEL_SHARE } else { OPEN_SHARE }
    }

    pub fn is_crack(&self, model: Model, tolerance: &Tolerance) -> bool {
        self.is_crack_at(model.estimate.crack_scale_at(self.bounds.centre().into()), tolerance)
    }

    pub fn is_crack_at(&self, scale: f32, tolerance: &Tolerance) -> bool {
        tolerance.is_crack(self.area, Vec3::from(self.bounds.size()).length(), self.widest, scale)
    }
}

impl Regions {
    pub fn new(bsp: &Bsp<Cell>, portals: &[Portal], model: Model, tolerance: &Tolerance) -> Self {
        let mut clusters = Clusters::new(bsp, portals, model, tolerance);
        clusters.join_while(|a, b, passage| a.open_share(passage).max(b.open_share(passage)) >= passage.open_share());
        clusters.join_while(|a, b, passage| {
            let pair = if a.thickness() < b.thickness() { [a, b] } else { [b, a] };
            let ([thin, thick], reach) = (pair.map(Region::thickness), Vec3::from(pair[0].bounds.size()).length());
            let (share, is_shallow) =
                (a.open_share(passage).max(b.open_share(passage)), thin < ALCOVE_DEPTH * passage.area.sqrt());
            let is_alcove = if tolerance.is_flat {
                is_shallow
                    && (share > ALCOVE_SHARE && !passage.is_plugged()
                        || thin < NOOK_SHARE * thick && reach < 8.0 * passage.area.sqrt())
            } else {
                is_shallow || thin < NOOK_SHARE * thick
            };
            share >= passage.open_share() || (passage.is_under_sky || is_alcove) && !passage.is_crack(model, tolerance)
        });
        clusters.finish()
    }
}

/// A union-find forest of regions.
struct Clusters {
    of_cell: Vec<Option<u32>>,
    parents: Vec<u32>,
    regions: Vec<Region>,
}

impl Clusters {
    fn new(bsp: &Bsp<Cell>, portals: &[Portal], model: Model, tolerance: &Tolerance) -> Self {
        let (mut of_cell, mut regions) = (vec![None; bsp.nodes.len()], Vec::new());
        for (id, Cell { shape, measures, .. }) in bsp.leaves().filter(|(_, cell)| cell.is_dry) {
            of_cell[id as usize] = Some(regions.len() as u32);
            let (volume, area) = (measures.volume, measures.area);
            regions.push(Region {
                volume,
                area,
                shadows: measures.shadows,
                bounds: shape.bounds(),
                core: (id, volume),
                passages: HashMap::default(),
            });
        }
        let sides = |portal: &Portal| portal.cells.map(|cell| of_cell[cell as usize]);
        // For each cell, the lowest point of any open top that it has.
        let mut tops = vec![f32::INFINITY; regions.len()];
        for portal in portals {
            if let ([Some(region), None], 0.5..) | ([None, Some(region)], ..-0.5) = (sides(portal), portal.normal.y) {
                tops[region as usize] =
                    portal.polygon.0.iter().fold(tops[region as usize], |low, corner| low.min(corner.y));
            }
        }
        for portal in portals {
            let [Some(a), Some(b)] = sides(portal) else { continue };
            let mut passage = Passage::new(portal);
            passage.is_under_sky = passage.bounds.max[1] + tolerance.rounding >= tops[a as usize].max(tops[b as usize])
                && !portal.is_plugged
                && !passage.is_crack(model, tolerance);
            for (from, to) in [(a, b), (b, a)] {
                regions[from as usize].passages.entry(to).and_modify(|it| *it = it.join(passage)).or_insert(passage);
            }
        }
        Self { of_cell, parents: (0..regions.len() as u32).collect(), regions }
    }

    fn join_while(&mut self, is_one: impl Fn(&Region, &Region, &Passage) -> bool) {
        // The bits of positive floats sort as the floats do.
        let entry = |a: u32, b: u32, passage: &Passage| (passage.priority.to_bits(), a.min(b), a.max(b));
        let pairs = (0..).zip(&self.regions).flat_map(|(a, region)| {
            region.passages.iter().filter(move |(b, _)| a < **b).map(move |(&b, passage)| entry(a, b, passage))
        });
        let mut queue: BinaryHeap<_> = pairs.collect();
        while let Some((priority, a, b)) = queue.pop() {
            let [first, second] = [a, b].map(|region| &self.regions[region as usize]);
            let Some(&passage) = first.passages.get(&b).filter(|it| it.priority.to_bits() == priority) else {
                continue;
            };
            if !is_one(first, second, &passage) {
                continue;
            }
            let [kept, gone] = if first.passages.len() >= second.passages.len() { [a, b] } else { [b, a] };
            self.parents[gone as usize] = kept;
            let passages = std::mem::take(&mut self.regions[gone as usize].passages);
            let (other, region) = (self.regions[gone as usize].clone(), &mut self.regions[kept as usize]);
            region.volume += other.volume;
            region.area = (region.area + other.area - 2.0 * passage.area).max(region.area.min(other.area));
            region.shadows += other.shadows - passage.facing;
            region.bounds = region.bounds.union(other.bounds);
            region.core = if other.core.1 > region.core.1 { other.core } else { region.core };
            region.passages.remove(&gone);
            for (neighbour, passage) in passages.into_iter().filter(|&(neighbour, _)| neighbour != kept) {
                let entry_of_kept = self.regions[kept as usize].passages.entry(neighbour);
                let joined = *entry_of_kept.and_modify(|it| *it = it.join(passage)).or_insert(passage);
                let theirs = &mut self.regions[neighbour as usize].passages;
                theirs.remove(&gone);
                theirs.insert(kept, joined);
                queue.push(entry(kept, neighbour, &joined));
            }
        }
    }

    fn root(&mut self, mut region: u32) -> u32 {
        while self.parents[region as usize] != region {
            self.parents[region as usize] = self.parents[self.parents[region as usize] as usize];
            region = self.parents[region as usize];
        }
        region
    }

    fn finish(mut self) -> Regions {
        let roots: Vec<u32> = (0..self.regions.len() as u32).map(|region| self.root(region)).collect();
        let (mut numbers, mut list) = (vec![0; roots.len()], Vec::new());
        for (index, region) in self.regions.into_iter().enumerate().filter(|&(index, _)| roots[index] == index as u32) {
            numbers[index] = list.len() as u32;
            list.push(region);
        }
        for region in &mut list {
            region.passages =
                region.passages.iter().map(|(&other, &passage)| (numbers[other as usize], passage)).collect();
        }
        let of_cell = self.of_cell.iter().map(|region| Some(numbers[roots[(*region)? as usize] as usize])).collect();
        Regions { of_cell, list }
    }
}
