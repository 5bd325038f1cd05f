//! Agent projects from manifests.
