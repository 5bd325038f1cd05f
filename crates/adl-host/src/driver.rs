//! The loop's I/O: save, act, and give the result back to the machine.

use std::pin::pin;
use std::time::{Duration, Instant};

use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use serde_json::Value;
use tokio::time::{sleep, timeout};

use crate::catalog::Catalog;
use crate::machine::{CallOutcome, Completion, Invocation, Step, TaskState, ToolOutput};
use crate::model::reply;
use crate::setup::{Model, Setup, link_of};
use crate::store::Lease;
use crate::{Agent, Error, Host, Progress, Report, Status, ToolCall, now};

/// A call that is under way may still return a task, which is to be cancelled too.
const CANCEL_GRACE: Duration = Duration::from_secs(2);

#[derive(Clone)]
enum Signal {
    Interrupt(Duration),
    Cancel,
    Lost(Error),
}

struct Driver<'a> {
    host: &'a Host,
    setup: &'a Setup,
    agent: Agent,
    lease: Lease,
    signal: Shared<BoxFuture<'static, Signal>>,
    /// Working time counts from here.
    clock: Instant,
}

/// A run that this process alone may change. One that is dropped is free again when its lease ends.
#[must_use]
#[doc(hidden)]
pub struct Claim {
    pub(crate) host: Host,
    pub(crate) setup: Setup,
    pub(crate) agent: Agent,
    pub(crate) lease: Lease,
}

impl std::fmt::Debug for Claim {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Claim").field("id", &self.id()).finish_non_exhaustive()
    }
}

impl Claim {
    /// The run's id.
    pub fn id(&self) -> &str {
        self.agent.id()
    }

    /// Drives the run until it ends or pauses.
    ///
    /// # Errors
    /// If the store fails, or another process has taken the run while this one was stalled.
    pub async fn drive(self) -> Result<Report, Error> {
        drive(&self.host, &self.setup, self.agent, self.lease).await
    }

    /// Leaves the run to another process.
    ///
    /// # Errors
    /// As for [`drive`](Self::drive).
    pub async fn release(self) -> Result<(), Error> {
        self.lease.release(&self.agent, false).await
    }
}

async fn drive(host: &Host, setup: &Setup, agent: Agent, lease: Lease) -> Result<Report, Error> {
    setup.warnings.iter().for_each(|warning| host.tell(&agent, Progress::Warning(warning)));
    let mut interrupt = host.shared.interrupt.subscribe();
    // The lease is renewed in a task of its own, so also while a call finishes or a save waits.
    let (keeper, kept) = lease.keep().remote_handle();
    tokio::spawn(keeper);
    let kept = kept.shared();
    let _renewing = kept.clone();
    let signal = async move {
        tokio::select! {
            biased;
            Ok(grace) = interrupt.wait_for(Option::is_some) => Signal::Interrupt(grace.unwrap_or_default()),
            kept = kept => kept.map_or_else(Signal::Lost, |()| Signal::Cancel),
        }
    };
    let mut driver =
        Driver { host, setup, agent, lease, signal: signal.boxed().shared(), clock: Instant::now() };
    match driver.run().await {
        Ok(()) | Err(Signal::Interrupt(_)) => {}
        Err(Signal::Cancel) => host.cancel_held(&mut driver.agent, true).await,
        Err(Signal::Lost(error)) => return Err(error),
    }
    driver.charge_time();
    driver.lease.release(&driver.agent, host.detaches).await?;
    Ok(driver.agent.report())
}

