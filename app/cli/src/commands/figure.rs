//! `figure`.

use surfboard_figure::{Camera, Format};
use surfboard_modelling::Document;
use surfboard_sdk::{Mark, Result, manifest::Kind, parameters::Arguments, report::Standing};

use super::entries::match_of;
use crate::{Session, options::FigureCall, output::say, session::arguments};

pub fn figure(session: &Session, call: &FigureCall) -> Result<Standing> {
    Format::of(&call.output)?;
    let arguments = arguments(&call.arguments)?;
    let mut document = session.with_shape(session.open(&call.board)?)?;
    let (marks, standing) = match &call.entry {
        Some(entry) => session.watch(|| marks_of(session, entry, &mut document, &arguments))?,
        None => (Vec::new(), Standing::Proved),
    };

    let settings = &mut document.figure;
    settings.size = call.size.unwrap_or(settings.size);
    settings.transparent |= call.transparent;
    settings.turn = call.view.map(|[round, up]| Camera::from_angles(round, up).stored_turn()).or(settings.turn);
    session.watch(|| surfboard_figure::export(&document, &marks, &call.output, session.job.job()))?;
    if session.options.json {
        say(&serde_json::json!({"file": call.output.to_string_lossy(), "standing": standing}).to_string());
    }
    Ok(standing)
}

/// A game that shows a board of its own puts that in the document's place.
fn marks_of(
    session: &Session,
    entry: &str,
    document: &mut Document,
    arguments: &Arguments,
) -> Result<(Vec<Mark>, Standing)> {
    let (host, job) = (&session.host, &session.job);
    let offer = host.find(entry)?;
    match offer.entry.kind {
        Kind::Tool => Ok((host.open_tool(&offer, document, arguments, job)?.1.marks, Standing::Proved)),
        Kind::Game => {
            let situation = host.situation(&offer, document, &match_of(session, &offer, document, arguments)?, job)?;
            if let Some(draft) = situation.board {
                *document = Document { figure: document.figure, ..Document::new(draft) };
            }
            Ok((situation.marks, Standing::Proved))
        }
        _ => host.report(&offer, document, arguments, job).map(|report| (report.marks, report.standing)),
    }
}
