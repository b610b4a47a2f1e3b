//! The things that can be said of a game, for a diagnosis to choose from.

use crate::game::{Direction, Game, Line, Move, Player, Verdict};
use crate::grade::{Fact, GameSet, Mistakes, Pattern, Sample, TestSet};

/// On a board of up to this many cells, facts may speak of which are empty.
const SMALL: usize = 16;

/// A game on a board, and whom the solution was told started it.
struct Played {
    game: Game,
    first: Player,
}

impl Played {
    fn is_won(&self) -> bool {
        self.game.line().is_some()
    }

    /// The winner, as the solution knows the players.
    fn winner(&self) -> Option<Player> {
        let winner = self.game.verdict().winner()?;
        Some(if winner == self.first { Player::A } else { Player::B })
    }

    /// The side of the board, if it is square.
    fn side(&self) -> Option<usize> {
        let rules = self.game.rules();
        (rules.rows() == rules.cols()).then_some(rules.rows())
    }
}

/// What the failing `games` of `tests` share. `name` gives what the problem calls a player.
pub fn pattern(
    tests: &impl TestSet,
    games: &GameSet,
    mistakes: &Mistakes,
    name: fn(Player) -> String,
) -> String {
    let mut failing = Vec::from_iter(mistakes.indices());
    failing.sort_unstable();
    let mut shared = None;
    replay(failing.iter().map(|&index| games.get(index)), |played| {
        shared.get_or_insert_with(|| candidates(played, name)).retain(|fact| (fact.holds)(played));
    });
    let shared = shared.unwrap_or_default();
    let pattern = Pattern::find(&shared, failing.len(), |look| replay(games.iter(), look));
    let none = "no winner, line, length, last move or empty cell sets the failing games apart.";
    pattern.sentence(tests).unwrap_or(none.to_owned())
}

/// Shows each sample to `look` on a board.
fn replay<'a>(samples: impl Iterator<Item = Sample<'a>>, mut look: impl FnMut(&Played)) {
    let mut board: Option<Played> = None;
    for Sample { rules, first, moves, .. } in samples {
        board.take_if(|played| played.game.rules() != rules);
        let played = board.get_or_insert_with(|| Played { game: Game::new(rules), first });
        played.game.replay(moves).expect("a set holds legal games");
        played.first = first;
        look(played);
    }
}

/// The facts that might be true of `model` and of other games, plainest first.
fn candidates(model: &Played, name: fn(Player) -> String) -> Vec<Fact<Played>> {
    type F = Fact<Played>;
    let (rules, length, first) = (model.game.rules(), model.game.moves().len(), model.first);

    let mut facts = vec![F::new("is won", Played::is_won)];
    facts.extend([Player::A, Player::B].map(|player| {
        F::new(format!("is won by {}", name(player)), move |played| played.winner() == Some(player))
    }));
    facts.extend([
        F::new("is drawn", |played| played.game.verdict() == Verdict::Draw),
        F::new("is finished", |played| played.game.verdict() != Verdict::Pending),
        F::new("is unfinished", |played| played.game.verdict() == Verdict::Pending),
        F::new(format!("is won on move {length}"), move |played| {
            played.is_won() && played.game.moves().len() == length
        }),
        F::new(format!("stops at move {length}"), move |played| {
            played.game.moves().len() == length
        }),
    ]);

    facts.extend([Player::A, Player::B].map(|player| {
        F::new(format!("{} does not win", name(player)), move |played| {
            played.winner() != Some(player)
        })
    }));

    facts.push(F::new("is not drawn", |played| played.game.verdict() != Verdict::Draw));

    for line in model.game.lines() {
        facts.extend([
            F::new(format!("is won on {line} alone"), move |played| played.game.lines().eq([line])),
            F::new(format!("is won on {line}"), move |played| {
                played.game.lines().any(|own| own == line)
            }),
        ]);
    }
    let ways = ["a row", "a column", "a diagonal (top left to bottom right)", "an anti-diagonal"];
    facts.extend(Direction::ALL.into_iter().zip(ways).map(|(direction, way)| {
        F::new(format!("is won on {way} alone"), move |played| {
            played.is_won() && played.game.lines().all(|line| line.direction() == direction)
        })
    }));
    facts.extend([
        F::new("is won on several lines at once", |played| played.game.lines().count() > 1),
        F::new("is won by a run longer than k", |played| {
            played.is_won()
                && played.game.lines().all(|line| line.cells().len() > played.game.rules().k())
        }),
        F::new(format!("is started by {}", name(first)), move |played| played.first == first),
    ]);

    let n = rules.rows();
    facts.extend([
        F::new(format!("has n = {n}"), move |played| played.side() == Some(n)),
        F::new("has n other than 3", |played| played.side().is_some_and(|side| side != 3)),
        F::new(format!("has n of {n} or more"), move |played| played.side() >= Some(n)),
        F::new(["has an even n", "has an odd n"][n % 2], move |played| {
            played.side().is_some_and(|side| side % 2 == n % 2)
        }),
    ]);

    facts.extend(model.game.moves().last().map(|&cell| {
        F::new(format!("ends with the move {cell}"), move |played| {
            played.game.moves().ends_with(&[cell])
        })
    }));
    facts.push(F::new("leaves a cell empty", |played| {
        played.game.moves().len() < played.game.rules().area()
    }));
    // A search for a line that gives up at an empty cell, or takes an empty line for a full one.
    facts.extend([
        F::new(
            "is won on a row or a column alone, after one that starts with an empty cell",
            |played| {
                played.is_won() && played.game.lines().all(|line| follows_a_gap(&played.game, line))
            },
        ),
        F::new("leaves a whole line empty", |played| {
            let is_empty = |line: Line| line.cells().all(|cell| played.game.owner(cell).is_none());
            played.game.rules().area() <= SMALL && played.game.rules().lines().any(is_empty)
        }),
    ]);
    // On a big board, some empty cell is shared by chance.
    facts.extend(rules.cells().take_while(|_| rules.area() <= SMALL).map(|cell| {
        F::new(format!("leaves {cell} empty"), move |played| {
            played.game.rules().contains(cell) && played.game.owner(cell).is_none()
        })
    }));
    facts
}

