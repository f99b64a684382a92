//! A boat of blocks, to which one block at a time is added, or from which one is taken.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use glam::{DMat4, IVec3, Vec3};

use crate::hull::{Assembly, AssemblyOptions, Bounds, EditError, Hull, Mesh, Part, PartId};
use crate::sea::Trim;

/// The name of the built-in model.
pub(super) const NAME: &str = "raft";
/// The side of a block, in metres. Block (0, 0, 0) has its lowest corner at the origin.
pub(super) const BLOCK: f32 = 0.5;
/// The most blocks, and the furthest that one lies from the origin along any axis.
pub(super) const MOST_BLOCKS: usize = 100_000;
pub(super) const REACH: i32 = 128;
/// That of oak, beside the sea's. With it the built-in raft floats with its floor under the sea, flooded or dry.
const DENSITY: f64 = 0.75;

static CUBE: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let (corners, mut mesh) = (Bounds { min: [0.0; 3], max: [BLOCK; 3] }.corners(), Mesh::default());
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces.into_iter().for_each(|face| mesh.add_fan(face.map(|corner| corners[corner])));
    Arc::new(mesh)
});

#[derive(Clone, Debug)]
pub(super) struct Raft {
    assembly: Assembly,
    blocks: BTreeMap<[i32; 3], PartId>,
}

impl Raft {
    pub fn new(blocks: &[[i32; 3]]) -> Result<Self, EditError> {
        let mut raft = Self { assembly: Assembly::new(AssemblyOptions::default())?, blocks: BTreeMap::new() };
        blocks.iter().try_for_each(|&block| raft.set(block, true))?;
        raft.assembly.bake().map(|_| raft)
    }

    /// The same with or without one block.
    pub fn with(&self, block: [i32; 3], is_there: bool) -> Result<Self, EditError> {
        let mut raft = self.clone();
        raft.set(block, is_there)?;
        raft.assembly.bake().map(|_| raft)
    }

    fn set(&mut self, block: [i32; 3], is_there: bool) -> Result<(), EditError> {
        if let Some(id) = self.blocks.remove(&block) {
            self.assembly.remove(id)?;
        }
        if is_there {
            let transform = DMat4::from_translation(corner(block).into()).to_cols_array_2d();
            self.blocks.insert(block, self.assembly.add(Part { mesh: CUBE.clone(), transform })?);
        }
        Ok(())
    }

    pub fn blocks(&self) -> Vec<[i32; 3]> {
        self.blocks.keys().copied().collect()
    }

    pub fn hull(&self) -> &Arc<Hull> {
        self.assembly.hull()
    }

    /// It weighs what its blocks do.
    pub fn trim(&self) -> Trim {
        Trim::displacing(self.hull(), DENSITY * f64::from(BLOCK).powi(3) * self.blocks.len() as f64)
    }
}

/// The lowest corner of a block.
pub(super) fn corner(block: [i32; 3]) -> Vec3 {
    IVec3::from(block).as_vec3() * BLOCK
}

/// The block that holds a point.
pub(super) fn block_at(point: Vec3) -> [i32; 3] {
    (point / BLOCK).floor().as_ivec3().into()
}

/// A floor with walls two blocks high, one of which has a hole under the sea.
pub(super) fn built_in_blocks() -> Vec<[i32; 3]> {
    let all = (-6..6).flat_map(|x| (-1..2).flat_map(move |y| (-4..4).map(move |z| [x, y, z])));
    all.filter(|&[x, y, z]| (y == -1 || x == -6 || x == 5 || z == -4 || z == 3) && [x, y, z] != [0, 0, -4]).collect()
}
