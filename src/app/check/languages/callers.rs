//! Callers: the drivers that load a script, and run the code of `--call` in it.
//!
//! Each is added to the recipe that builds the script as a whole program, and runs in its place.

use super::language::Language;
use super::{javascript, python, ruby, typescript};
use crate::app::check::build::Recipe;

/// The languages that have a caller.
pub(crate) static CALLABLE: [&Language; 4] =
    [&python::PYTHON, &javascript::JAVASCRIPT, &typescript::TYPESCRIPT, &ruby::RUBY];

impl Language {
    pub fn has_caller(&self) -> bool {
        CALLABLE.iter().any(|language| language.id == self.id)
    }
}

pub(super) fn in_python(recipe: Recipe, path: &str) -> Recipe {
    with_no_screen(recipe)
        .file("ttt_stand_in.py", include_str!("python/ttt_stand_in.py"))
        .file("ttt_caller.py", include_str!("python/ttt_caller.py"))
        .run("python3 -B @/ttt_caller.py", &[path])
        .env("PYTHONHASHSEED", "0")
        .env("MPLBACKEND", "Agg")
}

pub(super) fn in_javascript(recipe: Recipe, path: &str) -> Recipe {
    with_no_screen(recipe)
        .file("ttt_salvage.cjs", include_str!("javascript/ttt_salvage.cjs"))
        .file("ttt_stand_in.cjs", include_str!("javascript/ttt_stand_in.cjs"))
        .file("ttt_caller.cjs", include_str!("javascript/ttt_caller.cjs"))
        .run("node @/ttt_caller.cjs ttt_source.js", &[path])
}

pub(super) fn in_ruby(recipe: Recipe, path: &str) -> Recipe {
    with_no_screen(recipe)
        .file("ttt_caller.rb", include_str!("ruby/ttt_caller.rb"))
        .run("ruby -W0 @/ttt_caller.rb", &[path])
}

/// Keeps from the screen a window library that has no stand-in.
fn with_no_screen(recipe: Recipe) -> Recipe {
    recipe.env("DISPLAY", "").env("WAYLAND_DISPLAY", "").env("SDL_VIDEODRIVER", "dummy")
}
