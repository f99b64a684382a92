//! Materials and their base-colour textures. Nothing in them can make a model fail.

use std::collections::HashMap;

use ufbx::{MaterialMap, ShaderType};

use crate::import::files::{Files, Textures};
use crate::import::glass::{OPAQUE, alpha_of_transmission, is_named_glass};
use crate::import::{Material, Model, Result, Wrap, roughness_of_phong};

/// How a mesh takes on a material.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    /// An index into the model's materials.
    pub material: usize,
    /// Its base-colour texture.
    pub texture: Option<&'a ufbx::Texture>,
}

/// Adds materials to a model as meshes ask for them.
#[derive(Default)]
pub struct Materials<'a> {
    looks: HashMap<Option<u32>, Look<'a>>,
    /// By the name of their file.
    textures: Textures<&'a str>,
}

impl<'a> Materials<'a> {
    pub fn look(&mut self, source: Option<&'a ufbx::Material>, files: &Files, model: &mut Model) -> Look<'a> {
        *self.looks.entry(source.map(|source| source.element.typed_id)).or_insert_with(|| {
            let texture = source.and_then(|source| file_texture(&source.pbr.base_color));
            let index = texture.and_then(|texture| {
                let wrap = [texture.wrap_u, texture.wrap_v]
                    .map(|mode| if mode == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat });
                let name = file_name(texture);
                self.textures.add(name, wrap, model, || (name.into(), read(texture, files)))
            });
            model.materials.push(source.map_or_else(Material::default, |source| convert(source, index)));
            Look { material: model.materials.len() - 1, texture }
        })
    }
}

/// The first image behind a map, which may be a stack of layers or a shader's graph.
fn file_texture(map: &MaterialMap) -> Option<&ufbx::Texture> {
    map.texture.as_ref()?.file_textures.first().map(|texture| &**texture)
}

fn file_name(texture: &ufbx::Texture) -> &str {
    let names = [&texture.relative_filename, &texture.absolute_filename, &texture.element.name];
    names.into_iter().find(|name| !name.is_empty()).map_or("", |name| name)
}

fn read(texture: &ufbx::Texture, files: &Files) -> Result<Vec<u8>> {
    if texture.content.is_empty() {
        files.read(&files.locate(file_name(texture))?)
    } else {
        files.copy(&texture.content)
    }
}

/// `texture` is the index of its base-colour texture in the model.
fn convert(source: &ufbx::Material, texture: Option<usize>) -> Material {
    let (plain, pbr) = (Material::default(), &source.pbr);
    let is_textured = pbr.base_color.texture.is_some();
    // A texture replaces the colour, which many exporters leave black under it.
    let [red, green, blue] = match colour(&pbr.base_color) {
        _ if texture.is_some() => [1.0; 3],
        Some(colour) if !(is_textured && colour == [0.0; 3]) => colour,
        _ => [plain.base_colour[0]; 3],
    };
    let has_alpha_map = [&pbr.opacity, &source.fbx.transparency_color, &source.fbx.transparency_factor]
        .into_iter()
        .any(|map| map.texture.is_some());
    // Only the base colour's own alpha is read. Without that, the name is all there is to tell glass by.
    let alpha = match has_alpha_map && is_named_glass(&source.element.name) {
        true => opacity(source).min(alpha_of_transmission(1.0)),
        false if has_alpha_map => 1.0,
        false => opacity(source),
    };
    let roughness = match source.shader_type {
        ShaderType::FbxPhong => number(&source.fbx.specular_exponent).map(roughness_of_phong),
        _ => number(&pbr.roughness).map(|roughness| roughness.clamp(0.0, 1.0)),
    };
    Material {
        base_colour: [red, green, blue, alpha],
        texture,
        translucent: alpha < OPAQUE || (has_alpha_map && texture.is_some()),
        roughness: roughness.unwrap_or(plain.roughness),
        ..plain
    }
}

fn opacity(source: &ufbx::Material) -> f32 {
    let (pbr, fbx) = (&source.pbr, &source.fbx);
    let mean = |colour: [f32; 3]| colour.iter().sum::<f32>() / 3.0;
    let alpha = if source.features.pbr.enabled {
        let metallic = number(&pbr.metalness).filter(|_| source.shader_type != ShaderType::BlenderPhong);
        let transmission = number(&pbr.transmission_factor).unwrap_or(0.0) * (1.0 - metallic.unwrap_or(0.0));
        number(&pbr.opacity).unwrap_or(1.0).min(alpha_of_transmission(transmission.clamp(0.0, 1.0)))
    } else if let Some(opacity) = source.element.props.find_prop("Opacity") {
        opacity.value_vec4.x as f32
    } else {
        // Maya leaves the factor at 1 and sets the colour. 3ds Max leaves the colour white and sets the factor.
        1.0 - number(&fbx.transparency_factor).unwrap_or(0.0) * colour(&fbx.transparency_color).map_or(1.0, mean)
    };
    // Exporters disagree on which end of these scales is opaque, and none means a boat to be invisible.
    match alpha {
        alpha if alpha > 0.0 => alpha.min(1.0),
        _ if is_named_glass(&source.element.name) => alpha_of_transmission(1.0),
        _ => 1.0,
    }
}

fn number(map: &MaterialMap) -> Option<f32> {
    Some(map.value_vec4.x as f32).filter(|value| map.has_value && value.is_finite())
}

fn colour(map: &MaterialMap) -> Option<[f32; 3]> {
    let ufbx::Vec4 { x, y, z, .. } = map.value_vec4;
    let colour = [x, y, z].map(|value| value.clamp(0.0, 1.0) as f32);
    (map.has_value && colour.iter().all(|value| value.is_finite())).then_some(colour)
}
