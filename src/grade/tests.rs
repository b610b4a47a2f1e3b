use std::collections::{BTreeMap, BTreeSet, HashSet};

use pretty_assertions::assert_eq;

use super::*;
use super::{Sample, TestSet};
use crate::cases::Case;
use crate::game::{Board, Direction, Game, Line, Move, Player, Rules, Verdict};

fn rules(rows: usize, cols: usize, k: usize) -> Rules {
    Rules::new(rows, cols, k).unwrap()
}

fn replayed(sample: Sample) -> Game {
    Game::from_moves(sample.rules, sample.moves).unwrap()
}

/// Grades a solution given as a function.
fn graded<E: TestSet>(tests: &E, solution: impl Fn(&E, usize) -> String) -> Report {
    let mut tally = Tally::new(tests);
    // Backwards, since answers may come in any order.
    for index in (0..tests.len()).rev() {
        tally.record(index, &solution(tests, index));
    }
    tally.finish(|tests, index| Some(solution(tests, index)))
}

/// The diagnosis of a solution that answers `wrong` where that gives something, and is else right.
fn diagnosis(games: &GameSet, wrong: impl Fn(Sample) -> Option<String>) -> String {
    let answer = |game: Sample| wrong(game).unwrap_or(game.verdict.to_string());
    graded(games, |games, index| answer(games.get(index))).diagnosis.unwrap()
}

/// The answer of an object that calls the move at `win` a win, and no other.
fn calling(game: Sample, win: Option<usize>) -> String {
    let number = |turn| if Player::after(turn) == game.first { "1" } else { "2" };
    ".".repeat(win.unwrap_or(game.moves.len())) + win.map_or("", number)
}

/// The index of the move that wins `game`.
fn winning(game: Sample) -> Option<usize> {
    game.verdict.winner().map(|_| game.moves.len() - 1)
}

#[test]
fn small_boards_get_every_game_and_large_ones_do_not() {
    let count = |rules| GameSet::every(rules).map(|games| games.len());
    // Nobody can fill a row of 1x4, so every order of up to four cells is a game.
    assert_eq!(count(rules(1, 4, 4)), Some(4 + 4 * 3 + 4 * 3 * 2 + 4 * 3 * 2));
    assert_eq!(count(rules(30, 30, 1)), Some(900));
    assert_eq!(count(rules(100, 100, 1)), None);
    assert_eq!([rules(3, 4, 3), rules(5, 5, 2), rules(1024, 1024, 1024)].map(count), [None; 3]);
}

#[test]
fn the_quick_set_has_each_position_once_and_the_cases_besides() {
    let games = GameSet::quick(&[]);
    let positions = HashSet::<String>::from_iter(
        games.iter().map(|game| replayed(game).to_string().replace(['(', ')', '[', ']', ' '], "")),
    );
    assert_eq!((games.len(), positions.len(), games.is_exhaustive()), (5_477, 5_477, false));

    let case = |rules, moves: &[[i32; 2]]| {
        Case::refereed(rules, &Vec::from_iter(moves.iter().copied().map(Move::from)))
    };
    let transposed = case(Rules::CLASSIC, &[[2, 2], [1, 1], [0, 0]]);
    let others = [
        case(Rules::CLASSIC, &[[0, 0]]),
        case(Rules::CLASSIC, &[]),
        case(Rules::CLASSIC, &[[3, 3]]),
        case(rules(4, 4, 4), &[[3, 3]]),
        case(rules(4, 4, 4), &[[3, 2]]),
    ];
    assert_eq!(
        GameSet::quick(&[&others[..], &[transposed.clone(), transposed]].concat()).len(),
        5_478
    );
}

