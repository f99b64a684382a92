//! One growing array that holds every hull's records, and remembers which parts of it were written when.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::layout::Words;

/// A block is compared and written again in pages of this many records: 256 bytes.
const PAGE: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Arena {
    pub records: Vec<Words>,
    /// The length of each free block by its start, and the same blocks by length. None touches another.
    free: BTreeMap<usize, usize>,
    by_length: BTreeSet<(usize, usize)>,
    /// The blocks in use, by the revision that wrote them.
    written: BTreeMap<u64, Range<usize>>,
    /// The pages that were written again since, by the revision that last did so, each with its block's. And those
    /// revisions, by the starts of the pages.
    rewritten: BTreeMap<u64, (Range<usize>, u64)>,
    revision_of_page: BTreeMap<usize, u64>,
    /// Counts the writes, from 1.
    pub revision: u64,
}

/// Some records that belong to one hull.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub start: usize,
    revision: u64,
}

impl Arena {
    pub fn new() -> Self {
        // A buffer cannot be empty, so neither is the array.
        let (free, by_length, rewritten, revision_of_page) = Default::default();
        Self {
            records: vec![[0; 4]],
            free,
            by_length,
            written: BTreeMap::from([(1, 0..1)]),
            rewritten,
            revision_of_page,
            revision: 1,
        }
    }

    /// Copies bytes to the smallest free block that holds them, or else to the end.
    pub fn add(&mut self, bytes: &[u8]) -> Block {
        let length = bytes.len().div_ceil(size_of::<Words>());
        let start = match self.by_length.range((length, 0)..).next().copied().filter(|_| length > 0) {
            Some((room, start)) => {
                self.take_free(start);
                self.add_free(start + length, room - length);
                start
            }
            None => self.records.len(),
        };
        self.records.resize(self.records.len().max(start + length), [0; 4]);
        bytemuck::cast_slice_mut(&mut self.records[start..])[..bytes.len()].copy_from_slice(bytes);
        self.revision += 1;
        self.written.insert(self.revision, start..start + length);
        Block { start, revision: self.revision }
    }

    /// Writes the pages of a block that differ from some records, or all of them elsewhere if their number is another.
    pub fn replace(&mut self, block: Block, records: &[Words]) -> Block {
        if self.written.get(&block.revision).is_none_or(|range| range.len() != records.len()) {
            self.remove(block);
            return self.add(bytemuck::cast_slice(records));
        }
        self.rewrite(block, records, 0..records.len());
        block
    }

    /// The same for as many records as the block has, which can differ from it only within a range.
    pub fn rewrite(&mut self, block: Block, records: &[Words], within: Range<usize>) {
        for first in (within.start / PAGE * PAGE..within.end).step_by(PAGE) {
            let new = &records[first..records.len().min(first + PAGE)];
            let page = block.start + first..block.start + first + new.len();
            if self.records[page.clone()] != *new {
                self.records[page.clone()].copy_from_slice(new);
                self.revision += 1;
                self.revision_of_page.insert(page.start, self.revision).and_then(|last| self.rewritten.remove(&last));
                self.rewritten.insert(self.revision, (page, block.revision));
            }
        }
    }

    pub fn remove(&mut self, block: Block) {
        let Some(Range { mut start, mut end }) = self.written.remove(&block.revision).filter(|range| !range.is_empty())
        else {
            return;
        };
        for (_, revision) in self.revision_of_page.extract_if(start..end, |_, _| true) {
            self.rewritten.remove(&revision);
        }
        if let Some((&before, _)) =
            self.free.range(..start).next_back().filter(|&(before, length)| before + length == start)
        {
            start -= self.take_free(before);
        }
        end += self.take_free(end);
        if end == self.records.len() { self.records.truncate(start) } else { self.add_free(start, end - start) }
    }

    /// The records that were written after a revision, and are still in use. No two ranges overlap.
    pub fn written_since(&self, revision: u64) -> impl Iterator<Item = Range<usize>> {
        let later = revision.saturating_add(1)..;
        let pages = self.rewritten.range(later.clone()).filter(move |(_, (_, block))| *block <= revision);
        let blocks = self.written.range(later).map(|(_, range)| range).filter(|range| !range.is_empty());
        blocks.chain(pages.map(|(_, (page, _))| page)).cloned()
    }

    fn add_free(&mut self, start: usize, length: usize) {
        if length > 0 {
            self.free.insert(start, length);
            self.by_length.insert((length, start));
        }
    }

    /// The length of the free block that starts here, or 0.
    fn take_free(&mut self, start: usize) -> usize {
        let length = self.free.remove(&start).unwrap_or(0);
        self.by_length.remove(&(length, start));
        length
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_that_follows_the_changes_has_every_block_and_room_comes_back() {
        let (mut arena, mut random) = (Arena::new(), fastrand::Rng::with_seed(1));
        let (mut blocks, mut copy, mut seen) = (Vec::new(), Vec::new(), 0);
        for step in 0..3000 {
            if blocks.len() < 20 && random.bool() {
                let words = vec![[step; 4]; random.usize(..50)];
                blocks.push((arena.add(bytemuck::cast_slice(&words)), words));
            } else if !blocks.is_empty() && random.bool() {
                let at = random.usize(..blocks.len());
                let (block, words): &mut (Block, Vec<Words>) = &mut blocks[at];
                words.truncate(random.usize(..200));
                words.iter_mut().filter(|_| random.u8(..20) == 0).for_each(|word| *word = [step; 4]);
                *block = arena.replace(*block, words);
            } else if !blocks.is_empty() {
                arena.remove(blocks.swap_remove(random.usize(..blocks.len())).0);
            }
            if random.u8(..4) == 0 {
                copy.resize(2000, [u32::MAX; 4]);
                arena.written_since(seen).for_each(|range| copy[range.clone()].copy_from_slice(&arena.records[range]));
                seen = arena.revision;
                assert!(blocks.iter().all(|(block, words)| copy[block.start..][..words.len()] == words[..]));
            }
        }
        blocks.into_iter().for_each(|(block, _)| arena.remove(block));
        assert_eq!((arena.records.len(), arena.rewritten.len()), (1, 0));
    }
}
