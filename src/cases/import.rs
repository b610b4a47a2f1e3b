//! Cases in any layout, told apart by what is there: ours, oj's, Kattis's or leetgo's.

use std::path::Path;

use super::load::{labelled, read};
use super::{Case, CaseError, Expected};
use crate::files::{self, has_extension};
use crate::game::{Move, Rules};
use crate::input::{Notation, Reader};

/// The extensions of an answer beside its `.in`: oj's, then Kattis's.
const ANSWERS: [&str; 2] = ["out", "ans"];

/// The cases at `path`, a file or a folder. One that the referee disputes is an error.
pub(crate) fn open(path: &Path) -> Result<Vec<Case>, CaseError> {
    let visible =
        |folder: &Path| !folder.file_name().unwrap_or_default().to_string_lossy().starts_with('.');
    let mut all = Vec::new();
    for file in files::under(path, visible).map_err(|error| CaseError::new(path, error))? {
        let named = file == path;
        let cases = if has_extension(&file, "in") {
            beside_answer(&file)?
        } else if file.ends_with("testcases.txt") || named && has_extension(&file, "txt") {
            leetgo(&file)?
        } else if has_extension(&file, "json") || named {
            agreed(&file, Case::load(&file)?)?
        } else {
            continue;
        };
        all.extend(labelled(&file, cases));
    }
    if all.is_empty() {
        let wanted = "holds no cases: no .json, no .in with its .out or .ans, and no testcases.txt";
        return Err(CaseError::new(path, wanted));
    }
    Ok(all)
}

/// The games in `input`, each with its line of the answer file.
fn beside_answer(input: &Path) -> Result<Vec<Case>, CaseError> {
    let [out, ans] = ANSWERS.map(|extension| input.with_extension(extension));
    let Some(answer) = [&out, &ans].into_iter().find(|answer| answer.exists()) else {
        let missing = format!("has no answer file: {} or {}", out.display(), ans.display());
        return Err(CaseError::new(input, missing));
    };
    let games = games(&read(input)?).map_err(|error| CaseError::new(input, error))?;
    agreed(answer, answered(games, &read(answer)?).map_err(|error| CaseError::new(answer, error))?)
}

/// Blocks of `input:`, the game, `output:` and the answer.
fn leetgo(file: &Path) -> Result<Vec<Case>, CaseError> {
    let text = read(file)?;
    let lines =
        Vec::from_iter((1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()));
    let mut all = Vec::new();
    for block in lines.chunk_by(|_, (_, next)| *next != "input:") {
        let cases = match block {
            [(_, "input:"), (_, game), (_, "output:"), (_, answer)] => {
                games(game).and_then(|games| answered(games, answer))
            }
            _ => {
                Err("expected four lines: `input:`, the moves, `output:` and the answer".to_owned())
            }
        };
        let fail =
            |problem| CaseError::new(file, format!("the block at line {}: {problem}", block[0].0));
        let cases = cases.map_err(fail)?;
        cases.iter().try_for_each(objection).map_err(fail)?;
        all.extend(cases);
    }
    Ok(all)
}

/// The games in `text`, in any form that `ttt verdict` reads.
fn games(text: &str) -> Result<Vec<Case>, String> {
    let mut reader = Reader::new(text.as_bytes(), Rules::CLASSIC, Notation::Pairs);
    let mut games = Vec::new();
    while let Some(entry) = reader.next().map_err(|error| error.to_string())? {
        entry.in_turn().map_err(|error| error.to_string())?;
        games.push(Case::refereed(entry.game.rules(), entry.moves));
    }
    Ok(games)
}

/// `games`, each expecting one word of `answers`, which may be in quotes.
fn answered(games: Vec<Case>, answers: &str) -> Result<Vec<Case>, String> {
    let words = Vec::from_iter(answers.split_whitespace().map(|word| word.trim_matches('"')));
    if words.len() != games.len() {
        return Err(format!(
            "expected one answer a game, {} in all, but found {}",
            games.len(),
            words.len()
        ));
    }
    games
        .into_iter()
        .zip(words)
        .map(|(game, word)| Ok(Case { expected: Expected::parse(word)?, ..game }))
        .collect()
}

fn agreed(file: &Path, cases: Vec<Case>) -> Result<Vec<Case>, CaseError> {
    cases.iter().try_for_each(objection).map_err(|problem| CaseError::new(file, problem))?;
    Ok(cases)
}

fn objection(case: &Case) -> Result<(), String> {
    let Some(ruling) = case.dispute() else { return Ok(()) };
    let which = case.name.clone().unwrap_or_else(|| Move::list(&case.moves));
    Err(format!("{which} expects {}, but the referee says {ruling}", case.expected))
}
