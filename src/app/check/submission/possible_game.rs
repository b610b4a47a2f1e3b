//! A program that answers no other problem, and so may be a terminal game. Its words may be in any
//! language, and any of its files may read the input. Only running it can tell.

use std::path::{Path, PathBuf};

use super::choice::Condition;
use super::{Code, Hints, Submission, saved};
use crate::app::check::languages::{self, Language, Listing};
use crate::app::check::problems::{Evidence, whole_game};
use crate::app::check::source::plain;

/// Words in the name of a test file, and names that only tests use.
const TEST_WORDS: [&str; 5] = ["test", "tests", "spec", "rspec", "unittest"];
const TEST_NAMES: [&str; 6] = ["unittest", "pytest", "RSpec", "Minitest", "describe", "expect"];

/// The program that starts at `path`, if it reads input. Unless it `is_named` by the user, there
/// must be a sign that it is a game.
pub(super) fn at(path: &Path, is_named: bool, hints: Hints) -> Option<Submission> {
    with_parts(path, is_named, hints).map(|(game, _)| game)
}

/// The same, with the other files that it imports.
fn with_parts(path: &Path, is_named: bool, hints: Hints) -> Option<(Submission, Vec<PathBuf>)> {
    let problem = &whole_game::PROBLEM;
    Language::of(path).filter(|_| hints.allow(problem) && hints.function.is_none())?;
    let listing = saved::listings(path, hints.language).ok()?.into_iter().next()?;
    if !languages::could_start(&listing) {
        return None;
    }
    let (paths, parts): (Vec<_>, Vec<_>) = languages::parts(path, &listing).into_iter().unzip();
    let texts = Vec::from_iter(parts.iter().chain([&listing]).map(Listing::text));
    let whole = Listing::new(texts.join("\n"), listing.language);
    let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();

    let has_games_words = whole_game::evidence(&whole) == Some(Evidence::OwnWords);
    let is_likely = has_games_words
        || plain(&name).replace(['-', ' '], "").contains("tictactoe")
        || whole.strings().any(is_mark_or_frame);
    if !whole.reads_input() || !(is_named || is_likely && is_entry(&name, &listing, &parts)) {
        return None;
    }
    let condition = if has_games_words { Condition::None } else { Condition::IsPlayed };
    let code = Code::File { path: path.to_owned(), listing, entry: None };
    Some((Submission { condition, ..Submission::new(problem, code) }, paths))
}

fn is_mark_or_frame(string: &str) -> bool {
    ["x", "xo", "ox"].contains(&&*string.trim().to_lowercase()) || string.contains(['|', '│'])
}

/// Whether a player would start the game with the file of this `name`, and not with one of its
/// `parts`. A test imports a game too, and so may a window for it.
fn is_entry(name: &str, listing: &Listing, parts: &[Listing]) -> bool {
    let is_test = name.split(['_', '.', '-']).any(|word| TEST_WORDS.contains(&word))
        || !listing.reads_input() && TEST_NAMES.iter().any(|name| listing.source.has(name));
    let starts_itself =
        |part: &Listing| part.strings().any(|it| it == "__main__") && part.reads_input();
    let is_main = ["main", "run", "play", "start"].contains(&name);
    !is_test && (is_main || listing.reads_input() || !parts.iter().any(starts_itself))
}

/// Whether the text of `file` shows a problem other than a whole game.
pub(super) fn answers_another(file: &Path, hints: Hints) -> bool {
    let candidates = Submission::read(file, false, hints).list;
    candidates
        .iter()
        .any(|it| it.condition == Condition::None && *it.problem != whole_game::PROBLEM)
}

/// `files` without those that a game which starts in another imports.
pub(crate) fn without_parts_of_games(mut files: Vec<PathBuf>, hints: Hints) -> Vec<PathBuf> {
    for file in files.clone() {
        // Of two files that import each other, the first stays.
        if files.contains(&file)
            && let Some((_, parts)) = with_parts(&file, false, hints)
            && !parts.is_empty()
            && !answers_another(&file, hints)
        {
            files.retain(|other| !parts.contains(other) || answers_another(other, hints));
        }
    }
    files
}
