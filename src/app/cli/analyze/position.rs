//! The analysis of one game.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::Serialize;
use serde_json::{Value, json};

use crate::app::cli::output;
use crate::app::play::{self, Level, Reason, Review, Tactics};
use crate::game::{Game, Move, Player, Verdict};
use crate::solver::{Analysis, Evaluation, MAX_CELLS, Solver};
use crate::support::text::{counted, listed};

/// The time for the bot's pick, where the search has proven too little to name the best moves.
const GUESSING: Duration = Duration::from_millis(300);

pub struct PositionReport<'a> {
    game: &'a Game,
    analysis: Analysis,
    best: Vec<(Move, Vec<Reason>)>,
    /// Whether it is proven that no move is better than those.
    proven: bool,
    review: Review,
}

impl<'a> PositionReport<'a> {
    pub fn of(solver: &mut Solver, game: &'a Game, limit: Duration) -> Self {
        let for_review = if game.last_move().is_none() { Duration::ZERO } else { limit / 4 };
        let analysis = play::analyze(solver, game, limit - for_review);
        let (moves, proven) = play::best(&analysis, Player::after(game.moves().len()));
        let is_known = |evaluation: &Evaluation| evaluation.value.is_some();
        let (cells, proven) = if moves.len() <= MAX_CELLS && moves.iter().all(is_known) {
            (moves.iter().map(|evaluation| evaluation.cell).collect(), proven)
        } else {
            let mut rng = StdRng::seed_from_u64(0);
            let choice = play::choose(solver, game, Level::Perfect, GUESSING.min(limit), &mut rng);
            (Vec::from_iter(choice.map(|choice| choice.cell)), proven)
        };
        let tactics = Tactics::of(game);
        let best = cells.into_iter().map(|cell| (cell, tactics.reasons(cell))).collect();
        Self { game, analysis, best, proven, review: Review::of(solver, game, for_review) }
    }

    pub fn is_solved(&self) -> bool {
        self.analysis.value.is_some()
    }

