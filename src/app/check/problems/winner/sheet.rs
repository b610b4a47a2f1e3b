//! Marking all that a function answered, and reporting on it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::claim::Claim;
use super::meanings::{Census, Kind, MOST_ANSWERS, Reading};
use crate::app::check::findings::{Answers, Details, Findings, KindAnswers};
use crate::app::check::problems::boards;
use crate::app::check::problems::call::{Answer, Marks, Question, SEE_TO_THE_CALL};
use crate::game::{Board, Player, Verdict};
use crate::grade::{Counterexample, Coverage, Pattern, Report, Status};
use crate::support::text::{counted, grouped, listed};

/// Gives a fresh process's answer to a question, and what it printed.
type AskAlone<'a> = &'a dyn Fn(&Question) -> Option<(Answer, String)>;

/// Questions on every board from the empty one on, each with its kind and the function's answer.
pub(super) struct Sheet<'a> {
    pub questions: &'a [Question],
    pub kinds: &'a [Kind],
    pub answers: &'a [Answer],
    /// Each board was asked about for each of these in turn.
    pub sides: &'a [Option<Player>],
    pub marks: Marks,
    /// The only boards that count, if not all do.
    pub chosen: Option<&'a [Board]>,
}

/// A sheet, as one reading marks it.
struct Marking<'a> {
    reading: Reading,
    /// For each side, the right answers.
    right: Vec<Vec<(Kind, &'a Answer)>>,
    /// The indices of the wrong ones.
    wrong: Vec<usize>,
}

impl<'a> Sheet<'a> {
    pub fn findings(&self, has_stubs: bool, alone: AskAlone) -> Findings {
        let skipped = |reason| Findings::not_run(Status::Skipped, reason);
        let censuses = Vec::from_iter((0..self.sides.len()).map(|place| self.census(place)));
        let unreadable = censuses.iter().find_map(too_many_answers);
        if let Some(reason) = unreadable.or_else(|| self.only_shows(has_stubs, alone)) {
            return skipped(reason);
        }
        let markings = Reading::ALL.map(|reading| self.mark(&censuses, reading));
        let best = markings.iter().min_by_key(|it| it.wrong.len()).expect("there are readings");
        let judged = self.judged(0..self.answers.len());
        let [wrong, plainly_wrong] = [best, &markings[0]].map(|it| self.judged(it.wrong.clone()));
        if let Some(reason) = self.unsteady(wrong.first().copied(), alone) {
            return skipped(reason);
        } else if wrong.is_empty() && !plainly_wrong.is_empty() {
            return skipped(self.two_readings(best.reading, &plainly_wrong));
        }

        let shown = wrong.first().or(judged.first().filter(|_| judged.len() == self.sides.len()));
        let printed =
            shown.and_then(|&index| alone(&self.questions[index])).map(|(_, printed)| printed);
        let report = Report {
            games: self.boards(&judged).len(),
            failed: self.boards(&wrong).len(),
            exhaustive: self.chosen.is_none(),
            counterexample: wrong.first().map(|&index| self.mistake(index, best, &censuses)),
            diagnosis: (!wrong.is_empty()).then(|| self.diagnosis(&wrong, &judged)),
            message: printed
                .filter(|text| !text.is_empty())
                .map(|text| format!("In that board it printed:\n{text}")),
            noun: "board",
            ..Report::new(if wrong.is_empty() { Status::Accepted } else { Status::WrongAnswer })
        };
        let notes = [
            self.is_constant()
                .then(|| format!("It gives one answer on every board. {SEE_TO_THE_CALL}")),
            censuses.iter().any(Census::is_detailed).then(|| {
                "It says more of a win than who has won, and that part was not judged.".to_owned()
            }),
        ];
        let sides =
            censuses.iter().zip(&best.right).map(|(it, right)| (it.side, by_kind(it, right)));
        Findings {
            headline: (wrong.is_empty() && report.exhaustive)
                .then(|| format!("{}; {}", report.headline(), what_it_tells(&censuses))),
            details: Details::Answers(Answers { sides: sides.collect() }),
            notes: notes.into_iter().flatten().collect(),
            game: wrong.first().and_then(|&index| self.questions[index].board.game().ok()),
            fails_alone: true,
            ..report.into()
        }
    }

