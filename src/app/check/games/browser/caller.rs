//! `--call` in the real page. A tab takes the place of a caller's process, and speaks as one.

use std::io::{self, ErrorKind};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use serde::Deserialize;

use super::page::Page;
use super::tab::Tab;
use crate::app::check::driver_protocol::{BEFORE_REASON, CANNOT_TELL};
use crate::app::check::process::{Executor, Process, Protocol, Response, Stop};

#[derive(Deserialize)]
struct Answers {
    answers: String,
    error: Option<String>,
    /// Whether the error is in the code of `--call`.
    #[serde(default)]
    is_of_call: bool,
}

impl Executor for Page<'_> {
    fn protocol(&self) -> Protocol {
        Protocol::Driver
    }

    fn start<'a>(&'a self, _: u64, _: &'a AtomicBool) -> io::Result<Box<dyn Process + 'a>> {
        let mut tab = Tab::open(self, false)?;
        tab.load(self.new_seed())?;
        Ok(Box::new(tab))
    }
}

impl Process for Tab<'_> {
    fn ask(&mut self, request: &[u8], _: usize, timeout: Duration) -> Response {
        let questions = String::from_utf8_lossy(request).trim_end().replace('\n', ",");
        let (call, started) =
            (format!("answer([{questions}], {})", self.next_seed()), Instant::now());
        self.timeout = timeout;
        let exit = |code| Some(Stop::Exited(ExitStatus::from_raw(code << 8)));
        let cannot_tell =
            |reason| (exit(CANNOT_TELL), String::new(), format!("{BEFORE_REASON}{reason}"));
        let (stop, answers, printed) = match self.evaluate(&call) {
            Ok(Answers { answers, error: None, .. }) => (None, answers + "\n", String::new()),
            Ok(Answers { error: Some(error), is_of_call: true, .. }) => cannot_tell(error),
            Ok(Answers { answers, error: Some(error), .. }) => (exit(1), answers, error),
            Err(error) => match error.kind() {
                ErrorKind::TimedOut => (Some(Stop::Time), String::new(), String::new()),
                ErrorKind::OutOfMemory => (Some(Stop::Memory), String::new(), String::new()),
                _ => cannot_tell(error.to_string()),
            },
        };
        Response { stop, answers, printed, time: started.elapsed(), ..Response::default() }
    }
}
