//! Every language: right and wrong solutions, each fault, and files as people save them.

use std::fs;
use std::path::Path;
use std::process::Command;

use libtest_mimic::Trial;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::check::support::{
    self, Desk, Fixture, GAMES, assert_says, fixture, fixtures, names_in, trial,
};
use crate::common::{self, Ran};

#[derive(Clone, Copy)]
struct Language {
    id: &'static str,
    extension: &'static str,
    tools: &'static [&'static str],
    /// Whether it builds and starts so quickly that most of its trials can run by default.
    is_quick: bool,
    /// What the report on the crash in its `faulty` fixture says.
    traceback: &'static str,
}

#[rustfmt::skip]
const LANGUAGES: [Language; 10] = [
    Language { id: "python", extension: "py", tools: &["python3"], is_quick: false, traceback: "FILE\", line 9" },
    Language { id: "cpp", extension: "cpp", tools: &["g++"], is_quick: false, traceback: "at FILE:9" },
    Language { id: "c", extension: "c", tools: &["gcc"], is_quick: true, traceback: "at FILE:7" },
    Language { id: "java", extension: "java", tools: &["javac", "java"], is_quick: false, traceback: "FILE:8" },
    Language { id: "javascript", extension: "js", tools: &["node"], is_quick: false, traceback: "FILE:7" },
    Language { id: "typescript", extension: "ts", tools: &["node", "esbuild"], is_quick: false, traceback: "FILE:7" },
    Language { id: "go", extension: "go", tools: &["go"], is_quick: false, traceback: "FILE:7" },
    Language { id: "rust", extension: "rs", tools: &["rustc"], is_quick: false, traceback: "FILE:7" },
    Language { id: "ruby", extension: "rb", tools: &["ruby"], is_quick: false, traceback: "FILE:7" },
    Language { id: "csharp", extension: "cs", tools: &["mcs", "mono"], is_quick: false, traceback: "IndexOutOfRange" },
];

const FAULTS: [(&str, &str); 5] =
    [("crash", "RE"), ("exit", "RE"), ("hang", "TLE"), ("hog", "MLE"), ("flood", "OLE")];

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for language in LANGUAGES {
        let mut add = |is_slow: bool, name: &str, test: Box<dyn FnOnce(Language) + Send>| {
            let name = format!("{}::{name}", language.id);
            let has_dotnet = language.id == "csharp" && common::find("dotnet").is_some();
            let tools = if has_dotnet { &[] } else { language.tools };
            let sandbox = name.ends_with("sandbox").then_some(support::SANDBOX);
            let tools = &[tools, sandbox.as_slice()].concat();
            let trial = trial(tools, &name, move || test(language));
            trials.push(if is_slow { support::slow(trial) } else { trial });
        };
        let slow = !language.is_quick;
        add(false, "a_right_and_a_wrong_1275_are_told_apart", Box::new(Language::judges_1275));
        add(slow, "a_right_348_is_accepted", Box::new(Language::accepts_348));
        add(slow, "a_wrong_348_fails_at_its_first_wrong_call", Box::new(Language::refuses_348));
        add(true, "a_right_and_a_wrong_794_are_told_apart", Box::new(Language::judges_794));
        add(true, "a_dry_call_is_answered_and_not_made", Box::new(Language::skips_dry_calls));
        add(true, "it_is_built_and_run_in_the_sandbox", Box::new(Language::is_sandboxed));
        add(true, "every_game_of_1275_is_played", Box::new(Language::plays_all_of_1275));
        add(true, "a_full_run_of_348_passes", Box::new(Language::plays_all_of_348));
        add(true, "a_game_is_played", Box::new(Language::plays_a_game));
        add(true, "it_is_known_without_an_extension", Box::new(Language::is_guessed));
        for (fault, status) in FAULTS {
            let name = format!("{fault}_is_{status}_and_pinned_to_its_game");
            add(
                slow || status != "RE",
                &name,
                Box::new(move |language| language.pins(fault, status)),
            );
        }
        for saved in fixtures(language.id).into_iter().filter(|it| !it.expected.is_empty()) {
            let name = format!("saved_with_{}_is_{}", saved.name, saved.expected[0]);
            // A script that is never run costs next to nothing.
            let is_script = ["python", "javascript", "typescript", "ruby"].contains(&language.id);
            let is_free = is_script && ["CE", "skipped"].contains(&&*saved.expected[0]);
            add(slow && !is_free, &name, Box::new(|language| language.takes(saved)));
        }
    }
    trials
}

