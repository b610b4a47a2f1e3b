//! Finding what to press before play, by trying: a start screen, a bot, its hardest level.
//!
//! Each list of presses gets a test game in a page that is loaded anew. The words on a control only
//! choose what is tried first, and which of several working setups is judged.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashSet};
use std::io::{self, ErrorKind};

use serde::Deserialize;

use super::controls::{Controls, press};
use super::marks::{Features, MarkReader};
use super::page::Page;
use super::tab::Tab;
use crate::app::check::games::interface::{Mark, PLAYER_NAMES, SetupStep, Squares};
use crate::app::check::games::words::{self, BOT};
use crate::game::Player;
use crate::support::text::listed;

const MOST_TRIES: usize = 40;
const MOST_PRESSES: usize = 5;
const HARD: &[&str] = &["hard", "difficult"];
const HARDEST: &[&str] = &["hardest", "impossible", "unbeatable", "expert", "perfect", "minimax"];
const ALONE: &[&str] = &["single", "singleplayer", "solo", "one", "1", "1p", "robot"];
const START: &[&str] = &["start", "play", "begin", "go", "ok", "submit", "continue", "next", "x"];
/// A bot seldom opens on an edge.
const TEST_SQUARES: [usize; 9] = [1, 3, 5, 7, 0, 2, 6, 8, 4];

/// Why no game was played. One that is further into the game sorts later.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Obstacle {
    NoBoard,
    Canvas,
    NoMarks,
    Hangs,
    /// No control has the text of `--setup`. It has these.
    NoControl(String, Vec<String>),
}

#[derive(Deserialize)]
struct Menu {
    labels: Vec<String>,
    /// What tells this state of the page from another.
    state: String,
    has_canvas: bool,
}

/// What came of one list of presses.
pub(super) struct Attempt<'a> {
    pub setup: Vec<SetupStep>,
    pub outcome: Result<Controls<'a>, Obstacle>,
    /// The first that was not caught, before play and in play.
    pub errors: [Option<String>; 2],
    pub screen: String,
    menu: Option<Menu>,
}

/// Tries the `given` presses, and then others after them unless those lead to a game.
pub(super) fn search<'a>(page: &'a Page, given: &[String]) -> io::Result<Vec<Attempt<'a>>> {
    let (mut tab, mut states, mut attempts) = (Tab::open(page, false)?, HashSet::new(), Vec::new());
    let mut queue = BinaryHeap::from([(0, Reverse(0), given.to_vec())]);
    let mut queued = 0;
    while let Some((_, _, presses)) = queue.pop().filter(|_| attempts.len() < MOST_TRIES) {
        let attempt = Attempt::new(page, &mut tab, &presses)?;
        let is_settled = presses == given && !given.is_empty() && attempt.outcome.is_ok();
        // A choice may show nowhere until the game starts.
        let is_promising = presses.last().is_some_and(|label| promise(label) > 1);
        if let Some(menu) = &attempt.menu
            && (states.insert(menu.state.clone()) || is_promising)
            && (!is_settled && presses.len() < given.len() + MOST_PRESSES)
        {
            for label in menu.labels.iter().filter(|label| !presses.contains(label)) {
                let longer = [&presses[..], std::slice::from_ref(label)].concat();
                queued += 1;
                queue.push((
                    longer.iter().map(|it| promise(it) - 1).sum(),
                    Reverse(queued),
                    longer,
                ));
            }
        }
        attempts.push(attempt);
        if tab.is_broken() {
            break;
        }
    }
    Ok(attempts)
}

/// How much a control's `label` suggests that it leads to the hardest bot.
fn promise(label: &str) -> i32 {
    let kinds = [START, ALONE, BOT, HARD, HARDEST];
    let kind = kinds.iter().rposition(|known| words::says(label, known));
    kind.map_or(0, |kind| kind as i32 + 1)
}

