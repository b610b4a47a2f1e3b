//! Proofs that the attacker can never complete a line. When they fail, they prove nothing.

use super::board::{Cells, MAX_CELLS, each};

/// The weight of a complete line.
pub(super) const CERTAIN: u64 = 1 << 32;

/// The weight of a line halves with each cell that it lacks. It is rounded up, the safe way.
pub(super) fn weight(lacks: u32) -> u64 {
    CERTAIN >> lacks.min(32)
}

/// A set of lines, by their places in a list.
type Lines = u128;

/// Whether disjoint pairs of `free` cells stop all `lines`, with the attacker to move.
///
/// The defender answers one cell of a pair with the other, which spoils every line that holds both.
/// Pairs are picked greedily, for the shortest line first. They need not cover all: the cells in no
/// pair are a game of their own, which the defender holds once its potential is low enough.
pub(super) fn pairing(lines: &[Cells], mut free: Cells) -> bool {
    if lines.len() > Lines::BITS as usize {
        return false;
    }
    let mut open: Lines = 0;
    let mut through: [Lines; MAX_CELLS] = [0; MAX_CELLS];
    let mut lacks = [0; Lines::BITS as usize];
    for (at, line) in lines.iter().enumerate() {
        open |= 1 << at;
        lacks[at] = (line & free).count_ones();
        each(line & free).for_each(|cell| through[cell] |= 1 << at);
    }
    loop {
        let total = |lines: Lines| each(lines & open).map(|at| weight(lacks[at])).sum::<u64>();
        if 2 * total(open) < CERTAIN {
            return true;
        }
        let shortest = each(open).min_by_key(|&at| lacks[at]).map_or(0, |at| lines[at] & free);
        let pairs =
            each(shortest).flat_map(|a| each(shortest >> a >> 1).map(move |gap| (a, a + 1 + gap)));
        // A line with one cell of the pair doubles in weight, since the attacker may get that cell.
        let change = |&(a, b): &(usize, usize)| {
            total(through[a] ^ through[b]) as i64 - total(through[a] & through[b]) as i64
        };
        let Some((a, b)) = pairs.min_by_key(change) else { return false };
        open &= !(through[a] & through[b]);
        free &= !(1 << a | 1 << b);
        each(through[a] ^ through[b]).for_each(|at| lacks[at] -= 1);
    }
}
