//! What a ray, such as that under the pointer, meets first.

use glam::DVec3;

use super::{World, raft};

/// The blocks on the two sides of a face are looked for this many metres from it.
const STEP: f32 = 1e-3;

/// A point on a boat's model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// An index into [`World::boats`].
    pub boat: usize,
    /// In the model's own coordinates, as a [`Breach`](crate::sea::Breach) takes it.
    pub position: [f32; 3],
    /// The door that it is on, if any. An open door is met where it would be if it were shut.
    pub door: Option<usize>,
    /// On a raft of blocks: the block that it is on, and the empty place before that.
    pub blocks: Option<[[i32; 3]; 2]>,
}

impl World {
    /// The first point of any boat along a ray. The sea does not stop it.
    pub fn pick(&self, from: [f64; 3], direction: [f64; 3]) -> Option<Pick> {
        let direction = DVec3::from(direction).try_normalize()?;
        let hits = self.boats.iter().enumerate().filter_map(|(index, boat)| {
            let (caster, to_upright) = (boat.asset.caster(), boat.pose.affine().inverse());
            let (start, way) =
                (caster.to_local(to_upright.transform_point3(from.into())), boat.pose.turn().inverse() * direction);
            let hit = caster.first_hit(start, way.as_vec3(), f32::INFINITY)?;
            let position =
                boat.asset.options().up.to_model(caster.to_upright(start + way.as_vec3() * hit.distance).into());
            let triangle = caster.triangles()[hit.triangle as usize];
            let (door, outward) = (boat.asset.door_of(triangle.source), triangle.normal(-way.as_vec3()));
            let beside = |step: f32| raft::block_at(glam::Vec3::from(position) + outward * step);
            let blocks = boat.asset.is_raft().then(|| [-STEP, STEP].map(beside));
            Some((
                f64::from(hit.distance) * caster.scale() * boat.pose.scale,
                Pick { boat: index, position, door, blocks },
            ))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pick)| pick)
    }
}
