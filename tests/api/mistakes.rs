//! Wrong solutions, one for each mistake seen in published code. The case suite must catch each,
//! and grading must say what it is.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::Path;

use pretty_assertions::assert_eq;
use tictactoe_judge::{
    Case, Expected, Game, Judge, Move, Player, Report, Rules, Solution, Status, Verdict, grade,
};

type NineCells = [Option<Player>; 9];

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const ANTI_DIAGONAL: [usize; 3] = LINES[7];

fn fill(moves: &[Move]) -> NineCells {
    let mut board = [None; 9];
    for (turn, &cell) in moves.iter().enumerate() {
        board[Rules::CLASSIC.index(cell)] = Some(Player::after(turn));
    }
    board
}

fn holder(board: &NineCells, [a, b, c]: [usize; 3]) -> Option<Player> {
    board[a].filter(|_| board[a] == board[b] && board[b] == board[c])
}

fn conclude(winner: Option<Player>, rules: Rules, moves: &[Move]) -> Verdict {
    winner.map_or(
        if moves.len() == rules.area() { Verdict::Draw } else { Verdict::Pending },
        Verdict::from,
    )
}

/// The verdict on 3x3, given a way to find the winner on a board.
fn by(moves: &[Move], winner: impl Fn(&NineCells) -> Option<Player>) -> Verdict {
    conclude(winner(&fill(moves)), Rules::CLASSIC, moves)
}

/// The verdict on n x n from signed counters, given the lines of a cell and the test for a win.
fn by_counters(
    rules: Rules,
    moves: &[Move],
    diagonals: fn(bool, bool) -> [bool; 2],
    wins: impl Fn(i32) -> bool,
) -> Verdict {
    let n = rules.k();
    let mut counters = vec![0; 2 * n + 2];
    let winner = moves.iter().enumerate().find_map(|(turn, cell)| {
        let (row, col) = (cell.row as usize, cell.col as usize);
        let [falling, rising] = diagonals(row == col, row + col == n - 1);
        for line in
            [Some(row), Some(n + col), falling.then_some(2 * n), rising.then_some(2 * n + 1)]
                .into_iter()
                .flatten()
        {
            counters[line] += [1, -1][turn % 2];
        }
        counters.iter().any(|&count| wins(count)).then_some(Player::after(turn))
    });
    conclude(winner, rules, moves)
}

/// The verdict on n x n from masks in a word of `bits` bits, where a longer shift wraps.
fn by_masks(rules: Rules, moves: &[Move], bits: usize) -> Verdict {
    let mask = |cells: &mut dyn Iterator<Item = Move>| {
        cells.fold(0_u64, |mask, cell| mask | 1 << (rules.index(cell) % bits))
    };
    let marks = mask(&mut moves.iter().copied().rev().step_by(2));
    let k = rules.k() as i32;
    let won = rules.cells().any(|start| {
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|(down, right)| {
            let cell = |i| Move::new(start.row + i * down, start.col + i * right);
            rules.contains(cell(k - 1)) && mask(&mut (0..k).map(cell)) & !marks == 0
        })
    });
    conclude(won.then(|| Player::after(moves.len() + 1)), rules, moves)
}

fn right(rules: Rules, moves: &[Move]) -> Verdict {
    Game::from_moves(rules, moves).unwrap().verdict()
}

fn classic(rules: Rules) -> bool {
    rules == Rules::CLASSIC
}

fn square(rules: Rules) -> bool {
    rules.rows() == rules.k() && rules.cols() == rules.k()
}

fn small(rules: Rules) -> bool {
    rules.area() <= 100
}