impl Language {
    fn file(self) -> String {
        format!("My Solution.{}", self.extension)
    }

    /// The report on `code`, saved as Windows would and with no final newline.
    fn report(self, code: &str, args: &[&str], fault: &str) -> Value {
        let saved = format!("\u{feff}{}", code.trim_end().replace('\n', "\r\n"));
        let desk = Desk::with(&self.file(), &saved);
        let report = desk.report_of(desk.command(args).arg(self.file()).env("TTT_FAULT", fault));
        assert_eq!(names_in(desk.folder.path()), [self.file()]);
        assert_eq!(fs::read_to_string(desk.path(&self.file())).unwrap(), saved);
        assert_eq!(report["language"], self.id);
        report
    }

    fn judges_1275(self) {
        // The sanitizers, or all of C++'s headers, would make this dear. They have trials of their own.
        let desk = Desk::with(&self.file(), fixture(self.id, "faulty"));
        let report = |fault| {
            let mut command = desk.command(&[&self.file(), "--cases", GAMES, "--no-sanitize"]);
            command.env("CPATH", Path::new(GAMES).with_file_name("few"));
            desk.report_of(command.env("TTT_FAULT", fault))
        };
        assert_says(&report("none"), "AC", &[]);

        let wrong = report("hasty");
        assert_says(&wrong, "WA", &[]);
        let moves = [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [2, 1], [2, 0], [2, 2]];
        assert_eq!(
            wrong["counterexample"],
            json!({"moves": moves, "expected": "A", "got": "Draw"})
        );
        assert_eq!([&wrong["problem"], &wrong["games"], &wrong["failed"]], [1275, 8, 1]);
        assert_eq!(wrong["message"], "In that game it printed:\nmoves: 9");
    }

    /// `--debug` keeps the driver and its input, whose first byte is the pace.
    fn skips_dry_calls(self) {
        let desk = Desk::with(&self.file(), fixture(self.id, "faulty"));
        let mut check = desk.command(&[&self.file(), "--moves", "[[0,0]]", "--debug"]);
        let report = Ran::from(check.env("TTT_FAULT", "none").output().unwrap()).out;
        let (_, kept) = report.split_once("Kept an unoptimised build in ").unwrap();
        let input = Path::new(kept.split_once(".\n").unwrap().0).join("ttt_input");
        let call = fs::read(&input).unwrap();
        fs::write(&input, [&call[..], &[16 + 2], &call[1..]].concat()).unwrap();

        let mut shell = Command::new("sh");
        shell.args(["-c", kept.lines().last().unwrap()]).env("TTT_FAULT", "none");
        let ran = Ran::from(shell.output().unwrap());
        let lines = Vec::from_iter(ran.out.lines().filter(|line| !line.is_empty()));
        let calls = lines.iter().filter(|line| line.starts_with("moves:")).count();
        assert_eq!((ran.code, calls, lines.len()), (0, 1, 3), "{ran:?}");
    }

    fn accepts_348(self) {
        let report = self.report(&fixture(self.id, "348"), &["--cases", GAMES], "");
        assert_says(&report, "AC", &[]);
        // Nine legal games, with either player starting.
        assert_eq!([&report["problem"], &report["games"]], [348, 18]);
    }

