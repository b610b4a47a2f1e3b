//! Not written yet.

/// Not written yet.
pub struct Solver;
