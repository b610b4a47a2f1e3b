//! Whether a bot's source draws on chance or on the clock.
//!
//! Games cannot show that a bot will never play otherwise: one that errs once in a thousand moves
//! looks steady. So such a sign in the source withholds the word "Unbeatable". It changes no status.

use std::collections::BTreeSet;
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use crate::app::check::languages::{Language, Listing, parts};
use crate::app::check::source::{read_file, regex};

/// Code that draws a random number.
const RANDOM: &str = r"(?x)
      \w* (?: (?:\b|_) (?i:[sdlu]?rand) | Rand ) \w*  # rand, srand, urandom, SecureRandom; not operand
    | \b (?: \w*[sS]huffle\w* | arc4random\w* | mt19937\w* | secrets | thread_rng ) \b
    | \. (?: choices? | sample ) \b                   # Python's and Ruby's picks from a list
";
/// Code that reads the clock. A pause does not.
const CLOCK: &str = r"(?x)
      \b (?: time | clock ) \s* \(                    # C's, and Python's time.time()
    | \b (?: time_ns | perf_counter | monotonic | clock_gettime | gettimeofday ) \b
    | \b (?: nanoTime | currentTimeMillis | TickCount | hrtime | new \s+ Date ) \b
    | (?: \. | :: ) (?: now | Now | UtcNow ) \b       # Date.now, Instant::now, DateTime.Now
";
/// An import that brings in nothing but its own name, which any use of it must then repeat.
const PLAIN_IMPORT: &str = r"\A\s*(?:import\s+[\w.]+(?:\s*,\s*[\w.]+)*;?|#\s*include.*)\s*\z";
/// A program that is given as a command may be compiled, and large.
const MOST_MEBIBYTES: u64 = 64;

/// A place where the source draws on chance or on the clock.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sign {
    word: String,
    file: PathBuf,
}

impl fmt::Display for Sign {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let file = self.file.file_name().unwrap_or_default();
        write!(f, "`{}` in {}", self.word, file.display())
    }
}

/// A sign in `files`, in a part of their programs, or in a file beside them that they name.
pub(crate) fn sign(files: &[PathBuf]) -> Option<Sign> {
    let (mut unread, mut seen) = (files.to_vec(), BTreeSet::new());
    while let Some(file) = unread.pop() {
        if !seen.insert(file.canonicalize().unwrap_or(file.clone())) {
            continue;
        }
        let Ok(text) = read_file(&file, MOST_MEBIBYTES) else { continue };
        let listing = Language::of(&file).map(|language| Listing::new(&text, language));
        if let Some(word) = word(listing.as_ref().map_or(&text, Listing::code)) {
            return Some(Sign { word, file });
        }
        if let Some(listing) = listing {
            unread.extend(named_neighbours(&text, &file));
            unread.extend(parts(&file, &listing).into_iter().map(|(part, _)| part));
        }
    }
    None
}

/// The first word of `code` that draws on chance or on the clock.
fn word(code: &str) -> Option<String> {
    let (patterns, import) = ([regex(RANDOM), regex(CLOCK)], regex(PLAIN_IMPORT));
    let mut lines = code.lines().filter(|line| !import.is_match(line));
    let found = lines.find_map(|line| patterns.iter().find_map(|pattern| pattern.find(line)))?;
    Some(found.as_str().trim_matches(|letter: char| !letter.is_alphanumeric()).to_owned())
}

/// The source files beside `file` whose names are words of its `text`.
fn named_neighbours(text: &str, file: &Path) -> Vec<PathBuf> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let words = BTreeSet::from_iter(words);
    let is_named = |path: &PathBuf| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Language::of(path).is_some() && words.contains(&*stem)
    };
    let folder = Path::new(".").join(file.with_file_name(""));
    let beside = fs::read_dir(folder).into_iter().flatten().flatten();
    beside.map(|entry| entry.path()).filter(is_named).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_draw_on_chance_or_the_clock_is_a_sign() {
        for (code, expected) in [
            ("srand(7);", "srand"),
            ("new SecureRandom()", "SecureRandom"),
            ("from random import choice as pick", "random"),
            ("import random as dice", "random"),
            ("Collections.shuffle(moves)", "shuffle"),
            ("std::mt19937_64 dice;", "mt19937_64"),
            ("moves.sample", "sample"),
            ("seed = time(NULL);", "time"),
            ("start = perf_counter()", "perf_counter"),
            ("System.nanoTime() % 9", "nanoTime"),
            ("Instant::now()", "now"),
        ] {
            assert_eq!(word(code).as_deref(), Some(expected), "{code}");
        }
    }

    #[test]
    fn a_word_that_only_looks_like_one_or_an_unused_import_is_none() {
        let imports = "import sys, random\nimport java.util.Random;\n#include <random>";
        for code in ["operand + grand_total", "time.sleep(1)", "choice = 3; now = 1", imports] {
            assert_eq!(word(code), None, "{code}");
        }
    }

    #[test]
    fn a_neighbour_counts_if_it_is_named_and_a_comment_never_does() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, code: &str| {
            fs::write(folder.path().join(name), code).unwrap();
            folder.path().join(name)
        };
        write("brain.py", "import main\nmove = random.randint(0, 8)");
        write("other.py", "random.seed(1)");
        let found = sign(&[write("main.py", "import brain  # with no shuffle")]);
        assert_eq!(found.unwrap().to_string(), "`random` in brain.py");
    }
}
