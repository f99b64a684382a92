//! A bounding volume hierarchy over rectangles, for queries that span many cells of the horizontal grid.
//!
//! The rectangles are sorted along a Morton curve, and each node bounds a few consecutive nodes of the tier below, as in
//! a packed R-tree (Kamel and Faloutsos, "On packing R-trees", 1993). It is built by the first query that needs it, so
//! a host that asks about no large tiles pays nothing.

use std::sync::{Mutex, OnceLock, PoisonError};

use glam::DVec2;

/// The children of a node.
const BRANCHES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rectangle {
    pub low: DVec2,
    pub high: DVec2,
}

impl Rectangle {
    fn around(rectangles: impl Iterator<Item = Self>) -> Self {
        let none = Self { low: DVec2::INFINITY, high: DVec2::NEG_INFINITY };
        rectangles.fold(none, |a, b| Self { low: a.low.min(b.low), high: a.high.max(b.high) })
    }

    fn meets(&self, other: &Self) -> bool {
        (self.low.cmple(other.high) & self.high.cmpge(other.low)).all()
    }
}

#[derive(Debug, Default)]
pub(super) struct Tree {
    built: OnceLock<Tiers>,
    /// The last frame's, kept for its memory.
    spare: Mutex<Tiers>,
}

#[derive(Debug, Default)]
struct Tiers {
    /// Each rectangle's place on the curve, and its index.
    order: Vec<(u64, usize)>,
    /// The rectangles in that order, and then each tier above them. The last is the root.
    nodes: Vec<Rectangle>,
    /// Where each tier starts, and where the last ends.
    starts: Vec<usize>,
}

impl Clone for Tree {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Tree {
    /// To be called when the rectangles change.
    pub fn clear(&mut self) {
        if let Some(tiers) = self.built.take() {
            self.spare = Mutex::new(tiers);
        }
    }

    /// Whether `test` holds for the index of any of `count` rectangles that meets `query`.
    pub fn any(
        &self,
        count: usize,
        rectangle: impl Fn(usize) -> Rectangle,
        query: Rectangle,
        test: &mut impl FnMut(usize) -> bool,
    ) -> bool {
        let tiers = self.built.get_or_init(|| {
            let mut tiers = std::mem::take(&mut *self.spare.lock().unwrap_or_else(PoisonError::into_inner));
            tiers.build(count, rectangle);
            tiers
        });
        tiers.any_under(tiers.starts.len() - 2, 0, &query, test)
    }
}

impl Tiers {
    fn build(&mut self, count: usize, rectangle: impl Fn(usize) -> Rectangle) {
        let whole = Rectangle::around((0..count).map(&rectangle));
        let steps_per_unit = f64::from(u32::MAX) / (whole.high - whole.low).max_element();
        self.order.clear();
        self.order.extend((0..count).map(|index| {
            let Rectangle { low, high } = rectangle(index);
            let steps = ((low.midpoint(high) - whole.low) * steps_per_unit).as_uvec2();
            (spread_bits(steps.x) | spread_bits(steps.y) << 1, index)
        }));
        self.order.sort_unstable_by_key(|&(place, _)| place);

        self.nodes.clear();
        self.nodes.extend(self.order.iter().map(|&(_, index)| rectangle(index)));
        self.starts.clear();
        self.starts.extend([0, count]);
        while let [.., start, end] = self.starts[..]
            && end - start > BRANCHES
        {
            for first in (start..end).step_by(BRANCHES) {
                self.nodes.push(Rectangle::around(self.nodes[first..end.min(first + BRANCHES)].iter().copied()));
            }
            self.starts.push(self.nodes.len());
        }
    }

    /// Searches the nodes of a tier that have one parent, and all below them.
    fn any_under(&self, tier: usize, parent: usize, query: &Rectangle, test: &mut impl FnMut(usize) -> bool) -> bool {
        let nodes = &self.nodes[self.starts[tier]..self.starts[tier + 1]];
        let mut met =
            (parent * BRANCHES..nodes.len().min((parent + 1) * BRANCHES)).filter(|&at| nodes[at].meets(query));
        met.any(|at| if tier == 0 { test(self.order[at].1) } else { self.any_under(tier - 1, at, query, test) })
    }
}

/// Moves bit n to bit 2n.
fn spread_bits(bits: u32) -> u64 {
    [16, 8, 4, 2, 1].into_iter().fold(bits.into(), |bits: u64, by| (bits | bits << by) & (u64::MAX / ((1 << by) + 1)))
}
