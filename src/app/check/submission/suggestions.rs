//! Commands to try on a file that answers no problem, but has functions of its own.
//!
//! Names and parameters choose which calls to try. Trying them finds the shape of the board and
//! its marks.

use std::collections::HashSet;
use std::path::Path;

use super::{Code, Submission};
use crate::app::check::build::BuildOptions;
use crate::app::check::languages::{Language, Listing, shell};
use crate::app::check::problems::{Call, Problem, Role};
use crate::app::check::process::{Confinement, Limits, Workspace};
use crate::app::check::runner::Runner;
use crate::app::check::source::{Definition, plain, regex};

/// The most functions that are tried for each role.
const MOST_FUNCTIONS: usize = 3;

// These are matched against plain names: in lower case, and with no underscores.
const WINNERS_NAME: &str = "win(?:[^d]|$)|won|victor|gameover|result|outcome|terminal|evaluate";
const BOTS_NAME: &str =
    "best|(?:^|get|make)(?:ai|bot)|comp(?:uter)?(?:move|turn|play)|cpu|choose|minimax";
/// A function that changes the screen or the game, whatever else its name says.
const DISPLAYS_NAME: &str = "^(?:show|draw|print|render|display|highlight|declare|announce|handle)";
const SIDES_NAME: &str =
    "^(?:p|le|who|char|piece|token|side|turn|ai|bot)$|player|mark|symbol|letter|sign";

/// What to look for, and how the file may be run.
pub(crate) struct Search<'a> {
    pub path: &'a Path,
    pub language: Option<&'static Language>,
    /// The only function to try, whatever its name.
    pub function: Option<&'a str>,
    pub style: BuildOptions,
    pub limits: Limits,
    pub confinement: Confinement,
}

impl Search<'_> {
    /// Lines with a command for each likely function that worked when it was tried, if any did.
    pub fn suggestions(&self) -> Option<String> {
        let file = Submission::called(self.path, self.language, problem(Role::Winner)).ok()?;
        let Code::Called { listing, .. } = &file.code else { return None };
        let likely = self.likely_functions(listing);
        if likely.is_empty() {
            return None;
        }
        let workspace = Workspace::new(self.confinement).ok()?;
        let built = file.build(self.style, &workspace).ok()?;
        let runner = Runner { executor: &built.program, limits: self.limits, progress: &|_| {} };

        let lines = String::from_iter(likely.into_iter().filter_map(|(role, function, calls)| {
            let call = role.working_call(&with_likely_marks(&calls, listing), &runner)?;
            Some(format!("\n  {function}:\n    {}", self.command(role, &call)))
        }));
        let lead = "To check a function of your own (each of these ran on a few boards):";
        (!lines.is_empty()).then(|| format!("{lead}{lines}"))
    }

    /// Each function that may have a role, with the calls that fit its parameters.
    fn likely_functions(&self, listing: &Listing) -> Vec<(Role, Definition, Vec<Call>)> {
        let mut likely = Vec::new();
        for (role, names) in [(Role::Winner, WINNERS_NAME), (Role::Bot, BOTS_NAME)] {
            let functions = listing.definitions(|name| match self.function {
                Some(path) => plain(path).rsplit(['.', ':']).next() == Some(name),
                None => regex(names).is_match(name) && !regex(DISPLAYS_NAME).is_match(name),
            });
            let with_calls = functions.into_iter().filter_map(|function| {
                let calls = calls(&function, role, listing);
                (!calls.is_empty()).then_some((role, function, calls))
            });
            likely.extend(with_calls.take(MOST_FUNCTIONS));
        }
        likely
    }

    fn command(&self, role: Role, call: &Call) -> String {
        let path = self.path.display().to_string();
        let path = if path.starts_with('-') { format!("./{path}") } else { path };
        let mut words = vec!["ttt", "check", &path, "--problem", problem(role).name()];
        words.extend(self.language.iter().flat_map(|language| ["--lang", language.id]));
        if role == Role::Bot && !call.names_a_side() {
            words.extend(["--side", "second"]);
        }
        words.extend(self.confinement.flag());
        shell(&Vec::from_iter(words.into_iter().map(String::from).chain(call.flags())))
    }
}

fn problem(role: Role) -> &'static Problem {
    Problem::named(if role == Role::Winner { "winner" } else { "bot" }).expect("both are problems")
}

/// Each of `calls` with each of the usual marks that `listing` may have, the likeliest first. With
/// marks that are not its own, a bot can make a few legal moves by luck.
fn with_likely_marks(calls: &[Call], listing: &Listing) -> Vec<Call> {
    let strings = HashSet::<&str>::from_iter(listing.strings());
    let spelled = |call: &Call| {
        let marks = call.marks.clone().unwrap_or_default();
        let [x, o, empty] =
            marks.strings().map(|mark| mark.is_some_and(|mark| strings.contains(mark)));
        (x || o, empty)
    };
    let mut all = Vec::from_iter(calls.iter().flat_map(Call::with_usual_marks));
    if all.iter().any(|call| spelled(call).0) {
        all.retain(|call| spelled(call).0);
    }
    all.sort_by_key(|call| !spelled(call).1);
    all
}

