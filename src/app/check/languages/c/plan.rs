//! How a C or C++ file is compiled.

use std::fs;
use std::path::PathBuf;

use super::{BuildJob, Language, Recipe, SourceCode, headers};
use crate::app::check::languages::{Listing, attempts};
use crate::app::check::source::Definition;

/// The checks that LeetCode builds with. Each finding ends the program.
const SANITIZERS: &str =
    "-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer";
/// Leaks are no fault. `memory.c` fills new memory, and needs locals to be on the real stack. The
/// rest keep the sanitizer small and quick, and give a place for every kind of crash.
const ADDRESS_OPTIONS: &str = "detect_leaks=0:detect_stack_use_after_return=0:\
    detect_container_overflow=0:quarantine_size_mb=1:thread_local_quarantine_size_kb=64:\
    malloc_context_size=4:handle_abort=1:handle_sigill=1:\
    verify_asan_link_order=0:stack_trace_format=\"  at %S\"";
const UNDEFINED_OPTIONS: &str = "print_stacktrace=1:print_summary=1:stack_trace_format=\"  at %S\"";
/// An optimiser removes the reads and writes that the sanitizers look for. So the user's own
/// functions are not optimised, though the library's templates, which come before this, are.
const UNOPTIMISED: &str = "#ifdef __clang__\n#pragma clang optimize off\n\
    #else\n#pragma GCC optimize(\"O0\")\n#endif\n";
/// Code that may get memory without setting it: a declaration with no initialiser, or the like.
const UNSET: &str = r"(?:[;{}:]|\bfor\s*\()\s*(?:\w+\s+)*\w+(?:[\s*]|<[^;]*>|[^;]*,)[\s*]*[A-Za-z_]\w*\s*(?:\[[^\]]*\]\s*)*[;,]|\b(?:malloc|realloc|alloca|new|reserve)\b";

/// C or C++.
pub struct Dialect {
    pub language: &'static Language,
    /// As the compiler's `-x` has it.
    pub name: &'static str,
    pub extension: &'static str,
    pub flags: &'static str,
    /// What LeetCode puts before a solution.
    pub prelude: &'static str,
}

/// One try at compiling a file. If it fails, [`Plan::mended`] may give another.
#[derive(Clone)]
pub struct Plan {
    pub(super) dialect: &'static Dialect,
    pub is_clang: bool,
    /// The start of a recipe for a part that builds share, and of one for this file.
    pub part: Recipe,
    pub base: Recipe,
    /// The compiler, with the flags that a precompiled header must share.
    pub compiler: String,
    pub flags: Vec<String>,
    pub prelude: &'static str,
    /// What it is linked with.
    pub objects: String,
    /// The file with nothing left out, and as it is compiled.
    pub(super) whole: SourceCode,
    pub(super) source: SourceCode,
    /// The file without its other attempts, if it has any and they are still in it.
    pub(super) one_attempt: Option<SourceCode>,
    /// The functions that the driver calls, and the name and line of the one that they call.
    adapter: Option<String>,
    pub(super) entry: Option<(String, usize)>,
    /// The user's file, if its lines are traced to it.
    pub(super) traced_to: Option<String>,
    /// Source files beside it, not yet linked in.
    pub(super) companions: Vec<PathBuf>,
    /// Whether it shows warnings, and refuses a missing `return`.
    pub(super) is_strict: bool,
    /// Whether the file is first compiled alone, so that its errors are not taken for the adapter's.
    pub(super) is_careful: bool,
}

