//! The games of one sitting, and what there is to say about them. Nothing here prints.

use std::time::Duration;

use anyhow::Result;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::save::SaveFile;
use crate::app::play::{self, Choice, Coach, Level};
use crate::game::{Game, Move, Player, Verdict};
use crate::solver::Solver;

/// The time for a bot's move or a hint, and for the tips of one turn.
const THINKING: Duration = Duration::from_millis(900);
const TIPS: Duration = Duration::from_millis(400);

const TABLE_BYTES: usize = 64 << 20;

pub struct BotOpponent {
    side: Player,
    level: Level,
    rng: StdRng,
}

impl BotOpponent {
    pub fn new(side: Player, level: Level, seed: u64) -> Self {
        Self { side, level, rng: StdRng::seed_from_u64(seed) }
    }
}

/// What a person asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlayCommand {
    /// A square, by its number from 1.
    Play(usize),
    Undo,
    Hint,
    Again,
    Quit,
    Unknown,
}

pub struct PlaySession {
    game: Game,
    /// Where each new game starts.
    start: Game,
    /// The verdicts of the games before this one.
    past: Vec<Verdict>,
    bot: Option<BotOpponent>,
    solver: Solver,
    file: Option<SaveFile>,
    wants_tips: bool,
    /// The tips for this position, once they are worked out.
    tips: Option<Vec<String>>,
    /// What has happened since the last command.
    note: Option<String>,
    /// The cell that the last command was advised to try.
    hinted: Option<Move>,
}

