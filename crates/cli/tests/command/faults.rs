//! What the command does when the system fails it: a closed pipe, a full disk, a kill, or an input without end.

use std::time::Instant;
use std::{io, thread};

use crate::support::{Folder, PSI_KEY, PSI_ROWS, agreement_case, finish, signing_case};

/// Every way to print a result, for a folder from `with_inputs`.
const PRINTING: &[&str] = &[
    "--help",
    "--version",
    "help calc",
    "info",
    "info --json",
    "demo",
    "speed",
    "speed --json --curve fourq --op compress",
    "pubkey sign.key",
    "agree agree.key peer",
    "sign sign.key empty",
    "verify public signature empty",
    "calc mul-base",
    "calc --batch 1 mul-base",
    "psi intersect psi.key rows --column name --mine mine --theirs theirs",
    "qubic identity seed",
    "qubic sign-message seed empty --form raw",
    "qubic inspect transaction",
];

fn with_inputs() -> Folder {
    let (folder, case) = (Folder::new(), signing_case());
    folder.write("peer", agreement_case().text("public_b"));
    folder.write("public", case.text("public_key"));
    folder.write("signature", case.text("signature"));
    folder.write("seed", "a".repeat(55));
    folder.write("transaction", fourfold_testkit::vectors::QUBIC.section("transactions")[0].text("signed"));
    folder.write("psi.key", PSI_KEY);
    folder.write("rows", PSI_ROWS);
    folder.write("mine", include_bytes!("../data/v1-a.double"));
    folder.write("theirs", include_bytes!("../data/v1-b.double"));
    folder
}

/// A pipe whose reader has gone. A child that another test is starting may hold it for a moment longer.
fn closed_pipe() -> io::PipeWriter {
    let (_, mut writer) = io::pipe().unwrap();
    while io::Write::write(&mut writer, b"?").is_ok() {
        thread::yield_now();
    }
    writer
}

#[test]
fn every_command_that_prints_is_tried() {
    let help = Folder::new().run("--help");
    let lines = help.ok().lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands = lines.map_while(|line| line.split_whitespace().next());
    let silent: Vec<_> = commands.filter(|command| !PRINTING.iter().any(|args| args.starts_with(command))).collect();
    assert_eq!(silent, ["keygen"]);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = with_inputs();
    for args in PRINTING {
        let outcome = finish(folder.command(args.split(' ')).stdout(closed_pipe()), "\n");
        assert_eq!((outcome.status, &*outcome.stderr), (Some(2), ""), "{args}");
    }
}

#[test]
fn a_closed_pipe_for_messages_leaves_the_status() {
    let folder = with_inputs();
    for (args, status) in [("nonsense", 2), ("pubkey missing", 2), ("pubkey empty", 1), ("calc mul-base", 1)] {
        let outcome = finish(folder.command(args.split(' ')).stderr(closed_pipe()), "junk\n");
        assert_eq!(outcome.status, Some(status), "{args}");
    }
}

#[cfg(unix)]
#[test]
fn output_is_never_appended_to_an_input() {
    let folder = with_inputs();
    for args in ["calc mul-base < rows", "psi intersect psi.key rows --column name --mine mine --theirs theirs"] {
        folder.shell(&format!("ulimit -f 64; fourfold {args} >> rows")).fails(2, "standard output goes to an input");
        assert_eq!(std::fs::read_to_string(folder.path("rows")).unwrap(), PSI_ROWS);
    }
    folder.shell("fourfold calc mul-base < /dev/null > /dev/null").ok();
}

