//! A position, cut down to what bears on one question: can the attacker force a win in time?
//!
//! # Why each pruning is sound
//!
//! Each rule keeps the answer for the given number of moves, so it holds for the length of a game
//! as well as for its result. Several rest on one fact: an extra mark never harms its owner, so
//! nobody gains by passing.
//!
//! | Rule | Reason |
//! |---|---|
//! | Drop a line that lacks more cells than its owner has turns | It cannot be completed in time |
//! | Drop a line that lacks every cell that another of its owner's lines lacks | The other is complete no later |
//! | Drop a cell or mark that is on no open line | To play there is to pass |
//! | Take a win; block a single threat; lose to two | Any other move loses at once |
//! | With no threat to block, a fork wins | Only one of its two threats can be blocked |
//! | Facing a fork, try only moves that stop it or make a threat | After any other, the fork wins |
//! | Skip a cell if every open line through it, of either player, also holds some other candidate | Swap the two cells in any later play: the mover's lines end no later, and the opponent's no sooner |
//! | The defender holds if the potential is below 1, or below ½ on the attacker's turn | The potential is the sum of 2^-(cells lacking) over the attacker's lines. By taking the heaviest cell the defender keeps it from growing, and a complete line weighs 1 (Erdős–Selfridge) |
//! | The defender holds if there are disjoint pairs of cells, and the lines that hold no pair have a potential below ½ on the unpaired cells | The defender answers within a pair, and otherwise plays by potential |
//! | Symmetric positions share a table entry | A symmetry maps lines to lines |
//!
//! Potential and pairing ignore the defender's own lines, so they can show only that the attacker
//! fails. When they do not apply, the search goes on.

use std::cmp::Reverse;

use super::board::{BoardGeometry, CellBits, MAX_CELLS, members, set};
use super::defence::{self, FULL_WEIGHT, weight};
use super::table::PositionKey;
use crate::game::{Game, Player};

/// The part that a player has in a question. It indexes pairs.
pub(super) type Role = usize;
/// Succeeds by winning within the plies that are left.
pub(super) const ATTACKER: Role = 1;
/// Succeeds by anything else: a win, a draw or a later loss.
pub(super) const DEFENDER: Role = 0;

/// A game in progress, as the lines that each role can still complete.
#[derive(Clone)]
pub(super) struct SearchPosition {
    lines: [Vec<CellBits>; 2],
    marks: [CellBits; 2],
    free: CellBits,
    /// The moves left to play. The last is the attacker's, so an odd number means the attacker's turn.
    plies: usize,
}

/// A move that is worth searching.
pub(super) struct CandidateMove {
    pub cell: usize,
    /// The weight of each role's lines through it.
    pub weights: [u64; 2],
}

impl SearchPosition {
    /// Asks if `attacker` can win `game` by move number `end`. `None` if they have no turn by then.
    pub fn new(board: &BoardGeometry, game: &Game, attacker: Player, end: usize) -> Option<Self> {
        let rules = board.rules;
        let owned = |owner| set(rules, rules.cells().filter(|&cell| game.owner(cell) == owner));
        let marks = [attacker.other(), attacker].map(|player| owned(Some(player)));
        let lines = [DEFENDER, ATTACKER].map(|role| {
            board.lines.iter().copied().filter(|line| line & marks[1 - role] == 0).collect()
        });
        let last = (game.moves().len()..end).rfind(|&played| Player::after(played) == attacker)?;
        Some(Self { lines, marks, free: owned(None), plies: last + 1 - game.moves().len() })
    }

    pub fn mover(&self) -> Role {
        self.plies % 2
    }

    /// Marks `cell` for the mover. It must not complete a line.
    pub fn play(&mut self, cell: usize) {
        let (mover, cell) = (self.mover(), 1 << cell);
        self.lines[1 - mover].retain(|line| line & cell == 0);
        self.marks[mover] |= cell;
        self.free &= !cell;
        self.plies -= 1;
    }

    /// Plays the forced moves and drops what no longer matters. Returns the role that succeeds, if
    /// that is plain without a search.
    pub fn settle(&mut self) -> Option<Role> {
        loop {
            let (mover, opponent) = (self.mover(), 1 - self.mover());
            self.drop_needless_lines();
            if self.lines[ATTACKER].is_empty() {
                return Some(DEFENDER);
            }
            let wins = |role| self.needing(role, 1).fold(0, |cells, need| cells | need);
            if wins(mover) != 0 {
                return Some(mover);
            }
            match wins(opponent) {
                0 => break,
                threat if threat.is_power_of_two() => self.play(threat.trailing_zeros() as usize),
                _ => return Some(opponent),
            }
        }
        if self.forks(self.mover()).next().is_some() {
            return Some(self.mover());
        }
        // Erdős and Selfridge. The attacker's move can at most double the potential.
        if self.potential() << self.mover() < FULL_WEIGHT {
            return Some(DEFENDER);
        }
        self.drop_dead_cells();
        None
    }

