//! The chosen analysis or tool, and its report.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::Instant,
};

use surfboard_host::{Offer, Registry, Supervisor, ToolSession};
use surfboard_modelling::Document;
use surfboard_sdk::{
    Mark, Report,
    board::Draft,
    manifest::Kind,
    parameters::Arguments,
    tool::{Event, Stored, View},
};

use crate::{
    Studio,
    app::{Overlay, Workspace},
    jobs::Slot,
};

#[derive(Default)]
pub struct Analyse {
    pub entry: Option<Offer>,
    pub arguments: Arguments,
    /// The last report, and the board that it is about.
    pub report: Option<(Report, Draft)>,
    /// The marks of that report or of the tool, and the board that they are on.
    marks: Option<(Arc<Vec<Mark>>, Draft)>,
    pub tool: Option<OpenTool>,
    /// The board and the stored data that the tool was last opened on or has led to.
    basis: Option<(Draft, Option<Arc<Stored>>)>,
}

pub struct OpenTool {
    session: Arc<Mutex<ToolSession>>,
    pub view: View,
    /// Those that it was opened with.
    arguments: Arguments,
    events: VecDeque<Event>,
    last_tick: Instant,
}

/// What becomes of the data that a tool wants stored.
enum Keep {
    AsStep(String),
    WithLastStep,
    /// The tool has only followed the document.
    No,
}

impl Analyse {
    /// A document with a tool's data opens on that tool.
    pub fn reset(&mut self, document: &Document, registry: &Registry) {
        *self = Self { entry: document.stored.keys().find_map(|name| registry.find(name).ok()), ..Self::default() };
    }

    /// The marks, unless the board has been renumbered under them.
    pub fn marks(&self, document: &Document) -> Option<Arc<Vec<Mark>>> {
        self.marks.as_ref().filter(|(_, draft)| draft.has_same_cells(document.draft())).map(|(marks, _)| marks.clone())
    }
}

impl Studio {
    /// A tool opens at once, and so does an analysis without parameters.
    pub(crate) fn choose_entry(&mut self, offer: Offer) {
        self.enter(Workspace::Analyse);
        self.close_entry();
        let runs_at_once = offer.entry.kind == Kind::Tool || offer.entry.parameters.is_empty();
        self.analyse.entry = Some(offer);
        if runs_at_once {
            self.run_entry();
        }
    }

    pub(crate) fn close_entry(&mut self) {
        self.jobs.forget(Slot::Report);
        self.jobs.forget(Slot::Tool);
        self.analyse = Analyse::default();
    }

    pub(crate) fn run_entry(&mut self) {
        let Some(offer) = self.analyse.entry.clone() else { return };
        let arguments = self.analyse.arguments.clone();
        match offer.entry.kind {
            Kind::Tool => self.open_tool(Keep::AsStep(offer.entry.title.clone()), offer, arguments),
            _ => self.ask_report(offer, self.project.document().clone(), arguments),
        }
    }

    fn ask_report(&mut self, offer: Offer, document: Document, arguments: Arguments) {
        let (host, label, is_tool) = (self.host.clone(), offer.entry.title.clone(), offer.entry.kind == Kind::Tool);
        let ask =
            move |job: &Supervisor| Ok((host.report(&offer, &document, &arguments, job)?, document.draft().clone()));
        self.analyse.report = None;
        self.analyse.marks.take_if(|_| !is_tool);
        self.spawn(Slot::Report, &label, ask, move |studio, (mut report, draft)| {
            if !is_tool {
                studio.analyse.marks = Some((std::mem::take(&mut report.marks).into(), draft.clone()));
            }
            studio.analyse.report = Some((report, draft));
        });
    }

    fn open_tool(&mut self, keep: Keep, offer: Offer, arguments: Arguments) {
        let (host, document) = (self.host.clone(), self.project.document().clone());
        self.analyse.basis = Some((document.draft().clone(), document.stored.get(&offer.entry.name).cloned()));
        if let Keep::No = keep {
            self.jobs.forget(Slot::Report);
            (self.analyse.tool, self.analyse.report) = (None, None);
        }
        let open = move |job: &Supervisor| {
            host.open_tool(&offer, &document, &arguments, job).map(|opened| (opened, arguments))
        };
        self.spawn(Slot::Tool, "Opening the tool", open, |studio, ((session, view), arguments)| {
            let session = Arc::new(Mutex::new(session));
            studio.analyse.tool = Some(OpenTool {
                session,
                view: View::default(),
                arguments,
                events: VecDeque::new(),
                last_tick: Instant::now(),
            });
            studio.show_tool(view, keep, true);
        });
    }

