//! The commands. Each returns how far its result can be trusted.

mod boards;
mod entries;
mod figure;
mod lists;
mod play;
mod terminal;

use surfboard_sdk::{Result, report::Standing};

use crate::{Command, Session};

pub fn dispatch(command: Command, session: &Session) -> Result<Standing> {
    match command {
        Command::Boards => Ok(lists::boards(session)),
        Command::Plugins => lists::plugins(session),
        Command::Info { board } => boards::info(session, &board),
        Command::Make { board, output } => boards::make(session, &board, &output),
        Command::Layout { board, arguments, output } => boards::layout(session, &board, &arguments, &output),
        Command::Color { board, arguments, output } => boards::color(session, &board, &arguments, output.as_deref()),
        Command::Run(call) => entries::run(session, &call),
        Command::Play(call) => play::play(session, &call),
        Command::Figure(call) => figure::figure(session, &call),
    }
}
