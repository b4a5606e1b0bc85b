//! Messages between the host and a worker: each is its length and then postcard. Boards cross in that binary form.
//! Requests and results are JSON inside it, since they hold the plugins' JSON.

use std::{
    io::{self, Read, Write},
    sync::Arc,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use surfboard_modelling::document::Match;
use surfboard_sdk::{
    Error, Result,
    board::{Draft, Element},
    parameters::Arguments,
    tool::{Event, Stored},
};

use crate::{Budget, Progress, Source};

#[derive(Serialize, Deserialize)]
pub enum ToWorker {
    /// The board for the requests that follow.
    Board(Draft),
    /// A list of [`Request`]s, which are answered in turn.
    Requests(String),
    /// Asks the running request to stop.
    Stop,
}

#[derive(Serialize, Deserialize)]
pub enum FromWorker {
    Progress(Progress),
    Done(Result<String>),
    /// The worker is about to exit.
    GivingUp(Error),
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub source: Source,
    pub entry: String,
    pub budget: Budget,
    pub work: Work,
}

#[derive(Serialize, Deserialize)]
pub enum Work {
    Describe,
    Analyse { arguments: Arguments },
    Game { record: Match, question: Question },
    OpenTool { arguments: Arguments, stored: Option<Arc<Stored>> },
    ToolEvent(Event),
    ToolReport,
}

#[derive(Serialize, Deserialize)]
pub enum Question {
    Situation,
    Refusal(Vec<Element>),
    Choose(Arguments),
    Analyse(String, Arguments),
}

impl Work {
    /// Whether a plugin that takes long over this is taken to hang.
    pub fn is_quick(&self) -> bool {
        match self {
            Self::Game { question, .. } => matches!(question, Question::Situation | Question::Refusal(_)),
            Self::Describe | Self::OpenTool { .. } | Self::ToolEvent(_) => true,
            Self::Analyse { .. } | Self::ToolReport => false,
        }
    }
}

pub fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut frame = postcard::to_extend(message, vec![0; 8]).map_err(io::Error::other)?;
    let length = frame.len() as u64 - 8;
    frame[..8].copy_from_slice(&length.to_le_bytes());
    pipe.write_all(&frame).and_then(|()| pipe.flush())
}

pub fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let (mut length, mut body) = ([0; 8], Vec::new());
    pipe.read_exact(&mut length)?;
    pipe.take(u64::from_le_bytes(length)).read_to_end(&mut body)?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}
