use super::*;
use crate::app::check::games::interface::{Mark, Squares};

const IN_ORDER: [usize; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const KEYPAD: [usize; 9] = [6, 7, 8, 3, 4, 5, 0, 1, 2];
const BARS: &str = " @ | @ | @\n---+---+---\n @ | @ | @\n---+---+---\n @ | @ | @\n";

/// `picture` with the `marks` in place of its `@`s. A `.` shows what `empty` has for its square.
fn draw(picture: &str, empty: &str, marks: &str) -> String {
    let squares = marks.chars().zip(empty.chars().cycle());
    let squares = squares.map(|(mark, empty)| if mark == '.' { empty } else { mark });
    squares.fold(picture.to_owned(), |text, mark| text.replacen('@', &mark.to_string(), 1))
}

fn squares(marks: &str) -> Squares {
    let square = |letter| "XO".find(letter).map(|at| Mark::BOTH[at]);
    Vec::from_iter(marks.chars().map(square)).try_into().unwrap()
}

fn screen(text: String) -> [ScreenText; 1] {
    [ScreenText::new(text)]
}

/// The readers for a game whose bot takes the centre, or else the first corner.
fn readers(order: [usize; 9], show: impl Fn(&str) -> String) -> Vec<BoardReader> {
    let before = screen(show("........."));
    let after = IN_ORDER.map(|key| {
        let mut marks = ['.'; 9];
        marks[order[key]] = 'X';
        marks[if order[key] == 4 { 0 } else { 4 }] = 'O';
        screen(show(".........") + &show(&String::from_iter(marks)))
    });
    let [first, second, rest @ ..] =
        Learner::KEYS.map(|key| FirstKey { key, before: &before, after: &after[key] });
    let marks = growing_marks(&show("X...O...."), &show("X.O.O...X")).unwrap_or(['X', 'O']);
    let mut learner = Learner::new(&[marks], [first, second]);
    rest.into_iter().for_each(|tried| learner.see(tried));
    learner.readers()
}

#[track_caller]
fn assert_read(order: [usize; 9], show: impl Fn(&str) -> String) {
    let picture = show("X.O.O...X");
    let reader = readers(order, &show).into_iter().next().expect(&picture);
    assert_eq!((reader.squares, reader.has_bot), (order, true), "{picture}");
    let shown = screen(show("X...O...X") + &picture);
    assert_eq!(reader.read(&shown, squares("X...O...X")), Some(squares("X.O.O...X")), "{picture}");
    assert_eq!(reader.read(&shown, squares("XX..O...X")), None, "{picture}");
}

#[test]
fn boards_are_read_however_they_are_drawn() {
    let tall = "     |     |\n  @  |  @  |  @\n_____|_____|_____\n".repeat(3);
    let uneven = tall.replacen("|\n", "|\n     |     |\n", 2);
    let pictures = [
        (BARS, " "),
        (BARS, "012345678"),
        (&tall, " "),
        (&uneven, " "),
        ("@@@\n@@@\n@@@\n", "-"),
        ("Board:\n@ @ @\n@ @ @\n@ @ @\n", " "),
        ("['@', '@', '@']\n['@', '@', '@']\n['@', '@', '@']\n", "_"),
        ("  1 2 3\nA│@│@│@│\nB│@│@│@│\nC│@│@│@│\n", "·"),
        ("@|@|@   1|2|3\n@|@|@   4|5|6\n@|@|@   7|8|9\n", " "),
        ("You are X\n@|@|@\n@|@|@\n@|@|@\nKeys:\n1|2|3\n4|5|6\n7|8|9\nX to move: ", " "),
    ];
    for ((picture, empty), order) in pictures.into_iter().zip([IN_ORDER, KEYPAD].iter().cycle()) {
        assert_read(*order, |marks| draw(picture, empty, marks));
    }
}

#[test]
fn cells_may_grow_and_shrink() {
    let rows = [
        ("['@', '@', '@']\n", "."),
        ("@|@|@\n", "."),
        ("[@][@][@]\n", "."),
        ("['@' '@' '@']\n", "."),
        ("['@', '@', '@']\n", "7"),
        ("0 ['@', '@', '@']\n", "?"),
        ("1  @ | @ | @\n", "."),
    ];
    for (row, empty) in rows {
        assert_read(IN_ORDER, |marks| {
            let board = draw(&row.repeat(3), empty, marks);
            board.replace('.', "").replace("'7'", "7").replace("'?'", "None") + "Your move\n"
        });
    }
}

#[test]
fn marks_may_be_any_two_characters() {
    for [cross, nought] in
        [["x", "o"], ["X", "0"], ["❌", "⭕"], ["X", "Y"], ["#", "*"], ["🐱", "🐶"]]
    {
        assert_read(IN_ORDER, |marks| {
            draw(BARS, " ", &marks.replace('X', cross).replace('O', nought))
        });
    }
}

#[test]
fn the_first_move_shows_which_mark_was_dealt() {
    let reader = readers(IN_ORDER, |marks| draw(BARS, " ", marks)).remove(0);
    let first = |marks, index| {
        reader.first_board(&screen(draw(BARS, " ", marks)), index).unwrap()[index].unwrap()
    };
    assert_eq!([first("X..O.....", 0), first("O..X.....", 0)], [Mark::X, Mark::O]);
    assert_eq!([first("O..X.....", 3), first("X..O.....", 3)], [Mark::X, Mark::O]);
}

#[test]
fn an_opening_is_placed_by_the_frame_and_an_example_is_none() {
    let show = |marks: &str| format!("\n\n\n\n{}\n\n\n\n O\n", draw(BARS, " ", marks));
    let reader = readers(IN_ORDER, show).remove(0);
    for marks in [".........", "O........", "...X.....", "........O"] {
        assert_eq!(reader.opening(&screen(show(marks))), squares(marks));
    }
    let legend = draw(BARS, "123456789", ".........");
    assert_eq!(reader.opening(&screen(show("....O....") + &legend)), squares("....O...."));
    assert_eq!(reader.opening(&screen(show("....O....") + &show("........."))), [None; 9]);
}

#[test]
fn a_blank_line_is_no_row_of_a_board_without_bars() {
    let show = |marks: &str| draw("\n@ @ @\n@ @ @\n@ @ @\n\n\n", "-", marks);
    let reader = readers(IN_ORDER, show).remove(0);
    for marks in ["O........", "....O....", ".......O."] {
        assert_eq!(reader.opening(&screen(show(marks))), squares(marks));
    }
}

#[test]
fn a_legend_teaches_nothing_and_a_board_with_no_reply_has_no_bot() {
    assert!(readers(IN_ORDER, |_| draw(BARS, "123456789", ".........") + "X: ").is_empty());
    assert!(readers([4; 9], |marks| draw(BARS, " ", marks)).is_empty());
    assert!(!readers(IN_ORDER, |marks| draw(BARS, " ", &marks.replace('O', ".")))[0].has_bot);
}

#[test]
fn a_pause_asks_for_nothing_else() {
    for pause in ["Press Enter to continue...", "Hit any key", "press <return> for my move"] {
        assert!(is_pause(pause), "{pause}");
    }
    for prompt in ["Type a square and press Enter:", "Enter your move", "Press 1 to 9"] {
        assert!(!is_pause(prompt), "{prompt}");
    }
}
