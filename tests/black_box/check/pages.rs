//! Web pages, in a real browser.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use libtest_mimic::Trial;
use serde_json::{Value, json};

use super::support::{Desk, assert_says, names_in, slow_trials, trials};

/// A right game for two people. It needs names to start, O opens, its marks are classes, its board
/// lies below the fold and is made anew at each move, and only an overlay stops play at the end.
const GAME: &str = include_str!("pages/game.html");
const FINISH: &str = "end.hidden = false;";

pub fn trials() -> Vec<Trial> {
    let mut all = trials![&[];
        a_folder_has_one_row_for_each_page,
        a_page_takes_in_its_readme_and_its_folders,
        a_project_is_never_installed,
        only_a_loopback_address_is_played,
    ];
    all.extend(trials![&["chromium"]; a_call_runs_in_the_loaded_page]);
    all.extend(slow_trials![&["chromium"];
        a_right_game_is_accepted,
        a_move_after_the_end_is_a_fault_with_a_screenshot,
        a_move_before_the_board_is_cleared_is_a_fault,
        a_player_who_wins_for_both_sides_is_not_accepted,
        a_game_may_start_as_a_dialog_closes,
        a_render_may_take_many_tasks,
        a_random_bot_behind_a_menu_is_beaten,
        a_page_that_cannot_be_played_says_why,
        a_page_reaches_no_other_server,
        a_failed_call_is_blamed_on_its_cause,
    ]);
    all.extend(slow_trials![&["chromium", "npm"]; a_project_is_built_in_its_copy, an_earlier_build_is_not_played]);
    all.extend(trials![&["npm"]; a_template_with_no_script_is_not_played]);
    all
}

/// A folder with the game, in which `old` has become `new`.
fn game_with(old: &str, new: &str) -> Desk {
    assert!(GAME.contains(old), "{old}");
    Desk::with("index.html", GAME.replace(old, new))
}

fn with_no_browser(desk: &Desk, args: &[&str]) -> Vec<Value> {
    desk.run(desk.command(args).arg("--json").env("TTT_BROWSER", "absent-browser")).json()
}

fn a_folder_has_one_row_for_each_page() {
    let desk = Desk::with("a/index.html", "Tic-tac-toe <script src=js/main.js></script> play.html");
    desk.write("a/js/main.js", "import './rules.js';");
    desk.write("a/js/rules.js", "");
    desk.write("a/play.html", "<script></script> index.html");
    desk.write("b/game.htm", "TicTacToe <script></script>");
    let rows = with_no_browser(&desk, &["."]);
    let files = Vec::from_iter(rows.iter().map(|row| &row["file"]));
    assert_eq!(files, ["./a/index.html", "./b/game.htm"]);
    assert_eq!([&rows[0]["language"], &rows[0]["problem"]], ["html", "game"]);
    assert_says(&rows[0], "skipped", &["TTT_BROWSER is absent-browser"]);
    assert_eq!(with_no_browser(&desk, &[".", "--students"])[1]["language"], "html");
}

fn a_page_takes_in_its_readme_and_its_folders() {
    let desk = Desk::with("index.html", GAME);
    desk.write("README.md", "# My game");
    desk.write("css/style.css", "");
    let rows = with_no_browser(&desk, &["."]);
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["file"])), ["./index.html"]);
}

fn a_template_with_no_script_is_not_played() {
    let desk = Desk::with("package.json", json!({"scripts": {"build": "true"}}).to_string());
    desk.write("src/app.html", "<body>%content%");
    assert_says(&desk.report(&["."]), "skipped", &["made no HTML file", "development server"]);
}

fn a_project_is_never_installed() {
    let manifest = json!({"scripts": {"build": "touch built"}, "dependencies": {"react-dom": "*"}});
    for template in [None, Some("public/index.html")] {
        let desk = Desk::with("package.json", manifest.to_string());
        desk.write("src/App.js", "export default () => <p />;");
        template.inspect(|name| desk.write(name, "<div id=root></div>"));
        assert_says(&desk.report(&["."]), "skipped", &["react-dom", "run `npm install` in"]);
    }
}

