//! Grading the evidence by each criterion. A pass needs a game that shows it.

use super::designed::{ALL_MOVES, moves_made};
use super::evidence::Evidence;
use super::instructions::describe;
use super::playthrough::{Defect, Ending, Playthrough};
use crate::app::check::findings::{Criteria, Criterion, Grade};
use crate::support::text::{counted, grouped, listed};

/// The criteria that a faulty game fails, the main one first.
pub(super) fn broken_by(played: &Playthrough) -> &'static [Criterion] {
    match played.defect() {
        None => &[],
        Some(Defect::Fails(_)) if played.mistake.is_some() => {
            &[Criterion::Refusals, Criterion::Runs]
        }
        Some(_) if played.mistake.is_some() => &[Criterion::Refusals],
        Some(Defect::Fails(_)) => &[Criterion::Runs],
        Some(Defect::WrongResult(_)) => &[Criterion::Result],
        Some(Defect::PlaysOn) if played.game.line().is_none() => &[Criterion::Draws],
        Some(Defect::PlaysOn | Defect::MovesAfterEnd(_) | Defect::EndsEarly) => &[Criterion::Wins],
        Some(_) => &[Criterion::Moves],
    }
}

impl Evidence<'_> {
    pub fn criteria(&self) -> Criteria {
        let has_bot_to_beat = self.games[0].bot.is_some() && !self.rules_only;
        let applying =
            Criterion::ALL.into_iter().filter(|&it| it != Criterion::Unbeaten || has_bot_to_beat);
        let graded = applying.map(|criterion| {
            let (grade, remark) = self.grade(criterion);
            (criterion, grade, remark)
        });
        Criteria(graded.collect())
    }

    fn grade(&self, criterion: Criterion) -> (Grade, String) {
        if let Some(fault) = self.faults.iter().find(|it| broken_by(&it.shown).contains(&criterion))
        {
            return (Grade::Fail, describe(&fault.shown));
        } else if self.suspicions.iter().any(|(suspected, _)| *suspected == criterion) {
            return (Grade::Suspect, "see below".to_owned());
        }
        // A wrong result is announced at the right time.
        let ended = self.games.iter().filter(|played| {
            matches!(
                played.ending,
                Ending::Finished { .. }
                    | Ending::CalledDraw
                    | Ending::Faulty(Defect::WrongResult(_), _)
            )
        });
        let has_ended = |is_won| ended.clone().any(|played| played.game.line().is_some() == is_won);
        let pass_if = |is_shown, lacking: &str| match is_shown {
            true => (Grade::Pass, String::new()),
            false => (Grade::Unknown, lacking.to_owned()),
        };
        match criterion {
            Criterion::Moves if self.games[0].bot.is_none() => (Grade::Pass, self.moves_tried()),
            Criterion::Moves => pass_if(ended.count() > 0, "no game was played to its end"),
            Criterion::Refusals => self.refusals_tried(),
            Criterion::Wins => pass_if(has_ended(true), "no game was seen to end in a win"),
            Criterion::Draws => pass_if(has_ended(false), "no game was seen to end in a draw"),
            Criterion::Result if self.result.0 != Grade::Pass => self.result.clone(),
            Criterion::Result => {
                pass_if(has_ended(true) && has_ended(false), "a win and a draw were not both seen")
            }
            Criterion::Runs => (Grade::Pass, String::new()),
            Criterion::Unbeaten => match self.survey.as_ref().map_or(0, |it| it.losses.len()) {
                0 => pass_if(ended.count() > 0, "no game was played to its end"),
                losses => (Grade::Fail, format!("it loses {}", counted(losses, "game"))),
            },
        }
    }

    fn moves_tried(&self) -> String {
        let all = format!("{} moves that can be made from any position", grouped(ALL_MOVES));
        match moves_made(self.games.iter().map(|played| played.game.moves())) {
            ALL_MOVES => format!("all {all}"),
            made => format!("{} of the {all}", grouped(made)),
        }
    }

    fn refusals_tried(&self) -> (Grade, String) {
        let mut names = Vec::new();
        for played in self.with_mistakes.iter().filter(|played| played.is_past_mistake()) {
            names.extend(played.mistake_name().filter(|name| !names.contains(name)));
        }
        match names.is_empty() {
            true => (Grade::Unknown, "no game went on after an illegal move".to_owned()),
            false => (Grade::Pass, listed(names)),
        }
    }
}
