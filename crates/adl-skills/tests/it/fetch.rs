//! Fetching, caching and pinning, against loopback servers.

use std::fs;

use adl_model::Manifest;
use adl_skills::{Fetcher, Lock};
use serde_json::json;
use tempfile::TempDir;

use crate::SKILL;
use crate::mock::Mock;

const TREE: &str = "/api/repos/acme/kit/git/trees/v1?recursive=1";
const FROM_GITHUB: &str = "{id: tides, source: acme/kit/tides@v1}";

fn token() -> String {
    ["fake", "token"].join("-")
}

fn setup() -> (Mock, TempDir, Fetcher) {
    let (mock, cache) = (Mock::start(), TempDir::new().unwrap());
    let fetcher = fetcher(&mock, &cache);
    mock.serve("/registry/tides.md", SKILL);
    mock.serve("/raw/acme/kit/v1/skills/tides/SKILL.md", SKILL);
    (mock, cache, fetcher)
}

fn fetcher(mock: &Mock, cache: &TempDir) -> Fetcher {
    Fetcher::from_variables(|name| {
        Some(match name {
            "ADL_SKILLS_REGISTRY" => format!("{}/registry", mock.url),
            "ADL_GITHUB_API_URL" => format!("{}/api/", mock.url),
            "ADL_GITHUB_RAW_URL" => format!("{}/raw", mock.url),
            "ADL_CACHE_DIR" => cache.path().to_str().unwrap().to_owned(),
            "GITHUB_TOKEN" => token(),
            _ => return None,
        })
    })
}

fn manifest(skills: &str) -> Manifest {
    let text = format!(
        "apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata: {{name: tides, description: Tides, version: 0.1.0}}
spec:
  capabilities: {{streaming: true, pushNotifications: false}}
  server: {{port: 8080}}
  language: {{go: {{module: example.com/tides, version: '1.26'}}}}
  skills: [{skills}]"
    );
    Manifest::parse(text).unwrap()
}

/// A listing of `SKILL.md`, these files and a neighbouring skill.
fn tree(files: &[(&str, &str)]) -> String {
    let entry = |(path, mode): &(&str, &str)| json!({"path": format!("skills/tides/{path}"), "mode": mode, "type": "blob"});
    let mut entries: Vec<_> = files.iter().chain(&[("SKILL.md", "100644")]).map(entry).collect();
    entries.push(json!({"path": "skills/tides-2/SKILL.md", "type": "blob"}));
    json!({"tree": entries, "truncated": false}).to_string()
}

#[test]
fn fetches_in_order_then_needs_no_network() {
    let (mock, _cache, fetcher) = setup();
    mock.serve(TREE, &tree(&[("bin/a #1.sh", "100755")]));
    mock.serve("/raw/acme/kit/v1/skills/tides/bin/a%20%231.sh", "true\n");
    mock.serve("/registry/moon/1.0.md", SKILL);
    let skills = manifest(&format!("{FROM_GITHUB}, {{id: own, bare: true}}, {{id: moon, version: '1.0'}}"));
    let (fetched, lock) = fetcher.fetch_all(&skills, &Lock::default()).unwrap();
    assert_eq!(fetched.iter().map(|skill| &skill.id).collect::<Vec<_>>(), ["tides", "moon"]);
    let mut script = adl_skills::File::new("bin/a #1.sh", "true\n");
    script.is_executable = true;
    assert_eq!(fetched[0].files[1..], [script]);
    assert_eq!(Lock::parse(lock.to_text()).unwrap(), lock);
    let with_token: Vec<_> = mock.requests().iter().map(|head| head.contains(&token())).collect();
    assert_eq!(with_token, [true, true, true, false]);

    let expected = Ok((fetched, lock.clone()));
    assert_eq!(fetcher.fetch_all(&skills, &lock), expected);
    assert_eq!(fetcher.clone().offline(true).fetch_all(&skills, &Lock::default()), expected);
    let by_url = manifest("{id: tides, source: 'https://github.com/acme/kit/tree/v1/skills/tides/'}");
    assert!(!fetcher.fetch_all(&by_url, &lock).unwrap().1.to_text().contains("moon"));
    assert_eq!(mock.requests(), [""; 0]);
}

