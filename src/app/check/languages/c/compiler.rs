//! GCC or Clang, set up for a C or C++ file.

use std::io;

use super::messages::{IS_PRIVATE, MISSING_HEADER, NO_DEFINITION, NO_RETURN, WARNING};
use super::{project, sanitizers};
use crate::app::check::build::Recipe;
use crate::app::check::driver_protocol::signature_note;
use crate::app::check::languages::draft::Draft;
use crate::app::check::languages::language::BuildJob;
use crate::app::check::languages::parts::imported;
use crate::app::check::languages::paths::file_name;
use crate::app::check::source::{Edits, Source, regex};

/// What Codeforces gives a program.
const CONTEST_STACK: u64 = 256 << 20;
/// Older contest programs call a function that the library still has, but no longer declares.
const GETS: &str = "#ifdef __cplusplus\nextern \"C\"\n#endif\nchar *gets(char *);\n";

/// C or C++.
pub(in super::super) struct Dialect {
    /// As the compiler's `-x` has it.
    pub name: &'static str,
    pub extension: &'static str,
    /// The variable that lists folders of headers for it alone.
    pub include_path: &'static str,
    pub flags: &'static str,
    /// What LeetCode puts before a solution.
    pub prelude: &'static str,
}

/// The compiler, set up for one draft.
#[derive(Clone)]
pub(in super::super) struct Compiler<'a> {
    job: &'a BuildJob<'a>,
    draft: &'a Draft,
    dialect: &'static Dialect,
    pub is_clang: bool,
    /// The start of each recipe for a build that all files share.
    pub shared_start: Recipe,
    /// The start of each recipe for this file.
    start: Recipe,
    /// The program, with the flags that a precompiled header must have too.
    pub command: String,
    flags: Vec<&'a str>,
    /// The flags that name more folders of headers.
    searches: Vec<String>,
    /// The path of the header that comes before the file, unless none does.
    pub prelude: Option<&'static str>,
    /// What the file is linked with.
    objects: Vec<String>,
}

impl<'a> Compiler<'a> {
    pub fn new(job: &'a BuildJob, draft: &'a Draft, dialect: &'static Dialect) -> io::Result<Self> {
        if job.style.zeroed && !sanitizers::may_leave_memory_unset(&job.source) {
            return Err(io::Error::other("it has no memory to fill with zeros"));
        }
        let shared_start = project::environment(&["CPATH", dialect.include_path]);
        let mut compiler = Self {
            job,
            draft,
            dialect,
            is_clang: job.toolchain.description.contains("clang"),
            start: shared_start.clone().run("@/solution", &[]),
            shared_start,
            command: format!("{} {}", job.toolchain.program, dialect.flags),
            flags: vec!["-ftabstop=1"],
            searches: Vec::new(),
            prelude: Some("ttt_prelude.h"),
            objects: vec!["-lm".to_owned()],
        };
        compiler.add_headers();
        match job.entry {
            Some(entry) => {
                let takes = entry.signature.shape.words()[0].to_uppercase();
                compiler.link("ttt_driver", include_str!("driver.c"), &format!("-DTTT_{takes}"));
            }
            // Contest judges set it, and a program that reads a file of its own at home looks for it.
            None => compiler.flags.push("-DONLINE_JUDGE"),
        }
        compiler.start.stack = (job.entry.is_none() && job.is_for_a_site).then_some(CONTEST_STACK);
        let is_sanitized = job.style.sanitize && compiler.add_sanitizers()?;
        compiler.command += match (job.style.debug, is_sanitized) {
            (true, _) => " -O0 -g",
            (_, true) => " -O1 -g1",
            _ => " -O2",
        };
        compiler.heed_errors();
        Ok(compiler)
    }

    /// Whether its major version is at least `gcc`, or `clang` if it is that.
    pub fn is_at_least(&self, gcc: u32, clang: u32) -> bool {
        self.job.toolchain.version.0 >= if self.is_clang { clang } else { gcc }
    }

