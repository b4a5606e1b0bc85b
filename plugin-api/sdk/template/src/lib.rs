//! Snort, as a Surfboard plugin. Build it, and name the folder with the library in `--plugin-dir`.

#![forbid(unsafe_code)]

use surfboard_sdk::{math::Graph, prelude::*};

export_plugin!("snort": game Snort);

parameters! {
    pub struct Settings {
        /// Whether the last player to move loses, instead of winning.
        misere: bool = false;
    }
}

/// The rules on one board.
pub struct Snort {
    faces: Graph,
    settings: Settings,
}

#[derive(Clone, Hash)]
pub struct Position {
    owners: Vec<Option<Player>>,
    player: Player,
}

impl Snort {
    /// Why the player to move cannot have a face, if so.
    fn objection(&self, position: &Position, face: u32) -> Option<&'static str> {
        let is_hostile = |&other: &u32| position.owners[other as usize] == Some(1 - position.player);
        if position.owners[face as usize].is_some() {
            Some("that face is taken")
        } else if self.faces.neighbours(face).iter().any(is_hostile) {
            Some("that face touches the other player's stone")
        } else {
            None
        }
    }

    fn free_faces(&self, position: &Position) -> impl Iterator<Item = u32> {
        self.faces.nodes().filter(|&face| self.objection(position, face).is_none())
    }
}

impl Rules for Snort {
    type Position = Position;

    fn turn(&self, position: &Position) -> Turn {
        if self.free_faces(position).next().is_some() { Turn::Of(position.player) } else { Turn::Over }
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        moves.extend(self.free_faces(position).map(Move::from));
    }

    fn play(&self, position: &mut Position, face: Move) {
        position.owners[face as usize] = Some(position.player);
        position.player = 1 - position.player;
    }

    fn outcome(&self, position: &Position) -> Outcome {
        Outcome::win(if self.settings.misere { position.player } else { 1 - position.player })
    }
}

impl Game for Snort {
    const INFO: Info = Info {
        name: "snort",
        title: "Snort",
        about: "Claim faces that touch none of the other player's. Whoever cannot move loses.",
        needs: Needs::SURFACE,
    };
    type Parameters = Settings;

    fn new(board: &Board, settings: Settings) -> Result<Self> {
        Ok(Self { faces: board.face_graph(), settings })
    }

    fn start(&self, _: &mut Rng) -> Position {
        Position { owners: vec![None; self.faces.node_count()], player: 0 }
    }

    fn marks(&self, position: &Position) -> Vec<Mark> {
        let stones = position.owners.iter().enumerate();
        stones.filter_map(|(face, owner)| Some(Mark::stone(Face::new(face), (*owner)?))).collect()
    }

    fn refusal(&self, position: &Position, clicks: &[Element]) -> Option<String> {
        self.objection(position, clicks.first()?.face()?.0).map(String::from)
    }
}
