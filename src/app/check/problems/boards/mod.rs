//! What the problems on 3x3 boards share: all but their formats and their words.

mod facts;
mod tracks;
mod unconfirmed;

use std::collections::HashMap;
use std::io;
use std::ops::Range;

use serde_json::json;

pub(super) use self::facts::facts_of;
pub(super) use self::tracks::Tracks;
pub(super) use self::unconfirmed::Unconfirmed;
use super::{Checker, Given, Runnable, Selection, Settings};
use crate::app::check::findings::Findings;
use crate::app::check::process::Protocol;
use crate::app::check::runner::{Inputs, Runner};
use crate::game::{Board, Game, Player, Unreachable, Verdict};
use crate::grade::{Counterexample, Coverage, Mistakes, TestSet, Wrong};

/// A sample has about this many boards of each standing.
const SAMPLE: usize = 50;

/// A contest program gets at most this many boards in a run: it may size its arrays to that.
pub(super) const MOST_A_RUN: usize = 100;

/// How a board stands, by the referee, to whom the player who starts is always A and X.
pub(super) type Standing = Result<Verdict, Unreachable>;

fn standing(first: Player, board: &Board) -> Standing {
    swapped_for(first, board).game().map(|game| game.verdict())
}

/// `board`, with X and O swapped if O is `first`: from the problem's marks to the referee's, or back.
fn swapped_for(first: Player, board: &Board) -> Board {
    let swap = |player: Player| if first == Player::A { player } else { player.other() };
    let marks = board.rules().cells().map(|cell| board.owner(cell).map(swap));
    Board::new(board.rules(), marks.collect())
}

/// A problem whose input is a board.
pub(super) struct BoardProblem {
    /// Writes boards as the solution is given them.
    pub write: fn(&[Board]) -> Vec<u8>,
    /// Writes one on a line for a report, in a form that `--moves` reads.
    pub text: fn(&Board) -> String,
    /// Every answer that can be right. Of just two, the first says yes.
    pub labels: &'static [&'static str],
    /// The right answers to a board: none if the problem never asks about it.
    pub answers: fn(&Board, Standing) -> Vec<&'static str>,
    /// The problem's own examples, as nine of `X`, `O` and `.`.
    pub examples: &'static [&'static str],
}

/// Boards in order of their number of marks, and their right answers.
struct BoardTests {
    problem: &'static BoardProblem,
    /// Who starts: A is X, and B is O.
    first: Player,
    coverage: Coverage,
    boards: Vec<Board>,
    standings: Vec<Standing>,
    answers: Vec<Vec<&'static str>>,
}

impl BoardProblem {
    /// The checker, where X starts.
    pub fn checker(&'static self, settings: &Settings) -> Result<Box<dyn Checker>, String> {
        Ok(Box::new(self.tests(Player::A, settings)?))
    }

    /// The boards that `settings` ask for, where `first` starts.
    fn tests(&'static self, first: Player, settings: &Settings) -> Result<BoardTests, String> {
        let played = |game: &Game| swapped_for(first, &Board::from(game));
        let (boards, coverage) = match &settings.inputs {
            Selection::Cases(cases) => {
                let games = cases.iter().flat_map(|case| Game::from_moves(case.rules, &case.moves));
                (games.map(|game| played(&game)).collect(), Coverage::Chosen)
            }
            // Moves say who is first and second, and a board says who is X and O.
            Selection::One(Given { game: Ok(game), .. }) if game.made_up() == 0 => {
                (vec![played(game)], Coverage::Single)
            }
            Selection::One(given) => (vec![given.board.clone()], Coverage::Single),
            Selection::Quick if settings.starts_anew => (self.sample(first), Coverage::Chosen),
            Selection::All | Selection::Quick => {
                (Vec::from_iter(Board::every()), Coverage::Exhaustive)
            }
        };
        let tests = BoardTests::new(self, first, boards, coverage);
        if tests.boards.is_empty() {
            return Err("no game reaches that board, so the problem never asks about it".to_owned());
        }
        Ok(tests)
    }

    /// The examples, and boards spread evenly over each standing, so that the rare ones are met.
    fn sample(&self, first: Player) -> Vec<Board> {
        let mut kinds = HashMap::<_, Vec<_>>::new();
        Board::every()
            .for_each(|board| kinds.entry(standing(first, &board)).or_default().push(board));
        let spread = kinds.values().flat_map(|all| all.iter().step_by(all.len().div_ceil(SAMPLE)));
        spread.cloned().chain(Board::every().filter(|board| self.is_example(board))).collect()
    }

