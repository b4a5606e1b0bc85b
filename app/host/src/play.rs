//! Matches. A [`Match`] is only a record; a worker replays it to answer each question about it.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use surfboard_modelling::{
    Document,
    document::{Match, Ply},
    palette::Palette,
};
use surfboard_sdk::{
    Mark, Report, Result, bad_input,
    board::{Draft, Element},
    game::{Outcome, Player, Turn},
    manifest::Kind,
    parameters::Arguments,
    report::{number, value_text},
};

use crate::{
    Host, Offer, Supervisor,
    worker::{Question, Work},
};

/// Where a match stands.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Situation {
    pub players: usize,
    pub turn: Turn,
    /// The result as it stands, once there are no more moves.
    pub outcome: Option<Outcome>,
    /// Every move and action on offer.
    pub choices: Vec<Choice>,
    pub marks: Vec<Mark>,
    pub status: String,
    /// The arguments that would start a game from here.
    pub setup: Arguments,
    /// The board to show, if it is not the document's.
    pub board: Option<Draft>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Choice {
    pub ply: Ply,
    /// None if it has a button.
    pub clicks: Vec<Element>,
}

impl Situation {
    /// The player whom the match waits for.
    pub fn awaited(&self) -> Option<Player> {
        if let Turn::Of(player) | Turn::Settling(player) = self.turn { Some(player) } else { None }
    }

    pub fn choices_of(&self, player: Player) -> impl Iterator<Item = &Choice> {
        self.choices.iter().filter(move |choice| choice.ply.0 == player)
    }

    /// Whose turn it is, or who has won: "Red wins (Black 12, Red 30)".
    pub fn headline(&self) -> String {
        let name = |&player: &Player| Palette::standard().player_name(player);
        let (winners, scores) = self.outcome.as_ref().map_or((&[][..], &[][..]), |end| (&end.winners, &end.scores));
        let verdict = match (self.turn, winners) {
            (Turn::Of(_), _) if self.players == 1 => "Your move".into(),
            (Turn::Of(player), _) => format!("{} to move", name(&player)),
            (Turn::Settling(player), _) => format!("{} to confirm the result", name(&player)),
            (Turn::Over, _) if self.players == 1 => if winners.is_empty() { "Not solved" } else { "Solved" }.into(),
            (Turn::Over, []) => "A draw".into(),
            (Turn::Over, [winner]) => format!("{} wins", name(winner)),
            (Turn::Over, team) => format!("{} win", team.iter().map(name).collect::<Vec<_>>().join(" and ")),
        };
        let scores: Vec<_> = scores
            .iter()
            .enumerate()
            .map(|(player, &score)| format!("{} {}", name(&player), value_text(&number(score))))
            .collect();
        if scores.is_empty() { verdict } else { format!("{verdict} ({})", scores.join(", ")) }
    }
}

impl Offer {
    /// A match of this game that has not begun. Its arguments are complete, so a later change of a default leaves it
    /// as it was.
    pub fn new_match(&self, arguments: &Arguments, seed: u64) -> Result<Match> {
        if self.entry.kind != Kind::Game {
            return Err(bad_input!("{0} is not a game; try `surfboard run {0} BOARD`", self.entry.name));
        }
        Ok(Match { game: self.entry.name.clone(), arguments: self.complete(arguments)?, seed, ..Match::default() })
    }
}

impl Host {
    pub fn situation(&self, game: &Offer, document: &Document, record: &Match, job: &Supervisor) -> Result<Situation> {
        self.ask(game, document, record, Question::Situation, job)
    }

    /// Why these clicks make no move; empty if the game does not say.
    pub fn refusal(
        &self,
        game: &Offer,
        document: &Document,
        record: &Match,
        clicks: Vec<Element>,
        job: &Supervisor,
    ) -> Result<String> {
        self.ask(game, document, record, Question::Refusal(clicks), job)
    }

    /// What the program does for the awaited player: a random move for a random seat, and otherwise the engine's,
    /// found with these arguments of `search`.
    pub fn choose(
        &self,
        game: &Offer,
        document: &Document,
        record: &Match,
        search: Arguments,
        job: &Supervisor,
    ) -> Result<Ply> {
        self.ask(game, document, record, Question::Choose(search), job)
    }

    /// Runs one of the analyses that every game has, from the end of the record.
    pub fn analyse_game(
        &self,
        game: &Offer,
        document: &Document,
        record: &Match,
        (name, arguments): (&str, Arguments),
        job: &Supervisor,
    ) -> Result<Report> {
        self.ask(game, document, record, Question::Analyse(name.into(), arguments), job)
    }

    fn ask<T: DeserializeOwned>(
        &self,
        game: &Offer,
        document: &Document,
        record: &Match,
        question: Question,
        job: &Supervisor,
    ) -> Result<T> {
        let record = Match { arguments: game.complete(&record.arguments)?, ..record.clone() };
        self.call(&mut self.pool.lease()?, game, game.board(document)?, Work::Game { record, question }, job)
    }
}
