//! How GCC or Clang is run on a C or C++ file.

use std::fs;

use super::companions::Companions;
use super::messages::NO_DEFINITION;
use super::unit::Unit;
use super::{excuses, headers, mend, sanitizers};
use crate::app::check::build::{Failure, Outcome, Recipe, Rejection, errors_of};
use crate::app::check::driver_protocol::signature_note;
use crate::app::check::languages::errors::Errors;
use crate::app::check::languages::language::{BuildJob, EntryPoint, Language};
use crate::app::check::languages::project::{loan_note, rival_note};

/// Older contest programs call a function that the library still has, but no longer declares.
const GETS: &str = "#ifdef __cplusplus\nextern \"C\"\n#endif\nchar *gets(char *);\n";

/// C or C++.
pub(in super::super) struct Dialect {
    pub language: &'static Language,
    /// As the compiler's `-x` has it.
    pub name: &'static str,
    /// Those of its source files. Our copy has the first.
    pub extensions: &'static [&'static str],
    pub flags: &'static str,
    /// What LeetCode puts before a solution.
    pub prelude: &'static str,
}

/// The compiler, set up for one job.
#[derive(Clone)]
pub(in super::super) struct Compiler<'a> {
    job: &'a BuildJob<'a>,
    dialect: &'static Dialect,
    pub is_clang: bool,
    /// The start of each recipe for a build that all files share.
    pub shared_start: Recipe,
    /// The start of each recipe for this file.
    start: Recipe,
    /// The program, with the flags that a precompiled header must have too.
    pub command: String,
    pub flags: Vec<String>,
    /// The path of the header that comes before the file, unless none does.
    pub prelude: Option<&'static str>,
    /// What the file is linked with.
    objects: Vec<String>,
    companions: Companions<'a>,
}

impl<'a> Compiler<'a> {
    pub fn new(job: &'a BuildJob, dialect: &'static Dialect) -> Result<Self, Failure> {
        if job.style.zeroed && !sanitizers::may_leave_memory_unset(&job.source) {
            return Err(Failure::Unable("it has no memory to fill with zeros".to_owned()));
        }
        let shared_start =
            headers::environment().depending_on(headers::included(dialect.prelude, None));
        let headers = headers::included(job.source.text(), job.path.parent());
        let mut compiler = Self {
            job,
            dialect,
            is_clang: job.toolchain.description.contains("clang"),
            start: shared_start.clone().run("@/solution", &[]),
            shared_start,
            command: format!("{} {}", job.toolchain.program, dialect.flags),
            flags: Vec::new(),
            prelude: Some("ttt_prelude.h"),
            objects: vec!["-lm".to_owned()],
            companions: Companions::new(job, dialect.language, dialect.extensions, &headers),
        };
        if !headers.is_empty() {
            compiler.flags.extend(["-iquote", job.folder].map(String::from));
        }
        compiler.start = compiler.reading(compiler.start.clone(), headers);
        match job.entry {
            Some(entry) => compiler.add_driver(entry),
            // Contest judges set it, and a program that reads a file of its own at home looks for it.
            None => compiler.flags.push("-DONLINE_JUDGE".to_owned()),
        }
        let is_sanitized = job.style.sanitize && compiler.add_sanitizers()?;
        compiler.command += match (job.style.debug, is_sanitized) {
            (true, _) => " -O0 -g",
            (_, true) => " -O1 -g1",
            _ => " -O2",
        };
        Ok(compiler)
    }

    /// Whether its major version is at least `gcc`, or `clang` if it is that.
    pub fn is_at_least(&self, gcc: u32, clang: u32) -> bool {
        self.job.toolchain.version.0 >= if self.is_clang { clang } else { gcc }
    }

    /// Lets the compiler read, in `folder`, what `shared` builds. Any `object` there is linked in.
    pub fn share(&mut self, folder: &'static str, shared: Recipe, object: Option<&str>) {
        self.extend_start(|start| start.sharing(folder, shared));
        self.objects.extend(object.map(|object| format!("{folder}/{object}")));
    }

    /// Puts the header at `path` before the file.
    pub fn include(&mut self, path: &str) {
        self.flags.extend(["-include", path].map(String::from));
    }

