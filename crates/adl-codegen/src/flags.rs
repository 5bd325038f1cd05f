//! What the command line adds to a manifest.

use adl_model::{DeploymentType, Manifest, Switch};
use serde::{Deserialize, Serialize};

/// Choices made beside the manifest. A project's record keeps them: see [`recorded_flags`](crate::disk::recorded_flags).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Flags {
    /// As `scm.ci: true`.
    pub ci: bool,
    /// As `scm.cd: true`.
    pub cd: bool,
    /// Switches on the Flox sandbox.
    pub flox: bool,
    /// Switches on the development container.
    pub devcontainer: bool,
    /// In place of `deployment.type`.
    pub deployment: Option<DeploymentType>,
    /// The git repository from which pipelines and sandboxes install `adl`, as `URL` or `URL#REVISION`.
    pub adl_git: Option<String>,
}

impl Flags {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn apply(&self, manifest: &mut Manifest) {
        let spec = &mut manifest.spec;
        if self.ci {
            spec.scm.get_or_insert_default().ci = Some(true);
        }
        if self.cd {
            spec.scm.get_or_insert_default().cd = Some(true);
        }
        if self.flox || self.devcontainer {
            let development = spec.development.get_or_insert_default();
            let sandbox = development.sandbox.get_or_insert_default();
            for (is_given, switch) in
                [(self.flox, &mut sandbox.flox), (self.devcontainer, &mut sandbox.devcontainer)]
            {
                if is_given {
                    *switch = Some(Switch::new(true));
                }
            }
        }
        if self.deployment.is_some() {
            spec.deployment.get_or_insert_default().kind.clone_from(&self.deployment);
        }
    }
}
