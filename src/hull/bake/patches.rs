//! Groups the places where the enclosed region meets the outside with no wall in between.

use std::collections::BTreeMap;

use glam::{IVec3, Vec3};

use super::grid::{Node, flood};
use super::region::Region;
use super::skin::Exit;

/// A hole smaller than this many cell faces is a gap between planks.
const LEAST_AREA: f32 = 8.0;

/// A connected piece of open boundary, in grid points.
#[derive(Default)]
pub(super) struct Patch {
    pub points: Vec<Vec3>,
    /// For each point, the direction out through its cell face.
    pub faces: Vec<Vec3>,
    /// Enclosed nodes just behind it.
    pub inner: Vec<Node>,
    /// The sum of its outward faces. However the patch bulges, that points out of the hole.
    pub area: Vec3,
    /// Where it bulges, part of it faces up. These are the indices of those tops.
    pub tops: Vec<usize>,
}

/// The patches that do not face the sky.
pub(super) fn in_walls(region: &Region) -> Vec<Patch> {
    let grid = &region.grid;
    // Each node's share, keyed by the node on the outer side, which a wall never splits.
    let mut shares: BTreeMap<Node, Patch> = BTreeMap::new();
    for (index, top) in region.tops.iter().enumerate() {
        let share = shares.entry(grid.high(top.edge)).or_default();
        share.points.push(top.point);
        share.faces.push(Vec3::Y);
        share.tops.push(index);
    }
    for edge in grid.edges_between(&region.inside).filter(|&edge| !grid.is_cut(edge)) {
        let exit = Exit::new(grid, &region.inside, edge);
        if exit.outward != Vec3::Y {
            let share = shares.entry(edge.low + grid.high(edge) - exit.inner).or_default();
            share.points.push(exit.point(grid, edge));
            share.inner.push(exit.inner);
            share.faces.push(exit.outward);
        }
    }

    let mut unvisited = vec![false; grid.nodes().len()];
    shares.keys().for_each(|&node| unvisited[node] = true);
    let around = |node: Node| {
        let at = grid.coordinates(node).as_ivec3();
        let steps = (0..27).map(|step| IVec3::new(step % 3, step / 3 % 3, step / 9) - 1);
        steps.map(move |step| grid.node((at + step).max(IVec3::ZERO).as_uvec3().min(grid.size - 1)))
    };
    let mut patches = Vec::new();
    for &start in shares.keys() {
        if std::mem::take(&mut unvisited[start]) {
            let mut patch = Patch::default();
            for node in flood(vec![start], around, |_, to| std::mem::take(&mut unvisited[to])) {
                let share = &shares[&node];
                patch.points.extend(&share.points);
                patch.inner.extend(&share.inner);
                patch.faces.extend(&share.faces);
                patch.tops.extend(&share.tops);
            }
            patch.area = patch.faces.iter().sum();
            patches.push(patch);
        }
    }
    patches.retain(|patch| patch.area.length() >= LEAST_AREA && patch.area.normalize().y < 0.6);
    patches
}
