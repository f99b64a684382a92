//! Where a boat's breaches show on its walls.

use std::f64::consts::PI;

use glam::{DMat4, DQuat, DVec3, Vec3};

use super::Boat;
use crate::sea::{Breach, Transform};

/// The faces of a wall are looked for this many metres from a breach, or this share of the boat's length if that is less.
const WALL_REACH: [f64; 2] = [0.35, 0.03];

impl Boat {
    /// For each face of a wall that a breach passes through, the map to the model's frame from a disc of radius 1 that
    /// faces along Z. The disc then has the breach's area.
    pub fn breach_marks(&self) -> Vec<Transform> {
        self.breaches.iter().filter(|breach| breach.area > 0.0).flat_map(|breach| self.marks_of(breach)).collect()
    }

    fn marks_of(&self, breach: &Breach) -> Vec<Transform> {
        let (caster, up) = (self.asset.caster(), self.asset.options().up);
        let centre = caster.to_local(Vec3::from(up.to_upright(breach.position)).into());
        let reach = (WALL_REACH[0].min(WALL_REACH[1] * self.length()) / self.pose.scale / caster.scale()) as f32;
        // Each face along a line through the centre, with its signed distance and its normal.
        let faces = |way: Vec3| {
            let hits = caster.all_hits(centre - way * reach, way, 2.0 * reach).into_iter();
            hits.map(move |hit| (hit.distance - reach, caster.triangles()[hit.triangle as usize].normal(way)))
        };
        let nearest = Vec3::AXES.into_iter().flat_map(faces).min_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
        let Some((_, through)) = nearest else { return Vec::new() };
        let (radius, in_model) =
            ((f64::from(breach.area) / PI).sqrt() / self.pose.scale, |it: Vec3| Vec3::from(up.to_model(it.into())));
        let mark = |(distance, normal): (f32, Vec3)| {
            let turn = DQuat::from_rotation_arc(DVec3::Z, in_model(normal).as_dvec3().normalize());
            let place = in_model(caster.to_upright(centre + through * distance)).into();
            DMat4::from_scale_rotation_translation(DVec3::splat(radius), turn, place).to_cols_array_2d()
        };
        faces(through).map(mark).collect()
    }
}
