//! Building a submission, and judging what was built.

use std::path::PathBuf;

use super::sanitized;
use super::{Code, Submission};
use crate::app::check::build::{BuildError, BuildOptions, Built};
use crate::app::check::findings::Findings;
use crate::app::check::languages::{self, BuildRequest};
use crate::app::check::problems::{Checker, Runnable};
use crate::app::check::process::{Limits, Program, Workspace};
use crate::app::check::runner::{Progress, Runner};
use crate::grade::Status;

impl Submission {
    /// Makes a program of it, or else says why not.
    pub fn build<'a>(
        &self,
        style: BuildOptions,
        workspace: &'a Workspace,
    ) -> Result<Built<'a>, (Status, String)> {
        let protocol = self.protocol();
        let style = BuildOptions { sanitize: style.sanitize && self.problem.is_sanitized, ..style };
        let (path, listing, entry) = match &self.code {
            Code::File { path, listing, entry } => (path, listing, entry.as_deref()),
            Code::Command(words) => {
                return Ok(Program::given(words.clone(), protocol, workspace).into());
            }
        };
        languages::build(BuildRequest { path, listing, entry, protocol, style }, workspace).map_err(
            |error| match error {
                BuildError::Refused(said) => (Status::CompileError, said),
                BuildError::Unable(reason) => (Status::Skipped, reason),
            },
        )
    }

    /// The user's file. For a command, the files among its arguments, or else its program.
    fn files(&self) -> Vec<PathBuf> {
        match &self.code {
            Code::File { path, .. } => vec![path.clone()],
            Code::Command(words) => {
                let mut files = Vec::from_iter(words[1..].iter().map(PathBuf::from));
                files.retain(|path| path.is_file());
                if files.is_empty() { vec![words[0].clone().into()] } else { files }
            }
        }
    }

    /// Has `checker` judge what was `built` of it.
    pub fn judge(
        &self,
        built: &Built,
        checker: &dyn Checker,
        limits: Limits,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Findings {
        let files = &self.files();
        let run = |program: &Program, limits, progress: &(dyn Fn(Progress) + Sync)| {
            let runner = Runner { executor: program, limits, progress };
            checker.judge(&Runnable { runner, program, files }).unwrap_or_else(|error| {
                let name = program.name();
                Findings::not_run(Status::Skipped, format!("cannot run {name}: {error}"))
            })
        };
        let mut findings = run(&built.program, limits, progress);
        if let Some(style) = built.sanitized {
            let quiet = |news: Progress| {
                if !matches!(news, Progress::Failed(_)) {
                    progress(news);
                }
            };
            let retrial = sanitized::Retrial {
                built,
                style,
                limits,
                build: &|style| self.build(style, built.program.workspace).ok(),
                run: &|built, limits| run(&built.program, limits, &quiet),
            };
            findings = retrial.settle(findings);
        }
        findings.notes.splice(..0, [&self.notes[..], &built.notes].concat());
        let message = findings.report.message.iter_mut();
        for text in message.chain(&mut findings.notes).chain([&mut findings.body]) {
            *text = built.with_users_names(text);
        }
        findings
    }
}
