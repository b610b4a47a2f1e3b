//! LeetCode 348's calls: as its two lists, of names and then of arguments, or as `ttt check`
//! prints them, `n = 3, [[0,0,1]]`.

use super::cursor::{Cursor, Location};
use super::error::{Flaw, Result};
use super::lists::List;
use super::prose;
use super::scoresheet::{Notation, Number, Scoresheet};
use crate::game::{Player, Rules};
use crate::support::text::counted;

/// Reads the two lists.
pub(super) fn read(cursor: &mut Cursor, names: List, sheet: &mut Scoresheet) -> Result<()> {
    let calls = count_calls(cursor, names)?;
    let wanted = "the list of arguments, such as [[3],[0,0,1]]";
    if cursor.token(wanted)? == b',' {
        cursor.step();
    }
    let arguments = List::open(cursor, wanted)?.begun();
    let size = List::open(cursor, "the board's size, such as [3]")?;
    let [n] = size.numbers(cursor, |_| Flaw::Calls("`TicTacToe` takes one number, n".into()))?;
    sheet.rules = square(cursor, size.start, n)?;
    moves(cursor, arguments, sheet)?;
    if sheet.len + 1 != calls {
        let (calls, lists) = (counted(calls, "call"), counted(sheet.len + 1, "list"));
        let flaw = format!("the first list names {calls}, but this has {lists} of arguments");
        return Err(cursor.error_at(arguments.start, Flaw::Calls(flaw)));
    }
    Ok(())
}

/// Whether `line` starts as `n = 3, [[0` does.
pub(super) fn starts_with_size(line: &[u8]) -> bool {
    let Some(rest) = line.strip_prefix(b"n") else { return false };
    let mut marks = rest.iter().filter(|byte| !byte.is_ascii_digit() && **byte != b' ');
    b"=,[".iter().all(|due| marks.next() == Some(due)) && prose::holds_game(line)
}

/// Reads the size and the moves on a line that [`starts_with_size`].
pub(super) fn read_with_size(cursor: &mut Cursor, sheet: &mut Scoresheet) -> Result<()> {
    let start = cursor.place();
    cursor.step();
    cursor.expect(b'=', "`=`")?;
    let n = cursor.number()?;
    (sheet.line, sheet.rules) = (start.line, square(cursor, start, n)?);
    cursor.expect(b',', "`,`")?;
    let list = List::open(cursor, "a list of moves")?;
    moves(cursor, list, sheet)
}

/// Reads the moves that are left in `game`, each with its player.
fn moves(cursor: &mut Cursor, mut game: List, sheet: &mut Scoresheet) -> Result<()> {
    sheet.notation = Notation::Pairs;
    let mut players = Vec::new();
    while game.has_next(cursor)? {
        let list = List::open(cursor, "a move such as [0,0,1]")?;
        let [row, col, player] = list.numbers(cursor, |count| {
            Flaw::Calls(format!(
                "`move` takes a row, a column and a player, not {}",
                counted(count, "number")
            ))
        })?;
        players.push(match player.natural() {
            Some(1) => Player::A,
            Some(2) => Player::B,
            _ => {
                let flaw = format!("the player must be 1 or 2, not {player}");
                return Err(cursor.error_at(list.start, Flaw::Calls(flaw)));
            }
        });
        sheet.push_pair(list.start.line, row, col);
    }
    sheet.players = Some(players);
    Ok(())
}

fn count_calls(cursor: &mut Cursor, mut names: List) -> Result<usize> {
    let mut calls = 0;
    while names.has_next(cursor)? {
        let (start, due) = (cursor.place(), if calls == 0 { "TicTacToe" } else { "move" });
        if !cursor.string("a call's name in quotes")?.eq_ignore_ascii_case(due) {
            let other = if calls == 0 { ", or a row of X and O" } else { "" };
            return Err(cursor.error_at(start, Flaw::Calls(format!("expected \"{due}\"{other}"))));
        }
        calls += 1;
    }
    Ok(calls)
}

fn square(cursor: &mut Cursor, start: Location, n: Number) -> Result<Rules> {
    n.natural().and_then(|n| Rules::new(n, n, n).ok()).ok_or_else(|| {
        let flaw = format!("n must be 1 to {}, not {n}", Rules::MAX_SIDE);
        cursor.error_at(start, Flaw::Calls(flaw))
    })
}
