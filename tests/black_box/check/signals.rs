//! What is left of a check that ends, is ended, or is paused.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use pretty_assertions::assert_eq;
use rustix::process::{Pid, Signal, kill_process};

use super::faults::solution;
use super::support::{Desk, GAMES, assert_says, eventually, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let mut trials = trials![&["python3", "ps"];
        children_are_ended_after_a_pass,
        a_signal_leaves_no_process_and_no_file,
        a_signal_leaves_the_rows_so_far_in_the_sheet,
        nohup_survives_a_hang_up,
    ];
    if cfg!(target_os = "linux") {
        trials.extend(trials![&["python3", "ps"];
            children_die_even_if_ttt_is_killed_outright,
            a_terminal_games_children_die_with_ttt_too,
            ctrl_z_stops_the_children_until_ttt_goes_on,
        ]);
    }
    trials
}

/// Starts two children, and lists itself and them. Only Linux can find the last, which left the group.
const FAMILY: &str = "if calls == 1:
    kept.extend(subprocess.Popen(['sleep', '600'], start_new_session=apart) for apart in (False, sys.platform == 'linux'))
    open(os.environ['TMPDIR'] + '/litter', 'w'), open('litter', 'w')
    print(os.getpid(), *(child.pid for child in kept), file=open(os.environ['PIDS'], 'w'), flush=True)";

/// A solution that has a family, and then waits for the file `pids-go`.
fn waiting() -> Desk {
    solution(&format!(
        "{FAMILY}\nwhile not os.path.exists(os.environ['PIDS'] + '-go'): time.sleep(0.01)"
    ))
}

fn start(desk: &Desk, mut command: Command) -> (Child, Vec<Pid>) {
    command.args(["it.py", "--moves", "[[0,0]]", "--no-sandbox"]).env("PIDS", desk.path("pids"));
    let ttt = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    (ttt, eventually(|| family(desk)))
}

fn family(desk: &Desk) -> Option<Vec<Pid>> {
    let pids = fs::read_to_string(desk.path("pids")).ok().filter(|pids| pids.ends_with('\n'))?;
    pids.split_whitespace().map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

/// The letter that `ps` gives each of `pids` that lives.
fn states(pids: &[Pid]) -> String {
    let pids = Vec::from_iter(pids.iter().map(Pid::to_string)).join(",");
    let listed = Command::new("ps").args(["-o", "state=", "-p", &pids]).output().unwrap().stdout;
    String::from_utf8_lossy(&listed)
        .lines()
        .filter_map(|line| line.chars().next())
        .filter(|&state| state != 'Z')
        .collect()
}

fn signal(ttt: &Child, signal: Signal) {
    kill_process(Pid::from_child(ttt), signal).unwrap();
}

fn children_are_ended_after_a_pass() {
    let desk = solution(FAMILY);
    let report = desk.report_of(
        desk.command(&["it.py", "--cases", GAMES, "-j1", "--no-sandbox"])
            .env("PIDS", desk.path("pids")),
    );
    assert_says(&report, "AC", &[]);
    assert_eq!(states(&family(&desk).unwrap()), "");
    assert!(!desk.path("litter").exists());
}

fn a_signal_leaves_no_process_and_no_file() {
    for sent in [Signal::INT, Signal::TERM] {
        let desk = waiting();
        let (mut ttt, pids) = start(&desk, through(&desk, "signal.SIGINT, signal.SIG_DFL"));
        assert_eq!(states(&pids).len(), 3);
        signal(&ttt, sent);
        assert_eq!(ttt.wait().unwrap().signal(), Some(sent.as_raw()));
        assert_eq!(states(&pids), "");
        desk.assert_tidy();
    }
}

fn a_signal_leaves_the_rows_so_far_in_the_sheet() {
    let desk = waiting();
    desk.write("first.py", "def tictactoe(moves): return 'Pending'");
    let (mut ttt, _) = start(&desk, desk.command(&["--csv", "rows.csv", "first.py"]));
    signal(&ttt, Signal::TERM);
    ttt.wait().unwrap();
    let sheet = fs::read_to_string(desk.path("rows.csv")).unwrap();
    let rows = Vec::from_iter(sheet.lines().skip(1));
    assert!(matches!(rows[..], [row] if row.starts_with("first.py,python,1275,AC")), "{sheet}");
}

/// `ttt check`, started with a signal set to an action. The tests' own may be anything.
fn through(desk: &Desk, signal_and_action: &str) -> Command {
    let plain = desk.command(&[]);
    let script = format!(
        "import os, signal, sys; signal.signal({signal_and_action}); os.execv(sys.argv[1], sys.argv[1:])"
    );
    let mut command = Command::new("python3");
    command.args(["-c", &script]).arg(plain.get_program()).args(plain.get_args());
    command
        .current_dir(desk.folder.path())
        .envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
    command
}

fn nohup_survives_a_hang_up() {
    let desk = waiting();
    let (mut ttt, _) = start(&desk, through(&desk, "signal.SIGHUP, signal.SIG_IGN"));
    signal(&ttt, Signal::HUP);
    desk.write("pids-go", "");
    assert_eq!(ttt.wait().unwrap().code(), Some(0));
}

fn children_die_even_if_ttt_is_killed_outright() {
    let desk = waiting();
    let (mut ttt, pids) = start(&desk, desk.command(&[]));
    ttt.kill().and_then(|()| ttt.wait()).unwrap();
    kill_process(pids[2], Signal::KILL).unwrap();
    eventually(|| states(&pids).is_empty().then_some(()));
}

fn a_terminal_games_children_die_with_ttt_too() {
    // The child ignores the hang-up that a terminal sends when it closes.
    let game = "import os, subprocess
child = subprocess.Popen(['nohup', 'sh', '-c', 'echo $PPID $$ >$PIDS; exec tail -f /dev/null'])
while True: pass";
    let desk = Desk::with("game.py", game);
    let mut command = desk.command(&["game.py", "--problem", "game", "--no-sandbox"]);
    let mut ttt = command.env("PIDS", desk.path("pids")).stdout(Stdio::null()).spawn().unwrap();
    let pids = eventually(|| family(&desk));
    assert_eq!(states(&pids).len(), 2);
    ttt.kill().and_then(|()| ttt.wait()).unwrap();
    eventually(|| states(&pids).is_empty().then_some(()));
}

fn ctrl_z_stops_the_children_until_ttt_goes_on() {
    let desk = waiting();
    let (mut ttt, mut pids) = start(&desk, through(&desk, "signal.SIGTSTP, signal.SIG_DFL"));
    pids.push(Pid::from_child(&ttt));
    signal(&ttt, Signal::TSTP);
    eventually(|| (states(&pids) == "TTTT").then_some(()));
    desk.write("pids-go", "");
    signal(&ttt, Signal::CONT);
    assert_eq!(ttt.wait().unwrap().code(), Some(0));
}
