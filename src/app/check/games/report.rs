//! The report on a game: its criteria, and then its faults.

use std::collections::BTreeSet;

use super::bot::{Survey, last_movers};
use super::evidence::{Evidence, Fault};
use super::instructions::{describe, inputs, instructions, spelled, steps, to_see};
use super::interface::{Failure, Input, Mode, SetupStep};
use super::playthrough::{Ending, Playthrough};
use super::refusals::LETTER;
use crate::app::check::findings::{
    BotResult, Criteria, Criterion, Details, Findings, Foul, GameResult, Grade, Replay, StoppedOn,
};
use crate::game::{Game, Player, Rules};
use crate::grade::{Report, Status};
use crate::support::text::{counted, grouped, listed};

/// The report on a game that could not be played for this `reason`, after this `setup`.
pub(super) fn unplayable(reason: &str, setup: &[SetupStep]) -> Findings {
    let tried = (!setup.is_empty()).then(|| format!("\nSetup: {}.", steps(setup)));
    let result = GameResult { setup: texts(setup), ..not_played(Grade::Unknown) };
    let message = reason.to_owned() + &tried.unwrap_or_default();
    Findings { details: Details::Game(result), ..Findings::not_run(Status::Skipped, message) }
}

/// The report on a game that crashed or passed a limit before its first move.
pub(super) fn failed_at_start(status: Status, message: &str) -> Findings {
    let mut result = not_played(Grade::Fail);
    result.bot.counterexample = Some(StoppedOn::from(&Game::new(Rules::CLASSIC)));
    let message = format!("Before the first move:\n{message}");
    Findings { details: Details::Game(result), ..Findings::not_run(status, message) }
}

fn not_played(runs: Grade) -> GameResult {
    let graded = Criterion::ALL.into_iter().filter_map(|criterion| match criterion {
        Criterion::Unbeaten => None,
        Criterion::Runs => Some((criterion, runs, String::new())),
        _ => Some((criterion, Grade::Unknown, String::new())),
    });
    GameResult { criteria: Criteria(graded.collect()), ..GameResult::default() }
}

