//! The files, the flags and the notes of one try at compiling.

use std::fs;

use super::Compiler;
use crate::app::check::build::Recipe;
use crate::app::check::driver_protocol::signature_note;
use crate::app::check::languages::c::headers;
use crate::app::check::languages::c::unit::Unit;
use crate::app::check::languages::project::loan_note;

/// Older contest programs call a function that the library still has, but no longer declares.
const GETS: &str = "#ifdef __cplusplus\nextern \"C\"\n#endif\nchar *gets(char *);\n";

impl Compiler<'_> {
    pub(super) fn recipe(&self, unit: &Unit) -> Recipe {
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
    pub(super) fn traced_path(&self) -> Option<String> {
        self.job.style.debug.then(|| self.job.path.to_string_lossy().into_owned())
    }
}

/// `text` as a string in C.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}