    /// For a file that defines a name which the prelude has too.
    pub fn without_prelude(mut self) -> Self {
        let note = "Built without the headers that LeetCode includes: with them it does not build.";
        self.extend_start(|start| start.note(note));
        Self { prelude: None, ..self }
    }

    /// Builds `unit`, and mends it for as long as the errors show how.
    pub fn build(&self, mut unit: Unit) -> Outcome {
        // A site refuses a missing `return` in a function. At home, it calls for another build.
        unit.is_strict = self.job.entry.is_some() || !self.job.is_for_a_site;
        loop {
            let mut outcome = self.job.builder.build(self.recipe(&unit));
            let Some(messages) = errors_of(&outcome).map(|messages| self.untraced(messages)) else {
                return outcome;
            };
            let companions =
                |unit: &Unit| Vec::from_iter(self.companions.find(&messages, &unit.linked).lenders);
            let Some(mended) = mend::mended(unit.clone(), &messages, companions) else {
                if let Err(Failure::Rejected(rejection)) = &mut outcome {
                    self.explain(rejection, &unit);
                }
                return outcome;
            };
            unit = mended;
        }
    }

    /// `messages`, with the name of our copy where they have the file that it is traced to.
    fn untraced(&self, messages: &str) -> String {
        self.traced_path()
            .map_or(messages.to_owned(), |path| messages.replace(&path, "ttt_source.c"))
    }

    fn extend_start(&mut self, extend: impl FnOnce(Recipe) -> Recipe) {
        self.start = extend(std::mem::take(&mut self.start));
    }

    /// `recipe`, whose build depends on the user's `headers`.
    fn reading(&self, recipe: Recipe, headers: headers::Headers) -> Recipe {
        self.job.builder.record_read(headers.keys().filter(|path| path.is_absolute()));
        recipe.depending_on(headers)
    }

    /// Names the rivals that define what is missing. If none does, there may be an excuse.
    fn explain(&self, rejection: &mut Rejection, unit: &Unit) {
        let messages = self.untraced(&rejection.messages);
        let errors = Errors::new(&messages, self.job);
        let found =
            errors.say(NO_DEFINITION).then(|| self.companions.find(&messages, &unit.linked));
        let rivals = found.unwrap_or_default().rivals;
        rejection.recipe.notes.extend(rivals.iter().map(|rival| rival_note(rival, self.job.path)));
        if rivals.is_empty() {
            let compiles = |probe| self.job.builder.compiles(&probe);
            rejection.excuse = excuses::missing_header(errors, &unit.missing_headers)
                .or_else(|| excuses::old_compiler(errors))
                .or_else(|| excuses::unlinked_library(errors, self.dialect.name, compiles));
        }
    }

    fn add_driver(&mut self, entry: &EntryPoint) {
        let (program, [takes, _]) = (self.job.toolchain.program, entry.signature.shape.words());
        let driver = (self.shared_start.clone().file("driver.c", include_str!("driver.c")))
            .step(&format!("{program} -O2 -c -x c driver.c -DTTT_{}", takes.to_uppercase()), &[]);
        self.share("ttt_driver", driver, Some("driver.o"));
    }

    /// Adds the sanitizers if they work on this machine, and says whether they do.
    fn add_sanitizers(&mut self) -> Result<bool, Failure> {
        let BuildJob { source, toolchain, builder, style, .. } = self.job;
        let filler =
            sanitizers::memory_filler(self.shared_start.clone(), toolchain.program, style.zeroed);
        if !builder.runs(&filler)? {
            let note = format!(
                "Judged without the sanitizers, which LeetCode uses: a program that `{}` builds \
                 with them does not link or start here.",
                toolchain.program
            );
            self.extend_start(|start| start.note(note));
            return Ok(false);
        }
        self.command += &format!(" {}", sanitizers::FLAGS);
        self.share("ttt_memory", filler, Some("memory.o"));
        self.extend_start(|start| {
            let start = start.file("ttt_unoptimised.h", sanitizers::UNOPTIMISED);
            sanitizers::with_options(start).sanitized()
        });
        self.include("ttt_unoptimised.h");

        // With `-mfentry` and `-fprofile`, each function first calls the hook in `memory.c`.
        if !self.is_clang && cfg!(all(target_arch = "x86_64", target_os = "linux")) {
            self.command += " -mfentry";
            if sanitizers::may_leave_memory_unset(source) {
                self.flags.push("-fprofile".to_owned());
            }
        }
        if style.zeroed && self.is_at_least(12, 16) {
            self.flags.push("-ftrivial-auto-var-init=zero".to_owned());
        }
        Ok(true)
    }

