//! The dry volume: one include and one line in the water shader, with 4x MSAA and reversed Z.
//! It writes `volume.png`. The lines that are dryhull's are marked.

#[path = "../engine/mod.rs"]
pub mod engine;

use anyhow::Result;
use ash::vk;
use dryhull::hull::{BakeOptions, Hull, Mesh};
use dryhull::mask::{Boat, Host, Mask, MaskOptions, SHADER_INCLUDE};
use engine::{Canvas, Gpu, Pass, Pipeline, Scene, Setup, Shaders, Shot, boat_mesh};

fn main() -> Result<()> {
    Gpu::with(&Setup::default(), |gpu| {
        let pass = Pass { samples: vk::SampleCountFlags::TYPE_4, reversed_z: true, ..Pass::default() };
        let (canvas, scene) = (Canvas::new(gpu, pass, [640, 360])?, Scene::new(gpu, &pass)?);

        // dryhull: bake the boat's own triangles.
        let host = Host { debug_utils: true, ..Host::new(&gpu.instance, gpu.physical_device, &gpu.device) };
        let mut mask = unsafe { Mask::new(&host, &MaskOptions::default()) }?;
        let (positions, triangles) = boat_mesh();
        let hull = mask.add_hull(Hull::bake(&Mesh { positions, triangles }, &BakeOptions::default())?)?;

        let shaders = Shaders {
            vertex: Scene::SEA_VERTEX,
            fragment: include_str!("water.frag"),
            includes: &[("dryhull.glsl", SHADER_INCLUDE)], // dryhull
            sets: &[mask.set_layout()],                    // dryhull
            stencil: None,
        };
        let water = Pipeline::new(gpu, &pass, &shaders)?;

        let (shot, slot) = (Shot::new(&canvas, 0.0), 0);
        gpu.run(|commands| {
            // dryhull: this frame's boats, before the pass begins.
            mask.set_boats([0.0; 3], [Boat::new(hull, shot.boat.as_dmat4().to_cols_array_2d())])?;
            let set = unsafe { mask.prepare(commands, slot) }?;

            canvas.render(commands, Shot::SKY, || {
                scene.draw_solids(commands, &shot);
                water.draw(commands, &[set], &shot.constants(), &scene.sea);
                Ok(())
            })
        })?;

        let picture = canvas.picture()?;
        picture.save("volume.png")?;
        shot.check_dry(&picture)?;
        println!("the boat in volume.png is dry");
        Ok(())
    })
}
