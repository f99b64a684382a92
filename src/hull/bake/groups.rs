//! Groups things that touch.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::hull::Bounds;

/// The connected groups of boxes that meet and pass a test, by sweeping along the longest axis.
pub(in crate::hull) fn connected(boxes: &[Bounds], is_linked: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let whole = boxes.iter().copied().reduce(Bounds::union).unwrap_or_default();
    let axis = Vec3::from(whole.size()).max_position();
    let mut order: Vec<usize> = (0..boxes.len()).collect();
    order.sort_by(|&a, &b| boxes[a].min[axis].total_cmp(&boxes[b].min[axis]));
    let mut parents: Vec<usize> = (0..boxes.len()).collect();
    let root = |parents: &mut [usize], mut at: usize| {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    };
    for (rank, &a) in order.iter().enumerate() {
        for &b in order[rank + 1..].iter().take_while(|&&b| boxes[b].min[axis] <= boxes[a].max[axis]) {
            if boxes[a].meets(&boxes[b]) && is_linked(a, b) {
                let [a, b] = [a, b].map(|at| root(&mut parents, at));
                parents[a.max(b)] = a.min(b);
            }
        }
    }
    let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    (0..boxes.len()).for_each(|at| groups.entry(root(&mut parents, at)).or_default().push(at));
    groups.into_values().collect()
}
