//! Which plugins there are. They come from the install and from folders that the user names, and from nowhere else.

use std::{
    collections::VecDeque,
    env::consts::{DLL_EXTENSION, DLL_PREFIX, DLL_SUFFIX},
    fmt,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use surfboard_sdk::{
    Error, Result, abi, bad_input,
    game::analyses,
    manifest::{Entry, Kind, Manifest},
    parameters::nearest,
};

use crate::{
    Budget, Host, Supervisor,
    worker::{Request, Work},
};

/// Plugins are asked for their manifests this many at a time: a round trip costs as much as loading one.
const BATCH: usize = 8;

/// A plugin that comes with Surfboard.
pub struct Stock {
    /// Its library's name, without prefix or extension.
    pub library: &'static str,
    /// A copy in the binary, for when the library is absent.
    pub linked: Option<extern "C" fn() -> *const abi::Plugin>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Source {
    File(PathBuf),
    /// The linked copy of the stock plugin with this library name.
    Linked(String),
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Linked(_) => f.write_str("built in"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Plugin {
    pub manifest: Manifest,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub struct Skipped {
    pub source: Source,
    pub reason: String,
}

/// An entry, and the plugin that offers it.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub entry: Entry,
    pub plugin: String,
    pub source: Source,
}

impl Offer {
    /// Names the entry in an error, and the plugin too if it is at fault.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match error {
            Error::BadInput(_) => error.within(&self.entry.name),
            Error::Stopped(_) => {
                error.within(format_args!("the plugin “{}” was stopped in {}", self.plugin, self.entry.name))
            }
            Error::Failed(_) => {
                error.within(format_args!("the plugin “{}” failed in {}", self.plugin, self.entry.name))
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Registry {
    pub plugins: Vec<Plugin>,
    pub skipped: Vec<Skipped>,
}

impl Registry {
    fn entries(&self) -> impl Iterator<Item = (&Plugin, &Entry)> {
        let all =
            self.plugins.iter().flat_map(|plugin| plugin.manifest.entries.iter().map(move |entry| (plugin, entry)));
        all.filter(|(_, entry)| entry.kind != Kind::Unknown)
    }

    pub fn offers(&self) -> impl Iterator<Item = Offer> {
        self.entries().map(|(plugin, entry)| plugin.offer(entry))
    }

    pub fn find(&self, name: &str) -> Result<Offer> {
        if let Some((plugin, entry)) = self.entries().find(|(_, entry)| entry.name == name) {
            return Ok(plugin.offer(entry));
        }
        let mut message = match nearest(name, self.entries().map(|(_, entry)| entry.name.as_str())) {
            Some(near) => format!("no plugin offers “{name}”; did you mean “{near}”?"),
            None => format!("no plugin offers “{name}”; `surfboard plugins` lists what they do offer"),
        };
        self.skipped.iter().for_each(|Skipped { source, reason }| message += &format!("\nskipped {source}: {reason}"));
        Err(Error::BadInput(message))
    }

    /// Adds a plugin, unless one of its names is taken or unfit.
    fn admit(&mut self, manifest: Manifest, source: &Source) -> Result<()> {
        for Entry { name, .. } in &manifest.entries {
            if name.is_empty()
                || !name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c))
            {
                return Err(bad_input!("the entry “{name}” must be named in lower-case letters, digits and hyphens"));
            } else if let Some((owner, _)) = self.entries().find(|(_, entry)| entry.name == *name) {
                return Err(bad_input!(
                    "the plugin “{}” ({}) offers “{name}” already",
                    owner.manifest.name,
                    owner.source
                ));
            } else if analyses::NAMES.contains(&name.as_str()) {
                return Err(bad_input!("every game offers “{name}”, so no other entry can have that name"));
            }
        }
        self.plugins.push(Plugin { manifest, source: source.clone() });
        Ok(())
    }
}

impl Plugin {
    fn offer(&self, entry: &Entry) -> Offer {
        Offer { entry: entry.clone(), plugin: self.manifest.name.clone(), source: self.source.clone() }
    }
}

impl Host {
    /// Loads every plugin.
    pub fn registry(&self) -> Result<Registry> {
        self.discover(|_| false)
    }

    /// Loads plugins only until one offers this entry.
    pub fn find(&self, name: &str) -> Result<Offer> {
        self.discover(|plugin| plugin.manifest.entries.iter().any(|entry| entry.name == name))?.find(name)
    }

    fn discover(&self, is_enough: impl Fn(&Plugin) -> bool) -> Result<Registry> {
        let (mut registry, job) = (Registry::default(), Supervisor::new(Budget::default()));
        let mut waiting = self.sources()?;
        while !waiting.is_empty() && !registry.plugins.iter().any(&is_enough) {
            let describe = |(source, _): &(Source, _)| Request {
                source: source.clone(),
                entry: String::new(),
                budget: job.budget,
                work: Work::Describe,
            };
            let requests: Vec<_> = waiting.iter().take(BATCH).map(describe).collect();
            let mut worker = self.pool.lease()?;
            worker.post(&requests, None)?;
            let mut fallbacks = Vec::new();
            for _ in 0..requests.len() {
                let Some((source, fallback)) = waiting.pop_front_if(|_| worker.is_alive()) else { break };
                let manifest = worker.answer(&job, Some(self.config.patience));
                if let Err(error) = manifest.and_then(|manifest| registry.admit(manifest, &source)) {
                    registry.skipped.push(Skipped { source, reason: error.to_string() });
                    fallbacks.extend(fallback);
                }
            }
            fallbacks.into_iter().for_each(|source| waiting.push_front((source, None)));
        }
        Ok(registry)
    }

    /// Each plugin's place, the stock ones first, and what to fall back on if it fails to load.
    fn sources(&self) -> Result<VecDeque<(Source, Option<Source>)>> {
        let home = self.config.binary.parent().unwrap_or(Path::new("/"));
        // Cargo keeps the fresh libraries in `deps`, or names their folder in the library path.
        let mut folders = vec![home.join("deps"), home.into(), home.join("../lib/surfboard")];
        let library_path = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        folders.extend(std::env::split_paths(&library_path).filter(|folder| folder.is_absolute()));

        let mut sources = VecDeque::new();
        for Stock { library, linked } in self.config.stock {
            let name = format!("{DLL_PREFIX}{library}{DLL_SUFFIX}");
            let file = folders.iter().map(|folder| folder.join(&name)).find(|path| path.is_file()).map(Source::File);
            let mut places = file.into_iter().chain(linked.map(|_| Source::Linked((*library).into())));
            sources.extend(places.next().map(|first| (first, places.next())));
        }
        for folder in &self.config.plugin_dirs {
            let listing = folder.canonicalize().and_then(std::fs::read_dir);
            let listing =
                listing.map_err(|error| bad_input!("the plugin folder {}: {}", folder.display(), error.kind()))?;
            let mut files: Vec<_> = listing.flatten().map(|file| file.path()).collect();
            files.retain(|path| path.extension().is_some_and(|extension| extension == DLL_EXTENSION));
            files.sort();
            sources.extend(files.into_iter().map(|path| (Source::File(path), None)));
        }
        Ok(sources)
    }
}
