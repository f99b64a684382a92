//! Cubes of chunks that keep a summary of their regions, so that finding the spaces need not visit every chunk.

use glam::IVec3;
use smallvec::SmallVec;

use super::chunk::{Chunk, Moments, Region};
use super::grid::{Extent, Grid};
use super::union_find::UnionFind;
use crate::hull::{Bounds, Content};

/// Chunks along a brick. An edit sums all chunks of a few bricks, and then all bricks; this balances the two on a
/// ship of 600 m.
const SIDE: i32 = 6;

/// Connected regions, in one brick or in the whole hull.
#[derive(Clone, Default)]
pub struct Component {
    pub moments: Moments,
    /// The area of its boundary, and of the part of that which faces wet air.
    pub area: f64,
    pub open_area: f64,
    /// The spaces of the earlier hull that it overlaps, and by how much.
    pub overlaps: SmallVec<[(usize, f64); 1]>,
    /// What all its regions are part of, unless that has yet to be set.
    pub content: Option<Content>,
}

impl Component {
    pub fn add(&mut self, other: &Self) {
        self.moments.add(&other.moments);
        (self.area, self.open_area) = (self.area + other.area, self.open_area + other.open_area);
        for &(space, volume) in &other.overlaps {
            match self.overlaps.iter_mut().find(|overlap| overlap.0 == space) {
                Some(overlap) => overlap.1 += volume,
                None => self.overlaps.push((space, volume)),
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Brick {
    pub solid: Moments,
    pub components: SmallVec<[Component; 1]>,
    /// For each axis, the pairs of its own components and those of the next brick that are open to each other.
    pub links: [SmallVec<[[u32; 2]; 2]>; 3],
    /// The box around the rays of its chunks, or a larger one.
    pub reach: Bounds,
}

impl Brick {
    /// The brick that holds a chunk.
    pub fn holding(chunk: IVec3) -> IVec3 {
        chunk.div_euclid(IVec3::splat(SIDE))
    }

    /// The bricks that hold some chunks.
    pub fn around(chunks: Extent) -> Extent {
        Extent { low: Self::holding(chunks.low), high: Self::holding(chunks.high - 1) + 1 }
    }

    /// The chunks of a brick that are within an extent.
    pub fn chunks(place: IVec3, within: Extent) -> Extent {
        Extent { low: place * SIDE, high: (place + 1) * SIDE }.intersection(within)
    }

    /// Joins the regions of its chunks, and tells each its component. It has no links yet.
    pub fn new(place: IVec3, chunks: &mut Grid<Chunk>, earlier_space: impl Fn(&Region) -> Option<usize>) -> Self {
        let extent = Self::chunks(place, chunks.extent());
        let mut brick = Self { reach: chunks[extent.low].reach, ..Self::default() };
        // The chunks that have regions, and the number of the first region of every chunk.
        let (mut dry, mut firsts, mut count) = (Vec::new(), Vec::with_capacity(extent.count()), 0);
        extent.chunks().for_each(|at| {
            let chunk = &chunks[at];
            brick.solid.add(&chunk.solid);
            brick.reach = brick.reach.union(chunk.reach);
            dry.extend((!chunk.regions.is_empty()).then_some(at));
            firsts.push(count);
            count += chunk.regions.len() as u32;
        });
        let (mut sets, first) = (UnionFind::new(count as usize), |at: IVec3| firsts[extent.index(at)]);
        for &at in &dry {
            for (border, step) in chunks[at].borders.iter().zip(IVec3::AXES).filter(|(_, step)| extent.holds(at + step))
            {
                for link in border.links.iter().filter(|link| link.is_open) {
                    sets.join(first(at) + link.regions[0], first(at + step) + link.regions[1]);
                }
            }
        }
        let (component_of, count) = sets.into_numbers();
        brick.components.resize(count, Component::default());
        for &at in &dry {
            let regions = chunks[at].regions.iter_mut().zip(&component_of[first(at) as usize..]);
            for (region, &component) in regions {
                region.component = component;
                brick.components[component as usize].add(&Component {
                    moments: region.moments,
                    area: region.area.into(),
                    open_area: region.open_area.into(),
                    overlaps: earlier_space(region).map(|space| (space, region.moments.volume)).into_iter().collect(),
                    content: None,
                });
            }
            brick.add_borders(at, chunks);
        }
        brick
    }

    /// A chunk's faces are no boundary where they meet dry air, and an open one where they meet wet air.
    fn add_borders(&mut self, at: IVec3, chunks: &Grid<Chunk>) {
        let component = |region: u32| chunks[at].regions[region as usize].component as usize;
        for (axis, step) in IVec3::AXES.into_iter().enumerate() {
            for (side, owner) in [at, at - step].into_iter().enumerate() {
                let Some(border) = chunks.get(owner).map(|chunk| &chunk.borders[axis]) else { continue };
                for link in &border.links {
                    self.components[component(link.regions[side])].area -= f64::from(link.area);
                }
                for (region, area) in border.portals.iter().filter_map(|it| Some((it.regions[side]?, it.area))) {
                    self.components[component(region)].open_area += f64::from(area);
                }
            }
        }
    }

    /// Finds its links with the next brick along an axis, once the regions of both know their components.
    pub fn link(&mut self, place: IVec3, axis: usize, chunks: &Grid<Chunk>) {
        let (mut face, links) = (Self::chunks(place, chunks.extent()), &mut self.links[axis]);
        face.low[axis] = face.high[axis] - 1;
        links.clear();
        face.chunks().for_each(|at| {
            for link in chunks[at].borders[axis].links.iter().filter(|link| link.is_open) {
                let sides = [(at, link.regions[0]), (at + IVec3::AXES[axis], link.regions[1])];
                let pair = sides.map(|(at, region)| chunks[at].regions[region as usize].component);
                if !links.contains(&pair) {
                    links.push(pair);
                }
            }
        });
    }
}
