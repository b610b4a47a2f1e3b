//! On any bytes the reader does not panic, and its paths agree however the reads are split.
//!
//! To run it, install [cargo-fuzz](https://crates.io/crates/cargo-fuzz). Then, from the project's root:
//!
//! ```sh
//! mkdir -p .ci/fuzz/corpus
//! cargo fuzz run --fuzz-dir .ci/fuzz -s none -a reader .ci/fuzz/corpus cases -- -max_total_time=600
//! ```

#![no_main]
#![allow(unused, reason = "the reader is private, so its modules are compiled in whole")]

#[path = "../../src/app/input/tests/agree.rs"]
mod agree;
#[path = "../../src/app"]
mod app {
    pub mod input;
}
#[path = "../../src/cases"]
mod cases {
    pub mod written;
}
#[path = "../../src/game/mod.rs"]
mod game;
#[path = "../../src/support"]
mod support {
    pub mod decode;
    pub mod text;
}

use app::input::Notation;
use game::Rules;
use support::decode;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks the settings, so that every byte of an input is text.
    let len = bytes.len();
    let (rows, cols, k) = [(3, 3, 3), (3, 3, 3), (2, 4, 2), (12, 11, 3), (3, 3, 3)][len % 5];
    let notation = if len % 7 == 0 { Notation::Squares } else { Notation::Pairs };
    let rules = Rules::new(rows, cols, k).unwrap();
    agree::assert_agreement(bytes, rules, notation, &[1, len % 11 + 1, len % 293 + 1]);
    let _ = decode::decode(bytes);
});
