//! Boards of up to nine cells, a whole line at once, with no branch on a game's length.
//!
//! Each move takes the same room, so a line's length tells its style, its number of moves, and
//! where every byte belongs. One comparison with a model of that length checks the line, and one
//! shuffle gathers its digits. Finding lines, reading them and judging them are separate passes
//! over a batch: in short loops, the processor works on many lines at once.

#![allow(unsafe_code, reason = "vector instructions, chosen at run time, double the speed")]

use std::arch::x86_64::*;

use super::skim::Skim;
use super::small::{COMPACT, CellSet, MAX_CELLS, MoveStyle, SPACED, Small};
use crate::game::{Rules, Verdict};

/// The bytes in a vector.
const WIDTH: usize = 64;

/// The longest line fits in a vector and a tail of sixteen bytes.
const SPAN: usize = WIDTH + 16;

/// The most text whose line ends are found in one go. It stays in the nearest cache.
const MAX_BATCH: usize = 64 * WIDTH;

/// What a line of one length must look like, and how to take it apart.
#[repr(C, align(64))]
struct Model {
    /// The line, with 0 for each digit.
    text: [u8; 2 * WIDTH],
    /// How far each byte may differ from that: a digit by its range, and what follows the line freely.
    slack: [u8; 2 * WIDTH],
    /// Where to find a row and a column for each of 16 lanes. Four lanes go to the earlier moves of
    /// the last player, four to the other player's, and then one to the last move.
    digits: [u8; WIDTH],
    /// 1 in each lane that has a move. A fourth group of lanes carries the number of moves.
    lanes: [u8; WIDTH],
}

impl Model {
    fn new(rules: Rules, style: &MoveStyle, moves: usize) -> (usize, Self) {
        let line = [b"[", &style.middle.repeat(moves - 1)[..], style.last].concat();
        let (text, slack) = ([0; _], [u8::MAX; _]);
        let mut model = Self { text, slack, digits: [0; WIDTH], lanes: [0; WIDTH] };
        model.text[..line.len()].copy_from_slice(&line);
        model.slack[..line.len()].fill(0);
        for (index, age) in (0..moves).rev().enumerate() {
            let lane = if age == 0 { 8 } else { age % 2 * 4 + (age - 1) / 2 };
            let [row, col] = [1, style.col].map(|byte| 1 + index * style.middle.len() + byte);
            (model.slack[row], model.slack[col]) = (rules.rows() as u8 - 1, rules.cols() as u8 - 1);
            (model.digits[2 * lane], model.digits[2 * lane + 1]) = (row as u8, col as u8);
            model.lanes[2 * lane] = 1;
        }
        model.lanes[2 * 12] = moves as u8;
        (line.len(), model)
    }
}

pub(super) struct Vector {
    small: Small,
    /// By the length of a line.
    models: [Option<Box<Model>>; SPAN],
    /// Where each line of the batch starts.
    starts: [u16; MAX_BATCH + WIDTH],
    /// For each line, the sums of a model's four groups of lanes.
    games: [i64; MAX_BATCH],
}

impl Vector {
    /// `None` unless the processor has the instructions.
    pub fn new(small: &Small) -> Option<Self> {
        let able = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("popcnt");
        let rules = able.then_some(small.rules)?;
        let mut models = [const { None }; SPAN];
        for style in [&COMPACT, &SPACED] {
            for (len, model) in (1..=MAX_CELLS).map(|moves| Model::new(rules, style, moves)) {
                models[len] = Some(Box::new(model));
            }
        }
        Some(Self { small: small.clone(), models, starts: [0; _], games: [0; _] })
    }

