//! Turns a fleet into what the shaders read.

use ash::vk;
use glam::{DVec3, Vec3};

use super::boat::Placed;
use super::layout::{BoatRecord, FrameRecord, LevelRecord, Rows, rows};
use super::resident::{LID_SHAPES, Layer, Resident};
use super::{Fleet, LidKind, footprint};
use crate::hull::Volume;
use crate::hull::brim::Brim;

/// Stands for infinity, which shaders need not support.
const FAR: f64 = 1e30;
const LID_KINDS: [LidKind; 3] = [LidKind::Depth, LidKind::Blend, LidKind::Stencil];

pub(super) fn frame(fleet: &Fleet, atlas_size: [u32; 3]) -> FrameRecord {
    let vector = |vector: DVec3| vector.as_vec3().extend(0.0).to_array();
    let [across, along] = fleet.grid.axes().map(vector);
    FrameRecord {
        low: vector(fleet.grid.low),
        high: vector(fleet.grid.high),
        up: vector(fleet.up),
        across,
        along,
        texel: vector(atlas_size.map(|side| 1.0 / f64::from(side)).into()),
        zero: Volume::ZERO,
        near_codes: Volume::NEAR_CELLS * Volume::NEAR_CODES_PER_CELL,
        near_cells_per_code: 1.0 / Volume::NEAR_CODES_PER_CELL,
        far_cells_per_code: 1.0 / Volume::FAR_CODES_PER_CELL,
        footprint_cells_per_code: 1.0 / footprint::CODES_PER_CELL,
        short_share: Volume::SEEN_OFFSET_CELLS / Volume::LONG_SEEN_OFFSET_CELLS,
        brim_reach: Brim::REACH,
        brim_cells_per_code: 1.0 / Brim::RISE_CODES_PER_CELL,
        brim_rows_per_cell: Brim::WALL_ROWS_PER_CELL,
        stride: fleet.grid.stride,
        wrap: fleet.grid.wrap,
        boats: fleet.boats.len() as u32,
    }
}

/// `first_level` is the link at which the fleet's levels start. A layer that found no room in the
/// atlas leaves the boat without flooding or push-down.
pub(super) fn boat(boat: &Placed, resident: &Resident, first_level: usize) -> BoatRecord {
    let volume = resident.hull.volume();
    let [x, y, z] = rows(&boat.to_nodes);
    let mut record = BoatRecord {
        x,
        y,
        z,
        corner: resident.corner(Layer::Distances).unwrap_or_default(),
        last: u32::from_le_bytes(volume.last().as_u8vec3().extend(volume.brim.start).into()),
        brim: resident.brim_corner().unwrap_or(BoatRecord::NO_BRIM),
        seen_offset: if boat.see_through { 0.0 } else { Volume::LONG_SEEN_OFFSET_CELLS },
        ..BoatRecord::default()
    };
    let labels = resident.corner(Layer::Labels);
    if boat.levels.len() == 1 || (boat.levels.len() > 1 && labels.is_some()) {
        record.levels = (first_level + boat.levels.start) as u32;
        record.spaces = boat.levels.len() as u32;
        record.labels = labels.unwrap_or_default();
    }
    if let (Some(push), Some(footprint)) = (boat.push_down, resident.corner(Layer::Footprint)) {
        let axes = boat.to_world.matrix3.as_mat3() * volume.cell();
        let cell = Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        let level_cell = (cell.x * cell.z).sqrt();
        record.footprint = footprint;
        record.push_depth = push.depth;
        record.push_spread = push.spread / level_cell;
        record.push_sharpness = (level_cell / push.soft_edge).min(1e3);
        record.push_fade = (cell.y / push.depth).min(1e3);
    }
    record
}

pub(super) fn level(height: f64) -> LevelRecord {
    LevelRecord { unused: 0, height: height.clamp(-FAR, FAR) as f32, swamped: (height == f64::INFINITY).into() }
}

/// All the boats that share one lid.
#[derive(Clone, Copy)]
pub(super) struct LidDraw {
    pub kind: LidKind,
    pub buffer: vk::Buffer,
    pub first_vertex: u32,
    pub vertices: u32,
    pub first_instance: u32,
    pub instances: u32,
}

/// The boats that have lids, sorted by counting into one draw for each hull, kind and shape.
#[derive(Default)]
pub(super) struct LidBatches {
    pub draws: Vec<LidDraw>,
    pub instances: Vec<Rows>,
    cursors: Vec<u32>,
}

impl LidBatches {
    pub fn rebuild(&mut self, fleet: &Fleet, residents: &[Option<Resident>]) {
        const PER_HULL: usize = LID_KINDS.len() * LID_SHAPES.len();
        let lidded = fleet.boats.iter().flatten().filter_map(|boat| {
            let lid = boat.lid?;
            Some((boat.hull * PER_HULL + lid.kind as usize * LID_SHAPES.len() + lid.shape as usize, boat))
        });
        self.cursors.clear();
        self.cursors.resize(residents.len() * PER_HULL, 0);
        lidded.clone().for_each(|(batch, _)| self.cursors[batch] += 1);

        self.draws.clear();
        let mut total = 0;
        for (batch, cursor) in self.cursors.iter_mut().enumerate().filter(|(_, count)| **count > 0) {
            let (first_instance, instances) = (total, std::mem::replace(cursor, total));
            total += instances;
            let (kind, shape) = (LID_KINDS[batch % PER_HULL / LID_SHAPES.len()], LID_SHAPES[batch % LID_SHAPES.len()]);
            let lid = residents[batch / PER_HULL].as_ref().and_then(|resident| resident.lid(shape));
            if let Some((buffer, first_vertex, vertices)) = lid {
                self.draws.push(LidDraw { kind, buffer, first_vertex, vertices, first_instance, instances });
            }
        }

        self.instances.resize(total as usize, Rows::default());
        for (batch, boat) in lidded {
            self.instances[self.cursors[batch] as usize] = rows(&boat.to_world);
            self.cursors[batch] += 1;
        }
    }
}
