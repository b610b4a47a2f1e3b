//! Finding out how a terminal game is worked, and playing one game of it.

use std::time::Duration;

use super::keys::{self, USUAL};
use super::screen::{Reader, Screen, Square, Squares, Trial};
use crate::app::check::problems::bot_play::{BotMove, squares};
use crate::app::check::process::{Limits, PauseSkipper, Program, Stop, Terminal};
use crate::game::{Game, Move, Player, Rules};

/// The most lines of a screen that a report shows.
const SHOWN: usize = 24;
const NO_CONTROLS: &str = "Nothing that was typed led to a board with the move and a reply on it. \
                           If this is a menu, answer it with --setup. If it is asking for a move, \
                           say how one is typed with --keys.";
const NO_REPLY: &str = "It waits for input, and shows no reply that can be trusted. If it wants \
                        something that is not a move, --setup answers that before play, and a \\n \
                        at the end of --keys after each move.";

/// A way to start the game.
#[derive(Clone, Copy)]
pub(super) struct Launch<'a> {
    pub program: &'a Program<'a>,
    pub limits: Limits,
    /// What skips its pauses. Without one, it runs untouched.
    pub skipper: Option<&'a PauseSkipper>,
    /// The lines to type before play.
    pub setup: &'a [String],
}

/// Why a check ends early.
pub(super) enum Failure {
    /// It crashed or passed a limit after these `moves`, and left this `screen`.
    Stopped { stop: Stop, moves: Vec<Move>, screen: String },
    /// It cannot be judged, for this reason.
    Skipped(String),
}

impl Launch<'_> {
    /// The game, as it waits for the first move.
    fn start(&self) -> Result<Terminal, Failure> {
        let mut terminal = self
            .program
            .start_on_terminal(self.limits, self.skipper)
            .map_err(|error| Failure::Skipped(format!("cannot run it: {error}")))?;
        let started =
            terminal.wait().and_then(|()| self.setup.iter().try_for_each(|it| terminal.enter(it)));
        match started {
            Ok(()) => Ok(terminal),
            Err(stop) if is_peaceful(stop) => Err(Failure::Skipped(format!(
                "It ended before it asked for a move.\n{}",
                seen(&terminal)
            ))),
            Err(stop) => Err(Failure::Stopped { stop, moves: Vec::new(), screen: seen(&terminal) }),
        }
    }
}

/// What to type for each square, and how to read the answer.
pub(super) struct Controls {
    keys: [String; 9],
    reader: Reader,
}

/// One game, as far as it went.
pub(super) struct Played {
    pub bot: Player,
    pub game: Game,
    /// Each reply of the bot, after the number of moves that stood.
    pub replies: Vec<(usize, BotMove)>,
    pub slept: Duration,
}

impl Controls {
    /// Tries each move of `format`, or of the usual formats, as the first of a new game.
    pub fn find(launch: Launch, format: Option<&str>) -> Result<Self, Failure> {
        for format in format.map_or(USUAL.to_vec(), |format| vec![format]) {
            let mut keys = keys::spell(format).map_err(Failure::Skipped)?;
            let reader = Reader::learn(|key| {
                let mut terminal = launch.start()?;
                let before = screens(&terminal);
                // A wrong key may well crash it. All that matters is what the screen shows.
                let _ = terminal.enter(&keys[key]);
                Ok(Trial { before, after: screens(&terminal) })
            })?;
            if let Some(reader) = reader {
                let typed = keys.clone();
                reader.squares.iter().zip(typed).for_each(|(&square, key)| keys[square] = key);
                let controls = Self { keys, reader };
                if (0..3).any(|column| controls.tells_rows_apart(launch, column)) {
                    return Ok(controls);
                }
            }
        }
        let mut terminal = launch.start()?;
        let mut why = format!("{NO_CONTROLS}\n{}", seen(&terminal));
        let key = &keys::spell(format.unwrap_or(USUAL[0])).map_err(Failure::Skipped)?[4];
        if terminal.enter(key).is_err_and(|stop| !is_peaceful(stop)) {
            why += &format!("\nWhen {key:?} is typed, it crashes or hangs. {}", seen(&terminal));
        }
        Err(Failure::Skipped(why))
    }

