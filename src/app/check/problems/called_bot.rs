//! A bot that is a function, which `--call` asks for each move.

use std::convert::Infallible;
use std::io;

use serde_json::Value;

use super::bot_play::{self, BotMove, MovesByBoard, Record, Survey};
use super::call::{Call, Fit, Question, Role, SEE_TO_THE_CALL, Stopped};
use super::{Checker, Runnable};
use crate::app::check::findings::Findings;
use crate::app::check::process::Program;
use crate::app::check::runner::Runner;
use crate::game::{Board, Game, Player};
use crate::grade::Status;

const HOW_TO_ANSWER: &str = "--call must end with the move: an index from 0 to 8, or a row and a \
                             column from 0.";

pub(super) struct CalledBot {
    pub call: Call,
    pub side: Option<Player>,
}

/// All that was seen of the bot.
#[derive(Default)]
struct Seen {
    /// Each game that it was asked about, with its answer.
    answers: Vec<(Game, String)>,
    left_out: Option<String>,
    /// The game in which it stopped, if it did.
    stopped_in: Option<Game>,
}

impl Checker for CalledBot {
    fn judge(&self, runnable: &Runnable) -> io::Result<Findings> {
        let mut seen = Seen::default();
        let mut findings = self.play(runnable, &mut seen)?;
        if !matches!(findings.report.status, Status::Accepted | Status::Skipped) {
            match self.why_not_to_blame(&runnable.runner, &seen) {
                Some(reason) => findings = Survey::unfinished(Status::Skipped, reason),
                None => {
                    findings.notes.extend(self.side_note(&seen));
                    findings.notes.extend(seen.call_note());
                }
            }
        }
        Ok(findings.noting(seen.left_out))
    }
}

impl CalledBot {
    fn play(&self, runnable: &Runnable, seen: &mut Seen) -> io::Result<Findings> {
        let ask = |program: &Program, games: &[&Game], moves: &mut MovesByBoard| {
            let runner = Runner { executor: program, ..runnable.runner };
            let question = |&game: &&Game| Question { board: game.into(), side: game.to_move() };
            let replies = self.call.ask(&runner, &Vec::from_iter(games.iter().map(question)));
            seen.left_out = seen.left_out.take().or(replies.left_out);
            for (&game, answer) in games.iter().zip(replies.answers) {
                moves.entry(game.into()).or_default().insert(read_move(game, &answer));
                seen.answers.push((game.clone(), answer));
            }
            let Some(halt) = replies.halt else { return Ok(()) };
            let stopped = Stopped::by(halt, &runner);
            let index = stopped.as_ref().ok().and_then(|stopped| stopped.index);
            seen.stopped_in = index.map(|index| games[index].clone());
            Err(stopped)
        };
        let Stopped { status, message, .. } =
            match bot_play::play_every_line(runnable, self.side, MovesByBoard::new(), ask) {
                Ok(record) => {
                    let typed = |moves: &_| format!("play squares {}", bot_play::squares(moves));
                    return Ok(record.survey().findings(typed));
                }
                Err(stopped) => stopped?,
            };
        let Some(game) = seen.stopped_in.as_ref().filter(|_| status != Status::Skipped) else {
            return Ok(Survey::unfinished(status, message));
        };
        let rows = Board::from(game).rows(['X', 'O', '.']);
        let message = format!("On the board {}:\n{message}", rows.concat());
        Ok(Survey::stopped_in(game, status, message))
    }

    /// The reason, if its failure may be that of the call, and not of the bot.
    fn why_not_to_blame(&self, runner: &Runner, seen: &Seen) -> Option<String> {
        let fit = self.call.fit(Role::Bot, runner);
        if fit >= Fit::Sees {
            return None;
        }
        if let Some(call) = Role::Bot.best_call(&self.call.near_misses(), runner) {
            return Some(call.as_advice());
        }
        if seen.answers.iter().any(|(_, answer)| read_square(answer).is_some()) {
            return None;
        }
        match seen.answers.first() {
            Some((_, answer)) => Some(format!(
                "It never answers with a square, but with such as `{answer}`. {HOW_TO_ANSWER}"
            )),
            None => (fit == Fit::Crashes && seen.left_out.is_some()).then(|| {
                "It stops on every board tried, perhaps for want of a line that was left out."
                    .to_owned()
            }),
        }
    }