    /// The answers about the side at `place`.
    fn census(&self, place: usize) -> Census<'a> {
        let mut counts = BTreeMap::new();
        for index in (place..self.answers.len()).step_by(self.sides.len()) {
            *counts.entry((self.kinds[index], &self.answers[index])).or_default() += 1;
        }
        Census { side: self.sides[place], counts, on_empty_board: &self.answers[place] }
    }

    fn mark(&self, censuses: &[Census<'a>], reading: Reading) -> Marking<'a> {
        let right =
            Vec::from_iter(censuses.iter().map(|it| it.right_answers(reading, &self.marks)));
        let is_wrong = |&index: &usize| {
            !right[index % self.sides.len()].contains(&(self.kinds[index], &self.answers[index]))
        };
        Marking { reading, wrong: (0..self.answers.len()).filter(is_wrong).collect(), right }
    }

    /// Those of `indices` whose boards count.
    fn judged(&self, indices: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let counts = |board| self.chosen.is_none_or(|chosen| chosen.contains(board));
        indices.into_iter().filter(|&index| counts(&self.questions[index].board)).collect()
    }

    fn boards(&self, indices: &[usize]) -> BTreeSet<&Board> {
        indices.iter().map(|&index| &self.questions[index].board).collect()
    }

    fn is_constant(&self) -> bool {
        self.answers.iter().all(|answer| *answer == self.answers[0])
    }

    /// The reason, if it may show the winner on a screen, where it returns nothing of use.
    fn only_shows(&self, has_stubs: bool, alone: AskAlone) -> Option<String> {
        let won = self.kinds.iter().position(|kind| kind.0 == Verdict::A)?;
        let prints = || alone(&self.questions[won]).is_some_and(|(_, printed)| !printed.is_empty());
        (self.is_constant() && (has_stubs || prints())).then(|| {
            format!(
                "It answers `{}` on every board, and may only show who has won. See that --call \
                 hands it the board, and ends with a value that holds the result.",
                self.answers[0].text
            )
        })
    }

    /// The reason, if an answer depends on earlier calls. It tries the `first_wrong` question
    /// again, and the last with each verdict.
    fn unsteady(&self, first_wrong: Option<usize>, alone: AskAlone) -> Option<String> {
        let last = Verdict::ALL.map(|verdict| self.kinds.iter().rposition(|it| it.0 == verdict));
        first_wrong.into_iter().chain(last.into_iter().flatten()).find_map(|index| {
            let (question, answer) = (&self.questions[index], &self.answers[index]);
            let as_first_call = match alone(question) {
                Some((fresh, _)) if fresh == *answer => return None,
                Some((fresh, _)) => format!(
                    "{} as its first call, so state leaks between calls. Reset that state at the \
                     start of --call",
                    fresh.text
                ),
                None => "it crashes or times out when that is its first call".to_owned(),
            };
            let board = boards::strings(&question.board);
            Some(format!(
                "On {board} it gives {} after other boards, and {as_first_call}.",
                answer.text
            ))
        })
    }

    /// The reason, if it is right under `reading`, and gets these answers `wrong` under the plainest.
    fn two_readings(&self, reading: Reading, wrong: &[usize]) -> String {
        let (board, answer) = (&self.questions[wrong[0]].board, &self.answers[wrong[0]].text);
        let (right_if, wrong_if) = match reading {
            Reading::Over => ("that the game is over", "that it is won"),
            _ => ("that the other side has won", "that the side which it names has won"),
        };
        format!(
            "It answers {answer} on {}, where {}. It is right if that means {right_if}, and wrong \
             on {} if it means {wrong_if}. To settle it, have --call give the winner's mark.",
            boards::strings(board),
            Answers::words(self.kinds[wrong[0]].0),
            counted(self.boards(wrong).len(), "board"),
        )
    }

    fn mistake(&self, index: usize, marking: &Marking, censuses: &[Census]) -> Counterexample {
        let (place, kind, got) =
            (index % self.sides.len(), self.kinds[index], &self.answers[index]);
        let mut right = marking.right[place].iter().filter(|(own, _)| *own == kind);
        let is_won = censuses[place].is_won(kind.0);
        let right = right.next().filter(|_| !(is_won && censuses[place].is_detailed()));
        let expected = match (right, marking.reading.false_claim(got, kind.0, &self.marks)) {
            // A counterexample keeps its expected answer for good, and there is one a report.
            (Some((_, answer)), _) => answer.text.clone().leak(),
            (None, Some(Claim::Draw)) => "an answer that does not call it a draw",
            (None, Some(_)) => "an answer that does not name the loser",
            (None, None) if is_won => "an answer that only a win gets",
            (None, None) => "an answer that no win gets",
        };
        counterexample(&self.questions[index].board, expected, Some(got.text.clone()))
    }

    /// Which kinds of board the `wrong` questions are on, and what else sets those boards apart.
    fn diagnosis(&self, wrong: &[usize], judged: &[usize]) -> String {
        let of_kind = |indices: &[usize], kind| {
            self.boards(&Vec::from_iter(
                indices.iter().copied().filter(|&index| self.kinds[index].0 == kind),
            ))
        };
        let (mut phrases, mut alike) = (Vec::new(), Vec::new());
        for kind in Verdict::ALL {
            let (failed, all) = (of_kind(wrong, kind).len(), of_kind(judged, kind));
            if failed > 0 {
                let of =
                    if failed == all.len() { "all".to_owned() } else { grouped(failed) + " of" };
                phrases.push(format!(
                    "where {} ({of} {})",
                    Answers::words(kind),
                    grouped(all.len())
                ));
                alike.extend(all);
            }
        }
        let mut sentences = vec![format!("it fails boards {}.", listed(phrases))];

        let failing = self.boards(wrong);
        if failing.len() < alike.len() {
            let mut shared = boards::facts_of(&self.questions[wrong[0]].board);
            shared.retain(|fact| failing.iter().all(|board| (fact.holds)(board)));
            let pattern =
                Pattern::find(&shared, failing.len(), |look| alike.into_iter().for_each(look));
            let coverage =
                if self.chosen.is_none() { Coverage::Exhaustive } else { Coverage::Chosen };
            let pattern = pattern.sentence_about("board", coverage);
            sentences.extend(pattern.map(|pattern| format!("Among those, {pattern}")));
        }
        let side = self.questions[wrong[0]].side;
        sentences.extend(side.map(|side| format!("Above, `mark` is {}.", side.mark())));
        sentences.join(" ")
    }
}

/// The reason, if the answers on unwon boards are too many to mean anything.
fn too_many_answers(census: &Census) -> Option<String> {
    let answers = census.unwon_answers();
    (answers.len() > MOST_ANSWERS).then(|| {
        format!(
            "It gives {} different answers where there is no win, such as {}. Wrap it in --call, so \
             that it says only who has won.",
            answers.len(),
            listed(answers.iter().take(3).map(|answer| format!("`{}`", answer.text))),
        )
    })
}

/// What the answers of a right function show.
fn what_it_tells(censuses: &[Census]) -> String {
    let tells_apart = |verdicts| censuses.iter().all(|census| census.tells_apart(verdicts));
    let wins = if tells_apart([Verdict::A, Verdict::B]) { "who" } else { "whether someone" };
    let draws = if tells_apart([Verdict::Draw, Verdict::Pending]) { "and" } else { "but not" };
    format!("it tells {wins} has won, {draws} a draw from an unfinished game")
}

/// What boards with each verdict get, and the commonest of their `right` answers.
fn by_kind(census: &Census, right: &[(Kind, &Answer)]) -> [KindAnswers; 4] {
    Verdict::ALL.map(|verdict| {
        let mut counts = BTreeMap::<&Answer, usize>::new();
        for (&(_, answer), count) in census.counts.iter().filter(|((it, _), _)| it.0 == verdict) {
            *counts.entry(answer).or_default() += count;
        }
        let mut given =
            Vec::from_iter(counts.into_iter().map(|(it, count)| (it.text.clone(), count)));
        given.sort_by_key(|&(_, count)| Reverse(count));
        let is_right =
            |text: &String| right.iter().any(|(kind, it)| kind.0 == verdict && it.text == *text);
        KindAnswers { right: given.iter().map(|(text, _)| text.clone()).find(is_right), given }
    })
}

pub(super) fn counterexample(
    board: &Board,
    expected: &'static str,
    got: Option<String>,
) -> Counterexample {
    Counterexample {
        rules: board.rules(),
        moves: Vec::new(),
        expected,
        got,
        text: boards::strings(board),
        drawing: board.to_string(),
        json: json!({"board": board.rows(['X', 'O', '.'])}),
    }
}
