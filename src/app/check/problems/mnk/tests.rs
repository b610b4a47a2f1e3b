//! The scripts are proved by the wrong classes that they fail. The class here shares no code with
//! the referee.

use std::collections::HashSet;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use pretty_assertions::assert_eq;
use rand::prelude::*;

use super::*;
use crate::app::check::process::{Executor, Limits, Process, Protocol, Response, Stop};
use crate::game::{Board, Game};

type Square = (i32, i32);

const WAYS: [Square; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Refusal {
    Taken,
    OffBoard,
    Over,
    NothingToUndo,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Bug {
    #[default]
    None,
    // Which moves it takes.
    NegativeCountsFromTheEnd,
    AllowsOnePast(Square),
    ChecksOnlyTheJoinedIndex,
    SquareIsAByte,
    Allows(Refusal),
    // What a refusal changes.
    PassesTheTurn(Refusal),
    CountsAMove(Refusal),
    GoesInTheHistory(Refusal),
    Overwrites(Refusal),
    // Lines.
    WantsExactlyK,
    WantsAtMostOneOver,
    Misses(Square),
    LooksOneWay(Square),
    MissesTheGapAt(Square, i32),
    StopsBeforeTheEdge(Square, Square),
    RunsRoundTheEdge(Square),
    CountsOverAHole(Square),
    OnlyLongDiagonals,
    LooksNoFurtherThan(i32),
    KIsAtMostTheShorterSide,
    ColumnsWrapAt(i32),
    RowsWrapAt(i32),
    // Draws.
    FullAtRowsSquared,
    DrawBeforeWin,
    CountIsAByte,
    // Undo.
    UndoKeeps(&'static str),
    UndoKeepsTheEnd,
    UndoKeepsTheTurn,
    UndoKeepsTheCount,
    UndoKeepsTheMark,
    RemembersOnly(usize),
    NoUndo,
    // A second game.
    NewKeepsTheTurn,
    NewKeepsTheHistory,
    NewKeepsTheMarks,
    // Faults.
    CrashesOn(Refusal),
    HangsOn(Refusal),
    QuitsAfterAWin,
}

#[derive(Default)]
struct Class {
    bug: Bug,
    size: Square,
    k: i32,
    marks: Vec<Option<bool>>,
    history: Vec<Square>,
    count: i32,
    is_b_to_move: bool,
    end: Option<&'static str>,
    stop: Option<Stop>,
}

impl Class {
    fn with(bug: Bug) -> Self {
        Self { bug, ..Self::default() }
    }

    fn has(&self, bug: Bug) -> bool {
        self.bug == bug
    }

    fn answer(&mut self, command: Command) -> &'static str {
        if self.has(Bug::QuitsAfterAWin) && self.end == Some("A") {
            self.stop = Some(Stop::Exited(ExitStatus::from_raw(0)));
        }
        match command {
            Command::New(rules) => self.start(rules),
            Command::Move(cell) => self.play((cell.row, cell.col)),
            Command::Undo => self.undo(),
        }
    }

    fn start(&mut self, rules: Rules) -> &'static str {
        (self.size, self.k) = ((rules.rows() as i32, rules.cols() as i32), rules.k() as i32);
        if self.has(Bug::KIsAtMostTheShorterSide) {
            self.k = self.k.min(self.size.0).min(self.size.1);
        }
        if !self.has(Bug::NewKeepsTheMarks) {
            self.marks.clear();
        }
        self.marks.resize(rules.area(), None);
        if !self.has(Bug::NewKeepsTheHistory) {
            self.history.clear();
        }
        self.is_b_to_move &= self.has(Bug::NewKeepsTheTurn);
        (self.count, self.end) = (0, None);
        "ok"
    }

    fn contains(&self, (row, col): Square) -> bool {
        (0..self.size.0).contains(&row) && (0..self.size.1).contains(&col)
    }

    fn slot(&self, (row, col): Square) -> usize {
        let (row, col) = match self.bug {
            Bug::RowsWrapAt(most) => (row % most, col),
            Bug::ColumnsWrapAt(most) => (row, col % most),
            _ => (row, col),
        };
        (row * self.size.1 + col).rem_euclid(self.marks.len() as i32) as usize
    }

    fn is_playable(&self, (row, col): Square) -> bool {
        let (rows, cols) = self.size;
        self.contains((row, col))
            || match self.bug {
                Bug::NegativeCountsFromTheEnd => {
                    (-rows..rows).contains(&row) && (-cols..cols).contains(&col)
                }
                Bug::AllowsOnePast(way) => self.contains((row - way.0, col - way.1)),
                Bug::ChecksOnlyTheJoinedIndex => (0..rows * cols).contains(&(row * cols + col)),
                Bug::SquareIsAByte => self.contains((row as i8 as i32, col as i8 as i32)),
                _ => false,
            }
    }

    fn play(&mut self, square: Square) -> &'static str {
        let refusals = [
            (Refusal::Over, self.end.is_some()),
            (Refusal::OffBoard, !self.is_playable(square)),
            (Refusal::Taken, self.marks[self.slot(square)].is_some()),
        ];
        for (refusal, applies) in refusals {
            if applies && !self.has(Bug::Allows(refusal)) {
                return self.refuse(refusal, square);
            }
        }
        let slot = self.slot(square);
        self.marks[slot] = Some(self.is_b_to_move);
        self.history.push(square);
        if self.has(Bug::RemembersOnly(self.history.len() - 1)) {
            self.history.remove(0);
        }
        self.count += 1;
        let is_won = WAYS.into_iter().any(|way| self.wins(square, way));
        if is_won && !(self.is_full() && self.has(Bug::DrawBeforeWin)) {
            self.end = Some(if self.is_b_to_move { "B" } else { "A" });
        } else if self.is_full() {
            self.end = Some("Draw");
        }
        self.is_b_to_move ^= true;
        self.end.unwrap_or("Pending")
    }

    fn refuse(&mut self, refusal: Refusal, square: Square) -> &'static str {
        let slot = self.slot(square);
        match self.bug {
            Bug::PassesTheTurn(own) if own == refusal => self.is_b_to_move ^= true,
            Bug::CountsAMove(own) if own == refusal => self.count += 1,
            Bug::GoesInTheHistory(own) if own == refusal => self.history.push(square),
            Bug::Overwrites(own) if own == refusal => self.marks[slot] = Some(self.is_b_to_move),
            Bug::CrashesOn(own) if own == refusal => {
                self.stop = Some(Stop::Exited(ExitStatus::from_raw(1 << 8)));
            }
            Bug::HangsOn(own) if own == refusal => self.stop = Some(Stop::Time),
            _ => {}
        }
        "refused"
    }

    fn is_full(&self) -> bool {
        let (rows, cols) = self.size;
        let count = if self.has(Bug::CountIsAByte) { self.count % 256 } else { self.count };
        count == rows * if self.has(Bug::FullAtRowsSquared) { rows } else { cols }
    }

    fn wins(&self, square: Square, way: Square) -> bool {
        let [ahead, behind] = [1, -1].map(|sign| self.run(square, way, sign));
        let length = 1 + ahead + behind;
        let is_long = self.size.0 == self.size.1
            && [square.0, self.size.0 - 1 - square.0].contains(&square.1);
        length >= self.k
            && match self.bug {
                Bug::WantsExactlyK => length == self.k,
                Bug::WantsAtMostOneOver => length <= self.k + 1,
                Bug::Misses(own) => own != way,
                Bug::LooksOneWay(own) => own != way || 1 + ahead.max(behind) >= self.k,
                Bug::MissesTheGapAt(own, place) => own != way || behind != place || ahead == 0,
                Bug::OnlyLongDiagonals => way.0 * way.1 == 0 || is_long,
                Bug::LooksNoFurtherThan(most) => 1 + ahead.min(most) + behind.min(most) >= self.k,
                _ => true,
            }
    }

    /// How many of the mover's marks follow `from`, along `way` or against it.
    fn run(&self, from: Square, way: Square, sign: i32) -> i32 {
        let squares = (1..self.size.0.max(self.size.1))
            .map(|steps| (from.0 + sign * steps * way.0, from.1 + sign * steps * way.1));
        let is_seen = |&(row, col): &Square| match self.bug {
            Bug::RunsRoundTheEdge(own) if own == way => {
                (0..self.marks.len() as i32).contains(&(row * self.size.1 + col))
            }
            Bug::StopsBeforeTheEdge(own, edge) if own == way => {
                self.contains((row, col)) && self.contains((row + edge.0, col + edge.1))
            }
            _ => self.contains((row, col)),
        };
        let marks = squares.take_while(is_seen).map(|square| self.marks[self.slot(square)]);
        let marks = marks.filter(|mark| mark.is_some() || !self.has(Bug::CountsOverAHole(way)));
        marks.take_while(|&mark| mark == Some(self.is_b_to_move)).count() as i32
    }

    fn undo(&mut self) -> &'static str {
        if self.has(Bug::NoUndo) {
            return "unsupported";
        }
        let Some(square) = self.history.pop() else {
            let refusal = Refusal::NothingToUndo;
            return if self.has(Bug::Allows(refusal)) {
                "Pending"
            } else {
                self.refuse(refusal, (0, 0))
            };
        };
        let slot = self.slot(square);
        if !self.has(Bug::UndoKeepsTheMark) {
            self.marks[slot] = None;
        }
        self.count -= i32::from(!self.has(Bug::UndoKeepsTheCount));
        self.is_b_to_move ^= !self.has(Bug::UndoKeepsTheTurn);
        self.end =
            self.end.filter(|end| self.has(Bug::UndoKeeps(end)) || self.has(Bug::UndoKeepsTheEnd));
        "Pending"
    }
}

