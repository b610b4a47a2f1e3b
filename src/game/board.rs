//! Marks on a grid, and whether any game leaves them so.

use super::{Direction, Game, Line, Move, Player, Rules};

/// Marks on a grid, legal or not. A [`Game`] is the kind of position that is known to be legal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Board {
    rules: Rules,
    marks: Vec<Option<Player>>,
}

/// Why no game reaches a board. When several reasons hold, the first of these is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, thiserror::Error)]
pub(crate) enum Unreachable {
    #[error("O has more marks than X, but X moves first")]
    TooManyO,
    #[error("X is ahead of O by two marks or more, but they take turns")]
    TooManyX,
    #[error("both X and O have a line, but the first line ends the game")]
    BothWon,
    /// This player has a line, and the counts say that the other moved last.
    #[error("play went on after {} had won", .0.mark())]
    PlayedOn(Player),
    /// This player moved last, but had a line before that move too. 3x3 is too small for it.
    #[error("play went on after {} had won: no one move makes all of its lines", .0.mark())]
    WonTwice(Player),
}

impl Board {
    /// A board from a mark for each of its cells, in reading order.
    pub fn new(rules: Rules, marks: Vec<Option<Player>>) -> Self {
        assert_eq!(marks.len(), rules.area(), "a board has a mark for each cell");
        Self { rules, marks }
    }

    /// The 19,683 ways to fill 3x3.
    pub fn every() -> impl Iterator<Item = Self> {
        Self::fillings(Rules::CLASSIC)
    }

