//! The project from CS50's AI course: a Python module of seven functions.

mod course;

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::time::Duration;
use std::{io, thread};

use super::{Candidate, Checker, Evidence, Function, Problem, Runnable, bot};
use crate::app::check::driver_protocol::{Gives, Takes};
use crate::app::check::findings::{
    BotResult, CourseResult, Details, Findings, FunctionResult, Scores, WrongCall,
};
use crate::app::check::languages::{Adapter, Listing, Signature};
use crate::app::check::problems::bot_play::{self, MovesByBoard, Record};
use crate::app::check::runner::Runner;
use crate::game::{Board, Move, Player};
use crate::grade::{Positions, Status};
use crate::support::text::{counted, grouped};
use course::{CourseCall, CourseCalls, FUNCTIONS};

pub static PROBLEM: Problem = Problem {
    names: &["cs50"],
    title: "CS50's Introduction to AI, Tic-Tac-Toe",
    function: Some(Function {
        name: "minimax",
        signature: Signature {
            adapter: Some(Adapter::in_python(include_str!("adapter.py"))),
            ..Signature::function(Takes::Texts, Gives::Text)
        },
        candidates,
    }),
    // With no pruning, the empty board takes about 6 s on a quick machine.
    time_limit: Duration::from_secs(60),
    checker: |settings| {
        Ok(Box::new(CourseChecker { is_quick: bot::is_quick(settings)?, side: settings.side }))
    },
    ..Problem::USUAL
};

/// The module has all of the functions, or lacks just one.
fn candidates(listing: &Listing) -> Vec<Candidate> {
    let mut found = listing.definitions(|name| FUNCTIONS.contains(&name));
    found.retain(|function| function.scopes().is_empty());
    let names = BTreeSet::from_iter(found.iter().map(|function| &function.name));
    if names.len() + 1 < FUNCTIONS.len() {
        return Vec::new();
    }
    let main = found.into_iter().max_by_key(|function| function.name == "minimax");
    Vec::from_iter(main.map(|definition| Candidate { definition, evidence: Evidence::OwnName }))
}

struct CourseChecker {
    is_quick: bool,
    side: Option<Player>,
}

/// How one function did. A board is known by the moves that reach it.
#[derive(Default)]
struct Grade<'a> {
    boards: BTreeSet<&'a [Move]>,
    failed: BTreeSet<&'a [Move]>,
    /// The first call that went wrong, what was expected, and what it gave.
    first: Option<(CourseCall<'a>, String, String)>,
}

/// How each of the seven functions did.
struct Grades<'a>([(&'static str, Grade<'a>); 7]);

/// The report on a module that crashed or passed a limit, unless it could not even start.
type Halted = Box<io::Result<Findings>>;

impl Checker for CourseChecker {
    fn judge(&self, runnable: &Runnable) -> io::Result<Findings> {
        self.grade(runnable).or_else(|halted| *halted)
    }
}

impl CourseChecker {
    /// Makes every call that the course defines, and then plays against `minimax`.
    fn grade(&self, runnable: &Runnable) -> Result<Findings, Halted> {
        let positions = Positions::a_game_each();
        let mut grades = Grades(FUNCTIONS.map(|function| (function, Grade::default())));
        let (mut moves, mut is_random) = (MovesByBoard::new(), false);
        for (call, answer) in ask_all(runnable.runner, CourseCalls::new(&positions, self.is_quick))?
        {
            grades.record(call, &answer);
            is_random |= call.add_moves(&answer, &mut moves);
        }

        let mut record = if self.is_quick {
            let Ok(record) =
                Record::of_boards(self.side, &mut moves, |_, _| Ok::<_, Infallible>(()));
            record
        } else {
            let by_board =
                BTreeMap::from_iter(positions.iter().map(|game| (Board::from(game), game)));
            bot_play::play_every_line(runnable, self.side, moves, |runner, games, moves| {
                let calls = games.iter().map(|&game| CourseCall::minimax(by_board[&game.into()]));
                for (call, answer) in ask_all(runner, CourseCalls(calls.collect()))? {
                    grades.record(call, &answer);
                    is_random |= call.add_moves(&answer, moves);
                }
                Ok::<_, Halted>(())
            })?
        };
        record.is_random |= is_random;
        let is_steady = !record.is_random && record.may_be_random.is_none();
        let survey = record.survey();
        let mut play =
            survey.findings(|moves| format!("play squares {}", bot_play::squares(moves)));
        let mut bot = survey.result();
        if self.is_quick {
            (play.headline, play.body) = (None, String::new());
            bot.play = Scores::default();
        }
        Ok(report(&grades.0, play, bot, is_steady && !self.is_quick))
    }
}

