//! One tab, with storage of its own, in which the page is loaded and clicked.

use std::io::{self, ErrorKind};
use std::mem;
use std::time::Duration;

use base64::prelude::*;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::marks::Features;
use super::page::{Missing, Page};
use crate::app::check::games::interface::PLAYER_NAMES;
use crate::app::check::process::{Browser, Stopwatch};

const SCRIPT: &str = concat!(
    include_str!("script/clock.js"),
    include_str!("script/reading.js"),
    include_str!("script/controls.js"),
    include_str!("script/caller.js"),
    include_str!("script/steps.js"),
);
pub(super) const BLANK: &str = "about:blank";
/// The time that the browser may take for its own work, beyond the limit for a move.
const STARTUP: Duration = Duration::from_secs(30);
/// How many pages one step may pass through.
const MOST_NAVIGATIONS: usize = 5;

pub(super) struct Tab<'a> {
    page: &'a Page<'a>,
    /// `None` once it has hung or crashed.
    browser: Option<Browser>,
    context: Value,
    target: Value,
    session: Option<Value>,
    /// Whether it has real mouse events and real timers.
    is_untouched: bool,
    pub timeout: Duration,
    last_id: u64,
    /// The seed of the latest step.
    seed: u32,
    seen: Seen,
}

/// What the page showed during one step.
#[derive(Default)]
pub(super) struct Seen {
    pub frames: Vec<Frame>,
    /// The first that was not caught.
    pub error: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Frame {
    pub squares: Option<[Features; 9]>,
    pub lines: Vec<String>,
    /// Whether the board has changed after a random number was drawn.
    pub is_random: bool,
    /// Whether a person has had the time for another click.
    pub is_late: bool,
}

#[derive(Deserialize)]
enum Report {
    Frame(Box<Frame>),
    Error(String),
}

impl Seen {
    /// The board that it ended with.
    pub fn squares(&self) -> Option<&[Features; 9]> {
        self.frames.last()?.squares.as_ref()
    }

    /// The text that it ended with.
    pub fn screen(&self) -> String {
        self.frames.last().map_or(String::new(), |frame| frame.lines.join("\n"))
    }
}

/// What a person does.
impl<'a> Tab<'a> {
    pub fn open(page: &'a Page, is_untouched: bool) -> io::Result<Self> {
        let (browser, timeout) = (Some(page.browser()?), page.limits.time);
        let (context, target, session, last_id, seed, seen) = Default::default();
        let mut tab = Self {
            page,
            browser,
            context,
            target,
            session,
            is_untouched,
            timeout,
            last_id,
            seed,
            seen,
        };
        tab.context =
            tab.call("Target.createBrowserContext", json!({}))?["browserContextId"].take();
        let denial = json!({"behavior": "deny", "browserContextId": tab.context});
        tab.call("Browser.setDownloadBehavior", denial)?;
        // A hidden tab is never painted, which makes a game three times as fast.
        let kind = json!({"url": BLANK, "browserContextId": tab.context, "hidden": !is_untouched});
        tab.target = tab.call("Target.createTarget", kind)?["targetId"].take();
        let attachment = json!({"targetId": tab.target, "flatten": true});
        tab.session = Some(tab.call("Target.attachToTarget", attachment)?["sessionId"].take());
        for domain in ["Page", "Runtime", "Fetch", "Inspector"] {
            tab.call(&format!("{domain}.enable"), json!({}))?;
        }
        let screen = json!({"width": 1280, "height": 900, "deviceScaleFactor": 1, "mobile": false});
        tab.call("Emulation.setDeviceMetricsOverride", screen)?;
        tab.call("Runtime.addBinding", json!({"name": "tttReport"}))?;
        let given = format!("{is_untouched}, {}", json!(PLAYER_NAMES));
        tab.add_script(&format!("((isUntouched, playerNames) => {{ {SCRIPT} }})({given})"))?;
        Ok(tab)
    }

    pub fn is_broken(&self) -> bool {
        self.browser.is_none()
    }

