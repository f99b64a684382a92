//! From a scene to a world, and back.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::{
    Asset, Boat, BoatEntry, Camera, CameraEntry, Droplet, EventEntry, Fill, Mount, Pose, Progress, Recipe, Scene,
    SceneError, WakePoint, World, check, stacked,
};
use crate::sea::{Waves, Wind};

impl World {
    /// Reads and bakes a scene's models, and sets the scene up.
    pub fn load(scene: &Scene, progress: Progress) -> Result<Self, SceneError> {
        Self::load_with(scene, HashMap::new(), progress)
    }

    /// Starts again under another wind, as if its scene had said so. A world that came from no scene is put afloat again.
    pub fn restart_in(&mut self, wind: Option<Wind>) -> Result<(), SceneError> {
        let Some(source) = &self.source else {
            self.set_wind(wind).map_err(|error| SceneError::Invalid(error.to_string()))?;
            self.history.clear();
            self.jump(self.time);
            return Ok(());
        };
        let assets = self.assets().filter_map(|asset| Some((format!("{:?}", asset.recipe()?), Arc::clone(asset))));
        let scene = Scene { wind, size: self.size, ..Scene::clone(source) };
        *self = Self::load_with(&scene, assets.collect(), &|_| {})?;
        Ok(())
    }

    /// `assets` are those that need not be loaded, by the text of their recipes.
    fn load_with(
        scene: &Scene,
        mut assets: HashMap<String, Arc<Asset>>,
        progress: Progress,
    ) -> Result<Self, SceneError> {
        let invalid = |cause: &dyn ToString| SceneError::Invalid(cause.to_string());
        check::scene(scene).map_err(|problem| invalid(&problem))?;
        let mut boats = Vec::with_capacity(scene.boats.len());
        // A recipe holds floats, so its text stands in as the key.
        let mut load = |recipe: &Recipe| match assets.entry(format!("{recipe:?}")) {
            Entry::Occupied(known) => Ok(Arc::clone(known.get())),
            Entry::Vacant(unknown) => Ok(Arc::clone(unknown.insert(Asset::load(recipe, progress)?))),
        };
        for (index, entry) in scene.boats.iter().enumerate() {
            let boat = entry.to_boat(&load(&entry.recipe())?);
            let boat = boat.and_then(|mut boat| boat.plan(&entry.events, &mut load).map(|()| boat));
            boats.push(boat.map_err(|cause| invalid(&format!("boat {index}: {cause}")))?);
        }

        let mut world = Self::new(Camera::default(), boats);
        (world.solver.stacked, world.source) = (stacked::find(&world.boats), Some(Arc::new(scene.clone())));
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
            boats: self.boats.iter().map(|boat| BoatEntry::from_boat(boat, self.time)).collect::<Result<_, _>>()?,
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
        let listed_flood = if let Some(Fill::Each(shares)) = &self.flood { &shares[..] } else { &[] };
        let [spaces, doors] = [(boat.flood.len(), "spaces"), (asset.door_count(), "doors")];
        let lists = [("pumps", &self.pumps, spaces), ("pressure", &self.pressure, spaces), ("open", &self.open, doors)];
        for (key, list, (most, things)) in lists {
            if list.len() > most {
                return Err(format!("`{key}` lists {} {things}, but {} has {most}", list.len(), asset.name()));
            }
        }
        // The list may be longer, since a later release may find fewer spaces in the same model.
        boat.flood.iter_mut().zip(listed_flood).for_each(|(fill, &share)| *fill = share);
        if let Some(Fill::All(share)) = self.flood {
            boat.set_flood(share);
        }
        let flooding = &mut boat.flooding;
        (flooding.airtight, flooding.doors) = (self.airtight, self.open.clone());
        (flooding.pumps, flooding.pressure) = (self.pumps.clone(), self.pressure.clone());
        Ok(boat)
    }

    fn start(&self, boat: &mut Boat, waves: &Waves, time: f64) {
        match self.afloat {
            Some(true) => boat.settle(&waves.at(time)),
            None if !waves.is_flat() && boat.moves() && boat.is_at_surface() => boat.ride_waves(&waves.at(time)),
            _ => {}
        }
        (boat.velocity, boat.spin) = (self.velocity.unwrap_or(boat.velocity), self.spin);
        boat.pass_time(f64::NEG_INFINITY, time);
        if boat.is_simulated() {
            // So that the first frame shows the water that is pouring in.
            boat.flood_in(&waves.at(time), 0.0);
        }
    }

    fn from_boat(boat: &Boat, time: f64) -> Result<Self, SceneError> {
        let unsaved =
            || SceneError::Invalid(format!("{} is only in memory, so no scene can name it", boat.asset.name()));
        let recipe = boat.asset.recipe().ok_or_else(unsaved)?;
        let unless_zero = |list: &[f64]| if list.iter().any(|&it| it > 0.0) { list.to_vec() } else { Vec::new() };
        let to_come = boat.events.iter().filter(|event| !event.is_past(time));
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
            airtight: boat.flooding.airtight,
            open: unless_zero(&boat.flooding.doors),
            pumps: unless_zero(&boat.flooding.pumps),
            pressure: unless_zero(&boat.flooding.pressure),
            events: to_come.filter_map(|event| EventEntry::from_event(event, &recipe.doors, &boat.edits)).collect(),
            ..recipe.clone().into()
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
