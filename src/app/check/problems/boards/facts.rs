//! Saying which boards fail: by how they stand, and then by what else they share.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;

use super::{BoardTests, Standing};
use crate::game::{Board, Direction, Line, Player, Unreachable, Verdict};
use crate::grade::{Fact, Mistakes, Pattern};
use crate::support::text::{counted, grouped, listed};

/// More kinds of board than this no longer explain anything.
const MOST_KINDS: usize = 3;

pub(super) fn explain(tests: &BoardTests, mistakes: &Mistakes) -> String {
    let standings = &tests.standings;
    let mut kinds = BTreeMap::<_, usize>::new();
    for (index, _, got) in mistakes.iter() {
        let verb = match (tests.problem.labels, got) {
            ([yes, _], Some(got)) if got == *yes => "accepts",
            ([_, no], Some(got)) if got == *no => "rejects",
            _ => "fails",
        };
        *kinds.entry((standings[index], verb)).or_default() += 1;
    }
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|&(_, failed)| Reverse(failed));

    let all = |kind| standings.iter().filter(|&&standing| standing == kind).count();
    let mut last_verb = "";
    let phrases = kinds.iter().take(MOST_KINDS).map(|&((kind, verb), failed)| {
        let of = if failed == all(kind) { "all".to_owned() } else { grouped(failed) + " of" };
        let is_new = mem::replace(&mut last_verb, verb) != verb;
        let lead = if is_new { format!("{verb} boards ") } else { String::new() };
        format!("{lead}where {} ({of} {})", words(kind, tests.first), grouped(all(kind)))
    });
    let most = if kinds.len() > MOST_KINDS { "most often " } else { "" };
    let sentence = format!("it {most}{}.", listed(phrases));
    if kinds.iter().all(|&((kind, _), failed)| failed == all(kind)) {
        return sentence;
    }

    // Some boards of these kinds pass, so look for what sets the rest apart from them.
    let mut failing = mistakes.indices().map(|index| &tests.boards[index]).peekable();
    let mut shared = failing.peek().map(|first| facts_of(first)).unwrap_or_default();
    failing.for_each(|board| shared.retain(|fact| (fact.holds)(board)));
    let alike = tests.boards.iter().zip(standings);
    let alike = alike.filter(|&(_, standing)| kinds.iter().any(|((kind, _), _)| kind == standing));
    match Pattern::find(&shared, mistakes.len(), |look| alike.for_each(|(board, _)| look(board)))
        .sentence(tests)
    {
        Some(pattern) => format!("{sentence} Among those, {pattern}"),
        None => sentence,
    }
}

/// The end of "boards where…", in a problem where `first` starts.
fn words(standing: Standing, first: Player) -> String {
    let marks = [first.mark(), first.other().mark()];
    let [starter, other] = marks;
    match standing {
        Ok(Verdict::A) => format!("{starter} has just won"),
        Ok(Verdict::B) => format!("{other} has just won"),
        Ok(Verdict::Draw) => "the game is drawn".to_owned(),
        Ok(Verdict::Pending) => "the game is not over".to_owned(),
        Err(Unreachable::TooManyO) => format!("{other} has more marks than {starter}"),
        Err(Unreachable::TooManyX) => format!("{starter} is ahead by two marks or more"),
        Err(Unreachable::BothWon) => "both have a line".to_owned(),
        Err(Unreachable::PlayedOn(winner) | Unreachable::WonTwice(winner)) => {
            format!("play went on after {} had won", marks[winner as usize])
        }
    }
}

/// The facts that might be true of `model` and of other boards, plainest first.
pub(in super::super) fn facts_of(model: &Board) -> Vec<Fact<Board>> {
    fn lines(board: &Board) -> impl Iterator<Item = Line> {
        board.lines(Player::A).chain(board.lines(Player::B))
    }
    let marks = |board: &Board| board.count(Player::A) + board.count(Player::B);

    let mut facts = vec![
        Fact::new("has a line", |board| lines(board).count() > 0),
        Fact::new("has no line", |board| lines(board).count() == 0),
        Fact::new("has several lines", |board| lines(board).count() > 1),
        Fact::new("is full", move |board| marks(board) == 9),
    ];
    for line in lines(model) {
        facts.extend([
            Fact::new(format!("has a line on {line} alone"), move |board| lines(board).eq([line])),
            Fact::new(format!("has a line on {line}"), move |board| {
                lines(board).any(|own| own == line)
            }),
        ]);
    }
    let ways = [("a row", Direction::Row), ("a column", Direction::Column)];
    facts.extend(ways.map(|(way, direction)| {
        Fact::new(format!("has a line on {way}"), move |board| {
            lines(board).any(|line| line.direction() == direction)
        })
    }));
    facts.extend(ways.map(|(way, direction)| {
        Fact::new(format!("has no line on {way}"), move |board| {
            lines(board).all(|line| line.direction() != direction)
        })
    }));
    facts.push(Fact::new("has a line on a diagonal", |board| {
        lines(board).any(|line| line.direction() >= Direction::Diagonal)
    }));
    let count = marks(model);
    facts.push(Fact::new(format!("has {}", counted(count, "mark")), move |board| {
        marks(board) == count
    }));
    facts.push(Fact::new("has a row, a column or a diagonal that is empty", |board: &Board| {
        board.rules().lines().any(|line| line.cells().all(|cell| board.owner(cell).is_none()))
    }));
    facts.extend(model.rules().cells().map(|cell| {
        Fact::new(format!("leaves {cell} empty"), move |board: &Board| board.owner(cell).is_none())
    }));
    facts
}
