//! Tips, as sentences. Players go by their marks, X and O.

use std::time::Duration;

use super::review::value;
use super::{Change, Choice, Clock, Review, Tactics, analyze, best};
use crate::game::{Game, Move, Player, Verdict};
use crate::solver::Solver;
use crate::support::text::{counted, listed};

/// The most cells that a sentence names.
const MOST_NAMED: usize = 4;

/// Explains games.
pub(crate) struct Coach<'a> {
    solver: &'a mut Solver,
    clock: Clock,
    name: &'a dyn Fn(Move) -> String,
}

impl<'a> Coach<'a> {
    /// A coach with about `time` from now for all its searches.
    /// `name` gives the text for a cell, as in "X wins at 5".
    pub fn new(solver: &'a mut Solver, time: Duration, name: &'a dyn Fn(Move) -> String) -> Self {
        Self { solver, clock: Clock::start(time), name }
    }

    /// Between turns, what was wrong with the `recent` last moves, and what threatens now.
    /// After the game, where it was decided.
    pub fn tips(&mut self, game: &Game, recent: usize) -> Vec<String> {
        if game.to_move().is_none() {
            return self.summary(game);
        }
        let played = game.moves().len();
        let recent = played.saturating_sub(recent).max(game.made_up()) + 1..=played;
        let mistakes = Vec::from_iter(recent.filter_map(|number| self.mistake(game, number)));
        mistakes.into_iter().chain(self.threat(game)).collect()
    }

    /// A bot's `choice` in `game`, as advice.
    pub fn hint(&mut self, game: &Game, choice: Choice) -> String {
        let (cell, reasons) = ((self.name)(choice.cell), Tactics::of(game).reasons(choice.cell));
        let why =
            if reasons.is_empty() { String::new() } else { format!(": it {}", listed(reasons)) };
        let doubt = if choice.perfect { "" } else { " It is not proven best." };
        let winner = value(self.solver, game, self.clock).and_then(Verdict::winner);
        let loss = winner
            .filter(|&winner| game.to_move() != Some(winner))
            .map(|winner| format!("This position is lost: {} can force a win. ", winner.mark()));
        format!("{}Try {cell}{why}.{doubt}", loss.unwrap_or_default())
    }

    /// The most urgent thing on the board.
    fn threat(&self, game: &Game) -> Option<String> {
        let player = game.to_move()?;
        let (own, other) = (player.mark(), player.other().mark());
        let tactics = Tactics::of(game);
        let threats = &tactics.theirs.wins;
        let too_many = if threats.len() > 1 {
            format!(", and {own} can block only one")
        } else {
            String::new()
        };
        let warnings = [
            (own, "can win", &tactics.own.wins, ""),
            (other, "threatens to win", threats, &*too_many),
            (own, "can make a fork", &tactics.forks(), ""),
            (other, "threatens a fork", &tactics.their_forks(), ""),
        ];
        let (who, what, cells, rest) =
            warnings.into_iter().find(|warning| !warning.2.is_empty())?;
        Some(format!("{who} {what} at {}{rest}.", self.names(cells)))
    }

    /// What was wrong with that move: that it changed the result, or where that is not known,
    /// what it overlooked.
    fn mistake(&mut self, game: &Game, number: usize) -> Option<String> {
        let (earlier, later) = around(game, number);
        let cell = game.moves()[number - 1];
        match [&later, &earlier].map(|game| value(self.solver, game, self.clock)) {
            [Some(after), Some(before)] => (before != after)
                .then(|| self.explain(game, Change { number, cell, before, after })),
            _ => self.describe_oversight(game, number),
        }
    }

    /// Where a finished game was decided.
    fn summary(&mut self, game: &Game) -> Vec<String> {
        let Review { changes, unjudged } = Review::of(self.solver, game, self.clock.left() / 2);
        let Some((&last, earlier)) = changes.split_last() else {
            return match (game.verdict().winner().map(Player::mark), unjudged) {
                (None, 0) => vec!["Nobody went wrong: it was a draw all along.".into()],
                (Some(winner), 0) => vec![format!("{winner} could force a win from the start.")],
                _ if unjudged == game.made_up() => vec![
                    "The result has not changed since the board was given, and the order of the moves before that is not known.".into()
                ],
                _ => {
                    let doubt = format!(
                        "Which move decided the game is not known: up to move {unjudged}, it is too hard to solve in time."
                    );
                    self.losers_oversight(game, unjudged).into_iter().chain([doubt]).collect()
                }
            };
        };
        let mut tips = vec![
            format!("The game was decided at move {}.", last.number),
            self.explain(game, last),
        ];
        if !earlier.is_empty() {
            let numbers = listed(earlier.iter().map(|change| format!("move {}", change.number)));
            tips.push(format!("The result had already changed at {numbers}."));
        }
        tips
    }

