/// Converts both ways between two enums with the same variants. The files and the UI have enums of
/// their own, so that neither changes when ours do.
macro_rules! mirror {
    ($one:ty, $other:ty { $($variant:ident),+ }) => {
        impl From<$one> for $other {
            fn from(value: $one) -> Self {
                match value { $(<$one>::$variant => Self::$variant),+ }
            }
        }

        impl From<$other> for $one {
            fn from(value: $other) -> Self {
                match value { $(<$other>::$variant => Self::$variant),+ }
            }
        }
    };
}

pub(crate) use mirror;

/// Declares a file's own copy of each enum, with the conversions.
macro_rules! stored_enums {
    ($($module:ident::$name:ident { $($variant:ident),+ })+) => {$(
        #[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
        enum $name { $($variant),+ }
        $crate::mirror::mirror!($name, $module::$name { $($variant),+ });
    )+};
}

pub(super) use stored_enums;
