//! The test set of a solution that is given a whole game, and says how it stands.

use std::ops::Range;

use serde_json::json;

use super::games::facts;
use super::{Counterexample, Coverage, GameSet, Mistakes, Sample, TestSet, Wrong};
use crate::game::{Game, Move};

impl TestSet for GameSet {
    const NOUN: &str = "game";

    fn len(&self) -> usize {
        self.len()
    }

    fn coverage(&self) -> Coverage {
        self.coverage
    }

    fn labels(&self) -> &[&'static str] {
        &["A", "B", "Draw", "Pending"]
    }

    fn mark<'a>(&self, index: usize, got: &'a str) -> Option<Wrong<&'a str>> {
        let game = self.get(index);
        (got != game.verdict.as_str()).then_some(Wrong { steps: game.moves.len(), got })
    }

    fn expected(&self, index: usize, _: usize) -> &'static str {
        self.get(index).verdict.as_str()
    }

    fn show(&self, index: usize, _: usize) -> Counterexample {
        let Sample { rules, moves, verdict, .. } = self.get(index);
        Counterexample {
            rules,
            moves: moves.to_vec(),
            expected: verdict.as_str(),
            got: None,
            text: Move::list(moves),
            drawing: Game::from_moves(rules, moves).expect("a set holds legal games").to_string(),
            json: json!({"moves": moves}),
        }
    }

    fn explain(&self, mistakes: &Mistakes) -> String {
        facts::pattern(self, self, mistakes, |player| player.to_string())
    }

    fn shortened(&self, index: usize, steps: usize, cut: Range<usize>) -> Option<Self> {
        self.without(index, steps, cut)
    }
}
