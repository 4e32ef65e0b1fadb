//! Which vector instructions the search runs on.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    /// Only what every processor of this architecture has.
    Scalar,
}

impl Simd {
    pub fn in_use() -> Self {
        Self::Scalar
    }

    pub fn name(self) -> &'static str {
        "scalar"
    }
}
