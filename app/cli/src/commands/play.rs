//! `play`.

use std::path::Path;

use surfboard_host::{Offer, Situation};
use surfboard_modelling::{
    Document,
    document::{Match, Seat},
};
use surfboard_sdk::{
    Error, Report, Result, bad_input,
    parameters::{Arguments, Parameters, complete},
    report::{Fact, Standing, number},
};

use super::{
    entries::{match_of, print_help},
    terminal,
};
use crate::{Session, options::EntryCall, output::tell, session::split_off};

surfboard_sdk::parameters! {
    struct Settings {
        /// Who plays, each human, engine or random, as in engine,random; by default a human and then engines.
        seats: Option<String> = None;
        /// Seconds that an engine thinks about a move; 1 unless simulations are given.
        think: Option<f64> = None, 0.0..=86_400.0;
        /// Games that an engine plays out for a move. With this, the same seed gives the same match.
        simulations: Option<u32> = None, 1..=2_000_000_000;
        /// The number of games. The seats take turns to start.
        games: u32 = 1, 1..=1_000_000;
    }
}

/// A game without humans that is still going after this many moves, and ten more for each face, is a draw.
const LONGEST_GAME: usize = 10_000;

pub fn play(session: &Session, call: &EntryCall) -> Result<Standing> {
    let Some(name) = call.entry("play")? else { return Ok(Standing::Proved) };
    let game = session.host.find(name)?;
    let parameters = [Settings::declare(), game.entry.parameters.clone()].concat();
    if call.help {
        return Ok(print_help("play", &game.entry, &parameters));
    }
    let mut arguments = call.arguments()?;
    complete(&parameters, &arguments).map_err(|error| error.within(name))?;
    let mut search = split_off(&mut arguments, &Settings::declare());
    let settings = Settings::read(&search)?;
    search.retain(|key, _| ["think", "simulations"].contains(&key.as_str()));
    let output = call.output.as_deref();
    output.map(|path| surfboard_formats::require_native(path).and(session.check_output(path))).transpose()?;

    let mut document = call.open(session)?;
    if output.is_some() {
        document = session.with_shape(document)?;
    }
    let first = match_of(session, &game, &document, &arguments)?;
    output.map(|path| keep_other_match(path, &first, call.overwrites_board())).transpose()?;
    let players = session.host.situation(&game, &document, &first, &session.job)?.players;
    let seats = seats(settings.seats.as_deref(), &first, players)?;
    let mut table = Table { session, game, document, search, record: first.clone(), output };

    let (mut wins, mut draws, mut last, mut stop) = (vec![0u32; players], 0u32, None, None);
    for round in 0..settings.games as usize {
        let seat_of = |player: usize| (player + round) % players;
        let seats = (0..players).map(|player| seats[seat_of(player)]).collect();
        table.record = Match { seats, seed: first.seed.wrapping_add(round as u64), ..first.clone() };
        match table.play_out() {
            Ok(Some(end)) => {
                let winners =
                    end.outcome.iter().flat_map(|outcome| &outcome.winners).filter(|&&winner| winner < players);
                winners.clone().for_each(|&winner| wins[seat_of(winner)] += 1);
                draws += u32::from(winners.count() == 0);
                last = Some(end);
                continue;
            }
            Ok(None) => {}
            Err(error) => stop = Some(error),
        }
        last = None;
        break;
    }
    // Whatever has gone wrong, the moves so far are kept.
    table.save()?;
    if last.is_none() && output.is_none() && seats.contains(&Seat::Human) && table.record.plies != first.plies {
        tell("These moves are not saved; -o FILE.ron would keep them.");
    }
    let standing = match stop {
        None => Standing::Proved,
        Some(Error::Stopped(_)) if session.job.reason_to_stop().is_some() => Standing::Partial,
        Some(error) => return Err(error),
    };

    let mut report = Report { standing, ..Report::new() }
        .with(Fact::new("seats", "Seats", seats.iter().map(|seat| seat.name()).collect::<Vec<_>>()))
        .with(Fact::new("wins", "Wins", wins))
        .with(Fact::new("draws", "Draws", draws));
    if settings.games == 1 {
        let moves: Vec<_> = table.record.plies.iter().map(|ply| ply.1.as_str()).collect();
        report.facts.push(Fact::new("moves", "Moves", moves));
        report.facts.push(Fact::new(
            "result",
            "Result",
            last.as_ref().map_or("Unfinished".into(), Situation::headline),
        ));
        let scores = last.and_then(|end| end.outcome).map(|outcome| outcome.scores).filter(|scores| !scores.is_empty());
        report.facts.extend(
            scores.map(|scores| Fact::new("scores", "Scores", scores.into_iter().map(number).collect::<Vec<_>>())),
        );
    }
    Ok(session.print(&report))
}

