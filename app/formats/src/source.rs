//! What a user writes to name a board: a file, a catalogue name or a generator, and then perhaps operators.

use std::path::Path;

use surfboard_modelling::recipe::{self, Recipe};
use surfboard_sdk::{Job, Result};

use crate::Opened;

/// `index` chooses among several graphs in one file, from 0.
pub fn open(text: &str, index: usize, job: Job) -> Result<Opened> {
    // A file's name may hold bars and parentheses, so the file is the longest beginning that is one.
    let ends = text.match_indices('|').map(|(bar, _)| bar).chain([text.len()]);
    let file_end =
        ends.rev().find(|&end| looks_like_file(text[..end].trim()) && Path::new(text[..end].trim()).exists());
    let (start, rest) = text.split_at(file_end.or(text.find('|')).unwrap_or(text.len()));
    if !looks_like_file(start.trim()) {
        return Ok(text.parse::<Recipe>()?.build(job)?.into());
    }
    let mut opened = crate::read(Path::new(start.trim()), index)?;
    if let Some(operators) = rest.strip_prefix('|') {
        opened.document = recipe::operate(opened.document, operators.parse::<Recipe>()?.steps(), job)?;
    }
    Ok(opened)
}

/// No name or recipe word ends in an extension.
fn looks_like_file(text: &str) -> bool {
    let extension = crate::extension(Path::new(text));
    !extension.is_empty() && extension.chars().all(|letter| letter.is_ascii_alphanumeric())
}