    pub fn json(&self) -> impl Serialize {
        /// A million moves would take over a gigabyte as a [`Value`].
        #[derive(Serialize)]
        struct Json<'a> {
            verdict: Verdict,
            to_move: Option<Player>,
            value: Option<Verdict>,
            moves: &'a [Evaluation],
            best: Vec<Value>,
            best_proven: bool,
            #[serde(flatten)]
            review: &'a Review,
            #[serde(skip_serializing_if = "Option::is_none")]
            made_up: Option<usize>,
        }
        let best = |(cell, reasons): &(_, _)| json!({"move": cell, "reasons": reasons});
        Json {
            verdict: self.game.verdict(),
            to_move: self.game.to_move(),
            value: self.analysis.value,
            moves: &self.analysis.moves,
            best: self.best.iter().map(best).collect(),
            best_proven: self.proven,
            review: &self.review,
            made_up: Some(self.game.made_up()).filter(|&moves| moves > 0),
        }
    }

    pub fn text(&self) -> String {
        let game = self.game;
        let standing = match (game.to_move(), game.verdict().winner()) {
            (Some(player), _) => {
                let value = self.analysis.value.map_or("Unknown", Verdict::as_str);
                format!("{} to move. Perfect play gives: {value}", who(player))
            }
            (None, Some(winner)) => format!("{} has won.", who(winner)),
            (None, None) => "Draw.".into(),
        };
        let heading =
            format!("{}, after {}. {standing}", game.rules(), counted(game.moves().len(), "move"));
        let advice = game.to_move().map(|player| self.advice(player));
        let parts = [Some(heading), Some(self.board()), advice, self.history()];
        Vec::from_iter(parts.into_iter().flatten()).join("\n\n")
    }

    /// The board, with each free square's result and distance, and a `*` on each move that changed the result.
    fn board(&self) -> String {
        let game = self.game;
        let label = |&Evaluation { value, plies, .. }: &Evaluation| {
            let (letter, style) = match value.map(Verdict::winner) {
                None => (".", anstyle::Style::new()),
                Some(None) => ("D", output::NOTABLE),
                Some(winner) if winner == game.to_move() => ("W", output::GOOD),
                Some(_) => ("L", output::BAD),
            };
            (format!("{letter}{}", plies.map(|plies| plies.to_string()).unwrap_or_default()), style)
        };
        let longest = self.analysis.moves.iter().map(|evaluation| label(evaluation).0.len()).max();
        let width = longest.unwrap_or(0).max(5);
        game.rules().grid(width, |cell| match self.evaluation(cell).map(label) {
            // The padding stays outside the colour, so that a row can end without it.
            Some((text, style)) => {
                format!("{text:^width$}").replace(&text, &format!("{style}{text}{style:#}"))
            }
            None if self.review.changes.iter().any(|change| change.cell == cell) => {
                format!("{:^width$}", format!(" {}*", game.glyph(cell).trim()))
            }
            None => format!("{:^width$}", game.glyph(cell)),
        })
    }

    fn evaluation(&self, cell: Move) -> Option<&Evaluation> {
        let moves = &self.analysis.moves;
        moves.binary_search_by_key(&cell, |evaluation| evaluation.cell).ok().map(|at| &moves[at])
    }

    /// The key to the board, and the best moves, grouped by what they do.
    fn advice(&self, player: Player) -> String {
        let mut lines = vec![format!(
            "W, D, L: {player} wins, draws or loses by moving there, that many moves from now."
        )];
        if self.game.rules().area() > MAX_CELLS {
            lines.push(format!(
                "A dot is not proven: a board of over {MAX_CELLS} cells is not searched."
            ));
        } else if self.analysis.moves.iter().any(|evaluation| evaluation.plies.is_none()) {
            lines.push(
                "A dot, or a missing number, is not proven: try a longer --time-limit.".into(),
            );
        }
        lines.push(
            if self.proven { "\nBest:" } else { "\nBest found, but not proven best:" }.into(),
        );

        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (cell, reasons) in &self.best {
            let mut effects = Vec::from_iter(reasons.iter().map(Reason::to_string));
            effects
                .extend(self.evaluation(*cell).and_then(|evaluation| prospect(evaluation, player)));
            groups.entry((reasons.is_empty(), reasons, effects)).or_default().push(*cell);
        }
        for ((.., effects), cells) in groups {
            let why = if effects.is_empty() { "looks promising".into() } else { listed(effects) };
            let each = if cells.len() == 1 { "it" } else { "each" };
            lines.push(format!("  {}: {each} {why}.", self.names(&cells)));
        }
        lines.join("\n")
    }

    /// The moves at which the result changed.
    fn history(&self) -> Option<String> {
        let Review { changes, unjudged } = &self.review;
        let mut lines = Vec::from_iter(changes.iter().map(|change| {
            let (number, player, cell) = (change.number, change.player(), self.names(&[change.cell]));
            format!("* The result changed at move {number}, from {} to {}: {player} at {cell} {change}.", change.before, change.after)
        }));
        let made_up = self.game.made_up();
        if made_up > 0 {
            lines.push(format!(
                "A board does not show the order of its moves, so none up to move {made_up} is judged."
            ));
        }
        if *unjudged > made_up {
            lines.push(format!("Whether the result changed by move {unjudged} is not proven."));
        } else if changes.is_empty() && self.game.last_move().is_some() {
            let later = if made_up > 0 { " later" } else { "" };
            lines.push(format!("No{later} move has changed the result."));
        }
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// `[0,1] [1,0] (squares 2 and 4)`.
    fn names(&self, cells: &[Move]) -> String {
        let pairs = Vec::from_iter(cells.iter().map(Move::to_string)).join(" ");
        let squares = listed(cells.iter().map(|&cell| self.game.rules().square(cell)));
        format!("{pairs} (square{} {squares})", if cells.len() == 1 { "" } else { "s" })
    }
}

fn who(player: Player) -> String {
    format!("{player} ({})", player.mark())
}

/// Where a best move leads, unless it ends the game with a win or is not proven.
fn prospect(evaluation: &Evaluation, player: Player) -> Option<String> {
    let distance = evaluation.plies.map(|plies| format!(" in {plies} moves")).unwrap_or_default();
    match evaluation.value?.winner() {
        None => Some("holds the draw".into()),
        Some(_) if evaluation.plies == Some(1) => None,
        Some(winner) if winner == player => Some(format!("forces a win{distance}")),
        Some(_) => Some(format!("still loses{distance}")),
    }
}
