//! A page that is ready to be opened, and the browsers that do so.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::json;

use super::site::{Files, HOST, Site};
use super::tab::{BLANK, Tab};
use crate::app::check::findings::{Details, Findings};
use crate::app::check::games::bot::last_movers;
use crate::app::check::process::{Browser, Confinement, Limits, Workspace};
use crate::game::Rules;
use crate::grade::Status;
use crate::support::text::listed;

/// Each takes a few hundred MiB.
const MOST_BROWSERS: usize = 8;

pub(crate) struct Page<'a> {
    pub(super) site: Site,
    pub limits: Limits,
    workspace: &'a Workspace,
    program: PathBuf,
    /// A browser has one tab at a time, and waits here for its next.
    pub(super) idle: Mutex<Vec<Browser>>,
    pub(super) missing: Mutex<BTreeSet<Missing>>,
    /// If they are wanted: a PNG of the untouched page after each list of clicks.
    pub(super) screenshots: Option<Mutex<HashMap<Vec<String>, Vec<u8>>>>,
    seeds: AtomicU64,
}

/// A file that the page asked for in vain.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Missing {
    pub name: String,
    pub is_on_another_site: bool,
    /// Whether it is code or a layout, and not just a picture.
    pub may_change_play: bool,
}

impl<'a> Page<'a> {
    /// The page at `path`, built if it needs that; or else why it cannot be opened.
    pub fn new(
        path: &Path,
        limits: Limits,
        takes_screenshots: bool,
        workspace: &'a Workspace,
    ) -> Result<Self, String> {
        Ok(Self {
            site: Site::open(path, workspace)?,
            program: Browser::find()?,
            limits: Limits { jobs: limits.jobs.min(MOST_BROWSERS), ..limits },
            workspace,
            idle: Mutex::default(),
            missing: Mutex::default(),
            screenshots: takes_screenshots.then(Mutex::default),
            seeds: 0.into(),
        })
    }

    /// Sees that it loads, and learns which files it uses.
    pub fn load_once(&self) -> io::Result<()> {
        Tab::open(self, false)?.load(0).map(drop)
    }

    /// A PNG of the loss or the fault that `findings` show first.
    pub fn screenshot_of(&self, findings: &Findings) -> Option<Vec<u8>> {
        let Details::Game(result) = &findings.details else { return None };
        let clicks = match (&result.bot.loss, &findings.game) {
            (Some(_), Some(lost)) => {
                last_movers(lost).iter().map(|&it| Rules::CLASSIC.square(it).to_string()).collect()
            }
            _ => result.faults.first()?.replay.clone()?.keys,
        };
        self.screenshots.as_ref()?.lock().expect("no holder panics").remove(&clicks)
    }

    /// The user's files that it has used so far.
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.site.files.iter().flat_map(Files::read).collect()
    }

    pub(super) fn may_use_network(&self) -> bool {
        self.workspace.confinement == Confinement::Off
    }

    pub(super) fn new_seed(&self) -> u64 {
        self.seeds.fetch_add(1, Relaxed)
    }

    pub(super) fn browser(&self) -> io::Result<Browser> {
        if let Some(browser) = self.idle.lock().expect("no holder panics").pop() {
            return Ok(browser);
        }
        // Requests are intercepted, but WebSockets and service workers are not. These rules stop
        // them too, and apply to numeric addresses as well. The first that matches is used.
        let mut rules = vec![format!("MAP {HOST} ~NOTFOUND")];
        let mut flags =
            vec![format!("--js-flags=--max-old-space-size={}", self.limits.memory >> 20)];
        if !self.may_use_network() {
            rules.extend([format!("MAP {0} {0}", self.site.host), "MAP * ~NOTFOUND".to_owned()]);
            flags.push("--no-proxy-server".to_owned());
        }
        flags.push(format!("--host-resolver-rules={}", rules.join(", ")));
        let mut browser = Browser::start(&self.program, &flags, self.workspace)?;
        // It makes a hidden tab only while it has another.
        browser
            .send(&json!({"id": 0, "method": "Target.createTarget", "params": {"url": BLANK}}))?;
        Ok(browser)
    }

    /// The `findings`, unless they may be the doing of a file that the page did not get.
    pub fn unless_files_are_missing(&self, findings: Findings) -> Findings {
        let status = findings.report.status;
        let missing = self.missing.lock().expect("no holder panics");
        let (foreign, own): (Vec<_>, Vec<_>) = missing
            .iter()
            .filter(|file| file.may_change_play || status == Status::Skipped)
            .partition(|file| file.is_on_another_site);
        let names = |files: &[&Missing]| listed(files.iter().take(3).map(|file| &file.name));
        let reason = match (&foreign[..], &own[..]) {
            _ if status == Status::Accepted => return findings,
            ([], []) => return findings,
            ([], _) => format!("It asks for {}, which it does not have.", names(&own)),
            _ => format!(
                "It may need {}, and a page cannot fetch from another site. If you trust it, run \
                 it with --no-sandbox.",
                names(&foreign)
            ),
        };
        if status == Status::Skipped {
            return findings.noting(Some(reason));
        }
        let headline = findings.headline.unwrap_or(findings.report.headline());
        let seen = findings.report.message.map(|it| it + "\n").unwrap_or_default() + &findings.body;
        let message = format!("{reason}\nAs it ran, it got {status}. {headline}\n{seen}");
        Findings::not_run(Status::Skipped, message.trim_end().to_owned())
    }
}
