//! A boat as the host describes it, and as it is kept once checked.

use std::ops::Range;

use glam::{DAffine3, DMat3, DMat4, DVec3, DVec4, Vec3};

use super::hulls::{Held, HullId};
use super::layout::Link;
use super::shape::{BoatShape, is_moderate};
use crate::hull::{Bounds, LidShape};

/// One boat in one frame. The techniques are independent: a boat may use any mix of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boat<'a> {
    /// Its hull.
    pub hull: HullId,
    /// The model-to-world matrix that the boat is drawn with, as four columns. It may be any
    /// affine map that has an inverse.
    pub transform: [[f64; 4]; 4],
    /// Whether the include's questions, and their twins in [`Fleet`](super::Fleet), see this boat.
    pub volume: bool,
    /// Set this if the sea can be seen through the boat's walls. The mask is then the same from any side,
    /// and does not hide the error of a curved wall behind it.
    pub see_through: bool,
    /// The lid that [`Mask::draw_lids`](crate::mask::Mask::draw_lids) draws for it.
    pub lid: Option<Lid>,
    /// How `dryhull_push_down` lowers the sea under it.
    pub push_down: Option<PushDown>,
    /// The world height of the water in each of [`Hull::spaces`](crate::hull::Hull::spaces). Spaces past the end are empty, as
    /// is one at minus infinity. One at plus infinity is open to the sea, and is not masked at all.
    pub flood: &'a [f64],
    /// Regions that are dry or wet in this frame. They win over the hull, and where they overlap the last one wins.
    pub shapes: &'a [BoatShape],
}

impl Boat<'_> {
    /// A dry boat that is masked by its volume.
    pub fn new(hull: HullId, transform: [[f64; 4]; 4]) -> Self {
        Self { hull, transform, volume: true, see_through: false, lid: None, push_down: None, flood: &[], shapes: &[] }
    }
}

/// An invisible cover over a boat's openings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lid {
    /// How it keeps the sea from being drawn.
    pub kind: LidKind,
    /// Flat, or along the rim.
    pub shape: LidShape,
}

impl From<LidKind> for Lid {
    fn from(kind: LidKind) -> Self {
        Self { kind, shape: LidShape::default() }
    }
}

/// The ways in which a [`Lid`] hides the sea.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LidKind {
    /// It writes depth and no colour.
    #[default]
    Depth,
    /// It writes depth, and blends a colour of alpha 0.
    Blend,
    /// It writes stencil bits and nothing else. The sea is drawn with [`Stencil::sea`](crate::mask::Stencil::sea).
    Stencil,
}

/// How a boat lowers the sea's vertices. Lengths are in world units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PushDown {
    /// How far the sea sinks under the middle of the hull.
    pub depth: f32,
    /// The width of the slope, which runs inward from the hull's outline.
    pub soft_edge: f32,
    /// How far that outline is moved outward.
    pub spread: f32,
}

/// A boat that passed its checks. Positions are relative to the fleet's origin.
#[derive(Clone, Debug)]
pub(super) struct Placed {
    pub hull: HullId,
    /// From the hull's upright frame.
    pub to_world: DAffine3,
    /// To the grid of the hull's volume.
    pub to_grid: DAffine3,
    /// The middle and the half sides of the box within which the boat matters.
    pub centre: DVec3,
    pub half_sides: DMat3,
    pub volume: bool,
    pub see_through: bool,
    pub lid: Option<Lid>,
    pub push_down: Option<PushDown>,
    /// A height, above the origin, that none of the caps that may open a gap is under.
    pub lowest_cap: f64,
    /// Whether any of its spaces is one with the sea.
    pub is_swamped: bool,
    /// Its part of the fleet's water heights: one for each space, or none.
    pub water_heights: Range<usize>,
    /// Its part of the fleet's shapes.
    pub shapes: Range<usize>,
}

impl Placed {
    pub fn new(boat: &Boat, held: &Held, origin: DVec3, up: DVec3) -> Result<Self, &'static str> {
        let matrix = DMat4::from_cols_array_2d(&boat.transform);
        if !matrix.is_finite() {
            return Err("its transform is not finite");
        }
        if !matrix.row(3).abs_diff_eq(DVec4::W, 1e-5) {
            return Err("its transform is not affine, or is given as rows and not as columns");
        }
        if boat.flood.len() > held.hull.spaces().len() {
            return Err("it has more flood levels than its hull has spaces");
        }
        if boat.flood.iter().any(|level| level.is_nan()) {
            return Err("a flood level is not a number");
        }
        let PushDown { depth, soft_edge, spread } = boat.push_down.unwrap_or_default();
        if ![depth, soft_edge, spread].iter().all(|length| length.is_finite() && *length >= 0.0) {
            return Err("a push-down length is negative or not finite");
        }

        let axes = DMat3::from_mat4(matrix) * held.to_model;
        let lengths = DVec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        if axes.determinant().abs() <= 1e-6 * lengths.element_product() {
            return Err("its transform is singular");
        }
        let to_world = DAffine3::from_mat3_translation(axes, matrix.w_axis.truncate() - origin);
        let mut placed = Self {
            hull: boat.hull,
            to_world,
            to_grid: DAffine3::IDENTITY,
            centre: DVec3::ZERO,
            half_sides: DMat3::ZERO,
            volume: boat.volume,
            see_through: boat.see_through,
            lid: boat.lid,
            push_down: boat.push_down.filter(|push| push.depth > 0.0),
            lowest_cap: f64::INFINITY,
            is_swamped: boat.flood.contains(&f64::INFINITY),
            water_heights: 0..0,
            shapes: 0..0,
        };
        placed.fit(held, up);
        if !is_moderate(&to_world) || !is_moderate(&placed.to_grid) {
            return Err("its transform is too large or too small");
        }
        Ok(placed)
    }

    /// Sets all that depends on the grid of its hull, which an edit may change.
    pub fn fit(&mut self, held: &Held, up: DVec3) {
        let (volume, from_grid) = (held.hull.volume(), self.to_world * held.from_grid);
        let (middle, PushDown { depth, spread, .. }) =
            (volume.extent().as_dvec3() / 2.0, self.push_down.unwrap_or_default());
        let cell = DVec3::from([0, 1, 2].map(|axis| from_grid.matrix3.col(axis).length()));
        // Push-down measures its horizontal lengths by the mean of the two horizontal scales.
        let spread = f64::from(spread) / (cell.x * cell.z).sqrt();
        let pushed = DVec3::new(spread, f64::from(depth) / cell.y, spread);
        (self.to_grid, self.centre) = (from_grid.inverse(), from_grid.transform_point3(middle));
        self.half_sides = from_grid.matrix3 * DMat3::from_diagonal(middle + pushed);
        self.lowest_cap = lowest(volume.caps, from_grid, up);
    }

    /// What the include uses the boat for, as a mask on [`Link::squares`].
    pub fn uses(&self) -> u32 {
        (u32::from(self.volume) * Link::VOLUME) | (u32::from(self.push_down.is_some()) * Link::PUSH_DOWN)
    }
}

/// The height of the lowest corner of a box in a grid, or infinity if the box is inside out.
fn lowest(bounds: Bounds, from_grid: DAffine3, up: DVec3) -> f64 {
    let rise = from_grid.matrix3.transpose() * up;
    let [low, high] = [bounds.min, bounds.max].map(|corner| rise * Vec3::from(corner).as_dvec3());
    let height = from_grid.translation.dot(up) + low.min(high).element_sum();
    if bounds.min[1] <= bounds.max[1] { height } else { f64::INFINITY }
}