    /// Loads the page with empty storage. The `seed` decides all its random numbers from then on.
    pub fn load(&mut self, seed: u64) -> io::Result<Seen> {
        let site = &self.page.site;
        self.seed = (seed as u32).wrapping_mul(0x9e37_79b9);
        let storage = json!({"origin": site.origin(), "storageTypes": "cookies,indexeddb"});
        self.call("Storage.clearDataForOrigin", storage)?;
        // The last game may yet save itself, as it is unloaded.
        let script = self.add_script(&format!("tttPage.startGame({})", self.seed))?;
        if let Some(error) = self.call("Page.navigate", json!({"url": site.url}))?.get("errorText")
        {
            return Err(io::Error::other(format!("it did not load: {error}")));
        }
        self.seen = Seen::default();
        let seen = self.settle("settle()", self.timeout + STARTUP)?;
        self.call("Page.removeScriptToEvaluateOnNewDocument", script)?;
        Ok(seen)
    }

    /// Clicks the square with an index, or the control with a label, if the page has it now.
    pub fn click(&mut self, target: impl Into<Value>) -> io::Result<Seen> {
        let arguments = format!("{}, {}", target.into(), self.next_seed());
        if !self.is_untouched {
            return self.settle(&format!("click({arguments})"), self.timeout);
        }
        if let Some([x, y]) = self.evaluate::<Option<[f64; 2]>>(&format!("aim({arguments})"))? {
            // The mouse then leaves, so that no preview of a mark is shown under it.
            for (kind, button, x, y) in [
                ("mouseMoved", "none", x, y),
                ("mousePressed", "left", x, y),
                ("mouseReleased", "left", x, y),
                ("mouseMoved", "none", 0.0, 0.0),
            ] {
                let event =
                    json!({"type": kind, "button": button, "x": x, "y": y, "clickCount": 1});
                self.request("Input.dispatchMouseEvent", event, self.timeout)?;
            }
        }
        self.settle("settle()", self.timeout)
    }

    /// Each step has a seed of its own, so an animation's random numbers change no later move.
    pub fn next_seed(&mut self) -> u32 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.seed
    }

    /// A PNG.
    pub fn screenshot(&mut self) -> io::Result<Vec<u8>> {
        let picture = self.call("Page.captureScreenshot", json!({}))?;
        BASE64_STANDARD
            .decode(picture["data"].as_str().unwrap_or_default())
            .map_err(io::Error::other)
    }

    /// The result of a `call` of one of the script's functions.
    pub fn evaluate<T: DeserializeOwned>(&mut self, call: &str) -> io::Result<T> {
        let mut reply = self.run(call, self.timeout)?;
        if let Some(error) = reply.get("error") {
            return Err(io::Error::other(format!("the page was left: {}", error["message"])));
        }
        Ok(serde_json::from_value(reply["result"]["result"]["value"].take())?)
    }

    /// Makes a `call` that ends with `settle()`, and settles each page that takes this one's place.
    fn settle(&mut self, mut call: &str, timeout: Duration) -> io::Result<Seen> {
        for _ in 0..MOST_NAVIGATIONS {
            if self.run(call, timeout)?.get("error").is_none() {
                return Ok(mem::take(&mut self.seen));
            }
            call = "settle()";
        }
        Err(io::Error::other("it keeps reloading"))
    }

    fn run(&mut self, call: &str, timeout: Duration) -> io::Result<Value> {
        let code = format!("tttPage.{call}");
        let parameters = json!({"expression": code, "awaitPromise": true, "returnByValue": true});
        let reply = self.request("Runtime.evaluate", parameters, timeout)?;
        match reply["result"]["exceptionDetails"]["exception"]["description"].as_str() {
            Some(error) => Err(io::Error::other(format!("it cannot be read: {error}"))),
            None => Ok(reply),
        }
    }

    /// Has `code` run before the scripts of each page from now on, but not in their frames.
    fn add_script(&mut self, code: &str) -> io::Result<Value> {
        let source = format!("if (window === top) {code}");
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}))
    }
}

