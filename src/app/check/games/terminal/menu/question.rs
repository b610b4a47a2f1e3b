//! What a screen asks, and what a player would answer. This is all guesswork from English words, so
//! it only puts the answers in order: whether one leads to a game is found by trying it.

use std::collections::BTreeSet;

use super::offers::{Offer, offers};
use crate::app::check::games::interface::PLAYER_NAMES;
use crate::app::check::games::terminal::screen::{has_board, is_pause};
use crate::app::check::games::words::{BOT, gist, says, words};
use crate::app::check::source::regex;

/// How many lines before the prompt may belong to its question.
const MOST_LINES: usize = 12;

/// The words for each level of play, the easiest first.
const LEVELS: [&[&str]; 4] = [
    &[
        "easy", "easiest", "beginner", "novice", "random", "dumb", "noob", "simple", "facil",
        "fácil",
    ],
    &["medium", "normal", "intermediate", "moderate", "average"],
    &["hard", "difficult", "smart", "advanced", "pro", "genius", "dificil", "difícil"],
    &["impossible", "unbeatable", "hardest", "expert", "insane", "perfect", "master", "minimax"],
];
const OF_A_LEVEL: &[&str] = &["level", "difficulty", "depth", "strength"];
const OF_ONE_PERSON: &[&str] = &["single", "singleplayer", "solo"];
const OF_TWO_PEOPLE: &[&str] =
    &["two", "friend", "multiplayer", "multi", "pvp", "another", "double"];
const OF_A_PERSON: &[&str] = &["player", "human", "person", "user", "man"];
const OF_A_MOVE: &[&str] = &[
    "move",
    "position",
    "pos",
    "square",
    "cell",
    "spot",
    "row",
    "column",
    "col",
    "place",
    "box",
    "slot",
    "coordinates",
    "coordinate",
    "location",
    "tile",
    "space",
    "field",
    "turn",
    "9",
];
/// What is never chosen, since it would change files or reach another machine.
const NOT_TO_DO: &[&str] = &[
    "load", "save", "delete", "reset", "erase", "online", "network", "host", "join", "server",
    "lan", "train", "install", "update",
];
/// What is not chosen from a list either, as it is no way to a game.
const NOT_A_GAME: &[&str] = &[
    "quit",
    "exit",
    "back",
    "help",
    "rules",
    "instructions",
    "about",
    "credits",
    "score",
    "scores",
    "scoreboard",
    "leaderboard",
    "statistics",
    "stats",
    "history",
    "settings",
    "4x4",
    "5x5",
];

/// What a game is waiting to be told.
#[derive(Debug)]
pub(crate) struct MenuQuestion {
    /// Whether it may be asking for a move, which is then tried before any reply.
    pub may_want_move: bool,
    /// Whether its words say that it is.
    pub wants_move: bool,
    /// What to type, the best first.
    pub replies: Vec<MenuReply>,
    /// The labels of the easier levels, which are not tried.
    pub easier: Vec<String>,
    /// Whether the replies may be levels, which only play can rank.
    pub may_be_levels: bool,
}

/// One thing to tell it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MenuReply {
    /// The ways to type it, of which the first that works will do.
    pub spellings: Vec<String>,
    /// What the screen calls it.
    pub label: Option<String>,
    pub is_for_two: bool,
}

impl MenuReply {
    fn spelled(spellings: &[&str]) -> Self {
        let mut distinct: Vec<String> = Vec::new();
        for &spelling in spellings {
            if !distinct.iter().any(|earlier| earlier == spelling) {
                distinct.push(spelling.to_owned());
            }
        }
        Self { spellings: distinct, label: None, is_for_two: false }
    }

    /// `key` as it is written, and then in either case.
    fn in_any_case(key: &str) -> Self {
        Self::spelled(&[key, &key.to_lowercase(), &key.to_uppercase()])
    }
}

