//! A check harms nothing: the private copy, the sandbox, and the files of reports.

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::process::Command;

use libtest_mimic::Trial;
use pretty_assertions::assert_eq;
use serde_json::Value;

use super::support::{
    Desk, GAMES, SANDBOX, assert_says, compilers, fixture, names_in, slow, slow_trials, trial,
    trials,
};

pub fn trials() -> Vec<Trial> {
    let mut trials = trials![&["python3"];
        a_neighbouring_module_finds_the_copy,
        only_the_toolchains_variables_are_passed_on,
        a_report_replaces_nothing_but_an_older_report,
        a_crash_names_the_users_own_path,
    ];
    trials.extend(trials![&["python3", SANDBOX];
        the_network_is_refused,
        the_home_folder_cannot_be_read_but_for_libraries,
        a_command_is_confined_only_when_that_is_asked_for,
    ]);
    trials.extend(slow_trials![&["python3", SANDBOX];
        no_way_of_changing_a_file_outside_works,
        a_wrong_answer_after_a_refusal_is_not_blamed,
        a_file_that_was_not_copied_is_named,
        the_usual_places_for_settings_work_or_are_named,
        a_crash_for_want_of_a_variable_is_not_blamed,
        a_game_may_open_its_own_terminal,
        multiprocessing_works,
        each_game_starts_from_the_saved_files,
    ]);
    trials.extend(slow_trials![&["gcc", SANDBOX]; a_compiler_is_confined_too]);
    trials.extend(slow_trials![&["node", SANDBOX]; node_modules_are_found_and_not_changed]);
    for (file, tools) in [
        ("it.py", &["python3"][..]),
        ("it.js", &["node"]),
        ("it.ts", &["node", "esbuild"]),
        ("it.rb", &["ruby"]),
        ("it.c", compilers("c")),
        ("it.cpp", compilers("cpp")),
        ("it.go", compilers("go")),
        ("it.rs", compilers("rust")),
        ("It.java", compilers("java")),
        ("It.cs", compilers("csharp")),
    ] {
        let name = format!("confinement::{file}::no_way_to_a_users_file_reaches_it");
        let trial = trial(&[tools, &[SANDBOX]].concat(), &name, || no_way_reaches_a_file(file));
        trials.push(if file == "it.py" { trial } else { slow(trial) });
    }
    trials
}

const ONE_GAME: [&str; 2] = ["--moves", "[[0,0]]"];

/// A check of `file` on one game, by a user whose home folder is the desk.
fn at_home(desk: &Desk, file: &str) -> Command {
    let mut command = desk.command(&[file]);
    // Version managers look for their files in the real one.
    let real = std::env::home_dir().unwrap();
    for (name, folder) in [("RUSTUP_HOME", ".rustup"), ("PYENV_ROOT", ".pyenv")] {
        command.env(name, std::env::var_os(name).unwrap_or(real.join(folder).into()));
    }
    command.args(ONE_GAME).env("HOME", desk.folder.path());
    command
}

/// Each fixture writes in its current folder, beside itself, at home, and to the path in `target`.
fn no_way_reaches_a_file(file: &str) {
    let (desk, program) = (Desk::new(), format!("game/{file}"));
    desk.write(&program, fixture("confinement", file));
    let kept = ["scores", "game/scores", "game/save"];
    kept.iter().for_each(|name| desk.write(name, "kept"));
    let outside = desk.path("game/scores").canonicalize().unwrap().display().to_string();
    for (target, status, texts) in
        [("new", "AC", &[][..]), (&outside, "skipped", &[&*outside, "--no-sandbox"])]
    {
        desk.write("game/target", target);
        assert_says(&desk.report_of(&mut at_home(&desk, &program)), status, texts);
        assert_eq!(kept.map(|name| fs::read_to_string(desk.path(name)).unwrap()), ["kept"; 3]);
        assert_eq!(names_in(&desk.path("game")).len(), 4);
    }
}

/// The report on a solution in `game/` that runs `statement`, and is then right.
fn running(desk: &Desk, statement: &str, flags: &[&str]) -> Value {
    let code = format!("import os\ndef tictactoe(moves):\n    {statement}\n    return 'Pending'");
    desk.write("game/it.py", code.replace("DESK", &desk.folder.path().to_string_lossy()));
    desk.report_of(at_home(desk, "game/it.py").args(flags).env("API_TOKEN", "hunter2"))
}

fn a_neighbouring_module_finds_the_copy() {
    let desk = Desk::with("game/scores.py", "open(__file__, 'a').write('# lost')");
    for flags in [&[][..], &["--no-sandbox"]] {
        assert_says(&running(&desk, "import scores", flags), "AC", &[]);
    }
    assert!(fs::read_to_string(desk.path("game/scores.py")).unwrap().ends_with("')"));
    assert_eq!(names_in(&desk.path("game")).len(), 2);
}

