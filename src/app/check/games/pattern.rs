//! What the games that show one defect have in common.

use std::collections::BTreeSet;

use super::bot::squares;
use super::playthrough::Defect;
use super::words;
use crate::game::{Direction, Game, Line, Move};
use crate::support::text::listed;

/// Words that can follow "Pattern:". The `sound` games ended as they should. `marks` are those of
/// the side that moved first and of the other.
pub(super) fn of(
    defect: &Defect,
    faulty: &[&Game],
    sound: &[&Game],
    marks: [char; 2],
) -> Option<String> {
    match defect {
        Defect::PlaysOn => missed_wins(faulty, sound, marks),
        Defect::WrongResult(lines) if !lines.iter().any(|line| words::tells_of_a_win(line)) => {
            let is_last_square =
                faulty.iter().all(|game| game.moves().len() == 9 && game.line().is_some());
            let last_square =
                is_last_square.then(|| "it calls a win on the last square a draw".to_owned());
            missed_wins(faulty, sound, marks).or(last_square)
        }
        Defect::EndsEarly if faulty.len() > 2 => false_line(faulty),
        _ => None,
    }
}

/// The lines that do not end a game as they should: always, for one side, or with one square played
/// last. Another mistake may end a few of their games all the same.
fn missed_wins(faulty: &[&Game], sound: &[&Game], marks: [char; 2]) -> Option<String> {
    let always = |_: &Game| String::new();
    let by_side = |game: &Game| format!(" for {}", marks[1 - game.moves().len() % 2]);
    let by_last_move = |game: &Game| match &game.moves()[game.moves().len() - 1..] {
        [Move { row: 1, col: 1 }] => ", with the centre played last".to_owned(),
        last => format!(", with square {} played last", squares(last)),
    };
    let conditions: [&dyn Fn(&Game) -> String; 3] = [&always, &by_side, &by_last_move];
    conditions.into_iter().find_map(|condition| {
        let when = condition(faulty[0]);
        let sole_lines = |games: &[&Game]| {
            let met =
                games.iter().filter(|game| game.lines().count() == 1 && condition(game) == when);
            Vec::from_iter(met.filter_map(|game| game.line()))
        };
        let (bad, good) = (sole_lines(faulty), sole_lines(sound));
        let times = |lines: &[Line], line| lines.iter().filter(|&other| other == line).count();
        let fits =
            |game: &&Game| condition(game) == when && game.lines().any(|it| bad.contains(&it));
        let is_explained = faulty.iter().all(fits)
            && bad.iter().all(|line| times(&bad, line) > 2 * times(&good, line));
        let missed = BTreeSet::from_iter(bad);
        is_explained.then(|| match missed.len() {
            8 => format!("it plays on after every win{when}"),
            _ => format!("it misses {}{when}", listed(missed.into_iter().map(name))),
        })
    })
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
        of(&defect, &Vec::from_iter(&faulty), &Vec::from_iter(&sound), ['X', 'O'])
    }

    #[test]
    fn a_line_is_missed_only_if_it_seldom_ends_a_game() {
        let missed = |faulty, sound| pattern(Defect::PlaysOn, faulty, sound);
        assert_eq!(
            missed(&["31527", "132547"], &["14253"]).unwrap(),
            "it misses the anti-diagonal"
        );
        assert_eq!(missed(&["415293"], &["14253"]).unwrap(), "it misses the top row for O");
        let centre_last = missed(&["31725", "132745"], &["31527", "152743"]);
        assert_eq!(
            centre_last.unwrap(),
            "it misses the anti-diagonal, with the centre played last"
        );
        assert_eq!(missed(&["14253"], &["24153"]), None);
        assert_eq!(missed(&["159287364"], &[]), None);
    }

    #[test]
    fn a_last_square_is_told_from_a_line() {
        // X fills the top row with the ninth move.
        let called =
            |sound| pattern(Defect::WrongResult(vec!["Tie".into()]), &["142567893"], sound);
        assert_eq!(called(&["14253"]).unwrap(), "it calls a win on the last square a draw");
        assert_eq!(called(&[]).unwrap(), "it misses the top row");
    }

    #[test]
    fn an_early_end_may_be_a_false_line() {
        let found = pattern(Defect::EndsEarly, &["31528", "132548", "8152943"], &[]);
        assert_eq!(found.unwrap(), "it takes squares 3, 5, 8 for a line");
    }
}
