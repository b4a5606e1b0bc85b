//! Curves in a document. Each is stored as its first face and the edges that it crosses, which the host renumbers.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use surfboard_sdk::{json, prelude::*, tool::Stored};

use crate::surface::{Link, Over, curves};

const VERSION: u32 = 1;

/// A curve's number, and that of one of its steps.
type Step = (usize, usize);

#[derive(Serialize, Deserialize)]
struct Details {
    /// Each curve's number of steps.
    lengths: Vec<usize>,
    /// The steps that pass over and under each crossing.
    crossings: Vec<[Step; 2]>,
    /// An edge with one face on both sides can be crossed either way. These steps cross one from its second side.
    reversed: Vec<Step>,
    is_rerouted: bool,
}

/// A link, and whether an edit of the board has made its curves take another way since the user last changed it.
pub struct Kept {
    pub link: Link,
    pub is_rerouted: bool,
}

pub fn store(board: &Board, Kept { link, is_rerouted }: &Kept) -> Stored {
    let levelled =
        link.meetings().into_iter().zip(link.letters()).map(|([a, b], &is_over)| if is_over { [a, b] } else { [b, a] });
    let lengths = link.curves().iter().map(Vec::len).collect();
    let mut details =
        Details { lengths, crossings: levelled.collect(), reversed: Vec::new(), is_rerouted: *is_rerouted };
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
pub fn restore(board: &Board, stored: &Stored, job: Job) -> Result<Option<Kept>> {
    if stored.version > VERSION {
        return Err(bad_input!("the document's curves were saved by a newer version of the knots plugin"));
    }
    let details: Details = json::from_str(&stored.text).map_err(|_| bad_input!("the document's curves are damaged"))?;
    // Each new step, with the stored one that it is part of.
    let mend = |(curve, elements): (usize, &Vec<Element>)| mended(board, curve, elements, &details.reversed);
    let walks: Vec<Vec<(Side, Step)>> = stored.elements.iter().enumerate().filter_map(mend).collect();
    if walks.is_empty() {
        return Ok(None);
    }
    let mut link =
        Link::new(board, walks.iter().map(|walk| walk.iter().map(|&(side, _)| side).collect()).collect(), job)?;

    // A crossing may have slid along its strands, or a pair have come up between them. It follows the nearest old one.
    let exact: BTreeSet<_> = details.crossings.iter().collect();
    let distance = |(curve, step): Step, (other, other_step): Step| {
        let apart = step.abs_diff(other_step);
        if curve == other {
            apart.min(details.lengths.get(curve).map_or(apart, |length| length.abs_diff(apart)))
        } else {
            usize::MAX / 2
        }
    };
    let likeness =
        |[over, under]: [Step; 2]| details.crossings.iter().map(|&[a, b]| distance(over, a) + distance(under, b)).min();
    let is_over = |meeting: [Step; 2]| {
        let [a, b] = meeting.map(|(curve, step)| walks[curve][step].1);
        job.check()
            .map(|()| exact.contains(&[a, b]) || (!exact.contains(&[b, a]) && likeness([a, b]) <= likeness([b, a])))
    };
    let letters: Vec<bool> = link.meetings().into_iter().map(is_over).collect::<Result<_>>()?;
    if letters != link.letters() {
        link.set_over(Over::Letters(letters))?;
    }
    let is_whole =
        stored.elements.iter().map(|elements| elements.len().saturating_sub(1)).eq(details.lengths.iter().copied());
    let is_rerouted = details.is_rerouted || !is_whole || !walks.iter().map(Vec::len).eq(details.lengths);
    Ok(Some(Kept { link, is_rerouted }))
}

fn mended(board: &Board, curve: usize, elements: &[Element], reversed: &[Step]) -> Option<Vec<(Side, Step)>> {
    let edges =
        elements.iter().filter_map(|&element| if let Element::Edge(edge) = element { Some(edge) } else { None });
    let crossable =
        edges.enumerate().filter(|&(_, edge)| edge.index() < board.edge_count() && board.sides_on(edge).count() == 2);
    let first_face = elements.first()?.face().filter(|face| face.index() < board.face_count());
    let mut here = first_face.or_else(|| Some(board.face_of(board.sides_on(crossable.clone().next()?.1).next()?)))?;
    let (start, mut walk) = (here, Vec::new());
    for (step, edge) in crossable {
        let sides_in = |face| board.sides_on(edge).filter(move |&side| board.face_of(side) == face);
        let (detour, face) = curves::route(board, here, |face| sides_in(face).next().is_some())?;
        let side =
            if reversed.binary_search(&(curve, step)).is_ok() { sides_in(face).last() } else { sides_in(face).next() }?;
        walk.extend(detour.into_iter().chain([side]).map(|side| (side, (curve, step))));
        here = board.neighbour(side)?;
    }
    walk.extend(curves::route(board, here, |face| face == start)?.0.into_iter().map(|side| (side, (curve, 0))));
    curves::tightened_by(board, walk, |&(side, _)| side)
}
