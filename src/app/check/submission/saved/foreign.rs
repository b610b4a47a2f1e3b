//! Languages and kinds of file that are not judged, known well enough to be refused by name.

use super::Unreadable;
use crate::app::check::source::regex;

/// A language's title, its extensions and other labels, and a pattern for code that no supported
/// language has.
#[rustfmt::skip]
const LANGUAGES: [(&str, &str, Option<&str>); 26] = [
    ("PHP", "php", Some(r"^\s*<\?php|\bfunction \w+\((?:\w+ )?&?\$\w+[,)].*\s*\{?\s*\$")),
    ("Kotlin", "kt kts", Some(r"^\s*(?:\w+ )*fun \w+\(.*\).*[{=]")),
    ("Swift", "swift", Some(r"^\s*(?:\w+ )*func \w+\((?:\w+ )?\w+: |^import Foundation$")),
    ("Scala", "scala sc", Some(r"^object \w+.*[{:]$|^\s*def \w+\(.*\): [\w\[\]]+ =")),
    ("Dart", "dart", Some(r"^import 'dart:|^\s*String [a-z]\w*\(List<List<int>>|^\s*bool \w+\(List<String>")),
    ("Elixir", "ex exs", Some(r"^defmodule [\w.]+ do")),
    ("Erlang", "erl", Some(r"^-(?:module\(|spec )")),
    ("Racket", "rkt", Some(r"^#lang racket|^\(define/contract ")),
    ("Perl", "pl pm", Some(r"\A#!.*\bperl|^use strict;|^\s*my [$@%]\w+ *[=;]")),
    ("Haskell", "hs lhs", Some(r"^\w+ :: .*->|^module [\w.]+ .*\bwhere$")),
    ("Lua", "lua", Some(r"^\s*local (?:function \w+\(|\w+ = )")),
    ("Clojure", "clj cljs", Some(r"^\(defn ")),
    ("Lisp", "lisp el scm scheme", Some(r"^\((?:defun|define) ")),
    ("Shell", "sh bash zsh", Some(r"\A#!.*\b(?:ba|z)?sh$")),
    ("Julia", "jl", Some(r"^function \w+\(\w+::")),
    ("Zig", "zig", Some(r#"@import\(""#)),
    ("R", "r", Some(r"^\w+ <- function\(")),
    ("OCaml", "ml", None),
    ("F#", "fs fsx fsharp", None),
    ("Visual Basic", "vb", None),
    ("Pascal", "pas", None),
    ("Nim", "nim", None),
    ("Groovy", "groovy", None),
    ("Fortran", "f90", None),
    ("SQL", "sql", None),
    ("MATLAB or Objective-C", "m matlab objc", None),
];

/// What a file is and what to do about it, and the extensions of such files.
const CONTAINERS: [(&str, &str); 2] = [
    ("archive: unpack it first", "zip tar gz tgz bz2 xz 7z rar"),
    ("document: save its code as a source file", "pdf doc docx odt rtf pages ppt pptx html htm"),
];

fn is_among(label: &str, labels: &str) -> bool {
    labels.split(' ').any(|known| known.eq_ignore_ascii_case(label))
}

/// The title of the language that has this extension or `label`.
pub(super) fn named(label: &str) -> Option<&'static str> {
    LANGUAGES.into_iter().find_map(|(title, labels, _)| {
        (title.eq_ignore_ascii_case(label) || is_among(label, labels)).then_some(title)
    })
}

/// The title of the language that `code` is plainly in.
pub(super) fn recognised(code: &str) -> Option<&'static str> {
    let mut languages = LANGUAGES.into_iter();
    languages.find_map(|(title, _, signs)| regex(signs?).is_match(code).then_some(title))
}

pub(super) fn refusal(title: &str) -> Unreadable {
    Unreadable::Unsupported(format!(
        "{title} is not supported: --cmd judges a program in any language"
    ))
}

/// The refusal of a file with this `extension`, if that is an archive's or a document's.
pub(super) fn container(extension: &str) -> Option<Unreadable> {
    let (kind, _) = CONTAINERS.into_iter().find(|(_, known)| is_among(extension, known))?;
    Some(Unreadable::Unsupported(format!("it is a .{extension} {kind}")))
}
