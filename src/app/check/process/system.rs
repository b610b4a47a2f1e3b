//! What differs from one Unix to another.

use std::os::fd::RawFd;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;
use std::{fs, io, mem, ptr};

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

/// Where a child holds the reading end of a pipe whose other end only `ttt` holds.
pub(crate) const LIFELINE: RawFd = 5;

/// Run in a child that leads a process group, before its program. It dumps no core; and on Linux,
/// the kernel kills the whole group when its [`LIFELINE`] closes, even if `ttt` was killed outright.
pub(crate) fn tie_to_us() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        const F_SETSIG: i32 = 10;
        let group = -rustix::process::getpid().as_raw_pid();
        for (what, value) in
            [(libc::F_SETOWN, group), (F_SETSIG, libc::SIGKILL), (libc::F_SETFL, libc::O_ASYNC)]
        {
            #[allow(unsafe_code, reason = "no crate in use wraps these requests")]
            // SAFETY: each of them takes a plain integer.
            if unsafe { libc::fcntl(LIFELINE, what, value) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
    }
    Ok(setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?)
}

/// Gives `command` a stack of so many `bytes`, or of the most that is allowed.
pub(crate) fn set_stack(command: &mut Command, bytes: u64) {
    let maximum = getrlimit(Resource::Stack).maximum;
    let limit = Rlimit { current: Some(bytes.min(maximum.unwrap_or(bytes))), maximum };
    #[allow(unsafe_code, reason = "only `pre_exec` can make a system call in the child")]
    // SAFETY: the closure makes one system call, which is safe between fork and exec.
    unsafe {
        command.pre_exec(move || Ok(setrlimit(Resource::Stack, limit)?));
    }
}

/// To be held from the making of a child's pipes until it has started. Outside Linux, a pipe is made
/// first and marked close-on-exec afterwards, so another thread's child could inherit it in between.
pub(crate) fn spawn_lock() -> Option<MutexGuard<'static, ()>> {
    static SPAWNING: Mutex<()> = Mutex::new(());
    cfg!(not(target_os = "linux")).then(|| SPAWNING.lock().expect("no holder panics"))
}

/// Whether whoever started us had `signal` ignored, as `nohup` does.
pub(crate) fn is_ignored(signal: i32) -> bool {
    #[allow(unsafe_code, reason = "no crate in use reads a signal's action")]
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// The time that the threads of `process` have had on a processor, where `/proc` tells it.
pub(crate) fn cpu_time(process: Pid) -> Option<Duration> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).ok()?.flatten();
    let times = threads.flat_map(|thread| fs::read_to_string(thread.path().join("schedstat")));
    let ns = times.filter_map(|times| times.split(' ').next()?.parse::<u64>().ok()).sum();
    (ns > 0).then(|| Duration::from_nanos(ns))
}

/// The same, for all our children that have ended and been waited for.
pub(crate) fn cpu_time_of_ended_children() -> Duration {
    #[allow(unsafe_code, reason = "no crate in use wraps `getrusage`")]
    // SAFETY: zeros are a valid `rusage`, and the call only fills it in.
    let usage = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let length =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    length(usage.ru_utime) + length(usage.ru_stime)
}

/// On Linux, makes orphaned descendants our own [`children`], even those that left their group.
pub(crate) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// The children of `parent`, where `/proc` lists them.
pub(crate) fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists: String =
        threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    lists.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

/// The peak resident bytes of `leader` and its descendants. Address space would not do: the JVM,
/// Node and Go reserve far more than they use.
#[cfg(target_os = "linux")]
pub(crate) fn memory(leader: Pid) -> u64 {
    let status = fs::read_to_string(format!("/proc/{leader}/status")).unwrap_or_default();
    let field = |name| status.split_once(name)?.1.split_whitespace().next()?.parse::<u64>().ok();
    let own = field("VmHWM:").or_else(|| field("VmRSS:")).unwrap_or(0) << 10;
    own + children(leader).into_iter().map(memory).sum::<u64>()
}

/// The resident bytes of the group that `leader` leads. Asking costs a process, so most calls
/// answer 0 without asking.
#[cfg(not(target_os = "linux"))]
pub(crate) fn memory(leader: Pid) -> u64 {
    use std::time::Instant;

    thread_local!(static ASKED: std::cell::Cell<Instant> = Instant::now().into());
    if ASKED.get().elapsed() < Duration::from_millis(100) {
        return 0;
    }
    ASKED.set(Instant::now());
    let _spawning = spawn_lock();
    let table = Command::new("ps").args(["-A", "-o", "pgid=", "-o", "rss="]).output();
    let table = table.map(|table| table.stdout).unwrap_or_default();
    let resident = |row: &str| {
        let (group, kib) = row.trim().split_once(' ')?;
        (group == leader.to_string()).then(|| kib.trim().parse::<u64>().ok())?
    };
    String::from_utf8_lossy(&table).lines().filter_map(resident).sum::<u64>() << 10
}