    /// Whether the defender is shown to hold by answering each move with a partner fixed now.
    pub fn has_pairing(&self) -> bool {
        self.mover() == ATTACKER && defence::pairing(&self.lines[ATTACKER], self.free)
    }

    /// The sum of the weights of the attacker's lines. It is the number of lines that the attacker
    /// would complete on average, if each free cell went to either player by the toss of a coin.
    pub fn potential(&self) -> u64 {
        self.needs(ATTACKER).map(|need| weight(need.count_ones())).sum()
    }

    /// The moves of a settled position, best first. If any move succeeds, one of these does.
    pub fn candidates(&self) -> Vec<CandidateMove> {
        let mut weights = [[0; 2]; MAX_CELLS];
        // For each cell, those that lie on all its lines, and so serve at least as well.
        let mut as_good = [CellBits::MAX; MAX_CELLS];
        for role in [DEFENDER, ATTACKER] {
            for need in self.needs(role) {
                for cell in members(need) {
                    weights[cell][role] += weight(need.count_ones());
                    as_good[cell] &= need;
                }
            }
        }
        // A move must stop every fork, or put them off with a threat.
        let threats = self.needing(self.mover(), 2).fold(0, |cells, need| cells | need);
        let stops = self.forks(1 - self.mover()).fold(self.free, |cells, stops| cells & stops);
        let mut cells = stops | threats;
        for cell in members(cells) {
            if as_good[cell] & cells != 1 << cell {
                cells ^= 1 << cell;
            }
        }
        let mut moves = Vec::from_iter(
            members(cells).map(|cell| CandidateMove { cell, weights: weights[cell] }),
        );
        moves.sort_by_key(|candidate| Reverse(candidate.urgency()));
        moves
    }

    /// Its key in the table, which symmetric positions share.
    pub fn key(&self, board: &BoardGeometry) -> PositionKey {
        let open = board.canonical(self.marks.map(|marks| marks | self.free));
        PositionKey::new(board.rules, open, self.plies)
    }

    /// For each of the role's lines, the cells that it lacks.
    fn needs(&self, role: Role) -> impl Iterator<Item = CellBits> {
        self.lines[role].iter().map(|line| line & self.free)
    }

    fn needing(&self, role: Role, count: u32) -> impl Iterator<Item = CellBits> {
        self.needs(role).filter(move |need| need.count_ones() == count)
    }

    /// For each move that would give the role two ways to win, the cells that prevent it.
    /// It relies on [`Self::drop_needless_lines`]: no two lines lack the same two cells.
    fn forks(&self, role: Role) -> impl Iterator<Item = CellBits> {
        let (_, crossings) = self
            .needing(role, 2)
            .fold((0, 0), |(once, twice), need| (once | need, twice | once & need));
        members(crossings).map(move |cell| {
            let through = self.needing(role, 2).filter(|need| need >> cell & 1 == 1);
            let cells = through.fold(0, |cells, need| cells | need);
            // A fork of three or more lines survives the loss of one.
            if cells.count_ones() == 3 { cells } else { 1 << cell }
        })
    }

    /// Drops each line that there is no time to complete, or that lacks all that another does.
    /// Lines that share two cells run along the same track, so only neighbours need comparing.
    fn drop_needless_lines(&mut self) {
        let free = self.free;
        for (role, lines) in self.lines.iter_mut().enumerate() {
            let turns = (self.plies + role) / 2;
            lines.retain(|line| (line & free).count_ones() as usize <= turns);
            lines.dedup_by(|next, kept| {
                if *next & free & !*kept == 0 {
                    *kept = *next;
                }
                *kept & free & !*next == 0
            });
        }
    }

    /// Forgets the cells and marks that are on no line, and the plies that could only go to them.
    fn drop_dead_cells(&mut self) {
        let used = self.lines.each_ref().map(|lines| lines.iter().fold(0, |all, line| all | line));
        self.free &= used[DEFENDER] | used[ATTACKER];
        self.marks = [DEFENDER, ATTACKER].map(|role| self.marks[role] & used[role]);
        let spare = self.plies.saturating_sub(self.free.count_ones() as usize);
        self.plies -= spare.next_multiple_of(2);
    }
}

impl CandidateMove {
    /// How much the move matters, to either role. The question turns on the attacker's lines.
    pub fn urgency(&self) -> u64 {
        2 * self.weights[ATTACKER] + self.weights[DEFENDER]
    }
}
