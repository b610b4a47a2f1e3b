//! Which problem a file answers, and with which function. The problems make claims on what the file
//! defines, and the strongest wins.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;

use super::{Code, Hints, NotRecognised, Submission};
use crate::app::check::driver_protocol::Shape;
use crate::app::check::languages::{EntryPoint, Listing};
use crate::app::check::problems::{Claim, Function, PROBLEMS, Problem, Strength};
use crate::app::check::source::{Definition, plain};
use crate::support::text::listed;

/// A problem's strongest claim to a file.
struct Bid {
    problem: &'static Problem,
    strength: Strength,
    /// The functions that could be judged, the best last. There are none in a whole program.
    functions: Vec<Definition>,
}

/// What to judge in `listing`, or else why there is nothing.
pub(super) fn recognise(
    path: &Path,
    listing: Listing,
    is_named: bool,
    hints: Hints,
) -> Result<Submission, NotRecognised> {
    let hints = Hints { problem: hints.problem.or(hints.function.map(|_| PROBLEMS[0])), ..hints };
    let mut notes = Vec::new();
    let has_function =
        |listing: &Listing| PROBLEMS.iter().any(|it| !claims(it, listing, hints).is_empty());
    let listing = match listing.marked() {
        Some(marked) if has_function(&marked) => {
            if marked.code().trim() != listing.code().trim() {
                notes.push("Judged only the code between the @lc markers.".to_owned());
            }
            marked
        }
        Some(_) if hints.function.is_none() && has_function(&listing) => {
            let reason = "the solution is outside the editor's markers, and only what is between them is submitted";
            return Err(NotRecognised {
                is_empty: false,
                ..NotRecognised::empty(Some(listing.language), reason.into())
            });
        }
        _ => listing,
    };

    let bids = PROBLEMS.iter().filter_map(|&problem| {
        let is_chosen = hints.problem == Some(problem);
        let program = || program_bid(problem, &listing, is_named, is_chosen);
        function_bid(problem, &listing, hints)
            .or_else(|| program().filter(|_| hints.function.is_none()))
    });
    let bids = Vec::from_iter(bids);
    let file = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let allowed =
        bids.iter().filter(|bid| hints.problem.is_none_or(|chosen| chosen == bid.problem));
    let best = allowed.min_by_key(|bid| {
        let is_in_name = bid.problem.names.iter().any(|name| file.contains(name));
        Reverse((bid.strength >= Strength::Likely, is_in_name, bid.strength))
    });
    let Some(Bid { problem, functions, strength }) = best else {
        let unread = NotRecognised::empty(Some(listing.language), nothing_found(&listing, hints));
        return Err(NotRecognised { suspect: suspect(path, listing, hints), ..unread });
    };
    if *strength == Strength::Guess && functions.iter().any(|it| it.name != functions[0].name) {
        let reason = format!(
            "it is unclear which to judge of {}: name one with --function",
            listed(functions)
        );
        return Err(NotRecognised {
            is_empty: false,
            ..NotRecognised::empty(Some(listing.language), reason)
        });
    }

    let entry = match (functions.split_last(), &problem.function) {
        (Some((best, rivals)), Some(Function { signature, .. })) => {
            let mut rivals = rivals.to_vec();
            rivals.sort_by_key(|rival| rival.at);
            if !rivals.is_empty() {
                notes.push(format!("Judged {best}, and not {}.", listed(rivals)));
            }
            for other in
                bids.iter().filter(|it| it.problem != *problem && it.strength == Strength::Sure)
            {
                let (name, functions) = (other.problem.name(), other.functions.last());
                notes.extend(
                    functions.map(|it| format!("Judged {best}; --problem {name} judges {it}.")),
                );
            }
            Some(Box::new(EntryPoint { definition: best.clone(), signature }))
        }
        _ => {
            let protocol = problem.program.as_ref().map_or("", |program| program.protocol);
            notes.push(format!("Judged as a whole program: {protocol}."));
            None
        }
    };
    Ok(Submission { problem, code: Code::File { path: path.to_owned(), listing, entry }, notes })
}

