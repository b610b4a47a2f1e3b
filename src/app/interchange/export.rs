//! Cases in the layouts of other judges.

use crate::game::{Move, Rules, Verdict};

use crate::cases::{Case, Expected};

/// Another judge's way of laying out cases.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum ExportFormat {
    /// online-judge-tools: test/NAME.in and test/NAME.out
    Oj,
    /// leetgo: testcases.txt
    Leetgo,
    /// A Kattis problem package, with a statement, a validator and submissions
    Kattis,
}

/// A case that other judges can take: a legal game on 3x3.
pub(crate) struct PortableCase {
    /// Unique, in order, and safe as a file name.
    stem: String,
    input: String,
    verdict: Verdict,
    won_on_last_cell: bool,
}

/// A file's path within the export, and its text.
type ExportedFile = (String, String);

/// The file at `$path` in the Kattis package, from the folder of that name beside this module.
macro_rules! kattis_file {
    ($path:literal) => {
        ($path.to_owned(), include_str!(concat!("kattis/", $path)).to_owned())
    };
}

impl PortableCase {
    /// The portable ones among `cases`.
    pub fn among(cases: &[Case]) -> Vec<Self> {
        let legal = cases.iter().filter_map(|case| match case.expected {
            Expected::Legal(verdict) if case.rules == Rules::CLASSIC => Some((case, verdict)),
            _ => None,
        });
        let digits = cases.len().to_string().len();
        let portable = (1..).zip(legal).map(|(number, (case, verdict))| Self {
            stem: slug(&format!("{number:0digits$} {}", case.name.as_deref().unwrap_or_default())),
            input: Move::list(&case.moves),
            verdict,
            won_on_last_cell: case.moves.len() == 9 && verdict == Verdict::A,
        });
        portable.collect()
    }

    /// The input, and the answer under `extension`.
    fn pair(&self, folder: &str, extension: &str) -> [ExportedFile; 2] {
        let Self { stem, input, verdict, .. } = self;
        [
            (format!("{folder}/{stem}.in"), format!("{input}\n")),
            (format!("{folder}/{stem}.{extension}"), format!("{verdict}\n")),
        ]
    }
}

impl ExportFormat {
    /// The files that hold `cases` in this layout.
    pub fn files(self, cases: &[PortableCase]) -> Vec<ExportedFile> {
        match self {
            Self::Oj => cases.iter().flat_map(|case| case.pair("test", "out")).collect(),
            Self::Leetgo => {
                let blocks = cases
                    .iter()
                    .map(|case| format!("input:\n{}\noutput:\n\"{}\"\n", case.input, case.verdict));
                vec![("testcases.txt".to_owned(), Vec::from_iter(blocks).join("\n"))]
            }
            Self::Kattis => kattis(cases),
        }
    }
}

fn kattis(cases: &[PortableCase]) -> Vec<ExportedFile> {
    let mut files = vec![
        kattis_file!("problem.yaml"),
        kattis_file!("problem_statement/problem.en.tex"),
        kattis_file!("input_validators/validate.py"),
        kattis_file!("submissions/accepted/lines.py"),
        kattis_file!("submissions/wrong_answer/wrong_labels.py"),
    ];
    // A package is broken if its cases let a wrong submission through.
    if cases.iter().any(|case| case.won_on_last_cell) {
        files.push(kattis_file!("submissions/wrong_answer/hasty_draw.py"));
    }
    // The first case of each verdict is a sample, as long as one case stays secret.
    let mut sampled = Vec::new();
    for case in cases {
        let sample = !sampled.contains(&case.verdict) && sampled.len() + 1 < cases.len();
        sampled.extend(sample.then_some(case.verdict));
        files.extend(case.pair(if sample { "data/sample" } else { "data/secret" }, "ans"));
    }
    files
}

/// The first words of `text`, in lower-case ASCII and joined by hyphens.
fn slug(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = Vec::from_iter(words).join("-").to_ascii_lowercase();
    slug.truncate(60);
    slug.trim_end_matches('-').to_owned()
}
