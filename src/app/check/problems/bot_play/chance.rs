//! Whether a bot's source draws on chance or on the clock.
//!
//! Games cannot show that a bot will never play otherwise: one that errs once in a thousand moves
//! looks steady. So such a sign in the source withholds the word "Unbeatable". It changes no status.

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

/// Words for a sign in `files`, or in a part of their programs.
pub(crate) fn sign(files: &[PathBuf]) -> Option<String> {
    let in_code = |file: &Path, code: &str| {
        Some(format!("`{}` in {}", word(code)?, file.file_name()?.display()))
    };
    files.iter().find_map(|file| {
        let text = read_file(file, MOST_MEBIBYTES).ok()?;
        let Some(language) = Language::of(file) else { return in_code(file, &text) };
        let listing = Listing::new(&text, language);
        let in_parts =
            || parts(file, &listing).iter().find_map(|(path, part)| in_code(path, part.code()));
        in_code(file, listing.code()).or_else(in_parts)
    })
}

/// The first word of `code` that draws on chance or on the clock.
fn word(code: &str) -> Option<String> {
    let (patterns, import) = ([regex(RANDOM), regex(CLOCK)], regex(PLAIN_IMPORT));
    let mut lines = code.lines().filter(|line| !import.is_match(line));
    let found = lines.find_map(|line| patterns.iter().find_map(|pattern| pattern.find(line)))?;
    Some(found.as_str().trim_matches(|letter: char| !letter.is_alphanumeric()).to_owned())
}

#[cfg(test)]
mod tests {
    use std::fs;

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
    fn a_neighbour_counts_if_it_is_imported_and_a_comment_never_does() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, code: &str| {
            fs::write(folder.path().join(name), code).unwrap();
            folder.path().join(name)
        };
        write("brain.py", "import main\nmove = random.randint(0, 8)");
        write("other.py", "random.seed(1)");
        let found = sign(&[write("main.py", "import brain  # with no shuffle")]);
        assert_eq!(found.unwrap(), "`random` in brain.py");
    }
}
