//! The studio: Surfboard's window.
//!
//! [`Studio`] holds all state. Each frame it takes in finished `jobs`, lets the `activities` start what the document
//! calls for, and draws the `panels` round the `viewport`. Menus, keys, buttons and the palette all go through one table
//! of `commands`.

mod activities;
mod app;
mod commands;
mod jobs;
mod look;
mod panels;
mod project;
mod viewport;

pub use app::Studio;
use surfboard_host::{Budget, Host};
use surfboard_sdk::{Error, Result};

/// Opens the window, on the named board or on the gallery, and returns when it is closed.
pub fn run(host: Host, budget: Budget, board: Option<String>, index: usize) -> Result<()> {
    // A board that cannot be read is reported where it was typed.
    let opened =
        board.map(|name| activities::files::Loaded::read(&name, index, surfboard_sdk::Job::default())).transpose()?;
    let window = egui::ViewportBuilder::default()
        .with_app_id("surfboard")
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([860.0, 520.0]);
    let options = eframe::NativeOptions { viewport: window, ..Default::default() };
    let create = |context: &eframe::CreationContext| {
        let mut studio = Studio::new(context, host, budget);
        opened.into_iter().for_each(|loaded| studio.adopt(loaded));
        Ok(Box::new(studio) as Box<dyn eframe::App>)
    };
    eframe::run_native("Surfboard", options, Box::new(create)).map_err(|error| {
        let cause = match error {
            eframe::Error::WinitEventLoop(_) => "there is no display to open it on".into(),
            other => other.to_string(),
        };
        Error::Failed(format!(
            "the studio needs a window, and {cause}.\nEverything works on the command line too: see `surfboard --help`."
        ))
    })
}
