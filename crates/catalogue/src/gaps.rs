//! Fills the gaps in a text, by the rules of Slint's `@tr`.
//!
//! `{}` takes the next value, `{0}` the value with that number, and `{n}` the count of a plural.
//! `{{` and `}}` stand for one brace.

use std::fmt::Display;

/// Returns `text` with its gaps filled. A gap that has no value stays as it is written.
pub(crate) fn fill(text: &str, values: &[&dyn Display], count: Option<i64>) -> String {
    let mut filled = String::with_capacity(text.len());
    let mut values_in_order = values.iter();
    let mut rest = text;
    while let Some(brace) = rest.find(['{', '}']) {
        filled += &rest[..brace];
        rest = &rest[brace..];

        if rest.starts_with("{{") || rest.starts_with("}}") {
            // A doubled brace stands for one.
            filled += &rest[..1];
            rest = &rest[2..];
            continue;
        }
        let Some(end) = rest.find('}') else { break };
        let gap = &rest[..=end];
        // A lone `}` ends up here too. It names no value, and so stays as it is written.
        let name = gap.trim_matches(['{', '}']);
        let value = if gap == "{}" {
            values_in_order.next().map(ToString::to_string)
        } else if name == "n" {
            count.map(|count| count.to_string())
        } else {
            numbered_value(values, name)
        };
        filled += value.as_deref().unwrap_or(gap);
        rest = &rest[gap.len()..];
    }
    filled + rest
}

fn numbered_value(values: &[&dyn Display], number: &str) -> Option<String> {
    let index: usize = number.parse().ok()?;
    Some(values.get(index)?.to_string())
}

#[cfg(test)]
mod tests {
    use super::fill;

    #[test]
    fn gaps_take_values_in_order_or_by_number() {
        assert_eq!(fill("{} и {}", &[&"a", &2], None), "a и 2");
        assert_eq!(fill("{1} {0} {1}", &[&"a", &2], None), "2 a 2");
        assert_eq!(fill("{n} of {}", &[&9], Some(3)), "3 of 9");
    }

    #[test]
    fn a_brace_that_is_no_gap_is_kept() {
        assert_eq!(fill("{{0}} {}", &[&"a"], None), "{0} a");
        assert_eq!(fill("} {} {7} {n} {", &[], None), "} {} {7} {n} {");
    }

    #[test]
    fn braces_in_a_value_are_not_gaps() {
        assert_eq!(fill("{} {}", &[&"{}", &"b"], None), "{} b");
    }
}