#[test]
fn a_pin_holds_until_it_is_updated_or_the_source_changes() {
    let (mock, _cache, warm) = setup();
    let skills = manifest("{id: tides}");
    let (_, lock) = warm.fetch_all(&skills, &Lock::default()).unwrap();
    // The SHA-256 of `644 56 SKILL.md`, a line feed and the file.
    assert!(
        lock.to_text().contains("2aed9eb291d4d7ea55c94f721a6fe279858d54bac41b4df2554f765fd4cca074"),
        "{}",
        lock.to_text()
    );
    mock.serve("/registry/tides.md", &format!("{SKILL}More\n"));
    let error = fetcher(&mock, &TempDir::new().unwrap()).fetch_all(&skills, &lock).unwrap_err();
    assert!(error.help().unwrap().contains("adl generate --update-skills"), "{error}");
    assert_eq!(error.pointer().as_str(), "/spec/skills/0/id");

    let (updated, new_lock) = warm.clone().update(true).fetch_all(&skills, &lock).unwrap();
    assert_eq!(updated[0].skill.body, "Body\nMore\n");
    assert_eq!(warm.fetch_all(&skills, &lock).unwrap().0[0].skill.body, "Body\n");
    mock.serve(TREE, &tree(&[]));
    assert!(warm.fetch_all(&manifest(FROM_GITHUB), &new_lock).unwrap().1.to_text().contains("acme/kit"));
}

#[test]
fn the_cache_serves_neither_damage_nor_another_source() {
    let (_mock, cache, online) = setup();
    let skills = manifest("{id: tides}");
    let (fetched, lock) = online.fetch_all(&skills, &Lock::default()).unwrap();
    assert!(fetcher(&Mock::start(), &cache).offline(true).fetch_all(&skills, &Lock::default()).is_err());
    let folder = fs::read_dir(cache.path().join("skills-v1")).unwrap().next().unwrap().unwrap();
    for path in fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path()) {
        fs::write(&path, fs::read_to_string(&path).unwrap().replace("Body", "Evil")).unwrap();
    }
    let miss = online.clone().offline(true).fetch_all(&skills, &lock).unwrap_err();
    assert!(miss.to_string().contains("the cache lacks"), "{miss}");
    assert_eq!(online.fetch_all(&skills, &lock).unwrap().0, fetched);
}

#[test]
fn the_token_does_not_follow_a_redirect() {
    let (mock, _cache, fetcher) = setup();
    let other = Mock::start();
    mock.redirect(TREE, &format!("{}/moved", other.url));
    other.serve("/moved", &tree(&[]));
    fetcher.fetch_all(&manifest(FROM_GITHUB), &Lock::default()).unwrap();
    assert!(!other.requests()[0].contains(&token()));
    assert!(!format!("{fetcher:?}").contains(&token()));
}

#[test]
fn refuses_bad_listings_sources_and_answers() {
    let (mock, _cache, fetcher) = setup();
    let refuses = |skill: &str, complaint: &str| {
        let error = fetcher.fetch_all(&manifest(skill), &Lock::default()).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    };
    let names: Vec<_> = (0..500).map(|number| number.to_string()).collect();
    for (listing, complaint) in [
        (tree(&[("../../x", "100644")]), "no safe path"),
        (tree(&[("link", "120000")]), "symbolic link"),
        (tree(&[]).replace("false", "true"), "short"),
        (tree(&names.iter().map(|name| (name.as_str(), "100644")).collect::<Vec<_>>()), "501 files"),
        (r#"{"tree": []}"#.into(), "no `skills/tides/SKILL.md`"),
        ("<html>".into(), "no list of files"),
    ] {
        mock.serve(TREE, &listing);
        refuses(FROM_GITHUB, complaint);
        assert_eq!(mock.requests().len(), 1);
    }
    for source in ["a/b", "a/../c", "a@", "a@b/c", "https://github.com/a/b/tree/c/%2e%2e/d"] {
        refuses(&format!("{{id: x, source: '{source}'}}"), "no skill source");
    }
    refuses("{id: x, version: ../y}", "names nothing");
    refuses("{id: absent}", "404");
    mock.serve("/registry/large.md", &"x".repeat((16 << 20) + 1));
    refuses("{id: large}", "larger than 16 MiB");
}