    /// Whether the draft has errors that another standard or another prelude could cure.
    pub fn may_retry(&self) -> bool {
        let draft = self.draft;
        !(draft.errors.is_empty()
            || draft.errors_say(MISSING_HEADER)
            || draft.errors_say(NO_DEFINITION))
    }

    /// Lets the compiler read, in `folder`, what `shared` builds. Any `object` there is linked in.
    pub fn share(&mut self, folder: &'static str, shared: Recipe, object: Option<&str>) {
        self.extend_start(|start| start.sharing(folder, shared));
        self.objects.extend(object.map(|object| format!("{folder}/{object}")));
    }

    /// Puts the header at `path` before the file.
    pub fn include(&mut self, path: &'a str) {
        self.flags.extend(["-include", path]);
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

    /// Links in our own C `code`, which is compiled just once, in `folder`.
    fn link(&mut self, folder: &'static str, code: &str, flags: &str) {
        let (program, file) = (self.job.toolchain.program, format!("{folder}.c"));
        let shared = self.shared_start.clone().file(&file, code);
        let command = format!("{program} -O2 -c -x c {file} -o ours.o {flags}");
        self.share(folder, shared.step(&command, &[]), Some("ours.o"));
    }

    /// Lets it find the user's headers. The compiler lists those that it reads, but not where it has
    /// looked in vain, and nothing if it stops at a missing one. So the places are in the key too.
    fn add_headers(&mut self) {
        let (job, draft) = (self.job, self.draft);
        for (path, source) in draft.dependencies().chain([(job.path, &draft.source)]) {
            let places = imported(job.language, path, source);
            job.builder.record_read(places.keys());
            let found =
                places.iter().map(|(place, header)| (place, header.as_ref().map(Source::bytes)));
            self.extend_start(|start| start.depending_on(Vec::from_iter(found)));
        }
        if draft.source.imports.iter().any(|import| import.is_local) {
            self.flags.extend(["-iquote", job.folder]);
        }
        for folder in project::usual_folders(job.folder.as_ref()) {
            // Neither lets a header of the user's take the place of the system's `<time.h>`.
            self.searches.extend(
                ["-iquote", "-idirafter"].map(|flag| format!("{flag}{}", folder.display())),
            );
        }
    }

    /// Adds the sanitizers if they work on this machine, and says whether they do.
    fn add_sanitizers(&mut self) -> io::Result<bool> {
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
            self.link("ttt_forks", include_str!("forks.c"), "");
            self.objects.extend(cfg!(target_os = "linux").then(|| "-Wl,--wrap=main".to_owned()));
            self.extend_start(Recipe::able_to_fork);
        }

        // With `-mfentry` and `-fprofile`, each function first calls the hook in `memory.c`.
        if !self.is_clang && cfg!(all(target_arch = "x86_64", target_os = "linux")) {
            self.command += " -mfentry";
            if sanitizers::may_leave_memory_unset(source) {
                self.flags.push("-fprofile");
            }
        }
        if style.zeroed && self.is_at_least(12, 16) {
            self.flags.push("-ftrivial-auto-var-init=zero");
        }
        Ok(true)
    }

    /// Allows what a strict build has refused, with a note on it.
    fn heed_errors(&mut self) {
        let (job, draft) = (self.job, self.draft);
        // A site refuses a missing `return` in a function. At home, it calls for another build.
        let is_strict = (job.entry.is_some() || !job.is_for_a_site) && !draft.has_met(WARNING);
        self.flags.push(if is_strict { "-Werror=return-type" } else { "-w" });
        if let Some(found) = regex(NO_RETURN).captures(&draft.all_errors) {
            let mut place = format!("line {}", &found[2]);
            if !found[1].contains("ttt_source") && found[1] != *job.path.to_string_lossy() {
                place += &format!(" of {}", file_name(found[1].as_ref()));
            }
            let consequence = match job.is_for_a_site {
                true => "LeetCode's compiler refuses that.",
                false => {
                    "It is judged as a plain build behaves, unoptimised; with -O2 it may crash."
                }
            };
            let note = format!(
                "A function can reach its end, on {place}, with no `return`. {consequence}"
            );
            self.extend_start(|start| start.note(note));
            // An optimiser takes a missing `return` to be out of reach. Its author has used none.
            self.flags.extend((!job.is_for_a_site).then_some("-O0"));
        }
        if draft.has_met(r"error: .*\bgets\b") {
            self.extend_start(|start| start.file("ttt_gets.h", GETS));
            self.include("ttt_gets.h");
        }
        // The adapter may use a class that is hidden inside another.
        let is_denied =
            |name: &str| draft.has_met(&format!("ttt_adapter.*error: .*{name}{IS_PRIVATE}"));
        if let Some(entry) = job.entry.filter(|entry| entry.classes.join("::").contains("::"))
            && is_denied("")
        {
            self.flags.push("-fno-access-control");
            let is_private = is_denied(&format!(r"\b{}\b", entry.name));
            self.start.notes.extend(signature_note("private").filter(|_| is_private));
        }
    }

