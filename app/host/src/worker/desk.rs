//! What a worker has at hand between requests: the loaded libraries, the board, a match and a tool.

use std::collections::HashMap;

use surfboard_sdk::{
    Error, Job, Result,
    board::{Board, Draft},
};

use super::{
    protocol::{Request, Work},
    table::Table,
};
use crate::{
    Source, Stock,
    loader::{Library, OpenTool},
};

pub struct Desk {
    stock: &'static [Stock],
    libraries: HashMap<Source, Library>,
    board: Board,
    table: Option<Table>,
    tool: Option<OpenTool>,
}

impl Desk {
    pub fn new(stock: &'static [Stock]) -> Self {
        Self { stock, libraries: HashMap::new(), board: Board::default(), table: None, tool: None }
    }

    pub fn set_board(&mut self, draft: Draft) {
        (self.table, self.tool) = (None, None);
        self.board = Board::new(draft).expect("the host sends only valid boards");
    }

    /// The answer as JSON.
    pub fn answer(&mut self, Request { source, entry, work, .. }: Request, job: Job) -> Result<String> {
        let library = match self.libraries.get(&source) {
            Some(&library) => library,
            None => *self.libraries.entry(source.clone()).or_insert(Library::load(&source, self.stock)?),
        };
        let no_tool = || Error::Failed("the tool is not open".into());
        match work {
            Work::Describe => library.describe(),
            Work::Analyse { arguments } => library.analyse(&entry, &self.board, &arguments, job),
            Work::Game { record, question } => {
                let table = match self.table.take().filter(|table| table.leads_to(&source, &record)) {
                    Some(table) => table,
                    None => {
                        Table::new(library.open_game(&entry, &self.board, &record.arguments, job)?, source, &record)?
                    }
                };
                self.table.insert(table.caught_up(record)?).answer(question, job)
            }
            Work::OpenTool { arguments, stored } => {
                self.tool.insert(library.open_tool(&entry, &self.board, &arguments, stored.as_deref(), job)?).view()
            }
            Work::ToolEvent(event) => {
                let tool = self.tool.as_mut().ok_or_else(no_tool)?;
                tool.handle(&event).and_then(|()| tool.view())
            }
            Work::ToolReport => self.tool.as_mut().ok_or_else(no_tool)?.report(job),
        }
    }
}