/// The DevTools protocol.
impl Tab<'_> {
    fn call(&mut self, method: &str, parameters: Value) -> io::Result<Value> {
        let mut reply = self.request(method, parameters, self.timeout + STARTUP)?;
        match reply.get("error") {
            Some(error) => Err(io::Error::other(format!("{method}: {}", error["message"]))),
            None => Ok(reply["result"].take()),
        }
    }

    /// Sends a command, and handles events until its reply comes. After an error the browser is gone.
    fn request(&mut self, method: &str, parameters: Value, timeout: Duration) -> io::Result<Value> {
        let mut browser = self.browser.take().ok_or(ErrorKind::NotConnected)?;
        self.last_id += 1;
        browser.send(&self.command(self.last_id, method, parameters))?;
        let started = Stopwatch::start();
        loop {
            let message = browser.receive(started, timeout)?;
            if message["id"] == self.last_id {
                self.browser = Some(browser);
                return Ok(message);
            } else if message.get("sessionId") == self.session.as_ref()
                && let Some((method, parameters)) = self.handle(&message)?
            {
                browser.send(&self.command(0, method, parameters))?;
            }
        }
    }

    fn command(&self, id: u64, method: &str, parameters: Value) -> Value {
        let mut command = json!({"id": id, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            command["sessionId"] = session.clone();
        }
        command
    }

    /// The command that answers an `event`, if it needs one.
    fn handle(&mut self, event: &Value) -> io::Result<Option<(&'static str, Value)>> {
        let details = &event["params"];
        match event["method"].as_str().unwrap_or_default() {
            "Fetch.requestPaused" => return Ok(Some(self.respond(details))),
            "Page.javascriptDialogOpening" => {
                return Ok(Some(("Page.handleJavaScriptDialog", json!({"accept": true}))));
            }
            "Inspector.targetCrashed" => return Err(ErrorKind::OutOfMemory.into()),
            "Runtime.bindingCalled" => {
                match serde_json::from_str(details["payload"].as_str().unwrap_or_default())? {
                    Report::Frame(frame) => self.seen.frames.push(*frame),
                    Report::Error(error) => _ = self.seen.error.get_or_insert(error),
                }
            }
            _ => {}
        }
        Ok(None)
    }

    /// The command that serves a `paused` request, lets it through or refuses it.
    fn respond(&self, paused: &Value) -> (&'static str, Value) {
        let (id, url) =
            (&paused["requestId"], paused["request"]["url"].as_str().unwrap_or_default());
        let path = self.page.site.path_of(url);
        match (path, &self.page.site.files) {
            (Some(path), Some(files)) => {
                if let Some((media_type, body)) = files.get(path) {
                    let response = json!({
                        "requestId": id,
                        "responseCode": 200,
                        "responseHeaders": [{"name": "Content-Type", "value": media_type}],
                        "body": BASE64_STANDARD.encode(body),
                    });
                    return ("Fetch.fulfillRequest", response);
                }
            }
            (None, _) if !self.page.may_use_network() => {}
            _ => return ("Fetch.continueRequest", json!({"requestId": id})),
        }
        let kind = paused["resourceType"].as_str().unwrap_or_default();
        let is_font = kind == "Stylesheet" && (url.contains("font") || url.contains("icon"));
        if ["Script", "Stylesheet", "XHR", "Fetch", "Image"].contains(&kind) && !is_font {
            self.page.missing.lock().expect("no holder panics").insert(Missing {
                name: path.unwrap_or(url).to_owned(),
                is_on_another_site: path.is_none(),
                may_change_play: kind != "Image",
            });
        }
        ("Fetch.failRequest", json!({"requestId": id, "errorReason": "BlockedByClient"}))
    }
}

impl Drop for Tab<'_> {
    fn drop(&mut self) {
        self.session = None;
        let context = json!({"browserContextId": self.context});
        // A hidden tab would outlive its context, and later crash the browser.
        let closed = self.call("Target.closeTarget", json!({"targetId": self.target}));
        if closed.and_then(|_| self.call("Target.disposeBrowserContext", context)).is_ok() {
            self.page.idle.lock().expect("no holder panics").extend(self.browser.take());
        }
    }
}
