//! The document's match: where it stands, the engines' moves, and the user's clicks.

use std::sync::Arc;

use surfboard_host::{Choice, Offer, Situation, Supervisor};
use surfboard_modelling::{
    Document,
    document::{Match, Ply, Seat, Shape},
    palette::Palette,
};
use surfboard_sdk::{
    Mark,
    board::{Draft, Element},
    game::Player,
    manifest::Kind,
    parameters::Arguments,
};

use crate::{
    Studio,
    app::{Overlay, Workspace},
    jobs::Slot,
    look,
};

#[derive(Default)]
pub struct Play {
    /// The game for the next match, its arguments and its seats.
    pub game: Option<String>,
    pub arguments: Arguments,
    pub seats: Vec<Seat>,
    /// The match and board that were last asked about.
    asked: Option<(Match, Draft)>,
    answer: Option<Standing>,
    /// Towards a move of several clicks.
    pub clicks: Vec<Element>,
    /// Why the last click made no move.
    pub refusal: String,
    /// The clicks of the last ply.
    pub last_clicks: Vec<Element>,
    pub is_paused: bool,
    /// The latest revision that this match made. An engine's reply joins that step, and no other.
    own_revision: u64,
}

/// Where a match stands on a board.
pub struct Standing {
    record: Match,
    draft: Draft,
    pub situation: Situation,
    pub marks: Arc<Vec<Mark>>,
    /// The board that the game shows in place of the document's.
    pub shape: Option<Shape>,
}

impl Play {
    pub fn reset(&mut self, document: &Document) {
        *self = match document.game.clone() {
            Some(Match { game, arguments, seats, .. }) => {
                Self { game: Some(game), arguments, seats, ..Self::default() }
            }
            None => Self { game: self.game.take(), seats: std::mem::take(&mut self.seats), ..Self::default() },
        };
    }

    /// What to show of the document's match. It may be a ply behind.
    pub fn standing(&self, document: &Document) -> Option<&Standing> {
        let game = &document.game.as_ref()?.game;
        self.answer
            .as_ref()
            .filter(|answer| answer.record.game == *game && answer.draft.has_same_cells(document.draft()))
    }

    /// Where the document's match stands, unless that is still being worked out.
    pub fn situation(&self, document: &Document) -> Option<&Situation> {
        self.standing(document)
            .filter(|answer| Some(&answer.record) == document.game.as_ref())
            .map(|answer| &answer.situation)
    }

    /// The player whom the mouse plays for: the awaited one if human, or else a human who can act out of turn.
    pub fn user(&self, document: &Document) -> Option<Player> {
        let (situation, record) = (self.situation(document)?, document.game.as_ref()?);
        let mut candidates = situation.awaited().into_iter().chain(situation.choices.iter().map(|choice| choice.ply.0));
        candidates.find(|&player| record.seat(player) == Seat::Human)
    }

    /// The user's choices that go on from the clicks so far.
    pub fn choices(&self, document: &Document) -> impl Iterator<Item = &Choice> {
        let choices = self
            .situation(document)
            .zip(self.user(document))
            .into_iter()
            .flat_map(|(situation, user)| situation.choices_of(user));
        choices.filter(|choice| choice.clicks.starts_with(&self.clicks))
    }

    /// The elements that can be clicked next.
    pub fn targets(&self, document: &Document) -> impl Iterator<Item = Element> {
        self.choices(document).filter_map(|choice| choice.clicks.get(self.clicks.len()).copied())
    }
}

fn ply_label(Ply(player, name): &Ply) -> String {
    format!("{} {name}", Palette::standard().player_name(*player))
}

impl Studio {
    /// The game for the next match: the one chosen, or else the first.
    pub(crate) fn chosen_game(&self) -> Option<Offer> {
        let chosen = self.play.game.as_deref().and_then(|name| self.registry.find(name).ok());
        chosen.or_else(|| self.registry.offers().find(|offer| offer.entry.kind == Kind::Game))
    }

    pub(crate) fn choose_game(&mut self, name: &str) {
        if self.chosen_game().is_none_or(|game| game.entry.name != name) {
            self.play.arguments.clear();
        }
        self.play.game = Some(name.into());
    }

    /// The old match stays unless the game accepts the board and the arguments.
    pub(crate) fn start_match(&mut self) {
        self.enter(Workspace::Play);
        let Some(game) = self.chosen_game() else { return };
        let (host, document) = (self.host.clone(), self.project.document().clone());
        let (arguments, seats) = (self.play.arguments.clone(), self.play.seats.clone());
        let (seed, label) =
            (self.jobs.budget.seed.wrapping_add(self.project.history.revision()), format!("New {}", game.entry.title));
        let begin = move |job: &Supervisor| {
            let record = Match { seats, ..game.new_match(&arguments, seed)? };
            host.situation(&game, &document, &record, job).map(|_| record)
        };
        self.jobs.forget(Slot::Engine);
        self.play.asked = None;
        self.spawn(Slot::Match, "Setting up", begin, move |studio, record| {
            studio.project.change(&label, |document| document.game = Some(record));
            (studio.play.asked, studio.play.is_paused) = (None, false);
            studio.play.own_revision = studio.project.history.revision();
        });
    }

