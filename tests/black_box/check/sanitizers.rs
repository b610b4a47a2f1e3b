//! C and C++ under the sanitizers, and memory that was never set.

use libtest_mimic::Trial;
use serde_json::Value;

use crate::check::support::{Desk, GAMES, assert_says, fixture, slow, trial, trials};

const NEVER_SET: &str = "it reads memory that it never set";

/// A name, what starts a right solution on line 3, and what the report on that says.
#[rustfmt::skip]
const FINDINGS: [(&str, &str, &str); 10] = [
    ("a_write_past_a_block", "int *seven = calloc(7, sizeof(int)); seven[7] = 0;", "heap-buffer-overflow"),
    ("a_read_past_a_move", "int third = moves[0][2];", "heap-buffer-overflow"),
    ("a_read_past_the_moves", "int *next = moves[movesSize];", "heap-buffer-overflow"),
    ("a_read_past_the_sizes", "int next = movesColSize[movesSize];", "heap-buffer-overflow"),
    ("a_read_past_an_array", "int three[3] = {0}, *at = three, next = at[3];", "stack-buffer-overflow"),
    ("a_use_after_free", "int *gone = malloc(4); free(gone); *gone = 1;", "heap-use-after-free"),
    ("an_overflow", "int most = INT_MAX; most += movesSize;", "signed integer overflow"),
    ("endless_recursion", "tictactoe(moves, movesSize, movesColSize);", "stack-overflow"),
    ("a_failed_assertion", "assert(movesSize > 9);", "movesSize > 9"),
    ("a_finding_after_many_prints", "for (int i = 0; i < 99; i++) puts(\".\"); moves[0][2]++;", "heap-buffer-overflow"),
];

/// A name, and a condition that is false if all new memory holds zeros.
#[rustfmt::skip]
const UNSET: [(&str, &str); 5] = [
    ("a_board_of_numbers", "int cells[9]; cells[0] = 0; if (cells[4] == 2)"),
    ("a_board_of_letters", "char cells[9]; cells[0] = 0; if (cells[4] == 'X')"),
    ("a_board_on_the_heap", "int *cells = malloc(36); if (cells[4] == 1)"),
    ("a_counter", "int count; for (int i = 0; i < movesSize; i++) count++; if (count != movesSize)"),
    ("a_flag", "bool won; if (movesSize > 9) won = true; if (won)"),
];

pub fn trials() -> Vec<Trial> {
    let mut dear = trials![&["gcc"];
        leaks_are_no_fault,
        a_flag_in_main_must_be_set,
        a_contest_program_has_a_large_stack,
        a_limit_is_not_spent_on_the_sanitizer,
        a_text_with_no_end_is_traced_to_its_block,
        a_local_array_is_no_answer,
        a_global_is_not_taken_for_unset_memory,
        chance_is_not_taken_for_unset_memory,
        without_the_runtime_it_is_judged_and_told_so,
        a_header_brings_its_source_file,
    ];
    for (name, start, finding) in FINDINGS {
        let name = format!("sanitizers::{name}_is_found_at_its_line");
        dear.push(trial(&["gcc"], &name, move || {
            let report = report(start, &["--cases", GAMES]);
            assert_says(&report, "RE", &[finding, "\n  at it.c:3"]);
            let message = report["message"].as_str().unwrap();
            assert!(message.lines().filter(|&line| line != ".").count() <= 10, "{message}");
        }));
    }
    for (name, condition) in UNSET {
        dear.push(trial(&["gcc"], &format!("sanitizers::{name}_must_be_set"), move || {
            let report = report(&format!("{condition} return \"B\";"), &["--quick"]);
            assert!(report["diagnosis"].to_string().contains(NEVER_SET), "{report}");
            assert_ne!(report["status"], "AC");
        }));
    }
    #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
    dear.extend(trials![&["gcc"]; a_helper_gets_no_zero_from_the_call_before]);
    let quick = trials![&["gcc"]; only_the_sanitizers_see_a_read_past_a_move];
    quick.into_iter().chain(dear.into_iter().map(slow)).collect()
}

/// A right solution, but for what it does at its `start`, on line 3.
fn desk(start: &str) -> Desk {
    let heading = "char *tictactoe(int **moves, int movesSize, int *movesColSize) {";
    Desk::with("it.c", format!("\n{heading}\n{start}\n{}}}", fixture("c", "body")))
}

fn report(start: &str, args: &[&str]) -> Value {
    desk(start).report(&[&["it.c"], args].concat())
}

