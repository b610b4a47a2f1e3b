//! Playing every line against a game's bot, and seeing whether it repeats itself.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rand::prelude::*;

use super::bot::{BotMove, EarlyEnd, Record, peaceful_move, strong_move};
use super::instructions::to_see;
use super::interface::{Mode, Pace, Session};
use super::playthrough::{Ending, Playthrough};
use super::pool::WorkerPool;
use super::{Options, confirm};
use crate::app::check::runner::Progress;
use crate::game::{Move, Player, Rules};

/// The most games in a sample, and how long it may go on.
#[derive(Clone, Copy)]
struct SampleSize(usize, Duration);

/// For `--quick`.
const QUICK: SampleSize = SampleSize(50, Duration::from_secs(10));
/// For a bot that leaves things to chance, or may.
const LARGE: SampleSize = SampleSize(500, Duration::from_secs(15));
/// For any other whose games have shared their runs.
const SMALL: SampleSize = SampleSize(50, Duration::from_secs(1));

/// The games against the hardest of the `modes` on each side.
pub(super) fn play<'a>(
    pool: &WorkerPool,
    modes: &[&'a dyn Mode],
) -> io::Result<Vec<Playthrough<'a>>> {
    let Options { side, rules_only, .. } = pool.options;
    let on = |side| Vec::from_iter(modes.iter().copied().filter(|mode| mode.bot() == Some(side)));
    // A game that tosses for the first move may play a side that no mode was seen to take.
    let sides = match side {
        Some(side) if !on(side).is_empty() => vec![on(side)],
        _ => vec![on(Player::A), on(Player::B)],
    };
    let is_loss_news = AtomicBool::new(!rules_only && sides.iter().all(|levels| levels.len() < 2));
    let mut games = Vec::new();
    for levels in sides {
        let mut played = Vec::new();
        // The hardest is most often the last, and none is harder than one that never loses.
        for mode in levels.into_iter().rev() {
            played.push(Opponent { pool, mode, is_loss_news: &is_loss_news }.play()?);
            if played.last().is_some_and(|games| share_lost(games) == 0.0) {
                break;
            }
        }
        let hardest = played.into_iter().min_by(|a, b| share_lost(a).total_cmp(&share_lost(b)));
        games.extend(hardest.unwrap_or_default());
    }
    Ok(games)
}

fn share_lost(games: &[Playthrough]) -> f64 {
    games.iter().filter(|played| played.is_lost_by_bot()).count() as f64 / games.len().max(1) as f64
}

/// All that the bot was seen to do in `games`.
pub(super) fn record(games: &[Playthrough], options: Options) -> Record {
    let mut record = Record::default();
    let seen = games.iter().find_map(|played| played.mode.chance());
    record.may_be_random = options.chance.or(seen).map(String::from);
    for played in games {
        let (Some(bot), moves) = (played.bot, played.game.moves()) else { continue };
        record.is_random |= played.bot != played.mode.bot();
        record.sides.extend(options.side.is_none_or(|side| side == bot).then_some(bot));
        for at in (0..moves.len()).filter(|&at| Player::after(at) == bot) {
            record.add(&moves[..at], BotMove::Move(moves[at]));
        }
        match played.ending {
            _ if played.game.to_move().is_none() => {}
            Ending::CalledDraw => record.end_early(bot, moves, EarlyEnd::Draw),
            Ending::Faulty(..) if played.entered.last().is_none_or(|cell| moves.contains(cell)) => {
                record.end_early(bot, moves, EarlyEnd::Fault);
            }
            _ => {}
        }
    }
    record
}

/// The person who plays against the bot of one mode.
struct Opponent<'a, 'b> {
    pool: &'b WorkerPool<'b>,
    mode: &'a dyn Mode,
    /// Whether the next loss is to be shown at once, ahead of the report.
    is_loss_news: &'b AtomicBool,
}

