use serde::{Deserialize, Serialize};
use surfboard_sdk::parameters::Arguments;

/// All that is needed to replay a match on the document's board.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Match {
    /// The game's entry.
    pub game: String,
    pub arguments: Arguments,
    /// Scrambles a puzzle.
    pub seed: u64,
    /// Who plays for each player. A player without one has the usual seat.
    pub seats: Vec<Seat>,
    pub plies: Vec<Ply>,
}

/// A player, counted from 0, and the name of the move or action that they made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ply(pub usize, pub String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    Human,
    Engine,
    Random,
}

impl Seat {
    pub const ALL: [Self; 3] = [Self::Human, Self::Engine, Self::Random];

    /// A human plays first, against engines.
    pub const fn usual(player: usize) -> Self {
        if player == 0 { Self::Human } else { Self::Engine }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Engine => "engine",
            Self::Random => "random",
        }
    }
}

impl Match {
    pub fn seat(&self, player: usize) -> Seat {
        self.seats.get(player).copied().unwrap_or(Seat::usual(player))
    }

    /// Takes back the last ply of a human, and all after it.
    pub fn take_back(&mut self) {
        let last = self.plies.iter().rposition(|ply| self.seat(ply.0) == Seat::Human);
        self.plies.truncate(last.unwrap_or(self.plies.len()));
    }
}
