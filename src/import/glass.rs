//! Tells glass from hull. Exporters mark a whole boat as blended when one corner of its texture is a
//! window, or for no reason at all, and such a hull would be drawn and baked as one large pane.

use glam::Vec2;

use super::{Image, Material, Model, Part};

/// Alpha from here up hides what is behind it.
const OPAQUE: f32 = 0.95;
/// Barycentric sample points, clear of the edges, where a neighbour in the texture bleeds in.
const SAMPLES: [[f32; 3]; 4] = [[0.34, 0.33, 0.33], [0.7, 0.15, 0.15], [0.15, 0.7, 0.15], [0.15, 0.15, 0.7]];

/// Gives an opaque twin of its material to every blended triangle that nothing shows through.
pub fn keep_only_what_shows_through(model: &mut Model) {
    let mut twins = vec![None; model.materials.len()];
    for part in std::mem::take(&mut model.parts) {
        let material = model.materials[part.material];
        if !material.translucent || material.base_colour[3] < OPAQUE {
            model.parts.push(part);
            continue;
        }
        let image = material.texture.and_then(|texture| model.textures[texture].image().ok());
        let triangles = &mut model.mesh.triangles[part.triangles.start as usize..part.triangles.end as usize];
        let (clear, solid): (Vec<_>, Vec<_>) = triangles.iter().partition(|triangle: &&[u32; 3]| {
            let uvs = triangle.map(|index| Vec2::from(model.uvs[index as usize]));
            let faded = triangle.iter().any(|&index| model.colours[index as usize][3] < OPAQUE);
            faded || image.is_some_and(|image| shows_through(image, uvs))
        });
        let split = part.triangles.start + solid.len() as u32;
        triangles.copy_from_slice(&[solid, clear].concat());

        let twin = *twins[part.material].get_or_insert_with(|| {
            model.materials.push(Material { translucent: false, alpha_cutoff: image.map(|_| 0.5), ..material });
            model.materials.len() - 1
        });
        let halves = [(part.triangles.start..split, twin), (split..part.triangles.end, part.material)];
        for (triangles, material) in halves.into_iter().filter(|(triangles, _)| !triangles.is_empty()) {
            model.parts.push(Part { triangles, material, node: part.node });
        }
    }
}

fn shows_through(image: &Image, [a, b, c]: [Vec2; 3]) -> bool {
    let [width, height] = image.size;
    let is_clear = |&&[u, v, w]: &&[f32; 3]| {
        let at = (a * u + b * v + c * w).fract_gl() * Vec2::new(width as f32, height as f32);
        let pixel = (at.y as u32).min(height - 1) * width + (at.x as u32).min(width - 1);
        f32::from(image.rgba[pixel as usize * 4 + 3]) < OPAQUE * 255.0
    };
    SAMPLES.iter().filter(is_clear).count() * 2 >= SAMPLES.len()
}
