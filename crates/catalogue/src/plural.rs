//! Which form of a text a count takes, as in "1 game" and "2 games".

/// A language's way of counting. It must agree with the `Plural-Forms` line of that language's
/// catalogue, which is what Slint follows.
#[derive(Clone, Copy)]
pub(crate) enum PluralRule {
    /// Words do not change with the count.
    OneForm,
    /// One form for 1, and another for all other counts.
    English,
    /// Form 0 for 1, 21, 31…, form 1 for 2 to 4, 22 to 24…, and form 2 for all other counts, 11 to
    /// 14 among them.
    Russian,
}

impl PluralRule {
    /// The index of the form that `count` takes.
    pub(crate) fn form(self, count: i64) -> usize {
        match self {
            Self::OneForm => 0,
            Self::English => usize::from(count != 1),
            Self::Russian => match (count % 100, count % 10) {
                (11..=14, _) => 2,
                (_, 1) => 0,
                (_, 2..=4) => 1,
                _ => 2,
            },
        }
    }

    /// The same rule as a catalogue's `Plural-Forms` line states it.
    #[cfg(test)]
    pub(crate) fn formula(self) -> &'static str {
        match self {
            Self::OneForm => "0",
            Self::English => "(n != 1)",
            Self::Russian => {
                "(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2)"
            }
        }
    }
}

#[test]
fn russian_counts_by_the_last_two_digits() {
    let form = |count| PluralRule::Russian.form(count);
    assert_eq!([1, 21, 101].map(form), [0; 3]);
    assert_eq!([2, 4, 23].map(form), [1; 3]);
    assert_eq!([0, 5, 11, 12, 114].map(form), [2; 5]);
}
