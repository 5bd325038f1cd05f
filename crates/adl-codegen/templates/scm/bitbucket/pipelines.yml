image: %IMAGE%

definitions:
  caches:
    # The steps set CARGO_HOME, which keeps Rust itself out of it.
    adl:
      key:
        files: [scripts/install-adl.sh]
      path: ~/.cargo

pipelines:
  %CI%
  %CD%
