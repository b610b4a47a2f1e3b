//! The tracer: `ttt` as the parent of a confined program, logging the files and connections that it
//! asks for and does not get.
//!
//! Landlock tells only the program, and a C program may then crash without a word. So the runs that
//! confirm a failure are made under `ptrace`. A seccomp filter stops them at the calls in
//! [`ON_PATHS`] and [`ON_SOCKETS`] alone, so they are hardly slower.

use std::collections::{HashMap, HashSet};
use std::ffi::{CStr, OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::{Component, PathBuf};
use std::process::{self, Command};

use libc::{c_long, sock_filter};
use rustix::process::{Pid, WaitOptions, wait};

use super::FailedCall;

/// Each call on a path, and the argument that holds the path. A descriptor before it is its folder.
const ON_PATHS: &[(c_long, usize)] = &[
    (libc::SYS_openat, 1),
    (libc::SYS_mkdirat, 1),
    (libc::SYS_unlinkat, 1),
    (libc::SYS_renameat2, 3),
    (libc::SYS_linkat, 1),
    (libc::SYS_faccessat, 1),
    (libc::SYS_statx, 1),
    (libc::SYS_truncate, 0),
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    (libc::SYS_newfstatat, 1),
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    (libc::SYS_renameat, 3),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 0),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_creat, 0),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_mkdir, 0),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_rmdir, 0),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_unlink, 0),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_rename, 1),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_link, 0),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_access, 0),
];
/// Each call on a socket's address, and the argument that holds it.
const ON_SOCKETS: &[(c_long, usize)] =
    &[(libc::SYS_connect, 1), (libc::SYS_bind, 1), (libc::SYS_sendto, 4)];
/// The most calls that one process logs.
const MOST_LOGGED: usize = 10_000;

/// The kernel's `ptrace_syscall_info`.
#[derive(Default)]
#[repr(C)]
struct Call {
    _header: [u64; 3],
    /// At the call's exit, this is its result.
    number: i64,
    arguments: [u64; 6],
}

/// Runs `command`, adds its failed calls to the file `log`, and ends as it does.
pub(crate) fn trace(log: &OsStr, command: &[OsString]) -> io::Result<std::convert::Infallible> {
    let (mut log, mut logged) = (File::options().append(true).open(log)?, HashSet::new());
    // An empty line shows that a process was traced.
    log.write_all(b"\n")?;
    let program = start(command)?;
    // The threads that have been seen, each with the call that it is in.
    let mut threads = HashMap::<Pid, Option<Call>>::new();
    loop {
        let Some((thread, status)) = wait(WaitOptions::from_bits_retain(libc::__WALL as u32))?
        else {
            continue;
        };
        let Some(signal) = status.stopping_signal() else {
            match (thread == program, status.terminating_signal()) {
                (true, Some(signal)) => die_of(signal),
                (true, None) => process::exit(status.exit_status().unwrap_or(1)),
                (false, _) => continue,
            }
        };
        let is_new = !threads.contains_key(&thread);
        let (pending, event) = (threads.entry(thread).or_default(), status.as_raw() >> 16);
        let mut passed_on = 0;
        if is_new {
            ptrace(libc::PTRACE_SETOPTIONS as _, thread, 0, OPTIONS as usize);
        } else if event == libc::PTRACE_EVENT_SECCOMP {
            *pending = Some(Call::of(thread));
        } else if signal == libc::SIGTRAP | 0x80 {
            let error = -Call::of(thread).number;
            if let Some(failed) = pending.take().and_then(|call| call.failure(error, thread))
                && let Ok(line) = serde_json::to_string(&failed)
                && logged.len() < MOST_LOGGED
                && logged.insert(failed)
            {
                log.write_all(format!("{line}\n").as_bytes())?;
            }
        } else if event == 0 && signal != libc::SIGSTOP {
            passed_on = signal;
        }
        let until = if pending.is_some() { libc::PTRACE_SYSCALL } else { libc::PTRACE_CONT };
        ptrace(until as _, thread, 0, passed_on as usize);
    }
}

/// Follow every thread and child, and kill them if the tracer ends.
const OPTIONS: i32 = libc::PTRACE_O_TRACESECCOMP
    | libc::PTRACE_O_TRACESYSGOOD
    | libc::PTRACE_O_TRACECLONE
    | libc::PTRACE_O_TRACEFORK
    | libc::PTRACE_O_TRACEVFORK
    | libc::PTRACE_O_TRACEEXEC
    | libc::PTRACE_O_EXITKILL;