/// The ways to play that are judged: the best for each side that a bot takes, and for two people.
pub(super) fn best_modes(mut attempts: Vec<Attempt<'_>>) -> Vec<Controls<'_>> {
    attempts.sort_by_key(|Attempt { setup, errors, outcome, .. }| {
        let says = |known| setup.iter().any(|step| words::says(&step.text, known));
        let has_bot = outcome.as_ref().is_ok_and(|mode| mode.bot.is_some());
        let level = has_bot.then(|| (says(HARDEST), says(HARD)));
        (errors[1].is_some(), Reverse(level), setup.len())
    });
    let mut sides = BTreeSet::new();
    let modes = attempts.into_iter().filter_map(|attempt| attempt.outcome.ok());
    modes.filter(|mode| sides.insert(mode.bot)).collect()
}

impl<'a> Attempt<'a> {
    pub fn new(page: &'a Page, tab: &mut Tab, presses: &[String]) -> io::Result<Self> {
        let (setup, errors, screen, menu) = Default::default();
        let mut attempt = Self { setup, outcome: Err(Obstacle::Hangs), errors, screen, menu };
        match attempt.run(page, tab, presses) {
            Ok(outcome) => attempt.outcome = outcome,
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::OutOfMemory) => {}
            Err(error) => return Err(error),
        }
        Ok(attempt)
    }

    fn run(
        &mut self,
        page: &'a Page,
        tab: &mut Tab,
        presses: &[String],
    ) -> io::Result<Result<Controls<'a>, Obstacle>> {
        let mut seen = tab.load(0)?;
        self.errors[0] = seen.error.take();
        for wanted in presses {
            let Menu { mut labels, .. } = tab.evaluate("menu()")?;
            let is_meant = |label: &String| label.to_lowercase().contains(&wanted.to_lowercase());
            let exact = labels.iter().position(|label| label == wanted);
            let Some(at) = exact.or(labels.iter().position(is_meant)) else {
                return Ok(Err(Obstacle::NoControl(wanted.clone(), labels)));
            };
            let (text, has_names);
            text = labels.remove(at);
            (seen, has_names) = press(tab, &text)?;
            self.errors[0] = self.errors[0].take().or(seen.error.take());
            let label = has_names.then(|| format!("with the names {}", listed(PLAYER_NAMES)));
            labels.retain(|other| !presses.contains(other));
            self.setup.push(SetupStep { text, label, others: labels });
        }
        self.screen = seen.screen();
        let menu = self.menu.insert(tab.evaluate("menu()")?);
        let Some(opening) = seen.squares() else {
            return Ok(Err(if menu.has_canvas { Obstacle::Canvas } else { Obstacle::NoBoard }));
        };
        let setup = self.setup.clone();
        let mode = |(reader, bot)| Controls { page, setup, reader, bot, is_random: false.into() };
        Ok(self.test_game(tab, opening)?.map(mode).ok_or(Obstacle::NoMarks))
    }

    /// Clicks two squares. It gives a reading by which those were legal moves, and the bot's side.
    fn test_game(
        &mut self,
        tab: &mut Tab,
        opening: &[Features; 9],
    ) -> io::Result<Option<(MarkReader, Option<Player>)>> {
        // The boards so far, and the square that was clicked for each but the first.
        let (mut boards, mut clicks) = (vec![opening.clone()], Vec::new());
        let mut squares = TEST_SQUARES.to_vec();
        // One click may be lost on a square that the bot opened with.
        for _ in 0..3 {
            let before = &boards[boards.len() - 1];
            squares
                .sort_by_key(|&at| [0, 1, 2, 3].map(|kind| before[at][kind] != opening[at][kind]));
            let square = squares.remove(0);
            let seen = tab.click(square)?;
            if let Some(after) = seen.squares().filter(|after| after[square] != before[square]) {
                boards.push(after.clone());
                clicks.push(square);
            }
            self.errors[1] = self.errors[1].take().or(seen.error);
            if let [first, second] = clicks[..] {
                let readers = MarkReader::candidates(opening, &boards[2], first);
                return Ok(readers.into_iter().find_map(|reader| {
                    let read = [0, 1, 2].map(|at| reader.read(&boards[at]));
                    Some((reader, bots_side(read, first, second)?))
                }));
            }
        }
        Ok(None)
    }
}

/// The side of the bot, if any, unless the `boards` show no game. They are those before play, after
/// a click on `first`, and after one on `second`.
fn bots_side(boards: [Squares; 3], first: usize, second: usize) -> Option<Option<Player>> {
    let count = |board: &Squares, mark| board.iter().filter(|&&it| it == Some(mark)).count();
    let counts = boards.map(|board| Mark::BOTH.map(|mark| count(&board, mark)));
    match (counts, boards[1][first]?, boards[2][second]?) {
        ([[0, 0], [1, 0], [1, 1]], Mark::X, Mark::O) => Some(None),
        ([[0, 0], [1, 1], _], Mark::X, Mark::X) => Some(Some(Player::B)),
        ([[0, 1], [1, 2], _], Mark::X, Mark::X) => Some(Some(Player::A)),
        _ => None,
    }
}

impl Obstacle {
    pub fn explanation(&self) -> String {
        let words = match self {
            Self::NoBoard => {
                "No board of 3x3 elements was found, whatever was pressed. If it has a menu, say \
                 what to press with --setup."
            }
            Self::Canvas => {
                "No board of 3x3 elements was found. It has a canvas, and a board that is drawn on \
                 one canvas cannot be read."
            }
            Self::NoMarks => {
                "It has a grid of 3x3, but two clicks on that did not show two sides' marks in turn."
            }
            Self::Hangs => "It hung or crashed before a test game of two moves was over.",
            Self::NoControl(wanted, labels) => {
                &format!("It has no control {wanted:?} for --setup to press. It has {labels:?}.")
            }
        };
        words.to_owned()
    }
}
