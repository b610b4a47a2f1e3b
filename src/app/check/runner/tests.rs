//! Batching, pinning and limits, against a solution that is only pretended, on a clock that is too.

use std::io;
use std::ops::Range;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use pretty_assertions::assert_eq;

use super::*;
use crate::app::check::findings::Findings;
use crate::app::check::process::{Response, Stop};
use crate::game::Rules;
use crate::grade::{Coverage, Mistakes, Status, TestSet, Wrong};

const SECOND: Duration = Duration::from_secs(1);
const PROGRAM: Protocol = Protocol::Program { per_run: usize::MAX };

/// The numbers below this one, a line each. The right answer to each is itself.
struct Echo(usize);

impl Inputs for Echo {
    fn count(&self) -> usize {
        self.0
    }

    fn write(&self, indices: Range<usize>, _: Protocol) -> Vec<u8> {
        String::from_iter(indices.map(|index| format!("{index}\n"))).into_bytes()
    }

    fn weight(&self, _: usize) -> usize {
        1
    }
}

impl TestSet for Echo {
    const NOUN: &str = "number";

    fn len(&self) -> usize {
        self.0
    }

    fn coverage(&self) -> Coverage {
        Coverage::Exhaustive
    }

    fn labels(&self) -> &[&'static str] {
        &[]
    }

    fn mark<'a>(&self, index: usize, got: &'a str) -> Option<Wrong<&'a str>> {
        (got.parse() != Ok(index)).then_some(Wrong { steps: 0, got })
    }

    fn expected(&self, _: usize, _: usize) -> &'static str {
        "itself"
    }

    fn show(&self, index: usize, _: usize) -> Counterexample {
        let (moves, got, drawing, json) = Default::default();
        let (expected, text) = (self.expected(index, 0), index.to_string());
        Counterexample { rules: Rules::CLASSIC, moves, expected, got, text, drawing, json }
    }

    fn explain(&self, _: &Mistakes) -> String {
        String::new()
    }
}

/// What the solution does with an input, besides answering it.
enum Deed {
    Nothing,
    Sleep(Duration),
    Hold(u64),
    Crash,
}

/// Is given the input, how many came before it in this process, and how many processes did.
type Script = fn(usize, usize, usize) -> Deed;

struct Fake {
    protocol: Protocol,
    script: Script,
    /// For each process, the size of each request.
    log: &'static Mutex<Vec<Vec<usize>>>,
}

struct FakeProcess {
    fake: Fake,
    number: usize,
    asked: usize,
    held: u64,
    memory: u64,
}

impl Executor for Fake {
    fn protocol(&self) -> Protocol {
        self.protocol
    }

    fn start<'a>(&self, memory: u64, _: &'a AtomicBool) -> io::Result<Box<dyn Process + 'a>> {
        let mut log = self.log.lock().unwrap();
        log.push(Vec::new());
        let (fake, number) = (Fake { ..*self }, log.len() - 1);
        Ok(Box::new(FakeProcess { fake, number, asked: 0, held: 0, memory }))
    }
}

impl Process for FakeProcess {
    /// Like a process that buffers, it answers all of a request or none.
    fn ask(&mut self, request: &[u8], _: usize, timeout: Duration) -> Response {
        let inputs = Vec::from_iter(str::from_utf8(request).unwrap().split_whitespace());
        self.fake.log.lock().unwrap()[self.number].push(inputs.len());
        let mut time = Duration::ZERO;
        let stopped = |stop, time| Response { stop: Some(stop), time, ..Response::default() };
        for input in &inputs {
            match (self.fake.script)(input.parse().unwrap(), self.asked, self.number) {
                Deed::Nothing => {}
                Deed::Sleep(pause) => time += pause,
                Deed::Hold(bytes) => self.held += bytes,
                Deed::Crash => return stopped(Stop::Exited(ExitStatus::from_raw(3 << 8)), time),
            }
            self.asked += 1;
            if time > timeout {
                return stopped(Stop::Time, timeout);
            } else if self.held > self.memory {
                return stopped(Stop::Memory, time);
            }
        }
        let answers = String::from_iter(inputs.iter().map(|input| format!("{input}\n"))) + "\n";
        Response { answers, time, peak: self.held, ..Response::default() }
    }
}

/// How a run went.
struct Outcome {
    answered: usize,
    /// Its status, and the input that was blamed.
    fault: Option<(Status, Option<usize>)>,
    log: Vec<Vec<usize>>,
}

/// Asks 10,000 inputs, with a second and 10,000 bytes allowed.
fn asked(protocol: Protocol, jobs: usize, script: Script) -> Outcome {
    let fake = Fake { protocol, script, log: Box::leak(Box::default()) };
    let limits = Limits { time: SECOND, memory: 10_000, jobs, per_case: false };
    let mut answered = 0;
    let ended = Runner { executor: &fake, limits, progress: &|_| {} }.ask(&Echo(10_000), |block| {
        for (index, answer) in block.iter() {
            assert_eq!((index, answer), (answered, answered.to_string().as_str()));
            answered += 1;
        }
        true
    });
    let fault = ended.err().map(|halt| {
        let Halt::Fault(fault) = halt else { panic!("a fake always starts") };
        let index = if let Place::Input { index, .. } = fault.place { Some(index) } else { None };
        (fault.describe(limits, "number").0, index)
    });
    Outcome { answered, fault, log: fake.log.lock().unwrap().clone() }
}

