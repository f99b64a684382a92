//! The lengths that the steps of an assembly's bake share. They are in chunks, as all positions in this folder are.

use glam::{DAffine3, DMat3, DVec3};

/// No part lies further than this from the origin, so that an `f32` resolves a fifth of [`TOLERANCE`].
pub const REACH: f32 = 1000.0;
/// Faces that are this near are in one plane, and no thinner cell is cut off. It is 0.45 mm with chunks of 1.5 m.
pub const TOLERANCE: f32 = 3e-4;
/// A gap that is narrower than this is a crack, and is closed. It is 1 cm with chunks of 1.5 m.
pub const CRACK: f32 = 0.007;
/// Where the corner of chunk 0 is. The numbers are not round, so that no wall lies in the face of a chunk.
const CORNER: DVec3 = DVec3::new(-0.313_7, -0.271_9, -0.414_3);

/// The map from chunks of this size to the upright frame.
pub fn to_upright(chunk_size: f32) -> DAffine3 {
    let size = f64::from(chunk_size);
    DAffine3::from_mat3_translation(DMat3::IDENTITY * size, CORNER * size)
}
