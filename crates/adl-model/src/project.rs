//! The project around the agent: its documentation, hooks and repository.

use crate::support::{items, non_empty, object, open_enum, parse_url};

const APP_ID_SECRET: &str = "RELEASER_APP_CLIENT_ID";
const APP_PRIVATE_KEY_SECRET: &str = "RELEASER_APP_PRIVATE_KEY";

object! {
    /// Documentation that lives in the project. Each page is created once and then left to you.
    pub struct Documentation {
        /// The pages; at least one.
        #[schema(length(min = 1))]
        pub pages: Vec<Page>,
    }
}

object! {
    /// One Markdown page.
    pub struct Page {
        /// The page's heading.
        pub title: String,
        /// The file to create, from the project's root, such as `docs/setup.md`.
        pub path: String,
    }
}

object! {
    /// One use of the agent. It gets a folder under `examples/` and a link from the README.
    #[schema(deny_unknown_fields)]
    pub struct Example {
        /// The heading, from which the folder's name is made.
        pub title: String,
        /// What a reader learns from it.
        pub description: String,
    }
}

object! {
    /// Commands that a generator runs.
    pub struct Hooks {
        /// Run in order in the output folder, once every file is written.
        pub post: Option<Vec<String>>,
    }
}

impl Hooks {
    /// The commands to run after generating, if any.
    pub fn post(&self) -> &[String] {
        items(&self.post)
    }
}

object! {
    /// The project's repository and its automation.
    pub struct Scm {
        /// Who hosts the repository; GitHub if absent.
        pub provider: Option<ScmProvider>,
        /// The repository's address.
        pub url: Option<String>,
        /// Whether workflows act as a GitHub App instead of using `GITHUB_TOKEN`.
        pub github_app: Option<bool>,
        /// The secret from which releases read the App's client id. A name, never the value.
        #[schema(extend("default" = APP_ID_SECRET))]
        pub app_id_secret: Option<String>,
        /// The secret from which releases read the App's private key. A name, never the value.
        #[schema(extend("default" = APP_PRIVATE_KEY_SECRET))]
        pub app_private_key_secret: Option<String>,
        /// The secret from which CI reads the App's client id. A name, never the value.
        #[added("a revision after v0.25.0")]
        pub ci_app_id_secret: Option<String>,
        /// The secret from which CI reads the App's private key. A name, never the value.
        #[added("a revision after v0.25.0")]
        pub ci_app_private_key_secret: Option<String>,
        /// Whether to add templates for bug reports and other issues.
        pub issue_templates: Option<bool>,
        /// Whether to have Dependabot propose updates.
        pub dependabot: Option<bool>,
        /// Whether to add a workflow that lints, tests and builds each change.
        pub ci: Option<bool>,
        /// Whether to add a workflow that releases and deploys.
        pub cd: Option<bool>,
    }
}

impl Scm {
    /// The host; GitHub by default.
    pub fn provider(&self) -> ScmProvider {
        self.provider.clone().unwrap_or(ScmProvider::GitHub)
    }

    /// The repository's address, parsed; `None` if it is absent or empty.
    pub fn url(&self) -> Result<Option<url::Url>, url::ParseError> {
        parse_url(&self.url)
    }

    /// The name of the client id's secret; `RELEASER_APP_CLIENT_ID` by default.
    pub fn app_id_secret(&self) -> &str {
        non_empty(&self.app_id_secret).unwrap_or(APP_ID_SECRET)
    }

    /// The name of the private key's secret; `RELEASER_APP_PRIVATE_KEY` by default.
    pub fn app_private_key_secret(&self) -> &str {
        non_empty(&self.app_private_key_secret).unwrap_or(APP_PRIVATE_KEY_SECRET)
    }
}

open_enum! {
    /// A host of repositories.
    pub enum ScmProvider {
        /// GitHub.
        GitHub = "github",
        /// GitLab.
        GitLab = "gitlab",
        /// Bitbucket.
        Bitbucket = "bitbucket",
    }
}
