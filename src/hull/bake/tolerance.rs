//! How closely the bake follows a model. Each length is a share of the local scale, which `estimate` finds.
//!
//! A ship of flat plates is followed exactly, since that takes few planes. A smooth hull with ropes and fittings would
//! take one for each triangle, so its facets share planes and its small parts get none. Where a pair of values is
//! given, the first is for the one and the second for the other.

use glam::Vec3;

use super::estimate::Estimate;
use crate::hull::RIM_MARGIN;
use crate::hull::caster::Caster;

/// A small facet joins a plane that is this near. That is 2 mm on a 4 m boat, which `refit` then mends.
const SMALL_FACET: [f32; 2] = [5e-5, 5e-4];
/// A large one is worth a plane of its own much sooner. This keeps a port within 1 cm on a 400 m ship.
const LARGE_FACET: f32 = 3e-5;
/// A facet is small if it has less area than a square with this side.
const SMALL_SIDE: [f32; 2] = [1.0 / 70.0, 1.0 / 12.0];
/// On a flat model with no more triangles than this, none is small. That takes a few seconds.
const EXACT_TRIANGLES: usize = 100_000;
/// Small facets get no plane unless together they fill a square with this side, or turn out to part sea from air.
const LEAST_SIDE: [f32; 2] = [1.0 / 200.0, 1.0 / 45.0];
/// How far a cap may lie from where the rule puts it.
const CAP: [f32; 2] = [3e-5, 3e-4];
/// A cell that is thinner than this may be the air in line with a crack.
const CRACK: f32 = 1.5e-3;
/// A hole is a crack if it is narrower than this, and long: with less than the first share of its diagonal as its
/// widest part, or less than the second as its mean width.
const SLIT: f32 = 3e-3;
const SLIT_ASPECT: [f32; 2] = [0.03, 0.14];
/// Any hole that is narrower than this is one. A 15 cm port in a 400 m ship is three times as wide as the first.
const PINHOLE: [f32; 2] = [1.5e-4, 3e-3];
/// The value of [`BakeOptions::cells`](crate::hull::BakeOptions::cells) that gives the shares above.
const USUAL_CELLS: f32 = 160.0;

/// The lengths that `refit` works to. They were tuned on real boats of about 4 m, for no wrong pixel in the hard views.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    /// How far a plane may lie from a wall with no thickness.
    pub wall: f32,
    /// How far it may sink into one that has a thickness.
    pub depth: f32,
    /// How far a sample stands off its triangle.
    pub lift: f32,
    /// The thickest plank.
    pub plank: f32,
    /// Within this height of a cap, a point may be either wet or dry.
    pub rim: f32,
    /// The distance between samples on a dense mesh.
    pub spacing: f32,
    /// The most that a cap may stand over a rim, by the rule of `dryhull check`.
    pub allowance: f32,
}

/// As shares of the scale. On a 4 m boat a wall is followed to 0.6 mm.
const FIT: Fit =
    Fit { wall: 1.5e-4, depth: 1.2e-3, lift: 2e-5, plank: 0.018, rim: 3e-3, spacing: 4e-3, allowance: RIM_MARGIN };

#[derive(Clone, Copy)]
pub(in crate::hull) struct Tolerance {
    /// What the rounding of `f32` may move a point by, in the model's file or in the bake.
    pub rounding: f32,
    /// Whether the model is made of flat plates, whose every hole is meant.
    pub is_flat: bool,
    small_facet: f32,
    small_side: f32,
    least_side: f32,
    cap: f32,
    pinhole: f32,
    coarseness: f32,
}

