//! Writes a frame's boats as the records that the shaders read.

use glam::{DAffine3, DVec3, Vec3, Vec3Swizzles};

use super::boat::{LidKind, Placed};
use super::grid::Grid;
use super::hulls::{Held, Hulls, LID_SHAPES};
use super::layout::include::{FAR, LAYOUT_VERSION, NEAREST, SOLID, WET_SHAPE};
use super::layout::{BoatRecord, Header, Link, Rows, Words, records, rows};
use super::shape::PlacedShape;

const LID_KINDS: [LidKind; 3] = [LidKind::Depth, LidKind::Blend, LidKind::Stencil];
/// The steepest that push-down's slope and fade may be, for each cell. It stands for a sharp edge.
const STEEPEST: f32 = 1e4;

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

/// The header, the horizontal grid's links, the boats, their shapes, the water heights and the lids' instances, in that order.
#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    pub records: Vec<Words>,
    pub lids: Vec<LidDraw>,
    first_boat: usize,
    /// The boat that the header has a copy of.
    nearest: Option<usize>,
    /// For each hull, kind and shape of lid, the record of its next instance.
    cursors: Vec<u32>,
    /// For each hull its last boat, and for each boat the one before it with that hull.
    last_of_hull: Vec<Option<u32>>,
    earlier: Vec<Option<u32>>,
}

impl Frame {
    pub fn write(
        &mut self,
        up: DVec3,
        grid: &Grid,
        boats: &[Option<Placed>],
        shapes: &[PlacedShape],
        water_heights: &[f64],
        hulls: &Hulls,
    ) {
        self.first_boat = grid.links.len();
        let first_height = self.first_boat + (boats.len() + shapes.len()) * records::<BoatRecord>();
        let record_of = |boat: &Option<Placed>| {
            boat.as_ref().and_then(|boat| Some(record(boat, hulls.get(boat.hull)?, first_height))).unwrap_or_default()
        };
        let vector = |vector: DVec3| vector.as_vec3().to_array();
        let [across, along] = grid.axes().map(vector);
        self.nearest = grid.nearest;
        self.records.clear();
        self.records.reserve(first_height + water_heights.len() + grid.links.capacity() - grid.links.len());
        self.push(Header {
            low: vector(grid.all.low),
            version: LAYOUT_VERSION,
            high: vector(grid.all.high),
            boats: boats.len() as u32,
            across,
            stride: grid.stride,
            along,
            wrap: grid.wrap,
            up: vector(up),
            first_boat: self.first_boat as u32,
            others: grid.others.centre_and_reach().map(|it| it.as_vec3().extend(0.0).into()),
            nearest: grid.nearest.map_or_else(BoatRecord::default, |index| record_of(&boats[index])),
        });
        let first_boat = self.first_boat as u32;
        self.records.extend(grid.links[records::<Header>()..].iter().map(|link| {
            bytemuck::cast::<Link, Words>(Link {
                boat: first_boat + link.boat * records::<BoatRecord>() as u32,
                ..*link
            })
        }));

        self.earlier.clear();
        self.last_of_hull.clear();
        self.last_of_hull.resize(hulls.capacity(), None);
        for (index, boat) in (0..).zip(boats) {
            self.earlier
                .push(boat.as_ref().and_then(|boat| self.last_of_hull[boat.hull.index as usize].replace(index)));
            self.push(record_of(boat));
        }
        shapes.iter().for_each(|shape| self.push(shape_record(shape)));
        self.records.extend(water_heights.iter().map(|&height| [(height as f32).clamp(-FAR, FAR).to_bits(), 0, 0, 0]));
        self.write_lids(boats, hulls);
    }

    /// Takes out the boats and the lids of a hull whose lids start at these bytes. The time follows their number.
    pub fn remove(&mut self, hull: usize, lids: [usize; 2], boats: &mut [Option<Placed>]) {
        let mut next = self.last_of_hull.get_mut(hull).and_then(Option::take);
        let mut has_lid = false;
        while let Some(index) = next.map(|index| index as usize) {
            next = self.earlier[index];
            let Some(boat) = boats[index].take() else { continue };
            has_lid |= boat.lid.is_some();
            let parts = boat.shapes.map(|shape| boats.len() + shape).chain([index]);
            let starts = parts.map(|part| self.first_boat + part * records::<BoatRecord>());
            for start in starts.chain((self.nearest == Some(index)).then_some(NEAREST as usize)) {
                self.records[start..][..records::<BoatRecord>()].fill([0; 4]);
            }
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

fn record(boat: &Placed, held: &Held, first_height: usize) -> BoatRecord {
    let (volume, heights) = (held.hull.volume(), &boat.water_heights);
    let mut record = BoatRecord {
        to_grid: rows(&boat.to_grid),
        size: volume.extent().into(),
        grid: held.volume.start as u32,
        lowest_cap: (boat.lowest_cap as f32).clamp(-FAR, FAR),
        lowest_cap_in_grid: volume.caps.min[1],
        first_water_height: if heights.is_empty() { 0 } else { (first_height + heights.start) as u32 },
        volume: (boat.to_world.matrix3.determinant().abs() as f32 * held.hull.figures().enclosed_volume).min(FAR),
        stretch: stretch(&boat.to_grid),
        ..BoatRecord::default()
    };
    if let (Some(push), Some((outline, density))) = (boat.push_down, held.footprint) {
        let axes = (boat.to_world.matrix3 * held.from_grid.matrix3).as_mat3();
        let cell = Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        let across = (cell.x * cell.z).sqrt();
        let [sharpness, fade] = [across / push.soft_edge, cell.y / push.depth].map(|slope| slope.min(STEEPEST));
        (record.outline, record.outline_density) = (outline.start as u32, density);
        record.push_or_shape = [push.depth, push.spread / across, sharpness, fade].map(f32::to_bits);
    }
    record
}

/// It has no volume, so that a boat's flood water stays out of it. A ray may leave it at any height.
fn shape_record(shape: &PlacedShape) -> BoatRecord {
    BoatRecord {
        to_grid: rows(&shape.to_grid),
        size: shape.size.as_vec3().into(),
        lowest_cap: -FAR,
        push_or_shape: [(shape.radius as f32).to_bits(), if shape.dry { SOLID } else { WET_SHAPE }, 0, 0],
        stretch: stretch(&shape.to_grid),
        ..BoatRecord::default()
    }
}

/// The most that a map lengthens any vector by, from Gershgorin's bound. It is exact unless the map shears.
fn stretch(map: &DAffine3) -> f32 {
    let [x, y, z] = [0, 1, 2].map(|row| map.matrix3.row(row));
    let shear = DVec3::new(x.dot(y), y.dot(z), z.dot(x)).abs();
    ((DVec3::new(x.dot(x), y.dot(y), z.dot(z)) + shear + shear.zxy()).max_element() as f32).sqrt()
}
