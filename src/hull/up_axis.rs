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
/// A model's body must have this volume, where its radius is 1, to be more than a sheet.
const LEAST_VOLUME: f32 = 1e-5;

impl Up {
    /// The axis that a boat's shape shows to be vertical, or `None` if its shape does not tell.
    ///
    /// # Panics
    /// If the mesh has an index out of range.
    pub fn find(mesh: &Mesh) -> Option<Self> {
        let triangles = boat_triangles(mesh, Up::Y);
        let [y, z] = [Up::Y, Up::Z].map(|up| score(&triangles, up));
        let lead = y.unwrap_or(f32::NEG_INFINITY) - z.unwrap_or(f32::NEG_INFINITY);
        (lead >= LEAD_FOR_Y).then_some(Up::Y).or((lead <= -LEAD_FOR_Z).then_some(Up::Z))
    }
}

/// How like a boat the model is with this axis up, as a sum of logarithms, if it has a body that way.
fn score(triangles: &[[Vec3; 3]], up: Up) -> Option<f32> {
    let upright = Mat3::from_cols_array_2d(&Vec3::AXES.map(|axis| up.to_upright(axis.into())));
    let plan = DepthMap::of(triangles, DepthMap::FROM_ABOVE * upright);
    let sides = plan.headings().map(|heading| DepthMap::of(triangles, Mat3::from_rotation_y(heading) * upright));
    let sides: Vec<_> = sides.iter().filter(|side| side.volume() > LEAST_VOLUME).collect();

    let side_asymmetry = sides.iter().map(|side| side.asymmetry()).reduce(f32::min)?;
    let elongation = sides.iter().map(|side| side.elongation()).reduce(f32::max)?;
    // From above, an open boat has no volume but that of its benches, which may well mirror themselves.
    let body = sides.iter().map(|side| side.volume()).reduce(f32::min)?;
    let plan_asymmetry = 1.0 - (1.0 - plan.asymmetry()) * (plan.volume() / body).min(1.0);
    Some(((plan_asymmetry + ASYMMETRY_FLOOR) / (side_asymmetry + ASYMMETRY_FLOOR)).ln() + elongation.ln())
}