    /// Every way to fill a small board: the numbers in base 3, with a digit for each cell.
    fn fillings(rules: Rules) -> impl Iterator<Item = Self> {
        let area = rules.area() as u32;
        (0..3_usize.pow(area)).map(move |number| {
            let digits = (0..area).map(|place| number / 3_usize.pow(place) % 3);
            let marks = digits.map(|digit| [None, Some(Player::A), Some(Player::B)][digit]);
            Self::new(rules, marks.collect())
        })
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whose mark is on `cell`.
    pub fn owner(&self, cell: Move) -> Option<Player> {
        self.rules.contains(cell).then(|| self.marks[self.rules.index(cell)])?
    }

    /// How many marks `player` has.
    pub fn count(&self, player: Player) -> usize {
        self.marks.iter().filter(|&&mark| mark == Some(player)).count()
    }

    /// The lines of exactly `k` cells that `player` has filled.
    pub fn lines(&self, player: Player) -> impl Iterator<Item = Line> {
        let k = self.rules.k();
        self.runs(player).flat_map(move |run| {
            run.cells().take(run.len() - k + 1).map(move |at| Line::new(at, run.direction(), k))
        })
    }

    /// The rows as text, given the `marks` for X, for O and for an empty cell.
    pub fn rows(&self, marks: [char; 3]) -> Vec<String> {
        let letter = |mark: &Option<Player>| marks[mark.map_or(2, |player| player as usize)];
        self.marks.chunks(self.rules.cols()).map(|row| row.iter().map(letter).collect()).collect()
    }

    /// A game that reaches the board. The order of its moves is marked as [made up](Game::made_up).
    pub fn game(&self) -> Result<Game, Unreachable> {
        let moves = self.moves()?;
        let mut game = Game::from_moves(self.rules, &moves).expect("only the last move can win");
        game.set_made_up(moves.len());
        Ok(game)
    }

    /// The marks in an order that can be played, in time proportional to the number of cells.
    ///
    /// Only a line can end a game early, so marks that hold no line can be played in any order.
    /// All that must be found is the winner's last move, without which there is no line.
    pub fn moves(&self) -> Result<Vec<Move>, Unreachable> {
        let players = [Player::A, Player::B];
        let mut cells = players.map(|player| Vec::from_iter(self.cells(player)));
        let moved_last = match cells[0].len().checked_sub(cells[1].len()) {
            None => return Err(Unreachable::TooManyO),
            Some(0) => Player::B,
            Some(1) => Player::A,
            Some(_) => return Err(Unreachable::TooManyX),
        };
        match [moved_last, moved_last.other()].map(|player| self.runs(player).next().is_some()) {
            [true, true] => return Err(Unreachable::BothWon),
            [false, true] => return Err(Unreachable::PlayedOn(moved_last.other())),
            [true, false] => {
                let last = self.winning_move(moved_last);
                let last = last.ok_or(Unreachable::WonTwice(moved_last))?;
                cells[moved_last as usize].retain(|&cell| cell != last);
                cells[moved_last as usize].push(last);
            }
            [false, false] => {}
        }
        let turns = 0..cells[0].len() + cells[1].len();
        Ok(turns.map(|turn| cells[turn % 2][turn / 2]).collect())
    }

    /// A cell that is on all of `winner`'s lines.
    fn winning_move(&self, winner: Player) -> Option<Move> {
        // Before the winning move there was no line, so that move has fewer than k marks of the run
        // on each side of it. In a run longer than k, only the middle cells are like that.
        let middles = Vec::from_iter(self.runs(winner).map(|run| {
            let spare = run.len() - self.rules.k();
            let start = run.direction().walk(run.start(), spare as i32);
            Line::new(start, run.direction(), self.rules.k().saturating_sub(spare))
        }));
        middles.first()?.cells().find(|&cell| middles.iter().all(|middle| middle.contains(cell)))
    }

    /// The whole runs of `k` or more of `player`'s marks. Each is measured once, from its start.
    pub(super) fn runs(&self, player: Player) -> impl Iterator<Item = Line> {
        self.cells(player).flat_map(move |start| {
            Direction::ALL.into_iter().filter_map(move |direction| {
                let owns = |&steps: &i32| self.owner(direction.walk(start, steps)) == Some(player);
                let len = if owns(&-1) { 0 } else { (0..).take_while(owns).count() };
                (len >= self.rules.k()).then(|| Line::new(start, direction, len))
            })
        })
    }

    fn cells(&self, player: Player) -> impl Iterator<Item = Move> {
        let owned = move |&index: &usize| self.marks[index] == Some(player);
        (0..self.marks.len()).filter(owned).map(|index| self.rules.cell(index))
    }
}

impl From<&Game> for Board {
    fn from(game: &Game) -> Self {
        Self::new(game.rules(), game.rules().cells().map(|cell| game.owner(cell)).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, HashSet};

    use super::*;
    use crate::game::Verdict;

    fn board(rows: &str, k: usize) -> Board {
        let height = rows.split('/').count();
        let marks = Vec::from_iter(rows.replace('/', "").chars().map(|letter| {
            [Player::A, Player::B].into_iter().find(|player| player.mark() == letter)
        }));
        Board::new(Rules::new(height, marks.len() / height, k).unwrap(), marks)
    }

    /// 5,478 positions, 958 of them final, are the well-known counts; all come from enumeration.
    #[test]
    fn the_boards_of_3x3_fall_into_the_known_classes() {
        let mut counts = BTreeMap::new();
        for board in Board::every() {
            *counts.entry(board.game().map(|game| game.verdict())).or_insert(0) += 1;
        }
        let known = [
            (Ok(Verdict::A), 626),
            (Ok(Verdict::B), 316),
            (Ok(Verdict::Draw), 16),
            (Ok(Verdict::Pending), 4_520),
            (Err(Unreachable::TooManyO), 8_272),
            (Err(Unreachable::TooManyX), 5_365),
            (Err(Unreachable::BothWon), 156),
            (Err(Unreachable::PlayedOn(Player::A)), 316),
            (Err(Unreachable::PlayedOn(Player::B)), 96),
        ];
        assert_eq!(counts, known.into());
    }

    fn visit(game: &mut Game, seen: &mut HashSet<Board>) {
        if seen.insert(Board::from(&*game)) {
            for cell in Vec::from_iter(game.legal_moves()) {
                game.play(cell).unwrap();
                visit(game, seen);
                game.undo();
            }
        }
    }

    #[test]
    fn a_tiny_board_has_a_game_exactly_when_play_reaches_it() {
        assert_games_match_play(&[(2, 2, 1), (1, 7, 2), (2, 3, 2)]);
    }

    #[test]
    #[ignore = "slow: every filling of five boards"]
    fn a_small_board_has_a_game_exactly_when_play_reaches_it() {
        assert_games_match_play(&[(1, 9, 2), (11, 1, 3), (3, 3, 2), (2, 4, 2), (2, 5, 3)]);
    }

    fn assert_games_match_play(boards: &[(usize, usize, usize)]) {
        for &(rows, cols, k) in boards {
            let rules = Rules::new(rows, cols, k).unwrap();
            let mut reached = HashSet::new();
            visit(&mut Game::new(rules), &mut reached);
            for board in Board::fillings(rules) {
                let found = board.game().ok().map(|game| Board::from(&game));
                assert_eq!(found.as_ref(), reached.get(&board), "{rules}\n{board}");
            }
        }
    }

    #[test]
    fn the_winning_move_splits_a_long_run() {
        let game = board("XXXXX./OO.OO.", 3).game().unwrap();
        assert_eq!(game.moves().last(), Some(&Move::new(0, 2)));
        let too_long = board("XXXXXX./OO.OO.O", 3).game();
        assert_eq!(too_long.unwrap_err(), Unreachable::WonTwice(Player::A));
    }

    #[test]
    fn a_board_shows_its_marks_and_lines() {
        let board = board("XXXX/OO.O", 3);
        assert_eq!([Player::A, Player::B].map(|player| board.count(player)), [4, 3]);
        let starts = Vec::from_iter(board.lines(Player::A).map(Line::start));
        assert_eq!(starts, [Move::new(0, 0), Move::new(0, 1)]);
        assert_eq!(board.rows(['1', '2', ' ']), ["1111", "22 2"]);
        assert_eq!(board.to_string(), "   0   1   2   3\n0 [X] [X] [X] [X]\n1  O   O   .   O");
    }
}
