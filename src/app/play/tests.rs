//! The bots and the tactics, against brute force that uses only the referee.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use rand::prelude::*;

use super::bot::shortlist;
use super::*;
use crate::game::{Player, Rules, Verdict};
use crate::solver::Solver;

const AMPLE: Duration = Duration::from_secs(600);

fn solver() -> Solver {
    Solver::new(1 << 24)
}

/// The game after these squares, numbered from 1.
fn game(rules: Rules, squares: &[usize]) -> Game {
    let moves = Vec::from_iter(squares.iter().map(|square| rules.cell(square - 1)));
    Game::from_moves(rules, &moves).unwrap()
}

fn position(game: &Game) -> Vec<Option<Player>> {
    game.rules().cells().map(|cell| game.owner(cell)).collect()
}

/// Plain minimax. A score is A's: above 0 for a win, and further from 0 the sooner it comes.
#[derive(Default)]
struct ScoreMinimax(HashMap<Vec<Option<Player>>, i32>);

impl ScoreMinimax {
    fn score(&mut self, game: &Game) -> i32 {
        if let Some(&score) = self.0.get(&position(game)) {
            return score;
        }
        let scores = game.legal_moves().map(|cell| self.score(&after(game, cell)));
        let score = match (game.to_move(), game.verdict()) {
            (Some(Player::A), _) => scores.max().unwrap(),
            (Some(Player::B), _) => scores.min().unwrap(),
            (None, Verdict::A) => 100 - game.moves().len() as i32,
            (None, Verdict::B) => game.moves().len() as i32 - 100,
            (None, _) => 0,
        };
        self.0.insert(position(game), score);
        score
    }

    /// The number of moves in `game` that make its result worse.
    fn mistakes(&mut self, game: &Game) -> usize {
        let result = self.score(game).signum();
        game.legal_moves().filter(|&cell| self.score(&after(game, cell)).signum() != result).count()
    }
}

/// Every 3x3 position that can arise when `moves` gives the moves to try.
fn reachable(mut moves: impl FnMut(&Game) -> Vec<Move>) -> Vec<Game> {
    let (mut seen, mut found) = (HashSet::new(), Vec::new());
    let mut pending = vec![Game::new(Rules::CLASSIC)];
    while let Some(game) = pending.pop() {
        if seen.insert(position(&game)) {
            if game.to_move().is_some() {
                pending.extend(moves(&game).into_iter().map(|cell| after(&game, cell)));
            }
            found.push(game);
        }
    }
    found
}

/// The verdicts that `bot` can meet, over all of its own choices and all of the opponent's.
fn verdicts(level: Level, bot: Player) -> HashSet<Verdict> {
    let mut solver = solver();
    let games = reachable(|game| match game.to_move() == Some(bot) {
        true => shortlist(&mut solver, game, level, Clock::start(AMPLE)).0,
        false => game.legal_moves().collect(),
    });
    games.iter().map(Game::verdict).collect()
}

#[test]
fn perfect_never_loses_against_any_sequence_of_moves_going_first_or_second() {
    for bot in [Player::A, Player::B] {
        let expected = HashSet::from([bot.into(), Verdict::Draw, Verdict::Pending]);
        assert_eq!(verdicts(Level::Perfect, bot), expected);
    }
}

#[test]
fn easy_and_medium_can_be_beaten_going_first_or_second() {
    for level in [Level::Easy, Level::Medium] {
        for bot in [Player::A, Player::B] {
            assert!(verdicts(level, bot).contains(&bot.other().into()), "{level:?} as {bot}");
        }
    }
}

#[test]
fn in_every_position_perfect_keeps_the_result_wins_fastest_and_sets_most_traps() {
    let (mut solver, mut minimax) = (solver(), ScoreMinimax::default());
    let games = reachable(|game| game.legal_moves().collect());
    assert_eq!(games.len(), 5478);
    for game in games.iter().filter(|game| game.to_move().is_some()) {
        let score = minimax.score(game);
        let nexts = game.legal_moves().map(|cell| after(game, cell));
        let equals = Vec::from_iter(nexts.filter(|next| minimax.score(next) == score));
        let most = equals.iter().map(|next| minimax.mistakes(next)).max().unwrap();

        let (cells, perfect) = shortlist(&mut solver, game, Level::Perfect, Clock::start(AMPLE));
        assert!(perfect && !cells.is_empty(), "\n{game}");
        for next in cells.into_iter().map(|cell| after(game, cell)) {
            assert_eq!((minimax.score(&next), minimax.mistakes(&next)), (score, most), "\n{next}");
        }
    }
}

