//! Base-colour textures, decoded when they are first drawn, so that a bake never pays for them.

use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use image::{ImageError, ImageReader, ImageResult};

/// Pixels in rows from the top: sRGB colour and straight alpha, a byte each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Width and height, from 1 to [`Texture::MAX_SIDE`].
    pub size: [u32; 2],
    /// Four bytes for each pixel.
    pub rgba: Vec<u8>,
}

/// An image that repeats in both directions. Clones share its pixels.
#[derive(Clone, Debug)]
pub struct Texture {
    name: String,
    encoded: Arc<[u8]>,
    image: Arc<OnceLock<Result<Image, String>>>,
}

impl Texture {
    /// Larger images are scaled down to this, which every Vulkan device can hold.
    pub const MAX_SIDE: u32 = 4096;

    /// A texture from pixels in memory.
    pub fn new(name: &str, image: Image) -> Self {
        Self { name: name.into(), encoded: Arc::new([]), image: Arc::new(OnceLock::from(Ok(image))) }
    }

    /// Reads only the header, which tells most files that will not decode.
    pub(super) fn encoded(name: &str, bytes: Vec<u8>) -> Result<Self, String> {
        reader(&bytes).and_then(ImageReader::into_dimensions).map_err(|error| match error {
            ImageError::Unsupported(_) => "only PNG and JPEG are read".into(),
            error => error.to_string(),
        })?;
        Ok(Self { name: name.into(), encoded: bytes.into(), image: Arc::default() })
    }

    /// What the model's file calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The pixels, or why they are damaged, in which case draw the material without them.
    pub fn image(&self) -> Result<&Image, &str> {
        let image = self.image.get_or_init(|| decode(&self.encoded).map_err(|error| error.to_string()));
        image.as_ref().map_err(String::as_str)
    }
}

fn reader(bytes: &[u8]) -> ImageResult<ImageReader<Cursor<&[u8]>>> {
    Ok(ImageReader::new(Cursor::new(bytes)).with_guessed_format()?)
}

fn decode(bytes: &[u8]) -> ImageResult<Image> {
    let mut image = reader(bytes)?.decode()?;
    if image.width().max(image.height()) > Texture::MAX_SIDE {
        image = image.thumbnail(Texture::MAX_SIDE, Texture::MAX_SIDE);
    }
    Ok(Image { size: [image.width(), image.height()], rgba: image.into_rgba8().into_raw() })
}
