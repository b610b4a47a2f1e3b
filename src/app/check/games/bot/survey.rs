//! Every line of play through a record.

use std::collections::BTreeMap;

use super::perfect::{after, favourite, winning_moves};
use super::{BotMove, EarlyEnd, Record};
use crate::app::check::findings::Score;
use crate::game::{Board, Game, Move, Player, Rules};

/// Where each line of play ends.
#[derive(Default)]
pub(crate) struct Survey {
    pub(super) scores: BTreeMap<Player, Score>,
    pub is_random: bool,
    pub(super) may_be_random: Option<String>,
    /// The games that it lost, the shortest first.
    pub losses: Vec<Game>,
    /// The games in which it then broke a rule, and how, the shortest first.
    pub fouls: Vec<(Game, String)>,
    /// How many games a fault of another kind cut short.
    cut_short: usize,
    /// The games in which its reply is still to be asked for.
    pub open: Vec<Game>,
    /// The boards on which it gave up a forced win: a game that reaches each, and its move.
    pub(super) slips: BTreeMap<Board, (Game, Move)>,
    /// The same, for those on which it could have won at once.
    pub(super) passed_up: BTreeMap<Board, (Game, Move)>,
}

impl Record {
    /// Follows every move of the opponent, and every reply that the bot is known to give.
    pub fn survey(&self) -> Survey {
        let mut survey = Survey {
            is_random: self.is_random,
            may_be_random: self.may_be_random.clone(),
            ..Survey::default()
        };
        for &bot in &self.sides {
            survey.scores.insert(bot, Score::default());
            self.follow(&Game::new(Rules::CLASSIC), bot, &mut survey);
        }
        // Of two losses as short, the clearer is the one in which the winner made no mistake.
        survey.losses.sort_by_cached_key(|game| (game.moves().len(), blunders(game).len()));
        survey.fouls.sort_by_key(|(game, _)| game.moves().len());
        survey
    }

    fn follow(&self, game: &Game, bot: Player, survey: &mut Survey) {
        let Some(player) = game.to_move() else { return survey.count(game, bot) };
        match self.early_ends.get(&(bot, game.moves().to_vec())) {
            Some(EarlyEnd::Draw) => return survey.count(game, bot),
            // A bot that plays at random may have gone on from here in another run.
            Some(EarlyEnd::Fault) if self.replies.contains_key(game.moves()) => {
                survey.cut_short += 1
            }
            Some(EarlyEnd::Fault) => return survey.cut_short += 1,
            None => {}
        }
        if player != bot {
            return game
                .legal_moves()
                .for_each(|cell| self.follow(&after(game, cell), bot, survey));
        }
        let Some(replies) = self.replies.get(game.moves()) else {
            return survey.open.push(game.clone());
        };
        for reply in replies {
            match reply {
                &BotMove::Move(cell) => {
                    let next = after(game, cell);
                    if favourite(game) == Some(bot) && favourite(&next) != Some(bot) {
                        survey.slips.entry(game.into()).or_insert((game.clone(), cell));
                    }
                    if next.line().is_none() && !winning_moves(game).is_empty() {
                        survey.passed_up.entry(game.into()).or_insert((game.clone(), cell));
                    }
                    self.follow(&next, bot, survey);
                }
                BotMove::Foul(how) => survey.fouls.push((game.clone(), how.clone())),
            }
        }
    }
}

impl Survey {
    /// Whether every game that the bot can play has been seen.
    pub fn is_exhaustive(&self) -> bool {
        let is_steady = !self.is_random && self.may_be_random.is_none();
        is_steady && self.open.is_empty()
    }

    /// Whether each line has been followed to its end.
    pub fn has_every_line(&self) -> bool {
        self.open.is_empty() && self.fouls.is_empty() && self.cut_short == 0
    }

    /// Whether nobody can beat it, if that is known.
    pub(super) fn is_unbeatable(&self) -> Option<bool> {
        let is_proven = self.is_exhaustive() && self.has_every_line() && self.games() > 0;
        if self.losses.is_empty() { is_proven.then_some(true) } else { Some(false) }
    }

    /// The games that came to an end, by the rules or by a fault.
    pub fn games(&self) -> usize {
        let finished = self.scores.values().map(|score| score.won + score.drawn + score.lost);
        finished.sum::<usize>() + self.fouls.len() + self.cut_short
    }

    /// Makes `lost` the loss that is shown. A bot that plays at random may have lost it only just now.
    pub fn show_loss(&mut self, lost: &Game) {
        if self.losses.iter().all(|game| game.moves() != lost.moves()) {
            self.count(lost, Player::after(lost.moves().len()));
        }
        self.losses.sort_by_key(|game| game.moves() != lost.moves());
    }

    fn count(&mut self, game: &Game, bot: Player) {
        let score = self.scores.entry(bot).or_default();
        match game.verdict().winner() {
            None => score.drawn += 1,
            Some(winner) if winner == bot => score.won += 1,
            Some(_) => {
                score.lost += 1;
                self.losses.push(game.clone());
            }
        }
    }
}

/// The positions of a `lost` game in which the loser's next move let the winner force the win.
pub(super) fn blunders(lost: &Game) -> Vec<Game> {
    let winner = lost.verdict().winner();
    let mut blunders = Vec::new();
    let mut game = Game::new(Rules::CLASSIC);
    for &cell in lost.moves() {
        let next = after(&game, cell);
        if favourite(&game) != winner && favourite(&next) == winner {
            blunders.push(game);
        }
        game = next;
    }
    blunders
}
