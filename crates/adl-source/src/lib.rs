//! YAML and JSON read into a tree with source positions, within fixed limits.
