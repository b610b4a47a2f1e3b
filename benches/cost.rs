//! What `ttt check` finds that a move of LeetCode 348 costs, for solutions whose cost is known: on
//! an idle machine, and with every core kept busy. The scans all stop at the first cell that fails.

use std::hint::spin_loop;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use serde_json::Value;

const SOLUTIONS: [(&str, &str); 3] = [("counters", "O(1)"), ("lines", "O(n)"), ("board", "O(n^2)")];

fn main() {
    let cache = tempfile::tempdir().unwrap();
    println!("{:14}{:9}{:>22}{:>22}{:>8}  when busy", "solution", "cost", "a move", "and", "check");
    for extension in ["py", "cpp"] {
        for (name, expected) in SOLUTIONS {
            let file = format!("{name}.{extension}");
            let check = || {
                let mut ttt = Command::new(env!("CARGO_BIN_EXE_ttt"));
                ttt.args(["check", &file, "--json", "--seed", "1"])
                    .env("TTT_CACHE_DIR", cache.path());
                let output =
                    ttt.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/cost")).output();
                let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
                let is_true = report["cost"] == expected || report["cost"].is_null();
                assert!(report["status"] == "AC" && is_true, "{report}");
                report
            };
            // This run also fills the cache.
            let busy = while_busy(check);
            let (started, idle) = (Instant::now(), check());
            let seconds = started.elapsed().as_secs_f64();

            let [cost, busy] =
                [&idle, &busy].map(|report| report["cost"].as_str().unwrap_or("unsettled"));
            let [small, large] = [0, 1].map(|at| &idle["move_times"][at]).map(|timing| {
                format!("{:.0} ns at n = {}", timing["ns"].as_f64().unwrap(), timing["n"])
            });
            println!("{file:14}{cost:9}{small:>22}{large:>22}{seconds:>6.1} s  {busy}");
        }
    }
}

/// The result of `work`, done while two threads a core spin.
fn while_busy<T>(work: impl Fn() -> T + std::panic::RefUnwindSafe) -> T {
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..2 * thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    spin_loop();
                }
            });
        }
        let result = std::panic::catch_unwind(&work);
        is_done.store(true, Relaxed);
        result.unwrap()
    })
}
