//! The transposition table: what is known of the positions that were searched.
//!
//! An entry holds its whole position, with the rules and the plies left, in place of a hash. So a
//! collision cannot give a wrong answer, and games with different rules can share the table.

use std::mem;

use super::board::CellBits;
use crate::game::Rules;

/// For each role, an estimate of the work left to prove that it succeeds: the proof numbers.
pub(super) type Costs = [u32; 2];

/// A position in full, with its rules and the plies left.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct PositionKey {
    /// For each role, its marks and the free cells.
    open: [CellBits; 2],
    /// Rows, columns, `k` and plies, a byte each.
    terms: u32,
}

impl PositionKey {
    pub fn new(rules: Rules, open: [CellBits; 2], plies: usize) -> Self {
        let terms = [rules.rows(), rules.cols(), rules.k(), plies].map(|term| term as u8);
        Self { open, terms: u32::from_le_bytes(terms) }
    }

    /// The key's place among `count` buckets. With twice as many, `i` becomes `2i` or `2i + 1`.
    fn bucket(self, count: usize) -> usize {
        let words = self.open.into_iter().flat_map(|cells| [cells as u64, (cells >> 64) as u64]);
        let hash = words.fold(u64::from(self.terms), |hash, word| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        });
        ((u128::from(hash) * count as u128) >> 64) as usize
    }
}

#[derive(Clone, Copy, Default)]
struct TableEntry {
    key: PositionKey,
    costs: Costs,
    /// The positions searched to learn this; 0 in an unused entry.
    work: u64,
}

type Bucket = [TableEntry; 4];

/// A hash table that starts small and doubles in place up to its cap. A full bucket forgets the
/// entry that took the least work.
pub(super) struct Transpositions {
    buckets: Vec<Bucket>,
    used: usize,
    doublings_left: u32,
}

impl Transpositions {
    /// A table of at most `bytes`, but at least one bucket.
    pub fn new(bytes: usize) -> Self {
        let most = (bytes / size_of::<Bucket>()).max(1);
        let doublings_left = most.ilog2().saturating_sub(5);
        Self { buckets: vec![Bucket::default(); most >> doublings_left], used: 0, doublings_left }
    }

    pub fn get(&self, key: PositionKey) -> Option<Costs> {
        let bucket = &self.buckets[key.bucket(self.buckets.len())];
        bucket.iter().find(|entry| entry.key == key).map(|entry| entry.costs)
    }

    /// Records `costs`, which took `work` more positions to learn.
    pub fn put(&mut self, key: PositionKey, costs: Costs, work: u64) {
        if self.used > self.buckets.len() && self.doublings_left > 0 {
            self.double();
        }
        let entry = self.place(key);
        let before = mem::replace(entry, TableEntry { key, costs, work });
        if before.key == key {
            entry.work += before.work;
        }
        self.used += usize::from(before.work == 0);
    }

    /// The entry that holds `key`, or else the one to give up for it.
    fn place(&mut self, key: PositionKey) -> &mut TableEntry {
        let at = key.bucket(self.buckets.len());
        let entries = self.buckets[at].iter_mut();
        entries.min_by_key(|entry| (entry.key != key, entry.work)).expect("a bucket has entries")
    }

    /// Splits each bucket in two, from the back, so that none is overwritten before it is read.
    fn double(&mut self) {
        let count = self.buckets.len();
        if self.buckets.try_reserve_exact(count).is_err() {
            self.doublings_left = 0;
            return;
        }
        self.doublings_left -= 1;
        self.buckets.resize(2 * count, Bucket::default());
        for at in (0..count).rev() {
            for entry in mem::take(&mut self.buckets[at]).into_iter().filter(|entry| entry.work > 0)
            {
                *self.place(entry.key) = entry;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(number: u32) -> PositionKey {
        PositionKey::new(Rules::CLASSIC, [number.into(), 0], 9)
    }

    #[test]
    fn it_starts_small_and_grows_to_its_cap_but_no_further() {
        let bytes = |table: &Transpositions| table.buckets.capacity() * size_of::<Bucket>();
        assert!(bytes(&Transpositions::new(usize::MAX)) <= 16 << 10);
        let mut table = Transpositions::new(3 << 20);
        (0..100_000).for_each(|number| table.put(key(number), [1, 1], 1));
        assert_eq!(bytes(&table), 3 << 20);
    }

    #[test]
    fn costly_entries_outlast_growth_and_a_flood_of_cheap_ones() {
        let mut table = Transpositions::new(1 << 20);
        (0..20).for_each(|number| table.put(key(number), [number, 7], 1000));
        (20..100_000).for_each(|number| table.put(key(number), [1, 1], 1));
        (0..20).for_each(|number| assert_eq!(table.get(key(number)), Some([number, 7])));
        assert_eq!(table.get(key(100_000)), None);
    }
}
