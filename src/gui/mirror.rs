//! Conversions between our enums and Slint's copies of them.

/// Stands in for `Into`, which cannot be implemented here, since other crates own both types.
pub trait Mirror<Other> {
    fn mirror(self) -> Other;
}

/// Converts both ways between two enums with the same variants.
macro_rules! mirror {
    ($one:ty, $other:ty { $($variant:ident),+ }) => {
        impl $crate::gui::mirror::Mirror<$other> for $one {
            fn mirror(self) -> $other {
                match self { $(Self::$variant => <$other>::$variant),+ }
            }
        }

        impl $crate::gui::mirror::Mirror<$one> for $other {
            fn mirror(self) -> $one {
                match self { $(Self::$variant => <$one>::$variant),+ }
            }
        }
    };
}

pub(super) use mirror;