/// Refuses to save over the board's own match, or one that a person has played in, unless `next` goes on with it.
fn keep_other_match(path: &Path, next: &Match, is_board: bool) -> Result<()> {
    let saved = surfboard_formats::read(path, 0).ok().and_then(|opened| opened.document.game);
    let is_precious = |saved: &Match| is_board || saved.plies.iter().any(|ply| saved.seat(ply.0) == Seat::Human);
    if saved.is_some_and(|saved| is_precious(&saved) && !next.plies.starts_with(&saved.plies)) {
        return Err(bad_input!(
            "{} holds a match that this one would replace; give it as the board to go on with it, or save to another file",
            path.display()
        ));
    }
    Ok(())
}

fn seats(text: Option<&str>, record: &Match, players: usize) -> Result<Vec<Seat>> {
    let Some(text) = text else {
        return Ok((0..players).map(|player| record.seat(player)).collect());
    };
    let seat = |name: &str| {
        let seat = Seat::ALL.into_iter().find(|seat| seat.name().eq_ignore_ascii_case(name.trim()));
        seat.ok_or_else(|| bad_input!("seats: “{name}” is not one of human, engine, random"))
    };
    let seats: Vec<Seat> = text.split(',').map(seat).collect::<Result<_>>()?;
    if seats.len() == players {
        Ok(seats)
    } else {
        Err(bad_input!("seats: {} are given, but the game has {players} players", seats.len()))
    }
}

struct Table<'a> {
    session: &'a Session,
    game: Offer,
    document: Document,
    search: Arguments,
    record: Match,
    output: Option<&'a Path>,
}

impl Table<'_> {
    fn save(&self) -> Result<()> {
        let document = Document { game: Some(self.record.clone()), ..self.document.clone() };
        self.output.map_or(Ok(()), |path| self.session.save(&document, path))
    }

    /// The situation at the end, or nothing if a human leaves before it.
    fn play_out(&mut self) -> Result<Option<Situation>> {
        let Session { host, job, .. } = self.session;
        let has_human = self.record.seats.contains(&Seat::Human);
        loop {
            job.job().check()?;
            let situation = host.situation(&self.game, &self.document, &self.record, job)?;
            let is_endless =
                !has_human && self.record.plies.len() >= LONGEST_GAME + 10 * self.document.draft().face_count();
            let Some(player) = situation.awaited().filter(|_| !is_endless) else {
                if has_human {
                    terminal::show(self.document.draft(), &situation);
                }
                return Ok(Some(situation));
            };
            if self.record.seat(player) != Seat::Human {
                let ply = self
                    .session
                    .watch(|| host.choose(&self.game, &self.document, &self.record, self.search.clone(), job))?;
                if has_human {
                    terminal::announce(&ply);
                }
                self.record.plies.push(ply);
                continue;
            }
            // A human may leave by Ctrl+C.
            self.save()?;
            terminal::show(self.document.draft(), &situation);
            let refusal = |clicks| host.refusal(&self.game, &self.document, &self.record, clicks, job);
            match terminal::ask(&situation, player, refusal)? {
                terminal::Answer::Play(ply) => self.record.plies.push(ply),
                terminal::Answer::Undo => self.record.take_back(),
                terminal::Answer::Quit => return Ok(None),
            }
        }
    }
}
