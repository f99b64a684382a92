//! Puts a generated ship before the judge: its truth, and random and hard views of it.

use std::ops::Range;
use std::sync::Arc;

use dryhull::hull::BakeOptions;
use dryhull::reference::{Must, Truth};
use dryhull::scene::{Asset, Boat, Camera, Pose, SceneError, World};
use dryhull::sea::Wave;
use fastrand::Rng;
use glam::{DAffine3, DQuat, DVec3, EulerRot, dvec3};

use super::awkward;
use super::ships::{Class, Kind, Opening, Ship, between};

/// `DRYHULL_SHIPS` seeds, or else `usual` of them, from `DRYHULL_FIRST_SHIP` on.
pub fn seeds(usual: u64) -> Range<u64> {
    let number = |name: &str| Some(std::env::var(name).ok()?.parse().unwrap_or_else(|_| panic!("{name} is a number")));
    let first: u64 = number("DRYHULL_FIRST_SHIP").unwrap_or(0);
    first..first + number("DRYHULL_SHIPS").unwrap_or(usual)
}

/// With nothing given but its glass.
pub fn bake(ship: &Ship) -> Result<Arc<Asset>, SceneError> {
    let options = BakeOptions { translucent: ship.translucent.clone(), ..BakeOptions::default() };
    Asset::new("the ship", awkward::model(ship.mesh.clone()), options)
}

/// From one of a ship's [`views`] to its model.
pub fn to_model(world: &World) -> DAffine3 {
    let Pose { position, rotation, scale } = world.boats[0].pose;
    DAffine3::from_scale_rotation_translation(DVec3::splat(scale), DQuat::from_array(rotation), position.into())
        .inverse()
}

pub struct Construction(pub Arc<Ship>);

impl Truth for Construction {
    fn must_be(&self, point: [f64; 3]) -> Option<Must> {
        match self.0.classify(point.into()) {
            Class::Space(_) | Class::Solid => Some(Must::Dry),
            Class::Sea => Some(Must::Sea),
            Class::Free => self.0.is_in_doorway(point.into()).then_some(Must::Dry),
        }
    }

    fn open_spans(&self, from: [f64; 3], direction: [f64; 3], span: Range<f64>) -> Vec<Range<f64>> {
        let passages = self.0.passages(from.into(), direction.into(), span, &[Kind::Top, Kind::End]);
        passages.into_iter().map(|passage| passage.span).collect()
    }
}

/// The whole ship from three sides, its side from close by, three of its rooms, and up to five of its openings from
/// each side while the sea laps them.
pub fn views(ship: &Ship, asset: &Arc<Asset>, seed: u64) -> Vec<(String, World)> {
    let mut views = Views { ship, asset, random: Rng::with_seed(seed).fork().fork(), made: Vec::new() };
    (0..3).for_each(|index| views.whole(index));
    views.alongside();
    for _ in 0..ship.spaces.len().min(3) {
        let space = views.random.usize(..ship.spaces.len());
        views.room(space);
    }
    // One of each kind comes first.
    let mut order: Vec<usize> = (0..ship.openings.len()).collect();
    views.random.shuffle(&mut order);
    let rank =
        |at: usize| order[..at].iter().filter(|&&it| ship.openings[it].kind == ship.openings[order[at]].kind).count();
    let mut ranked: Vec<(usize, usize)> = (0..order.len()).map(|at| (rank(at), order[at])).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    for (_, index) in ranked.into_iter().take(5) {
        let Opening { sides: (near, far), .. } = ship.openings[index];
        [Class::Space(near), far.map_or(Class::Sea, Class::Space)]
            .into_iter()
            .for_each(|side| views.opening(index, side));
    }
    views.made
}

/// Its points are in the ship's frame of metres.
struct Views<'a> {
    ship: &'a Ship,
    asset: &'a Arc<Asset>,
    random: Rng,
    made: Vec<(String, World)>,
}