fn only_the_sanitizers_see_a_read_past_a_move() {
    let start = "int third = moves[0][2];";
    assert_says(&report(start, &["--cases", GAMES]), "RE", &["READ of size 4\n  at it.c:3"]);
    assert_says(&report(start, &["--cases", GAMES, "--no-sanitize"]), "AC", &[]);
}

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn a_helper_gets_no_zero_from_the_call_before() {
    let helpers = "int zero(int n) { int count = 0; return count; }\n\
        int counted(int n) { int count; while (n--) count++; return count; }";
    let desk = desk("zero(0); if (counted(movesSize) != movesSize) return \"B\";");
    desk.write("it.c", helpers.to_owned() + &std::fs::read_to_string(desk.path("it.c")).unwrap());
    assert_says(&desk.report(&["it.c", "--cases", GAMES]), "WA", &[NEVER_SET]);
}

/// The report on a program for Codeforces 3C that runs `body` on the empty board.
fn report_on_program(body: &str) -> Value {
    let desk = Desk::with("it.c", format!("int main(void) {{ getchar(); {body} }}"));
    desk.report(&["it.c", "--problem", "3c", "--moves", ".../.../..."])
}

fn a_flag_in_main_must_be_set() {
    let report = report_on_program(
        r#"int far[99] = {0}; bool o; puts(far[getchar()] || o ? "illegal" : "first");"#,
    );
    assert_says(&report, "WA", &[NEVER_SET]);
}

fn a_contest_program_has_a_large_stack() {
    let report = report_on_program(r#"char word[20 << 20]; puts(strcpy(word, "first"));"#);
    assert_says(&report, "AC", &[]);
}

fn leaks_are_no_fault() {
    let report = report("memset(malloc(400), 1, 400);", &["--memory-limit", "64"]);
    assert_says(&report, "AC", &[]);
    assert_eq!(report["games"], 549_945);
}

/// It holds 32 MiB in a plain build, and more than 48 under the sanitizer.
fn a_limit_is_not_spent_on_the_sanitizer() {
    let start = "static void **last; if (!last) for (int i = 0; i < 1 << 20; i++) \
        { void **next = malloc(24); *next = last; last = next; }";
    let within = |mib| report(start, &["--cases", GAMES, "--memory-limit", mib]);
    assert_says(&within("48"), "AC", &[]);
    assert_says(&within("24"), "MLE", &["24 MiB"]);
}

fn a_text_with_no_end_is_traced_to_its_block() {
    let report = report("char *it = malloc(1); *it = 'A'; return it;", &["--cases", GAMES]);
    assert_says(&report, "RE", &["heap-buffer-overflow", "allocated here:\n  at it.c:3"]);
}

fn a_local_array_is_no_answer() {
    let report = report("char text[] = \"A\", *it = text; return it;", &["--cases", GAMES]);
    assert_says(&report, "RE", &["the address of a local variable"]);
}

fn a_global_is_not_taken_for_unset_memory() {
    let report = report("static int calls; if (calls++) return \"B\";", &["--cases", GAMES]);
    assert_says(&report, "WA", &["state leaks"]);
}

fn chance_is_not_taken_for_unset_memory() {
    let start = "long dice; static char text[20]; int getentropy(void *, size_t); \
        getentropy(&dice, sizeof dice); sprintf(text, \"%lx\", dice); return text;";
    let report = report(start, &["--cases", GAMES]);
    assert_eq!(report["status"], "WA");
    assert!(!report.to_string().contains(NEVER_SET), "{report}");
}

fn without_the_runtime_it_is_judged_and_told_so() {
    let desk = desk("int third = moves[0][2];");
    let path =
        desk.wrap("gcc", "case \"$*\" in *-fsanitize*) [ -e \"$RUNTIME\" ] || exit 1;; esac");
    let check = || {
        let mut command = desk.command(&["it.c", "--cases", GAMES, "--no-sandbox"]);
        desk.report_of(command.env("PATH", &path).env("RUNTIME", desk.path("runtime")))
    };
    assert_says(&check(), "AC", &["Judged without the sanitizers"]);
    desk.write("runtime", "");
    assert_says(&check(), "RE", &["heap-buffer-overflow"]);
}

fn a_header_brings_its_source_file() {
    let desk = desk("#include \"most.h\"\nif (movesSize > most()) return \"B\";");
    desk.write("most.h", "int most(void);");
    for (most, status) in [(9, "AC"), (5, "WA")] {
        desk.write("most.c", format!("int most(void) {{ return {most}; }}"));
        assert_says(&desk.report(&["it.c", "--cases", GAMES]), status, &[]);
    }
}
