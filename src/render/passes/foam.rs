//! Foam around hulls and in wakes: splats are gathered in a map from above, which is laid on the sea.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::gpu::Access;
use crate::hull::Hull;
use crate::render::Draw;
use crate::render::assets::Assets;
use crate::render::context::FrameContext;
use crate::render::grid::Tile;
use crate::render::hull_samples::{POINTS_ALONG, spacing};
use crate::render::instance::Instance;
use crate::render::pipelines::Pipeline;
use crate::render::recorder::{Recorded, Recorder};
use crate::render::targets::cleared;
use crate::scene::WakePoint;
use crate::sea::GRAVITY;

/// A boat whose radius is fewer pixels than this has no foam of its own.
const MIN_PIXELS: f32 = 10.0;
/// The map reaches at most this many radii from the boat in focus. Any further, and its texels would show on that boat.
const MAX_REACH_RADII: f32 = 12.0;
/// `foam.frag` fades out the map's outer tenth, so the map reaches this much further than its splats.
const EDGE_MARGIN: f32 = 1.12;
/// The Froude number from which a hull makes all the foam that it can. A hull at its full speed has about 0.4.
const FULL_FOAM_FROUDE: f32 = 0.3;

// The rest set only the look.
/// The radius of a hull's splat, in spacings of its wall points: at rest, and what the bow gains at speed.
const HULL_RADIUS: [f32; 2] = [3.2, 3.0];
/// Its strength, likewise.
const HULL_STRENGTH: [f32; 2] = [0.66, 0.6];
/// The share of that gain which the middle of the hull has. The stern has as much less as the bow has more.
const MIDSHIP_GAIN: f32 = 0.65;
/// The distance between the splats along a wake, as a share of its width, and the most between two of its points.
const WAKE_STEP: f32 = 0.1;
const MAX_WAKE_STEPS: f32 = 32.0;
/// A wake's middle and its two edges: the offset and the radius as shares of its width, and the strength.
const WAKE_LINES: [(f32, f32, f32); 3] = [(0.0, 0.6, 0.85), (0.42, 0.2, 0.8), (-0.42, 0.2, 0.8)];

/// A square of the sea around the boat in focus, seen from above, and the splats to draw into it.
pub struct FoamMap {
    /// Its middle in x and z, relative to the eye.
    pub centre: Vec2,
    /// Half its side.
    pub reach: f32,
    /// The per-instance attributes of `foam_map.vert`.
    splats: Vec<[Vec4; 2]>,
    /// Rectangles that hold the splats.
    patches: Vec<(Vec2, Vec2)>,
}

impl FoamMap {
    pub fn new(context: &FrameContext, assets: &Assets, side: u32) -> Self {
        let mut map = Self { centre: Vec2::ZERO, reach: 1.0, splats: Vec::new(), patches: Vec::new() };
        let Some(focus) = context.focus().filter(|_| context.world.foam) else { return map };
        let (middle, most) = (focus.centre().xz(), MAX_REACH_RADII * focus.radius);
        let is_near = |instance: &&Instance| {
            instance.centre().xz().distance(middle) < most && instance.angular_size() > MIN_PIXELS * context.eye.pixel()
        };
        for instance in context.instances.iter().filter(is_near) {
            if let (true, Some(hull), Some(wall_points)) =
                (instance.is_visible, instance.boat.asset.hull(), &assets.of(instance).wall_points)
            {
                map.add(hull_splats(context, instance, hull, wall_points));
            }
            instance.boat.wake.windows(2).for_each(|pair| map.add(wake_splats(context, pair[0], pair[1])));
        }
        let furthest =
            map.patches.iter().map(|(low, high)| (middle - low).max(high - middle).max_element()).fold(1.0, f32::max);
        // Whole octaves and whole texels keep the foam still as the map moves.
        map.reach = (EDGE_MARGIN * furthest).min(most).log2().ceil().exp2();
        let (texel, eye) = (f64::from(2.0 * map.reach) / f64::from(side), context.eye.position.xz());
        map.centre = (((eye + middle.as_dvec2()) / texel).round() * texel - eye).as_vec2();
        map
    }

