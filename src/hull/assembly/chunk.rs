//! What is kept of one chunk: its tree, its connected regions of dry air, and the portals that lead out of those.

use glam::{DVec3, IVec3, Vec3};
use smallvec::SmallVec;

use super::cells::{Cells, Leaf};
use super::lengths::{CRACK, TOLERANCE};
use super::occupancy::Occupancy;
use super::rule::Query;
use super::union_find::UnionFind;
use crate::hull::bsp::{Bsp, Measures, Node, NodeId, Polygon, ROOT};
use crate::hull::{Bounds, Content};

/// The volume of some cells, its first moment and the box around it.
#[derive(Clone, Copy)]
pub struct Moments {
    pub volume: f64,
    pub moment: DVec3,
    corners: [Vec3; 2],
}

impl Default for Moments {
    fn default() -> Self {
        Self { volume: 0.0, moment: DVec3::ZERO, corners: [Vec3::MAX, Vec3::MIN] }
    }
}

impl Moments {
    fn of_cell((measures, bounds): &(Measures, Bounds)) -> Self {
        let volume = f64::from(measures.volume);
        Self { volume, moment: measures.centroid.as_dvec3() * volume, corners: [bounds.min.into(), bounds.max.into()] }
    }

    #[inline]
    pub fn add(&mut self, other: &Self) {
        self.volume += other.volume;
        self.moment += other.moment;
        self.corners = [self.corners[0].min(other.corners[0]), self.corners[1].max(other.corners[1])];
    }

    /// `None` if it has no cell.
    pub fn bounds(&self) -> Option<Bounds> {
        let [min, max] = self.corners;
        (min.x <= max.x).then(|| Bounds { min: min.into(), max: max.into() })
    }
}

/// Dry cells of one chunk that no wall, crack or doorway keeps apart.
#[derive(Clone, Default)]
pub struct Region {
    pub moments: Moments,
    /// The area of its boundary, and of the part of that which faces wet air in this chunk.
    pub area: f32,
    pub open_area: f32,
    /// The middle and the volume of its largest cell.
    pub core: (Vec3, f32),
    /// An index into the components of its brick.
    pub component: u32,
    /// What it is part of. It is `None` until the regions of all chunks have been joined up.
    pub content: Option<Content>,
}

/// A polygon between dry air and wet air, or in a doorway, that is wider than a crack.
#[derive(Clone)]
pub struct Portal {
    /// The region behind it and the one in front. `None` is wet.
    pub regions: [Option<u32>; 2],
    pub polygon: Polygon,
    pub normal: Vec3,
    pub area: f32,
    /// The split whose plane it lies in, or `None` for a face of the chunk.
    pub node: Option<NodeId>,
}

/// Where a region of a chunk meets one of the next.
#[derive(Clone, Copy)]
pub struct Link {
    pub regions: [u32; 2],
    pub area: f32,
    /// False if they meet only in cracks.
    pub is_open: bool,
}

/// The face between a chunk and the next along an axis.
#[derive(Clone, Default)]
pub struct Border {
    pub links: SmallVec<[Link; 1]>,
    pub portals: Vec<Portal>,
}

#[derive(Clone)]
pub struct Chunk {
    pub bsp: Bsp<Leaf>,
    pub solid: Moments,
    pub regions: SmallVec<[Region; 1]>,
    pub portals: Vec<Portal>,
    pub borders: [Border; 3],
    /// The answers that it was built on, and the box around their rays.
    queries: Vec<Query>,
    pub reach: Bounds,
}

impl Default for Chunk {
    fn default() -> Self {
        let (solid, regions, portals, borders, queries, reach) = Default::default();
        Self { bsp: Bsp { nodes: Vec::new() }, solid, regions, portals, borders, queries, reach }
    }
}

impl Chunk {
    /// All but its borders.
    pub fn new(chunk: IVec3, occupancy: &Occupancy) -> Self {
        let mut cells = Cells::new(chunk, occupancy);
        let (mut portals, contacts) = portals(&mut cells);
        let (region_of, count) = join(&cells.dry, &contacts);
        let mut regions: SmallVec<[Region; 1]> = SmallVec::from_elem(Region::default(), count);
        for (cell @ (measures, _), &region) in cells.dry.iter().zip(&region_of) {
            let region = &mut regions[region as usize];
            region.moments.add(&Moments::of_cell(cell));
            region.area += measures.area;
            if measures.volume >= region.core.1 {
                region.core = (measures.centroid, measures.volume);
            }
        }
        for Link { regions: pair, area, .. } in contacts {
            pair.into_iter().for_each(|cell| regions[region_of[cell as usize] as usize].area -= area);
        }
        for portal in &mut portals {
            portal.regions = portal.regions.map(|cell| Some(region_of[cell? as usize]));
            if let [Some(region), None] | [None, Some(region)] = portal.regions {
                regions[region as usize].open_area += portal.area;
            }
        }
        portals.retain(|portal| portal.regions[0] != portal.regions[1]);

        let mut solid = Moments::default();
        cells.solid.iter().for_each(|cell| solid.add(&Moments::of_cell(cell)));
        let bsp = cells
            .bsp
            .map(|_, &leaf| if let Leaf::Dry(cell) = leaf { Leaf::Dry(region_of[cell as usize]) } else { leaf });
        let mut queries = cells.rule.queries;
        queries.shrink_to_fit();
        let reach = queries.iter().map(|query| query.reach).reduce(Bounds::union).unwrap_or_default();
        Self { bsp, solid, regions, portals, borders: Default::default(), queries, reach }
    }

