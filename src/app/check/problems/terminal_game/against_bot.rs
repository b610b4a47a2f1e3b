//! Playing every line against a game's bot, and seeing whether it repeats itself.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rand::prelude::*;

use super::confirm;
use super::controls::Controls;
use super::crew::{Crew, strong_move};
use super::instructions::to_see;
use super::playthrough::{Ending, Playthrough};
use super::replayer::Replayer;
use crate::app::check::problems::bot_play::chance::Sign;
use crate::app::check::problems::bot_play::{BotMove, EarlyEnd, Record};
use crate::app::check::process;
use crate::app::check::runner::Progress;
use crate::game::{Game, Move, Player, Rules};

/// The most games in a sample, and how long it may go on.
#[derive(Clone, Copy)]
struct SampleSize(usize, Duration);

/// For `--quick`.
const QUICK: SampleSize = SampleSize(50, Duration::from_secs(10));
/// For a bot that leaves things to chance, or may.
const LARGE: SampleSize = SampleSize(500, Duration::from_secs(15));
/// For any other whose games have shared their processes.
const SMALL: SampleSize = SampleSize(50, Duration::from_secs(1));
/// How many losses are replayed as they are found, so that one can be shown before the report.
const MOST_EARLY_REPLAYS: usize = 3;

pub(super) struct Challenger<'a> {
    crew: &'a Crew<'a>,
    /// The only side that is judged.
    side: Option<Player>,
    /// A sign in the source that the bot draws on chance.
    chance: Option<Sign>,
    /// Whether any games have shared a process.
    has_shared: AtomicBool,
    early_replays: AtomicUsize,
    has_shown_loss: AtomicBool,
}

impl<'a> Challenger<'a> {
    pub fn new(crew: &'a Crew<'a>, side: Option<Player>, chance: Option<Sign>) -> Self {
        Self {
            crew,
            side,
            chance,
            has_shared: false.into(),
            early_replays: 0.into(),
            has_shown_loss: false.into(),
        }
    }

