//! Frames in flight, and what a frame costs.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use anyhow::Result;
use ash::vk;
use dryhull::mask::{Boat, Host, HullId, LidKind, LidView, Mask, MaskOptions, PushDown};

use crate::engine::{Canvas, Gpu, Objects, Pass, Setup};
use crate::fixture::{Fixture, Props, SIZE, Setting, Technique, differences, stencil_pass, target};
use crate::hosts::Ledger;
use crate::hulls::{CABIN, LONG_TUB, TWO_CABINS, WIDE_TUB, at};
use crate::spy::Spy;
use crate::{host, new_mask, on_gpu, on_gpu_with};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    /// The bytes that this thread has allocated, less those that it has freed.
    static HEAP_BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        HEAP_BYTES.set(HEAP_BYTES.get() + layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP_BYTES.set(HEAP_BYTES.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn submit_from_another_thread(gpu: &Gpu, commands: vk::CommandBuffer) -> Result<()> {
    let submit = || unsafe {
        gpu.device.queue_submit(
            gpu.queue,
            &[vk::SubmitInfo::default().command_buffers(&[commands])],
            vk::Fence::null(),
        )?;
        gpu.device.queue_wait_idle(gpu.queue)
    };
    Ok(std::thread::scope(|scope| scope.spawn(submit).join()).expect("the thread does not panic")?)
}

/// Each frame runs as late as it may: when its slot is needed again. By then its hull is long removed.
#[test]
fn hulls_come_and_go_with_one_two_or_three_frames_in_flight() {
    on_gpu(|gpu| {
        let mut mask = new_mask(gpu, &MaskOptions::default());
        let fixture = Fixture::new(gpu, &mask, stencil_pass(gpu))?;
        let mut scenes = Vec::new();
        for tub in [&*LONG_TUB, &*WIDE_TUB] {
            let (hull, props) = (mask.add_hull(tub.hull.clone())?, Props::new(gpu, tub, Setting::default())?);
            let truth = fixture.shoot(&mut mask, hull, &props, Technique::Truth)?.picture()?;
            mask.remove_hull(hull)?;
            scenes.push((tub, props, truth));
        }
        let techniques = [Technique::Volume, Technique::Volume, Technique::Lid(LidKind::Depth.into())];
        let mut objects = Objects::new(gpu);
        for in_flight in 1..=3 {
            let slot = |_| Ok((objects.command_buffer()?, Canvas::new(gpu, fixture.pass, SIZE)?));
            let slots = (0..in_flight).map(slot).collect::<Result<Vec<_>>>()?;
            for frame in 0..12 + in_flight {
                let (commands, canvas) = &slots[frame % in_flight];
                if let Some(finished) = frame.checked_sub(in_flight) {
                    submit_from_another_thread(gpu, *commands)?;
                    assert_eq!(differences(&scenes[finished % 2].2, &canvas.picture()?), 0, "frame {finished}");
                }
                if frame < 12 {
                    let (tub, props, _) = &scenes[frame % 2];
                    let hull = mask.add_hull(tub.hull.clone())?;
                    unsafe { gpu.device.begin_command_buffer(*commands, &<_>::default()) }?;
                    fixture.record(
                        *commands,
                        (&mut mask, frame % in_flight, hull),
                        (canvas, props),
                        techniques[frame % 3],
                    )?;
                    unsafe { gpu.device.end_command_buffer(*commands) }?;
                    mask.remove_hull(hull)?;
                }
            }
        }
        Ok(())
    });
}

#[test]
fn the_frame_after_an_abandoned_one_repeats_its_uploads() {
    on_gpu(|gpu| {
        let (mut mask, mut objects) = (new_mask(gpu, &MaskOptions::default()), Objects::new(gpu));
        let (fixture, hull) = (Fixture::new(gpu, &mask, Pass::default())?, mask.add_hull(LONG_TUB.hull.clone())?);
        let commands = objects.command_buffer()?;
        unsafe { gpu.device.begin_command_buffer(commands, &<_>::default()) }?;
        unsafe { mask.prepare(commands, 1) }?;
        drop(objects);
        unsafe { mask.abandon(1) }?;

        let props = Props::new(gpu, &LONG_TUB, Setting::default())?;
        let mut picture = |technique| fixture.shoot(&mut mask, hull, &props, technique)?.picture();
        let truth = picture(Technique::Truth)?;
        for technique in fixture.masks() {
            assert_eq!(differences(&truth, &picture(technique)?), 0);
        }
        Ok(())
    });
}

/// Boats that drift and use every technique.
fn harbour(hulls: [HullId; 2], count: usize, frame: usize) -> impl Iterator<Item = Boat<'static>> {
    (0..count).map(move |index| Boat {
        lid: Some(LidKind::Depth.into()),
        push_down: Some(PushDown { depth: 0.5, ..PushDown::default() }),
        flood: &[0.1],
        ..Boat::new(
            hulls[index % 2],
            at([(index % 100) as f64 * 6.0 + frame as f64 * 0.37, 0.0, (index / 100) as f64 * 4.0]),
        )
    })
}

/// Runs some frames, and returns the heap allocations that the library made in each.
fn run_harbour(gpu: &Gpu, host: &Host, count: usize, frames: usize, mut before: impl FnMut()) -> Result<Vec<usize>> {
    let mut mask = unsafe { Mask::new(host, &MaskOptions::default()) }?;
    let hulls = [mask.add_hull(LONG_TUB.hull.clone())?, mask.add_hull(TWO_CABINS.clone())?];
    let canvas = Canvas::new(gpu, Pass::default(), [8, 8])?;
    let lids = unsafe { mask.lid_pipeline(LidKind::Depth, &target(&canvas.pass)) }?;
    let view =
        LidView { view_projections: &[<_>::default()], viewport: canvas.viewport(), scissor: canvas.size.into() };
    let mut allocations = vec![0; frames];
    for (frame, allocations) in allocations.iter_mut().enumerate() {
        before();
        let mut counted = |work: &mut dyn FnMut() -> Result<()>| {
            let start = ALLOCATIONS.get();
            work().inspect(|()| *allocations += ALLOCATIONS.get() - start)
        };
        gpu.run(|commands| {
            counted(&mut || {
                mask.set_boats([0.0; 3], harbour(hulls, count, frame))?;
                assert!(mask.fleet().touches([0.0; 3], [9.0; 3]) && !mask.fleet().is_dry([0.0, 9.0, 0.0]));
                Ok(unsafe { mask.prepare(commands, frame % 2) }.map(drop)?)
            })?;
            canvas.render(commands, [0.0; 4], || {
                counted(&mut || Ok(unsafe { mask.draw_lids(commands, frame % 2, &lids, &view) }?))
            })
        })?;
    }
    Ok(allocations)
}

#[test]
fn a_steady_frame_allocates_nothing() {
    on_gpu(|gpu| {
        for count in [2, 1000] {
            let allocations = run_harbour(gpu, &host(gpu), count, 20, || {})?;
            assert!(allocations[0] > 0);
            assert_eq!(allocations[2..], [0; 18], "{count} boats");
        }
        Ok(())
    });
}

#[test]
fn the_calls_of_a_frame_do_not_depend_on_the_number_of_boats() {
    on_gpu(|gpu| {
        let spy = Spy::new(gpu, false);
        let last_frame = |count| -> Result<Vec<String>> {
            let mut frames = Vec::new();
            run_harbour(gpu, &spy.host(), count, 6, || frames.push(spy.take_calls()))?;
            Ok(frames.swap_remove(5))
        };
        let calls = last_frame(2)?;
        assert_eq!(calls, last_frame(10_000)?);
        assert!(calls.len() == 8 && calls.iter().all(|call| call.starts_with("vkCmd")), "{calls:?}");
        Ok(())
    });
}

#[test]
fn memory_stays_flat_over_twenty_thousand_frames_of_changing_hulls() {
    on_gpu_with(&Setup { validate: false, ..Setup::default() }, |gpu| {
        let ledger = Ledger::new(gpu);
        let options = MaskOptions { atlas_bytes: 4 << 20, ..MaskOptions::default() };
        let mut mask = unsafe { Mask::new(&Host { allocator: Some(ledger.clone()), ..host(gpu) }, &options) }?;
        let shapes = [&LONG_TUB.hull, &*TWO_CABINS, &WIDE_TUB.hull, &*CABIN];
        let mut hulls = [mask.add_hull(shapes[0].clone())?, mask.add_hull(shapes[1].clone())?];
        let mut held = Vec::with_capacity(20_000);
        for frame in 0..20_000 {
            if frame % 10 == 0 {
                let new = mask.add_hull(shapes[frame / 10 % 4].clone())?;
                mask.remove_hull(std::mem::replace(&mut hulls[frame / 10 % 2], new))?;
            }
            mask.set_boats([0.0; 3], harbour(hulls, frame % 40, frame % 40))?;
            gpu.run(|commands| Ok(unsafe { mask.prepare(commands, frame % 3) }.map(drop)?))?;
            held.push((ledger.bytes(), HEAP_BYTES.get()));
        }
        assert_eq!(held[400..440], held[19_960..]);
        Ok(())
    });
}
