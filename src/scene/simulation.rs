//! One tick of the world: the sea pushes and floods each boat, then the solver moves them all.

use glam::{DAffine3, DQuat, DVec3, Vec3};
use rayon::prelude::*;

use super::{Boat, Droplet, Mount, Pose, World, effects};
use crate::sea::{Afloat, Body, DENSITY, GRAVITY, Leaks, Sample, Trim, Water};

/// The acceleration at full throttle, which drives a hull at about the speed of its own bow wave.
const THRUST: f64 = 0.1 * GRAVITY;
/// The turning circle's radius at full rudder, in hull lengths.
const TURNING_RADIUS: f64 = 1.2;
/// The most seconds that one call simulates while boats are still flooding.
const LONGEST_FLOOD: f64 = 1800.0;
/// A boat is still flooding if the water in it changed by this share of its hull in [`World::LONGEST_STEP`].
const FLOODING_SHARE: f64 = 0.005;
/// A leap in time puts a boat afloat afresh only if the water in it weighs less than this share of itself.
const BILGE_SHARE: f64 = 0.25;
/// A boat that displaces this share of its hull is under the surface, and leaves no wake.
const SUBMERGED: f64 = 0.99;
/// A boat that lies still turns as if it had this Froude number.
const STEERAGE: f64 = 0.15;
/// A hull's box is grown by this factor, so that a boat that is placed just clear of the sea still counts as on it.
const SURFACE_MARGIN: f64 = 1.05;
/// A boat is fitted to the waves at this share of its length and its beam from its middle.
const WAVE_SAMPLES: f64 = 0.3;

/// Water that stands at one height.
pub(super) struct Still(f64);

impl Water for Still {
    fn sample(&self, _: &[[f64; 2]], samples: &mut [Sample]) {
        samples.fill(self.0.into());
    }
}

impl World {
    /// Lets `seconds` pass. The clock moves in whole [ticks](Self::TICK), and the rest is carried
    /// over, so the result does not depend on how the time is divided among calls.
    ///
    /// A long step is simulated for [`LONGEST_STEP`](Self::LONGEST_STEP), and for up to half an hour while a boat is
    /// still flooding or has an event to come. The clock then leaps: what is afloat is put on the waves of the new time,
    /// and what has flooded, capsized or sunk stays as it is.
    pub fn step(&mut self, seconds: f64) {
        if !(seconds > 0.0 && seconds.is_finite()) {
            return;
        }
        let mut ticks = ((self.owed + seconds) / Self::TICK + 1e-6).floor();
        self.owed += seconds - ticks * Self::TICK;
        let (start, stint) = (self.time, (Self::LONGEST_STEP / Self::TICK).round());
        while ticks > stint {
            let before: Vec<f64> = self.boats.iter().map(Boat::water_aboard).collect();
            self.run(stint as u32);
            ticks -= stint;
            let is_busy = |(boat, before): (&Boat, f64)| {
                let is_flooding = (boat.water_aboard() - before).abs() > FLOODING_SHARE * boat.enclosed_volume();
                is_flooding || boat.events.iter().any(|event| !event.is_past(self.time - Self::LONGEST_STEP))
            };
            if self.time - start >= LONGEST_FLOOD || !self.boats.iter().zip(before).any(is_busy) {
                return self.jump(self.time + ticks * Self::TICK);
            }
        }
        self.run(ticks as u32);
    }

    fn run(&mut self, ticks: u32) {
        let is_still = !self.boats.iter().any(Boat::is_simulated);
        for _ in 0..ticks {
            self.remember();
            let (from, to) = (self.time, self.time + Self::TICK);
            if !is_still {
                self.carrying_camera(Self::move_boats);
                self.boats.iter_mut().for_each(|boat| boat.pass_time(from, to));
            }
            effects::fly(&mut self.droplets);
            self.time = to;
        }
    }

    /// Adds a boat and puts it afloat: at its waterline, on the waves as they are now. It keeps its
    /// place on the map and its heading.
    pub fn launch(&mut self, mut boat: Boat) {
        boat.settle(&self.waves().at(self.time));
        self.boats.push(boat);
    }

    /// Sets the clock without simulating, and puts the boats that are afloat on the waves of that time.
    pub(super) fn jump(&mut self, time: f64) {
        self.boats.iter_mut().for_each(|boat| boat.pass_time(self.time, time));
        self.time = time;
        self.droplets.clear();
        self.carrying_camera(|world| {
            let water = world.waves.at(time);
            for boat in world.boats.iter_mut().filter(|boat| boat.moves()) {
                let depth =
                    world.waves.max_height() + f64::from(boat.asset.hull_bounds().size()[1]) * boat.pose.scale / 2.0;
                let is_upright = (boat.pose.turn() * DVec3::Y).y > 0.0;
                let is_light = DENSITY * boat.water_aboard() < BILGE_SHARE * boat.total_mass();
                if is_upright && is_light && boat.middle().y > -depth {
                    boat.settle(&water);
                }
                boat.wake.clear();
            }
        });
    }

