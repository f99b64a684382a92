//! Decides which nodes are enclosed, and where the enclosed region ends in open air.
//!
//! Rays are spent on a sparse lattice, whose answers spread wherever no triangle is in the way.
//! Every place where two answers then meet in open air is tested, until all such meetings are true.

use std::ops::Range;

use glam::Vec3;

use super::grid::{Edge, Grid, Node, flood};
use crate::hull::Volume;
use crate::hull::caster::Caster;
use crate::hull::escape::{Escape, RIM_MARGIN};

const SEED_SPACING: usize = 5;
/// How far above a deck it is asked whether a low rail keeps it dry, in cells.
const ABOVE_DECK: f32 = 0.03;
/// The most that an open top is raised, in cells.
const MOST_RAISE: f32 = 1.5;
/// About how far a fragment's sample rises when the camera is above it.
pub(super) const LEAST_RAISE: f32 = 0.85 * Volume::SEEN_OFFSET_CELLS;

/// A place where a vertical line of nodes leaves the enclosed region through open air.
#[derive(Clone, Copy)]
pub(super) struct Top {
    /// The vertical edge that holds it.
    pub edge: Edge,
    /// Its grid point.
    pub point: Vec3,
    /// How much higher or lower it may really be.
    pub doubt: f32,
    /// The height of the surface under it.
    pub floor: f32,
    /// Whether the hull under it is so deep that the sea need not start right over it.
    pub is_deep: bool,
    /// How far above it the dry volume ends, in cells.
    pub raise: f32,
}

struct Sides<'a> {
    caster: &'a Caster,
    grid: &'a Grid,
    inside: Vec<bool>,
    tested: Vec<bool>,
}

/// Whether each node is enclosed, and the open tops.
pub(super) fn classify(caster: &Caster, grid: &Grid) -> (Vec<bool>, Vec<Top>) {
    let count = grid.nodes().len();
    let mut sides = Sides { caster, grid, inside: vec![false; count], tested: vec![false; count] };
    sides.guess();
    let meetings = grid.edges_between(&sides.inside).filter(|&edge| !grid.is_cut(edge));
    sides.settle(meetings.flat_map(|edge| [edge.low, grid.high(edge)]).collect());
    sides.caulk();
    let decks = sides.dry_decks();
    sides.settle(decks.iter().map(|&(edge, _)| grid.high(edge)).collect());
    let tops = sides.tops(decks);
    (sides.inside, tops)
}

/// The thickness, in cells, of the layer over a hull that may be either dry or sea.
pub(super) fn margin(caster: &Caster, grid: &Grid) -> f32 {
    RIM_MARGIN * caster.bounds().length() / grid.cell
}

/// Narrows down the heights between which a column stops being enclosed.
pub(super) fn bisect(mut heights: Range<f32>, precision: f32, mut is_enclosed: impl FnMut(f32) -> bool) -> Range<f32> {
    while heights.end - heights.start > precision {
        let middle = heights.start.midpoint(heights.end);
        *if is_enclosed(middle) { &mut heights.start } else { &mut heights.end } = middle;
    }
    heights
}

