//! How `calc` reads lines and answers them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use fourfold_testkit::fourq::SCHNORRQ;

use crate::support::{Folder, Outcome, agreement_case, saved_forms, signing_case};

const MAX_LINE: usize = 16 << 20;

/// A line for `compress`, and its answer.
fn point() -> (String, String) {
    let case = agreement_case();
    (case.text("public_a_uncompressed").into(), case.text("public_a").into())
}

/// The outcome that single calls and batches both give.
fn calc(op: &str, input: impl AsRef<[u8]>) -> Outcome {
    let folder = Folder::new();
    let single = folder.feed(&format!("calc --batch 1 {op}"), &input);
    assert_eq!(folder.feed(&format!("calc {op}"), &input), single);
    single
}

#[test]
fn no_lines_get_no_answers() {
    for input in [&b""[..], b"\xef\xbb\xbf", b"\xff\xfe"] {
        assert_eq!(calc("mul", input), Outcome { status: Some(0), stdout: String::new(), stderr: String::new() });
    }
}

#[test]
fn lines_are_read_as_people_save_them() {
    let case = signing_case();
    let (public, signature) = (case.text("public_key"), case.text("signature"));
    let text = format!("\n{public} - {signature}\n\n0x{public} 0x00 0x{signature}\n{public} 0x {signature}\n");
    for form in saved_forms(&text) {
        assert_eq!(calc("verify", form).ok(), "\ntrue\n\nfalse\ntrue");
    }
}

#[test]
fn lines_may_straddle_reads() {
    let (point, answer) = point();
    for form in saved_forms(&format!("{point}\n").repeat(1100)) {
        assert_eq!(Folder::new().feed("calc compress", form).ok(), vec![&*answer; 1100].join("\n"));
    }
}

#[test]
fn a_bad_line_is_refused_alone_with_its_cause() {
    let case = signing_case();
    let (public, signature) = (case.text("public_key"), case.text("signature"));
    let bad: [(Vec<u8>, &str); 8] = [
        (format!("{public} - {signature} -").into(), "found 4"),
        (b"\xff\xfe".into(), "wrong number of fields: expected 3 (public key, message, signature), found 1"),
        (b"a\rb\0".into(), "found 2"),
        ([b"\xe9\x80 - ", signature.as_bytes()].concat(), "public key: not hex: digit 1"),
        (format!("{public} 12g4 {signature}").into(), "message: not hex: digit 3"),
        (format!("{public} 123 {signature}").into(), "message: wrong length: an odd number of hex digits (3)"),
        (format!("{signature} - {signature}").into(), "public key: wrong length: expected 32 bytes, found 64"),
        (format!("{public} - -").into(), "signature: wrong length: expected 64 bytes, found 0"),
    ];
    let good = format!("\n{public} - {signature}\n");
    let outcome = calc("verify", bad.iter().flat_map(|(line, _)| [line, good.as_bytes()]).collect::<Vec<_>>().concat());
    let answers: Vec<_> = outcome.stdout.lines().collect();
    assert_eq!(answers.len(), 2 * bad.len());
    for (pair, (_, cause)) in answers.chunks(2).zip(bad) {
        assert!(pair[0].starts_with("refused: ") && pair[0].contains(cause) && pair[1] == "true", "{pair:?}");
    }
    assert_eq!(outcome.status, Some(1));
    assert_eq!(outcome.stderr, "fourfold: 8 lines were refused; the first is line 1\n");
}

#[test]
fn the_line_limit_is_exact() {
    let case = signing_case();
    let (secret, message) = (case.text("secret_key"), vec![0x77; (MAX_LINE - 66) / 2]);
    let longest = format!("{secret}  {}", "7".repeat(2 * message.len()));
    assert_eq!(longest.len(), MAX_LINE);
    let signature = hex::encode(SCHNORRQ.sign(&case.array("secret_key"), &message));
    let outcome = Folder::new().feed("calc sign", format!("\n{longest}\r\n{longest} \n{secret} -"));
    let refusal = "refused: line too long: the limit is 16 MiB";
    assert_eq!(outcome.stdout, format!("\n{signature}\n{refusal}\n{}\n", case.text("signature")));
    assert_eq!((outcome.status, &*outcome.stderr), (Some(1), "fourfold: line 3 was refused\n"));
}

/// A `calc` whose input stays open.
struct Session {
    child: Child,
    stdin: ChildStdin,
    answers: Receiver<String>,
}

impl Session {
    fn start(folder: &Folder, args: &str) -> Self {
        let mut child = folder.command(args.split_whitespace()).spawn().unwrap();
        let (stdin, stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, answers) = channel();
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, stdin, answers }
    }

    fn send(&mut self, text: &str) {
        self.stdin.write_all(text.as_bytes()).unwrap();
    }

    fn answer(&self) -> String {
        self.answers.recv_timeout(Duration::from_secs(60)).expect("an answer before the input ends")
    }

    fn end(mut self) -> Option<i32> {
        drop(self.stdin);
        self.child.wait().unwrap().code()
    }
}

#[test]
fn a_waiting_writer_gets_its_answers() {
    let (folder, (point, answer)) = (Folder::new(), point());
    for args in ["calc compress", "calc --batch 1 compress"] {
        let mut session = Session::start(&folder, args);
        session.send("\r");
        assert_eq!(session.answer(), "");
        session.send(&format!("\n{point}\n{}", &point[..9]));
        assert_eq!(session.answer(), answer);
        session.send(&format!("{}\n", &point[9..]));
        assert_eq!(session.answer(), answer);
        assert_eq!(session.end(), Some(0));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_line_is_refused_at_the_limit_and_not_kept() {
    let (folder, (point, answer)) = (Folder::new(), point());
    let mut session = Session::start(&folder, "calc compress");
    let mebibyte = "0".repeat(1 << 20);
    (0..64).for_each(|_| session.send(&mebibyte));
    assert!(session.answer().starts_with("refused: line too long"));
    session.send(&format!("\n{point}\n"));
    assert_eq!(session.answer(), answer);
    assert!(crate::support::peak_memory(&session.child) < 32);
    assert_eq!(session.end(), Some(1));
}

/// A file is always ready, so only the limits end a batch. The output is left unread to keep the process alive.
#[cfg(target_os = "linux")]
#[test]
fn a_huge_batch_size_does_not_grow_memory() {
    let folder = Folder::new();
    let long = format!("{} {} 00\n", "0".repeat(64), "0".repeat(1 << 16));
    for input in ["-\n".repeat(1 << 20), long.repeat(1500)] {
        folder.write("input", input);
        let mut command = folder.command(["calc", "--batch", "1000000000", "verify"]);
        let mut child = command.stdin(std::fs::File::open(folder.path("input")).unwrap()).spawn().unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        assert!(stdout.fill_buf().unwrap().starts_with(b"refused: "));
        assert!(crate::support::peak_memory(&child) < 32);
        drop(stdout);
        child.wait().unwrap();
    }
}
