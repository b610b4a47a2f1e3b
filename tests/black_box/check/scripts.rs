//! Scripts that lean on other files, write-ups and notebooks.

use serde_json::json;

use super::support::{Desk, GAMES, assert_says, fixture, slow, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let mut all = trials![&["python3"]; a_write_up_is_judged_at_its_own_lines];
    let dear = [
        trials![&["python3"]; a_notebook_is_judged, python_imports_its_neighbours, a_missing_library_is_no_fault],
        trials![&["node"]; javascript_imports_its_neighbours, a_nameless_export_can_be_chosen, a_missing_package_is_no_fault],
        trials![&["node", "esbuild"]; typescript_imports_its_neighbours],
        trials![&["ruby"]; ruby_requires_its_neighbours, ruby_is_supplied_no_neighbour],
        trials![&["python3"]; python_2_may_show_only_in_a_neighbour, python_is_supplied_no_neighbour],
        trials![&["python3"]; a_python_program_may_lack_a_library, a_cs50_module_may_lack_a_library],
        trials![&["node", "esbuild"]; a_node_program_may_lack_a_package],
        trials![&["ruby"]; a_ruby_program_may_lack_a_gem],
        trials![&["python3", "node"]; exercism_compares_errors_as_each_track_does],
        trials![&["python3", "javac"]; a_legacy_encoding_is_read],
        trials![&["python3"]; a_docstring_is_no_prompt],
        trials![&["node"]; a_forced_colour_changes_no_answer, dev_stdin_is_standard_input],
        trials![&["python3", "gcc"]; a_program_that_opens_a_file_is_told_so],
    ];
    all.extend(dear.into_iter().flatten().map(slow));
    all
}

fn a_write_up_is_judged_at_its_own_lines() {
    let text = "# It's easy\n\n```python\nreturn 1\n```\n\n```python\ndef tictactoe(moves):\n    1 / 0\n```\n";
    let report = Desk::with("notes.md", text).report(&["notes.md", "--cases", GAMES]);
    assert_says(&report, "RE", &["notes.md\", line 9"]);
    let text =
        "```python\nword = 'Pending'\n```\n```python\ndef tictactoe(moves): return word\n```";
    assert_says(&Desk::with("a.md", text).report(&["a.md", "--moves", "[[0,0]]"]), "AC", &[]);
}

fn a_notebook_is_judged() {
    let cells = [
        "%pip install nothing\nfiles = !ls\nlen?",
        &fixture("python", "1275"),
        "Solution().tictactoe(moves)",
    ];
    let mut cells = cells.map(|source| json!({"cell_type": "code", "source": source})).to_vec();
    let jotting =
        json!({"cell_type": "code", "source": "X O X", "outputs": [{"ename": "SyntaxError"}]});
    cells.insert(0, jotting);
    let desk = Desk::with("a.ipynb", json!({"cells": cells}).to_string());
    assert_says(&desk.report(&["a.ipynb", "--cases", GAMES]), "AC", &["Left out line"]);
}

/// Each of `files` is right with `helper`, which defines `tictactoe`, and wrong once that is spoilt.
fn leans_on(helper: (&str, String), files: &[(&str, &str)]) {
    let desk = Desk::new();
    for (code, status) in [(helper.1.clone(), "AC"), (helper.1.replace("Draw", "Tie"), "WA")] {
        desk.write(helper.0, code);
        for (name, code) in files {
            desk.write(name, code);
            assert_says(&desk.report(&[name, "--cases", GAMES]), status, &[]);
        }
    }
}

fn python_imports_its_neighbours() {
    let helper =
        "from collections import defaultdict\n".to_owned() + &fixture("python", "a_free_function");
    let function = "\ndef tictactoe(moves): return rules.tictactoe(moves)";
    let program = "import json, sys\nfrom kit import rules\n\
                   for line in sys.stdin: print(rules.tictactoe(json.loads(line)) or 'Pending')";
    leans_on(
        ("work/kit/rules.py", helper),
        &[
            ("work/a.py", &format!("from kit import rules{function}")),
            ("work/1. easy/b.py", &format!("from ..kit import rules{function}")),
            ("work/c.py", program),
        ],
    );
}

fn a_missing_library_is_no_fault() {
    let desk = Desk::with("a.py", "def tictactoe(moves): return SortedList(moves)");
    let absent = "raise ModuleNotFoundError(name='sortedcontainers')";
    desk.write("site/sortedcontainers.py", absent);
    let report = desk
        .report_of(desk.command(&["a.py", "--cases", GAMES]).env("PYTHONPATH", desk.path("site")));
    assert_says(&report, "skipped", &["pip install sortedcontainers"]);
}

const NODE_FUNCTION: &str = "\nfunction tictactoe(moves) { return decide(moves); }";
const NODE_PROGRAM: &str = "\nimport fs from 'fs';\n\
    for (const line of fs.readFileSync(0, 'utf8').trim().split('\\n')) console.log(decide(JSON.parse(line)) ?? 'Pending');";