impl Tolerance {
    pub(super) fn new(caster: &Caster, estimate: &Estimate, cells: Option<u32>) -> Self {
        let corners = [estimate.bounds.min, estimate.bounds.max].map(Vec3::from);
        let in_file = corners.map(|corner| f64::from(caster.to_upright(corner).length()) / caster.scale());
        let largest = corners[0].length().max(corners[1].length()).max(in_file[0].max(in_file[1]) as f32 / 2.0);
        let is_exact = estimate.is_flat() && caster.triangles().len() <= EXACT_TRIANGLES;
        let coarseness = cells.map_or(1.0, |cells| USUAL_CELLS / cells as f32);
        Self {
            rounding: 6.0 * f32::EPSILON * largest,
            is_flat: estimate.is_flat(),
            small_facet: estimate.blend(SMALL_FACET) * coarseness,
            small_side: if is_exact { 0.0 } else { estimate.blend(SMALL_SIDE) },
            least_side: estimate.blend(LEAST_SIDE) * coarseness.min(1.5),
            cap: estimate.blend(CAP) * coarseness,
            pinhole: estimate.blend(PINHOLE),
            coarseness,
        }
    }

    /// For a surface in units of its voxels, at a scale of 1.
    pub const OF_VOXELS: Self = Self {
        rounding: 2e-4,
        is_flat: false,
        small_facet: 0.06,
        small_side: 2.0,
        least_side: 0.15,
        cap: 0.0,
        pinhole: 0.0,
        coarseness: 1.0,
    };

    pub(super) fn fit(&self, scale: f32) -> Fit {
        let length = |share: f32| self.length(share, scale);
        Fit {
            wall: length(FIT.wall * self.coarseness),
            depth: if self.is_flat { 2.0 * self.seam(scale) } else { length(FIT.depth) },
            lift: length(FIT.lift),
            plank: length(FIT.plank),
            rim: length(FIT.rim),
            spacing: length(FIT.spacing * self.coarseness),
            allowance: length(FIT.allowance),
        }
    }

    /// Whether every triangle gets a plane.
    pub fn is_exact(&self) -> bool {
        self.small_side == 0.0
    }

    pub fn is_small(&self, area: f32, scale: f32) -> bool {
        area < (self.small_side * scale).powi(2)
    }

    /// How far from a plane a facet may lie, and still be stood for by it.
    pub fn facet(&self, is_small: bool, scale: f32) -> f32 {
        self.length(if is_small { self.small_facet } else { LARGE_FACET }, scale)
    }

    /// A cut that would take off less than this is not made.
    pub fn thinnest_cell(&self, scale: f32) -> f32 {
        if self.is_flat { self.rounding } else { self.facet(true, scale) / 3.0 }
    }

    /// A fragment that crosses a plane by less than this stays whole.
    pub fn thinnest_fragment(&self, scale: f32) -> f32 {
        if self.is_flat { 1.5 * self.rounding } else { self.facet(false, scale) / 2.0 }
    }

    pub fn least_area(&self, scale: f32) -> f32 {
        self.length(self.least_side, scale).powi(2)
    }

    pub fn cap(&self, scale: f32) -> f32 {
        self.length(self.cap, scale).max(4.0 * self.rounding)
    }

    /// How far apart two portals of one cap may lie.
    pub fn seam(&self, scale: f32) -> f32 {
        self.length(LARGE_FACET, scale).max(2.0 * self.rounding)
    }

    pub fn crack(&self, scale: f32) -> f32 {
        self.length(CRACK, scale)
    }

    /// For a hole with this area and diagonal, whose widest convex part has this [width](crate::hull::bsp::Polygon::width).
    pub fn is_crack(&self, area: f32, diagonal: f32, widest: f32, scale: f32) -> bool {
        let is_long = widest < SLIT_ASPECT[0] * diagonal || area < SLIT_ASPECT[1] * diagonal * diagonal;
        is_long && widest < SLIT * scale || area < self.length(self.pinhole, scale) * diagonal
    }

    /// Whether a hole is smaller than the parts of a curved model that get no plane, and may be the want of one.
    pub fn is_speck(&self, area: f32, scale: f32) -> bool {
        !self.is_flat && area < self.least_area(scale) / 2.0
    }

    /// The most area of a piece of a cap that has come apart from the rest. A port in a bulwark has more.
    pub fn splinter_area(&self, scale: f32) -> f32 {
        self.length(if self.is_flat { 5.0 } else { 30.0 } * self.pinhole, scale).powi(2)
    }

    fn length(&self, share: f32, scale: f32) -> f32 {
        (share * scale).max(self.rounding)
    }
}
