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
    /// Times `solution` on `games`, for which it got `report`.
    pub fn timed(solution: &Solution, report: Report, games: &GameSet) -> Self {
        let ns_per_game = matches!(report.status, Status::Accepted | Status::WrongAnswer)
            .then(|| total_time(solution, games).as_nanos() as f64 / report.games as f64);
        Self { name: solution.name().to_owned(), report, ns_per_game, cases: None, cost: None }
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
