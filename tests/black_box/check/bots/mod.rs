//! Whether a bot can be beaten: the problems `bot`, `cs50` and `game`.

mod cs50;
mod game_for_two;
mod game_recognition;
mod game_with_bot;
mod lines;

use libtest_mimic::Trial;
use serde_json::{Value, json};

pub fn trials() -> Vec<Trial> {
    let mut all = [lines::trials(), cs50::trials()].into_iter().flatten().collect::<Vec<_>>();
    // Elsewhere, each move of a game would take seconds of silence.
    if cfg!(target_os = "linux") {
        all.extend(
            [game_with_bot::trials(), game_for_two::trials(), game_recognition::trials()]
                .into_iter()
                .flatten(),
        );
    }
    all
}

/// The known results of the bot that wins, else blocks, else takes the centre, a corner or a side,
/// when it moves first and second.
fn greedy() -> [Value; 2] {
    [json!({"won": 80, "drawn": 14, "lost": 0}), json!({"won": 350, "drawn": 127, "lost": 12})]
}

/// A report's `status`, `unbeatable` and `exhaustive`.
fn verdict(report: &Value) -> Value {
    json!([report["status"], report["unbeatable"], report["exhaustive"]])
}
