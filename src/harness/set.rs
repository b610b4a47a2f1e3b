//! A set of legal games with their right answers, stored compactly.

use std::ops::Range;

use super::positions::Positions;
use crate::game::{Game, Move, Player, Rules, Verdict};

/// The question that a solution is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    /// LeetCode 1275, on any board: the verdict of a whole game.
    FindWinner,
    /// LeetCode 348: after each move, the winner's number or 0.
    Design,
}

impl Problem {
    pub fn number(self) -> u16 {
        match self {
            Self::FindWinner => 1275,
            Self::Design => 348,
        }
    }

    /// Every answer that can be right.
    pub fn labels(self) -> Vec<&'static str> {
        match self {
            Self::FindWinner => Verdict::ALL.map(Verdict::as_str).to_vec(),
            Self::Design => vec!["0", "1", "2"],
        }
    }
}

/// How a set's games were picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coverage {
    /// They are all the games there are.
    Exhaustive,
    /// They stand for games that are too many to try, so a failing one is worth shrinking.
    Sampled,
    /// They are the games that were asked for.
    Chosen,
}

/// One legal game, as it is put to a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sample<'a> {
    pub rules: Rules,
    /// Whom a 348 solution is told that the first move belongs to. For 1275 it is A.
    pub first: Player,
    pub moves: &'a [Move],
    /// The referee's verdict, in which A is whoever moved first.
    pub verdict: Verdict,
}

impl<'a> Sample<'a> {
    pub fn new(game: &'a Game, first: Player) -> Self {
        Self { rules: game.rules(), first, moves: game.moves(), verdict: game.verdict() }
    }

    /// The right answer once `played` moves stand. For 1275 that is all of them.
    pub fn expected(self, problem: Problem, played: usize) -> &'static str {
        match (problem, self.verdict.winner()) {
            (Problem::FindWinner, _) => self.verdict.as_str(),
            (Problem::Design, Some(winner)) if played == self.moves.len() => {
                if winner == self.first { "1" } else { "2" }
            }
            (Problem::Design, _) => "0",
        }
    }
}

/// Distinct games in order of board, then length: the first to fail is a shortest one.
pub(crate) struct GameSet {
    problem: Problem,
    pub(super) coverage: Coverage,
    /// The moves of all games. One that continues the game before it shares that game's moves.
    moves: Vec<Move>,
    entries: Vec<Entry>,
}

#[derive(Clone)]
struct Entry {
    rules: Rules,
    first: Player,
    verdict: Verdict,
    moves: Range<u32>,
}

impl GameSet {
    /// The set of the games that `fill` pushes.
    pub(super) fn collect(
        problem: Problem,
        coverage: Coverage,
        fill: impl FnOnce(&mut Self),
    ) -> Self {
        // Room that is never touched costs nothing, and growing into it would copy.
        let mut set =
            Self { problem, coverage, moves: Vec::with_capacity(1 << 22), entries: Vec::new() };
        fill(&mut set);
        let Self { moves, entries, .. } = &mut set;
        let key = |entry: &Entry| (entry.rules, entry.moves.len(), entry.first, entry.slice(moves));
        entries.sort_unstable_by_key(key);
        entries.dedup_by_key(|entry| key(entry));
        set
    }

    /// Every game through `positions`. They are counted first, so each goes straight to its place.
    pub(super) fn of_positions(rules: Rules, positions: &Positions) -> Self {
        let (mut places, mut room) = (vec![0; rules.area() + 1], 0);
        positions.walk(|game, verdict| {
            places[game.len()] += 1;
            room += if verdict == Verdict::Pending { 0 } else { game.len() };
        });
        let total =
            places.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));

        let blank = Entry { rules, first: Player::A, verdict: Verdict::Pending, moves: 0..0 };
        let (mut moves, mut entries) = (Vec::with_capacity(room), vec![blank; total]);
        positions.walk(|game, verdict| {
            // An unfinished game is the start of the next finished one.
            let entry = &mut entries[places[game.len()]];
            entry.moves = moves.len() as u32..(moves.len() + game.len()) as u32;
            entry.verdict = verdict;
            places[game.len()] += 1;
            if verdict != Verdict::Pending {
                moves.extend_from_slice(game);
            }
        });
        Self { problem: Problem::FindWinner, coverage: Coverage::Exhaustive, moves, entries }
    }

    /// Adds `game`; for 348, once with each player starting. Neither problem asks about no moves.
    pub(super) fn push(&mut self, game: &Game) {
        if game.moves().is_empty() {
            return;
        }
        let mut start = self.entries.last().map_or(0, |last| last.moves.start as usize);
        if !game.moves().starts_with(&self.moves[start..]) {
            start = self.moves.len();
        }
        self.moves.extend(&game.moves()[self.moves.len() - start..]);

        let starters = match self.problem {
            Problem::FindWinner => &[Player::A][..],
            Problem::Design => &[Player::A, Player::B],
        };
        let (rules, verdict, moves) =
            (game.rules(), game.verdict(), start as u32..self.moves.len() as u32);
        self.entries.extend(starters.iter().map(|&first| Entry {
            rules,
            first,
            verdict,
            moves: moves.clone(),
        }));
    }

    pub fn problem(&self) -> Problem {
        self.problem
    }

    pub fn is_exhaustive(&self) -> bool {
        self.coverage == Coverage::Exhaustive
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, index: usize) -> Sample<'_> {
        let entry = &self.entries[index];
        Sample {
            rules: entry.rules,
            first: entry.first,
            moves: entry.slice(&self.moves),
            verdict: entry.verdict,
        }
    }

    /// Each board, with the indices of its games.
    pub fn boards(&self) -> impl Iterator<Item = (Rules, Range<usize>)> {
        self.entries.chunk_by(|a, b| a.rules == b.rules).scan(0, |end, entries| {
            *end += entries.len();
            Some((entries[0].rules, *end - entries.len()..*end))
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = Sample<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }
}

impl Entry {
    fn slice<'a>(&self, moves: &'a [Move]) -> &'a [Move] {
        &moves[self.moves.start as usize..self.moves.end as usize]
    }
}
