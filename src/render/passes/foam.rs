//! Foam around hulls and in wakes: blots are gathered in a map from above, which is laid on the sea.

use std::collections::HashSet;

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::gpu::Access;
use crate::hull::Hull;
use crate::render::Draw;
use crate::render::assets::Assets;
use crate::render::cast::Actor;
use crate::render::grid::Tile;
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::Pipeline;
use crate::render::stage::Stage;
use crate::render::targets::cleared;
use crate::scene::WakePoint;
use crate::sea::GRAVITY;

/// How many of a hull's points lie along its length.
const POINTS_ALONG: f32 = 40.0;
/// A boat whose radius is fewer pixels than this has no foam of its own.
const LEAST_PIXELS: f32 = 10.0;

fn spacing(hull: &Hull) -> f32 {
    hull.figures().bounds.length() / POINTS_ALONG
}

/// Evenly spread points on the hull's walls, in the upright frame.
pub fn skin(hull: &Hull) -> Vec<Vec3> {
    let (mut taken, mut points) = (HashSet::new(), Vec::new());
    for [a, b, c] in hull.volume().surface().corners().map(|corners| corners.map(Vec3::from)) {
        let steps = ((b - a).length().max((c - a).length()) / spacing(hull)).ceil() as u32 + 1;
        let shares = (0..steps)
            .flat_map(|u| (0..steps - u).map(move |v| (Vec2::new(u as f32, v as f32) + 1.0 / 3.0) / steps as f32));
        // An open top or a deck is no wall.
        if (b - a).cross(c - a).normalize_or(Vec3::Y).y < 0.7 {
            let spread = shares.map(|share| a + (b - a) * share.x + (c - a) * share.y);
            points.extend(spread.filter(|point| taken.insert((point / spacing(hull)).floor().as_ivec3())));
        }
    }
    points
}

pub struct FoamMap {
    /// Relative to the eye.
    pub centre: Vec2,
    /// Half its side.
    pub reach: f32,
    /// The twins of the instance in `foam_map.vert`.
    blots: Vec<[Vec4; 2]>,
    /// Rectangles that hold the blots.
    patches: Vec<(Vec2, Vec2)>,
}

impl FoamMap {
    pub fn new(stage: &Stage, assets: &Assets, side: u32) -> Self {
        let mut map = Self { centre: Vec2::ZERO, reach: 1.0, blots: Vec::new(), patches: Vec::new() };
        let Some(focus) = stage.focus().filter(|_| stage.world.foam) else { return map };
        let (middle, most) = (focus.centre().xz(), 12.0 * focus.radius);
        let is_near = |actor: &&Actor| {
            actor.centre().xz().distance(middle) < most && actor.prominence() > LEAST_PIXELS * stage.eye.pixel()
        };
        for actor in stage.actors.iter().filter(is_near) {
            if let (true, Some(hull), Some(skin)) = (actor.is_seen, actor.boat.asset.hull(), &assets.of(actor).skin) {
                map.add(hull_blots(stage, actor, hull, skin));
            }
            actor.boat.wake.windows(2).for_each(|pair| map.add(wake_blots(stage, pair[0], pair[1])));
        }
        let furthest =
            map.patches.iter().map(|(low, high)| (middle - low).max(high - middle).max_element()).fold(1.0, f32::max);
        // Whole octaves and whole texels keep the foam still as the map moves.
        map.reach = (1.12 * furthest).min(most).log2().ceil().exp2();
        let (texel, eye) = (f64::from(2.0 * map.reach) / f64::from(side), stage.eye.position.xz());
        map.centre = (((eye + middle.as_dvec2()) / texel).round() * texel - eye).as_vec2();
        map
    }