/// The functions that may answer `problem`. The user's word settles it, for the problem chosen.
fn claims(problem: &Problem, listing: &Listing, hints: Hints) -> Vec<Claim> {
    let Some(function) = &problem.function else { return Vec::new() };
    let Some(path) = hints.function else { return (function.claim)(listing) };
    let path = format!(".{}", path.replace("::", "."));
    let named =
        listing.definitions(|name| hints.problem == Some(problem) && plain(&path).ends_with(name));
    let named = named.into_iter().filter(|it| format!(".{}", it.path()).ends_with(&path));
    named.map(|definition| Claim { definition, strength: Strength::Sure }).collect()
}

/// Of several functions, the last of those named most like the site's is judged.
fn function_bid(problem: &'static Problem, listing: &Listing, hints: Hints) -> Option<Bid> {
    let Function { name, signature, .. } = problem.function.as_ref()?;
    let mut claims = claims(problem, listing, hints);
    claims.retain(|claim| {
        listing.language.can_call(&claim.definition, signature.shape)
            && (claim.strength > Strength::Guess || !listing.reads_input())
    });
    claims.sort_by_key(|Claim { definition, strength }| {
        let is_usual = |class: &String| class == signature.class || class == "Solution";
        let class = definition.classes.last().map_or(1, |class| 2 * u8::from(is_usual(class)));
        (
            *strength,
            definition.name.eq_ignore_ascii_case(name),
            class,
            !definition.is_shadowed,
            definition.at,
        )
    });
    let strength = claims.last()?.strength;
    Some(Bid { problem, strength, functions: claims.into_iter().map(|it| it.definition).collect() })
}

fn program_bid(
    problem: &'static Problem,
    listing: &Listing,
    is_named: bool,
    is_chosen: bool,
) -> Option<Bid> {
    // There are more ways to read than we know, so the user's word counts where it can mean no other.
    let is_ordered = is_chosen && problem.function.is_none();
    let program = problem.program.as_ref().filter(|_| is_ordered || listing.reads_input())?;
    let strength = (program.claim)(listing).or(is_chosen.then_some(Strength::Fallback))?;
    // A script that only lies in the folder is not run unless it looks like a solution.
    let is_meant = strength > Strength::Fallback || is_named || is_ordered;
    is_meant.then_some(Bid { problem, strength, functions: Vec::new() })
}

/// What to say of a file that no problem claims.
fn nothing_found(listing: &Listing, hints: Hints) -> String {
    let sought = PROBLEMS.iter().filter(|&&it| hints.problem.is_none_or(|chosen| chosen == it));
    for problem in sought.clone() {
        let Some(Function { signature, .. }) = &problem.function else { continue };
        let mut named =
            claims(problem, listing, hints).into_iter().filter(|it| it.strength > Strength::Guess);
        if let Some(Claim { definition, .. }) = named.next() {
            let (name, language, shape) = (problem.name(), listing.language.title, signature.shape);
            return format!(
                "{definition} is named for problem {name}, but its signature in {language} does not \
                 fit: ttt calls {shape}, and only with the types that LeetCode has for those"
            );
        }
    }
    let names = listed(sought.map(|problem| problem.name()));
    let hint = "If its function has a name of its own, give that with --function";
    match hints.problem {
        _ if hints.function.is_some() => {
            format!(
                "it defines no function `{}` that can be called",
                hints.function.unwrap_or_default()
            )
        }
        Some(_) => format!("no solution in the file: it does not answer problem {names}. {hint}"),
        None => format!(
            "no solution in the file: it answers none of the problems {names}. {hint}; --problem chooses the problem"
        ),
    }
}

/// See [`NotRecognised::suspect`].
fn suspect(path: &Path, listing: Listing, hints: Hints) -> Option<Box<Submission>> {
    let words = listing.code().split(|c: char| !c.is_alphanumeric() && c != '_');
    let words = HashSet::<_>::from_iter(words.map(plain));
    let is_named = |problem: &Problem| {
        let Some(Function { name, signature, .. }) = &problem.function else { return false };
        let has_class = signature.shape != Shape::Method || words.contains(&plain(signature.class));
        has_class && words.contains(&plain(name)) && hints.problem.is_none_or(|it| it == problem)
    };
    // The class of a later problem may have the name of an earlier one's function.
    let problem = PROBLEMS.iter().rfind(|problem| is_named(problem))?;
    let code = Code::File { path: path.to_owned(), listing, entry: None };
    Some(Box::new(Submission { problem, code, notes: Vec::new() }))
}
