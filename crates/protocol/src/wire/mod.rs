//! How the rules' own types are written in messages, where that differs from how files hold them.
//!
//! A field of such a type, or an `Option` or a `Vec` of one, is marked `#[serde(with = "wire")]`.

pub(crate) mod action;
pub(crate) mod clock;
pub(crate) mod names;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A type that travels in another form.
pub trait Wire: Sized {
    /// The type that serde writes and reads in this one's place.
    type Form: Serialize + DeserializeOwned;

    /// Returns the form in which this value is sent.
    fn to_wire(&self) -> Self::Form;

    /// Returns the value that was sent in this form.
    fn from_wire(form: Self::Form) -> Self;
}

/// The form in which a `T` is sent.
pub type Form<T> = <T as Wire>::Form;

/// Writes `value` in its wire form. Serde calls this for a field that is marked.
pub fn serialize<T: Wire, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    value.to_wire().serialize(serializer)
}

/// Reads a value from its wire form. Serde calls this for a field that is marked.
pub fn deserialize<'de, T: Wire, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::Form::deserialize(deserializer).map(T::from_wire)
}

impl<T: Wire> Wire for Option<T> {
    type Form = Option<T::Form>;

    fn to_wire(&self) -> Self::Form {
        self.as_ref().map(T::to_wire)
    }

    fn from_wire(form: Self::Form) -> Self {
        form.map(T::from_wire)
    }
}

impl<T: Wire> Wire for Vec<T> {
    type Form = Vec<T::Form>;

    fn to_wire(&self) -> Self::Form {
        self.iter().map(T::to_wire).collect()
    }

    fn from_wire(form: Self::Form) -> Self {
        form.into_iter().map(T::from_wire).collect()
    }
}