    /// The first thing that the loser overlooked, from move `first` on. Whether the game could still
    /// have been saved then is not known, but this is what the winner made use of.
    fn losers_oversight(&self, game: &Game, first: usize) -> Option<String> {
        let loser = game.verdict().winner()?.other();
        let numbers = first..game.moves().len();
        numbers
            .filter(|number| Player::after(number - 1) == loser)
            .find_map(|number| self.describe_oversight(game, number))
    }

    /// What that move overlooked, and the block if there was just one.
    fn describe_oversight(&self, game: &Game, number: usize) -> Option<String> {
        let (earlier, later) = around(game, number);
        let oversight = self.oversight(&earlier, &later)?;
        let block = match Tactics::of(&earlier).blocks()[..] {
            [cell] => format!(" The only block was {}.", (self.name)(cell)),
            _ => String::new(),
        };
        Some(format!("{} {oversight}.{block}", self.name_move(number, game.moves()[number - 1])))
    }

    /// What a move threw away, how, and what would have kept it.
    fn explain(&mut self, game: &Game, change: Change) -> String {
        let (earlier, later) = around(game, change.number);
        let why = self.oversight(&earlier, &later).or_else(|| self.line_to_fork(later, game));
        let why = why.map(|why| format!(": it {why}")).unwrap_or_default();
        let analysis = analyze(self.solver, &earlier, self.clock.left());
        let keeps = best(&analysis, change.player()).0.into_iter();
        let keeps = keeps.filter(|evaluation| evaluation.value == Some(change.before));
        let instead = match &Vec::from_iter(keeps.map(|evaluation| evaluation.cell))[..] {
            [] => String::new(),
            [cell] => format!(" Better was {}.", self.names(&[*cell])),
            cells => format!(" Better were {}.", self.names(cells)),
        };
        format!("{} {change}{why}.{instead}", self.name_move(change.number, change.cell))
    }

    /// What the move from `earlier` to `later` overlooked, if it takes no search to see.
    fn oversight(&self, earlier: &Game, later: &Game) -> Option<String> {
        let (before, reply) = (Tactics::of(earlier), Tactics::of(later));
        let other = later.to_move()?.mark();
        let unforced_forks = if before.theirs.wins.is_empty() { reply.forks() } else { Vec::new() };
        let oversights = [
            ("missed a win".to_owned(), &before.own.wins),
            (format!("left {other} a win"), &reply.own.wins),
            (format!("left {other} a fork"), &unforced_forks),
            ("missed a fork".to_owned(), &before.forks()),
        ];
        let (what, cells) = oversights.into_iter().find(|(_, cells)| !cells.is_empty())?;
        Some(format!("{what} at {}", self.names(cells)))
    }

    /// If the player to move can force a win, the best play of both sides up to the fork.
    /// Among equal moves it follows the game as it was `played`.
    fn line_to_fork(&mut self, mut game: Game, played: &Game) -> Option<String> {
        let winner = game.to_move()?;
        let mut steps = Vec::new();
        loop {
            let player = game.to_move()?;
            let analysis = analyze(self.solver, &game, self.clock.left());
            let moves = best(&analysis, player).0;
            let chosen = played.moves().get(game.moves().len());
            let next = moves.iter().find(|next| Some(&next.cell) == chosen).or(moves.first());
            let next = next.filter(|next| next.value == Some(winner.into()))?;
            steps.push(format!("{} at {}", player.mark(), (self.name)(next.cell)));
            if next.plies == Some(3) {
                return Some(format!("let {} force a fork ({})", winner.mark(), steps.join(", ")));
            }
            game.play(next.cell).ok()?;
        }
    }

    fn name_move(&self, number: usize, cell: Move) -> String {
        format!("Move {number}, {} at {},", Player::after(number - 1).mark(), (self.name)(cell))
    }

    fn names(&self, cells: &[Move]) -> String {
        let more = (cells.len() > MOST_NAMED).then(|| counted(cells.len() - MOST_NAMED, "other"));
        listed(cells.iter().take(MOST_NAMED).map(|&cell| (self.name)(cell)).chain(more))
    }
}

/// The positions before and after that move.
fn around(game: &Game, number: usize) -> (Game, Game) {
    let until = |played| Game::from_moves(game.rules(), &game.moves()[..played]);
    [number - 1, number].map(|played| until(played).expect("the moves were legal")).into()
}
