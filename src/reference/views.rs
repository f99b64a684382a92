//! The standard hard views of one boat, with the sea high enough in it that pixels are at stake.

use std::sync::Arc;

use glam::{DQuat, DVec3, Vec3, dvec3};

use crate::hull::Bounds;
use crate::hull::caster::Caster;
use crate::hull::escape::Escape;
use crate::scene::{Asset, Boat, Camera, Pose, World};
use crate::sea::Wave;

/// Every hull is shown at this length, in metres.
const LENGTH: f64 = 4.0;
const HEEL_DEGREES: f64 = 14.0;
const CREST: f64 = 0.3;

/// One situation that is known to trouble some mask.
#[derive(Clone, Debug)]
pub struct HardView {
    /// Its name, in lower case with hyphens.
    pub name: &'static str,
    /// The boat, the sea and the camera.
    pub world: World,
}

impl HardView {
    /// The names of the views, in the order of [`hard_views`].
    pub const NAMES: [&str; 9] =
        ["above", "low", "heeled", "seated", "underwater", "crest", "sunk", "neighbours", "far-away"];
}

/// The boat from above, from low down, heeled, from a seat, from under water, behind a crest, sunk,
/// beside two others, and 50 km from the origin.
pub fn hard_views(asset: &Arc<Asset>) -> Vec<HardView> {
    let berth = Berth::new(asset);
    let level = berth.boat(DQuat::IDENTITY, DVec3::ZERO);
    let view =
        |eye: DVec3, target: DVec3, boats: &[Boat]| World::new(Camera::new(eye.into(), target.into()), boats.to_vec());
    let alone = |eye: DVec3, boat: &Boat| view(eye, DVec3::ZERO, std::slice::from_ref(boat));

    // The low side stays just afloat, as on a boat under sail.
    let heel = HEEL_DEGREES.to_radians();
    let lift = (berth.beam / 2.0 * heel.sin() - 0.8 * berth.freeboard).max(0.0);
    let heeled = berth.boat(DQuat::from_rotation_x(heel), DVec3::Y * lift);

    let in_trough = berth.boat(DQuat::IDENTITY, DVec3::NEG_Y * CREST);
    let over_crest = CREST + (2.0 * CREST - berth.freeboard.min(CREST)) * 2.5 / 4.0;
    let mut crest = view(dvec3(0.8, over_crest, 6.5), DVec3::NEG_Y * CREST, &[in_trough]);
    let wave = Wave { amplitude: CREST, wavelength: 8.0, direction: 90.0, phase: -90.0, ..Wave::default() };
    crest.set_waves(&[wave]).expect("a wave with no chop cannot fold");
    crest.camera.fov_y = 30.0;

    let abreast = |side: f64| {
        berth
            .boat(DQuat::from_rotation_y(side * 0.06 + (side + 1.0) * 1.57), dvec3(0.5, 0.0, side * (berth.beam + 0.2)))
    };
    let far = dvec3(40_000.0, 0.0, -30_000.0);
    let quarter = dvec3(1.9, 2.6, 2.1);
    let ahead = if berth.seat.x > 0.0 { -1.0 } else { 1.0 };
    let worlds = [
        alone(dvec3(0.3, 4.0 + berth.freeboard, 0.9), &level),
        alone(dvec3(1.8, 0.45 + berth.freeboard, 2.0 + berth.beam / 2.0), &level),
        alone(quarter, &heeled),
        view(berth.seat, berth.seat + dvec3(ahead, -0.35, 0.1), std::slice::from_ref(&level)),
        alone(dvec3(1.6, -1.8 - berth.draught, 2.4), &level),
        crest,
        alone(quarter, &berth.boat(DQuat::IDENTITY, DVec3::NEG_Y * (berth.freeboard + 0.15))),
        view(1.4 * quarter, DVec3::ZERO, &[abreast(-1.0), level.clone(), abreast(1.0)]),
        view(far + quarter, far, &[berth.boat(DQuat::from_rotation_y(0.4), far)]),
    ];
    HardView::NAMES.into_iter().zip(worlds).map(|(name, world)| HardView { name, world }).collect()
}

