//! What each asset has on the device. Parts are made when first needed, and go with the asset.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use glam::Vec3;

use super::bindings::Bindings;
use super::cast::Actor;
use super::mesh::{Mesh, Selection, Textures};
use super::passes::{foam, window};
use super::props::Prop;
use super::stage::Stage;
use crate::gpu::{Commands, GpuError};
use crate::import::Model;
use crate::scene::Asset;

pub struct Resident {
    /// Keeps its address, which is its key, from being used again.
    _asset: Arc<Asset>,
    pub mesh: Mesh,
    pub textures: Option<Textures>,
    pub props: HashMap<Prop, Mesh>,
    /// The surround of each space that a window mask has been drawn for.
    pub cabins: HashMap<usize, Selection>,
    /// Points on the hull that make foam where the sea meets them.
    pub skin: Option<Vec<Vec3>>,
}

pub struct Assets {
    residents: HashMap<usize, Resident>,
    /// Stands in where no texture is looked at.
    pub white: Textures,
}

/// Tells assets apart for as long as they live.
pub fn key(asset: &Arc<Asset>) -> usize {
    Arc::as_ptr(asset).addr()
}

impl Assets {
    pub fn new(commands: &mut Commands, bindings: &Bindings) -> Result<Self, GpuError> {
        Ok(Self {
            residents: HashMap::new(),
            white: Textures::new(commands, bindings, "untextured", &Model::default())?,
        })
    }

    /// Drops the assets that have left the world, and uploads what this frame draws.
    pub fn update(&mut self, commands: &mut Commands, bindings: &Bindings, stage: &Stage) -> Result<(), GpuError> {
        let mut before = std::mem::take(&mut self.residents);
        self.residents.extend(stage.troupes().filter_map(|troupe| before.remove_entry(&key(&troupe[0].boat.asset))));
        commands.retire(before);
        stage.troupes().try_for_each(|troupe| self.upload(commands, bindings, stage, troupe))
    }

    fn upload(
        &mut self,
        commands: &mut Commands,
        bindings: &Bindings,
        stage: &Stage,
        troupe: &[Actor],
    ) -> Result<(), GpuError> {
        let asset = &troupe[0].boat.asset;
        let (name, model, doors) = (asset.name(), asset.model(), &asset.options().doors);
        let resident = match self.residents.entry(key(asset)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let (textures, props, cabins, skin) = Default::default();
                let mesh = Mesh::new(commands, name, model, doors)?;
                entry.insert(Resident { _asset: Arc::clone(asset), mesh, textures, props, cabins, skin })
            }
        };
        if resident.textures.is_none() && !stage.shows_ids() && !model.textures.is_empty() {
            resident.textures = Some(Textures::new(commands, bindings, name, model)?);
        }
        let Some(hull) = asset.hull() else { return Ok(()) };
        if stage.world.foam {
            resident.skin.get_or_insert_with(|| foam::skin(hull));
        }
        for actor in troupe {
            for prop in actor.false_floor.into_iter().chain(stage.overlays(actor)) {
                if let Entry::Vacant(entry) = resident.props.entry(prop) {
                    entry.insert(Mesh::new(commands, &format!("{name}: {prop:?}"), &prop.model(hull), &[])?);
                }
            }
            if let Some(Entry::Vacant(entry)) = actor.cabin.map(|space| resident.cabins.entry(space)) {
                let surround = window::surround(model, hull, *entry.key());
                entry.insert(Selection::new(commands, &format!("{name}: cabin"), model, doors, |at| {
                    surround[at as usize]
                })?);
            }
        }
        Ok(())
    }

    /// The resident of an actor of the stage that was last given to [`update`](Self::update).
    pub fn of(&self, actor: &Actor) -> &Resident {
        &self.residents[&key(&actor.boat.asset)]
    }

    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.residents.values().flat_map(|resident| &resident.textures).flat_map(|textures| &textures.warnings)
    }
}
