//! Opening, saving and exporting.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use surfboard_figure::Format;
use surfboard_formats::{FORMATS, Holds, NATIVE_EXTENSION, Opened, extension};
use surfboard_modelling::{Document, catalogue};
use surfboard_sdk::{Job, Result};

use crate::{Studio, app::Workspace, jobs::Slot, panels::Dialog, project::Project};

/// A file dialog that gives nothing sooner than this was never shown: the desktop has none.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

const MOST_VERTICES_SHAPED_UNSEEN: usize = 3000;

/// Something to do once the open document is safe.
pub type Sequel = Box<dyn FnOnce(&mut Studio) + Send>;

/// Why a path is wanted.
pub enum Purpose {
    Open,
    Save(Option<Sequel>),
    Export(Format),
    /// The board in another program's format.
    Convert,
}

impl Purpose {
    pub fn verb(&self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::Save(_) => "Save",
            Self::Export(_) | Self::Convert => "Export",
        }
    }

    /// The extension that a written file gets if its name has none.
    fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Open => None,
            Self::Save(_) => Some(NATIVE_EXTENSION),
            Self::Export(format) => Some(format.extension()),
            Self::Convert => Some("obj"),
        }
    }

    /// The formats on offer, each with its extensions.
    pub fn formats(&self) -> Vec<(&'static str, Vec<&'static str>)> {
        match self {
            Self::Open => vec![(
                "Boards",
                FORMATS
                    .iter()
                    .filter(|format| format.can_read())
                    .flat_map(|format| format.extensions)
                    .copied()
                    .collect(),
            )],
            Self::Convert => FORMATS
                .iter()
                .filter(|format| format.can_write() && format.holds != Holds::Everything)
                .map(|format| (format.name, format.extensions.into()))
                .collect(),
            _ => self.extension().map(|extension| (extension, vec![extension])).into_iter().collect(),
        }
    }

    /// The path as people type it: perhaps in quotes, from `~`, or without its extension.
    pub fn complete(&self, typed: &str) -> PathBuf {
        let path = Path::new(typed.trim().trim_matches(['"', '\'']));
        let from_home = path.strip_prefix("~").ok().zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let mut path = from_home.unwrap_or_else(|| path.into());
        if let Some(extension) = self.extension().filter(|_| path.extension().is_none()) {
            path.set_extension(extension);
        }
        path
    }
}

pub struct Loaded {
    opened: Opened,
    title: String,
    path: Option<PathBuf>,
}

impl Loaded {
    /// A file, a catalogue name or a recipe. `index` chooses among the graphs of a file.
    pub fn read(name: &str, index: usize, job: Job) -> Result<Self> {
        if Path::new(name).is_file() {
            return Self::read_file(name.into(), index, job);
        }
        let title = catalogue::find(name).map_or(name, |entry| &entry.title).into();
        Self { opened: surfboard_formats::open(name, index, job)?, title, path: None }.shaped(job)
    }

    /// A board that has no file.
    pub fn unsaved(document: Document, title: String) -> Self {
        Self { opened: document.into(), title, path: None }
    }

    fn read_file(path: PathBuf, index: usize, job: Job) -> Result<Self> {
        let (opened, title) = (surfboard_formats::read(&path, index)?, file_name(&path));
        Self { opened, title, path: (extension(&path) == NATIVE_EXTENSION).then_some(path) }.shaped(job)
    }