impl Driver<'_> {
    async fn run(&mut self) -> Result<(), Signal> {
        let Some(mut catalog) = self.catalog().await? else { return Ok(()) };
        let mut was_waiting = false;
        loop {
            if let Some(signal) =
                self.signal.clone().now_or_never().or(self.lease.is_cancelled.then_some(Signal::Cancel))
            {
                return Err(signal);
            }
            let step = self.agent.next(&catalog, now());
            if matches!(step, Step::Pause | Step::End) || matches!(step, Step::Wait(_)) && self.host.detaches
            {
                return Ok(());
            }
            self.save().await?;
            if self.lease.is_cancelled {
                return Err(Signal::Cancel);
            }
            match step {
                Step::Wait(_) if !std::mem::replace(&mut was_waiting, true) => self.tell(Progress::Waiting),
                Step::Wait(_) | Step::Poll { .. } => {}
                _ => was_waiting = false,
            }
            self.take(step, &catalog).await?;
            self.charge_time();
            if self.setup.links.iter().any(|link| link.is_list_old()) && self.agent.goal.outcome.is_none() {
                self.save().await?;
                catalog = self.catalog().await?.unwrap_or(catalog);
            }
        }
    }

    /// `None` if the run has failed.
    async fn catalog(&mut self) -> Result<Option<Catalog>, Signal> {
        let catalog =
            self.unless_signalled(self.setup.catalog(&self.agent.definition, &self.on_retry())).await?;
        Ok(catalog.map_err(|cause| self.fail(&cause)).ok())
    }

    async fn take(&mut self, step: Step, catalog: &Catalog) -> Result<(), Signal> {
        match step {
            Step::Think(request) => {
                self.tell(Progress::Thinking);
                if let Some(completion) = self.ask_model(request).await? {
                    if completion.is_cut {
                        self.tell(Progress::Warning("the model's reply was cut at its token limit"));
                    }
                    if !completion.turn.calls.is_empty() && !completion.turn.text.trim().is_empty() {
                        self.tell(Progress::Remark(completion.turn.text.trim()));
                    }
                    self.agent.replied(completion, catalog);
                }
            }
            Step::Summarize(request, replaced) => {
                self.tell(Progress::Compacting);
                if let Some(completion) = self.ask_model(request).await? {
                    self.agent.summarized(completion, replaced);
                }
            }
            Step::Call(invocation) => {
                let outcome = self.call(&invocation).await?;
                self.agent.called(outcome, catalog, now());
            }
            Step::Poll { item, tool, task_id, responses } => {
                let state = match link_of(&self.setup.links, &tool) {
                    Some(link) => {
                        self.unless_signalled(link.poll(&task_id, &responses, &self.on_retry())).await?
                    }
                    None => Ok(TaskState::Lost),
                };
                match state {
                    Ok(state) => self.agent.polled(&item, self.hidden_state(state), catalog, now()),
                    Err(cause) => self.fail(&cause),
                }
            }
            Step::Wait(until) => {
                self.charge_time();
                let waited =
                    self.unless_signalled(sleep(Duration::from_millis(until.saturating_sub(now())))).await;
                self.clock = Instant::now();
                waited?;
            }
            Step::Pause | Step::End => {}
        }
        Ok(())
    }

    /// `None` if the run has failed, or its time is up.
    async fn ask_model(&mut self, request: Value) -> Result<Option<Completion>, Signal> {
        let asking = async {
            let mut answer = match &self.setup.model {
                Model::Function(function) => function(request.clone()).await?,
                Model::Endpoint(endpoint) => endpoint.complete(request.clone(), self.on_retry()).await?,
            };
            self.setup.variables.hide_in(&mut answer);
            reply::read(&answer, &request)
        };
        match self.unless_signalled(timeout(self.agent.time_left(), asking)).await? {
            Ok(completion) => Ok(completion.map_err(|cause| self.fail(&cause)).ok()),
            Err(_) => Ok(None),
        }
    }

    /// A signal leaves the call a moment to finish, and is acted on at the next step.
    async fn call(&self, invocation: &Invocation) -> Result<CallOutcome, Signal> {
        let (tool, started) = (&*invocation.tool.to_string(), Instant::now());
        self.tell(Progress::Calling { tool, arguments: &invocation.arguments });
        let mut calling = pin!(async {
            match (link_of(&self.setup.links, &invocation.tool), self.setup.tools.get(&invocation.tool.name))
            {
                (Some(link), _) => link.call(invocation, &self.on_retry()).await,
                (None, Some(bound)) => {
                    let principal = self.agent.credentials.principal.clone();
                    let call = ToolCall {
                        arguments: invocation.arguments.clone(),
                        principal,
                        run: self.agent.id.clone(),
                    };
                    CallOutcome::Done(bound.call(call, &self.setup.workplace).await)
                }
                (None, None) => CallOutcome::Done(ToolOutput::error("this tool is no longer offered")),
            }
        });
        let outcome = match self.unless_signalled(&mut calling).await {
            Ok(outcome) => outcome,
            Err(signal @ Signal::Interrupt(grace)) => timeout(grace, calling).await.map_err(|_| signal)?,
            Err(Signal::Cancel) => timeout(CANCEL_GRACE, calling).await.map_err(|_| Signal::Cancel)?,
            Err(lost) => return Err(lost),
        };
        let is_error = !matches!(
            outcome,
            CallOutcome::Done(ToolOutput { is_error: false, .. })
                | CallOutcome::InputRequired { .. }
                | CallOutcome::Task { .. }
        );
        self.tell(Progress::Called { tool, time: started.elapsed(), is_error });
        Ok(match outcome {
            CallOutcome::Done(output) => CallOutcome::Done(self.hidden(output)),
            CallOutcome::NotSent(cause) => CallOutcome::NotSent(self.setup.variables.hide(&cause)),
            CallOutcome::Task { task_id, state } => {
                CallOutcome::Task { task_id, state: self.hidden_state(state) }
            }
            CallOutcome::InputRequired { mut requests, request_state } => {
                requests.values_mut().for_each(|request| self.setup.variables.hide_in(request));
                CallOutcome::InputRequired { requests, request_state }
            }
            other => other,
        })
    }

    fn hidden(&self, mut output: ToolOutput) -> ToolOutput {
        output.structured.iter_mut().for_each(|data| self.setup.variables.hide_in(data));
        ToolOutput { text: self.setup.variables.hide(&output.text), ..output }
    }

    fn hidden_state(&self, state: TaskState) -> TaskState {
        match state {
            TaskState::Ended(output) => TaskState::Ended(self.hidden(output)),
            TaskState::Working { poll_interval_ms, message, mut requests } => {
                requests.values_mut().for_each(|request| self.setup.variables.hide_in(request));
                TaskState::Working {
                    poll_interval_ms,
                    message: message.map(|text| self.setup.variables.hide(&text)),
                    requests,
                }
            }
            other => other,
        }
    }

    async fn unless_signalled<T>(&self, work: impl Future<Output = T>) -> Result<T, Signal> {
        tokio::select! {
            biased;
            done = work => Ok(done),
            signal = self.signal.clone() => Err(signal),
        }
    }

    async fn save(&mut self) -> Result<(), Signal> {
        self.lease.save(&self.agent).await.map_err(Signal::Lost)
    }

    /// Whole milliseconds are charged, and the rest stays on the clock.
    fn charge_time(&mut self) {
        let elapsed = Duration::from_millis(self.clock.elapsed().as_millis() as u64);
        self.clock += elapsed;
        self.agent.charge_time(elapsed);
    }

    fn fail(&mut self, cause: &str) {
        self.agent.halt(Status::Failed, self.setup.variables.hide(cause));
    }

    fn tell(&self, progress: Progress<'_>) {
        self.host.tell(&self.agent, progress);
    }

    fn on_retry(&self) -> impl Fn(&str, Duration) + Sync {
        |cause, wait| {
            self.tell(Progress::Warning(&format!(
                "{}; trying again in {wait:.1?}",
                self.setup.variables.hide(cause)
            )))
        }
    }
}
