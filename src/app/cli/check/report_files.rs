//! Writing the files of `--junit` and `--csv`. They replace nothing but an older report, and only
//! once there is a result to put in its place.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::report::Row;
use super::targets::Target;
use super::{Args, summary};
use crate::app::cli::output;
use crate::support::decode::decode;
use crate::support::files::{self, Existing, real};

struct ReportFile<'a> {
    flag: &'static str,
    path: &'a Path,
    contents: fn(&[Row]) -> Result<Vec<u8>>,
    /// Whether a file that starts with this text is such a report.
    is_report: fn(&str) -> bool,
}

fn report_files(args: &Args) -> impl Iterator<Item = ReportFile<'_>> {
    let junit = args.junit.as_deref().map(|path| ReportFile {
        flag: "--junit",
        path,
        contents: summary::junit,
        is_report: |start| start.starts_with("<?xml") && start.contains("<testsuites name=\"ttt\""),
    });
    let csv = args.csv.as_deref().map(|path| ReportFile {
        flag: "--csv",
        path,
        contents: summary::csv,
        is_report: |start| start.lines().next().is_some_and(summary::is_csv_header),
    });
    junit.into_iter().chain(csv)
}

/// Refuses a report that would replace an input, the other report, or any other work.
pub fn ensure_safe(args: &Args, targets: &[Target]) -> Result<()> {
    let inputs = targets.iter().filter_map(|target| target.path.as_ref()).chain(&args.cases);
    let mut taken = Vec::from_iter(inputs.map(|path| (real(path), "is an input")));
    for report in report_files(args).filter(|report| !is_stream(report.path)) {
        let (flag, shown, path) = (report.flag, report.path.display(), real(report.path));
        let clash = taken.iter().find(|(other, _)| *other == path).map(|(_, why)| *why);
        let clash = clash.or((!report.may_replace()).then_some("exists, and is no such report"));
        ensure!(
            clash.is_none(),
            "{flag} {shown}: that file {}. Give the report a name of its own, after {flag}",
            clash.unwrap_or_default()
        );
        taken.push((path, "is the other report"));
    }
    Ok(())
}

/// Writes the reports that were asked for.
pub fn write_all(args: &Args, rows: &[Row]) -> Result<()> {
    report_files(args).try_for_each(|report| report.write(rows))
}

/// Writes them before the next file is checked, so that they hold the rows so far however `ttt` is
/// ended. An error is left for [`write_all`] to report.
pub fn write_so_far(args: &Args, rows: &[Row]) {
    for report in report_files(args).filter(|report| !is_stream(report.path)) {
        let _ = report.write(rows);
    }
}

impl ReportFile<'_> {
    /// Whether there is no file, an empty one, or an older report.
    fn may_replace(&self) -> bool {
        let mut start = Vec::new();
        match File::open(self.path).and_then(|file| file.take(4096).read_to_end(&mut start)) {
            Ok(length) => length == 0 || (self.is_report)(&decode(&start)),
            Err(_) => !self.path.exists(),
        }
    }

    fn write(&self, rows: &[Row]) -> Result<()> {
        // A mistyped path gets a row too, with no language and no problem.
        let has_result =
            rows.iter().any(|row| row.language.is_some() || row.findings.report.games > 0);
        let written = match is_stream(self.path) {
            true => fs::write(self.path, (self.contents)(rows)?),
            false if !has_result && self.path.exists() => Ok(()),
            false => files::write(&real(self.path), &(self.contents)(rows)?, Existing::Replace),
        };
        let shown = self.path.display();
        output::unless_closed(written.with_context(|| format!("cannot write {shown}")))
    }
}

/// Whether `path` is a device or a pipe, such as /dev/stdout, which cannot be replaced.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}
