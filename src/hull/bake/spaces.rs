//! Says what each dry region is: a space, a solid, or a speck in the rigging that the sea may have.
//!
//! Only size and shape tell a closed hull from the inside of a plank, so each region is measured against the roomiest.

use glam::Vec3;

use super::enclosure::{Enclosure, Model};
use super::holes::Hole;
use super::partition::Partition;
use super::regions::{Region, Regions};
use crate::hull::bsp::NodeId;
use crate::hull::{Bounds, Content};

/// A closed region this thick, as a share of the thickest, is a space whatever its shape.
const ROOMY_SHARE: f32 = 0.4;
/// One that is thinner than this share is never a space. A cabin has 0.1 of a liner's hold, and a dinghy 0.03.
const LEAST_SHARE: f32 = 0.008;
/// A closed room is at least this thick, as a share of its longest side. A cube has 0.33, and a double bottom 0.03.
const ROOM_ASPECT: f32 = 0.06;
/// So is a closed boat that lies apart from the rest. An oar has 0.01.
const BOAT_ASPECT: f32 = 0.02;
/// The inside of a closed mesh, whose triangles all face away, has this share of back faces or more.
const BACK_FACE_SHARE: f32 = 0.9;
/// A pocket that is open to the sea is a space if it is this thick, as a share of the local scale.
const OPEN_THICKNESS: f32 = 0.01;
/// A closed room is one if it is this thick, as a share of the local scale. A cabin has 0.08, and a plank 0.01.
const ROOM_THICKNESS: f32 = 0.04;
/// A solid that touches no space is kept if it has this share of all volume, and touches a solid that is kept.
const BULKY_SHARE: f32 = 0.001;

/// A wall reaches this many times its thickness from the spaces that it bounds.
const WALL_REACH: f32 = 1.5;

#[derive(Clone, Default)]
struct Evidence {
    /// It has a hole or a pane.
    is_open: bool,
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

/// What each region holds. Spaces are numbered from the largest. `glazed` are the regions behind panes.
pub(super) fn classify(partition: &Partition, regions: &Regions, holes: &[Hole], glazed: &[u32], model: Model) -> Contents {
    let evidence = gather(partition, regions, holes, glazed);
    let list = &regions.list;
    let thickest = list.iter().map(Region::thickness).fold(0.0, f32::max);
    let is_roomy = |region: &Region| region.thickness() >= ROOMY_SHARE * thickest;
    let roomy: Vec<&Region> = list.iter().filter(|region| is_roomy(region)).collect();
    let is_apart = |region: &Region| {
        let [x, _, z] = region.bounds.centre();
        !roomy.iter().any(|other| other.bounds.padded(0.02 * other.bounds.length()).holds([x, other.bounds.min[1], z]))
    };

    let mut rule = Enclosure::new(model);
    let mut content = |region: &Region, evidence: &Evidence| {
        let (thickness, longest) = (region.thickness(), Vec3::from(region.bounds.size()).max_element());
        let core = partition.bsp.leaf(region.core.0).map_or(Vec3::ZERO, |cell| cell.measures.centroid);
        let is_room = thickness >= ROOM_ASPECT * longest && evidence.back_face_area < BACK_FACE_SHARE * evidence.wall_area;
        let is_space = match evidence.is_open {
            _ if is_roomy(region) || model.shapes.verdict(core) == Some(true) => true,
            _ if thickness < LEAST_SHARE * thickest => false,
            true if !rule.rays.is_sheltered(core) => return Content::Sea,
            true if rule.is_buried(core) && thickness < ROOM_THICKNESS * model.survey.scale_at(core) / 2.0 => false,
            true => thickness >= OPEN_THICKNESS * model.survey.scale_at(core),
            false => is_room && thickness >= ROOM_THICKNESS * model.survey.scale_at(core) || thickness >= BOAT_ASPECT * longest && is_apart(region) && evidence.neighbours.is_empty(),
        };
        if is_space { Content::Space(0) } else { Content::Solid }
    };
    let mut contents: Vec<Content> = list.iter().zip(&evidence).map(|(region, evidence)| content(region, evidence)).collect();

    // Nobody sees into a spar or a rail, so the sea may run through it, and it costs no memory.
    let mut spaces: Vec<usize> = (0..list.len()).filter(|&at| matches!(contents[at], Content::Space(_))).collect();
    let bulky = BULKY_SHARE * list.iter().map(|region| region.volume).sum::<f32>();
    let mut is_kept: Vec<bool> = (0..list.len()).map(|at| contents[at] != Content::Solid || evidence[at].is_open).collect();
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
        let beside = evidence[solid].neighbours.iter().filter(|&&other| matches!(contents[other as usize], Content::Space(_)));
        let around = beside.map(|&space| list[space as usize].bounds).reduce(Bounds::union)?;
        Some(around.padded(WALL_REACH * list[solid].thickness())).filter(|_| !evidence[solid].is_open)
    };
    let reaches: Vec<Option<Bounds>> = (0..list.len()).map(|at| reach(at).filter(|_| contents[at] == Content::Solid)).collect();
    let of_cell = (0..).zip(&regions.of_cell).map(|(id, region)| {
        let Some((region, cell)) = region.zip(partition.bsp.leaf(id)) else { return Content::Sea };
        let is_far = reaches[region as usize].is_some_and(|reach| !reach.meets(&cell.shape.bounds()));
        if is_far { Content::Sea } else { contents[region as usize] }
    });
    Contents { of_cell: of_cell.collect(), of_region: contents, spaces: spaces.len() }
}

fn gather(partition: &Partition, regions: &Regions, holes: &[Hole], glazed: &[u32]) -> Vec<Evidence> {
    let mut evidence = vec![Evidence::default(); regions.list.len()];
    let open = holes.iter().flat_map(|hole| [Some(hole.inner), hole.outer]).flatten().chain(glazed.iter().copied());
    open.for_each(|region| evidence[region as usize].is_open = true);
    for face in &partition.faces {
        let Some(sides) = partition.beside(face).map(|cells| cells.map(|cell| regions.of_cell[cell as usize])) else { continue };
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
