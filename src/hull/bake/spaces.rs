//! Says what each dry region is: a space, a solid, or a speck in the rigging that the sea may have.
//!
//! Only size and shape tell a closed hull from the inside of a plank, so each region is measured against the roomiest.

use glam::Vec3;

use super::enclosure::{Enclosure, Model};
use super::glass::Glazing;
use super::holes::Hole;
use super::openings::UPWARD;
use super::partition::Partition;
use super::regions::{Region, Regions};
use crate::hull::bsp::NodeId;
use crate::hull::{Bounds, Content};

/// A closed region this thick, as a share of the thickest in its boat, is a space whatever its shape.
const ROOMY_SHARE: f32 = 0.4;
/// With the first share it is one unless it is the inside of a closed mesh. With the second it must be shaped like a
/// room too. A deck of a liner has 0.15 and a cabin 0.06, and the thickest planks 0.1.
const DECK_SHARE: f32 = 0.11;
const CABIN_SHARE: f32 = 0.05;
/// No region is a space that is thinner than this share of the thickest of all. A dinghy has 0.02 of a liner's hold.
const LEAST_SHARE: f32 = 0.008;
/// A room is at least this thick, as a share of its longest side. A cube has 0.33, and a double bottom 0.03.
const ROOM_ASPECT: f32 = 0.06;
/// So is a closed boat that lies apart from the rest. A kayak has 0.05, and an oar 0.01.
const BOAT_ASPECT: f32 = 0.035;
/// The inside of a closed mesh has this share of back faces or more, even if a quarter of them are flipped.
const BACK_FACE_SHARE: f32 = 0.68;
/// A region with a hole is a space if it is this thick, as a share of the local scale. A cabin or a tender has 0.07,
/// and the inside of a wall that lacks a face 0.01.
const OPEN_THICKNESS: f32 = 0.022;
/// A shallow basin is a space if its opening is as large as a square with this share of the scale as its side.
const BASIN_SIDE: f32 = 0.06;
/// It must be this thick too, or it is the dish of a deck.
const BASIN_DEPTH: f32 = 0.002;
/// On a curved model, a region with less volume than a cube with this share of the scale as its side is a crevice
/// between fittings. It stays dry, as a solid, unless it is open to the sea.
const LEAST_SIDE: f32 = 0.05;
/// On a curved model, a region with this share of its surface open to the side or below is the air between two sails.
const OPEN_SIDE_SHARE: f32 = 0.2;
/// A solid that touches no space is kept if it has this share of all volume, and touches a solid that is kept.
const BULKY_SHARE: f32 = 0.001;
/// A wall reaches this many times its thickness from the spaces that it bounds.
const WALL_REACH: f32 = 1.5;

#[derive(Clone, Default)]
struct Evidence {
    /// It has a pane, or a chain of holes leads from it to the sea or to a room.
    is_open: bool,
    has_glass: bool,
    /// The area of its holes to the sea.
    open_area: f32,
    /// The part of that which faces sideways or down.
    side_area: f32,
    /// The area of its largest hole that is no slit.
    door_area: f32,
    wall_area: f32,
    back_face_area: f32,
    /// The regions on the other side of its walls.
    neighbours: Vec<u32>,
}

/// What each region and each cell holds.
pub(super) struct Contents {
    pub of_region: Vec<Content>,
    of_cell: Vec<Content>,
    pub spaces: usize,
}

impl Contents {
    pub fn of_cell(&self, cell: NodeId) -> Content {
        self.of_cell[cell as usize]
    }
}

