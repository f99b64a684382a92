//! From a scene to a world, and back.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::{
    Asset, Boat, BoatEntry, Camera, CameraEntry, Droplet, Fill, Mount, Pose, Progress, Scene, SceneError, WakePoint,
    World, check,
};
use crate::sea::Waves;

impl World {
    /// Reads and bakes a scene's models, and sets the scene up.
    pub fn load(scene: &Scene, progress: Progress) -> Result<Self, SceneError> {
        let invalid = |cause: &dyn ToString| SceneError::Invalid(cause.to_string());
        check::scene(scene).map_err(|problem| invalid(&problem))?;
        let mut assets = HashMap::new();
        let mut boats = Vec::with_capacity(scene.boats.len());
        for (index, entry) in scene.boats.iter().enumerate() {
            let recipe = entry.recipe();
            // A recipe holds floats, so its text stands in as the key.
            let asset = match assets.entry(format!("{recipe:?}")) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => unknown.insert(Asset::load(&recipe, progress)?),
            };
            boats.push(entry.to_boat(asset).map_err(|cause| invalid(&format!("boat {index}: {cause}")))?);
        }

        let mut world = Self::new(Camera::default(), boats);
        world.set_waves(&scene.waves).and_then(|()| world.set_wind(scene.wind)).map_err(|error| invalid(&error))?;
        (world.size, world.sky, world.seabed) = (scene.size, scene.sky, scene.seabed);
        (world.foam, world.spray) = (scene.foam, scene.spray);
        if let Some(CameraEntry { eye, target, fov_y, follow, ride }) = scene.camera {
            world.camera = Camera { eye, target, fov_y };
            world.mount = follow.map(Mount::Follow).or(ride.map(Mount::Ride));
        }

        world.time = scene.time - scene.warm_up;
        world.carrying_camera(|world| {
            world
                .boats
                .iter_mut()
                .zip(&scene.boats)
                .for_each(|(boat, entry)| entry.start(boat, &world.waves, world.time));
        });
        world.step(scene.warm_up);
        (world.time, world.owed) = (scene.time, 0.0);
        world.droplets.extend(scene.droplets.iter().map(Droplet::from_numbers));
        if scene.camera.is_none() {
            world.frame();
        }
        Ok(world)
    }

    /// The scene that loads as this world is now. It fails if an asset was made in memory.
    pub fn to_scene(&self) -> Result<Scene, SceneError> {
        let (follow, ride) = match self.mount {
            Some(Mount::Follow(boat)) if boat < self.boats.len() => (Some(boat), None),
            Some(Mount::Ride(boat)) if boat < self.boats.len() => (None, Some(boat)),
            _ => (None, None),
        };
        Ok(Scene {
            size: self.size,
            time: self.time,
            warm_up: 0.0,
            foam: self.foam,
            spray: self.spray,
            droplets: self.droplets.iter().map(Droplet::numbers).collect(),
            camera: Some(CameraEntry { follow, ride, ..self.camera.into() }),
            sky: self.sky,
            seabed: self.seabed,
            wind: self.wind(),
            waves: self.listed.clone(),
            boats: self.boats.iter().map(BoatEntry::from_boat).collect::<Result<_, _>>()?,
        })
    }
}

impl BoatEntry {
    fn to_boat(&self, asset: &Arc<Asset>) -> Result<Boat, String> {
        let mut boat = Boat {
            motion: self.motion,
            technique: self.technique,
            lid: self.lid,
            push_down: self.push_down,
            see_through: self.see_through,
            mass: self.mass,
            load: self.load,
            throttle: self.throttle,
            rudder: self.rudder,
            wake: self.wake.iter().map(WakePoint::from_numbers).collect(),
            sealed: self.sealed,
            bail: self.bail,
            breaches: self.breaches.clone(),
            ..Boat::fixed(asset, Pose { position: self.position, rotation: self.rotation, scale: self.scale })
        };
        match &self.flood {
            None => {}
            Some(Fill::All(share)) => boat.set_flood(*share),
            Some(Fill::Each(shares)) if shares.len() <= boat.flood.len() => {
                boat.flood[..shares.len()].copy_from_slice(shares);
            }
            Some(Fill::Each(shares)) => {
                let (listed, name, spaces) = (shares.len(), asset.name(), boat.flood.len());
                return Err(format!("`flood` lists {listed} spaces, but {name} has {spaces}"));
            }
        }
        Ok(boat)
    }

    fn start(&self, boat: &mut Boat, waves: &Waves, time: f64) {
        match self.afloat {
            Some(true) => boat.settle(&waves.at(time)),
            None if !waves.is_flat() && boat.moves() && boat.is_at_surface() => boat.ride_waves(&waves.at(time)),
            _ => {}
        }
        (boat.velocity, boat.spin) = (self.velocity.unwrap_or(boat.velocity), self.spin);
    }

    fn from_boat(boat: &Boat) -> Result<Self, SceneError> {
        let unsaved =
            || SceneError::Invalid(format!("{} is only in memory, so no scene can name it", boat.asset.name()));
        Ok(Self {
            scale: boat.pose.scale,
            rotation: boat.pose.rotation,
            position: boat.pose.position,
            motion: boat.motion,
            afloat: boat.moves().then_some(false),
            technique: boat.technique,
            lid: boat.lid,
            push_down: boat.push_down,
            see_through: boat.see_through,
            mass: boat.mass,
            load: boat.load,
            velocity: (boat.velocity != [0.0; 3]).then_some(boat.velocity),
            spin: boat.spin,
            throttle: boat.throttle,
            rudder: boat.rudder,
            wake: boat.wake.iter().map(WakePoint::numbers).collect(),
            flood: boat.flood.iter().any(|&share| share > 0.0).then(|| Fill::Each(boat.flood.clone())),
            sealed: boat.sealed,
            bail: boat.bail,
            breaches: boat.breaches.clone(),
            ..boat.asset.recipe().ok_or_else(unsaved)?.clone().into()
        })
    }
}

impl Droplet {
    fn from_numbers(&[x, y, z, ref rest @ ..]: &[f64; 9]) -> Self {
        let [velocity @ .., radius, age, lifetime] = rest.map(|number| number as f32);
        Self { position: [x, y, z], velocity, radius, age, lifetime }
    }

    fn numbers(&self) -> [f64; 9] {
        let ([x, y, z], [u, v, w]) = (self.position, self.velocity.map(f64::from));
        [x, y, z, u, v, w, self.radius.into(), self.age.into(), self.lifetime.into()]
    }
}

impl WakePoint {
    fn from_numbers(&[x, z, width, strength, age]: &[f64; 5]) -> Self {
        Self { position: [x, z], width: width as f32, strength: strength as f32, age: age as f32 }
    }

    fn numbers(&self) -> [f64; 5] {
        [self.position[0], self.position[1], self.width.into(), self.strength.into(), self.age.into()]
    }
}