/// The fault that `script` gets, which must be the same from a driver and a program.
fn fault(script: Script) -> Option<(Status, Option<usize>)> {
    let [driver, program] = [Protocol::Driver, PROGRAM].map(|protocol| asked(protocol, 1, script));
    assert_eq!(driver.fault, program.fault);
    for Outcome { answered, fault, .. } in [&driver, &program] {
        let blamed = fault.map_or(Some(10_000), |(_, index)| index);
        assert!(blamed.is_none_or(|index| index == *answered), "{answered} were answered");
    }
    driver.fault
}

fn judged(script: Script) -> Findings {
    let fake = Fake { protocol: Protocol::Driver, script, log: Box::leak(Box::default()) };
    let limits = Limits { time: SECOND, memory: 10_000, jobs: 1, per_case: false };
    Runner { executor: &fake, limits, progress: &|_| {} }.judge(&Echo(10_000), []).unwrap()
}

fn when(condition: bool, deed: Deed) -> Deed {
    if condition { deed } else { Deed::Nothing }
}

#[test]
fn batches_double_while_they_are_quick_and_stay_small_while_they_are_slow() {
    let quick = asked(Protocol::Driver, 1, |_, _, _| Deed::Nothing);
    assert_eq!((quick.log.len(), &quick.log[0][..6]), (1, &[0, 1, 2, 4, 8, 16][..]));
    let slow = asked(Protocol::Driver, 1, |_, _, _| Deed::Sleep(SECOND / 10));
    assert_eq!((slow.answered, slow.log[0].iter().max()), (10_000, Some(&1)));
}

#[test]
fn a_program_gets_no_more_in_a_run_than_its_format_allows() {
    let outcome = asked(Protocol::Program { per_run: 100 }, 3, |_, _, _| Deed::Nothing);
    assert_eq!((outcome.answered, outcome.log.iter().flatten().max()), (10_000, Some(&100)));
}

#[test]
fn a_crash_a_hang_and_a_hog_deep_in_a_batch_are_pinned() {
    let crash = fault(|it, _, _| when(it == 7777, Deed::Crash));
    assert_eq!(crash, Some((Status::RuntimeError, Some(7777))));
    let hang = fault(|it, _, _| when(it == 7777, Deed::Sleep(60 * SECOND)));
    assert_eq!(hang, Some((Status::TimeLimit, Some(7777))));
    let hog = fault(|it, _, _| when(it == 7777, Deed::Hold(10_001)));
    assert_eq!(hog, Some((Status::MemoryLimit, Some(7777))));
}

#[test]
fn the_first_fault_is_reported_with_any_number_of_jobs() {
    for jobs in [1, 2, 7] {
        let outcome = asked(Protocol::Driver, jobs, |it, _, _| when(it >= 3000, Deed::Crash));
        assert_eq!(outcome.fault, Some((Status::RuntimeError, Some(3000))));
    }
}

#[test]
fn questions_that_are_slow_only_together_are_no_fault() {
    assert_eq!(fault(|it, _, _| when((5000..5006).contains(&it), Deed::Sleep(SECOND / 2))), None);
}

#[test]
fn a_crash_that_needs_earlier_questions_is_pinned_after_the_same_history() {
    let outcome = asked(Protocol::Driver, 1, |_, before, _| when(before == 2500, Deed::Crash));
    assert_eq!(outcome.fault, Some((Status::RuntimeError, Some(2500))));
}

#[test]
fn a_crash_that_does_not_recur_blames_no_question() {
    // A program's first two processes get no input, and the first input alone.
    let once: Script = |it, _, process| when(it == 500 && process == 2, Deed::Crash);
    assert_eq!(asked(PROGRAM, 1, once).fault, Some((Status::RuntimeError, None)));
    let once: Script = |it, _, process| when(it == 500 && process == 0, Deed::Crash);
    assert_eq!(asked(Protocol::Driver, 1, once).fault, Some((Status::RuntimeError, None)));
}

#[test]
fn a_driver_that_leaks_a_little_is_started_anew_before_it_meets_the_limit() {
    let outcome = asked(Protocol::Driver, 1, |_, _, _| Deed::Hold(3));
    assert_eq!((outcome.answered, outcome.fault), (10_000, None));
    assert!(outcome.log.len() >= 3);
}

#[test]
fn a_crash_that_does_not_recur_alone_is_called_a_leak_but_a_time_out_is_not() {
    let crash = judged(|_, before, _| when(before == 50, Deed::Crash)).report;
    assert!(crash.diagnosis.unwrap().contains("state leaks"));
    let late = judged(|_, before, _| when(before == 50, Deed::Sleep(2 * SECOND))).report;
    assert_eq!(late.status, Status::TimeLimit);
    assert!(late.diagnosis.unwrap().starts_with("this number was in time when it was run again"));
}

#[test]
fn one_slow_input_does_not_change_the_time_of_a_run() {
    let findings =
        judged(|it, _, _| Deed::Sleep(if it == 0 { SECOND } else { SECOND / 1_000_000 }));
    assert_eq!(findings.ns_per_game, Some(1000.0));
}
