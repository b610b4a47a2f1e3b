//! Games and their answers as plain text, the way other judges keep them.

use crate::app::input::{GameReader, Notation, made_up_note};
use crate::cases::{Case, Expected};
use crate::game::{Player, Rules};
use crate::support::text::counted;

/// A game that waits for its answer.
pub(super) struct UnansweredGame {
    /// The game, with the referee's verdict.
    case: Case,
    /// Who moved first, if it came as LeetCode 348's calls.
    first: Option<Player>,
    in_turn: bool,
}

/// The games in `text`, in any form that `ttt verdict` reads, if they are no more than `limit`.
pub(super) fn questions(text: &str, limit: usize) -> Result<Vec<UnansweredGame>, String> {
    let mut reader = GameReader::new(text.as_bytes(), Rules::CLASSIC, Notation::Pairs);
    let mut questions = Vec::new();
    while let Some(entry) = reader.next().map_err(|error| error.to_string())? {
        if questions.len() == limit {
            return Err(format!("is over the limit of {}", counted(limit, "case")));
        }
        let moves = entry.as_moves().map_err(|unreachable| unreachable.to_string())?;
        questions.push(UnansweredGame {
            case: Case {
                note: made_up_note(entry.game),
                ..Case::refereed(entry.game.rules(), moves)
            },
            first: entry.players.map(|players| players.first().copied().unwrap_or(Player::A)),
            in_turn: entry.players.unwrap_or_default().windows(2).all(|pair| pair[0] != pair[1]),
        });
    }
    Ok(questions)
}

/// The `count` answers in `text`. Each is a word, which may be in quotes, or a list in brackets.
pub(super) fn answers(text: &str, count: usize) -> Result<impl Iterator<Item = &str>, String> {
    let is_list = text.trim_start().starts_with('[');
    let pieces =
        text.split_inclusive(move |c: char| if is_list { c == ']' } else { c.is_whitespace() });
    let answers = pieces.map(str::trim).filter(|answer| !answer.is_empty());
    match answers.clone().count() {
        found if found == count => Ok(answers.map(|answer| answer.trim_matches('"'))),
        found => Err(format!("expected one answer a game, {count} in all, but found {found}")),
    }
}

impl UnansweredGame {
    /// The case that expects `answer`, or else the referee's. There is none if the players do not
    /// take turns.
    pub fn answered(self, answer: Option<&str>) -> Result<Option<Case>, String> {
        let expected = match (answer, self.first) {
            _ if !self.in_turn => return Ok(None),
            (None, _) => self.case.expected,
            (Some(list), Some(first)) if list.starts_with('[') => self.confirm(list, first)?,
            (Some(word), _) => Expected::parse(word)?,
        };
        Ok(Some(Case { expected, ..self.case }))
    }

    /// The verdict, if `list` is what 348's calls return: `null` for the constructor, and then 0
    /// for each move, or the player's number for one that wins.
    fn confirm(&self, list: &str, first: Player) -> Result<Expected, String> {
        let Case { moves, expected, .. } = &self.case;
        let Expected::Legal(verdict) = expected else {
            return Err(format!("the calls have answers, but the referee says {expected}"));
        };
        let mut right = vec!["0"; moves.len() + 1];
        if let Some(winner) = verdict.winner() {
            right[moves.len()] = if winner == first { "1" } else { "2" };
        }
        right[0] = "null";
        let right = format!("[{}]", right.join(","));
        match String::from_iter(list.split_whitespace()) == right {
            true => Ok(*expected),
            false => Err(format!("the calls expect {list}, but the referee says {right}")),
        }
    }
}

/// The input of a block in leetgo's file, and its output unless that is blank.
type Block<'a> = Result<(&'a str, Option<&'a str>), String>;

/// Each block in leetgo's `testcases.txt`, with the number of its first line.
pub(super) fn leetgo_blocks(text: &str) -> impl Iterator<Item = (usize, Block<'_>)> {
    let (mut pieces, mut line) = (text.split("input:"), 1);
    let before = pieces.next().unwrap_or_default();
    let stray = before.lines().position(|line| !line.trim().is_empty());
    let wanted = || "expected `input:`, the game, `output:` and the answer".to_owned();
    let mut previous = before;
    let blocks = pieces.map(move |block| {
        line += std::mem::replace(&mut previous, block).matches('\n').count();
        let halves = block.split_once("output:").ok_or_else(wanted);
        (
            line,
            halves.map(|(input, output)| {
                (input.trim(), Some(output.trim()).filter(|output| !output.is_empty()))
            }),
        )
    });
    stray.map(|index| (index + 1, Err(wanted()))).into_iter().chain(blocks)
}
