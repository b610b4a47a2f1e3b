//! What the closing lines of one game claim, as far as a few plain words and its own names tell.

use std::collections::BTreeMap;

use super::interface::PLAYER_NAMES;
use super::playthrough::Playthrough;
use super::words::{BOT, DRAW, LOSS, NEGATION, PRAISE, WIN, plain};
use crate::game::Player;

/// Words that change nothing of what a clause says.
const FILLERS: &[&str] = &["player", "the", "is", "has", "have", "game", "this", "round", "you"];

/// What a clause says of the result.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// It is plain if the clause has no other word that could change its sense.
    Win { winner: Player, is_plain: bool },
    /// The tokens of the line that says so.
    Draw(Vec<String>),
}

/// What one game calls its sides.
pub(super) struct Names {
    marks: [char; 2],
    /// Their marks, and what the prompts call them.
    proper: BTreeMap<String, Player>,
    bot: Option<Player>,
    last_mover: Player,
}

impl Names {
    pub fn of(played: &Playthrough) -> Self {
        let last_mover = Player::after(played.game.moves().len()).other();
        let marks = [Player::A, Player::B].map(|side| plain(played.symbol(side)));
        let mut names = Self { marks, proper: BTreeMap::new(), bot: played.bot, last_mover };
        if played.bot.is_none() {
            names.proper = names.in_prompts(&played.prompts);
        }
        for (mark, side) in marks.into_iter().zip([Player::A, Player::B]) {
            names.proper.insert(mark.to_lowercase().collect(), side);
            if mark == '0' {
                names.proper.entry("o".to_owned()).or_insert(side);
            }
        }
        names
    }

    /// The tokens that each prompt to one side has more of than any prompt to the other. Unless both
    /// sides have one, the prompts may speak of the last move, and not of the next.
    fn in_prompts(&self, prompts: &[String]) -> BTreeMap<String, Player> {
        let prompts = Vec::from_iter(prompts.iter().map(|prompt| self.tokens(prompt)));
        let counts = |token, side: Player| {
            let to_side = prompts.iter().skip(side as usize).step_by(2);
            to_side.map(move |prompt| prompt.iter().filter(|&own| own == token).count())
        };
        let mut names = BTreeMap::new();
        for (prompt, side) in prompts.iter().zip([Player::A, Player::B]) {
            let is_name =
                |&token: &_| counts(token, side).min() > counts(token, side.other()).max();
            let own = Vec::from_iter(prompt.iter().filter(is_name));
            if own.is_empty() {
                return BTreeMap::new();
            }
            names.extend(own.into_iter().map(|name| (name.clone(), side)));
        }
        names
    }

    /// The words, numbers and marks of `text`, in small letters. In a script without letter case,
    /// which may have no spaces either, each character is a token.
    pub fn tokens(&self, text: &str) -> Vec<String> {
        let has_case = |letter: char| letter.is_lowercase() || letter.is_uppercase();
        let letters = Vec::from_iter(text.chars().map(plain));
        let runs = letters.chunk_by(|&one, &next| {
            (has_case(one) && has_case(next))
                || (one.is_numeric() && next.is_numeric())
                || one == next
        });
        let is_mark = |run: &[char]| run.len() == 1 && self.marks.contains(&run[0]);
        let runs = runs.filter(|run| run[0].is_alphanumeric() || is_mark(run));
        runs.map(|run| String::from_iter(run).to_lowercase()).collect()
    }

    /// How many more times `lines` have a proper name of `side` than one of the other.
    pub fn lean(&self, lines: &[String], side: Player) -> i32 {
        let named =
            self.tokens(&lines.join("\n")).into_iter().filter_map(|it| self.proper.get(&it));
        named.map(|&named| if named == side { 1 } else { -1 }).sum()
    }

