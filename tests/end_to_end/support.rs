//! Running the binary, and building the test plugins.

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_surfboard");

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// A folder to work in.
pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// A program that runs here, without a display and without the user's settings.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("XDG_DATA_HOME", self.path("data")).env("RUST_BACKTRACE", "0");
        ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "SURFBOARD_PLUGIN_DIR"]
            .iter()
            .for_each(|name| _ = command.env_remove(name));
        command
    }

    /// Runs `surfboard` with arguments that are parted by spaces.
    pub fn run(&self, arguments: &str) -> Ran {
        self.run_with(arguments, None, "")
    }

    pub fn run_with(&self, arguments: &str, plugins: Option<&Path>, input: &str) -> Ran {
        let mut command = self.command(BINARY);
        command.args(arguments.split_whitespace());
        plugins.into_iter().for_each(|folder| _ = command.arg("--plugin-dir").arg(folder));
        finish(&mut command, input)
    }

    /// The result of a command that must succeed.
    pub fn json(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --json")).json(0)
    }
}

pub fn finish(command: &mut Command, input: &str) -> Ran {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
    Ran { code: output.status.code(), out, err }
}

impl Ran {
    #[track_caller]
    pub fn json(&self, code: i32) -> Value {
        assert_eq!(self.code, Some(code), "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    /// Checks the exit code, and that the message has all these parts.
    #[track_caller]
    pub fn fails(&self, code: i32, parts: &[&str]) {
        assert!(self.code == Some(code) && parts.iter().all(|part| self.err.contains(part)), "{self:?}");
    }
}

pub fn library_name(name: &str) -> String {
    format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")
}

/// Compiles `beans.c` into a folder.
pub fn build_c_plugin(folder: &Path, name: &str, flags: &[&str]) {
    let mut cc = Command::new("cc");
    cc.current_dir(repository()).args([
        "-shared",
        "-fPIC",
        "-Wall",
        "-Werror",
        "-Iplugin-api/abi/include",
        "tests/plugins/beans.c",
    ]);
    let built = finish(cc.args(flags).arg("-o").arg(folder.join(library_name(name))), "");
    assert_eq!(built.code, Some(0), "{}", built.err);
}

/// Copies a plugin's crate out of the workspace, builds it on the SDK alone, and gives the library. The template
/// game takes the given name.
pub fn build_outside(name: &str, source: &str, profile: &str) -> PathBuf {
    let (source, outside) = (repository().join(source), Desk::new());
    let sdk = format!("surfboard-sdk = {{ path = {:?} }}", repository().join("plugin-api/sdk"));
    let manifest = fs::read_to_string(source.join("Cargo.toml")).unwrap();
    let manifest = manifest.replace("\"snort\"", &format!("{name:?}"));
    let lines = manifest.lines().map(|line| if line.starts_with("surfboard-sdk") { &sdk } else { line });
    fs::create_dir(outside.path("src")).unwrap();
    outside.write("Cargo.toml", lines.collect::<Vec<_>>().join("\n"));
    outside.write(
        "src/lib.rs",
        fs::read_to_string(source.join("src/lib.rs")).unwrap().replace("\"snort\"", &format!("{name:?}")),
    );
    // With the workspace's versions of all crates, nothing needs fetching.
    fs::copy(repository().join("Cargo.lock"), outside.path("Cargo.lock")).unwrap();

    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside");
    let mut cargo = outside.command(env!("CARGO"));
    let built = finish(cargo.args(["build", "--offline", "--profile", profile, "--target-dir"]).arg(&target), "");
    assert!(built.code == Some(0) && !built.err.contains("warning"), "{}", built.err);
    target.join(if profile == "dev" { "debug" } else { profile }).join(library_name(name))
}

/// A folder with the template game, the faulty plugin and the game in C, under file names of their own.
pub fn plugin_folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        // Other test processes may be using the folder, so one builds at a time, and each file is replaced whole.
        let (folder, staging) = (Path::new(env!("CARGO_TARGET_TMPDIR")).join("plugins"), "staging");
        fs::create_dir_all(folder.join(staging)).unwrap();
        let lock = fs::File::create(folder.join("lock")).unwrap();
        lock.lock().unwrap();
        for (name, source) in [("snort", "plugin-api/sdk/template"), ("faulty", "tests/plugins/faulty")] {
            let renamed = folder.join(staging).join(library_name(&format!("my-{name}")));
            fs::copy(build_outside(name, source, "dev"), renamed).unwrap();
        }
        build_c_plugin(&folder.join(staging), "beans", &[]);
        for file in fs::read_dir(folder.join(staging)).unwrap().flatten() {
            fs::rename(file.path(), folder.join(file.file_name())).unwrap();
        }
        folder
    });
    &FOLDER
}

/// An open box as another program would write it: with a comment, a stray vertex, and one face the wrong way round.
pub const OPEN_BOX: &str = "OFF\r\n# no lid\r\n9 5 0\r\n0 0 0\r\n1 0 0\r\n1 1 0\r\n0 1 0\r\n0 0 1\r\n1 0 1\r\n1 1 1\r\n0 1 1\r\n9 9 9\r\n\
                            4 3 2 1 0\r\n4 0 1 5 4\r\n4 1 2 6 5\r\n4 2 3 7 6\r\n4 7 4 0 3";
