//! Parsing, with tree-sitter: a file becomes an [`Outline`]. Nothing here runs a program.
//!
//! Each language has a [`Grammar`], whose functions match on the kinds of its nodes. Tree-sitter's
//! queries could do that too, but they are compiled at each start, which takes longer than parsing.

mod c;
mod csharp;
mod definition;
mod go;
mod item;
mod java;
mod javascript;
mod node;
mod outline;
mod python;
mod ruby;
mod rust;

pub(crate) use self::c::{C, CPP};
pub(crate) use self::csharp::CSHARP;
pub(crate) use self::definition::{Definition, Parameter, plain};
pub(crate) use self::go::GO;
pub(crate) use self::item::{Import, Item, Kind, Repeat};
pub(crate) use self::java::JAVA;
pub(crate) use self::javascript::{JAVASCRIPT, TYPESCRIPT};
pub(crate) use self::node::{Node, Tree};
pub(crate) use self::outline::{Grammar, Outline, blank};
pub(crate) use self::python::PYTHON;
pub(crate) use self::ruby::RUBY;
pub(crate) use self::rust::RUST;
