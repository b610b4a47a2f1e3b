//! What the games that show one defect have in common.

use std::collections::BTreeSet;

use super::playthrough::Defect;
use super::screen::words;
use crate::app::check::problems::bot_play::squares;
use crate::game::{Direction, Game, Line, Move, Player};
use crate::support::text::listed;

/// Words that can follow "Pattern:". The `sound` games ended as they should. `names` are those of
/// the side that moved first and of the other.
pub(super) fn of(
    defect: &Defect,
    faulty: &[&Game],
    sound: &[&Game],
    names: [&str; 2],
) -> Option<String> {
    match defect {
        Defect::PlaysOn if faulty.iter().all(|game| game.line().is_none()) => {
            Some("it misses a draw".to_owned())
        }
        Defect::PlaysOn => missed_wins(faulty, sound, names),
        Defect::WrongWords(lines) if !words::tells_of_a_win(&lines.join("\n")) => {
            let is_last_square =
                faulty.iter().all(|game| game.moves().len() == 9 && game.line().is_some());
            let last_square =
                is_last_square.then(|| "it calls a win on the last square a draw".to_owned());
            missed_wins(faulty, sound, names).or(last_square)
        }
        Defect::EndsEarly if faulty.len() > 2 => false_line(faulty).or_else(|| same_length(faulty)),
        _ => None,
    }
}

/// The lines that do not end a game as they should, for both sides or for one. Another mistake may
/// end a few of their games all the same.
fn missed_wins(faulty: &[&Game], sound: &[&Game], names: [&str; 2]) -> Option<String> {
    let sides = [
        (None, String::new()),
        (Some(Player::A), format!(" for {}", names[0])),
        (Some(Player::B), format!(" for {}", names[1])),
    ];
    sides.into_iter().find_map(|(side, whose)| {
        let (bad, good) = (sole_lines(faulty, side), sole_lines(sound, side));
        let times = |lines: &[Line], line| lines.iter().filter(|&other| other == line).count();
        let is_explained = bad.len() == sole_lines(faulty, None).len()
            && bad.iter().all(|line| times(&bad, line) > 2 * times(&good, line));
        let missed = BTreeSet::from_iter(bad);
        match missed.len() {
            _ if missed.is_empty() || !is_explained => None,
            8 => Some(format!("it misses every win{whose}")),
            _ => Some(format!("it misses {}{whose}", listed(missed.into_iter().map(name)))),
        }
    })
}

/// The line of each of `games` that is won with just one, by `side` or by either.
fn sole_lines(games: &[&Game], side: Option<Player>) -> Vec<Line> {
    let won = games.iter().filter(|game| side.is_none() || game.verdict().winner() == side);
    won.filter(|game| game.lines().count() == 1).filter_map(|game| game.line()).collect()
}

fn name(line: Line) -> String {
    let Move { row, col } = line.start();
    match line.direction() {
        Direction::Row => format!("the {} row", ["top", "middle", "bottom"][row as usize]),
        Direction::Column => format!("the {} column", ["left", "middle", "right"][col as usize]),
        Direction::Diagonal => "the diagonal".to_owned(),
        Direction::AntiDiagonal => "the anti-diagonal".to_owned(),
    }
}

/// Three squares that the last mover holds in all of `games`.
fn false_line(games: &[&Game]) -> Option<String> {
    let held = |game: &&Game| BTreeSet::from_iter(game.moves().iter().rev().step_by(2).copied());
    let common = Vec::from_iter(games.iter().map(held).reduce(|common, held| &common & &held)?);
    (common.len() == 3).then(|| format!("it takes squares {} for a line", squares(&common)))
}

fn same_length(games: &[&Game]) -> Option<String> {
    let length = games[0].moves().len();
    games
        .iter()
        .all(|game| game.moves().len() == length)
        .then(|| format!("it stops after move {length}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    /// The pattern in games that are written as their squares.
    fn pattern(defect: Defect, faulty: &[&str], sound: &[&str]) -> Option<String> {
        let game = |squares: &&str| {
            let moves = squares.bytes().map(|digit| Rules::CLASSIC.cell(usize::from(digit - b'1')));
            Game::from_moves(Rules::CLASSIC, &Vec::from_iter(moves)).unwrap()
        };
        let [faulty, sound] = [faulty, sound].map(|games| Vec::from_iter(games.iter().map(game)));
        of(&defect, &Vec::from_iter(&faulty), &Vec::from_iter(&sound), ["X", "O"])
    }

    #[test]
    fn a_line_is_missed_only_if_it_seldom_ends_a_game() {
        let missed = |faulty, sound| pattern(Defect::PlaysOn, faulty, sound);
        assert_eq!(
            missed(&["31527", "132547"], &["14253"]).unwrap(),
            "it misses the anti-diagonal"
        );
        assert_eq!(missed(&["415293"], &["14253"]).unwrap(), "it misses the top row for O");
        assert_eq!(missed(&["14253"], &["34251"]), None);
        assert_eq!(missed(&["159287364"], &[]).unwrap(), "it misses a draw");
    }

    #[test]
    fn a_last_square_is_told_from_a_line() {
        // X fills the top row with the ninth move.
        let called = |sound| pattern(Defect::WrongWords(vec!["Tie".into()]), &["142567893"], sound);
        assert_eq!(called(&["14253"]).unwrap(), "it calls a win on the last square a draw");
        assert_eq!(called(&[]).unwrap(), "it misses the top row");
    }

    #[test]
    fn an_early_end_may_be_a_false_line_or_a_count() {
        let early = |faulty| pattern(Defect::EndsEarly, faulty, &[]).unwrap();
        assert_eq!(early(&["31528", "132548", "8152943"]), "it takes squares 3, 5, 8 for a line");
        assert_eq!(early(&["1234", "5678", "9125"]), "it stops after move 4");
    }
}
