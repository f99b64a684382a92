//! Writes a frame's boats as the records that the shaders read.

use glam::{DVec3, Vec3};

use super::boat::{LidKind, Placed};
use super::grid::Grid;
use super::hulls::{Held, Hulls, LID_SHAPES};
use super::layout::{BoatRecord, FAR, Header, Link, Rows, Words, records, rows};

const LID_KINDS: [LidKind; 3] = [LidKind::Depth, LidKind::Blend, LidKind::Stencil];

/// One instanced draw of plain triangles: all the boats that share one lid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LidDraw {
    /// How it hides the sea.
    pub kind: LidKind,
    /// Where its vertices start in [`Fleet::hull_bytes`](super::Fleet::hull_bytes). Each is three `f32`.
    pub vertex_offset: usize,
    /// Three for each triangle.
    pub vertices: u32,
    /// Where its instances start in [`Fleet::frame_bytes`](super::Fleet::frame_bytes). Each is the three rows of the
    /// map from a vertex to the world, less the origin, as four `f32` each.
    pub instance_offset: usize,
    /// The number of boats.
    pub instances: u32,
}

/// The header, the level grid's links, the boats, the water levels and the lids' instances, in that order.
#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    pub records: Vec<Words>,
    pub lids: Vec<LidDraw>,
    first_boat: usize,
    /// For each hull, kind and shape of lid, the record of its next instance.
    cursors: Vec<u32>,
    /// For each hull its last boat, and for each boat the one before it with that hull.
    last_of_hull: Vec<Option<u32>>,
    earlier: Vec<Option<u32>>,
}

impl Frame {
    pub fn write(
        &mut self,
        version: u32,
        up: DVec3,
        grid: &Grid,
        boats: &[Option<Placed>],
        levels: &[f64],
        hulls: &Hulls,
    ) {
        self.first_boat = records::<Header>() + grid.links.len() - 1;
        let first_level = self.first_boat + boats.len() * records::<BoatRecord>();
        let vector = |vector: DVec3| vector.as_vec3().to_array();
        let [across, along] = grid.axes().map(vector);
        self.records.clear();
        self.records.reserve(first_level + levels.len() + grid.links.capacity() - grid.links.len());
        self.push(Header {
            low: vector(grid.low),
            version,
            high: vector(grid.high),
            boats: boats.len() as u32,
            across,
            stride: grid.stride,
            along,
            wrap: grid.wrap,
            up: vector(up),
            first_boat: self.first_boat as u32,
        });
        // The grid's link 0 only ends a list.
        let (first_boat, shift) = (self.first_boat as u32, records::<Header>() as u32 - 1);
        self.records.extend(grid.links[1..].iter().map(|link| {
            let boat = first_boat + link.boat * records::<BoatRecord>() as u32;
            bytemuck::cast::<Link, Words>(Link {
                boat,
                next: if link.next == 0 { 0 } else { link.next + shift },
                ..*link
            })
        }));

        self.earlier.clear();
        self.last_of_hull.clear();
        self.last_of_hull.resize(hulls.capacity(), None);
        for (index, boat) in (0..).zip(boats) {
            self.earlier
                .push(boat.as_ref().and_then(|boat| self.last_of_hull[boat.hull.index as usize].replace(index)));
            let record = boat.as_ref().and_then(|boat| Some(record(boat, hulls.get(boat.hull)?, up, first_level)));
            self.push(record.unwrap_or_default());
        }
        self.records.extend(levels.iter().map(|&height| [(height as f32).clamp(-FAR, FAR).to_bits(), 0, 0, 0]));
        self.write_lids(boats, hulls);
    }

