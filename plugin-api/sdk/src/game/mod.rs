//! Games and puzzles. A game knows only its rules; engines, undo, saving and figures come from the SDK and the host.

pub mod analyses;
pub mod conformance;
mod perft;
mod search;
mod setup;
mod view;

use std::hash::{Hash, Hasher};

pub use setup::{parse_position, position_text};
use surfboard_board::{Board, Draft, Element, Face};
pub use view::{Action, Gesture, View};

use crate::{
    Mark, Result, Rng,
    manifest::Info,
    parameters::{Arguments, Parameters},
};

/// Any number that the game likes. By default it is the face that is clicked.
pub type Move = u64;

/// Counted from 0 here, and from 1 wherever users see it.
pub type Player = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Turn {
    /// The player must choose one of at least one move.
    Of(Player),
    /// There are no more moves, but the result is not final until this player, and perhaps others, have taken an
    /// [`Action`]. Searches treat the game as over.
    Settling(Player),
    Over,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Outcome {
    /// Several for a team; none in a draw, or when a puzzle is lost.
    pub winners: Vec<Player>,
    /// One for each player, if the game keeps scores.
    pub scores: Vec<f64>,
}

impl Outcome {
    pub fn win(player: Player) -> Self {
        Self { winners: vec![player], scores: Vec::new() }
    }

    pub fn draw() -> Self {
        Self::default()
    }

    /// The highest score wins, and a shared top score is a draw.
    pub fn by_scores(scores: Vec<f64>) -> Self {
        let top = scores.iter().copied().fold(f64::MIN, f64::max);
        let leaders: Vec<_> = (0..scores.len()).filter(|&player| scores[player] == top).collect();
        Self { winners: if leaders.len() == 1 { leaders } else { Vec::new() }, scores }
    }
}

/// The half of a game that searches use. `self` is the rules on one board, and never changes.
pub trait Rules: Sync {
    /// Two positions that feed a hasher the same data must play on alike.
    type Position: Clone + Hash + Send;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self, position: &Self::Position) -> Turn;

    /// Appends the legal moves. Called only on a player's turn.
    fn moves(&self, position: &Self::Position, moves: &mut Vec<Move>);

    /// Called only with a legal move.
    fn play(&self, position: &mut Self::Position, chosen: Move);

    /// The result as it stands, once there are no more moves.
    fn outcome(&self, position: &Self::Position) -> Outcome;

    /// A name that no other legal move in the position has. Users type it, and saved matches hold it.
    fn move_name(&self, _position: &Self::Position, chosen: Move) -> String {
        chosen.to_string()
    }

    /// Appends the moves that an engine should think about: at least one, and by default all.
    fn candidates(&self, position: &Self::Position, moves: &mut Vec<Move>) {
        self.moves(position, moves);
    }

    /// Narrows the candidates for the move that an engine is about to make, to at least one legal move. It is called
    /// once for each search, so it can afford to be careful.
    fn shortlist(&self, _position: &Self::Position, _moves: &mut Vec<Move>) {}

    /// An engine's quick guess at how the game ends, with the moves made appended to `played`. By default it plays at
    /// random.
    fn playout(&self, position: Self::Position, rng: &mut Rng, played: &mut Vec<(Player, Move)>) -> Outcome {
        search::random_playout(self, position, rng, played)
    }
}

/// The half of a game that users see. A puzzle is a game for one.
pub trait Game: Rules + Sized {
    const INFO: Info;
    type Parameters: Parameters;

    /// The rules on this board, or why it does not suit the game.
    fn new(board: &Board, parameters: Self::Parameters) -> Result<Self>;

    /// A puzzle scrambles itself with `rng`.
    fn start(&self, rng: &mut Rng) -> Self::Position;

    fn marks(&self, position: &Self::Position) -> Vec<Mark>;

    /// The elements to click, in order, to make a move; none if it has a button, as a pass does. One move's clicks must
    /// not begin another's.
    fn clicks(&self, _position: &Self::Position, chosen: Move) -> Vec<Element> {
        vec![Element::Face(Face(chosen as u32))]
    }

    /// Why these clicks make no move.
    fn refusal(&self, _position: &Self::Position, _clicks: &[Element]) -> Option<String> {
        None
    }

    /// A line about the position, such as the captures so far.
    fn status(&self, _position: &Self::Position) -> String {
        String::new()
    }

    /// The arguments that would start a game from this position.
    fn setup(&self, _position: &Self::Position) -> Arguments {
        Arguments::new()
    }

    /// The board that the marks and clicks refer to, if the game brings its own or has changed it.
    fn own_board(&self, _position: &Self::Position) -> Option<Draft> {
        None
    }

    /// What the players can do besides moving, in or out of turn.
    fn actions(&self, _position: &Self::Position) -> Vec<Action> {
        Vec::new()
    }

    /// Called only with an action on offer.
    fn act(&self, _position: &mut Self::Position, _player: Player, _action: u64) {}

    /// The action that an engine takes when [`Turn::Settling`] waits for it. By default its first.
    fn advise(&self, position: &Self::Position) -> Option<u64> {
        let Turn::Settling(player) = self.turn(position) else { return None };
        self.actions(position).iter().find(|action| action.player == player).map(|action| action.id)
    }
}

/// All the data that a position feeds a hasher: equal only for positions that play on alike.
pub fn position_key(position: &impl Hash) -> Vec<u8> {
    struct Recorder(Vec<u8>);
    impl Hasher for Recorder {
        fn write(&mut self, bytes: &[u8]) {
            self.0.extend_from_slice(bytes);
        }
        fn finish(&self) -> u64 {
            0
        }
    }
    let mut recorder = Recorder(Vec::new());
    position.hash(&mut recorder);
    recorder.0
}

#[cfg(test)]
mod nim {
    use super::*;

    /// Take one to three beans; whoever takes the last wins. The mover loses from a multiple of four.
    pub struct Nim;

    impl Rules for Nim {
        type Position = (u64, Player);

        fn turn(&self, &(beans, player): &Self::Position) -> Turn {
            if beans == 0 { Turn::Over } else { Turn::Of(player) }
        }

        fn moves(&self, &(beans, _): &Self::Position, moves: &mut Vec<Move>) {
            moves.extend(1..=beans.min(3));
        }

        fn play(&self, position: &mut Self::Position, chosen: Move) {
            *position = (position.0 - chosen, 1 - position.1);
        }

        fn outcome(&self, &(_, player): &Self::Position) -> Outcome {
            Outcome::win(1 - player)
        }
    }
}
