//! The report on a terminal game, as text and as JSON.

use std::collections::BTreeSet;

use super::controls::SetupLine;
use super::instructions::{answers, before_play, instructions, keys, to_see, typing};
use super::playthrough::{Defect, Ending, Playthrough, StrayKind};
use super::results::{GameFault, Results};
use super::two_people::{ALL_MOVES, moves_made};
use crate::app::check::findings::{Details, Findings, Foul, GameResult, Replay, StoppedOn};
use crate::app::check::problems::bot_play::{Survey, squares};
use crate::app::check::process::{Limits, Response, Stop};
use crate::app::check::runner::{Fault, Place};
use crate::game::{Board, Game, Move, Player, Rules};
use crate::grade::{Report, Status};
use crate::support::text::{counted, grouped, listed};

impl Results<'_> {
    pub fn findings(&self, limits: Limits) -> Findings {
        let mut findings = match &self.survey {
            Some(survey) => survey.report(|game| self.how_to_reach(game.moves())),
            None => Report::new(Status::Accepted).into(),
        };
        let is_beaten = findings.report.status == Status::WrongAnswer;
        let mut result = GameResult::default();
        if self.faults.is_empty() && !is_beaten && !self.doubts.is_empty() {
            let message = [self.setup_lines(), self.doubts.clone()].concat().join("\n");
            findings = Survey::unfinished(Status::Skipped, message);
        } else {
            result.bot = self.survey.as_ref().map(Survey::result).unwrap_or_default();
            self.add_faults(&mut findings, &mut result, limits);
            findings.notes.extend(self.notes());
        }

        let shown = self.loss.as_ref().or(self.faults.first().map(|fault| &fault.shown));
        let way = shown.map_or(&self.ways[0], |played| played.controls);
        result.players = Some(if way.bot.is_some() { 1 } else { 2 });
        result.setup = texts(&way.setup);
        findings.details = Details::Game(result);
        findings
    }

    /// Gives `findings`, which tell only whether a bot can be beaten, all else that was found.
    fn add_faults(&self, findings: &mut Findings, result: &mut GameResult, limits: Limits) {
        let is_beaten = findings.report.status == Status::WrongAnswer;
        let report = &mut findings.report;
        let failed = self.faults.iter().map(|fault| fault.games).sum::<usize>();
        if self.survey.is_none() {
            report.games =
                BTreeSet::from_iter(self.games.iter().map(|played| played.game.moves())).len();
        }
        report.games += self
            .faults
            .iter()
            .filter(|fault| fault.shown.stray.is_some())
            .map(|fault| fault.games)
            .sum::<usize>();
        report.failed = (report.failed + failed).min(report.games);

        let games = counted(report.games, "game");
        let mut lines = self.setup_lines();
        let on_the_bot = findings.headline.take();
        let mut faults = Vec::from_iter(&self.faults);
        if let Some((fault, stop)) = self.deciding_crash(is_beaten) {
            faults.retain(|other| !std::ptr::eq(*other, fault));
            report.status = stopped(stop, limits).0;
            report.message = Some(fault.text(limits));
            let board = Board::from(&fault.shown.game).rows(['X', 'O', '.']);
            result.bot.counterexample = Some(StoppedOn { board });
            lines.extend(on_the_bot);
        } else if is_beaten || faults.is_empty() {
            findings.headline = on_the_bot.or(Some(format!("Keeps the rules: {games}")));
        } else {
            report.status = Status::WrongAnswer;
            findings.headline =
                Some(format!("Breaks the rules: in {} of {games}", grouped(report.failed)));
            lines.extend(on_the_bot.map(|headline| format!("By legal moves: {headline}")));
        }
        lines.extend(findings.body.lines().map(String::from));
        lines.extend(faults.iter().map(|fault| fault.text(limits)));
        lines.extend(self.doubts.clone());
        lines.extend(self.coverage());
        findings.body = lines.join("\n") + "\n";

        let first = self.faults.iter().find(|fault| fault.shown.stray.is_none());
        findings.game = findings.game.take().or(first.map(|fault| fault.shown.game.clone()));
        let foul = self.faults.iter().find(|fault| !matches!(fault.defect(), Defect::Stops(_)));
        result.bot.foul = foul.map(|fault| fault.foul(limits));
        result.faults = Some(self.faults.iter().map(|fault| fault.foul(limits)).collect());
    }

    /// The crash that gives the report its status. One in legal play outranks all else, and one that
    /// a stray caused only counts alone.
    fn deciding_crash(&self, is_beaten: bool) -> Option<(&GameFault<'_>, Stop)> {
        let crashes = Vec::from_iter(self.faults.iter().filter_map(|fault| match fault.defect() {
            &Defect::Stops(stop) => Some((fault, stop)),
            _ => None,
        }));
        let is_all = !is_beaten && crashes.len() == self.faults.len();
        crashes.into_iter().find(|(fault, _)| is_all || fault.shown.stray.is_none())
    }

    /// How a person makes the `moves` of a game against a bot, of which the last is theirs.
    fn how_to_reach(&self, moves: &[Move]) -> String {
        let bot = Some(Player::after(moves.len()));
        let controls = match &self.loss {
            Some(lost) if lost.game.moves() == moves => return instructions(lost),
            _ => self.ways.iter().find(|way| way.bot == bot).unwrap_or(&self.ways[0]),
        };
        let own = Vec::from_iter(moves.iter().copied().skip((moves.len() + 1) % 2).step_by(2));
        typing(controls, &own, own.iter().map(|&cell| controls.key(cell)).collect())
    }

    /// The answers that were typed before play.
    fn setup_lines(&self) -> Vec<String> {
        let mut ways = Vec::from_iter(self.ways.iter().filter(|way| !way.setup.is_empty()));
        ways.sort_by_key(|way| way.bot);
        let lines = ways.into_iter().map(|way| match way.bot.filter(|_| self.ways.len() > 1) {
            Some(Player::A) => {
                format!("For the bot to move first, the answers were {}.", answers(&way.setup))
            }
            Some(Player::B) => {
                format!("For the bot to move second, the answers were {}.", answers(&way.setup))
            }
            None => before_play(&way.setup),
        });
        lines.collect()
    }

    /// What the games of two people covered.
    fn coverage(&self) -> Option<String> {
        if self.ways[0].bot.is_some() {
            return None;
        }
        let made = moves_made(self.games.iter().map(|played| played.game.moves()));
        let moves = match made {
            ALL_MOVES => format!("all {} moves that can be made from any position", grouped(made)),
            _ => format!(
                "{} of the {} moves that can be made from any position, chosen for each line of each \
                 side, each win on the last square and each draw",
                grouped(made),
                grouped(ALL_MOVES)
            ),
        };
        let mut strays = Vec::from_iter(self.strays.iter().map(|kind| kind.name()));
        strays.retain(|&name| name != StrayKind::Letter.name());
        strays.dedup();
        let strays = if strays.is_empty() {
            String::new()
        } else {
            format!(" It was also given {}.", listed(strays))
        };
        Some(format!("It is a game for two people. The games made {moves}.{strays}"))
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let is_undrawn = |played: &&Playthrough| {
            matches!(played.ending, Ending::Finished { is_last_move_drawn: false, .. })
                && played.game.moves().last().is_some_and(|last| !played.typed.contains(last))
        };
        if self.games.iter().any(|played| is_undrawn(&played)) {
            notes.push("It does not always draw its last move. Where it ended with a move in hand that finishes the game, that move was counted.".to_owned());
        }
        notes.extend(self.letter_crash.as_ref().map(|played| {
            format!("It crashes or hangs on {}. {}", StrayKind::Letter.name(), to_see(played))
        }));
        match &self.closings {
            None => notes.push("Its closing words were not judged: they do not tell the results apart in a steady way.".to_owned()),
            Some(usual) if self.ways[0].bot.is_none() => {
                let told = usual.iter().zip(["when X wins", "when O wins", "for a draw"]);
                let told = told.filter_map(|(text, when)| Some(format!("{:?} {when}", text.as_ref()?.lines().next()?)));
                notes.push(format!("It says {}. A name or a number was judged only if its prompts call the players by it.", listed(told)));
            }
            Some(_) => {}
        }
        let lines = self.ways.iter().flat_map(|way| &way.setup);
        let chosen = BTreeSet::from_iter(lines.clone().filter_map(|line| line.label.as_ref()));
        let others = BTreeSet::from_iter(lines.flat_map(|line| &line.others));
        let others = Vec::from_iter(others.difference(&chosen).map(|label| format!("{label:?}")));
        if !others.is_empty() {
            notes.push(format!(
                "Not judged, of its menu's choices: {}. --setup chooses.",
                listed(others)
            ));
        }
        notes
    }
}

