//! From the games that were played to what is held against the program.

use std::collections::BTreeSet;
use std::io;

use super::bot::Survey;
use super::instructions::to_see;
use super::interface::Failure;
use super::playthrough::{Defect, Ending, Playthrough};
use super::refusals::LETTER;
use super::{Options, against_bot, confirm, criteria, pattern, result};
use crate::app::check::findings::{Criterion, Grade};
use crate::game::Player;
use crate::support::text::counted;

const NOT_AGAIN: &str = "but that was not seen again when it ran untouched, with its pauses. Its \
                         play may depend on the clock or on chance.";

/// All that was found.
pub(super) struct Evidence<'a> {
    /// The games with only legal moves. There is at least one.
    pub games: Vec<Playthrough<'a>>,
    /// The games with a taken square, or one off the board.
    pub with_mistakes: Vec<Playthrough<'a>>,
    pub rules_only: bool,
    /// How its bot did, unless it has none or a loss was not seen again.
    pub survey: Option<Survey>,
    /// A game that the untouched bot lost.
    pub loss: Option<Playthrough<'a>>,
    pub faults: Vec<Fault<'a>>,
    /// The signs of a fault that could not be confirmed, each in full.
    pub suspicions: Vec<(Criterion, String)>,
    pub letter_crash: Option<Playthrough<'a>>,
    /// See [`result::judge`].
    pub result: (Grade, String),
}

/// One way in which the untouched program goes wrong.
pub(super) struct Fault<'a> {
    pub shown: Playthrough<'a>,
    /// How many of the games had it.
    pub games: usize,
    pub pattern: Option<String>,
}

impl<'a> Evidence<'a> {
    /// Confirms what went wrong in `games`, and in those `with_mistakes`.
    pub fn confirmed(
        mut games: Vec<Playthrough<'a>>,
        mut with_mistakes: Vec<Playthrough<'a>>,
        options: Options,
    ) -> io::Result<Self> {
        let result = result::judge(&mut games);
        let survey = games[0].bot.map(|_| against_bot::record(&games, options).survey());
        // Such a program gets many tries to repeat itself.
        let may_vary = options.chance.is_some() || survey.as_ref().is_some_and(|it| it.is_random);
        let letter = with_mistakes.pop_if(|played| played.mistake_name() == Some(LETTER.name()));
        let letter_crash = match letter.filter(|played| played.failure().is_some()) {
            Some(played) => confirm::fault(&[&played], false)?,
            None => None,
        };
        let unread = [(Criterion::Moves, &games), (Criterion::Refusals, &with_mistakes)];
        let suspicions = unread.iter().filter_map(|(it, games)| Some((*it, not_followed(games)?)));
        let mut evidence = Self {
            suspicions: suspicions.collect(),
            games,
            with_mistakes,
            rules_only: options.rules_only,
            survey,
            loss: None,
            faults: Vec::new(),
            letter_crash,
            result,
        };
        if !options.rules_only {
            evidence.confirm_loss(may_vary)?;
        }
        evidence.confirm_faults(may_vary)?;
        Ok(evidence)
    }

    fn confirm_loss(&mut self, may_vary: bool) -> io::Result<()> {
        let Some(survey) = self.survey.as_mut().filter(|survey| !survey.losses.is_empty()) else {
            return Ok(());
        };
        // The survey has put the clearest first.
        let lost = Vec::from_iter(survey.losses.iter().filter_map(|lost| {
            self.games.iter().find(|it| it.is_lost_by_bot() && it.game.moves() == lost.moves())
        }));
        self.loss = if lost.is_empty() { None } else { confirm::loss(&lost, may_vary)? };
        if let Some(lost) = &self.loss {
            survey.show_loss(&lost.game);
            return Ok(());
        }
        let suspicion = match lost.is_empty() {
            true => {
                "Its bot lets a person complete a line, but no such move was seen to stand.".into()
            }
            false => format!("It seemed that it lost a game, {NOT_AGAIN}"),
        };
        self.suspicions.push((Criterion::Unbeaten, suspicion));
        self.survey = None;
        Ok(())
    }

    fn confirm_faults(&mut self, may_vary: bool) -> io::Result<()> {
        let is_all_read = not_followed(&self.games).is_none();
        for alike in grouped_by_fault(self.games.iter().chain(&self.with_mistakes)) {
            let first = alike[0];
            let Ending::Faulty(defect, screen) = &first.ending else { continue };
            // A mark that is misread would look like a foul of the bot's.
            let is_foul = matches!(
                defect,
                Defect::BotSkipsTurn
                    | Defect::BotMarksSeveral(_)
                    | Defect::BotOverwrites(_)
                    | Defect::BotHasWrongMark(_)
            );
            if is_foul && !is_all_read {
                continue;
            }
            if let Some(shown) = confirm::fault(&alike, may_vary)? {
                let pattern = self.pattern(&alike);
                self.faults.push(Fault { shown, games: alike.len(), pattern });
            } else if may_vary || !first.failure().is_some_and(Failure::is_time_out) {
                // No shortcut makes a game slower, so a time-out that does not repeat was the machine's.
                let what = first.failure().map_or("broke a rule", |failure| &failure.what);
                let text =
                    format!("It seemed that it {what}, {NOT_AGAIN}\n{}\n{screen}", to_see(first));
                self.suspicions.push((criteria::broken_by(first)[0], text.trim_end().to_owned()));
            }
        }
        Ok(())
    }

    /// A bot makes too few of the lines for their pattern to be known.
    fn pattern(&self, alike: &[&Playthrough]) -> Option<String> {
        let first = alike.first().filter(|first| first.mistake.is_none() && first.bot.is_none())?;
        let sound = self.games.iter().filter(|it| matches!(it.ending, Ending::Finished { .. }));
        let sound = Vec::from_iter(sound.map(|played| &played.game));
        let faulty = Vec::from_iter(alike.iter().map(|played| &played.game));
        let marks = [Player::A, Player::B].map(|player| first.symbol(player));
        pattern::of(first.defect()?, &faulty, &sound, marks)
    }
}

/// The distinct faulty `games`, in a list for each fault, the shortest first.
fn grouped_by_fault<'a, 'b>(
    games: impl Iterator<Item = &'a Playthrough<'b>>,
) -> Vec<Vec<&'a Playthrough<'b>>> {
    let mut faulty = Vec::from_iter(games.filter(|played| played.defect().is_some()));
    faulty.sort_by_key(|it| (it.mistake.is_some(), it.game.moves().len(), it.game.moves()));
    let mut groups: Vec<Vec<&Playthrough>> = Vec::new();
    for played in faulty {
        match groups.iter_mut().find(|group| group[0].has_same_fault(played)) {
            Some(group) => group.push(played),
            None => groups.push(vec![played]),
        }
    }
    for group in &mut groups {
        group.dedup_by_key(|played| (played.game.moves(), played.bot));
    }
    groups
}

/// Words for the games that could not be followed, if there are any. A last move that was not seen
/// to be taken changes nothing of how a bot has played.
fn not_followed(games: &[Playthrough]) -> Option<String> {
    let matters = |played: &&Playthrough| played.bot.is_none() || played.game.to_move().is_some();
    let unread = games.iter().filter(matters).filter_map(|played| match &played.ending {
        Ending::Unread(why) => Some((played, why)),
        _ => None,
    });
    let count = BTreeSet::from_iter(unread.clone().map(|(played, _)| &played.entered)).len();
    let (shortest, why) = unread.min_by_key(|(played, _)| played.entered.len())?;
    Some(format!("{} could not be followed.\n{}\n{why}", counted(count, "game"), to_see(shortest)))
}
