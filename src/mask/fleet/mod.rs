//! The boats of one frame, the questions that the CPU can ask about them, and the bytes that the shader reads. No GPU.

mod arena;
mod boat;
mod cover;
mod footprint;
mod frame;
mod grid;
mod hulls;
mod layout;

use std::ops::Range;
use std::sync::Arc;

use glam::{DMat3, DVec3, Vec3};

pub use boat::{Boat, Lid, LidKind, PushDown};
pub use cover::Cover;
pub use frame::LidDraw;
pub use hulls::HullId;

use super::error::{MaskError, require};
use crate::hull::{Content, Hull, Volume};
use boat::Placed;
use frame::Frame;
use grid::{Grid, rounding};
use hulls::{Held, Hulls};
use layout::Words;

/// Hulls and the boats that use them. Positions are in the world.
///
/// A [`Mask`](super::Mask) has one. A server with no GPU makes its own, and so does an engine that owns its buffers:
/// it uploads [`hull_bytes`](Self::hull_bytes) and [`frame_bytes`](Self::frame_bytes) as it likes.
#[derive(Clone, Debug)]
pub struct Fleet {
    up: DVec3,
    origin: DVec3,
    hulls: Hulls,
    /// In the host's order, with a gap for each boat that was left out.
    boats: Vec<Option<Placed>>,
    /// Heights above the origin.
    levels: Vec<f64>,
    grid: Grid,
    frame: Frame,
}

/// Where in a fleet a point is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The boat's place among those given to `set_boats`.
    pub boat: usize,
    /// The index in [`Hull::spaces`]. For a point inside a wall, it is the nearest space.
    pub space: usize,
    /// Whether the point is above any water in that space, or inside a wall.
    pub dry: bool,
}

/// A fragment of sea in the grid of the hull that masks it.
struct Masking<'a> {
    volume: &'a Volume,
    at: Vec3,
    to_eye: Vec3,
    is_opaque: bool,
    /// Whether its ray, on its way down, could reach one of the boat's caps.
    may_leave: bool,
}

impl Fleet {
    /// The most boats in one frame.
    pub const MAX_BOATS: usize = super::error::MAX_BOATS;
    /// The layout of the bytes. The include's `DRYHULL_LAYOUT_VERSION` must be the same.
    pub const LAYOUT_VERSION: u32 = 3;
    /// The most hulls that a ray is followed through, mouth to mouth.
    const MOST_JOINTS: usize = 8;
    /// How far past a cap a gap's depth is put, so that what stands right at the cap has no fringe of sea. It is tuned
    /// to be just under 1 cm in a world of metres.
    const GAP_MARGIN: f32 = 0.0095;

    /// An empty fleet, in a world where `up` points to the sky.
    pub fn new(up: [f64; 3]) -> Result<Self, MaskError> {
        let up = DVec3::from(up).try_normalize().ok_or(MaskError::Misuse("up is zero or not finite"))?;
        let (boats, levels, frame) = Default::default();
        let mut fleet =
            Self { up, origin: DVec3::ZERO, hulls: Hulls::new(), boats, levels, grid: Grid::new(up), frame };
        fleet.set_boats([0.0; 3], []).map(|()| fleet)
    }

    /// Makes a hull available to boats.
    pub fn add_hull(&mut self, hull: impl Into<Arc<Hull>>) -> HullId {
        self.hulls.add(hull.into())
    }

    /// Removes a hull, and the boats that use it.
    pub fn remove_hull(&mut self, id: HullId) -> Result<(), MaskError> {
        let lids = self.hulls.get(id).ok_or(MaskError::UnknownHull)?.lids.map(|block| block.start * size_of::<Words>());
        self.frame.remove(id.index as usize, lids, &mut self.boats);
        self.hulls.remove(id).ok_or(MaskError::UnknownHull)
    }

    /// A hull that was added and not yet removed.
    pub fn hull(&self, id: HullId) -> Option<&Arc<Hull>> {
        Some(&self.hulls.get(id)?.hull)
    }

