//! The ways in which games want a move typed.

use crate::app::check::games::words::says;

/// The formats that are tried, the commonest first.
const USUAL: [&str; 27] = [
    "[1-9]",
    "[0-8]",
    "[1-3] [1-3]",
    "[0-2] [0-2]",
    r"[1-3]\n[1-3]",
    r"[0-2]\n[0-2]",
    "[1-3],[1-3]",
    "[0-2],[0-2]",
    "[1-3], [1-3]",
    "[0-2], [0-2]",
    "[1-3][1-3]",
    "[0-2][0-2]",
    "[A-C][1-3]",
    "[a-c][1-3]",
    "[1-3][A-C]",
    "[1-3][a-c]",
    "[A-C] [1-3]",
    "[a-c] [1-3]",
    r"[A-C]\n[1-3]",
    r"[a-c]\n[1-3]",
    r"[1-3]\n[A-C]",
    "[A-C][0-2]",
    "[a-i]",
    "[A-I]",
    "[top,mid,low]-[L,M,R]",
    "[t,m,b][l,m,r]",
    "[t,m,b][l,c,r]",
];

/// The usual formats, with those first that the `prompt` hints at.
pub(super) fn likely(prompt: &str) -> Vec<&'static str> {
    let wants_two = says(prompt, &["row", "rows", "col", "column", "coordinate", "coordinates"]);
    let counts_from_zero = says(prompt, &["0"]);
    let mut formats = USUAL.to_vec();
    formats.sort_by_key(|format| {
        let has_two = format.matches('[').count() == 2;
        (wants_two && !has_two, counts_from_zero && !format.contains('0'))
    });
    formats
}

/// The nine moves that `format` stands for. Square brackets hold choices, as a range or with commas
/// between them, and `\n` is Enter.
pub(crate) fn spell(format: &str) -> Result<[String; 9], String> {
    let mut moves = vec![String::new()];
    for part in parts(format) {
        let choices = match part {
            FormatPart::Text(text) => vec![text],
            FormatPart::Range(first, last) => (first..=last).map(String::from).collect(),
            FormatPart::List(choices) => choices,
        };
        let longer = moves.iter().flat_map(|start| choices.iter().map(|end| start.clone() + end));
        moves = longer.take(10).collect();
    }
    moves.try_into().map_err(|_| {
        "it must stand for nine moves, as '[1-9]', '[a-c] [1-3]' and '[q,w,e,a,s,d,z,x,c]' do"
            .into()
    })
}

/// A move at this `distance` past the end of the board, or before its start if that is negative.
/// Each of its parts is, since a game may ask again for a row before it asks for the column.
pub(super) fn off_the_board(format: &str, distance: i32) -> Option<String> {
    let typed = outside(format, |first, last| {
        let end = if distance < 0 { first } else { last };
        match end.to_digit(10) {
            Some(number) => Some((number as i32 + distance).to_string()),
            None => {
                char::from_u32(u32::from(end) + u32::try_from(distance).ok()?).map(String::from)
            }
        }
    });
    // With nothing between two numbers, there is no room for a minus sign.
    typed.filter(|typed| !(typed.contains('-') && format.contains("][")))
}

/// A move with a letter for each number, if moves are numbers.
pub(super) fn letters_for_numbers(format: &str) -> Option<String> {
    outside(format, |first, _| first.is_ascii_digit().then(|| "k".to_owned()))
}

/// `format`, with what `replace` gives for the ends of each range.
fn outside(format: &str, replace: impl Fn(char, char) -> Option<String>) -> Option<String> {
    let typed = parts(format).into_iter().map(|part| match part {
        FormatPart::Text(text) => Some(text),
        FormatPart::Range(first, last) => replace(first, last),
        FormatPart::List(_) => None,
    });
    typed.collect()
}

enum FormatPart {
    Text(String),
    Range(char, char),
    List(Vec<String>),
}

fn parts(format: &str) -> Vec<FormatPart> {
    let part = |(at, text): (usize, &str)| match Vec::from_iter(text.chars())[..] {
        _ if at % 2 == 0 => FormatPart::Text(text.to_owned()),
        [first, '-', last] => FormatPart::Range(first, last),
        _ => FormatPart::List(text.split(',').map(String::from).collect()),
    };
    format.replace(r"\n", "\n").split(['[', ']']).enumerate().map(part).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_stands_for_nine_moves() {
        let spelled = |format| spell(format).map(|moves| moves.join("/"));
        assert_eq!(spelled("[0-8]").unwrap(), "0/1/2/3/4/5/6/7/8");
        assert_eq!(spelled("[hi,mid,lo]-[a-c]").unwrap()[..25], *"hi-a/hi-b/hi-c/mid-a/mid-");
        assert_eq!(spell(r"go [1-3]\n[1-3]").unwrap()[5], "go 2\n3");
        assert!(USUAL.iter().all(|format| spell(format).is_ok()));
        for wrong in ["", "5", "[1-3]", "[0-9]", "[9-1]", "[1-9][1-9]"] {
            assert!(spell(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_prompt_chooses_the_format_to_try_first() {
        assert_eq!(likely("Your move:")[0], "[1-9]");
        assert_eq!(likely("Square (0-8):")[0], "[0-8]");
        assert_eq!(likely("Enter row and column (0-2):")[0], "[0-2] [0-2]");
    }

    #[test]
    fn moves_off_the_board_are_typed_like_any_other() {
        let wrong = |format| {
            let typed =
                [off_the_board(format, 1), off_the_board(format, -1), letters_for_numbers(format)];
            typed.map(|typed| typed.unwrap_or("none".to_owned()))
        };
        assert_eq!(wrong("[1-9]"), ["10", "0", "k"]);
        assert_eq!(wrong(r"[0-2]\n[0-2]"), ["3\n3", "-1\n-1", "k\nk"]);
        assert_eq!(wrong("[0-2][0-2]"), ["33", "none", "kk"]);
        assert_eq!(wrong("[A-C][1-3]"), ["D4", "none", "none"]);
        assert_eq!(wrong("[q,w,e,a,s,d,z,x,c]"), ["none"; 3]);
    }
}
