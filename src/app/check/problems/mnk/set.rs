//! Scripts as a test set: how they are put to a program, marked, shown and cut down.

use std::collections::HashSet;
use std::ops::Range;

use serde_json::json;

use super::facts;
use super::script::{Command, OK, REFUSED, Script};
use crate::app::check::process::Protocol;
use crate::app::check::runner::{BETWEEN_STEPS, Inputs};
use crate::grade::{Counterexample, Coverage, Mistakes, TestSet, Wrong};

/// Distinct scripts, the shortest first. So boards of all sizes follow one another in a process.
pub(super) struct ScriptSet {
    pub scripts: Vec<Script>,
    pub coverage: Coverage,
}

impl ScriptSet {
    pub fn new(mut scripts: Vec<Script>, coverage: Coverage) -> Self {
        let mut seen = HashSet::new();
        scripts.retain(|script| seen.insert(script.clone()));
        scripts.sort_by_key(|script| script.commands().len());
        Self { scripts, coverage }
    }

    /// Those of its scripts that have no undo.
    pub fn without_undo(&self) -> Self {
        let kept = self.scripts.iter().filter(|script| !script.commands().contains(&Command::Undo));
        Self { scripts: kept.cloned().collect(), coverage: self.coverage }
    }
}

impl Inputs for ScriptSet {
    fn count(&self) -> usize {
        self.scripts.len()
    }

    fn write(&self, indices: Range<usize>, _: Protocol) -> Vec<u8> {
        let commands = self.scripts[indices].iter().flat_map(Script::commands);
        String::from_iter(commands.map(|command| format!("{command}\n"))).into_bytes()
    }

    fn weight(&self, index: usize) -> usize {
        self.steps(index)
    }

    fn steps(&self, index: usize) -> usize {
        self.scripts[index].commands().len()
    }
}

impl TestSet for ScriptSet {
    const NOUN: &str = "game";

    /// A refusal can go alone. A move goes with the next, or with its undo.
    const LEAST_CUTS: &[usize] = &[1, 2, 1];

    fn len(&self) -> usize {
        self.scripts.len()
    }

    fn coverage(&self) -> Coverage {
        self.coverage
    }

    fn labels(&self) -> &[&'static str] {
        &[OK, "A", "B", "Draw", "Pending", REFUSED]
    }

    fn mark<'a>(&self, index: usize, answer: &'a str) -> Option<Wrong<&'a str>> {
        let mut given = answer.split(BETWEEN_STEPS);
        self.scripts[index].answers().zip(1..).find_map(|(right, steps)| {
            let got = given.next().unwrap_or_default();
            (got != right).then_some(Wrong { steps, got })
        })
    }

    fn expected(&self, index: usize, steps: usize) -> &'static str {
        self.scripts[index].answers().nth(steps - 1).expect("the script has that step")
    }

    fn show(&self, index: usize, steps: usize) -> Counterexample {
        let script = self.scripts[index].start(steps);
        let (game, commands) = (script.game(), script.commands().iter().map(Command::to_string));
        Counterexample {
            rules: game.rules(),
            moves: game.moves().to_vec(),
            expected: self.expected(index, steps),
            got: None,
            text: script.to_string(),
            drawing: game.to_string(),
            json: json!({"commands": Vec::from_iter(commands)}),
        }
    }

    fn explain(&self, mistakes: &Mistakes) -> String {
        facts::explain(&self.scripts, self.coverage, mistakes)
    }

    fn size(&self, index: usize, steps: usize) -> impl Ord {
        (steps, index)
    }

    fn length(&self, _: usize, steps: usize) -> usize {
        steps
    }

    fn shortened(&self, index: usize, steps: usize, cut: Range<usize>) -> Option<Self> {
        let commands = self.scripts[index].commands();
        let script = Script::new([&commands[..cut.start], &commands[cut.end..steps]].concat())?;
        Some(Self::new(vec![script], Coverage::Chosen))
    }
}
