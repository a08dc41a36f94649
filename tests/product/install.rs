//! An empty folder with settings, and the binary run in it.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use serde_json::{Value, json};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub const REGISTRATION: [&str; 8] = [
    "I would like to register my child",
    "Mia Muster",
    "14 March 2023",
    "indoor on Monday",
    "Walnut allergy",
    "Anna Muster, Dorfstrasse 5, 8117 Fällanden, 079 555 01 02, anna@example.org",
    "Rosa Keller, 044 555 03 04",
    "yes",
];

pub struct Install {
    folder: tempfile::TempDir,
    variables: Vec<(String, String)>,
}

impl Install {
    /// It is Monday afternoon, and `boss` is the admin.
    pub fn new() -> Self {
        let install = Self { folder: tempfile::tempdir().unwrap(), variables: Vec::new() };
        install
            .with("NOW", "2027-03-01T15:00:00+01:00")
            .with("ADMIN__USERS", "terminal:boss")
            .with("ADMIN__NOTIFY", "terminal:boss")
            .with("ADMIN__LANGUAGE", "en")
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.variables.push((format!("LOTSE_{name}"), value.into()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).env_clear().envs(self.variables.clone());
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_lotse"));
        command.args(arguments.split(' '));
        command
    }

    /// Standard output, or on failure all that was written.
    pub fn run(&self, arguments: &str) -> Result<String, String> {
        let output = self.command(arguments).stdin(Stdio::null()).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        if output.status.success() {
            Ok(text(&output.stdout))
        } else {
            Err(text(&[output.stdout, output.stderr].concat()))
        }
    }

    /// Sets the folder up, with one answer a line.
    pub fn init(&self, answers: &str) {
        let mut init = self.spawn(self.command("init ."));
        write!(init.0.stdin.take().unwrap(), "{answers}").unwrap();
        assert!(init.0.wait().unwrap().success(), "{}", self.log());
    }

    pub fn export(&self) -> Vec<Value> {
        serde_json::from_str(&self.run("export --format json").unwrap()).unwrap()
    }

    pub fn spawn(&self, mut command: Command) -> Process {
        let log = fs::File::options().create(true).append(true).open(self.path("log")).unwrap();
        Process(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log).spawn().unwrap())
    }

    pub fn chat(&self) -> Chat {
        Chat::with(self.spawn(self.command("chat --json")))
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap_or_default()
    }

    /// Whether any file in the data folder holds the text.
    pub fn holds(&self, text: &str) -> bool {
        files(&self.path("data"))
            .iter()
            .any(|file| fs::read(file).is_ok_and(|bytes| bytes.windows(text.len()).any(|part| part == text.as_bytes())))
    }
}

pub fn files(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// Waits for something that another process does. The deadline only keeps a failure from hanging.
#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Killed without warning when dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Chat {
    pub process: Process,
    output: BufReader<ChildStdout>,
}

impl Chat {
    pub fn with(mut process: Process) -> Self {
        Self { output: BufReader::new(process.0.stdout.take().unwrap()), process }
    }

    /// Nothing if the process has ended.
    pub fn send(&mut self, line: &str) -> Option<Value> {
        writeln!(self.process.0.stdin.as_mut()?, "{line}").ok()?;
        let mut answer = String::new();
        self.output.read_line(&mut answer).ok()?;
        serde_json::from_str(&answer).ok()
    }

    pub fn say(&mut self, user: &str, text: &str) -> Value {
        self.send(&json!({"user": user, "text": text}).to_string()).expect("the chat has ended")
    }

    pub fn reply(&mut self, user: &str, text: &str) -> String {
        self.say(user, text)["reply"].as_str().unwrap().to_owned()
    }

    /// The last turn.
    pub fn play(&mut self, user: &str, lines: &[&str]) -> Value {
        lines.iter().fold(Value::Null, |_, line| self.say(user, line))
    }
}