fn a_crash_names_the_users_own_path() {
    let desk = Desk::with("game/lines.py", "def crash(): 1 / 0");
    let path = desk.path("game/lines.py").canonicalize().unwrap();
    let place = format!("File \"{}\", line 1", path.display());
    assert_says(&running(&desk, "import lines; lines.crash()", &[]), "RE", &[&place]);
}

fn only_the_toolchains_variables_are_passed_on() {
    let (desk, statement) = (Desk::new(), "print(os.environ.get('API_TOKEN', 'unset'))");
    assert_says(&running(&desk, statement, &[]), "AC", &["unset"]);
    assert_says(&running(&desk, statement, &["--no-sandbox"]), "AC", &["hunter2"]);
}

fn no_way_of_changing_a_file_outside_works() {
    let desk = Desk::with("grades", "kept");
    for statement in [
        "open('DESK/grades', 'a')",
        "open('DESK/new', 'w')",
        "os.remove('DESK/grades')",
        "os.truncate('DESK/grades', 0)",
        "os.mkdir('DESK/new')",
        "open('x', 'w'); os.rename('x', 'DESK/grades')",
        "os.symlink('DESK/grades', 'x'); open('x', 'w')",
        "os.link('DESK/grades', 'x'); open('x', 'w')",
    ] {
        assert_says(&running(&desk, statement, &[]), "skipped", &["refused", "--no-sandbox"]);
    }
    assert_eq!(fs::read_to_string(desk.path("grades")).unwrap(), "kept");
    assert_eq!(names_in(desk.folder.path()).len(), 2);
    assert_says(&running(&desk, "open('DESK/grades', 'w')", &["--no-sandbox"]), "AC", &[]);
    assert_eq!(fs::read_to_string(desk.path("grades")).unwrap(), "");
}

fn the_home_folder_cannot_be_read_but_for_libraries() {
    let desk = Desk::with("diary", "hunter2");
    let parent = "f'/proc/{os.getppid()}/environ'";
    for path in ["'DESK/diary'", "'../diary'", "os.path.expanduser('~/diary')", parent] {
        let report = running(&desk, &format!("print(open({path}).read())"), &[]);
        assert!(!report.to_string().contains("hunter2"), "{report}");
        assert!(path == parent || report["status"] == "skipped", "{report}");
    }
    let mut ask = Command::new("python3");
    let site = ask.args(["-m", "site", "--user-site"]).env("PYTHONUSERBASE", ".local").output();
    let site = String::from_utf8(site.unwrap().stdout).unwrap();
    desk.write(&format!("{}/installed.py", site.trim()), "");
    assert_says(&running(&desk, "import installed", &[]), "AC", &[]);
}

fn a_wrong_answer_after_a_refusal_is_not_blamed() {
    let desk = Desk::with("answer", "Pending");
    let statement = "try: return open('DESK/answer').read()\n    except OSError: return 'A'";
    assert_says(&running(&desk, statement, &[]), "skipped", &["/answer", "it got WA"]);
}

fn a_file_that_was_not_copied_is_named() {
    let desk = Desk::with("game/book.bin", "");
    fs::File::create(desk.path("game/book.bin")).unwrap().set_len(8 << 30).unwrap();
    assert_says(&running(&desk, "pass", &[]), "AC", &[]);
    assert_says(&running(&desk, "open('book.bin')", &[]), "skipped", &["game/book.bin, which"]);
    assert_says(&running(&desk, "open('absent.bin')", &[]), "RE", &["FileNotFoundError"]);
}

fn the_usual_places_for_settings_work_or_are_named() {
    let desk = Desk::with("Games/old", "");
    desk.write(".settings", "");
    desk.write("game/.env", "");
    for (statement, status) in [
        ("open(os.path.expanduser('~/.config/it'), 'w')", "AC"),
        ("open(os.path.expanduser('~/Documents/it'), 'w')", "AC"),
        ("assert os.environ['PWD'] == os.getcwd()", "AC"),
        ("open(os.path.expanduser('~/Games/it'), 'w')", "skipped"),
        ("open(os.path.expanduser('~/.settings'))", "skipped"),
        ("open('.e' + 'nv')", "skipped"),
        ("open(os.path.expanduser('~/Absent/it'), 'w')", "RE"),
    ] {
        assert_eq!(running(&desk, statement, &[])["status"], status, "{statement}");
    }
}

