//! The bake of an assembly, top to bottom. Each step does only what the edits since the last bake call for.

use std::sync::Arc;

use glam::{DAffine3, IVec3, Vec3};
use rayon::prelude::*;

use super::bricks::Brick;
use super::chunk::{Border, Chunk, Region};
use super::error::EditError;
use super::grid::{Extent, Grid, distinct};
use super::occupancy::Occupancy;
use super::openings::Openings;
use super::records::Records;
use super::rule::FURTHEST_START;
use super::spaces::{self, Spaces};
use super::spares::Spares;
use crate::hull::parts::{Changes, Ids};
use crate::hull::volume::Record;
use crate::hull::{Bounds, Content, Figures, Hull, Mesh, Opening, OpeningKind, Space, Up, Volume};

/// With more edits than there are chunks over this, it is quicker to build every chunk than to find the stale ones.
const CHUNKS_PER_EDIT: usize = 16;
/// The fewest borders that are worth a thread of their own.
const PARALLEL_BORDERS: usize = 8;

/// What has happened to the parts since the last bake.
#[derive(Clone, Default)]
pub struct Edits {
    /// The box around each part that came or went, and the chunks that they were in.
    pub boxes: Vec<Bounds>,
    pub chunks: Vec<IVec3>,
}

/// All that is kept from one bake to the next.
#[derive(Clone, Default)]
pub struct Baked {
    chunks: Grid<Chunk>,
    bricks: Grid<Brick>,
    openings: Openings,
    records: Records,
    spares: Spares,
}

impl Baked {
    /// The next hull after `earlier`. After an error, this is of no more use.
    pub fn update(
        &mut self,
        edits: &Edits,
        occupancy: &Occupancy,
        earlier: &Arc<Hull>,
        to_upright: DAffine3,
    ) -> Result<Arc<Hull>, EditError> {
        let (extent, mut ids) = (occupancy.extent(), earlier.ids.clone().unwrap_or_default());
        let (stale, has_grown) = (self.find_stale(edits, occupancy), extent != self.chunks.extent());
        if has_grown {
            self.chunks.resize(extent);
            self.bricks.resize(Brick::around(extent));
        }
        self.build(&stale, occupancy);
        self.summarise(&stale, earlier, to_upright);
        let spaces = spaces::label(&mut self.bricks, &mut self.chunks, &mut ids);
        if spaces.list.len() > Hull::MAX_SPACES {
            return Err(EditError::TooComplex(format!("more than {} spaces", Hull::MAX_SPACES)));
        }
        let changed = distinct(stale.into_iter().chain(spaces.relabelled.iter().copied()));
        let owners = distinct(
            borders_within(self.chunks.extent(), &changed).map(|(owner, _)| owner).chain(changed.iter().copied()),
        );
        self.openings.update(&owners, &self.chunks, to_upright);
        let flagged = self.openings.classify(&spaces.list);
        self.openings.update_lids(&edits.boxes, &changed, &self.chunks, occupancy);
        self.openings.name(earlier, &mut ids);
        ids.changes = self.write_records(&distinct(owners.into_iter().chain(flagged)), has_grown, earlier)?;
        let records = self.spares.copy(&self.records.array, &ids.changes);
        let hull = Arc::new(self.describe(&spaces, ids, records, earlier.up, to_upright));
        self.spares.keep(&hull);
        Ok(hull)
    }

