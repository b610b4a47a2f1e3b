//! A problem's claim to some code.

use crate::app::check::languages::Listing;
use crate::app::check::source::{Definition, plain};

/// How surely some code is meant for a problem. The strongest claim to a file wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strength {
    /// A function with a name somewhat like the right one. It counts for nothing in a whole program.
    Guess,
    /// A program that might be meant. It is run only if the user named its file.
    Fallback,
    /// A function with a name that a whole program might well give to a helper.
    Likely,
    /// A program that has the problem's own words in it.
    Recognised,
    /// A function whose name leaves no doubt.
    Sure,
}

impl Strength {
    /// That of a name with "tic-tac-toe" in it, which a whole program may well give to a helper.
    pub(super) fn of_own_name(listing: &Listing) -> Self {
        if listing.reads_input() { Self::Likely } else { Self::Sure }
    }
}

/// A definition that may be a problem's function.
pub(crate) struct Claim {
    pub definition: Definition,
    pub strength: Strength,
}

impl Claim {
    /// Claims the functions of one argument that are called `name` in any style, with `strength`,
    /// and as a guess those with a number after that, such as second attempts.
    pub(super) fn named(listing: &Listing, name: &str, strength: Strength) -> Vec<Self> {
        let name = plain(name);
        let found = listing.definitions(|it| it.trim_end_matches(char::is_numeric) == name);
        // C passes a list with its sizes.
        let found = found.into_iter().filter(|it| (1..=3).contains(&it.arguments().len()));
        let claims = found.map(|definition| {
            let is_exact = plain(&definition.name) == name;
            Self { definition, strength: if is_exact { strength } else { Strength::Guess } }
        });
        claims.collect()
    }
}
