//! `ttt analyze --openings`: B's replies to each first move.

use anyhow::Result;
use serde::Serialize;

use crate::app::cli::solve::SolverLimits;
use crate::app::cli::{Exit, output};
use crate::app::play::Clock;
use crate::game::{Game, Move, Rules, Verdict};
use crate::solver::{MAX_CELLS, Solver, symmetries};
use crate::support::text::grouped;

/// Moves that are the same by symmetry, in reading order.
type Group = Vec<Move>;

#[derive(Serialize)]
struct Opening {
    /// The first moves that it stands for. The replies are to the first of them.
    #[serde(rename = "opening")]
    cells: Group,
    safe: Vec<Group>,
    losing: Vec<Group>,
    unknown: Vec<Group>,
}

pub fn run(rules: Rules, limits: &SolverLimits, json: bool) -> Result<Exit> {
    if rules.area() > MAX_CELLS {
        output::note(format_args!("Unknown: a board of over {MAX_CELLS} cells is not searched."));
        return Ok(Exit::No);
    }
    let openings = limits.search(&mut limits.solver(), |solver, limit| {
        let clock = Clock::start(limit);
        let groups = groups(&Game::new(rules)).into_iter();
        groups.map(|cells| Opening::of(solver, rules, cells, clock)).collect::<Result<Vec<_>>>()
    })?;
    if json {
        openings.iter().try_for_each(output::json)?;
    } else {
        output::say(text(rules, &openings))?;
    }
    Ok(if openings.iter().all(|opening| opening.unknown.is_empty()) { Exit::Yes } else { Exit::No })
}

impl Opening {
    fn of(solver: &mut Solver, rules: Rules, cells: Group, clock: Clock) -> Result<Self> {
        let first = cells[0];
        let mut opening = Self { cells, safe: Vec::new(), losing: Vec::new(), unknown: Vec::new() };
        for replies in groups(&Game::from_moves(rules, &[first])?) {
            match solver.solve(&Game::from_moves(rules, &[first, replies[0]])?, clock.left()) {
                Some(Verdict::A) => opening.losing.push(replies),
                Some(_) => opening.safe.push(replies),
                None => opening.unknown.push(replies),
            }
        }
        Ok(opening)
    }
}

/// The legal moves, grouped by the symmetries that leave each mark where it is.
fn groups(game: &Game) -> Vec<Group> {
    let images = |cell| {
        let kept = symmetries(game.rules())
            .filter(|map| game.moves().iter().all(|&mark| map(mark) == mark));
        let mut images = Vec::from_iter(kept.map(|map| map(cell)));
        images.sort();
        images.dedup();
        (images[0] == cell).then_some(images)
    };
    game.legal_moves().filter_map(images).collect()
}

fn text(rules: Rules, openings: &[Opening]) -> String {
    let squares = |group: &Group| {
        Vec::from_iter(group.iter().map(|&cell| rules.square(cell).to_string())).join("=")
    };
    let list = |groups: &[Group]| match groups {
        [] => "none".to_owned(),
        _ => Vec::from_iter(groups.iter().map(squares)).join(", "),
    };
    let count = |which: fn(&Opening) -> &[Group]| -> usize {
        openings.iter().map(|opening| opening.cells.len() * which(opening).concat().len()).sum()
    };
    let [safe, losing, unknown] = [
        count(|opening| &opening.safe),
        count(|opening| &opening.losing),
        count(|opening| &opening.unknown),
    ];

    let columns = if unknown == 0 { 4 } else { 5 };
    let header = ["A opens", "same as", "B's safe replies", "B's losing replies", "not proven"];
    let rows = openings.iter().map(|Opening { cells, safe, losing, unknown }| {
        let name = format!("{} {}", place(rules, cells[0]), rules.square(cells[0]));
        [name, squares(&cells[1..].to_vec()), list(safe), list(losing), list(unknown)]
    });
    let table = [header.map(String::from)].into_iter().chain(rows);
    let table = Vec::from_iter(table.map(|row| row[..columns].to_vec()));

    let (lost, all) = (grouped(losing), grouped(safe + losing + unknown));
    let doubt = match unknown {
        0 => String::new(),
        _ => format!(" Another {} are not proven: try a longer --time-limit.", grouped(unknown)),
    };
    format!(
        "{rules}. Squares count from 1, in reading order; = joins those that are the same by symmetry.\n\n\
         {}\n\nB has lost after {lost} of the {all} two-move openings.{doubt}",
        output::table(&table, columns)
    )
}

/// What people call that part of the board.
fn place(rules: Rules, cell: Move) -> &'static str {
    let axes = [(cell.row as usize, rules.rows()), (cell.col as usize, rules.cols())];
    match axes.map(|(at, side)| at == 0 || at == side - 1) {
        [true, true] => "corner",
        _ if axes.iter().all(|&(at, side)| (2 * at + 1).abs_diff(side) <= 1) => "middle",
        [false, false] => "inner",
        _ => "side",
    }
}
