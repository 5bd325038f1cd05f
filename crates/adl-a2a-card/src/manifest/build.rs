//! The card's members, other than skills.

use adl_diagnostics::Pointer;
use adl_model::{Card, Manifest, SecuritySchemeType, Spec};

use super::{GenerateOptions, Generated, Origins, non_empty, skills};
use crate::{
    AgentCapabilities, AgentCard, AgentInterface, AgentProvider, ApiKeySecurityScheme,
    HttpAuthSecurityScheme, Map, MutualTlsSecurityScheme, SecurityRequirement, SecurityScheme, StringList,
};

/// Makes a v1.0 card. What the manifest lacks stays empty, and shows in [`Generated::report`].
pub fn generate(manifest: &Manifest, options: &GenerateOptions) -> Generated {
    let Manifest { metadata, spec, .. } = manifest;
    let settings = spec.card.clone().unwrap_or_default();
    let mut origins = Origins::default();
    for (in_card, in_manifest) in [
        ("", "/spec/card"),
        ("/name", "/metadata/name"),
        ("/description", "/metadata/description"),
        ("/version", "/metadata/version"),
        ("/provider", "/metadata/author"),
        ("/provider/organization", "/metadata/author/name"),
        ("/capabilities", "/spec/capabilities"),
    ] {
        origins.note(in_card, in_manifest);
    }
    if spec.capabilities.extended_agent_card.is_none() {
        origins.note("/capabilities/extendedAgentCard", "/spec/card/supportsExtendedAgentCard");
    }
    let card = AgentCard {
        name: metadata.name.clone(),
        description: metadata.description.clone(),
        supported_interfaces: interfaces(spec, &settings, options, &mut origins),
        provider: metadata.author.as_ref().filter(|author| !author.name.trim().is_empty()).and_then(
            |author| {
                Some(AgentProvider {
                    url: non_empty(&author.url)?,
                    organization: author.name.clone(),
                    extra: Map::new(),
                })
            },
        ),
        version: metadata.version.clone(),
        documentation_url: non_empty(&settings.documentation_url),
        capabilities: AgentCapabilities {
            streaming: Some(spec.capabilities.streaming),
            push_notifications: Some(spec.capabilities.push_notifications),
            extended_agent_card: spec.extended_agent_card().then_some(true),
            ..Default::default()
        },
        security_schemes: schemes(&settings, &mut origins),
        security_requirements: requirements(spec, &settings, &mut origins),
        default_input_modes: modes(&settings.default_input_modes(), "defaultInputModes", &mut origins),
        default_output_modes: modes(&settings.default_output_modes(), "defaultOutputModes", &mut origins),
        skills: skills::collect(manifest, &mut origins),
        icon_url: non_empty(&settings.icon_url),
        ..Default::default()
    };
    Generated { card, origins }
}

fn interfaces(
    spec: &Spec,
    settings: &Card,
    options: &GenerateOptions,
    origins: &mut Origins,
) -> Vec<AgentInterface> {
    if settings.supported_interfaces.as_ref().is_none_or(Vec::is_empty) {
        origins.note("/supportedInterfaces", "/spec/card");
        origins.note("/supportedInterfaces/0", "/spec/card");
        origins.note("/supportedInterfaces/0/protocolBinding", "/spec/card/preferredTransport");
    }
    let declared = spec.interfaces();
    let convert = |(index, interface): (usize, &adl_model::Interface)| {
        let url =
            options.url.as_ref().filter(|_| interface.url.is_empty() || interface.url == declared[0].url);
        let version = options.protocol_version.as_ref();
        for (given, member, option) in
            [(url, "url", "--url"), (version, "protocolVersion", "--protocol-version")]
        {
            if given.is_some() {
                origins.options.insert(format!("/supportedInterfaces/{index}/{member}"), option);
            }
        }
        AgentInterface {
            url: url.unwrap_or(&interface.url).clone(),
            protocol_binding: interface.protocol_binding.clone(),
            protocol_version: major_minor(version.unwrap_or(&interface.protocol_version)),
            ..Default::default()
        }
    };
    declared.iter().enumerate().map(convert).collect()
}