    pub(crate) fn follow_match(&mut self) {
        let document = self.project.document();
        let Some(record) =
            document.game.as_ref().filter(|_| self.overlay == Overlay::Game && !self.jobs.is_running(Slot::Plugins))
        else {
            return self.jobs.forget(Slot::Engine);
        };
        let is_asked = |(asked, draft): &(Match, Draft)| asked == record && draft.has_same_cells(document.draft());
        match &self.play.asked {
            Some(asked) if is_asked(asked) => self.wake_engine(),
            // A new match is being set up, or could not be.
            None if self.jobs.is_running(Slot::Match) => {}
            None if self.jobs.problem(Slot::Match).is_some() => {
                self.play.asked = Some((record.clone(), document.draft().clone()))
            }
            _ => self.ask_situation(record.clone()),
        }
    }

    fn ask_situation(&mut self, record: Match) {
        let (host, document, game) =
            (self.host.clone(), self.project.document().clone(), self.registry.find(&record.game));
        self.jobs.forget(Slot::Engine);
        self.play.asked = Some((record.clone(), document.draft().clone()));
        self.play.clicks.clear();
        self.play.refusal.clear();
        let ask = move |job: &Supervisor| {
            let mut situation = host.situation(&game?, &document, &record, job)?;
            let (marks, shape) = (std::mem::take(&mut situation.marks).into(), situation.board.take().map(Shape::from));
            Ok(Standing { record, draft: document.draft().clone(), situation, marks, shape })
        };
        self.spawn(Slot::Match, "Asking the game", ask, |studio, answer| {
            let before =
                studio.play.answer.iter().filter(|old| old.record.plies.len() + 1 == answer.record.plies.len());
            let last = before
                .flat_map(|old| &old.situation.choices)
                .find(|choice| Some(&choice.ply) == answer.record.plies.last());
            studio.play.last_clicks = last.map(|choice| choice.clicks.clone()).unwrap_or_default();
            studio.play.answer = Some(answer);
        });
    }

    /// Lets the program move, if it is its turn. After a failure it waits for the user.
    fn wake_engine(&mut self) {
        let document = self.project.document();
        let awaited = self.play.situation(document).and_then(Situation::awaited).zip(document.game.as_ref());
        let Some((player, record)) = awaited.filter(|(player, record)| record.seat(*player) != Seat::Human) else {
            return;
        };
        if self.play.is_paused || self.jobs.is_running(Slot::Engine) || self.jobs.problem(Slot::Engine).is_some() {
            return;
        }
        let (host, document, record, game) =
            (self.host.clone(), document.clone(), record.clone(), self.registry.find(&record.game));
        let search = Arguments::from([("think".into(), self.preferences.think.to_string())]);
        let choose = move |job: &Supervisor| Ok((host.choose(&game?, &document, &record, search, job)?, record));
        let label = format!("{} is thinking", Palette::standard().player_name(player));
        self.spawn(Slot::Engine, &label, choose, |studio, (ply, mut record)| {
            if studio.project.document().game.as_ref() == Some(&record) {
                let label = ply_label(&ply);
                record.plies.push(ply);
                let reply = |document: &mut Document| document.game = Some(record);
                if studio.project.history.revision() == studio.play.own_revision {
                    studio.project.amend(reply)
                } else {
                    studio.project.change(&label, reply)
                }
                studio.play.own_revision = studio.project.history.revision();
            }
        });
    }

    /// Stops the engines, or lets them go on.
    pub(crate) fn pause_engines(&mut self) {
        self.play.is_paused = !self.play.is_paused && self.jobs.problem(Slot::Engine).is_none();
        self.jobs.forget(Slot::Engine);
    }

    pub(crate) fn make_ply(&mut self, ply: Ply) {
        let label = ply_label(&ply);
        self.project
            .change(&label, |document| document.game.iter_mut().for_each(|record| record.plies.push(ply.clone())));
        (self.play.is_paused, self.play.own_revision) = (false, self.project.history.revision());
    }

    /// Takes back the last move of a human and the replies to it, also in a match that was opened from a file.
    pub(crate) fn take_back(&mut self) {
        self.project.change("Take back", |document| document.game.iter_mut().for_each(Match::take_back));
    }

    pub(crate) fn click_in_match(&mut self, element: Element) {
        let document = self.project.document();
        let Some(record) = document.game.clone().filter(|_| self.play.user(document).is_some()) else { return };
        let so_far = std::mem::take(&mut self.play.clicks);
        self.play.refusal.clear();
        // A click that does not continue a move may begin another.
        let tries = [[&so_far[..], &[element]].concat(), vec![element]];
        for clicks in &tries {
            self.play.clicks.clone_from(clicks);
            match self.play.choices(document).min_by_key(|choice| choice.clicks.len()) {
                Some(choice) if choice.clicks == *clicks => return self.make_ply(choice.ply.clone()),
                Some(_) => return,
                None => {}
            }
        }
        self.play.clicks.clear();
        let (host, document, game, [clicks, _]) =
            (self.host.clone(), document.clone(), self.registry.find(&record.game), tries);
        self.spawn(
            Slot::Refusal,
            "Asking the game",
            move |job| host.refusal(&game?, &document, &record, clicks, job),
            |studio, reason| {
                studio.play.refusal =
                    look::sentence(if reason.is_empty() { "that is not a legal move" } else { &reason });
            },
        );
    }
}
