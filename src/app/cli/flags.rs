//! The flags that mean the same in every command.

use std::time::Duration;

use anyhow::Result;

use super::output;
use crate::app::input::Setting;
use crate::game::Rules;

#[derive(clap::Args)]
pub struct BoardFlags {
    /// Rows and columns, each 1 to 1024: 4x5, or 4 for 4x4 [default: 3x3]
    #[arg(long, value_name = "RxC", value_parser = sides)]
    board: Option<(usize, usize)>,

    /// Marks in a row that win [default: the shorter side]
    #[arg(short)]
    k: Option<usize>,
}

impl BoardFlags {
    pub fn rules(&self) -> Result<Rules> {
        Ok(Setting { size: self.board, k: self.k }.rules()?)
    }

    /// For input that may show its own size, and so may have room for a longer `k` than 3x3 has.
    pub fn setting(&self) -> Result<Setting> {
        if self.board.is_some() || self.k.is_none_or(|k| !(1..=Rules::MAX_SIDE).contains(&k)) {
            self.rules()?;
        }
        Ok(Setting { size: self.board, k: self.k })
    }
}

fn sides(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    rows.parse()
        .ok()
        .zip(cols.parse().ok())
        .ok_or("write it as 4x5, or as 4 for 4x4, with sides of 1 to 1024")
}

#[derive(clap::Args, Default)]
pub struct Seed {
    /// Make anything random repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    /// The seed given, or a fresh one, which is reported. Ask once, and only if chance plays a part.
    pub fn get(&self) -> u64 {
        let seed = self.choose();
        self.report(seed);
        seed
    }

    /// The same, for a caller that will [`Self::report`] it if it comes to be used.
    pub fn choose(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::random::<u32>().into())
    }

    pub fn report(&self, seed: u64) {
        if self.seed.is_none() {
            output::note(format_args!("Chose seed {seed}; --seed {seed} repeats this run."));
        }
    }
}

/// Reads a `--time-limit`. Its bound keeps sums of times from overflowing.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= 1e9);
    let hint = "give a number of seconds above 0 and up to 1e9, such as 2 or 0.5";
    seconds.map(Duration::from_secs_f64).ok_or(hint)
}