impl Executor for Bug {
    fn protocol(&self) -> Protocol {
        Protocol::Program { per_run: usize::MAX }
    }

    fn start<'a>(&self, _: u64, _: &'a AtomicBool) -> io::Result<Box<dyn Process + 'a>> {
        Ok(Box::new(Class::with(*self)))
    }
}

impl Process for Class {
    /// Like a program that buffers, it prints nothing if it meets a fault.
    fn ask(&mut self, request: &[u8], _: usize, _: Duration) -> Response {
        let mut answers = String::new();
        for line in str::from_utf8(request).unwrap().lines() {
            let answer = self.answer(line.parse().unwrap());
            match self.stop {
                Some(Stop::Exited(exit)) if exit.success() => break,
                Some(stop) => return Response { stop: Some(stop), ..Response::default() },
                None => answers.extend([answer, "\n"]),
            }
        }
        Response { answers, ..Response::default() }
    }
}

fn quick(seed: u64) -> ScriptSet {
    ScriptSet::new(plan::scripts(false, seed), Coverage::Sampled)
}

static QUICK: LazyLock<ScriptSet> = LazyLock::new(|| quick(0));

/// Those of `bugs` that pass every script of `set`. The class is made anew for each.
fn missed(set: &ScriptSet, mut bugs: Vec<Bug>) -> Vec<Bug> {
    // With sizes mixed, most bugs are soon out.
    let mut scripts = Vec::from_iter(&set.scripts);
    scripts.shuffle(&mut StdRng::seed_from_u64(0));
    for script in scripts {
        let steps = Vec::from_iter(script.commands().iter().copied().zip(script.answers()));
        bugs.retain(|&bug| {
            let mut class = Class::with(bug);
            steps.iter().all(|&(command, right)| class.answer(command) == right)
        });
    }
    bugs
}

