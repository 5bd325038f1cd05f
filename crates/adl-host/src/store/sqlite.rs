//! SQLite, on a thread of its own. Statements that arrive together share one sync of the disk.

use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, io, thread};

use rusqlite::types::ValueRef;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};
use tokio::sync::oneshot;

use super::sql::{Cell, MIGRATIONS, Row, check_version, migration_from};
use crate::{Error, ErrorKind};

const LARGEST_BATCH: usize = 256;
const LONGEST_WAIT: Duration = Duration::from_secs(20);

struct Job {
    sql: &'static str,
    parameters: Vec<Cell>,
    answer: oneshot::Sender<Result<Vec<Row>, Error>>,
}

pub(super) struct Sqlite {
    jobs: Option<mpsc::Sender<Job>>,
    thread: Option<thread::JoinHandle<()>>,
}

fn failed(error: impl std::fmt::Display) -> Error {
    ErrorKind::Store.because(error)
}

impl Sqlite {
    /// In memory without a path.
    pub(super) fn open(path: Option<&Path>) -> Result<Self, Error> {
        let mut connection = match path {
            Some(path) => {
                create_private(path).map_err(failed).and_then(|()| Connection::open(path).map_err(failed))?
            }
            None => Connection::open_in_memory().map_err(failed)?,
        };
        connection.busy_timeout(LONGEST_WAIT).map_err(failed)?;
        // Before anything is written, so that a newer or foreign file stays as it is.
        let version = check_version(version(&connection).map_err(failed)?)?;
        use_write_ahead_log(&connection).map_err(failed)?;
        if version < MIGRATIONS.len() {
            migrate(&mut connection).map_err(failed)?;
        }
        let (jobs, queue) = mpsc::channel::<Job>();
        let thread = thread::Builder::new().name("adl-sqlite".to_owned()).spawn(move || {
            while let Ok(first) = queue.recv() {
                serve(
                    &mut connection,
                    [first].into_iter().chain(queue.try_iter().take(LARGEST_BATCH)).collect(),
                );
            }
        });
        Ok(Self { jobs: Some(jobs), thread: Some(thread.map_err(failed)?) })
    }

    pub(super) async fn query(&self, sql: &'static str, parameters: Vec<Cell>) -> Result<Vec<Row>, Error> {
        let (answer, answered) = oneshot::channel();
        self.jobs.as_ref().and_then(|jobs| jobs.send(Job { sql, parameters, answer }).ok());
        answered.await.map_err(|_| failed("the store's thread has ended"))?
    }
}

impl Drop for Sqlite {
    /// Closing folds the log into the file, which can then be copied alone.
    fn drop(&mut self) {
        self.jobs = None;
        let _ = self.thread.take().map(thread::JoinHandle::join);
    }
}

pub(super) fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

fn create_private(path: &Path) -> io::Result<()> {
    // Opening and closing a file that this process has locked would drop SQLite's locks on it.
    if path.exists() {
        return Ok(());
    }
    path.parent().map(create_private_folder).transpose()?;
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path).map(drop)
}

fn version(connection: &Connection) -> rusqlite::Result<i64> {
    let table = connection
        .query_row("SELECT 1 FROM sqlite_master WHERE name = 'adl_version'", [], |_| Ok(()))
        .optional()?;
    table.map_or(Ok(0), |()| connection.query_row("SELECT version FROM adl_version", [], |row| row.get(0)))
}

fn use_write_ahead_log(connection: &Connection) -> rusqlite::Result<()> {
    let started = std::time::Instant::now();
    // This one statement does not wait for another process by itself.
    while let Err(error) = connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL") {
        if error.sqlite_error_code() != Some(rusqlite::ErrorCode::DatabaseBusy)
            || started.elapsed() > LONGEST_WAIT
        {
            return Err(error);
        }
        thread::sleep(Duration::from_millis(10));
    }
    Ok(())
}

fn migrate(connection: &mut Connection) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have been first.
    let done = usize::try_from(version(&transaction)?).unwrap_or_default();
    transaction.execute_batch(&migration_from(done))?;
    transaction.commit()
}

fn serve(connection: &mut Connection, jobs: Vec<Job>) {
    let writes = jobs.iter().any(|job| !job.sql.starts_with("SELECT"));
    let mut run_all = || {
        let transaction = connection.transaction_with_behavior(if writes {
            TransactionBehavior::Immediate
        } else {
            TransactionBehavior::Deferred
        })?;
        let results = jobs.iter().map(|job| run(&transaction, job)).collect::<rusqlite::Result<Vec<_>>>()?;
        transaction.commit().map(|()| results)
    };
    match run_all() {
        Ok(results) => jobs.into_iter().zip(results).for_each(|(job, rows)| drop(job.answer.send(Ok(rows)))),
        Err(error) => jobs
            .into_iter()
            .for_each(|job| drop(job.answer.send(Err(failed(format!("the store failed: {error}")))))),
    }
}

fn run(connection: &Connection, job: &Job) -> rusqlite::Result<Vec<Row>> {
    let mut statement = connection.prepare_cached(&job.sql.replace('$', "?"))?;
    for (index, cell) in job.parameters.iter().enumerate() {
        match cell {
            Cell::Number(number) => statement.raw_bind_parameter(index + 1, number)?,
            Cell::Text(text) => statement.raw_bind_parameter(index + 1, text)?,
        }
    }
    let columns = statement.column_count();
    let cell = |value: ValueRef<'_>| match value {
        ValueRef::Integer(number) => Cell::Number(Some(number)),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => {
            Cell::Text(Some(String::from_utf8_lossy(bytes).into_owned()))
        }
        ValueRef::Null | ValueRef::Real(_) => Cell::Text(None),
    };
    let rows = statement.raw_query().mapped(|row| {
        (0..columns).map(|column| row.get_ref(column).map(cell)).collect::<Result<_, _>>().map(Row)
    });
    rows.collect()
}