#[test]
fn wins_and_forks_are_those_that_the_referee_finds_by_trying_every_cell() {
    let wins = |game: &Game, player: Player| {
        let completes = |&cell: &Move| {
            let mut game = game.clone();
            game.play_as(player, cell).unwrap();
            game.line().is_some()
        };
        Vec::from_iter(game.legal_moves().filter(completes))
    };
    let (mut rng, mut forks_seen) = (StdRng::seed_from_u64(1), 0);
    for _ in 0..150 {
        let (rows, cols) = (rng.random_range(1..=6), rng.random_range(1..=6));
        let rules = Rules::new(rows, cols, rng.random_range(1..=rows.max(cols))).unwrap();
        let mut game = Game::new(rules);
        while let Some(player) = game.to_move() {
            let tactics = Tactics::of(&game);
            assert_eq!(tactics.own.wins, wins(&game, player), "{rules}\n{game}");
            assert_eq!(tactics.theirs.wins, wins(&game, player.other()), "{rules}\n{game}");
            if tactics.own.wins.is_empty() {
                let forks = game.legal_moves().filter(|&cell| {
                    let next = after(&game, cell);
                    wins(&next, player).len() > 1 && wins(&next, player.other()).is_empty()
                });
                assert_eq!(tactics.forks(), Vec::from_iter(forks), "{rules}\n{game}");
                forks_seen += tactics.forks().len();
            }
            game.play(game.legal_moves().choose(&mut rng).unwrap()).unwrap();
        }
    }
    assert!(forks_seen > 100);
}

#[test]
fn a_move_has_the_reasons_that_a_person_would_give() {
    use Reason::*;
    let cases: [(&[usize], usize, &[Reason]); 7] = [
        (&[1, 4, 2, 5], 3, &[Wins]),
        (&[1, 5, 2], 3, &[Blocks, Threatens]),
        (&[1, 5, 9, 3], 7, &[Blocks, Forks]),
        (&[1, 5, 9], 2, &[StopsFork, Threatens]),
        // X must block at 7, and that is the fork.
        (&[1, 5, 9], 3, &[Threatens]),
        // Two threats count for nothing while O can win first.
        (&[1, 5, 9, 2], 7, &[]),
        (&[], 5, &[]),
    ];
    for (squares, square, reasons) in cases {
        let game = game(Rules::CLASSIC, squares);
        let cell = Rules::CLASSIC.cell(square - 1);
        assert_eq!(Tactics::of(&game).reasons(cell), reasons, "{square} after {squares:?}");
    }
}

#[test]
fn on_a_board_too_large_to_solve_perfect_wins_blocks_forks_and_admits_its_guesses() {
    let rules = Rules::new(100, 100, 5).unwrap();
    let reply = |squares: &[usize]| {
        let (game, mut rng) = (game(rules, squares), StdRng::seed_from_u64(1));
        let choice = choose(&mut solver(), &game, Level::Perfect, AMPLE, &mut rng).unwrap();
        (rules.square(choice.cell), choice.perfect)
    };
    assert_eq!(reply(&[1, 901, 2, 902, 3, 903, 4, 904]), (5, true));
    assert_eq!(reply(&[1, 901, 2, 902, 3, 903, 4]), (5, true));
    let open_three = [550, 1, 551, 100, 552, 9901];
    assert!(matches!(reply(&open_three), (549 | 553, true)));
    assert!(matches!(reply(&open_three[..5]), (549 | 553, false)));
    assert!(matches!(reply(&[]), (4950 | 4951 | 5050 | 5051, false)));
}

