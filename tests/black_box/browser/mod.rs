//! The page, in real browsers. Each trial plays a set of scenes in one browser; see `main.mjs`.

use std::path::Path;
use std::process::Command;

use libtest_mimic::{Failed, Trial};

use crate::common::trials::{needing, slow};
use crate::common::{Ran, find, missing};

pub fn trials() -> Vec<Trial> {
    let trial = |browser: &'static str, scenes: &'static str| {
        let name = format!("browser::{browser}::{scenes}");
        let mut missing = missing(&["node", browser]);
        if !Path::new(".ci/node_modules/axe-core").exists() {
            missing.push(".ci/node_modules");
        }
        needing(&missing, &name, move || play(browser, scenes))
    };
    vec![
        trial("chromium", "quick"),
        slow(trial("chromium", "slow")),
        slow(trial("firefox-esr", "main")),
    ]
}

fn play(browser: &str, scenes: &str) -> Result<(), Failed> {
    let mut node = Command::new("node");
    node.args(["tests/black_box/browser/main.mjs", env!("CARGO_BIN_EXE_ttt")])
        .arg(find(browser).ok_or(format!("no {browser}"))?);
    let ran = Ran::from(node.arg(scenes).env("NODE_PATH", ".ci/node_modules").output()?);
    if ran.code == 0 { Ok(()) } else { Err((ran.out + &ran.err).into()) }
}
