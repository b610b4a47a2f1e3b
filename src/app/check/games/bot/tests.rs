use std::convert::Infallible;

use pretty_assertions::assert_eq;
use serde_json::json;

use super::perfect::{after, winning_moves};
use super::*;
use crate::game::Rules;
use crate::grade::Status;

fn survey(side: Option<Player>, bot: impl Fn(&Game) -> Vec<BotMove>) -> Survey {
    let record = Record::of_boards(side, &mut MovesByBoard::new(), |games, answers| {
        for &game in games {
            let old = answers.insert(game.into(), bot(game).into_iter().collect());
            assert_eq!(old, None, "no board is asked about twice");
        }
        Ok::<(), Infallible>(())
    });
    record.unwrap().survey()
}

fn cell(square: usize) -> Move {
    Rules::CLASSIC.cell(square - 1)
}

fn own_squares(game: &Game) -> String {
    squares(&last_movers(game))
}

fn perfect(game: &Game) -> Vec<BotMove> {
    vec![BotMove::Move([winning_moves(game), best_moves(game)].concat()[0])]
}

/// It wins, else blocks, else takes the centre, a corner, then a side.
fn greedy(game: &Game) -> Vec<BotMove> {
    let own = game.to_move().unwrap();
    let completes = |player| {
        game.legal_moves().find(|&cell| {
            let mut next = game.clone();
            next.play_as(player, cell).is_ok() && next.line().is_some()
        })
    };
    let liked =
        [5, 1, 3, 7, 9, 2, 4, 6, 8].map(cell).into_iter().find(|&at| game.owner(at).is_none());
    vec![BotMove::Move(completes(own).or(completes(own.other())).or(liked).unwrap())]
}

#[test]
fn the_greedy_bot_has_its_known_results() {
    let survey = survey(None, greedy);
    let json = json!(survey.result());
    let first = json!({"won": 80, "drawn": 14, "lost": 0});
    let second = json!({"won": 350, "drawn": 127, "lost": 12});
    assert_eq!(json["play"], json!({"first": first, "second": second}));
    // Against a corner and a far side, it takes the corner that forces X to block with a fork.
    let moves = json!([[0, 0], [1, 1], [2, 1], [0, 2], [2, 0], [1, 0], [2, 2]]);
    assert_eq!(json["loss"], json!({"moves": moves, "blunder": 4}));
    assert_eq!((survey.status(), survey.is_unbeatable()), (Status::WrongAnswer, Some(false)));
    assert_eq!(survey.headline(), "Beaten: it loses 12 of 583 games");
    let details = survey.details(own_squares);
    assert!(details.contains("Square 4, 6, 7 or 9 would have held.\nTo see it, 1, 8, 7, 9."));
}

#[test]
fn a_side_that_is_not_played_is_null() {
    let survey = survey(Some(Player::A), greedy);
    assert_eq!(json!(survey.result())["play"]["second"], json!(null));
    assert_eq!(survey.headline(), "Unbeatable: it loses none of its 94 games");
}

/// A bot that may play anything reaches every game: OEIS A061526 to A061529.
#[test]
#[ignore = "slow"]
fn every_reply_that_was_seen_is_followed() {
    let survey = survey(Some(Player::A), |game| game.legal_moves().map(BotMove::Move).collect());
    let first = json!({"won": 131_184, "drawn": 46_080, "lost": 77_904});
    assert_eq!(json!(survey.result())["play"]["first"], first);
}

#[test]
fn a_bot_that_moves_at_random_is_never_called_unbeatable() {
    let survey = survey(Some(Player::A), |game| match game.moves() {
        [] => [1, 5].map(cell).map(BotMove::Move).into(),
        _ => perfect(game),
    });
    assert_eq!((survey.status(), survey.is_unbeatable()), (Status::Accepted, None));
    assert!(survey.headline().starts_with("No loss found") && !survey.is_exhaustive());
}

#[test]
fn a_foul_ends_its_game_and_the_proof() {
    let except = |reply: BotMove| {
        survey(Some(Player::B), |game| match game.moves() == [cell(5)] {
            true => vec![reply.clone()],
            false => perfect(game),
        })
    };
    let centre = after(&Game::new(Rules::CLASSIC), cell(5));
    let foul = except(BotMove::refereed(&centre, cell(5)));
    assert_eq!((foul.status(), foul.is_unbeatable()), (Status::WrongAnswer, None));
    assert!(
        foul.details(own_squares).ends_with("it plays square 5, which is taken.\nTo see it, 5.")
    );
}

#[test]
fn a_game_that_a_fault_cuts_short_ends_the_proof() {
    let mut record =
        Record::of_boards(Some(Player::B), &mut MovesByBoard::new(), |games, answers| {
            answers.extend(
                games.iter().map(|&game| (game.into(), perfect(game).into_iter().collect())),
            );
            Ok::<(), Infallible>(())
        })
        .unwrap();
    assert_eq!(record.survey().is_unbeatable(), Some(true));
    record.end_early(Player::B, &[cell(5)], EarlyEnd::Fault);
    assert_eq!(record.survey().is_unbeatable(), None);
    assert!(record.survey().headline().starts_with("No loss found"));
}

#[test]
fn a_win_in_one_move_that_is_passed_up_is_the_first_note() {
    // With squares 1 and 4 it has a line at 7, and it takes the centre instead.
    let survey = survey(Some(Player::A), |game| match game.moves() {
        [] => vec![BotMove::Move(cell(1))],
        moves if moves == [1, 2].map(cell) => vec![BotMove::Move(cell(4))],
        _ if Board::from(game).rows(['X', 'O', '.']) == ["XOO", "X..", "..."] => {
            vec![BotMove::Move(cell(5))]
        }
        _ => perfect(game),
    });
    let note = "It passes up a win in one move on 1 board. To see it, 2, 3. It then plays 5, \
                where 7 wins at once.";
    assert_eq!(survey.notes(own_squares)[0], note);
}

#[test]
fn a_slipped_win_is_only_a_note() {
    assert_eq!(survey(None, perfect).notes(own_squares), [""; 0]);
    // After a corner and the side next to it, the centre wins, and the far corner too is safe.
    let survey = survey(Some(Player::A), |game| match game.moves() == [cell(1), cell(2)] {
        true => vec![BotMove::Move(cell(9))],
        false => perfect(game),
    });
    assert_eq!((survey.status(), survey.is_unbeatable()), (Status::Accepted, Some(true)));
    let note = "It lets a forced win slip on 1 board. After squares 1, 2 it plays 9, where 4, 5 or 7 wins.";
    assert_eq!(survey.notes(own_squares), [note]);
}

#[test]
fn a_fault_in_one_run_hides_no_game_of_another() {
    let mut record = Record { sides: [Player::B].into(), ..Record::default() };
    record.end_early(Player::B, &[cell(1)], EarlyEnd::Fault);
    record.add(&[cell(1)], BotMove::Move(cell(4)));
    record.add(&[1, 4, 2].map(cell), BotMove::Move(cell(5)));
    let survey = record.survey();
    assert_eq!((survey.games(), survey.losses.len()), (2, 1));
}
