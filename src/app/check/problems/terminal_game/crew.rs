//! Playing many games at once, each worker at a terminal of its own.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{io, thread};

use rand::prelude::*;

use super::controls::Controls;
use super::playthrough::{Defect, Playthrough, ends, wins};
use super::replayer::{Launch, Replayer};
use super::session;
use crate::app::check::problems::bot_play::best_moves;
use crate::app::check::process::Stop;
use crate::app::check::runner::Progress;
use crate::game::{Game, Move};

/// Each game that hangs takes the whole time limit. After so many, no more are played.
const MOST_HANGS: usize = 4;

pub(super) struct Crew<'a> {
    pub launch: Launch<'a>,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    hangs: AtomicUsize,
}

impl<'a> Crew<'a> {
    pub fn new(launch: Launch<'a>, progress: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { launch, progress, hangs: AtomicUsize::new(0) }
    }

    /// Does `work` on each of `tasks`, in new processes, and gives the results in their order.
    pub fn each<Task: Sync, Done: Send>(
        &self,
        tasks: &[Task],
        work: impl Fn(&mut Replayer, &Task) -> io::Result<Done> + Sync,
    ) -> io::Result<Vec<Done>> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let worker = || {
            let mut replayer = Replayer::new(self.launch);
            loop {
                let number = next.fetch_add(1, Relaxed);
                let Some(task) = tasks.get(number) else { return };
                let result = work(&mut replayer, task);
                if result.is_err() {
                    next.store(tasks.len(), Relaxed);
                }
                results.lock().expect("no worker panics").push((number, result));
            }
        };
        thread::scope(|scope| {
            for _ in 0..self.launch.limits.jobs.min(tasks.len()) {
                scope.spawn(worker);
            }
        });
        let mut results = results.into_inner().expect("no worker panics");
        results.sort_by_key(|&(number, _)| number);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Plays one of the games that were planned, unless too many have hung.
    pub fn play<'b>(
        &self,
        replayer: &mut Replayer,
        controls: &'b Controls,
        mut choose: impl FnMut(&Game) -> Option<Move>,
    ) -> io::Result<Option<Playthrough<'b>>> {
        let hangs = self.hangs.load(Relaxed);
        if hangs >= MOST_HANGS {
            return Ok(None);
        }
        // The likeliest hang is a search for a free square on a full board, and one is proof enough.
        let is_spared = |game: &Game, cell| hangs > 0 && ends(game, cell) && !wins(game, cell);
        let played = session::play(replayer, controls, None, |game| {
            choose(game).filter(|&cell| !is_spared(game, cell))
        })?;
        if let Some(Defect::Stops(Stop::Time | Stop::Output)) = played.defect() {
            self.hangs.fetch_add(1, Relaxed);
        }
        (self.progress)(Progress::Answered(1));
        Ok(Some(played))
    }
}

/// A move that wins at once, or else any that keeps the best result.
pub(super) fn strong_move(game: &Game, random: &mut StdRng) -> Option<Move> {
    let winning = game.legal_moves().find(|&cell| wins(game, cell));
    winning.or_else(|| best_moves(game).choose(random).copied())
}
