//! A bot that is a function, which `--call` asks for each move.

use std::convert::Infallible;
use std::io;

use super::bot_play::{self, BotMove, MovesByBoard, Record, Survey};
use super::call::{Answer, Call, Question, Role, SEE_TO_THE_CALL, Stopped};
use super::{Checker, Runnable};
use crate::app::check::findings::Findings;
use crate::app::check::languages::shell;
use crate::app::check::runner::Runner;
use crate::game::{Board, Game, Player};
use crate::grade::Status;

const HOW_TO_ANSWER: &str = "--call must end with the move: an index from 0 to 8, or a row and a \
                             column from 0.";

/// Another way for a bot to name its squares.
struct Numbering {
    words: &'static str,
    square: fn(&Answer) -> Option<usize>,
    /// Code that converts the move `{}`: as an index, or as a pair in one of the callers' languages.
    conversions: &'static [&'static str],
}

const NUMBERINGS: [Numbering; 2] = [
    Numbering {
        words: "as counted from 1",
        square: |answer| answer.square_counted_from(1),
        conversions: &["{} - 1", "[n - 1 for n in {}]", "{}.map((n) => n - 1)", "{}.map(&:pred)"],
    },
    Numbering {
        words: "with the column first",
        square: |answer| answer.square().map(|square| square % 3 * 3 + square / 3),
        conversions: &["{}[::-1]", "{}.reverse()"],
    },
];

pub(super) struct CalledBot {
    pub call: Call,
    pub side: Option<Player>,
}

/// All that was seen of the bot.
#[derive(Default)]
struct Seen {
    /// Each game that it was asked about, with its answer.
    answers: Vec<(Game, Answer)>,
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
                    findings
                        .notes
                        .extend(seen.answers.is_empty().then(|| SEE_TO_THE_CALL.to_owned()));
                }
            }
        }
        Ok(findings.noting(seen.left_out))
    }
}

impl CalledBot {
    fn play(&self, runnable: &Runnable, seen: &mut Seen) -> io::Result<Findings> {
        let ask = |runner: Runner, games: &[&Game], moves: &mut MovesByBoard| {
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
        let misfit = || self.call.misfit(Role::Bot, runner, seen.left_out.is_some());
        self.misnumbering(runner, seen).or_else(misfit).or_else(|| {
            let (_, Answer { text, .. }) = seen.answers.first()?;
            let has_square = seen.answers.iter().any(|(_, answer)| answer.square().is_some());
            (!has_square).then(|| {
                format!(
                    "It never answers with a square, but with such as `{text}`. {HOW_TO_ANSWER}"
                )
            })
        })
    }

    /// The reason, if it keeps the rules only under another numbering; with a call that converts that.
    fn misnumbering(&self, runner: &Runner, seen: &Seen) -> Option<String> {
        if seen.is_always_legal(Answer::square) {
            return None;
        }
        let Numbering { words, conversions, .. } =
            NUMBERINGS.iter().find(|numbering| seen.is_always_legal(numbering.square))?;
        let code = &self.call.code;
        let (statements, last) = code.split_at(code.rfind("; ").map_or(0, |at| at + 2));
        let calls = conversions.iter().map(|conversion| Call {
            code: statements.to_owned() + &conversion.replace("{}", last),
            ..self.call.clone()
        });
        let advice = match Role::Bot.working_call(&Vec::from_iter(calls), runner) {
            Some(call) => format!("Check it with {}", shell(&call.flags())),
            None => HOW_TO_ANSWER.to_owned(),
        };
        Some(format!("Its moves are all legal only if they are read {words}. {advice}"))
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

    /// Whether all its moves are legal, if `square` reads them.
    fn is_always_legal(&self, square: fn(&Answer) -> Option<usize>) -> bool {
        self.answers.iter().all(|(game, answer)| {
            square(answer).is_some_and(|at| game.owner(game.rules().cell(at)).is_none())
        })
    }
}

fn read_move(game: &Game, answer: &Answer) -> BotMove {
    match answer.square() {
        Some(square) => BotMove::refereed(game, game.rules().cell(square)),
        None => BotMove::garbled(&answer.text),
    }
}
