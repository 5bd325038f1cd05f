//! The image's name, and `scripts/image.sh`.

use std::collections::BTreeSet;

use adl_diagnostics::Diagnostic;
use adl_diagnostics::wording::code;
use adl_model::placeholder::{Piece, parse};
use adl_model::{DeploymentType, Image};

use crate::context::Context;
use crate::output::Output;
use crate::plan::pointer;
use crate::rules::GENERATE_NAME;
use crate::shell;

/// `registry/repository:tag`. Each part may hold a `${NAME}`.
pub(crate) struct Reference {
    registry: Option<String>,
    repository: String,
    tag: String,
}

/// The chosen deployment's image settings, and their place.
fn settings<'a>(cx: &Context<'a>) -> Option<(&'a Image, &'static str)> {
    let deployment = cx.manifest.spec.deployment.as_ref()?;
    match deployment.kind.as_ref()? {
        DeploymentType::Kubernetes => Some((deployment.kubernetes.as_ref()?.image.as_ref()?, "kubernetes")),
        DeploymentType::CloudRun => Some((deployment.cloudrun.as_ref()?.image.as_ref()?, "cloudrun")),
        _ => None,
    }
}

impl Reference {
    pub(crate) fn new(cx: &Context<'_>) -> Self {
        let image = settings(cx).map(|(image, _)| image.clone()).unwrap_or_default();
        let given = |text: Option<String>| {
            text.map(|text| text.trim_matches('/').to_owned()).filter(|text| !text.is_empty())
        };
        let repository = given(image.repository).unwrap_or_else(|| Self::default_repository(cx));
        let mut registry = given(image.registry);
        let kind = cx.manifest.spec.deployment.as_ref().and_then(|deployment| deployment.kind.as_ref());
        if kind == Some(&DeploymentType::CloudRun) {
            // Google's registries hold an image below its project.
            let host = registry.unwrap_or_else(|| "gcr.io".to_owned());
            let lacks_project =
                (host.ends_with("gcr.io") || host.ends_with(".pkg.dev")) && !repository.contains('/');
            let folder = if host.ends_with(".pkg.dev") { format!("/{repository}") } else { String::new() };
            registry = Some(if lacks_project { format!("{host}/${{PROJECT_ID}}{folder}") } else { host });
        }
        Self {
            registry,
            repository,
            tag: given(image.tag).unwrap_or_else(|| cx.manifest.metadata.version.clone()),
        }
    }

    fn default_repository(cx: &Context<'_>) -> String {
        let name = cx.manifest.metadata.name.trim_matches('-');
        if name.is_empty() { "agent" } else { name }.to_owned()
    }

    fn text(&self) -> String {
        let registry = self.registry.as_ref().map(|registry| format!("{registry}/")).unwrap_or_default();
        format!("{registry}{}:{}", self.repository, self.tag)
    }

    /// For a file that can't refer to a variable: a part that holds one has its default instead.
    pub(crate) fn without_variables(self, cx: &Context<'_>) -> String {
        let fixed = |part: String| Some(part).filter(|part| shell::variables(part).next().is_none());
        Self {
            registry: self.registry.and_then(fixed),
            repository: fixed(self.repository).unwrap_or_else(|| Self::default_repository(cx)),
            tag: fixed(self.tag).unwrap_or_else(|| cx.manifest.metadata.version.clone()),
        }
        .text()
    }
}

/// If not, `$IMAGE_REGISTRY` says where the image goes.
pub(crate) fn names_registry(cx: &Context<'_>) -> bool {
    Reference::new(cx).registry.is_some()
}

/// What the script reads from its environment.
pub(crate) fn variables(cx: &Context<'_>) -> BTreeSet<String> {
    let reference = Reference::new(cx).text();
    shell::variables(&reference)
        .map(|name| if name == "PROJECT_ID" { "GCP_PROJECT_ID" } else { name }.to_owned())
        .collect()
}

pub(super) fn render(cx: &Context<'_>, out: &mut Output) {
    refuse_what_names_no_image(cx, out);
    let reference = Reference::new(cx);
    let text = reference.text();
    let project =
        if text.contains("${PROJECT_ID}") { "PROJECT_ID=${PROJECT_ID:-${GCP_PROJECT_ID:-}}\n" } else { "" };
    let registry = if reference.registry.is_none() { "${IMAGE_REGISTRY:+$IMAGE_REGISTRY/}" } else { "" };
    let body = format!(
        r#"{project}if [[ -z ${{IMAGE:-}} ]]; then
  IMAGE={registry}{name}
fi
case ${{1:-}} in
  name) echo "$IMAGE" ;;
  build) docker build --tag "$IMAGE" . ;;
  push)
    docker build --platform "${{IMAGE_PLATFORM:-linux/amd64}}" --tag "$IMAGE" .
    docker push "$IMAGE"
    ;;
  *)
    echo "usage: $0 name|build|push" >&2
    exit 2
    ;;
esac
"#,
        name = shell::expanding(&text),
    );
    out.script(
        "scripts/image.sh",
        shell::script("Names, builds or pushes the container image. IMAGE replaces its name.", &body),
    );
    out.task("docker:build", "Build the container image", "bash scripts/image.sh build");
    out.task("docker:push", "Build and push the container image", "bash scripts/image.sh push");
}

fn refuse_what_names_no_image(cx: &Context<'_>, out: &mut Output) {
    let Some((image, platform)) = settings(cx) else { return };
    for (key, text, marks) in [
        ("registry", &image.registry, "._-/:"),
        ("repository", &image.repository, "._-/"),
        ("tag", &image.tag, "._-"),
    ] {
        let text = text.as_deref().unwrap_or_default();
        let is_allowed = |c: char| {
            marks.contains(c) || c.is_ascii_alphanumeric() && !(key == "repository" && c.is_uppercase())
        };
        let is_sound = |piece| match piece {
            Piece::Variable(_) => true,
            Piece::Text(text) | Piece::Malformed(text) => text.chars().all(is_allowed),
        };
        if !parse(text).all(is_sound) {
            let finding =
                Diagnostic::new(&GENERATE_NAME, format!("{} can't be an image's {key}", code(text)));
            let at = pointer(&format!("/spec/deployment/{platform}/image/{key}"));
            out.report(
                finding
                    .with_pointer(at)
                    .with_help(format!("use lower-case letters, digits and {}", code(marks))),
            );
        }
    }
}