impl PlaySession {
    pub fn new(
        game: Game,
        bot: Option<BotOpponent>,
        wants_tips: bool,
        file: Option<SaveFile>,
    ) -> Self {
        let start = if game.to_move().is_some() { game.clone() } else { Game::new(game.rules()) };
        Self {
            game,
            start,
            past: Vec::new(),
            bot,
            solver: Solver::new(TABLE_BYTES),
            file,
            wants_tips,
            tips: None,
            note: None,
            hinted: None,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    pub fn hinted(&self) -> Option<Move> {
        self.hinted
    }

    pub fn tips(&self) -> &[String] {
        self.tips.as_deref().unwrap_or_default()
    }

    /// The command that a letter stands for. `y` and `n` answer "Play again?".
    pub fn command(&self, letter: char) -> PlayCommand {
        match (letter.to_ascii_lowercase(), self.game.to_move()) {
            ('u', _) => PlayCommand::Undo,
            ('h' | '?', _) => PlayCommand::Hint,
            ('r', _) | ('y', None) => PlayCommand::Again,
            ('q', _) | ('n', None) => PlayCommand::Quit,
            _ => PlayCommand::Unknown,
        }
    }

    /// Carries out a command, or notes why not. It fails only if the game cannot be saved.
    pub fn obey(&mut self, command: PlayCommand) -> Result<()> {
        (self.note, self.hinted) = (None, None);
        let area = self.game.rules().area();
        let note = match command {
            PlayCommand::Play(_) | PlayCommand::Hint | PlayCommand::Unknown
                if self.game.to_move().is_none() =>
            {
                "The game is over.".into()
            }
            PlayCommand::Play(square) if (1..=area).contains(&square) => {
                match self.game.play(self.game.rules().cell(square - 1)) {
                    Ok(_) => return self.changed(),
                    Err(_) => format!("Square {square} is taken."),
                }
            }
            PlayCommand::Play(_) => format!("There is no such square: they run from 1 to {area}."),
            PlayCommand::Undo if self.person_has_moved_since(self.game.made_up()) => {
                while self.game.undo().is_some() && self.is_bots_turn() {}
                return self.changed();
            }
            PlayCommand::Undo => "There is no move of yours to undo.".into(),
            PlayCommand::Hint => self.hint().unwrap_or_default(),
            PlayCommand::Again => {
                self.past.push(self.game.verdict());
                self.game = self.start.clone();
                self.tips = None;
                "A new game.".into()
            }
            PlayCommand::Unknown => format!("Choose a square from 1 to {area}, or u, h, r or q."),
            PlayCommand::Quit => return Ok(()),
        };
        self.note = Some(note);
        Ok(())
    }

    pub fn is_bots_turn(&self) -> bool {
        self.bot.as_ref().is_some_and(|bot| self.game.to_move() == Some(bot.side))
    }

    /// Makes the bot's move, if it is its turn, and returns it.
    pub fn let_bot_move(&mut self) -> Result<Option<Move>> {
        let is_its_turn = self.is_bots_turn();
        let Some(BotOpponent { level, rng, .. }) = self.bot.as_mut().filter(|_| is_its_turn) else {
            return Ok(None);
        };
        let choice = play::choose(&mut self.solver, &self.game, *level, THINKING, rng);
        let Some(Choice { cell, perfect }) = choice else { return Ok(None) };
        let caveat = match *level == Level::Perfect && !perfect {
            true => " It cannot solve this position in time, so it is not playing perfectly.",
            false => "",
        };
        self.note = Some(format!("The bot plays {}.{caveat}", self.game.rules().square(cell)));
        self.game.play(cell)?;
        // The last game stays in the file until a person has moved in the new one.
        if self.past.is_empty() || self.person_has_moved_since(self.start.moves().len()) {
            self.changed()?;
        }
        Ok(Some(cell))
    }

    /// Works out the tips for this position, if they are due, and says whether they were.
    pub fn advise(&mut self) -> bool {
        let are_due = self.wants_tips && self.tips.is_none();
        if are_due {
            let (rules, recent) = (self.game.rules(), if self.bot.is_some() { 2 } else { 1 });
            let name = |cell| rules.square(cell).to_string();
            self.tips = Some(Coach::new(&mut self.solver, TIPS, &name).tips(&self.game, recent));
        }
        are_due
    }

    /// Whose turn it is, or how the game ended.
    pub fn status(&self) -> String {
        match (self.game.to_move(), self.game.verdict().winner()) {
            (Some(player), _) => format!("{} to move.", self.who(player)),
            (None, Some(winner)) => format!("{} won.", self.who(winner)),
            (None, None) => "Draw.".into(),
        }
    }

    /// The status, with a question if the game is over.
    pub fn prompt(&self) -> String {
        let question = if self.game.to_move().is_none() { " Play again? (y/n)" } else { "" };
        self.status() + question
    }

    /// The finished games so far. Undoing the end of a game takes it off again.
    pub fn score(&self) -> String {
        let verdicts = self.past.iter().copied().chain([self.game.verdict()]);
        let count = |verdict| verdicts.clone().filter(|&other| other == verdict).count();
        let [a, b] = [Player::A, Player::B]
            .map(|player| format!("{} {}", self.who(player), count(player.into())));
        format!("Score: {a}, {b}, drawn {}", count(Verdict::Draw))
    }

    fn who(&self, player: Player) -> String {
        match &self.bot {
            Some(bot) if bot.side == player => format!("{} (bot)", player.mark()),
            Some(_) => format!("{} (you)", player.mark()),
            None => player.mark().into(),
        }
    }

    /// Whether a person has made any of the moves after the first `played`.
    fn person_has_moved_since(&self, played: usize) -> bool {
        let bot = self.bot.as_ref().map(|bot| bot.side);
        (played..self.game.moves().len()).any(|played| Some(Player::after(played)) != bot)
    }

    /// A hint has its own random numbers, so that asking for one does not change how the bot plays.
    fn hint(&mut self) -> Option<String> {
        let (rules, mut rng) = (self.game.rules(), StdRng::seed_from_u64(0));
        let choice =
            play::choose(&mut self.solver, &self.game, Level::Perfect, THINKING, &mut rng)?;
        self.hinted = Some(choice.cell);
        let name = |cell| rules.square(cell).to_string();
        Some(Coach::new(&mut self.solver, TIPS, &name).hint(&self.game, choice))
    }

    fn changed(&mut self) -> Result<()> {
        self.tips = None;
        self.file.as_ref().map_or(Ok(()), |file| file.write(&self.game))
    }
}
