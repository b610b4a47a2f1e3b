//! Going through the files once, and printing what is found.

use anyhow::{Result, ensure};

use super::pipeline::Pipeline;
use super::report::Row;
use super::targets::{Target, targets};
use super::{Args, save, summary};
use crate::app::cli::{Exit, output};
use crate::grade::Status;
use crate::support::text::{listed, printable};

pub fn round(args: &Args) -> Result<Exit> {
    let targets = targets(args)?;
    let mut pipeline = Pipeline::new(args)?;
    let is_table = !matches!(targets[..], [Target { is_named: true, .. }]);
    let (mut rows, mut exit) = (Vec::new(), Exit::Yes);
    for target in &targets {
        let row = pipeline.check(target);
        if args.json {
            output::json(&row.json())?;
        }
        // A folder may well hold other code.
        if target.is_named || !row.is_empty {
            exit = exit.max(tell(args, &row, is_table)?).max(save(args, &row));
        } else if !args.json {
            output::say(printable(&format!("Skipped {}: {}", row.name, row.details().trim_end())))?;
        }
        rows.push(row);
    }
    if is_table && !args.json {
        output::say(summary::table(&rows))?;
    }
    if let Some(path) = &args.junit {
        summary::write_junit(&rows, path)?;
    }
    if let Some(path) = &args.csv {
        summary::write_csv(&rows, path)?;
    }
    let has_solution = rows.iter().any(|row| !row.is_empty);
    let folders =
        Vec::from_iter(targets.iter().flat_map(|it| &it.path).filter(|path| path.is_dir()));
    let names = listed(folders.iter().map(|folder| folder.display()));
    ensure!(folders.len() < targets.len(), "no source file was found in {names}");
    ensure!(has_solution || exit == Exit::Unable, "no file holds a solution");
    Ok(exit)
}

/// Prints what a table's line, or a line of JSON, does not say of `row`.
fn tell(args: &Args, row: &Row, is_table: bool) -> Result<Exit> {
    let is_accepted = row.status() == Status::Accepted;
    if row.status() == Status::Skipped {
        let reason = row.findings.report.message.as_deref().unwrap_or_default();
        output::error(format_args!("{}: {reason}", row.name));
        return Ok(Exit::Unable);
    } else if !args.json && !is_table {
        output::say(row.text())?;
    } else if !(args.json || is_accepted && row.findings.notes.is_empty()) {
        output::say(format_args!("{}\n{}\n", printable(&row.name), row.text()))?;
    }
    Ok(if is_accepted { Exit::Yes } else { Exit::No })
}

fn save(args: &Args, row: &Row) -> Exit {
    let Some(folder) = args.save.as_ref().filter(|_| row.again.is_some()) else { return Exit::Yes };
    match row.findings.game.as_ref().map(|game| save::save(row, game, folder)) {
        Some(Ok(path)) => output::note(format_args!("Saved {}", path.display())),
        Some(Err(error)) => {
            output::error(format_args!("{error:#}"));
            return Exit::Unable;
        }
        None => output::note(format_args!(
            "Saved nothing for {}: it failed on no legal game.",
            row.name
        )),
    }
    Exit::Yes
}
