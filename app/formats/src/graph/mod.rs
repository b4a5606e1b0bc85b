//! Graphs from other programs. Directions are dropped, and a graph without positions has all its vertices at the origin.

pub mod dimacs;
pub mod dot;
pub mod edge_list;
pub mod graphml;
pub mod nauty;
pub mod planar_code;

use std::{borrow::Cow, collections::BTreeMap};

use rustc_hash::FxHashMap;
use surfboard_modelling::{
    Document,
    document::Paint,
    palette::{Palette, hex},
};
use surfboard_sdk::{
    Result, bad_input,
    board::{Draft, Element, MAX_ELEMENTS, Malformed, Point, Vertex},
    marks::Color,
};

use crate::Opened;

/// What a graph file holds.
#[derive(Default)]
struct Network<'a> {
    vertex_count: usize,
    edges: Vec<[Vertex; 2]>,
    numbers: FxHashMap<Cow<'a, str>, Vertex>,
    positions: BTreeMap<Vertex, Point>,
    labels: BTreeMap<Element, String>,
    paint: Paint,
}

impl<'a> Network<'a> {
    /// With this many nameless vertices.
    fn new(vertex_count: u64) -> Result<Self> {
        if vertex_count > MAX_ELEMENTS as u64 {
            return Err(Malformed::TooLarge.into());
        }
        Ok(Self { vertex_count: vertex_count as usize, ..Self::default() })
    }

    /// Vertices are numbered as they first appear. A name that is more than that number becomes a label.
    fn vertex(&mut self, name: Cow<'a, str>) -> Vertex {
        *self.numbers.entry(name).or_insert_with_key(|name| {
            let vertex = Vertex::new(self.vertex_count);
            self.vertex_count += 1;
            if name.strip_prefix('n').unwrap_or(name).parse() != Ok(vertex.0) {
                self.labels.insert(Element::Vertex(vertex), name.to_string());
            }
            vertex
        })
    }

    /// Takes an attribute that both DOT and GraphML may have.
    fn describe(&mut self, element: Element, key: &str, value: &str) {
        let channel = |i: usize| u8::from_str_radix(value.strip_prefix('#')?.get(2 * i..2 * i + 2)?, 16).ok();
        match (key, channel(0).zip(channel(1)).zip(channel(2))) {
            ("color" | "fillcolor", Some(((r, g), b))) => self.paint.set(element, Color::Rgb([r, g, b])),
            ("label", _) if !value.trim().is_empty() => _ = self.labels.insert(element, value.into()),
            _ => {}
        }
    }

    /// Drops the edges that repeat an earlier one, and says how many.
    fn merge_repeats(&mut self) -> Option<String> {
        let (before, mut seen) = (self.edges.len(), rustc_hash::FxHashSet::default());
        self.edges.retain(|&[a, b]| seen.insert([a.min(b), a.max(b)]));
        (self.edges.len() < before).then(|| format!("merged {} repeated edges", before - self.edges.len()))
    }

    fn into_board(self, notes: impl IntoIterator<Item = String>) -> Result<Opened> {
        if self.vertex_count == 0 {
            return Err(bad_input!("it holds no vertices"));
        }
        let positions = match self.positions.len() == self.vertex_count {
            true => self.positions.into_values().collect(),
            false => vec![Point::ZERO; self.vertex_count],
        };
        let draft = Draft::new(positions, self.edges, Default::default())?;
        Ok(Opened {
            document: Document { labels: self.labels.into(), paint: self.paint, ..Document::new(draft) },
            notes: notes.into_iter().collect(),
        })
    }
}

/// The graph of this number among those of a file, and for the first a note if there are others.
fn choose<T>(graphs: impl Iterator<Item = Result<T>>, index: usize) -> Result<(T, Option<String>)> {
    let (mut chosen, mut count) = (None, 0);
    for graph in graphs {
        chosen = chosen.or(Some(graph?).filter(|_| count == index));
        count += 1;
    }
    let chosen = chosen
        .ok_or_else(|| bad_input!("there is no graph number {index}: the file holds {count}, numbered from 0"))?;
    let note = || format!("read the first of {count} graphs; put #1 after the file's name for the second");
    Ok((chosen, (count > 1 && index == 0).then(note)))
}

fn hex_color(document: &Document, element: Element) -> Option<String> {
    Some(format!("#{}", hex(Palette::standard().resolve(document.paint.get(element)?))))
}
