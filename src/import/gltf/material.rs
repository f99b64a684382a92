//! Materials. Nothing in them can make a model fail.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ::gltf::json::material::AlphaMode;
use ::gltf::json::validation::Checked::Valid;
use ::gltf::json::{self, Index};
use serde::Deserialize;

use super::buffers::Buffers;
use super::document::get;
use super::texture::{Coordinates, Images};
use super::transmission::{Factor, Transmission};
use crate::import::glass::{alpha_of_transmission, is_named_glass};
use crate::import::{Material, Model, Result};

/// How a primitive takes on a material.
pub struct Look {
    /// An index into the model's materials.
    pub material: usize,
    /// Those of its base-colour texture.
    pub coordinates: Coordinates,
    /// If it is glass only in places: the index of the material for those, and what tells them.
    pub glass: Option<(usize, Transmission)>,
}

/// Adds materials to a model as primitives ask for them.
#[derive(Default)]
pub struct Materials {
    looks: HashMap<Option<usize>, Look>,
    images: Images,
}

impl Materials {
    pub fn look(&mut self, index: Option<Index<json::Material>>, buffers: &Buffers, model: &mut Model) -> &Look {
        match self.looks.entry(index.map(|index| index.value())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let source = index.map(|index| parse(index, buffers)).transpose();
                let source =
                    source.inspect_err(|cause| model.warnings.push(format!("a material is left out: {cause}")));
                unknown.insert(match source.ok().flatten() {
                    Some(source) => convert(&source, &mut self.images, buffers, model),
                    None => {
                        Look { material: add(model, Material::default()), coordinates: Default::default(), glass: None }
                    }
                })
            }
        }
    }
}

fn parse(index: Index<json::Material>, buffers: &Buffers) -> Result<json::Material> {
    let source = get(&buffers.document.materials, index, "material")?;
    json::Material::deserialize(source).map_err(|error| format!("material {index}: {error}"))
}

fn add(model: &mut Model, material: Material) -> usize {
    model.materials.push(material);
    model.materials.len() - 1
}

fn convert(source: &json::Material, images: &mut Images, buffers: &Buffers, model: &mut Model) -> Look {
    let specular_glossiness = source.extensions.as_ref().and_then(|all| all.pbr_specular_glossiness.as_ref());
    let (colour, info, roughness) = match (specular_glossiness, &source.pbr_metallic_roughness) {
        (Some(old), _) => (old.diffuse_factor.0, &old.diffuse_texture, 1.0 - old.glossiness_factor.0),
        (None, pbr) => (pbr.base_color_factor.0, &pbr.base_color_texture, pbr.roughness_factor.0),
    };
    let texture = info.as_ref().and_then(|info| images.add(info, buffers, model));
    let blended = source.alpha_mode == Valid(AlphaMode::Blend);
    let masked = source.alpha_mode == Valid(AlphaMode::Mask);

    let mut base_colour = colour.map(|value| value.clamp(0.0, 1.0));
    if !blended && !masked {
        base_colour[3] = 1.0;
    }
    if info.is_some() && texture.is_none() {
        // The lost texture held the colour and the alpha.
        if blended && source.name.as_deref().is_some_and(is_named_glass) {
            base_colour[3] = base_colour[3].min(alpha_of_transmission(1.0));
        }
        base_colour[..3].iter_mut().for_each(|value| *value *= Material::default().base_colour[0]);
    }
    let plain = Material {
        base_colour,
        texture,
        translucent: blended,
        alpha_cutoff: masked.then(|| source.alpha_cutoff.unwrap_or_default().0),
        roughness: roughness.clamp(0.0, 1.0),
    };

    let transmission = transmission(source, images, buffers, model);
    base_colour[3] = base_colour[3].min(alpha_of_transmission(transmission.most()));
    let clear = Material { base_colour, translucent: true, alpha_cutoff: None, ..plain };
    let (material, glass) = match (transmission.most() > 0.0, transmission.varies()) {
        (false, _) => (add(model, plain), None),
        (true, false) => (add(model, clear), None),
        (true, true) => (add(model, plain), Some((add(model, clear), transmission))),
    };
    Look { material, coordinates: info.as_ref().map(Coordinates::of).unwrap_or_default(), glass }
}

fn transmission(source: &json::Material, images: &mut Images, buffers: &Buffers, model: &mut Model) -> Transmission {
    let extension = source.extensions.as_ref().and_then(|all| all.transmission.as_ref());
    let Some(extension) = extension.filter(|extension| extension.transmission_factor.0 > 0.0) else {
        return Transmission::default();
    };
    // `if_lost` stands in for a texture that cannot be read.
    let mut factor = |value: f32, info: &Option<json::texture::Info>, if_lost: f32| {
        let value = value.clamp(0.0, 1.0);
        let Some(info) = info.as_ref().filter(|_| value > 0.0) else { return Factor { value, texture: None } };
        match images.get(info, buffers, model).filter(|texture| texture.image().is_ok()) {
            Some(texture) => Factor { value, texture: Some((texture, Coordinates::of(info))) },
            None => Factor { value: value * if_lost, texture: None },
        }
    };
    let (pbr, is_glass) = (&source.pbr_metallic_roughness, source.name.as_deref().is_some_and(is_named_glass));
    Transmission {
        transmission: factor(extension.transmission_factor.0, &extension.transmission_texture, f32::from(is_glass)),
        metallic: factor(pbr.metallic_factor.0, &pbr.metallic_roughness_texture, 0.0),
    }
}
