//! Running trials, and saying why some were left out.
//!
//! libtest-mimic knows only that a trial is ignored. The reasons are kept in the trial's kind, so
//! they also show beside its name: `[slow, needs go] go::a_right_348_is_accepted`.

use std::collections::BTreeMap;
use std::env;

use libtest_mimic::{Arguments, Completion, Conclusion, Failed, FormatSetting, Trial};

const SLOW: &str = "slow";
const NEEDS: &str = "needs ";
const UNSUPPORTED: &str = "unsupported";

/// Leaves `trial` to `cargo test --release -- --ignored`, which CI runs.
pub fn slow(trial: Trial) -> Trial {
    ignored(trial, SLOW)
}

/// A trial that needs outside tools, of which those `missing` were not found. If any is, the trial
/// is ignored, except under `TTT_REQUIRE_TOOLS`, which CI sets: there it runs, and so fails.
pub fn needing(
    missing: &[&str],
    name: &str,
    test: impl FnOnce() -> Result<(), Failed> + Send + 'static,
) -> Trial {
    if missing.is_empty() || env::var_os("TTT_REQUIRE_TOOLS").is_some() {
        return Trial::test(name, test);
    }
    let reasons = Vec::from_iter(missing.iter().map(|tool| format!("{NEEDS}{tool}"))).join(", ");
    if env::var_os("NEXTEST").is_some() {
        // nextest would count a trial that starts, and then declines to run, as passed.
        return ignored(Trial::test(name, test), &reasons);
    }
    declined(name, &reasons)
}

/// Stands for a trial of a solution on a board that it does not support.
pub fn unsupported(name: &str) -> Trial {
    declined(name, UNSUPPORTED)
}

/// A trial that cannot be run, not even by `--ignored`.
fn declined(name: &str, reason: &str) -> Trial {
    ignored(Trial::ignorable_test(name, || Ok(Completion::ignored())), reason)
}

fn ignored(trial: Trial, reason: &str) -> Trial {
    let kind = match trial.kind() {
        "" => reason.to_owned(),
        earlier => format!("{reason}, {earlier}"),
    };
    trial.with_kind(kind).with_ignored_flag(true)
}

/// The test program's arguments. A line for each of hundreds of trials would bury all else, so they
/// show as dots unless some were asked for.
pub fn arguments() -> Arguments {
    let mut args = Arguments::from_args();
    if args.filter.is_none() && !args.list {
        args.format.get_or_insert(FormatSetting::Terse);
    }
    args
}

/// Whether a person reads the output, and not a program such as nextest.
pub fn is_for_a_person(args: &Arguments) -> bool {
    !(args.exact || args.list || args.format == Some(FormatSetting::Json))
}

/// Runs the trials that `args` choose, and then says why any were ignored.
pub fn run(args: &Arguments, trials: Vec<Trial>) -> Conclusion {
    let left_out = why_ignored(args, &trials);
    let conclusion = libtest_mimic::run(args, trials);
    if is_for_a_person(args) && !left_out.is_empty() {
        println!("Why trials were ignored:\n{left_out}");
    }
    conclusion
}

/// A paragraph for each reason: how many of `trials` it keeps from running, and what to do.
/// A slow trial that also lacks a tool counts as lacking the tool.
pub fn why_ignored(args: &Arguments, trials: &[Trial]) -> String {
    let (mut slow, mut lacking, mut unsupported) = (0, 0, 0);
    let mut trials_by_tool = BTreeMap::<&str, usize>::new();
    for trial in trials.iter().filter(|trial| !args.is_filtered_out(trial)) {
        let reasons = trial.kind().split(", ");
        let tools = Vec::from_iter(reasons.filter_map(|reason| reason.strip_prefix(NEEDS)));
        if !tools.is_empty() {
            lacking += 1;
        } else if trial.kind() == UNSUPPORTED {
            unsupported += 1;
        } else if trial.kind() == SLOW && args.is_ignored(trial) {
            slow += 1;
        }
        for tool in tools {
            *trials_by_tool.entry(tool).or_default() += 1;
        }
    }

    let tools = trials_by_tool.iter().map(|(tool, count)| format!("{tool} ({count})"));
    let tools = Vec::from_iter(tools).join(", ");
    let paragraphs = [
        (
            slow,
            "slow. Run them, and every test shown above as `ignored, slow`, with",
            "cargo test --release -- --ignored",
        ),
        (
            lacking,
            &format!("a tool is missing: {tools}."),
            "Install it, as .ci/run does. TTT_REQUIRE_TOOLS=1 makes a missing tool a failure.",
        ),
        (
            unsupported,
            "the solution does not support the board, so there is nothing to run.",
            "To list them: cargo test --test cases unsupported",
        ),
    ];
    let paragraphs = paragraphs.into_iter().filter(|&(count, ..)| count > 0);
    paragraphs.map(|(count, why, advice)| format!("{count:>5}  {why}\n       {advice}\n")).collect()
}