    fn is_example(&self, board: &Board) -> bool {
        self.examples.contains(&board.rows(['X', 'O', '.']).concat().as_str())
    }
}

impl Checker for BoardTests {
    fn judge(&self, runnable: &Runnable) -> io::Result<Findings> {
        let Runnable { runner, .. } = runnable;
        let examples =
            (0..self.len()).filter(|&index| self.problem.is_example(&self.boards[index]));
        let mut findings = runner.judge(self, examples)?;
        let failed = findings.failed_input;
        findings.game =
            failed.and_then(|index| swapped_for(self.first, &self.boards[index]).game().ok());
        if let Some(index) = failed.filter(|_| runner.executor.protocol() != Protocol::Driver)
            && let Some(input) = self.input_that_fails(runner, index)
        {
            findings.body = format!("To see it again, give it this input:\n{input}");
        }
        Ok(findings)
    }

    fn inputs_to_time(&self) -> Option<&dyn Inputs> {
        Some(self)
    }
}

impl BoardTests {
    /// Those of `boards` that `problem` asks about.
    fn new(
        problem: &'static BoardProblem,
        first: Player,
        mut boards: Vec<Board>,
        coverage: Coverage,
    ) -> Self {
        boards.sort_by_cached_key(|board| {
            (board.count(Player::A) + board.count(Player::B), board.rows(['1', '2', '3']))
        });
        boards.dedup();
        let mut tests = Self {
            problem,
            first,
            coverage,
            boards: Vec::new(),
            standings: Vec::new(),
            answers: Vec::new(),
        };
        for board in boards {
            let standing = standing(first, &board);
            let answers = (problem.answers)(&board, standing);
            if !answers.is_empty() {
                tests.boards.push(board);
                tests.standings.push(standing);
                tests.answers.push(answers);
            }
        }
        tests
    }

    /// An input on which a contest program fails the board at `index`: that board alone or, if
    /// state leaks, after some of those before it.
    fn input_that_fails(&self, runner: &Runner, index: usize) -> Option<String> {
        let counts = [1, 2, 4, 8, 16, 32, 64, MOST_A_RUN].into_iter();
        counts.take_while(|&count| count <= runner.per_process()).find_map(|count| {
            let boards = &self.boards[(index + 1).saturating_sub(count)..=index];
            let input = (self.problem.write)(boards);
            let lines = runner.lines_for(self, &input, boards.len()).unwrap_or_default();
            let is_right = lines.len() == boards.len() && self.mark(index, lines.last()?).is_none();
            (!is_right).then(|| String::from_utf8_lossy(&input).into_owned())
        })
    }
}

/// A board as a list of strings.
pub(super) fn strings(board: &Board) -> String {
    json!(board.rows(['X', 'O', ' '])).to_string()
}

impl Inputs for BoardTests {
    fn count(&self) -> usize {
        self.boards.len()
    }

    fn write(&self, indices: Range<usize>, _: Protocol) -> Vec<u8> {
        (self.problem.write)(&self.boards[indices])
    }

    /// A contest's input has a count before its boards, or a word after them.
    fn write_these(&self, indices: &[usize], _: Protocol) -> Vec<u8> {
        (self.problem.write)(&Vec::from_iter(
            indices.iter().map(|&index| self.boards[index].clone()),
        ))
    }

    fn weight(&self, _: usize) -> usize {
        9
    }
}

impl TestSet for BoardTests {
    const NOUN: &str = "board";

    fn len(&self) -> usize {
        self.boards.len()
    }

    fn coverage(&self) -> Coverage {
        self.coverage
    }

    fn labels(&self) -> &[&'static str] {
        self.problem.labels
    }

    fn mark<'a>(&self, index: usize, got: &'a str) -> Option<Wrong<&'a str>> {
        (!self.answers[index].contains(&got)).then_some(Wrong { steps: 0, got })
    }

    fn expected(&self, index: usize, _: usize) -> &'static str {
        self.answers[index][0]
    }

    fn show(&self, index: usize, _: usize) -> Counterexample {
        let board = &self.boards[index];
        Counterexample {
            rules: board.rules(),
            moves: Vec::new(),
            expected: self.expected(index, 0),
            got: None,
            text: (self.problem.text)(board),
            drawing: board.to_string(),
            json: json!({"board": board.rows(['X', 'O', '.'])}),
        }
    }

    fn explain(&self, mistakes: &Mistakes) -> String {
        facts::explain(self, mistakes)
    }
}
