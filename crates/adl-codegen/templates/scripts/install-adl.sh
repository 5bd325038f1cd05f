source=${ADL_GIT:-$default}
if [[ -z $source ]]; then
  echo "error: set ADL_GIT to the URL of adl's git repository, or run: adl generate --adl-git URL" >&2
  exit 2
fi
arguments=(--git "${source%%#*}")
if [[ $source == *'#'* ]]; then
  arguments+=(--rev "${source#*#}")
fi

export PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
if ! command -v cargo >/dev/null; then
  curl --proto '=https' --tlsv1.2 -fsSL https://sh.rustup.rs | sh -s -- -y --profile minimal --no-modify-path
fi
cargo install --locked --root "$HOME/.cargo" "${arguments[@]}" "$@" adl-cli
