//! The boats of one frame, and the questions that the CPU can ask about them. No GPU.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::{DMat3, DVec3, Vec3};

use super::boat::Placed;
use super::cover::Outcomes;
use super::error::require;
use super::grid::{Grid, rounding};
use super::{Boat, Cover, HullId, MaskError};
use crate::hull::{Hull, Volume};

static SERIALS: AtomicU32 = AtomicU32::new(1);

/// Hulls and the boats that use them, for questions on the CPU. Positions are in the world.
///
/// A [`Mask`](super::Mask) has one. A server with no GPU makes its own.
#[derive(Clone, Debug)]
pub struct Fleet {
    pub(super) up: DVec3,
    pub(super) origin: DVec3,
    hulls: Vec<Option<Held>>,
    /// In the host's order, with a gap for each boat that was left out.
    pub(super) boats: Vec<Option<Placed>>,
    /// Heights above the origin.
    pub(super) levels: Vec<f64>,
    pub(super) grid: Grid,
}

#[derive(Clone, Debug)]
struct Held {
    id: HullId,
    hull: Arc<Hull>,
    outcomes: Outcomes,
}

/// Where in a fleet a point is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The boat's place among those given to `set_boats`.
    pub boat: usize,
    /// The index in [`Hull::spaces`].
    pub space: usize,
    /// Whether the point is above any water in that space.
    pub dry: bool,
}

impl Fleet {
    /// The most boats in one frame.
    pub const MAX_BOATS: usize = 500_000;

    /// An empty fleet, in a world where `up` points to the sky.
    pub fn new(up: [f64; 3]) -> Result<Self, MaskError> {
        let up = DVec3::from(up).try_normalize().ok_or(MaskError::Misuse("up is zero or not finite"))?;
        let (hulls, boats, levels) = Default::default();
        Ok(Self { up, origin: DVec3::ZERO, hulls, boats, levels, grid: Grid::new(up) })
    }

    /// Makes a hull available to boats.
    pub fn add_hull(&mut self, hull: impl Into<Arc<Hull>>) -> HullId {
        let index = self.hulls.iter().position(Option::is_none).unwrap_or(self.hulls.len());
        self.hulls.resize(self.hulls.len().max(index + 1), None);
        let id = HullId { index: index as u32, serial: SERIALS.fetch_add(1, Ordering::Relaxed) };
        let hull = hull.into();
        self.hulls[index] = Some(Held { id, outcomes: Outcomes::new(hull.volume()), hull });
        id
    }

    /// Removes a hull, and the boats that use it.
    pub fn remove_hull(&mut self, id: HullId) -> Result<(), MaskError> {
        self.hull(id).ok_or(MaskError::UnknownHull)?;
        let index = id.index as usize;
        self.hulls[index] = None;
        for boat in &mut self.boats {
            boat.take_if(|boat| boat.hull == index);
        }
        self.grid.rebuild(&self.boats);
        Ok(())
    }

    /// A hull that was added and not yet removed.
    pub fn hull(&self, id: HullId) -> Option<&Arc<Hull>> {
        let held = self.hulls.get(id.index as usize)?.as_ref()?;
        (held.id == id).then_some(&held.hull)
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
        outcome
    }

    /// Whether a point is in the air inside a hull. `dryhull_dry` gives the same answer.
    pub fn is_dry(&self, point: [f64; 3]) -> bool {
        self.locate(point).is_some_and(|place| place.dry)
    }

    /// The boat and the space that hold a point. Where hulls overlap, a dry one wins.
    pub fn locate(&self, point: [f64; 3]) -> Option<Place> {
        let point = Some(DVec3::from(point) - self.origin).filter(|point| point.is_finite())?;
        let mut found = None;
        self.grid.any_near((point, DMat3::ZERO), |index| {
            found = self.locate_in(index, point).or(found);
            found.is_some_and(|place| place.dry)
        });
        found
    }

    /// What `dryhull_dry_seen` does to the sea in a box, from any eye. The box must hold a tile of
    /// sea as displaced, crests and chop included.
    pub fn cover(&self, min: [f64; 3], max: [f64; 3]) -> Cover {
        let [min, max] = [min, max].map(|corner| DVec3::from(corner) - self.origin);
        let (low, high) = (min.max(self.grid.low), max.min(self.grid.high));
        if low.cmpgt(high).any() {
            return Cover::Sea;
        }
        let centre = low.midpoint(high);
        let reach = (high - low) / 2.0 + rounding(centre.abs().max_element());
        let mut cover = Cover::Sea;
        self.grid.any_near((centre, DMat3::from_diagonal(reach)), |index| {
            cover = self.cover_by(index, centre, reach).unwrap_or(Cover::Sea);
            cover != Cover::Sea
        });
        cover
    }

    /// Whether the sea in a box needs the mask at all: its [`cover`](Self::cover) is not [`Cover::Sea`].
    pub fn touches(&self, min: [f64; 3], max: [f64; 3]) -> bool {
        self.cover(min, max) != Cover::Sea
    }

    fn cover_by(&self, index: usize, centre: DVec3, reach: DVec3) -> Option<Cover> {
        let (boat, held) = self.boat(index)?;
        // Two boxes are apart if they are apart along the axes of either. These are the world's.
        if (centre - boat.centre).abs().cmpgt(reach + boat.half_sides.abs() * DVec3::ONE).any() {
            return None;
        }
        let middle = boat.to_nodes.transform_point3(centre);
        let half = boat.to_nodes.matrix3.abs() * reach + f64::from(Volume::LONG_SEEN_OFFSET_CELLS);
        let swamped = self.levels[boat.levels.clone()].contains(&f64::INFINITY);
        Some(match held.outcomes.cover(middle - half, middle + half) {
            Cover::Dry if swamped => Cover::Mixed,
            cover => cover,
        })
    }

    fn place(&mut self, boat: &Boat) -> Result<Placed, &'static str> {
        let hull = self.hull(boat.hull).ok_or("its hull was removed, or belongs to another mask")?;
        let (mut placed, spaces) = (Placed::new(boat, hull, self.origin)?, hull.spaces().len());
        if boat.flood.iter().any(|&level| level > f64::NEG_INFINITY) {
            let base = self.origin.dot(self.up);
            placed.levels = self.levels.len()..self.levels.len() + spaces;
            self.levels.extend(boat.flood.iter().map(|level| level - base));
            self.levels.resize(placed.levels.end, f64::NEG_INFINITY);
        }
        Ok(placed)
    }

    fn boat(&self, index: usize) -> Option<(&Placed, &Held)> {
        let boat = self.boats[index].as_ref()?;
        Some((boat, self.hulls[boat.hull].as_ref()?))
    }

    fn locate_in(&self, index: usize, point: DVec3) -> Option<Place> {
        let (boat, held) = self.boat(index)?;
        let volume = held.hull.volume();
        let upright = Vec3::from(volume.origin()) + boat.to_nodes.transform_point3(point).as_vec3() * volume.cell();
        let space = volume.space_at(upright.into())?;
        let dry = self.levels[boat.levels.clone()].get(space).is_none_or(|&level| point.dot(self.up) >= level);
        Some(Place { boat: index, space, dry })
    }
}
