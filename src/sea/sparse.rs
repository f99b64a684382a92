//! Solves a sparse linear system by Gaussian elimination, taking the unknowns with the fewest neighbours first.
//!
//! The matrix is diagonally dominant, so it needs no pivoting. Rooms join up nearly as a tree does, so little is filled
//! in. The storage is kept from one system to the next.

#[derive(Default)]
pub(super) struct System {
    pub diagonal: Vec<f64>,
    /// The right-hand side, and after [`solve`](Self::solve) the solution.
    pub values: Vec<f64>,
    /// Each row's other entries, with their columns. Where (i, j) has an entry, so has (j, i).
    rows: Vec<Vec<(usize, f64)>>,
    pending: Vec<usize>,
    eliminated: Vec<usize>,
}

impl System {
    /// Makes it all zeros, with `size` unknowns.
    pub fn reset(&mut self, size: usize) {
        for numbers in [&mut self.diagonal, &mut self.values] {
            numbers.clear();
            numbers.resize(size, 0.0);
        }
        self.rows.resize_with(size.max(self.rows.len()), Vec::new);
        self.rows[..size].iter_mut().for_each(Vec::clear);
    }

    /// Adds to an entry. Add to its mirror image too, if only zero.
    pub fn add(&mut self, row: usize, column: usize, value: f64) {
        if row == column {
            self.diagonal[row] += value;
        } else if let Some(entry) = self.rows[row].iter_mut().find(|entry| entry.0 == column) {
            entry.1 += value;
        } else {
            self.rows[row].push((column, value));
        }
    }

    pub fn solve(&mut self) {
        let mut pending = std::mem::take(&mut self.pending);
        pending.extend(0..self.values.len());
        while let Some(fewest) = pending.iter().map(|&row| self.rows[row].len()).min() {
            pending.retain(|&row| {
                // An unknown with two neighbours leaves no more entries than it takes away.
                let waits = self.rows[row].len() > fewest.max(2);
                if !waits {
                    self.eliminate(row);
                }
                waits
            });
        }
        self.pending = pending;
        while let Some(row) = self.eliminated.pop() {
            let known: f64 = self.rows[row].iter().map(|&(column, entry)| entry * self.values[column]).sum();
            self.values[row] = (self.values[row] - known) / self.diagonal[row];
        }
    }

    fn eliminate(&mut self, pivot: usize) {
        let entries = std::mem::take(&mut self.rows[pivot]);
        for &(row, _) in &entries {
            let Some(at) = self.rows[row].iter().position(|entry| entry.0 == pivot) else { continue };
            let factor = self.rows[row].swap_remove(at).1 / self.diagonal[pivot];
            self.values[row] -= factor * self.values[pivot];
            entries.iter().for_each(|&(column, entry)| self.add(row, column, -factor * entry));
        }
        self.rows[pivot] = entries;
        self.eliminated.push(pivot);
    }
}
