//! The grammar of the command line.

use std::{path::PathBuf, time::Duration};

use clap::{Args, Parser, Subcommand};
use surfboard_host::Budget;
use surfboard_modelling::{coloring, document::FigureSettings, embedder};
use surfboard_sdk::parameters::Parameters;

use crate::output::parameter_help;

const BOARD_HELP: &str = "A file, a catalogue name, or a recipe such as 'torus(6,4) | kis(0)'";

/// A studio for boards: graphs drawn on surfaces. Without a command it opens the window.
#[derive(Parser)]
#[command(name = "surfboard", version, subcommand_precedence_over_arg = true)]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[arg(help = BOARD_HELP)]
    pub board: Option<String>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Options {
    /// Print the results as one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// The same seed gives the same result [default: 1]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// The threads that a job may use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub threads: Option<u16>,
    /// Stop after this long, with what is proved so far
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// The memory that a plugin's job may take, such as 500M or 4G [default: three quarters of the machine's]
    #[arg(long, global = true, value_name = "SIZE", value_parser = |text: &str| parse_size::parse_size(text))]
    pub memory: Option<u64>,
    /// Which graph of a file that holds several, from 0
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub index: usize,
    /// Also load the plugins in this folder
    #[arg(long, global = true, value_name = "DIR", env = "SURFBOARD_PLUGIN_DIR")]
    pub plugin_dir: Vec<PathBuf>,
}

impl Options {
    pub fn budget(&self) -> Budget {
        let usual = Budget::default();
        Budget {
            seed: self.seed.unwrap_or(usual.seed),
            threads: self.threads.map_or(usual.threads, usize::from),
            memory: self.memory.unwrap_or(usual.memory),
            time: self.time,
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("it must be a number of seconds")
}

#[derive(Subcommand)]
pub enum Command {
    /// List the catalogue and the recipe words
    Boards,
    /// List the plugins and their entries
    Plugins,
    /// Count a board's elements and name its surface
    Info {
        #[arg(help = BOARD_HELP)]
        board: String,
    },
    /// Build or convert a board
    Make {
        #[arg(help = BOARD_HELP)]
        board: String,
        /// The extension picks the format
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Let the spring embedder settle a board
    #[command(after_help = parameter_help(&embedder::Settings::declare()))]
    Layout {
        #[arg(help = BOARD_HELP)]
        board: String,
        #[arg(value_name = "KEY=VALUE")]
        arguments: Vec<String>,
        /// The extension picks the format
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Colour a board with the fewest colours
    #[command(alias = "colour", after_help = parameter_help(&coloring::Settings::declare()))]
    Color {
        #[arg(help = BOARD_HELP)]
        board: String,
        #[arg(value_name = "KEY=VALUE")]
        arguments: Vec<String>,
        /// Save the painted board, or a figure of it
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Run a plugin's analysis, or print a tool's report
    #[command(disable_help_flag = true)]
    Run(EntryCall),
    /// Play a match in the terminal, or between engines
    #[command(disable_help_flag = true)]
    Play(EntryCall),
    /// Draw a board, with what an entry shows on it, as SVG or PNG
    Figure(FigureCall),
}

#[derive(Args)]
pub struct EntryCall {
    /// The entry's name; `surfboard plugins` lists them
    pub entry: Option<String>,
    /// The board, if the entry needs one, and parameters
    #[arg(value_name = "BOARD | KEY=VALUE")]
    pub words: Vec<String>,
    /// Save the board with the match or the tool's state, or the board that an analysis makes
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Print help; after an entry's name, its parameters
    #[arg(short, long)]
    pub help: bool,
}

#[derive(Args)]
pub struct FigureCall {
    #[arg(help = BOARD_HELP)]
    pub board: String,
    /// An analysis, tool or game whose marks to draw
    pub entry: Option<String>,
    #[arg(value_name = "KEY=VALUE")]
    pub arguments: Vec<String>,
    /// The extension picks the format
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The longer side in points; a PNG has two pixels to a point [default: the document's, or 600]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(sizes()))]
    pub size: Option<u32>,
    /// Leave out the white ground
    #[arg(long)]
    pub transparent: bool,
    /// Look from this many degrees round the z-axis and above the xy-plane, as in 30,45
    #[arg(long, value_name = "ROUND,UP", allow_hyphen_values = true, value_parser = angles)]
    pub view: Option<[f32; 2]>,
}

fn sizes() -> std::ops::RangeInclusive<i64> {
    (*FigureSettings::SIZES.start()).into()..=(*FigureSettings::SIZES.end()).into()
}

fn angles(text: &str) -> Result<[f32; 2], &'static str> {
    let angle = |text: &str| text.trim().parse().ok().filter(|angle: &f32| angle.is_finite());
    text.split_once(',')
        .and_then(|(round, up)| Some([angle(round)?, angle(up)?]))
        .ok_or("it must be two angles, as in 30,45")
}
