//! What a user writes to name a board: a file, a catalogue name or a generator, and then perhaps operators.

use std::path::Path;

use surfboard_modelling::recipe::{self, Recipe};
use surfboard_sdk::{Job, Result};

use crate::Opened;

/// `index` chooses among several graphs in one file, from 0. So does `#2` after the file's name.
pub fn open(text: &str, index: usize, job: Job) -> Result<Opened> {
    // A file's name may hold bars and parentheses, so the file is the longest beginning that is one.
    let ends = text.match_indices('|').map(|(bar, _)| bar).chain([text.len()]);
    let is_file = |name: &str| looks_like_file(name) && Path::new(name).exists();
    let file_end = ends.rev().find(|&end| is_file(numbered(&text[..end]).0));
    let (start, rest) = text.split_at(file_end.or(text.find('|')).unwrap_or(text.len()));
    let (name, number) = numbered(start);
    if !looks_like_file(name) {
        return Ok(text.parse::<Recipe>()?.build(job)?.into());
    }
    let mut opened = crate::read(Path::new(name), number.unwrap_or(index))?;
    if let Some(operators) = rest.strip_prefix('|') {
        opened.document = recipe::operate(opened.document, operators.parse::<Recipe>()?.steps(), job)?;
    }
    Ok(opened)
}

/// A name, and the number after its closing `#`, if it has one.
fn numbered(text: &str) -> (&str, Option<usize>) {
    let split = text.rsplit_once('#').and_then(|(name, number)| Some((name.trim(), Some(number.trim().parse().ok()?))));
    split.unwrap_or((text.trim(), None))
}

/// No name or recipe word ends in an extension.
fn looks_like_file(text: &str) -> bool {
    let extension = crate::extension(Path::new(text));
    !extension.is_empty() && extension.chars().all(|letter| letter.is_ascii_alphanumeric())
}