/// Text that is no version stays as it is, for the rules to report.
fn major_minor(version: &str) -> String {
    let numbers: Option<Vec<u32>> = version.split('.').map(|part| part.parse().ok()).collect();
    match numbers.as_deref() {
        _ if version.is_empty() => "1.0".to_owned(),
        Some([major]) => format!("{major}.0"),
        Some([major, minor] | [major, minor, _]) => format!("{major}.{minor}"),
        _ => version.to_owned(),
    }
}

fn modes(listed: &[&str], key: &str, origins: &mut Origins) -> Vec<String> {
    let mut modes = adl_source::Map::<()>::new();
    for (index, &mode) in listed.iter().enumerate() {
        let mode = if mode == "text" { "text/plain" } else { mode };
        if let (position, None) = modes.insert_full(mode.to_owned(), ()) {
            origins.note(format!("/{key}/{position}"), format!("/spec/card/{key}/{index}"));
        }
    }
    modes.into_keys().collect()
}

fn schemes(settings: &Card, origins: &mut Origins) -> Option<Map<SecurityScheme>> {
    let convert = |(name, declared): (&String, &adl_model::SecurityScheme)| {
        let description = non_empty(&declared.description);
        let mut scheme = SecurityScheme::default();
        let wrapper = match declared.kind {
            SecuritySchemeType::ApiKey => {
                scheme.api_key_security_scheme = Some(ApiKeySecurityScheme {
                    description,
                    location: declared.location.as_ref().map(ToString::to_string).unwrap_or_default(),
                    name: declared.name.clone().unwrap_or_default(),
                    extra: Map::new(),
                });
                "/apiKeySecurityScheme"
            }
            SecuritySchemeType::Http => {
                scheme.http_auth_security_scheme = Some(HttpAuthSecurityScheme {
                    description,
                    scheme: declared.scheme.clone().unwrap_or_default(),
                    bearer_format: non_empty(&declared.bearer_format),
                    extra: Map::new(),
                });
                "/httpAuthSecurityScheme"
            }
            SecuritySchemeType::MutualTls => {
                scheme.mtls_security_scheme =
                    Some(MutualTlsSecurityScheme { description, extra: Map::new() });
                "/mtlsSecurityScheme"
            }
            _ => "",
        };
        let place = Pointer::root().key("securitySchemes").key(name);
        origins.note(format!("{place}{wrapper}"), format!("/spec/card{place}"));
        origins.note(format!("{place}{wrapper}/location"), format!("/spec/card{place}/in"));
        (name.clone(), scheme)
    };
    let declared = settings.security_schemes.as_ref().filter(|schemes| !schemes.is_empty())?;
    Some(declared.iter().map(convert).collect())
}

fn requirements(spec: &Spec, settings: &Card, origins: &mut Origins) -> Option<Vec<SecurityRequirement>> {
    let key = if settings.security_requirements.is_some() { "securityRequirements" } else { "security" };
    origins.note("/securityRequirements", format!("/spec/card/{key}"));
    let mut requirements = Vec::new();
    for (index, declared) in spec.security_requirements().iter().enumerate() {
        origins.note(format!("/securityRequirements/{index}/schemes"), format!("/spec/card/{key}/{index}"));
        let mut schemes = Map::new();
        for (name, scopes) in declared {
            let step = Pointer::root().key(name);
            origins.note(
                format!("/securityRequirements/{index}/schemes{step}/list"),
                format!("/spec/card/{key}/{index}{step}"),
            );
            schemes.insert(name.clone(), StringList { list: Some(scopes.clone()), extra: Map::new() });
        }
        requirements.push(SecurityRequirement { schemes: Some(schemes), extra: Map::new() });
    }
    (!requirements.is_empty()).then_some(requirements)
}
