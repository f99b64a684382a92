//! Failures and misuse give errors, leak nothing, and leave the mask working.

use anyhow::Result;
use ash::vk;
use dryhull::mask::{Boat, LidKind, LidView, Mask, MaskError, MaskOptions, PushDown};

use crate::engine::{Canvas, Pass};
use crate::fixture::{Fixture, SIZE, Setting, target};
use crate::hulls::{LONG_TUB, WIDE_TUB, at};
use crate::spy::Spy;
use crate::{host, new_mask, on_gpu};

/// Makes each call that `work` makes fail in turn, with `after` between. Returns how many there were.
fn fail_each<T>(
    spy: &Spy,
    state: &mut T,
    work: impl Fn(&mut T) -> Result<()>,
    after: impl Fn(&mut T) -> Result<()>,
) -> Result<usize> {
    let mut faults = 0;
    loop {
        spy.fail_after(Some(faults));
        let outcome = work(state);
        if spy.fail_after(None) {
            return outcome.map(|()| faults);
        }
        let error = outcome.expect_err("the fault is reported").downcast()?;
        assert!(matches!(error, MaskError::Vulkan { result: vk::Result::ERROR_OUT_OF_DEVICE_MEMORY, .. }), "{error}");
        after(state)?;
        faults += 1;
    }
}

#[test]
fn each_vulkan_call_fails_in_turn() {
    on_gpu(|gpu| {
        let (spy, options) = (Spy::new(gpu, false), MaskOptions::default());
        let create = || unsafe { Mask::new(&spy.host(), &options) };
        assert_eq!(fail_each(&spy, &mut (), |()| Ok(create().map(drop)?), |()| Ok(()))?, 6);

        let mut mask = create()?;
        let fixture = Fixture::new(gpu, &mask, Pass::default())?;
        let still_works = |mask: &mut Mask| fixture.check(mask, &LONG_TUB, Setting::default());
        let pipeline =
            |mask: &mut Mask| Ok(unsafe { mask.lid_pipeline(LidKind::Blend, &target(&fixture.pass)) }.map(drop)?);
        assert_eq!(fail_each(&spy, &mut mask, pipeline, still_works)?, 4);

        // A new hull, and enough boats to outgrow the slot's buffers.
        let frame = |mask: &mut Mask| {
            let hull = mask.add_hull(WIDE_TUB.hull.clone())?;
            mask.set_boats([0.0; 3], (0..1000).map(|index| Boat::new(hull, at([f64::from(index) * 3.0, 0.0, 0.0]))))?;
            gpu.run(|commands| Ok(unsafe { mask.prepare(commands, 0) }.map(drop)?))
        };
        assert_eq!(fail_each(&spy, &mut mask, frame, still_works)?, 8);
        Ok(())
    });
}

#[test]
fn a_lost_device_is_an_error_from_each_call_that_needs_it_and_leaks_nothing() {
    on_gpu(|gpu| {
        let (spy, options) = (Spy::new(gpu, true), MaskOptions::default());
        let mut mask = unsafe { Mask::new(&spy.host(), &options) }?;
        let hull = mask.add_hull(LONG_TUB.hull.clone())?;
        spy.lose_device();
        mask.set_boats([0.0; 3], [Boat::new(hull, at([0.0; 3]))])?;
        assert!(mask.fleet().is_dry([0.0; 3]));
        gpu.run(|commands| {
            let outcomes = [
                unsafe { Mask::new(&spy.host(), &options) }.map(drop),
                unsafe { mask.lid_pipeline(LidKind::Depth, &target(&Pass::default())) }.map(drop),
                unsafe { mask.prepare(commands, 0) }.map(drop),
            ];
            for outcome in outcomes {
                assert!(matches!(outcome, Err(MaskError::Vulkan { result: vk::Result::ERROR_DEVICE_LOST, .. })));
            }
            assert!(!spy.take_calls().iter().any(|call| call.starts_with("vkCmd")));
            Ok(())
        })
    });
}

#[test]
fn misuse_is_an_error() {
    on_gpu(|gpu| {
        let usual = MaskOptions::default();
        for options in [MaskOptions { up: [0.0; 3], ..usual }, MaskOptions { first_binding: u32::MAX, ..usual }] {
            assert!(matches!(unsafe { Mask::new(&host(gpu), &options) }, Err(MaskError::Misuse(_))), "{options:?}");
        }

        let (mut mask, mut other) = (new_mask(gpu, &usual), new_mask(gpu, &usual));
        let (own, foreign) = (mask.add_hull(LONG_TUB.hull.clone())?, other.add_hull(LONG_TUB.hull.clone())?);
        assert_eq!(mask.remove_hull(foreign), Err(MaskError::UnknownHull));
        // A boat whose hull goes between set_boats and prepare is simply gone.
        let push_down = Some(PushDown { depth: 1.0, ..PushDown::default() });
        mask.set_boats([0.0; 3], [Boat { lid: Some(<_>::default()), push_down, ..Boat::new(own, at([0.0; 3])) }])?;
        mask.remove_hull(own)?;
        assert_eq!(mask.remove_hull(own), Err(MaskError::UnknownHull));

        let canvas = Canvas::new(gpu, Pass::default(), SIZE)?;
        let lids = unsafe { mask.lid_pipeline(LidKind::Depth, &target(&canvas.pass)) }?;
        let view =
            LidView { view_projections: &[<_>::default()], viewport: canvas.viewport(), scissor: canvas.size.into() };
        gpu.run(|commands| unsafe {
            let not_prepared = Err(MaskError::Misuse("the slot is not prepared"));
            assert_eq!(mask.draw_lids(commands, 0, &lids, &view), not_prepared);
            assert_eq!(mask.abandon(0), not_prepared);
            assert!(
                mask.prepare(commands, Mask::SLOTS).is_err() && mask.prepare(vk::CommandBuffer::null(), 0).is_err()
            );
            mask.prepare(commands, 0)?;
            assert!(mask.write_descriptors(0, vk::DescriptorSet::null()).is_err());
            assert!(mask.draw_lids(commands, 0, &lids, &LidView { view_projections: &[], ..view }).is_err());
            canvas.render(commands, [0.0; 4], || Ok(mask.draw_lids(commands, 0, &lids, &view)?))
        })
    });
}
