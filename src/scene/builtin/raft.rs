//! The look of a raft of blocks.

use glam::Vec3;

use super::builder::{MeshBuilder, mix};
use super::paint::Paint;
use crate::import::Model;
use crate::scene::raft::{BLOCK, NAME, built_in_blocks, corner};

pub fn raft() -> Model {
    of_blocks(&built_in_blocks())
}

pub fn of_blocks(blocks: &[[i32; 3]]) -> Model {
    let mut builder = MeshBuilder::new(NAME);
    for &block in blocks {
        // A block's shade follows from its place, so that it stays when others come and go.
        let seed = block.iter().fold(0, |seed, &coordinate| seed << 16 | u64::from(coordinate as u16));
        let paint = if block[1] < 0 { Paint::OAK } else { Paint::PINE };
        let shade = mix(0.65, 1.1, fastrand::Rng::with_seed(seed).f32());
        builder.block(paint.shaded(shade), corner(block) + BLOCK / 2.0, Vec3::splat(BLOCK));
    }
    builder.finish()
}
