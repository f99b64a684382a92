//! The depth lid and the stencil lid, around a water shader that knows nothing of them.
//! It writes `depth_lid.png` and `stencil_lid.png`. The lines that are dryhull's are marked.

#[path = "../engine/mod.rs"]
pub mod engine;

use anyhow::Result;
use dryhull::hull::{BakeOptions, Hull, Mesh};
use dryhull::mask::{Boat, Host, LidKind, LidView, Mask, MaskOptions, Target};
use engine::{Canvas, Gpu, Pass, Pipeline, Scene, Setup, Shaders, Shot, boat_mesh};

fn main() -> Result<()> {
    Gpu::with(&Setup::default(), |gpu| {
        let format = gpu.depth_stencil_format();
        let pass = Pass { depth: format, stencil: format, ..Pass::default() };
        let (canvas, scene) = (Canvas::new(gpu, pass, [640, 360])?, Scene::new(gpu, &pass)?);

        // dryhull: bake the boat's own triangles, and describe the pass.
        let host = Host { debug_utils: true, ..Host::new(&gpu.instance, gpu.physical_device, &gpu.device) };
        let mut mask = unsafe { Mask::new(&host, &MaskOptions::default()) }?;
        let (positions, triangles) = boat_mesh();
        let hull = mask.add_hull(Hull::bake(&Mesh { positions, triangles }, &BakeOptions::default())?)?;
        let target = Target { stencil_format: pass.stencil, ..Target::new(pass.colors, pass.depth) };

        for (kind, file) in [(LidKind::Depth, "depth_lid.png"), (LidKind::Stencil, "stencil_lid.png")] {
            // dryhull: a pipeline for the lid. The stencil lid also needs a stencil test on the sea.
            let lids = unsafe { mask.lid_pipeline(kind, &target) }?;
            let stencil = (kind == LidKind::Stencil).then(|| target.stencil.sea());

            let shaders =
                Shaders { vertex: Scene::SEA_VERTEX, fragment: include_str!("water.frag"), stencil, ..<_>::default() };
            let water = Pipeline::new(gpu, &pass, &shaders)?;
            let (shot, slot) = (Shot::new(&canvas, 0.0), 0);
            gpu.run(|commands| {
                // dryhull: this frame's boats, before the pass begins.
                let boat = Boat { lid: Some(kind.into()), ..Boat::new(hull, shot.boat.as_dmat4().to_cols_array_2d()) };
                mask.set_boats([0.0; 3], [boat])?;
                unsafe { mask.prepare(commands, slot) }?;

                canvas.render(commands, Shot::SKY, || {
                    scene.draw_solids(commands, &shot);

                    // dryhull: the lids go after the solids and before the sea.
                    let view_projections = &[shot.view_projection.to_cols_array_2d()];
                    let view = LidView { view_projections, viewport: canvas.viewport(), scissor: canvas.size.into() };
                    unsafe { mask.draw_lids(commands, slot, &lids, &view) }?;

                    water.draw(commands, &[], &shot.constants(), &scene.sea);
                    Ok(())
                })
            })?;

            let picture = canvas.picture()?;
            picture.save(file)?;
            shot.check_dry(&picture)?;
            println!("the boat in {file} is dry");
        }
        Ok(())
    })
}
