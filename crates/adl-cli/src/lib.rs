//! The adl command.
