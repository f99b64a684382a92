//! Finds a model's vertical axis from its shape alone.
//!
//! Three things hold for nearly every boat, open or decked. Its port side mirrors its starboard side,
//! its top does not mirror its bottom, and its body is longer than it is tall. Each axis is scored on
//! those, in depth maps, where masts and sails count for little since they have no volume.

use glam::{Mat3, Vec3};

use super::depth_map::DepthMap;
use super::strays::boat_triangles;
use super::{Mesh, Up};

/// Asymmetry under this comes from fittings and rounding, and says nothing of the hull.
const ASYMMETRY_FLOOR: f32 = 0.01;
/// The lead that each axis needs. Z needs more, since most models have Y up. A closed box that is twice
/// as tall as it is wide has a lead of 0.7 for Z, and must stay under it.
const LEAD_FOR_Y: f32 = 0.25;
const LEAD_FOR_Z: f32 = 0.9;
/// Z is never up if the body would then be clearly taller than it is long. A tunnel, or a box with an open
/// stern, would otherwise be stood on its end like a bucket.
const LEAST_ELONGATION: f32 = 0.8;
/// A view that is further than this from one axis is really one along the next, of a boat that heels a little.
const MOST_SLANT: f32 = 70_f32.to_radians();
/// A model's body must have this volume, where its radius is 1, to be more than a sheet.
const LEAST_VOLUME: f32 = 1e-5;

impl Up {
    /// The axis that a boat's shape shows to be vertical, or `None` if its shape does not tell.
    ///
    /// # Panics
    /// If the mesh has an index out of range.
    pub fn find(mesh: &Mesh) -> Option<Self> {
        let triangles = boat_triangles(mesh, Up::Y);
        let [y, z] = [Up::Y, Up::Z].map(|up| Views::new(&triangles, up));
        let may_be_z = z.elongation() >= Some(LEAST_ELONGATION);
        let (y, z) = (y.score(&z), z.score(&y));
        let lead = y.unwrap_or(f32::NEG_INFINITY) - z.unwrap_or(f32::NEG_INFINITY);
        (lead >= LEAD_FOR_Y).then_some(Up::Y).or((may_be_z && lead <= -LEAD_FOR_Z).then_some(Up::Z))
    }
}

/// The model as it is seen if one axis is up.
struct Views {
    plan: DepthMap,
    /// From each of the plan's [headings](DepthMap::headings).
    sides: [DepthMap; 3],
    /// Whether the last side is seen from within [`MOST_SLANT`] of the other candidate axis.
    faces_other_axis: bool,
}

impl Views {
    fn new(triangles: &[[Vec3; 3]], up: Up) -> Self {
        let upright = Mat3::from_cols_array_2d(&Vec3::AXES.map(|axis| up.to_upright(axis.into())));
        let plan = DepthMap::of(triangles, DepthMap::FROM_ABOVE * upright);
        let headings = plan.headings();
        let sides = headings.map(|heading| DepthMap::of(triangles, Mat3::from_rotation_y(heading) * upright));
        Self { plan, sides, faces_other_axis: headings[2].abs() < MOST_SLANT }
    }

    /// The sides from which it has a body.
    fn solid_sides(&self) -> impl Iterator<Item = &DepthMap> {
        self.sides.iter().filter(|side| side.volume() > LEAST_VOLUME)
    }

    fn elongation(&self) -> Option<f32> {
        self.solid_sides().map(DepthMap::elongation).reduce(f32::max)
    }

    /// How like a boat the model is this way up, as a sum of logarithms, if it has a body this way.
    fn score(&self, other: &Self) -> Option<f32> {
        let side_asymmetry = self.solid_sides().map(DepthMap::asymmetry).reduce(f32::min)?;
        let body = self.solid_sides().map(DepthMap::volume).reduce(f32::min)?;

        // From above, an open boat has no volume but that of its benches, which may well mirror themselves.
        let top_against_bottom = |plan: &DepthMap| 1.0 - (1.0 - plan.asymmetry()) * (plan.volume() / body).min(1.0);
        // If the boat lies aslant about the other axis, that alone keeps this plan from mirroring itself.
        let squared_up = other.faces_other_axis.then(|| top_against_bottom(&other.sides[2]));
        let plan_asymmetry = top_against_bottom(&self.plan).min(squared_up.unwrap_or(1.0));
        Some(((plan_asymmetry + ASYMMETRY_FLOOR) / (side_asymmetry + ASYMMETRY_FLOOR)).ln() + self.elongation()?.ln())
    }
}