/// The calls that fit the parameters of `function`: none, unless it can be given a board.
fn calls(function: &Definition, role: Role, listing: &Listing) -> Vec<Call> {
    let needed = function.parameters.iter().filter(|parameter| !parameter.has_default);
    let needed = Vec::from_iter(needed.map(|parameter| &*parameter.name));
    let is_side = |parameter: &&str| {
        let name = plain(parameter);
        regex(SIDES_NAME).is_match(&name) && !name.contains("max")
    };
    let boards = needed.iter().filter(|parameter| !is_side(parameter)).count();
    let global = listing.variables().find(|name| plain(name).ends_with("board"));
    let (language, callee) = (listing.language.id, callee(function, listing.language.id));

    let mut codes = Vec::new();
    for shape in ["grid", "cells"] {
        let mut sides = ["mark", "other"].into_iter().cycle();
        let arguments = needed
            .iter()
            .flat_map(|parameter| if is_side(parameter) { sides.next() } else { Some(shape) });
        let call = format!("{callee}({})", Vec::from_iter(arguments).join(", "));
        match (boards, &global) {
            (1, _) => codes.push(call),
            (0, Some(board)) => {
                let (set, changed) = with_global(language, board, shape);
                codes.push(format!("{set}; {call}"));
                if role == Role::Bot {
                    codes.push(format!("{set}; {call}; {changed}"));
                }
            }
            _ => {}
        }
    }
    codes.into_iter().map(|code| Call { code, marks: None }).collect()
}

/// How `function` is reached: a method, through a new object.
fn callee(function: &Definition, language: &str) -> String {
    let (class, name) = (function.classes.join("."), &function.name);
    match language {
        _ if class.is_empty() => function.path(),
        "python" => format!("{class}().{name}"),
        "ruby" => format!("{class}.new.{name}"),
        _ => format!("new {class}().{name}"),
    }
}

/// Code that fills the global `board` from `shape`, and code that finds the square which a bot
/// then marks in it.
fn with_global(language: &str, board: &str, shape: &str) -> (String, String) {
    let is_flat = shape == "cells";
    let flat = |flattened: String| if is_flat { board.to_owned() } else { flattened };
    match language {
        "python" => (
            format!("{board}[:] = {shape}"),
            format!(
                "next(i for i in range(9) if {}[i] != cells[i])",
                flat(format!("sum({board}, [])"))
            ),
        ),
        "ruby" => (
            format!("{board} = {shape}.dup"),
            format!("(0..8).find {{ |i| {board}.flatten[i] != cells[i] }}"),
        ),
        _ => (
            format!("{board}.splice(0, 9, ...{shape})"),
            format!("{}.findIndex((now, i) => now !== cells[i])", flat(format!("{board}.flat()"))),
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn codes(language: &str, text: &str) -> Vec<String> {
        let listing = Listing::new(text, Language::named(language).unwrap());
        let function = &listing.definitions(|_| true).remove(0);
        calls(function, Role::Winner, &listing).into_iter().map(|call| call.code).collect()
    }

    #[test]
    fn a_call_fits_the_parameters() {
        assert_eq!(codes("py", "def f(player, b, n=3): pass"), ["f(mark, grid)", "f(mark, cells)"]);
        assert_eq!(codes("py", "class A:\n def f(self, b): pass")[0], "A().f(grid)");
        assert_eq!(codes("py", "board = []\ndef f(): pass")[1], "board[:] = cells; f()");
        assert_eq!(codes("rb", "def won?(board, sign)\nend")[0], "won?(grid, mark)");
        let text = "const gameBoard = [];\nfunction f(sign) {}";
        assert_eq!(codes("js", text)[1], "gameBoard.splice(0, 9, ...cells); f(mark)");
    }

    #[test]
    fn only_marks_that_the_file_spells_are_tried_if_it_spells_any() {
        let listing = Listing::new("a = ['x', '']", Language::named("py").unwrap());
        let calls = with_likely_marks(&[Call { code: "f()".into(), marks: None }], &listing);
        let marks = Vec::from_iter(calls.into_iter().map(|call| call.marks.unwrap().json()));
        assert_eq!(marks, [r#"["x","o",""]"#, r#"["x","o"," "]"#, r#"["x","o",null]"#]);
    }

    #[test]
    fn a_function_that_cannot_be_given_a_board_gets_no_call() {
        assert_eq!(codes("py", "def f(): pass"), [""; 0]);
        assert_eq!(codes("py", "def f(board, depth, is_max): pass"), [""; 0]);
    }
}
