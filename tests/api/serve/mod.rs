//! The routes of `ttt serve`, against the real server.

use std::sync::Barrier;
use std::thread;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use client::Server;

use crate::common;

mod client;
/// The status and kind of a refusal.
#[track_caller]
fn refusal((status, body): (u16, Value)) -> String {
    assert!(body["error"]["message"].as_str().is_some_and(|message| !message.is_empty()), "{body}");
    format!("{status} {}", body["error"]["kind"].as_str().unwrap())
}

/// The results of `count` calls that start together.
fn together<T: Send>(count: usize, call: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let barrier = Barrier::new(count);
    let call = |index| {
        barrier.wait();
        call(index)
    };
    thread::scope(|scope| {
        let threads = Vec::from_iter((0..count).map(|index| scope.spawn(move || call(index))));
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn a_game_is_played_to_its_end() {
    let server = Server::start();
    let path = server.game(json!({"moves": [[0, 0], [2, 0], [1, 1], [2, 1]]}));
    let game = server.get(&path).1;
    assert_eq!(game["board"], json!({"rows": 3, "cols": 3, "k": 3}));
    assert_eq!([&game["verdict"], &game["to_move"]], ["Pending", "A"]);

    let play = |cell: [i64; 2], after| {
        server.post(&format!("{path}/moves"), json!({"move": cell, "after": after}))
    };
    assert_eq!(refusal(play([2, 2], 3)), "409 stale");
    assert_eq!(refusal(play([0, 0], 4)), "422 occupied");
    assert_eq!(refusal(play([-1, 1 << 32], 4)), "422 out_of_bounds");
    let (status, game) = play([2, 2], 4);
    assert_eq!((status, &game["verdict"], &game["to_move"]), (200, &json!("A"), &Value::Null));
    assert_eq!(game["line"], json!([[0, 0], [1, 1], [2, 2]]));
    assert_eq!(refusal(play([0, 1], 5)), "422 game_over");
    assert_eq!(refusal(server.post(&format!("{path}/bot"), json!({"after": 5}))), "422 game_over");

    let case = server.get(&format!("{path}/case")).1;
    assert_eq!(case, json!({"moves": game["moves"], "expected": "A"}));
    assert_eq!(server.get(&server.game(case)).1["moves"], game["moves"]);
}

#[test]
fn of_simultaneous_moves_exactly_one_lands() {
    let server = Server::start();
    for _ in 0..20 {
        let path = server.game(json!({}));
        let play = |at| {
            server.post(&format!("{path}/moves"), json!({"move": [at / 3, at % 3], "after": 0})).0
        };
        let mut statuses = together(9, play);
        let winner = statuses.iter().position(|&status| status == 200).unwrap();
        statuses.remove(winner);
        assert_eq!(statuses, [409; 8]);
        assert_eq!(server.get(&path).1["moves"], json!([[winner / 3, winner % 3]]));
    }
}

#[test]
fn a_tab_that_missed_an_undo_and_a_new_move_is_stale() {
    let server = Server::start();
    let path = server.game(json!({"moves": [[0, 0], [1, 1]]}));
    let seek = |to, after| server.post(&format!("{path}/seek"), json!({"to": to, "after": after}));
    assert_eq!(seek(0, 2).1["undone"], 2);
    assert_eq!(refusal(seek(3, 0)), "422 no_such_move");
    assert_eq!(seek(1, 0).1["moves"], json!([[0, 0]]));
    assert_eq!(
        server.post(&format!("{path}/moves"), json!({"move": [2, 2], "after": 1})).1["undone"],
        0
    );
    let late = json!({"move": [0, 1], "after": 2, "revision": 0});
    assert_eq!(refusal(server.post(&format!("{path}/moves"), late)), "409 stale");
}

#[test]
fn the_bot_the_analysis_and_the_tips_know_the_corner_opening() {
    let server = Server::start();
    let path = server.game(json!({"moves": [[0, 0]]}));
    let moves = server.get(&format!("{path}/analysis")).1["moves"].clone();
    let safe =
        Vec::from_iter(moves.as_array().unwrap().iter().filter(|square| square["value"] != "A"));
    assert_eq!(safe, [&json!({"move": [1, 1], "value": "Draw", "plies": 8})]);
    let game = server.post(&format!("{path}/bot"), json!({"after": 1})).1;
    assert_eq!([&game["moves"][1], &game["perfect"]], [&json!([1, 1]), &json!(true)]);

    let path = server.game(json!({"moves": [[0, 0], [0, 1]]}));
    let change = json!([{"number": 2, "move": [0, 1], "before": "Draw", "after": "A"}]);
    assert_eq!(server.get(&format!("{path}/analysis")).1["changes"], change);
    assert!(
        server.get(&format!("{path}/tips")).1["tips"][0]
            .as_str()
            .unwrap()
            .ends_with("Better was [1,1].")
    );
}

#[test]
#[ignore = "slow: keeps every core searching"]
fn searches_are_bounded_in_number_and_hold_no_lock() {
    let server = Server::start();
    let hard = || server.game(json!({"board": {"rows": 11, "cols": 11, "k": 5}}));
    let paths = Vec::from_iter((0..24).map(|_| hard()));
    let statuses = together(paths.len(), |at| {
        let status = server.get(&format!("{}/analysis", paths[at])).0;
        // Whoever is turned away knows that searches are running. Moves land all the same.
        let moved = server
            .post(&format!("{}/moves", paths[(at + 1) % 24]), json!({"move": [0, 0], "after": 0}));
        assert_eq!(moved.0, 200);
        status
    });
    assert!(
        statuses.contains(&503) && statuses.iter().all(|status| [200, 503].contains(status)),
        "{statuses:?}"
    );
}

#[test]
fn pasted_text_gets_its_verdicts_or_its_error() {
    let server = Server::start();
    let read = |text| server.post("/api/read", json!({"text": text}));
    let games = read("Input: moves = [[0,0],[1,1]]\n[(0, 0), (0, 0)]").1["games"].clone();
    assert_eq!([&games[0]["verdict"], &games[1]["verdict"]], ["Pending", "Invalid"]);
    assert_eq!(games[1]["moves"], json!([[0, 0]]));
    assert_eq!(refusal(read("[[0,0],[1")), "422 unreadable");
    assert_eq!(
        refusal(read(r#"{"board": {"rows": 20, "cols": 3}, "moves": []}"#)),
        "422 board_too_large"
    );
    let squares = server.post("/api/read", json!({"text": "1 7 5 8 9", "squares": true})).1;
    assert_eq!(squares["games"][0]["verdict"], "A");
}

#[test]
fn a_case_with_no_board_is_on_3x3_if_the_caller_says_so() {
    let server = Server::start();
    let verdicts = |classic_cases: bool| {
        let moves = "[[0,0],[1,0],[0,1],[1,1],[0,2]]";
        let text = format!("{{\"moves\": {moves}}}\n{moves}");
        let board = json!({"rows": 4, "cols": 4});
        let body = json!({"text": text, "board": board, "classic_cases": classic_cases});
        let games = server.post("/api/read", body).1["games"].clone();
        [games[0]["verdict"].clone(), games[1]["verdict"].clone()]
    };
    assert_eq!([verdicts(true), verdicts(false)], [["A", "Pending"], ["Pending", "Pending"]]);
}

#[test]
fn messages_name_the_controls_of_the_page_and_quote_the_text_as_it_is() {
    let server = Server::start();
    let message = |text: &str, squares: bool| {
        let refusal = server.post("/api/read", json!({"text": text, "squares": squares})).1;
        refusal["error"]["message"].as_str().unwrap().to_owned()
    };
    for (text, squares, control) in [
        ("1 7 5", false, "tick “Square numbers”"),
        ("[[0,0,1]]", false, "“Square numbers” box"),
        ("[[1,1],[2,2]]", true, "untick “Square numbers”"),
        ("XXO\nXO.", false, "“Rows” and “Columns”"),
    ] {
        let message = message(text, squares);
        assert!(message.contains(control) && !message.contains("--"), "{message}");
    }
    assert!(message(r#"{"moves": [], "--board": 3}"#, false).contains("unknown field `--board`"));
}

#[test]
fn players_who_leave_one_game_at_once_are_led_to_one_other() {
    let server = Server::start();
    for _ in 0..10 {
        let left = server.get(&server.game(json!({}))).1["id"].clone();
        let paths = [(); 4].map(|()| server.game(json!({})));
        together(4, |tab| server.post(&format!("{}/enter", paths[tab]), json!({"from": left})));
        let end = |path: &String| {
            let mut game = server.get(path).1;
            while let Some(next) = game["next"].as_str() {
                game = server.get(&format!("/api/games/{next}")).1;
            }
            game["id"].clone()
        };
        let ends = paths.each_ref().map(end);
        assert!(ends.iter().all(|id| *id == ends[0]), "{ends:?}");
    }
}

#[test]
fn a_game_keeps_its_seats_once_it_has_begun() {
    let server = Server::start();
    let path = server.game(json!({"bot": "B"}));
    let post = |route, body| server.post(&format!("{path}/{route}"), body);
    assert_eq!(post("seats", json!({"bot": "A", "after": 0})).1["record"]["bot"], "A");
    post("moves", json!({"move": [1, 1], "after": 0}));
    post("seek", json!({"to": 0, "after": 1}));
    assert_eq!(refusal(post("seats", json!({"bot": "B", "after": 0}))), "422 game_begun");
    let game = post("seats", json!({"bot": "A", "level": "easy", "after": 0})).1;
    assert_eq!([&game["record"]["bot"], &game["record"]["level"]], ["A", "easy"]);
}

#[test]
fn later_moves_are_kept_but_only_the_legal_ones_can_be_redone() {
    let server = Server::start();
    let path = server.game(json!({"moves": [[0, 0]], "later": [[1, 1], [0, 0], [2, 2]]}));
    let game = server.get(&path).1;
    assert_eq!([&game["verdict"], &game["whole"]["verdict"]], ["Pending", "Invalid"]);
    assert_eq!(game["undone"], 1);
    let seek = server.post(&format!("{path}/seek"), json!({"to": 3, "after": 1}));
    assert_eq!(refusal(seek), "422 no_such_move");
    let game = server.post(&format!("{path}/moves"), json!({"move": [0, 1], "after": 1})).1;
    assert_eq!(game["whole"]["verdict"], "Pending");

    let long = server.post("/api/games", json!({"later": vec![[0, 0]; 1001]}));
    assert_eq!(refusal(long), "422 too_many_moves");
}

#[test]
fn a_copy_restores_a_game_that_is_lost_or_older() {
    let server = Server::start();
    let put = |cell: [u8; 2], revision: u64| {
        let copy = json!({"moves": [cell], "revision": revision}).to_string();
        server.send(&format!("PUT /api/games/{:032}", 7), &copy).1["moves"][0].clone()
    };
    let kept = [put([0, 0], 5), put([0, 1], 5), put([0, 2], 4), put([1, 0], 6)];
    assert_eq!(json!(kept), json!([[0, 0], [0, 0], [0, 0], [1, 0]]));
}

#[test]
fn a_study_ends_with_all_that_is_proven() {
    let server = Server::start();
    let path = server.game(json!({"moves": [[0, 0], [0, 1]]}));
    let events = server.raw(&format!("GET {path}/study"), "Host: localhost", "").1;
    let last = events.lines().filter_map(|line| line.strip_prefix("data: ")).next_back().unwrap();
    let last: Value = serde_json::from_str(last).unwrap();
    let facts = json!([last["done"], last["value"], last["changes"][0]["number"]]);
    assert_eq!(facts, json!([true, "A", 2]));
}

#[test]
fn every_bad_request_is_refused_in_json() {
    let server = Server::start();
    for (request, body, expected) in [
        ("GET /api/games/0", "", "404 not_found"),
        ("GET /api/games/%ff", "", "404 not_found"),
        ("PUT /api/games/0", "{}", "404 not_found"),
        ("GET /Cargo.toml", "", "404 not_found"),
        ("DELETE /api/games", "", "405 bad_method"),
        ("POST /api/games", "[]", "400 bad_request"),
        ("POST /api/games", r#"{"move": []}"#, "400 bad_request"),
        ("POST /api/games", r#"{"board": {"rows": 3, "cols": 3, "k": 4}}"#, "400 bad_request"),
        ("POST /api/games", r#"{"board": {"rows": 19, "cols": 20}}"#, "422 board_too_large"),
        ("POST /api/games", r#"{"moves": [[0, 0], [0, 0]]}"#, "422 occupied"),
        ("POST /api/games", &" ".repeat(256 * 1024 + 1), "413 too_large"),
    ] {
        assert_eq!(refusal(server.send(request, body)), expected, "{request}");
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start();
    let own = &server.host;
    for (headers, expected) in [
        (format!("Host: {own}\r\nOrigin: http://{own}"), 201),
        ("Host: localhost:1".into(), 201),
        ("Host: [::1]:1".into(), 201),
        ("Host: example.test".into(), 403),
        ("Host: localhost.example.test".into(), 403),
        ("Host: example.test\r\nOrigin: http://example.test".into(), 403),
        (format!("Host: {own}\r\nOrigin: http://example.test"), 403),
        (format!("Host: {own}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("Host: {own}\r\nOrigin: null"), 403),
    ] {
        assert_eq!(server.raw("POST /api/games", &headers, "{}").0, expected, "{headers}");
    }
    let page = server.raw("GET /?moves=%3Cscript%3Ealert", "Host: localhost", "").1;
    assert!(
        page.contains("content-security-policy: default-src 'self'") && !page.contains("alert(")
    );
}

#[test]
#[ignore = "slow: makes a thousand games"]
fn the_longest_idle_game_makes_way() {
    let server = Server::start();
    let [used, idle, next] = [(); 3].map(|()| server.game(json!({})));
    assert_eq!(used.len(), "/api/games/".len() + 32);
    server.get(&used);
    for _ in 3..=1000 {
        server.game(json!({}));
    }
    assert_eq!([used, idle, next].map(|path| server.get(&path).0), [200, 404, 200]);
}

#[test]
fn a_port_in_use_is_a_clear_error() {
    let server = Server::start();
    let port = server.host.split_once(':').unwrap().1;
    let ran = common::run(&["serve", "--port", port], "");
    assert_eq!((ran.code, ran.out.as_str()), (2, ""));
    assert!(ran.err.contains(&format!("port {port} is in use")), "{ran:?}");
}
