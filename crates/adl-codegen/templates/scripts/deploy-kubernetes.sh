image=$(bash scripts/image.sh name)

# A pipeline's secret holds the file's content, as it is or in base64.
if [[ -n ${KUBECONFIG:-} && ! -e ${KUBECONFIG%%:*} ]]; then
  file=$(mktemp)
  trap 'rm -f "$file"' EXIT
  base64 --decode <<<"$KUBECONFIG" >"$file" 2>/dev/null || printf '%s\n' "$KUBECONFIG" >"$file"
  export KUBECONFIG=$file
fi

apis=$(kubectl api-versions)
if [[ $apis == *core.inference-gateway.com/v1alpha1* ]]; then
  resources=$(<"$operator_file")
else
  resources=$(<"$plain_file")
fi
# The files can't refer to a variable, so the image's full name goes in here.
printf '%s\n' "${resources/"image: $written_image"/image: $image}" | kubectl apply "$@" --filename -

# With arguments, such as --dry-run, there may be nothing to wait for.
if [[ $# == 0 && $apis != *core.inference-gateway.com/v1alpha1* ]]; then
  kubectl rollout status --namespace "$name-ns" --timeout 5m "deployment/$name" >&2
fi
