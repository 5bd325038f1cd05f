//! What one process needs to work on a run, with every variable looked up afresh.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use adl_mcp_config::Connection;
use futures::future::try_join_all;

use crate::agent::handles::Target;
use crate::catalog::{Catalog, Offer};
use crate::credentials::Variables;
use crate::host::ModelFunction;
use crate::local::{Bound, Workplace};
use crate::mcp::{Link, OnRetry};
use crate::model::Endpoint;
use crate::{Agent, Binding, Definition, Error, ErrorKind, Host};

pub(crate) enum Model {
    Function(Arc<ModelFunction>),
    Endpoint(Box<Endpoint>),
}

pub(crate) struct Setup {
    pub(crate) variables: Variables,
    pub(crate) model: Model,
    pub(crate) links: Vec<Arc<Link>>,
    pub(crate) tools: HashMap<String, Bound>,
    pub(crate) workplace: Workplace,
    pub(crate) warnings: Vec<String>,
}

pub(crate) fn links(
    host: &Host,
    definition: &Definition,
    variables: &Variables,
) -> Result<Vec<Arc<Link>>, Error> {
    let Some(mcp) = definition.mcp.as_ref().filter(|mcp| mcp.enabled) else { return Ok(Vec::new()) };
    let config = adl_mcp_config::resolve(mcp, |name| variables.get(name))
        .map_err(|error| ErrorKind::Unconfigured.because(error))?;
    let Some(config) = config else { return Ok(Vec::new()) };
    let known =
        config.servers.into_iter().filter(|server| !matches!(server.connection, Connection::Other(_)));
    let folder = definition.working_folder();
    Ok(known
        .map(|server| host.shared.pool.link(server, &config.settings, &folder, variables.principal()))
        .collect())
}

impl Setup {
    /// It starts nothing and connects to nothing.
    pub(crate) fn new(host: &Host, agent: &Agent) -> Result<Self, Error> {
        let definition = &*agent.definition;
        let variables = Variables::new(&agent.credentials, definition, host.resolver.clone())?;
        let model = match &host.model {
            Some(function) => Model::Function(function.clone()),
            None => Model::Endpoint(Box::new(Endpoint::new(&definition.model, &variables, host.client()?)?)),
        };
        let (mut tools, mut warnings) = (HashMap::new(), Vec::new());
        for tool in &definition.tools {
            match Bound::new(tool, host.functions.get(&tool.id), &variables)? {
                Some(bound) => drop(tools.insert(tool.id.clone(), bound)),
                None if tool.binding == Binding::Function => warnings.push(format!(
                    "the tool `{0}` is bound to nothing, so the model is not offered it. Bind it under `spec`: \
                     x-host: {{tools: {{{0}: {{command: [python3, tools/{0}.py]}}}}}}",
                    tool.id
                )),
                None => {}
            }
        }
        if !agent.credentials.references.is_empty() {
            let written = serde_json::json!([definition.mcp, definition.tools, definition.model]).to_string();
            let is_read = |name: &str| {
                written.contains(&format!("${{{name}}}"))
                    || name.starts_with("A2A_")
                    || name.ends_with("_API_KEY")
                    || name == "CLOUDFLARE_ACCOUNT_ID"
            };
            let unread = agent.credentials.references.keys().filter(|name| !is_read(name));
            warnings.extend(
                unread.map(|name| format!("the agent has no `${{{name}}}`, so its reference is not used")),
            );
        }
        if let Some(gone) = definition.folder.as_ref().filter(|folder| !folder.is_dir()) {
            warnings.push(format!("the folder {} is not here, so the current one is used", gone.display()));
        }
        let timeout = definition.limits.tool_timeout().unwrap_or(Duration::MAX);
        let workplace = Workplace { folder: definition.working_folder(), timeout };
        Ok(Self { links: links(host, definition, &variables)?, variables, model, tools, workplace, warnings })
    }

    pub(crate) fn own_offers(&self, definition: &Definition) -> Vec<Arc<Offer>> {
        let own = definition.tools.iter().filter(|tool| self.tools.contains_key(&tool.id)).map(|tool| {
            Offer::new(
                Target { server: None, name: tool.id.clone() },
                tool.name.clone(),
                tool.description.clone(),
                tool.schema.clone(),
            )
        });
        own.collect()
    }

    /// It connects where it must, and asks again where a server's list is old.
    pub(crate) async fn catalog(
        &self,
        definition: &Definition,
        on_retry: OnRetry<'_>,
    ) -> Result<Catalog, String> {
        let lists =
            try_join_all(self.links.iter().map(|link| link.offers(on_retry)).collect::<Vec<_>>()).await?;
        Catalog::new(
            definition,
            self.own_offers(definition).into_iter().chain(lists.iter().flat_map(|list| list.iter().cloned())),
        )
        .map_err(|error| error.to_string())
    }
}

pub(crate) fn link_of<'a>(links: &'a [Arc<Link>], tool: &Target) -> Option<&'a Link> {
    links.iter().find(|link| Some(link.name()) == tool.server.as_deref()).map(|link| &**link)
}
