//! The questions that the CPU can ask about a fleet. Each has a twin in `shaders/dryhull.glsl`, or says what that does.

use glam::{DVec3, Vec3};

use super::Fleet;
use super::boat::Placed;
use super::cover::Cover;
use super::grid::rounding;
use super::hulls::Held;
use super::layout::include::{GAP_MARGIN, JOINT, MOST_JOINTS};
use super::shape::PlacedShape;
use crate::hull::{Content, Volume};

/// Where in a fleet a point is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The boat's place among those given to `set_boats`.
    pub boat: usize,
    /// The index in [`Hull::spaces`](crate::hull::Hull::spaces). For a point inside a wall or a dry shape, it is the
    /// nearest space.
    pub space: usize,
    /// Whether the point is above any water in that space, or inside a wall or a dry shape.
    pub dry: bool,
}

/// What masks a fragment of sea.
enum Masker<'a> {
    Shape(&'a PlacedShape),
    /// The fragment is in the grid of this volume.
    Hull {
        volume: &'a Volume,
        at: Vec3,
        to_eye: Vec3,
        is_opaque: bool,
        /// Whether its ray, on its way down, could reach one of the boat's caps.
        may_leave: bool,
    },
}

impl Fleet {
    /// Whether a point is in the air inside a hull, or in one of its walls. `dryhull_dry` gives the same answer.
    pub fn is_dry(&self, point: [f64; 3]) -> bool {
        self.any_holding(DVec3::from(point) - self.origin, |_, _, is_dry| is_dry)
    }

    /// The boat and the space that hold a point. Where hulls overlap, a dry one wins.
    pub fn locate(&self, point: [f64; 3]) -> Option<Place> {
        let mut found = None;
        self.any_holding(DVec3::from(point) - self.origin, |index, (at, held), dry| {
            let space = held.hull.nearest_space(held.from_grid.transform_point3(at).as_vec3().into());
            found.insert(Place { boat: index, space, dry }).dry
        });
        found
    }

    /// Whether a fragment of sea at `point`, seen from `eye`, is discarded. `dryhull_dry_seen` gives the same answer.
    pub fn is_dry_seen(&self, point: [f64; 3], eye: [f64; 3]) -> bool {
        let [mut point, eye] = [point, eye].map(|it| DVec3::from(it) - self.origin);
        for _ in 0..MOST_JOINTS {
            let to_cap = match self.masker(point, eye, true) {
                None => return false,
                Some(Masker::Hull { volume, at, to_eye, is_opaque, may_leave: true }) => {
                    volume.distance_to_cap(at, to_eye, is_opaque)
                }
                Some(_) => None,
            };
            let Some(to_cap) = to_cap else { return true };
            point += (point - eye) * f64::from(to_cap);
        }
        false
    }

    /// The same for a host that defines `DRYHULL_GAP_PASS`: a fragment that closes a gap is discarded too.
    pub fn is_masked(&self, point: [f64; 3], eye: [f64; 3]) -> bool {
        let [point, eye] = [point, eye].map(|it| DVec3::from(it) - self.origin);
        self.masker(point, eye, true).is_some()
    }

    /// For a fragment that [is masked](Self::is_masked), how far beyond it the ray leaves for the sea by an open top or
    /// end, or by the side of a dry shape. The fragment is then drawn with the depth of that place. `dryhull_gap` gives
    /// the same answer.
    pub fn gap(&self, point: [f64; 3], eye: [f64; 3]) -> Option<f64> {
        let [start, eye] = [point, eye].map(|it| DVec3::from(it) - self.origin);
        let (mut point, mut gap) = (start, None);
        for joints in 0..MOST_JOINTS {
            // A wall does not carry on from another hull's mouth.
            let Some(masker) = self.masker(point, eye, joints == 0) else { break };
            let margin = f64::from(GAP_MARGIN) / point.distance(eye);
            let [exit, joint] = match masker {
                Masker::Hull { volume, at, to_eye, may_leave: true, .. } => {
                    volume.distance_to_sea(at, to_eye, margin as f32)?.map(f64::from)
                }
                Masker::Shape(shape) if (eye - point).dot(self.up) > 0.0 => {
                    let [exit, cell] = shape.exit(point, point - eye);
                    [exit + margin, exit + f64::from(JOINT) * cell]
                }
                _ => return None,
            };
            gap = Some(start.distance(point + (point - eye) * exit));
            point += (point - eye) * joint;
        }
        gap
    }

    /// What `dryhull_dry_seen` does to the sea in a box, from any eye. The box must hold a tile of
    /// sea as displaced, crests and chop included.
    pub fn cover(&self, min: [f64; 3], max: [f64; 3]) -> Cover {
        let Some((centre, reach)) = self.clipped(min, max) else { return Cover::Sea };
        let mut cover = Cover::Sea;
        self.any_boat_near(centre, reach, |_, boat, held| {
            cover = self.cover_by(boat, held, centre, reach);
            cover != Cover::Sea
        });
        cover
    }

    /// Whether the sea in a box needs the mask at all: its [`cover`](Self::cover) is not [`Cover::Sea`].
    pub fn touches(&self, min: [f64; 3], max: [f64; 3]) -> bool {
        self.cover(min, max) != Cover::Sea
    }

