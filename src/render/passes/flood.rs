//! The water inside boats: a level rectangle for each space, which the mask clips to that space.

use glam::{Vec3, Vec4};

use crate::hull::{Hull, OpeningKind};
use crate::render::Draw;
use crate::render::cast::Actor;
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::Pipeline;

/// A space has the sky over it if its open tops are this large, as a share of its box seen from above.
const OPEN_SHARE: f32 = 0.2;

pub fn draw(painter: &mut Painter) -> Recorded {
    let stage = painter.stage;
    let mut quads = Vec::new();
    for (index, actor) in stage.actors.iter().filter(|actor| actor.is_masked()).enumerate() {
        let Some(hull) = actor.boat.asset.hull().filter(|_| !actor.floods.is_empty()) else { continue };
        let sees_sky = sees_sky(actor, hull);
        // The mask cannot say whose air a point is in, so only the largest of some nested boats asks.
        let is_near = |other: &&Actor| other.centre().distance(actor.centre()) < other.radius + actor.radius;
        let holds = |outer: &Actor, inner: &Actor| {
            let middle = inner.boat.asset.hull().map(|hull| inner.pose().to_world(hull.figures().centroid));
            let bounds = outer.boat.asset.hull_bounds();
            let is_over = |[x, _, z]: [f32; 3]| bounds.holds([x, bounds.min[1], z]);
            outer.radius > inner.radius && middle.is_some_and(|middle| is_over(outer.pose().to_upright(middle)))
        };
        let others = || stage.seen().filter(is_near);
        let has_guest = actor.floods.iter().any(|flood| !flood.swamped)
            && others().any(|other| holds(actor, other))
            && !others().any(|other| holds(other, actor));
        for flood in actor.floods.iter().filter(|flood| !flood.swamped) {
            let bounds = hull.spaces()[flood.space].bounds.padded(hull.volume().cell());
            let middle = stage.eye.relative(actor.pose().to_world(bounds.centre()));
            let reach = Vec3::from(bounds.size()).length() / 2.0 * actor.boat.pose.scale as f32;
            let level = (flood.level + actor.lift - stage.eye.position.y) as f32;
            let edges = Vec4::new(middle.x - reach, middle.z - reach, middle.x + reach, middle.z + reach);
            let flags = u8::from(has_guest) | u8::from(!sees_sky[flood.space]) << 1;
            quads.push([edges, Vec4::new(level, index as f32, flood.space as f32, flags.into())]);
        }
    }
    if quads.is_empty() { Ok(()) } else { painter.draw(Draw::Flood, |painter| painter.quads(Pipeline::Flood, &quads)) }
}

/// For each space, whether the water in it mirrors the sky and not a ceiling.
fn sees_sky(actor: &Actor, hull: &Hull) -> Vec<bool> {
    let up = glam::DQuat::from_array(actor.boat.pose.rotation).inverse() * glam::DVec3::Y;
    let mut open = vec![0.0; hull.spaces().len()];
    for opening in hull.openings().iter().filter(|it| matches!(it.kind, OpeningKind::Top | OpeningKind::Doorway)) {
        // A bay between the frames of an open boat lies under another space, and not under a top of its own.
        open[opening.space as usize] += opening.area * Vec3::from(opening.normal).dot(up.as_vec3()).max(0.0);
    }
    let footprints = hull.spaces().iter().map(|space| space.bounds.size()).map(|[x, _, z]| x * z);
    open.into_iter().zip(footprints).map(|(open, footprint)| open > OPEN_SHARE * footprint).collect()
}