#[test]
#[ignore = "slow: many games on large boards"]
fn a_sample_has_wins_in_each_direction_long_runs_and_a_draw() {
    for rules in [rules(40, 42, 20), rules(45, 50, 3), rules(51, 47, 4)] {
        let games = GameSet::sampled(rules, 1);
        let played = Vec::from_iter(games.iter().map(replayed));
        assert!(games.iter().zip(&played).all(|(sample, game)| sample.verdict == game.verdict()));
        let wins = played.iter().filter_map(|game| {
            let line = game.line()?;
            Some((game.verdict(), line.direction(), line.cells().len() > rules.k()))
        });
        assert_eq!(BTreeSet::from_iter(wins).len(), 2 * 4 * 2);
        assert!(played.iter().any(|game| game.verdict() == Verdict::Draw), "{rules}");
        let all = HashSet::<&[Move]>::from_iter(games.iter().map(|game| game.moves));
        assert_eq!(all.len(), games.len());
        let mut won = games.iter().filter(|game| game.verdict.winner().is_some());
        assert!(won.all(|game| all.contains(&game.moves[..game.moves.len() - 1])));
    }
}

#[test]
#[ignore = "slow: many games on large boards"]
fn a_sample_has_shapes_that_wrap_round_the_edge() {
    let rules = rules(200, 200, 8);
    let games = GameSet::sampled(rules, 1);
    let shapes =
        BTreeSet::from_iter(games.iter().filter(|game| game.verdict == Verdict::Pending).map(
            |game| BTreeSet::from_iter(game.moves.iter().step_by(2).map(|&cell| rules.index(cell))),
        ));
    for (start, stride) in [(199, 1), (199, 201), (0, 199)] {
        assert!(shapes.contains(&(start..).step_by(stride).take(8).collect()), "{stride}");
    }
}

#[test]
fn a_sample_has_random_games_too() {
    // A built game on this board ends by move 8, or fills it. Random play lasts in between.
    let games = GameSet::sampled(rules(100, 100, 3), 1);
    assert!(games.iter().filter(|game| (20..9000).contains(&game.moves.len())).count() > 200);
}

#[test]
fn a_seed_repeats_its_sample() {
    let [one, same, other] = [1, 1, 2].map(|seed| GameSet::short(rules(9, 9, 9), seed));
    assert!(one.iter().eq(same.iter()) && one.iter().ne(other.iter()));
}

#[test]
fn the_games_of_348_make_every_move_on_3x3_and_win_in_every_way_on_larger_boards() {
    let MoveTests(games) = MoveTests::full(1);
    let (mut moves, mut wins) = (HashSet::new(), BTreeMap::<_, BTreeSet<_>>::new());
    for sample in games.iter() {
        let (mut game, n) = (Game::new(sample.rules), sample.rules.k());
        for &cell in sample.moves {
            if n == 3 {
                moves.insert((Board::from(&game), cell, sample.first));
            }
            game.play(cell).unwrap();
        }
        let is_player_1 = sample.verdict.winner() == Some(sample.first);
        wins.entry(n).or_default().extend(game.line().map(|line| (line, is_player_1)));
    }
    // With 0 to 8 marks there are 1, 9, 72, 252, 756, 1,140, 1,372, 696 and 222 unfinished positions.
    let positions = [1, 9, 72, 252, 756, 1_140, 1_372, 696, 222].into_iter().zip((1..=9).rev());
    assert_eq!(moves.len(), 2 * positions.map(|(count, free)| count * free).sum::<usize>());
    for n in (2..=10).chain([31, 32, 33, 63, 64, 65, 100]) {
        assert_eq!(wins[&n].len(), (2 * n + 2) * 2, "n = {n}");
    }
}

#[test]
fn an_object_that_panics_is_stopped_at_that_call() {
    struct Narrow(crate::TicTacToe);
    impl MoveJudge for Narrow {
        fn new(n: usize) -> Self {
            Self(crate::TicTacToe::new(n))
        }

        fn make_move(&mut self, row: usize, col: usize, player: u8) -> u8 {
            assert!(col < 2, "too wide");
            self.0.make_move(row, col, player)
        }
    }
    let report = grade_moves::<Narrow>();
    let found = report.counterexample.unwrap();
    assert_eq!((report.status, found.rules.k()), (Status::RuntimeError, 3));
    assert_eq!(found.moves.iter().position(|cell| cell.col == 2), Some(found.moves.len() - 1));
}

