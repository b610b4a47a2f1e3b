//! The value and the length of each move.

use serde::Serialize;

use super::search::ProofSearch;
use super::value::{Wins, in_rounds};
use crate::game::{Game, Move, Player, Rules, Verdict};

/// What is proven of a position, and of each move from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Analysis {
    /// The result under perfect play.
    pub value: Option<Verdict>,
    /// One for each legal move, in reading order.
    pub moves: Vec<Evaluation>,
}

/// What is proven of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Evaluation {
    #[serde(rename = "move")]
    pub cell: Move,
    /// The result under perfect play after the move.
    pub value: Option<Verdict>,
    /// The moves left in the game, this one included, if the winner hurries and the loser delays.
    pub plies: Option<usize>,
}

impl Analysis {
    fn of(game: &Game, root: &Proof, moves: &[(Move, Proof)]) -> Self {
        let moves = moves.iter().map(|(cell, proof)| {
            let plies = proof.length(game.rules()).map(|length| length - game.moves().len());
            Evaluation { cell: *cell, value: proof.value(), plies }
        });
        Self { value: root.value(), moves: moves.collect() }
    }

    /// Adds what `other` proves of the same position, and says whether any of it is new.
    #[cfg(feature = "server")]
    pub fn learn(&mut self, other: &Self) -> bool {
        let before = self.clone();
        self.value = self.value.or(other.value);
        for (known, other) in self.moves.iter_mut().zip(&other.moves) {
            (known.value, known.plies) = (known.value.or(other.value), known.plies.or(other.plies));
        }
        *self != before
    }
}

/// The value of `game`, and the value and length of each move. Without a search, only moves that
/// end the game have them. A `listener` hears how things stand before each move's turn.
pub(super) fn analyze(
    search: Option<ProofSearch>,
    game: &Game,
    mut listener: Option<&mut dyn FnMut(&Analysis)>,
) -> Analysis {
    let mut next = game.clone();
    let mut root = Proof::new(game);
    let mut moves =
        Vec::from_iter(game.legal_moves().map(|cell| (cell, after(&mut next, cell, Proof::new))));
    in_rounds(search, |search, allowance| {
        // The position's own value gets as much as all the open moves together.
        let open = moves.iter().filter(|(_, proof)| proof.value().is_none()).count();
        root.wins.seek(search, game, allowance * open as u64);
        infer(game, &mut root, &mut moves);
        for at in 0..moves.len() {
            if let Some(listener) = &mut listener {
                listener(&Analysis::of(game, &root, &moves));
            }
            let (cell, proof) = &mut moves[at];
            after(&mut next, *cell, |next| {
                proof.wins.seek(search, next, allowance);
                // Values matter more, so lengths get an eighth of the allowance. They get some in
                // each round, so that a quick win is found while another move is still unsolved.
                proof.seek_length(search, next, allowance / 8);
            });
        }
        moves.iter().all(|(_, proof)| proof.length(game.rules()).is_some())
    });
    infer(game, &mut root, &mut moves);
    Analysis::of(game, &root, &moves)
}

/// What is known so far of one position.
struct Proof {
    wins: Wins,
    /// Nobody can force a win before this move number.
    earliest: usize,
    /// Whether the winner can force one by then.
    is_won_by_then: bool,
}

impl Proof {
    /// What the referee knows.
    fn new(game: &Game) -> Self {
        Self {
            wins: Wins::new(game),
            earliest: game.moves().len(),
            is_won_by_then: game.to_move().is_none(),
        }
    }

    fn value(&self) -> Option<Verdict> {
        self.wins.value()
    }

    /// The moves in the whole game, under perfect play.
    fn length(&self, rules: Rules) -> Option<usize> {
        match self.value()? {
            Verdict::Draw => Some(rules.area()),
            _ => self.is_won_by_then.then_some(self.earliest),
        }
    }

    /// Tries each of the winner's turns in order, until they can win by one.
    fn seek_length(&mut self, search: &mut ProofSearch, game: &Game, allowance: u64) {
        let Some(winner) = self.value().and_then(Verdict::winner) else { return };
        while !self.is_won_by_then {
            match search.wins(game, winner, self.earliest, allowance) {
                Some(true) => self.is_won_by_then = true,
                Some(false) if Player::after(self.earliest) == winner => self.earliest += 1,
                Some(false) => self.earliest += 2,
                None => return,
            }
        }
    }
}

/// Looks at `game` with one more move played.
fn after<T>(game: &mut Game, cell: Move, look: impl FnOnce(&Game) -> T) -> T {
    game.play(cell).expect("the move is legal");
    let seen = look(game);
    game.undo();
    seen
}

/// Deduces a position's result from its moves' results, and theirs from its.
///
/// The mover wins if any move wins, and the
/// opponent only if every move loses.
fn infer(game: &Game, root: &mut Proof, moves: &mut [(Move, Proof)]) {
    let Some(mover) = game.to_move() else { return };
    for (player, decisive) in [(mover as usize, true), (mover.other() as usize, false)] {
        let mut wins = moves.iter().map(|(_, proof)| proof.wins.0[player]);
        if wins.clone().any(|wins| wins == Some(decisive)) {
            root.wins.0[player] = Some(decisive);
        } else if root.wins.0[player] == Some(!decisive) || wins.all(|wins| wins.is_some()) {
            root.wins.0[player] = Some(!decisive);
            moves.iter_mut().for_each(|(_, proof)| proof.wins.0[player] = Some(!decisive));
        }
    }
}
