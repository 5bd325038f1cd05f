//! The machine in a world of dice.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::*;
use crate::agent::history::{Request, Turn};
use crate::catalog::Offer;
use crate::{Credentials, Definition, PendingKind, Reply};

const GOAL: &str = "Fill the basket 🧺";

fn definition(compacts: bool, keep: u8) -> Definition {
    let mut definition = Definition::new("shopper");
    let strategy = if compacts { "compact" } else { "top-x" };
    definition.context = adl_source::read(format!(
        "{{strategy: {strategy}, keep: {keep}, pin: [{{tool: shop/*, pointer: /id}}]}}"
    ))
    .unwrap();
    definition.policy =
        adl_source::read("{allow: [shop/*], ask: [shop/pay], deny: [shop/steal], repeatable: [shop/look]}")
            .unwrap();
    definition.model.temperature = Some(0.1 + 0.2);
    definition
}

/// Takes one step for each die, and gives all the steps. `between` stands for saving and loading.
fn play(definition: &Definition, dice: &[u8], between: impl Fn(Agent) -> Agent) -> (Vec<Step>, Agent) {
    let offer = |name: &str| {
        Offer::new(
            Target { server: Some("shop".into()), name: name.into() },
            name.into(),
            String::new(),
            json!({}),
        )
    };
    let catalog = Catalog::new(definition, ["look", "add", "pay", "steal"].map(offer)).unwrap();
    let mut agent = Agent::new(definition.clone(), GOAL, None, Credentials::default()).unwrap();
    agent.id = "one".to_owned();
    let (mut steps, mut now) = (Vec::new(), 0);
    let (mut tasks, mut pins, mut sent, mut approved) =
        (HashSet::new(), HashSet::new(), HashSet::new(), HashSet::new());
    for (turn, &die) in dice.iter().enumerate() {
        let step = agent.next(&catalog, now);
        agent = between(agent);
        now += u64::from(die);
        let question = json!({"who": {"method": "elicitation/create", "params": {"message": "Who?", "requestedSchema": {}}}});
        let requests = question.as_object().cloned().filter(|_| die % 3 == 0).unwrap_or_default();
        let output = ToolOutput {
            text: json!({"id": format!("basket-{turn}."), "price": f64::from(die) / 7.0}).to_string(),
            ..ToolOutput::default()
        };
        match &step {
            Step::Think(request) => {
                check_request(request, tasks.len(), &pins);
                let call = |index: u8| Request {
                    id: "same".repeat(usize::from(die % 2)),
                    name: ["look", "add", "pay", "steal"][usize::from(die / 4 + index) % 4].to_owned(),
                    arguments: if die > 240 {
                        "{".to_owned()
                    } else {
                        format!(r#"{{"n": {turn}.{index}1}}"#)
                    },
                    extra: Map::new(),
                };
                let count = if tasks.is_empty() { die % 3 + 1 } else { die % 3 };
                let turn =
                    Turn { text: "hm".to_owned(), calls: (0..count).map(call).collect(), extra: Map::new() };
                agent.replied(Completion { turn, tokens: 10, is_cut: false }, &catalog);
            }
            Step::Summarize(_, replaced) => agent.summarized(
                Completion {
                    turn: Turn { text: "so far".to_owned(), ..Turn::default() },
                    ..Completion::default()
                },
                *replaced,
            ),
            Step::Call(call) => {
                let key = call.arguments.to_string();
                assert!(call.tool.name != "steal" && (call.tool.name != "pay" || approved.contains(&key)));
                assert!(sent.insert(key.clone()) || call.tool.name == "look", "{call:?} is repeated");
                assert!(call.request_state.as_ref().is_none_or(|state| *state == format!("\0{key}")));
                let outcome = match die % 7 {
                    0 => CallOutcome::Unknown,
                    1 | 2 => {
                        sent.remove(&key);
                        CallOutcome::InputRequired { requests, request_state: Some(format!("\0{key}")) }
                    }
                    3 => {
                        tasks.insert(key.clone());
                        CallOutcome::Task {
                            task_id: key,
                            state: TaskState::Working {
                                poll_interval_ms: Some(900),
                                message: None,
                                requests,
                            },
                        }
                    }
                    4 => CallOutcome::StaleState,
                    _ => {
                        pins.insert(format!("basket-{turn}."));
                        CallOutcome::Done(output)
                    }
                };
                agent.called(outcome, &catalog, now);
            }
            Step::Poll { item, task_id, responses, .. } => {
                assert!(tasks.contains(task_id));
                let state = match die % 5 {
                    _ if !responses.is_empty() => TaskState::Updated,
                    0 => TaskState::Ended(output),
                    1 => TaskState::Lost,
                    _ => TaskState::Working { poll_interval_ms: None, message: None, requests },
                };
                if matches!(state, TaskState::Ended(_) | TaskState::Lost) {
                    tasks.remove(task_id);
                }
                agent.polled(item, state, &catalog, now);
            }
            Step::Wait(until) => now = *until,
            Step::Pause => {
                let item = agent
                    .pending()
                    .into_iter()
                    .find(|item| item.kind != PendingKind::Task)
                    .expect("a pause has a cause");
                if die % 2 == 0 {
                    approved.insert(item.arguments.to_string());
                    sent.remove(&item.arguments.to_string());
                }
                agent.reply(&item.id, if die % 2 == 0 { Reply::Approve } else { Reply::Deny }).unwrap();
            }
            Step::End => assert!(tasks.is_empty() || agent.status() == Status::Stopped),
        }
        agent = between(agent);
        steps.push(step);
    }
    (steps, agent)
}

fn check_request(request: &Value, tasks: usize, pins: &HashSet<String>) {
    let messages = request["messages"].as_array().unwrap();
    let system = messages[0]["content"].as_str().unwrap();
    assert!(messages.iter().take(2).any(|message| message["content"] == GOAL));
    assert_eq!(system.matches("\n- task-").count(), tasks);
    assert!(pins.iter().all(|pin| system.contains(pin)));
    assert!(!request["tools"].to_string().contains("steal"));
    let mut open: Vec<&Value> = Vec::new();
    for message in messages {
        if message["role"] == "tool" {
            assert_eq!(open.remove(0), &message["tool_call_id"]);
        } else {
            assert!(open.is_empty());
            open.extend(message["tool_calls"].as_array().into_iter().flatten().map(|call| &call["id"]));
            assert_eq!(open.iter().collect::<HashSet<_>>().len(), open.len());
        }
    }
    assert!(open.is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn saving_and_loading_between_any_two_steps_changes_nothing(compacts: bool, keep in 1..8_u8, dice in prop::collection::vec(any::<u8>(), 60)) {
        let definition = definition(compacts, keep);
        let reloaded = play(&definition, &dice, |agent| Agent::from_json(agent.to_json()).unwrap());
        prop_assert_eq!(play(&definition, &dice, |agent| agent), reloaded);
    }
}