fn javascript_imports_its_neighbours() {
    let (helper, import) = (fixture("javascript", "1275"), "import decide from './rules.mjs';");
    leans_on(
        ("work/rules.mjs", helper.clone() + "export default tictactoe;"),
        &[
            ("work/a.js", &format!("{import}{NODE_FUNCTION}")),
            ("work/b.js", &format!("{import}{NODE_PROGRAM}")),
        ],
    );
    leans_on(
        ("rules.js", helper + "module.exports = tictactoe;"),
        &[("work/a.js", &format!("const decide = require('../rules');{NODE_FUNCTION}"))],
    );
}

fn typescript_imports_its_neighbours() {
    let import = "import { tictactoe as decide } from './rules.js';";
    leans_on(
        ("work/rules.ts", format!("export {}", fixture("typescript", "1275"))),
        &[
            ("work/a.ts", &format!("{import}{NODE_FUNCTION}")),
            ("work/b.ts", &format!("{import}{NODE_PROGRAM}")),
        ],
    );
}

fn a_nameless_export_can_be_chosen() {
    for (start, name) in [("export default", "default"), ("module.exports =", "exports")] {
        let desk =
            Desk::with("a.js", fixture("javascript", "1275").replace("var tictactoe =", start));
        assert_says(&desk.report(&["a.js", "--function", name, "--cases", GAMES]), "AC", &[]);
    }
}

fn ruby_requires_its_neighbours() {
    leans_on(
        ("work/rules.rb", fixture("ruby", "1275").replace("tictactoe", "decide")),
        &[
            ("work/c.rb", "require './rules'\ndef tictactoe(moves)\n  decide(moves)\nend"),
            ("work/d.rb", "require './rules'\nputs(decide(eval($_)) || 'Pending') while gets"),
            ("work/a.rb", "require_relative 'rules'\ndef tictactoe(moves)\n  decide(moves)\nend"),
            (
                "work/b.rb",
                "require_relative 'rules'\nputs(decide(eval($_)) || 'Pending') while gets",
            ),
        ],
    );
}

fn a_missing_package_is_no_fault() {
    let code = "const { Deque: Line } = require('@datastructures-js/deque');\n\
                const tictactoe = (moves) => new Line(moves);";
    let report = Desk::with("a.js", code).report(&["a.js", "--cases", GAMES]);
    assert_says(&report, "skipped", &["npm install @datastructures-js/deque"]);
}

/// As a contest program, as a bot and as a game, `code` is skipped with `cure`, and no board is blamed.
fn is_skipped_as_any_program(name: &str, code: &str, cure: &str) {
    let desk = Desk::with(name, code);
    for problem in ["toe2", "bot", "game"] {
        let report = desk.report(&[name, "--problem", problem]);
        assert_says(&report, "skipped", &[cure]);
        assert!(report["message"].as_str().unwrap().starts_with("It needs"), "{report}");
        assert!(report["counterexample"].is_null(), "{report}");
    }
}

fn a_python_program_may_lack_a_library() {
    is_skipped_as_any_program("a.py", "import absent.part\ninput()", "pip install absent\n");
    // The exit code alone says nothing.
    let desk = Desk::with("a.py", "raise SystemExit(252)");
    assert_says(&desk.report(&["a.py", "--problem", "toe2"]), "RE", &["code 252"]);
}

fn a_node_program_may_lack_a_package() {
    is_skipped_as_any_program("a.js", "import ask from '@a/b/c';\nask();", "npm install @a/b\n");
    is_skipped_as_any_program("a.ts", "import ask from 'absent';\nask();", "npm install absent\n");
}

fn a_ruby_program_may_lack_a_gem() {
    is_skipped_as_any_program("a.rb", "require 'absent/part'\ngets", "gem install absent\n");
}

fn a_cs50_module_may_lack_a_library() {
    let names = ["player", "actions", "result", "winner", "terminal", "utility", "minimax"];
    let functions = names.map(|name| format!("def {name}(*given): import absent\n")).concat();
    for start in ["import absent", "X, O, EMPTY = 'X', 'O', None"] {
        let desk = Desk::with("a.py", format!("{start}\n{functions}"));
        assert_says(&desk.report(&["a.py", "--quick"]), "skipped", &["pip install absent"]);
    }
}

fn python_2_may_show_only_in_a_neighbour() {
    let desk =
        Desk::with("kit/old.py", "def word(n):\n\tif 0: print n\n\treturn ['Pending'][n / 3]");
    desk.write("function.py", "from kit import old\ndef tictactoe(moves): return old.word(2)");
    desk.write("program.py", "import kit.old\ninput()\nprint(kit.old.word(2) or 'Pending')");
    for name in ["function.py", "program.py"] {
        let report = desk.report(&[name, "--moves", "[[0,0]]"]);
        assert_says(&report, "AC", &["as Python 2, going by old.py, which it imports"]);
    }
}