impl<'a> Opponent<'a, '_> {
    /// Every line; and while none is lost, every line again in other runs, at another time.
    fn play(&self) -> io::Result<Vec<Playthrough<'a>>> {
        let options = self.pool.options;
        if options.is_quick {
            return self.sample(QUICK);
        }
        let mut games = self.every_line(Pace::Fast)?;
        let is_beaten = games.iter().any(Playthrough::is_lost_by_bot);
        let survey = record(&games, options).survey();
        if survey.has_every_line() && !survey.is_random && !is_beaten {
            games.extend(self.every_line(Pace::Later)?);
        }

        // Copies of one run draw the same random numbers, and keep their sets in one order.
        let chance = options.chance.or(self.mode.chance());
        let may_vary = chance.is_some() || record(&games, options).is_random;
        let SampleSize(most, time) = if may_vary && !is_beaten { LARGE } else { SMALL };
        let in_own_runs = if self.pool.has_shared_runs() { 0 } else { games.len() };
        games.extend(self.sample(SampleSize(most.saturating_sub(in_own_runs), time))?);
        Ok(games)
    }

    /// Plays each first move, and then each move that was passed over on the way, until none is left.
    fn every_line(&self, pace: Pace) -> io::Result<Vec<Playthrough<'a>>> {
        let mut openings = Vec::from_iter(Rules::CLASSIC.cells().map(|cell| vec![cell]));
        let mut games = Vec::new();
        self.pool.report(Progress::Planned(openings.len()));
        while !openings.is_empty() {
            let found = self.pool.each(self.mode, pace, &openings, |session, opening| {
                self.lines_from(session, opening)
            })?;
            openings.clear();
            for (played, left) in found {
                games.extend(played);
                openings.extend(left);
            }
        }
        Ok(games)
    }

    /// Plays the games in which the person's moves start with `opening`. Where each needs a run of
    /// its own, it plays only one, and gives the openings of the rest for any worker to take.
    fn lines_from(
        &self,
        session: &mut dyn Session,
        opening: &[Move],
    ) -> io::Result<(Vec<Playthrough<'a>>, Vec<Vec<Move>>)> {
        let (mut games, mut openings) = (Vec::new(), vec![opening.to_vec()]);
        while let Some(opening) = openings.pop() {
            let (known, mut random) = (openings.len(), StdRng::seed_from_u64(0));
            games.extend(self.play_one(session, |Playthrough { game, entered, .. }| {
                if let Some(&cell) = opening.get(entered.len()) {
                    // The bot may have taken it, at random or as its own first move.
                    return game.owner(cell).is_none().then_some(cell);
                }
                let cell = strong_move(game, &mut random)?;
                let others = game.legal_moves().filter(|&other| other != cell);
                openings.extend(others.map(|other| [&entered[..], &[other]].concat()));
                Some(cell)
            })?);
            self.pool.report(Progress::Planned(openings.len() - known));
            if !session.shares_runs() {
                break;
            }
        }
        Ok((games, openings))
    }

    /// Plays games in a run each, with strong moves and any moves mixed. One in four is played for a
    /// draw, which a weak bot would else never reach.
    fn sample(&self, SampleSize(most, time): SampleSize) -> io::Result<Vec<Playthrough<'a>>> {
        let (started, seeds) = (Instant::now(), Vec::from_iter(0..most as u64));
        self.pool.report(Progress::Planned(most));
        let games = self.pool.each(self.mode, Pace::Fast, &seeds, |session, &seed| {
            if started.elapsed() > time {
                self.pool.report(Progress::Answered(1));
                return Ok(None);
            }
            session.end_run();
            let mut random = StdRng::seed_from_u64(seed);
            self.play_one(session, |Playthrough { game, .. }| match random.random_bool(0.5) {
                _ if seed % 4 == 3 => peaceful_move(game, &mut random),
                true if game.moves().len() < 6 => game.legal_moves().choose(&mut random),
                _ => strong_move(game, &mut random),
            })
        })?;
        Ok(games.into_iter().flatten().collect())
    }

    fn play_one(
        &self,
        session: &mut dyn Session,
        choose: impl FnMut(&Playthrough) -> Option<Move>,
    ) -> io::Result<Option<Playthrough<'a>>> {
        let played = self.pool.play(self.mode, session, None, choose)?;
        let side = self.pool.options.side;
        if let Some(lost) = played.as_ref().filter(|played| played.is_lost_by_bot())
            && (side.is_none() || lost.bot == side)
            && self.is_loss_news.swap(false, Relaxed)
            && let Some(lost) = confirm::loss(&[lost], false)?
        {
            self.pool.report(Progress::Found(&format!("The bot can be beaten. {}", to_see(&lost))));
        }
        Ok(played)
    }
}
