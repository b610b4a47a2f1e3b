//! Asking a whole program that reads one input, without starting it anew for each.
//!
//! The program is started once for a block. Before any of the user's code has run, it becomes a
//! server that forks for each input, so each gets fresh state and its own standard input.
//! A fork is believed only when all goes well. After any fault, fresh processes take over.

use std::ops::Range;

use super::answers::lines;
use super::whole_program::{ProgramWorker, printed_lines};
use super::{Alone, Answers, Halt, Progress, RunContext, Worker};
use crate::app::check::process::Executor;

/// A server answers this many inputs. Its forks share a seed for hashing, which would hide a bug
/// that rests on the order of a set.
pub(super) const INPUTS_A_SERVER: usize = 128;

pub(super) struct ForkWorker<'a> {
    context: RunContext<'a>,
    server: &'a dyn Executor,
    fresh: ProgramWorker<'a>,
}

impl<'a> ForkWorker<'a> {
    pub fn new(context: RunContext<'a>, server: &'a dyn Executor) -> Self {
        Self { context, server, fresh: ProgramWorker::new(context) }
    }

    /// Adds the answers that forks give to `block`, and says how many they are.
    fn ask_forks(&self, block: Range<usize>, answers: &mut Answers) -> usize {
        let RunContext { runner, inputs, cancelled, .. } = self.context;
        let Ok(mut server) = self.server.start(runner.limits.memory, cancelled) else { return 0 };
        let each =
            block.clone().flat_map(|index| on_one_line(self.context.write(index..index + 1)));
        let response = server.ask(&Vec::from_iter(each), block.len(), runner.limits.time);
        let mut answered = 0;
        for (index, output) in block.zip(lines(&response.answers)) {
            let steps = Vec::from_iter(printed_lines(output));
            if steps.len() != inputs.steps(index) {
                break;
            }
            answers.push(&steps);
            answered += 1;
        }
        answers.busy += response.time;
        (runner.progress)(Progress::Answered(answered));
        answered
    }
}

impl Worker for ForkWorker<'_> {
    fn answer(&mut self, block: Range<usize>, answers: &mut Answers) -> Result<(), Halt> {
        let unanswered = block.start + self.ask_forks(block.clone(), answers)..block.end;
        unanswered.into_iter().try_for_each(|index| self.fresh.answer(index..index + 1, answers))
    }

    fn alone(&mut self, index: usize) -> Option<Alone> {
        self.fresh.alone(index)
    }
}

/// `input` as a server reads it, with a carriage return for each line end.
fn on_one_line(input: Vec<u8>) -> impl Iterator<Item = u8> {
    input.into_iter().map(|byte| if byte == b'\n' { b'\r' } else { byte }).chain([b'\n'])
}
