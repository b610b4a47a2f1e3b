//! Text to games.

mod decode;

pub(crate) use decode::decode;
