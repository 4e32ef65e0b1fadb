//! A struct as a map of JSON fields. That lets entries be compared and combined field by field,
//! with no code that lists the fields.

use serde::Serialize;
use serde_json::{Map, Value};

/// A struct's fields, by their serialised names.
pub type JsonFields = Map<String, Value>;

/// The fields of a struct. A value of any other kind has none.
pub fn fields_of(value: &impl Serialize) -> JsonFields {
    match serde_json::to_value(value) {
        Ok(Value::Object(fields)) => fields,
        _ => JsonFields::new(),
    }
}
