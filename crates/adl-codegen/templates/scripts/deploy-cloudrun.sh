image=$(bash scripts/image.sh name)

# A pipeline's secret holds a service account's key.
if [[ -n ${GCP_CREDENTIALS:-} ]]; then
  key=$GCP_CREDENTIALS
  [[ -f $key ]] && key=$(<"$key")
  gcloud auth activate-service-account --key-file=- <<<"$key"
fi

if [[ $cloud_build == true ]]; then
  gcloud builds submit --project="$PROJECT_ID" --tag="$image" .
else
  gcloud auth configure-docker --quiet "${image%%/*}"
  bash scripts/image.sh push
fi

place=(--project="$PROJECT_ID" --region="$REGION" --quiet)
gcloud run deploy "$service" "${place[@]}" --image="$image" "${flags[@]}" "$@"

# The card must give the address that answers, which only the deployed service knows.
if [[ $has_url == false ]]; then
  url=$(gcloud run services describe "$service" "${place[@]}" --format='value(status.url)')
  gcloud run services update "$service" "${place[@]}" --update-env-vars="A2A_AGENT_URL=$url/a2a"
fi
