//! Hulls that are made of parts, and edited. None of it needs a GPU.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod fresh;
mod keeping;
mod scenes;
mod shapes;
#[expect(missing_docs, reason = "it is public only because part of it is used here")]
pub mod ships;
mod wild;

use std::collections::HashMap;
use std::sync::Arc;

use dryhull::hull::{Assembly, Hull, OpeningKind, PartId};
use glam::{IVec3, ivec3};

/// A box of blocks with walls one block thick, whose blocks are known by their places.
struct Fixture {
    assembly: Assembly,
    blocks: HashMap<IVec3, PartId>,
}

impl Fixture {
    /// It holds 14 by 6 by 8 blocks of air under its deck.
    const SIZE: IVec3 = ivec3(16, 8, 10);

    fn new(has_deck: bool) -> Self {
        let mut fixture = Self { assembly: ships::assemble([]).unwrap(), blocks: HashMap::new() };
        let is_air =
            |at: &IVec3| at.cmpgt(IVec3::ZERO).all() && at.cmplt(Self::SIZE - ivec3(1, has_deck.into(), 1)).all();
        fixture.add(ships::places(Self::SIZE).filter(|at| !is_air(at)));
        fixture
    }

    /// The places of a wall across the inside.
    fn bulkhead(x: i32) -> impl Iterator<Item = IVec3> {
        ships::places(ivec3(1, 6, 8)).map(move |at| at + ivec3(x, 1, 1))
    }

    fn add(&mut self, places: impl IntoIterator<Item = IVec3>) -> Arc<Hull> {
        self.blocks.extend(places.into_iter().map(|at| (at, self.assembly.add(ships::block(at)).unwrap())));
        self.assembly.bake().unwrap()
    }

    fn remove(&mut self, places: impl IntoIterator<Item = IVec3>) -> Arc<Hull> {
        places.into_iter().for_each(|at| drop(self.assembly.remove(self.blocks.remove(&at).unwrap()).unwrap()));
        self.assembly.bake().unwrap()
    }
}

fn middle_of(block: IVec3) -> [f32; 3] {
    ((block.as_dvec3() + 0.5) * ships::BLOCK).as_vec3().into()
}

/// The capacity of each space in blocks, smallest first.
fn capacities(hull: &Hull) -> Vec<u32> {
    let mut blocks =
        Vec::from_iter(hull.spaces().iter().map(|it| (f64::from(it.capacity) / ships::BLOCK.powi(3)).round() as u32));
    blocks.sort_unstable();
    blocks
}

/// The kind of each opening, and its area in faces of a block.
fn openings(hull: &Hull) -> Vec<(OpeningKind, u32)> {
    hull.openings().iter().map(|it| (it.kind, (f64::from(it.area) / ships::BLOCK.powi(2)).round() as u32)).collect()
}
