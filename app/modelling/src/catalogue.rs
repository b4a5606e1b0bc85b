//! The boards that come with Surfboard, from `boards/catalogue.ron`. A recipe can start with any of their names.

use std::sync::LazyLock;

use serde::Deserialize;
use surfboard_sdk::{Job, Result};

use crate::{Document, recipe::Recipe};

#[derive(Debug, Deserialize)]
pub struct Entry {
    pub name: String,
    pub title: String,
    /// Why it is interesting.
    pub about: String,
    pub recipe: String,
}

impl Entry {
    pub fn build(&self, job: Job) -> Result<Document> {
        self.recipe.parse::<Recipe>()?.build(job)
    }
}

pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        ron::from_str(include_str!("../../../boards/catalogue.ron")).expect("a test reads the catalogue")
    });
    &ENTRIES
}

pub fn find(name: &str) -> Option<&'static Entry> {
    entries().iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
}
