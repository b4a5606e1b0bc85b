//! What a computation found: facts, tables, marks and new boards.

use std::fmt::{Display, Write};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use surfboard_board::Draft;

use crate::{Mark, marks::Color};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub standing: Standing,
    pub facts: Vec<Fact>,
    pub tables: Vec<Table>,
    /// Shown on the board.
    pub marks: Vec<Mark>,
    /// Boards that the user can open or save.
    pub boards: Vec<NewBoard>,
    /// Warnings, and choices that were made for the user.
    pub notes: Vec<String>,
}

/// How far a report can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    #[default]
    Proved,
    /// Wrong with at most this probability.
    Probable(f64),
    /// The true value lies on one side of the one given.
    Bound,
    /// A judgement with no guarantee, such as an engine's move.
    Estimate,
    /// The work stopped early. What is given is right, but not all that was asked for.
    Partial,
}

/// One result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fact {
    /// Its key in the command line's JSON.
    pub key: String,
    pub label: String,
    pub value: Value,
    /// Consecutive facts with the same heading are shown under it.
    pub heading: String,
    /// If there are any, the value is a polynomial in these: a list of terms `[exponent, …, coefficient]`.
    pub variables: Vec<String>,
    /// What people are shown in place of the value.
    pub shown: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Table {
    /// Its key in the command line's JSON, where each row is an object.
    pub key: String,
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Value>>,
    /// The colour of each row's marks, if it has any.
    pub colors: Vec<Color>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewBoard {
    pub title: String,
    pub draft: Draft,
}

impl Report {
    pub fn new() -> Self {
        Self::default()
    }

    #[must_use]
    pub fn with(mut self, fact: Fact) -> Self {
        self.facts.push(fact);
        self
    }

    pub fn value(&self, key: &str) -> Option<&Value> {
        self.facts.iter().find(|fact| fact.key == key).map(|fact| &fact.value)
    }

    /// One object whose keys are the results, with `standing` and any `notes` beside them.
    pub fn to_json(&self) -> Value {
        let mut object: serde_json::Map<_, _> =
            self.facts.iter().map(|fact| (fact.key.clone(), fact.value.clone())).collect();
        for table in &self.tables {
            let keys = || table.columns.iter().map(|column| column.to_lowercase().replace(' ', "_"));
            let rows = table.rows.iter().map(|row| Value::Object(keys().zip(row.iter().cloned()).collect()));
            object.insert(table.key.clone(), rows.collect());
        }
        object.insert("standing".into(), serde_json::json!(self.standing));
        if self.standing == Standing::Partial {
            object.insert("partial".into(), true.into());
        }
        if !self.notes.is_empty() {
            object.insert("notes".into(), self.notes.clone().into());
        }
        Value::Object(object)
    }
}

impl Standing {
    /// What the user must be told about a report that is not proved.
    pub fn caveat(self) -> Option<String> {
        match self {
            Self::Proved => None,
            Self::Probable(error) => Some(format!("Probable: wrong with a chance of at most {error:.0e}.")),
            Self::Bound => Some("A bound: not proved to be the best.".into()),
            Self::Estimate => Some("An estimate, with no guarantee.".into()),
            Self::Partial => Some("Partial: the work stopped early.".into()),
        }
    }
}

impl Fact {
    pub fn new(key: &str, label: &str, value: impl Into<Value>) -> Self {
        Self { key: key.into(), label: label.into(), value: value.into(), ..Self::default() }
    }

    /// A polynomial in `N` variables, from its non-zero terms. Exponents may be halves; coefficients are integers of
    /// any size.
    pub fn polynomial<const N: usize>(
        key: &str,
        label: &str,
        variables: [&str; N],
        terms: impl IntoIterator<Item = ([f64; N], impl Display)>,
    ) -> Self {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.sort_by(|a, b| a.0.partial_cmp(&b.0).expect("exponents are numbers"));
        let terms = terms.into_iter().map(|(exponents, coefficient)| {
            exponents.into_iter().map(number).chain([integer(coefficient)]).collect::<Value>()
        });
        Self { variables: variables.map(String::from).into(), ..Self::new(key, label, terms.collect::<Value>()) }
    }

    #[must_use]
    pub fn under(self, heading: &str) -> Self {
        Self { heading: heading.into(), ..self }
    }

    #[must_use]
    pub fn shown_as(self, text: impl Into<String>) -> Self {
        Self { shown: Some(text.into()), ..self }
    }

    /// The value as people read it.
    pub fn text(&self) -> String {
        match (&self.shown, &self.value) {
            (Some(shown), _) => shown.clone(),
            (None, Value::Array(terms)) if !self.variables.is_empty() => polynomial_text(&self.variables, terms),
            (None, value) => value_text(value),
        }
    }
}

/// An integer of any size: a JSON number below 2⁵³, else a decimal string.
pub fn integer(digits: impl Display) -> Value {
    let digits = digits.to_string();
    digits.parse::<i64>().ok().filter(|n| n.unsigned_abs() < 1 << 53).map_or_else(|| digits.into(), Value::from)
}

/// A real number, written without a fraction if it has none.
pub fn number(x: f64) -> Value {
    if x.fract() == 0.0 && x.abs() < 2f64.powi(53) { (x as i64).into() } else { x.into() }
}

/// A value as people read it.
pub fn value_text(value: &Value) -> String {
    let nested = |item: &Value| if item.is_array() { format!("({})", value_text(item)) } else { value_text(item) };
    match value {
        Value::Null => "none".into(),
        Value::Bool(truth) => if *truth { "yes" } else { "no" }.into(),
        Value::Number(number) => number.to_string().replace('-', "−"),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "none".into(),
        Value::Array(items) => items.iter().map(nested).collect::<Vec<_>>().join(", "),
        Value::Object(map) => map.iter().map(|(k, v)| format!("{k}: {}", nested(v))).collect::<Vec<_>>().join(", "),
    }
}

/// An integer as an exponent: `superscript(-12)` is "⁻¹²".
pub fn superscript(n: i64) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    n.to_string().chars().map(|digit| digit.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize])).collect()
}

