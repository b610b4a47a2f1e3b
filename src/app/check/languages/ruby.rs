//! Ruby.

use std::io;
use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::language::{BuildJob, Language, with_no_screen};
use super::paths::folder;
use crate::app::check::build::{Recipe, Toolchain};
use crate::app::check::syntax::{self, Import};

pub static RUBY: Language = Language {
    id: "ruby",
    title: "Ruby",
    extensions: &["rb"],
    looks_like: r"^\s*end *$",
    grammar: &syntax::RUBY,
    import_places,
    conventions: None,
    types: None,
    input: &["STDIN", "ARGF", "gets", "readline", "readlines", "$stdin", "$<"],
    toolchains: &[Toolchain {
        title: "Ruby",
        probes: &[&[
            "ruby",
            "--disable-gems",
            "-rrbconfig",
            "-e",
            "puts RUBY_VERSION, RbConfig.ruby",
        ]],
        oldest: (2, 6),
        current: (3, 1),
        too_new: "syntax error",
        install: "it with `apt install ruby` or `brew install ruby`",
    }],
    debugger: Some(super::debugger::RDBG),
    recipes,
    skip_reason: |_, _| None,
};

fn import_places(import: &Import, file: &Path, start: &Path) -> Vec<PathBuf> {
    let name = format!("{}.rb", import.path.trim_end_matches(".rb"));
    vec![if import.is_local { folder(file) } else { start }.join(name)]
}

fn recipes(
    BuildJob { entry, is_called, path, .. }: &BuildJob,
    draft: &Draft,
) -> io::Result<Vec<Recipe>> {
    let path = &*path.to_string_lossy();
    let recipe = Recipe::default()
        .file("ttt_source.rb", draft.source.bytes())
        .file("ttt_require.rb", include_str!("ruby/ttt_require.rb"))
        .step("ruby --disable-gems -c ttt_source.rb", &[]);
    if *is_called {
        let recipe =
            with_no_screen(recipe).file("ttt_caller.rb", include_str!("ruby/ttt_caller.rb"));
        return Ok(vec![recipe.run("ruby -W0 @/ttt_caller.rb", &[path])]);
    }
    let Some(entry) = entry else {
        let recipe = recipe
            .file("ttt_run.rb", include_str!("ruby/ttt_run.rb"))
            .file("ttt_forks.rb", include_str!("ruby/ttt_forks.rb"));
        return Ok(vec![recipe.run("ruby -W0 -rset @/ttt_run.rb", &[path]).able_to_fork()]);
    };
    let ([takes, gives], line) = (entry.signature.shape.words(), entry.line.to_string());
    let arguments = [takes, gives, &entry.scopes().join("::"), &entry.name, &line, path];
    let recipe = recipe.file("ttt_driver.rb", include_str!("ruby/driver.rb"));
    Ok(vec![recipe.run("ruby -W0 --disable-gems @/ttt_driver.rb", &arguments)])
}
