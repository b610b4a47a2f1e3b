//! Gathering a suite of cases. Its layout is told by what is there: ours, oj's, Kattis's or leetgo's.

use std::path::{Path, PathBuf};

use super::plain::{self, UnansweredGame};
use crate::cases::load::{check_size, parse, read};
use crate::cases::{Case, CaseError};
use crate::game::Move;
use crate::support::decode::decode;
use crate::support::files::{self, has_extension};
use crate::support::text::counted;

/// The most cases in a suite. Every game of 3x3 fits.
const MAX_CASES: usize = 600_000;

/// Where a Kattis package keeps what its validators must refuse. Older ones add an `s`.
const VALIDATOR_TESTS: [&str; 3] = ["invalid_input", "invalid_answer", "invalid_output"];

/// The cases at `path`, a file or a folder. One that the referee disputes is an error. `note` is
/// told of what is passed over.
pub(crate) fn open(path: &Path, note: impl Fn(String)) -> Result<Vec<Case>, CaseError> {
    let sources = sources(path, &note)?;
    let files = sources.iter().flat_map(CaseSource::files);
    check_size(path, files.flat_map(|file| file.metadata()).map(|file| file.len()).sum())?;

    let mut suite = Suite::default();
    for source in &sources {
        match source {
            CaseSource::Json(file) => suite.add_all(file, Case::load(file)?)?,
            CaseSource::Pair { input, answers } => suite.add_pair(input, answers)?,
            CaseSource::Leetgo(file) => suite.add_leetgo(file, &note)?,
        }
    }
    if suite.out_of_turn > 0 {
        let games = counted(suite.out_of_turn, "game");
        note(format!("Passed over {games} in which the players do not take turns."));
    }
    if suite.cases.is_empty() {
        let wanted = "holds no cases: no .json, no .in with its .out or .ans, and no testcases.txt";
        return Err(CaseError::new(path, wanted));
    }
    Ok(suite.cases)
}

/// The cases that were in `cases/` when the program was built. A faulty file is for `cargo test` to
/// fail on; here `note` is told of it.
pub(crate) fn shipped(note: impl Fn(String)) -> Vec<Case> {
    const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/cases.rs"));
    let mut suite = Suite::default();
    for (name, bytes) in FILES {
        let file = Path::new(name);
        let mut add = || suite.add_all(file, parse(file, &decode(bytes))?);
        if !files::is_litter(file)
            && let Err(error) = add()
        {
            note(format!("Passed over built-in cases. {error}"));
        }
    }
    suite.cases
}

/// Where some cases are written.
enum CaseSource {
    Json(PathBuf),
    Pair { input: PathBuf, answers: PathBuf },
    Leetgo(PathBuf),
}

impl CaseSource {
    /// What `file` is by its name, if anything. One that is `named` outright is sure to be read.
    fn of(file: &Path, named: bool) -> Option<Self> {
        if has_extension(file, "in") {
            let [out, ans] = ["out", "ans"].map(|extension| file.with_extension(extension));
            let answers = if out.exists() { out } else { ans };
            Some(Self::Pair { input: file.to_owned(), answers })
        } else if file.ends_with("testcases.txt") || named && has_extension(file, "txt") {
            Some(Self::Leetgo(file.to_owned()))
        } else {
            (named || has_extension(file, "json")).then(|| Self::Json(file.to_owned()))
        }
    }

    fn files(&self) -> Vec<&Path> {
        match self {
            Self::Json(file) | Self::Leetgo(file) => vec![file],
            Self::Pair { input, answers } => vec![input, answers],
        }
    }
}

