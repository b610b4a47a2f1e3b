//! What the integration tests share.

#![allow(dead_code, reason = "each test program uses a part")]

pub mod trials;
pub mod walk;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::{env, thread};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tictactoe_judge::{Game, Rules};

/// A command that runs the `ttt` under test.
#[cfg(feature = "cli")]
pub fn ttt() -> Command {
    Command::new(env!("CARGO_BIN_EXE_ttt"))
}

/// How a program ended.
#[derive(Debug, PartialEq)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { code: output.status.code().unwrap_or(-1), out, err }
    }
}

impl Ran {
    /// Standard output, read as a JSON value a line.
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("{self:?}")))
            .collect()
    }
}

/// Runs `ttt` with `args`, and `input` on its standard input.
#[cfg(feature = "cli")]
pub fn run(args: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    fed(ttt().args(args), input)
}

/// Runs `command` with `input` on its standard input, of which it need not read all.
pub fn fed(command: &mut Command, input: impl Into<Vec<u8>>) -> Ran {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().expect("the command starts");
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    thread::spawn(move || stdin.write_all(&input));
    child.wait_with_output().unwrap().into()
}

/// Where `program` is on the `PATH`.
pub fn find(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(program))
        .find(|path| path.is_file())
}

/// Those of `programs` that are not on the `PATH`.
pub fn missing<'a>(programs: &[&'a str]) -> Vec<&'a str> {
    programs.iter().copied().filter(|program| find(program).is_none()).collect()
}

/// A property test's settings: `cases` cases, the same on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1275),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Legal games, finished or not, on boards of up to 9x9. Many are n x n with k = n.
pub fn games() -> impl Strategy<Value = Game> {
    let any_board = (1..=9_usize, 1..=9_usize)
        .prop_flat_map(|(rows, cols)| (Just(rows), Just(cols), 1..=rows.max(cols)));
    prop_oneof![3 => any_board, 1 => (1..=5_usize).prop_map(|n| (n, n, n))].prop_flat_map(
        |(rows, cols, k)| {
            let rules = Rules::new(rows, cols, k).unwrap();
            (Just(Vec::from_iter(rules.cells())).prop_shuffle(), 0..=2 * rules.area()).prop_map(
                move |(cells, length)| {
                    let mut game = Game::new(rules);
                    let _ = cells
                        .into_iter()
                        .take(length)
                        .try_for_each(|cell| game.play(cell).map(drop));
                    game
                },
            )
        },
    )
}