impl Sides<'_> {
    fn test(&mut self, nodes: &[Node]) {
        let grid = self.grid;
        let answers =
            Escape::map(self.caster, nodes, |escape, &node| escape.is_enclosed(grid.to_local(grid.point(node))));
        for (&node, inside) in nodes.iter().zip(answers) {
            (self.inside[node], self.tested[node]) = (inside, true);
        }
    }

    fn guess(&mut self) {
        let grid = self.grid;
        let spaced = |side: u32| (1..side).step_by(SEED_SPACING);
        let rows = spaced(grid.size.y).flat_map(|y| spaced(grid.size.z).map(move |z| (y, z)));
        let mut seeds: Vec<Node> =
            rows.flat_map(|(y, z)| spaced(grid.size.x).map(move |x| grid.node([x, y, z].into()))).collect();

        // The seed that answers for each node. A nook that holds none gets its own.
        const NONE: u32 = u32::MAX;
        let mut owners = vec![NONE; grid.nodes().len()];
        let spread = |owners: &mut [u32], seeds: Vec<Node>| {
            seeds.iter().for_each(|&seed| owners[seed] = seed as u32);
            let claim = |from: Node, to: Node| {
                let free = owners[to] == NONE;
                if free {
                    owners[to] = owners[from];
                }
                free
            };
            flood(seeds, |node| grid.passages(node), claim);
        };
        spread(&mut owners, seeds.clone());
        for node in grid.nodes() {
            if owners[node] == NONE {
                seeds.push(node);
                spread(&mut owners, vec![node]);
            }
        }
        self.test(&seeds);
        self.inside = owners.iter().map(|&owner| self.inside[owner as usize]).collect();
    }

    /// Tests `doubtful`, then each untested node that now disagrees with a neighbour in plain sight.
    fn settle(&mut self, mut doubtful: Vec<Node>) {
        while !doubtful.is_empty() {
            doubtful.sort_unstable();
            doubtful.dedup();
            doubtful.retain(|&node| !self.tested[node]);
            self.test(&doubtful);
            let (grid, inside) = (self.grid, &self.inside);
            let rivals = |&node: &Node| grid.passages(node).filter(move |&other| inside[other] != inside[node]);
            doubtful = doubtful.iter().flat_map(rivals).collect();
        }
    }

    /// From a node that is level with a gap between planks, every level ray gets away. Such a layer
    /// is too thin to be sea, so it takes the side of the nodes above and below it.
    fn caulk(&mut self) {
        let (grid, step) = (self.grid, self.grid.strides[1]);
        let thickest = (margin(self.caster, grid) as usize).saturating_sub(1).clamp(1, 3);
        let exits = grid.edges_between(&self.inside).filter(|edge| edge.axis == 1 && self.inside[edge.low]);
        for Edge { low, .. } in exits.collect::<Vec<_>>() {
            let above = (low..).step_by(step).take_while(|&low| !grid.is_cut(Edge { low, axis: 1 }));
            if let Some(layers) = above.take(thickest + 1).position(|node| self.inside[node + step]) {
                for node in (1..=layers).map(|layer| low + layer * step) {
                    (self.inside[node], self.tested[node]) = (true, true);
                }
            }
        }
    }

    /// The surfaces that are enclosed just above, though the next node up does not seem to be:
    /// shallow cockpits, decks inside a toe rail, and the top of a flared side.
    fn dry_decks(&self) -> Vec<(Edge, f32)> {
        let grid = self.grid;
        let decks: Vec<(Edge, f32)> = grid
            .nodes()
            .map(|low| Edge { low, axis: 1 })
            .filter(|&edge| grid.is_cut(edge) && !grid.is_border(edge.low) && !self.inside[grid.high(edge)])
            .filter_map(|edge| Some((edge, grid.cuts(edge).last()?.distance + ABOVE_DECK)))
            .collect();
        let dry = Escape::map(self.caster, &decks, |escape, &(edge, height)| {
            escape.is_enclosed(grid.to_local(grid.point(edge.low).with_y(height)))
        });
        decks.into_iter().zip(dry).filter_map(|(deck, dry)| dry.then_some(deck)).collect()
    }

    fn tops(&self, mut starts: Vec<(Edge, f32)>) -> Vec<Top> {
        let grid = self.grid;
        let open = grid.edges_between(&self.inside).filter(|&edge| edge.axis == 1 && !grid.is_cut(edge));
        starts.extend(open.map(|edge| (edge, grid.point(edge.low).y)));
        starts.retain(|&(edge, _)| !self.inside[grid.high(edge)]);
        let margin = margin(self.caster, grid);
        Escape::map(self.caster, &starts, |escape, &(edge, low)| {
            let column = grid.point(edge.low);
            let floor = grid.line(edge).iter().rfind(|hit| hit.distance <= low).map_or(0.0, |hit| hit.distance);
            let high = column.y + 1.0;
            let mut is_enclosed = |height: f32| escape.is_enclosed(grid.to_local(column.with_y(height)));
            let is_inside = |height: f32| height >= 0.0 && self.inside[grid.nearest(column.with_y(height))];

            // Over a deep enough hull, the sea may start anywhere within the margin above the top,
            // and half-way is safest. Over a shallow part, such as a flared side, it starts at once.
            let is_deep = is_inside(low - margin - 0.5) || is_enclosed(low.midpoint(high) - margin);
            let (raise, precision) = if is_deep { ((0.5 * margin).min(MOST_RAISE), 0.3) } else { (LEAST_RAISE, 0.07) };
            let Range { start, end } = bisect(low..high, precision, is_enclosed);
            Top { edge, point: column.with_y(start.midpoint(end)), doubt: (end - start) / 2.0, floor, is_deep, raise }
        })
    }
}
