//! Splits the enclosed region into the spaces that walls keep apart.

use super::grid::{Grid, Node, flood};
use super::sides::Top;
use crate::hull::{Hull, Volume};

/// A pocket smaller than this share of the largest is a nook of its neighbour.
const LEAST_SHARE: f32 = 0.004;
/// A sealed pocket with less than this share of its nodes clear of triangles is the inside of a wall.
const LEAST_CLEAR_SHARE: f32 = 0.3;

/// Enclosed nodes that are connected with no triangle in between.
pub(super) struct Pocket {
    pub nodes: Vec<Node>,
    /// Open to the outside, or roomy: air, and not the inside of a plank.
    pub is_air: bool,
}

/// Largest first.
pub(super) fn pockets(grid: &Grid, inside: &[bool], tops: &[Top]) -> Vec<Pocket> {
    let mut under_top = vec![false; inside.len()];
    tops.iter().for_each(|top| under_top[top.edge.low] = top.floor < top.point.y.floor());
    let mut unvisited = inside.to_vec();
    let mut pockets = Vec::new();
    for node in grid.nodes() {
        if std::mem::take(&mut unvisited[node]) {
            let nodes = flood(vec![node], |node| grid.passages(node), |_, to| std::mem::take(&mut unvisited[to]));
            let clear = nodes.iter().filter(|&&node| grid.is_clear(node)).count();
            let is_air =
                clear as f32 > LEAST_CLEAR_SHARE * nodes.len() as f32 || nodes.iter().any(|&node| under_top[node]);
            pockets.push(Pocket { nodes, is_air });
        }
    }
    pockets.sort_by_key(|pocket| std::cmp::Reverse(pocket.nodes.len()));
    pockets
}

/// Gives each node in or near the dry region the index of its space, and counts the spaces.
pub(super) fn label(grid: &Grid, pockets: &[Pocket], field: &[f32]) -> (Vec<u8>, usize) {
    let largest = pockets.first().map_or(0, |pocket| pocket.nodes.len());
    let is_space = |pocket: &&Pocket| pocket.is_air && pocket.nodes.len() as f32 >= LEAST_SHARE * largest as f32;
    let mut spaces: Vec<&Pocket> = pockets.iter().filter(is_space).take(Hull::MAX_SPACES).collect();
    if spaces.is_empty() {
        spaces.extend(pockets.first());
    }

    let mut labels = vec![Volume::NO_SPACE; field.len()];
    for (label, space) in (0..).zip(&spaces) {
        space.nodes.iter().for_each(|&node| labels[node] = label);
    }
    let at_wall = |node: &Node| !grid.is_clear(*node) || field[*node] > -2.0;
    let seeds = spaces.iter().flat_map(|space| space.nodes.iter().copied().filter(at_wall)).collect();
    let claim = |from: Node, to: Node| {
        let free = labels[to] == Volume::NO_SPACE && field[to] < Volume::NEAR_CELLS;
        if free {
            labels[to] = labels[from];
        }
        free
    };
    flood(seeds, |node| grid.neighbours(node), claim);
    // Crumbs that touch no space count with the largest.
    for (label, _) in labels.iter_mut().zip(field).filter(|&(_, &distance)| distance < Volume::NEAR_CELLS) {
        if *label == Volume::NO_SPACE {
            *label = 0;
        }
    }
    (labels, spaces.len().max(1))
}
