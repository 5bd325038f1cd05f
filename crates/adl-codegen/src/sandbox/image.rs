//! The image to work in, which the development container and Compose share.

use super::Contents;
use crate::context::Context;
use crate::output::Output;
use crate::shell;
use crate::target::Language;
use crate::text::HEADER;

pub(super) const FOLDER: &str = "sandbox";

pub(super) fn render(cx: &Context<'_>, contents: &Contents, out: &mut Output) {
    const NODE: &str = "COPY --from=node:24-bookworm-slim /usr/local /usr/local\n";
    let tools = match cx.target.language {
        Language::Go => NODE.to_owned(),
        Language::Rust => format!("{NODE}RUN rustup component add clippy rustfmt\n"),
        Language::TypeScript => String::new(),
    };
    out.generated(
        format!("{FOLDER}/Dockerfile"),
        format!(
            "# {HEADER}\nFROM {}\n{tools}ENV MISE_DATA_DIR=/opt/mise MISE_GLOBAL_CONFIG_FILE=/etc/mise/config.toml\n\
             ENV PATH=/opt/mise/shims:$PATH\nCOPY provision.sh /opt/sandbox/\nRUN bash /opt/sandbox/provision.sh\nWORKDIR /workspace\n",
            cx.toolchain_image()
        ),
    );
    let programs: Vec<&str> =
        ["@go-task/cli"].into_iter().chain(contents.assistants.iter().map(|each| each.npm)).collect();
    let mut body = format!("npm install --global {}\n", programs.join(" "));
    if !contents.deps.is_empty() {
        body += include_str!("../../templates/scripts/provision.sh");
        body.extend(
            contents
                .deps
                .iter()
                .map(|dep| format!("provide {} {}\n", shell::word(dep.name()), shell::word(dep.version()))),
        );
    }
    out.script(
        &format!("{FOLDER}/provision.sh"),
        shell::script("Installs the sandbox's programs, while its image is built.", &body),
    );
}
