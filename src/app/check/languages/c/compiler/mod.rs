//! GCC or Clang, set up for a C or C++ file.

mod recipe;
mod tries;

use super::companions::Companions;
use super::{headers, sanitizers};
use crate::app::check::build::{BuildFailure, Recipe};
use crate::app::check::languages::language::{BuildJob, EntryPoint, Language};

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
    pub fn new(job: &'a BuildJob, dialect: &'static Dialect) -> Result<Self, BuildFailure> {
        if job.style.zeroed && !sanitizers::may_leave_memory_unset(&job.source) {
            return Err(BuildFailure::Unable("it has no memory to fill with zeros".to_owned()));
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

    fn extend_start(&mut self, extend: impl FnOnce(Recipe) -> Recipe) {
        self.start = extend(std::mem::take(&mut self.start));
    }

    /// `recipe`, whose build depends on the user's `headers`.
    fn reading(&self, recipe: Recipe, headers: headers::Headers) -> Recipe {
        self.job.builder.record_read(headers.keys().filter(|path| path.is_absolute()));
        recipe.depending_on(headers)
    }

    fn add_driver(&mut self, entry: &EntryPoint) {
        let (program, [takes, _]) = (self.job.toolchain.program, entry.signature.shape.words());
        let driver = (self.shared_start.clone().file("driver.c", include_str!("../driver.c")))
            .step(&format!("{program} -O2 -c -x c driver.c -DTTT_{}", takes.to_uppercase()), &[]);
        self.share("ttt_driver", driver, Some("driver.o"));
    }

    fn add_fork_server(&mut self) {
        let server = (self.shared_start.clone().file("forks.c", include_str!("../forks.c")))
            .step(&format!("{} -O2 -c -x c forks.c", self.job.toolchain.program), &[]);
        self.share("ttt_forks", server, Some("forks.o"));
        self.extend_start(Recipe::able_to_fork);
    }

    /// Adds the sanitizers if they work on this machine, and says whether they do.
    fn add_sanitizers(&mut self) -> Result<bool, BuildFailure> {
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
        if self.job.entry.is_none() {
            self.add_fork_server();
        }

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
}
