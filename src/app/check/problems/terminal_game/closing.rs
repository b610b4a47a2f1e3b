//! Whether a game announces the right result.
//!
//! Its words can be in any language, so they are mostly held against one another: a win must not end
//! as the draws do. Where the screens prove nothing, nothing is said against them.

use std::collections::BTreeMap;

use super::playthrough::{Defect, Ending, Playthrough};
use super::screen::{Symbol, words};

/// How one game ended.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Closing {
    winner: Option<Symbol>,
    is_board_full: bool,
    /// The lines that it had not said before.
    text: String,
}

/// The closings of games that began alike, each with the number of games that had it.
#[derive(Default)]
struct Closings(BTreeMap<Closing, usize>);

/// Marks as faulty each of `games` whose closing words are wrong. It gives the usual words for a win
/// by X, a win by O and a draw, if the results that were seen can be told apart by them.
pub(super) fn judge(games: &mut [Playthrough]) -> Option<[Option<String>; 3]> {
    // Who is who may differ from game to game, but not if they began with the same words.
    let start = |played: &Playthrough| (played.greeting.clone(), played.bot, played.first_symbol);
    let mut by_start: BTreeMap<_, Closings> = BTreeMap::new();
    for played in games.iter() {
        if let Some(closing) = Closing::of(played) {
            *by_start.entry(start(played)).or_default().0.entry(closing).or_default() += 1;
        }
    }
    for played in games {
        if let Some(closing) = Closing::of(played)
            && by_start[&start(played)].is_wrong(&closing)
        {
            let lines = closing.text.lines().map(String::from).collect();
            played.ending = Ending::Faulty(Defect::WrongWords(lines), String::new());
        }
    }
    by_start.into_values().max_by_key(|closings| closings.0.values().sum::<usize>())?.distinct()
}

impl Closing {
    fn of(played: &Playthrough) -> Option<Self> {
        let Ending::Finished { closing, .. } = &played.ending else { return None };
        Some(Self {
            winner: played.game.verdict().winner().map(|player| played.symbol(player)),
            is_board_full: played.game.moves().len() == 9,
            text: closing.join("\n"),
        })
    }
}

impl Closings {
    fn is_wrong(&self, closing: &Closing) -> bool {
        match closing.winner {
            Some(winner) => {
                self.calls_a_draw(&closing.text, winner) || self.calls_a_loss(&closing.text, winner)
            }
            None => {
                let is_of_a_win =
                    |symbol| self.texts(Some(symbol)).any(|text| text == closing.text);
                words::tells_of_a_win(&closing.text)
                    && is_of_a_win(Symbol::X) != is_of_a_win(Symbol::O)
            }
        }
    }

    /// Whether `text` has what is said for a draw, and is not said for other wins of `winner`.
    fn calls_a_draw(&self, text: &str, winner: Symbol) -> bool {
        let Some(draw) = self.usual(None).filter(|draw| !words::tells_of_a_win(draw)) else {
            return false;
        };
        let is_the_same = text == draw && self.usual(Some(winner)).is_some_and(|win| win != draw);
        let has = |text: &str, wanted: &str| text.lines().any(|line| line == wanted);
        let mut telling =
            draw.lines().filter(|line| words::tells_of_a_draw(line) && has(text, line));
        let mut wins = Symbol::BOTH.into_iter().flat_map(|symbol| self.texts(Some(symbol)));
        is_the_same || telling.next().is_some_and(|line| wins.any(|win| !has(win, line)))
    }

    /// Whether `text` gives the game to the side that `winner` beat.
    fn calls_a_loss(&self, text: &str, winner: Symbol) -> bool {
        let [own, other] =
            [winner, winner.other()].map(|symbol| symbol.letter().to_ascii_lowercase().to_string());
        let is_the_others = self.usual(Some(winner.other())) == Some(text)
            && self.usual(Some(winner)).is_some_and(|usual| usual != text);
        words::names_as_winner(text, &other, &own) || (is_the_others && words::tells_of_a_win(text))
    }

    /// What two in three of the games with this result end with. A win on the last square is the one
    /// that is most often got wrong, so it has no say.
    fn usual(&self, winner: Option<Symbol>) -> Option<&str> {
        let has_a_say = |closing: &Closing| {
            closing.winner == winner && (winner.is_none() || !closing.is_board_full)
        };
        let counts = Vec::from_iter(self.0.iter().filter(|(closing, _)| has_a_say(closing)));
        let all: usize = counts.iter().map(|&(_, count)| count).sum();
        let usual = counts.into_iter().find(|&(_, count)| 3 * count >= 2 * all);
        usual.map(|(closing, _)| &*closing.text).filter(|text| !text.is_empty())
    }

    fn texts(&self, winner: Option<Symbol>) -> impl Iterator<Item = &str> {
        self.0.keys().filter(move |closing| closing.winner == winner).map(|closing| &*closing.text)
    }

    fn distinct(&self) -> Option<[Option<String>; 3]> {
        let results = [Some(Symbol::X), Some(Symbol::O), None];
        let usual = results.map(|winner| self.usual(winner));
        let is_told = |at: usize| match usual[at] {
            Some(_) => !usual[..at].contains(&usual[at]),
            None => self.texts(results[at]).next().is_none(),
        };
        (0..3).all(is_told).then(|| usual.map(|text| text.map(String::from)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which of an early win by X, one by O, a win on the last square and a draw are wrongly told,
    /// when they end with these `texts`.
    fn wrong(texts: [&str; 4]) -> [bool; 4] {
        let results = [
            (Some(Symbol::X), false),
            (Some(Symbol::O), false),
            (Some(Symbol::X), true),
            (None, true),
        ];
        let closings: [Closing; 4] = std::array::from_fn(|at| Closing {
            winner: results[at].0,
            is_board_full: results[at].1,
            text: texts[at].to_owned(),
        });
        let all = Closings(closings.iter().map(|closing| (closing.clone(), 10)).collect());
        closings.map(|closing| all.is_wrong(&closing))
    }

    #[test]
    fn right_words_and_words_that_prove_nothing_pass() {
        for texts in [
            ["X wins", "O wins", "X wins", "A draw"],
            ["Game over"; 4],
            ["You win", "You win", "You win", "Nobody wins"],
            ["X loses nothing", "O wins", "Full!\nX wins", "Full!"],
            [
                "X wins: 1\nO wins: 0",
                "X wins: 0\nO wins: 1",
                "X wins: 1\nO wins: 0",
                "X wins: 0\nO wins: 0",
            ],
            ["", "", "", ""],
        ] {
            assert_eq!(wrong(texts), [false; 4], "{texts:?}");
        }
    }

    #[test]
    fn a_win_must_not_end_as_a_draw_does_in_any_language() {
        let only_the_last_square = [false, false, true, false];
        assert_eq!(wrong(["X gewinnt", "O gewinnt", "Remis", "Remis"]), only_the_last_square);
        assert_eq!(wrong(["X wins", "O wins", "X wins\nA tie", "A tie"]), only_the_last_square);
    }

    #[test]
    fn the_wrong_side_must_not_be_named() {
        assert_eq!(wrong(["O wins", "X wins", "O wins", "A draw"]), [true, true, true, false]);
        assert_eq!(wrong(["Ada won", "Bob won", "Bob won", "A draw"]), [false, false, true, false]);
        assert_eq!(wrong(["X wins", "O wins", "X wins", "X wins"]), [false, false, false, true]);
    }
}