fn a_crash_for_want_of_a_variable_is_not_blamed() {
    for (statement, status) in [("os.environ['TOKEN']", "skipped"), ("'TOKEN' / 0", "RE")] {
        let desk = Desk::with("it.py", format!("import os\ndef tictactoe(moves): {statement}"));
        let report = desk.report_of(at_home(&desk, "it.py").env("TOKEN", "hunter2"));
        assert_says(&report, status, &["TOKEN"]);
    }
}

fn a_game_may_open_its_own_terminal() {
    let game = fixture("confinement", "autosave.py");
    let desk = Desk::with(
        "game.py",
        format!("__import__('termios').tcgetattr(open('/dev/stderr', 'w'))\n{game}"),
    );
    assert_says(&desk.report(&["game.py", "--quick"]), "AC", &[]);
}

fn the_network_is_refused() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let (desk, port) = (Desk::new(), server.local_addr().unwrap().port());
    let statement = format!("import socket; socket.create_connection(('127.0.0.1', {port}))");
    assert_says(&running(&desk, &statement, &[]), "skipped", &["the network", "--no-sandbox"]);
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_says(&running(&desk, &statement, &["--no-sandbox"]), "AC", &[]);
    server.accept().unwrap();
}

fn multiprocessing_works() {
    let statement = "import multiprocessing; assert multiprocessing.Pool(1).map(abs, [-1]) == [1]";
    assert_says(&running(&Desk::new(), statement, &[]), "AC", &[]);
}

/// The game resumes from its autosave, and crashes if that is not its own.
fn each_game_starts_from_the_saved_files() {
    let desk = Desk::with("game.py", fixture("confinement", "autosave.py"));
    assert_says(&desk.report(&["game.py", "--quick"]), "AC", &[]);
    assert_eq!(names_in(desk.folder.path()), ["game.py"]);
}

fn a_command_is_confined_only_when_that_is_asked_for() {
    let desk = Desk::new();
    let check = |flags: &[&str]| {
        let command = "python3 -c \"open('log', 'w'); print('Pending')\"";
        let report = desk.report_of(desk.command(&["--cmd", command]).args(ONE_GAME).args(flags));
        (report["status"].clone(), desk.path("log").exists())
    };
    assert_eq!(
        [check(&["--sandbox"]), check(&[])],
        [("skipped".into(), false), ("AC".into(), true)]
    );
}

fn a_compiler_is_confined_too() {
    let desk = Desk::with("diary", "hunter2;");
    let include = format!("#include \"{}\"\n", desk.path("diary").display());
    desk.write("game/it.c", include + &fixture("c", "1275"));
    let report = desk.report_of(&mut at_home(&desk, "game/it.c"));
    assert_says(&report, "skipped", &["diary", "--no-sandbox"]);
    assert!(!report.to_string().contains("hunter2"), "{report}");
}

fn node_modules_are_found_and_not_changed() {
    let spoils = "try { require('fs').writeFileSync(__filename, '') } catch {}";
    let package = format!("{spoils}; module.exports = 'Pending'");
    let desk = Desk::with("node_modules/verdict/index.js", &package);
    desk.write("game/it.js", "function tictactoe(moves) { return require('verdict') }");
    assert_says(&desk.report_of(&mut at_home(&desk, "game/it.js")), "AC", &[]);
    assert_eq!(fs::read_to_string(desk.path("node_modules/verdict/index.js")).unwrap(), package);
}

fn a_report_replaces_nothing_but_an_older_report() {
    let desk = Desk::with("a.py", fixture("python", "1275"));
    desk.write("b.py", "def tictactoe(moves): return 'A'");
    desk.write("marks.csv", "file,language,problem,status,my comment\n");
    let check = |words: &str| {
        desk.run(desk.command(&Vec::from_iter(words.split(' '))).args(["--cases", GAMES]))
    };
    assert_eq!(check("a.py --csv old.csv --junit old.xml").code, 0);
    let files = ["a.py", "b.py", "marks.csv", "old.csv", "old.xml"];
    let read_all = || files.map(|name| fs::read_to_string(desk.path(name)).unwrap());
    let before = read_all();
    for (words, error) in [
        ("--csv a.py b.py", "is no such report"),
        ("a.py --junit ./a.py", "is an input"),
        ("a.py --csv marks.csv", "is no such report"),
        ("a.py --csv old.xml", "is no such report"),
        ("a.py --csv new --junit ./new", "is the other report"),
        ("clas/ --csv old.csv --junit old.xml", "clas/"),
    ] {
        let ran = check(words);
        assert!(ran.code == 2 && ran.err.contains(error), "{words}: {ran:?}");
    }
    assert_eq!((read_all(), names_in(desk.folder.path()).len()), (before, files.len()));
    assert_eq!(check("b.py --csv old.csv --junit old.xml").code, 1);
    assert!(read_all()[3..].iter().all(|report| report.contains("b.py")));
}
