//! The Dockerfile, and the script that builds and pushes its image.

mod image;

pub(crate) use self::image::{Reference, names_registry, variables};
use crate::context::Context;
use crate::output::Output;
use crate::target::Language;
use crate::text::HEADER;

pub(crate) const USER_ID: u32 = 1001;

/// What the image runs, in `/app`.
pub(crate) fn command(language: Language) -> &'static [&'static str] {
    match language {
        Language::Go | Language::Rust => &["./agent", "start"],
        Language::TypeScript => &["node", "--enable-source-maps", "dist/index.js"],
    }
}

pub(crate) fn render(cx: &Context<'_>, out: &mut Output) {
    let spec = &cx.manifest.spec;
    let (steps, base, copies) = match cx.target.language {
        Language::Go => (
            "COPY go.mod go.sum* ./\nRUN go mod download\nCOPY . .\n\
             RUN CGO_ENABLED=0 go build -mod=mod -trimpath -ldflags=\"-s -w\" -o out/agent .",
            "debian:bookworm-slim".to_owned(),
            "COPY --from=build /src/out/agent ./agent".to_owned(),
        ),
        Language::Rust => (
            "ARG PROFILE=release\nCOPY . .\n\
             RUN cargo fetch && cargo install --locked --path . --profile \"$PROFILE\" --root out",
            "debian:bookworm-slim".to_owned(),
            format!(
                "COPY --from=build /src/out/bin/{} ./agent",
                spec.language.rust.as_ref().map_or("", |rust| &rust.package_name)
            ),
        ),
        Language::TypeScript => (
            "COPY . .\nRUN if test -f pnpm-lock.yaml; then \\\n      \
             npx --yes pnpm@10 install --frozen-lockfile && npm run build && CI=true npx --yes pnpm@10 prune --prod; \\\n    \
             else \\\n      npm install --no-audit --no-fund && npm run build && npm prune --omit=dev --no-audit; \\\n    fi",
            cx.toolchain_image() + "-slim",
            ["package.json", "node_modules", "dist"]
                .map(|path| format!("COPY --from=build /src/{path} ./{path}"))
                .join("\n"),
        ),
    };
    let skills = if spec.skills().is_empty() { "" } else { "COPY .agents/skills ./.agents/skills\n" };
    let text = format!(
        r"# {HEADER}
FROM {builder} AS build
WORKDIR /src
{steps}

FROM {base}
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid {USER_ID} --user-group --create-home agent \
    && install -d -o agent -g agent /app /app/artifacts
WORKDIR /app
{copies}
COPY .well-known ./.well-known
{skills}USER {USER_ID}
EXPOSE {port}
CMD {command:?}
",
        builder = cx.toolchain_image(),
        port = spec.server.port.get(),
        command = command(cx.target.language),
    );
    out.generated("Dockerfile", text);
    let unsent =
        format!(".git\n.env\n.env.*\n.dev.vars*\n.vercel\n.flox\n/artifacts/\n{}", cx.target.gitignore);
    out.generated(".dockerignore", format!("# {HEADER}\n{unsent}"));
    image::render(cx, out);
}