    /// A few games, which prove nothing unless one is lost.
    pub fn play_quickly<'b>(&self, controls: &'b Controls) -> io::Result<Vec<Playthrough<'b>>> {
        self.sample(controls, QUICK)
    }

    /// Every line; and while none is lost, every line again in other processes, at another time.
    pub fn play_fully<'b>(&self, controls: &'b Controls) -> io::Result<Vec<Playthrough<'b>>> {
        let mut games = self.every_line(controls)?;
        let is_beaten = games.iter().any(Playthrough::is_lost_by_bot);
        let survey = self.record(&games).survey();
        if survey.has_every_line() && !survey.is_random && !is_beaten {
            if self.crew.launch.preload.is_none() {
                // Nothing gives its processes times of their own.
                process::sleep(Duration::from_secs(1));
            }
            games.extend(self.every_line(controls)?);
        }

        // Copies of one process draw the same random numbers, and keep their sets in one order.
        let may_vary = self.chance.is_some() || self.record(&games).is_random;
        let SampleSize(most, patience) = if may_vary && !is_beaten { LARGE } else { SMALL };
        let in_own_process = if self.has_shared.load(Relaxed) { 0 } else { games.len() };
        games.extend(
            self.sample(controls, SampleSize(most.saturating_sub(in_own_process), patience))?,
        );
        Ok(games)
    }

    /// All that the bot was seen to do in `games`.
    pub fn record(&self, games: &[Playthrough]) -> Record {
        let mut record = Record::default();
        record.may_be_random = self.chance.clone();
        for played in games {
            let (Some(bot), moves) = (played.bot, played.game.moves()) else { continue };
            record.is_random |= played.bot != played.controls.bot;
            record.sides.extend(self.side.is_none_or(|side| side == bot).then_some(bot));
            for at in (0..moves.len()).filter(|&at| Player::after(at) == bot) {
                record.add(&moves[..at], BotMove::Move(moves[at]));
            }
            match played.ending {
                _ if played.game.to_move().is_none() => {}
                Ending::CalledDraw => record.end_early(bot, moves, EarlyEnd::Draw),
                Ending::Faulty(..)
                    if played.typed.last().is_none_or(|cell| moves.contains(cell)) =>
                {
                    record.end_early(bot, moves, EarlyEnd::Fault);
                }
                _ => {}
            }
        }
        record
    }

    /// Plays each first move, and then each move that was passed over on the way, until none is left.
    fn every_line<'b>(&self, controls: &'b Controls) -> io::Result<Vec<Playthrough<'b>>> {
        let mut openings = Vec::from_iter(Rules::CLASSIC.cells().map(|cell| vec![cell]));
        let mut games = Vec::new();
        (self.crew.progress)(Progress::Planned(openings.len()));
        while !openings.is_empty() {
            let found = self.crew.each(&openings, |replayer, opening| {
                self.lines_from(replayer, controls, opening)
            })?;
            openings.clear();
            for (played, left) in found {
                games.extend(played);
                openings.extend(left);
            }
        }
        Ok(games)
    }

    /// Plays the games in which the person's moves start with `opening`. Where each needs a process
    /// of its own, it plays only one, and gives the openings of the rest for any worker to take.
    fn lines_from<'b>(
        &self,
        replayer: &mut Replayer,
        controls: &'b Controls,
        opening: &[Move],
    ) -> io::Result<(Vec<Playthrough<'b>>, Vec<Vec<Move>>)> {
        let (mut games, mut openings) = (Vec::new(), vec![opening.to_vec()]);
        while let Some(opening) = openings.pop() {
            let (mut typed, known) = (Vec::new(), openings.len());
            let mut random = StdRng::seed_from_u64(0);
            let played = self.crew.play(replayer, controls, |game| {
                let cell = match opening.get(typed.len()) {
                    // The bot may have taken it, at random or as its own first move.
                    Some(&cell) => game.owner(cell).is_none().then_some(cell)?,
                    None => {
                        let cell = strong_move(game, &mut random)?;
                        let others = game.legal_moves().filter(|&other| other != cell);
                        openings.extend(others.map(|other| [&typed[..], &[other]].concat()));
                        cell
                    }
                };
                typed.push(cell);
                Some(cell)
            })?;
            (self.crew.progress)(Progress::Planned(openings.len() - known));
            self.show_if_first_loss(played.as_ref())?;
            games.extend(played);
            if !replayer.has_checkpoints() {
                break;
            }
            self.has_shared.store(true, Relaxed);
        }
        Ok((games, openings))
    }

    /// Plays games in a process each, with strong moves and any moves mixed.
    fn sample<'b>(
        &self,
        controls: &'b Controls,
        size: SampleSize,
    ) -> io::Result<Vec<Playthrough<'b>>> {
        let (SampleSize(most, patience), started) = (size, Instant::now());
        (self.crew.progress)(Progress::Planned(most));
        let games = self.crew.each(&Vec::from_iter(0..most as u64), |replayer, &seed| {
            if started.elapsed() > patience {
                (self.crew.progress)(Progress::Answered(1));
                return Ok(None);
            }
            replayer.end_process();
            let mut random = StdRng::seed_from_u64(seed);
            let played = self.crew.play(replayer, controls, |game: &Game| {
                match random.random_bool(0.5) {
                    true if game.moves().len() < 6 => game.legal_moves().choose(&mut random),
                    _ => strong_move(game, &mut random),
                }
            })?;
            self.show_if_first_loss(played.as_ref())?;
            Ok(played)
        })?;
        Ok(games.into_iter().flatten().collect())
    }

    fn show_if_first_loss(&self, played: Option<&Playthrough>) -> io::Result<()> {
        let is_judged = |played: &&Playthrough| self.side.is_none() || played.bot == self.side;
        let Some(lost) = played.filter(is_judged).filter(|played| played.is_lost_by_bot()) else {
            return Ok(());
        };
        if !self.has_shown_loss.load(Relaxed)
            && self.early_replays.fetch_add(1, Relaxed) < MOST_EARLY_REPLAYS
            && let Some(lost) = confirm::loss_at_once(self.crew.launch, lost)?
            && !self.has_shown_loss.swap(true, Relaxed)
        {
            (self.crew.progress)(Progress::Found(&format!(
                "The bot can be beaten. {}",
                to_see(&lost)
            )));
        }
        Ok(())
    }
}
