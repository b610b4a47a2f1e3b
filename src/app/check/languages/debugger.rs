//! The commands that run a build under each language's debugger.

use std::path::Path;

use crate::app::check::process::Protocol;

#[derive(Clone, Copy)]
pub(crate) struct Debugger {
    /// What the command does, and what to do next. `FILE` stands for the user's file.
    pub how: &'static str,
    /// A command that can be pasted into a shell.
    pub command: fn(&KeptBuild) -> String,
}

/// It starts the program through a shell, so the input is wired anew at each `run`.
pub(super) const GDB: Debugger = Debugger {
    how: "To debug it, paste this, and type `break FILE:LINE` and `run`",
    command: |kept| {
        let arguments = format!("set args {} {}", shell(&kept.arguments), kept.wiring());
        kept.in_environment(&["gdb", "-q", "-ex", &arguments, &kept.program])
    },
};

pub(super) const PDB: Debugger = Debugger {
    how: "To debug it, paste this, and type `break FILE:LINE` and `continue`",
    command: |kept| {
        // The arguments are `-B`, the script, and the script's own.
        let script = Vec::from_iter(kept.arguments[1..].iter().map(String::as_str));
        if kept.protocol == Protocol::Driver {
            let words = [&[&kept.program, "-B", "-m", "pdb"], &script[..]].concat();
            return format!("{} {}", kept.in_environment(&words), kept.wiring());
        }
        // The program takes standard input, so pdb gets the keyboard as descriptor 3.
        let launcher = Path::new(script[0]).with_file_name("ttt_debug.py");
        let words = [&kept.program, "-B", &launcher.to_string_lossy(), script[1]];
        format!("{} 3<&0 {}", kept.in_environment(&words), kept.wiring())
    },
};

pub(super) const NODE_INSPECTOR: Debugger = Debugger {
    how: "To debug it, paste this, and attach with your editor or `node inspect 127.0.0.1:9229`",
    command: |kept| kept.with_flags(&["--inspect-brk"]),
};

pub(super) const RDBG: Debugger = Debugger {
    how: "To debug it, paste this, and run `rdbg --attach` in another terminal",
    command: |kept| kept.with_flags(&["-rdebug/open"]),
};

pub(super) const JDB: Debugger = Debugger {
    how: "To debug it, paste this, and attach with your editor or `jdb -attach 127.0.0.1:5005`",
    command: |kept| {
        kept.with_flags(&["-agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:5005"])
    },
};

/// A build that outlasts the check, and the file that holds its one input.
pub(crate) struct KeptBuild {
    /// `env` and the variables that it needs, or nothing.
    environment: Vec<String>,
    program: String,
    arguments: Vec<String>,
    input: String,
    protocol: Protocol,
}

impl KeptBuild {
    /// `words` run it. They may start with `env` and some variables.
    pub fn new(mut words: Vec<String>, input: &Path, protocol: Protocol) -> Self {
        let is_setting = |word: &String| word == "env" || word.contains('=');
        let program = words.iter().position(|word| !is_setting(word)).unwrap_or(0);
        let arguments = words.split_off(program + 1);
        let program = words.pop().expect("a command has a word");
        let input = input.display().to_string();
        Self { environment: words, program, arguments, input, protocol }
    }

    /// The command that runs it on its input.
    pub fn command(&self) -> String {
        self.with_flags(&[])
    }

    /// The same, with `flags` for its interpreter.
    fn with_flags(&self, flags: &[&str]) -> String {
        let arguments = Vec::from_iter(self.arguments.iter().map(String::as_str));
        let words = [&[&*self.program], flags, &arguments].concat();
        format!("{} {}", self.in_environment(&words), self.wiring())
    }

    fn in_environment(&self, words: &[&str]) -> String {
        let environment = Vec::from_iter(self.environment.iter().map(String::as_str));
        shell(&[&environment, words].concat())
    }

    /// The redirections that give it its input, and show its answer.
    fn wiring(&self) -> String {
        let input = shell(&[&self.input]);
        match self.protocol {
            Protocol::Driver => format!("3<{input} 4>&1"),
            Protocol::Program { .. } => format!("<{input}"),
        }
    }
}

/// `words` as a shell reads them back.
pub(crate) fn shell(words: &[impl AsRef<str>]) -> String {
    shlex::Quoter::new().allow_nul(true).join(words.iter().map(AsRef::as_ref)).unwrap_or_default()
}
