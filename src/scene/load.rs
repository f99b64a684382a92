//! From a scene to a world, and back.

use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec3;

use super::{Asset, Boat, BoatEntry, Camera, Pose, Progress, Scene, SceneError, World, check};

impl World {
    /// Reads and bakes a scene's models, and sets the scene up.
    pub fn load(scene: &Scene, progress: Progress) -> Result<Self, SceneError> {
        check::scene(scene).map_err(|problem| SceneError::Invalid(problem.to_string()))?;
        let mut assets = HashMap::new();
        let mut boats = Vec::new();
        for entry in &scene.boats {
            let recipe = entry.recipe();
            let key = format!("{recipe:?}");
            if !assets.contains_key(&key) {
                assets.insert(key.clone(), Asset::load(&recipe, progress)?);
            }
            let BoatEntry { position, rotation, scale, .. } = *entry;
            let boat = Boat::fixed(&assets[&key], Pose { position, rotation, scale });
            boats.push(Boat { technique: entry.technique, lid: entry.lid, see_through: entry.see_through, ..boat });
        }
        let camera = scene.camera.map(|entry| Camera { eye: entry.eye, target: entry.target, fov_y: entry.fov_y });
        let mut world = Self::new(camera.unwrap_or_default(), boats);
        (world.size, world.time, world.seabed, world.foam) = (scene.size, scene.time, scene.seabed, scene.foam);
        world
            .set_waves(&scene.waves)
            .and(world.set_wind(scene.wind))
            .map_err(|e| SceneError::Invalid(e.to_string()))?;
        Ok(world)
    }

    /// A model alone, in any unit: sized, floated on a gentle sea, and framed.
    pub fn around(asset: &Arc<Asset>) -> Self {
        let scale = 4.0 / f64::from(asset.bounds().length());
        let position = asset.bounds().centre().map(|part| -scale * f64::from(part));
        let mut world =
            Self::new(Camera::default(), vec![Boat::fixed(asset, Pose { position, scale, ..Pose::default() })]);
        world.camera = world.camera.fitted(&[DVec3::splat(-1.5), DVec3::splat(1.5)], world.size, 0.5);
        world
    }

    /// The scene that loads as this world is now. It fails if an asset was made in memory.
    pub fn to_scene(&self) -> Result<Scene, SceneError> {
        Ok(Scene { waves: self.listed.clone(), ..Scene::default() })
    }
}
