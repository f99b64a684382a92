//! A bindless engine that owns all its buffers. dryhull never sees its device, and only hands it bytes.
//! It writes `bindless.png`. The lines that are dryhull's are marked.

#[path = "../engine/mod.rs"]
pub mod engine;

use anyhow::Result;
use ash::vk;
use dryhull::hull::{BakeOptions, Hull, Mesh};
use dryhull::mask::{Boat, Fleet, SHADER_INCLUDE};
use engine::{Buffer, Canvas, Gpu, Objects, Pass, Pipeline, Scene, Setup, Shaders, Shot, boat_mesh};

/// Places in the engine's one array of buffers. Its shaders find the others through the table.
const TABLE: usize = 0;
const HULLS: usize = 1;
const FRAME: usize = 2;
const BUFFER_BYTES: usize = 4 << 20;

fn main() -> Result<()> {
    Gpu::with(&Setup { bindless: true, ..Setup::default() }, |gpu| {
        let (pass, mut objects) = (Pass::default(), Objects::new(gpu));
        let (canvas, scene) = (Canvas::new(gpu, pass, [640, 360])?, Scene::new(gpu, &pass)?);
        let buffer = |_| Buffer::new(gpu, vk::BufferUsageFlags::STORAGE_BUFFER, &vec![0_u8; BUFFER_BYTES]);
        let mut heap = (TABLE..=FRAME).map(buffer).collect::<Result<Vec<_>>>()?;
        heap[TABLE].items()[..8].copy_from_slice(bytemuck::cast_slice(&[FRAME as u32, HULLS as u32]));
        let (layout, set) = bind(&mut objects, &heap)?;

        // dryhull: a fleet needs no device.
        let mut fleet = Fleet::new([0.0, 1.0, 0.0])?;
        let (positions, triangles) = boat_mesh();
        let hull = fleet.add_hull(Hull::bake(&Mesh { positions, triangles }, &BakeOptions::default())?);
        let mut uploaded = 0;

        let shaders = Shaders {
            vertex: Scene::SEA_VERTEX,
            fragment: include_str!("water.frag"),
            includes: &[("dryhull.glsl", SHADER_INCLUDE)], // dryhull
            sets: &[layout],
            stencil: None,
        };
        let water = Pipeline::new(gpu, &pass, &shaders)?;

        // This engine waits for each frame. One with frames in flight has a FRAME buffer for each.
        for time in [0.0, 1.0, 2.0] {
            let shot = Shot::new(&canvas, time);

            // dryhull: all of the frame's bytes, and those of the hulls that are new.
            fleet.set_boats([0.0; 3], [Boat::new(hull, shot.boat.as_dmat4().to_cols_array_2d())])?;
            heap[FRAME].items()[..fleet.frame_bytes().len()].copy_from_slice(fleet.frame_bytes());
            for range in fleet.hull_changes(uploaded) {
                heap[HULLS].items()[range.clone()].copy_from_slice(&fleet.hull_bytes()[range]);
            }
            uploaded = fleet.hull_revision();

            gpu.run(|commands| {
                canvas.render(commands, Shot::SKY, || {
                    scene.draw_solids(commands, &shot);
                    water.draw(commands, &[set], &shot.constants(), &scene.sea);
                    Ok(())
                })
            })?;
            shot.check_dry(&canvas.picture()?)?;
        }
        canvas.picture()?.save("bindless.png")?;
        println!("the boat in bindless.png is dry");
        Ok(())
    })
}

/// One set, with one array of all the buffers.
fn bind(objects: &mut Objects, heap: &[Buffer<u8>]) -> Result<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
    let storage = vk::DescriptorType::STORAGE_BUFFER;
    let array = vk::DescriptorSetLayoutBinding::default().descriptor_type(storage).descriptor_count(heap.len() as u32);
    let layout = objects.set_layout(&[array.stage_flags(vk::ShaderStageFlags::FRAGMENT)], <_>::default())?;
    let set = objects.set(layout)?;
    let whole = |buffer: &Buffer<u8>| vk::DescriptorBufferInfo::default().buffer(buffer.handle).range(vk::WHOLE_SIZE);
    let buffers = Vec::from_iter(heap.iter().map(whole));
    let write = vk::WriteDescriptorSet::default().dst_set(set).descriptor_type(storage).buffer_info(&buffers);
    unsafe { objects.gpu.device.update_descriptor_sets(&[write], &[]) };
    Ok((layout, set))
}