    fn add(&mut self, splats: impl Iterator<Item = [Vec4; 2]>) {
        let first = self.splats.len();
        self.splats.extend(splats);
        let squares = self.splats[first..]
            .iter()
            .map(|[sphere, _]| (sphere.truncate().xz() - sphere.w, sphere.truncate().xz() + sphere.w));
        self.patches.extend(squares.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))));
    }

    pub fn draw_map(&self, recorder: &mut Recorder) -> Recorded {
        let map = &recorder.targets.foam;
        if !self.splats.is_empty() {
            recorder.commands.begin_rendering(cleared(map), None);
            recorder.draw(Draw::FoamMap, |recorder| recorder.quads(Pipeline::FoamMap, &self.splats))?;
            recorder.commands.end_rendering();
        }
        recorder.commands.transition(map, Access::SAMPLED);
        Ok(())
    }

    pub fn draw(&self, recorder: &mut Recorder, tiles: &[Tile]) -> Recorded {
        if self.splats.is_empty() {
            return Ok(());
        }
        let context = recorder.context;
        let has_foam = |tile: &Tile| {
            let meets = |(min, max): (Vec3, Vec3)| {
                self.patches.iter().any(|(low, high)| low.cmplt(max.xz()).all() && high.cmpgt(min.xz()).all())
            };
            meets(context.sea_lod.grid.bounds(tile)) && meets(context.sea_lod.bounds(tile))
        };
        let tiles: Vec<_> = tiles.iter().copied().filter(has_foam).collect();
        let pipeline =
            if context.settings.mistakes.foam_without_depth_test { Pipeline::UntestedFoam } else { Pipeline::Foam };
        recorder.draw(Draw::Foam, |recorder| recorder.tiles(pipeline, &context.sea_lod.grid.plane, &tiles))
    }
}

/// A hull churns the water more where it drives into it.
fn hull_splats(
    context: &FrameContext,
    instance: &Instance,
    hull: &Hull,
    wall_points: &[Vec3],
) -> impl Iterator<Item = [Vec4; 2]> {
    let (pose, velocity) = (instance.pose(), DVec3::from(instance.boat.velocity).as_vec3().with_y(0.0));
    let spacing = spacing(hull) * pose.scale as f32;
    let band = context.world.waves().max_height() as f32 + 1.5 * spacing;
    let speed_share =
        (velocity.length() / (GRAVITY as f32 * spacing * POINTS_ALONG).sqrt() / FULL_FOAM_FROUDE).min(1.0);
    let points = wall_points
        .iter()
        .map(move |&point| pose.to_world(point.into()))
        .filter(move |point| point[1].abs() < band.into());
    points.map(move |point| {
        let at = context.eye.relative(point);
        let forward = MIDSHIP_GAIN
            + (1.0 - MIDSHIP_GAIN) * (at - instance.centre()).dot(velocity.normalize_or_zero()) / instance.radius;
        let [radius, strength] = [HULL_RADIUS, HULL_STRENGTH].map(|[rest, gain]| rest + gain * speed_share * forward);
        [at.extend(spacing * radius), Vec4::new(strength, 0.5 / spacing, 0.0, 0.0)]
    })
}

/// A churned middle, and a brighter line along each side.
fn wake_splats(context: &FrameContext, from: WakePoint, to: WakePoint) -> impl Iterator<Item = [Vec4; 2]> {
    let [start, end] = [from, to].map(|point| (DVec2::from(point.position) - context.eye.position.xz()).as_vec2());
    let steps = (start.distance(end) / (WAKE_STEP * from.width.min(to.width))).ceil().clamp(1.0, MAX_WAKE_STEPS);
    let side = (end - start).normalize_or_zero().perp();
    (0..steps as u32).flat_map(move |step| {
        let t = step as f32 / steps;
        let [width, strength] = Vec2::new(from.width, from.strength).lerp(Vec2::new(to.width, to.strength), t).into();
        WAKE_LINES.map(|(out, radius, share)| {
            let at = start.lerp(end, t) + side * out * width;
            [Vec4::new(at.x, 0.0, at.y, radius * width), Vec4::X * share * strength]
        })
    })
}
