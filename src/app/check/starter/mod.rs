//! The files of `ttt new`: a problem's statement as a comment, and code with a body to fill in.

mod signatures;

use crate::app::check::languages::Language;
use crate::app::check::problems::Problem;
use crate::support::text::listed;

/// Each problem's statement, and what its function calls its parameter.
const STATEMENTS: [(&str, &str, &str); 4] = [
    ("1275", include_str!("1275.txt"), "moves"),
    ("348", include_str!("348.txt"), ""),
    ("794", include_str!("794.txt"), "board"),
    ("mnk", include_str!("mnk.txt"), ""),
];

/// For `mnk`: an empty class and its adapter, by language.
const CLASSES: [(&str, &str); 5] = [
    ("python", include_str!("mnk.py")),
    ("java", include_str!("mnk.java")),
    ("cpp", include_str!("mnk.cpp")),
    ("go", include_str!("mnk.go")),
    ("javascript", include_str!("mnk.cjs")),
];

/// The text of a starting file, or else why there is none.
pub(crate) fn text(problem: &Problem, language: &Language) -> Result<String, String> {
    let Some((_, statement, parameter)) = STATEMENTS.iter().find(|it| it.0 == problem.name())
    else {
        let names = listed(STATEMENTS.map(|(name, ..)| name));
        return Err(format!("there are starting files only for the problems {names}"));
    };
    let code = match &problem.function {
        Some(function) => signatures::stub(function, parameter, language),
        None => class(language)?.to_owned(),
    };
    let marker = if ["python", "ruby"].contains(&language.id) { "#" } else { "//" };
    let comment =
        statement.lines().map(|line| format!("{marker} {line}").trim_end().to_owned() + "\n");
    Ok(format!("{}\n{code}", String::from_iter(comment)))
}

fn class(language: &Language) -> Result<&'static str, String> {
    let found = CLASSES.iter().find(|(id, _)| *id == language.id);
    found.map(|(_, code)| *code).ok_or_else(|| {
        let titles = listed(CLASSES.iter().filter_map(|(id, _)| Some(Language::named(id)?.title)));
        format!("problem mnk has starting files only in {titles}")
    })
}
