//! Play without a screen: a command a line in, plain text out.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result};

use super::session::{PlayCommand, PlaySession};
use super::view::BoardView;
use crate::app::cli::output;

/// No command is longer than this, so no more of a line is kept.
const LONGEST_LINE: u64 = 256;

pub fn play(session: &mut PlaySession) -> Result<()> {
    let rules = session.game().rules();
    output::say(format_args!(
        "{rules}. Give a square from 1 to {}, or u (undo), h (hint), r (restart) or q (quit).",
        rules.area()
    ))?;
    let mut shown = None;
    loop {
        session.let_bot_move()?;
        session.advise();
        let game = session.game();
        let is_new = shown.replace(game.moves().to_vec()).as_deref() != Some(game.moves());
        if is_new {
            output::say(format_args!(
                "\n{}\n",
                BoardView::print(game, game.moves().last().copied())
            ))?;
        }
        session.note().into_iter().try_for_each(output::say)?;
        session.tips().iter().filter(|_| is_new).try_for_each(output::say)?;
        output::say(session.prompt())?;

        match read(session, &mut io::stdin().lock()).context("cannot read standard input")? {
            PlayCommand::Quit => return output::say(session.score()),
            PlayCommand::Again => {
                output::say(session.score())?;
                session.obey(PlayCommand::Again)?;
            }
            command => session.obey(command)?,
        }
    }
}

/// The command on the next line. The end of input quits.
fn read(session: &PlaySession, input: &mut impl BufRead) -> io::Result<PlayCommand> {
    let mut line = Vec::new();
    match input.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 {
        0 => return Ok(PlayCommand::Quit),
        LONGEST_LINE if !line.ends_with(b"\n") => {
            return input.skip_until(b'\n').map(|_| PlayCommand::Unknown);
        }
        _ => {}
    }
    let word = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_lowercase();
    let is_spelled_out = ["undo", "hint", "quit", "yes", "no"].contains(&&*word);
    Ok(match word.chars().next() {
        Some(_) if word.bytes().all(|byte| byte.is_ascii_digit()) => {
            PlayCommand::Play(word.parse().unwrap_or(usize::MAX))
        }
        Some(letter) if word.len() == 1 || is_spelled_out => session.command(letter),
        _ => PlayCommand::Unknown,
    })
}
