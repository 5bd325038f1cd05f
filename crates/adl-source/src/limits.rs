/// The largest file that is read: 8 MiB.
pub const MAX_BYTES: usize = 8 << 20;

/// The deepest nesting of lists and mappings.
pub const MAX_DEPTH: usize = 128;

/// The most keys and values that the aliases of one file may expand to.
pub const MAX_ALIAS_VALUES: usize = 250_000;

/// The most text that the aliases of one file may expand to: 8 MiB.
pub const MAX_ALIAS_BYTES: usize = 8 << 20;