    /// The chunks that are new, that a part came to or left, or whose rays now give another answer.
    fn find_stale(&mut self, edits: &Edits, occupancy: &Occupancy) -> Vec<IVec3> {
        let (before, now) = (self.chunks.extent(), occupancy.extent());
        if edits.boxes.len() * CHUNKS_PER_EDIT > before.count() {
            return distinct(now.chunks());
        }
        let new = (before != now).then(|| now.chunks().filter(|&place| !before.holds(place)));
        let mut stale = distinct(edits.chunks.iter().copied().chain(new.into_iter().flatten()));
        let mut in_line = Vec::new();
        for (edit, axis) in edits.boxes.iter().flat_map(|edit| (0..3).map(move |axis| (edit, axis))) {
            let near = Extent::around(edit.padded(FURTHEST_START)).intersection(before);
            let mut row = near;
            (row.low[axis], row.high[axis]) = (before.low[axis], before.high[axis]);
            for brick in Brick::around(row).chunks().filter(|_| row.count() > 0) {
                let reach = &mut self.bricks[brick].reach;
                for place in reach.meets(edit).then(|| Brick::chunks(brick, row).chunks()).into_iter().flatten() {
                    let is_known = || stale.binary_search_by_key(&place.to_array(), IVec3::to_array).is_ok();
                    let chunk = &mut self.chunks[place];
                    if chunk.reach.meets(edit) && (axis == 0 || !near.holds(place)) && !is_known() {
                        in_line.extend((!chunk.recheck(edit, occupancy)).then_some(place));
                        *reach = reach.union(chunk.reach);
                    }
                }
            }
        }
        stale.append(&mut in_line);
        distinct(stale)
    }

    /// Builds chunks, and the borders that they have with their neighbours.
    fn build(&mut self, places: &[IVec3], occupancy: &Occupancy) {
        let built: Vec<Chunk> = places.par_iter().map(|&place| Chunk::new(place, occupancy)).collect();
        places.iter().zip(built).for_each(|(&place, chunk)| self.chunks[place] = chunk);
        let mut faces = Vec::from_iter(borders_within(self.chunks.extent(), places));
        faces.sort_unstable_by_key(|&(place, axis)| (place.to_array(), axis));
        faces.dedup();
        let border = |&(place, axis): &(IVec3, usize)| {
            Border::new(place, axis, [&self.chunks[place], &self.chunks[place + IVec3::AXES[axis]]])
        };
        let borders: Vec<Border> = faces.par_iter().with_min_len(PARALLEL_BORDERS).map(border).collect();
        faces.into_iter().zip(borders).for_each(|((place, axis), border)| self.chunks[place].borders[axis] = border);
    }

    /// Makes the bricks again that hold some chunks or their borders.
    fn summarise(&mut self, built: &[IVec3], earlier: &Hull, to_upright: DAffine3) {
        let sides =
            borders_within(self.chunks.extent(), built).flat_map(|(first, axis)| [first, first + IVec3::AXES[axis]]);
        let places = distinct(sides.chain(built.iter().copied()).map(Brick::holding));
        let earlier_space = |region: &Region| match region.content {
            Some(Content::Space(space)) => Some(space),
            Some(_) => None,
            None => earlier.volume.space_at(to_upright.transform_point3(region.core.0.into()).as_vec3().into()),
        };
        places.iter().for_each(|&place| self.bricks[place] = Brick::new(place, &mut self.chunks, earlier_space));
        for (place, axis) in borders_within(self.bricks.extent(), &places) {
            self.bricks[place].link(place, axis, &self.chunks);
        }
    }

    fn write_records(&mut self, changed: &[IVec3], has_grown: bool, earlier: &Arc<Hull>) -> Result<Changes, EditError> {
        let Self { chunks, openings, records, .. } = self;
        let (extent, length) = (chunks.extent(), records.array.len());
        let write = |records: &mut Records, place: IVec3| {
            records.write(place, &chunks[place], openings.patches.get(&place).map_or(&[], Vec::as_slice))
        };
        let mut changes = Changes::default();
        if has_grown {
            *records = Records::new(extent);
            extent.chunks().for_each(|place| _ = write(records, place));
            records.make_room();
        } else {
            changes.cells = changed.iter().map(|place| (place - extent.low).as_uvec3()).collect();
            changes.records = changed.iter().flat_map(|&place| write(records, place)).collect();
            changes.since = (length > 0 && records.array.len() == length).then(|| Arc::downgrade(earlier) as _);
        }
        let fits = records.array.len() <= Record::MOST;
        fits.then_some(changes).ok_or_else(|| EditError::TooComplex("more detail than fits in 256 MiB".into()))
    }