    /// Makes a change to the boats, and moves the camera with the one that it is mounted on.
    pub(super) fn carrying_camera(&mut self, change: impl FnOnce(&mut Self)) {
        let anchor = |world: &Self| match world.mount? {
            Mount::Ride(boat) => Some(world.boats.get(boat)?.pose.affine()),
            Mount::Follow(boat) => Some(DAffine3::from_translation(world.boats.get(boat)?.middle().with_y(0.0))),
        };
        let before = anchor(self);
        change(self);
        if let Some((before, after)) = before.zip(anchor(self)) {
            let turn = after.matrix3 * before.matrix3.inverse();
            for point in [&mut self.camera.eye, &mut self.camera.target] {
                *point = (after.translation + turn * (DVec3::from(*point) - before.translation)).into();
            }
        }
    }

    /// The water around a boat that lies inside a fixed hull, such as a dock, which keeps the sea from it.
    pub(super) fn docked(&self, boat: &Boat) -> Option<Still> {
        let middle = boat.moves().then(|| boat.middle())?;
        let docks = self.solver.still_boats_at(middle).filter_map(|index| self.boats.get(index));
        docks.filter(|dock| !dock.moves() && dock.length() > boat.length()).find_map(|dock| {
            let space = dock.asset.hull()?.volume().space_at(dock.pose.to_upright(middle.into()))?;
            match self.floods(dock).into_iter().find(|flood| flood.space == space) {
                None => Some(Still(f64::NEG_INFINITY)),
                Some(flood) => (!flood.swamped).then_some(Still(flood.level)),
            }
        })
    }

    fn move_boats(&mut self) {
        let sea = self.waves.at(self.time);
        for boat in self.boats.iter_mut().filter(|boat| !boat.moves() && boat.is_simulated()) {
            boat.flood_in(&sea, Self::TICK);
        }
        if !self.boats.iter().any(Boat::moves) {
            return;
        }
        self.solver.enrol(&self.boats);
        let docks: Vec<Option<Still>> = self.boats.iter().map(|boat| self.docked(boat)).collect();
        {
            let (solver, time) = (&self.solver, self.time);
            let (foam, spray) = (self.foam, self.spray && self.droplets.len() < Self::MAX_DROPLETS);
            let thrown = self.boats.par_iter_mut().enumerate().with_min_len(16).flat_map_iter(|(index, boat)| {
                let seed = spray.then_some(((time / Self::TICK).round() as i64 as u64) << 20 ^ index as u64);
                let water = docks[index].as_ref().map_or(&sea as &dyn Water, |dock| dock);
                solver.trim(index).and_then(|trim| boat.feel_sea(&trim, water, foam, seed)).unwrap_or_default()
            });
            self.droplets.par_extend(thrown);
            self.droplets.truncate(Self::MAX_DROPLETS);
        }
        self.solver.advance(&mut self.boats, self.seabed);
    }
}

impl Boat {
    /// Lets water pass for some seconds, with the boat where it is.
    pub(super) fn flood_in(&mut self, water: &dyn Water, seconds: f64) {
        let asset = self.asset.clone();
        if let Some(Ok(afloat)) = asset.hull().map(|hull| Afloat::new(hull, &self.transform(), water)) {
            self.take_water(&afloat, seconds);
        }
    }

    fn take_water(&mut self, afloat: &Afloat, seconds: f64) {
        let leaks = Leaks { sealed: self.sealed, breaches: &self.breaches, bail: self.bail };
        let is_natural = self.moves() && self.mass.is_none();
        self.flooding.sealed_under = is_natural.then(|| self.asset.trim()?.sealed_under).flatten();
        // Scene files are checked. A field that was set out of range in code leaves the water as it is.
        _ = self.flooding.step(afloat, &mut self.flood, &leaks, seconds);
    }

