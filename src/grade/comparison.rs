//! Solutions side by side, as `ttt compare` and `cargo test` show them.

use std::fmt::Display;

use super::{GameSet, Report, Status, total_time};
use crate::game::Rules;
use crate::judge::Solution;
use crate::support::text::{self, counted, grouped};

/// Solutions on one set of games.
pub(crate) struct Comparison {
    pub title: String,
    pub games: usize,
    pub rows: Vec<Row>,
}

/// How one solution did.
pub(crate) struct Row {
    pub name: &'static str,
    pub report: Report,
    /// Unless it panicked or was skipped.
    pub ns_per_game: Option<f64>,
    /// How many case files' cases it passed, and of how many, if it was tried on them too.
    cases: Option<(usize, usize)>,
}

impl Row {
    /// Times `solution` on `games`, for which it got `report`.
    pub fn timed(solution: &Solution, report: Report, games: &GameSet) -> Self {
        let ns_per_game = matches!(report.status, Status::Accepted | Status::WrongAnswer)
            .then(|| total_time(solution, games).as_nanos() as f64 / report.games as f64);
        Self { name: solution.name(), report, ns_per_game, cases: None }
    }

    /// The verdict on the games, unless only a case was failed.
    fn status(&self) -> Status {
        match (self.report.status, self.cases) {
            (Status::Accepted, Some((passed, tried))) if passed < tried => Status::WrongAnswer,
            (status, _) => status,
        }
    }
}

impl Comparison {
    /// The table under its title. `paint` may colour a result by its status.
    pub fn table<T: Display>(&self, paint: impl Fn(Status, String) -> T) -> String {
        // Times over different games make no ratio.
        let comparable = |row: &Row| row.ns_per_game.filter(|_| row.report.games == self.games);
        let fastest = self.rows.iter().filter_map(comparable).fold(f64::INFINITY, f64::min);

        let mut header = vec!["solution", "result"];
        header.extend(self.rows.iter().any(|row| row.cases.is_some()).then_some("cases passed"));
        header.extend(["games", "failed", "time a game", "ratio"]);
        let mut table = vec![Vec::from_iter(header.into_iter().map(String::from))];
        for row @ Row { name, report, ns_per_game, cases } in &self.rows {
            let result = match (ns_per_game, self.games - report.games) {
                (Some(_), skipped @ 1..) => format!("{} ({skipped} skipped)", row.status()),
                _ => row.status().to_string(),
            };
            let mut cells = vec![name.to_string(), paint(row.status(), result).to_string()];
            cells.extend(cases.map(|(passed, tried)| format!("{passed} of {tried}")));
            cells.extend([
                grouped(report.games),
                grouped(report.failed),
                ns_per_game.map_or("-".into(), text::time),
                comparable(row).map_or("-".into(), |ns| format!("{:.1}x", ns / fastest)),
            ]);
            table.push(cells);
        }
        format!("{}: {}\n\n{}", counted(self.games, "game"), self.title, text::table(&table, 2))
    }
}

/// The table that ends `cargo test`. Each solution comes with its report on 3x3, and with how many
/// cases it passed of how many.
pub fn table_of_solutions(
    graded: impl IntoIterator<Item = (Solution, Report, (usize, usize))>,
) -> String {
    let games = GameSet::for_board(Rules::CLASSIC, 0);
    let rows = graded.into_iter().map(|(solution, report, cases)| Row {
        cases: Some(cases),
        ..Row::timed(&solution, report, &games)
    });
    let title = format!("every legal game on {}", Rules::CLASSIC);
    Comparison { title, games: games.len(), rows: rows.collect() }.table(|_, result| result)
}
