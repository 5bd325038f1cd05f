export PATH="$PATH:$HOME/.cargo/bin${CARGO_HOME:+:$CARGO_HOME/bin}"
case ${1:-} in
  check)
    adl validate "$manifest"
    adl generate --file "$manifest" --check
    ;;
  refresh)
    adl generate --file "$manifest"
    ;;
  version)
    adl set-version "${2:?give the version}" --file "$manifest"
    adl generate --file "$manifest"
    %LOCK%
    git add --update
    ;;
  *)
    echo "usage: $0 check | refresh | version VERSION" >&2
    exit 2
    ;;
esac
