//! LeetCode 348: an object that is told each move, and says who has won. The library sets the same
//! test set, in `grade`.

mod cost;
mod growth;

use std::io;
use std::ops::Range;

use super::{Candidate, Checker, Evidence, Function, Problem, Runnable, Selection, Settings};
use crate::app::check::driver_protocol::{self, Pace};
use crate::app::check::findings::{Details, Findings};
use crate::app::check::languages::{Listing, Signature};
use crate::app::check::process::Protocol;
use crate::app::check::runner::{Inputs, Runner};
use crate::app::check::source::{Definition, plain};
use crate::grade::{Coverage, EXAMPLE, GameSet, MoveTests, Status};
use crate::support::text::listed;

pub static PROBLEM: Problem = Problem {
    names: &["348"],
    title: "LeetCode, Design Tic-Tac-Toe",
    function: Some(Function {
        name: "move",
        signature: Signature::method("TicTacToe"),
        candidates,
    }),
    has_board: |rules| {
        [rules.rows(), rules.cols()] == [rules.k(); 2] && (2..=100).contains(&rules.k())
    },
    checker,
    ..Problem::USUAL
};

pub(super) fn candidates(listing: &Listing) -> Vec<Candidate> {
    let names = ["move", "makeamove", "makemove", "tictactoemove"];
    let methods = listing.definitions(|name| names.contains(&name)).into_iter();
    methods.filter_map(|method| candidate(listing, method)).collect()
}

/// A `method` counts if it takes three arguments, and its class is named for the problem or it
/// takes a `player`.
fn candidate(listing: &Listing, method: Definition) -> Option<Candidate> {
    // C has no classes, and passes the object first.
    let arguments = if plain(&method.name) == "tictactoemove" { 4 } else { 3 };
    if method.parameters.len() != arguments {
        return None;
    }
    let class = method.classes.last().map_or("", String::as_str);
    let full_name = plain(&format!("{class}{}", method.name));
    let evidence = if ["tictactoe", "solution", "348"].iter().any(|word| full_name.contains(word)) {
        Evidence::of_the_games_name(listing)
    } else if method.has_parameter_with("player") {
        Evidence::SimilarName
    } else {
        return None;
    };
    Some(Candidate { definition: method, evidence })
}

struct DesignChecker {
    tests: MoveTests,
    /// Whether it is a full run, which also measures the cost of a move.
    is_full: bool,
}

fn checker(settings: &Settings) -> Result<Box<dyn Checker>, String> {
    let tests = match &settings.inputs {
        Selection::All => MoveTests::full((settings.seed)()),
        Selection::Quick => MoveTests::quick((settings.seed)()),
        Selection::Cases(cases) => MoveTests::of(&GameSet::of_cases(cases)),
        Selection::One(given) => MoveTests(given.alone()?),
    };
    Ok(Box::new(DesignChecker { tests, is_full: matches!(settings.inputs, Selection::All) }))
}

impl Checker for DesignChecker {
    fn judge(&self, Runnable { runner, .. }: &Runnable) -> io::Result<Findings> {
        let Self { tests, is_full } = self;
        let mut findings = runner.judge(tests, tests.0.find(&EXAMPLE))?;
        if *is_full {
            if findings.report.status == Status::Accepted {
                self.measure_cost(runner, &mut findings)?;
            } else {
                findings.details = Details::Untimed { cost: () };
            }
        }
        if tests.0.coverage == Coverage::Sampled && findings.ns_per_game.is_some() {
            let sizes = tests.0.boards().map(|(rules, _)| rules.k()).filter(|&n| !is_full || n > 3);
            let all =
                if *is_full { "Played every move of every position for n = 2 and 3. " } else { "" };
            findings.notes.push(format!("{all}Sampled n = {}.", listed(sizes)));
        }
        Ok(findings)
    }

    fn inputs_to_time(&self) -> Option<&dyn Inputs> {
        Some(&self.tests)
    }

    fn measure_cost(&self, runner: &Runner, findings: &mut Findings) -> io::Result<()> {
        findings.details = Details::Cost(cost::measure(*runner));
        Ok(())
    }
}

impl Inputs for MoveTests {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn write(&self, indices: Range<usize>, _: Protocol) -> Vec<u8> {
        let pace = if indices.len() == 1 { Pace::Stepped } else { Pace::Batched };
        let games = indices.map(|index| {
            let calls = self.turns(index).map(|(at, by)| [at.row as u8, at.col as u8, by.number()]);
            (self.0.get(index).rules.k() as u8, calls)
        });
        driver_protocol::objects(pace, games)
    }

    /// A move may well cost a scan of its lines.
    fn weight(&self, index: usize) -> usize {
        let game = self.0.get(index);
        game.moves.len() * game.rules.k()
    }
}
