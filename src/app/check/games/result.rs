//! Whether a game announces the right result.
//!
//! Its words can be in any language. So besides what they [claim](super::claims), the whole endings
//! of its games are held against one another: each result must have a line that no other has, and
//! what sets two winners' endings apart must be the winner's name.

use std::collections::BTreeMap;

use super::claims::{Claim, Names, is_number};
use super::playthrough::{Defect, Ending, Playthrough};
use super::words;
use crate::app::check::findings::Grade;
use crate::app::check::source::regex;
use crate::game::Player;

/// How one game ended.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Announcement {
    winner: Option<Player>,
    is_board_full: bool,
    wording: Wording,
    claims: Vec<Claim>,
    /// How many more times it names the first mover than the second.
    lean: i32,
}

/// The tokens of each closing line.
type Wording = Vec<Vec<String>>;

/// The announcements of games that began alike, each with the indices of its games.
#[derive(Default)]
struct Announcements(BTreeMap<Announcement, Vec<usize>>);

/// Marks as faulty each of `games` that announces a wrong result. It gives the worst grade of the
/// others, with the reason.
pub(super) fn judge(games: &mut [Playthrough]) -> (Grade, String) {
    // Who is who may differ from game to game, but not if they began with the same words.
    let mut by_start: BTreeMap<_, Announcements> = BTreeMap::new();
    for (index, played) in games.iter().enumerate() {
        if let Ending::Finished { closing, .. } = &played.ending {
            let start = (played.greeting.clone(), played.bot, played.first_mark);
            let alike = by_start.entry(start).or_default();
            alike.0.entry(Announcement::of(played, closing)).or_default().push(index);
        }
    }
    let mut worst = None;
    for all in by_start.values() {
        for (announcement, indices) in &all.0 {
            match all.grade(announcement) {
                (Grade::Fail, _) => indices.iter().for_each(|&index| fail(&mut games[index])),
                (grade, why) => worst = worst.max(Some((grade, why, indices[0]))),
            }
        }
    }
    match worst {
        None => (Grade::Unknown, "no game ended by the rules".to_owned()),
        Some((Grade::Pass, ..)) => (Grade::Pass, String::new()),
        Some((grade, why, index)) => {
            let (played, closing) = (&games[index], closing(&games[index]));
            let said = if closing.is_empty() { "nothing".to_owned() } else { quote(closing) };
            (grade, format!("when {} it says {said}{why}", outcome(played)))
        }
    }
}

/// Marks `again` as faulty if it ends just as one of the `faulty` games with a wrong result does.
pub(super) fn judge_like(again: &mut Playthrough, faulty: &[&Playthrough]) {
    let ending = |played: &Playthrough| {
        let Announcement { winner, wording, .. } = Announcement::of(played, closing(played));
        (winner, wording, played.greeting.clone())
    };
    let mut wrong = faulty.iter().filter(|it| matches!(it.defect(), Some(Defect::WrongResult(_))));
    if matches!(again.ending, Ending::Finished { .. })
        && wrong.any(|it| ending(it) == ending(again))
    {
        fail(again);
    }
}

/// "X has won", or "the game is drawn".
pub(super) fn outcome(played: &Playthrough) -> String {
    match played.game.verdict().winner() {
        None => "the game is drawn".to_owned(),
        winner if winner == played.bot => "the bot has won".to_owned(),
        Some(winner) => format!("{} has won", played.symbol(winner)),
    }
}

pub(super) fn quote(closing: &[String]) -> String {
    format!("\"{}\"", closing.join(" "))
}

fn closing<'a>(played: &'a Playthrough) -> &'a [String] {
    match &played.ending {
        Ending::Finished { closing, .. } | Ending::Faulty(Defect::WrongResult(closing), _) => {
            closing
        }
        _ => &[],
    }
}

fn fail(played: &mut Playthrough) {
    played.ending = Ending::Faulty(Defect::WrongResult(closing(played).to_vec()), String::new());
}

impl Announcement {
    fn of(played: &Playthrough, closing: &[String]) -> Self {
        let names = Names::of(played);
        Self {
            winner: played.game.verdict().winner(),
            is_board_full: played.game.moves().len() == 9,
            wording: closing.iter().map(|line| steady(names.tokens(line))).collect(),
            claims: names.claims(closing),
            lean: names.lean(closing, Player::A),
        }
    }
}

/// A `line` without the numbers that are too large to be a player's, such as a count of moves.
fn steady(mut line: Vec<String>) -> Vec<String> {
    line.retain(|token| !is_number(token) || ["0", "1", "2"].contains(&&**token));
    line
}

