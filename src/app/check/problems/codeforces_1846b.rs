//! Codeforces 1846B: which of three players has a line? They need not have taken turns.

use std::io;
use std::ops::Range;
use std::sync::LazyLock;

use serde_json::json;

use super::{Checker, Evidence, Problem, Runnable, Selection, Settings, WholeProgram};
use crate::app::check::findings::Findings;
use crate::app::check::languages::Listing;
use crate::app::check::process::Protocol;
use crate::app::check::runner::Inputs;
use crate::game::{Board, Game, Line, Move, Rules};
use crate::grade::{Counterexample, Coverage, Fact, Mistakes, Pattern, TestSet, Wrong};

pub static PROBLEM: Problem = Problem {
    names: &["1846b"],
    title: "Codeforces 1846B, Rudolph and Tic-Tac-Toe",
    program: Some(WholeProgram {
        protocol: "a count and that many boards in, X, O, + or DRAW a line out",
        per_run: 10_000,
        evidence,
    }),
    checker,
    ..Problem::USUAL
};

/// The three marks, and the answer where none has a line.
const LABELS: [&str; 4] = ["X", "O", "+", "DRAW"];

static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| Rules::CLASSIC.lines().collect());

/// A game may say `DRAW` too, but it talks to its player.
fn evidence(listing: &Listing) -> Option<Evidence> {
    let has = |word| listing.strings().any(|string| string == word);
    let is_talk = |string: &str| string.split(' ').filter(|word| word.len() > 2).count() > 1;
    let has_marks = ["+", "+++", ".", "..."].into_iter().any(has);
    (has("DRAW") && has_marks && !listing.strings().any(is_talk)).then_some(Evidence::OwnWords)
}

/// The squares in reading order: `X`, `O`, `+` or `.`.
#[derive(Clone, Copy, PartialEq)]
struct Grid([u8; 9]);

impl Grid {
    /// All on which at most one mark has a line.
    fn every() -> impl Iterator<Item = Self> {
        let grid =
            |code: usize| Self(std::array::from_fn(|at| b".+OX"[code >> (2 * (8 - at)) & 3]));
        (0..1 << 18).map(grid).filter(|grid| grid.winners().count() <= 1)
    }

    fn of(board: &Board) -> Self {
        Self(board.rows(['X', 'O', '.']).concat().as_bytes().try_into().expect("it is 3x3"))
    }

    fn at(self, cell: Move) -> u8 {
        self.0[Rules::CLASSIC.square(cell) - 1]
    }

    fn is_filled(self, line: Line, mark: u8) -> bool {
        line.cells().all(|cell| self.at(cell) == mark)
    }

    fn has_line(self, mark: u8) -> bool {
        LINES.iter().any(|&line| self.is_filled(line, mark))
    }

    fn winners(self) -> impl Iterator<Item = &'static str> {
        LABELS[..3].iter().copied().filter(move |mark| self.has_line(mark.as_bytes()[0]))
    }

    fn rows(self) -> Vec<String> {
        self.0.chunks(3).map(|row| row.iter().copied().map(char::from).collect()).collect()
    }
}

/// Grids, the emptiest first.
struct Grids(Vec<Grid>, Coverage);

fn checker(settings: &Settings) -> Result<Box<dyn Checker>, String> {
    let Grids(mut grids, coverage) = match &settings.inputs {
        Selection::Quick => Grids(Grid::every().step_by(101).collect(), Coverage::Chosen),
        Selection::All => Grids(Grid::every().collect(), Coverage::Exhaustive),
        Selection::Cases(cases) => {
            let games = cases.iter().flat_map(|case| Game::from_moves(case.rules, &case.moves));
            Grids(games.map(|game| Grid::of(&Board::from(&game))).collect(), Coverage::Chosen)
        }
        Selection::One(given) => Grids(vec![Grid::of(&given.board)], Coverage::Single),
    };
    if grids.iter().any(|grid| grid.winners().count() > 1) {
        return Err("two marks have a line, so the problem never asks about that board".to_owned());
    }
    grids.sort_by_cached_key(|grid| (grid.0.iter().filter(|&&mark| mark != b'.').count(), grid.0));
    grids.dedup();
    Ok(Box::new(Grids(grids, coverage)))
}

impl Checker for Grids {
    fn judge(&self, Runnable { runner, .. }: &Runnable) -> io::Result<Findings> {
        let mut findings = runner.judge(self, [])?;
        if let Some(grid) = findings.failed_input.map(|index| self.0[index]) {
            // `--moves` cannot give a third mark, so the command that repeats it must try them all.
            findings.fails_alone &= !grid.0.contains(&b'+');
            // Nor is a grid a game, which a case file could hold.
            findings.game = None;
        }
        Ok(findings)
    }

    fn inputs_to_time(&self) -> Option<&dyn Inputs> {
        Some(self)
    }
}

impl Inputs for Grids {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn write(&self, indices: Range<usize>, protocol: Protocol) -> Vec<u8> {
        self.write_these(&Vec::from_iter(indices), protocol)
    }

    fn write_these(&self, indices: &[usize], _: Protocol) -> Vec<u8> {
        let rows = indices.iter().flat_map(|&index| self.0[index].rows()).map(|row| row + "\n");
        format!("{}\n{}", indices.len(), String::from_iter(rows)).into_bytes()
    }

    fn weight(&self, _: usize) -> usize {
        9
    }
}

impl TestSet for Grids {
    const NOUN: &str = "board";

    fn len(&self) -> usize {
        self.0.len()
    }

    fn coverage(&self) -> Coverage {
        self.1
    }

    fn labels(&self) -> &[&'static str] {
        &LABELS
    }

    fn mark<'a>(&self, index: usize, got: &'a str) -> Option<Wrong<&'a str>> {
        (got != self.expected(index, 0)).then_some(Wrong { steps: 0, got })
    }

    fn expected(&self, index: usize, _: usize) -> &'static str {
        self.0[index].winners().next().unwrap_or("DRAW")
    }

    fn show(&self, index: usize, _: usize) -> Counterexample {
        let grid = self.0[index];
        Counterexample {
            rules: Rules::CLASSIC,
            moves: Vec::new(),
            expected: self.expected(index, 0),
            got: None,
            text: json!(grid.rows()).to_string(),
            drawing: Rules::CLASSIC.grid(3, |cell| format!(" {} ", char::from(grid.at(cell)))),
            json: json!({"board": grid.rows()}),
        }
    }

    fn explain(&self, mistakes: &Mistakes) -> String {
        let mut shared = facts();
        shared.retain(|fact| mistakes.indices().all(|index| (fact.holds)(&self.0[index])));
        let pattern = Pattern::find(&shared, mistakes.len(), |look| self.0.iter().for_each(look));
        let none = "nothing sets the failing boards apart, so there may be several bugs.";
        pattern.sentence(self).unwrap_or(none.to_owned())
    }
}

/// What might be true of a grid, plainest first.
fn facts() -> Vec<Fact<Grid>> {
    let mut facts = vec![
        Fact::new("has a winner", |grid: &Grid| grid.winners().count() == 1),
        Fact::new("has no winner", |grid: &Grid| grid.winners().count() == 0),
    ];
    facts.extend(b"XO+.".map(|mark| {
        let words = format!("has a line of `{}`", char::from(mark));
        Fact::new(words, move |grid: &Grid| grid.has_line(mark))
    }));
    facts.extend(LINES.iter().map(|&line| {
        let is_won = move |grid: &Grid| b"XO+".iter().any(|&mark| grid.is_filled(line, mark));
        Fact::new(format!("is won on {line}"), is_won)
    }));
    facts
}
