//! `--students`: one row for each student, whatever their work is made of.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Args;
use super::pipeline::Pipeline;
use super::report::Row;
use super::targets::{Target, files_to_judge, is_output};
use crate::app::check::submission::{HandIn, is_write_up};
use crate::grade::Status;
use crate::support::files;
use crate::support::text::listed;

/// What file managers leave in a folder.
const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// A target for each file, folder or zip directly inside `class`, in order of name.
pub fn targets(class: &Path, args: &Args) -> io::Result<Vec<Target>> {
    if class.is_file() {
        return Err(io::Error::other("it is a file. If it is a zip of the class, unpack it first"));
    }
    let mut paths: Vec<_> =
        fs::read_dir(class)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    paths.retain(|path| {
        let is_litter = files::is_hidden(path) || LITTER.iter().any(|name| path.ends_with(name));
        !is_litter && !is_output(path, args)
    });
    paths.sort();
    let mut uses = BTreeMap::<_, usize>::new();
    paths.iter().for_each(|path| *uses.entry(short_name(path).to_lowercase()).or_default() += 1);
    let targets = paths.into_iter().map(|path| {
        let is_shared = uses[&short_name(&path).to_lowercase()] > 1;
        let student = if is_shared { files::name(&path) } else { short_name(&path) };
        Target { path: Some(path), is_named: false, student: Some(student) }
    });
    Ok(targets.collect())
}

/// The name of a folder, or that of a file without its extension.
fn short_name(path: &Path) -> String {
    files::name(&if path.is_dir() { path.to_owned() } else { path.with_extension("") })
}

/// How well a row can stand for a student's work, the best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Judged,
    /// It may be a starting file that was never filled in.
    FailsEveryInput,
    Skipped,
    HoldsNoSolution,
}

impl Standing {
    fn of(row: &Row) -> Self {
        match row.status() {
            _ if row.is_empty => Self::HoldsNoSolution,
            Status::Skipped => Self::Skipped,
            _ if row.findings.fails_every_input() => Self::FailsEveryInput,
            _ => Self::Judged,
        }
    }
}

/// The row of the student whose work is at `path`.
pub fn check(path: &Path, pipeline: &mut Pipeline, args: &Args) -> Row {
    let name = path.display().to_string();
    let work = match HandIn::unpack(path) {
        Ok(work) => work,
        Err(error) => return Row::skipped(name, format!("cannot open it: {error}")),
    };
    let programs = programs(work.path(), pipeline, args);
    let mut tried = Vec::new();
    for program in &programs {
        let row = pipeline.check(program);
        let is_settled = Standing::of(&row) == Standing::Judged;
        tried.push(row);
        if is_settled {
            break;
        }
    }
    // A program for another problem must not stand in for one that has failed.
    if let Some(first) = tried.iter().find(|row| row.has_failed()).map(|row| row.problem) {
        tried.retain(|row| row.problem == first);
    }
    let best = tried.into_iter().min_by_key(Standing::of);
    let Some(mut row) = best else {
        return Row {
            is_empty: true,
            ..Row::skipped(name, "no source file was found in it".into())
        };
    };

    let likely = programs.iter().filter(|program| !pipeline.read(program).is_empty());
    let others = likely.filter_map(|program| Some(program.path.as_ref()?.display().to_string()));
    let others = listed(others.filter(|other| *other != row.name));
    if !row.is_empty && !others.is_empty() {
        let note = format!("Picked {}. It could also have picked {others}.", row.name);
        row.findings = row.findings.noting(Some(note));
    }
    let picked = work.name_of(Path::new(&row.name));
    row.findings.rewrite(|text| work.with_students_names(text));
    // A file in a zip cannot be named in a command.
    let saved = path.with_file_name(&picked);
    let again = row.again.take().filter(|_| saved.is_file());
    row.again = again.map(|mut words| {
        words[2] = saved.display().to_string();
        words
    });
    Row { name: saved.display().to_string(), ..row }
}

/// The files of one student's `work` that may be the program, the likeliest first: source before a
/// write-up, then one that is named `main`, then the newest to the minute, and then the largest.
fn programs(work: &Path, pipeline: &Pipeline, args: &Args) -> Vec<Target> {
    let files: Vec<PathBuf> = files_to_judge(work, args).unwrap_or_default();
    let is_named = files.len() == 1;
    let target = |file| Target { path: Some(file), is_named, student: None };
    let mut programs = Vec::from_iter(files.into_iter().map(target));
    programs.sort_by_cached_key(|program| {
        let file = program.path.as_deref().expect("each is a file");
        let is_main = file.file_stem().is_some_and(|it| it.eq_ignore_ascii_case("main"));
        let age_and_size = file.metadata().ok().map(|found| (found.mtime() / 60, found.len()));
        Reverse((!pipeline.read(program).is_empty(), !is_write_up(file), is_main, age_and_size))
    });
    programs
}