    fn add(&mut self, blots: impl Iterator<Item = [Vec4; 2]>) {
        let first = self.blots.len();
        self.blots.extend(blots);
        let squares = self.blots[first..]
            .iter()
            .map(|[sphere, _]| (sphere.truncate().xz() - sphere.w, sphere.truncate().xz() + sphere.w));
        self.patches.extend(squares.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))));
    }

    pub fn draw_map(&self, painter: &mut Painter) -> Recorded {
        let map = &painter.targets.foam;
        if !self.blots.is_empty() {
            painter.commands.begin_rendering(cleared(map), None);
            painter.draw(Draw::FoamMap, |painter| painter.quads(Pipeline::FoamMap, &self.blots))?;
            painter.commands.end_rendering();
        }
        painter.commands.transition(map, Access::SAMPLED);
        Ok(())
    }

    pub fn draw(&self, painter: &mut Painter, tiles: &[Tile]) -> Recorded {
        if self.blots.is_empty() {
            return Ok(());
        }
        let stage = painter.stage;
        let has_foam = |tile: &Tile| {
            let meets = |(min, max): (Vec3, Vec3)| {
                self.patches.iter().any(|(low, high)| low.cmplt(max.xz()).all() && high.cmpgt(min.xz()).all())
            };
            meets(stage.detail.grid.bounds(tile)) && meets(stage.detail.bounds(tile))
        };
        let tiles: Vec<_> = tiles.iter().copied().filter(has_foam).collect();
        let pipeline =
            if stage.settings.mistakes.foam_without_depth_test { Pipeline::UntestedFoam } else { Pipeline::Foam };
        painter.draw(Draw::Foam, |painter| painter.tiles(pipeline, &stage.detail.grid.plane, &tiles))
    }
}

/// A hull churns the water more where it drives into it.
fn hull_blots(stage: &Stage, actor: &Actor, hull: &Hull, skin: &[Vec3]) -> impl Iterator<Item = [Vec4; 2]> {
    let (pose, velocity) = (actor.pose(), DVec3::from(actor.boat.velocity).as_vec3().with_y(0.0));
    let spacing = spacing(hull) * pose.scale as f32;
    let band = stage.world.waves().max_height() as f32 + 1.5 * spacing;
    // The Froude number, which is 0.4 for a hull at its full speed.
    let haste = (velocity.length() / (GRAVITY as f32 * spacing * POINTS_ALONG).sqrt() / 0.3).min(1.0);
    let points =
        skin.iter().map(move |&point| pose.to_world(point.into())).filter(move |point| point[1].abs() < band.into());
    points.map(move |point| {
        let at = stage.eye.relative(point);
        let forward = 0.65 + 0.35 * (at - actor.centre()).dot(velocity.normalize_or_zero()) / actor.radius;
        let (radius, strength) = (spacing * (3.2 + 3.0 * haste * forward), 0.66 + 0.6 * haste * forward);
        [at.extend(radius), Vec4::new(strength, 0.5 / spacing, 0.0, 0.0)]
    })
}

/// A churned middle, and a brighter line along each side.
fn wake_blots(stage: &Stage, from: WakePoint, to: WakePoint) -> impl Iterator<Item = [Vec4; 2]> {
    let [start, end] = [from, to].map(|point| (DVec2::from(point.position) - stage.eye.position.xz()).as_vec2());
    let steps = (start.distance(end) / (0.1 * from.width.min(to.width))).ceil().clamp(1.0, 32.0);
    let side = (end - start).normalize_or_zero().perp();
    (0..steps as u32).flat_map(move |step| {
        let t = step as f32 / steps;
        let [width, strength] = Vec2::new(from.width, from.strength).lerp(Vec2::new(to.width, to.strength), t).into();
        [(0.0, 0.6, 0.85), (0.42, 0.2, 0.8), (-0.42, 0.2, 0.8)].map(|(out, radius, share)| {
            let at = start.lerp(end, t) + side * out * width;
            [Vec4::new(at.x, 0.0, at.y, radius * width), Vec4::X * share * strength]
        })
    })
}