fn judged(bug: Bug) -> Findings {
    let limits = Limits { time: Duration::from_secs(1), memory: 1, jobs: 1, per_case: false };
    judge(&Runner { executor: &bug, limits, progress: &|_| {} }, &QUICK).unwrap()
}

/// The bugs that show in a class that has no undo.
fn bugs_of_play() -> Vec<Bug> {
    use Bug::*;
    let edges = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    let mut bugs = vec![
        NegativeCountsFromTheEnd,
        ChecksOnlyTheJoinedIndex,
        SquareIsAByte,
        Allows(Refusal::Over),
        WantsExactlyK,
        WantsAtMostOneOver,
        OnlyLongDiagonals,
        KIsAtMostTheShorterSide,
        FullAtRowsSquared,
        DrawBeforeWin,
        CountIsAByte,
        NewKeepsTheTurn,
        NewKeepsTheMarks,
    ];
    bugs.extend(edges.map(AllowsOnePast));
    bugs.extend((1..10).map(LooksNoFurtherThan));
    bugs.extend([8, 16, 32, 64].into_iter().flat_map(|at| [RowsWrapAt(at), ColumnsWrapAt(at)]));
    for refusal in [Refusal::Taken, Refusal::OffBoard] {
        bugs.extend([Allows, PassesTheTurn, CountsAMove, Overwrites].map(|bug| bug(refusal)));
    }
    for way in WAYS {
        bugs.extend([Misses, LooksOneWay, CountsOverAHole].map(|bug| bug(way)));
        bugs.extend((way.1 != 0).then_some(RunsRoundTheEdge(way)));
        bugs.extend((1..10).map(|place| MissesTheGapAt(way, place)));
        bugs.extend(edges.map(|edge| StopsBeforeTheEdge(way, edge)));
    }
    bugs
}

