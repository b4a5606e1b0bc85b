//! Tools: entries with a state that the pointer and time change.

use serde::{Deserialize, Serialize};
use surfboard_board::{Board, Element, Point};

use crate::{Job, Mark, Report, Result, manifest::Info, parameters::Parameters};

pub trait Tool: Sized + Send {
    const INFO: Info;
    type Parameters: Parameters;

    /// `stored` is what [`View::stored`] last held for this document. The host opens a tool anew after every edit of
    /// the board, and opens a second one to make each report, so whatever matters must be in there.
    fn open(board: &Board, parameters: Self::Parameters, stored: Option<Stored>, job: Job) -> Result<Self>;

    /// An error is shown to the user, and should leave the state as it was.
    fn handle(&mut self, event: Event) -> Result<()>;

    /// Must be quick.
    fn view(&self) -> View;

    /// May be slow: it runs beside the tool that the user is working with.
    fn report(&self, job: Job) -> Result<Report>;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// A click on the board, at that point of that element.
    Click { element: Element, point: Point },
    /// One of [`View::buttons`] was pressed.
    Button { name: String },
    /// Time has passed while [`View::running`].
    Tick { seconds: f64 },
    /// An event from a later version of the interface.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    pub marks: Vec<Mark>,
    /// What a click will do now.
    pub hint: String,
    /// Their labels, which also name them in events.
    pub buttons: Vec<String>,
    /// Whether the tool wants [`Event::Tick`]s.
    pub running: bool,
    /// What the document keeps for this tool. Each change of it can be undone.
    pub stored: Option<Stored>,
}

/// A plugin's own data in a document. It survives a save even when the plugin is absent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stored {
    /// The version of the plugin's own format.
    pub version: u32,
    /// Anything that does not refer to the board's numbering. The host never reads it.
    pub text: String,
    /// Everything that does. The host renumbers these when the board is edited, and leaves out those that are gone.
    pub elements: Vec<Vec<Element>>,
}
