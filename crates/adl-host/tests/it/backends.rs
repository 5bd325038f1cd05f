//! What SQLite and PostgreSQL must do alike.

use std::time::{Duration, SystemTime};

use adl_host::{Agent, Credentials, ErrorKind, Filing, Phase, Query, Reply, Status, Store};

use crate::store::script;
use crate::{ECHO, Script, agent, definition, say};

/// An empty database, which any number of stores can open.
enum Place {
    File(tempfile::TempDir),
    Url(String),
}

impl Place {
    async fn postgres(schema: &str) -> Self {
        let url = std::env::var("ADL_TEST_POSTGRES").expect("ADL_TEST_POSTGRES names a database");
        let separator = if url.contains('?') { '&' } else { '?' };
        let place = Self::Url(format!("{url}{separator}options=-csearch_path%3D{schema}"));
        place.execute(&format!("DROP SCHEMA IF EXISTS {schema} CASCADE; CREATE SCHEMA {schema}")).await;
        place
    }

    async fn open(&self) -> Result<Store, adl_host::Error> {
        match self {
            Self::File(folder) => Store::sqlite(folder.path().join("runs.db")),
            Self::Url(url) => Store::postgres(url).await,
        }
    }

    async fn execute(&self, sql: &str) {
        match self {
            Self::File(folder) => {
                rusqlite::Connection::open(folder.path().join("runs.db"))
                    .unwrap()
                    .execute_batch(sql)
                    .unwrap();
            }
            Self::Url(url) => {
                let (client, connection) = tokio_postgres::connect(url, tokio_postgres::NoTls).await.unwrap();
                tokio::spawn(connection);
                client.batch_execute(sql).await.unwrap();
            }
        }
    }
}

macro_rules! on_both {
    ($($check:ident),* $(,)?) => {$(
        mod $check {
            #[tokio::test]
            async fn sqlite() {
                super::$check(super::Place::File(tempfile::tempdir().unwrap())).await;
            }

            #[tokio::test]
            #[ignore = "needs a PostgreSQL server in ADL_TEST_POSTGRES"]
            async fn postgres() {
                super::$check(super::Place::postgres(stringify!($check)).await).await;
            }
        }
    )*};
}

on_both!(
    of_two_that_resume_one_proceeds,
    a_run_is_cancelled_by_whoever_works_on_it,
    a_stalled_holder_writes_nothing,
    a_search_pages_through_one_principals_runs,
    pruning_spares_what_has_not_ended,
    awkward_text_comes_back_whole,
    newer_tables_are_refused,
);

async fn of_two_that_resume_one_proceeds(place: Place) {
    let script = script();
    let (first, second) = tokio::join!(place.open(), place.open());
    let [first, second] = [first, second].map(|store| script.host_on(store.unwrap()));
    let id = first.start(agent(ECHO)).await.unwrap().id;
    let mut record = second.store().load(&id).await.unwrap();
    record.agent.reply("approval-1", Reply::Approve).unwrap();
    let (one, other) = tokio::join!(first.resume(record.clone()), second.resume(record));
    let outcomes =
        [one, other].map(|outcome| outcome.map(|report| report.status).map_err(|error| error.kind()));
    assert!(
        outcomes.contains(&Ok(Status::Completed)) && outcomes.contains(&Err(ErrorKind::Busy)),
        "{outcomes:?}"
    );
    assert_eq!(script.results(), ["a"]);
}

async fn a_run_is_cancelled_by_whoever_works_on_it(place: Place) {
    let host = Script::new([]).host_on(place.open().await.unwrap()).model(|_| std::future::pending());
    let agent = agent("");
    let id = agent.id().to_owned();
    let cancelling = async {
        while host.store().list().await.unwrap().is_empty() {}
        assert_eq!(host.store().list().await.unwrap()[0].status, Status::Running);
        host.cancel(&id).await
    };
    let (ran, cancelled) = tokio::join!(host.start(agent), cancelling);
    assert_eq!([ran.unwrap().status, cancelled.unwrap().status], [Status::Cancelled; 2]);
}

