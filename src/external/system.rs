//! What differs from one Unix to another.

use std::fs;
use std::io;

use rustix::process::{Pid, Resource, Rlimit, setrlimit};

/// Run in a child before its program: it dumps no core, and on Linux does not outlive us.
pub(super) fn leave_no_trace() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
    Ok(setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?)
}

/// On Linux, makes orphaned descendants our own [`children`], even those that left their group.
pub(super) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// The children of `parent`, where `/proc` lists them.
pub(super) fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists: String =
        threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    lists.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

/// The peak resident bytes of `leader` and its descendants. Address space would not do: the JVM,
/// Node and Go reserve far more than they use.
#[cfg(target_os = "linux")]
pub(super) fn memory(leader: Pid) -> u64 {
    let status = fs::read_to_string(format!("/proc/{leader}/status")).unwrap_or_default();
    let field = |name| status.split_once(name)?.1.split_whitespace().next()?.parse::<u64>().ok();
    let own = field("VmHWM:").or_else(|| field("VmRSS:")).unwrap_or(0) << 10;
    own + children(leader).into_iter().map(memory).sum::<u64>()
}

/// The resident bytes of the group that `leader` leads. Asking costs a process, so most calls
/// answer 0 without asking.
#[cfg(not(target_os = "linux"))]
pub(super) fn memory(leader: Pid) -> u64 {
    use std::time::{Duration, Instant};

    thread_local!(static ASKED: std::cell::Cell<Instant> = Instant::now().into());
    if ASKED.get().elapsed() < Duration::from_millis(100) {
        return 0;
    }
    ASKED.set(Instant::now());
    let table = std::process::Command::new("ps").args(["-A", "-o", "pgid=", "-o", "rss="]).output();
    let table = table.map(|table| table.stdout).unwrap_or_default();
    let resident = |row: &str| {
        let (group, kib) = row.trim().split_once(' ')?;
        (group == leader.to_string()).then(|| kib.trim().parse::<u64>().ok())?
    };
    String::from_utf8_lossy(&table).lines().filter_map(resident).sum::<u64>() << 10
}
