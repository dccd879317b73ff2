//! Where the steps may write, and what they leave behind.

use std::fs;

use super::Exchange;
use crate::support::PSI_ROWS;

const INTERSECT: &str = "intersect a.key a.csv --column name --mine a.double --theirs b.double";

#[test]
fn an_output_never_replaces_an_input_or_a_key() {
    let exchange = Exchange::finished();
    fs::hard_link(exchange.path("b.txt"), exchange.path("link")).unwrap();
    let before = (exchange.count(), ["b.txt", "b.key", "sign.key", "a.masked"].map(|name| exchange.read(name)));
    for (out, cause) in [("b.txt", "an input"), ("link", "an input"), ("b.key", "a key"), ("sign.key", "a key")] {
        exchange.run(&format!("psi mask b.key b.txt --out {out}")).fails(2, cause);
    }
    exchange.run("psi mask b.key b.txt --out absent/out").fails(2, "cannot write");
    exchange.feed("psi mask b.key - --out a.masked", b"ann\n\xff\n").fails(1, "UTF-8");
    assert_eq!(before, (exchange.count(), ["b.txt", "b.key", "sign.key", "a.masked"].map(|name| exchange.read(name))));
}

#[test]
fn masking_replaces_only_an_exchange_file_or_an_empty_one() {
    let exchange = Exchange::finished();
    for step in ["mask b.key b.txt", "remask a.key b.masked"] {
        exchange.run(&format!("psi {step} --out a.csv")).fails(2, "it is not a file from `mask` or `remask`");
        exchange.step(&format!("{step} --out empty"));
        exchange.step(&format!("{step} --out a.masked"));
        assert!(exchange.read("empty") == exchange.read("a.masked"));
    }
    assert_eq!(exchange.read("a.csv"), PSI_ROWS.as_bytes());
}

#[test]
fn no_step_replaces_a_read_only_file() {
    let exchange = Exchange::finished();
    let (path, before) = (exchange.path("a.masked"), exchange.read("a.masked"));
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
    for step in ["mask b.key b.txt", "remask a.key b.masked", INTERSECT] {
        exchange.run(&format!("psi {step} --out a.masked")).fails(2, "read-only");
    }
    assert!(exchange.read("a.masked") == before);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::Write;
    use std::os::unix::fs::MetadataExt;

    use super::*;

    #[test]
    fn no_step_replaces_the_file_behind_a_descriptor() {
        let exchange = Exchange::finished();
        exchange.write("log", "earlier\n");
        for step in ["mask b.key b.txt", "remask a.key b.masked", INTERSECT] {
            for out in ["/dev/stdout >> log", "/dev/fd/3 3>> log", "/proc/self/fd/1 >> a.masked"] {
                exchange.shell(&format!("fourfold psi {step} --out {out}")).fails(2, "already open");
            }
        }
        assert_eq!(exchange.read("log"), b"earlier\n");
    }

    #[test]
    fn masking_streams_and_a_kill_leaves_nothing() {
        let exchange = Exchange::new("ann\n", "");
        let before = (exchange.count(), exchange.read("a.key"));
        let mut child =
            exchange.command("psi mask a.key - --lines --threads 2 --out killed".split(' ')).spawn().unwrap();
        let (mut input, line) = (child.stdin.take().unwrap(), format!("{}\n", "x".repeat(100_000)));
        (0..1000).for_each(|_| input.write_all(line.as_bytes()).unwrap());
        assert!(crate::support::peak_memory(&child) < 64);
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!((exchange.count(), exchange.read("a.key")), before);
    }

    /// The input stays open until the first sorted run has been seen in the temporary file.
    #[test]
    fn a_long_input_spills_to_a_private_file_without_plain_values() {
        let exchange = Exchange::new("ann\n", "");
        let rows: String = (0..272_000).map(|row| format!("plain-{}\n", row % 270_000)).collect();
        fs::create_dir(exchange.path("spill")).unwrap();
        let mut mask = exchange.command("psi mask a.key - --threads 2 --out a.masked".split(' '));
        let mut child = mask.env("TMPDIR", exchange.path("spill")).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(rows.as_bytes()).unwrap();
        let start = std::time::Instant::now();
        let spill = loop {
            assert!(child.try_wait().unwrap().is_none() && start.elapsed().as_secs() < 600, "nothing was spilled");
            let open = fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().map(|entry| entry.unwrap().path());
            let mut spills =
                open.filter(|file| file.read_link().is_ok_and(|to| to.parent().unwrap_or(&to).ends_with("spill")));
            match spills.find(|file| file.metadata().unwrap().len() > 8 << 20) {
                Some(file) => break file,
                None => std::thread::sleep(std::time::Duration::from_millis(20)),
            }
        };
        let metadata = spill.metadata().unwrap();
        assert_eq!((metadata.mode() & 0o077, metadata.nlink()), (0, 0));
        assert_eq!(memchr::memmem::find(&fs::read(spill).unwrap(), b"plain-"), None);
        assert!(child.wait().unwrap().success());

        assert_eq!(exchange.read("a.masked").len(), crate::psi::HEADER + 32 * 270_000);
    }
}