    /// Whether two moves in different rows both show. One move alone cannot prove its row.
    fn tells_rows_apart(&self, launch: Launch, column: i32) -> bool {
        let played = self.play(launch, |game| {
            let row = *[0, 2].get(game.moves().len() / 2)?;
            let free = game.legal_moves().filter(|cell| cell.row == row);
            free.min_by_key(|cell| cell.col != column)
        });
        played.is_ok_and(|Played { game, replies, .. }| match replies.last() {
            Some((_, BotMove::Move(_))) => game.moves().len() > 3,
            last => matches!(last, Some((_, BotMove::Foul(_)))),
        })
    }

    /// How a person makes `moves`.
    pub fn typed(&self, moves: &[Move]) -> String {
        let keys = moves.iter().map(|&cell| self.key(cell).replace('\n', "⏎"));
        let (keys, squares) = (Vec::from_iter(keys), squares(moves));
        match keys.join(", ") == squares {
            true => format!("type {squares}"),
            false => format!("play squares {squares}: type `{}`", keys.join("`, `")),
        }
    }

    /// Plays a game with the moves that `choose` gives, for as long as it gives any. It is told the
    /// game so far.
    pub fn play(
        &self,
        launch: Launch,
        mut choose: impl FnMut(&Game) -> Option<Move>,
    ) -> Result<Played, Failure> {
        let mut terminal = launch.start()?;
        let mut game = Game::new(Rules::CLASSIC);
        let mut reply = match new_marks(self.reader.opening(&screens(&terminal)), &game)[..] {
            [] => None,
            [(cell, _)] => Some(BotMove::Move(cell)),
            _ => Some(unread("It starts with several marks.", &terminal)),
        };
        let bot = if reply.is_some() { Player::A } else { Player::B };
        let mut replies = Vec::new();
        loop {
            replies.extend(reply.clone().map(|reply| (game.moves().len(), reply)));
            match reply {
                Some(BotMove::Move(cell)) => drop(game.play(cell)),
                Some(_) => break,
                None => {}
            }
            let Some(cell) = game.to_move().and_then(|_| choose(&game)) else { break };
            game.play(cell).expect("the move chosen is legal");
            if game.to_move().is_none() {
                if !self.finish(&mut terminal, &game, bot) {
                    game.undo();
                }
                break;
            }
            reply = Some(self.turn(&mut terminal, &game, bot)?);
        }
        Ok(Played { bot, game, replies, slept: terminal.slept })
    }

    /// Types the last move of `game`, and gives the reply.
    fn turn(&self, terminal: &mut Terminal, game: &Game, bot: Player) -> Result<BotMove, Failure> {
        let stop = terminal.enter(self.key(game.moves()[game.moves().len() - 1])).err();
        let known = marks(game, bot);
        let new = self.reader.read(&screens(terminal), known).map(|shown| new_marks(shown, game));
        // How a program ends does not matter once its game has.
        let is_last = matches!(new.as_deref(), Some(&[(cell, _)]) if ends(game, cell));
        if let Some(stop) = stop.filter(|&stop| !is_peaceful(stop) && !is_last) {
            let (moves, screen) = (game.moves().to_vec(), seen(terminal));
            return Err(Failure::Stopped { stop, moves, screen });
        }
        Ok(match new.as_deref() {
            None => unread("No board shows the last move and all the marks before it.", terminal),
            Some(new) if new.iter().any(|&(_, owner)| owner == Square::Person) => {
                unread("The board shows a move that was not typed.", terminal)
            }
            Some([]) if stop.is_some() => unread("It ended without showing a reply.", terminal),
            Some([]) => {
                let doubt = unread(NO_REPLY, terminal);
                let has_skipped = self.takes_a_move(terminal, known, game);
                if has_skipped { BotMove::Foul("skips its turn".to_owned()) } else { doubt }
            }
            Some(&[(cell, _)]) => BotMove::Move(cell),
            Some(new) => BotMove::Foul(format!(
                "makes {} marks in one turn, on squares {}",
                new.len(),
                squares(&Vec::from_iter(new.iter().map(|&(cell, _)| cell)))
            )),
        })
    }

