//! Curves in a document. Each is stored as its first face and the edges that it crosses, which the host renumbers.

use serde::{Deserialize, Serialize};
use surfboard_sdk::{json, prelude::*, tool::Stored};

use crate::surface::{Link, Over, curves};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Details {
    over: String,
    /// An edge with one face on both sides can be crossed either way. These are the curves and steps that cross such
    /// an edge from its second side.
    reversed: Vec<(usize, usize)>,
}

pub fn store(board: &Board, link: &Link) -> Stored {
    let mut details = Details { over: link.over().name(), reversed: Vec::new() };
    let mut elements = Vec::new();
    for (curve, sides) in link.curves().iter().enumerate() {
        let is_reversed =
            |side: Side| board.neighbour(side) == Some(board.face_of(side)) && board.twin(side) < Some(side);
        details.reversed.extend((0..sides.len()).filter(|&step| is_reversed(sides[step])).map(|step| (curve, step)));
        let edges = sides.iter().map(|&side| Element::Edge(board.arrow(side).edge()));
        elements.push(std::iter::once(Element::Face(board.face_of(sides[0]))).chain(edges).collect());
    }
    Stored { version: VERSION, text: json::to_string(&details).expect("the details are plain data"), elements }
}

/// The stored link, led round whatever edits have put in its way. Nothing if no curve is left.
pub fn restore(board: &Board, stored: &Stored, job: Job) -> Result<Option<Link>> {
    if stored.version > VERSION {
        return Err(bad_input!("the document's curves were saved by a newer version of the knots plugin"));
    }
    let details: Details = json::from_str(&stored.text).map_err(|_| bad_input!("the document's curves are damaged"))?;
    let mend = |(curve, elements): (usize, &Vec<Element>)| {
        mended(board, elements, |step| details.reversed.binary_search(&(curve, step)).is_ok())
    };
    let curves: Vec<_> = stored.elements.iter().enumerate().filter_map(mend).collect();
    if curves.is_empty() {
        return Ok(None);
    }
    let mut link = Link::new(board, curves, job)?;
    // If an edit has changed the crossings so that the old choice is impossible, the default one stands.
    let _ = link.set_over(Over::parse(&details.over)?);
    Ok(Some(link))
}

fn mended(board: &Board, elements: &[Element], is_reversed: impl Fn(usize) -> bool) -> Option<curves::Curve> {
    let edges = elements.iter().filter_map(|&element| match element {
        Element::Edge(edge) if board.contains(element) && board.sides_on(edge).count() == 2 => Some(edge),
        _ => None,
    });
    let first_face = elements.first()?.face().filter(|face| face.index() < board.face_count());
    let mut here = first_face.or_else(|| Some(board.face_of(board.sides_on(edges.clone().next()?).next()?)))?;
    let (start, mut walk) = (here, Vec::new());
    for (step, edge) in edges.enumerate() {
        let sides_in = |face| board.sides_on(edge).filter(move |&side| board.face_of(side) == face);
        let (detour, face) = curves::route(board, here, |face| sides_in(face).next().is_some())?;
        let side = if is_reversed(step) { sides_in(face).last() } else { sides_in(face).next() }?;
        walk.extend(detour.into_iter().chain([side]));
        here = board.neighbour(side)?;
    }
    walk.extend(curves::route(board, here, |face| face == start)?.0);
    curves::tightened(board, walk)
}