    /// Replaces all boats. Shaders work relative to `origin`: in a large world, keep it near the camera.
    ///
    /// A bad boat is left out and the first such is reported, but all the others are placed.
    pub fn set_boats<'a>(
        &mut self,
        origin: [f64; 3],
        boats: impl IntoIterator<Item = Boat<'a>>,
    ) -> Result<(), MaskError> {
        require(DVec3::from(origin).is_finite(), "the origin is not finite")?;
        self.origin = origin.into();
        self.boats.clear();
        self.levels.clear();
        let mut outcome = Ok(());
        for (index, boat) in boats.into_iter().enumerate() {
            if index == Self::MAX_BOATS {
                outcome = Err(MaskError::TooManyBoats);
                break;
            }
            let placed = self.place(&boat);
            if let (Ok(()), &Err(cause)) = (&outcome, &placed) {
                outcome = Err(MaskError::Boat { index, cause });
            }
            self.boats.push(placed.ok());
        }
        self.grid.rebuild(&self.boats);
        self.frame.write(Self::LAYOUT_VERSION, self.up, &self.grid, &self.boats, &self.levels, &self.hulls);
        outcome
    }

    /// What the include reads as `DRYHULL_FRAME`: the boats as last set. Upload all of it for each frame.
    pub fn frame_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.frame.records)
    }

    /// What the include reads as `DRYHULL_HULLS`. It is never empty, and it changes only when a hull is added or first
    /// used for push-down.
    pub fn hull_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.hulls.arena.records)
    }

    /// Counts the changes to [`hull_bytes`](Self::hull_bytes), from 1.
    pub fn hull_revision(&self) -> u64 {
        self.hulls.arena.revision
    }

    /// The ranges of [`hull_bytes`](Self::hull_bytes) to upload to a copy that was up to date at a revision. For a new
    /// copy, give 0. They may overwrite a hull that was removed, so order the upload after the frames that use that.
    pub fn hull_changes(&self, since: u64) -> impl Iterator<Item = Range<usize>> {
        self.hulls
            .arena
            .written_since(since)
            .map(|range| range.start * size_of::<Words>()..range.end * size_of::<Words>())
    }

    /// The lids of the boats as last set, as plain triangles.
    pub fn lid_draws(&self) -> &[LidDraw] {
        &self.frame.lids
    }

    /// Whether a point is in the air inside a hull, or in one of its walls. `dryhull_dry` gives the same answer.
    pub fn is_dry(&self, point: [f64; 3]) -> bool {
        self.any_holding(DVec3::from(point) - self.origin, |point, index, content| {
            self.is_above_water(index, content, point)
        })
    }

    /// The boat and the space that hold a point. Where hulls overlap, a dry one wins.
    pub fn locate(&self, point: [f64; 3]) -> Option<Place> {
        let mut found = None;
        self.any_holding(DVec3::from(point) - self.origin, |point, index, content| {
            let Some((boat, held)) = self.boat(index) else { return false };
            let space = held
                .hull
                .nearest_space(held.from_grid.transform_point3(boat.to_grid.transform_point3(point)).as_vec3().into());
            found.insert(Place { boat: index, space, dry: self.is_above_water(index, content, point) }).dry
        });
        found
    }

    /// Whether a fragment of sea at `point`, seen from `eye`, is discarded. `dryhull_dry_seen` gives the same answer.
    pub fn is_dry_seen(&self, point: [f64; 3], eye: [f64; 3]) -> bool {
        let [mut point, eye] = [point, eye].map(|it| DVec3::from(it) - self.origin);
        for _ in 0..Self::MOST_JOINTS {
            let Some(hit) = self.masking(point, eye, |_| true) else { return false };
            let to_cap = hit.may_leave.then(|| hit.volume.distance_to_cap(hit.at, hit.to_eye, hit.is_opaque));
            let Some(to_cap) = to_cap.flatten() else { return true };
            point += (point - eye) * f64::from(to_cap);
        }
        false
    }

    /// The same for a host that defines `DRYHULL_GAP_PASS`: a fragment that closes a gap is discarded too.
    pub fn is_masked(&self, point: [f64; 3], eye: [f64; 3]) -> bool {
        let [point, eye] = [point, eye].map(|it| DVec3::from(it) - self.origin);
        self.masking(point, eye, |_| true).is_some()
    }

    /// For a fragment that [is masked](Self::is_masked), how far beyond it the ray leaves for the sea by an open top or
    /// end. The fragment is then drawn with the depth of that place. `dryhull_gap` gives the same answer.
    pub fn gap(&self, point: [f64; 3], eye: [f64; 3]) -> Option<f64> {
        let [start, eye] = [point, eye].map(|it| DVec3::from(it) - self.origin);
        let (mut point, mut gap) = (start, None);
        for joints in 0..Self::MOST_JOINTS {
            // Only a space carries on from another hull's mouth.
            let Some(hit) = self.masking(point, eye, |content| joints == 0 || content != Content::Solid) else { break };
            let margin = Self::GAP_MARGIN / point.distance(eye) as f32;
            let [exit, joint] =
                hit.may_leave.then(|| hit.volume.distance_to_sea(hit.at, hit.to_eye, margin))??.map(f64::from);
            gap = Some(start.distance(point + (point - eye) * exit));
            point += (point - eye) * joint;
        }
        gap
    }

    /// The first boat that masks a fragment with a part that `counts`. Both points are less the origin.
    fn masking(&self, point: DVec3, eye: DVec3, counts: impl Fn(Content) -> bool) -> Option<Masking<'_>> {
        let mut found = None;
        let masks = |index: usize| {
            let Some((boat, held)) = self.boat(index) else { return false };
            let (volume, at) = (held.hull.volume(), boat.to_grid.transform_point3(point).as_vec3());
            let to_eye = boat.to_grid.transform_vector3(eye - point).as_vec3();
            let content = volume.label(at, if boat.see_through { Vec3::ZERO } else { to_eye });
            if content != Content::Sea && counts(content) && self.water(boat, content) < f64::INFINITY {
                let may_leave = (boat.lowest_cap(held, self.up)..eye.dot(self.up)).contains(&point.dot(self.up));
                found = Some(Masking { volume, at, to_eye, is_opaque: !boat.see_through, may_leave });
            }
            found.is_some()
        };
        (point.is_finite() && self.grid.any_near((point, DMat3::ZERO), masks)).then_some(found)?
    }

    /// What `dryhull_dry_seen` does to the sea in a box, from any eye. The box must hold a tile of
    /// sea as displaced, crests and chop included.
    pub fn cover(&self, min: [f64; 3], max: [f64; 3]) -> Cover {
        let Some((centre, reach)) = self.clipped(min, max) else { return Cover::Sea };
        let mut cover = Cover::Sea;
        self.grid.any_near((centre, DMat3::from_diagonal(reach)), |index| {
            cover = self.cover_by(index, centre, reach).unwrap_or(Cover::Sea);
            cover != Cover::Sea
        });
        cover
    }

    /// Whether [`gap`](Self::gap) may find one in a box of sea: the box reaches into a boat, and over its lowest cap.
    /// A host's gap pass need draw no other tiles.
    pub fn may_have_gap(&self, min: [f64; 3], max: [f64; 3]) -> bool {
        self.clipped(min, max).is_some_and(|(centre, reach)| {
            let top = centre.dot(self.up) + reach.dot(self.up.abs());
            self.grid.any_near((centre, DMat3::from_diagonal(reach)), |index| {
                self.boat(index).is_some_and(|(boat, held)| top >= boat.lowest_cap(held, self.up))
                    && self.cover_by(index, centre, reach).is_some_and(|cover| cover != Cover::Sea)
            })
        })
    }

    /// Whether the sea in a box needs the mask at all: its [`cover`](Self::cover) is not [`Cover::Sea`].
    pub fn touches(&self, min: [f64; 3], max: [f64; 3]) -> bool {
        self.cover(min, max) != Cover::Sea
    }

    /// The middle, less the origin, and the half sides of the part of a box that is among the boats.
    fn clipped(&self, min: [f64; 3], max: [f64; 3]) -> Option<(DVec3, DVec3)> {
        let [min, max] = [min, max].map(|corner| DVec3::from(corner) - self.origin);
        let (low, high) = (min.max(self.grid.low), max.min(self.grid.high));
        let centre = low.midpoint(high);
        (!low.cmpgt(high).any()).then(|| (centre, (high - low) / 2.0 + rounding(centre.abs().max_element())))
    }

    fn cover_by(&self, index: usize, centre: DVec3, reach: DVec3) -> Option<Cover> {
        let (boat, held) = self.boat(index)?;
        // Two boxes are apart if they are apart along the axes of either. These are the world's.
        if (centre - boat.centre).abs().cmpgt(reach + boat.half_sides.abs() * DVec3::ONE).any() {
            return None;
        }
        let (middle, half) = (boat.to_grid.transform_point3(centre), boat.to_grid.matrix3.abs() * reach);
        let may_keep = || {
            let top = centre.dot(self.up) + reach.dot(self.up.abs());
            top >= boat.lowest_cap(held, self.up) || self.levels[boat.levels.clone()].contains(&f64::INFINITY)
        };
        Some(match held.outcomes.cover(held.hull.volume(), middle.as_vec3(), half.as_vec3()) {
            Cover::Dry if may_keep() => Cover::Mixed,
            cover => cover,
        })
    }

    fn place(&mut self, boat: &Boat) -> Result<Placed, &'static str> {
        let held = self.hulls.get(boat.hull).ok_or("its hull was removed, or belongs to another mask")?;
        let (mut placed, spaces) = (Placed::new(boat, held, self.origin)?, held.hull.spaces().len());
        if boat.flood.iter().any(|&level| level > f64::NEG_INFINITY) {
            let base = self.origin.dot(self.up);
            placed.levels = self.levels.len()..self.levels.len() + spaces;
            self.levels.extend(boat.flood.iter().map(|level| level - base));
            self.levels.resize(placed.levels.end, f64::NEG_INFINITY);
        }
        if placed.push_down.is_some() {
            self.hulls.add_footprint(boat.hull);
        }
        Ok(placed)
    }

    fn boat(&self, index: usize) -> Option<(&Placed, &Held)> {
        let boat = self.boats[index].as_ref()?;
        Some((boat, self.hulls.get(boat.hull)?))
    }

    /// Whether `test` holds for any boat that a point, less the origin, lies in.
    fn any_holding(&self, point: DVec3, mut test: impl FnMut(DVec3, usize, Content) -> bool) -> bool {
        point.is_finite()
            && self.grid.any_near((point, DMat3::ZERO), |index| {
                let content = |(boat, held): (&Placed, &Held)| {
                    held.hull.volume().label(boat.to_grid.transform_point3(point).as_vec3(), Vec3::ZERO)
                };
                self.boat(index)
                    .map(content)
                    .is_some_and(|content| content != Content::Sea && test(point, index, content))
            })
    }

    fn is_above_water(&self, index: usize, content: Content, point: DVec3) -> bool {
        self.boats[index].as_ref().is_some_and(|boat| point.dot(self.up) >= self.water(boat, content))
    }

    /// The height of the water in one part of a boat.
    fn water(&self, boat: &Placed, content: Content) -> f64 {
        let Content::Space(space) = content else { return f64::NEG_INFINITY };
        self.levels[boat.levels.clone()].get(space).copied().unwrap_or(f64::NEG_INFINITY)
    }
}
