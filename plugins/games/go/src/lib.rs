//! Go on the faces of any board, for two to four players.

mod count;
mod playout;
mod rules;
mod stones;

use rules::{Go, Ko, PASS, Position, Scoring};
use surfboard_sdk::{
    game::{Action, parse_position, position_text},
    parameters::Arguments,
    prelude::*,
};

export_plugin!(stock "go": game Go);

parameters! {
    pub struct Settings {
        /// Japanese rules count territory less lost stones; Tromp–Taylor rules count territory and stones.
        rules: Scoring = Scoring::Japanese;
        /// Points added for every player but the first.
        komi: f64 = 0.0, -1e6..=1e6;
        /// The number of players; 2 unless the position has more lists.
        players: Option<u32> = None, 2..=4;
        /// Simple ko forbids restoring the board of one's last turn, super ko any earlier board. The rules choose.
        ko: Option<Ko> = None;
        /// Whether a move may take its own group's last liberty. The rules choose.
        suicide: Option<bool> = None;
        /// Stones to start with: faces and ranges for each player, as in 0-2,7/12.
        position: Option<String> = None;
        /// The player who moves first.
        turn: u32 = 1, 1..=4;
    }
}

/// Any other action marks or unmarks the group on the face with that number.
const ACCEPT: u64 = u64::MAX;
const RESUME: u64 = u64::MAX - 1;

impl Game for Go {
    const INFO: Info = Info {
        name: "go",
        title: "Go",
        about: "Surround more of the board than the others do. In turn, put a stone on an empty face, or pass. Stones \
                that share edges form a group, and a group with no empty neighbour is captured. When all have passed, \
                click dead groups to mark them, and accept the count.",
        needs: Needs::SURFACE,
    };
    type Parameters = Settings;

    fn new(board: &Board, settings: Settings) -> Result<Self> {
        let asked = settings.players.map(|players| players as usize);
        let setup = match &settings.position {
            Some(text) => parse_position(text, board).map_err(|error| error.within("position"))?,
            None => vec![Vec::new(); asked.unwrap_or(2)],
        };
        if !(2..=4).contains(&setup.len()) || asked.is_some_and(|players| players != setup.len()) {
            return Err(bad_input!("position: it needs one list for each of 2 to 4 players, parted by /"));
        } else if settings.turn as usize > setup.len() {
            return Err(bad_input!("turn={}: there are only {} players", settings.turn, setup.len()));
        }
        let is_japanese = settings.rules == Scoring::Japanese;
        Ok(Self {
            graph: board.face_graph(),
            scoring: settings.rules,
            komi: settings.komi,
            ko: settings.ko.unwrap_or(if is_japanese { Ko::Simple } else { Ko::Super }),
            allows_suicide: settings.suicide.unwrap_or(!is_japanese),
            first: settings.turn as usize - 1,
            setup,
        })
    }

    fn start(&self, _: &mut Rng) -> Position {
        Position::new(self)
    }

    fn marks(&self, position: &Position) -> Vec<Mark> {
        let mut marks: Vec<_> = position.stones.iter().map(|(face, player)| Mark::stone(Face(face), player)).collect();
        if let Turn::Of(_) = self.turn(position) {
            let is_ko = |&face: &u32| self.check(position, face) == Err(rules::Illegal::Ko);
            let kos = self.graph.nodes().filter(is_ko);
            marks.extend(kos.map(|face| Mark::piece(Face(face), Shape::Square, Color::Ink)));
            marks.extend(position.last.map(|face| Mark::piece(Face(face), Shape::Dot, Color::Accent)));
        } else {
            let territory = self.graph.nodes().zip(self.territory(&position.stones, &position.dead));
            marks.extend(territory.filter_map(|(face, owner)| match owner {
                _ if position.is_dead(face) => Some(Mark::piece(Face(face), Shape::Cross, Color::Accent)),
                Some(player) => Some(Mark::piece(Face(face), Shape::Square, Color::Player(player as u32))),
                None => None,
            }));
        }
        marks
    }

    fn clicks(&self, _: &Position, chosen: Move) -> Vec<Element> {
        if chosen == PASS { Vec::new() } else { vec![Element::Face(Face(chosen as u32))] }
    }

    fn refusal(&self, position: &Position, clicks: &[Element]) -> Option<String> {
        let face = clicks.first()?.face().filter(|face| face.index() < self.graph.node_count())?;
        self.check(position, face.0).err().map(|illegal| illegal.reason().into())
    }

    fn status(&self, position: &Position) -> String {
        let lost: Vec<_> = position.lost[..self.players()].iter().map(u32::to_string).collect();
        match self.turn(position) {
            Turn::Settling(_) => "Mark the dead groups, then accept the count".into(),
            _ => format!("Stones lost: {}", lost.join(", ")),
        }
    }

    fn setup(&self, position: &Position) -> Arguments {
        let mut lists = vec![Vec::new(); self.players()];
        position.stones.iter().for_each(|(face, player)| lists[player].push(Face(face)));
        [("position".into(), position_text(&lists)), ("turn".into(), (position.player + 1).to_string())].into()
    }

    fn actions(&self, position: &Position) -> Vec<Action> {
        let Turn::Settling(_) = self.turn(position) else { return Vec::new() };
        let mut actions = Vec::new();
        for player in 0..self.players() {
            let button = |id, name: &str| Action { player, id, name: name.into(), click: None };
            actions.extend((!position.has_accepted[player]).then(|| button(ACCEPT, "accept")));
            actions.push(button(RESUME, "resume"));
            actions.extend(position.stones.iter().map(|(face, _)| Action {
                player,
                id: face.into(),
                name: format!("{} {face}", if position.is_dead(face) { "alive" } else { "dead" }),
                click: Some(Element::Face(Face(face))),
            }));
        }
        actions
    }

    fn act(&self, position: &mut Position, player: Player, action: u64) {
        match action {
            ACCEPT => position.has_accepted[player] = true,
            RESUME => position.resume(),
            face => position.toggle_dead(face as u32),
        }
    }

    fn advise(&self, position: &Position) -> Option<u64> {
        let dead = self.forecast(position).dead;
        let mut faces = position.stones.iter().map(|(face, _)| face);
        Some(faces.find(|face| position.is_dead(*face) != dead.contains(face)).map_or(ACCEPT, u64::from))
    }
}

#[cfg(test)]
mod tests;
