//! What the course asks of each function, on each board.

use std::ops::Range;

use crate::app::check::driver_protocol;
use crate::app::check::problems::bot_play::{self, BotMove, MovesByBoard};
use crate::app::check::process::Protocol;
use crate::app::check::runner::Inputs;
use crate::game::{Board, Game, Move, Player};

pub(super) const FUNCTIONS: [&str; 7] =
    ["player", "actions", "result", "winner", "terminal", "utility", "minimax"];
/// A square past each edge. Python reads a negative index from the far end, and raises nothing.
const OFF_BOARD: [[i32; 2]; 4] = [[3, 0], [0, 3], [-1, 0], [0, -1]];

/// One call of a function.
#[derive(Clone, Copy)]
pub(super) struct CourseCall<'a> {
    pub function: &'static str,
    pub game: &'a Game,
    /// The second argument of `result`.
    pub action: Option<Move>,
}

/// Every call that the course defines: a function at a time, and the fewest marks first.
pub(super) struct CourseCalls<'a>(pub Vec<CourseCall<'a>>);

impl<'a> CourseCalls<'a> {
    /// To be `quick`, it spares `minimax` the first three moves, which take most of its time.
    pub fn new(positions: &'a [Game], quick: bool) -> Self {
        let mut calls = Vec::new();
        for (function, game) in
            FUNCTIONS.iter().flat_map(|&name| positions.iter().map(move |game| (name, game)))
        {
            let call = |action| CourseCall { function, game, action };
            match (function, game.to_move()) {
                ("player" | "actions" | "result", None) | ("utility", Some(_)) => {}
                ("minimax", _) if quick && game.moves().len() < 3 => {}
                ("result", _) => {
                    let actions = game.rules().cells().chain(OFF_BOARD.map(Move::from));
                    calls.extend(actions.map(Some).map(call));
                }
                _ => calls.push(call(None)),
            }
        }
        Self(calls)
    }
}

impl Inputs for CourseCalls<'_> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn write(&self, indices: Range<usize>, _: Protocol) -> Vec<u8> {
        driver_protocol::texts(self.0[indices].iter().map(|call| {
            let numbers = call.action.into_iter().flat_map(|cell| [cell.row, cell.col]);
            let texts = [call.function.to_owned(), marks(call.game)];
            texts.into_iter().chain(numbers.map(|number| number.to_string())).collect()
        }))
    }

    /// A plain `minimax` tries the free squares in every order.
    fn weight(&self, index: usize) -> usize {
        let CourseCall { function, game, .. } = self.0[index];
        if function == "minimax" { (1..=game.legal_moves().count()).product() } else { 1 }
    }
}

impl<'a> CourseCall<'a> {
    pub fn minimax(game: &'a Game) -> Self {
        Self { function: "minimax", game, action: None }
    }

    /// What was expected, and the part of `answer` that is not that; nothing if all is right.
    pub fn mark<'b>(&self, answer: &'b str) -> Option<(String, &'b str)> {
        let Self { function, game, action } = *self;
        let mark = |player: Player| player.mark().to_string();
        let winner = game.verdict().winner();
        let right = match (function, action) {
            ("player", _) => game.to_move().map(mark).unwrap_or_default(),
            ("actions", _) => {
                format!("{{{}}}", Vec::from_iter(game.legal_moves().map(tuple)).join(", "))
            }
            ("winner", _) => winner.map_or("None".to_owned(), mark),
            ("terminal", _) => if game.to_move().is_some() { "False" } else { "True" }.to_owned(),
            ("utility", _) => winner.map_or(0, |winner| [1, -1][winner as usize]).to_string(),
            (_, Some(cell)) => {
                let mut next = game.clone();
                match next.play(cell) {
                    Ok(_) => marks(&next),
                    Err(_) if raised(answer).is_some() => return None,
                    Err(_) => "an exception".to_owned(),
                }
            }
            _ => {
                let mut best = Vec::from_iter(bot_play::best_moves(game).into_iter().map(tuple));
                best.extend(best.is_empty().then(|| "None".to_owned()));
                let wrong =
                    choices(answer).find(|&choice| !best.iter().any(|right| right == choice))?;
                return Some((best.join(" or "), raised(wrong).unwrap_or(wrong)));
            }
        };
        (answer != right).then(|| (right, raised(answer).unwrap_or(answer)))
    }

    /// If it asked `minimax` for a move, adds those of its `answer`, and tells whether they were left
    /// to chance. A list will do for a tuple, in play.
    pub fn add_moves(&self, answer: &str, moves: &mut MovesByBoard) -> bool {
        if self.function != "minimax" || self.game.to_move().is_none() {
            return false;
        }
        let reply = |choice: &str| {
            let numbers = choice.replace('(', "[").replace(')', "]");
            match (raised(choice), serde_json::from_str(&numbers)) {
                (Some(error), _) => BotMove::Foul(format!("makes no move: {error}")),
                (None, Ok(cell)) => BotMove::refereed(self.game, cell),
                (None, Err(_)) => BotMove::garbled(choice),
            }
        };
        moves.entry(self.game.into()).or_default().extend(choices(answer).map(reply));
        is_random(answer)
    }

    pub fn rows(&self) -> Vec<String> {
        Board::from(self.game).rows(['X', 'O', '.'])
    }
}

/// Shows as `result(X../.O./..., (0, 1))`.
impl std::fmt::Display for CourseCall<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let action = self.action.map_or(String::new(), |cell| format!(", {}", tuple(cell)));
        write!(f, "{}({}{action})", self.function, marks(self.game))
    }
}

/// Whether `minimax` left its `answer` to chance.
fn is_random(answer: &str) -> bool {
    answer.starts_with('?')
}

fn choices(answer: &str) -> impl Iterator<Item = &str> {
    let most = if is_random(answer) { usize::MAX } else { 1 };
    answer.trim_start_matches('?').splitn(most, ';')
}

/// The exception that `answer` tells of, if it does.
fn raised(answer: &str) -> Option<&str> {
    answer.strip_prefix('!')
}

fn marks(game: &Game) -> String {
    Board::from(game).rows(['X', 'O', '.']).join("/")
}

fn tuple(cell: Move) -> String {
    format!("({}, {})", cell.row, cell.col)
}
