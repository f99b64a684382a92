//! The test placement: how a model lies in the hard views. It is 4 m long along X, with the middle of its waterline at
//! the origin. That waterline is chosen to put many pixels at stake, and is not where the boat would float.
//!
//! The baked hull helps to aim the cameras. It has no say in what they must show.

use std::sync::Arc;

use glam::{DQuat, DVec3, Vec3};

use crate::hull::caster::Caster;
use crate::hull::{Bounds, Hull, OpeningKind};
use crate::scene::escape::Escape;
use crate::scene::{Asset, Boat, Pose};

const LENGTH: f64 = 4.0;

/// Its public measures are in metres.
pub(super) struct Placement<'a> {
    asset: &'a Arc<Asset>,
    /// The middle of the waterline, in the upright frame.
    pivot: DVec3,
    turn: DQuat,
    scale: f64,
    pub beam: f64,
    pub freeboard: f64,
    pub draught: f64,
    /// A place inside, above the sea and below the rim.
    pub seat: DVec3,
    /// The sign of the X direction that has a clear view from there.
    pub ahead: f64,
}

/// A column sample: a place that must be dry from its floor up to `top`.
#[derive(Clone, Copy)]
struct Column {
    floor: Vec3,
    top: f32,
}

impl Column {
    fn spans(&self, height: f32) -> bool {
        self.floor.y < height && height < self.top
    }
}

impl<'a> Placement<'a> {
    pub fn new(asset: &'a Arc<Asset>) -> Self {
        let hull = asset.hull().map(Arc::as_ref);
        let bounds = hull.map_or(asset.bounds(), |hull| hull.figures().bounds);
        let caster = asset.caster();
        let mut columns = open_columns(caster, bounds);

        let rims = hull.map_or([bounds.max[1]; 2], |hull| [lowest_rim(hull), hull.figures().rim_height]);
        let water_under = |rim: f32| Some((water_height(&columns, bounds, rim)?, rim));
        let (waterline, rim) = rims.into_iter().chain([bounds.max[1]]).find_map(water_under).unwrap_or_else(|| {
            // A closed hull has its pixels at stake inside its largest space.
            let room =
                Vec3::from(hull.and_then(|hull| hull.spaces().first()).map_or(bounds.centre(), |it| it.centroid));
            let roof = caster.first_hit(caster.to_local(room.into()), Vec3::Y, f32::INFINITY);
            let headroom = roof.map_or(bounds.max[1] - room.y, |roof| roof.distance * caster.scale() as f32);
            columns = vec![Column { floor: room.with_y(f32::MIN), top: (room.y + headroom / 2.0).next_up() }];
            (room.y.min(bounds.max[1]), bounds.max[1])
        });

        let [x, _, z] = bounds.size().map(f64::from);
        let along = if x >= z { Vec3::X } else { Vec3::Z };
        let at_stake = columns.iter().filter(|column| column.spans(waterline));
        let eyes = at_stake.map(|column| column.floor.with_y(waterline + 0.75 * (rim.min(column.top) - waterline)));
        let pivot = Vec3::from(bounds.centre()).with_y(waterline);
        let (seat, ahead) = clearest_view(caster, eyes, along, bounds.length()).unwrap_or((pivot, 1.0));

        let scale = LENGTH / x.max(z).max(f64::MIN_POSITIVE.sqrt());
        let turn = DQuat::from_rotation_arc(along.as_dvec3(), DVec3::X);
        Self {
            asset,
            pivot: pivot.into(),
            turn,
            scale,
            beam: x.min(z) * scale,
            freeboard: f64::from(rim - waterline) * scale,
            draught: f64::from(waterline - bounds.min[1]) * scale,
            seat: turn * (seat - pivot).as_dvec3() * scale,
            ahead: ahead.into(),
        }
    }

    pub fn boat(&self, rotation: DQuat, at: DVec3) -> Boat {
        let rotation = rotation * self.turn;
        let position = at - rotation * self.pivot * self.scale;
        Boat::fixed(self.asset, Pose { position: position.into(), rotation: rotation.into(), scale: self.scale })
    }
}

/// Where the sea first runs into any open top of some size.
fn lowest_rim(hull: &Hull) -> f32 {
    let tops = || hull.openings().iter().filter(|opening| opening.kind == OpeningKind::Top);
    let least_area = tops().next().map_or(0.0, |largest| 0.1 * largest.area);
    tops().filter(|top| top.area >= least_area).map(|top| top.centre[1]).fold(hull.figures().rim_height, f32::min)
}

/// The columns that are seen from the sky.
fn open_columns(caster: &Caster, bounds: Bounds) -> Vec<Column> {
    const SIDE: usize = 24;
    let share = |index: usize| (index as f32 + 0.5) / SIDE as f32;
    let skies: Vec<Vec3> = (0..SIDE * SIDE)
        .map(|at| Vec3::new(share(at % SIDE), 1.0, share(at / SIDE)))
        .map(|at| caster.to_local((Vec3::from(bounds.min) + Vec3::from(bounds.size()) * at).as_dvec3()))
        .collect();
    let columns = Escape::map(caster, &skies, |escape, &sky| {
        let depth = caster.first_hit(sky, Vec3::NEG_Y, f32::INFINITY)?.distance;
        let floor = sky.with_y(sky.y - depth);
        let (mut low, mut high) = (floor.y + depth / 256.0, sky.y);
        if !escape.must_be_dry(floor.with_y(low)) {
            return None;
        }
        for _ in 0..7 {
            let middle = low.midpoint(high);
            *if escape.must_be_dry(floor.with_y(middle)) { &mut low } else { &mut high } = middle;
        }
        Some(Column { floor: caster.to_upright(floor), top: caster.to_upright(floor.with_y(low)).y })
    });
    columns.into_iter().flatten().collect()
}

/// A water height under `rim`, well up among those that put many columns at stake.
fn water_height(columns: &[Column], bounds: Bounds, rim: f32) -> Option<f32> {
    const HEIGHTS: u16 = 256;
    const LEAST_COLUMNS: usize = 4;
    let at_stake = |height: f32| columns.iter().filter(|column| column.spans(height)).count();
    let heights = (0..HEIGHTS).map(|step| bounds.min[1] + (rim - bounds.min[1]) * f32::from(step) / f32::from(HEIGHTS));
    let most = heights.clone().map(at_stake).max().filter(|&most| most >= LEAST_COLUMNS)?;
    let good: Vec<f32> = heights.filter(|&height| 2 * at_stake(height) >= most).collect();
    Some(good[good.len() * 6 / 10])
}

/// The eye with the most room before and beside it, and whether it looks `along` or against it.
fn clearest_view(caster: &Caster, eyes: impl Iterator<Item = Vec3>, along: Vec3, length: f32) -> Option<(Vec3, f32)> {
    let reach = (0.5 * f64::from(length) / caster.scale()) as f32;
    let room = |&(eye, sign): &(Vec3, f32)| {
        let clear = |direction: Vec3| {
            caster
                .first_hit(caster.to_local(eye.into()), direction.normalize(), reach)
                .map_or(reach, |hit| hit.distance)
        };
        let (ahead, aside) = (sign * along, along.cross(Vec3::Y));
        clear(ahead).min(clear(ahead - 0.1 * Vec3::Y)) + clear(ahead + aside).min(clear(ahead - aside))
    };
    let views = eyes.flat_map(|eye| [(eye, 1.0), (eye, -1.0)]);
    views.map(|view| (room(&view), view)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, view)| view)
}