impl MenuQuestion {
    /// The question at the end of `text`, when `earlier` lines have been typed.
    pub fn of(text: &str, earlier: &[&str]) -> Self {
        let lines = lines_of_question(text);
        // A prompt may be only a sign, or a word such as "Choice", under the question itself.
        let prompt = lines.iter().rfind(|line| !gist(line).is_empty()).copied().unwrap_or("");
        let menu = |replies| Self {
            may_want_move: false,
            wants_move: false,
            replies,
            easier: Vec::new(),
            may_be_levels: false,
        };
        let offers = offers(&lines);

        if is_pause(prompt) {
            menu(vec![MenuReply::spelled(&[""])])
        } else if let Some(replies) = yes_or_no(prompt, &offers) {
            menu(replies)
        } else if says(prompt, &["name", "names", "nickname", "username"]) {
            let name = PLAYER_NAMES.iter().find(|name| !earlier.contains(name));
            menu(Vec::from_iter(name.map(|name| MenuReply::spelled(&[name]))))
        } else if says(prompt, OF_A_MOVE) && !says(prompt, &["first", "second", "who"]) {
            Self { may_want_move: true, wants_move: true, ..menu(among(offers).0) }
        } else if let Some(replies) = number(prompt, &offers) {
            menu(replies)
        } else if !offers.is_empty() {
            let (mut replies, easier) = among(offers);
            // A second player is offered the mark that the first has taken.
            let is_taken = |key: &str| says(key, &["x", "o"]) && earlier.contains(&key);
            replies.sort_by_key(|reply| reply.spellings.iter().any(|key| is_taken(key)));
            // "Play as X" and "Play as O" are no levels, unlike "Level 1" and "Level 2".
            let gists = BTreeSet::from_iter(
                replies.iter().map(|it| it.label.as_deref().unwrap_or(&it.spellings[0])).map(gist),
            );
            let may_be_levels = gists.len() > 1 || says(&lines.join(" "), OF_A_LEVEL);
            Self { easier, may_be_levels, may_want_move: has_board(text), ..menu(replies) }
        } else if says(
            prompt,
            &["symbol", "mark", "marker", "letter", "sign", "character", "token"],
        ) {
            let mut marks = ["X", "O"].into_iter().filter(|mark| !earlier.contains(mark));
            menu(Vec::from_iter(marks.next().map(MenuReply::in_any_case)))
        } else {
            // What the prompt names comes first, and a second player's name must be a new one.
            let mut guesses = ["1", "y", "", "X", "3", PLAYER_NAMES[0], "yes"];
            guesses.sort_by_key(|it| (earlier.contains(it), !says(prompt, &[&it.to_lowercase()])));
            Self { may_want_move: true, ..menu(vec![MenuReply::spelled(&guesses)]) }
        }
    }
}

/// The last lines of `text` that are not blank, without the rows of any board.
fn lines_of_question(text: &str) -> Vec<&str> {
    // A line of a list may have no words either, as in `1) X`.
    let could_be_listed = |line: &str| {
        line.matches(['|', '│']).count() < 2
            && (line.contains([')', '.', ':', '=', '/']) || line.contains(" - "))
    };
    let is_row = |line: &&str| gist(line).is_empty() && !could_be_listed(line);
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_row(line));
    let mut lines = Vec::from_iter(lines.rev().take(MOST_LINES));
    lines.reverse();
    lines
}

fn yes_or_no(prompt: &str, offers: &[Offer]) -> Option<Vec<MenuReply>> {
    let written = |wanted: [&str; 2]| {
        let mut words = prompt.split(|letter: char| !letter.is_alphanumeric());
        words.find(|word| wanted.contains(&&*word.to_lowercase()))
    };
    let is_asked =
        offers.is_empty() && regex(r"(?i)\b(?:do|would|are|will) you\b").is_match(prompt);
    let is_numbered = offers.iter().any(|offer| offer.key == "1") && says(prompt, &["1"]);
    let (yes, no) = match (written(["y", "yes"]), written(["n", "no"])) {
        (Some(yes), Some(no)) if !is_numbered => (yes, no),
        _ if is_asked && !says(prompt, &["what", "which", "where", "how", "who"]) => ("y", "n"),
        _ => return None,
    };
    let yes = MenuReply::spelled(&[yes, "y", "Y", "yes"]);
    let no = MenuReply::spelled(&[no, "n", "N", "no"]);
    Some(match level(prompt) {
        _ if says(prompt, NOT_TO_DO) => vec![no],
        Some(0) if !says(prompt, &["first", "start"]) => vec![no],
        Some(2..) => vec![yes],
        _ => vec![yes, no],
    })
}

