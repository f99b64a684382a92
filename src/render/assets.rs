//! What each asset has on the device. Parts are made when first needed, and go with the asset.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use glam::Vec3;

use super::bindings::Bindings;
use super::context::FrameContext;
use super::helper_mesh::HelperMesh;
use super::hull_samples;
use super::instance::{Instance, asset_key};
use super::mesh::{IndexSet, Mesh, Textures};
use crate::gpu::{Commands, GpuError};
use crate::import::Model;
use crate::scene::Asset;

/// One asset's meshes and textures on the device.
pub struct GpuAsset {
    /// Keeps its address, which is its key, from being used again.
    _asset: Arc<Asset>,
    pub mesh: Mesh,
    pub textures: Option<Textures>,
    pub helpers: HashMap<HelperMesh, Mesh>,
    /// The walls and furniture of each space that has been drawn as a window mask.
    pub cabins: HashMap<usize, IndexSet>,
    /// Points on the hull that make foam where the sea meets them.
    pub wall_points: Option<Vec<Vec3>>,
}

pub struct Assets {
    gpu_assets: HashMap<usize, GpuAsset>,
    /// Stands in where no texture is looked at.
    pub white: Textures,
}

impl Assets {
    pub fn new(commands: &mut Commands, bindings: &Bindings) -> Result<Self, GpuError> {
        Ok(Self {
            gpu_assets: HashMap::new(),
            white: Textures::new(commands, bindings, "untextured", &Model::default())?,
        })
    }

    /// Drops the assets that have left the world, and uploads what this frame draws.
    pub fn update(
        &mut self,
        commands: &mut Commands,
        bindings: &Bindings,
        context: &FrameContext,
    ) -> Result<(), GpuError> {
        let mut before = std::mem::take(&mut self.gpu_assets);
        self.gpu_assets
            .extend(context.batches().filter_map(|batch| before.remove_entry(&asset_key(&batch[0].boat.asset))));
        commands.retire(before);
        context.batches().try_for_each(|batch| self.upload(commands, bindings, context, batch))
    }

    fn upload(
        &mut self,
        commands: &mut Commands,
        bindings: &Bindings,
        context: &FrameContext,
        batch: &[Instance],
    ) -> Result<(), GpuError> {
        let asset = &batch[0].boat.asset;
        let (name, model, doors) = (asset.name(), asset.model(), &asset.options().doors);
        let gpu_asset = match self.gpu_assets.entry(asset_key(asset)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let (textures, helpers, cabins, wall_points) = Default::default();
                let mesh = Mesh::new(commands, name, model, doors)?;
                entry.insert(GpuAsset { _asset: Arc::clone(asset), mesh, textures, helpers, cabins, wall_points })
            }
        };
        if gpu_asset.textures.is_none() && !context.shows_ids() && !model.textures.is_empty() {
            gpu_asset.textures = Some(Textures::new(commands, bindings, name, model)?);
        }
        let Some(hull) = asset.hull() else { return Ok(()) };
        if context.world.foam {
            gpu_asset.wall_points.get_or_insert_with(|| hull_samples::wall_points(hull));
        }
        for instance in batch {
            let breach = (!instance.boat.breaches.is_empty()).then_some(HelperMesh::Breach);
            for helper in instance.false_floor.into_iter().chain(breach).chain(context.overlays(instance)) {
                if let Entry::Vacant(entry) = gpu_asset.helpers.entry(helper) {
                    entry.insert(Mesh::new(commands, &format!("{name}: {helper:?}"), &helper.model(hull), &[])?);
                }
            }
            if let Some(Entry::Vacant(entry)) = instance.cabin.map(|space| gpu_asset.cabins.entry(space)) {
                let surround = hull_samples::cabin_triangles(model, hull, *entry.key());
                entry.insert(IndexSet::new(commands, &format!("{name}: cabin"), model, doors, |at| {
                    surround[at as usize]
                })?);
            }
        }
        Ok(())
    }

    /// The device resources for an instance of the frame that was last given to [`update`](Self::update).
    pub fn of(&self, instance: &Instance) -> &GpuAsset {
        &self.gpu_assets[&asset_key(&instance.boat.asset)]
    }

    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.gpu_assets.values().flat_map(|gpu_asset| &gpu_asset.textures).flat_map(|textures| &textures.warnings)
    }
}
