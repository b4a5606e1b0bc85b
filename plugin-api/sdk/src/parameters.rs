//! Parameters are declared once, with [`parameters!`](crate::parameters!), and become the studio's form, the command
//! line's options and the help.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Result, bad_input};

/// Values for parameters, as the user typed them.
pub type Arguments = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    #[serde(default)]
    pub help: String,
    #[serde(default)]
    pub domain: Domain,
    /// Without one, the parameter may be left out.
    #[serde(default)]
    pub default: Option<String>,
}

/// The values that a parameter can take.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Domain {
    Flag,
    Integer {
        min: i64,
        max: i64,
    },
    Number {
        min: f64,
        max: f64,
    },
    Choice {
        options: Vec<String>,
    },
    /// Any text. A domain from a later version of the interface is read as this.
    #[default]
    #[serde(other)]
    Text,
}

impl Domain {
    /// A numeric domain cut down to a range.
    #[must_use]
    pub fn within(self, range: std::ops::RangeInclusive<impl Into<f64>>) -> Self {
        let (min, max) = range.into_inner();
        match self {
            Self::Integer { .. } => Self::Integer { min: min.into() as i64, max: max.into() as i64 },
            Self::Number { .. } => Self::Number { min: min.into(), max: max.into() },
            other => other,
        }
    }

    /// The usual spelling of a value, if it belongs to the domain.
    pub fn read(&self, text: &str) -> Option<String> {
        let text = text.trim();
        match self {
            Self::Flag => match text.to_lowercase().as_str() {
                "true" | "yes" | "on" | "1" => Some("true".into()),
                "false" | "no" | "off" | "0" => Some("false".into()),
                _ => None,
            },
            &Self::Integer { min, max } => text.parse().ok().filter(|n| (min..=max).contains(n)).map(|n| n.to_string()),
            &Self::Number { min, max } => text.parse().ok().filter(|x| (min..=max).contains(x)).map(|x| x.to_string()),
            Self::Choice { options } => options.iter().find(|option| option.eq_ignore_ascii_case(text)).cloned(),
            Self::Text => Some(text.into()),
        }
    }
}

impl std::fmt::Display for Domain {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Flag => write!(f, "true or false"),
            Self::Integer { min, max } => write!(f, "a whole number from {min} to {max}"),
            Self::Number { min, .. } if *min == f64::MIN => write!(f, "a number"),
            Self::Number { min, max } => write!(f, "a number from {min} to {max}"),
            Self::Choice { options } => write!(f, "one of {}", options.join(", ")),
            Self::Text => write!(f, "text"),
        }
    }
}

/// Checks arguments against parameters, spells them as usual, and adds the defaults. An empty value counts as absent.
pub fn complete(parameters: &[Parameter], given: &Arguments) -> Result<Arguments> {
    let names = || parameters.iter().map(|parameter| parameter.name.as_str());
    if let Some(unknown) = given.keys().find(|&key| !names().any(|name| name == key)) {
        return Err(match (nearest(unknown, names()), parameters) {
            (Some(name), _) => bad_input!("there is no parameter “{unknown}”; did you mean “{name}”?"),
            (None, []) => bad_input!("there is no parameter “{unknown}”, nor any other"),
            _ => bad_input!("there is no parameter “{unknown}”; there are: {}", names().collect::<Vec<_>>().join(", ")),
        });
    }
    let mut complete = Arguments::new();
    for Parameter { name, domain, default, .. } in parameters {
        if let Some(text) = given.get(name).filter(|text| !text.trim().is_empty()).or(default.as_ref()) {
            let value = domain.read(text).ok_or_else(|| bad_input!("{name}={text}: it must be {domain}"))?;
            complete.insert(name.clone(), value);
        }
    }
    Ok(complete)
}

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let scored = candidates.map(|candidate| (strsim::jaro_winkler(&word.to_lowercase(), candidate), candidate));
    scored.filter(|(score, _)| *score > 0.82).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}

/// A set of parameters. [`parameters!`](crate::parameters!) implements it, and `()` is the empty set.
pub trait Parameters: Sized {
    fn declare() -> Vec<Parameter>;

    /// Checks and converts arguments.
    fn read(arguments: &Arguments) -> Result<Self>;
}

impl Parameters for () {
    fn declare() -> Vec<Parameter> {
        Vec::new()
    }

    fn read(arguments: &Arguments) -> Result<()> {
        complete(&[], arguments).map(drop)
    }
}

/// A type that a parameter can have.
pub trait Value: Sized {
    fn domain() -> Domain;
    fn from_text(text: &str) -> Option<Self>;
    fn to_text(&self) -> Option<String>;
}

macro_rules! values {
    ($($type:ty: $domain:expr),*) => {$(
        impl Value for $type {
            fn domain() -> Domain {
                $domain
            }

            fn from_text(text: &str) -> Option<Self> {
                text.parse().ok()
            }

            fn to_text(&self) -> Option<String> {
                Some(self.to_string())
            }
        }
    )*};
}

