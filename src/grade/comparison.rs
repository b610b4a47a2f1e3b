//! Solutions side by side, as `ttt compare` and `cargo test` show them.

use std::fmt::Display;
use std::hint::black_box;
use std::time::{Duration, Instant};

use super::timing::{Estimate, Round, Schedule};
use super::{GameSet, Report, Status};
use crate::game::Rules;
use crate::judge::Solution;
use crate::support::text::{self, counted, grouped};

const SCHEDULE: Schedule =
    Schedule { rounds: 49, least_rounds: 1, time: Duration::from_millis(400) };

/// Solutions on one set of games.
pub(crate) struct Comparison {
    pub title: String,
    pub games: usize,
    pub rows: Vec<Row>,
}

/// How one solution did.
pub(crate) struct Row {
    pub name: String,
    pub report: Report,
    /// Unless it panicked or was skipped.
    pub ns_per_game: Option<f64>,
    /// How many case files' cases it passed, and of how many, if it was tried on them too.
    pub cases: Option<(usize, usize)>,
    /// How the time of a move grows with the board, if that was measured.
    pub cost: Option<String>,
}

impl Row {
    /// The verdict on the games, unless only a case was failed.
    fn status(&self) -> Status {
        match (self.report.status, self.cases) {
            (Status::Accepted, Some((passed, tried))) if passed < tried => Status::WrongAnswer,
            (status, _) => status,
        }
    }
}

impl Comparison {
    /// Times each of the `graded` solutions on `games`, for which it got its report.
    pub fn timed(title: String, games: &GameSet, graded: Vec<(Solution, Report)>) -> Self {
        let times = SCHEDULE.measure(graded.len(), |index| {
            let (solution, report) = &graded[index];
            matches!(report.status, Status::Accepted | Status::WrongAnswer)
                .then(|| Round::new(pass(solution, games), Duration::ZERO, report.games))
        });
        let rows = graded.into_iter().zip(times).map(|((solution, report), time)| Row {
            name: solution.name().to_owned(),
            report,
            ns_per_game: time.map(Estimate::ns),
            cases: None,
            cost: None,
        });
        Self { title, games: games.len(), rows: rows.collect() }
    }

    /// The table under its title. `paint` may colour a result by its status.
    pub fn table<T: Display>(&self, paint: impl Fn(Status, String) -> T) -> String {
        // Times over different games make no ratio.
        let comparable = |row: &Row| row.ns_per_game.filter(|_| row.report.games == self.games);
        // It is easy to be quick and wrong, so the ratios are to a right solution if there is one.
        let rank = |row: &Row| Some((row.status() != Status::Accepted, comparable(row)?));
        let best = self.rows.iter().filter_map(rank).reduce(|a, b| if b < a { b } else { a });
        let ratio = |row: &Row| Some(format!("{:.1}x", comparable(row)? / best?.1));
        let has_costs = self.rows.iter().any(|row| row.cost.is_some());

        let mut header = vec!["solution", "result"];
        header.extend(self.rows.iter().any(|row| row.cases.is_some()).then_some("cases passed"));
        header.extend(["games", "failed", "time a game", "ratio"]);
        header.extend(has_costs.then_some("a move"));
        let mut table = vec![Vec::from_iter(header.into_iter().map(String::from))];
        for row @ Row { name, report, ns_per_game, cases, cost } in &self.rows {
            let result = match (ns_per_game, self.games - report.games) {
                (Some(_), skipped @ 1..) => format!("{} ({skipped} skipped)", row.status()),
                _ => row.status().to_string(),
            };
            let mut cells = vec![name.clone(), paint(row.status(), result).to_string()];
            cells.extend(cases.map(|(passed, tried)| format!("{passed} of {tried}")));
            cells.extend([
                grouped(report.games),
                grouped(report.failed),
                ns_per_game.map_or("-".into(), text::time),
                ratio(row).unwrap_or("-".into()),
            ]);
            cells.extend(has_costs.then(|| cost.clone().unwrap_or("-".into())));
            table.push(cells);
        }
        format!("{}: {}\n\n{}", counted(self.games, "game"), self.title, text::table(&table, 2))
    }
}

/// The time that fresh instances of `solution` take over all of `games` that it supports.
fn pass(solution: &Solution, games: &GameSet) -> Duration {
    let boards = games.boards().filter_map(|(rules, indices)| {
        let judge = solution.judge(rules).ok()?;
        let started = Instant::now();
        for index in indices {
            black_box(judge.verdict(black_box(games.get(index).moves)));
        }
        Some(started.elapsed())
    });
    boards.sum()
}

/// The table that ends `cargo test`. Each solution comes with its report on 3x3, and with how many
/// cases it passed of how many.
pub fn table_of_solutions(
    graded: impl IntoIterator<Item = (Solution, Report, (usize, usize))>,
) -> String {
    let (graded, cases): (_, Vec<_>) =
        graded.into_iter().map(|(solution, report, cases)| ((solution, report), cases)).unzip();
    let title = format!("every legal game on {}", Rules::CLASSIC);
    let mut comparison = Comparison::timed(title, &GameSet::for_board(Rules::CLASSIC, 0), graded);
    for (row, cases) in comparison.rows.iter_mut().zip(cases) {
        row.cases = Some(cases);
    }
    comparison.table(|_, result| result)
}
