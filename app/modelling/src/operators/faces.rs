//! Faces for a plain graph. Its vertices and edges keep their numbers.

use surfboard_sdk::{
    Job, Result, bad_input,
    board::{Arrow, Board, EdgeFinder, ElementKind, Vertex},
    math::{Graph, Lists},
};

use super::{Builder, keeping, shapeless};
use crate::document::Edit;

/// The search for low genus tries this many moves for each edge.
const MOVES_PER_EDGE: usize = 40_000;
/// It visits at most this many sides in all.
const EFFORT: usize = 400_000_000;
/// Before it, cycles up to this long are tried as faces.
const LONGEST_GUESS: u32 = 8;

/// A drawing in space is kept. A flat one would not suit a closed surface.
fn with_faces(board: &Board, faces: Lists<Arrow>) -> Result<Edit> {
    if let Some(lone) = board.arrows_by_tail().iter().position(<[_]>::is_empty) {
        return Err(bad_input!("vertex {lone} has no edge, so no face can reach it"));
    }
    let built = Builder { faces, ..Builder::on_graph_of(board) };
    let Edit { board, remap } = built.finish(keeping(board, &[ElementKind::Vertex, ElementKind::Edge]))?;
    Ok(Edit { board: if board.is_flat() && board.is_closed() { shapeless(&board)? } else { board }, remap })
}

/// Every cycle of one of these lengths is a face.
pub fn cycles(board: &Board, lengths: &[u32], job: Job) -> Result<Edit> {
    let (graph, finder) = (board.vertex_graph(), EdgeFinder::new(board.vertex_count(), board.edge_list()));
    let longest = lengths.iter().max().map_or(0, |&length| length as usize);
    // Each cycle is found from its vertex of highest valence, so that no search fans out through a hub.
    let rank = |node: u32| (graph.neighbours(node).len(), node);
    let (mut faces, mut uses) = (Lists::default(), vec![0u8; board.edge_count()]);
    for start in graph.nodes() {
        let mut path = vec![(start, graph.neighbours(start).iter())];
        while let Some((_, rest)) = path.last_mut() {
            job.check()?;
            let Some(&next) = rest.next() else {
                path.pop();
                continue;
            };
            if next == start && lengths.contains(&(path.len() as u32)) && path[1].0 < path[path.len() - 1].0 {
                let corners = || path.iter().map(|(node, _)| Vertex(*node));
                faces.push(corners().zip(corners().cycle().skip(1)).filter_map(|(from, to)| finder.find(from, to)));
                for arrow in &faces[faces.len() - 1] {
                    uses[arrow.edge().index()] += 1;
                    if uses[arrow.edge().index()] > 2 {
                        let [a, b] = board.ends(arrow.edge());
                        return Err(bad_input!(
                            "more than two such cycles pass between vertices {a} and {b}; try planar or embed"
                        ));
                    }
                }
            } else if path.len() < longest && rank(next) < rank(start) && path.iter().all(|(node, _)| *node != next) {
                path.push((next, graph.neighbours(next).iter()));
            }
        }
    }
    if faces.is_empty() { Err(bad_input!("the graph has no cycle of that length")) } else { with_faces(board, faces) }
}

/// The arrows round each vertex, as the next and the previous of each. A face goes on from an arrow with the one after
/// its reverse.
struct Rotation {
    next: Vec<Arrow>,
    previous: Vec<Arrow>,
}

impl Rotation {
    /// Loops and parallel edges go side by side, so they add no genus to that of the `orders` of the neighbours.
    fn new(board: &Board, orders: &Lists<u32>) -> Self {
        let arrows = 2 * board.edge_count();
        let mut rotation = Self { next: vec![Arrow(0); arrows], previous: vec![Arrow(0); arrows] };
        let (mut stars, mut places) = (board.arrows_by_tail(), vec![0; board.vertex_count()]);
        for vertex in board.vertices() {
            places[vertex.index()] = usize::MAX;
            orders[vertex.index()]
                .iter()
                .enumerate()
                .for_each(|(place, &neighbour)| places[neighbour as usize] = place);
            let star = stars.list_mut(vertex.index());
            star.sort_by_key(|&arrow| {
                (places[board.head(arrow).index()], if vertex <= board.head(arrow) { arrow.0 } else { !arrow.0 })
            });
            (0..star.len()).for_each(|i| rotation.link(star[i], star[(i + 1) % star.len()]));
        }
        rotation
    }

    fn link(&mut self, arrow: Arrow, next: Arrow) {
        (self.next[arrow.index()], self.previous[next.index()]) = (next, arrow);
    }

