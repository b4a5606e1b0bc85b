//! plantri's planar_code: each vertex's neighbours in clockwise order, from which the faces follow.

use surfboard_modelling::Document;
use surfboard_sdk::{
    Result, bad_input,
    board::{Arrow, Draft, EdgeFinder, Point, Vertex},
    math::Lists,
};

use super::choose;
use crate::Opened;

pub fn read(bytes: &[u8], index: usize) -> Result<Opened> {
    match (bytes.strip_prefix(b">>planar_code le<<"), bytes.strip_prefix(b">>planar_code be<<")) {
        (Some(body), _) => read_body(body, index, false),
        (_, Some(body)) => read_body(body, index, true),
        // Programs write large graphs in their machine's byte order, which the plain header does not tell.
        _ => {
            let body = bytes.strip_prefix(b">>planar_code<<").unwrap_or(bytes);
            read_body(body, index, false).or_else(|error| read_body(body, index, true).map_err(|_| error))
        }
    }
}

fn read_body(mut rest: &[u8], index: usize, is_big_endian: bool) -> Result<Opened> {
    let graphs = std::iter::from_fn(|| {
        (!rest.is_empty())
            .then(|| rotations(&mut rest, is_big_endian).ok_or_else(|| bad_input!("the file ends inside a graph")))
    });
    let (rotations, note) = choose(graphs, index)?;
    Ok(Opened { document: Document::new(draft(&rotations)?), notes: note.into_iter().collect() })
}

/// The next graph's lists of neighbours, which count from 1. After a zero byte its numbers take two bytes.
fn rotations(rest: &mut &[u8], is_big_endian: bool) -> Option<Lists<u32>> {
    let is_wide = rest[0] == 0;
    *rest = &rest[usize::from(is_wide)..];
    let mut number = || match *rest.split_off(..1 + usize::from(is_wide))? {
        [a, b] => Some(u32::from(if is_big_endian { u16::from_be_bytes([a, b]) } else { u16::from_le_bytes([a, b]) })),
        [a, ..] => Some(a.into()),
        [] => None,
    };
    let mut lists = Lists::default();
    for _ in 0..number()? {
        lists.push(
            std::iter::repeat_with(&mut number)
                .take_while(|&neighbour| neighbour != Some(0))
                .collect::<Option<Vec<_>>>()?,
        );
    }
    Some(lists)
}

fn draft(rotations: &Lists<u32>) -> Result<Draft> {
    let darts =
        || rotations.iter().zip(0..).flat_map(|(list, from)| list.iter().map(move |to| [Vertex(from), Vertex(to - 1)]));
    let edges: Vec<_> = darts().filter(|[from, to]| from < to).collect();
    let finder = EdgeFinder::new(rotations.len(), &edges);
    let mut next: Vec<Option<Arrow>> = vec![None; 2 * edges.len()];
    for (list, from) in rotations.iter().zip(0..) {
        let arrow = |to: &u32| {
            finder
                .find(Vertex(from), Vertex(to - 1))
                .ok_or_else(|| bad_input!("vertex {} lists {to}, which does not list it", from + 1))
        };
        for (arriving, leaving) in list.iter().zip(list.iter().cycle().skip(1)) {
            if next[arrow(arriving)?.reversed().index()].replace(arrow(leaving)?).is_some() {
                return Err(bad_input!("vertex {} lists {arriving} twice; parallel edges are not read", from + 1));
            }
        }
    }
    if rotations.is_empty() || next.contains(&None) {
        return Err(bad_input!("the lists of neighbours are empty, or do not agree with each other"));
    }
    let mut faces = Lists::default();
    for first in (0..next.len()).map(Arrow::new) {
        if next[first.index()].is_some() {
            faces.push(std::iter::successors(Some(first), |arrow| {
                next[arrow.index()].take().filter(|&after| after != first)
            }));
        }
    }
    Ok(Draft::new(vec![Point::ZERO; rotations.len()], edges, faces)?)
}
