//! What a plugin says about itself.

use serde::{Deserialize, Serialize};
use surfboard_board::Needs;

use crate::parameters::{Parameter, Parameters};

/// How an entry introduces itself.
#[derive(Clone, Copy, Debug)]
pub struct Info {
    /// Its permanent name on the command line and in documents: lower-case letters, digits and hyphens.
    pub name: &'static str,
    /// Its name in the studio, in sentence case.
    pub title: &'static str,
    /// What it does; for a game, the rules. The first sentence is the summary in lists.
    pub about: &'static str,
    /// The host checks these before it calls the entry.
    pub needs: Needs,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub name: String,
    #[serde(default)]
    pub version: String,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub kind: Kind,
    pub title: String,
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Analysis,
    Game,
    Tool,
    /// A kind from a later version of the interface.
    #[serde(other)]
    Unknown,
}

impl Kind {
    /// The word for this kind, which also names its table.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Analysis => "analysis",
            Self::Game => "game",
            Self::Tool => "tool",
            Self::Unknown => "unknown",
        }
    }
}

impl Entry {
    pub fn new<P: Parameters>(kind: Kind, Info { name, title, about, needs }: Info) -> Self {
        Self { name: name.into(), kind, title: title.into(), about: about.into(), needs, parameters: P::declare() }
    }

    /// The first sentence of `about`.
    pub fn summary(&self) -> &str {
        self.about.lines().next().and_then(|line| line.split(". ").next()).unwrap_or_default().trim_end_matches('.')
    }
}