/// A solution for the boards that `$supports`, with a board of `$state` that outlives each game.
macro_rules! solution {
    ($supports:expr, |$rules:pat_param, $moves:ident $(, $state:ident)?| $verdict:expr) => {{
        struct Wrong(Rules, #[allow(dead_code)] RefCell<NineCells>);
        impl Judge for Wrong {
            fn new(rules: Rules) -> Option<Self> {
                $supports(rules).then(|| Self(rules, RefCell::default()))
            }
            fn verdict(&self, $moves: &[Move]) -> Verdict {
                let $rules = self.0;
                $(let mut $state = self.1.borrow_mut();)?
                $verdict
            }
        }
        Solution::new::<Wrong>("wrong")
    }};
}

/// The legal games in `cases/`, with the referee's verdicts. A faulty file is for `tests/cases` to
/// fail on.
fn shipped() -> Vec<Case> {
    let files = Case::files(Path::new("cases")).unwrap();
    let cases = files.iter().flat_map(|file| Case::load(file)).flatten();
    let legal = cases.filter_map(|mut case| {
        case.expected = Expected::Legal(Game::from_moves(case.rules, &case.moves).ok()?.verdict());
        Some(case)
    });
    legal.collect()
}

/// The number of shipped cases that `solution` gets wrong, with one judge for each board.
fn failed_cases(solution: Solution) -> usize {
    let mut cases = shipped();
    cases.sort_by_key(|case| case.rules);
    let boards = cases.chunk_by(|a, b| a.rules == b.rules);
    let failures = boards.filter_map(|cases| {
        let judge = solution.judge(cases[0].rules).ok()?;
        Some(
            cases
                .iter()
                .filter(|case| Expected::Legal(judge.verdict(&case.moves)) != case.expected)
                .count(),
        )
    });
    failures.sum()
}

/// A wrong solution, and the `pattern` that grading must find in it under `rules`.
struct Mistake {
    solution: Solution,
    rules: Rules,
    pattern: &'static str,
    /// Further assertions on the report.
    also: fn(&Report),
}

impl Mistake {
    fn new(solution: Solution, rules: Rules, pattern: &'static str) -> Self {
        Self { solution, rules, pattern, also: |_| {} }
    }

    fn also(self, also: fn(&Report)) -> Self {
        Self { also, ..self }
    }

    fn assert_named(self) {
        let report = self.solution.grade(self.rules).unwrap();
        assert_eq!(report.status, Status::WrongAnswer, "{}", self.pattern);
        let diagnosis = report.diagnosis.as_ref();
        assert!(
            diagnosis.is_some_and(|said| said.contains(self.pattern)),
            "{}\n{report}",
            self.pattern
        );
        (self.also)(&report);
    }
}

const MISTAKES: &[fn() -> Mistake] = &[
    the_anti_diagonal_is_not_looked_at_from_the_centre,
    an_empty_cell_ends_the_scan,
    the_anti_diagonal_is_skipped_while_the_first_cell_is_empty,
    a_list_lacks_one_line_for_one_player,
    nine_moves_are_a_draw,
    three_empty_cells_count_as_a_line,
    the_centre_counts_for_one_diagonal,
    abs_is_taken_of_the_comparison,
    the_rows_are_one_list,
    the_board_is_kept_between_games,
    three_is_written_in_place_of_n,
    a_mask_overflows_32_bits,
    a_mask_overflows_64_bits,
    a_run_longer_than_k_does_not_win,
];

#[test]
fn the_shipped_cases_catch_each_mistake() {
    for (number, mistake) in (1..).zip(MISTAKES) {
        assert!(failed_cases(mistake().solution) > 0, "no case catches mistake {number}");
    }
}

#[test]
#[ignore = "slow: grades each wrong solution on up to 549,945 games"]
fn grading_names_each_mistake() {
    MISTAKES.iter().for_each(|mistake| mistake().assert_named());
}

#[test]
fn the_same_code_without_a_mistake_passes() {
    for solution in [
        solution!(classic, |_, moves| by(moves, |board| LINES
            .into_iter()
            .find_map(|line| holder(board, line)))),
        solution!(square, |rules, moves| by_counters(
            rules,
            moves,
            |a, b| [a, b],
            |count| count.abs() == rules.k() as i32
        )),
        solution!(|rules: Rules| rules.area() <= 64, |rules, moves| by_masks(rules, moves, 64)),
    ] {
        assert_eq!(failed_cases(solution), 0);
    }
}

#[test]
fn the_cases_end_each_line_on_each_of_its_cells_for_each_player() {
    let wins = shipped().into_iter().filter(|case| classic(case.rules)).filter_map(|case| {
        let board = fill(&case.moves);
        // Where two lines are made at once, either hides the other.
        let held = LINES.into_iter().filter_map(|line| Some((line, holder(&board, line)?)));
        let [(line, winner)] = Vec::from_iter(held)[..] else { return None };
        Some((line, winner, case.rules.index(*case.moves.last()?)))
    });
    assert_eq!(HashSet::<_>::from_iter(wins).len(), LINES.len() * 2 * 3);
}

fn the_anti_diagonal_is_not_looked_at_from_the_centre() -> Mistake {
    let wrong = solution!(classic, |rules, moves| by(moves, |board| {
        let last = rules.index(*moves.last()?);
        LINES
            .into_iter()
            .filter(|&line| line.contains(&last) && (line, last) != (ANTI_DIAGONAL, 4))
            .find_map(|line| holder(board, line))
    }));
    Mistake::new(wrong, Rules::CLASSIC, "won on the anti-diagonal from [0,2] alone").also(
        |report| {
            assert_eq!(report.counterexample.as_ref().unwrap().moves[4..], [Move::new(1, 1)]);
        },
    )
}

fn an_empty_cell_ends_the_scan() -> Mistake {
    let wrong = solution!(classic, |_, moves| by(moves, |board| {
        LINES
            .into_iter()
            .take_while(|line| board[line[0]].is_some())
            .find_map(|line| holder(board, line))
    }));
    Mistake::new(
        wrong,
        Rules::CLASSIC,
        "every failing game is won and leaves a cell empty; it fails",
    )
}

fn the_anti_diagonal_is_skipped_while_the_first_cell_is_empty() -> Mistake {
    let wrong = solution!(classic, |_, moves| by(moves, |board| {
        LINES
            .into_iter()
            .filter(|&line| line != ANTI_DIAGONAL || board[0].is_some())
            .find_map(|line| holder(board, line))
    }));
    Mistake::new(
        wrong,
        Rules::CLASSIC,
        "is won on the anti-diagonal from [0,2] alone and leaves [0,0] empty, and no other",
    )
}

fn a_list_lacks_one_line_for_one_player() -> Mistake {
    let wrong = solution!(classic, |_, moves| by(moves, |board| {
        LINES.into_iter().find_map(|line| {
            holder(board, line).filter(|&player| (line, player) != ([0, 3, 6], Player::B))
        })
    }));
    Mistake::new(
        wrong,
        Rules::CLASSIC,
        "every game that is won by B and is won on column 0 alone, and no other",
    )
    .also(|report| {
        assert_eq!(report.counterexample.as_ref().unwrap().moves.len(), 6);
    })
}

fn nine_moves_are_a_draw() -> Mistake {
    let wrong = solution!(classic, |rules, moves| if moves.len() == 9 {
        Verdict::Draw
    } else {
        right(rules, moves)
    });
    Mistake::new(
        wrong,
        Rules::CLASSIC,
        "won on move 9, and no other. It answers Draw in place of A.",
    )
    .also(|report| {
        // The published number of wins on move 9, and the first of them in reading order.
        let expected = "\
Wrong answer: 81,792 of 549,945 games
Shortest: [[0,0],[0,1],[0,2],[1,0],[1,1],[1,2],[2,1],[2,0],[2,2]]
     0   1   2
  0 [X]  O   X
  1  O  [X]  O
  2  O   X  [X]
  expected A, got Draw
Pattern: it fails every game that is won on move 9, and no other. It answers Draw in place of A.
";
        assert_eq!(report.to_string(), expected);
    })
}

fn three_empty_cells_count_as_a_line() -> Mistake {
    let wrong = solution!(classic, |_, moves| by(moves, |board| {
        LINES
            .into_iter()
            .find(|&[a, b, c]| board[a] == board[b] && board[b] == board[c])
            .and_then(|[a, ..]| board[a])
    }));
    Mistake::new(wrong, Rules::CLASSIC, "It answers Pending in place of")
}

fn the_centre_counts_for_one_diagonal() -> Mistake {
    let wrong = solution!(classic, |rules, moves| by_counters(
        rules,
        moves,
        |a, b| [a, !a && b],
        |count| count.abs() == 3
    ));
    Mistake::new(
        wrong,
        Rules::CLASSIC,
        "every game that is won on the anti-diagonal from [0,2] alone, and no other",
    )
}

fn abs_is_taken_of_the_comparison() -> Mistake {
    let wrong = solution!(classic, |rules, moves| by_counters(
        rules,
        moves,
        |a, b| [a, b],
        |count| count == 3
    ));
    Mistake::new(wrong, Rules::CLASSIC, "every game that is won by B, and no other").also(
        |report| {
            assert_eq!(report.failed, 77_904);
        },
    )
}

fn the_rows_are_one_list() -> Mistake {
    let wrong = solution!(classic, |rules, moves| {
        let row = fill(&Vec::from_iter(moves.iter().map(|cell| Move::new(0, cell.col))));
        let board = std::array::from_fn(|index| row[index % 3]);
        conclude(LINES.into_iter().find_map(|line| holder(&board, line)), rules, moves)
    });
    Mistake::new(wrong, Rules::CLASSIC, "in place of Pending").also(|report| {
        assert_eq!(report.counterexample.as_ref().unwrap().moves.len(), 1);
    })
}

fn the_board_is_kept_between_games() -> Mistake {
    let wrong = solution!(classic, |rules, moves, board| {
        *board = std::array::from_fn(|index| fill(moves)[index].or(board[index]));
        conclude(LINES.into_iter().find_map(|line| holder(&board, line)), rules, moves)
    });
    Mistake::new(wrong, Rules::CLASSIC, "state leaks between games")
}

fn three_is_written_in_place_of_n() -> Mistake {
    let wrong = solution!(square, |rules, moves| by_counters(
        rules,
        moves,
        |a, b| [a, b],
        |count| count.abs() == 3
    ));
    Mistake::new(wrong, Rules::new(10, 10, 10).unwrap(), "in place of Pending").also(|report| {
        // Built games on 10x10 run to 18 moves or more. Shrunk, one player's three marks are left.
        assert!(!report.exhaustive && report.counterexample.as_ref().unwrap().moves.len() <= 6);
    })
}

fn a_mask_overflows_32_bits() -> Mistake {
    Mistake::new(
        solution!(small, |rules, moves| by_masks(rules, moves, 32)),
        Rules::new(6, 6, 6).unwrap(),
        "in place of",
    )
}

fn a_mask_overflows_64_bits() -> Mistake {
    Mistake::new(
        solution!(small, |rules, moves| by_masks(rules, moves, 64)),
        Rules::new(9, 9, 9).unwrap(),
        "in place of",
    )
}

fn a_run_longer_than_k_does_not_win() -> Mistake {
    let wrong =
        solution!(small, |rules, moves| match Game::from_moves(rules, moves).unwrap().outcome() {
            tictactoe_judge::Outcome::Won(_, line) if line.cells().len() > rules.k() =>
                Verdict::Pending,
            outcome => outcome.into(),
        });
    Mistake::new(
        wrong,
        Rules::new(1, 20, 5).unwrap(),
        "every game tried that is won by a run longer than k, and no other",
    )
}

#[test]
fn a_panic_is_reported_with_its_shortest_game() {
    struct Panics;
    impl Judge for Panics {
        fn new(rules: Rules) -> Option<Self> {
            classic(rules).then_some(Self)
        }
        fn verdict(&self, moves: &[Move]) -> Verdict {
            assert!(moves.len() < 2, "{} moves", moves.len());
            Verdict::Pending
        }
    }
    let report = grade::<Panics>(Rules::CLASSIC).unwrap();
    assert_eq!(
        (report.status, report.games, report.failed, report.exhaustive),
        (Status::RuntimeError, 10, 1, false)
    );
    assert_eq!(report.counterexample.unwrap().moves, [Move::new(0, 0), Move::new(0, 1)]);
    assert_eq!(report.message.unwrap(), "It panicked: 2 moves");

    let unsupported = grade::<Panics>(Rules::new(2, 2, 2).unwrap()).unwrap_err();
    assert!(unsupported.to_string().ends_with("Panics` does not support 2x2, k = 2"));
}