/// The replies to a question that wants a number, and has no words for each.
fn number(prompt: &str, offers: &[Offer]) -> Option<Vec<MenuReply>> {
    let only = |number: &str| Some(vec![MenuReply::spelled(&[number])]);
    let has_labels = offers.iter().filter(|offer| gist(&offer.label).len() > 1).count() > 1;
    if has_labels {
        None
    } else if says(prompt, &["size", "dimension", "dimensions", "rows", "columns", "width"]) {
        only("3")
    } else if says(prompt, &["players", "people"]) {
        let two = MenuReply {
            is_for_two: true,
            label: Some("2 players".into()),
            ..MenuReply::spelled(&["2"])
        };
        Some(vec![MenuReply::spelled(&["1"]), two])
    } else if says(prompt, &["rounds", "games", "matches", "times"]) {
        only("1")
    } else if says(prompt, OF_A_LEVEL) {
        let highest = words(prompt).filter_map(|word| word.parse::<u32>().ok()).max()?;
        only(&highest.to_string())
    } else {
        None
    }
}

/// The replies to a list of `offers`, and the labels of the levels that are too easy.
fn among(mut offers: Vec<Offer>) -> (Vec<MenuReply>, Vec<String>) {
    offers.retain(|Offer { label, .. }| {
        !(says(label, NOT_TO_DO) || says(label, NOT_A_GAME) || is_for_two_bots(label))
    });
    let levels = Vec::from_iter(offers.iter().map(|offer| level(&offer.label)));
    // "Random" alone is no level: it may choose who starts.
    let is_ranked =
        levels.iter().flatten().count() > 1 || levels.iter().any(|level| *level > Some(0));
    let hardest = (0..offers.len()).max_by_key(|&at| levels[at]).filter(|_| is_ranked);

    let (mut replies, mut easier) = (Vec::new(), Vec::new());
    for (at, Offer { key, label }) in offers.into_iter().enumerate() {
        let is_for_two = is_for_two_people(&label);
        if hardest.is_some_and(|hardest| hardest != at) && levels[at].is_some() {
            easier.push(label);
            continue;
        }
        let order = (hardest != Some(at), is_for_two, !is_against_a_bot(&label));
        let label = Some(label).filter(|label| !label.is_empty() && *label != key);
        replies.push((order, MenuReply { label, is_for_two, ..MenuReply::in_any_case(&key) }));
    }
    replies.sort_by_key(|&(order, _)| order);
    (replies.into_iter().map(|(_, reply)| reply).collect(), easier)
}

/// The place in [`LEVELS`] of the hardest level that `label` names.
fn level(label: &str) -> Option<usize> {
    LEVELS.iter().rposition(|level| says(label, level))
}

fn is_against_a_bot(label: &str) -> bool {
    says(label, BOT) || says(label, OF_ONE_PERSON)
}

fn is_for_two_people(label: &str) -> bool {
    let has_two =
        says(label, OF_TWO_PEOPLE) || says(label, &["players"]) || times(label, OF_A_PERSON) > 1;
    has_two && !is_against_a_bot(label)
}

fn is_for_two_bots(label: &str) -> bool {
    times(label, BOT) > 1 && says(label, &["vs", "versus", "v"]) && !says(label, OF_A_PERSON)
}

fn times(label: &str, wanted: &[&str]) -> usize {
    words(label).filter(|word| wanted.contains(&&**word)).count()
}