/// The sources at `path`, outside hidden folders.
fn sources(path: &Path, note: impl Fn(String)) -> Result<Vec<CaseSource>, CaseError> {
    let visible =
        |folder: &Path| !folder.file_name().unwrap_or_default().to_string_lossy().starts_with('.');
    let tests_a_validator = |file: &Path| {
        let mut folders = file.strip_prefix(path).into_iter().flatten();
        folders.any(|name| VALIDATOR_TESTS.contains(&name.to_string_lossy().trim_end_matches('s')))
    };
    let (mut sources, mut litter, mut invalid) = (Vec::new(), Vec::new(), Vec::new());
    for file in files::under(path, visible).map_err(|error| CaseError::new(path, error))? {
        match CaseSource::of(&file, file == path) {
            Some(_) if file != path && files::is_litter(&file) => litter.push(file),
            Some(CaseSource::Pair { .. }) if tests_a_validator(&file) => invalid.push(file),
            source => sources.extend(source),
        }
    }
    for (files, why) in
        [(litter, "left by macOS or an editor"), (invalid, "meant for Kattis's validators")]
    {
        if let Some(first) = files.first() {
            let (count, more) =
                (counted(files.len(), "file"), if files.len() > 1 { ", ..." } else { "" });
            note(format!("Passed over {count} {why}: {}{more}", first.display()));
        }
    }
    Ok(sources)
}

/// Cases that the referee agrees with, each named after its file.
#[derive(Default)]
struct Suite {
    cases: Vec<Case>,
    /// The games of LeetCode 348 that were passed over, since a case cannot say who moves.
    out_of_turn: usize,
}

impl Suite {
    fn add(&mut self, file: &Path, case: Case) -> Result<(), String> {
        if let Some(ruling) = case.dispute() {
            let which = case.name.unwrap_or_else(|| Move::list(&case.moves));
            return Err(format!(
                "{which} expects {}, but the referee says {ruling}",
                case.expected
            ));
        }
        if self.cases.len() == MAX_CASES {
            let limit = counted(MAX_CASES, "case");
            return Err(format!("this goes over the limit of {limit}; give them in parts"));
        }
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let name = case.name.map_or(stem.to_string(), |name| format!("{stem}: {name}"));
        self.cases.push(Case { name: Some(name), ..case });
        Ok(())
    }

    fn add_all(&mut self, file: &Path, cases: Vec<Case>) -> Result<(), CaseError> {
        let added = cases.into_iter().try_for_each(|case| self.add(file, case));
        added.map_err(|problem| CaseError::new(file, problem))
    }

    /// Adds `questions`, with their `answers` if there are any, and else with the referee's.
    fn add_answered(
        &mut self,
        file: &Path,
        questions: Vec<UnansweredGame>,
        answers: Option<&str>,
    ) -> Result<(), String> {
        let mut answers = answers.map(|text| plain::answers(text, questions.len())).transpose()?;
        for question in questions {
            match question.answered(answers.as_mut().and_then(Iterator::next))? {
                Some(case) => self.add(file, case)?,
                None => self.out_of_turn += 1,
            }
        }
        Ok(())
    }

    fn add_pair(&mut self, input: &Path, answers: &Path) -> Result<(), CaseError> {
        if !answers.exists() {
            let (out, ans) = (input.with_extension("out"), answers.display());
            let missing = format!("has no answer file: {} or {ans}", out.display());
            return Err(CaseError::new(input, missing));
        }
        let questions = plain::questions(&read(input)?, MAX_CASES);
        let questions = questions.map_err(|problem| CaseError::new(input, problem))?;
        self.add_answered(answers, questions, Some(&read(answers)?))
            .map_err(|problem| CaseError::new(answers, problem))
    }

    fn add_leetgo(&mut self, file: &Path, note: impl Fn(String)) -> Result<(), CaseError> {
        let mut blank = 0;
        for (line, block) in plain::leetgo_blocks(&read(file)?) {
            let added = block.and_then(|(input, output)| {
                blank += usize::from(output.is_none());
                self.add_answered(file, plain::questions(input, MAX_CASES)?, output)
            });
            added.map_err(|problem| {
                CaseError::new(file, format!("the block at line {line}: {problem}"))
            })?;
        }
        if blank > 0 {
            let outputs = counted(blank, "blank output");
            note(format!("{}: took the referee's answer for {outputs}.", file.display()));
        }
        Ok(())
    }
}
