//! MCP server settings, to and from the files of editors and agent hosts.
