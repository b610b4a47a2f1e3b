//! From the games that were played to what is held against the program.

use std::collections::BTreeSet;
use std::io;

use super::controls::Controls;
use super::instructions::to_see;
use super::playthrough::{Defect, Ending, Playthrough, StrayKind};
use super::replayer::Launch;
use super::{closing, confirm, pattern};
use crate::app::check::problems::bot_play::Survey;
use crate::game::Player;
use crate::support::text::counted;

const NOT_AGAIN: &str = "but that was not seen again when it ran untouched, with its pauses. Its \
                         play may depend on the clock or on chance.";

/// All that was found.
pub(super) struct Results<'a> {
    /// The ways in which it was played. There is at least one.
    pub ways: &'a [Controls],
    /// The games with only legal moves.
    pub games: Vec<Playthrough<'a>>,
    /// How its bot did, unless it has none or a loss was not seen again.
    pub survey: Option<Survey>,
    /// A game that the untouched bot lost.
    pub loss: Option<Playthrough<'a>>,
    pub faults: Vec<GameFault<'a>>,
    /// Why it cannot be called right, though nothing may be proved against it.
    pub doubts: Vec<String>,
    /// The kinds of stray that were typed.
    pub strays: Vec<StrayKind>,
    pub letter_crash: Option<Playthrough<'a>>,
    /// See [`closing::judge`].
    pub closings: Option<[Option<String>; 3]>,
}

/// One way in which the untouched program goes wrong.
pub(super) struct GameFault<'a> {
    pub shown: Playthrough<'a>,
    /// How many of the games had it.
    pub games: usize,
    pub pattern: Option<String>,
}

impl<'a> Results<'a> {
    /// Confirms what went wrong in `games` and in those that were `strayed` in. A program that
    /// `may_vary` gets many tries to repeat itself.
    pub fn confirmed(
        launch: Launch,
        ways: &'a [Controls],
        mut games: Vec<Playthrough<'a>>,
        strayed: Vec<Playthrough<'a>>,
        survey: Option<Survey>,
        may_vary: bool,
    ) -> io::Result<Self> {
        let closings = closing::judge(&mut games);
        let strays =
            strayed.iter().filter_map(|played| Some(played.stray.as_ref()?.kind)).collect();
        let (faults, doubts) = (Vec::new(), Vec::from_iter(unread(&games)));
        let mut results = Self {
            ways,
            games,
            survey,
            loss: None,
            faults,
            doubts,
            strays,
            letter_crash: None,
            closings,
        };
        results.confirm_loss(launch, may_vary)?;
        results.confirm_faults(launch, strayed, may_vary)?;
        Ok(results)
    }

    fn confirm_loss(&mut self, launch: Launch, may_vary: bool) -> io::Result<()> {
        let Some(survey) = self.survey.as_mut().filter(|survey| !survey.losses.is_empty()) else {
            return Ok(());
        };
        // The survey has put the clearest first.
        let lost = survey.losses.iter().filter_map(|lost| {
            self.games
                .iter()
                .find(|played| played.is_lost_by_bot() && played.game.moves() == lost.moves())
        });
        let lost = Vec::from_iter(lost);
        self.loss = if lost.is_empty() { None } else { confirm::loss(launch, &lost, may_vary)? };
        match &self.loss {
            Some(lost) => survey.show_loss(&lost.game),
            None => {
                self.survey = None;
                self.doubts.push(match lost.is_empty() {
                    true => {
                        "Its bot lets a person complete a line, but no such move was seen to stand."
                            .to_owned()
                    }
                    false => format!("It seemed that it lost a game, {NOT_AGAIN}"),
                });
            }
        }
        Ok(())
    }

    fn confirm_faults(
        &mut self,
        launch: Launch,
        strayed: Vec<Playthrough<'a>>,
        may_vary: bool,
    ) -> io::Result<()> {
        let is_all_read = unread(&self.games).is_none();
        for alike in grouped_by_fault(self.games.iter().chain(&strayed)) {
            let first = alike[0];
            let is_letter =
                first.stray.as_ref().is_some_and(|stray| stray.kind == StrayKind::Letter);
            // A mark that the reader misses would look like a foul of the bot's.
            let is_foul = matches!(
                first.defect(),
                Some(Defect::BotSkipsTurn | Defect::BotMarksSeveral(_) | Defect::BotOverwrites(_))
            );
            if (is_foul && !is_all_read)
                || (is_letter && !matches!(first.defect(), Some(Defect::Stops(_))))
            {
                continue;
            }
            match confirm::fault(launch, &alike, may_vary && !is_letter)? {
                confirmed if is_letter => self.letter_crash = confirmed,
                Some(shown) => {
                    let pattern = self.pattern(&alike);
                    self.faults.push(GameFault { shown, games: alike.len(), pattern });
                }
                None => {
                    let Ending::Faulty(defect, screen) = &first.ending else { continue };
                    let what = if matches!(defect, Defect::Stops(_)) {
                        "crashed or passed a limit"
                    } else {
                        "broke a rule"
                    };
                    let doubt = format!(
                        "It seemed that it {what}, {NOT_AGAIN}\n{}\n{screen}",
                        to_see(first)
                    );
                    self.doubts.push(doubt.trim_end().to_owned());
                }
            }
        }
        Ok(())
    }

    /// A bot makes too few of the lines for their pattern to be known.
    fn pattern(&self, alike: &[&Playthrough]) -> Option<String> {
        let first = alike.first().filter(|first| first.stray.is_none() && first.bot.is_none())?;
        let sound =
            self.games.iter().filter(|played| matches!(played.ending, Ending::Finished { .. }));
        let sound = Vec::from_iter(sound.map(|played| &played.game));
        let faulty = Vec::from_iter(alike.iter().map(|played| &played.game));
        let [one, other] =
            [Player::A, Player::B].map(|player| first.symbol(player).letter().to_string());
        pattern::of(first.defect()?, &faulty, &sound, [&one, &other])
    }
}

/// The distinct faulty `games`, in a list for each fault, the shortest first.
fn grouped_by_fault<'a, 'b>(
    games: impl Iterator<Item = &'a Playthrough<'b>>,
) -> Vec<Vec<&'a Playthrough<'b>>> {
    let mut faulty = Vec::from_iter(games.filter(|played| played.defect().is_some()));
    faulty.sort_by_key(|played| {
        (played.stray.is_some(), played.game.moves().len(), played.game.moves())
    });
    let mut groups: Vec<Vec<&Playthrough>> = Vec::new();
    for played in faulty {
        match groups.iter_mut().find(|group| confirm::is_same_fault(group[0], played)) {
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
fn unread(games: &[Playthrough]) -> Option<String> {
    let matters = |played: &&Playthrough| played.bot.is_none() || played.game.to_move().is_some();
    let unread = games.iter().filter(matters).filter_map(|played| match &played.ending {
        Ending::Unread(why) => Some((played, why)),
        _ => None,
    });
    let count = BTreeSet::from_iter(unread.clone().map(|(played, _)| &played.typed)).len();
    let (shortest, why) = unread.min_by_key(|(played, _)| played.typed.len())?;
    Some(format!("{} could not be followed.\n{}\n{why}", counted(count, "game"), to_see(shortest)))
}