fn polynomial_text(variables: &[String], terms: &[Value]) -> String {
    let mut text = String::new();
    for (coefficient, exponents) in terms.iter().filter_map(|term| term.as_array()?.split_last()) {
        let mut monomial = String::new();
        for (variable, exponent) in variables.iter().zip(exponents.iter().filter_map(Value::as_f64)) {
            let _ = match exponent {
                0.0 => Ok(()),
                1.0 => write!(monomial, "{variable}"),
                _ if exponent.fract() == 0.0 => write!(monomial, "{variable}{}", superscript(exponent as i64)),
                _ => write!(monomial, "{variable}{}ᐟ²", superscript((2.0 * exponent) as i64)),
            };
        }
        let coefficient = value_text(coefficient);
        let size = coefficient.trim_start_matches(['-', '−']);
        text += match (text.is_empty(), size == coefficient) {
            (true, true) => "",
            (true, false) => "−",
            (false, true) => " + ",
            (false, false) => " − ",
        };
        text += if size == "1" && !monomial.is_empty() { "" } else { size };
        text += &monomial;
    }
    if text.is_empty() { "0".into() } else { text }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn polynomials_are_sorted_and_set_as_mathematics() {
        let fact = Fact::polynomial("p", "P", ["t"], [([2.0], 1i128 << 60), ([-0.5], -1), ([0.0], -1), ([1.0], 1)]);
        assert_eq!(fact.value, json!([[-0.5, -1], [0, -1], [1, 1], [2, "1152921504606846976"]]));
        assert_eq!(fact.text(), "−t⁻¹ᐟ² − 1 + t + 1152921504606846976t²");
        assert_eq!(Fact::polynomial::<1>("p", "P", ["t"], [([0.0], 0); 0]).text(), "0");
    }

    #[test]
    fn a_partial_report_says_so_in_json() {
        let report = Report { standing: Standing::Partial, ..Report::new() }.with(Fact::new("n", "N", 3));
        assert_eq!(report.to_json(), json!({"n": 3, "standing": "partial", "partial": true}));
    }
}