/// Each of `calls` with its answer.
///
/// `minimax` on the empty board is a quarter of all the work. In a process of its own, it leaves the
/// rest to be shared evenly.
fn ask_all<'a>(
    runner: Runner,
    mut calls: CourseCalls<'a>,
) -> Result<Vec<(CourseCall<'a>, String)>, Halted> {
    let is_opening = |call: &CourseCall| call.function == "minimax" && call.game.moves().is_empty();
    let apart = calls.0.extract_if(.., |call| runner.limits.jobs > 1 && is_opening(call));
    let opening = CourseCalls(apart.collect());
    let (rest, opening) = thread::scope(|scope| {
        let opening = scope.spawn(|| ask(runner, &opening));
        (ask(runner, &calls), opening.join().expect("asking does not panic"))
    });
    let rest = rest?;
    Ok([opening?, rest].concat())
}

fn ask<'a>(
    runner: Runner,
    calls: &CourseCalls<'a>,
) -> Result<Vec<(CourseCall<'a>, String)>, Halted> {
    let mut answered = Vec::new();
    let asked = runner.ask(calls, |block| {
        answered.extend(block.iter().map(|(index, answer)| (calls.0[index], answer.to_owned())));
        true
    });
    let call = |index: usize| (calls.0[index].game.clone(), format!("In {}", calls.0[index]));
    asked.map(|()| answered).map_err(|halt| bot_play::halted(halt, runner.limits, call).into())
}

/// Puts the `grades` ahead of the findings on its `play`.
fn report(
    grades: &[(&'static str, Grade); 7],
    mut play: Findings,
    bot: BotResult,
    exhaustive: bool,
) -> Findings {
    let mut lines =
        Vec::from_iter(grades.iter().map(|(name, grade)| format!("{name:9}{}\n", grade.line())));
    let wrong =
        Vec::from_iter(grades.iter().map(|(_, grade)| grade).filter(|grade| grade.first.is_some()));
    if !wrong.is_empty() {
        let headline = format!("Wrong answer: {} of 7 functions", wrong.len());
        lines.extend(play.headline.replace(headline).map(|of_play| of_play + "\n"));
        play.report.status = Status::WrongAnswer;
    }
    play.body.insert_str(0, &lines.concat());
    play.report.noun = "board";
    play.report.games = grades.iter().map(|(_, grade)| grade.boards.len()).max().unwrap_or(0);
    play.report.failed = BTreeSet::from_iter(wrong.iter().flat_map(|grade| &grade.failed)).len();
    play.report.exhaustive = exhaustive;

    let functions = Vec::from_iter(grades.iter().map(|(name, grade)| FunctionResult {
        name,
        boards: grade.boards.len(),
        failed: grade.failed.len(),
        counterexample: grade.wrong_call(),
    }));
    let smallest =
        wrong.iter().min_by_key(|grade| grade.failed.iter().map(|moves| moves.len()).min());
    let counterexample = smallest.and_then(|grade| grade.wrong_call());
    play.details = Details::Course(CourseResult { bot, functions, counterexample });
    play
}

impl<'a> Grades<'a> {
    fn record(&mut self, call: CourseCall<'a>, answer: &str) {
        let grade = self.0.iter_mut().find(|(function, _)| *function == call.function);
        grade.expect("each function has a grade").1.record(call, answer);
    }
}

impl<'a> Grade<'a> {
    fn record(&mut self, call: CourseCall<'a>, answer: &str) {
        self.boards.insert(call.game.moves());
        if let Some((expected, got)) = call.mark(answer) {
            self.failed.insert(call.game.moves());
            self.first.get_or_insert_with(|| (call, expected, got.to_owned()));
        }
    }

    fn line(&self) -> String {
        let boards = counted(self.boards.len(), "board");
        let Some((call, expected, got)) = &self.first else { return format!("right on {boards}") };
        let failed = grouped(self.failed.len());
        format!("wrong on {failed} of {boards}. {call}: expected {expected}, got {got}")
    }

    fn wrong_call(&self) -> Option<WrongCall> {
        let (call, expected, got) = self.first.clone()?;
        let CourseCall { function, action, .. } = call;
        Some(WrongCall { function, board: call.rows(), action, expected, got })
    }
}
