//! `KHR_materials_transmission`. A surface transmits `transmission * (1 - metallic)` of the light, and
//! a texture may scale each of the two, so that one material holds both a hull and its windows.

use glam::Vec2;

use super::texture::Coordinates;
use crate::import::glass::{interpolate, mostly};
use crate::import::{Result, Texture};

/// A surface that transmits less than this is opaque. It allows for the noise of a JPEG file.
const MIN_TRANSMISSION: f32 = 0.05;

/// A number of a material, and the texture that scales it.
#[derive(Default)]
pub struct Factor {
    pub value: f32,
    pub texture: Option<(Texture, Coordinates)>,
}

#[derive(Default)]
pub struct Transmission {
    /// Its texture's red channel counts.
    pub transmission: Factor,
    /// Its texture's blue channel counts.
    pub metallic: Factor,
}

type Triangles = Vec<[u32; 3]>;

impl Transmission {
    /// The most that any part of the material can transmit, or 0 if that is too little to see.
    pub fn most(&self) -> f32 {
        let least_metallic = if self.metallic.texture.is_some() { 0.0 } else { self.metallic.value };
        Some(self.transmission.value * (1.0 - least_metallic)).filter(|&most| most >= MIN_TRANSMISSION).unwrap_or(0.0)
    }

    /// Whether it differs from place to place.
    pub fn varies(&self) -> bool {
        self.transmission.texture.is_some() || self.metallic.texture.is_some()
    }

    /// The triangles that transmit light, and the rest. `uvs` gives the coordinates of every vertex.
    pub fn partition(
        &self,
        triangles: &[[u32; 3]],
        uvs: impl Fn(Coordinates) -> Result<Vec<Vec2>>,
    ) -> Result<(Triangles, Triangles)> {
        let (transmission, metallic) = (self.transmission.sampler(0, &uvs)?, self.metallic.sampler(2, &uvs)?);
        let transmits = |triangle, at| transmission(triangle, at) * (1.0 - metallic(triangle, at)) >= MIN_TRANSMISSION;
        Ok(triangles.iter().partition(|&&triangle| mostly(|at| transmits(triangle, at))))
    }
}

impl Factor {
    /// The factor at a point of a triangle, which is given by its barycentric weights.
    fn sampler(
        &self,
        channel: usize,
        uvs: impl Fn(Coordinates) -> Result<Vec<Vec2>>,
    ) -> Result<impl Fn([u32; 3], [f32; 3]) -> f32> {
        let uvs = self.texture.as_ref().map(|&(_, coordinates)| uvs(coordinates)).transpose()?.unwrap_or_default();
        Ok(move |triangle: [u32; 3], weights| {
            let corners = triangle.map(|vertex| uvs.get(vertex as usize).copied().unwrap_or_default());
            let scale = self.texture.as_ref().and_then(|(map, _)| map.sample(interpolate(corners, weights), channel));
            self.value * scale.unwrap_or(1.0)
        })
    }
}