impl Evidence<'_> {
    pub fn findings(&self) -> Findings {
        let (criteria, crash) = (self.criteria(), self.deciding_crash());
        let status = match (crash, criteria.worst()) {
            (Some((_, failure)), _) => failure.status,
            (None, Grade::Fail) => Status::WrongAnswer,
            (None, Grade::Suspect) => Status::Skipped,
            (None, Grade::Unknown | Grade::Pass) => Status::Accepted,
        };
        let mut report = self.report(status);
        let headline = self.headline(&criteria, &report);
        let mut body = self.body(&headline, crash.map(|(fault, _)| fault));
        report.message = crash.map(|(fault, _)| fault.text());
        if status == Status::Skipped {
            let reason = format!("{headline}\n{criteria}{}", std::mem::take(&mut body));
            report.message = Some(reason.trim_end().to_owned());
        }

        let legal = self.faults.iter().map(|fault| &fault.shown).find(|it| it.mistake.is_none());
        let shown = self.loss.as_ref().or(self.faults.first().map(|fault| &fault.shown));
        let mode = shown.unwrap_or(&self.games[0]).mode;
        let bot = BotResult {
            foul: self.faults.iter().find(|it| it.shown.failure().is_none()).map(Fault::foul),
            counterexample: crash.map(|(fault, _)| StoppedOn::from(&fault.shown.game)),
            ..self.survey.as_ref().map(Survey::result).unwrap_or_default()
        };
        let result = GameResult {
            bot,
            criteria,
            faults: self.faults.iter().map(Fault::foul).collect(),
            players: Some(if mode.bot().is_some() { 1 } else { 2 }),
            setup: texts(mode.setup()),
        };
        Findings {
            headline: Some(headline),
            body,
            notes: self.notes(),
            game: self.loss.as_ref().or(legal).map(|played| played.game.clone()),
            details: Details::Game(result),
            ..report.into()
        }
    }

    /// The crash that gives the report its status. One in legal play outranks all else, and one that
    /// a mistake caused counts only alone.
    fn deciding_crash(&self) -> Option<(&Fault<'_>, &Failure)> {
        let mut crashes = self.faults.iter().filter_map(|it| Some((it, it.shown.failure()?)));
        let is_all = self.loss.is_none() && crashes.clone().count() == self.faults.len();
        crashes.find(|(fault, _)| is_all || fault.shown.mistake.is_none())
    }

    /// The counts. A game with a mistake is among them only if it went wrong.
    fn report(&self, status: Status) -> Report {
        let distinct = || BTreeSet::from_iter(self.games.iter().map(|it| it.game.moves())).len();
        let with_mistakes = self.faults.iter().filter(|fault| fault.shown.mistake.is_some());
        let games = self.survey.as_ref().map_or_else(distinct, Survey::games)
            + with_mistakes.map(|fault| fault.games).sum::<usize>();
        let lost = self.loss.as_ref().and(self.survey.as_ref()).map_or(0, |it| it.losses.len());
        let failed = lost + self.faults.iter().map(|fault| fault.games).sum::<usize>();
        let exhaustive = self.survey.as_ref().is_some_and(Survey::is_exhaustive);
        Report { games, failed: failed.min(games), exhaustive, ..Report::new(status) }
    }

    fn headline(&self, criteria: &Criteria, report: &Report) -> String {
        let games = counted(report.games, "game");
        let of_bot = self.survey.as_ref().filter(|_| !self.rules_only).map(Survey::headline);
        match (report.status, of_bot) {
            (Status::Accepted, of_bot) => {
                let headline = of_bot.unwrap_or(format!("Keeps the rules: {games}"));
                match criteria.with(Grade::Unknown) {
                    unknown if unknown.is_empty() => headline,
                    unknown => format!("{headline}; unknown: {}", listed(unknown)),
                }
            }
            (Status::Skipped, _) => {
                format!("Cannot tell: {}", listed(criteria.with(Grade::Suspect)))
            }
            (Status::WrongAnswer, Some(beaten)) if self.loss.is_some() => beaten,
            (Status::WrongAnswer, _) => {
                format!("Breaks the rules: in {} of {games}", grouped(report.failed))
            }
            _ => report.headline(),
        }
    }

    /// All that follows the criteria, but for the `crash` that is the report's message.
    fn body(&self, headline: &str, crash: Option<&Fault>) -> String {
        let mut lines = self.setup_lines();
        match &self.survey {
            Some(survey) if self.rules_only => lines.extend(survey.score_lines()),
            Some(survey) => {
                let of_bot = Some(survey.headline()).filter(|it| !headline.starts_with(it));
                lines.extend(of_bot.map(|it| format!("By legal moves: {it}")));
                lines.push(survey.details(|game| self.how_to_reach(game)));
            }
            None => {}
        }
        let faults =
            self.faults.iter().filter(|&it| crash.is_none_or(|crash| !std::ptr::eq(it, crash)));
        lines.extend(faults.map(Fault::text));
        lines.extend(self.suspicions.iter().map(|(_, text)| text.clone()));
        lines.into_iter().map(|line| line + "\n").collect()
    }

    /// How a person reaches `game` against the bot, with the last move theirs.
    fn how_to_reach(&self, game: &Game) -> String {
        let bot = Some(Player::after(game.moves().len()));
        let shown = self.loss.iter().chain(&self.games).find(|played| played.bot == bot);
        let own = Vec::from_iter(last_movers(game).into_iter().map(Input::Square));
        instructions(shown.unwrap_or(&self.games[0]).mode, &own)
    }

    /// The modes that were judged: one for each side of the bot, at the most.
    fn modes(&self) -> Vec<&dyn Mode> {
        let mut modes = Vec::from_iter(self.games.iter().map(|played| played.mode));
        modes.dedup_by_key(|mode| mode.bot());
        modes
    }

    fn setup_lines(&self) -> Vec<String> {
        let modes = self.modes();
        let lines = modes.iter().filter(|mode| !mode.setup().is_empty()).map(|mode| {
            let purpose = match mode.bot().filter(|_| modes.len() > 1) {
                Some(Player::A) => " for the bot to move first",
                Some(Player::B) => " for the bot to move second",
                None => "",
            };
            format!("Setup{purpose}: {}.", steps(mode.setup()))
        });
        lines.collect()
    }

    fn notes(&self) -> Vec<String> {
        let survey = self.survey.as_ref().filter(|_| !self.rules_only);
        let mut notes = survey.map_or(Vec::new(), |it| it.notes(|game| self.how_to_reach(game)));
        let is_undrawn = |played: &Playthrough| {
            matches!(played.ending, Ending::Finished { is_last_move_drawn: false, .. })
                && played.game.moves().last().is_some_and(|last| !played.entered.contains(last))
        };
        if self.games.iter().any(is_undrawn) {
            let note = "It does not always draw its last move. Where it ended with a move in hand \
                        that finishes the game, that move was counted.";
            notes.push(note.to_owned());
        }
        if let Some(played) = &self.letter_crash {
            notes.push(format!("It crashes or hangs on {}. {}", LETTER.name(), to_see(played)));
        }
        let setup = Vec::from_iter(self.modes().into_iter().flat_map(Mode::setup));
        let chosen = BTreeSet::from_iter(
            setup.iter().flat_map(|step| step.label.iter().chain([&step.text])),
        );
        let others = BTreeSet::from_iter(setup.iter().flat_map(|step| &step.others));
        let others = listed(others.difference(&chosen).map(|label| format!("{label:?}")));
        if !others.is_empty() {
            notes.push(format!("Not judged, of its menu's choices: {others}. --setup chooses."));
        }
        notes
    }
}

impl Fault<'_> {
    fn text(&self) -> String {
        let mut message = describe(&self.shown);
        message[..1].make_ascii_uppercase();
        if self.games > 1 {
            message += &format!(" ({})", counted(self.games, "game"));
        }
        let mut lines = vec![message + ":", drawing(&self.shown), to_see(&self.shown)];
        lines.extend(self.pattern.iter().map(|pattern| format!("Pattern: {pattern}.")));
        if let (Ending::Faulty(_, screen), Some(_)) = (&self.shown.ending, self.shown.failure()) {
            lines.push(screen.clone());
        }
        lines.join("\n")
    }

    fn foul(&self) -> Foul {
        let Playthrough { mode, game, .. } = &self.shown;
        let (setup, keys) = (texts(mode.setup()), spelled(*mode, &inputs(&self.shown)));
        Foul {
            moves: game.moves().to_vec(),
            message: describe(&self.shown),
            games: self.games,
            replay: Some(Replay { setup, keys, pattern: self.pattern.clone() }),
        }
    }
}

fn texts(setup: &[SetupStep]) -> Vec<String> {
    setup.iter().map(|step| step.text.clone()).collect()
}

/// The board, with the game's own marks and the number of each move.
fn drawing(played: &Playthrough) -> String {
    let text = |cell| match played.game.moves().iter().position(|&made| made == cell) {
        Some(at) => format!("{}{}", played.symbol(Player::after(at)), at + 1),
        None => ". ".to_owned(),
    };
    let cells = Vec::from_iter(Rules::CLASSIC.cells().map(text));
    let rows = cells.chunks(3).map(|row| format!("   {}", row.join("   ").trim_end()));
    Vec::from_iter(rows).join("\n")
}