fn bugs_of_undo() -> Vec<Bug> {
    use Bug::*;
    let mut bugs = vec![UndoKeepsTheTurn, UndoKeepsTheCount, UndoKeepsTheMark, NewKeepsTheHistory];
    bugs.extend(["A", "B", "Draw"].map(UndoKeeps));
    bugs.extend([1, 2, 9, 16, 64].map(RemembersOnly));
    bugs.extend([Refusal::Taken, Refusal::OffBoard, Refusal::Over].map(GoesInTheHistory));
    bugs.extend([PassesTheTurn, CountsAMove, Overwrites].map(|bug| bug(Refusal::Over)));
    bugs.extend([Allows, PassesTheTurn, CountsAMove].map(|bug| bug(Refusal::NothingToUndo)));
    bugs
}

fn assert_fails_every_wrong_class(set: &ScriptSet) {
    assert_eq!(missed(&set.without_undo(), bugs_of_play()), []);
    assert_eq!(missed(set, bugs_of_undo()), []);
}

#[test]
fn even_a_quick_run_fails_every_wrong_class() {
    assert_fails_every_wrong_class(&QUICK);
}

#[test]
#[ignore = "slow: ten more seeds"]
fn no_wrong_class_is_failed_by_luck() {
    (1..=10).for_each(|seed| assert_fails_every_wrong_class(&quick(seed)));
}

#[test]
fn a_right_class_passes_with_undo_and_without() {
    let (with, without) = (judged(Bug::None), judged(Bug::NoUndo));
    assert_eq!((with.report.status, with.notes), (Status::Accepted, vec![]));
    assert_eq!(without.report.status, Status::Accepted);
    assert_eq!(without.notes, ["It answers `undo` with `unsupported`, so undo was left out."]);
    assert!(without.report.games < with.report.games);
}

