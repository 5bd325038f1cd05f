//! The listener, its routes, and what every request passes first.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use adl_diagnostics::wording::code;
use adl_host::{Definition, Host};
use adl_model::{AuthzMode, Manifest};
use adl_validate::Valid;
use axum::body::{Body, Bytes};
use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header, request::Parts};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde_json::json;
use tokio::net::TcpListener;
use tokio::time::timeout;

use crate::a2a::{self, Card};
use crate::access::{Gate, Origins, Rates, Refusal};
use crate::tasks::{Principal, Tasks};
use crate::{Error, ServeOptions, Worker, mcp};

const LONGEST_UPLOAD: Duration = Duration::from_secs(30);
const CARD_PATHS: [&str; 2] = ["/.well-known/agent-card.json", "/.well-known/agent.json"];

/// One agent, listening. It is its own [`Worker`] too.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    service: Arc<Service>,
}

pub(crate) struct Service {
    pub(crate) tasks: Tasks,
    pub(crate) card: Card,
    gate: Gate,
    origins: Origins,
    rates: Rates,
    max_body_bytes: usize,
    offers_mcp: bool,
}

/// A request that has been admitted and read.
pub(crate) struct Call {
    pub(crate) service: Arc<Service>,
    pub(crate) principal: Principal,
    pub(crate) head: Parts,
    pub(crate) body: Bytes,
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Server").field("address", &self.address).finish_non_exhaustive()
    }
}

impl Server {
    /// Checks the set-up and opens the port. The card comes from `manifest`, and runs follow `definition`.
    ///
    /// # Errors
    /// If the manifest declares a protection that can't be enforced, if anyone beyond this machine could
    /// call unasked, or if a run could not start.
    pub async fn bind(
        manifest: &Valid<Manifest>,
        mut definition: Definition,
        host: Host,
        options: ServeOptions,
    ) -> Result<Self, Error> {
        let gate = Gate::new(&manifest.spec, &options)?;
        if !options.address.ip().to_canonical().is_loopback()
            && gate.admits_anyone()
            && !options.allow_unauthenticated
        {
            return Err(Error::new(format!(
                "anyone who can reach {} could run this agent; turn on `server.auth`, require a security scheme, or add --allow-unauthenticated",
                options.address.ip()
            )));
        }
        match manifest.spec.server.authz.as_ref().filter(|authz| authz.enabled()).map(|authz| authz.mode()) {
            None | Some(AuthzMode::AllowAll) => {}
            Some(AuthzMode::DenyAll) => definition.policy.deny = Some(vec!["*".to_owned()]),
            Some(_) => {
                return Err(Error::new(
                    "`authz.mode: custom` is code in a generated project, and can't be enforced here; say the same in `x-host.policy`",
                ));
            }
        }
        let definition = Arc::new(definition);
        // With a list, each caller may bring credentials that nobody else has.
        let principals: Vec<_> = if options.callers.0.is_empty() {
            vec![None]
        } else {
            options.callers.0.keys().map(|name| Some(&**name)).collect()
        };
        let mut own_tools = Vec::new();
        for principal in principals {
            let whose = principal.map(|name| format!("the caller {}: ", code(name))).unwrap_or_default();
            let checked = host.check(&definition, &options.callers.credentials(principal));
            own_tools = checked.map_err(|error| Error::new(format!("{whose}{error}")))?;
        }
        let origins = Origins::new(&options)?;
        let listener = TcpListener::bind(options.address)
            .await
            .and_then(|listener| Ok((listener.local_addr()?, listener)));
        let (address, listener) =
            listener.map_err(|error| Error::new(format!("cannot listen on {}: {error}", options.address)))?;
        let worker = Worker::for_manifest(host, Some(manifest), &options).await?;
        let service = Service {
            card: Card::new(manifest, &own_tools, &gate),
            tasks: Tasks { worker, definition, callers: options.callers },
            gate,
            origins,
            rates: Rates::new(options.max_rate),
            max_body_bytes: options.max_body_bytes,
            offers_mcp: options.mcp,
        };
        Ok(Self { listener, address, service: Arc::new(service) })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `stop` ends, and then drains as a [`Worker`] does, while it still answers for its tasks.
    ///
    /// # Errors
    /// If the listener fails.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<(), Error> {
        let (worker, name) = (self.service.tasks.worker.clone(), self.service.tasks.definition.name.clone());
        worker.observer().log.write(
            "info",
            "listening",
            json!({"agent": name, "url": format!("http://{}", self.address), "authentication": !self.service.gate.admits_anyone()}),
        );
        let routes = Router::new()
            .fallback(answer)
            .with_state(self.service)
            .into_make_service_with_connect_info::<SocketAddr>();
        let (drained, has_drained) = tokio::sync::oneshot::channel::<()>();
        let listener = self.listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        let mut serving = tokio::spawn(
            axum::serve(listener, routes)
                .with_graceful_shutdown(async { drop(has_drained.await) })
                .into_future(),
        );
        worker.work(Some(&name), stop).await;
        drop(drained);
        let ended = timeout(Duration::from_secs(2), &mut serving).await;
        serving.abort();
        ended.ok().and_then(Result::ok).unwrap_or(Ok(())).map_err(Error::new)
    }
}

fn is_card(path: &str) -> bool {
    CARD_PATHS.contains(&path.trim_end_matches('/'))
}

