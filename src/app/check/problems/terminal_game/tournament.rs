//! Playing every line against a terminal game, a process a game.

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use rand::prelude::*;

use super::controls::{Controls, Failure, Launch, Played, ends};
use crate::app::check::problems::bot_play::{BotMove, Record, Survey, best_moves};
use crate::app::check::process;
use crate::app::check::runner::Progress;
use crate::game::{Game, Move, Player};

/// How many games are played against a bot that moves at random.
const SAMPLE: usize = 500;
/// How many are played with `--quick`, and the fewest in which chance is looked for.
const FEW: usize = 50;
/// No bot has this many games, even played twice, unless its screen is read only now and then.
const TOO_MANY: usize = 3000;
/// How often a bot that moves at random may be asked to repeat itself, and for how long.
const MOST_REPLAYS: usize = 200;
const LONGEST_REPLAYS: Duration = Duration::from_secs(90);
/// After so many, tries at a game are a second apart: `srand(time(NULL))` changes no sooner.
const HASTY_REPLAYS: usize = 20;
/// The time that a move's pauses may take in a replay, beyond the limit.
const PAUSES: Duration = Duration::from_secs(60);
/// The most games at once, when they mostly sleep.
const MOST_SLEEPERS: usize = 48;

pub(super) struct Tournament<'a> {
    pub controls: &'a Controls,
    pub launch: Launch<'a>,
    pub side: Option<Player>,
    pub is_quick: bool,
    /// Whether the bot could have a way to move at random.
    pub may_be_random: bool,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl Tournament<'_> {
    /// How the games end. Only what the untouched program has done as well is held against it.
    pub fn run(&self) -> Result<Survey, Failure> {
        let mut survey = self.explore().map_err(|failure| self.confirm(failure))?;
        if survey.games() == 0 && survey.unread.is_empty() {
            let why = "It did not play the side that --side names. --setup can answer its menu.";
            return Err(Failure::Skipped(why.to_owned()));
        }
        if !survey.losses.is_empty() {
            let lost = Vec::from_iter(survey.losses.iter().map(Game::moves));
            let is_lost = |it: &Played| it.game.verdict().winner() == Some(it.bot.other());
            let Some(played) =
                self.replay(&lost, survey.is_random, PAUSES, |it| it.ok().filter(is_lost))
            else {
                return Err(not_repeated("lost a game", ""));
            };
            survey.losses.retain(|game| game.moves() != played.game.moves());
            survey.losses.insert(0, played.game);
        }
        // A mark that the reader misses would look like a foul, so one counts only if all is read.
        if !survey.unread.is_empty() {
            let doubts = survey.fouls.drain(..);
            let doubts = doubts.map(|(game, how)| (game, format!("It seems that it {how}.")));
            survey.unread.extend(doubts);
        } else if !survey.fouls.is_empty() {
            let fouled = Vec::from_iter(survey.fouls.iter().map(|(game, _)| game.moves()));
            let foul = self.replay(&fouled, survey.is_random, PAUSES, |played| {
                let Played { game, mut replies, .. } = played.ok()?;
                let (_, BotMove::Foul(how)) = replies.pop()? else { return None };
                Some((game, how))
            });
            let Some(foul) = foul else { return Err(not_repeated("broke a rule", "")) };
            survey.fouls.retain(|(game, _)| game.moves() != foul.0.moves());
            survey.fouls.insert(0, foul);
        }
        Ok(survey)
    }

    /// Plays to each line that is still open, and on to the end, until none is.
    fn explore(&self) -> Result<Survey, Failure> {
        let mut random = StdRng::seed_from_u64(0);
        let (mut record, mut jobs) = (Record::default(), self.launch.limits.jobs);
        let (mut plans, mut finished) = (vec![Vec::new()], Vec::new());
        let (mut to_repeat, mut first_side) = (self.may_be_random, None);
        loop {
            let start = Instant::now();
            let round = self.round(&plans, jobs, finished.len())?;
            if finished.is_empty() {
                // A game whose pauses could not be skipped leaves its core free for others.
                let awake = 1.0 - round[0].slept.div_duration_f64(start.elapsed());
                jobs = ((jobs as f64 / awake.max(0.01)) as usize).min(MOST_SLEEPERS).max(jobs);
            }
            for Played { bot, game, replies, .. } in round {
                record.is_random |= *first_side.get_or_insert(bot) != bot;
                record.sides.extend(self.side.is_none_or(|side| side == bot).then_some(bot));
                replies.into_iter().for_each(|(at, reply)| record.add(&game.moves()[..at], reply));
                finished.push(game.moves().to_vec());
            }

            let survey = record.survey();
            plans = survey.open.iter().map(|game| game.moves().to_vec()).collect();
            if plans.is_empty() && to_repeat && survey.losses.is_empty() {
                // The last reply of a game has been seen only once, so chance may be hiding there.
                let enough = finished.len().max(FEW);
                plans = finished.iter().cycle().take(enough).cloned().collect();
                to_repeat = false;
            }
            let most = if record.is_random { SAMPLE } else { TOO_MANY };
            let most = if self.is_quick { FEW } else { most };
            let left = most.saturating_sub(finished.len());
            if plans.len() > left {
                plans.shuffle(&mut random);
                plans.truncate(left);
            }
            if plans.is_empty() {
                return Ok(survey);
            }
        }
    }

    /// Plays a game for each plan, numbered from `first`. Past its end, or off it, the person plays
    /// perfectly.
    fn round(
        &self,
        plans: &[Vec<Move>],
        jobs: usize,
        first: usize,
    ) -> Result<Vec<Played>, Failure> {
        (self.progress)(Progress::Planned(plans.len()));
        let waiting = Mutex::new(Vec::from_iter(plans.iter().enumerate().rev()));
        let waiting = || waiting.lock().expect("no game panics");
        let work = || {
            let mut games = Vec::new();
            while let Some((number, plan)) = { waiting().pop() } {
                let mut random = StdRng::seed_from_u64((first + number) as u64);
                let played = self.controls.play(self.launch, |game| {
                    let cell = next(plan, game).or(best_moves(game).choose(&mut random).copied());
                    // A move that ends the game asks nothing of the bot.
                    cell.filter(|&cell| !ends(game, cell))
                });
                if played.is_err() {
                    waiting().clear();
                }
                games.push((number, played));
                (self.progress)(Progress::Answered(1));
            }
            games
        };
        let mut games: Vec<_> = thread::scope(|scope| {
            let workers = Vec::from_iter((0..jobs.min(plans.len())).map(|_| scope.spawn(work)));
            workers.into_iter().flat_map(|worker| worker.join().expect("no game panics")).collect()
        });
        games.sort_by_key(|&(number, _)| number);
        games.into_iter().map(|(_, played)| played).collect()
    }

    /// `failure`, if the untouched program meets it too.
    fn confirm(&self, failure: Failure) -> Failure {
        let Failure::Stopped { moves, screen, .. } = &failure else { return failure };
        // Nothing says yet whether it moves at random, but one that does may need many tries.
        let again = self.replay(&[moves], self.may_be_random, Duration::ZERO, Result::err);
        again.unwrap_or_else(|| not_repeated("crashed or passed a limit", screen))
    }

    /// Follows the first of `games` that it can on the untouched program, until `find` sees what
    /// was seen before. A bot that `is_random` gets many tries, and each move `extra` time.
    fn replay<T>(
        &self,
        games: &[&[Move]],
        is_random: bool,
        extra: Duration,
        find: impl Fn(Result<Played, Failure>) -> Option<T>,
    ) -> Option<T> {
        let mut untouched = Launch { skipper: None, ..self.launch };
        untouched.limits.time += extra;
        let start = Instant::now();
        let tries = 0..if is_random { MOST_REPLAYS } else { 1 };
        let has_time = |_: &usize| start.elapsed() < LONGEST_REPLAYS && !process::interrupted();
        tries.take_while(has_time).find_map(|tried| {
            if tried >= HASTY_REPLAYS && !extra.is_zero() {
                process::sleep(Duration::from_secs(1));
            }
            find(self.controls.play(untouched, |game| {
                // The person made the last move of each, which tells the sides apart.
                let is_ours = |moves: &&&[Move]| (moves.len() + game.moves().len()) % 2 == 1;
                games.iter().filter(is_ours).find_map(|moves| next(moves, game))
            }))
        })
    }
}

/// The move of `plan` that follows `game`, if the game has kept to it.
fn next(plan: &[Move], game: &Game) -> Option<Move> {
    plan.strip_prefix(game.moves())?.first().copied()
}

fn not_repeated(what: &str, screen: &str) -> Failure {
    Failure::Skipped(format!(
        "It seemed that it {what}, but that was not seen again when it ran untouched, with its \
         pauses. Its play may depend on the clock or on chance, or its last board may not be \
         drawn.\n{screen}"
    ))
}
