//! Disjoint sets, with path halving.

pub struct UnionFind(Vec<u32>);

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The first member of an item's set.
    pub fn root(&mut self, mut item: u32) -> u32 {
        while self.0[item as usize] != item {
            self.0[item as usize] = self.0[self.0[item as usize] as usize];
            item = self.0[item as usize];
        }
        item
    }

    /// Returns the root of the joined set.
    pub fn join(&mut self, a: u32, b: u32) -> u32 {
        let [a, b] = [a, b].map(|item| self.root(item));
        self.0[a.max(b) as usize] = a.min(b);
        a.min(b)
    }

    /// Numbers the sets in the order of their first members. Returns each item's number, and how many there are.
    pub fn into_numbers(mut self) -> (Vec<u32>, usize) {
        let mut count = 0;
        for item in 0..self.0.len() {
            // A parent comes before its child, so it has its number by now.
            let parent = self.0[item] as usize;
            self.0[item] = if parent == item { count } else { self.0[parent] };
            count += u32::from(parent == item);
        }
        (self.0, count as usize)
    }
}
