//! Refusing a request, always in the same shape.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::MAX_BODY;
use crate::game::IllegalMove;

/// What a route gives: JSON, or a refusal.
pub type JsonReply = Result<Json<Value>, Refusal>;

/// A status, and the body `{"error": {"kind": …, "message": …}}`.
pub struct Refusal(StatusCode, Value);

impl Refusal {
    pub fn new(status: StatusCode, kind: &str, message: impl ToString) -> Self {
        Self(status, json!({"kind": kind, "message": message.to_string()}))
    }

    pub fn bad_request(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad_request", message)
    }

    /// The request is well formed, but cannot be carried out.
    pub fn unprocessable(kind: &str, message: impl ToString) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, kind, message)
    }
}

impl From<IllegalMove> for Refusal {
    fn from(illegal: IllegalMove) -> Self {
        let mut error = json!(illegal);
        error["message"] = illegal.to_string().into();
        Self(StatusCode::UNPROCESSABLE_ENTITY, error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({"error": self.1}))).into_response()
    }
}

/// A body that is a JSON object. Its media type is not looked at, so that `curl -d` works.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let bytes =
            Bytes::from_request(request, state).await.map_err(|error| match error.status() {
                status @ StatusCode::PAYLOAD_TOO_LARGE => Refusal::new(
                    status,
                    "too_large",
                    format!("a request can be at most {} KiB", MAX_BODY / 1024),
                ),
                _ => Refusal::bad_request(error),
            })?;
        if !bytes.trim_ascii_start().starts_with(b"{") {
            return Err(Refusal::bad_request("the body must be a JSON object, such as {}"));
        }
        serde_json::from_slice(&bytes).map(Self).map_err(Refusal::bad_request)
    }
}