#[cfg(unix)]
#[test]
fn file_names_are_escaped_in_every_message() {
    let (folder, name) = (with_inputs(), "zoë's\x1b]0;x\x07\n\u{202e}");
    folder.write(format!("{name}.csv"), PSI_ROWS);
    for args in [
        "pubkey @",
        "pubkey @.csv",
        "pubkey sign.key @",
        "pubkey --@",
        "keygen --out @/key",
        "agree agree.key ./@",
        "psi mask psi.key @.csv --column name --out masked",
        "psi mask psi.key rows --column name --out @.masked",
    ] {
        let mut command = folder.command(args.split(' ').map(|word| word.replace('@', name)));
        let message = finish(command.env("CLICOLOR_FORCE", "1"), "").stderr;
        assert!(message.contains(r"zoë's\u{1b}]0;x\u{7}\n\u{202e}") && !message.contains('\x07'), "{message:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_nothing() {
    let folder = Folder::new();
    folder.shell("trap '' XFSZ; ulimit -f 0; fourfold keygen --out key").fails(2, "cannot write key");
    assert_eq!(folder.count(), 3);
}

#[cfg(unix)]
#[test]
fn a_kill_while_writing_leaves_no_key() {
    let folder = Folder::new();
    assert_eq!(folder.shell("ulimit -c 0; ulimit -f 0; exec \"$0\" keygen --out key").status, None);
    assert!(!folder.path("key").exists());
}

/// The kills are spread over the time that one run takes.
#[test]
fn a_kill_at_any_moment_leaves_a_whole_key_or_none() {
    const KILLS: u32 = 40;
    let (folder, start) = (Folder::new(), Instant::now());
    folder.run("keygen --out whole").ok();
    let whole = start.elapsed();
    for step in 0..KILLS {
        let name = step.to_string();
        let mut child = folder.command(["keygen", "--out", &name]).spawn().unwrap();
        thread::sleep(whole * step / KILLS);
        child.kill().unwrap();
        if child.wait().unwrap().success() || folder.path(&name).exists() {
            assert_eq!(folder.run(&format!("pubkey {name}")).ok().len(), 64);
        }
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::{BufRead, BufReader, Write};

    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    use super::*;
    use crate::support::{Outcome, SIGN_KEY};

    /// 256 MiB of address space. The cap on CPU time only ends a command that would read for ever.
    const CAPS: &str = "ulimit -v 262144 && ulimit -t 60";

    #[test]
    fn a_full_disk_is_reported() {
        let folder = with_inputs();
        for args in PRINTING {
            folder.shell(&format!("echo | fourfold {args} > /dev/full")).fails(2, "cannot write to standard output");
        }
        assert_eq!(folder.shell("fourfold pubkey empty 2> /dev/full").status, Some(1));
    }

    /// The write after the last byte that fits is an error if the signal is ignored, and a kill if not.
    fn keygen_with_room(folder: &Folder, bytes: usize, trap: &str) -> Outcome {
        let script = format!("ulimit -c 0; trap {trap} XFSZ; read go; exec \"$0\" keygen --out key");
        let (mut shell, room) = (folder.script(&script).spawn().unwrap(), Some(bytes as u64));
        prlimit(Some(Pid::from_child(&shell)), Resource::Fsize, Rlimit { current: room, maximum: room }).unwrap();
        drop(shell.stdin.take());
        Outcome::of(shell)
    }

    #[test]
    fn a_write_that_stops_halfway_leaves_no_key() {
        for room in [1, SIGN_KEY.len() / 2, SIGN_KEY.len() - 1] {
            let folder = Folder::new();
            keygen_with_room(&folder, room, "''").fails(2, "cannot write key");
            assert_eq!(folder.count(), 3);
            assert_eq!(keygen_with_room(&folder, room, "-").status, None);
            assert!(!folder.path("key").exists());
        }
        keygen_with_room(&Folder::new(), SIGN_KEY.len(), "-").ok();
    }

    #[test]
    fn an_endless_key_or_signature_is_refused() {
        let folder = with_inputs();
        for args in [
            "pubkey @",
            "sign @ empty",
            "agree @ peer",
            "agree agree.key @",
            "verify @ signature empty",
            "verify public @ empty",
        ] {
            for (source, file) in [("true", "/dev/zero"), ("yes 00", "-"), ("yes ''", "-")] {
                let script = format!("{CAPS} && {source} 2> /dev/null | fourfold {}", args.replace('@', file));
                folder.shell(&script).fails(1, "the limit is 64 KiB");
            }
        }
    }

    /// `calc` goes on after a refusal, so it is the answer that must come while the line has not ended.
    #[test]
    fn an_endless_line_is_refused() {
        let folder = Folder::new();
        for (options, unit) in [("", &b"00"[..]), ("--batch 1", b"0 "), ("--threads 2", b"\xff\xff"), ("", b"0\0")] {
            let mut child = folder.script(&format!("{CAPS} && exec \"$0\" calc {options} sign")).spawn().unwrap();
            let (mut stdin, piece) = (child.stdin.take().unwrap(), unit.repeat(1 << 15));
            let writer = thread::spawn(move || while stdin.write_all(&piece).is_ok() {});
            let answer = BufReader::new(child.stdout.take().unwrap()).lines().next();
            child.kill().unwrap();
            writer.join().unwrap();
            let (answer, outcome) = (answer.and_then(Result::ok), Outcome::of(child));
            assert_eq!(answer.as_deref(), Some("refused: line too long: the limit is 16 MiB"), "{outcome:?}");
        }
    }
}
