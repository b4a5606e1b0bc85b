//! Which moves are legal, and what they do.

use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
};

use surfboard_sdk::{math::Graph, prelude::*};

use crate::stones::Stones;

choices! {
    pub enum Scoring { Japanese = "japanese", TrompTaylor = "tromp-taylor" }
}

choices! {
    pub enum Ko { Simple = "simple", Super = "super" }
}

/// Any other move is a stone on the face with that number.
pub const PASS: Move = Move::MAX;

pub struct Go {
    pub graph: Graph,
    pub scoring: Scoring,
    pub komi: f64,
    pub ko: Ko,
    pub allows_suicide: bool,
    pub first: Player,
    /// Each player's stones at the start.
    pub setup: Vec<Vec<Face>>,
}

#[derive(Clone)]
pub struct Position {
    pub stones: Stones,
    pub player: Player,
    pub passes: usize,
    /// Hashes of the boards that ko forbids: each player's last under simple ko; all, sorted, under super ko.
    forbidden: Vec<u64>,
    pub lost: [u32; 4],
    /// Where the last move put a stone.
    pub last: Option<u32>,
    /// The stones marked as dead once all have passed, and who agrees.
    pub dead: BTreeSet<u32>,
    pub has_accepted: [bool; 4],
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.stones.hash(), self.player, self.passes, &self.forbidden, self.lost, &self.dead, self.has_accepted)
            .hash(state);
    }
}

impl Position {
    pub fn new(go: &Go) -> Self {
        let mut stones = Stones::new(go.graph.node_count());
        for (player, faces) in go.setup.iter().enumerate() {
            faces.iter().for_each(|face| stones.put(&go.graph, face.0, player));
        }
        Self {
            forbidden: vec![stones.hash(); if go.ko == Ko::Simple { go.players() } else { 1 }],
            stones,
            player: go.first,
            passes: 0,
            lost: [0; 4],
            last: None,
            dead: BTreeSet::new(),
            has_accepted: [false; 4],
        }
    }

    pub fn is_dead(&self, face: u32) -> bool {
        self.dead.contains(&face)
    }

    pub fn toggle_dead(&mut self, stone: u32) {
        self.dead = &self.dead ^ &self.stones.group_of(stone).collect();
        self.has_accepted = [false; 4];
    }

    pub fn resume(&mut self) {
        (self.passes, self.dead, self.has_accepted) = Default::default();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    Occupied,
    Suicide,
    Ko,
}

impl Illegal {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Occupied => "that face has a stone already",
            Self::Suicide => "the stone would have no liberty",
            Self::Ko => "ko: that would bring back an earlier board",
        }
    }
}

impl Go {
    /// Whether the player to move may put a stone on this face.
    pub fn check(&self, position: &Position, face: u32) -> Result<(), Illegal> {
        if position.stones.owner(face).is_some() {
            return Err(Illegal::Occupied);
        }
        let effect = position.stones.effect(&self.graph, face, position.player);
        if effect.is_suicide && (!self.allows_suicide || effect.hash == position.stones.hash()) {
            return Err(Illegal::Suicide);
        }
        let repeats = match self.ko {
            Ko::Simple => position.forbidden[position.player] == effect.hash,
            Ko::Super => position.forbidden.binary_search(&effect.hash).is_ok(),
        };
        if repeats { Err(Illegal::Ko) } else { Ok(()) }
    }
}

impl Rules for Go {
    type Position = Position;

    fn players(&self) -> usize {
        self.setup.len()
    }

    fn turn(&self, position: &Position) -> Turn {
        if position.passes < self.players() {
            return Turn::Of(position.player);
        }
        // Engines usually have the later seats, and so mark the dead stones before a human is asked.
        let undecided = (0..self.players()).rfind(|&player| !position.has_accepted[player]);
        undecided.filter(|_| self.scoring == Scoring::Japanese).map_or(Turn::Over, Turn::Settling)
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        moves.extend(self.graph.nodes().filter(|&face| self.check(position, face).is_ok()).map(Move::from));
        moves.push(PASS);
    }

    fn play(&self, position: &mut Position, chosen: Move) {
        position.last = (chosen != PASS).then_some(chosen as u32);
        position.passes = if chosen == PASS { position.passes + 1 } else { 0 };
        if let Some(face) = position.last {
            position.stones.play(&self.graph, face, position.player, |_, owner| position.lost[owner] += 1);
        }
        let hash = position.stones.hash();
        if self.ko == Ko::Simple {
            position.forbidden[position.player] = hash;
        } else if let Err(place) = position.forbidden.binary_search(&hash) {
            position.forbidden.insert(place, hash);
        }
        position.player = (position.player + 1) % self.players();
    }

    fn outcome(&self, position: &Position) -> Outcome {
        Outcome::by_scores(self.scores(position))
    }

    fn move_name(&self, _: &Position, chosen: Move) -> String {
        if chosen == PASS { "pass".into() } else { chosen.to_string() }
    }

    fn candidates(&self, position: &Position, moves: &mut Vec<Move>) {
        let is_sensible = |&face: &u32| {
            self.check(position, face).is_ok() && self.worth_trying(&position.stones, face, position.player).is_some()
        };
        let before = moves.len();
        moves.extend(self.graph.nodes().filter(is_sensible).map(Move::from));
        moves.extend((moves.len() == before).then_some(PASS));
    }

    fn shortlist(&self, position: &Position, moves: &mut Vec<Move>) {
        let is_settled = self.forecast(position).is_settled;
        moves.retain(|&chosen| chosen != PASS && !is_settled[chosen as usize]);
        moves.extend(moves.is_empty().then_some(PASS));
    }

    fn playout(&self, position: Position, rng: &mut Rng, played: &mut Vec<(Player, Move)>) -> Outcome {
        if self.turn(&position) == Turn::Over {
            return self.outcome(&position);
        }
        Outcome::by_scores(self.played_out_scores(&self.play_out(position, rng, played)))
    }
}
