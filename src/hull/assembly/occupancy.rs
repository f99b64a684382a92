//! Which parts reach into each chunk, and rays along the axes against them.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec3, Vec3};
use smallvec::SmallVec;

use super::error::EditError;
use super::grid::{Extent, Grid, chunk_bounds, clip};
use super::lengths::TOLERANCE;
use super::part::{Body, Face, PartId};
use crate::hull::Bounds;

/// The most chunks in the box around all parts, and in the boxes around the faces of one part together.
pub const MOST_CHUNKS: usize = 1 << 20;
/// The most faces that reach into one chunk.
pub const MOST_FACES: usize = 4096;
/// The grid reaches at least this far past every part, so that its outermost chunks are all sea. A cap in the face of
/// a chunk then has a chunk on each side, however the grid has grown.
const MARGIN: f32 = 1.05;
/// When it must grow, it takes this many chunks more, so that the next parts on that side fit too.
const SPARE_CHUNKS: IVec3 = IVec3::new(2, 0, 2);

/// A ray meets a face that it passes within this of, so that none slips between two parts that abut.
const OVERLAP: f32 = TOLERANCE / 3.0;

/// A part in a chunk.
#[derive(Clone)]
pub struct Occupant {
    id: PartId,
    /// The box around the body's faces within the chunk, which saves most rays from reading them.
    bounds: Bounds,
    pub body: Arc<Body>,
    /// The indices of the body's faces that may reach into the chunk.
    faces: SmallVec<[u16; 8]>,
}

impl Occupant {
    pub fn faces(&self) -> impl Iterator<Item = &Face> {
        self.faces.iter().map(|&face| &self.body.faces[usize::from(face)])
    }
}

/// One of the six directions along the axes.
#[derive(Clone, Copy)]
pub struct Direction {
    pub axis: usize,
    /// 1 or -1.
    pub sign: f32,
}

impl Direction {
    pub const UP: Self = Self { axis: 1, sign: 1.0 };
    pub const DOWN: Self = Self { axis: 1, sign: -1.0 };

    pub fn both(axis: usize) -> [Self; 2] {
        [-1.0, 1.0].map(|sign| Self { axis, sign })
    }
}

#[derive(Clone, Copy)]
pub struct Hit<'a> {
    pub distance: f32,
    pub face: &'a Face,
}

/// The occupants of each chunk are in the order of their ids, so that no result depends on the order of the edits.
#[derive(Clone, Default)]
pub struct Occupancy(Grid<Vec<Occupant>>);

impl Occupancy {
    pub fn extent(&self) -> Extent {
        self.0.extent()
    }

    pub fn of(&self, chunk: IVec3) -> &[Occupant] {
        &self.0[chunk]
    }

    /// Puts a body in the place of the one that had its id, if any. Returns the chunks of both.
    pub fn replace(&mut self, id: PartId, old: Option<&Body>, new: &Arc<Body>) -> Result<Vec<IVec3>, EditError> {
        let (extent, occupants) = (self.extent_with(new.bounds), occupants(id, new));
        let Some(occupants) = occupants.filter(|_| extent.count() <= MOST_CHUNKS) else {
            return Err(EditError::TooComplex(format!("more than {MOST_CHUNKS} chunks: use larger ones")));
        };
        let is_crowded = |(chunk, new): &(IVec3, Occupant)| {
            let others = self.0.get(*chunk).into_iter().flatten().filter(|other| other.id != id);
            others.chain([new]).map(|it| it.faces.len()).sum::<usize>() > MOST_FACES
        };
        if occupants.iter().any(is_crowded) {
            return Err(EditError::TooComplex(format!("more than {MOST_FACES} faces in a chunk: use smaller chunks")));
        }
        if extent != self.extent() {
            self.0.resize(extent);
        }
        let mut changed = old.map_or(Vec::new(), |old| self.remove(id, old));
        for (chunk, occupant) in occupants {
            let list = &mut self.0[chunk];
            list.insert(list.partition_point(|other| other.id < id), occupant);
            changed.push(chunk);
        }
        Ok(changed)
    }

    /// Returns the chunks that it was in.
    pub fn remove(&mut self, id: PartId, body: &Body) -> Vec<IVec3> {
        let take_out = |&chunk: &IVec3| {
            let list = &mut self.0[chunk];
            list.binary_search_by_key(&id, |it| it.id).map(|at| list.remove(at)).is_ok()
        };
        Extent::around(body.bounds).chunks().filter(take_out).collect()
    }