impl Announcements {
    /// The grade of `it`, and the end of a sentence that quotes it.
    fn grade(&self, it: &Announcement) -> (Grade, &'static str) {
        let (right, wrong): (Vec<_>, Vec<_>) = it.claims.iter().partition(|claim| match claim {
            Claim::Win { winner, .. } => it.winner == Some(*winner),
            Claim::Draw(_) => it.winner.is_none(),
        });
        let is_proof = |claim: &&Claim| match claim {
            Claim::Win { is_plain, .. } => *is_plain,
            Claim::Draw(_) => self.of(None).any(|draw| draw.claims.contains(claim)),
        };
        let calls_a_draw = wrong.iter().any(|claim| matches!(claim, Claim::Draw(_)));
        if wrong.iter().any(is_proof) || (right.is_empty() && self.is_of_another_result(it)) {
            (Grade::Fail, "")
        } else if calls_a_draw || (right.is_empty() && !wrong.is_empty()) {
            (Grade::Suspect, ", which may tell of another result")
        } else if self.has_same_player_win_for_both_sides(it) {
            (Grade::Suspect, ", and it names that player when the other side has won too")
        } else if right.is_empty() {
            self.grade_by_structure(it)
        } else {
            (Grade::Pass, "")
        }
    }

    /// The grade of an announcement whose words claim nothing.
    fn grade_by_structure(&self, it: &Announcement) -> (Grade, &'static str) {
        let others = Vec::from_iter(self.0.keys().filter(|other| other.winner != it.winner));
        let is_own = |line: &&Vec<String>| others.iter().all(|other| !other.wording.contains(line));
        let own = Vec::from_iter(it.wording.iter().filter(is_own).map(|line| line.join(" ")));
        if it.wording.is_empty() {
            return (Grade::Suspect, "");
        } else if own.is_empty() {
            return (Grade::Suspect, ", as it does for another result");
        }
        let Some(winner) = it.winner else {
            return match words::tells_of_a_win(&own.join("\n")) {
                true => (Grade::Suspect, ", which may tell of a win"),
                false if others.is_empty() => (Grade::Unknown, ", and no win was seen"),
                false => (Grade::Pass, ""),
            };
        };
        let lean = it.lean - self.usual(Some(winner.other())).map_or(0, |other| other.lean);
        match if winner == Player::A { lean } else { -lean } {
            1.. => (Grade::Pass, ""),
            0 => (Grade::Unknown, ", and who that names is not known"),
            _ => (Grade::Suspect, ", which names the loser"),
        }
    }

    /// Whether `it` has a line such as "Player 1 wins" that the other side's wins have too.
    fn has_same_player_win_for_both_sides(&self, it: &Announcement) -> bool {
        let other_side = it.winner.and_then(|winner| self.usual(Some(winner.other())));
        let names_a_winner = regex(r"\Aplayer [12] (wins|won)\z");
        let mut shared =
            it.wording.iter().filter(|line| other_side.is_some_and(|it| it.wording.contains(line)));
        shared.any(|line| names_a_winner.is_match(&line.join(" ")))
    }

    /// Whether `it` is what another result usually ends with, where its own has other words.
    fn is_of_another_result(&self, it: &Announcement) -> bool {
        let is_usual = |winner| self.usual(winner).map(|usual| usual.wording == it.wording);
        let is_a_win_told =
            it.winner.is_none() && words::tells_of_a_win(&it.wording.concat().join(" "));
        let mut others = [Some(Player::A), Some(Player::B), None]
            .into_iter()
            .filter(|&other| other != it.winner);
        (is_usual(it.winner) == Some(false) || is_a_win_told)
            && others.any(|other| is_usual(other) == Some(true))
    }

    /// What two in three of the games with this result end with. A win on the last square is the one
    /// that is most often got wrong, so it has no say.
    fn usual(&self, winner: Option<Player>) -> Option<&Announcement> {
        let voters =
            Vec::from_iter(self.of(winner).filter(|it| winner.is_none() || !it.is_board_full));
        let all: usize = voters.iter().map(|&it| self.0[it].len()).sum();
        voters.into_iter().find(|&it| 3 * self.0[it].len() >= 2 * all && !it.wording.is_empty())
    }

    fn of(&self, winner: Option<Player>) -> impl Iterator<Item = &Announcement> {
        self.0.keys().filter(move |it| it.winner == winner)
    }
}