#[test]
fn a_348_counterexample_has_the_smallest_n_and_stops_at_the_wrong_call() {
    // Three marks of one player in a row of the board count as a win, whatever n is.
    let report = graded(&MoveTests::full(1), |calls, index| {
        let game = calls.0.get(index);
        let third = (0..game.moves.len()).find(|&turn| {
            game.moves[..=turn]
                .iter()
                .rev()
                .step_by(2)
                .filter(|cell| cell.row == game.moves[turn].row)
                .count()
                == 3
        });
        calling(game, third.or(winning(game)))
    });
    let found = report.counterexample.as_ref().unwrap();
    assert_eq!((found.rules.k(), found.moves.len(), found.expected), (4, 5, "0"));
    assert!(report.to_string().contains("not exhaustive\nShortest: n = 4, [["), "{report}");
    assert!(report.diagnosis.unwrap().contains("right on every game tried with n up to 3."));
}

#[test]
#[ignore = "slow: many games on large boards"]
fn a_348_diagnosis_speaks_of_sizes_and_numbered_players() {
    let calls = MoveTests::full(1);
    let pattern = |fails: fn(Sample) -> bool| {
        let text = graded(&calls, |calls, index| {
            let game = calls.0.get(index);
            calling(game, winning(game).filter(|_| !fails(game)))
        });
        let text = text.diagnosis.unwrap();
        text.strip_prefix("it fails every game tried that ")
            .expect(&text)
            .split_once(", and no other")
            .unwrap()
            .0
            .to_owned()
    };
    assert_eq!(pattern(|game| game.rules.k() >= 32), "is won and has n of 32 or more");
    assert_eq!(pattern(|game| game.rules.k() == 32), "is won and has n = 32");
    assert_eq!(pattern(|game| game.rules.k() != 3), "is won and has n other than 3");
    assert_eq!(pattern(|game| game.rules.k() % 2 == 1), "is won and has an odd n");
    assert_eq!(pattern(|game| game.first == Player::B), "is won and is started by player 2");
    assert_eq!(pattern(|game| game.verdict.winner() != Some(game.first)), "is won by player 2");
}

#[test]
fn a_diagnosis_names_what_the_failures_share() {
    let games = GameSet::quick(&[]);
    let says = |words: &str, fails: &dyn Fn(&Game) -> bool| {
        let text = diagnosis(&games, |game| fails(&replayed(game)).then(|| "?".into()));
        assert!(text.starts_with(words), "{text}");
    };
    let only = |direction| {
        move |game: &Game| {
            game.line().is_some() && game.lines().all(|line| line.direction() == direction)
        }
    };
    says("it fails every game tried.", &|_| true);
    says("it fails every game tried that is finished,", &|game| game.to_move().is_none());
    says("it fails every game tried that is drawn,", &|game| game.verdict() == Verdict::Draw);
    says("it fails every game tried that is unfinished and stops at move 8,", &|game| {
        game.to_move().is_some() && game.moves().len() == 8
    });
    says("it fails every game tried that is won on a row alone,", &only(Direction::Row));
    says("it fails every game tried that is won on a column alone,", &only(Direction::Column));
    says("it fails every game tried that is won on several lines at once,", &|game| {
        game.lines().count() == 2
    });
    says("it fails every game tried that is won on row 1,", &|game| {
        game.lines().any(|line| line.to_string() == "row 1")
    });
    says("it fails every game tried that ends with the move [1,1],", &|game| {
        game.moves().ends_with(&[Move::new(1, 1)])
    });
    says("it fails every game tried that leaves [2,2] empty,", &|game| {
        game.owner(Move::new(2, 2)).is_none()
    });
    says(
        "every failing game stops at move 1; it fails 3 of the 9 such games",
        &|game| matches!(game.moves(), [cell] if cell.row == cell.col),
    );
    says(
        "it fails every game tried that leaves [0,0] empty, leaves [0,1] empty and leaves [1,2] empty,",
        &|game| [[0, 0], [0, 1], [1, 2]].into_iter().all(|cell| game.owner(cell.into()).is_none()),
    );
    says("it fails every game tried that A does not win,", &|game| game.verdict() != Verdict::A);
    says(
        "it fails every game tried that is won on a row or a column alone, after one that starts",
        &|game| {
            let start = |line: Line, at| line.direction().walk(Move::new(at, at), -at);
            let is_missed = |line: Line| {
                let place = line.start().row + line.start().col;
                line.direction() <= Direction::Column
                    && (0..place).any(|at| game.owner(start(line, at)).is_none())
            };
            game.line().is_some() && game.lines().all(is_missed)
        },
    );
    says("no winner, line, length", &|game| [1, 9].contains(&game.moves().len()));
}