    fn recipe(&self, unit: &Unit) -> Recipe {
        let (command, file) = (&self.command, format!("ttt_source.{}", self.dialect.extensions[0]));
        let traced = self.traced_path().map(|path| format!("#line 1 {}\n", quoted(&path)));
        let alone = traced.unwrap_or_default() + unit.source.text();
        let mut recipe = (self.start.clone().leaving_out(&unit.whole, &unit.source))
            .file(&file, alone.clone() + &self.adapter(unit, &file))
            .file("ttt_prelude.h", self.dialect.prelude)
            .file("ttt_gets.h", GETS);
        recipe.notes.extend(self.notes_on(unit));

        let mut flags = self.flags_for(unit);
        if unit.is_checked_alone {
            let step = format!("{command} -fsyntax-only -x {} ttt_source.alone", self.dialect.name);
            recipe = recipe.file("ttt_source.alone", alone).step(&step, &flags);
            // A column of the adapter's would point at nothing in the user's line.
            let no_caret = if self.is_clang {
                "-fno-caret-diagnostics"
            } else {
                "-fno-diagnostics-show-caret"
            };
            flags.extend(["-fno-show-column", no_caret]);
        }
        for path in &unit.linked {
            let text = fs::read_to_string(path).unwrap_or_default();
            recipe = self.reading(recipe.reading(path), headers::included(&text, path.parent()));
        }
        flags.extend(unit.linked.iter().filter_map(|path| path.to_str()));
        flags.extend(self.objects.iter().map(String::as_str));
        recipe.step(&format!("{command} {file} -o solution"), &flags)
    }

    fn notes_on(&self, unit: &Unit) -> Vec<String> {
        let consequence = match self.job.is_for_a_site {
            true => "LeetCode's compiler refuses that.",
            false => "It is judged as a plain build behaves, unoptimised; with -O2 it may crash.",
        };
        let missing_return = unit.missing_return.iter().map(|place| {
            format!("A function can reach its end, on {place}, with no `return`. {consequence}")
        });
        let private = unit.is_private.then(|| signature_note("private")).flatten();
        loan_note(&unit.linked, self.job.path)
            .into_iter()
            .chain(missing_return)
            .chain(private)
            .collect()
    }

    fn flags_for(&self, unit: &Unit) -> Vec<&str> {
        let warnings = if unit.is_strict { "-Werror=return-type" } else { "-w" };
        let mut flags = vec![warnings, "-ftabstop=1"];
        flags.extend(self.prelude.into_iter().flat_map(|prelude| ["-include", prelude]));
        flags.extend(self.flags.iter().map(String::as_str));
        if unit.declares_gets {
            flags.extend(["-include", "ttt_gets.h"]);
        }
        flags.extend(unit.shares_variables.then_some("-fcommon"));
        flags.extend(unit.ignores_access.then_some("-fno-access-control"));
        // An optimiser takes a missing `return` to be out of reach. Its author has used none.
        flags.extend((unit.missing_return.is_some() && !self.job.is_for_a_site).then_some("-O0"));
        flags
    }

    /// The code that follows the user's in `file`.
    fn adapter(&self, unit: &Unit, file: &str) -> String {
        let Some((function, adapter)) = &unit.entry else { return String::new() };
        // An error that is left once the file has compiled alone is in the function's signature.
        let (line, file) = match unit.is_checked_alone {
            true => (function.line, self.traced_path().unwrap_or(file.to_owned())),
            false => (1, "ttt_adapter".to_owned()),
        };
        format!("\n\n#undef int\n#line {line} {}\n{adapter}\n", quoted(&file))
    }

    /// The user's file, if the lines of our copy are traced to it for a debugger.
    fn traced_path(&self) -> Option<String> {
        self.job.style.debug.then(|| self.job.path.to_string_lossy().into_owned())
    }
}

/// `text` as a string in C.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}
