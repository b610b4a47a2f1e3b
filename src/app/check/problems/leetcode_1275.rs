//! LeetCode 1275: given a game, say how it stands. The library sets the same test set, in `grade`.

use std::io;
use std::ops::Range;

use super::{
    Candidate, Checker, Evidence, Function, Problem, Runnable, Selection, Settings, Subject,
    WholeProgram, leetcode_348,
};
use crate::app::check::driver_protocol::{self, Gives, Takes};
use crate::app::check::findings::Findings;
use crate::app::check::languages::{Listing, Signature};
use crate::app::check::process::Protocol;
use crate::app::check::runner::{Inputs, Runner};
use crate::app::interchange;
use crate::game::{Move, Rules};
use crate::grade::GameSet;

pub static PROBLEM: Problem = Problem {
    names: &["1275"],
    title: "LeetCode, Find Winner on a Tic Tac Toe Game",
    function: Some(Function {
        name: "tictactoe",
        signature: Signature::function(Takes::Numbers, Gives::Text),
        candidates,
    }),
    program: Some(WholeProgram {
        protocol: "a JSON game a line in, a verdict a line out",
        per_run: usize::MAX,
        evidence,
    }),
    checker,
    ..Problem::USUAL
};

fn candidates(listing: &Listing) -> Vec<Candidate> {
    let mut found = Candidate::named(listing, "tictactoe", Evidence::of_the_games_name(listing));
    // LeetCode's own template leaves no doubt.
    for Candidate { definition, evidence } in &mut found {
        if ["Solution.tictactoe", "Solution.Tictactoe"].contains(&&*definition.path()) {
            *evidence = Evidence::OwnName;
        }
    }
    // A function that takes `moves` may be meant, if its name starts so or it is a nameless export.
    let is_similar =
        |name: &str| name.starts_with("tictactoe") || ["exports", "default"].contains(&name);
    for definition in listing.definitions(is_similar) {
        let takes_moves = definition.parameters.first().is_some_and(|it| it.name.contains("moves"));
        if takes_moves && found.iter().all(|known| known.definition != definition) {
            found.push(Candidate { definition, evidence: Evidence::SimilarName });
        }
    }
    // Beside a `move`, a function `TicTacToe(n)` is the constructor of problem 348.
    if !leetcode_348::candidates(listing).is_empty() {
        found.retain(|candidate| !candidate.definition.name.starts_with("TicTacToe"));
    }
    found
}

fn evidence(listing: &Listing) -> Option<Evidence> {
    let texts = listing.strings().chain([listing.code()]);
    let mut words = texts.flat_map(|text| text.split(|c: char| !c.is_alphabetic()));
    if words.any(|word| word.eq_ignore_ascii_case("pending")) {
        return Some(Evidence::OwnWords);
    }
    let has_verdict = listing.strings().any(|string| ["A", "B", "Draw"].contains(&string));
    has_verdict.then_some(Evidence::FewWords)
}

/// LeetCode's own examples, by the numbers of their squares.
const EXAMPLES: [&[usize]; 4] =
    [&[1, 7, 5, 8, 9], &[1, 5, 2, 3, 4, 7], &[1, 5, 7, 4, 6, 8, 2, 3, 9], &[1, 5]];

fn checker(settings: &Settings) -> Result<Box<dyn Checker>, String> {
    Ok(Box::new(match &settings.inputs {
        Selection::All => GameSet::every(Rules::CLASSIC).expect("3x3 is small"),
        Selection::Quick => quick(),
        Selection::Cases(cases) => GameSet::of_cases(cases),
        Selection::One(given) => given.alone()?,
    }))
}

fn quick() -> GameSet {
    GameSet::quick(&interchange::shipped(|_| {}))
}

impl Checker for GameSet {
    fn judge(&self, Runnable { runner, subject, .. }: &Runnable) -> io::Result<Findings> {
        let (Subject::Program(program), true) = (subject, reads_one_game(runner, self)) else {
            return judge_with_examples(runner, self);
        };
        // Half a million processes would take hours.
        let fewer = self.is_exhaustive().then(quick);
        let runner = Runner { executor: &program.reading_one_input(), ..*runner };
        let findings = judge_with_examples(&runner, fewer.as_ref().unwrap_or(self))?;
        let note = "It reads one game and ends, so it was started once a game.";
        Ok(Findings { reads_one_input: true, ..findings }.noting(Some(note.to_owned())))
    }

    fn inputs_to_time(&self) -> Option<&dyn Inputs> {
        Some(self)
    }
}

fn judge_with_examples(runner: &Runner, games: &GameSet) -> io::Result<Findings> {
    runner.judge(games, EXAMPLES.iter().filter_map(|squares| games.find(squares)))
}

/// Whether it is a program that answers one game and no more: because it ends after the first, or
/// because it takes all of its input for one game. Any other failure on two games is a fault.
fn reads_one_game(runner: &Runner, games: &GameSet) -> bool {
    let protocol = runner.executor.protocol();
    if protocol == Protocol::Driver || runner.limits.per_case || games.len() < 2 {
        return false;
    }
    let answer_alone = |index| runner.alone(games, index).map(|alone| vec![alone.answer]);
    let answers_one = match runner.lines_for(games, &games.write(0..2, protocol), 2) {
        // Two answers on one line are not the answer to the first game.
        Some(lines) => lines.len() == 1 && Some(lines) == answer_alone(0),
        None => runner.lines_for(games, b"[\n[0,0]\n]\n", 1).is_some_and(|lines| lines.len() == 1),
    };
    answers_one && (0..2).all(|index| answer_alone(index).is_some())
}

impl Inputs for GameSet {
    fn count(&self) -> usize {
        self.len()
    }

    fn write(&self, indices: Range<usize>, protocol: Protocol) -> Vec<u8> {
        let games = indices.map(|index| self.get(index).moves);
        if protocol == Protocol::Driver {
            let pair = |cell: &Move| [cell.row as u8, cell.col as u8];
            return driver_protocol::numbers(games.map(|moves| moves.iter().map(pair)));
        }
        let mut lines = Vec::new();
        for moves in games {
            serde_json::to_writer(&mut lines, moves).expect("moves are plain data");
            lines.push(b'\n');
        }
        lines
    }

    fn weight(&self, index: usize) -> usize {
        self.get(index).moves.len()
    }
}
