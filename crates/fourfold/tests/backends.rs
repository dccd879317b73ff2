//! Choosing a backend and a number of threads.
use fourfold::{Backend, Error};

#[test]
fn the_fastest_is_active_until_another_is_chosen_for_all_threads() {
    assert_eq!(Some(Backend::active()), Backend::available().last());
    for backend in Backend::available() {
        backend.activate();
        assert_eq!([Backend::active(), std::thread::spawn(Backend::active).join().unwrap()], [backend; 2]);
    }
}

#[test]
fn names() {
    assert_eq!(Backend::available().next().map(Backend::name), Some("portable"));
    let x86 = ["bmi2", "avx2", "avx512", "ifma"];
    let absent = if cfg!(target_arch = "x86_64") { Error::UnsupportedBackend } else { Error::UnknownBackend };
    for name in Backend::available().map(Backend::name).chain(x86) {
        let available = Backend::available().find(|backend| backend.to_string() == name);
        assert_eq!(Backend::from_name(name), available.ok_or(absent));
    }
    for name in ["", "avx", "portable "] {
        assert_eq!(Backend::from_name(name), Err(Error::UnknownBackend));
    }
}

#[cfg(feature = "rayon")]
#[test]
fn a_batch_works_on_all_its_threads() {
    use fourfold::Batch;
    use std::collections::HashSet;
    use std::sync::{Condvar, Mutex};
    use std::thread::{ThreadId, current};
    use std::time::Duration;

    /// Reads as an encoding of the wrong length, but not before three threads have come to read.
    #[derive(Default)]
    struct Meeting(Mutex<HashSet<ThreadId>>, Condvar);

    impl AsRef<[u8]> for Meeting {
        fn as_ref(&self) -> &[u8] {
            let mut present = self.0.lock().unwrap();
            present.insert(current().id());
            self.1.notify_all();
            let waited = self.1.wait_timeout_while(present, Duration::from_secs(60), |present| present.len() < 3);
            assert!(!waited.unwrap().1.timed_out());
            &[]
        }
    }

    let threads = |count| Batch::with_threads(count).unwrap().threads();
    assert_eq!([Batch::new().threads(), threads(1), threads(5)], [1, 1, 5]);
    assert_eq!(threads(0), std::thread::available_parallelism().unwrap().get());
    let meeting = Meeting::default();
    assert_eq!(Batch::with_threads(3).unwrap().decode::<fourfold::fourq::FourQ>(&[&meeting; 1000]).len(), 1000);
    let present = meeting.0.into_inner().unwrap();
    assert!(present.len() == 3 && present.contains(&current().id()));
}
