//! Validation: how a draft's faces are glued, or why they make no surface.

use surfboard_math::UnionFind;

use crate::{Arrow, Draft, Edge, Element, Face, Side, Vertex};

/// What keeps a draft with faces from being a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("edge {edge} (vertices {} and {}) lies on more than two faces", ends[0], ends[1])]
    Crowded { edge: Edge, ends: [Vertex; 2] },
    #[error("{0} lies on no face")]
    Loose(Element),
    #[error("the faces at vertex {0} meet only in that point")]
    Pinched(Vertex),
}

impl Obstacle {
    pub fn element(self) -> Element {
        match self {
            Self::Crowded { edge, .. } => Element::Edge(edge),
            Self::Loose(element) => element,
            Self::Pinched(vertex) => Element::Vertex(vertex),
        }
    }
}

const NO_SIDE: Side = Side(u32::MAX);

/// Look-up tables that follow from a draft's faces. All are empty for a plain graph.
#[derive(Debug, Default)]
pub(crate) struct Gluing {
    face_of_side: Vec<Face>,
    twin_of_side: Vec<Side>,
    first_side_of_edge: Vec<Side>,
}

impl Gluing {
    pub fn new(draft: &Draft) -> Result<Self, Vec<Obstacle>> {
        if draft.face_count() == 0 {
            return Ok(Self::default());
        }
        let mut gluing = Self {
            face_of_side: Vec::with_capacity(draft.side_count()),
            twin_of_side: vec![NO_SIDE; draft.side_count()],
            first_side_of_edge: vec![NO_SIDE; draft.edge_count()],
        };
        draft.faces().for_each(|face| gluing.face_of_side.extend(draft.sides(face).map(|_| face)));
        let mut crowded = Vec::new();
        for side in draft.all_sides() {
            let edge = draft.arrow(side).edge();
            match gluing.first_side(edge) {
                None => gluing.first_side_of_edge[edge.index()] = side,
                Some(first) if gluing.twin(first).is_some() => crowded.push(edge),
                Some(first) => {
                    gluing.twin_of_side[first.index()] = side;
                    gluing.twin_of_side[side.index()] = first;
                }
            }
        }
        crowded.sort_unstable();
        crowded.dedup();

        let mut obstacles: Vec<_> =
            crowded.into_iter().map(|edge| Obstacle::Crowded { edge, ends: draft.ends(edge) }).collect();
        let loose_edges = draft.edges().filter(|&edge| gluing.first_side(edge).is_none());
        obstacles.extend(loose_edges.map(|edge| Obstacle::Loose(Element::Edge(edge))));

        let mut fans = draft.fans();
        let mut fan_counts = vec![0u32; draft.vertex_count()];
        for arrow in (0..2 * draft.edge_count()).map(Arrow::new) {
            if gluing.first_side(arrow.edge()).is_some() && fans.find(arrow.index()) == arrow.index() {
                fan_counts[draft.tail(arrow).index()] += 1;
            }
        }
        obstacles.extend(draft.vertices().filter_map(|vertex| match fan_counts[vertex.index()] {
            0 => Some(Obstacle::Loose(Element::Vertex(vertex))),
            1 => None,
            _ => Some(Obstacle::Pinched(vertex)),
        }));
        if obstacles.is_empty() { Ok(gluing) } else { Err(obstacles) }
    }

    pub fn face(&self, side: Side) -> Face {
        self.face_of_side[side.index()]
    }

    pub fn twin(&self, side: Side) -> Option<Side> {
        Some(self.twin_of_side[side.index()]).filter(|&twin| twin != NO_SIDE)
    }

    pub fn first_side(&self, edge: Edge) -> Option<Side> {
        self.first_side_of_edge.get(edge.index()).copied().filter(|&side| side != NO_SIDE)
    }

    /// The faces to turn so that each orientable piece agrees with its lowest face.
    pub fn disagreeing_faces(&self, draft: &Draft) -> Vec<Face> {
        if draft.all_sides().all(|side| self.twin(side).is_none_or(|twin| draft.arrow(twin) != draft.arrow(side))) {
            return Vec::new();
        }
        let mut is_turned = vec![None; draft.face_count()];
        let mut disagreeing = Vec::new();
        for root in draft.faces() {
            if is_turned[root.index()].is_some() {
                continue;
            }
            is_turned[root.index()] = Some(false);
            let (mut stack, mut orientable, found_before) = (vec![(root, false)], true, disagreeing.len());
            while let Some((face, turned)) = stack.pop() {
                disagreeing.extend(turned.then_some(face));
                for (side, twin) in draft.sides(face).filter_map(|side| Some((side, self.twin(side)?))) {
                    let wanted = turned ^ (draft.arrow(side) == draft.arrow(twin));
                    match &mut is_turned[self.face(twin).index()] {
                        Some(known) => orientable &= *known == wanted,
                        unknown => {
                            *unknown = Some(wanted);
                            stack.push((self.face(twin), wanted));
                        }
                    }
                }
            }
            if !orientable {
                disagreeing.truncate(found_before);
            }
        }
        disagreeing
    }
}

impl Draft {
    /// The arrows, joined where they bound a corner of a face. On a surface each vertex has one class: its fan.
    pub(crate) fn fans(&self) -> UnionFind {
        let mut fans = UnionFind::new(2 * self.edge_count());
        for arrows in self.face_lists().iter() {
            for (arriving, leaving) in arrows.iter().zip(arrows.iter().cycle().skip(1)) {
                fans.join(arriving.reversed().index(), leaving.index());
            }
        }
        fans
    }

    /// Gives each fan of faces at a pinched vertex a vertex of its own, in the same place, numbered after the rest.
    /// Also returns the vertex that each new one was split from.
    pub fn unpinched(&self) -> (Self, Vec<Vertex>) {
        let mut fans = self.fans();
        let mut is_on_face = vec![false; self.edge_count()];
        self.face_lists().items().iter().for_each(|arrow| is_on_face[arrow.edge().index()] = true);

        let (mut positions, mut edges) = (self.positions().to_vec(), self.edge_list().to_vec());
        let mut is_taken = vec![false; self.vertex_count()];
        let mut originals = Vec::new();
        for arrow in (0..2 * self.edge_count()).map(Arrow::new).filter(|arrow| is_on_face[arrow.edge().index()]) {
            let (tail, first) = (self.tail(arrow), fans.find(arrow.index()));
            edges.as_flattened_mut()[arrow.index()] = if first != arrow.index() {
                edges.as_flattened()[first]
            } else if std::mem::replace(&mut is_taken[tail.index()], true) {
                originals.push(tail);
                positions.push(self.position(tail));
                Vertex::new(positions.len() - 1)
            } else {
                tail
            };
        }
        if originals.is_empty() {
            return (self.clone(), originals);
        }
        (
            Self::new(positions, edges, self.face_lists().clone()).expect("fans stay whole, so faces stay closed"),
            originals,
        )
    }
}