    /// Follows a part that has come or gone within a box in another chunk. It returns false if it must be built again.
    pub fn recheck(&mut self, edit: &Bounds, occupancy: &Occupancy) -> bool {
        self.queries.iter_mut().all(|query| {
            let (before, holds) = (query.reach, query.recheck(edit, occupancy));
            if query.reach != before {
                self.reach = self.reach.union(query.reach);
            }
            holds
        })
    }

    /// What a region is part of. `None` stands for wet air.
    pub fn content(&self, region: Option<u32>) -> Content {
        region.and_then(|region| self.regions[region as usize].content).unwrap_or(Content::Sea)
    }

    /// What the leaf at a node holds.
    pub fn content_at(&self, leaf: NodeId) -> Content {
        air(&self.bsp, leaf).map_or(Content::Solid, |region| self.content(region))
    }
}

impl Border {
    /// `chunk` is the place of the first of the two.
    pub fn new(chunk: IVec3, axis: usize, [first, next]: [&Chunk; 2]) -> Self {
        let (mut border, normal) = (Self::default(), Vec3::AXES[axis]);
        if first.regions.is_empty() && next.regions.is_empty() {
            return border;
        }
        first.bsp.distribute(ROOT, square(chunk.as_vec3() + normal, axis), TOLERANCE, &mut |back, piece| {
            let Some(back) = air(&first.bsp, back) else { return };
            next.bsp.distribute(ROOT, piece, TOLERANCE, &mut |front, polygon| {
                let Some(front) = air(&next.bsp, front).filter(|front| back.or(*front).is_some()) else { return };
                let (area, is_open) = (polygon.area(), polygon.width() > CRACK);
                let Some(regions) = back.zip(front).map(<[u32; 2]>::from) else {
                    let portal = Portal { regions: [back, front], polygon, normal, area, node: None };
                    return border.portals.extend(is_open.then_some(portal));
                };
                match border.links.iter_mut().find(|link| link.regions == regions) {
                    Some(link) => (link.area, link.is_open) = (link.area + area, link.is_open || is_open),
                    None => border.links.push(Link { regions, area, is_open }),
                }
            });
        });
        border
    }
}

/// The unit square that faces along an axis from a corner.
pub fn square(corner: Vec3, axis: usize) -> Polygon {
    let [u, v] = [1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
    Polygon::new([corner, corner + u, corner + u + v, corner + v])
}

/// `None` for a solid leaf. For any other, its index if it is dry.
fn air(bsp: &Bsp<Leaf>, leaf: NodeId) -> Option<Option<u32>> {
    match bsp.leaf(leaf)? {
        Leaf::Solid => None,
        Leaf::Wet => Some(None),
        Leaf::Dry(index) => Some(Some(*index)),
    }
}

/// The caps and doorways, and all other places where two dry cells meet. Both name cells, and not yet regions.
fn portals(cells: &mut Cells) -> (Vec<Portal>, Vec<Link>) {
    let (Cells { bsp, rule, fragments, dry, clearings, .. }, mut portals, mut contacts) =
        (cells, Vec::new(), Vec::new());
    for (node, clearing) in clearings.drain(..) {
        let Node::Split(split) = bsp.node(node) else { continue };
        let (normal, axis) = (split.plane.normal, split.plane.normal.abs().max_position());
        let may_be_door = clearing.0.iter().all(|corner| (corner - clearing.0[0])[axis].abs() <= 2.0 * TOLERANCE)
            && fragments.is_door_plane(axis, clearing.0[0][axis]);
        bsp.portals(split.children, clearing, TOLERANCE, |leaves, polygon| {
            let [Some(back), Some(front)] = leaves.map(|leaf| air(bsp, leaf)) else { return };
            let (area, is_wide) = (polygon.area(), back.or(front).is_some() && polygon.width() > CRACK);
            match back.zip(front).map(<[u32; 2]>::from) {
                Some(pair) if !(is_wide && may_be_door && rule.is_doorway(polygon.middle(), axis)) => {
                    let is_open = is_wide && pair.iter().all(|&cell| is_roomy(&dry[cell as usize].0));
                    contacts.push(Link { regions: pair, area, is_open });
                }
                _ if is_wide => {
                    portals.push(Portal { regions: [back, front], polygon, normal, area, node: Some(node) })
                }
                _ => {}
            }
        });
    }
    (portals, contacts)
}

/// A thinner cell may be the air in line with a crack, which runs on through the wall.
fn is_roomy(cell: &Measures) -> bool {
    2.0 * cell.clearance > CRACK
}

/// The region of each dry cell, and how many there are. A thin cell joins the room that it touches most, and no other.
fn join(cells: &[(Measures, Bounds)], contacts: &[Link]) -> (Vec<u32>, usize) {
    let (mut sets, mut order) = (UnionFind::new(cells.len()), Vec::from_iter(contacts));
    let mut has_room = Vec::from_iter(cells.iter().map(|cell| is_roomy(&cell.0)));
    order.sort_by(|a, b| b.area.total_cmp(&a.area));
    for &Link { regions: [a, b], is_open, .. } in order {
        let rooms = [a, b].map(|cell| has_room[sets.root(cell) as usize]);
        if is_open || rooms != [true; 2] {
            has_room[sets.join(a, b) as usize] = rooms != [false; 2];
        }
    }
    sets.into_numbers()
}
