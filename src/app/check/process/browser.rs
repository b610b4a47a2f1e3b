//! The user's own browser, headless and with a new profile, spoken to over the DevTools pipe.
//!
//! It reads commands on descriptor 3 and writes on 4. Each message is JSON, and ends with a NUL.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, PipeReader, PipeWriter, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, mem};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serde_json::Value;
use tempfile::TempDir;

use super::group::ProcessGroup;
use super::{Stopwatch, Workspace, signals, system};

const NAMES: [&str; 8] = [
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
];
const NO_BROWSER: &str = "a web page needs Chrome, Chromium or Edge: install one with `apt install \
    chromium` or `brew install --cask google-chrome`, or give its path in TTT_BROWSER";
const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-pipe",
    "--no-first-run",
    "--no-startup-window",
    "--disable-gpu",
    // It makes no connection of its own, and leaves the user's desktop alone.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-extensions",
    "--disable-sync",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--password-store=basic",
    "--use-mock-keychain",
    "--block-new-web-contents",
    "--mute-audio",
    // A sound may play, though a click was made by a script.
    "--autoplay-policy=no-user-gesture-required",
    // Each game loads the page again, which these would slow down.
    "--disable-ipc-flooding-protection",
    "--disable-renderer-backgrounding",
    "--disable-features=BackForwardCache,RenderDocument,PaintHolding,Translate,InitialWebUI,\
     WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton",
];
/// How often an interruption is looked for.
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };
const LOG: &str = "log";

pub(crate) struct Browser {
    _group: ProcessGroup,
    /// It is deleted after the group has been killed.
    folder: TempDir,
    commands: PipeWriter,
    messages: BufReader<PipeReader>,
    /// What has come of the next message.
    partial: Vec<u8>,
}

impl Browser {
    /// The one that `TTT_BROWSER` names, or the first that is installed; or else how to get one.
    pub fn find() -> Result<PathBuf, String> {
        let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        // The current folder may hold anybody's files, so only the user can name a program there.
        let on_path = |name: &Path| {
            let mut places = folders.iter().map(|folder| folder.join(name));
            places.find(|place| place.is_absolute() && place.is_file())
        };
        match env::var_os("TTT_BROWSER").filter(|name| !name.is_empty()) {
            Some(name) if name.as_encoded_bytes().contains(&b'/') => {
                std::path::absolute(name).map_err(|error| format!("TTT_BROWSER: {error}"))
            }
            Some(name) => on_path(name.as_ref())
                .ok_or(format!("TTT_BROWSER is {}, which was not found", name.display())),
            None => NAMES.iter().find_map(|name| on_path(name.as_ref())).ok_or(NO_BROWSER.into()),
        }
    }

    pub fn start(program: &Path, flags: &[String], workspace: &Workspace) -> io::Result<Self> {
        let folder = TempDir::with_prefix_in("browser-", workspace.path())?;
        let mut command = Command::new(program);
        command.args(FLAGS).args(flags).arg(format!("--user-data-dir={}", folder.path().display()));
        // Its own sandbox cannot work for root.
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        for variable in ["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"] {
            command.env(variable, folder.path());
        }
        // It binds a socket there, whose whole path could be too long.
        command.current_dir(folder.path()).env("TMPDIR", ".").process_group(0);
        let log = File::create(folder.path().join(LOG))?;
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(log);

        let _spawning = system::spawn_lock();
        let ((its_commands, commands), (messages, its_messages)) = (io::pipe()?, io::pipe()?);
        let pipes = vec![(its_commands.into(), 3), (its_messages.into(), 4)];
        let _group = ProcessGroup::spawn(command, pipes).map_err(|error| {
            io::Error::other(format!("cannot run {}: {error}", program.display()))
        })?;
        let messages = BufReader::new(messages);
        Ok(Self { _group, folder, commands, messages, partial: Vec::new() })
    }

    pub fn send(&mut self, command: &Value) -> io::Result<()> {
        self.commands.write_all(format!("{command}\0").as_bytes()).map_err(|_| self.exited())
    }

    /// The next reply or event, unless `timeout` has passed since `started`.
    pub fn receive(&mut self, started: Stopwatch, timeout: Duration) -> io::Result<Value> {
        while self.partial.pop_if(|last| *last == 0).is_none() {
            if signals::interrupted() {
                return Err(io::Error::other("it was interrupted"));
            } else if started.elapsed() > timeout {
                return Err(ErrorKind::TimedOut.into());
            } else if self.is_readable() {
                let mut waiting = self.messages.fill_buf()?;
                match waiting.read_until(0, &mut self.partial)? {
                    0 => return Err(self.exited()),
                    length => self.messages.consume(length),
                }
            }
        }
        Ok(serde_json::from_slice(&mem::take(&mut self.partial))?)
    }

    /// Waits for up to a [`TICK`].
    fn is_readable(&self) -> bool {
        let mut pipe = [PollFd::new(self.messages.get_ref(), PollFlags::IN)];
        !self.messages.buffer().is_empty() || poll(&mut pipe, Some(&TICK)) == Ok(1)
    }

    fn exited(&self) -> io::Error {
        let log = fs::read_to_string(self.folder.path().join(LOG)).unwrap_or_default();
        let last = log.lines().last().unwrap_or_default();
        io::Error::other(format!("the browser has exited. {last}").trim_end())
    }
}