    /// A small board without a shape gets one now. A large one finds it in view.
    fn shaped(mut self, job: Job) -> Result<Self> {
        if self.opened.document.draft().vertex_count() <= MOST_VERTICES_SHAPED_UNSEEN {
            self.opened.document = self.opened.document.shaped(job)?;
        }
        Ok(self)
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

impl Studio {
    /// Opens a file, a catalogue name or a recipe, and then goes on with `sequel`.
    pub(crate) fn open(&mut self, name: String, sequel: impl FnOnce(&mut Self) + Send + 'static) {
        self.load(move |job| Loaded::read(&name, 0, job), Box::new(sequel));
    }

    pub(crate) fn open_file(&mut self, path: PathBuf) {
        self.load(|job| Loaded::read_file(path, 0, job), Box::new(|_| {}));
    }

    /// The open document stays until the new one has been read.
    fn load(&mut self, read: impl FnOnce(Job) -> Result<Loaded> + Send + 'static, sequel: Sequel) {
        self.spawn(
            Slot::Open,
            "Opening",
            |job| read(job.job()),
            |studio, loaded| {
                studio.when_safe(Box::new(|studio| {
                    studio.adopt(loaded);
                    sequel(studio);
                }));
            },
        );
    }

    pub(crate) fn adopt(&mut self, Loaded { opened: Opened { document, notes }, title, path }: Loaded) {
        self.jobs.forget_document();
        self.design.reset(&document);
        self.play.reset(&document);
        self.analyse.reset(&document, &self.registry);
        self.viewport.reset(&document);
        self.notice = None;
        if !notes.is_empty() {
            self.inform(format!("Reading {title}: {}.", notes.join("; ")));
        }
        let (has_shape, has_match) = (document.draft().has_shape(), document.game.is_some());
        self.project = Project::new(document, title, path);
        self.enter(if has_match { Workspace::Play } else { self.workspace });
        if !has_shape {
            self.settle(true);
        }
    }

    /// Does something that drops the open document, after a question if that has unsaved changes.
    pub(crate) fn when_safe(&mut self, sequel: Sequel) {
        self.end_motion();
        if self.project.history.is_saved() { sequel(self) } else { self.dialog = Some(Dialog::Unsaved(sequel)) }
    }

    /// Asks the desktop's file dialog, or for a typed path if there is none.
    pub(crate) fn ask_for_path(&mut self, purpose: Purpose) {
        let folder =
            self.project.path.as_deref().and_then(Path::parent).filter(|folder| folder.is_dir()).map(Path::to_owned);
        let stem = Path::new(&self.project.title).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let words: Vec<_> =
            stem.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let name = purpose.extension().map(|extension| format!("{}.{extension}", words.join("-")));
        let suggestion = folder
            .clone()
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_default()
            .join(name.as_deref().unwrap_or(""));

        let (verb, formats) = (purpose.verb(), purpose.formats());
        let show_dialog = move |_: &_| {
            let (dialog, started) = (rfd::FileDialog::new().set_title(verb), Instant::now());
            let dialog = folder.into_iter().fold(dialog, rfd::FileDialog::set_directory);
            let dialog = formats.iter().fold(dialog, |dialog, (name, extensions)| dialog.add_filter(*name, extensions));
            let path = match name {
                Some(name) => dialog.set_file_name(name).save_file(),
                None => dialog.pick_file(),
            };
            Ok((path, started.elapsed()))
        };
        self.spawn(Slot::FileDialog, "Choosing a file", show_dialog, move |studio, (path, waited)| match path {
            Some(path) if path.extension().is_some() => studio.use_path(purpose, path),
            // The name is not yet the one that will be written, so the dialog's own check of it was no use.
            Some(path) => studio.dialog = Some(Dialog::path(purpose, &path)),
            None if waited < QUICKEST_CANCEL => studio.dialog = Some(Dialog::path(purpose, &suggestion)),
            None => {}
        });
    }

    pub(crate) fn use_path(&mut self, purpose: Purpose, path: PathBuf) {
        match purpose {
            Purpose::Open => self.open_file(path),
            Purpose::Save(sequel) => self.write(path, sequel),
            Purpose::Export(_) => self.export(path),
            Purpose::Convert => self.write(path, None),
        }
    }

    pub(crate) fn save_document(&mut self, sequel: Option<Sequel>) {
        match self.project.path.clone() {
            Some(path) => self.write(path, sequel),
            None => self.ask_for_path(Purpose::Save(sequel)),
        }
    }

    /// The document with the viewport's turn.
    fn as_seen(&self, document: &Document) -> Document {
        let mut document = document.clone();
        document.figure.turn = Some(self.viewport.camera.stored_turn());
        document
    }

    fn write(&mut self, path: PathBuf, sequel: Option<Sequel>) {
        // Two saves must reach the disk in order.
        self.await_job(Slot::Save, Duration::MAX);
        let (document, revision) = (self.as_seen(self.project.document()), self.project.history.revision());
        let write = move |_: &_| surfboard_formats::write(&document, &path).map(|()| path);
        self.spawn(Slot::Save, "Saving", write, move |studio, path: PathBuf| {
            if extension(&path) != NATIVE_EXTENSION {
                return studio.inform(format!(
                    "Wrote {}. Only a .{NATIVE_EXTENSION} file holds the whole document.",
                    path.display()
                ));
            }
            if studio.project.history.mark_saved(revision) {
                (studio.project.title, studio.project.path) = (file_name(&path), Some(path));
            }
            sequel.into_iter().for_each(|sequel| studio.when_safe(sequel));
        });
    }

    fn export(&mut self, path: PathBuf) {
        let (document, marks) = self.on_stage();
        let document = self.as_seen(&document);
        let export = move |job: &surfboard_host::Supervisor| {
            surfboard_figure::export(&document, &marks, &path, job.job()).map(|()| path)
        };
        self.spawn(Slot::Export, "Exporting", export, |studio, path| {
            studio.inform(format!("Exported {}.", path.display()))
        });
    }
}
