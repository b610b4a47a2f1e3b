//! Recognition, as a function of a file's name and text.

use pretty_assertions::assert_eq;

use super::choice::is_syntax_error;
use super::*;
use crate::grade::{Report, Status};

const SOLUTION: &str = "class Solution:\n    def tictactoe(self, moves): pass\n";
const DESIGN: &str = "class TicTacToe:\n    def move(self, row, col, player): pass\n";
const GAME: &str = "input('Your move: ')\nprint('You win')\n";

fn read_with(name: &str, text: &str, hints: Hints) -> Candidates {
    let path = Path::new(name);
    File::new(path, true, hints).recognise(Listing::new(text, Language::of(path).unwrap()))
}

fn read(name: &str, text: &str) -> Candidates {
    read_with(name, text, Hints::default())
}

/// The problem and the function that are judged, or else the reason why none is.
fn told(read: Candidates) -> String {
    match read.list.first().filter(|_| read.is_recognised()) {
        Some(Submission { problem, code: Code::File { entry: Some(entry), .. }, .. }) => {
            format!("{}: {}", problem.name(), entry.definition)
        }
        Some(Submission { problem, .. }) => format!("{}: a program", problem.name()),
        None => read.otherwise.reason,
    }
}

fn notes(name: &str, text: &str) -> Vec<String> {
    read(name, text).list.remove(0).notes
}

fn choosing(problem: &str) -> Hints<'static> {
    Hints { problem: Problem::named(problem), ..Hints::default() }
}

#[test]
fn a_function_is_known_by_its_name_in_any_style() {
    for (name, text, expected) in [
        ("a.py", SOLUTION, "1275: Solution.tictactoe (line 2)"),
        ("a.py", DESIGN, "348: TicTacToe.move (line 2)"),
        ("a.rb", "def valid_tic_tac_toe(board)\nend", "794: valid_tic_tac_toe (line 1)"),
        ("a.js", "export const gamestate = (board) => 1", "exercism: gamestate (line 1)"),
        ("a.py", "def is_solved(board): pass", "codewars: is_solved (line 1)"),
        ("a.js", "module.exports = function (moves) {}", "1275: exports (line 1)"),
        ("a.c", "int ticTacToeMove(T* t, int r, int c, int p) {}", "348: ticTacToeMove (line 1)"),
    ] {
        assert_eq!(told(read(name, text)), expected);
    }
}

#[test]
fn each_sites_own_signature_is_known() {
    for (name, text, expected) in [
        ("a.go", "func IsSolved(board [3][3]int) int {}", "codewars: IsSolved"),
        ("a.cs", "class A { int IsSolved(int[ , ] board) {} }", "codewars: A.IsSolved"),
        ("a.rs", "fn is_solved(board: &[&[u8; 3]; 3]) -> i8 {}", "codewars: is_solved"),
        ("a.rs", "fn is_solved<T>() {} fn is_solved(mut b: &'a [Vec<i8>]) {}", "codewars: is_"),
        ("a.go", "func StateOfTicTacToe(b []string) (State, error) {}", "exercism: StateOf"),
        ("a.java", "class A { GameState determineState(String[] b) {} }", "exercism: A.determ"),
        ("a.cs", "class TicTacToe(string[] rows) { public State State => 1; }", "exercism: TicT"),
    ] {
        let told = told(read(name, text));
        assert!(told.starts_with(expected), "{text}: {told}");
    }
}

#[test]
fn an_array_of_a_fixed_size_holds_only_a_board_of_that_size() {
    for (name, text) in [
        ("a.go", "func tictactoe(moves [3][3]int) string {}"),
        ("a.go", "func IsSolved(board [9][9]int) int {}"),
        ("a.rs", "fn is_solved(board: &[[i32; 9]; 9]) -> bool {}"),
        ("a.cs", "class A { string Tictactoe(int[,] moves) {} }"),
        ("a.rs", "fn gamestate(board: Vec<String>) -> Result<State, String> {}"),
    ] {
        assert!(told(read(name, text)).contains("does not fit"), "{text}");
    }
}

#[test]
fn a_property_is_no_solution_outside_the_sites_class_or_without_a_board() {
    for text in [
        "class Maze { public Maze(string[] rows) {} public State State { get; } }",
        "class TicTacToe { public TicTacToe() {} public State State { get; } }",
    ] {
        assert!(told(read("a.cs", text)).starts_with("no solution in the file"), "{text}");
    }
}

#[test]
fn a_program_is_known_by_its_words() {
    for (words, problem) in [
        ("'Pending'", "1275"),
        ("'yes', 'no', 'X'", "toe1"),
        ("'yes', 'no', 'X', ': ', '?'", "toe1"),
        ("'valid', 'invalid', 'X'", "toe2"),
        ("'illegal', 'the first player won'", "3c"),
        ("'yes', 'no', 'X', 'You win. Again?'", "game"),
    ] {
        let text = format!("input()\nprint({words})");
        assert_eq!(told(read("a.py", &text)), format!("{problem}: a program"));
    }
}