fn only_a_loopback_address_is_played() {
    let rows = with_no_browser(&Desk::new(), &["http://game.invalid/"]);
    assert_says(&rows[0], "skipped", &["only an http:// address on localhost"]);
}

fn called(desk: &Desk, problem: &str, call: &str) -> Value {
    desk.report(&["index.html", "--problem", problem, "--marks", r#"["X","O",""]"#, "--call", call])
}

fn a_call_runs_in_the_loaded_page() {
    let desk = game_with("<form", "<script src=late.js defer></script><form");
    desk.write("late.js", "let read; onload = () => (read = () => winner(turn.title.split(',')));");
    assert_says(&called(&desk, "winner", "own.turn.title = cells; read()"), "AC", &[]);
}

fn a_failed_call_is_blamed_on_its_cause() {
    let desk = game_with("let hasBot", "const broken = (all) => all.absent.length; let hasBot");
    assert_says(&called(&desk, "winner", "wan(cells)"), "skipped", &["`wan(cells)` has an error"]);
    assert_says(&called(&desk, "winner", "broken(cells)"), "RE", &["TypeError", "at broken"]);
    let late = "new Promise((reply) => setTimeout(reply, 2000, cells.indexOf('')))";
    assert_eq!(called(&desk, "bot", late)["unbeatable"], false);
}

fn a_right_game_is_accepted() {
    let report = Desk::with("index.html", GAME).report(&["."]);
    assert_says(&report, "AC", &[]);
    assert_eq!((&report["players"], &report["setup"]), (&json!(2), &json!(["Play"])));
    let criteria = report["criteria"].as_object().unwrap();
    assert!(criteria.values().all(|grade| grade == "pass"), "{report}");
}

fn a_move_after_the_end_is_a_fault_with_a_screenshot() {
    let desk = game_with(FINISH, "alert(words);");
    let report = desk.report(&["index.html", "--save", "saved"]);
    assert_says(&report, "WA", &["Screenshot: saved/"]);
    assert_eq!(report["criteria"]["wins"], "fail");
    // The shortest win has five moves.
    assert_eq!(report["faults"][0]["keys"].as_array().unwrap().len(), 6, "{report}");
    let picture = names_in(&desk.path("saved")).into_iter().find(|name| name.ends_with(".png"));
    assert!(fs::read(desk.path("saved").join(picture.unwrap())).unwrap().starts_with(b"\x89PNG"));
}

fn a_move_before_the_board_is_cleared_is_a_fault() {
    let reload = "setTimeout(() => (localStorage.clear(), location.reload()), 4000);";
    let report = game_with(FINISH, &format!("alert(words); {reload}")).report(&["."]);
    assert_says(&report, "WA", &[]);
    assert_eq!(report["criteria"]["wins"], "fail");
    assert_says(&game_with(FINISH, &format!("{FINISH} {reload}")).report(&["."]), "AC", &[]);
}

fn a_player_who_wins_for_both_sides_is_not_accepted() {
    let desk = game_with("if (winner(cells)) ", "if (winner(cells)) alert('Player 1 wins'), ");
    assert_says(&desk.report(&["."]), "skipped", &["Player 1 wins", "the other side has won"]);
}

fn a_game_may_start_as_a_dialog_closes() {
    let dialog = "<dialog open onclose='hasBot = true; menu.onsubmit(event)'>
        <form method=dialog><button>Start</button></form></dialog><form hidden";
    let report = game_with("<form", dialog).report(&[".", "--quick"]);
    assert_eq!((&report["players"], &report["setup"]), (&json!(1), &json!(["Start"])));
}

fn a_render_may_take_many_tasks() {
    let sliced = "let hasBot = true, slices = 0;
        const { port1, port2 } = new MessageChannel(), render = draw;
        port1.onmessage = () => (++slices % 30 ? port2.postMessage(0) : render());
        draw = () => port2.postMessage(0);";
    let report = game_with("let hasBot = false;", sliced).report(&[".", "--quick"]);
    assert_eq!([&report["criteria"]["unbeaten"], &report["criteria"]["moves"]], ["fail", "pass"]);
}

fn a_random_bot_behind_a_menu_is_beaten() {
    let choice = "<p onclick='hasBot = true'>Against the computer</p><button";
    let report = game_with("<button", choice).report(&["index.html", "--quick"]);
    assert_says(&report, "WA", &[]);
    assert_eq!(report["setup"], json!(["Against the computer", "Play"]));
    assert_eq!([&report["criteria"]["unbeaten"], &report["criteria"]["moves"]], ["fail", "pass"]);
}

fn a_page_that_cannot_be_played_says_why() {
    let canvas = Desk::with("index.html", "<link rel=stylesheet href=font.css><canvas></canvas>");
    let report = canvas.report(&["index.html"]);
    assert_says(&report, "skipped", &["one canvas"]);
    assert!(!report.to_string().contains("font.css"), "{report}");
    let report = Desk::with("index.html", GAME).report(&["index.html", "--setup", "Hard"]);
    assert_says(&report, "skipped", &["no control \"Hard\"", "Play"]);
    let logged = "<script>__VUE__ = true; console.error(new TypeError('Oops'))</script>";
    assert_says(&Desk::with("index.html", logged).report(&["."]), "skipped", &["TypeError: Oops"]);
    let endless = game_with("cells[at] = mover();", "for (;;);");
    assert_says(&endless.report(&["index.html", "--time-limit", "2"]), "skipped", &["It hung"]);
}

/// A server on loopback that gives `body` for any path. It tells of each connection.
fn serve(body: String) -> (String, Receiver<()>) {
    let (listener, (tell, told)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = tell.send(());
            let response = format!("HTTP/1.0 200 OK\r\n\r\n{body}");
            thread::spawn(move || {
                BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
                stream.write_all(response.as_bytes())
            });
        }
    });
    (address, told)
}