impl Views<'_> {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        between(&mut self.random, low, high)
    }

    fn direction(&mut self, rise: [f64; 2]) -> DVec3 {
        let (azimuth, y) = (self.between(0.0, std::f64::consts::TAU), self.between(rise[0], rise[1]));
        (dvec3(azimuth.cos(), 0.0, azimuth.sin()) * (1.0 - y * y).sqrt()).with_y(y)
    }

    /// Any heading, a heel of up to `most` radians, and a third as much pitch.
    fn tilt(&mut self, most: f64) -> DQuat {
        let [heading, heel, pitch] = [3.2, most, most / 3.0].map(|most| self.between(-most, most));
        DQuat::from_euler(EulerRot::YXZ, heading, heel, pitch)
    }

    /// The ship is turned about `afloat`, which then lies on the sea.
    fn add(&mut self, name: String, tilt: DQuat, afloat: DVec3, eye: DVec3, target: DVec3) -> &mut World {
        let place = DAffine3::from_quat(tilt) * DAffine3::from_translation(-afloat);
        let (scale, rotation, position) = (place * self.ship.to_metres).to_scale_rotation_translation();
        let boat =
            Boat::fixed(self.asset, Pose { position: position.into(), rotation: rotation.into(), scale: scale.x });
        let [eye, target] = [eye, target].map(|point| place.transform_point3(point).into());
        &mut self.made.push_mut((name, World::new(Camera { eye, target, fov_y: 60.0 }, vec![boat]))).1
    }

    /// The last is in waves.
    fn whole(&mut self, index: u32) {
        let size = self.ship.size;
        let afloat = dvec3(self.between(-0.3, 0.3) * size.x, self.between(0.3, 1.05) * size.y, 0.0);
        let eye = afloat + self.direction([0.3, 0.95]) * size.x * self.between(0.5, 0.9);
        let (tilt, direction) = (self.tilt(0.25), self.between(0.0, 360.0));
        let world = self.add(format!("whole {index}"), tilt, afloat, eye, afloat);
        let amplitude = (0.1 * size.y).min(0.5);
        let wave = Wave { amplitude, wavelength: 4.0 + 30.0 * amplitude, direction, steepness: 0.6, phase: 0.0 };
        world.set_waves(Vec::from_iter((index == 2).then_some(wave)).as_slice()).expect("the wave does not fold");
    }

    fn alongside(&mut self) {
        let (size, side) = (self.ship.size, if self.random.bool() { 0.5 } else { -0.5 });
        let afloat = size * dvec3(self.between(-0.4, 0.3), self.between(0.3, 0.9), side);
        let tilt = self.tilt(0.05);
        self.add("alongside".into(), tilt, afloat, afloat + dvec3(-2.0, 1.6, 2.0 * side), afloat);
    }

    /// The sea is a little under the eye, or now and then over it.
    fn room(&mut self, space: usize) {
        let room = &self.ship.spaces[space];
        let (eye, reach) =
            (self.ship.to_metres.transform_point3(room.inside), room.volume.cbrt() * self.ship.metres_per_unit);
        let drop = (0.3 * reach).min(1.2) * self.between(0.2, 1.0) * if self.random.u8(..4) == 0 { -1.0 } else { 1.0 };
        let (tilt, ahead) = (self.tilt(0.3), self.direction([0.1, 0.5]) * dvec3(1.0, -drop.signum(), 1.0));
        self.add(format!("in space {space}"), tilt, eye - DVec3::Y * drop, eye, eye + ahead);
    }

    /// From within 3 m of a point of its outline, with the sea between that point and the eye. Seen from inside, the
    /// ship heels as far as it must for that.
    fn opening(&mut self, index: usize, side: Class) {
        const TRIES: usize = 200;
        let (ship, opening) = (self.ship, &self.ship.openings[index]);
        let (to_model, reach) = (ship.to_metres.inverse(), (2.0 * opening.area.sqrt() * ship.metres_per_unit).min(3.0));
        let outward = ship.to_metres.transform_vector3(opening.normal)
            * if side == Class::Space(opening.sides.0) { -1.0 } else { 1.0 };
        for _ in 0..TRIES {
            let corner = self.random.usize(..opening.outline.len());
            let edge =
                opening.outline[corner].lerp(opening.outline[(corner + 1) % opening.outline.len()], self.random.f64());
            let (edge, away) =
                (ship.to_metres.transform_point3(edge), self.direction([-1.0, 1.0]) * reach * self.between(0.4, 1.0));
            let tilt = self.tilt(0.5);
            let is_placed = away.dot(outward) > 0.0 && ship.classify(to_model.transform_point3(edge + away)) == side;
            if is_placed && (tilt * away).y > 0.1 * away.length() {
                let (name, afloat) =
                    (format!("{:?} {index} from {side:?}", opening.kind), edge + away * self.between(-0.1, 0.5));
                self.add(name, tilt, afloat, edge + away, edge);
                return;
            }
        }
    }
}
