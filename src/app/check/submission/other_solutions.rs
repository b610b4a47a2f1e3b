//! Other answers to a submission's problem. A class's folder is full of them, and a file that passed
//! on a neighbour's code would get marks for another's work.

use super::Hints;
use super::matches::Match;
use crate::app::check::languages::{EntryPoint, Listing, could_start};
use crate::app::check::problems::Problem;
use crate::app::check::source::plain;

/// Whether `neighbour` answers `problem` too. `entry` is the function that is judged, which the user
/// may have given a name of their own.
pub(super) fn is_other_solution(
    neighbour: &Listing,
    problem: &'static Problem,
    entry: Option<&EntryPoint>,
) -> bool {
    let hints = Hints { language: None, problem: None, function: None };
    let has_same_function = entry.is_some_and(|entry| {
        let mut named = neighbour.definitions(|name| name == plain(&entry.name)).into_iter();
        named.any(|function| neighbour.language.can_call(&function, entry.signature.shape))
    });
    // With no `main`, a file that speaks as the problem's programs do is only a part of one.
    let is_program =
        || could_start(neighbour) && Match::as_program(problem, neighbour, false, hints).is_some();
    has_same_function || Match::as_function(problem, neighbour, hints).is_some() || is_program()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::check::languages::Language;

    fn answers_1275(code: &str) -> bool {
        let neighbour = Listing::new(code, Language::named("java").unwrap());
        is_other_solution(&neighbour, Problem::named("1275").unwrap(), None)
    }

    #[test]
    fn an_answer_is_another_solution_under_any_name() {
        assert!(answers_1275("class First { String tictactoe(int[][] moves) { } }"));
        assert!(answers_1275("class Old { String tictactoe2(int[][] moves) { } }"));
        assert!(answers_1275("class A { void main() { f(System.in, \"Pending\"); } }"));
    }

    #[test]
    fn a_helper_or_an_answer_to_another_problem_is_none() {
        assert!(!answers_1275("class Lines { String verdict(int[][] moves) { } }"));
        assert!(!answers_1275("interface Judge { String tictactoe(int[][] moves); }"));
        assert!(!answers_1275("class A { boolean validTicTacToe(String[] board) { } }"));
        assert!(!answers_1275("class Input { void read() { f(System.in, \"Pending\"); } }"));
    }
}
