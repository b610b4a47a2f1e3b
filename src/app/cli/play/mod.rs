//! `ttt play`. A [`PlaySession`] holds the games, and either a screen or plain lines drive it.

mod lines;
mod save;
mod screen;
mod session;
mod terminal;
mod view;

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::source::GameSource;
use super::{Exit, flags};
use crate::app::play::Level;
use crate::game::{Game, Player};
use save::SaveFile;
use session::{BotOpponent, PlaySession};

/// Play in the terminal, against a bot or another person
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ttt play --tips\n  ttt play --board 15 -k 5 --first bot\n  ttt play --moves X../.O./..X"
)]
pub struct Args {
    #[command(flatten)]
    board: flags::BoardFlags,

    /// Play on from this game or board
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,

    /// The moves of --moves are square numbers, from 1, in reading order
    #[arg(long, requires = "moves")]
    squares: bool,

    /// Who moves first, as X; with --moves, who moves next
    #[arg(long, value_enum, value_name = "WHO", default_value_t = First::Me)]
    first: First,

    /// How well the bot plays
    #[arg(long, value_enum, default_value_t)]
    level: Level,

    /// Play another person, at the same keyboard
    #[arg(long, conflicts_with_all = ["first", "level"])]
    two_players: bool,

    /// Explain what threatens, why a move lost, and where the game was decided
    #[arg(long)]
    tips: bool,

    /// How long the bot pauses before it moves; piped play has no pause
    #[arg(long, value_name = "MS", default_value_t = 400)]
    delay: u64,

    /// Keep the game so far in this case file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Let --save replace a file that is already there
    #[arg(long, requires = "save")]
    force: bool,

    #[command(flatten)]
    seed: flags::Seed,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum First {
    Me,
    Bot,
}

pub fn run(args: Args) -> Result<Exit> {
    let start = match args.moves {
        Some(text) => GameSource::text(text, args.squares, args.board)
            .only("--moves takes one", |entry, origin| {
                entry.ruling().map_err(|illegal| origin.explain(illegal)).ok().cloned()
            })?,
        None => Some(Game::new(args.board.rules()?)),
    };
    let Some(start) = start else { return Ok(Exit::No) };
    let file = args.save.map(|path| SaveFile::create(path, &start, args.force)).transpose()?;
    let next = Player::after(start.moves().len());
    let side = if args.first == First::Bot { next } else { next.other() };
    let bot = (!args.two_players).then(|| BotOpponent::new(side, args.level, args.seed.get()));
    let mut session = PlaySession::new(start, bot, args.tips, file);

    let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
    if io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb {
        let played = screen::play(&mut session, Duration::from_millis(args.delay));
        // A terminal that has closed is the end of input, whatever failed because of it.
        if io::stdin().is_terminal() {
            played?;
        }
    } else {
        lines::play(&mut session)?;
    }
    Ok(Exit::Yes)
}