    /// The recipe for the draft with `edits`, and with the `adapter` by which a driver calls it.
    pub fn recipe(&self, mut edits: Edits, adapter: Option<&str>) -> Recipe {
        let (job, command) = (self.job, &self.command);
        let file = format!("ttt_source.{}", self.dialect.extension);
        let mut flags =
            Vec::from_iter(self.prelude.into_iter().flat_map(|path| ["-include", path]));
        flags.extend(&self.flags);
        flags.extend(self.searches.iter().map(String::as_str));
        let mut recipe = self.start.clone().file("ttt_prelude.h", self.dialect.prelude);

        // A debugger is led to the user's own file.
        let shown = if job.style.debug { &*job.path.to_string_lossy() } else { &file };
        let mut code =
            Vec::from(if job.style.debug { line_directive(1, shown) } else { String::new() });
        if adapter.is_some() {
            rename_main(&self.draft.source, &mut edits);
        }
        code.extend(edits.apply());
        if let Some((adapter, entry)) = adapter.zip(job.entry) {
            let mut place = line_directive(1, "ttt_adapter");
            // It is then compiled alone first. An error that is left is in the function's signature.
            if self.draft.has_met("ttt_adapter") {
                let check =
                    format!("{command} -fsyntax-only -x {} ttt_source.alone", self.dialect.name);
                recipe = recipe.file("ttt_source.alone", &code).step(&check, &flags);
                // A column of the adapter's would point at nothing in the user's line.
                let carets = if self.is_clang {
                    "-fno-caret-diagnostics"
                } else {
                    "-fno-diagnostics-show-caret"
                };
                flags.extend(["-fno-show-column", carets]);
                place = line_directive(entry.line, shown);
            }
            code.extend(format!("\n\n#undef int\n{place}{adapter}\n").bytes());
        }

        let mut objects = self.objects.clone();
        // Old C has each file define a variable that a header declares.
        flags.extend(self.draft.dependencies().next().map(|_| "-fcommon"));
        for (at, (path, source)) in self.draft.dependencies().enumerate() {
            let (compile, path) = (format!("{command} -MMD -c -o {at}.o"), path.to_string_lossy());
            recipe = recipe
                .depending_on(source.bytes())
                .step(&compile, &[&flags[..], &[&path]].concat());
            objects.insert(at, format!("{at}.o"));
        }
        flags.extend(objects.iter().map(String::as_str));
        let link = format!("{command} -MMD -MF solution.d {file} -o solution");
        recipe.file(&file, code).step(&link, &flags)
    }
}

/// Has the file's `main` make way for the driver's.
fn rename_main(source: &Source, edits: &mut Edits) {
    source.find("main (").for_each(|main| edits.insert(main.start, "ttt_"));
    // Only `main` may end without a `return`.
    let mains = source
        .definitions
        .iter()
        .filter(|it| it.name == "main" && it.result.as_deref() != Some("void"));
    for main in mains.filter_map(|main| source.items_around(main.at).pop()) {
        edits.insert(main.body.end - 1, "return 0;");
    }
}

/// The directive that says that the next line is that `line` of `file`.
fn line_directive(line: usize, file: &str) -> String {
    let file = file.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
    format!("#line {line} \"{file}\"\n")
}
