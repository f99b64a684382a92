//! An edited hull takes the place of the earlier one while frames are in flight.

use std::sync::Arc;

use ash::vk;
use dryhull::hull::{Assembly, AssemblyOptions, Mesh, Part};
use dryhull::mask::MaskOptions;
use glam::{DMat4, Vec3};

use crate::engine::{Canvas, Objects};
use crate::fixture::{Fixture, Props, SIZE, Setting, Technique, differences, snapped_pixels, stencil_pass};
use crate::hulls::{LONG_TUB, Tub, WIDE_TUB, faces, mesh};
use crate::{new_mask, on_gpu};

const IN_FLIGHT: usize = 3;
const FRAMES: usize = 12;

/// The transforms that make a tub's floor and four walls of a unit cube.
fn planks(tub: &Tub) -> [[[f64; 4]; 4]; 5] {
    [(1, -1.0), (0, -1.0), (0, 1.0), (2, -1.0), (2, 1.0)].map(|(axis, side)| {
        let (mut size, mut centre) = (2.0 * tub.half, Vec3::ZERO);
        (size[axis], centre[axis]) = (Tub::WALL, side * (tub.half[axis] - Tub::WALL / 2.0));
        (DMat4::from_translation(centre.into()) * DMat4::from_scale(size.into())).to_cols_array_2d()
    })
}

/// Each frame is submitted only when its slot is needed again, by which time its hull has been replaced twice.
#[test]
fn each_of_three_frames_in_flight_sees_the_hull_that_it_was_prepared_with() {
    on_gpu(|gpu| {
        let (mut mask, mut objects) = (new_mask(gpu, &MaskOptions::default()), Objects::new(gpu));
        let (fixture, tubs) = (Fixture::new(gpu, &mask, stencil_pass(gpu))?, [&*LONG_TUB, &*WIDE_TUB]);
        let cube: Arc<Mesh> = mesh(faces(Vec3::splat(-0.5), Vec3::splat(0.5)), <_>::default()).into();
        let mut assembly = Assembly::new(AssemblyOptions { chunk_size: 0.3, ..AssemblyOptions::default() })?;
        let parts = planks(tubs[1]).map(|transform| assembly.add(Part { mesh: cube.clone(), transform }).unwrap());
        let hull = mask.add_hull(assembly.bake()?)?;
        let (mut props, mut truths, mut slots) = (Vec::new(), Vec::new(), Vec::new());
        for tub in tubs {
            props.push(Props::new(gpu, tub, Setting::default())?);
            truths.push(fixture.shoot(&mut mask, hull, &props[truths.len()], Technique::Truth)?.picture()?);
        }
        for _ in 0..IN_FLIGHT {
            slots.push((objects.command_buffer()?, Canvas::new(gpu, fixture.pass, SIZE)?));
        }

        for frame in 0..FRAMES + IN_FLIGHT {
            let (slot, (commands, canvas)) = (frame % IN_FLIGHT, &slots[frame % IN_FLIGHT]);
            if let Some(oldest) = frame.checked_sub(IN_FLIGHT) {
                let submit = vk::SubmitInfo::default().command_buffers(std::slice::from_ref(commands));
                unsafe { gpu.device.queue_submit(gpu.queue, &[submit], vk::Fence::null()) }?;
                unsafe { gpu.device.queue_wait_idle(gpu.queue) }?;
                assert!(differences(&truths[oldest % 2], &canvas.picture()?) <= snapped_pixels(gpu), "frame {oldest}");
            }
            if frame < FRAMES {
                parts.iter().zip(planks(tubs[frame % 2])).try_for_each(|(&id, to)| assembly.set_transform(id, to))?;
                let revision = mask.fleet().hull_revision();
                mask.replace_hull(hull, assembly.bake()?)?;
                // The first edit makes the grid grow. The others overwrite pages that frames in flight read.
                let longest = mask.fleet().hull_changes(revision).map(|range| range.len()).max();
                assert!(frame == 0 || longest <= Some(256), "{longest:?}");
                unsafe { gpu.device.begin_command_buffer(*commands, &<_>::default()) }?;
                fixture.record(*commands, (&mut mask, slot, hull), (canvas, &props[frame % 2]), Technique::Volume)?;
                unsafe { gpu.device.end_command_buffer(*commands) }?;
            }
        }
        Ok(())
    });
}
