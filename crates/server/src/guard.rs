//! Keeps other sites out of the server, and a world's files from acting as pages of it.

use std::sync::LazyLock;

use axum::{
    extract::{Request, State},
    http::{
        HeaderMap, HeaderValue, StatusCode,
        header::{CONTENT_SECURITY_POLICY, HOST, ORIGIN},
    },
    middleware::Next,
    response::{IntoResponse, Response},
};
use dramaturg_publish::elements::hash_source;

use crate::assets;

/// No inline script or style but the import map, and nothing from or to another site, not even for an author's style sheet.
static POLICY: LazyLock<HeaderValue> = LazyLock::new(|| {
    let policy = format!(
        "default-src 'none'; script-src 'self' {}; style-src 'self'; img-src 'self' data:; font-src data:; \
         connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'",
        hash_source(&assets::import_map())
    );
    policy.try_into().expect("the policy is ASCII")
});

const ALWAYS: [(&str, &str); 4] = [
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

pub(crate) async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_ours(request.headers(), port) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "This server answers only its own pages, at 127.0.0.1 or localhost.").into_response()
    };
    let headers = response.headers_mut();
    headers.entry(CONTENT_SECURITY_POLICY).or_insert_with(|| POLICY.clone());
    for (name, value) in ALWAYS {
        headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Another `Host` is a site whose name has been pointed at loopback; another `Origin` is a script on some other page.
fn is_ours(headers: &HeaderMap, port: u16) -> bool {
    let mut hosts = headers.get_all(HOST).iter().map(HeaderValue::to_str);
    let (Some(Ok(host)), None) = (hosts.next(), hosts.next()) else { return false };
    let (name, given) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && given == port.to_string()
        && headers.get_all(ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}