impl GameFault<'_> {
    fn defect(&self) -> &Defect {
        self.shown.defect().expect("a fault is shown by a faulty game")
    }

    /// What it does, in words that start with "it".
    fn message(&self, limits: Limits) -> String {
        let Playthrough { game, stray, typed, .. } = &self.shown;
        let winner = game.verdict().winner().map(|player| self.shown.symbol(player).letter());
        let result =
            winner.map_or("the game is drawn".to_owned(), |mark| format!("{mark} has won"));
        let is_at_the_stray = stray.as_ref().is_some_and(|stray| stray.after == typed.len());
        let what = match self.defect() {
            &Defect::Stops(stop) => stopped(stop, limits).1,
            Defect::BotSkipsTurn => "skips its turn".to_owned(),
            Defect::BotMarksSeveral(cells) => {
                format!("makes {} marks in one turn, on squares {}", cells.len(), squares(cells))
            }
            &Defect::BotOverwrites(cell) => {
                format!("plays square {}, which is taken", squares(&[cell]))
            }
            &Defect::RefusesMove(cell) => {
                format!("refuses square {}, which is free", squares(&[cell]))
            }
            Defect::WrongMark if stray.is_none() => "gives a move the other side's mark".to_owned(),
            Defect::WrongMark | Defect::GivesBotTheTurn => {
                "passes the turn to the other side".to_owned()
            }
            Defect::EndsEarly if is_at_the_stray => "ends the game".to_owned(),
            Defect::EndsEarly if stray.is_some() => {
                "uses up a round, and so ends before the game is over".to_owned()
            }
            Defect::EndsEarly => {
                "ends the game, though nobody has won and a square is free".to_owned()
            }
            Defect::PlaysOn => format!("plays on, though {result}"),
            Defect::WrongWords(lines) => format!("says {:?}, though {result}", lines.join(" ")),
            Defect::ChangesBoard => "changes the board".to_owned(),
        };
        match stray {
            Some(stray) => format!("given {}, it {what}", stray.kind.name()),
            None => format!("it {what}"),
        }
    }

    fn text(&self, limits: Limits) -> String {
        let mut message = self.message(limits);
        message[..1].make_ascii_uppercase();
        let count = if self.games > 1 {
            format!(" ({})", counted(self.games, "game"))
        } else {
            String::new()
        };
        let mut lines =
            vec![format!("{message}{count}:"), drawing(&self.shown), to_see(&self.shown)];
        lines.extend(self.pattern.iter().map(|pattern| format!("Pattern: {pattern}.")));
        if let Ending::Faulty(Defect::Stops(_), screen) = &self.shown.ending {
            lines.push(screen.clone());
        }
        lines.join("\n")
    }

    fn foul(&self, limits: Limits) -> Foul {
        Foul {
            moves: self.shown.game.moves().to_vec(),
            message: self.message(limits),
            games: self.games,
            replay: Some(Replay {
                setup: texts(&self.shown.controls.setup),
                keys: keys(&self.shown).1.into_iter().map(String::from).collect(),
                pattern: self.pattern.clone(),
            }),
        }
    }
}