    /// Types the move that ends `game`, and tells whether the program let it stand.
    fn finish(&self, terminal: &mut Terminal, game: &Game, bot: Player) -> bool {
        let wins = |screen: &String| {
            ["win", "won"].map(|word| screen.to_lowercase().matches(word).count()).iter().sum()
        };
        let (last, said): (_, usize) =
            (game.moves()[game.moves().len() - 1], wins(&terminal.screen()));
        let _ = terminal.enter(self.key(last));
        let mut before = marks(game, bot);
        before[game.rules().index(last)] = Square::Empty;
        match self.reader.read(&screens(terminal), before).filter(|&shown| shown != before) {
            Some(shown) => shown[game.rules().index(last)] == Square::Person,
            // Many games draw no last board. They announce a win, and take no more moves.
            None => {
                terminal.screens().iter().any(|screen| wins(screen) > said)
                    && !self.takes_a_move(terminal, before, game)
            }
        }
    }

    /// Whether, with the `known` marks on its board, it plays a square that is free in `game`.
    fn takes_a_move(&self, terminal: &mut Terminal, mut known: Squares, game: &Game) -> bool {
        let Some(free) = game.rules().cells().find(|&cell| game.owner(cell).is_none()) else {
            return false;
        };
        known[game.rules().index(free)] = Square::Person;
        let _ = terminal.enter(self.key(free));
        let shown = self.reader.read(&screens(terminal), known);
        shown.is_some_and(|shown| (0..9).filter(|&at| shown[at] != known[at]).count() <= 1)
    }

    fn key(&self, cell: Move) -> &str {
        &self.keys[Rules::CLASSIC.index(cell)]
    }
}

/// Whether a move on `cell` would end `game`.
pub(super) fn ends(game: &Game, cell: Move) -> bool {
    let mut next = game.clone();
    next.play(cell).is_ok() && next.to_move().is_none()
}

/// The board of `game`, as a screen should show it.
fn marks(game: &Game, bot: Player) -> Squares {
    std::array::from_fn(|at| match game.owner(game.rules().cell(at)) {
        None => Square::Empty,
        Some(owner) if owner == bot => Square::Bot,
        Some(_) => Square::Person,
    })
}

/// The marks that are `shown`, and not yet in `game`.
fn new_marks(shown: Squares, game: &Game) -> Vec<(Move, Square)> {
    let squares = game.rules().cells().zip(shown);
    squares
        .filter(|&(cell, square)| square != Square::Empty && game.owner(cell).is_none())
        .collect()
}

fn is_peaceful(stop: Stop) -> bool {
    matches!(stop, Stop::Exited(exit) if exit.success())
}

fn screens(terminal: &Terminal) -> Vec<Screen> {
    terminal.screens().iter().map(|text| Screen::new(text)).collect()
}

fn unread(why: &str, terminal: &Terminal) -> BotMove {
    BotMove::Unread(format!("{why}\n{}", seen(terminal)))
}

/// The end of its screen, for a report.
fn seen(terminal: &Terminal) -> String {
    let screen = terminal.screen();
    let lines =
        Vec::from_iter(screen.lines().map(|line| format!("\n  > {line}").trim_end().to_owned()));
    match &lines[lines.len().saturating_sub(SHOWN)..] {
        [] => "Its screen is empty.".to_owned(),
        last => format!("Its screen:{}", last.concat()),
    }
}
