//! Brendan McKay's graph6 and sparse6: a graph on each line, six bits to a character.

use surfboard_modelling::Document;
use surfboard_sdk::{Result, bad_input, board::Vertex};

use super::{Network, choose};
use crate::{Opened, files};

/// graph6 takes a bit for every pair of vertices.
const MOST_VERTICES_WRITTEN: usize = 50_000;
const ZERO: u8 = b'?';

pub fn read(bytes: &[u8], index: usize) -> Result<Opened> {
    let text = files::text(bytes);
    let lines = text
        .split(['\n', '\r'])
        .map(|line| line.trim().trim_start_matches(">>graph6<<").trim_start_matches(">>sparse6<<"));
    let (line, note) = choose(lines.filter(|line| !line.is_empty()).map(Ok), index)?;
    decode(line).map_err(|error| error.within(format_args!("line {}", index + 1)))?.into_board(note)
}

fn decode(line: &str) -> Result<Network<'_>> {
    let body = line.strip_prefix(':').unwrap_or(line);
    if let Some(stranger) = body.chars().find(|letter| !('?'..='~').contains(letter)) {
        return Err(bad_input!("“{stranger}” has no place in graph6 or sparse6"));
    }
    // The number of vertices takes one, three or six characters, after as many tildes as tell which.
    let (tildes, width) =
        [("~~", 36), ("~", 18), ("", 6)].into_iter().find(|(tildes, _)| body.starts_with(tildes)).unwrap_or_default();
    let mut bits = body
        .bytes()
        .skip(tildes.len())
        .flat_map(|byte| (0..6).rev().map(move |bit| u64::from((byte - ZERO) >> bit & 1)));
    let mut number = |width: u32| (0..width).try_fold(0, |number, _| Some(number << 1 | bits.next()?));
    let count = number(width).ok_or_else(|| bad_input!("it ends early"))?;
    let mut network = Network::new(count)?;

    if body.len() == line.len() {
        let (needed, given) =
            ((count * count.saturating_sub(1) / 2).div_ceil(6), body.len() - tildes.len() - width as usize / 6);
        if needed != given as u64 {
            return Err(bad_input!("{count} vertices take {needed} characters, and there are {given}"));
        }
        let pairs = (0..count as u32).flat_map(|b| (0..b).map(move |a| [a, b].map(Vertex)));
        network.edges = pairs.filter(|_| number(1) == Some(1)).collect();
    } else {
        let (width, mut current) = (count.next_power_of_two().ilog2().max(1), 0);
        while let Some((step, other)) = number(1).zip(number(width)) {
            current += step;
            if other > current {
                current = other;
            } else if current < count {
                network.edges.push([other, current].map(|end| Vertex(end as u32)));
            }
        }
    }
    Ok(network)
}

pub fn write(document: &Document) -> Result<Vec<u8>> {
    let (graph, count) = (document.draft().vertex_graph(), document.draft().vertex_count());
    if graph.links().count() < document.draft().edge_count() || count > MOST_VERTICES_WRITTEN {
        return Err(bad_input!(
            "graph6 holds no loops or parallel edges, and at most {MOST_VERTICES_WRITTEN} vertices; try .graphml"
        ));
    }
    let mut sixes = if count < 63 {
        vec![count as u8]
    } else {
        [63, count >> 12, count >> 6 & 63, count & 63].map(|six| six as u8).into()
    };
    let start = sixes.len();
    sixes.resize(start + (count * count.saturating_sub(1) / 2).div_ceil(6), 0);
    for bit in graph.links().map(|[a, b]| b as usize * (b as usize - 1) / 2 + a as usize) {
        sixes[start + bit / 6] |= 32 >> (bit % 6);
    }
    Ok(sixes.into_iter().map(|six| six + ZERO).chain([b'\n']).collect())
}