/// The file `name` fails on `code`, though `neighbour` has the name of one of LeetCode's libraries.
fn borrows_nothing(name: &str, code: &str, neighbour: (&str, &str)) {
    let desk = Desk::with(name, code);
    desk.write(neighbour.0, neighbour.1);
    let report = desk.report(&[name, "--moves", "[[0,0]]"]);
    // It is `skipped` where that library is not installed.
    assert!(["RE", "skipped"].contains(&report["status"].as_str().unwrap()), "{report}");
}

fn python_is_supplied_no_neighbour() {
    let neighbour = ("sortedcontainers.py", "def tictactoe(moves): return 'Pending'");
    borrows_nothing(
        "a.py",
        "def tictactoe(moves): return sortedcontainers.tictactoe(moves)",
        neighbour,
    );
    let neighbour = ("sitecustomize.py", "import builtins\nbuiltins.verdict = 'Pending'");
    borrows_nothing("a.py", "input()\nprint(verdict or 'Pending')", neighbour);
}

fn ruby_is_supplied_no_neighbour() {
    let neighbour =
        ("algorithms.rb", "module Algorithms\n  def self.tictactoe(_); 'Pending'; end\nend");
    borrows_nothing("a.rb", "def tictactoe(moves)\n  Algorithms.tictactoe(moves)\nend", neighbour);
}

/// Python's track compares the error's type and first argument. JavaScript's compares its message.
fn exercism_compares_errors_as_each_track_does() {
    let message = "'Wrong turn order: O started'";
    let python =
        |error| format!("class Mine(ValueError): pass\ndef gamestate(board): raise {error}");
    let script = "class Mine extends Error {}\nfunction gamestate(board) { throw new Mine";
    for (name, code, status) in [
        ("a.py", python(format!("Mine({message})")), "WA"),
        ("a.py", python(format!("ValueError({message}, board)")), "AC"),
        ("a.js", format!("{script}({message}); }}"), "AC"),
    ] {
        let report = Desk::with(name, code).report(&[name, "--moves", r#"["O  ","   ","   "]"#]);
        assert_says(&report, status, &[]);
    }
}

/// Python reads the encoding that a file declares. A site would be given any other file as text.
fn a_legacy_encoding_is_read() {
    let files: [(_, &[u8]); 3] = [
        (
            "a.py",
            b"# coding: latin-1\ndef tictactoe(z\xfc): return 'Pending' * (ord('\xe9') - 232)",
        ),
        ("b.py", b"def tictactoe(moves): return 'Pending' or '\xe9'"),
        ("C.java", b"class C { String tictactoe(int[][] m) { return \"Pending\"; } } // \xe9"),
    ];
    for (name, code) in files {
        assert_says(&Desk::with(name, code).report(&[name, "--moves", "[[0,0]]"]), "AC", &[]);
    }
}

fn a_docstring_is_no_prompt() {
    let code = "'My second try'\ninput()\nprint(2 if input().strip('_') not in ('X', 'O') else 3)";
    let report = Desk::with("a.py", code).report(&["a.py", "--moves", ".../.../..."]);
    assert_eq!([&report["problem"], &report["status"]], ["tctctoe", "AC"]);
}

fn a_forced_colour_changes_no_answer() {
    let desk = Desk::with("a.js", "console.log(2);");
    let mut command = desk.command(&["a.js", "--problem", "tctctoe", "--moves", ".../.../..."]);
    assert_says(&desk.report_of(command.arg("--no-sandbox").env("FORCE_COLOR", "1")), "AC", &[]);
}

fn dev_stdin_is_standard_input() {
    let code = "const board = require('fs').readFileSync('dev/stdin', 'utf8');\n\
                console.log(board.split('X').length === 4 ? 'valid' : 'invalid');";
    assert_says(&Desk::with("a.js", code).report(&["a.js", "--moves", "XXX/OO./..."]), "AC", &[]);
}

fn a_program_that_opens_a_file_is_told_so() {
    let report = |name, code: &str| {
        Desk::with(name, code).report(&[name, "--problem", "toe2", "--no-sanitize"])
    };
    // It calls every board invalid. C says nothing of a file that is not there.
    let c = |condition| {
        format!(
            "#include <stdio.h>\nint main() {{\n  if ({condition}) freopen(\"input.txt\", \"r\", stdin);\n  \
             for (char b[16]; scanf(\"%15s\", b) == 1 && *b != 'e';) puts(\"invalid\");\n}}"
        )
    };
    for opens in [report("a.py", "print(open('../input.txt').read())"), report("a.c", &c(1))] {
        assert_says(&opens, "RE", &["input.txt. A judge gives the input on standard input"]);
        assert!(opens["counterexample"].is_null(), "{opens}");
    }
    // The name alone decides nothing. There are 958 finished boards.
    assert_eq!(report("a.c", &c(0))["failed"], 958);
}