    fn extent_with(&self, bounds: Bounds) -> Extent {
        let (now, needed) = (self.extent(), Extent::around(bounds.padded(MARGIN)));
        if now.count() == 0 {
            return needed;
        }
        Extent {
            low: IVec3::select(needed.low.cmplt(now.low), needed.low - SPARE_CHUNKS, now.low),
            high: IVec3::select(needed.high.cmpgt(now.high), needed.high + SPARE_CHUNKS, now.high),
        }
    }

    /// The nearest face within `reach`, from either side.
    #[inline]
    pub fn cast(&self, from: Vec3, Direction { axis, sign }: Direction, reach: f32) -> Option<Hit<'_>> {
        match axis {
            0 => self.cast_along::<0>(from, sign, reach),
            1 => self.cast_along::<1>(from, sign, reach),
            _ => self.cast_along::<2>(from, sign, reach),
        }
    }

    fn cast_along<const AXIS: usize>(&self, from: Vec3, sign: f32, mut reach: f32) -> Option<Hit<'_>> {
        let (extent, start, [u, v]) = (self.extent(), from.to_array(), [(AXIS + 1) % 3, (AXIS + 2) % 3]);
        let (mut chunk, [low, high]) =
            (from.floor().as_ivec3().to_array(), [extent.low, extent.high].map(|it| it.to_array()[AXIS]));
        // Outside the grid there is no part, so a ray along the grid starts at its edge.
        chunk[AXIS] = chunk[AXIS].clamp(low, high - 1);
        if !extent.holds(chunk.into()) {
            return None;
        }
        let (step, mut index, mut nearest) = (sign as i32, extent.index(chunk.into()), None);
        let stride = extent.index(extent.low + IVec3::AXES[AXIS]) as isize * step as isize;
        loop {
            for occupant in &self.0.items()[index] {
                let Bounds { min, max } = &occupant.bounds;
                if (min[u] <= start[u]) & (start[u] <= max[u]) & (min[v] <= start[v]) & (start[v] <= max[v]) {
                    // A face that is nearly edge on could be met far outside its box, where no edit would look for the ray.
                    let [a, b] = [min, max].map(|corner| (corner[AXIS] - start[AXIS]) * sign);
                    let span = a.min(b).max(0.0)..a.max(b);
                    for face in occupant.faces().take_while(|_| !span.is_empty()) {
                        let distance = face.distance_along::<AXIS>(from) * sign;
                        if span.contains(&distance) && distance < reach && face.is_in_line::<AXIS>(from, OVERLAP) {
                            (reach, nearest) = (distance, Some(Hit { distance, face }));
                        }
                    }
                }
            }
            let exit = (chunk[AXIS] as f32 + 0.5 - start[AXIS]) * sign + 0.5;
            (chunk[AXIS], index) = (chunk[AXIS] + step, index.wrapping_add_signed(stride));
            if exit >= reach || !(low..high).contains(&chunk[AXIS]) {
                return nearest;
            }
        }
    }
}

/// A body in each chunk that its surface or its inside reaches. `None` if that would take too long to find.
fn occupants(id: PartId, body: &Arc<Body>) -> Option<Vec<(IVec3, Occupant)>> {
    let around = |face: &Face| Extent::around(face.polygon.bounds().padded(TOLERANCE));
    let work = body.faces.iter().map(|face| around(face).count()).sum::<usize>();
    if work.max(Extent::around(body.bounds).count()) > MOST_CHUNKS {
        return None;
    }
    let mut found: BTreeMap<[i32; 3], (SmallVec<[u16; 8]>, Bounds)> = BTreeMap::new();
    for (index, face) in (0..=u16::MAX).zip(&body.faces) {
        for chunk in around(face).chunks() {
            let Some(piece) = clip(&face.polygon, chunk_bounds(chunk).padded(TOLERANCE)) else { continue };
            let near = piece.bounds().padded(TOLERANCE);
            let (faces, bounds) = found.entry(chunk.into()).or_insert((SmallVec::new(), near));
            faces.push(index);
            *bounds = bounds.union(near);
        }
    }
    let occupant = |chunk: IVec3| {
        let inside = || body.holds(chunk_bounds(chunk).centre().into()).then(|| (SmallVec::new(), body.bounds));
        let (faces, bounds) = found.remove(&chunk.to_array()).or_else(inside)?;
        Some((chunk, Occupant { id, bounds, body: Arc::clone(body), faces }))
    };
    Some(Extent::around(body.bounds).chunks().filter_map(occupant).collect())
}
