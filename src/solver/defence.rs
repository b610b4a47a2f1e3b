//! Proofs that the attacker can never complete a line. When they fail, they prove nothing.

use super::board::{CellBits, MAX_CELLS, members};

/// The weight of a complete line.
pub(super) const FULL_WEIGHT: u64 = 1 << 32;

/// The weight of a line halves with each cell that it lacks. It is rounded up, the safe way.
pub(super) fn weight(lacks: u32) -> u64 {
    FULL_WEIGHT >> lacks.min(32)
}

/// A set of lines, by their places in a list.
type LineBits = u128;

/// Whether disjoint pairs of `free` cells stop all `lines`, with the attacker to move.
///
/// The defender answers one cell of a pair with the other, which spoils every line that holds both.
/// Pairs are picked greedily, for the shortest line first. They need not cover all: the cells in no
/// pair are a game of their own, which the defender holds once its potential is low enough.
pub(super) fn pairing(lines: &[CellBits], mut free: CellBits) -> bool {
    if lines.len() > LineBits::BITS as usize {
        return false;
    }
    let mut open: LineBits = 0;
    let mut through: [LineBits; MAX_CELLS] = [0; MAX_CELLS];
    let mut lacks = [0; LineBits::BITS as usize];
    for (at, line) in lines.iter().enumerate() {
        open |= 1 << at;
        lacks[at] = (line & free).count_ones();
        members(line & free).for_each(|cell| through[cell] |= 1 << at);
    }
    loop {
        let total =
            |lines: LineBits| members(lines & open).map(|at| weight(lacks[at])).sum::<u64>();
        if 2 * total(open) < FULL_WEIGHT {
            return true;
        }
        let shortest = members(open).min_by_key(|&at| lacks[at]).map_or(0, |at| lines[at] & free);
        let pairs = members(shortest)
            .flat_map(|a| members(shortest >> a >> 1).map(move |gap| (a, a + 1 + gap)));
        // A line with one cell of the pair doubles in weight, since the attacker may get that cell.
        let change = |&(a, b): &(usize, usize)| {
            total(through[a] ^ through[b]) as i64 - total(through[a] & through[b]) as i64
        };
        let Some((a, b)) = pairs.min_by_key(change) else { return false };
        open &= !(through[a] & through[b]);
        free &= !(1 << a | 1 << b);
        members(through[a] ^ through[b]).for_each(|at| lacks[at] -= 1);
    }
}