#[test]
fn a_script_that_only_lies_in_the_folder_needs_more_than_a_few_words() {
    let in_folder = File::new(Path::new("a.py"), false, Hints::default());
    let listing = |text| Listing::new(text, Language::named("python").unwrap());
    assert!(read("a.py", "print(input(), 'A')").is_recognised());
    assert!(in_folder.recognise(listing("print(input(), 'A')")).is_empty());
    assert!(in_folder.recognise(listing(GAME)).is_recognised());
}

#[test]
fn the_last_attempt_with_the_sites_name_is_judged() {
    let text = format!("{SOLUTION}{SOLUTION}    def tictactoe2(self, moves): pass");
    let expected = "Judged Solution.tictactoe (line 4), and not Solution.tictactoe (line 2) and \
                    Solution.tictactoe2 (line 5).";
    assert_eq!(notes("a.py", &text), [expected]);
}

#[test]
fn attempts_with_only_similar_names_are_not_chosen_between() {
    let unclear = read("a.py", "def tictactoe1(moves): pass\ndef tictactoe2(moves): pass");
    assert!(told(unclear).starts_with("it is unclear which to judge of tictactoe1 (line 1) and"));
}

#[test]
fn of_two_problems_the_flag_chooses_then_the_files_name_then_their_order() {
    let both = format!("{DESIGN}{SOLUTION}");
    assert!(told(read_with("348.py", &both, choosing("1275"))).starts_with("1275"));
    assert!(told(read("348.py", &both)).starts_with("348"));
    let note = "Judged Solution.tictactoe (line 4); --problem 348 judges TicTacToe.move (line 2).";
    assert_eq!(notes("a.py", &both), [note]);
}

#[test]
fn a_chosen_program_is_run_though_it_seems_to_read_nothing() {
    assert_eq!(told(read_with("a.py", "run()", choosing("toe2"))), "toe2: a program");
    assert!(
        told(read_with("a.py", "run()", choosing("1275"))).contains("the file to problem 1275")
    );
}

#[test]
fn a_chosen_function_is_found_by_the_end_of_its_path() {
    let text = "class Board:\n    def outcome(self, moves): pass";
    let with = |name| told(read_with("a.py", text, Hints { function: Some(name), ..choosing("") }));
    for name in ["outcome", "Board.outcome", "Board::outcome"] {
        assert_eq!(with(name), "1275: Board.outcome (line 2)");
    }
    assert_eq!(with("come"), "it defines no function `come` that can be called");
}

#[test]
fn only_the_code_between_an_editors_markers_counts() {
    let inside = format!("# @leet start\n{SOLUTION}# @leet end\n{SOLUTION}");
    assert_eq!(told(read("a.py", &inside)), "1275: Solution.tictactoe (line 3)");
    assert_eq!(notes("a.py", &inside), ["Judged only the code between the editor's markers."]);
    let outside = format!("# @leet start\n# @leet end\n{SOLUTION}");
    assert!(told(read("a.py", &outside)).starts_with("the solution is outside"));
}

#[test]
fn a_module_is_judged_only_in_the_language_of_its_adapter() {
    let names = ["player", "actions", "result", "winner", "terminal", "utility", "minimax"];
    let python = names.map(|name| format!("def {name}(board): pass\n")).concat();
    assert_eq!(told(read("a.py", &python)), "cs50: minimax (line 7)");
    let ruby = names.map(|name| format!("def {name}(board)\nend\n")).concat();
    assert!(told(read("a.rb", &ruby)).starts_with("no solution in the file"));
}

#[test]
fn a_function_with_other_types_is_named_in_the_reason() {
    let reason = told(read("a.java", "class A { String tictactoe(double x) { } }"));
    assert!(reason.starts_with("A.tictactoe (line 1) is named for problem 1275, but"), "{reason}");
}

#[test]
fn a_file_that_only_mentions_a_function_is_checked_for_a_syntax_error() {
    let problem = |text| Some(read("a.java", text).list.pop()?.problem.name());
    assert_eq!(problem("clas TicTacToe { int move(int r, int c, int p) {} }"), Some("348"));
    assert_eq!(problem("class A { int twoSum() {} } // tictactoe"), None);
    assert!(is_syntax_error("A.java:1: error: ';' expected"));
    assert!(!is_syntax_error("A.java:1: error: cannot find symbol\nA.java:2: error: ';' expected"));
}

#[test]
fn a_functions_name_outranks_any_word_in_a_prompt_and_the_files_name() {
    let certain = read("game.py", &format!("{SOLUTION}{GAME}"));
    assert!(!certain.is_in_doubt());
    assert_eq!(told(certain), "1275: Solution.tictactoe (line 2)");
}

/// The problem that is judged in the end, if `is_solved` fails so many of ten boards.
fn settled_after(failed: usize, hints: Hints) -> &'static str {
    let text = format!("def is_solved(board): pass\n{GAME}");
    let report = Report { games: 10, failed, ..Report::new(Status::WrongAnswer) };
    let outcome = read_with("game.py", &text, hints).choose(|_| report.clone().into());
    outcome.submission.unwrap().problem.name()
}

#[test]
fn a_common_name_is_taken_for_a_helper_only_if_it_fails_most_inputs() {
    assert_eq!([4, 6].map(|failed| settled_after(failed, Hints::default())), ["codewars", "game"]);
    assert_eq!(settled_after(10, choosing("codewars")), "codewars");
}