/// What each region holds. Spaces are numbered from the largest.
pub(super) fn classify(
    partition: &Partition,
    regions: &Regions,
    holes: &[Hole],
    glazing: &Glazing,
    model: Model,
) -> Contents {
    let (list, estimate) = (&regions.list, model.estimate);
    let thickest = list.iter().map(Region::thickness).fold(0.0, f32::max);
    let evidence = gather(partition, regions, holes, glazing, DECK_SHARE * thickest);
    let roomy: Vec<&Region> = list.iter().filter(|region| region.thickness() >= ROOMY_SHARE * thickest).collect();
    let aspect = |region: &Region| region.thickness() / Vec3::from(region.bounds.size()).max_element();
    let island = |region: &Region| model.caster.island(region.bounds.centre().into());
    // A tender is measured against its own roomiest part, and all that is aboard against the ship's.
    let is_tender = |region: &Region| {
        let [x, _, z] = region.bounds.centre();
        aspect(region) >= BOAT_ASPECT
            && !roomy.iter().any(|it| {
                it.bounds.padded(0.02 * it.bounds.length()).holds([x, it.bounds.min[1], z])
                    && island(it) == island(region)
            })
    };
    // The deck within a bulwark is as shallow as a wall is thin, but much of it is open.
    let is_basin = |region: &Region, it: &Evidence| {
        it.open_area > (0.2 * region.area).max((BASIN_SIDE * estimate.scale).powi(2))
            && region.thickness() > BASIN_DEPTH * estimate.scale
    };
    let roomiest = roomiest_of_group(list, &evidence);

    let mut rule = Enclosure::new(model.unplugged());
    let mut content = |index: usize| {
        let (region, evidence, roomiest) = (&list[index], &evidence[index], &list[roomiest[index]]);
        let core = partition.bsp.leaf(region.core.0).map_or(Vec3::ZERO, |cell| cell.measures.centroid);
        let share = region.thickness() / if is_tender(roomiest) { roomiest.thickness() } else { thickest };
        let is_roomy = region.thickness() >= OPEN_THICKNESS * estimate.scale_at(core);
        let is_space = match evidence.is_open {
            _ if glazing.recesses.contains(&(index as u32)) => return Content::Sea,
            _ if model.shapes.verdict(core) == Some(true) || region.thickness() >= ROOMY_SHARE * thickest => true,
            true if !estimate.is_flat() && evidence.side_area > OPEN_SIDE_SHARE * region.area => {
                return Content::Sea;
            }
            true if !(rule.rays.is_sheltered(core) || is_roomy && rule.holds_air(core)) => return Content::Sea,
            true if region.thickness() < LEAST_SHARE * thickest => {
                return if rule.rays.is_sealed(core) { Content::Solid } else { Content::Sea };
            }
            true if share >= ROOMY_SHARE || is_basin(region, evidence) => true,
            true if evidence.has_glass && region.thickness() >= OPEN_THICKNESS / 1.5 * estimate.scale_at(core) => true,
            true if estimate.is_flat()
                && share >= CABIN_SHARE
                && evidence.door_area >= 0.3 * region.thickness().powi(2) =>
            {
                true
            }
            true if share >= DECK_SHARE || is_roomy => estimate.is_flat() || !rule.is_buried(core),
            true => return if rule.rays.is_sealed(core) { Content::Solid } else { Content::Sea },
            _ if region.thickness() < LEAST_SHARE * thickest => false,
            _ if share >= ROOMY_SHARE => true,
            _ if evidence.back_face_area >= BACK_FACE_SHARE * evidence.wall_area => false,
            _ => {
                share >= DECK_SHARE && estimate.is_flat()
                    || share >= estimate.blend([CABIN_SHARE, DECK_SHARE]) && aspect(region) >= ROOM_ASPECT
            }
        };
        let is_crevice = !estimate.is_flat()
            && share < ROOMY_SHARE
            && region.volume < (LEAST_SIDE * estimate.scale_at(core)).powi(3);
        match () {
            () if is_space && !is_crevice => Content::Space(0),
            () if is_crevice && evidence.open_area > 0.0 && !rule.rays.is_sealed(core) => Content::Sea,
            () => Content::Solid,
        }
    };
    let mut contents: Vec<Content> = (0..list.len()).map(&mut content).collect();

    // Nobody sees into a spar or a rail, so the sea may run through it, and it costs no memory.
    let mut spaces: Vec<usize> = (0..list.len()).filter(|&at| matches!(contents[at], Content::Space(_))).collect();
    let bulky = BULKY_SHARE * list.iter().map(|region| region.volume).sum::<f32>();
    let mut is_kept: Vec<bool> =
        (0..list.len()).map(|at| contents[at] != Content::Solid || evidence[at].is_open).collect();
    let mut pending = spaces.clone();
    while let Some(at) = pending.pop() {
        for &other in evidence[at].neighbours.iter().chain(list[at].passages.keys()) {
            let is_wall = contents[at] != Content::Solid || list[other as usize].volume >= bulky;
            if is_wall && !std::mem::replace(&mut is_kept[other as usize], true) {
                pending.push(other as usize);
            }
        }
    }
    contents.iter_mut().zip(is_kept).filter(|(_, is_kept)| !is_kept).for_each(|(content, _)| *content = Content::Sea);

    spaces.sort_by(|&a, &b| list[b].volume.total_cmp(&list[a].volume));
    spaces.iter().enumerate().for_each(|(index, &region)| contents[region] = Content::Space(index));

    // The same goes for the part of a mast or an oar that stands out of the boat.
    let reach = |solid: usize| {
        let beside =
            evidence[solid].neighbours.iter().filter(|&&other| matches!(contents[other as usize], Content::Space(_)));
        let around = beside.map(|&space| list[space as usize].bounds).reduce(Bounds::union)?;
        Some(around.padded(WALL_REACH * list[solid].thickness())).filter(|_| !evidence[solid].is_open)
    };
    let reaches: Vec<Option<Bounds>> =
        (0..list.len()).map(|at| reach(at).filter(|_| contents[at] == Content::Solid)).collect();
    let of_cell = (0..).zip(&regions.of_cell).map(|(id, region)| {
        let Some((region, cell)) = region.zip(partition.bsp.leaf(id)) else { return Content::Sea };
        let is_far = reaches[region as usize].is_some_and(|reach| !reach.meets(&cell.shape.bounds()));
        if is_far { Content::Sea } else { contents[region as usize] }
    });
    Contents { of_cell: of_cell.collect(), of_region: contents, spaces: spaces.len() }
}