/// Starts `words` under the filter. Where the system forbids tracing, it runs untraced.
fn start(words: &[OsString]) -> io::Result<Pid> {
    let instruction = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    let mut filter = vec![instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0)];
    for &(number, _) in ON_PATHS.iter().chain(ON_SOCKETS) {
        filter.push(instruction(libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K, number as u32, 1));
        filter.push(instruction(libc::BPF_RET, libc::SECCOMP_RET_TRACE, 0));
    }
    filter.push(instruction(libc::BPF_RET, libc::SECCOMP_RET_ALLOW, 0));

    let mut command = Command::new(&words[0]);
    #[allow(unsafe_code, reason = "only the child can ask to be traced and filtered")]
    // SAFETY: the closure makes only system calls, and the filter outlives the one that reads it.
    unsafe {
        command.args(&words[1..]).pre_exec(move || {
            let program =
                libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
            if libc::syscall(libc::SYS_ptrace, libc::PTRACE_TRACEME, 0, 0, 0) == 0 {
                libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1_usize, 0_usize, 0_usize, 0_usize);
                libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, &program);
            }
            Ok(())
        });
    }
    Ok(Pid::from_child(&command.spawn()?))
}

/// A request that fails is one to a thread that has just been killed.
fn ptrace(request: c_long, thread: Pid, address: usize, data: usize) {
    #[allow(unsafe_code, reason = "no crate in use wraps `ptrace`")]
    // SAFETY: only the request in `Call::of` writes to our memory, and it gives the size of its buffer.
    unsafe {
        libc::syscall(libc::SYS_ptrace, request, thread.as_raw_pid() as c_long, address, data);
    }
}

fn die_of(signal: i32) -> ! {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    process::exit(128 + signal)
}

impl Call {
    /// The call that `thread` is stopped in.
    fn of(thread: Pid) -> Self {
        const PTRACE_GET_SYSCALL_INFO: c_long = 0x420e;
        let mut call = Self::default();
        let address = (&raw mut call).expose_provenance();
        ptrace(PTRACE_GET_SYSCALL_INFO, thread, size_of::<Self>(), address);
        call
    }

    /// What to log, now that it has ended with `error`.
    fn failure(&self, error: i64, thread: Pid) -> Option<FailedCall> {
        let place = |calls: &[(c_long, usize)]| {
            calls.iter().find(|(number, _)| *number == self.number as c_long).map(|(_, at)| *at)
        };
        match (error.try_into().ok()?, place(ON_PATHS)) {
            (libc::EACCES | libc::EXDEV, Some(at)) => self.path(at, thread).map(FailedCall::Denied),
            (libc::ENOENT, Some(at)) => self.path(at, thread).map(FailedCall::NotFound),
            (libc::EACCES, None) => {
                let address = self.memory(place(ON_SOCKETS)?, thread)?;
                let family = u16::from_ne_bytes(*address.first_chunk()?).into();
                [libc::AF_INET, libc::AF_INET6].contains(&family).then_some(FailedCall::Network)
            }
            _ => None,
        }
    }

    /// The absolute path that the argument `at` names, with no `..` in it.
    fn path(&self, at: usize, thread: Pid) -> Option<PathBuf> {
        let bytes = self.memory(at, thread)?;
        let name = OsStr::from_bytes(CStr::from_bytes_until_nul(&bytes).ok()?.to_bytes());
        let folder = at.checked_sub(1).and_then(|before| {
            fs::read_link(format!("/proc/{thread}/fd/{}", self.arguments[before] as i32)).ok()
        });
        let folder = folder.or_else(|| fs::read_link(format!("/proc/{thread}/cwd")).ok())?;
        let mut path = PathBuf::new();
        for step in folder.join(name).components() {
            if step == Component::ParentDir {
                path.pop();
            } else {
                path.push(step);
            }
        }
        // It may have gone through a link of its own.
        Some(path.canonicalize().unwrap_or(path))
    }

    /// The start of the memory that the argument `at` points to.
    fn memory(&self, at: usize, thread: Pid) -> Option<Vec<u8>> {
        let mut bytes = vec![0; libc::PATH_MAX as usize];
        let memory = File::open(format!("/proc/{thread}/mem")).ok()?;
        let length = memory.read_at(&mut bytes, self.arguments[at]).ok()?;
        bytes.truncate(length);
        Some(bytes)
    }
}
