//! A remote server as a program, through `mcp-remote`.

use adl_source::Map;

use super::template::{Part, Template};
use crate::{Program, Remote};

/// The bridge expands `${NAME}` in a header from its environment. With `passes_variables`, the host
/// hands the manifest's variables on to it; otherwise each header gets a variable of its own, which
/// also keeps spaces and secrets out of the arguments.
pub(super) fn program<'a>(
    remote: &Remote<Template<'a>>,
    mode: &str,
    passes_variables: bool,
) -> Program<Template<'a>> {
    let word = |text: &str| Template::literal(text, remote.url.node);
    let mut args = vec![word("-y"), word("mcp-remote"), remote.url.clone(), word("--transport"), word(mode)];
    if matches!(remote.url.parts.first(), Some(Part::Text(start)) if start.to_ascii_lowercase().starts_with("http:"))
    {
        args.push(word("--allow-http"));
    }
    let mut env = Map::new();
    for (index, (name, value)) in remote.headers.iter().enumerate() {
        let mut header = format!("{name}:");
        let mut refer_to = |variable: String, value: Template<'a>| {
            let reference = format!("${{{variable}}}");
            env.insert(variable, value);
            reference
        };
        if passes_variables && value.parts.iter().any(|part| matches!(part, Part::Variable(_))) {
            for part in &value.parts {
                header += &match part {
                    Part::Text(text) => text.clone(),
                    Part::Variable(variable) => {
                        refer_to(variable.clone(), Template { parts: vec![part.clone()], node: value.node })
                    }
                };
            }
        } else {
            header += &refer_to(format!("MCP_REMOTE_HEADER_{}", index + 1), value.clone());
        }
        args.extend([word("--header"), word(&header)]);
    }
    Program { command: word("npx"), args, env }
}