/// 3x3 has 5,478 positions, and 16,167 moves between them.
#[test]
#[ignore = "slow: all the scripts of a full run"]
fn a_full_run_makes_every_move_of_3x3_and_passes_a_right_class() {
    let set = ScriptSet::new(plan::scripts(true, 0), Coverage::Sampled);
    let mut made = HashSet::new();
    for script in set.without_undo().scripts {
        let mut game = Game::new(Rules::CLASSIC);
        for &command in script.commands() {
            if command.apply(&mut game) != script::REFUSED && game.rules() == Rules::CLASSIC {
                made.extend(game.moves().last().map(|&last| (Board::from(&game), last)));
            }
        }
    }
    assert_eq!(made.len(), 16_167);
    assert_eq!(missed(&set, vec![Bug::None]), [Bug::None]);
}

/// Asserts that `bug` gets `status` in so many commands, and that the report has `words`.
#[track_caller]
fn assert_found(bug: Bug, status: Status, commands: usize, words: &str) {
    let findings = judged(bug);
    let (report, script) = (&findings.report, failed_script(&findings).unwrap());
    assert_eq!((report.status, script.commands().len()), (status, commands), "{report}");
    assert!(report.to_string().contains(words) && findings.fails_alone, "{report}");
}

/// The lengths are the least possible. A run longer than k, for one, needs k = 2 and five moves.
#[test]
fn a_wrong_answer_comes_with_the_fewest_commands_and_what_the_failures_share() {
    for (bug, commands, words) in [
        (Bug::NegativeCountsFromTheEnd, 2, "is a move to a negative row or column"),
        (Bug::WantsExactlyK, 6, "tried that wins by a run longer than k, and no other"),
        (Bug::FullAtRowsSquared, 2, "is on a board that is not square"),
        (Bug::UndoKeepsTheEnd, 4, "comes after a win or a draw was taken back"),
        (Bug::PassesTheTurn(Refusal::OffBoard), 3, "comes after a refused move"),
        (Bug::Misses((1, -1)), 4, "tried that wins on an anti-diagonal alone, and no other"),
    ] {
        assert_found(bug, Status::WrongAnswer, commands, words);
    }
}

#[test]
fn what_leaks_into_a_second_game_is_shown_with_the_first() {
    assert_found(Bug::NewKeepsTheMarks, Status::WrongAnswer, 4, "`new` does not reset");
    assert_found(Bug::NewKeepsTheHistory, Status::WrongAnswer, 4, "`new` does not reset");
}

#[test]
fn a_fault_is_pinned_to_its_command() {
    assert_found(Bug::CrashesOn(Refusal::NothingToUndo), Status::RuntimeError, 2, "; undo\n");
    assert_found(Bug::CrashesOn(Refusal::OffBoard), Status::RuntimeError, 2, "; move -1 0\n");
    assert_found(Bug::HangsOn(Refusal::Over), Status::TimeLimit, 3, "more than 1 s");
    let quit = judged(Bug::QuitsAfterAWin).report;
    assert!(quit.to_string().contains("exited without answering"), "{quit}");
}

#[test]
fn only_a_failure_on_legal_moves_makes_a_case() {
    assert_eq!(judged(Bug::Misses((1, 1))).game.map(|game| game.moves().len()), Some(3));
    assert!(judged(Bug::Allows(Refusal::Taken)).game.is_none());
}

#[test]
fn a_script_is_read_as_it_is_written_and_a_bad_command_is_named() {
    let read = |text: &str| text.parse::<Script>().map(|script| script.to_string());
    assert_eq!(read(" new 2 3 3;move -1  0\nundo;").unwrap(), "new 2 3 3; move -1 0; undo");
    for (text, error) in [
        ("undo", "the first command must be `new`"),
        ("new 2 3 4", "command 1, `new 2 3 4`: k must be 1 to 3"),
        ("new 3 3 3; move 1 x", "command 2, `move 1 x`: `x` is not a number"),
        ("new 3 3 3; redo", "command 2, `redo`: it is none of"),
    ] {
        assert!(read(text).unwrap_err().starts_with(error), "{text}");
    }
}
