- uses: actions/cache@v5
  with:
    key: adl-${{ runner.os }}-${{ vars.ADL_GIT }}-${{ hashFiles('scripts/install-adl.sh') }}
    # Given its records, Cargo builds again only if the source has moved on.
    path: |
      ~/.cargo/bin/adl
      ~/.cargo/.crates.toml
      ~/.cargo/.crates2.json
- name: Install adl
  env:
    ADL_GIT: ${{ vars.ADL_GIT }}
  run: bash scripts/install-adl.sh
