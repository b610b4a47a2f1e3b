//! Seeded properties of the reader.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use rand::prelude::{SeedableRng, SliceRandom, StdRng};

use super::agree::assert_agreement;
use super::{Notation, read};
use crate::game::{Game, Move, Rules};

/// Each form: the text before the moves, a move, what joins moves, and the text after them.
/// `R` and `C` stand for a row and a column, `S` for a square's number, and `N` for the count.
const FORMS: [[&str; 4]; 16] = [
    ["[", "[R,C]", ",", "]"],
    ["[", "[R, C]", ", ", "]"],
    ["[\n", "  [\n    R,\n    C\n  ]", ",\n", "\n]"],
    ["[[", "[R,C]", ",", "]]"],
    ["{\n \"moves\": [", "[R, C]", ", ", "],\n \"expected\": \"A\"\n}"],
    ["Input: moves = [", "[R,C]", ",", "]"],
    [
        "Example 1:\nInput: moves = [",
        "[R,C]",
        ",",
        "]\nOutput: \"A\"\nExplanation: 1 2 [3,4].\n| 0 |",
    ],
    ["[", "(R, C)", ", ", ",]"],
    ["{", "{R,C}", ",", "};"],
    ["", "R,C", " ", ""],
    ["", "R\tC", "\n", ""],
    ["N\n", "R C", "\n", ""],
    ["Game 7 of 12;;\n;;\nrow;col;\n", "R;C;", "\n;;\n", ""],
    ["col,row\n", "C,R", "\n", ""],
    ["", "S", " ", ""],
    ["[", "S", ", ", "]"],
];

/// The forms that show where a game ends, so that games can follow one another.
const CLOSED_FORMS: [usize; 8] = [0, 1, 2, 3, 4, 5, 7, 8];

fn write([before, each, joint, after]: [&str; 4], rules: Rules, moves: &[Move]) -> String {
    let moves = Vec::from_iter(moves.iter().map(|&cell| {
        let numbers =
            [("R", cell.row as usize), ("C", cell.col as usize), ("S", rules.square(cell))];
        numbers.iter().fold(each.to_owned(), |text, (name, n)| text.replace(name, &n.to_string()))
    }));
    before.replace('N', &moves.len().to_string()) + &moves.join(joint) + after
}

/// A way to spell and encode text, which must not change its meaning.
#[derive(Clone, Debug)]
struct Spelling {
    space: &'static str,
    between_lines: &'static str,
    line_end: &'static str,
    final_newline: bool,
    encoding: u8,
}

impl Spelling {
    fn apply(&self, text: &str) -> Vec<u8> {
        let text = format!("\n{text}{}", if self.final_newline { "\n" } else { "" });
        let text = text.replace(' ', self.space).replace('\n', self.between_lines);
        let text = format!("\u{feff}{}", text[1..].replace('\n', self.line_end));
        match self.encoding {
            0 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            2 => text.into_bytes(),
            _ => text.as_bytes()[3..].to_vec(),
        }
    }
}

