//! What shows that a file answers a problem.

use crate::app::check::languages::Listing;
use crate::app::check::source::{Definition, plain};

/// Why a file may be meant for a problem, from the weakest reason to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    /// A function has a name like the problem's, such as `tictactoe2`. This does not count in a
    /// file that reads input.
    SimilarName,
    /// A program has a few of the problem's words. It is run only if the user named its file.
    FewWords,
    /// A program has the problem's own words in it.
    OwnWords,
    /// A function has the problem's name, but a whole program might give that name to a helper. It
    /// is tried first, and taken for a helper only if it fails most of its inputs.
    CommonName,
    /// A function has a name, or a program has words, that leave no doubt.
    OwnName,
}

impl Evidence {
    /// For a name with "tic-tac-toe" in it, which a whole program may well give to a helper.
    pub(super) fn of_the_games_name(listing: &Listing) -> Self {
        if listing.reads_input() { Self::CommonName } else { Self::OwnName }
    }
}

/// A definition that may be a problem's function.
pub(crate) struct Candidate {
    pub definition: Definition,
    pub evidence: Evidence,
}

impl Candidate {
    /// The functions of one argument that are called `name`, in any naming style, each with
    /// `evidence`. A second attempt, with a number after that name, has only a similar name.
    pub(super) fn named(listing: &Listing, name: &str, evidence: Evidence) -> Vec<Self> {
        let name = plain(name);
        let mut found = listing.definitions(|own| own.trim_end_matches(char::is_numeric) == name);
        // C passes a list with its sizes, which makes up to three.
        found.retain(|definition| (1..=3).contains(&definition.parameters.len()));
        let candidates = found.into_iter().map(|definition| {
            let is_exact = plain(&definition.name) == name;
            Self { definition, evidence: if is_exact { evidence } else { Evidence::SimilarName } }
        });
        candidates.collect()
    }
}
