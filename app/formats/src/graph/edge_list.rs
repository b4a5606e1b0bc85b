//! Lists of edges, as people and spreadsheets write them: two names on each line, and perhaps more that is ignored.

use std::{borrow::Cow, io::Write};

use surfboard_modelling::Document;
use surfboard_sdk::{
    Result, bad_input,
    board::{Element, Vertex},
};

use super::Network;
use crate::{Opened, files, lines::numbered};

/// The titles that a header may give the two columns, in lower case and without spaces.
const HEADERS: [[&str; 2]; 8] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["source", "destination"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
    ["start", "end"],
    ["tail", "head"],
];
/// What a spreadsheet writes for a formula that failed.
const CELL_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
/// A header is looked for this far down.
const MOST_TITLE_LINES: usize = 10;

/// Any name may hold spaces.
pub fn read_table(bytes: &[u8]) -> Result<Opened> {
    read(&files::text(bytes), usize::MAX)
}

/// A comma or semicolon parts the fields only if it comes within the first two words. A tab is more than a space only
/// if no line makes do with spaces.
pub fn read_plain(bytes: &[u8]) -> Result<Opened> {
    let text = files::text(bytes);
    let has_spaced_line = content(&text).any(|(_, line)| line.trim().contains(' ') && !line.trim().contains('\t'));
    read(&if has_spaced_line { text.replace('\t', " ").into() } else { text }, 2)
}

/// The numbered lines that are no comments.
fn content(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let begins = |line: &str, starts: &[&str]| starts.iter().any(|start| line.trim_start().starts_with(start));
    numbered(text).filter(move |(_, line)| !begins(line, &["#", "%", "sep="]) || begins(line, &CELL_ERRORS))
}

/// The parts of a line between the separators outside double quotes.
fn split(line: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    line.split(move |c| {
        is_quoted ^= c == '"';
        !is_quoted && is_separator(c)
    })
}

fn fields(line: &str, words_searched: usize) -> Vec<Cow<'_, str>> {
    let words = || split(line, char::is_whitespace).filter(|word| !word.is_empty());
    let has = |sign: char| words().take(words_searched).any(|word| split(word, |c| c == sign).nth(1).is_some());
    let has_tabs = split(line.trim(), |c| c == '\t').nth(1).is_some();
    let parts: Vec<&str> = match [';', ','].into_iter().find(|&sign| has(sign)) {
        _ if has_tabs && (words_searched > 2 || !has(',') && !has(';')) => {
            // A plain list may be aligned with several tabs. In a table they mean an empty cell.
            split(line, |c| c == '\t').filter(|part| words_searched > 2 || !part.trim().is_empty()).collect()
        }
        Some(sign) => split(line, |c| c == sign).collect(),
        None => words().collect(),
    };
    fn unquoted(part: &str) -> Cow<'_, str> {
        let inside = ['"', '\''].into_iter().find_map(|quote| part.strip_prefix(quote)?.strip_suffix(quote));
        inside.map_or(part.into(), |inside| {
            if inside.contains("\"\"") { inside.replace("\"\"", "\"").into() } else { inside.trim().into() }
        })
    }
    parts.into_iter().map(str::trim).map(unquoted).collect()
}

/// A spreadsheet may have given a whole number decimals, and then an exponent too.
fn integer(name: &str) -> Option<i64> {
    let decimal = || name.parse::<f64>().ok().filter(|x| name.contains('.') && x.fract() == 0.0 && x.abs() < 1e15);
    name.parse().ok().or_else(|| Some(decimal()? as i64))
}

/// What may be a mistake in a list whose names are not all numbers.
fn doubt(pairs: &[[Cow<str>; 2]], has_header: bool) -> Option<String> {
    let names = pairs.as_flattened();
    let words: Vec<_> = names.iter().filter(|name| integer(name).is_none()).collect();
    if 4 * words.len() <= names.len() {
        Some(format!("took “{:.40}” for a vertex, though most names are numbers", words.first()?))
    } else if !has_header && pairs.len() > 2 && !names[2..].iter().any(|name| pairs[0].contains(name)) {
        Some(format!("took “{:.40}” for an edge; if it is a header, put # before it", pairs[0].join(", ")))
    } else {
        None
    }
}

