//! The CPU time of a user's solution, and the overhead in it. CPU time stands still while other
//! programs have the core.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::app::check::driver_protocol::Pace;
use crate::app::check::process::{Process, cpu_time_of_ended_children};
use crate::app::check::runner::{Runner, printed_lines};

/// Timing comes after judging, so only a solution that has hung is given up on.
const TIMEOUT: Duration = Duration::from_secs(30);

static NEVER_CANCELLED: AtomicBool = AtomicBool::new(false);

/// Each method gives `None` if the solution meets a fault.
pub(crate) struct Clock<'a> {
    pub runner: Runner<'a>,
    /// It serves round after round, so that it stays warm.
    driver: Option<Box<dyn Process + 'a>>,
}

impl<'a> Clock<'a> {
    pub fn new(runner: Runner<'a>) -> Self {
        Self { runner, driver: None }
    }

    /// The time that a driver takes over `calls`, a line each, at this `pace`; and its answers.
    pub fn time_calls(&mut self, calls: &[u8], pace: Pace) -> Option<(Duration, String)> {
        let mut driver = self.driver.take().or_else(|| self.start_driver())?;
        // An empty line ends a batch, and its answers.
        let request = [pace.set(calls), vec![b'\n']].concat();
        let lines = request.iter().filter(|&&byte| byte == b'\n').count();
        let (response, time) = driver.ask_timed(&request, lines, TIMEOUT);
        // A small leak is no fault, though millions of them would pass any limit.
        self.driver = Some(driver).filter(|_| response.peak < self.runner.limits.memory / 2);
        response.stop.is_none().then_some((time, response.answers))
    }

    /// The time of one run of a whole program, which must answer `input` with so many `lines`.
    pub fn time_run(&self, input: &[u8], lines: usize) -> Option<Duration> {
        let before = cpu_time_of_ended_children();
        let response = self.start()?.ask(input, lines, TIMEOUT);
        let has_answered = printed_lines(&response.answers).count() == lines;
        (response.stop.is_none() && has_answered).then(|| cpu_time_of_ended_children() - before)
    }

    /// A driver that has loaded the solution.
    fn start_driver(&self) -> Option<Box<dyn Process + 'a>> {
        let mut driver = self.start()?;
        driver.ask(&[], 1, TIMEOUT).stop.is_none().then_some(driver)
    }

    fn start(&self) -> Option<Box<dyn Process + 'a>> {
        self.runner.executor.start(self.runner.limits.memory, &NEVER_CANCELLED).ok()
    }
}
