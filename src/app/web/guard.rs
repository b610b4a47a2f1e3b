//! Keeping other sites out. A page elsewhere can make a browser call this server, either directly
//! (a foreign `Origin`) or by pointing its own name at loopback (a foreign `Host`).

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::error::Refusal;

const HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub async fn admit(State(loopback): State<bool>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let own = format!("http://{host}");
    let refuse = |kind, message| Refusal::new(StatusCode::FORBIDDEN, kind, message).into_response();

    let mut response = if loopback && !is_loopback(host) {
        refuse("foreign_host", "this server answers only to localhost")
    } else if headers.get_all(header::ORIGIN).iter().any(|origin| origin != &own) {
        refuse("foreign_origin", "this server answers only its own page")
    } else {
        next.run(request).await
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Whether a `Host` header names this machine. Any port will do, since a tunnel may change it.
fn is_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        let local = name.eq_ignore_ascii_case("localhost")
            || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        local && !host.contains('@')
    })
}
