//! Old schemes, requirements and `authentication` into their v1.0 shapes.

use adl_diagnostics::Pointer;
use adl_diagnostics::wording::{all_of, code};
use adl_source::{Map, Value};

use super::{Note, Work, note, put};
use crate::legacy::security::{alternatives, requirement, scopes_by_scheme, split_flows, upgrade_scheme};
use crate::legacy::{authentication, object};

const OAUTH: &str = "oauth2SecurityScheme";

/// For each scheme that had several flows, the names of the further schemes that it became.
type Splits = Map<Vec<String>>;

pub(super) fn migrate(work: &mut Work<'_>) {
    let splits = schemes(work);
    requirements(&mut work.card, "", &splits, &mut work.changes);
    if let Some(Value::Array(skills)) = work.card.get_mut("skills") {
        for (index, skill) in skills.iter_mut().enumerate() {
            if let Value::Object(skill) = skill {
                requirements(skill, &format!("/skills/{index}"), &splits, &mut work.changes);
            }
        }
    }
    first_generation(work);
}

fn schemes(work: &mut Work<'_>) -> Splits {
    let mut splits = Splits::new();
    let Some(Value::Object(schemes)) = work.card.get_mut("securitySchemes") else { return splits };
    let old = std::mem::take(schemes);
    for (name, scheme) in &old {
        let at = Pointer::root().key("securitySchemes").key(name);
        let mut scheme = scheme.clone();
        if let Some((wrapper, content)) = upgrade_scheme(&scheme) {
            let in_both_forms = scheme.get(wrapper).cloned();
            work.changes.push(note(at.as_str(), format!("written as `{wrapper}`, without `type`")));
            let flows_agree = |new: &Value| split_flows(&content).len() <= split_flows(new).len();
            scheme = object([(wrapper, in_both_forms.filter(flows_agree).unwrap_or(content))]);
        }
        let mut flows = scheme
            .get(OAUTH)
            .map(split_flows)
            .filter(|flows| flows.len() > 1)
            .unwrap_or_default()
            .into_iter();
        schemes.insert(name.clone(), flows.next().map_or(scheme, |(_, content)| object([(OAUTH, content)])));
        for (flow, content) in flows {
            let mut further = format!("{name}-{flow}");
            while old.contains_key(&further) || schemes.contains_key(&further) {
                further.push('_');
            }
            work.changes.push(note(
                at.as_str(),
                format!(
                    "its `{flow}` flow became the scheme {}, since v1.0 takes one flow each",
                    code(&further)
                ),
            ));
            schemes.insert(further.clone(), object([(OAUTH, content)]));
            splits.entry(name.clone()).or_default().push(further);
        }
    }
    splits
}

/// Of the card, or of one skill.
fn requirements(owner: &mut Map, at: &str, splits: &Splits, changes: &mut Vec<Note>) {
    if let Some(old) = owner.get("security").and_then(alternatives) {
        let current = owner
            .get("securityRequirements")
            .filter(|current| current.as_array().is_none_or(|listed| !listed.is_empty()));
        let message = match current {
            Some(current) if alternatives(current).as_ref() != Some(&old) => {
                "overruled by `securityRequirements`, which differs"
            }
            _ => "moved to `securityRequirements`",
        };
        if current.is_none() {
            put(
                owner,
                "securityRequirements",
                Value::Array(old.iter().map(requirement).collect()),
                &["security"],
            );
        }
        owner.shift_remove("security");
        changes.push(note(&format!("{at}/security"), message));
    }
    let Some(Value::Array(listed)) = owner.get_mut("securityRequirements") else { return };
    for (index, entry) in std::mem::take(listed).into_iter().enumerate() {
        let Some(scopes) = scopes_by_scheme(&entry) else {
            listed.push(entry);
            continue;
        };
        let has_own_shape = scopes.is_empty()
            || entry
                .get("schemes")
                .and_then(Value::as_object)
                .is_some_and(|all| all.values().all(|own| own.as_object().is_some()));
        if !has_own_shape {
            changes.push(note(
                &format!("{at}/securityRequirements/{index}"),
                "rewritten in the shape that v1.0 defines",
            ));
        }
        listed.push(if has_own_shape { entry } else { requirement(&scopes) });
        listed.extend(with_further_flows(scopes, splits).iter().skip(1).map(requirement));
    }
}

/// The requirement itself, then once for each other choice of flows.
fn with_further_flows(scopes: Map<Vec<Value>>, splits: &Splits) -> Vec<Map<Vec<Value>>> {
    const MOST_ALTERNATIVES: usize = 1024;
    let mut choices = vec![scopes.clone()];
    for (name, further) in scopes.keys().filter_map(|name| Some((name, splits.get(name)?))) {
        let renamed = |choice: &Map<Vec<Value>>, new: &String| {
            choice
                .iter()
                .map(|(key, list)| (if key == name { new } else { key }.clone(), list.clone()))
                .collect()
        };
        let more: Vec<_> =
            further.iter().flat_map(|new| choices.iter().map(|choice| renamed(choice, new))).collect();
        choices.extend(more);
        choices.truncate(MOST_ALTERNATIVES);
    }
    choices
}

fn first_generation(work: &mut Work<'_>) {
    let Some(old) = work.card.get("authentication") else { return };
    let translation = authentication::translate(old);
    let declared =
        work.card.get("securitySchemes").and_then(Value::as_object).filter(|declared| !declared.is_empty());
    let is_translated = declared.map(|declared| {
        translation.schemes.iter().all(|(name, scheme)| {
            scheme.as_object().into_iter().flatten().all(|(wrapper, content)| {
                declared.get(name).and_then(|own| own.get(wrapper)) == Some(content)
            })
        })
    });
    if is_translated.is_none() && !translation.schemes.is_empty() {
        let each_alone =
            translation.schemes.keys().map(|name| requirement(&[(name.clone(), Vec::new())].into()));
        let choices = each_alone.chain(translation.is_optional.then(|| Map::new().into())).collect();
        put(&mut work.card, "securitySchemes", translation.schemes.into(), &["authentication"]);
        if !work.card.contains_key("securityRequirements") {
            put(&mut work.card, "securityRequirements", Value::Array(choices), &["authentication"]);
        }
    }
    // Dropping what wasn't carried over would make the agent look public.
    if !translation.lacking.is_empty() {
        let message = format!(
            "the card lacks the details of {}: describe it under `securitySchemes` and `securityRequirements`, then remove this",
            all_of(&translation.lacking)
        );
        work.todo.push(note("/authentication", message));
    } else if is_translated == Some(false) {
        work.todo.push(note("/authentication", "check that `securitySchemes` covers this, then remove it"));
    } else {
        work.retire("authentication", "replaced by `securitySchemes` and `securityRequirements`, or by their absence for a public agent");
    }
}