    /// Floods it and changes its velocity for one tick. With a seed, it returns the spray that it throws.
    fn feel_sea(&mut self, trim: &Trim, water: &dyn Water, foam: bool, seed: Option<u64>) -> Option<Vec<Droplet>> {
        let asset = self.asset.clone();
        let afloat = Afloat::new(asset.hull()?, &self.transform(), water).ok()?;
        let body = Body {
            mass: self.total_mass(),
            centre_of_mass: self.pose.affine().transform_point3(trim.centre_of_mass.into()).into(),
            velocity: self.velocity,
            spin: self.spin.map(f64::to_radians),
        };
        self.take_water(&afloat, World::TICK);
        let forces = afloat.forces(&body, &self.flood, World::TICK);

        let (turn, scale) = (self.pose.turn(), self.pose.scale);
        let inertia = DVec3::from(trim.inertia) * body.mass * scale * scale;
        let grip = (forces.displaced / (trim.displacement * scale.powi(3))).min(1.0);
        let (drive, steer) = self.helm();
        let pull = DVec3::from(forces.force) / body.mass - DVec3::Y * GRAVITY + drive * grip;
        let twist = turn * (turn.inverse() * DVec3::from(forces.torque) / inertia) + steer * grip;
        if pull.is_finite() && twist.is_finite() {
            self.velocity = (DVec3::from(body.velocity) + pull * World::TICK).into();
            self.spin = (DVec3::from(body.spin) + twist * World::TICK).map(f64::to_degrees).into();
        }

        if foam {
            effects::trail(self, grip > 0.0 && forces.displaced < SUBMERGED * self.enclosed_volume());
        }
        let (seed, volume) = (seed?, asset.hull()?.volume());
        let mut droplets = effects::spray(&afloat.splashes(&body), seed);
        droplets.retain(|droplet| !volume.is_dry(self.pose.to_upright(droplet.position)));
        Some(droplets)
    }

    /// The linear and angular acceleration from the throttle and the rudder.
    fn helm(&self) -> (DVec3, DVec3) {
        let (ahead, length) = (self.ahead(), self.length());
        let drive = ahead * THRUST * self.throttle.clamp(-1.0, 1.0);
        // A boat that lies still can be turned too, as with oars.
        let speed = DVec3::from(self.velocity).dot(ahead).abs() + STEERAGE * (GRAVITY * length).sqrt();
        let turn_rate = -self.rudder.clamp(-1.0, 1.0) * speed / (TURNING_RADIUS * length);
        (drive, self.pose.turn() * DVec3::Y * turn_rate * (GRAVITY / length).sqrt())
    }

    /// Stands it upright at its waterline, on the waves.
    pub(super) fn settle(&mut self, water: &dyn Water) {
        let Some(trim) = self.trim() else { return };
        let bow = self.asset.forward().as_dvec3();
        let ahead = self.ahead().with_y(0.0).normalize_or(bow);
        let heading = DQuat::from_rotation_y(bow.cross(ahead).y.atan2(bow.dot(ahead)));
        let pivot = DVec3::from(trim.centre_of_mass).with_y(trim.waterline);
        let position = self.pose.affine().transform_point3(pivot).with_y(0.0) - heading * pivot * self.pose.scale;
        self.pose = Pose { position: position.into(), rotation: heading.into(), ..self.pose };
        self.ride_waves(water);
    }

    /// Whether the calm sea's surface passes through its hull's box.
    pub(super) fn is_at_surface(&self) -> bool {
        let half_size = Vec3::from(self.asset.hull_bounds().size()).as_dvec3() * self.pose.scale / 2.0;
        self.middle().y.abs() <= SURFACE_MARGIN * (self.pose.turn().inverse() * DVec3::Y).abs().dot(half_size)
    }

    /// Moves it as the calm sea would have to move to fit the waves around it, and sets it drifting with them.
    pub(super) fn ride_waves(&mut self, water: &dyn Water) {
        let (middle, ahead) = (self.middle().with_y(0.0), self.ahead().with_y(0.0).normalize_or(DVec3::X));
        let [along, across] =
            [ahead * self.length(), ahead.cross(DVec3::Y) * self.beam()].map(|arm| arm * WAVE_SAMPLES);
        let offsets = [along, -along, across, -across];
        let mut seas = [Sample::default(); 4];
        water.sample(&offsets.map(|offset| [middle.x + offset.x, middle.z + offset.z]), &mut seas);
        let [a, b, c, d] = std::array::from_fn(|corner| offsets[corner].with_y(seas[corner].height));
        let tilt = DQuat::from_rotation_arc(DVec3::Y, (c - d).cross(a - b).normalize_or(DVec3::Y));

        let position = middle.with_y((a + b + c + d).y / 4.0) + tilt * (DVec3::from(self.pose.position) - middle);
        self.pose = Pose { position: position.into(), rotation: (tilt * self.pose.turn()).into(), ..self.pose };
        self.velocity = (seas.iter().map(|sea| Vec3::from(sea.velocity)).sum::<Vec3>() / 4.0).as_dvec3().into();
        self.spin = [0.0; 3];
    }
}
