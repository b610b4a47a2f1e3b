//! The problems that `check` knows: a module each, and a line in [`PROBLEMS`].

mod boards;
mod bot;
mod bot_play;
mod call;
mod called_bot;
mod codechef_tctctoe;
mod codeforces_1846b;
mod codeforces_3c;
mod codewars;
mod cs50;
mod evidence;
mod exercism;
mod leetcode_1275;
mod leetcode_348;
mod leetcode_794;
mod mnk;
mod problem;
mod programmers_160585;
mod spoj_toe1;
mod spoj_toe2;
pub(super) mod whole_game;
mod winner;

pub(crate) use call::{Call, Marks, Role};
pub(crate) use evidence::{Candidate, Evidence};
pub(crate) use mnk::Script;
pub(crate) use problem::{
    Checker, Function, Given, Problem, Runnable, Selection, Settings, Subject, WholeProgram,
};

/// Every problem. Where a file could answer either of two, the earlier is chosen.
#[rustfmt::skip]
pub(crate) static PROBLEMS: &[&Problem] = &[
    &leetcode_1275::PROBLEM,
    &leetcode_348::PROBLEM,
    &leetcode_794::PROBLEM,
    &exercism::PROBLEM,
    &codewars::PROBLEM,
    &spoj_toe1::PROBLEM,
    &spoj_toe2::PROBLEM,
    &codeforces_3c::PROBLEM,
    &programmers_160585::PROBLEM,
    &codeforces_1846b::PROBLEM,
    &codechef_tctctoe::PROBLEM,
    &mnk::PROBLEM,
    &winner::PROBLEM,
    &cs50::PROBLEM,
    &bot::PROBLEM,
    &whole_game::PROBLEM,
];