values! {
    bool: Domain::Flag,
    u32: Domain::Integer { min: 0, max: u32::MAX.into() },
    i32: Domain::Integer { min: i32::MIN.into(), max: i32::MAX.into() },
    f64: Domain::Number { min: f64::MIN, max: f64::MAX },
    String: Domain::Text
}

impl<T: Value> Value for Option<T> {
    fn domain() -> Domain {
        T::domain()
    }

    fn from_text(text: &str) -> Option<Self> {
        T::from_text(text).map(Some)
    }

    fn to_text(&self) -> Option<String> {
        self.as_ref()?.to_text()
    }
}

/// Declares a struct of parameters. Each field has its help as a doc comment, a default, and perhaps a range. An
/// underscore in a field's name is a hyphen to the user.
///
/// ```
/// surfboard_sdk::parameters! {
///     pub struct Settings {
///         /// How many stones make a row.
///         length: u32 = 5, 2..=20;
///         /// The stones to start with.
///         position: Option<String> = None;
///     }
/// }
/// assert_eq!(Settings::default().length, 5);
/// ```
#[macro_export]
macro_rules! parameters {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident {
        $($(#[doc = $help:literal])+ $field:ident: $type:ty = $default:expr $(, $range:expr)?;)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        $visibility struct $name {
            $($(#[doc = $help])+ pub $field: $type,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),+ }
            }
        }

        impl $crate::parameters::Parameters for $name {
            fn declare() -> Vec<$crate::parameters::Parameter> {
                let defaults = Self::default();
                vec![$($crate::parameters::Parameter {
                    name: stringify!($field).replace('_', "-"),
                    help: concat!($($help),+).trim().into(),
                    domain: <$type as $crate::parameters::Value>::domain()$(.within($range))?,
                    default: $crate::parameters::Value::to_text(&defaults.$field),
                }),+]
            }

            fn read(arguments: &$crate::parameters::Arguments) -> $crate::Result<Self> {
                let arguments = $crate::parameters::complete(&Self::declare(), arguments)?;
                let mut values = Self::default();
                $(if let Some(text) = arguments.get(&stringify!($field).replace('_', "-")) {
                    values.$field = $crate::parameters::Value::from_text(text)
                        .ok_or_else(|| $crate::bad_input!("{}={text}: that value is not allowed", stringify!($field)))?;
                })+
                Ok(values)
            }
        }
    };
}

/// Declares an enum that a parameter can choose from.
///
/// ```
/// surfboard_sdk::choices! {
///     pub enum Ko { Simple = "simple", Super = "super" }
/// }
/// assert_eq!(Ko::Super.name(), "super");
/// ```
#[macro_export]
macro_rules! choices {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $text:literal),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $visibility enum $name {
            $($(#[$variant_meta])* $variant),+
        }

        impl $name {
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $text),+ }
            }
        }

        impl $crate::parameters::Value for $name {
            fn domain() -> $crate::parameters::Domain {
                $crate::parameters::Domain::Choice { options: vec![$($text.into()),+] }
            }

            fn from_text(text: &str) -> Option<Self> {
                match text { $($text => Some(Self::$variant),)+ _ => None }
            }

            fn to_text(&self) -> Option<String> {
                Some(self.name().into())
            }
        }
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    crate::choices! { enum Ko { Simple = "simple", Super = "super" } }
    crate::parameters! {
        struct Settings {
            /// First line
            /// and second.
            row_length: u32 = 5, 2..=9;
            /// Help.
            ko: Option<Ko> = None;
            /// Help.
            komi: f64 = 0.5;
        }
    }

    fn read(pairs: &[(&str, &str)]) -> Result<Settings, String> {
        Settings::read(&pairs.iter().map(|&(k, v)| (k.into(), v.into())).collect()).map_err(|error| error.to_string())
    }

    #[test]
    fn arguments_are_read_as_people_type_them() {
        let settings = read(&[("row-length", " +7 "), ("ko", "Super"), ("komi", "")]);
        assert_eq!(settings, Ok(Settings { row_length: 7, ko: Some(Ko::Super), komi: 0.5 }));
        assert_eq!(Settings::declare()[0].help, "First line and second.");
    }

    #[test]
    fn refusals_name_the_parameter_and_the_mend() {
        assert_eq!(read(&[("row-length", "10")]).unwrap_err(), "row-length=10: it must be a whole number from 2 to 9");
        assert_eq!(read(&[("komi", "NaN")]).unwrap_err(), "komi=NaN: it must be a number");
        assert_eq!(read(&[("komo", "1")]).unwrap_err(), "there is no parameter “komo”; did you mean “komi”?");
    }

    #[test]
    fn a_domain_from_the_future_is_text() {
        assert_eq!(serde_json::from_str::<Domain>(r#"{"type": "colour", "space": "lab"}"#).unwrap(), Domain::Text);
    }
}
