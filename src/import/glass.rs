//! Tells glass from hull. Exporters mark a whole boat as blended when one corner of its texture is a
//! window, or for no reason at all, and such a hull would be drawn and baked as one large pane.

use glam::Vec2;

use super::{Material, Model, Part};

/// Alpha from here up hides what is behind it.
pub const OPAQUE: f32 = 0.95;
/// The least alpha of glass that transmits all light, so that it can still be seen.
const CLEAR_GLASS: f32 = 0.25;
/// The default cutoff of a cut-out in glTF.
const ALPHA_CUTOFF: f32 = 0.5;
const ALPHA_CHANNEL: usize = 3;
/// Barycentric sample points, clear of the edges, where a neighbour in the texture bleeds in.
const SAMPLES: [[f32; 3]; 4] = [[0.34, 0.33, 0.33], [0.7, 0.15, 0.15], [0.15, 0.7, 0.15], [0.15, 0.15, 0.7]];

/// Gives an opaque copy of its material to every blended triangle that nothing shows through.
pub fn keep_only_what_shows_through(model: &mut Model) {
    let mut opaque_copies = vec![None; model.materials.len()];
    for part in std::mem::take(&mut model.parts) {
        let material = model.materials[part.material];
        if !material.translucent || material.base_colour[3] < OPAQUE {
            model.parts.push(part);
            continue;
        }
        let texture = material.texture.map(|index| &model.textures[index]).filter(|texture| texture.image().is_ok());
        let triangles = &mut model.mesh.triangles[part.triangles.start as usize..part.triangles.end as usize];
        let (clear, solid): (Vec<_>, Vec<_>) = triangles.iter().partition(|triangle: &&[u32; 3]| {
            let uvs = triangle.map(|index| Vec2::from(model.uvs[index as usize]));
            let faded = triangle.iter().any(|&index| model.colours[index as usize][3] < OPAQUE);
            let alpha = |weights| texture?.sample(interpolate(uvs, weights), ALPHA_CHANNEL);
            faded || mostly(|weights| alpha(weights).is_some_and(|alpha| alpha < OPAQUE))
        });
        let split = part.triangles.start + solid.len() as u32;
        triangles.copy_from_slice(&[solid, clear].concat());

        let opaque = *opaque_copies[part.material].get_or_insert_with(|| {
            model.materials.push(Material {
                translucent: false,
                alpha_cutoff: texture.map(|_| ALPHA_CUTOFF),
                ..material
            });
            model.materials.len() - 1
        });
        let halves = [(part.triangles.start..split, opaque), (split..part.triangles.end, part.material)];
        for (triangles, material) in halves.into_iter().filter(|(triangles, _)| !triangles.is_empty()) {
            model.parts.push(Part { triangles, material, node: part.node });
        }
    }
}

/// Whether `holds` is true on half of a triangle or more. It is given barycentric weights.
pub fn mostly(holds: impl Fn([f32; 3]) -> bool) -> bool {
    SAMPLES.into_iter().filter(|&weights| holds(weights)).count() * 2 >= SAMPLES.len()
}

pub fn interpolate([a, b, c]: [Vec2; 3], [u, v, w]: [f32; 3]) -> Vec2 {
    a * u + b * v + c * w
}

/// The alpha that draws a material which transmits this share of the light.
pub fn alpha_of_transmission(transmission: f32) -> f32 {
    1.0 - transmission * (1.0 - CLEAR_GLASS)
}

/// Whether a material's name says that it is glass, which is all that is left when its texture is lost.
pub fn is_named_glass(name: &str) -> bool {
    let name = name.to_lowercase();
    name.contains("glass") || name.contains("window")
}