prop_compose! {
    fn spellings()(
        space in select(&[" ", " ", "\u{a0}", "\u{202f}"][..]),
        between_lines in select(&["\n", "\n", "\n\n", "\n# 1 1 [[😀\n"][..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        final_newline: bool,
        encoding in 0..5_u8,
    ) -> Spelling {
        Spelling { space, between_lines, line_end, final_newline, encoding }
    }
}

fn boards() -> impl Strategy<Value = Rules> {
    let sides = prop_oneof![
        Just((3, 3)),
        (1..5_usize, 1..5_usize),
        (1..17_usize, 1..17_usize),
        (62..67_usize, 62..67_usize)
    ];
    (sides, 1..6_usize)
        .prop_map(|((rows, cols), k)| Rules::new(rows, cols, k.min(rows.max(cols))).unwrap())
}

/// Random play to the end, or less far, or now and then one move too far.
fn game(rules: Rules, seed: u64) -> Vec<Move> {
    let (mut game, mut cells) = (Game::new(rules), Vec::from_iter(rules.cells()));
    cells.shuffle(&mut StdRng::seed_from_u64(seed));
    let end = cells.iter().take_while(|&&cell| game.play(cell).is_ok()).count();
    cells.truncate([end + 1, end, end, end, end.div_ceil(2), 1][seed as usize % 6]);
    cells
}

fn pieces() -> impl Strategy<Value = Vec<usize>> {
    vec(prop_oneof![1..4_usize, 1..600_usize], 1..4)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    #[ignore = "slow: 400 games in every form"]
    fn any_game_in_any_form_and_spelling_reads_back_the_same(
        rules in boards(), seed: u64, spelling in spellings(),
    ) {
        let moves = game(rules, seed);
        for form in FORMS {
            let notation = if form[1] == "S" { Notation::Squares } else { Notation::Pairs };
            let text = spelling.apply(&write(form, rules, &moves));
            prop_assert_eq!(read(text, rules, notation), Ok(vec![Move::list(&moves)]), "{:?}", form);
        }
        let n = rules.rows().max(rules.cols());
        let calls = format!("[\"TicTacToe\"{}]\n[[{n}], ", ", \"move\"".repeat(moves.len()));
        let text = spelling.apply(&write([&calls, "[R, C, 2]", ", ", "]"], rules, &moves));
        prop_assert_eq!(read(text, rules, Notation::Pairs), Ok(vec![Move::list(&moves)]));
    }

    #[test]
    fn games_in_a_mix_of_forms_read_back_in_order(
        games in vec((any::<u64>(), select(&CLOSED_FORMS[..])), 1..8), spelling in spellings(),
    ) {
        let rules = Rules::CLASSIC;
        let (texts, lists): (Vec<_>, Vec<_>) = games.iter().map(|&(seed, form)| {
            let moves = game(rules, seed);
            (write(FORMS[form], rules, &moves), Move::list(&moves))
        }).unzip();
        prop_assert_eq!(read(spelling.apply(&texts.join("\n")), rules, Notation::Pairs), Ok(lists));
    }

    #[test]
    #[ignore = "slow: 400 logs, each read three ways"]
    fn the_paths_agree_on_damaged_logs_however_the_reads_are_split(
        rules in boards(),
        games in vec((any::<u64>(), prop_oneof![30 => 0..2_usize, 1 => 0..FORMS.len()]), 1..24),
        spelling in proptest::option::weighted(0.3, spellings()),
        damage in vec((any::<Index>(), prop_oneof![select(&b"0123[], \n-"[..]), any::<u8>()]), 0..3),
        pieces in pieces(),
    ) {
        let lines = games.iter().map(|&(seed, form)| write(FORMS[form], rules, &game(rules, seed)) + "\n");
        let text = String::from_iter(lines);
        let mut bytes = spelling.map_or(text.clone().into_bytes(), |spelling| spelling.apply(&text));
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        assert_agreement(&bytes, rules, Notation::Pairs, &pieces);
    }

    #[test]
    fn no_bytes_cause_a_panic_or_a_disagreement(
        parts in vec(prop_oneof![
            4 => select(FORMS.concat()).prop_map(Vec::from),
            2 => "[0-9]{1,2}|[0-9]{20}|[-\"#\r]".prop_map(Vec::from),
            3 => "[XO. ]{1,4}|[|/\n\n'│]|---|_X_|___|board =|move,row,col\n|0 1\n".prop_map(Vec::from),
            1 => vec(any::<u8>(), 1..3),
        ], 0..30),
        notation in select(&[Notation::Pairs, Notation::Squares][..]),
        pieces in pieces(),
    ) {
        assert_agreement(&parts.concat(), Rules::CLASSIC, notation, &pieces);
    }
}

#[test]
#[ignore = "slow: 20,000 games, read three ways"]
fn the_paths_agree_on_a_log_many_windows_long() {
    let rules = Rules::CLASSIC;
    let lines =
        (0..20_000).map(|seed| write(FORMS[seed % 2], rules, &game(rules, seed as u64)) + "\r\n");
    let text = String::from_iter(lines) + "[[0,0]x";
    assert_agreement(text.as_bytes(), rules, Notation::Pairs, &[70_001, 1, 4095]);
}
