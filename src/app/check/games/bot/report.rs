//! The one report on a bot, as text and as JSON.

use super::perfect::{best_moves, winning_moves};
use super::survey::{Survey, blunders};
use crate::app::check::findings::{
    BotResult, Details, Findings, Foul, Loss, Score, Scores, StoppedOn,
};
use crate::game::{Game, Move, Player, Rules};
use crate::grade::{Report, Status};
use crate::support::text::{counted, grouped};

impl Survey {
    /// The report. `typed` tells how the opponent makes some moves.
    pub fn findings(&self, typed: impl Fn(&[Move]) -> String) -> Findings {
        let reach = |game: &Game| typed(&last_movers(game));
        let (status, details) = (self.status(), self.details(reach));
        let (games, failed) = (self.games(), self.losses.len() + self.fouls.len());
        let report =
            Report { games, failed, exhaustive: self.is_exhaustive(), ..Report::new(status) };
        let (headline, body) = (Some(self.headline()), details + "\n");
        let (notes, game) = (self.notes(reach), self.losses.first().cloned());
        Findings {
            headline,
            body,
            notes,
            details: Details::Bot(self.result()),
            game,
            ..report.into()
        }
    }

    /// The report on a bot of whose play nothing can be said.
    pub fn unfinished(status: Status, message: String) -> Findings {
        let message = message.trim_end().to_owned();
        Findings {
            details: Details::Bot(BotResult::default()),
            ..Findings::not_run(status, message)
        }
    }

    /// The report on a bot that crashed or passed a limit in `game`.
    pub fn stopped_in(game: &Game, status: Status, message: String) -> Findings {
        let counterexample = Some(StoppedOn::from(game));
        let details = Details::Bot(BotResult { counterexample, ..BotResult::default() });
        Findings { details, ..Self::unfinished(status, message) }
    }

    pub(super) fn status(&self) -> Status {
        if self.losses.is_empty() && self.fouls.is_empty() {
            Status::Accepted
        } else {
            Status::WrongAnswer
        }
    }

    /// The result in one line.
    pub fn headline(&self) -> String {
        let sample = if self.is_exhaustive() { "" } else { ", not exhaustive" };
        let games = counted(self.games(), "game") + sample;
        match (self.losses.len(), self.fouls.len()) {
            (0, 0) if self.is_unbeatable() == Some(true) => {
                format!("Unbeatable: it loses none of its {games}")
            }
            (0, 0) => format!("No loss found: {games}"),
            (0, fouls) => format!("Breaks the rules: in {} of {games}", grouped(fouls)),
            (losses, _) => format!("Beaten: it loses {} of {games}", grouped(losses)),
        }
    }

    pub fn score_lines(&self) -> Vec<String> {
        let lines = self.scores.iter().map(|(&bot, &Score { won, drawn, lost })| {
            let [won, drawn, lost] = [won, drawn, lost].map(grouped);
            format!("Moving {}: {won} won, {drawn} drawn, {lost} lost", side(bot))
        });
        lines.collect()
    }

    /// All that follows the headline. `reach` tells how the opponent, who moved last, reaches a game.
    pub fn details(&self, reach: impl Fn(&Game) -> String) -> String {
        let mut lines = self.score_lines();
        let to_see = |game: &Game| {
            (!game.moves().is_empty()).then(|| format!("To see it, {}.", reach(game)))
        };
        if let Some((game, before)) = self.loss() {
            let number = before.moves().len() + 1;
            lines.push(format!("Shortest loss, {}", drawing(game, Some(number))));
            lines.push(format!(
                "Move {number}, on square {}, threw away the draw. Square {} would have held.",
                squares(&game.moves()[number - 1..number]),
                any_of(&best_moves(&before)),
            ));
            lines.extend(to_see(game));
        }
        if let Some((game, how)) = self.fouls.first() {
            let games = counted(self.fouls.len(), "game");
            lines.push(format!(
                "It breaks a rule in {games}. The shortest, {}",
                drawing(game, None)
            ));
            lines.push(format!("Here it {how}."));
            lines.extend(to_see(game));
        }
        lines.join("\n")
    }

