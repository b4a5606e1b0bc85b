//! `run`, and what it shares with `play` and `figure`.

use clap::CommandFactory;
use surfboard_host::Offer;
use surfboard_modelling::{Document, document::Match};
use surfboard_sdk::{
    Report, Result, bad_input,
    game::analyses,
    manifest::{Entry, Kind},
    parameters::{Arguments, Parameter, complete},
    report::Standing,
};

use crate::{
    CommandLine, Session,
    options::EntryCall,
    output::{parameter_help, say},
    session::{arguments, as_argument, split_off},
};

impl EntryCall {
    /// The entry's name. Without one this prints the command's own help, and gives nothing.
    pub(super) fn entry(&self, command: &str) -> Result<Option<&str>> {
        if self.entry.is_none() && !self.help {
            return Err(bad_input!("say what to {command}; `surfboard plugins` lists the entries"));
        } else if self.entry.is_none() {
            let mut grammar = CommandLine::command();
            grammar.build();
            say(&grammar.find_subcommand_mut(command).expect("it was just parsed").render_help().to_string());
        }
        Ok(self.entry.as_deref())
    }

    pub(super) fn arguments(&self) -> Result<Arguments> {
        let board = self.board_index();
        arguments(
            &self
                .words
                .iter()
                .enumerate()
                .filter(|(i, _)| Some(*i) != board)
                .map(|(_, word)| word.clone())
                .collect::<Vec<_>>(),
        )
    }

    /// The board that is named, or an empty one.
    pub(super) fn open(&self, session: &Session) -> Result<Document> {
        self.board_index().map_or_else(|| Ok(Document::default()), |board| session.open(&self.words[board]))
    }

    /// Whether the output is the file that the board comes from.
    pub(super) fn overwrites_board(&self) -> bool {
        let board = self.board_index().and_then(|board| std::fs::canonicalize(&self.words[board]).ok());
        board.is_some() && board == self.output.as_ref().and_then(|path| path.canonicalize().ok())
    }

    fn board_index(&self) -> Option<usize> {
        self.words.iter().position(|word| as_argument(word).is_none())
    }
}

pub fn print_help(usage: &str, entry: &Entry, parameters: &[Parameter]) -> Standing {
    let board = if entry.needs.board { "BOARD" } else { "[BOARD]" };
    say(&format!(
        "{}\n\nUsage: surfboard {usage} {} {board} [KEY=VALUE]...\n\n{}",
        entry.about,
        entry.name,
        parameter_help(parameters)
    ));
    Standing::Proved
}

/// The document's own match of this game, unless the arguments differ from its own and so ask for a new one.
pub fn match_of(session: &Session, game: &Offer, document: &Document, arguments: &Arguments) -> Result<Match> {
    let new = game.new_match(arguments, session.job.budget.seed)?;
    let agrees = |saved: &Match| {
        saved.game == new.game && arguments.keys().all(|key| saved.arguments.get(key) == new.arguments.get(key))
    };
    Ok(document.game.clone().filter(agrees).unwrap_or(new))
}

/// The analysis of this name that every game has, if there is one.
pub fn game_analysis(name: &str) -> Option<Entry> {
    analyses::entries().into_iter().find(|entry| entry.name == name)
}

/// Runs such an analysis. The arguments are its own, `game`, and that game's.
pub fn analyse_game(
    session: &Session,
    analysis: &Entry,
    document: &Document,
    mut arguments: Arguments,
) -> Result<Report> {
    let name = arguments.remove("game").or(document.game.as_ref().map(|record| record.game.clone()));
    let game =
        session.host.find(&name.ok_or_else(|| bad_input!("{}: say which game, as in game=go", analysis.name))?)?;
    complete(&[&analysis.parameters[..], &game.entry.parameters].concat(), &arguments)
        .map_err(|error| error.within(&analysis.name))?;
    let own = split_off(&mut arguments, &analysis.parameters);
    let record = match_of(session, &game, document, &arguments)?;
    session.watch(|| session.host.analyse_game(&game, document, &record, (&analysis.name, own), &session.job))
}

pub fn run(session: &Session, call: &EntryCall) -> Result<Standing> {
    let Some(name) = call.entry("run")? else { return Ok(Standing::Proved) };
    let arguments = call.arguments()?;
    if let Some(analysis) = game_analysis(name) {
        if call.help {
            let game = arguments.get("game").map(|name| session.host.find(name)).transpose()?;
            let help = "The game. Its own parameters can be given too.".into();
            let which = Parameter { name: "game".into(), help, domain: Default::default(), default: None };
            let theirs = game.map(|game| game.entry.parameters).unwrap_or_default();
            return Ok(print_help("run", &analysis, &[vec![which], analysis.parameters.clone(), theirs].concat()));
        }
        return Ok(session.print(&analyse_game(session, &analysis, &call.open(session)?, arguments)?));
    }

    let offer = session.host.find(name)?;
    if call.help {
        return Ok(print_help(
            if offer.entry.kind == Kind::Game { "play" } else { "run" },
            &offer.entry,
            &offer.entry.parameters,
        ));
    }
    match &call.output {
        Some(path) if offer.entry.kind == Kind::Tool => {
            surfboard_formats::require_native(path).and(session.check_output(path))?
        }
        Some(path) => session.check_output(path)?,
        None => {}
    }
    let mut document = call.open(session)?;
    if offer.entry.needs.shape {
        document = session.with_shape(document)?;
    }
    let report = session.watch(|| session.host.report(&offer, &document, &arguments, &session.job))?;
    let standing = session.print(&report);
    if let Some(path) = &call.output {
        if let Some(made) = report.boards.first() {
            document = Document::new(made.draft.clone());
        } else if offer.entry.kind == Kind::Tool {
            let (_, view) = session.host.open_tool(&offer, &document, &arguments, &session.job)?;
            document.stored.extend(view.stored.map(|stored| (name.into(), stored.into())));
        } else {
            return Err(bad_input!("{name} makes no board to save; `surfboard figure` draws what it shows"));
        }
        session.save(&document, path)?;
    }
    Ok(standing)
}