    /// Advice for a bot that fails as X, and may have been written to play only O.
    fn side_note(&self, seen: &Seen) -> Option<String> {
        let [as_x, as_o] = [Player::A, Player::B].map(|side| seen.survey(side));
        let stops_as_x = seen.stopped_in.as_ref().and_then(Game::to_move) == Some(Player::A);
        let fouls_as_x = !as_x.fouls.is_empty() && as_o.fouls.is_empty();
        let loses_as_x =
            !as_x.losses.is_empty() && (as_o.losses.is_empty() || !self.call.names_a_side());
        let note =
            "It was asked to play X too. If it only ever plays O, check it with --side second.";
        (self.side.is_none() && (stops_as_x || fouls_as_x || loses_as_x)).then(|| note.to_owned())
    }
}

impl Seen {
    /// Where its answers so far lead, on one `side`.
    fn survey(&self, side: Player) -> Survey {
        let mut moves = MovesByBoard::new();
        for (game, answer) in &self.answers {
            moves.entry(game.into()).or_default().insert(read_move(game, answer));
        }
        let Ok(record) = Record::of_boards(Some(side), &mut moves, |_, _| Ok::<_, Infallible>(()));
        record.survey()
    }

    /// Advice for a bot that never answered, or that would keep the rules if its squares were read
    /// another way.
    fn call_note(&self) -> Option<String> {
        if self.answers.is_empty() {
            return Some(SEE_TO_THE_CALL.to_owned());
        }
        let is_always_legal = |read: fn(&str) -> Option<usize>| {
            self.answers.iter().all(|(game, answer)| {
                read(answer)
                    .is_some_and(|square| game.clone().play(game.rules().cell(square)).is_ok())
            })
        };
        let from_one = |answer: &str| {
            answer.parse::<usize>().ok()?.checked_sub(1).filter(|&square| square < 9)
        };
        let column_first =
            |answer: &str| read_square(answer).map(|square| square % 3 * 3 + square / 3);
        let how = if is_always_legal(read_square) {
            return None;
        } else if is_always_legal(from_one) {
            "as counted from 1"
        } else if is_always_legal(column_first) {
            "with the column first"
        } else {
            return None;
        };
        Some(format!("Its moves are all legal if they are read {how}. {HOW_TO_ANSWER}"))
    }
}

fn read_move(game: &Game, answer: &str) -> BotMove {
    match read_square(answer) {
        Some(square) => BotMove::refereed(game, game.rules().cell(square)),
        None => BotMove::garbled(answer),
    }
}

/// The index of the square that `answer` names: by that index, or by its row and its column.
pub(super) fn read_square(answer: &str) -> Option<usize> {
    let below = |limit, value: &Value| value.as_u64().filter(|&number| number < limit);
    let square = match serde_json::from_str(answer).ok()? {
        Value::Array(pair) if pair.len() == 2 => 3 * below(3, &pair[0])? + below(3, &pair[1])?,
        index => below(9, &index)?,
    };
    Some(square as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_is_an_index_or_a_row_and_a_column() {
        for (answer, square) in [("0", 0), ("8", 8), ("[1, 2]", 5), ("[ 2, 0 ]", 6)] {
            assert_eq!(read_square(answer), Some(square), "{answer}");
        }
        for answer in ["9", "-1", "1.5", "true", "None", "\"4\"", "[0, 3]", "[1]", "[1, 1, 1]"] {
            assert_eq!(read_square(answer), None, "{answer}");
        }
    }
}