    fn describe(&self, spaces: &Spaces, ids: Ids, records: Vec<Record>, up: Up, to_upright: DAffine3) -> Hull {
        let upright = |point: [f32; 3]| to_upright.transform_point3(Vec3::from(point).into()).as_vec3().to_array();
        let (holes, mut hull) = (&self.openings.holes, empty(up, to_upright));
        let extent = self.chunks.extent();
        if extent.count() > 0 {
            let is_exit = |it: &Opening| it.beyond.is_none() && it.kind != OpeningKind::Window;
            let exits = holes.iter().filter(|hole| hole.opening.as_ref().is_some_and(is_exit)).map(|hole| hole.bounds);
            let in_grid = |corner: [f32; 3]| (Vec3::from(corner) - extent.low.as_vec3()).into();
            let caps = exits.reduce(Bounds::union).map(|it| Bounds { min: in_grid(it.min), max: in_grid(it.max) });
            hull.volume = Volume {
                origin: upright(extent.low.as_vec3().into()),
                size: extent.size().as_uvec3().into(),
                caps: caps.unwrap_or(Volume::NO_CAPS),
                records,
                ..hull.volume
            };
        }
        let lids = holes.iter().filter_map(|hole| hole.lid.as_ref()).filter(|lid| lid.height.is_some());
        for lid in lids.clone() {
            hull.flat_lid.append(&lid.flat.mapped(upright));
            hull.sheer_lid.append(&lid.sheer.mapped(upright));
        }
        let Space { capacity, centroid, bounds, .. } = spaces::describe(&spaces.enclosed, to_upright);
        let main = lids.max_by(|a, b| a.capacity.total_cmp(&b.capacity)).and_then(|lid| Some([lid.height?, lid.floor]));
        let [rim_height, floor_height] =
            main.map_or([bounds.max[1], bounds.min[1]], |heights| heights.map(|height| upright([0.0, height, 0.0])[1]));
        Hull {
            figures: Figures { bounds, enclosed_volume: capacity, centroid, rim_height, floor_height },
            spaces: spaces.list.iter().map(|space| spaces::describe(space, to_upright)).collect(),
            openings: holes.iter().filter_map(|hole| hole.opening.clone()).collect(),
            ids: Some(ids),
            ..hull
        }
    }
}

/// The borders around some places of a grid, each as the first of its two places and an axis.
fn borders_within(extent: Extent, places: &[IVec3]) -> impl Iterator<Item = (IVec3, usize)> {
    let around = |&place: &IVec3| (0..3).flat_map(move |axis| [(place, axis), (place - IVec3::AXES[axis], axis)]);
    places
        .iter()
        .flat_map(around)
        .filter(move |&(first, axis)| extent.holds(first) && extent.holds(first + IVec3::AXES[axis]))
}

/// The hull of no parts.
pub fn empty(up: Up, to_upright: DAffine3) -> Hull {
    let (bounds, cell) = (Bounds::default(), to_upright.matrix3.x_axis.x as f32);
    let records = vec![Record::uniform(Content::Sea, 0)];
    Hull {
        up,
        volume: Volume { origin: [0.0; 3], heading: 0.0, cell, size: [1; 3], caps: Volume::NO_CAPS, records },
        flat_lid: Mesh::default(),
        sheer_lid: Mesh::default(),
        spaces: Vec::new(),
        openings: Vec::new(),
        figures: Figures { bounds, enclosed_volume: 0.0, centroid: [0.0; 3], rim_height: 0.0, floor_height: 0.0 },
        pieces: Default::default(),
        ids: Some(Ids::default()),
    }
}
