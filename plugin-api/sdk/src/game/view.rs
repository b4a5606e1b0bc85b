use serde::{Deserialize, Serialize};
use surfboard_board::{Draft, Element};

use super::{Game, Move, Player, Turn};
use crate::{Mark, parameters::Arguments};

/// All that the host needs to show a position and let people play from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    pub marks: Vec<Mark>,
    pub status: String,
    /// How to make the legal moves. One that is not listed is made by clicking the face with its number.
    pub gestures: Vec<Gesture>,
    pub actions: Vec<Action>,
    pub setup: Arguments,
    pub board: Option<Draft>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gesture {
    #[serde(rename = "move")]
    pub chosen: Move,
    /// None if the move has a button.
    #[serde(default)]
    pub clicks: Vec<Element>,
}

/// Something that a player can do that is not a move, such as marking a dead group.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Action {
    pub player: Player,
    /// Any number that the game likes.
    pub id: u64,
    /// Differs from the player's other actions and moves. Users type it, and saved matches hold it.
    pub name: String,
    /// The element to click; without one the action has a button.
    #[serde(default)]
    pub click: Option<Element>,
}

impl View {
    pub fn of<G: Game>(game: &G, position: &G::Position) -> Self {
        let mut moves = Vec::new();
        if let Turn::Of(_) = game.turn(position) {
            game.moves(position, &mut moves);
        }
        Self {
            marks: game.marks(position),
            status: game.status(position),
            gestures: moves
                .into_iter()
                .map(|chosen| Gesture { chosen, clicks: game.clicks(position, chosen) })
                .collect(),
            actions: game.actions(position),
            setup: game.setup(position),
            board: game.own_board(position),
        }
    }
}
