//! Marking all that a function answered, and reporting on it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::meanings::{KINDS, Meanings, is_won};
use crate::app::check::findings::{Answers, Details, Findings, KindAnswers};
use crate::app::check::problems::boards;
use crate::app::check::problems::call::{Question, SEE_TO_THE_CALL};
use crate::game::{Board, Player, Verdict};
use crate::grade::{Counterexample, Coverage, Pattern, Report, Status};
use crate::support::text::{counted, grouped, listed};

/// A function with more answers than this says more than who has won.
const MOST_ANSWERS: usize = 6;

/// Gives a fresh process's answer to a question, and what it printed.
type AskAlone<'a> = &'a dyn Fn(&Question) -> Option<(String, String)>;

/// Questions on every board, each with the board's kind and the function's answer.
pub(super) struct Sheet<'a> {
    pub questions: &'a [Question],
    pub kinds: &'a [Verdict],
    pub answers: &'a [String],
    /// Each board was asked about for each of these in turn.
    pub sides: &'a [Option<Player>],
    /// The only boards that count, if not all do.
    pub chosen: Option<&'a [Board]>,
}

impl Sheet<'_> {
    pub fn findings(&self, has_stand_ins: bool, alone: AskAlone) -> Findings {
        let skipped = |reason| Findings::not_run(Status::Skipped, reason);
        if let Some(reason) =
            self.too_many_answers().or_else(|| self.only_shows(has_stand_ins, alone))
        {
            return skipped(reason);
        }
        let meanings = Vec::from_iter(self.sides.iter().map(|&side| {
            let answers =
                self.on_side(side).map(|index| (self.kinds[index], &*self.answers[index]));
            Meanings::of(answers, side)
        }));
        let expected = |index: usize| meanings[index % self.sides.len()].answer(self.kinds[index]);
        let judged = Vec::from_iter((0..self.answers.len()).filter(|&index| {
            self.chosen.is_none_or(|chosen| chosen.contains(&self.questions[index].board))
        }));
        let mut wrong = judged.clone();
        wrong.retain(|&index| expected(index) != Some(&self.answers[index]));
        if let Some(reason) = self.unsteady(wrong.first().copied(), alone) {
            return skipped(reason);
        }

        let shown = wrong.first().or(judged.first().filter(|_| judged.len() == self.sides.len()));
        let printed =
            shown.and_then(|&index| alone(&self.questions[index])).map(|(_, printed)| printed);
        let report = Report {
            games: self.boards(&judged).len(),
            failed: self.boards(&wrong).len(),
            exhaustive: self.chosen.is_none(),
            counterexample: wrong.first().map(|&index| self.mistake(index, expected(index))),
            diagnosis: (!wrong.is_empty()).then(|| self.diagnosis(&wrong, &judged)),
            message: printed
                .filter(|text| !text.is_empty())
                .map(|text| format!("In that board it printed:\n{text}")),
            noun: "board",
            ..Report::new(if wrong.is_empty() { Status::Accepted } else { Status::WrongAnswer })
        };
        Findings {
            body: self.sides.iter().map(|&side| self.table(side)).collect(),
            details: Details::Answers(self.answers_by_kind(&meanings)),
            notes: Vec::from_iter(self.blind_note().or_else(|| self.game_over_note(&wrong))),
            game: wrong.first().and_then(|&index| self.questions[index].board.game().ok()),
            fails_alone: true,
            ..report.into()
        }
    }

    /// The indices of the questions about `side`.
    fn on_side(&self, side: Option<Player>) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.answers.len()).filter(move |&index| self.questions[index].side == side)
    }

    fn boards(&self, indices: &[usize]) -> BTreeSet<&Board> {
        indices.iter().map(|&index| &self.questions[index].board).collect()
    }

    fn different_answers(&self, side: Option<Player>) -> BTreeSet<&str> {
        self.on_side(side).map(|index| &*self.answers[index]).collect()
    }

    fn too_many_answers(&self) -> Option<String> {
        let mut on_each_side = self.sides.iter().map(|&side| self.different_answers(side));
        let answers = on_each_side.find(|answers| answers.len() > MOST_ANSWERS)?;
        Some(format!(
            "It gives {} different answers, such as {}. Wrap it in --call, so that it says only who \
             has won, or only whether anyone has: `bool(...)` in Python, `!!...` in JavaScript or Ruby.",
            answers.len(),
            listed(answers.iter().take(3).map(|answer| format!("`{answer}`"))),
        ))
    }

    fn is_constant(&self) -> bool {
        self.answers.iter().all(|answer| *answer == self.answers[0])
    }

    /// The reason, if it may show the winner on a screen, where it returns nothing of use.
    fn only_shows(&self, has_stand_ins: bool, alone: AskAlone) -> Option<String> {
        let won = self.kinds.iter().position(|&kind| kind == Verdict::A)?;
        let prints = || alone(&self.questions[won]).is_some_and(|(_, printed)| !printed.is_empty());
        (self.is_constant() && (has_stand_ins || prints())).then(|| {
            format!(
                "It answers `{}` on every board, and may only show who has won. See that --call \
                 hands it the board, and ends with a value that holds the result.",
                self.answers[0]
            )
        })
    }

    fn blind_note(&self) -> Option<String> {
        self.is_constant().then(|| format!("It gives one answer on every board. {SEE_TO_THE_CALL}"))
    }

    /// Advice for a function whose `wrong` answers are all on full boards, draws among them.
    fn game_over_note(&self, wrong: &[usize]) -> Option<String> {
        let is_full = |board: &&Board| board.count(Player::A) + board.count(Player::B) == 9;
        let fails_a_draw = wrong.iter().any(|&index| self.kinds[index] == Verdict::Draw);
        let note = "If it is meant to say only that the game is over, that is no bug: have --call \
                    tell a draw from a win.";
        (fails_a_draw && self.boards(wrong).iter().all(is_full)).then(|| note.to_owned())
    }

    /// The reason, if an answer depends on earlier calls. It tries the `first_wrong` question
    /// again, and the last of each kind.
    fn unsteady(&self, first_wrong: Option<usize>, alone: AskAlone) -> Option<String> {
        let last = KINDS.iter().filter_map(|kind| self.kinds.iter().rposition(|own| own == kind));
        first_wrong.into_iter().chain(last).find_map(|index| {
            let (question, answer) = (&self.questions[index], &self.answers[index]);
            let fresh = alone(question).map_or("no answer".to_owned(), |(fresh, _)| fresh);
            (fresh != *answer).then(|| {
                format!(
                    "On {} it gives {answer} after other boards, and {fresh} as its first call, so \
                     state leaks between calls. Reset that state at the start of --call.",
                    boards::strings(&question.board)
                )
            })
        })
    }

    fn mistake(&self, index: usize, expected: Option<&str>) -> Counterexample {
        let Question { board, side } = &self.questions[index];
        let expected = match expected {
            // A counterexample keeps its expected answer for good, and there is one a report.
            Some(answer) => answer.to_owned().leak(),
            None if is_won(self.kinds[index], *side) => "an answer that only a win gets",
            None => "an answer that no win gets",
        };
        counterexample(board, expected, Some(self.answers[index].clone()))
    }

    /// Which kinds of board the `wrong` questions are on, and what else sets those boards apart.
    fn diagnosis(&self, wrong: &[usize], judged: &[usize]) -> String {
        let of_kind = |indices: &[usize], kind| {
            self.boards(&Vec::from_iter(
                indices.iter().copied().filter(|&index| self.kinds[index] == kind),
            ))
        };
        let (mut phrases, mut alike) = (Vec::new(), Vec::new());
        for kind in KINDS {
            let (failed, all) = (of_kind(wrong, kind).len(), of_kind(judged, kind));
            if failed > 0 {
                let of =
                    if failed == all.len() { "all".to_owned() } else { grouped(failed) + " of" };
                phrases.push(format!("where {} ({of} {})", words(kind), grouped(all.len())));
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

    /// What each kind of board gets when it is asked about `side`, the commonest answer first.
    fn table(&self, side: Option<Player>) -> String {
        let row = |kind| {
            let mut counts = BTreeMap::<&str, usize>::new();
            for index in self.on_side(side).filter(|&index| self.kinds[index] == kind) {
                *counts.entry(&self.answers[index]).or_default() += 1;
            }
            let mut counts = Vec::from_iter(counts);
            counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            let given = counts
                .iter()
                .map(|&(answer, count)| format!("{answer} ({})", counted(count, "board")));
            format!("  where {}: {}\n", words(kind), listed(given))
        };
        let about = side.map_or(String::new(), |side| format!(" when `mark` is {}", side.mark()));
        format!("Its answers{about}:\n{}", KINDS.map(row).concat())
    }

    fn answers_by_kind(&self, meanings: &[Meanings]) -> Answers {
        let sides = self.sides.iter().zip(meanings).map(|(&side, meanings)| {
            let [x_won, o_won, drawn, unfinished] =
                KINDS.map(|kind| meanings.answer(kind).map(String::from));
            (side, KindAnswers { x_won, o_won, drawn, unfinished })
        });
        Answers { sides: sides.collect() }
    }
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

/// The end of "boards where…".
fn words(kind: Verdict) -> &'static str {
    match kind {
        Verdict::A => "X has won",
        Verdict::B => "O has won",
        Verdict::Draw => "the game is drawn",
        Verdict::Pending => "the game is not over",
    }
}
