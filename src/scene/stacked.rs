//! Finds floating boats that start in the same place. Their collisions would throw them, and take a very long time.

use std::collections::BTreeMap;

use super::Boat;

/// Each boat is compared with this many others at its position. More only differ if their models share one origin.
const MOST_COMPARED: usize = 32;
/// A warning lists this many boats.
const MOST_NAMED: usize = 8;

/// The indices, in order, of the floating boats that have the position of another, and lie in its hull.
pub(super) fn find(boats: &[Boat]) -> Vec<usize> {
    let mut by_position: BTreeMap<[u64; 3], Vec<usize>> = BTreeMap::new();
    for (index, boat) in boats.iter().enumerate().filter(|(_, boat)| boat.moves()) {
        by_position.entry(boat.pose.position.map(|at| (at + 0.0).to_bits())).or_default().push(index);
    }
    let holds = |a: &Boat, b: &Boat| a.asset.hull_bounds().holds(a.pose.to_upright(b.middle().into()));
    let meet = |a: usize, b: usize| a != b && (holds(&boats[a], &boats[b]) || holds(&boats[b], &boats[a]));
    let mut stacked = Vec::new();
    for group in by_position.values() {
        stacked.extend(group.iter().filter(|&&a| group.iter().take(MOST_COMPARED).any(|&b| meet(a, b))));
    }
    stacked.sort_unstable();
    stacked
}

pub(super) fn warning(stacked: &[usize]) -> Option<String> {
    let (last, named) = stacked[..stacked.len().min(MOST_NAMED)].split_last()?;
    let list = named.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
    let rest = match stacked.len().saturating_sub(MOST_NAMED) {
        0 => format!(" and {last}"),
        more => format!(", {last} and {more} more"),
    };
    Some(format!(
        "boats {list}{rest} float in the same place, so they collide with nothing; give each its own `position`"
    ))
}
