//! The invisible lids, which the library draws.

use crate::mask::LidKind;
use crate::render::Draw;
use crate::render::recorder::{Recorded, Recorder};

pub fn draw(recorder: &mut Recorder) -> Recorded {
    let context = recorder.context;
    let is_used = |kind: &LidKind| context.visible().any(|instance| instance.lid_kind() == Some(*kind));
    let kinds: Vec<_> = [LidKind::Depth, LidKind::Blend, LidKind::Stencil].into_iter().filter(is_used).collect();
    if kinds.is_empty() {
        return Ok(());
    }
    recorder.draw(Draw::Lid, |recorder| {
        kinds.into_iter().try_for_each(|kind| Ok(recorder.mask_host.draw_lids(recorder.commands, context, kind)?))
    })
}