async fn answer(
    State(service): State<Arc<Service>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
) -> Response {
    let origin = if is_card(request.uri().path()) {
        Some(HeaderValue::from_static("*"))
    } else {
        request
            .headers()
            .get(header::ORIGIN)
            .filter(|_| service.origins.check(request.headers()).is_ok())
            .cloned()
    };
    let asked = request.headers().get(header::ACCESS_CONTROL_REQUEST_HEADERS).cloned();
    let mut response = route(&service, peer, request).await;
    if let Some(origin) = origin {
        let headers = response.headers_mut();
        headers.extend(
            [(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)]
                .into_iter()
                .chain(asked.map(|asked| (header::ACCESS_CONTROL_ALLOW_HEADERS, asked))),
        );
        headers.append(header::VARY, HeaderValue::from_static("Origin"));
    }
    service.tasks.worker.observer().count("http.requests", &[("status", response.status().as_str())]);
    response
}

async fn route(service: &Arc<Service>, peer: SocketAddr, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let path = head.uri.path().trim_end_matches('/');
    // Probes come under any name, and learn nothing.
    match path {
        "/health" => return Json(json!({"status": "healthy"})).into_response(),
        "/ready" => return readiness(&service.tasks).await,
        _ => {}
    }
    // The card is public, so any page may read it.
    let checked = if is_card(path) {
        service.origins.check_host(&head.headers)
    } else {
        service.origins.check(&head.headers)
    };
    let url = match checked {
        Ok(url) => url,
        Err(cause) => return refusal(StatusCode::FORBIDDEN, cause),
    };
    let is_mcp = path == "/mcp" && service.offers_mcp;
    if head.method == Method::OPTIONS {
        return StatusCode::NO_CONTENT.into_response();
    } else if is_card(path) && matches!(head.method, Method::GET | Method::HEAD) {
        return service.card.respond(&url, &head.headers);
    } else if !is_mcp && path != "/a2a" && !path.starts_with("/a2a/") {
        return refusal(
            StatusCode::NOT_FOUND,
            "there is nothing here; the card at /.well-known/agent-card.json says where the agent is",
        );
    }
    match admit(service, peer, head, body).await {
        Ok(call) if is_mcp => mcp::answer(call).await,
        Ok(call) => a2a::answer(call).await,
        Err(refusal) => refusal,
    }
}

async fn admit(service: &Arc<Service>, peer: SocketAddr, head: Parts, body: Body) -> Result<Call, Response> {
    let admitted = service.gate.admit(&head).await;
    // Those without a name, and those who guess at keys, share their address's allowance.
    let caller = admitted
        .as_ref()
        .ok()
        .and_then(Option::as_ref)
        .map_or_else(|| format!("@{}", peer.ip()), |name| format!("={name}"));
    if !service.rates.admits(&caller, Instant::now()) {
        return Err(refusal(StatusCode::TOO_MANY_REQUESTS, "too many requests; wait a second"));
    }
    let principal = admitted.map(Principal).map_err(|refused| match refused {
        Refusal::Unauthenticated => {
            let challenge = [(header::WWW_AUTHENTICATE, service.gate.challenge())];
            (
                challenge,
                refusal(
                    StatusCode::UNAUTHORIZED,
                    "credentials are missing or wrong; the card says which are taken",
                ),
            )
                .into_response()
        }
        Refusal::MissingScope => {
            refusal(StatusCode::FORBIDDEN, "the credentials lack a scope that the card requires")
        }
    })?;
    let too_large = || {
        refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            &format!("a request may have {} bytes", service.max_body_bytes),
        )
    };
    if axum::body::HttpBody::size_hint(&body).lower() > service.max_body_bytes as u64 {
        return Err(too_large());
    }
    let reading = timeout(LONGEST_UPLOAD, axum::body::to_bytes(body, service.max_body_bytes)).await;
    let body = reading
        .map_err(|_| refusal(StatusCode::REQUEST_TIMEOUT, "the request did not arrive in time"))?
        .map_err(|_| too_large())?;
    Ok(Call { service: service.clone(), principal, head, body })
}

async fn readiness(tasks: &Tasks) -> Response {
    match timeout(Duration::from_secs(2), tasks.store().ping()).await {
        _ if tasks.worker.is_draining() => refusal(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping"),
        Ok(Ok(())) => Json(json!({"status": "ready"})).into_response(),
        _ => refusal(StatusCode::SERVICE_UNAVAILABLE, "the store does not answer"),
    }
}

/// In the form of A2A's HTTP errors.
pub(crate) fn refusal(status: StatusCode, message: &str) -> Response {
    let name = match status.as_u16() {
        401 => "UNAUTHENTICATED",
        403 => "PERMISSION_DENIED",
        404 => "NOT_FOUND",
        413 | 429 => "RESOURCE_EXHAUSTED",
        503 => "UNAVAILABLE",
        _ => "INVALID_ARGUMENT",
    };
    let retry = matches!(status.as_u16(), 429 | 503).then_some([(header::RETRY_AFTER, "1")]);
    // The body may be unread, so the connection ends, and a client must not use it again.
    let closing = [(header::CONNECTION, "close")];
    (
        status,
        retry,
        closing,
        Json(json!({"error": {"code": status.as_u16(), "status": name, "message": message}})),
    )
        .into_response()
}

pub(crate) fn overloaded(tasks: &Tasks) -> Response {
    if tasks.worker.is_draining() {
        refusal(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping; try again")
    } else {
        refusal(StatusCode::TOO_MANY_REQUESTS, "too many runs at once; try again")
    }
}