#[test]
fn on_a_gomoku_board_each_level_beats_the_one_below() {
    let (mut solver, mut rng) = (solver(), StdRng::seed_from_u64(1));
    for levels in [[Level::Easy, Level::Medium], [Level::Medium, Level::Perfect]] {
        let mut game = Game::new(Rules::new(15, 15, 5).unwrap());
        while let Some(player) = game.to_move() {
            let choice = choose(&mut solver, &game, levels[player as usize], AMPLE, &mut rng);
            game.play(choice.unwrap().cell).unwrap();
        }
        assert_eq!(game.verdict(), Verdict::B, "{levels:?}\n{game}");
    }
}

fn tips(rules: Rules, squares: &[usize]) -> String {
    let name = |cell| rules.square(cell).to_string();
    Coach::new(&mut solver(), AMPLE, &name).tips(&game(rules, squares), 1).join(" ")
}

#[test]
fn tips_say_what_threatens_and_why_a_move_lost() {
    let tips = |squares| tips(Rules::CLASSIC, squares);
    assert_eq!(tips(&[1, 5]), "");
    assert_eq!(tips(&[1, 5, 2]), "X threatens to win at 3.");
    assert_eq!(tips(&[1, 5, 9]), "X threatens a fork at 3 and 7.");
    assert_eq!(tips(&[1, 5, 9, 3, 7]), "X threatens to win at 4 and 8, and O can block only one.");
    assert_eq!(
        tips(&[1, 5, 2, 9]),
        "Move 4, O at 9, turned a draw into a loss: it left X a win at 3. Better was 3. \
         X can win at 3."
    );
    assert_eq!(
        tips(&[1, 5, 9, 3]),
        "Move 4, O at 3, turned a draw into a loss: it left X a fork at 7. \
         Better were 2, 4, 6 and 8. O threatens to win at 7."
    );
    assert_eq!(
        tips(&[1, 2]),
        "Move 2, O at 2, turned a draw into a loss: it let X force a fork \
         (X at 4, O at 7, X at 5). Better was 5."
    );
}

#[test]
fn after_the_game_tips_say_where_it_was_decided() {
    let tips = |squares| tips(Rules::CLASSIC, squares);
    assert_eq!(tips(&[1, 5, 9, 2, 8, 7, 3, 6, 4]), "Nobody went wrong: it was a draw all along.");
    assert!(tips(&[1, 2, 4, 7, 5, 6, 9]).starts_with("The game was decided at move 2. Move 2, O"));
    assert_eq!(
        tips(&[1, 4, 2, 5, 9, 6]),
        "The game was decided at move 5. Move 5, X at 9, turned a win into a loss: it missed a \
         win at 3. Better was 3. The result had already changed at move 2."
    );
}

#[test]
fn on_a_board_too_large_to_solve_tips_claim_only_what_threats_prove() {
    let tips = |squares| tips(Rules::new(20, 20, 5).unwrap(), squares);
    let moves = [110, 1, 111, 20, 112, 381, 113, 109, 114];
    assert_eq!(
        tips(&moves[..6]),
        "Move 6, O at 381, left X a fork at 109 and 113. X can make a fork at 109 and 113."
    );
    assert_eq!(
        tips(&moves),
        "Move 6, O at 381, left X a fork at 109 and 113. Which move decided the game is not known: \
         up to move 6, it is too hard to solve in time."
    );
}

#[test]
fn on_a_board_too_large_to_solve_tips_name_the_only_block() {
    let tips = |squares| tips(Rules::new(20, 20, 5).unwrap(), squares);
    let closed_four = tips(&[110, 109, 111, 1, 112, 20, 113, 381, 114]);
    assert!(
        closed_four.starts_with("Move 8, O at 381, left X a win at 114. The only block was 114."),
        "{closed_four}"
    );
    // Two open threes, one in a row and one in a column, have only the end at 113 in common.
    let two_threes = tips(&[110, 1, 111, 20, 112, 381, 133, 400, 153, 5, 173, 15, 109, 108, 113]);
    assert!(two_threes.contains("The only block was 113."), "{two_threes}");
}
