//! A set of legal games with their right answers, stored compactly.

use std::ops::Range;

use super::positions::Positions;
use crate::game::{Game, Move, Player, Rules, Verdict};
use crate::grade::test_set::Coverage;

/// One legal game, as it is put to a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sample<'a> {
    pub rules: Rules,
    /// Whom the solution is told that the first move belongs to.
    pub first: Player,
    pub moves: &'a [Move],
    /// The referee's verdict, in which A is whoever moved first.
    pub verdict: Verdict,
}

impl<'a> Sample<'a> {
    pub fn new(game: &'a Game, first: Player) -> Self {
        Self { rules: game.rules(), first, moves: game.moves(), verdict: game.verdict() }
    }
}

/// Distinct games in order of board, then length: the first to fail is a shortest one.
pub(crate) struct GameSet {
    pub coverage: Coverage,
    /// The moves of all games. One that continues the game before it shares that game's moves.
    moves: Vec<Move>,
    games: Vec<Stored>,
}

#[derive(Clone)]
struct Stored {
    rules: Rules,
    first: Player,
    verdict: Verdict,
    moves: Range<u32>,
}

impl GameSet {
    /// The set of the games that `fill` pushes.
    pub fn collect(coverage: Coverage, fill: impl FnOnce(&mut Self)) -> Self {
        // Room that is never touched costs nothing, and growing into it would copy.
        let mut set = Self { coverage, moves: Vec::with_capacity(1 << 22), games: Vec::new() };
        fill(&mut set);
        let Self { moves, games, .. } = &mut set;
        games.sort_unstable_by_key(|stored| stored.key(moves));
        games.dedup_by_key(|stored| stored.key(moves));
        set
    }

    /// Every game through `positions`. They are counted first, so each goes straight to its place.
    pub(super) fn of_positions(rules: Rules, positions: &Positions) -> Self {
        let (mut places, mut room) = (vec![0; rules.area() + 1], 0);
        positions.walk(|game, verdict, _| {
            places[game.len()] += 1;
            room += if verdict == Verdict::Pending { 0 } else { game.len() };
            true
        });
        let total =
            places.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));

        let blank = Stored { rules, first: Player::A, verdict: Verdict::Pending, moves: 0..0 };
        let (mut moves, mut games) = (Vec::with_capacity(room), vec![blank; total]);
        positions.walk(|game, verdict, _| {
            // An unfinished game is the start of the next finished one.
            let stored = &mut games[places[game.len()]];
            stored.moves = moves.len() as u32..(moves.len() + game.len()) as u32;
            stored.verdict = verdict;
            places[game.len()] += 1;
            if verdict != Verdict::Pending {
                moves.extend_from_slice(game);
            }
            true
        });
        Self { coverage: Coverage::Exhaustive, moves, games }
    }

    /// Adds `game`, unless it has no moves: no problem asks about that.
    pub fn push(&mut self, Sample { rules, first, moves, verdict }: Sample) {
        if moves.is_empty() {
            return;
        }
        let mut start = self.games.last().map_or(0, |last| last.moves.start as usize);
        if !moves.starts_with(&self.moves[start..]) {
            start = self.moves.len();
        }
        self.moves.extend(&moves[self.moves.len() - start..]);
        let moves = start as u32..self.moves.len() as u32;
        self.games.push(Stored { rules, first, verdict, moves });
    }

    #[cfg(feature = "cli")]
    pub fn is_exhaustive(&self) -> bool {
        self.coverage == Coverage::Exhaustive
    }

    pub fn len(&self) -> usize {
        self.games.len()
    }

    pub fn get(&self, index: usize) -> Sample<'_> {
        let stored = &self.games[index];
        Sample {
            rules: stored.rules,
            first: stored.first,
            moves: stored.slice(&self.moves),
            verdict: stored.verdict,
        }
    }

    /// Each board, with the indices of its games.
    pub fn boards(&self) -> impl Iterator<Item = (Rules, Range<usize>)> {
        self.games.chunk_by(|a, b| a.rules == b.rules).scan(0, |end, games| {
            *end += games.len();
            Some((games[0].rules, *end - games.len()..*end))
        })
    }

    /// The index of the game of three in a row on 3x3 that is played on these squares, if it is here.
    #[cfg(all(feature = "cli", unix))]
    pub fn find(&self, squares: &[usize]) -> Option<usize> {
        let moves = Vec::from_iter(squares.iter().map(|square| Rules::CLASSIC.cell(square - 1)));
        let key = (Rules::CLASSIC, moves.len(), Player::A, &moves[..]);
        self.games.binary_search_by_key(&key, |stored| stored.key(&self.moves)).ok()
    }

    /// A set of one game: the first `played` moves of the one at `index`, without those at `cut`.
    pub fn without(&self, index: usize, played: usize, cut: Range<usize>) -> Option<Self> {
        let Sample { rules, first, moves, .. } = self.get(index);
        let moves = [&moves[..cut.start], &moves[cut.end..played]].concat();
        let game = Game::from_moves(rules, &moves).ok()?;
        Some(Self::collect(Coverage::Chosen, |set| set.push(Sample::new(&game, first))))
    }

    pub fn iter(&self) -> impl Iterator<Item = Sample<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }
}

impl Stored {
    /// What a set is sorted by.
    fn key<'a>(&self, moves: &'a [Move]) -> (Rules, usize, Player, &'a [Move]) {
        (self.rules, self.moves.len(), self.first, self.slice(moves))
    }

    fn slice<'a>(&self, moves: &'a [Move]) -> &'a [Move] {
        &moves[self.moves.start as usize..self.moves.end as usize]
    }
}
