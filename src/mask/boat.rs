//! A boat as the host describes it, and as it is kept once checked.

use std::ops::Range;

use glam::{DAffine3, DMat3, DMat4, DVec3, DVec4, UVec3, Vec3};

use super::layout::Link;
use crate::hull::{Hull, LidShape, Volume};

/// A hull that was added to a [`Mask`](super::Mask) or a [`Fleet`](super::Fleet).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HullId {
    pub(crate) index: u32,
    /// Unique in the process, and never 0, so that a stale or foreign id is refused.
    pub(crate) serial: u32,
}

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
    /// Set this if the sea can be seen through the boat's walls. The mask is then right to within
    /// one cell from any side, and does not hide its error behind them.
    pub see_through: bool,
    /// The lid that [`Mask::draw_lids`](super::Mask::draw_lids) draws for it.
    pub lid: Option<Lid>,
    /// How `dryhull_push_down` lowers the sea under it.
    pub push_down: Option<PushDown>,
    /// The world height of the water in each of [`Hull::spaces`]. Spaces past the end are empty, as
    /// is one at minus infinity. One at plus infinity is open to the sea, and is not masked at all.
    pub flood: &'a [f64],
}

impl Boat<'_> {
    /// A dry boat that is masked by its volume.
    pub fn new(hull: HullId, transform: [[f64; 4]; 4]) -> Self {
        Self { hull, transform, volume: true, see_through: false, lid: None, push_down: None, flood: &[] }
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
    /// It writes stencil bits and nothing else. The sea is drawn with [`Stencil::sea`](super::Stencil::sea).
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
    pub hull: usize,
    /// From the hull's upright frame.
    pub to_world: DAffine3,
    /// To the nodes of the hull's volume.
    pub to_nodes: DAffine3,
    /// The middle and the half sides of the box within which the boat matters.
    pub centre: DVec3,
    pub half_sides: DMat3,
    pub volume: bool,
    pub see_through: bool,
    pub lid: Option<Lid>,
    pub push_down: Option<PushDown>,
    /// Its part of the fleet's water levels: one for each space, or none.
    pub levels: Range<usize>,
}

impl Placed {
    pub fn new(boat: &Boat, hull: &Hull, origin: DVec3) -> Result<Self, &'static str> {
        let matrix = DMat4::from_cols_array_2d(&boat.transform);
        if !matrix.is_finite() {
            return Err("its transform is not finite");
        }
        if !matrix.row(3).abs_diff_eq(DVec4::W, 1e-5) {
            return Err("its transform is not affine, or is given as rows and not as columns");
        }
        if boat.flood.len() > hull.spaces().len() {
            return Err("it has more flood levels than its hull has spaces");
        }
        if boat.flood.iter().any(|level| level.is_nan()) {
            return Err("a flood level is not a number");
        }
        let PushDown { depth, soft_edge, spread } = boat.push_down.unwrap_or_default();
        if ![depth, soft_edge, spread].iter().all(|length| length.is_finite() && *length >= 0.0) {
            return Err("a push-down length is negative or not finite");
        }

        let in_model = |axis: Vec3| Vec3::from(hull.up().to_model(axis.into())).as_dvec3();
        let axes = DMat3::from_mat4(matrix) * DMat3::from_cols(in_model(Vec3::X), in_model(Vec3::Y), in_model(Vec3::Z));
        let lengths = DVec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        if axes.determinant().abs() <= 1e-6 * lengths.element_product() {
            return Err("its transform is singular");
        }
        let to_world = DAffine3::from_mat3_translation(axes, matrix.w_axis.truncate() - origin);
        let volume = hull.volume();
        let cell = f64::from(volume.cell());
        let first_node = to_world.transform_point3(Vec3::from(volume.origin()).as_dvec3());
        let from_nodes = DAffine3::from_mat3_translation(axes * cell, first_node);
        let to_nodes = from_nodes.inverse();
        let is_moderate =
            |map: &DAffine3| (map.matrix3.abs() * DVec3::ONE + map.translation.abs()).element_sum() < 1e18;
        if !is_moderate(&to_world) || !is_moderate(&to_nodes) {
            return Err("its transform is too large or too small");
        }

        let middle = (UVec3::from(volume.size()) - 1).as_dvec3() / 2.0;
        // Push-down measures its level lengths by the mean of the two level scales.
        let spread = f64::from(spread) / (cell * (lengths.x * lengths.z).sqrt());
        let pushed = DVec3::new(spread, f64::from(depth) / (cell * lengths.y), spread);
        let half_sides =
            from_nodes.matrix3 * DMat3::from_diagonal(middle + pushed + f64::from(Volume::LONG_SEEN_OFFSET_CELLS));
        Ok(Self {
            hull: boat.hull.index as usize,
            to_world,
            to_nodes,
            centre: from_nodes.transform_point3(middle),
            half_sides,
            volume: boat.volume,
            see_through: boat.see_through,
            lid: boat.lid,
            push_down: boat.push_down.filter(|push| push.depth > 0.0),
            levels: 0..0,
        })
    }

    /// What the include uses the boat for, as a mask on [`Link::squares`].
    pub fn uses(&self) -> u32 {
        (u32::from(self.volume) * Link::VOLUME) | (u32::from(self.push_down.is_some()) * Link::PUSH_DOWN)
    }
}
