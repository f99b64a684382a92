//! The memory of hulls grows as they are added, and a removed hull's room is used again.

use dryhull::mask::{Host, Mask, MaskOptions};

use crate::engine::{Canvas, Pass};
use crate::fixture::{Fixture, Props, SIZE, Setting, Technique, differences};
use crate::hosts::Ledger;
use crate::hulls::{LONG_TUB, WIDE_TUB};
use crate::{host, new_mask, on_gpu};

#[test]
fn the_thousandth_hull_masks_as_the_first_does() {
    on_gpu(|gpu| {
        let (ledger, options) = (Ledger::new(gpu), MaskOptions { atlas_bytes: 0, ..MaskOptions::default() });
        let mut mask = unsafe { Mask::new(&Host { allocator: Some(ledger.clone()), ..host(gpu) }, &options) }?;
        assert!(ledger.bytes() <= 64 << 10);
        let (fixture, props) =
            (Fixture::new(gpu, &mask, Pass::default())?, Props::new(gpu, &LONG_TUB, Setting::default())?);
        let first = mask.add_hull(LONG_TUB.hull.clone())?;
        let truth = fixture.shoot(&mut mask, first, &props, Technique::Truth)?.picture()?;
        for count in 2..=1000 {
            let hull = mask.add_hull(LONG_TUB.hull.clone())?;
            for hull in [hull, first].into_iter().filter(|_| [2, 36, 37, 300, 1000].contains(&count)) {
                let picture = fixture.shoot(&mut mask, hull, &props, Technique::Volume)?.picture()?;
                assert_eq!(differences(&truth, &picture), 0, "with {count} hulls");
            }
        }
        let needed = 1000 * LONG_TUB.hull.gpu_bytes() as u64;
        assert!((needed..3 * needed).contains(&ledger.bytes()), "{} for {needed}", ledger.bytes());
        Ok(())
    });
}

/// The frames share one command buffer, so that nothing but the mask's barriers orders them, and the layer sees it.
#[test]
fn frames_in_flight_keep_their_hull_while_its_room_is_reused_or_outgrown() {
    on_gpu(|gpu| {
        let mut mask = new_mask(gpu, &MaskOptions { atlas_bytes: 0, ..MaskOptions::default() });
        let fixture = Fixture::new(gpu, &mask, Pass::default())?;
        let mut frames = Vec::new();
        for tub in [&*LONG_TUB, &*WIDE_TUB].repeat(3) {
            frames.push((tub, Canvas::new(gpu, fixture.pass, SIZE)?, Props::new(gpu, tub, Setting::default())?));
        }
        gpu.run(|commands| {
            for (slot, (tub, canvas, props)) in frames.iter().enumerate() {
                if slot == 4 {
                    (0..4).try_for_each(|_| mask.add_hull(tub.hull.clone()).map(drop))?;
                }
                let hull = mask.add_hull(tub.hull.clone())?;
                fixture.record(commands, (&mut mask, slot, hull), (canvas, props), Technique::Volume)?;
                mask.remove_hull(hull)?;
            }
            Ok(())
        })?;
        let buffer = |slot| mask.buffers(slot).map(|[_, hulls]| hulls.buffer);
        assert!(buffer(1)? == buffer(2)? && buffer(2)? == buffer(3)? && buffer(3)? != buffer(4)?);
        for (slot, (tub, canvas, props)) in frames.iter().enumerate() {
            let hull = mask.add_hull(tub.hull.clone())?;
            let truth = fixture.shoot(&mut mask, hull, props, Technique::Truth)?.picture()?;
            assert_eq!(differences(&truth, &canvas.picture()?), 0, "frame {slot}");
        }
        Ok(())
    });
}
