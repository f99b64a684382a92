//! The water inside boats: a horizontal rectangle for each space, which the mask clips to that space.

use glam::{Vec3, Vec4};

use crate::hull::{Hull, OpeningKind};
use crate::render::Draw;
use crate::render::constants::{FLOOD_HOLDS_BOAT, FLOOD_ROOFED};
use crate::render::instance::Instance;
use crate::render::pipelines::Pipeline;
use crate::render::recorder::{Recorded, Recorder};

/// A space has the sky over it if its open tops are this large, as a share of its box seen from above.
const OPEN_SHARE: f32 = 0.2;

pub fn draw(recorder: &mut Recorder) -> Recorded {
    let context = recorder.context;
    let mut quads = Vec::new();
    for (index, instance) in context.instances.iter().filter(|instance| instance.is_masked()).enumerate() {
        let Some(hull) = instance.boat.asset.hull().filter(|_| !instance.floods.is_empty()) else { continue };
        let sees_sky = sees_sky(instance, hull);
        // The mask cannot say whose air a point is in, so only the largest of some nested boats asks.
        let is_near = |other: &&Instance| other.centre().distance(instance.centre()) < other.radius + instance.radius;
        let holds = |outer: &Instance, inner: &Instance| {
            let middle = inner.boat.asset.hull().map(|hull| inner.pose().to_world(hull.figures().centroid));
            let bounds = outer.boat.asset.hull_bounds();
            let is_over = |[x, _, z]: [f32; 3]| bounds.holds([x, bounds.min[1], z]);
            outer.radius > inner.radius && middle.is_some_and(|middle| is_over(outer.pose().to_upright(middle)))
        };
        let others = || context.visible().filter(is_near);
        let holds_boat = instance.floods.iter().any(|flood| !flood.swamped)
            && others().any(|other| holds(instance, other))
            && !others().any(|other| holds(other, instance));
        for flood in instance.floods.iter().filter(|flood| !flood.swamped) {
            let bounds = hull.spaces()[flood.space].bounds.padded(hull.volume().cell());
            let middle = context.eye.relative(instance.pose().to_world(bounds.centre()));
            let reach = Vec3::from(bounds.size()).length() / 2.0 * instance.boat.pose.scale as f32;
            let level = (flood.level + instance.lift - context.eye.position.y) as f32;
            let edges = Vec4::new(middle.x - reach, middle.z - reach, middle.x + reach, middle.z + reach);
            let flags = (FLOOD_HOLDS_BOAT * u32::from(holds_boat)) | (FLOOD_ROOFED * u32::from(!sees_sky[flood.space]));
            quads.push([edges, Vec4::new(level, index as f32, flood.space as f32, flags as f32)]);
        }
    }
    if quads.is_empty() {
        Ok(())
    } else {
        recorder.draw(Draw::Flood, |recorder| recorder.quads(Pipeline::Flood, &quads))
    }
}

/// For each space, whether the water in it mirrors the sky and not a ceiling.
fn sees_sky(instance: &Instance, hull: &Hull) -> Vec<bool> {
    let up = glam::DQuat::from_array(instance.boat.pose.rotation).inverse() * glam::DVec3::Y;
    let mut open = vec![0.0; hull.spaces().len()];
    for opening in hull.openings().iter().filter(|it| matches!(it.kind, OpeningKind::Top | OpeningKind::Doorway)) {
        // A bay between the frames of an open boat lies under another space, and not under a top of its own.
        open[opening.space as usize] += opening.area * Vec3::from(opening.normal).dot(up.as_vec3()).max(0.0);
    }
    let footprints = hull.spaces().iter().map(|space| space.bounds.size()).map(|[x, _, z]| x * z);
    open.into_iter().zip(footprints).map(|(open, footprint)| open > OPEN_SHARE * footprint).collect()
}
