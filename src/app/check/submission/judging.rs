//! Building a submission, and judging what was built.

use std::path::PathBuf;

use super::{Code, Submission, input_file, other_solutions, refused, sanitized};
use crate::app::check::build::{BuildError, BuildOptions, Built};
use crate::app::check::findings::Findings;
use crate::app::check::languages::{self, BuildRequest, Listing};
use crate::app::check::problems::{Checker, Runnable, Subject};
use crate::app::check::process::{Limits, Program, Project, Protocol, Workspace};
use crate::app::check::runner::{Progress, Runner};
use crate::grade::Status;

impl Submission {
    /// Makes a program of it, or else says why not.
    pub fn build<'a>(
        &self,
        style: BuildOptions,
        workspace: &'a Workspace,
    ) -> Result<Built<'a>, BuildError> {
        let protocol = self.protocol();
        let style = BuildOptions { sanitize: style.sanitize && self.problem.is_sanitized, ..style };
        let (path, listing, entry) = match &self.code {
            Code::File { path, listing, entry } => (path, listing, entry.as_deref()),
            Code::Called { path, listing } => (path, listing, None),
            Code::Page(_) => return Err(BuildError::skipped("a web page is no program".into())),
            Code::Command(words) => {
                return Ok(Program::given(words.clone(), protocol, workspace).into());
            }
        };
        let is_other_solution = &|neighbour: &Listing| {
            other_solutions::is_other_solution(neighbour, self.problem, entry)
        };
        // Only a site's problems are built with the sanitizers.
        let is_for_a_site = self.problem.is_sanitized;
        let is_contest_program = is_for_a_site && protocol != Protocol::Driver;
        let project = &Project::around(path, listing.text())?
            .without(|file| is_contest_program && input_file::is_sample(file));
        let request = BuildRequest {
            path,
            listing,
            project,
            entry,
            protocol,
            style,
            is_for_a_site,
            is_other_solution,
        };
        languages::build(request, workspace)
    }

    /// The user's file. For a command, the files among its arguments, or else its program.
    fn files(&self) -> Vec<PathBuf> {
        match &self.code {
            Code::File { path, .. } | Code::Called { path, .. } | Code::Page(path) => {
                vec![path.clone()]
            }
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
        let (files, language) = (&self.files(), self.language());
        let run = |program: &Program, limits, progress: &(dyn Fn(Progress) + Sync)| {
            let runner = Runner { executor: program, limits, progress };
            let subject = Subject::Program(program);
            checker.judge(&Runnable { runner, subject, files, language }).unwrap_or_else(|error| {
                let name = program.name();
                Findings::not_run(Status::Skipped, format!("cannot run {name}: {error}"))
            })
        };
        let mut findings = run(&built.program, limits, progress);
        let quiet = |news: Progress| {
            if !matches!(news, Progress::Failed(_)) {
                progress(news);
            }
        };
        let again = |program: &Program| run(program, limits, &quiet);
        if let Code::File { listing, entry: None, .. } = &self.code
            && let Some(explained) = input_file::explain(&findings, listing, &built.program, again)
        {
            return Findings { files_read: built.files_read.clone(), ..explained };
        }
        if let Some(style) = built.sanitized {
            let retrial = sanitized::Retrial {
                built,
                style,
                limits,
                build: &|style| self.build(style, built.program.workspace).ok(),
                run: &|built, limits| run(&built.program, limits, &quiet),
            };
            findings = retrial.settle(findings);
        }
        findings = refused::explain(&findings, &built.program, again).unwrap_or(findings);
        if let (Status::RuntimeError, Some(toolchain)) = (findings.report.status, &built.toolchain)
        {
            let message = findings.report.message.get_or_insert_default();
            *message = format!("{message}\n{toolchain}").trim_start().to_owned();
        }
        findings.files_read = built.files_read.clone();
        findings.notes.splice(..0, [&self.notes[..], &built.notes].concat());
        findings.rewrite(|text| built.with_users_names(text));
        findings
    }
}