/// Whether `line` is a row or a column, and an earlier one has no mark in its first cell.
fn follows_a_gap(game: &Game, line: Line) -> bool {
    let Move { row, col } = line.start();
    match line.direction() {
        Direction::Row => (0..row).any(|row| game.owner(Move::new(row, 0)).is_none()),
        Direction::Column => (0..col).any(|col| game.owner(Move::new(0, col)).is_none()),
        Direction::Diagonal | Direction::AntiDiagonal => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    fn true_facts(rules: Rules, first: Player, squares: &[usize]) -> String {
        let moves = Vec::from_iter(squares.iter().map(|square| rules.cell(square - 1)));
        let played = Played { game: Game::from_moves(rules, &moves).unwrap(), first };
        let facts = candidates(&played, |player| player.to_string()).into_iter();
        Vec::from_iter(facts.filter(|fact| (fact.holds)(&played)).map(|fact| fact.words)).join("; ")
    }

    #[test]
    fn all_that_is_true_of_a_game_is_said() {
        assert_eq!(
            true_facts(Rules::CLASSIC, Player::A, &[1, 2, 3, 4, 7, 6, 9, 8, 5]),
            "is won; is won by A; is finished; is won on move 9; stops at move 9; B does not win; is not drawn; is won on the diagonal from [0,0]; \
             is won on the anti-diagonal from [0,2]; is won on several lines at once; is started by A; \
             has n = 3; has n of 3 or more; has an odd n; ends with the move [1,1]"
        );
        assert_eq!(
            true_facts(Rules::new(2, 2, 2).unwrap(), Player::B, &[1, 2, 4]),
            "is won; is won by B; is finished; is won on move 3; stops at move 3; A does not win; is not drawn; \
             is won on the diagonal from [0,0] alone; is won on the diagonal from [0,0]; \
             is won on a diagonal (top left to bottom right) alone; is started by B; has n = 2; \
             has n other than 3; has n of 2 or more; has an even n; ends with the move [1,1]; \
             leaves a cell empty; leaves [1,0] empty"
        );
        assert_eq!(
            true_facts(Rules::new(1, 17, 2).unwrap(), Player::A, &[1, 9, 3, 11, 2]),
            "is won; is won by A; is finished; is won on move 5; stops at move 5; B does not win; is not drawn; is won on row 0 alone; \
             is won on row 0; is won on a row alone; is won by a run longer than k; is started by A; \
             ends with the move [0,1]; leaves a cell empty"
        );
        assert!(true_facts(Rules::new(5, 5, 5).unwrap(), Player::A, &[1]).contains("has an odd n"));
    }
}
