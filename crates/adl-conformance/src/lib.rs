//! Compares by meaning.
