//! A match in a worker: the game, and the position that a record has led to.

use std::collections::HashMap;

use surfboard_modelling::document::{Match, Ply, Seat};
use surfboard_sdk::{
    Error, Job, Report, Result, Rng, Rules, bad_input,
    board::{Element, Face},
    game::{Move, Player, Turn, analyses},
    parameters::Arguments,
    report::Standing,
};

use super::protocol::Question;
use crate::{
    Choice, Situation, Source,
    loader::{OpenGame, OpenPosition},
};

pub struct Table {
    game: OpenGame,
    source: Source,
    record: Match,
    position: OpenPosition,
}

impl Table {
    /// At the start of the record.
    pub fn new(game: OpenGame, source: Source, record: &Match) -> Result<Self> {
        Ok(Self {
            position: game.start(record.seed)?,
            game,
            source,
            record: Match { plies: Vec::new(), ..record.clone() },
        })
    }

    /// Whether a record goes on from this table's position.
    pub fn leads_to(&self, source: &Source, record: &Match) -> bool {
        let Match { game, arguments, seed, plies, .. } = &self.record;
        (&self.source, game, arguments, seed) == (source, &record.game, &record.arguments, &record.seed)
            && record.plies.starts_with(plies)
    }

    /// Plays the rest of a record that goes on from here.
    pub fn caught_up(mut self, record: Match) -> Result<Self> {
        for (number, Ply(player, name)) in record.plies.iter().enumerate().skip(self.record.plies.len()) {
            let is_named = |&chosen: &Move| self.game.move_name(&self.position, chosen) == *name;
            if let Some(chosen) = self.moves_of(*player).into_iter().find(is_named) {
                self.game.play(&mut self.position, chosen);
                continue;
            }
            let actions = self.game.view(&self.position)?.actions;
            let action = actions.iter().find(|action| (&action.player, &action.name) == (player, name));
            let action =
                action.ok_or_else(|| bad_input!("move {} of the match, “{name}”, is not legal", number + 1))?;
            self.game.act(&mut self.position, action)?;
        }
        Ok(Self { record, ..self })
    }

    fn moves_of(&self, player: Player) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.game.turn(&self.position) == Turn::Of(player) {
            self.game.moves(&self.position, &mut moves);
        }
        moves
    }

    pub fn answer(&self, question: Question, job: Job) -> Result<String> {
        Ok(match question {
            Question::Situation => serde_json::to_string(&self.situation()?)?,
            Question::Refusal(clicks) => serde_json::to_string(&self.game.refusal(&self.position, &clicks)?)?,
            Question::Choose(search) => serde_json::to_string(&self.choose(&search, job)?)?,
            Question::Analyse(name, arguments) => self.game.analyse(&self.position, &name, &arguments, job)?,
        })
    }

    fn situation(&self) -> Result<Situation> {
        let (game, position) = (&self.game, &self.position);
        let (turn, view) = (game.turn(position), game.view(position)?);
        let mut choices = Vec::new();
        if let Turn::Of(player) = turn {
            let mut clicks: HashMap<_, _> =
                view.gestures.into_iter().map(|gesture| (gesture.chosen, gesture.clicks)).collect();
            choices.extend(self.moves_of(player).into_iter().map(|chosen| Choice {
                ply: Ply(player, game.move_name(position, chosen)),
                clicks: clicks.remove(&chosen).unwrap_or_else(|| vec![Element::Face(Face(chosen as u32))]),
            }));
        }
        let actions = view.actions.into_iter();
        choices.extend(
            actions.map(|action| Choice { ply: Ply(action.player, action.name), clicks: Vec::from_iter(action.click) }),
        );
        Ok(Situation {
            players: game.players(),
            outcome: (!matches!(turn, Turn::Of(_))).then(|| game.outcome(position)),
            turn,
            choices,
            marks: view.marks,
            status: view.status,
            setup: view.setup,
            board: view.board,
        })
    }

    fn choose(&self, search: &Arguments, job: Job) -> Result<Ply> {
        let (game, position) = (&self.game, &self.position);
        // Each move of each match gets luck of its own.
        let seed = Rng::with_seed(job.seed ^ self.record.seed.rotate_left(32)).u64(..) ^ self.record.plies.len() as u64;
        let job = Job { seed, ..job };
        let none = |what: &str| Error::Failed(format!("it offers no {what}"));
        match game.turn(position) {
            Turn::Of(player) if self.record.seat(player) == Seat::Random => {
                let chosen = job.rng().choice(self.moves_of(player)).ok_or_else(|| none("move"))?;
                Ok(Ply(player, game.move_name(position, chosen)))
            }
            Turn::Of(player) => {
                let report: Report =
                    serde_json::from_str(&game.analyse(position, analyses::SEARCH.name, search, job)?)?;
                if report.standing == Standing::Partial {
                    job.check()?;
                }
                Ok(Ply(player, report.value("move").and_then(|name| name.as_str()).ok_or_else(|| none("move"))?.into()))
            }
            Turn::Settling(player) => {
                let (id, mut actions) = (game.advise(position)?, game.view(position)?.actions.into_iter());
                Ok(Ply(
                    player,
                    actions
                        .find(|action| (action.player, action.id) == (player, id))
                        .ok_or_else(|| none("action"))?
                        .name,
                ))
            }
            Turn::Over => Err(bad_input!("the game is over")),
        }
    }
}
