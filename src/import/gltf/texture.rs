//! From a material's reference to a texture: its image, its sampler and its coordinates.

use ::gltf::json;
use glam::Affine2;

use super::buffers::Buffers;
use crate::import::files::Textures;
use crate::import::{Model, Result, Texture, Wrap};

/// Which of a primitive's sets of coordinates a texture uses, and their transform.
#[derive(Clone, Copy, Default)]
pub struct Coordinates {
    pub set: u32,
    pub transform: Affine2,
}

impl Coordinates {
    pub fn of(info: &json::texture::Info) -> Self {
        let transform = info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref());
        transform.map_or(Self { set: info.tex_coord, ..Self::default() }, |transform| {
            // The angle is counter-clockwise in an image whose v points down.
            let (scale, angle, offset) = (transform.scale.0.into(), -transform.rotation.0, transform.offset.0.into());
            let set = transform.tex_coord.unwrap_or(info.tex_coord);
            Self { set, transform: Affine2::from_scale_angle_translation(scale, angle, offset) }
        })
    }
}

/// The file's images, by their index in it. One that cannot be read is a warning.
#[derive(Default)]
pub struct Images(Textures<usize>);

impl Images {
    /// Adds a texture that is drawn, and returns its index in the model.
    pub fn add(&mut self, info: &json::texture::Info, buffers: &Buffers, model: &mut Model) -> Option<usize> {
        let (image, wrap) = resolve(info, buffers, &mut model.warnings)?;
        self.0.add(image, wrap, model, || read(image, buffers))
    }

    /// A texture that only the importer looks at.
    pub fn get(&mut self, info: &json::texture::Info, buffers: &Buffers, model: &mut Model) -> Option<Texture> {
        let (image, wrap) = resolve(info, buffers, &mut model.warnings)?;
        Some(self.0.image(image, &mut model.warnings, || read(image, buffers))?.with_wrap(wrap))
    }
}

/// The index of a texture's image, and its sampler's wrap modes.
fn resolve(info: &json::texture::Info, buffers: &Buffers, warnings: &mut Vec<String>) -> Option<(usize, [Wrap; 2])> {
    let document = buffers.document;
    let texture = document.textures.get(info.index.value());
    let Some(texture) = texture.filter(|texture| texture.source.value() < document.images.len()) else {
        warnings.push(format!("texture {} is left out: it has no PNG or JPEG image", info.index));
        return None;
    };
    let sampler = texture.sampler.and_then(|sampler| document.samplers.get(sampler.value()));
    let wrap = |key| match sampler.and_then(|sampler| u32::try_from(sampler[key].as_u64()?).ok()) {
        Some(json::texture::CLAMP_TO_EDGE) => Wrap::Clamp,
        Some(json::texture::MIRRORED_REPEAT) => Wrap::Mirror,
        _ => Wrap::Repeat,
    };
    Some((texture.source.value(), ["wrapS", "wrapT"].map(wrap)))
}

/// An image's name and bytes.
fn read(index: usize, buffers: &Buffers) -> (String, Result<Vec<u8>>) {
    let image = &buffers.document.images[index];
    let file = image.uri.as_ref().filter(|uri| !uri.starts_with("data:"));
    let bytes = match (&image.uri, image.buffer_view) {
        (_, Some(view)) => buffers.view(view).and_then(|bytes| buffers.files.copy(bytes)),
        (Some(uri), None) => buffers.files.read_uri(uri),
        (None, None) => Err("it has no data".into()),
    };
    (file.or(image.name.as_ref()).cloned().unwrap_or_else(|| format!("image {index}")), bytes)
}
