use fourfold::fourq::Point;
use fourfold::{Backend, Batch, Error};
use fourfold_testkit::fourq::{CURVE, GENERATOR, compress, small_points};
use fourfold_testkit::{Rng, bytes, power_of_two};
use std::sync::{Mutex, PoisonError};

/// Runs `test` on each backend with the calling thread alone, and on the fastest with three threads.
pub fn everywhere(test: impl Fn(&Batch)) {
    // The backend is chosen for the whole process.
    static CHOICE: Mutex<()> = Mutex::new(());
    let _held = CHOICE.lock().unwrap_or_else(PoisonError::into_inner);
    for backend in Backend::available() {
        println!("on {backend}");
        backend.activate();
        test(&Batch::new());
    }
    test(&Batch::with_threads(3).unwrap());
}

/// More than a chunk of different items, from the empty one to some of several blocks.
pub fn items() -> Vec<Vec<u8>> {
    let rng = &mut Rng::new(1);
    (0..139).map(|i| rng.bytes(if i == 77 { 1500 } else { 3 * i })).collect()
}

pub fn accepted<T>(results: Vec<Result<T, Error>>) -> Vec<T> {
    results.into_iter().map(Result::unwrap).collect()
}

/// The generator plus the small point of this number.
pub fn mixed(number: usize) -> [u8; 32] {
    compress(&CURVE.add(&GENERATOR, &small_points()[number]))
}

/// Checks that `receive` refuses each kind of bad point with its reason, in whatever place, and that the results for
/// `good` stay as they are.
pub fn refuses_bad_points<T: Clone + PartialEq + std::fmt::Debug>(
    good: &[[u8; 32]],
    receive: impl Fn(&[[u8; 32]]) -> Vec<Result<T, Error>>,
) {
    let twist = (2u8..).map(|y| bytes(&y.into())).find(|y: &[u8; 32]| Point::from_bytes(y) == Err(Error::NotOnCurve));
    let bad = [
        (twist.unwrap(), Error::NotOnCurve),
        (mixed(1), Error::NotInSubgroup),
        (mixed(200), Error::NotInSubgroup),
        (compress(&small_points()[57]), Error::NotInSubgroup),
        (Point::IDENTITY.to_bytes(), Error::SmallOrder),
        (bytes(&(power_of_two(255) + 1u8)), Error::NonCanonical),
        ([0xff; 32], Error::ReservedBit),
    ];
    let (mut points, mut expected) = (good.to_vec(), receive(good));
    assert!(expected.iter().all(Result::is_ok));
    for (place, (point, refusal)) in (0..good.len()).step_by(3).zip(bad.into_iter().cycle()) {
        (points[place], expected[place]) = (point, Err(refusal));
    }
    assert_eq!(receive(&points), expected);
}
