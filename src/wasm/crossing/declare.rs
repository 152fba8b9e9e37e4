//! The three ways to declare a value that crosses. Their comments go into the TypeScript too.

/// Defines structs that cross as plain objects. Field names become camelCase, and `None` is `null`.
macro_rules! records {
    ($(
        $(#[$doc:meta])*
        pub struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }
    )*) => {$(
        $(#[$doc])*
        pub struct $name { $($(#[$field_doc])* pub $field: $type,)* }

        $crate::crossing::mirrors! {
            $(#[$doc])*
            struct $name { $($(#[$field_doc])* $field: $type,)* }
        }
    )*};
}

/// As [`records`], for structs of other crates. It fails to compile unless the fields are theirs.
macro_rules! mirrors {
    ($(
        $(#[$doc:meta])*
        struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }
    )*) => {$(
        impl $crate::crossing::Crossing for $name {
            fn to_value(&self) -> JsValue {
                let object = js_sys::Object::new();
                $($crate::crossing::set_field(&object, stringify!($field), <$type as $crate::crossing::Crossing>::to_value(&self.$field));)*
                object.into()
            }

            fn from_value(value: &JsValue) -> $crate::crossing::Thrown<Self> {
                Ok(Self {
                    $($field: <$type as $crate::crossing::Crossing>::from_value(&$crate::crossing::field(value, stringify!($field))?)?,)*
                })
            }
        }

        $crate::crossing::declare::typescript! {
            $name,
            $(#[$doc])*
            #[serde(rename_all = "camelCase")]
            #[tsify(missing_as_null, large_number_types_as_bigints)]
            pub struct $name { $($(#[$field_doc])* $field: $type,)* }
        }
    )*};
}

/// Lets enums cross as strings. It fails to compile unless every variant has a name. A
/// `#[non_exhaustive]` enum must end with `_ => unreachable!()`.
macro_rules! names {
    ($(
        $(#[$doc:meta])*
        enum $name:ident { $($variant:ident => $text:literal,)* $(_ => $other:expr,)? }
    )*) => {$(
        impl $crate::crossing::Crossing for $name {
            fn to_value(&self) -> JsValue {
                JsValue::from_str(match self {
                    $(Self::$variant => $text,)*
                    $(_ => $other,)?
                })
            }

            fn from_value(value: &JsValue) -> $crate::crossing::Thrown<Self> {
                Ok([$(Self::$variant),*][$crate::crossing::place_among(value, &[$($text),*])?])
            }
        }

        $crate::crossing::declare::typescript! {
            $name,
            $(#[$doc])*
            pub enum $name { $(#[serde(rename = $text)] $variant,)* }
        }
    )*};
}

/// Has `tsify` declare `item`, which is never built, as the TypeScript type of `type`.
macro_rules! typescript {
    ($type:ty, $(#[$attribute:meta])* pub $kind:ident $name:ident $($body:tt)*) => {
        const _: () = {
            type Crosses = $type;
            {
                #[derive(tsify::Tsify)]
                #[allow(dead_code)]
                $(#[$attribute])*
                pub $kind $name $($body)*

                impl $crate::crossing::Declared for Crosses {
                    type Js = <$name as tsify::Tsify>::JsType;
                }
            }
        };
    };
}

pub(crate) use {mirrors, names, records, typescript};