#[test]
fn wrong_labels_are_named_and_counted() {
    let games = GameSet::quick(&[]);
    // Of the final positions, A wins 626, B wins 316, and 16 are drawn.
    let relabel = |labels: [&'static str; 4]| {
        diagnosis(&games, |game| Some(labels[game.verdict as usize].into()))
    };
    assert!(relabel(["A", "B", "draw", "Pending"]).ends_with(
        "It answers `draw` in place of Draw. `draw` is a wrong label: the only answers are exactly A, B, Draw and Pending."
    ));
    assert!(relabel(["A", "B", "", "Pending"]).contains(r#"It answers "" in place of Draw."#));
    assert!(relabel(["X", "O", "Draw", "Pending"]).contains(
        "It answers `X` in place of A (626 games) and `O` in place of B (316 games). `O` and `X` are wrong labels"
    ));
    assert!(relabel(["B", "A", "Pending", "Draw"]).ends_with(
        "It most often answers Draw in place of Pending (4,519 games), B in place of A (626 games) and A in place of B (316 games)."
    ));
    // With a new label for each game, there are too many to count.
    assert!(!diagnosis(&games, |game| Some(Move::list(game.moves))).contains("in place of"));
}

#[test]
fn a_headline_says_whether_the_run_was_exhaustive() {
    let right = |games: &GameSet, index| games.get(index).verdict.to_string();
    assert_eq!(
        graded(&GameSet::every(rules(2, 2, 2)).unwrap(), right).to_string(),
        "Accepted: all 40 games\n"
    );
    assert_eq!(
        graded(&GameSet::quick(&[]), right).to_string(),
        "Accepted: 5,477 games, not exhaustive\n"
    );
    assert_eq!(
        Report { message: Some("\x1b[2J".into()), ..Report::new(Status::CompileError) }.to_string(),
        "Compile error\n\\u{1b}[2J\n"
    );
}

#[test]
fn a_run_that_is_cut_short_counts_and_shows_the_game_that_ended_it() {
    let games = GameSet::every(rules(2, 2, 2)).unwrap();
    let mut tally = Tally::new(&games);
    for (index, answer) in ["Pending", "A", "B"].into_iter().enumerate() {
        tally.record(index, answer);
    }
    let report = tally.abort(Status::TimeLimit, (3, 1), "It hung.".into(), None);
    assert_eq!((report.games, report.failed, report.exhaustive), (4, 3, false));
    assert_eq!(report.counterexample.as_ref().unwrap().moves, [Move::new(1, 1)]);
    let text = report.to_string();
    assert!(text.starts_with("Time limit exceeded\nGame: [[1,1]]\n"), "{text}");
    assert!(text.ends_with("expected Pending\nIt hung.\n"), "{text}");
    assert_eq!(serde_json::json!(report.status), "TLE");
}

#[test]
fn a_game_that_passes_alone_is_a_leak_and_a_set_with_no_answers_is_skipped() {
    let games = GameSet::every(rules(1, 1, 1)).unwrap();
    assert_eq!(Tally::new(&games).finish(|_, _| None).status, Status::Skipped);
    let mut tally = Tally::new(&games);
    tally.record(0, "");
    let text = tally.finish(|_, _| Some("A".into())).to_string();
    assert!(text.starts_with("Wrong answer: 1 of 1 game\n"), "{text}");
    assert!(text.contains("got an empty answer") && text.contains("state leaks"), "{text}");
}

#[test]
fn a_stray_carriage_return_can_be_seen() {
    let report = graded(&GameSet::every(rules(1, 1, 1)).unwrap(), |_, _| "A\r".into());
    assert!(report.to_string().contains("expected A, got A\\r\n"), "{report}");
}
