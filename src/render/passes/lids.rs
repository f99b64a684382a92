//! The invisible lids, which the library draws.

use crate::mask::LidKind;
use crate::render::Draw;
use crate::render::painter::{Painter, Recorded};

pub fn draw(painter: &mut Painter) -> Recorded {
    let stage = painter.stage;
    let is_used = |kind: &LidKind| stage.seen().any(|actor| actor.lid_kind() == Some(*kind));
    let kinds: Vec<_> = [LidKind::Depth, LidKind::Blend, LidKind::Stencil].into_iter().filter(is_used).collect();
    if kinds.is_empty() {
        return Ok(());
    }
    painter.draw(Draw::Lid, |painter| {
        kinds.into_iter().try_for_each(|kind| Ok(painter.masking.draw_lids(painter.commands, stage, kind)?))
    })
}