    #[target_feature(enable = "avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2,popcnt")]
    fn batches<'a>(&mut self, mut text: &'a [u8], verdicts: &mut Vec<Verdict>) -> &'a [u8] {
        // Batches start small, so that little is wasted on text that is not for this path.
        let mut batch = 2 * WIDTH;
        loop {
            // A whole span is loaded at each line's start, so the last lines are left to others.
            let lines = self.find_lines(&text[..batch.min(text.len().saturating_sub(SPAN))]);
            let games = self.read_games(text, lines);
            let legal = self.judge_games(games, verdicts);
            text = &text[self.starts[legal].into()..];
            if legal == 0 || legal < lines {
                return text;
            }
            batch = MAX_BATCH.min(2 * batch);
        }
    }

    /// Fills `starts`, and counts the lines that end in the whole vectors of `text`.
    #[inline]
    #[target_feature(enable = "avx512bw,avx512vbmi2,popcnt")]
    fn find_lines(&mut self, text: &[u8]) -> usize {
        let nexts = load(&std::array::from_fn::<_, WIDTH, _>(|place| place as u8 + 1));
        let (mut lines, mut offset) = (0, _mm256_setzero_si256());
        for block in text.chunks_exact(WIDTH) {
            let ends = _mm512_cmpeq_epi8_mask(load(block), _mm512_set1_epi8(b'\n' as i8));
            // Sixteen are kept. If there are more, one of those is too short, and ends the batch.
            let starts = _mm512_castsi512_si128(_mm512_mask_compress_epi8(nexts, ends, nexts));
            let starts = _mm256_add_epi16(offset, _mm256_cvtepu8_epi16(starts));
            let room = &mut self.starts[1 + lines..1 + lines + 16];
            // SAFETY: the room is as long as the vector, and the store needs no alignment.
            unsafe { _mm256_storeu_si256(room.as_mut_ptr().cast(), starts) };
            lines += ends.count_ones() as usize;
            offset = _mm256_add_epi16(offset, _mm256_set1_epi16(WIDTH as i16));
        }
        lines
    }

    /// Fills `games`, and counts the lines before the first that fits no model.
    #[inline]
    #[target_feature(enable = "avx512bw,avx512dq,avx512vl,avx512vbmi")]
    fn read_games(&mut self, text: &[u8], lines: usize) -> usize {
        let weights = _mm512_set1_epi16(1 << 8 | self.small.rules.cols() as i16);
        let read = |start: usize, end: usize| {
            let model = self.models.get(end.wrapping_sub(start))?.as_ref()?;
            let line = text.get(start..start + SPAN)?;
            let left = _mm512_xor_si512(load(line), load(&model.text));
            let tail = _mm_xor_si128(load_tail(line), load_tail(&model.text));
            let fits = _mm512_cmpgt_epu8_mask(left, load(&model.slack)) == 0
                && _mm_cmpgt_epu8_mask(tail, load_tail(&model.slack)) == 0;
            // Each lane turns a row and a column into a cell's number, and then into its bit.
            let digits =
                _mm512_permutex2var_epi8(left, load(&model.digits), _mm512_castsi128_si512(tail));
            let bits = _mm512_sllv_epi16(load(&model.lanes), _mm512_maddubs_epi16(digits, weights));
            // The product holds the sum of each four lanes in the last of them.
            let sums = _mm512_mullo_epi64(bits, _mm512_set1_epi16(1));
            let lasts = _mm512_set1_epi64(3 | 7 << 16 | 11 << 32 | 15 << 48);
            let sums = _mm512_castsi512_si128(_mm512_permutexvar_epi16(lasts, sums));
            fits.then(|| _mm_cvtsi128_si64(sums))
        };
        let mut start = 0;
        for (index, (&end, game)) in
            self.starts[1..].iter().zip(&mut self.games[..lines]).enumerate()
        {
            let Some(sums) = read(start, end.into()) else { return index };
            (*game, start) = (sums, end.into());
        }
        lines
    }

    /// Adds to `verdicts`, and counts the games before the first illegal one.
    #[inline(always)]
    fn judge_games(&self, games: usize, verdicts: &mut Vec<Verdict>) -> usize {
        let before = verdicts.len();
        verdicts.resize(before + games, Verdict::Pending);
        for (index, (sums, slot)) in self.games.iter().zip(&mut verdicts[before..]).enumerate() {
            let [own, other, last, moves] = [0, 16, 32, 48].map(|lane| (sums >> lane) as CellSet);
            let Some(verdict) = self.small.verdict(moves.into(), [own, other, last]) else {
                verdicts.truncate(before + index);
                return index;
            };
            *slot = verdict;
        }
        games
    }
}

impl Skim for Vector {
    fn skim<'a>(&mut self, text: &'a [u8], verdicts: &mut Vec<Verdict>) -> &'a [u8] {
        // SAFETY: `new` found each feature that `batches` is compiled with.
        unsafe { self.batches(text, verdicts) }
    }
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn load(bytes: &[u8]) -> __m512i {
    // SAFETY: the slice is as long as the vector, and the load needs no alignment.
    unsafe { _mm512_loadu_si512(bytes[..WIDTH].as_ptr().cast()) }
}

#[inline]
fn load_tail(bytes: &[u8]) -> __m128i {
    // SAFETY: the slice is as long as the vector, and the load needs no alignment.
    unsafe { _mm_loadu_si128(bytes[WIDTH..SPAN].as_ptr().cast()) }
}
