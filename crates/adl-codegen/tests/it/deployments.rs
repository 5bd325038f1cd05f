//! Containers and deployments, as far as no other program is needed to judge them.

use crate::{GO, render, text, try_render};

#[test]
fn cloud_run_is_private_unless_told() {
    for (service, flag) in [("{}", "  --no-allow-"), ("{allowUnauthenticated: true}", "  --allow-")] {
        let project =
            render(GO, &format!("deployment: {{type: cloudrun, cloudrun: {{service: {service}}}}}"));
        assert!(text(&project, "scripts/deploy.sh").contains(flag));
        assert!(text(&project, "scripts/deploy.sh").contains("tides-agent@"));
    }
}

#[test]
fn an_image_in_a_google_registry_goes_below_the_project() {
    for (image, expected) in [
        ("{}", "gcr.io/${PROJECT_ID:?}/tides:1.0.0"),
        ("{registry: eu-docker.pkg.dev}", "eu-docker.pkg.dev/${PROJECT_ID:?}/tides/tides:1.0.0"),
        ("{registry: eu-docker.pkg.dev, repository: a/b/c}", "eu-docker.pkg.dev/a/b/c:1.0.0"),
        ("{registry: gcr.io/mine, tag: v2}", "gcr.io/mine/tides:v2"),
    ] {
        let project = render(GO, &format!("deployment: {{type: cloudrun, cloudrun: {{image: {image}}}}}"));
        assert!(text(&project, "scripts/image.sh").contains(expected), "{image}");
    }
}

#[test]
fn text_that_names_no_image_is_an_error_at_its_place() {
    let findings = try_render(GO, "", "deployment: {type: kubernetes, kubernetes: {image: {tag: 'a; b'}}}");
    assert_eq!(findings.unwrap_err()[0].pointer.as_str(), "/spec/deployment/kubernetes/image/tag");
}

#[test]
fn a_placeholder_is_a_reference_to_a_kubernetes_secret() {
    let project = render(GO, "config: {a: {b: 'x${TOKEN}'}}\ndeployment: {type: kubernetes}");
    for path in ["k8s/deployment.yaml", "k8s/plain/deployment.yaml"] {
        let file = text(&project, path);
        assert!(
            file.contains("secretKeyRef:") && file.contains("key: TOKEN") && !file.contains("${"),
            "{file}"
        );
    }
}
