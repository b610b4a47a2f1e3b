//! LeetCode 348's two lists: the names of the calls, and then their arguments.

use super::cursor::Cursor;
use super::error::{Problem, Result};
use super::lists::List;
use super::record::{Notation, Record};
use crate::game::{Player, Rules};
use crate::text::counted;

pub(super) fn read(cursor: &mut Cursor, names: List, record: &mut Record) -> Result<()> {
    let calls = count_calls(cursor, names)?;
    let wanted = "the list of arguments, such as [[3],[0,0,1]]";
    if cursor.token(wanted)? == b',' {
        cursor.step();
    }
    let mut arguments = List::open(cursor, wanted)?.begun();
    record.notation = Notation::Pairs;
    record.rules = board(cursor)?;

    let mut players = Vec::new();
    while arguments.has_next(cursor)? {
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
    if players.len() + 1 != calls {
        let (calls, lists) = (counted(calls, "call"), counted(players.len() + 1, "list"));
        let problem = format!("the first list names {calls}, but this has {lists} of arguments");
        return Err(cursor.error_at(arguments.start, Problem::Design(problem)));
    }
    record.players = Some(players);
    Ok(())
}

fn count_calls(cursor: &mut Cursor, mut names: List) -> Result<usize> {
    let mut calls = 0;
    while names.has_next(cursor)? {
        let (start, due) = (cursor.place(), if calls == 0 { "TicTacToe" } else { "move" });
        if !cursor.string("a call's name in quotes")?.eq_ignore_ascii_case(due) {
            return Err(cursor.error_at(start, Problem::Design(format!("expected \"{due}\""))));
        }
        calls += 1;
    }
    Ok(calls)
}

fn board(cursor: &mut Cursor) -> Result<Rules> {
    let list = List::open(cursor, "the board's size, such as [3]")?;
    let [n] =
        list.numbers(cursor, |_| Problem::Design("`TicTacToe` takes one number, n".into()))?;
    n.natural().and_then(|n| Rules::new(n, n, n).ok()).ok_or_else(|| {
        let problem = format!("n must be 1 to {}, not {n}", Rules::MAX_SIDE);
        cursor.error_at(list.start, Problem::Design(problem))
    })
}
