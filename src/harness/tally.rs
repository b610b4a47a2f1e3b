//! From a solution's answers to its report. Built-in and external solutions both come this way.

use super::diagnosis::diagnose;
use super::report::{Counterexample, Report, Status};
use super::set::{Coverage, GameSet, Problem, Sample};
use super::shrink::shrink;

/// Wrong answers are told apart up to this many; a solution can make up a new one for each game.
const MOST_LABELS: usize = 64;

/// What a solution said of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Answer<Text> {
    /// The moves that it had seen: all for 1275; for 348, up to its first result other than 0.
    pub played: usize,
    pub text: Text,
}

impl<Text: AsRef<str>> Answer<Text> {
    pub fn is_right(&self, problem: Problem, game: Sample) -> bool {
        self.played == game.moves.len() && self.text.as_ref() == game.expected(problem, self.played)
    }
}

/// A wrong answer, in few bytes: there may be half a million.
pub(super) struct Failure {
    pub game: u32,
    pub played: u32,
    /// Its place in [`Tally::labels`], unless that was full.
    pub label: Option<u8>,
}

/// The running score of one solution on one set. Answers may come in any order.
pub(crate) struct Tally<'a> {
    games: &'a GameSet,
    judged: usize,
    failures: Vec<Failure>,
    labels: Vec<String>,
    shortest: Option<(usize, Answer<String>)>,
}

impl<'a> Tally<'a> {
    pub fn new(games: &'a GameSet) -> Self {
        Self { games, judged: 0, failures: Vec::new(), labels: Vec::new(), shortest: None }
    }

    /// Scores the answer to the game at `index`.
    pub fn record(&mut self, index: usize, answer: Answer<&str>) {
        self.judged += 1;
        if answer.is_right(self.games.problem(), self.games.get(index)) {
            return;
        }
        let Answer { played, text } = answer;
        if self.labels.len() < MOST_LABELS && !self.labels.iter().any(|label| label == text) {
            self.labels.push(text.to_owned());
        }
        let label = self.labels.iter().position(|label| label == text).map(|place| place as u8);
        self.failures.push(Failure { game: index as u32, played: played as u32, label });

        let size = |index, played| (self.games.get(index).rules, played, index);
        if self
            .shortest
            .as_ref()
            .is_none_or(|(best, answer)| size(index, played) < size(*best, answer.played))
        {
            self.shortest = Some((index, Answer { played, text: text.to_owned() }));
        }
    }

    /// The report, once every game has its answer. `alone` puts one game to a fresh instance of
    /// the solution, and gives `None` if it does not answer.
    pub fn finish(self, mut alone: impl FnMut(Sample) -> Option<Answer<String>>) -> Report {
        let problem = self.games.problem();
        let mut report =
            self.report(if self.judged == 0 { Status::Skipped } else { Status::Accepted });
        let Some((index, answer)) = &self.shortest else {
            return report;
        };
        let game = self.games.get(*index);
        let mut found = counterexample(problem, game, answer.played, Some(answer.text.clone()));

        if alone(game).is_some_and(|answer| answer.is_right(problem, game)) {
            let leak = "this game passes when it is run alone, so state leaks between games: look for a \
                        global, a static or a shared default that is never reset, or else for chance.";
            report.diagnosis = Some(leak.to_owned());
        } else {
            report.diagnosis = Some(diagnose(self.games, &self.failures, &self.labels));
            if self.games.coverage == Coverage::Sampled {
                shrink(game.rules, game.first, found.moves.clone(), |smaller| {
                    let Answer { played, text } =
                        alone(smaller).filter(|answer| !answer.is_right(problem, smaller))?;
                    found = counterexample(problem, smaller, played, Some(text));
                    Some(played)
                });
            }
        }
        Report { status: Status::WrongAnswer, counterexample: Some(found), ..report }
    }

    /// The report of a run that ended on the game at `index`, after `played` of its moves.
    pub fn abort(self, status: Status, index: usize, played: usize, message: String) -> Report {
        let report = self.report(status);
        Report {
            games: report.games + 1,
            failed: report.failed + 1,
            exhaustive: false,
            counterexample: Some(counterexample(
                self.games.problem(),
                self.games.get(index),
                played,
                None,
            )),
            message: Some(message),
            ..report
        }
    }

    fn report(&self, status: Status) -> Report {
        Report {
            status,
            games: self.judged,
            failed: self.failures.len(),
            exhaustive: self.games.is_exhaustive() && self.judged == self.games.len(),
            counterexample: None,
            diagnosis: None,
            message: None,
        }
    }
}

fn counterexample(
    problem: Problem,
    game: Sample,
    played: usize,
    got: Option<String>,
) -> Counterexample {
    Counterexample {
        rules: game.rules,
        moves: game.moves[..played].to_vec(),
        expected: game.expected(problem, played),
        got,
        first: (problem == Problem::Design).then_some(game.first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Move, Rules};

    #[test]
    fn a_run_that_is_cut_short_counts_and_shows_the_game_that_ended_it() {
        let games = GameSet::every(Rules::new(2, 2, 2).unwrap()).unwrap();
        let mut tally = Tally::new(&games);
        for (index, text) in ["Pending", "A", "B"].into_iter().enumerate() {
            tally.record(index, Answer { played: 1, text });
        }
        let report = tally.abort(Status::TimeLimit, 3, 1, "It hung.".into());
        assert_eq!((report.games, report.failed, report.exhaustive), (4, 3, false));
        assert_eq!(report.counterexample.as_ref().unwrap().moves, [Move::new(1, 1)]);
        let text = report.to_string();
        assert!(text.starts_with("Time limit exceeded\nGame: [[1,1]]\n"), "{text}");
        assert!(text.ends_with("expected Pending\nIt hung.\n"), "{text}");
        assert_eq!(serde_json::json!(report.status), "TLE");
    }

    #[test]
    fn a_game_that_passes_alone_is_a_leak_and_a_set_with_no_answers_is_skipped() {
        let games = GameSet::every(Rules::new(1, 1, 1).unwrap()).unwrap();
        assert_eq!(Tally::new(&games).finish(|_| None).status, Status::Skipped);
        let mut tally = Tally::new(&games);
        tally.record(0, Answer { played: 1, text: "" });
        let text = tally.finish(|_| Some(Answer { played: 1, text: "A".into() })).to_string();
        assert!(text.starts_with("Wrong answer: 1 of 1 game\n"), "{text}");
        assert!(text.contains("got an empty answer") && text.contains("state leaks"), "{text}");
    }
}
