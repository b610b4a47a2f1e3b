//! Recipes, toolchains and the cache. Nothing here knows a language.

mod builder;
mod built;
mod cache;
mod reads;
mod recipe;
mod toolchain;

pub(crate) use self::builder::Builder;
pub(crate) use self::built::{BuildError, BuildOptions, Built, with_users_name};
pub(crate) use self::cache::digest;
pub(crate) use self::recipe::Recipe;
pub(crate) use self::toolchain::{Installed, Toolchain};
