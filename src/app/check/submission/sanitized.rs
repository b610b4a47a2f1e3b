//! What it means when a build with the sanitizers fails. Other builds of the same file tell.

use regex_lite::Regex;

use crate::app::check::build::{BuildOptions, Built};
use crate::app::check::findings::Findings;
use crate::app::check::process::Limits;
use crate::grade::Status;

/// The sanitizers make a solution at most about this many times slower.
const OVERHEAD: u32 = 20;
/// What they take of their own, in bytes.
const OWN_MEMORY: u64 = 256 << 20;
/// The most places that are shown of one chain of calls.
const MOST_CALLS: usize = 3;

/// A sanitized build, and the means to make and judge others of its file.
pub(super) struct Retrial<'a, 'w> {
    pub built: &'a Built<'w>,
    pub style: BuildOptions,
    pub limits: Limits,
    pub build: &'a dyn Fn(BuildOptions) -> Option<Built<'w>>,
    pub run: &'a dyn Fn(&Built, Limits) -> Findings,
}

impl Retrial<'_, '_> {
    /// The findings that stand, given those of the `first` run.
    pub fn settle(mut self, first: Findings) -> Findings {
        let mut findings = self.without_overhead(first);
        if let Some(diagnosis) = self.unset_memory(&findings) {
            findings.report.diagnosis = Some(diagnosis);
        }
        let report = &mut findings.report;
        if matches!(report.status, Status::RuntimeError | Status::MemoryLimit) {
            report.message = report.message.take().map(|it| shortened(&it).unwrap_or(it));
        }
        findings
    }

    /// A limit counts only if a plain build passes it too. If not, the sanitizers get more room.
    fn without_overhead(&mut self, first: Findings) -> Findings {
        let is_over =
            |it: &Findings| matches!(it.report.status, Status::TimeLimit | Status::MemoryLimit);
        let plain =
            is_over(&first).then(|| (self.build)(BuildOptions { sanitize: false, ..self.style }));
        let Some(plain) = plain.flatten() else { return first };
        let second = (self.run)(&plain, self.limits);
        if is_over(&second) {
            return second;
        }
        self.limits.time = self.limits.time.saturating_mul(OVERHEAD);
        // The least block, of 16 bytes, takes 32 and their shadow.
        self.limits.memory = self.limits.memory.saturating_mul(4).saturating_add(OWN_MEMORY);
        (self.run)(self.built, self.limits)
    }

    /// The diagnosis, if the file fares otherwise with zeros in the memory that it does not set.
    fn unset_memory(&self, findings: &Findings) -> Option<String> {
        if !matches!(findings.report.status, Status::WrongAnswer | Status::RuntimeError) {
            return None;
        }
        let outcome = |Findings { report, .. }: &Findings| {
            (report.status, report.failed, report.counterexample.clone())
        };
        let run = |built| outcome(&(self.run)(built, self.limits));
        let zeroed = (self.build)(BuildOptions { zeroed: true, ..self.style })?;
        let with_zeros = run(&zeroed);
        // Chance could make a difference too, but not the same one twice.
        if with_zeros == outcome(findings)
            || with_zeros != run(&zeroed)
            || with_zeros == run(self.built)
        {
            return None;
        }
        let sign = if with_zeros.0 == Status::Accepted { "passes" } else { "fails in another way" };
        Some(format!(
            "it reads memory that it never set: it {sign} when that memory holds zeros. Look for a \
             variable, an array or a member with no initial value."
        ))
    }
}

/// `message` with a few lines in place of the sanitizer's report that it ends in, if it does.
fn shortened(message: &str) -> Option<String> {
    let regex = |pattern| Regex::new(pattern).expect("the pattern is valid");
    let start = regex(r"(?m)(?:AddressSanitizer:DEADLY|={60}|^.*: runtime error: )");
    let summary = regex(r"(?m)^SUMMARY: (\w+Sanitizer: \S+)").captures(message)?;
    let start =
        start.find(message).map(|it| it.start()).or(message.find("\n[…]\n").map(|at| at + 5))?;

    let fact = regex(
        r": runtime error: |^(?:READ|WRITE) of|is located \d|<== Memory|points to the zero|by thread.*here",
    );
    let address = regex(
        r"^(?:==\d+==|0x\w+ is located |\s*\[\d+, \d+\))\s*| at 0x\w+ thread.*| \[0x.*| by thread \w+",
    );
    let system = regex(r"^/(?:usr|Library|Applications)/|/include/c\+\+/|/ttt_");
    let is_users = |place: &str| {
        place.contains("ttt_source") || place.starts_with('/') && !system.is_match(place)
    };
    let place = regex(r"^  at (.+?:\d+)");
    let (mut lines, mut calls) = (vec![summary[1].to_owned()], 0);
    for line in message[start..].lines() {
        if let Some(place) = place.captures(line).filter(|it| is_users(&it[1])) {
            let line = place[0].to_owned();
            if calls < MOST_CALLS && lines.last() != Some(&line) {
                lines.push(line);
                calls += 1;
            }
        } else if fact.is_match(line) {
            let line = line.split_once(": runtime error: ").map_or(line, |(_, what)| what);
            lines.push(address.replace_all(line, "").into_owned());
            calls = 0;
        }
    }
    let before = message[..start].replacen("exited with code 1", "was stopped by a sanitizer", 1);
    Some(format!("{}\n{}", before.trim_end(), lines.join("\n")))
}
