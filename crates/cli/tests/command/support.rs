//! Running the command in a folder of its own, and judging what it did.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{fs, thread};

use fourfold_testkit::vectors::{Case, FOURQLIB};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_fourfold");

/// Version 1 files with the secrets of `signing_case` and `agreement_case`. Every later version must read them.
pub const SIGN_KEY: &str = include_str!("../data/v1-sign.txt");
pub const AGREE_KEY: &str = include_str!("../data/v1-agree.txt");
/// Its secret is `key_a` of SecretFlow's first known answer.
pub const PSI_KEY: &str = include_str!("../data/v1-psi.txt");
/// The input behind the stored files `v1-a.*`.
pub const PSI_ROWS: &str = "id,name\n1,ann\n2,ben\n3,cy\n";
/// Keys for Curve41417, by format.
pub const CURVE41417_KEYS: [(&str, &str); 3] = [
    ("montgomery", include_str!("../data/v1-montgomery.txt")),
    ("zrtp", include_str!("../data/v1-zrtp.txt")),
    ("miracl", include_str!("../data/v1-miracl.txt")),
];

/// Its message is empty.
pub fn signing_case() -> Case {
    FOURQLIB.section("schnorrq").remove(0)
}

pub fn agreement_case() -> Case {
    FOURQLIB.section("ecdh").remove(0)
}

/// A temporary folder that starts with `sign.key`, `agree.key` and `empty`.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("sign.key", SIGN_KEY);
        folder.write("agree.key", AGREE_KEY);
        folder.write("empty", "");
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn count(&self) -> usize {
        fs::read_dir(self.path("")).unwrap().count()
    }

    fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("TMPDIR", self.path("")).env_remove("FOURFOLD_BACKEND");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn command(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = self.program(BINARY);
        command.args(args);
        command
    }

    /// The arguments are separated by blanks.
    pub fn run(&self, args: &str) -> Outcome {
        self.feed(args, "")
    }

    pub fn feed(&self, args: &str, input: impl AsRef<[u8]>) -> Outcome {
        finish(&mut self.command(args.split_whitespace()), input)
    }

    /// Runs a script in which `fourfold` is the command.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Outcome {
        finish(&mut self.script(script), "")
    }

    /// The command is also `$0`, for `exec`.
    #[cfg(unix)]
    pub fn script(&self, script: &str) -> Command {
        let mut shell = self.program("sh");
        shell.args(["-c", &format!("fourfold() {{ \"$0\" \"$@\"; }}; {script}"), BINARY]);
        shell
    }
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    thread::scope(|scope| {
        // A command that fails early does not read its input.
        scope.spawn(move || drop(stdin.write_all(input)));
        Outcome::of(child)
    })
}

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The output of a silent success, without its last line end.
    #[track_caller]
    pub fn ok(&self) -> &str {
        assert!(self.status == Some(0) && self.stderr.is_empty(), "{self:?}");
        assert!(self.stdout.is_empty() || self.stdout.ends_with('\n'), "{self:?}");
        self.stdout.strip_suffix('\n').unwrap_or("")
    }

    /// Checks for a failure that names its cause, prints no result and shows no part of a secret.
    #[track_caller]
    pub fn fails(&self, status: i32, cause: impl ToString) {
        let cause = cause.to_string();
        assert!(self.status == Some(status) && self.stdout.is_empty(), "expected status {status}: {self:?}");
        assert!(self.stderr.contains(&cause), "expected {cause:?}: {self:?}");
        for key in [SIGN_KEY, AGREE_KEY, PSI_KEY].into_iter().chain(CURVE41417_KEYS.map(|(_, key)| key)) {
            let secret = key.split_whitespace().last().unwrap();
            assert!((0..=secret.len() - 8).all(|start| !self.stderr.contains(&secret[start..start + 8])), "{self:?}");
        }
    }
}

/// The same text as different editors and shells save it, with the same lines.
pub fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    vec![
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
        windows.into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\r\r\n").into(),
        text.replace('\n', "\n\u{feff}").into(),
        text.replace('\n', " \n").replace(' ', " \t ").into(),
        text.replace('\n', "\u{a0}\u{200b}\n").replace(' ', "\u{a0}").into(),
        text.to_uppercase().into(),
        text.trim_end().into(),
    ]
}

pub fn wrapped(text: &str, width: usize, separator: &str) -> String {
    let pieces: Vec<_> = text.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
    pieces.join(separator)
}

/// The most memory that a running process has held, in MiB.
#[cfg(target_os = "linux")]
pub fn peak_memory(child: &Child) -> usize {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let kib = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap();
    kib.parse::<usize>().unwrap() >> 10
}