    /// What is worth knowing, and is no fault.
    pub fn notes(&self, reach: impl Fn(&Game) -> String) -> Vec<String> {
        let passed_up = self.passed_up.values().min_by_key(|(game, _)| game.moves().len());
        let passed_up = passed_up.map(|(game, cell)| {
            format!(
                "It passes up a win in one move on {}. To see it, {}. It then plays {}, where {} wins at once.",
                counted(self.passed_up.len(), "board"),
                reach(game),
                squares(&[*cell]),
                any_of(&winning_moves(game)),
            )
        });
        let random = "It plays at random, so its games are a sample, and one may not repeat.";
        let slip = self.slips.values().min_by_key(|(game, _)| game.moves().len());
        let slip = slip.map(|(game, cell)| {
            format!(
                "It lets a forced win slip on {}. After squares {} it plays {}, where {} wins.",
                counted(self.slips.len(), "board"),
                squares(game.moves()),
                squares(&[*cell]),
                any_of(&best_moves(game)),
            )
        });
        let suspected = self.may_be_random.as_ref().map(|sign| {
            format!(
                "Its play was not seen to vary, but it draws on chance or the clock ({sign}). So \
                 these games are no proof."
            )
        });
        let chance = self.is_random.then(|| random.to_owned()).or(suspected);
        [passed_up, chance, slip].into_iter().flatten().collect()
    }

    pub fn result(&self) -> BotResult {
        let score = |bot| self.scores.get(&bot).copied();
        BotResult {
            unbeatable: self.is_unbeatable(),
            play: Scores { first: score(Player::A), second: score(Player::B) },
            loss: self.loss().map(|(game, before)| Loss {
                moves: game.moves().to_vec(),
                blunder: before.moves().len() + 1,
            }),
            foul: self.fouls.first().map(|(game, how)| Foul {
                moves: game.moves().to_vec(),
                message: format!("it {how}"),
                games: self.fouls.len(),
                replay: None,
            }),
            missed_wins: self.slips.len(),
            counterexample: None,
        }
    }

    /// A shortest lost game, and the position in which the bot threw it away for good.
    fn loss(&self) -> Option<(&Game, Game)> {
        let game = self.losses.first()?;
        Some((game, blunders(game).pop().expect("a game starts as a draw")))
    }
}

/// The moves of whoever moved last.
pub(crate) fn last_movers(game: &Game) -> Vec<Move> {
    game.moves().rchunks(2).rev().filter_map(<[_]>::last).copied().collect()
}

fn side(bot: Player) -> &'static str {
    if bot == Player::A { "first" } else { "second" }
}

/// The board after the opponent's move, with the number of each move, and a `?` on the `blunder`.
fn drawing(game: &Game, blunder: Option<usize>) -> String {
    let text = |cell| match game.moves().iter().position(|&played| played == cell) {
        None => " .  ".to_owned(),
        Some(at) => {
            let mark = format!("{}{}", Player::after(at).mark(), at + 1);
            match game.line().is_some_and(|line| line.contains(cell)) {
                true => format!("[{mark}]"),
                false => format!(" {mark}{}", if blunder == Some(at + 1) { '?' } else { ' ' }),
            }
        }
    };
    let cells = Vec::from_iter(game.rules().cells().map(text));
    let rows = cells.chunks(3).map(|row| format!("\n  {}", row.join(" ").trim_end()));
    let bot = Player::after(game.moves().len()).mark();
    format!("with the bot as {bot} and the moves numbered:{}", String::from_iter(rows))
}

/// `1, 9, 7`: the cells by their numbers in reading order.
pub(crate) fn squares(cells: &[Move]) -> String {
    Vec::from_iter(cells.iter().map(|&cell| Rules::CLASSIC.square(cell).to_string())).join(", ")
}

/// `2, 4 or 6`.
fn any_of(cells: &[Move]) -> String {
    match cells {
        [most @ .., last] if !most.is_empty() => {
            format!("{} or {}", squares(most), squares(&[*last]))
        }
        _ => squares(cells),
    }
}
