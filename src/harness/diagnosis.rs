//! Saying what a solution's failures share. Every claim is a count over the games that were run.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter::successors;

use super::facts::Fact;
use super::set::{GameSet, Problem, Sample};
use super::tally::Failure;
use crate::game::Game;
use crate::text::{counted, grouped, listed};

/// More than this many facts, or kinds of wrong answer, no longer explain anything.
const MOST_ITEMS: usize = 3;

/// Which games fail, and what the solution answers in them. There must be a failure.
pub(super) fn diagnose(games: &GameSet, failures: &[Failure], labels: &[String]) -> String {
    [
        Some(pattern(games, failures)),
        smaller_boards(games, failures),
        confusions(games, failures, labels),
        bad_labels(games.problem(), labels),
    ]
    .into_iter()
    .flatten()
    .collect::<Vec<_>>()
    .join(" ")
}

fn pattern(games: &GameSet, failures: &[Failure]) -> String {
    let mut failing = Vec::from_iter(failures.iter().map(|failure| failure.game as usize));
    failing.sort_unstable();
    let mut shared: Option<Vec<Fact>> = None;
    replay(failing.iter().map(|&index| games.get(index)), |game, sample| {
        shared
            .get_or_insert_with(|| Fact::of(game, sample.first))
            .retain(|fact| fact.holds(game, sample.first));
    });
    let (facts, matching) = narrowest(games, &shared.unwrap_or_default(), failures.len());

    let numbered = games.problem() == Problem::Design;
    let that = listed(
        facts.iter().map(|fact| if numbered { format!("{fact:#}") } else { fact.to_string() }),
    );
    let tried = if games.is_exhaustive() { "" } else { " tried" };
    match (facts.is_empty(), matching == failures.len()) {
        (true, true) => format!("it fails every game{tried}."),
        (true, false) => {
            "no winner, line, length, last move or empty cell sets the failing games apart."
                .to_owned()
        }
        (false, true) => format!("it fails every game{tried} that {that}, and no other."),
        (false, false) => {
            let (failed, matching) = (grouped(failures.len()), grouped(matching));
            format!(
                "every failing game {that}; it fails {failed} of the {matching} such games{tried}."
            )
        }
    }
}

/// The few `shared` facts that best single out the `failed` games, and how many games they fit.
fn narrowest(games: &GameSet, shared: &[Fact], failed: usize) -> (Vec<Fact>, usize) {
    // A set of facts is a word with a bit for each. This counts the games that have each set.
    let bits = || shared.iter().enumerate().map(|(place, &fact)| (1_u64 << place, fact));
    let mut counts = BTreeMap::<u64, usize>::new();
    replay(games.iter(), |game, sample| {
        let held = bits().filter(|(_, fact)| fact.holds(game, sample.first));
        *counts.entry(held.map(|(bit, _)| bit).sum()).or_default() += 1;
    });
    let fit = |set: u64| -> usize {
        counts.iter().filter(|(held, _)| *held & set == set).map(|(_, games)| games).sum()
    };

    // Add the fact that rules out most games, a few times over. Where that ends short of an exact
    // fit, a fact that rules out under a quarter of them is taken for chance.
    let narrower = |&set: &u64| bits().map(|(bit, _)| set | bit).min_by_key(|&more| fit(more));
    let steps = Vec::from_iter(successors(Some(0), narrower).take(1 + MOST_ITEMS));
    let chosen = steps.iter().copied().find(|&set| fit(set) == failed).unwrap_or_else(|| {
        let telling = steps.windows(2).take_while(|step| 4 * fit(step[1]) <= 3 * fit(step[0]));
        telling.last().map_or(0, |step| step[1])
    });
    (bits().filter(|(bit, _)| chosen & bit != 0).map(|(_, fact)| fact).collect(), fit(chosen))
}

/// Shows each sample to `look` on a board.
fn replay<'a>(samples: impl Iterator<Item = Sample<'a>>, mut look: impl FnMut(&Game, Sample)) {
    let mut board: Option<Game> = None;
    for sample in samples {
        board.take_if(|game| game.rules() != sample.rules);
        let game = board.get_or_insert_with(|| Game::new(sample.rules));
        game.replay(sample.moves).expect("a set holds legal games");
        look(game, sample);
    }
}

/// For 348, the sizes below the smallest that fails.
fn smaller_boards(games: &GameSet, failures: &[Failure]) -> Option<String> {
    let first = failures.iter().map(|failure| failure.game as usize).min()?;
    let (passed, _) = games.boards().take_while(|(_, indices)| indices.end <= first).last()?;
    let sentence = format!("It is right on every game tried with n up to {}.", passed.k());
    (games.problem() == Problem::Design).then_some(sentence)
}

/// What it answers in place of what, commonest first.
fn confusions(games: &GameSet, failures: &[Failure], labels: &[String]) -> Option<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    for failure in failures {
        let expected =
            games.get(failure.game as usize).expected(games.problem(), failure.played as usize);
        *counts.entry((&labels[usize::from(failure.label?)], expected)).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, games)| Reverse(games));
    let allowed = games.problem().labels();
    let kinds = counts.iter().take(MOST_ITEMS).map(|((got, expected), games)| {
        let got =
            if allowed.contains(&got.as_str()) { got.to_string() } else { format!("`{got}`") };
        match counts.len() {
            1 => format!("{got} in place of {expected}"),
            _ => format!("{got} in place of {expected} ({})", counted(*games, "game")),
        }
    });
    Some(format!(
        "It {}answers {}.",
        if counts.len() > MOST_ITEMS { "most often " } else { "" },
        listed(kinds)
    ))
}

/// The answers that could never be right.
fn bad_labels(problem: Problem, labels: &[String]) -> Option<String> {
    let allowed = problem.labels();
    let mut bad = Vec::from_iter(labels.iter().filter(|label| !allowed.contains(&label.as_str())));
    bad.sort();
    let shown = listed(bad.iter().take(MOST_ITEMS).map(|label| format!("`{label}`")));
    let are = match bad.len() {
        0 => return None,
        1 => "is a wrong label",
        _ => "are wrong labels",
    };
    Some(format!("{shown} {are}: the only answers are exactly {}.", listed(allowed)))
}
