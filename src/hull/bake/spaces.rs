//! Splits the enclosed region into the spaces that walls keep apart.

use super::field::steps_to;
use super::grid::{Edge, Grid, Node, flood};
use super::sides::Top;
use crate::hull::{Hull, Volume};

/// A pocket smaller than this share of the largest is a nook of its neighbour.
const LEAST_SHARE: f32 = 0.004;
/// An open pocket of this many nodes is a space however small its share, so that water on a deck
/// does not count as water in the hull under it.
const LEAST_OPEN_NODES: usize = 100;
/// A sealed pocket with less than this share of its nodes clear of triangles is the inside of a wall.
const LEAST_CLEAR_SHARE: f32 = 0.3;

/// A solid node within this many steps of air is part of a wall.
const WALL_STEPS: u8 = 4;

/// Enclosed nodes that are connected with no triangle in between.
pub(super) struct Pocket {
    pub nodes: Vec<Node>,
    /// Whether it has an open top.
    pub is_open: bool,
    /// Open or roomy: air, and not the inside of a plank.
    pub is_air: bool,
}

/// Largest first.
pub(super) fn pockets(grid: &Grid, inside: &[bool], tops: &[Top]) -> Vec<Pocket> {
    let mut under_top = vec![false; inside.len()];
    tops.iter().for_each(|top| under_top[top.edge.low] = top.floor < top.point.y.floor());
    let pocket = |nodes: Vec<Node>| {
        let clear = nodes.iter().filter(|&&node| grid.is_clear(node)).count();
        let is_open = nodes.iter().any(|&node| under_top[node]);
        Pocket { is_air: is_open || clear as f32 > LEAST_CLEAR_SHARE * nodes.len() as f32, is_open, nodes }
    };
    let mut pockets: Vec<Pocket> = components(grid, inside.to_vec()).map(pocket).collect();
    pockets.sort_by_key(|pocket| std::cmp::Reverse(pocket.nodes.len()));
    pockets
}

/// Whether each node is in a pocket of air.
pub(super) fn air(grid: &Grid, pockets: &[Pocket]) -> Vec<bool> {
    let mut air = vec![false; grid.nodes().len()];
    pockets.iter().filter(|pocket| pocket.is_air).flat_map(|pocket| &pocket.nodes).for_each(|&node| air[node] = true);
    air
}

/// Takes the insides of rails, spars and oars out of `inside`. Nobody sees into them, and they are
/// too thin for the grid, so they would only put specks in the sea around them.
pub(super) fn drop_spars(grid: &Grid, pockets: &[Pocket], air: &[bool], inside: &mut [bool]) {
    let steps = steps_to(grid, air.iter().copied());
    let is_spar = |node: Node| steps[node] > WALL_STEPS;
    let solids = pockets.iter().filter(|pocket| !pocket.is_air).flat_map(|pocket| pocket.nodes.iter().copied());
    let exposed: Vec<Node> =
        solids.filter(|&node| is_spar(node) && grid.neighbours(node).any(|other| !inside[other])).collect();
    exposed.iter().for_each(|&node| inside[node] = false);
    flood(exposed, |node| grid.neighbours(node), |_, to| is_spar(to) && std::mem::take(&mut inside[to]));
}

/// Gives each raised node to the pocket under it. Those over a tray too shallow to hold a node
/// become a pocket of their own.
pub(super) fn add_raised(grid: &Grid, pockets: &mut Vec<Pocket>, mut raised: Vec<bool>) {
    for pocket in pockets.iter_mut() {
        let above =
            |low: Node| Some(Edge { low, axis: 1 }).filter(|&edge| !grid.is_cut(edge)).map(|edge| grid.high(edge));
        pocket.nodes = flood(std::mem::take(&mut pocket.nodes), above, |_, to| std::mem::take(&mut raised[to]));
    }
    let trays = components(grid, raised).map(|nodes| Pocket { nodes, is_air: true, is_open: true });
    pockets.extend(trays);
    pockets.sort_by_key(|pocket| std::cmp::Reverse(pocket.nodes.len()));
}

fn components(grid: &Grid, mut unvisited: Vec<bool>) -> impl Iterator<Item = Vec<Node>> {
    grid.nodes().filter_map(move |node| {
        let is_new = std::mem::take(&mut unvisited[node]);
        is_new.then(|| flood(vec![node], |node| grid.passages(node), |_, to| std::mem::take(&mut unvisited[to])))
    })
}

/// For each node, the index of the space that it is in, if any; and the number of spaces.
pub(super) fn members(grid: &Grid, pockets: &[Pocket]) -> (Vec<u8>, usize) {
    let largest = pockets.first().map_or(0, |pocket| pocket.nodes.len());
    let is_space = |pocket: &&Pocket| {
        let nodes = pocket.nodes.len();
        pocket.is_air && nodes as f32 >= LEAST_SHARE * largest as f32 || pocket.is_open && nodes >= LEAST_OPEN_NODES
    };
    let mut spaces: Vec<&Pocket> = pockets.iter().filter(is_space).take(Hull::MAX_SPACES).collect();
    if spaces.is_empty() {
        spaces.extend(pockets.first());
    }
    let mut members = vec![Volume::NO_SPACE; grid.nodes().len()];
    for (label, space) in (0..).zip(&spaces) {
        space.nodes.iter().for_each(|&node| members[node] = label);
    }
    (members, spaces.len().max(1))
}

/// Spreads the spaces' indices to every node in or near the dry region.
pub(super) fn label(grid: &Grid, members: &[u8], field: &[f32]) -> Vec<u8> {
    let mut labels = members.to_vec();
    let at_wall = |node: &Node| !grid.is_clear(*node) || field[*node] > -2.0;
    let seeds = grid.nodes().filter(|&node| members[node] != Volume::NO_SPACE).filter(at_wall).collect();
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
    labels
}
