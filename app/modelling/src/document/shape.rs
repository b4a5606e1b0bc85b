use std::sync::Arc;

use surfboard_sdk::{
    Report, Result, bad_input,
    board::{Board, Draft, Needs, Obstacle, Point, Topology},
    report::Fact,
};

const MOST_OBSTACLES_LISTED: usize = 5;

/// A draft, and what validating it gave.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    draft: Draft,
    /// The draft's vertices and edges alone, if there are obstacles.
    board: Board,
    obstacles: Arc<[Obstacle]>,
    topology: Topology,
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.draft.is_clone_of(&other.draft) || self.draft == other.draft
    }
}

impl From<Board> for Shape {
    fn from(board: Board) -> Self {
        Self { draft: board.draft().clone(), topology: board.topology(), board, obstacles: Arc::default() }
    }
}

impl From<Draft> for Shape {
    fn from(draft: Draft) -> Self {
        match Board::new(draft.clone()) {
            Ok(board) => board.into(),
            Err(obstacles) => {
                Self { obstacles: obstacles.into(), draft: draft.clone(), ..Board::graph_of(&draft).into() }
            }
        }
    }
}

impl Shape {
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The board, or the plain graph of a draft whose faces make no surface.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What keeps the faces from being a surface.
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }

    /// That of [`Self::board`].
    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    /// Why work with these needs cannot be done here: "needs an orientable board".
    pub fn unmet(&self, needs: Needs) -> Option<String> {
        match self.obstacles.first() {
            Some(obstacle) if needs.surface => Some(format!("needs a surface, but {obstacle}")),
            _ => needs.unmet_by(&self.topology).map(String::from),
        }
    }

    /// The board, if it meets the needs of the named work.
    pub fn board_for(&self, work: &str, needs: Needs) -> Result<&Board> {
        self.unmet(needs).map_or(Ok(&self.board), |reason| Err(bad_input!("{work} {reason}")))
    }

    /// What it is in words: "torus with a hole".
    pub fn name(&self) -> String {
        if self.obstacles.is_empty() { self.topology.name() } else { "not a surface".into() }
    }

    /// The counts and the topology. What only a surface has is null for any other shape.
    pub fn report(&self) -> Report {
        let (topology, faces) = (&self.topology, self.draft.face_count());
        let is_surface = self.board.has_surface();
        let genus = if topology.orientable { "Genus" } else { "Crosscaps" };
        let mut report = Report::new()
            .with(Fact::new("surface", "Kind", self.name()))
            .with(Fact::new("vertices", "Vertices", topology.vertices))
            .with(Fact::new("edges", "Edges", topology.edges))
            .with(Fact::new("faces", "Faces", faces))
            .with(Fact::new("boundaries", "Holes", topology.boundaries))
            .with(Fact::new("pieces", "Pieces", topology.pieces))
            .with(Fact::new("euler", "Euler number", Topology { faces, ..*topology }.euler()))
            .with(Fact::new("orientable", "Orientable", is_surface.then_some(topology.orientable)))
            .with(Fact::new("genus", genus, topology.genus()));
        report.notes.extend(
            self.obstacles.iter().take(MOST_OBSTACLES_LISTED).map(|obstacle| format!("In the way: {obstacle}.")),
        );
        report
    }

    pub(super) fn with_positions(&self, positions: Vec<Point>) -> Result<Self> {
        let board = self.board.with_positions(positions)?;
        let draft = match self.obstacles.is_empty() {
            true => board.draft().clone(),
            false => self.draft.with_positions(board.positions().to_vec())?,
        };
        Ok(Self { draft, board, ..self.clone() })
    }
}