impl Plan {
    /// That for `job`, unless it is to be zeroed and has nothing to zero.
    pub fn new(job: &BuildJob, dialect: &'static Dialect) -> Option<Self> {
        let &BuildJob { ref source, entry, toolchain, path, folder, style } = job;
        let mut code = source.clone();
        code.blank_all(r"\b(?:return|using|delete|goto|throw)\b[^;]*|^[ \t]*#.*");
        let may_be_unset = code.has(UNSET);
        if style.zeroed && !may_be_unset {
            return None;
        }
        let (program, is_clang) = (toolchain.program, toolchain.said.contains("clang"));
        let level = match (style.debug, style.sanitize) {
            (true, _) => "-O0 -g",
            (_, true) => "-O1 -g1",
            _ => "-O2",
        };
        let sanitizers = if style.sanitize { SANITIZERS } else { "" };
        // With this and `-fprofile`, each function first calls the hook in `memory.c`.
        let has_hook = !is_clang && cfg!(all(target_arch = "x86_64", target_os = "linux"));
        let hook = if has_hook { "-mfentry" } else { "" };
        let part = headers::environment().depending_on(headers::included(dialect.prelude, None));
        let headers = headers::included(source.text(), path.parent());
        let companions = headers::companions(&headers, dialect.extension, path);
        let (mut flags, mut objects) = (Vec::new(), "-lm".to_owned());
        if !headers.is_empty() {
            flags.extend(["-iquote", folder].map(String::from));
        }
        let mut base = part.clone().depending_on(headers).run("@/solution", &[]);
        for companion in &companions {
            let text = fs::read_to_string(companion).unwrap_or_default();
            base =
                base.reading(companion).depending_on(headers::included(&text, companion.parent()));
        }

        if let Some(entry) = entry {
            let takes = entry.signature.shape.words()[0].to_uppercase();
            let driver = (part.clone().file("driver.c", include_str!("driver.c")))
                .step(&format!("{program} -O2 -c -x c driver.c -DTTT_{takes}"), &[]);
            base = base.using("ttt_driver", driver);
            objects += " ttt_driver/driver.o";
        } else {
            // Contest judges set it, and a program that reads a file of its own at home looks for it.
            flags.push("-DONLINE_JUDGE".to_owned());
        }
        if style.sanitize {
            let options = |recipe: Recipe| {
                recipe.env("ASAN_OPTIONS", ADDRESS_OPTIONS).env("UBSAN_OPTIONS", UNDEFINED_OPTIONS)
            };
            let zeroed = style.zeroed.then_some("-DTTT_ZEROED");
            let memory = options(part.clone().file("memory.c", include_str!("memory.c")))
                .file("probe.c", "int main(void) { return 0; }")
                .step(&format!("{program} -O3 -c -x c memory.c"), zeroed.as_slice())
                .step(&format!("{program} {SANITIZERS} memory.o -x c probe.c -o probe"), &[])
                .run("@/probe", &[]);
            base = options(base).using("ttt_memory", memory.clone()).sanitized(memory);
            objects += " ttt_memory/memory.o";
            base = base.file("ttt_unoptimised.h", UNOPTIMISED);
            flags.extend(["-include", "ttt_unoptimised.h"].map(String::from));
            if may_be_unset && has_hook {
                flags.push("-fprofile".to_owned());
            }
        }
        if style.zeroed && toolchain.version.0 >= if is_clang { 16 } else { 12 } {
            flags.push("-ftrivial-auto-var-init=zero".to_owned());
        }
        Some(Self {
            dialect,
            is_clang,
            part,
            base,
            compiler: format!("{program} {level} {sanitizers} {hook} {}", dialect.flags),
            flags,
            prelude: "ttt_prelude.h",
            objects,
            whole: source.clone(),
            source: source.clone(),
            one_attempt: None,
            adapter: None,
            entry: entry.map(|entry| (entry.name.clone(), entry.line)),
            traced_to: style.debug.then(|| path.to_string_lossy().into_owned()),
            companions,
            is_strict: entry.is_some(),
            is_careful: false,
        })
    }

    /// The same for `source`, whose `main` makes way for the driver's if there is an `adapter`.
    pub fn joining(self, mut source: SourceCode, adapter: Option<String>) -> Self {
        if adapter.is_some() {
            // Only `main` may end without a `return`.
            for main in source.find(r"\b(?:int|signed)\s+main\s*\([^;{]*\{").iter().rev() {
                source.closing(main.end - 1).inspect(|&end| source.insert(end, "return 0;"));
            }
            source.rewrite(r"\bmain\s*\(", |main| format!("ttt_{main}"));
        }
        let listing = Listing::of(source.clone(), self.dialect.language);
        let is_entry = |found: &Definition| self.entry == Some((found.name.clone(), found.line));
        let one_attempt = (listing.definitions(|_| true).into_iter().rfind(is_entry))
            .map(|entry| attempts::keep_only(&entry, listing.language, &source).source)
            .filter(|one| one.text() != source.text());
        Self { whole: source.clone(), source, one_attempt, adapter, ..self }
    }

    pub fn without_prelude(self) -> Self {
        let note = "Built without the headers that LeetCode includes: with them it does not build.";
        Self { prelude: "", base: self.base.note(note), ..self }
    }

    pub fn recipe(self) -> Recipe {
        let Self { compiler, objects, .. } = &self;
        let Dialect { name, extension, prelude, .. } = *self.dialect;
        let file = format!("ttt_source.{extension}");
        let traced = self.traced_to.as_ref().map(|path| quoted(path));
        let alone = traced.iter().map(|path| format!("#line 1 {path}\n")).collect::<String>()
            + self.source.text();
        // An error that is left once the file has compiled alone is in the function's signature.
        let place = match &self.entry {
            Some((_, line)) if self.is_careful => {
                format!("{line} {}", traced.unwrap_or(quoted(&file)))
            }
            _ => "1 \"ttt_adapter\"".to_owned(),
        };
        let adapter =
            self.adapter.iter().map(|it| format!("\n\n#undef int\n#line {place}\n{it}\n"));

        let warnings = if self.is_strict { "-Werror=return-type" } else { "-w" };
        let mut flags = vec![warnings, "-ftabstop=1"];
        if !self.prelude.is_empty() {
            flags.extend(["-include", self.prelude]);
        }
        flags.extend(self.flags.iter().map(String::as_str));
        let mut recipe = (self.base.clone().leaving_out(&self.whole, &self.source))
            .file(&file, alone.clone() + &String::from_iter(adapter))
            .file("ttt_prelude.h", prelude);
        if self.is_careful {
            let step = format!("{compiler} -fsyntax-only -x {name} ttt_source.alone");
            recipe = recipe.file("ttt_source.alone", alone).step(&step, &flags);
            // A column of the adapter's would point at nothing in the user's line.
            let no_mark = if self.is_clang {
                "-fno-caret-diagnostics"
            } else {
                "-fno-diagnostics-show-caret"
            };
            flags.extend(["-fno-show-column", no_mark]);
        }
        flags.extend(objects.split(' '));
        recipe = recipe.step(&format!("{compiler} {file} -o solution"), &flags);
        recipe.mended_by(move |said| Some(self.clone().mended(said)?.recipe()))
    }
}

/// `text` as a string in C.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}
