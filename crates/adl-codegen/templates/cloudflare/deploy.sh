if [ "${#pairs[@]}" -gt 0 ]; then
  private=$(mktemp -d)
  trap 'rm -rf "$private"' EXIT
  # Through a pipe, so that no list of processes shows them.
  printf '%s\0' "${pairs[@]}" | node -e '
    const words = fs.readFileSync(0, "utf8").split("\0");
    const secrets = {};
    while (words.length > 1) secrets[words.shift()] = words.shift();
    console.log(JSON.stringify(secrets));
  ' >"$private/secrets.json"
  options+=(--secrets-file "$private/secrets.json")
fi

if [ ! -d node_modules ]; then
  if [ -f pnpm-lock.yaml ]; then npx --yes pnpm install; else npm install; fi
fi
