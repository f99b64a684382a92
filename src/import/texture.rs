//! Base-colour textures, decoded when they are first drawn, so that a bake never pays for them.

use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use glam::Vec2;
use image::{ImageError, ImageReader, ImageResult};

/// Pixels in rows from the top: sRGB colour and straight alpha, a byte each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Width and height, from 1 to [`Texture::MAX_SIDE`].
    pub size: [u32; 2],
    /// Four bytes for each pixel.
    pub rgba: Vec<u8>,
}

/// What a texture shows past its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The image again.
    #[default]
    Repeat,
    /// The image again, flipped each time.
    Mirror,
    /// The pixels of its edge.
    Clamp,
}

impl Wrap {
    /// The coordinate from 0 to 1 that shows the same pixel.
    fn apply(self, coordinate: f32) -> f32 {
        match self {
            Self::Repeat => coordinate.rem_euclid(1.0),
            Self::Mirror => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
            Self::Clamp => coordinate.clamp(0.0, 1.0),
        }
    }
}

/// An image, and how it wraps. Clones share its pixels.
#[derive(Clone, Debug)]
pub struct Texture {
    name: String,
    wrap: [Wrap; 2],
    encoded: Arc<[u8]>,
    image: Arc<OnceLock<Result<Image, String>>>,
}

impl Texture {
    /// Larger images are scaled down to this, which every Vulkan device can hold.
    pub const MAX_SIDE: u32 = 4096;

    /// A texture from pixels in memory. It repeats in both directions.
    pub fn new(name: &str, image: Image) -> Self {
        let image = Arc::new(OnceLock::from(Ok(image)));
        Self { name: name.into(), wrap: Default::default(), encoded: Arc::new([]), image }
    }

    /// Reads only the header, which tells most files that will not decode.
    pub(super) fn encoded(name: &str, bytes: Vec<u8>) -> Result<Self, String> {
        reader(&bytes).and_then(ImageReader::into_dimensions).map_err(|error| match error {
            ImageError::Unsupported(_) => "only PNG and JPEG are read".into(),
            error => error.to_string(),
        })?;
        Ok(Self { name: name.into(), wrap: Default::default(), encoded: bytes.into(), image: Arc::default() })
    }

    /// What the model's file calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it wraps along u and along v.
    pub fn wrap(&self) -> [Wrap; 2] {
        self.wrap
    }

    /// The same image, wrapped another way along u and v.
    pub fn with_wrap(&self, wrap: [Wrap; 2]) -> Self {
        Self { wrap, ..self.clone() }
    }

    /// One channel of the pixel at `uv`, from 0 to 1 and as it is stored, unless the image is damaged.
    pub(super) fn sample(&self, uv: Vec2, channel: usize) -> Option<f32> {
        let Image { size, rgba } = self.image().ok()?;
        let [x, y] =
            [0, 1].map(|axis| ((self.wrap[axis].apply(uv[axis]) * size[axis] as f32) as u32).min(size[axis] - 1));
        Some(f32::from(rgba[(y * size[0] + x) as usize * 4 + channel]) / 255.0)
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
