//! Materials and their base-colour textures. Nothing in them can make a model fail.

use std::collections::HashMap;

use ::gltf::json::material::AlphaMode;
use ::gltf::json::validation::Checked::Valid;
use ::gltf::json::{self, Index};
use glam::Affine2;
use serde::Deserialize;

use super::buffers::Buffers;
use super::document::get;
use crate::import::files::add_texture;
use crate::import::{Material, Model, Result};

/// The least alpha of glass that transmits all light, so that it can still be seen.
const CLEAR_GLASS: f32 = 0.25;

/// How a primitive takes on a material.
#[derive(Clone, Copy)]
pub struct Look {
    /// An index into the model's materials.
    pub material: usize,
    /// The set of coordinates that its texture uses, and their transform.
    pub uvs: Option<(u32, Affine2)>,
}

/// Adds materials to a model as primitives ask for them.
#[derive(Default)]
pub struct Materials {
    looks: HashMap<Option<usize>, Look>,
    /// The model's texture for each of the file's images.
    images: HashMap<usize, Option<usize>>,
}

impl Materials {
    pub fn look(&mut self, index: Option<Index<json::Material>>, buffers: &Buffers, model: &mut Model) -> Look {
        let key = index.map(|index| index.value());
        if let Some(&look) = self.looks.get(&key) {
            return look;
        }
        let converted = index.map(|index| self.convert(index, buffers, model)).transpose();
        let converted = converted.inspect_err(|cause| model.warnings.push(format!("a material is left out: {cause}")));
        let (material, uvs) = converted.ok().flatten().unwrap_or_default();
        model.materials.push(material);
        *self.looks.entry(key).or_insert(Look { material: model.materials.len() - 1, uvs })
    }

    fn convert(
        &mut self,
        index: Index<json::Material>,
        buffers: &Buffers,
        model: &mut Model,
    ) -> Result<(Material, Option<(u32, Affine2)>)> {
        let source = get(&buffers.document.materials, index, "material")?;
        let source = json::Material::deserialize(source).map_err(|error| format!("material {index}: {error}"))?;
        let extensions = source.extensions.unwrap_or_default();
        let (colour, info, roughness) = match (extensions.pbr_specular_glossiness, source.pbr_metallic_roughness) {
            (Some(old), _) => (old.diffuse_factor.0, old.diffuse_texture, 1.0 - old.glossiness_factor.0),
            (None, pbr) => (pbr.base_color_factor.0, pbr.base_color_texture, pbr.roughness_factor.0),
        };
        let texture = info.as_ref().and_then(|info| self.texture(info.index, buffers, model));
        let blended = source.alpha_mode == Valid(AlphaMode::Blend);
        let masked = source.alpha_mode == Valid(AlphaMode::Mask);

        let mut base_colour = colour.map(|value| value.clamp(0.0, 1.0));
        let mut transmission = extensions.transmission.map_or(0.0, |glass| glass.transmission_factor.0.clamp(0.0, 1.0));
        if !blended && !masked {
            base_colour[3] = 1.0;
        }
        let lost_texture = info.is_some() && texture.is_none();
        if lost_texture {
            // The texture held the colour and the alpha. Only the name is left to tell glass by.
            let name = source.name.unwrap_or_default().to_lowercase();
            if blended && (name.contains("glass") || name.contains("window")) {
                transmission = 1.0;
            }
            base_colour[..3].iter_mut().for_each(|value| *value *= Material::default().base_colour[0]);
        }
        base_colour[3] = base_colour[3].min(1.0 - transmission * (1.0 - CLEAR_GLASS));
        let material = Material {
            base_colour,
            texture,
            translucent: blended || transmission > 0.0,
            alpha_cutoff: (masked && transmission == 0.0).then(|| source.alpha_cutoff.unwrap_or_default().0),
            roughness: roughness.clamp(0.0, 1.0),
        };
        Ok((material, info.as_ref().map(uvs)))
    }

    fn texture(&mut self, index: Index<json::Texture>, buffers: &Buffers, model: &mut Model) -> Option<usize> {
        let document = buffers.document;
        let source = document.textures.get(index.value()).map(|texture| texture.source.value());
        let Some((number, image)) = source.and_then(|number| Some((number, document.images.get(number)?))) else {
            model.warnings.push(format!("texture {index} is left out: it has no PNG or JPEG image"));
            return None;
        };
        *self.images.entry(number).or_insert_with(|| {
            let file = image.uri.as_ref().filter(|uri| !uri.starts_with("data:"));
            let name = file.or(image.name.as_ref()).cloned().unwrap_or_else(|| format!("image {number}"));
            let bytes = match (&image.uri, image.buffer_view) {
                (_, Some(view)) => buffers.view(view).and_then(|bytes| buffers.files.copy(bytes)),
                (Some(uri), None) => buffers.files.read_uri(uri),
                (None, None) => Err("it has no data".into()),
            };
            add_texture(&name, bytes, &mut model.textures, &mut model.warnings)
        })
    }
}

fn uvs(info: &json::texture::Info) -> (u32, Affine2) {
    let transform = info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref());
    transform.map_or((info.tex_coord, Affine2::IDENTITY), |transform| {
        // The angle is counter-clockwise in an image whose v points down.
        let (scale, angle, offset) = (transform.scale.0.into(), -transform.rotation.0, transform.offset.0.into());
        (transform.tex_coord.unwrap_or(info.tex_coord), Affine2::from_scale_angle_translation(scale, angle, offset))
    })
}