    fn face(&self, first: Arrow) -> impl Iterator<Item = Arrow> {
        std::iter::successors(Some(first), move |arrow| {
            Some(self.next[arrow.reversed().index()]).filter(|&next| next != first)
        })
    }

    fn faces(&self) -> Lists<Arrow> {
        let (mut faces, mut is_used) = (Lists::default(), vec![false; self.next.len()]);
        for first in (0..self.next.len()).map(Arrow::new) {
            if !is_used[first.index()] {
                faces.push(self.face(first).inspect(|arrow| is_used[arrow.index()] = true));
            }
        }
        faces
    }

    /// Moves an arrow to just after another one of its vertex.
    fn shift(&mut self, arrow: Arrow, after: Arrow) {
        self.link(self.previous[arrow.index()], self.next[arrow.index()]);
        self.link(arrow, self.next[after.index()]);
        self.link(after, arrow);
    }

    /// How many faces pass these arrows, and how good they are: the number of faces counts, and short ones promise more.
    fn worth(&self, arrows: [Arrow; 3], effort: &mut usize) -> (i64, f64) {
        let (mut is_counted, mut count, mut promise) = ([false; 3], 0, 0.0);
        for i in 0..3 {
            if !is_counted[i] {
                let length = self
                    .face(arrows[i])
                    .inspect(|arrow| (0..3).for_each(|j| is_counted[j] |= arrows[j] == *arrow))
                    .count();
                (count, promise, *effort) = (count + 1, promise + 1.0 / length as f64, *effort + length);
            }
        }
        (count, count as f64 + 4.0 * promise)
    }
}

pub fn planar(board: &Board) -> Result<Edit> {
    let orders = board
        .vertex_graph()
        .planar_embedding()
        .ok_or_else(|| bad_input!("the graph is not planar; embed finds another surface"))?;
    with_faces(board, Rotation::new(board, &orders).faces())
}

/// An orientable surface of low genus, though not surely the lowest: the sphere if possible, else the one that the
/// shortest cycles make, else the best that annealing finds.
pub fn embed(board: &Board, job: Job) -> Result<Edit> {
    let graph = board.vertex_graph();
    if let Some(orders) = graph.planar_embedding() {
        return with_faces(board, Rotation::new(board, &orders).faces());
    }
    let is_sparse = graph.nodes().all(|node| graph.neighbours(node).len() <= 8);
    let guesses = (3..=LONGEST_GUESS).take_while(|_| is_sparse).filter_map(|length| cycles(board, &[length], job).ok());
    let guess = guesses.take(1).find(|edit| edit.board.is_closed() && edit.board.is_orientable());
    match guess {
        Some(torus) if torus.board.topology().genus() == Some(1) => Ok(torus),
        _ => {
            let faces = annealed(board, &graph, job)?;
            guess.filter(|guess| guess.board.face_count() >= faces.len()).map_or_else(|| with_faces(board, faces), Ok)
        }
    }
}

fn annealed(board: &Board, graph: &Graph, job: Job) -> Result<Lists<Arrow>> {
    let mut rotation =
        Rotation::new(board, &graph.nodes().map(|node| graph.neighbours(node).iter().copied()).collect());
    let (stars, mut rng, mut best) = (board.arrows_by_tail(), job.rng(), rotation.faces());
    // No surface has more faces than the torus would, nor than triangles would.
    let most = (board.edge_count() + 2 * board.pieces().count - board.vertex_count() - 2)
        .min(board.edge_count() - graph.links().count() / 3);
    let (moves, mut count, mut effort) = (MOVES_PER_EDGE * board.edge_count(), best.len() as i64, 0);
    for done in 0..moves {
        let progress = (done as f64 / moves as f64).max(effort as f64 / EFFORT as f64);
        if progress >= 1.0 || best.len() + 1 >= most {
            break;
        } else if done % 4096 == 0 {
            job.progress(progress, "Searching for low genus");
            job.check()?;
        }
        let arrow = Arrow(rng.u32(..2 * board.edge_count() as u32));
        let (star, before) = (&stars[board.tail(arrow).index()], rotation.previous[arrow.index()]);
        let after = star[rng.u32(..star.len() as u32) as usize];
        if after == arrow || after == before {
            continue;
        }
        let touched = [before, arrow, after].map(Arrow::reversed);
        let old = rotation.worth(touched, &mut effort);
        rotation.shift(arrow, after);
        let new = rotation.worth(touched, &mut effort);
        let temperature = 0.62 - 0.42 * progress;
        if rng.f64() >= ((new.1 - old.1) / temperature).exp() {
            rotation.shift(arrow, before);
            continue;
        }
        count += new.0 - old.0;
        if count > best.len() as i64 {
            (best, effort) = (rotation.faces(), effort + rotation.next.len());
        }
    }
    Ok(best)
}
