//! Ruby.

mod layout;

use super::language::{BuildJob, Language};
use crate::app::check::build::{Recipe, Toolchain};
use crate::app::check::source::{Grammar, NonCode};

pub static RUBY: Language = Language {
    id: "ruby",
    title: "Ruby",
    extensions: &["rb"],
    looks_like: r"^\s*end *$",
    non_code: NonCode {
        comments: &["#.*", r"(?s:^=begin.*?^=end)", r"(?s:^__END__$.*)"],
        strings: &[
            r#"(?s:"(?:\\.|#\{[^}\n]*\}|[^"\\])*")"#,
            r"'(?:\\.|[^'\\\n])*'",
            r#"<<[~-]?["']?[A-Z_]{2,}\b(?s:.*?)^[ \t]*[A-Z_]{2,}$"#,
            r"%[qQwWi](?:\([^)]*\)|\[[^\]]*\]|\{[^}]*\})",
        ],
    },
    grammar: Grammar {
        definitions: &[r"\bdef\s+(?:self\.)?(?<name>\w+)[ \t]*(?:\(|(?<parameters>[^;\n]*))"],
        // Indentation binds nothing, so a method may lie under any other line too.
        scope: r"^\s*(?:class\s+(?<class>[\w:]+)|module\s+(?<module>[\w:]+))?",
        indented: true,
    },
    parser: None,
    layout: layout::LAYOUT,
    types: None,
    input: r"\b(?:STDIN|ARGF|gets|readlines?)\b|\$stdin|\$<",
    toolchains: &[Toolchain {
        probes: &[&[
            "ruby",
            "--disable-gems",
            "-rrbconfig",
            "-e",
            "puts RUBY_VERSION, RbConfig.ruby",
        ]],
        oldest: (2, 6),
        install: "it with `apt install ruby` or `brew install ruby`",
    }],
    debugger: Some(super::debugger::RDBG),
    build: |job| job.builder.first_of(recipes(job)),
};

fn recipes(BuildJob { source, entry, is_called, path, .. }: BuildJob) -> Vec<Recipe> {
    let path = &*path.to_string_lossy();
    let recipe = Recipe::default()
        .file("ttt_source.rb", source.text())
        .file("ttt_require.rb", include_str!("ruby/ttt_require.rb"))
        .step("ruby --disable-gems -c ttt_source.rb", &[]);
    if is_called {
        return vec![super::callers::in_ruby(recipe, path)];
    }
    let Some(entry) = entry else {
        let recipe = recipe
            .file("ttt_run.rb", include_str!("ruby/ttt_run.rb"))
            .file("ttt_forks.rb", include_str!("ruby/ttt_forks.rb"));
        return vec![recipe.run("ruby -W0 -rset @/ttt_run.rb", &[path]).able_to_fork()];
    };
    let ([takes, gives], line) = (entry.signature.shape.words(), entry.line.to_string());
    let arguments = [takes, gives, &entry.scopes().join("::"), &entry.name, &line, path];
    let recipe = recipe.file("ttt_driver.rb", include_str!("ruby/driver.rb"));
    vec![recipe.run("ruby -W0 --disable-gems @/ttt_driver.rb", &arguments)]
}
