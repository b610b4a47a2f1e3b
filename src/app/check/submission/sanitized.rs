//! What it means when a build with the sanitizers fails. Other builds of the same file tell.

use super::sanitizer_report::shortened;
use crate::app::check::build::{BuildOptions, Built};
use crate::app::check::findings::Findings;
use crate::app::check::process::Limits;
use crate::grade::Status;

/// The sanitizers make a solution at most about this many times slower.
const OVERHEAD: u32 = 20;
/// What they take of their own, in bytes.
const OWN_MEMORY: u64 = 256 << 20;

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
            report.message = report.message.take().map(|whole| shortened(&whole).unwrap_or(whole));
        }
        findings
    }

    /// A limit counts only if a plain build passes it too. If not, the sanitizers get more room.
    fn without_overhead(&mut self, first: Findings) -> Findings {
        let is_over = |findings: &Findings| {
            matches!(findings.report.status, Status::TimeLimit | Status::MemoryLimit)
        };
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
