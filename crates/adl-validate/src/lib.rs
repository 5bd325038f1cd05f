//! Validation of ADL manifests: schema, rules and readable findings.
