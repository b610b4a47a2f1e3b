//! All the rows together: as a table, as JUnit XML and as CSV.

use anyhow::Result;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::report::Row;
use crate::app::check::findings::{Criterion, Findings, Grade};
use crate::app::cli::output;
use crate::grade::Status;
use crate::support::text::{grouped, listed, printable};

/// A line for each row, and a count of each status.
pub fn table(rows: &[Row]) -> String {
    let header = ["file", "language", "problem", "status", "games", "failed", "time a game"];
    let student = rows.iter().any(|row| row.student.is_some()).then_some(STUDENT);
    let mut table = vec![student.into_iter().chain(header).map(String::from).collect()];
    let on_one_line = |name: &String| printable(name).replace('\n', "\\n");
    for row in rows {
        let Row { language, problem, findings: Findings { report, ns_per_game, .. }, .. } = row;
        let cells = [
            Some(on_one_line(&row.name)),
            language.map(|language| language.title.to_owned()),
            problem.map(|problem| problem.name().to_string()),
            Some(output::painted(report.status, report.status) + &unjudged(row)),
            (report.games > 0).then(|| grouped(report.games)),
            (report.games > 0).then(|| grouped(report.failed)),
            ns_per_game.map(output::time),
        ];
        let cells = cells.map(|cell| cell.unwrap_or("-".to_owned()));
        table.push(row.student.iter().map(on_one_line).chain(cells).collect());
    }
    format!("{}\n\n{}", output::table(&table, 4 + student.iter().len()), totals(rows))
}

/// What an accepted game was not seen to do, to follow its status.
fn unjudged(row: &Row) -> String {
    let unknown =
        Criterion::ALL.into_iter().filter(|&it| row.findings.grade(it) == Some(Grade::Unknown));
    match Vec::from_iter(unknown.map(Criterion::name)).join(", ") {
        names if names.is_empty() || row.status() != Status::Accepted => String::new(),
        names => format!(" (unknown: {names})"),
    }
}

/// How many were accepted, and how many have each other status.
fn totals(rows: &[Row]) -> String {
    let mut statuses = Vec::from_iter(rows.iter().map(Row::status));
    statuses.retain(|&status| status != Status::Accepted);
    statuses.sort_by_key(|&status| status as u8);
    let others =
        listed(statuses.chunk_by(Status::eq).map(|all| format!("{} {}", all.len(), all[0])));
    let totals = format!("{} of {} accepted; {others}", rows.len() - statuses.len(), rows.len());
    totals.trim_end_matches("; ").to_owned()
}

/// The JUnit report, with a test case for each row.
pub fn junit(rows: &[Row]) -> Result<Vec<u8>> {
    let mut suite = TestSuite::new("ttt check");
    suite.add_test_cases(rows.iter().map(test_case));
    Ok(quick_junit::Report::new("ttt").add_test_suite(suite).to_string()?.into_bytes())
}

fn test_case(row: &Row) -> TestCase {
    let mut status = match row.status() {
        Status::Accepted => TestCaseStatus::success(),
        Status::Skipped => TestCaseStatus::skipped(),
        Status::WrongAnswer => TestCaseStatus::non_success(NonSuccessKind::Failure),
        _ => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    status.set_type(row.status().to_string());
    status.set_message(row.headline()).set_description(xml(&row.details()));
    let mut case = TestCase::new(xml(&printable(&row.name)), status);
    case.set_classname("ttt check").set_time(row.time);
    case
}

/// `text` without the two characters that are no controls, and that XML still cannot hold.
fn xml(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

const STUDENT: &str = "student";
const COLUMNS: [&str; 8] =
    ["file", "language", "problem", "status", "games", "failed", "ns_per_game", "details"];

fn columns() -> impl Iterator<Item = &'static str> {
    COLUMNS.into_iter().chain(Criterion::ALL.map(Criterion::name))
}

/// Whether `line` heads a sheet of ours. One that has a column of somebody's own does not.
pub fn is_csv_header(line: &str) -> bool {
    let names = Vec::from_iter(line.split(',').skip_while(|name| *name == STUDENT));
    names.starts_with(&COLUMNS[..4]) && names.iter().all(|name| columns().any(|it| it == *name))
}

/// The rows for a spreadsheet.
pub fn csv(rows: &[Row]) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let student = rows.iter().any(|row| row.student.is_some()).then_some(STUDENT);
    csv.write_record(student.into_iter().chain(columns()))?;
    for row in rows {
        let Findings { report, ns_per_game, .. } = &row.findings;
        let cells = [
            Some(printable(&row.name)),
            row.language.map(|language| language.id.to_owned()),
            row.problem.map(|problem| problem.name().to_owned()),
            Some(report.status.to_string()),
            (report.games > 0).then(|| report.games.to_string()),
            (report.games > 0).then(|| report.failed.to_string()),
            ns_per_game.map(|ns| ns.round().to_string()),
            Some(row.details().trim_end().to_owned()),
        ];
        let student = row.student.iter().map(|student| printable(student));
        let grades = Criterion::ALL.map(|it| row.findings.grade(it).map(|it| it.name().to_owned()));
        let cells = cells.into_iter().chain(grades).map(Option::unwrap_or_default);
        csv.write_record(student.chain(cells).map(as_text))?;
    }
    Ok(csv.into_inner()?)
}

/// `cell` with an apostrophe in front, if a spreadsheet would else take it for a formula.
fn as_text(cell: String) -> String {
    let is_formula = cell.starts_with('\t') || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{cell}") } else { cell }
}
