//! The boards that come with Surfboard, from `boards/catalogue.ron`.

use std::sync::LazyLock;

use serde::Deserialize;
use surfboard_modelling::{Document, recipe::Recipe};
use surfboard_sdk::Result;

#[derive(Debug, Deserialize)]
pub struct Entry {
    pub name: String,
    pub title: String,
    /// Why it is interesting.
    pub about: String,
    pub recipe: String,
}

impl Entry {
    pub fn open(&self) -> Result<Document> {
        self.recipe.parse::<Recipe>()?.build()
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
