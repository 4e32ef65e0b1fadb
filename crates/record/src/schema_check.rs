//! Lets a test check that a file's schema does not change while its version stays the same.
//!
//! An older copy of the app would take such a file for a damaged one, and not for a newer one that
//! it must leave alone.

use std::fs;
use std::path::Path;

use serde_reflection::{ContainerFormat, Tracer, TracerConfig};

/// A *tracer*, which finds out a type's shape by deserialising it from sample values. Its samples
/// are valid as a level, a board size and a point.
pub fn tracer() -> Tracer {
    let config = TracerConfig::default()
        .default_u64_value(9)
        .default_u16_value(9)
        .default_string_value("h8".into());
    Tracer::new(config)
}

/// Compares `shape` with the snapshot of this version in `tests/samples/schemas`. A version with no
/// snapshot gets one, and the test fails once so that it is noticed.
#[track_caller]
pub fn compare(name: &str, version: u32, shape: &str) {
    let path = format!("tests/samples/schemas/{name}-{version}.txt");
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(&path);
    let Ok(frozen) = fs::read_to_string(&file) else {
        fs::write(file, shape).unwrap();
        panic!("{path} has been written; commit it with a sample of the new version");
    };
    assert_eq!(shape, frozen, "the schema differs from {path}: raise its version");
}

/// One line of a snapshot: a type's name and its shape.
pub fn line(name: &str, shape: &ContainerFormat) -> String {
    format!("{name}: {}\n", serde_json::to_string(shape).unwrap())
}

/// Asserts that a schema is as its snapshot has it. The arguments are the schema's name, its
/// version, the type of the whole file, and then every enum within that type.
#[macro_export]
macro_rules! assert_frozen {
    ($name:expr, $version:expr, $($type:ty),+) => {
        let mut tracer = $crate::schema_check::tracer();
        $(tracer.trace_simple_type::<$type>().unwrap();)+
        let types = tracer.registry().expect("each enum of the schema is listed");
        let lines = types.iter().map(|(name, shape)| $crate::schema_check::line(name, shape));
        $crate::schema_check::compare($name, $version, &lines.collect::<String>());
    };
}

pub use assert_frozen;
