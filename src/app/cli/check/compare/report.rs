//! The table of the user's own solutions, and the same as JSON.

use anyhow::Result;
use serde_json::{Value, json};

use super::Judged;
use crate::app::check::findings::{Cost, Details};
use crate::app::check::timing::{Estimate, ties};
use crate::app::cli::output;
use crate::grade::Status;
use crate::grade::comparison::{self, Comparison};
use crate::support::text::{grouped, listed, printable};

/// Prints how `all` did. They were timed on a `sample` of the inputs, if on any.
pub fn print(all: &[Judged], sample: Option<usize>, as_json: bool) -> Result<()> {
    let printed = match as_json {
        true => output::json(&json(all, sample)),
        false => output::say(text(all, sample)),
    };
    for judged in all.iter().filter(|judged| judged.row.status() == Status::Skipped) {
        let reason = judged.row.findings.report.message.as_deref().unwrap_or_default();
        output::error(format_args!("{}: {reason}", judged.label()));
    }
    printed
}

fn text(all: &[Judged], sample: Option<usize>) -> String {
    let rows = all.iter().map(|judged| comparison::Row {
        name: name(judged),
        report: judged.row.findings.report.clone(),
        ns_per_game: judged.time.map(Estimate::ns),
        cases: None,
        cost: cost(judged),
    });
    let comparison = Comparison { title: title(all), games: games(all), rows: rows.collect() };
    let mut paragraphs = vec![comparison.table(output::painted), remarks(all, sample).join("\n")];
    let failed = all
        .iter()
        .filter(|judged| !matches!(judged.row.status(), Status::Accepted | Status::Skipped));
    paragraphs.extend(failed.map(|judged| format!("{}\n{}", name(judged), judged.row.text())));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    Vec::from_iter(paragraphs.iter().map(|paragraph| paragraph.trim_end())).join("\n\n")
}

/// What a reader must know of the times.
fn remarks(all: &[Judged], sample: Option<usize>) -> Vec<String> {
    let Some(sample) = sample else { return Vec::new() };
    let mut remarks = vec![format!(
        "Timed in turns, on {} of them a round, less the driver's overhead.",
        grouped(sample)
    )];
    for tie in tied(all) {
        remarks.push(format!("Too close to tell apart: {}.", listed(tie.into_iter().map(name))));
    }
    let mut name_those = |remark: &str, applies: fn(&Judged) -> bool| {
        let names = listed(all.iter().filter(|judged| applies(judged)).map(name));
        remarks.extend((!names.is_empty()).then(|| format!("{remark}: {names}.")));
    };
    name_those("Too quick to measure, so the time shown is the most that it can be", |judged| {
        judged.time.is_some_and(Estimate::is_lost_in_noise)
    });
    name_those("Started anew for each input, which is part of the time", |judged| {
        judged.is_started_anew
    });
    name_those("Not timed, since it failed when it was run again", |judged| {
        judged.submission.is_some() && judged.time.is_none()
    });
    remarks
}

fn json(all: &[Judged], sample: Option<usize>) -> Value {
    let tenths = |ns: f64| (ns * 10.0).round() / 10.0;
    let solutions = all.iter().map(|judged @ Judged { row, time, .. }| {
        let mut json = row.json();
        json["name"] = json!(judged.label());
        json["ns_per_game"] = json!(time.map(|time| tenths(time.ns())));
        json["ns_range"] = json!(time.map(|time| [time.low, time.high].map(tenths)));
        json
    });
    let names = |tie: Vec<&Judged>| Vec::from_iter(tie.iter().map(|judged| judged.label()));
    json!({
        "problem": all.iter().find_map(|judged| judged.row.problem).map(|problem| problem.json()),
        "games": games(all),
        "exhaustive": all.iter().any(|judged| judged.row.findings.report.exhaustive),
        "description": title(all),
        "timed": sample,
        "solutions": Vec::from_iter(solutions),
        "ties": Vec::from_iter(tied(all).into_iter().map(names)),
    })
}

fn name(judged: &Judged) -> String {
    printable(&judged.label()).replace('\n', "\\n")
}

/// The cost of a move, where that was measured. The timings may not have settled it.
fn cost(judged: &Judged) -> Option<String> {
    match &judged.row.findings.details {
        Details::Cost(Cost { growth: Some(growth), .. }) => Some(<&str>::from(*growth).to_owned()),
        Details::Cost(_) | Details::Untimed { .. } => Some("-".to_owned()),
        _ => None,
    }
}

fn title(all: &[Judged]) -> String {
    let problem = all.iter().find_map(|judged| judged.row.problem);
    problem.map_or("no problem was found".to_owned(), |problem| {
        format!("problem {} ({})", problem.name(), problem.title)
    })
}

/// The most that any was judged on. A crash ends a run early.
fn games(all: &[Judged]) -> usize {
    all.iter().map(|judged| judged.row.findings.report.games).max().unwrap_or(0)
}

/// The groups that cannot be told apart.
fn tied(all: &[Judged]) -> Vec<Vec<&Judged>> {
    let groups = ties(&Vec::from_iter(all.iter().map(|judged| judged.time)));
    groups.iter().map(|places| places.iter().map(|&place| &all[place]).collect()).collect()
}
