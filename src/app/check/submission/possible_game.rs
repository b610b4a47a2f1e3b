//! A program that answers no other problem, and so may be a terminal game. Its words may be in any
//! language, and any of its files may read the input. Only running it can tell.

use std::path::{Path, PathBuf};

use super::{Code, Hints, Submission, saved};
use crate::app::check::findings::Findings;
use crate::app::check::languages::{self, Language, Listing};
use crate::app::check::problems::{Evidence, terminal_game};
use crate::app::check::source::plain;

pub(crate) struct PossibleGame {
    pub submission: Submission,
    /// Whether its files have a game's own words in them.
    has_games_words: bool,
    /// Its other files.
    parts: Vec<PathBuf>,
}

impl PossibleGame {
    /// The program that starts at `path`, if it reads input. Unless it `is_named` by the user, there
    /// must be a sign that it is a game.
    pub fn at(path: &Path, is_named: bool, hints: Hints) -> Option<Self> {
        let problem = &terminal_game::PROBLEM;
        Language::of(path).filter(|_| hints.allow(problem) && hints.function.is_none())?;
        let listing = saved::listings(path, hints.language).ok()?.into_iter().next()?;
        if !languages::could_start(&listing) {
            return None;
        }
        let (parts, listings): (Vec<_>, Vec<_>) =
            languages::parts(path, &listing).into_iter().unzip();
        let texts = Vec::from_iter(listings.iter().chain([&listing]).map(Listing::text));
        let whole = Listing::new(&texts.join("\n"), listing.language);

        let has_games_words = terminal_game::evidence(&whole) == Some(Evidence::OwnWords);
        let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_called_one = plain(&name).replace(['-', ' '], "").contains("tictactoe");
        let has_sign = (has_games_words || is_called_one) && is_entry(&name, &listing, &listings);
        let code = Code::File { path: path.to_owned(), listing, entry: None };
        let submission =
            Submission { problem, code, notes: Vec::new(), as_program: None, is_a_guess: false };
        (whole.reads_input() && (is_named || has_sign)).then_some(Self {
            submission,
            has_games_words,
            parts,
        })
    }

    /// Whether it is a game, now that these are the `findings` on it as one.
    pub fn is_shown_by(&self, findings: &Findings) -> bool {
        self.has_games_words || terminal_game::was_played(findings)
    }
}

/// Whether a player would start the game with the file of this `name`, and not with one of its
/// `parts`. A test imports a game too, and so may a window for it.
fn is_entry(name: &str, listing: &Listing, parts: &[Listing]) -> bool {
    let starts_itself = |part: &Listing| part.text().contains("__main__") && part.reads_input();
    let is_test = name.split(['_', '.', '-']).any(|word| ["test", "tests", "spec"].contains(&word));
    let is_main = ["main", "run", "play", "start"].contains(&name);
    !is_test && (is_main || listing.reads_input() || !parts.iter().any(starts_itself))
}

/// `files` without those that are only parts of a game that starts in another.
pub(crate) fn without_parts_of_games(mut files: Vec<PathBuf>, hints: Hints) -> Vec<PathBuf> {
    let answers_another = |file: &Path| {
        let submission = Submission::read(file, false, hints);
        submission.is_ok_and(|submission| *submission.problem != terminal_game::PROBLEM)
    };
    for file in files.clone() {
        // Of two files that import each other, the first stays.
        if files.contains(&file)
            && let Some(game) = PossibleGame::at(&file, false, hints)
            && !game.parts.is_empty()
            && !answers_another(&file)
        {
            files.retain(|other| !game.parts.contains(other) || answers_another(other));
        }
    }
    files
}
