//! A development container.

use adl_source::{Map, Value};

use crate::context::Context;
use crate::installer;
use crate::output::Output;
use crate::settings::object;

pub(super) fn render(cx: &Context<'_>, out: &mut Output) {
    let folder = format!("../{}", super::image::FOLDER);
    let features = object([
        ("ghcr.io/devcontainers/features/common-utils:2", object([("username", "dev".into())])),
        ("ghcr.io/devcontainers/features/docker-in-docker:2", object([])),
    ]);
    let fields = [
        ("name", cx.manifest.metadata.name.as_str().into()),
        (
            "build",
            object([
                ("dockerfile", format!("{folder}/Dockerfile").as_str().into()),
                ("context", folder.as_str().into()),
            ]),
        ),
        ("features", features),
        ("remoteUser", "dev".into()),
        ("forwardPorts", vec![Value::Number(cx.manifest.spec.server.port.get().into())].into()),
    ];
    let mut container: Map = fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
    if cx.flags.adl_git.is_some() {
        container
            .insert("postCreateCommand".to_owned(), format!("bash {}", installer::SCRIPT).as_str().into());
        container.insert(
            "remoteEnv".to_owned(),
            object([("PATH", "${containerEnv:PATH}:/home/dev/.cargo/bin".into())]),
        );
    }
    out.generated(".devcontainer/devcontainer.json", Value::Object(container).to_json());
}
