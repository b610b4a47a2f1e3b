//! Where a command's games come from.
