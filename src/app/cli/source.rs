//! Where a command's games come from.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::CommandFactory;
use serde_json::json;

use super::{Cli, Exit, flags, output};
use crate::app::input::{GameReader, Illegal, Notation, Refereed, Setting};
use crate::game::{Game, Rules};

#[derive(clap::Args)]
pub struct GameSource {
    /// Files of games or boards, in any form; - is standard input [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The games or boards themselves, in place of files or standard input
    #[arg(long, value_name = "TEXT", conflicts_with = "files", allow_hyphen_values = true)]
    moves: Option<String>,

    /// Moves are square numbers, from 1, in reading order
    #[arg(long)]
    squares: bool,

    #[command(flatten)]
    board: flags::BoardFlags,
}

/// The file that a game came from, if it came from one.
#[derive(Clone, Copy)]
pub struct Origin<'a>(Option<&'a Path>);

impl Origin<'_> {
    /// `error`, after the name of the file.
    pub fn blame(self, error: impl Into<anyhow::Error>) -> anyhow::Error {
        match self.0 {
            Some(file) => error.into().context(file.display().to_string()),
            None => error.into(),
        }
    }

    /// Says on standard error why a game is illegal, or in doubt.
    pub fn explain(self, remark: impl Display) {
        match self.0 {
            Some(file) => output::note(format_args!("{}: {remark}", file.display())),
            None => output::note(remark),
        }
    }
}

/// The line of standard output for an illegal game.
pub fn invalid(illegal: &Illegal, json: bool) -> String {
    match json {
        true => json!({"verdict": "Invalid", "error": illegal.refusal}).to_string(),
        false => "Invalid".to_owned(),
    }
}

impl GameSource {
    /// The games in `text`, for a command that takes no files.
    pub fn text(text: String, squares: bool, board: flags::BoardFlags) -> Self {
        Self { files: Vec::new(), moves: Some(text), squares, board }
    }

    pub fn setting(&self) -> Result<Setting> {
        self.board.setting()
    }

    /// The rules of a game that names no board of its own.
    pub fn rules(&self) -> Result<Rules> {
        self.board.rules()
    }

    /// Whether no input was given, so that reading would wait for someone to type.
    pub fn is_absent(&self) -> bool {
        self.files.is_empty() && self.moves.is_none() && io::stdin().is_terminal()
    }

    /// Has `visit` answer each legal game as it arrives, and prints `Invalid` for the others, as
    /// `ttt verdict` does. With no input it takes the empty board. The exit is the worst of all.
    pub fn each_position(
        &self,
        json: bool,
        mut visit: impl FnMut(&Game) -> Result<Exit>,
    ) -> Result<Exit> {
        if self.is_absent() {
            return visit(&Game::new(self.rules()?));
        }
        self.each(|entry, origin| match entry.ruling() {
            Ok(game) => visit(game),
            Err(illegal) => {
                output::say(invalid(illegal, json))?;
                origin.explain(illegal);
                Ok(Exit::No)
            }
        })
    }

    /// What `take` makes of the input's one game. A second is an error, for the reason `why`.
    pub fn only<T>(&self, why: &str, mut take: impl FnMut(&Refereed, Origin) -> T) -> Result<T> {
        let mut found = None;
        self.each(|entry, origin| {
            ensure!(found.is_none(), "line {}: a second game starts here; {why}", entry.line);
            found = Some(take(entry, origin));
            Ok(Exit::Yes)
        })?;
        found.context("the input holds no game")
    }

    /// Visits each game as it arrives, legal or not. The players must take turns.
    pub fn each(&self, mut visit: impl FnMut(&Refereed, Origin) -> Result<Exit>) -> Result<Exit> {
        self.each_reader(&|| Ok(()), |reader, origin| {
            let mut exit = Exit::Yes;
            while let Some(entry) = reader.next().map_err(|error| origin.blame(error))? {
                entry.in_turn().map_err(|error| origin.blame(error))?;
                if let Some(doubt) = &entry.doubt {
                    origin.explain(doubt);
                }
                exit = exit.max(visit(&entry, origin)?);
            }
            Ok(exit)
        })
    }

    /// Visits a reader of each input in turn. `before_wait` runs whenever one needs more text.
    pub fn each_reader(
        &self,
        before_wait: &dyn Fn() -> io::Result<()>,
        mut visit: impl FnMut(&mut GameReader, Origin) -> Result<Exit>,
    ) -> Result<Exit> {
        let setting = self.setting()?;
        let notation = if self.squares { Notation::Squares } else { Notation::Pairs };
        let mut read = |input: &mut dyn Read, file| {
            visit(
                &mut GameReader::new(Announced { input, before_wait }, setting, notation),
                Origin(file),
            )
        };
        if let Some(text) = &self.moves {
            return read(&mut text.as_bytes(), None);
        }
        if self.files.is_empty() {
            return read(&mut io::stdin(), None);
        }
        self.files.iter().try_fold(Exit::Yes, |exit, path| {
            Ok(exit.max(if path == Path::new("-") {
                read(&mut io::stdin(), None)?
            } else {
                read(&mut open(path)?, Some(path))?
            }))
        })
    }
}

fn open(path: &Path) -> Result<File> {
    let file =
        if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    file.map_err(|error| {
        let name = path.to_string_lossy();
        let hint = if name.contains(['[', ',']) {
            "\nhint: give the moves themselves with --moves"
        } else if Cli::command().find_subcommand(&*name).is_some() {
            "\nhint: a command comes first, and its flags after it"
        } else {
            ""
        };
        anyhow!("cannot read {name}: {error}{hint}")
    })
}

/// Input that calls `before_wait` before each read.
struct Announced<'a> {
    input: &'a mut dyn Read,
    before_wait: &'a dyn Fn() -> io::Result<()>,
}

impl Read for Announced<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.before_wait)()?;
        self.input.read(buffer)
    }
}
