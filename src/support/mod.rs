//! Text and files: the helpers that know nothing of the game.

pub(crate) mod decode;
pub(crate) mod files;
pub(crate) mod text;