    fn show_tool(&mut self, mut view: View, keep: Keep, wants_report: bool) {
        let Analyse { entry: Some(offer), tool: Some(tool), basis: Some((draft, basis)), marks, .. } =
            &mut self.analyse
        else {
            return;
        };
        let (offer, mut document) = (offer.clone(), self.project.document().clone());
        // The document may have moved on while the tool worked. Then the tool is opened anew.
        if !draft.is_clone_of(document.draft()) || basis.as_ref() != document.stored.get(&offer.entry.name) {
            return;
        }
        *marks = Some((std::mem::take(&mut view.marks).into(), draft.clone()));
        // What is stored holds the tool's whole state; without that, its arguments do.
        let arguments = if view.stored.is_some() { Arguments::new() } else { tool.arguments.clone() };
        let changed = view.stored.take().map(Arc::new).filter(|stored| Some(stored) != basis.as_ref());
        tool.view = view;
        if let Some(stored) = changed {
            document.stored.insert(offer.entry.name.clone(), stored.clone());
            match keep {
                Keep::AsStep(label) => self.project.history.commit(&label, document.clone()),
                Keep::WithLastStep => self.project.history.amend(document.clone()),
                Keep::No => {}
            }
            *basis = self.project.document().stored.get(&offer.entry.name).cloned();
        }
        if wants_report {
            self.ask_report(offer, document, arguments);
        }
    }

    pub(crate) fn send_to_tool(&mut self, event: Event) {
        self.analyse.tool.iter_mut().for_each(|tool| tool.events.push_back(event.clone()));
    }

    pub(crate) fn follow_tool(&mut self) {
        let is_shown_tool = |offer: &&Offer| offer.entry.kind == Kind::Tool && self.overlay == Overlay::Entry;
        let Some(offer) =
            self.analyse.entry.as_ref().filter(is_shown_tool).filter(|_| !self.jobs.is_running(Slot::Tool))
        else {
            return;
        };
        let document = self.project.document();
        let is_current = |(draft, stored): &(Draft, Option<Arc<Stored>>)| {
            draft.is_clone_of(document.draft()) && stored.as_ref() == document.stored.get(&offer.entry.name)
        };
        if !self.analyse.basis.as_ref().is_some_and(is_current) {
            let stores = document.stored.contains_key(&offer.entry.name);
            // The step that opened the tool has been undone.
            if !stores && self.analyse.basis.as_ref().is_some_and(|(_, stored)| stored.is_some()) {
                return self.close_entry();
            }
            let arguments = self.analyse.tool.as_ref().filter(|_| !stores).map(|tool| tool.arguments.clone());
            return self.open_tool(Keep::No, offer.clone(), arguments.unwrap_or_default());
        }

        let Some(tool) = &mut self.analyse.tool else { return };
        let is_ticking = tool.view.running && self.jobs.problem(Slot::Tool).is_none();
        let tick = || Event::Tick {
            seconds: std::mem::replace(&mut tool.last_tick, Instant::now()).elapsed().as_secs_f64().min(0.1),
        };
        let Some(event) = tool.events.pop_front().or_else(|| is_ticking.then(tick)) else { return };
        let keep = match &event {
            Event::Button { name } => Keep::AsStep(name.clone()),
            Event::Click { element, .. } => Keep::AsStep(format!("Click on {element}")),
            _ => Keep::WithLastStep,
        };
        let session = tool.session.clone();
        let handle =
            move |job: &Supervisor| session.lock().expect("nothing panics while it holds the lock").handle(event, job);
        self.spawn(Slot::Tool, "Asking the tool", handle, |studio, view| {
            let wants_report = matches!(keep, Keep::AsStep(_)) || !studio.jobs.is_running(Slot::Report);
            studio.show_tool(view, keep, wants_report);
        });
    }
}
