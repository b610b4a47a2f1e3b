//! Going through the files once, and printing what is found.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::pipeline::Pipeline;
use super::report::{Row, exit_of};
use super::targets::{Target, targets};
use super::{Args, feedback, report_files, save, students, summary};
use crate::app::cli::{Exit, output};
use crate::grade::Status;
use crate::support::text::{listed, printable};

/// How a round went.
pub struct Round {
    pub exit: Exit,
    /// The first error in printing. The round goes on after it, since it may hold a failure.
    pub printing: Result<()>,
    /// The headers and neighbours that its builds read.
    pub files_read: Vec<PathBuf>,
}

pub fn round(args: &Args) -> Result<Round> {
    let targets = targets(args)?;
    report_files::ensure_safe(args, &targets)?;
    feedback::ensure_safe(args, &targets)?;
    let mut pipeline = Pipeline::new(args)?;
    let is_table = !matches!(targets[..], [Target { is_named: true, .. }]);
    let (mut rows, mut counted, mut saving, mut printing) = (vec![], vec![], Exit::Yes, Ok(()));
    for target in &targets {
        report_files::write_so_far(args, &rows);
        let row = match (&target.student, &target.path) {
            (Some(_), Some(work)) => students::check(work, &mut pipeline, args),
            _ => pipeline.check(target),
        };
        let row = Row { student: target.student.clone(), ..row };
        // A folder may well hold other code.
        let counts = target.is_named || !row.is_empty;
        printing = printing.and(print(args, &row, counts, is_table));
        counted.extend((counts || args.strict).then(|| row.status()));
        saving = saving.max(save(args, &row));
        feedback::write(args, target, &row)?;
        rows.push(row);
    }
    if is_table && !args.json {
        printing = printing.and(output::say(summary::table(&rows)));
    }
    report_files::write_all(args, &rows)?;

    if let [Target { student: Some(only), .. }] = &targets[..] {
        output::note(format_args!(
            "Took {only} for the only student. If it is the class, unpack it and name its folder."
        ));
    }
    let is_bare_folder = |it: &Target| it.student.is_none() && it.path.iter().any(|it| it.is_dir());
    let folders = listed(args.paths.iter().filter(|it| it.is_dir()).map(|it| it.display()));
    ensure!(!targets.iter().all(is_bare_folder), "no source file was found in {folders}");
    let exit = exit_of(counted).max(saving);
    ensure!(
        rows.iter().any(|row| !row.is_empty) || exit == Exit::Unable,
        "no file holds a solution"
    );
    let files_read = rows.into_iter().flat_map(|row| row.findings.files_read).collect();
    Ok(Round { exit, printing, files_read })
}

/// Prints `row`, or what its line in a table will not say. One that `counts` sets the exit code.
fn print(args: &Args, row: &Row, counts: bool, is_table: bool) -> Result<()> {
    let printed = if args.json { output::json(&row.json()) } else { Ok(()) };
    let needs_no_words = row.status() == Status::Accepted && row.findings.notes.is_empty();
    if counts && row.status() == Status::Skipped {
        let reason = row.findings.report.message.as_deref().unwrap_or_default();
        output::error(format_args!("{}: {reason}", row.name));
        printed
    } else if args.json || is_table && needs_no_words {
        printed
    } else if !counts {
        output::say(printable(&format!("Skipped {}: {}", row.name, row.details().trim_end())))
    } else if is_table {
        output::say(format_args!("{}\n{}\n", printable(&row.name), row.text()))
    } else {
        output::say(row.text())
    }
}

fn save(args: &Args, row: &Row) -> Exit {
    let Some(folder) = args.save.as_ref().filter(|_| row.has_failed()) else { return Exit::Yes };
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
