//! Playing many games at once, each worker in a session of its own.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::{io, thread};

use super::interface::{Failure, Mode, Pace, Session};
use super::playthrough::{Mistake, Playthrough, ends, wins};
use super::{Options, rules};
use crate::app::check::runner::Progress;
use crate::game::{Game, Move};

/// Each game that hangs takes the whole time limit. After so many, no more are played.
const MOST_HANGS: usize = 4;

pub(super) struct WorkerPool<'a> {
    pub options: Options<'a>,
    hangs: AtomicUsize,
    has_shared_runs: AtomicBool,
}

impl<'a> WorkerPool<'a> {
    pub fn new(options: Options<'a>) -> Self {
        Self { options, hangs: 0.into(), has_shared_runs: false.into() }
    }

    /// Whether any games so far were copies of one run of the program.
    pub fn has_shared_runs(&self) -> bool {
        self.has_shared_runs.load(Relaxed)
    }

    pub fn report(&self, progress: Progress) {
        (self.options.progress)(progress);
    }

    /// Does `work` on each of `tasks`, in new sessions, and gives the results in their order.
    pub fn each<Task: Sync, Done: Send>(
        &self,
        mode: &dyn Mode,
        pace: Pace,
        tasks: &[Task],
        work: impl Fn(&mut dyn Session, &Task) -> io::Result<Done> + Sync,
    ) -> io::Result<Vec<Done>> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let worker = || {
            let mut session = mode.open(pace);
            loop {
                let number = next.fetch_add(1, Relaxed);
                let Some(task) = tasks.get(number) else { return };
                let result = work(&mut *session, task);
                if result.is_err() {
                    next.store(tasks.len(), Relaxed);
                }
                results.lock().expect("no worker panics").push((number, result));
            }
        };
        thread::scope(|scope| {
            for _ in 0..self.options.jobs.min(tasks.len()) {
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
        mode: &'b dyn Mode,
        session: &mut dyn Session,
        mistake: Option<Mistake>,
        mut choose: impl FnMut(&Playthrough) -> Option<Move>,
    ) -> io::Result<Option<Playthrough<'b>>> {
        let hangs = self.hangs.load(Relaxed);
        if hangs >= MOST_HANGS {
            return Ok(None);
        }
        // The likeliest hang is a search for a free square on a full board, and one is proof enough.
        let is_spared = |game: &Game, cell| hangs > 0 && ends(game, cell) && !wins(game, cell);
        let played = rules::play(mode, session, mistake, |so_far| {
            choose(so_far).filter(|&cell| !is_spared(&so_far.game, cell))
        })?;
        self.hangs.fetch_add(played.failure().is_some_and(Failure::is_hang).into(), Relaxed);
        self.has_shared_runs.fetch_or(session.shares_runs(), Relaxed);
        self.report(Progress::Answered(1));
        Ok(Some(played))
    }
}
