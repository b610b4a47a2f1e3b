//! Reads the first eight moves of a line at once, so that no branch depends on a game's length.

#![allow(unsafe_code, reason = "AVX2 is chosen at run time")]

use std::arch::x86_64::*;

use super::small::{Marks, Small, Style, Window};
use crate::game::{Rules, Verdict};

/// [`Small::skim`], if the processor has the instructions.
pub(super) fn skim<'a>(
    small: &Small,
    text: &'a [u8],
    verdicts: &mut Vec<Verdict>,
) -> Option<&'a [u8]> {
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn run<'a>(small: &Small, text: &'a [u8], verdicts: &mut Vec<Verdict>) -> &'a [u8] {
        let rules = small.rules;
        small.skim_with(
            text,
            verdicts,
            #[inline(always)]
            |line, style| opening(rules, line, style),
        )
    }

    let able = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the processor has each feature that `run` is compiled with.
    able.then(|| unsafe { run(small, text, verdicts) })
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn opening(rules: Rules, line: &Window, style: &Style) -> Option<(usize, Marks)> {
    let shortest = style.stride / 2 + 4;
    let [low, high] = [shortest, shortest + 32].map(|at| {
        let ends = _mm256_cmpeq_epi8(join(line, at, at + 16), _mm256_set1_epi8(b'\n' as i8));
        u64::from(_mm256_movemask_epi8(ends) as u32)
    });
    let extra = (low | high << 32).trailing_zeros() as usize;
    let played = extra / style.stride;

    let (rows, cols) = (rules.rows() as i64, rules.cols() as i64);
    let digits = |row: i64, col: i64| _mm256_set1_epi64x(row << 8 | col << (8 * style.col));
    let first = 0x0706_0504_0302_0100_i64;
    let unused = if style.stride == 6 { -1 << 48 } else { 0 };
    let second = first + 0x0101_0101_0101_0101 * style.stride as i64;
    let spread =
        _mm256_setr_epi64x(first | unused, second | unused, first | unused, second | unused);
    let (mut wrong, mut marks) = (_mm256_setzero_si256(), _mm256_setzero_si256());
    for start in [0, 4] {
        let at = 1 + start * style.stride;
        let words = _mm256_shuffle_epi8(join(line, at, at + 2 * style.stride), spread);
        let left = _mm256_xor_si256(words, _mm256_set1_epi64x(style.middle as i64));
        let s = start as i64;
        let live = _mm256_cmpgt_epi64(
            _mm256_set1_epi64x(played as i64),
            _mm256_setr_epi64x(s, s + 1, s + 2, s + 3),
        );
        wrong = _mm256_or_si256(
            wrong,
            _mm256_and_si256(live, _mm256_subs_epu8(left, digits(rows - 1, cols - 1))),
        );
        let cells =
            _mm256_sad_epu8(_mm256_maddubs_epi16(left, digits(cols, 1)), _mm256_setzero_si256());
        let bits = _mm256_and_si256(live, _mm256_setr_epi64x(1, 1 << 16, 1, 1 << 16));
        marks = _mm256_or_si256(marks, _mm256_sllv_epi64(bits, cells));
    }
    let marks = _mm_or_si128(_mm256_castsi256_si128(marks), _mm256_extracti128_si256::<1>(marks));
    let marks = _mm_cvtsi128_si32(_mm_or_si128(marks, _mm_srli_si128::<8>(marks)));
    (_mm256_testz_si256(wrong, wrong) == 1 && played <= 8).then_some((played, marks as Marks))
}

/// The sixteen bytes at `low`, and the sixteen at `high`.
#[inline]
#[target_feature(enable = "avx2")]
fn join(line: &Window, low: usize, high: usize) -> __m256i {
    let [low, high] = [low, high].map(|at| line[at..at + 16].as_ptr().cast());
    // SAFETY: each pointer is to sixteen bytes of `line`, and the load needs no alignment.
    unsafe { _mm256_loadu2_m128i(high, low) }
}