    /// Whether [`gap`](Self::gap) may find one in a box of sea: the box reaches into a boat and over its lowest cap, or
    /// into a dry shape. A host's gap pass need draw no other tiles.
    pub fn may_have_gap(&self, min: [f64; 3], max: [f64; 3]) -> bool {
        self.clipped(min, max).is_some_and(|(centre, reach)| {
            self.any_boat_near(centre, reach, |_, boat, held| {
                self.shapes_of(boat).iter().any(|shape| shape.dry && shape.reaches(centre, reach))
                    || self.is_over_caps(boat, centre, reach) && self.cover_by(boat, held, centre, reach) != Cover::Sea
            })
        })
    }

    /// The middle, less the origin, and the half sides of the part of a box that is among the boats.
    fn clipped(&self, min: [f64; 3], max: [f64; 3]) -> Option<(DVec3, DVec3)> {
        let [min, max] = [min, max].map(|corner| DVec3::from(corner) - self.origin);
        let (low, high) = (min.max(self.grid.all.low), max.min(self.grid.all.high));
        let centre = low.midpoint(high);
        (!low.cmpgt(high).any()).then(|| (centre, (high - low) / 2.0 + rounding(centre.abs().max_element())))
    }

    fn is_over_caps(&self, boat: &Placed, centre: DVec3, reach: DVec3) -> bool {
        centre.dot(self.up) + reach.dot(self.up.abs()) >= boat.lowest_cap
    }

    fn cover_by(&self, boat: &Placed, held: &Held, centre: DVec3, reach: DVec3) -> Cover {
        let is_reached =
            |dry| self.shapes_of(boat).iter().any(|shape| shape.dry == dry && shape.reaches(centre, reach));
        if is_reached(true) {
            return Cover::Mixed;
        }
        // Two boxes are apart if they are apart along the axes of either. These are the world's.
        if (centre - boat.centre).abs().cmpgt(reach + boat.half_sides.abs() * DVec3::ONE).any() {
            return Cover::Sea;
        }
        let (middle, half) = (boat.to_grid.transform_point3(centre), boat.to_grid.matrix3.abs() * reach);
        let may_keep = || self.is_over_caps(boat, centre, reach) || boat.is_swamped || is_reached(false);
        match held.outcomes.cover(held.hull.volume(), middle.as_vec3(), half.as_vec3()) {
            Cover::Dry if may_keep() => Cover::Mixed,
            cover => cover,
        }
    }

    /// Whether `test` holds for any boat near a box. It may see a boat twice.
    fn any_boat_near<'a>(
        &'a self,
        centre: DVec3,
        reach: DVec3,
        mut test: impl FnMut(usize, &'a Placed, &'a Held) -> bool,
    ) -> bool {
        let mut test = |index: usize| {
            let boat = self.boats[index].as_ref()?;
            Some(test(index, boat, self.hulls.get(boat.hull)?))
        };
        centre.is_finite() && self.grid.any_near(centre, reach, |index| test(index) == Some(true))
    }

    fn shapes_of(&self, boat: &Placed) -> &[PlacedShape] {
        &self.shapes[boat.shapes.clone()]
    }

    /// Where a boat's shapes overlap, the last one wins.
    fn shape_at(&self, boat: &Placed, point: DVec3) -> Option<&PlacedShape> {
        self.shapes_of(boat).iter().rfind(|shape| shape.holds(point))
    }

    /// The first boat that masks a fragment. Both points are less the origin.
    fn masker(&self, point: DVec3, eye: DVec3, walls_count: bool) -> Option<Masker<'_>> {
        let mut found = None;
        self.any_boat_near(point, DVec3::ZERO, |_, boat, held| {
            found = if let Some(shape) = self.shape_at(boat, point) {
                shape.dry.then_some(Masker::Shape(shape))
            } else {
                let (volume, at) = (held.hull.volume(), boat.to_grid.transform_point3(point).as_vec3());
                let (to_eye, is_opaque) = (boat.to_grid.transform_vector3(eye - point).as_vec3(), !boat.see_through);
                let content = volume.label(at, to_eye * f32::from(is_opaque));
                let may_leave = (boat.lowest_cap..eye.dot(self.up)).contains(&point.dot(self.up));
                let is_masked = self.water(boat, content) < f64::INFINITY && (walls_count || content != Content::Solid);
                is_masked.then_some(Masker::Hull { volume, at, to_eye, is_opaque, may_leave })
            };
            found.is_some()
        });
        found
    }

    /// Whether `test` holds for any boat that a point, less the origin, lies in. It gets the boat's index, the point in
    /// its hull's grid, and whether the point is dry.
    fn any_holding(&self, point: DVec3, mut test: impl FnMut(usize, (DVec3, &Held), bool) -> bool) -> bool {
        self.any_boat_near(point, DVec3::ZERO, |index, boat, held| {
            let at = boat.to_grid.transform_point3(point);
            let content = match self.shape_at(boat, point) {
                Some(PlacedShape { dry: true, .. }) => Content::Solid,
                Some(_) => Content::Sea,
                None => held.hull.volume().label(at.as_vec3(), Vec3::ZERO),
            };
            content != Content::Sea && test(index, (at, held), point.dot(self.up) >= self.water(boat, content))
        })
    }

    /// The height of the water in one part of a boat.
    fn water(&self, boat: &Placed, content: Content) -> f64 {
        match content {
            Content::Sea => f64::INFINITY,
            Content::Solid => f64::NEG_INFINITY,
            Content::Space(space) => {
                self.water_heights[boat.water_heights.clone()].get(space).copied().unwrap_or(f64::NEG_INFINITY)
            }
        }
    }
}