    /// With 3 in place of n, a row of three on 4x4 is called a win.
    fn refuses_348(self) {
        let right = fixture(self.id, "348");
        let size = right.lines().find(|line| line.contains("size ")).unwrap();
        let three = format!("{}= 3;", size.split_once('=').unwrap().0);
        let report = self.report(&right.replace(size, &three), &["--cases", GAMES], "");
        assert_says(&report, "WA", &[]);
        let moves = [[0, 0, 1], [1, 0, 2], [0, 1, 1], [1, 1, 2], [0, 2, 1]];
        assert_eq!(
            report["counterexample"],
            json!({"n": 4, "moves": moves, "expected": 0, "got": 1})
        );
        assert_eq!(report["failed"], 2);
    }

    /// Of the boards whose counts fit, 316 show play after a win by X alone.
    fn judges_794(self) {
        let code = fixture(self.id, "794");
        let right = self.report(&code, &[], "none");
        assert_says(&right, "AC", &[]);
        assert_eq!([&right["problem"], &right["games"]], [794, 19_683]);
        assert_eq!(right["exhaustive"], true);

        let wrong = self.report(&code, &[], "lax");
        let diagnosis = "it accepts boards where play went on after X had won (all 316).";
        assert_says(&wrong, "WA", &[diagnosis]);
        let found = json!({"board": ["XXX", "OO.", "O.."], "expected": false, "got": true});
        assert_eq!((&wrong["failed"], &wrong["counterexample"]), (&json!(316), &found));
    }

    fn plays_all_of_1275(self) {
        let report = self.report(&fixture(self.id, "1275"), &[], "");
        assert_says(&report, "AC", &[]);
        assert_eq!((&report["games"], &report["exhaustive"]), (&json!(549_945), &json!(true)));
    }

    fn plays_all_of_348(self) {
        let report = self.report(&fixture(self.id, "348"), &["--seed", "1"], "");
        assert_says(&report, "AC", &[]);
        assert_says(&report, "AC", &["every move of every position for n = 2 and 3", "65 and 100"]);
    }

    fn is_sandboxed(self) {
        let desk = Desk::with(&self.file(), fixture(self.id, "1275"));
        let mut command = desk.command(&[&self.file(), "--cases", GAMES, "--sandbox"]);
        assert_says(&desk.report_of(command.env("TTT_CACHE_DIR", desk.path("cache"))), "AC", &[]);
    }

    fn plays_a_game(self) {
        let report = self.report(&fixture(self.id, "game"), &["--quick"], "");
        assert_says(&report, "AC", &[]);
        assert_eq!(report["problem"], "game");
    }

    fn is_guessed(self) {
        for problem in ["1275", "348", "794"] {
            let desk = Desk::with("pasted.txt", fixture(self.id, problem));
            let report = desk.report(&["pasted.txt", "--cases", GAMES]);
            assert_says(&report, "AC", &[]);
            assert_eq!(report["language"], self.id);
        }
    }

    fn pins(self, fault: &str, status: &str) {
        let args = match fault {
            // With no other game, none must be quick enough.
            "hang" => ["--moves", "[[0,0],[1,1],[0,1],[0,2],[1,0],[2,0]]", "--time-limit", "3"],
            _ => ["--cases", GAMES, "--memory-limit", "150"],
        };
        let report = self.report(&fixture(self.id, "faulty"), &args, fault);
        let traceback = if fault == "crash" { self.traceback } else { "" };
        assert_says(&report, status, &["moves: 6", &traceback.replace("FILE", &self.file())]);
        assert!(!report["message"].to_string().contains("moves: 5"), "{report}");
        let moves = [[0, 0], [1, 1], [0, 1], [0, 2], [1, 0], [2, 0]];
        assert_eq!(report["counterexample"], json!({"moves": moves, "expected": "B", "got": null}));
    }

    fn takes(self, Fixture { name, expected, code }: Fixture) {
        let report = self.report(&code, &["--cases", GAMES], "");
        let text = expected.get(1).map(|text| text.replace("FILE", &self.file()));
        assert_says(&report, &expected[0], text.as_deref().as_slice());
        if expected[0] != "skipped" {
            let problem = name.split('_').next().and_then(|number| number.parse().ok());
            assert_eq!(report["problem"], problem.unwrap_or(1275));
        }
    }
}