/// How a model lies in the views: along X, with the middle of its waterline at the origin.
struct Berth<'a> {
    asset: &'a Arc<Asset>,
    /// That middle, in the upright frame.
    pivot: DVec3,
    turn: DQuat,
    scale: f64,
    beam: f64,
    freeboard: f64,
    draught: f64,
    /// A place inside, above the sea and below the rim.
    seat: DVec3,
}

/// A place that is seen from the sky and must be dry from its floor up to `top`.
struct Column {
    floor: Vec3,
    top: f32,
}

impl<'a> Berth<'a> {
    fn new(asset: &'a Arc<Asset>) -> Self {
        let figures = asset.hull().map(|hull| hull.figures());
        let bounds = figures.map_or(asset.bounds(), |figures| figures.bounds);
        let rim = figures.map_or(bounds.max[1], |figures| figures.rim_height);
        let columns = dry_columns(asset, bounds);

        // A closed hull has its pixels at stake inside its largest space.
        let room = asset.hull().map_or(bounds.centre(), |hull| hull.spaces()[0].centroid);
        let closed = (room[1], Column { floor: room.into(), top: room[1].midpoint(bounds.max[1]) });
        let (waterline, seat) = sea_level(&columns, bounds, rim).unwrap_or((closed.0, &closed.1));
        let top = if rim > waterline { rim.min(seat.top) } else { seat.top };

        let [x, _, z] = bounds.size().map(f64::from);
        let scale = LENGTH / x.max(z).max(f64::MIN_POSITIVE.sqrt());
        let turn = DQuat::from_rotation_y(if x >= z { 0.0 } else { 90f64.to_radians() });
        let pivot = Vec3::from(bounds.centre()).with_y(waterline).as_dvec3();
        let metres = |units: f32| f64::from(units) * scale;
        Self {
            asset,
            pivot,
            turn,
            scale,
            beam: x.min(z) * scale,
            freeboard: metres(top.max(rim) - waterline),
            draught: metres(waterline - bounds.min[1]),
            seat: turn * (seat.floor.with_y(waterline + 0.75 * (top - waterline)).as_dvec3() - pivot) * scale,
        }
    }

    fn boat(&self, rotation: DQuat, at: DVec3) -> Boat {
        let rotation = rotation * self.turn;
        let position = at - rotation * self.pivot * self.scale;
        Boat::fixed(self.asset, Pose { position: position.into(), rotation: rotation.into(), scale: self.scale })
    }
}

fn dry_columns(asset: &Asset, bounds: Bounds) -> Vec<Column> {
    const SIDE: usize = 24;
    let caster = Caster::new(&asset.model().mesh, asset.options().up);
    let share = |index: usize| (index as f32 + 0.5) / SIDE as f32;
    let skies: Vec<Vec3> = (0..SIDE * SIDE)
        .map(|at| {
            Vec3::from(bounds.min) + Vec3::from(bounds.size()) * Vec3::new(share(at % SIDE), 1.0, share(at / SIDE))
        })
        .map(|sky| caster.to_local(sky.as_dvec3()))
        .collect();
    let columns = Escape::map(&caster, &skies, |escape, &sky| {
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

/// A level well up among those that put many columns at stake, under the rim if it can be, and a
/// deep column there to sit in.
fn sea_level(columns: &[Column], bounds: Bounds, rim: f32) -> Option<(f32, &Column)> {
    const LEVELS: u16 = 256;
    const LEAST_COLUMNS: usize = 4;
    let wetted = |level: f32| columns.iter().filter(move |column| column.floor.y < level && level < column.top);
    let levels = (0..LEVELS).map(|step| bounds.min[1] + bounds.size()[1] * f32::from(step) / f32::from(LEVELS));
    let most = levels.clone().map(|level| wetted(level).count()).max().filter(|&most| most >= LEAST_COLUMNS)?;
    let mut good: Vec<f32> = levels.filter(|&level| 2 * wetted(level).count() >= most).collect();
    if good[0] < rim {
        good.retain(|&level| level < rim);
    }
    let level = good[good.len() * 6 / 10];

    let middle = wetted(level).map(|column| column.floor).sum::<Vec3>() / wetted(level).count() as f32;
    let off_centre = |column: &&Column| (column.floor - middle).with_y(0.0).length() + (column.floor.y - level);
    Some((level, wetted(level).min_by(|a, b| off_centre(a).total_cmp(&off_centre(b)))?))
}
