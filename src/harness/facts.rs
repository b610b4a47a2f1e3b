//! The things that can be said of a game, for a diagnosis to choose from.

use std::fmt;

use crate::game::{Direction, Game, Line, Move, Player, Verdict};

/// A statement about a game. It shows as the end of "a game that…".
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fact {
    Won,
    /// Whose win, counting from the player who 348 is told started.
    WonBy(Player),
    Stands(Verdict),
    WonOnMove(usize),
    Length(usize),
    OnlyDirection(Direction),
    OnlyLine(Line),
    HasLine(Line),
    SeveralLines,
    RunLongerThanK,
    StartedBy(Player),
    Side(usize),
    SideAtLeast(usize),
    SideOtherThan3,
    SideIsOdd(bool),
    LastMove(Move),
    Empty(Move),
    SomeCellEmpty,
}

impl Fact {
    /// All that is true of `game`, plainest first.
    pub fn of(game: &Game, first: Player) -> Vec<Self> {
        let (played, n) = (game.moves().len(), game.rules().rows());
        let mut facts = vec![Self::Won, Self::WonBy(Player::A), Self::WonBy(Player::B)];
        facts.extend([Verdict::Draw, Verdict::Pending].map(Self::Stands));
        facts.extend([Self::WonOnMove(played), Self::Length(played)]);
        facts.extend(game.lines().flat_map(|line| [Self::OnlyLine(line), Self::HasLine(line)]));
        facts.extend(Direction::ALL.map(Self::OnlyDirection));
        facts.extend([Self::SeveralLines, Self::RunLongerThanK, Self::StartedBy(first)]);
        facts.extend([
            Self::Side(n),
            Self::SideOtherThan3,
            Self::SideAtLeast(n),
            Self::SideIsOdd(n % 2 == 1),
        ]);
        facts.extend(game.moves().last().copied().map(Self::LastMove));
        facts.push(Self::SomeCellEmpty);
        // On a big board, some empty cell is shared by chance.
        if game.rules().area() <= 16 {
            facts.extend(game.rules().cells().map(Self::Empty));
        }
        facts.retain(|fact| fact.holds(game, first));
        facts
    }

    pub fn holds(self, game: &Game, first: Player) -> bool {
        let (rules, played, winner) = (game.rules(), game.moves().len(), game.verdict().winner());
        let won = winner.is_some();
        let side = (rules.rows() == rules.cols()).then_some(rules.rows());
        match self {
            Self::Won => won,
            Self::WonBy(player) => {
                winner.is_some_and(|winner| (winner == first) == (player == Player::A))
            }
            Self::Stands(verdict) => game.verdict() == verdict,
            Self::WonOnMove(number) => won && played == number,
            Self::Length(length) => played == length,
            Self::OnlyDirection(direction) => {
                won && game.lines().all(|line| line.direction() == direction)
            }
            Self::OnlyLine(line) => game.lines().eq([line]),
            Self::HasLine(line) => game.lines().any(|own| own == line),
            Self::SeveralLines => game.lines().count() > 1,
            Self::RunLongerThanK => won && game.lines().all(|line| line.cells().len() > rules.k()),
            Self::StartedBy(player) => first == player,
            Self::Side(n) => side == Some(n),
            Self::SideAtLeast(n) => side >= Some(n),
            Self::SideOtherThan3 => side.is_some_and(|n| n != 3),
            Self::SideIsOdd(odd) => side.is_some_and(|n| (n % 2 == 1) == odd),
            Self::LastMove(cell) => game.moves().last() == Some(&cell),
            Self::Empty(cell) => rules.contains(cell) && game.owner(cell).is_none(),
            Self::SomeCellEmpty => played < rules.area(),
        }
    }
}

/// `{:#}` calls the players 1 and 2, as 348 does.
impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let numbered = f.alternate();
        let name = |player: Player| {
            if numbered { format!("player {}", player.number()) } else { player.to_string() }
        };
        match *self {
            Self::Won => write!(f, "is won"),
            Self::WonBy(player) => write!(f, "is won by {}", name(player)),
            Self::Stands(Verdict::Draw) => write!(f, "is drawn"),
            Self::Stands(_) => write!(f, "is unfinished"),
            Self::WonOnMove(number) => write!(f, "is won on move {number}"),
            Self::Length(length) => write!(f, "stops at move {length}"),
            Self::OnlyDirection(Direction::Row) => write!(f, "is won on a row alone"),
            Self::OnlyDirection(Direction::Column) => write!(f, "is won on a column alone"),
            Self::OnlyDirection(Direction::Diagonal) => {
                write!(f, "is won on a diagonal (top left to bottom right) alone")
            }
            Self::OnlyDirection(Direction::AntiDiagonal) => {
                write!(f, "is won on an anti-diagonal alone")
            }
            Self::OnlyLine(line) => write!(f, "is won on {line} alone"),
            Self::HasLine(line) => write!(f, "is won on {line}"),
            Self::SeveralLines => write!(f, "is won on several lines at once"),
            Self::RunLongerThanK => write!(f, "is won by a run longer than k"),
            Self::StartedBy(player) => write!(f, "is started by {}", name(player)),
            Self::Side(n) => write!(f, "has n = {n}"),
            Self::SideAtLeast(n) => write!(f, "has n of {n} or more"),
            Self::SideOtherThan3 => write!(f, "has n other than 3"),
            Self::SideIsOdd(odd) => write!(f, "has an {} n", if odd { "odd" } else { "even" }),
            Self::LastMove(cell) => write!(f, "ends with the move {cell}"),
            Self::Empty(cell) => write!(f, "leaves {cell} empty"),
            Self::SomeCellEmpty => write!(f, "leaves a cell empty"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    fn said(rules: Rules, first: Player, squares: &[usize]) -> String {
        let moves = Vec::from_iter(squares.iter().map(|square| rules.cell(square - 1)));
        let facts = Fact::of(&Game::from_moves(rules, &moves).unwrap(), first);
        Vec::from_iter(facts.iter().map(Fact::to_string)).join("; ")
    }

    #[test]
    fn all_that_is_true_of_a_game_is_said() {
        assert_eq!(
            said(Rules::CLASSIC, Player::A, &[1, 2, 3, 4, 7, 6, 9, 8, 5]),
            "is won; is won by A; is won on move 9; stops at move 9; is won on the diagonal from [0,0]; \
             is won on the anti-diagonal from [0,2]; is won on several lines at once; is started by A; \
             has n = 3; has n of 3 or more; has an odd n; ends with the move [1,1]"
        );
        assert_eq!(
            said(Rules::new(2, 2, 2).unwrap(), Player::B, &[1, 2, 4]),
            "is won; is won by B; is won on move 3; stops at move 3; \
             is won on the diagonal from [0,0] alone; is won on the diagonal from [0,0]; \
             is won on a diagonal (top left to bottom right) alone; is started by B; has n = 2; \
             has n other than 3; has n of 2 or more; has an even n; ends with the move [1,1]; \
             leaves a cell empty; leaves [1,0] empty"
        );
        assert_eq!(
            said(Rules::new(1, 17, 2).unwrap(), Player::A, &[1, 9, 3, 11, 2]),
            "is won; is won by A; is won on move 5; stops at move 5; is won on row 0 alone; \
             is won on row 0; is won on a row alone; is won by a run longer than k; is started by A; \
             ends with the move [0,1]; leaves a cell empty"
        );
        assert!(said(Rules::new(5, 5, 5).unwrap(), Player::A, &[1]).contains("has an odd n"));
    }
}
