//! Putting a test set to a program, and reporting on it.

use std::collections::BTreeSet;
use std::io;
use std::time::Duration;

use super::{Fault, Halt, Inputs, Place, Progress, Runner};
use crate::app::check::findings::Findings;
use crate::app::check::process::Protocol;
use crate::game::Game;
use crate::grade::timing::{Estimate, Round};
use crate::grade::{Coverage, Report, Status, Tally, TestSet};

/// A run that takes this long is cut short if state leaks between its inputs.
const LONG_RUN: Duration = Duration::from_secs(20);
/// Besides the problem's examples, this many inputs are judged as the first call of a process.
const FIRST_CALLS: usize = 3;
/// For timing, the blocks of a run are dealt to so many rounds, so that each has inputs of all sizes.
const ROUNDS: usize = 7;

impl Runner<'_> {
    /// Judges the solution on `tests`, in which the problem's own `examples` have those indices. An
    /// error means that it cannot start.
    pub fn judge<E: TestSet + Inputs>(
        &self,
        tests: &E,
        examples: impl IntoIterator<Item = usize>,
    ) -> io::Result<Findings> {
        if self.fork_server().is_some() {
            return self.judge_by_forks(tests, examples);
        }
        let mut findings = self.judge_all(tests)?;
        if tests.coverage() == Coverage::Single {
            let end: &[u8] = if self.executor.protocol() == Protocol::Driver { b"\n" } else { b"" };
            findings.request = Some([&tests.write(0..1, self.executor.protocol()), end].concat());
        }
        if findings.report.status != Status::Accepted {
            return Ok(findings);
        }
        if tests.coverage() == Coverage::Single {
            let prints = self.alone(tests, 0).map(|alone| alone.printed).unwrap_or_default();
            findings.report.message = printed::<E>(&prints);
        } else if self.per_process() > 1 {
            return self.judge_first_calls(tests, examples, findings);
        }
        Ok(findings)
    }

    /// What forks find stands if fresh processes bear it out: on the input that is shown, or else on
    /// some that passed. If they do not, they judge it all.
    fn judge_by_forks<E: TestSet + Inputs>(
        &self,
        tests: &E,
        examples: impl IntoIterator<Item = usize>,
    ) -> io::Result<Findings> {
        if tests.len() > 1 {
            let findings = self.judge_all(tests)?;
            let is_borne_out = match findings.report.status {
                Status::Accepted => {
                    self.judge_some_afresh(tests, examples)?.report.status == Status::Accepted
                }
                _ => findings.fails_alone,
            };
            if is_borne_out {
                return Ok(findings);
            }
        }
        self.per_case().judge(tests, Vec::new())
    }

    /// Judges it on the `examples` and a few more inputs, each in a fresh process.
    fn judge_some_afresh<E: TestSet + Inputs>(
        &self,
        tests: &E,
        examples: impl IntoIterator<Item = usize>,
    ) -> io::Result<Findings> {
        let spread = (1..=FIRST_CALLS).map(|part| tests.len() * part / (FIRST_CALLS + 1));
        let indices = Vec::from_iter(BTreeSet::from_iter(examples.into_iter().chain(spread)));
        let mut tally = Tally::new(tests);
        let ended = self.ask_afresh(tests, &indices, |answers| {
            answers.iter().for_each(|(index, answer)| tally.record(index, answer));
            true
        });
        self.per_case().conclude(tests, tally, ended)
    }

    /// A process meets all but its first input with what earlier calls have left behind, and that
    /// can hide a bug. So a solution that has `passed` gets some inputs again, each as a first call.
    fn judge_first_calls<E: TestSet + Inputs>(
        &self,
        tests: &E,
        examples: impl IntoIterator<Item = usize>,
        passed: Findings,
    ) -> io::Result<Findings> {
        let again = self.judge_some_afresh(tests, examples)?;
        if again.report.status == Status::Accepted {
            return Ok(passed);
        }
        let noun = E::NOUN;
        let diagnosis = match again.fails_alone {
            true => format!(
                "it fails this {noun} as the first call of a process, and passes it after other \
                 {noun}s: look for something that is set up too late."
            ),
            false => format!("it passes this {noun} on some runs and fails it on others."),
        };
        let diagnosis = again.report.counterexample.is_some().then_some(diagnosis);
        let Report { games, exhaustive, .. } = passed.report;
        let report = Report { games, exhaustive, diagnosis, ..again.report };
        Ok(Findings { report, notes: passed.notes, ..again })
    }

    /// Judges it on every input, with many to a process.
    fn judge_all<E: TestSet + Inputs>(&self, tests: &E) -> io::Result<Findings> {
        let mut tally = Tally::new(tests);
        let (mut busy, mut remark, mut first_wrong) = (Duration::ZERO, None, None);
        let (mut rounds, mut blocks) = ([(Duration::ZERO, 0); ROUNDS], 0);
        let ended = self.ask(tests, |answers| {
            answers.iter().for_each(|(index, answer)| tally.record(index, answer));
            if first_wrong.is_none()
                && let Some((index, found)) = tally.smallest()
            {
                (self.progress)(Progress::Failed(&found));
                first_wrong = Some(index);
            }
            let (time, inputs) = &mut rounds[blocks % ROUNDS];
            *time += answers.busy;
            *inputs += answers.iter().count();
            blocks += 1;

            let was_short = busy < LONG_RUN;
            busy += answers.busy;
            remark = remark.take().or(answers.remark);
            // State that leaks often grows too, and slows each input, so that the run would never end.
            let suspect = first_wrong.filter(|_| was_short && busy >= LONG_RUN);
            !suspect.is_some_and(|index| {
                self.alone(tests, index)
                    .is_some_and(|alone| tests.mark(index, &alone.answer).is_none())
            })
        });
        let findings = self.conclude(tests, tally, ended)?;

        let report = &findings.report;
        let is_judged = matches!(report.status, Status::Accepted | Status::WrongAnswer);
        let rounds = rounds.into_iter().take(blocks);
        let rounds = rounds.map(|(time, inputs)| Round::new(time, Duration::ZERO, inputs));
        let ns_per_game =
            (is_judged && report.games == tests.len()).then(|| Estimate::of(rounds).median);
        Ok(Findings { ns_per_game, notes: Vec::from_iter(remark), ..findings })
    }

    fn conclude<E: TestSet + Inputs>(
        &self,
        tests: &E,
        tally: Tally<E>,
        ended: Result<(), Halt>,
    ) -> io::Result<Findings> {
        let findings = match ended {
            Ok(()) => self.finish(tally),
            Err(Halt::Fault(fault)) => self.abort(tests, tally, &fault),
            Err(Halt::CannotStart(error)) => return Err(error),
        };
        let found = findings.report.counterexample.as_ref();
        let game = found.and_then(|found| Game::from_moves(found.rules, &found.moves).ok());
        Ok(Findings { game, ..findings })
    }

    /// Reports on a run with no fault, with what the solution prints on the input that is shown.
    fn finish<E: TestSet + Inputs>(&self, tally: Tally<E>) -> Findings {
        let (failed_input, mut prints) = (tally.smallest().map(|(index, _)| index), None);
        let report = tally.finish(|tests, index| {
            let alone = self.alone(tests, index)?;
            if tests.mark(index, &alone.answer).is_some() {
                prints = Some(alone.printed);
            }
            Some(alone.answer)
        });
        let message = prints.as_deref().and_then(printed::<E>);
        Findings {
            failed_input,
            fails_alone: prints.is_some(),
            ..Report { message, ..report }.into()
        }
    }

    fn abort<E: TestSet + Inputs>(&self, tests: &E, tally: Tally<E>, fault: &Fault) -> Findings {
        let (status, message) = fault.describe(self.limits, E::NOUN);
        let (Place::Input { index, passed }, false) = (fault.place, status == Status::Skipped)
        else {
            return Findings::not_run(status, message);
        };
        let hint = match self.executor.protocol() {
            _ if self.per_process() == 1 => "look for a file that it keeps, or for chance",
            Protocol::Driver => "look for a global or a static that is never reset",
            Protocol::Program { .. } => "look for a variable or a buffer that is never reset",
        };
        let fails_alone = index == 0 || self.alone(tests, index).is_none();
        let is_late_once = !fails_alone && status == Status::TimeLimit;
        let leaks = !fails_alone && !is_late_once && !fault.is_miscount();
        let mut report = tally.abort(status, (index, passed + 1), message, leaks.then_some(hint));
        if is_late_once {
            let noun = E::NOUN;
            report.diagnosis = Some(format!(
                "this {noun} was in time when it was run again alone. Its time may vary from run to \
                 run, or grow with each {noun}: try a longer --time-limit."
            ));
        }
        Findings { failed_input: Some(index), fails_alone, ..report.into() }
    }
}

fn printed<E: TestSet>(prints: &str) -> Option<String> {
    (!prints.is_empty()).then(|| format!("In that {} it printed:\n{prints}", E::NOUN))
}