    /// Takes out the boats and the lids of a hull whose lids start at these bytes. The time follows their number.
    pub fn remove(&mut self, hull: usize, lids: [usize; 2], boats: &mut [Option<Placed>]) {
        let mut next = self.last_of_hull.get_mut(hull).and_then(Option::take);
        let mut has_lid = false;
        while let Some(index) = next.map(|index| index as usize) {
            has_lid |= boats[index].take().is_some_and(|boat| boat.lid.is_some());
            self.records[self.first_boat + index * records::<BoatRecord>()..][..records::<BoatRecord>()].fill([0; 4]);
            next = self.earlier[index];
        }
        if has_lid {
            self.lids.retain(|draw| !lids.contains(&draw.vertex_offset));
        }
    }

    fn push<T: bytemuck::Pod>(&mut self, item: T) {
        self.records.extend_from_slice(bytemuck::cast_slice(std::slice::from_ref(&item)));
    }

    /// Sorts the boats that have lids, by counting, into one draw for each hull, kind and shape.
    fn write_lids(&mut self, boats: &[Option<Placed>], hulls: &Hulls) {
        const PER_HULL: usize = LID_KINDS.len() * LID_SHAPES.len();
        let lidded = boats.iter().flatten().filter_map(|boat| {
            let lid = boat.lid?;
            Some((
                boat.hull.index as usize * PER_HULL + lid.kind as usize * LID_SHAPES.len() + lid.shape as usize,
                boat,
            ))
        });
        self.cursors.clear();
        self.cursors.resize(hulls.capacity() * PER_HULL, 0);
        lidded.clone().for_each(|(batch, _)| self.cursors[batch] += 1);
        self.lids.clear();
        let mut end = self.records.len();
        for (batch, cursor) in self.cursors.iter_mut().enumerate().filter(|(_, count)| **count > 0) {
            let (start, instances) = (end, std::mem::replace(cursor, end as u32));
            end += instances as usize * records::<Rows>();
            let (kind, shape) = (LID_KINDS[batch % PER_HULL / LID_SHAPES.len()], batch % LID_SHAPES.len());
            let Some(held) = hulls.at(batch / PER_HULL) else { continue };
            let vertices = 3 * held.hull.lid(LID_SHAPES[shape]).triangles.len() as u32;
            let [vertex_offset, instance_offset] =
                [held.lids[shape].start, start].map(|record| record * size_of::<Words>());
            self.lids.extend((vertices > 0).then_some(LidDraw {
                kind,
                vertex_offset,
                vertices,
                instance_offset,
                instances,
            }));
        }
        self.records.resize(end, [0; 4]);
        for (batch, boat) in lidded {
            let instance: [Words; 3] = bytemuck::cast(rows(&boat.to_world));
            self.records[self.cursors[batch] as usize..][..instance.len()].copy_from_slice(&instance);
            self.cursors[batch] += instance.len() as u32;
        }
    }
}

fn record(boat: &Placed, held: &Held, up: DVec3, first_level: usize) -> BoatRecord {
    let volume = held.hull.volume();
    let mut record = BoatRecord {
        to_grid: rows(&boat.to_grid),
        size: volume.extent().into(),
        grid: held.volume.start as u32,
        lowest_cap: (boat.lowest_cap(held, up) as f32).clamp(-FAR, FAR),
        lowest_cap_in_grid: volume.caps.min[1],
        first_level: if boat.levels.is_empty() { 0 } else { (first_level + boat.levels.start) as u32 },
        volume: (boat.to_world.matrix3.determinant().abs() as f32 * held.hull.figures().enclosed_volume).min(FAR),
        ..BoatRecord::default()
    };
    if let (Some(push), Some((outline, density))) = (boat.push_down, held.footprint) {
        let axes = (boat.to_world.matrix3 * held.from_grid.matrix3).as_mat3();
        let cell = Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        let level_cell = (cell.x * cell.z).sqrt();
        (record.outline, record.outline_density) = (outline.start as u32, density);
        record.push_depth = push.depth;
        record.push_spread = push.spread / level_cell;
        record.push_sharpness = (level_cell / push.soft_edge).min(1e4);
        record.push_fade = (cell.y / push.depth).min(1e4);
    }
    record
}