fn header_columns(fields: &[Cow<str>]) -> Option<[usize; 2]> {
    let column = |title: &str| fields.iter().position(|field| field.to_lowercase().replace([' ', '_'], "") == title);
    HEADERS.iter().find_map(|[from, to]| Some([column(from)?, column(to)?]))
}

fn read(text: &str, words_searched: usize) -> Result<Opened> {
    let rows = content(text)
        .map(|(number, line)| (number, fields(line, words_searched)))
        .filter(|(_, fields)| fields.iter().any(|field| !field.is_empty()));
    let header = rows
        .clone()
        .take(MOST_TITLE_LINES)
        .enumerate()
        .find_map(|(row, (number, fields))| Some((row, number, header_columns(&fields)?)));
    let (skipped, columns) = header.map_or((0, [0, 1]), |(row, _, columns)| (row + 1, columns));
    let mut notes = Vec::from_iter(
        header
            .filter(|_| skipped > 1)
            .map(|(_, number, _)| format!("left out the lines above the header on line {number}")),
    );

    let mut pairs = Vec::new();
    for (number, mut fields) in rows.skip(skipped) {
        let pair = columns.map(|column| fields.get_mut(column).map(std::mem::take).unwrap_or_default());
        if pair.iter().any(|name| name.is_empty()) {
            return Err(bad_input!("line {number}: an edge needs two names; put # before a line that is no edge"));
        } else if let Some(error) = pair.iter().find(|name| CELL_ERRORS.contains(&name.as_ref())) {
            return Err(bad_input!("line {number}: {error} is a spreadsheet's error, not a name"));
        } else if pair.iter().any(|name| name.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(bad_input!("line {number}: the text is not UTF-8; save the file as that"));
        }
        pairs.push(pair);
    }
    // Words above nothing but numbers are a header, whatever they say.
    let is_numeric = pairs.iter().skip(1).flatten().all(|name| integer(name).is_some());
    if header.is_none() && is_numeric && pairs.len() > 1 && pairs[0].iter().all(|name| integer(name).is_none()) {
        notes.push(format!("took “{:.40}” for a header", pairs.remove(0).join(", ")));
    }

    let numbers: Option<Vec<i64>> = pairs.iter().flatten().map(|name| integer(name)).collect();
    let Some(ends) = numbers else {
        notes.extend(doubt(&pairs, header.is_some()));
        let mut network = Network::default();
        network.edges = pairs.into_iter().map(|pair| pair.map(|name| network.vertex(name))).collect();
        return network.into_board(notes);
    };
    let mut names = ends.clone();
    names.sort_unstable();
    names.dedup();
    let mut network = Network::new(names.len() as u64)?;
    network.edges = ends
        .as_chunks::<2>()
        .0
        .iter()
        .map(|pair| pair.map(|name| Vertex::new(names.partition_point(|&other| other < name))))
        .collect();
    if !names.iter().copied().eq(0..names.len() as i64) {
        notes.push("numbered the vertices from 0, with their own numbers as labels".into());
        network.labels = names
            .iter()
            .enumerate()
            .map(|(vertex, name)| (Element::Vertex(Vertex::new(vertex)), name.to_string()))
            .collect();
    }
    network.into_board(notes)
}

pub fn write(document: &Document, separator: char) -> Result<Vec<u8>> {
    if let Some(lone) = document.draft().arrows_by_tail().iter().position(<[_]>::is_empty) {
        return Err(bad_input!("a list of edges cannot hold vertex {lone}, which has none; try .graphml"));
    }
    let mut out = if separator == ' ' { Vec::new() } else { format!("source{separator}target\n").into_bytes() };
    document.draft().edge_list().iter().for_each(|[a, b]| _ = writeln!(out, "{a}{separator}{b}"));
    Ok(out)
}