fn a_page_reaches_no_other_server() {
    let (other, connections) = serve("document.write('Fetched')".into());
    let page = format!(
        "<!doctype html>Mine <script src=http://{other}/lib.js></script>
         <script>new WebSocket('ws://{other}')</script>"
    );
    let (own, _) = serve(page.clone());
    let (desk, address) = (Desk::with("index.html", page), format!("http://{own}/"));
    for target in ["index.html", &address] {
        assert_says(&desk.report(&[target]), "skipped", &["Mine", "lib.js", "--no-sandbox"]);
    }
    assert_eq!(connections.try_iter().count(), 0);
    assert_says(&desk.report(&[&address, "--no-sandbox"]), "skipped", &["Fetched"]);
}

fn a_project_is_built_in_its_copy() {
    let desk = Desk::with("index.html", "<p>A template");
    let build = "mkdir node_modules/.cache dist && cp node_modules/game/* dist";
    let manifest = json!({"scripts": {"build": build}, "dependencies": {"game": "*"}});
    desk.write("package.json", manifest.to_string());
    let page = GAME.replace(FINISH, "fail();") + "<script src=/base/fail.js></script>";
    desk.write("node_modules/game/index.html", page);
    desk.write("node_modules/game/fail.js", "function fail() { throw new Error('Oops'); }");
    assert_says(&desk.report(&["."]), "RE", &["Error: Oops, at line 1 of base/fail.js"]);
    assert_eq!(names_in(&desk.path("node_modules")), ["game"]);
    assert!(!desk.path("dist").exists());
}

fn an_earlier_build_is_not_played() {
    let page = GAME.replace(FINISH, "stop();") + "<script src=main.js></script>";
    let desk = Desk::with("dist/index.html", page);
    desk.write("package.json", json!({"scripts": {"build": "cp src/main.js dist"}}).to_string());
    desk.write("dist/main.js", format!("function stop() {{ {FINISH} }}"));
    desk.write("src/main.js", "function stop() { throw new Error('Newer'); }");
    assert_says(&desk.report(&["."]), "RE", &["Error: Newer"]);
}
