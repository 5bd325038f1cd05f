//! Findings, suppressions, secret masking and report formats for ADL tools.
