//! Which surface a board is, and whether it is what some work needs.

use serde::{Deserialize, Serialize};

use crate::{Board, Vertex};

/// The topology of a board or of one of its pieces. Holes are not counted as faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Topology {
    pub vertices: usize,
    pub edges: usize,
    pub faces: usize,
    pub boundaries: usize,
    pub pieces: usize,
    pub orientable: bool,
}

impl Topology {
    /// V − E + F.
    pub fn euler(&self) -> i64 {
        self.vertices as i64 - self.edges as i64 + self.faces as i64
    }

    /// With the holes filled, the number of handles, or of crosscaps if not orientable. It adds over the pieces, a
    /// handle counting as two crosscaps. A plain graph has none.
    pub fn genus(&self) -> Option<usize> {
        let crosscaps = 2 * self.pieces as i64 - self.euler() - self.boundaries as i64;
        (self.faces > 0).then(|| crosscaps as usize / if self.orientable { 2 } else { 1 })
    }

    /// The surface in words: "torus with 2 holes".
    pub fn name(&self) -> String {
        let kind = match self.genus() {
            None if self.vertices == 0 => "empty board",
            None => "plain graph",
            Some(_) if self.orientable => "orientable surface",
            Some(_) => "non-orientable surface",
        };
        let name = match (self.pieces, self.genus(), self.orientable, self.boundaries) {
            (2.., ..) => format!("{kind} in {} pieces", self.pieces),
            (_, None, ..) => kind.into(),
            (_, Some(0), true, 1) => return "disc".into(),
            (_, Some(0), true, 2) => return "cylinder".into(),
            (_, Some(1), false, 1) => return "Möbius band".into(),
            (_, Some(0), true, _) => "sphere".into(),
            (_, Some(1), true, _) => "torus".into(),
            (_, Some(1), false, _) => "projective plane".into(),
            (_, Some(2), false, _) => "Klein bottle".into(),
            (_, Some(genus), ..) => format!("{kind} of genus {genus}"),
        };
        match self.boundaries {
            0 => name,
            1 => format!("{name} with a hole"),
            holes => format!("{name} with {holes} holes"),
        }
    }
}

impl Board {
    pub fn topology(&self) -> Topology {
        Topology {
            vertices: self.vertex_count(),
            edges: self.edge_count(),
            faces: self.face_count(),
            boundaries: self.rims().len(),
            pieces: self.pieces().count,
            orientable: self.is_orientable(),
        }
    }

    /// The topology of each piece, in the order of [`Draft::pieces`](crate::Draft::pieces).
    pub fn piece_topologies(&self) -> Vec<Topology> {
        let pieces = self.pieces();
        let at = |vertex: Vertex| pieces.of_node[vertex.index()] as usize;
        let mut all = vec![Topology { pieces: 1, orientable: true, ..Topology::default() }; pieces.count];
        self.vertices().for_each(|vertex| all[at(vertex)].vertices += 1);
        self.edge_list().iter().for_each(|ends| all[at(ends[0])].edges += 1);
        self.rims().iter().for_each(|rim| all[at(self.tail(rim[0]))].boundaries += 1);
        for face in self.faces() {
            let piece = &mut all[at(self.tail(self.arrows(face)[0]))];
            piece.faces += 1;
            piece.orientable &= !self.sides(face).any(|side| self.is_twisted(side));
        }
        all
    }
}

/// What some work asks of its board. Start from [`Needs::GRAPH`] or [`Needs::SURFACE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Needs {
    /// At least a graph with one vertex.
    pub board: bool,
    pub surface: bool,
    pub orientable: bool,
    pub connected: bool,
    /// No holes.
    pub closed: bool,
    /// Positions that mean something. The host lays out a board that has none.
    pub shape: bool,
}

impl Needs {
    pub const NOTHING: Self =
        Self { board: false, surface: false, orientable: false, connected: false, closed: false, shape: false };
    pub const GRAPH: Self = Self { board: true, ..Self::NOTHING };
    pub const SURFACE: Self = Self { surface: true, ..Self::GRAPH };

    #[must_use]
    pub const fn orientable(self) -> Self {
        Self { orientable: true, ..self }
    }

    #[must_use]
    pub const fn connected(self) -> Self {
        Self { connected: true, ..self }
    }

    #[must_use]
    pub const fn closed(self) -> Self {
        Self { closed: true, ..self }
    }

    #[must_use]
    pub const fn shaped(self) -> Self {
        Self { shape: true, ..self }
    }

    /// The first need that a board of this topology does not meet, in words: "needs an orientable board".
    pub fn unmet_by(self, topology: &Topology) -> Option<&'static str> {
        let failures = [
            (self.board && topology.vertices == 0, "needs a board"),
            (self.surface && topology.faces == 0, "needs a board with faces"),
            (self.orientable && !topology.orientable, "needs an orientable board"),
            (self.connected && topology.pieces > 1, "needs a board in one piece"),
            (self.closed && topology.boundaries > 0, "needs a board without holes"),
        ];
        failures.into_iter().find_map(|(fails, reason)| fails.then_some(reason))
    }
}
