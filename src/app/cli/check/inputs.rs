//! The inputs that the flags call for.

use anyhow::{Context, Result, bail, ensure};

use super::Args;
use crate::app::check::problems::{Given, Problem, Script, Selection};
use crate::app::cli::output;
use crate::app::input::{GameReader, Notation, Setting};
use crate::app::interchange;
use crate::cases::{Case, Expected};
use crate::game::{Board, Player};
use crate::support::text::counted;

/// Reads them, for any problem.
pub fn read(args: &Args) -> Result<Selection> {
    Ok(match (&args.cases, &args.moves) {
        (Some(path), _) => Selection::Cases(interchange::open(path, output::note)?),
        (_, Some(text)) => Selection::One(given(text).context("--moves")?),
        _ if args.quick || args.per_case => Selection::Quick,
        _ => Selection::All,
    })
}

/// Those of `inputs` that `problem` could ask.
pub fn narrow(inputs: &Selection, problem: &Problem) -> Result<Selection, String> {
    match inputs {
        Selection::Cases(cases) => chosen(cases, problem).map(Selection::Cases),
        Selection::One(Given { board, .. }) if !(problem.has_board)(board.rules()) => Err(format!(
            "--moves is on {}, which problem {} does not have",
            board.rules(),
            problem.name()
        )),
        other => Ok(other.clone()),
    }
}

fn given(text: &str) -> Result<Given> {
    if matches!(text.split_whitespace().next(), Some("new" | "move" | "undo")) {
        let script: Script = text.parse().map_err(anyhow::Error::msg)?;
        let game = script.game();
        let board = Board::from(&game);
        return Ok(Given { board, game: Ok(game), first: Player::A, script: Some(script) });
    }
    let mut reader =
        GameReader::new(text.as_bytes(), Setting { size: None, k: None }, Notation::Pairs);
    let read = reader.next()?.context("it holds no game")?;
    let players = read.players.unwrap_or_default();
    ensure!(players.windows(2).all(|pair| pair[0] != pair[1]), "the players must take turns");
    let game = read.ruling().cloned().map_err(|illegal| illegal.to_string());
    let board = match (read.board, &game) {
        (Some(board), _) => board.clone(),
        (None, Ok(game)) => Board::from(game),
        (None, Err(illegal)) => bail!("{illegal}"),
    };
    let first = players.first().copied().unwrap_or(Player::A);
    let given = Given { board, game, first, script: None };
    ensure!(reader.next()?.is_none(), "it holds a second game; --cases takes several");
    Ok(given)
}

/// Those of `cases` that `problem` could ask. Says how many others there are.
fn chosen(cases: &[Case], problem: &Problem) -> Result<Vec<Case>, String> {
    let asked = cases.iter().filter(|case| {
        let is_legal = matches!(case.expected, Expected::Legal(_));
        is_legal && !case.moves.is_empty() && (problem.has_board)(case.rules)
    });
    let asked = Vec::from_iter(asked.cloned());
    let why =
        format!("illegal, empty, or on a board that problem {} does not have", problem.name());
    if asked.is_empty() {
        return Err(format!("every case in --cases is {why}"));
    } else if asked.len() < cases.len() {
        let (others, all) = (cases.len() - asked.len(), counted(cases.len(), "case"));
        output::note(format_args!("Left out {others} of {all}: {why}."));
    }
    Ok(asked)
}
