//! The colours and textures of the built-in models.

use glam::{FloatExt, Vec2, Vec3};

use crate::import::{Image, Material, Model, Texture};

/// The materials, in the order of their indices. The vertices carry the colours.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    Wood,
    PaintedWood,
    Matt,
    Waxed,
    Gloss,
    Glass,
    ThickGlass,
}

impl Finish {
    /// How often the grain repeats in a metre, along it and across it.
    pub const REPEATS: Vec2 = Vec2::new(0.6, 2.0);

    /// A model that has the materials and their textures, and no triangles.
    pub fn palette() -> Model {
        let plain = |roughness| Material { base_colour: [1.0; 4], roughness, ..Material::default() };
        let materials = vec![
            Material { texture: Some(0), ..plain(0.55) },
            Material { texture: Some(1), ..plain(0.45) },
            plain(0.9),
            plain(0.55),
            plain(0.35),
            Material { base_colour: [1.0, 1.0, 1.0, 0.1], translucent: true, ..plain(0.05) },
            Material { base_colour: [1.0, 1.0, 1.0, 0.6], translucent: true, ..plain(0.05) },
        ];
        let textures = vec![Texture::new("wood", grain(1.0)), Texture::new("painted wood", grain(0.2))];
        Model { materials, textures, ..Model::default() }
    }
}

#[derive(Clone, Copy)]
pub struct Paint {
    pub finish: Finish,
    /// Linear RGB.
    pub colour: Vec3,
}

impl Paint {
    pub const GLASS: Self = Self::new(Finish::Glass, 0xcfeef2);
    pub const BOTTLE: Self = Self::new(Finish::ThickGlass, 0x1f7d48);
    pub const PINE: Self = Self::new(Finish::Wood, 0xe0ad6c);
    pub const OAK: Self = Self::new(Finish::Wood, 0xb57c45);
    pub const MAHOGANY: Self = Self::new(Finish::Wood, 0x8c4c2a);
    pub const DRIFTWOOD: Self = Self::new(Finish::Wood, 0x968a76);
    pub const WHITE: Self = Self::new(Finish::PaintedWood, 0xf1ebdc);
    pub const BLUE: Self = Self::new(Finish::PaintedWood, 0x245f86);
    pub const RED: Self = Self::new(Finish::PaintedWood, 0x9e3526);
    pub const GREEN: Self = Self::new(Finish::PaintedWood, 0x2f6b52);
    pub const TAR: Self = Self::new(Finish::PaintedWood, 0x2e2c2b);
    pub const BRASS: Self = Self::new(Finish::Gloss, 0xc79f4a);
    pub const STEEL: Self = Self::new(Finish::Gloss, 0x666d73);
    pub const YELLOW: Self = Self::new(Finish::Gloss, 0xf2b81c);
    pub const RUBBER: Self = Self::new(Finish::Matt, 0x2a2a2c);
    pub const ROPE: Self = Self::new(Finish::Matt, 0xc2ab80);
    pub const CANVAS: Self = Self::new(Finish::Matt, 0xefe6d0);

    /// From a colour as a designer writes it, `0xRRGGBB`. Squaring is near enough to the sRGB curve.
    pub const fn new(finish: Finish, rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        let (r, g, b) = (r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0);
        Self { finish, colour: Vec3::new(r * r, g * g, b * b) }
    }

    pub fn shaded(self, factor: f32) -> Self {
        Self { colour: (self.colour * factor).min(Vec3::ONE), ..self }
    }
}

/// Growth rings that wander along a plank, with fine fibres. It is nearly white, so it takes any colour.
fn grain(contrast: f32) -> Image {
    const SIDE: u32 = 256;
    let (wander, bands, fibres) = (Noise::new(1, [3, 5]), Noise::new(2, [2, 14]), Noise::new(3, [10, 128]));
    let pixel = |index: u32| {
        let at = Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32;
        let ring = (at.y * 18.0 + 3.5 * wander.at(at)).fract();
        let late_wood = ring.powi(3).min((1.0 - ring) * 6.0);
        let dark = contrast * (0.26 * late_wood + 0.12 * bands.at(at) + 0.12 * fibres.at(at));
        // Dark wood is also redder.
        [0.8, 1.0, 1.2, 0.0].map(|weight| (255.0 * (1.0 - dark * weight)) as u8)
    };
    Image { size: [SIDE; 2], rgba: (0..SIDE * SIDE).flat_map(pixel).collect() }
}

/// Value noise from 0 to 1 that repeats over the unit square.
struct Noise {
    size: [usize; 2],
    values: Vec<f32>,
}

impl Noise {
    fn new(seed: u64, size: [usize; 2]) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self { size, values: (0..size[0] * size[1]).map(|_| random.f32()).collect() }
    }

    fn at(&self, place: Vec2) -> f32 {
        let [width, height] = self.size;
        let place = place * Vec2::new(width as f32, height as f32);
        let share = place.fract().map(|t| t * t * (3.0 - 2.0 * t));
        let value =
            |x: usize, y: usize| self.values[(place.x as usize + x) % width + (place.y as usize + y) % height * width];
        let row = |y| value(0, y).lerp(value(1, y), share.x);
        row(0).lerp(row(1), share.y)
    }
}