async fn a_stalled_holder_writes_nothing(place: Place) {
    let stalled = Script::new([say("late")]).host_on(place.open().await.unwrap()).queue(true);
    let other = Script::new([say("in time")]).host_on(place.open().await.unwrap()).queue(true);
    let claim = stalled.create(agent(""), None).await.unwrap();
    let id = claim.id().to_owned();
    assert!(other.store().due(None, 10).await.unwrap().is_empty());

    place.execute("UPDATE adl_runs SET held_until = 1, due = 1").await;
    assert_eq!(other.store().due(Some("tides"), 10).await.unwrap(), [id.as_str()]);
    assert!(other.store().due(Some("another"), 10).await.unwrap().is_empty());
    other.claim_due(other.store().load(&id).await.unwrap()).await.unwrap().drive().await.unwrap();

    assert_eq!(claim.drive().await.unwrap_err().kind(), ErrorKind::Busy);
    assert_eq!(other.store().load(&id).await.unwrap().report().output, "in time");
    assert!(other.store().due(None, 10).await.unwrap().is_empty());
}

async fn a_search_pages_through_one_principals_runs(place: Place) {
    let host = Script::new([say("done")]).host_on(place.open().await.unwrap());
    for (id, principal, label) in [("a", "ann", "x"), ("b", "ann", "y"), ("c", "ann", "x"), ("d", "bob", "x")]
    {
        let mut credentials = Credentials::default();
        credentials.principal = Some(principal.to_owned());
        let agent = Agent::new(definition(""), "Go", None, credentials).unwrap().with_id(id).unwrap();
        host.create(agent, Some(Filing::new(label, ""))).await.unwrap().drive().await.unwrap();
    }
    let found = async |query: &Query| {
        let page = host.store().search(query).await.unwrap();
        (page.records.iter().map(|record| record.agent.id()).collect::<String>(), page.total, page.next)
    };
    let mut query = Query::new("tides", Some("ann"));
    query.limit = 2;
    let (ids, total, next) = found(&query).await;
    assert_eq!((&*ids, total), ("cb", 3));
    query.after = next;
    assert_eq!(found(&query).await, ("a".to_owned(), 3, None));
    (query.after, query.label) = (None, Some("x".to_owned()));
    assert_eq!(found(&query).await, ("ca".to_owned(), 2, None));
    query.phase = Some(Phase::Asking);
    assert_eq!(found(&query).await.1, 0);
    assert_eq!(found(&Query::new("tides", None)).await.1, 0);
}

async fn pruning_spares_what_has_not_ended(place: Place) {
    let host = script().host_on(place.open().await.unwrap());
    let paused = host.start(agent(ECHO)).await.unwrap().id;
    assert_eq!(host.start(agent("")).await.unwrap().status, Status::Completed);
    let hour = Duration::from_secs(3600);
    assert_eq!(host.store().prune(SystemTime::now() - hour).await.unwrap(), 0);
    assert_eq!(host.store().prune(SystemTime::now() + hour).await.unwrap(), 1);
    let left = host.store().list().await.unwrap();
    assert_eq!(left.iter().map(|run| &*run.id).collect::<Vec<_>>(), [paused]);
}

async fn awkward_text_comes_back_whole(place: Place) {
    let store = place.open().await.unwrap();
    let saved =
        Agent::new(definition(""), "a\0b'); DROP TABLE adl_runs; -- $1 🌊", None, Credentials::default())
            .unwrap();
    store.insert(&saved).await.unwrap();
    assert_eq!(store.insert(&saved).await.unwrap_err().kind(), ErrorKind::Exists);
    assert_eq!(place.open().await.unwrap().load(saved.id()).await.unwrap().agent.to_json(), saved.to_json());
    assert_eq!(store.load("' OR ''='\0").await.unwrap_err().kind(), ErrorKind::NotFound);
}

async fn newer_tables_are_refused(place: Place) {
    drop(place.open().await.unwrap());
    place.execute("UPDATE adl_version SET version = 99").await;
    let error = place.open().await.unwrap_err();
    assert!(error.to_string().contains("version 99, from a newer adl"), "{error}");
}
