//! Sets of games to test a solution on: all of them where that is feasible, else the telling ones.

mod builder;
#[cfg(feature = "cli")]
mod chosen;
pub(super) mod facts;
mod generate;
mod positions;
mod set;

pub(crate) use builder::GameBuilder;
pub(crate) use positions::Positions;
pub(crate) use set::{GameSet, Sample};