/// The report on a game that stopped before it could be played, and left this `screen`.
pub(super) fn stopped_at_start(stop: Stop, limits: Limits, screen: String) -> Findings {
    let (status, message) = describe(stop, limits, screen);
    if status == Status::Skipped {
        return Survey::unfinished(status, message);
    }
    Survey::stopped_in(
        &Game::new(Rules::CLASSIC),
        status,
        format!("Before the first move:\n{message}"),
    )
}

/// The status for `stop`, and words that can follow "it".
fn stopped(stop: Stop, limits: Limits) -> (Status, String) {
    let (status, sentence) = describe(stop, limits, String::new());
    (status, sentence.trim_start_matches("It ").trim_end_matches('.').to_owned())
}

fn describe(stop: Stop, limits: Limits, printed: String) -> (Status, String) {
    let response = Response { stop: Some(stop), printed, ..Response::default() };
    let fault = Fault::of(response, |_| Place::Input { index: 0, passed: 0 }).err();
    fault.expect("it has stopped").describe(limits, "board")
}

pub(super) fn texts(setup: &[SetupLine]) -> Vec<String> {
    setup.iter().map(|line| line.text.clone()).collect()
}

/// The board, with the game's own marks and the number of each move.
fn drawing(played: &Playthrough) -> String {
    let text = |cell| match played.game.moves().iter().position(|&made| made == cell) {
        Some(at) => format!("{}{}", played.symbol(Player::after(at)).letter(), at + 1),
        None => ". ".to_owned(),
    };
    let cells = Vec::from_iter(Rules::CLASSIC.cells().map(text));
    Vec::from_iter(cells.chunks(3).map(|row| format!("   {}", row.join("   ").trim_end())))
        .join("\n")
}
