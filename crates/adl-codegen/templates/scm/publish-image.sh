image=$(bash scripts/image.sh name)
registry=${image%%/*}
if [[ $image != */* || ($registry != *[.:]* && $registry != localhost) ]]; then
  echo "error: $image names no registry; set IMAGE_REGISTRY, for example to docker.io" >&2
  exit 2
fi
# The host's token goes to the host's own registry and to no other.
if [[ -z ${REGISTRY_PASSWORD:-} && $registry == "${CI_REGISTRY:-}" ]]; then
  REGISTRY_USERNAME=${CI_REGISTRY_USER:?}
  REGISTRY_PASSWORD=${CI_REGISTRY_PASSWORD:?}
fi
: "${REGISTRY_USERNAME:?is needed for $registry}" "${REGISTRY_PASSWORD:?is needed for $registry}"
docker login --username "$REGISTRY_USERNAME" --password-stdin "$registry" <<<"$REGISTRY_PASSWORD"
trap 'docker logout "$registry"' EXIT
bash scripts/image.sh push
