//! LeetCode 348's calls: as its two lists, of names and then of arguments, or as `ttt check`
//! prints them, `n = 3, [[0,0,1]]`.

use super::cursor::{Cursor, Place};
use super::error::{Problem, Result};
use super::lists::List;
use super::prose;
use super::record::{Notation, Number, Record};
use crate::game::{Player, Rules};
use crate::support::text::counted;

/// Reads the two lists.
pub(super) fn read(cursor: &mut Cursor, names: List, record: &mut Record) -> Result<()> {
    let calls = count_calls(cursor, names)?;
    let wanted = "the list of arguments, such as [[3],[0,0,1]]";
    if cursor.token(wanted)? == b',' {
        cursor.step();
    }
    let arguments = List::open(cursor, wanted)?.begun();
    let size = List::open(cursor, "the board's size, such as [3]")?;
    let [n] =
        size.numbers(cursor, |_| Problem::Design("`TicTacToe` takes one number, n".into()))?;
    record.rules = square(cursor, size.start, n)?;
    moves(cursor, arguments, record)?;
    if record.len + 1 != calls {
        let (calls, lists) = (counted(calls, "call"), counted(record.len + 1, "list"));
        let problem = format!("the first list names {calls}, but this has {lists} of arguments");
        return Err(cursor.error_at(arguments.start, Problem::Design(problem)));
    }
    Ok(())
}

/// Whether `line` starts as `n = 3, [[0` does.
pub(super) fn is_sized(line: &[u8]) -> bool {
    let Some(rest) = line.strip_prefix(b"n") else { return false };
    let mut marks = rest.iter().filter(|byte| !byte.is_ascii_digit() && **byte != b' ');
    b"=,[".iter().all(|due| marks.next() == Some(due)) && prose::holds_game(line)
}

/// Reads the size and the moves on a line that [`is_sized`].
pub(super) fn read_sized(cursor: &mut Cursor, record: &mut Record) -> Result<()> {
    let start = cursor.place();
    cursor.step();
    cursor.expect(b'=', "`=`")?;
    let n = cursor.number()?;
    (record.line, record.rules) = (start.line, square(cursor, start, n)?);
    cursor.expect(b',', "`,`")?;
    let list = List::open(cursor, "a list of moves")?;
    moves(cursor, list, record)
}

/// Reads the moves that are left in `game`, each with its player.
fn moves(cursor: &mut Cursor, mut game: List, record: &mut Record) -> Result<()> {
    record.notation = Notation::Pairs;
    let mut players = Vec::new();
    while game.has_next(cursor)? {
        let list = List::open(cursor, "a move such as [0,0,1]")?;
        let [row, col, player] = list.numbers(cursor, |count| {
            Problem::Design(format!(
                "`move` takes a row, a column and a player, not {}",
                counted(count, "number")
            ))
        })?;
        players.push(match player.natural() {
            Some(1) => Player::A,
            Some(2) => Player::B,
            _ => {
                let problem = format!("the player must be 1 or 2, not {player}");
                return Err(cursor.error_at(list.start, Problem::Design(problem)));
            }
        });
        record.push_pair(list.start.line, row, col);
    }
    record.players = Some(players);
    Ok(())
}

fn count_calls(cursor: &mut Cursor, mut names: List) -> Result<usize> {
    let mut calls = 0;
    while names.has_next(cursor)? {
        let (start, due) = (cursor.place(), if calls == 0 { "TicTacToe" } else { "move" });
        if !cursor.string("a call's name in quotes")?.eq_ignore_ascii_case(due) {
            let other = if calls == 0 { ", or a row of X and O" } else { "" };
            return Err(
                cursor.error_at(start, Problem::Design(format!("expected \"{due}\"{other}")))
            );
        }
        calls += 1;
    }
    Ok(calls)
}

fn square(cursor: &mut Cursor, start: Place, n: Number) -> Result<Rules> {
    n.natural().and_then(|n| Rules::new(n, n, n).ok()).ok_or_else(|| {
        let problem = format!("n must be 1 to {}, not {n}", Rules::MAX_SIDE);
        cursor.error_at(start, Problem::Design(problem))
    })
}