/// For each region, the thickest of those that it is joined to by any chain of walls and passages.
fn roomiest_of_group(list: &[Region], evidence: &[Evidence]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..list.len()).collect();
    order.sort_by(|&a, &b| list[b].thickness().total_cmp(&list[a].thickness()));
    let mut roomiest = vec![usize::MAX; list.len()];
    for first in order {
        let mut pending = vec![first];
        while let Some(at) = pending.pop() {
            if roomiest[at] == usize::MAX {
                roomiest[at] = first;
                pending.extend(
                    evidence[at].neighbours.iter().chain(list[at].passages.keys()).map(|&other| other as usize),
                );
            }
        }
    }
    roomiest
}

/// A region that is `room` thick is taken for a room.
fn gather(partition: &Partition, regions: &Regions, holes: &[Hole], glazing: &Glazing, room: f32) -> Vec<Evidence> {
    let mut evidence = vec![Evidence::default(); regions.list.len()];
    let (mut beyond, mut pending) =
        (vec![Vec::new(); evidence.len()], Vec::from_iter(glazing.panes.iter().map(|pane| pane.region)));
    for &Hole { inner, outer, .. } in holes {
        let is_room = |region: u32| regions.list[region as usize].thickness() >= room;
        pending.extend((outer.is_none_or(is_room) || is_room(inner)).then_some(inner));
        if let Some(outer) = outer {
            beyond[inner as usize].push(outer);
            beyond[outer as usize].push(inner);
        }
    }
    while let Some(region) = pending.pop() {
        evidence[region as usize].is_open = true;
        pending.append(&mut beyond[region as usize]);
    }
    glazing.panes.iter().for_each(|pane| evidence[pane.region as usize].has_glass = true);
    for hole in holes {
        evidence[hole.inner as usize].open_area += if hole.outer.is_none() { hole.area() } else { 0.0 };
        let sides = hole.portals.iter().filter(|portal| hole.outer.is_none() && portal.normal.y < UPWARD);
        evidence[hole.inner as usize].side_area += sides.map(|portal| portal.area).sum::<f32>();
        let is_compact = hole.portals.iter().any(|portal| portal.polygon.width() > 0.1 * hole.area().sqrt());
        for region in [Some(hole.inner), hole.outer].into_iter().flatten().filter(|_| is_compact) {
            evidence[region as usize].door_area = evidence[region as usize].door_area.max(hole.area());
        }
    }
    for face in &partition.faces {
        let Some(sides) = partition.beside(face).map(|cells| cells.map(|cell| regions.of_cell[cell as usize])) else {
            continue;
        };
        for (side, region) in sides.iter().enumerate().filter(|_| sides[0] != sides[1]) {
            if let Some(evidence) = region.map(|region| &mut evidence[region as usize]) {
                evidence.wall_area += face.area;
                evidence.back_face_area += if side == 0 { face.area } else { 0.0 };
                evidence.neighbours.extend(sides[1 - side]);
            }
        }
    }
    evidence
}