    /// A question claims nothing, and nor does a line of scores.
    pub fn claims(&self, lines: &[String]) -> Vec<Claim> {
        let mut claims = Vec::new();
        let lines = Vec::from_iter(lines.iter().filter(|line| !self.is_score(&self.tokens(line))));
        let clauses = |line: &str| {
            let all =
                line.split_inclusive(['.', '!', '?', ',', ';']).filter(|it| !it.ends_with('?'));
            Vec::from_iter(all.map(|clause| without_object(self.tokens(clause))))
        };
        let all = Vec::from_iter(lines.iter().flat_map(|line| clauses(line)));
        for line in lines {
            for clause in clauses(line).iter().filter(|clause| !has(clause, NEGATION)) {
                match [WIN, LOSS, DRAW].map(|words| has(clause, words)) {
                    [true, false, false] | [false, true, false] => {
                        claims.extend(self.win(clause, &all))
                    }
                    // With both sides, it may head a table.
                    [false, false, true] if self.sides(clause).len() < 2 => {
                        claims.push(Claim::Draw(self.tokens(line)));
                    }
                    _ => {}
                }
            }
        }
        claims
    }

    /// What `clause`, which is one of `all`, says of who has won.
    fn win(&self, clause: &[String], all: &[Vec<String>]) -> Option<Claim> {
        let (is_won, mut is_plain) = (has(clause, WIN), self.is_plain(clause));
        let subject = match (self.sides(clause).first(), self.bot) {
            (Some(&side), _) => side,
            (None, Some(bot)) if is_plain && has(clause, &["player"]) => bot.other(),
            // Of two people, "you" is the one that is named, or else the one who has just moved.
            (None, None) if has(clause, &["you"]) => {
                let mut naming = all.iter().filter(|other| !self.sides(other).is_empty());
                is_plain &= naming.all(|other| self.is_plain(other));
                match self.sides(&all.concat())[..] {
                    [side] => side,
                    [] if is_won => self.last_mover,
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(Claim::Win { winner: if is_won { subject } else { subject.other() }, is_plain })
    }

    fn side(&self, token: &str) -> Option<Player> {
        let is_bot = token == "i" || BOT.contains(&token);
        let is_person = ["you", "human", "user"].contains(&token)
            || token.eq_ignore_ascii_case(PLAYER_NAMES[0]);
        let by_role =
            self.bot.filter(|_| is_bot).or(self.bot.filter(|_| is_person).map(Player::other));
        self.proper.get(token).copied().or(by_role)
    }

    /// The sides that `tokens` name, in order. One that is named twice in a row is there once.
    fn sides(&self, tokens: &[String]) -> Vec<Player> {
        let mut sides = Vec::from_iter(tokens.iter().filter_map(|token| self.side(token)));
        sides.dedup();
        sides
    }

    fn is_plain(&self, clause: &[String]) -> bool {
        let known = [WIN, LOSS, PRAISE, FILLERS].concat();
        let is_known = |token: &String| self.side(token).is_some() || known.contains(&&**token);
        clause.iter().all(is_known) && self.sides(clause).len() < 2
    }

    /// Whether `line` has a number that counts something, as "X wins: 1" has and "Player 1 wins" has not.
    fn is_score(&self, line: &[String]) -> bool {
        let before = [""].into_iter().chain(line.iter().map(String::as_str));
        line.iter().zip(before).filter(|(token, _)| is_number(token)).any(|(number, before)| {
            let is_counted = before != "winner" && [WIN, LOSS, DRAW].concat().contains(&before);
            is_counted || (before != "player" && self.side(number).is_none())
        })
    }
}

pub(super) fn is_number(token: &str) -> bool {
    token.starts_with(char::is_numeric)
}

fn has(tokens: &[String], wanted: &[&str]) -> bool {
    tokens.iter().any(|token| wanted.contains(&&**token))
}

/// "You won against O" does not say that O has won.
fn without_object(clause: Vec<String>) -> Vec<String> {
    clause.into_iter().take_while(|token| token != "against").collect()
}
