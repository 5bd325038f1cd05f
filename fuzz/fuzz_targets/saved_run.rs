//! A saved run that loads can be shown, replied to and saved again.

#![no_main]

use adl_host::{Agent, Reply};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut agent) = Agent::from_json(bytes) else { return };
    check_saving(&agent);
    let _ = agent.definition().commands();
    let form = adl_source::read(r#"{"berth": 4}"#).unwrap();
    let replies = [Reply::Approve, Reply::Deny, Reply::Answer(form)];
    for item in agent.pending().iter().take(8) {
        for reply in &replies {
            let mut replied = agent.clone();
            match replied.reply(&item.id, reply.clone()) {
                Ok(()) => check_saving(&replied),
                Err(_) => assert_eq!(replied, agent, "a refused reply changed the run"),
            }
        }
    }
    if agent.reopen() {
        check_saving(&agent);
    }
});

fn check_saving(agent: &Agent) {
    let loaded = Agent::from_json(agent.to_json()).expect("we saved it");
    assert_eq!(&loaded, agent);
    assert_eq!(loaded.report(), agent.report());
}
