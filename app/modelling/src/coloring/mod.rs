//! Colouring faces, vertices or edges with the fewest colours.
//!
//! A greedy colouring bounds the number from above and a clique from below ([`bounds`]); a SAT solver closes the gap
//! ([`exact`]).

mod bounds;
mod exact;

use exact::Verdict;
use surfboard_sdk::{
    Job, Report, Result, bad_input,
    board::{Board, ElementKind, MAX_ELEMENTS, Needs},
    choices,
    marks::Color,
    math::Graph,
    parameters,
    report::{Fact, Standing},
};

use crate::Document;

choices! {
    pub enum Of { Faces = "faces", Vertices = "vertices", Edges = "edges" }
}

parameters! {
    pub struct Settings {
        /// What to colour: the faces, unless the board has none.
        of: Option<Of> = None;
    }
}

#[derive(Clone, Debug)]
pub struct Coloring {
    pub kind: ElementKind,
    /// From 0, for each element.
    pub colors: Vec<u32>,
    /// The fewest colours that could do, as far as is proved.
    pub lower_bound: u32,
}

/// Neighbours get different colours; an element beside itself constrains nothing. If the job stops it, this is the best
/// colouring found so far.
pub fn color(document: &Document, settings: &Settings, job: Job) -> Result<Coloring> {
    let of = settings.of.unwrap_or(if document.draft().face_count() > 0 { Of::Faces } else { Of::Vertices });
    let needs = if of == Of::Faces { Needs::SURFACE } else { Needs::GRAPH };
    let board = document.shape.board_for(&format!("colouring {}", of.name()), needs)?;
    let (kind, graph) = match of {
        Of::Faces => (ElementKind::Face, board.face_graph()),
        Of::Vertices => (ElementKind::Vertex, board.vertex_graph()),
        Of::Edges => (ElementKind::Edge, line_graph(board)?),
    };
    let (colors, lower_bound) = fewest_colors(&graph, job);
    Ok(Coloring { kind, colors, lower_bound })
}

/// The edges, linked where they meet.
pub(crate) fn line_graph(board: &Board) -> Result<Graph> {
    let stars = board.arrows_by_tail();
    if stars.iter().map(|star| star.len() * star.len() / 2).sum::<usize>() > 4 * MAX_ELEMENTS {
        return Err(bad_input!("too many edges meet: the limit is {} pairs", 4 * MAX_ELEMENTS));
    }
    let pairs = stars
        .iter()
        .flat_map(|star| (0..star.len()).flat_map(move |b| (0..b).map(move |a| [star[a].edge().0, star[b].edge().0])));
    Ok(Graph::new(board.edge_count(), pairs))
}

fn color_count(colors: &[u32]) -> u32 {
    colors.iter().max().map_or(0, |last| last + 1)
}

/// A colouring, and a lower bound that equals its number of colours unless the job stopped the search.
fn fewest_colors(graph: &Graph, job: Job) -> (Vec<u32>, u32) {
    let mut colors = bounds::greedy(graph);
    // The greedy colouring uses two colours whenever two will do.
    let mut lower_bound = (bounds::clique(graph).len() as u32).max(color_count(&colors).min(3));
    while lower_bound < color_count(&colors) {
        let fewer = color_count(&colors) - 1;
        job.progress(None, &format!("Trying {fewer} colours"));
        match exact::color_with(graph, fewer, job) {
            Verdict::Possible(better) => colors = better,
            Verdict::Impossible => lower_bound = fewer + 1,
            Verdict::Unknown => break,
        }
    }
    (colors, lower_bound)
}

impl Coloring {
    pub fn count(&self) -> u32 {
        color_count(&self.colors)
    }

    pub fn is_optimal(&self) -> bool {
        self.count() == self.lower_bound
    }

    /// The document with this colouring as its paint.
    pub fn painted(&self, document: &Document) -> Document {
        let mut painted = document.clone();
        painted.paint.replace(self.kind, self.colors.iter().map(|&color| Some(Color::Category(color))));
        painted
    }

    pub fn report(&self) -> Report {
        let mut sizes = vec![0usize; self.count() as usize];
        self.colors.iter().for_each(|&color| sizes[color as usize] += 1);
        let classes = sizes.iter().map(usize::to_string).collect::<Vec<_>>().join(" + ");
        let classes = format!("{classes} {}", self.kind.noun(self.colors.len()));
        Report { standing: if self.is_optimal() { Standing::Proved } else { Standing::Partial }, ..Report::new() }
            .with(Fact::new("colors", "Colours", self.count()))
            .with(Fact::new("optimal", "Proved fewest", self.is_optimal()))
            .with(Fact::new("lower_bound", "Needed at least", self.lower_bound))
            .with(Fact::new("coloring", "Classes", self.colors.clone()).shown_as(classes))
    }
}

#[cfg(test)]
mod tests {
    use surfboard_sdk::Rng;

    use super::*;

    fn can_extend(graph: &Graph, colors: &mut Vec<u32>, count: u32) -> bool {
        let node = colors.len() as u32;
        node == graph.node_count() as u32
            || (0..count).any(|color| {
                let is_free = graph.neighbours(node).iter().all(|&other| colors.get(other as usize) != Some(&color));
                colors.push(color);
                let works = is_free && can_extend(graph, colors, count);
                colors.pop();
                works
            })
    }

    #[test]
    fn the_number_of_colours_agrees_with_brute_force() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..400 {
            let count = rng.u32(1..13);
            let links: Vec<_> = (0..rng.u32(..5 * count)).map(|_| [rng.u32(..count), rng.u32(..count)]).collect();
            let graph = Graph::new(count as usize, links.into_iter());
            let (colors, lower_bound) = fewest_colors(&graph, Job::default());
            let fewest = (1..).find(|&count| can_extend(&graph, &mut Vec::new(), count)).unwrap();
            assert!(graph.links().all(|[a, b]| colors[a as usize] != colors[b as usize]));
            assert_eq!((color_count(&colors), lower_bound), (fewest, fewest));
        }
    }
}
