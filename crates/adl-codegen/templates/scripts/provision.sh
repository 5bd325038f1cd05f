
# provide NAME VERSION: from Debian if it has that very version, else through mise.
provide() {
  local name=$1 version=$2 offered
  offered=$(apt-cache madison "$name" 2>/dev/null | awk '{ print $3; exit }') || true
  case $version in
    latest | '*') version=latest ;;
    '^0.'* | '~'*) version=$(cut -d. -f1,2 <<<"${version:1}") ;;
    '^'*) version=$(cut -d. -f1 <<<"${version:1}") ;;
    '>'*) version=latest ;;
  esac
  if [[ -n $offered && ($version == latest || $offered == "$version" || ${offered#*:}. == "$version"[.+~-]*) ]]; then
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$name=$offered"
  else
    command -v mise >/dev/null || npm install --global @jdxcode/mise
    mise use --global --yes "$name@$version"
  fi
}

apt-get update
