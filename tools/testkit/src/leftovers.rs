//! Searches the stack and the registers for the secrets of a call that has returned.
use crate::arch::{GAP, PAINT, PAINTED, observe};

pub use crate::arch::plant_in_register;

/// A call must end by clearing at least this much, below all that it has used.
const CLEARED: usize = 256;
const WORD: usize = size_of::<usize>();

/// What a call has left.
pub struct Leftovers {
    /// From the lowest byte that the call has written, up to its caller's frame.
    stack: Vec<u8>,
    registers: Vec<u8>,
}

impl Leftovers {
    pub fn of<T>(call: &dyn Fn() -> T) -> Self {
        Self::new(observe(call))
    }

    fn new([mut stack, registers]: [Vec<u8>; 2]) -> Self {
        let untouched = stack.iter().take_while(|&&byte| byte == PAINT).count();
        assert!(untouched > 0, "the call takes more than {PAINTED} bytes of stack");
        Self { stack: stack.split_off(untouched), registers }
    }

    /// The bytes of stack that the call has taken.
    pub fn depth(&self) -> usize {
        self.stack.len().saturating_sub(GAP)
    }

    /// Whether the deepest thing that the call did was to clear the stack. If so, none of its frames was out of reach.
    pub fn is_cleared_to_the_bottom(&self) -> bool {
        self.stack.starts_with(&[0; CLEARED])
    }

    /// Where a machine word of `secret` lies, in either byte order.
    pub fn find(&self, secret: &[u8]) -> Option<String> {
        let position = |memory| position(memory, secret);
        let in_stack =
            position(&self.stack).map(|place| format!("{} bytes down the stack", self.depth().saturating_sub(place)));
        in_stack.or(position(&self.registers).map(|place| format!("at byte {place} of the registers")))
    }
}

/// The first place in `memory` that holds a machine word of `secret`, in either byte order.
pub fn position(memory: &[u8], secret: &[u8]) -> Option<usize> {
    let words = secret.as_chunks::<WORD>().0.iter().map(|&word| usize::from_le_bytes(word));
    let words: Vec<_> = words.flat_map(|word| [word, word.swap_bytes()]).collect();
    let word_at = |bytes: &[u8]| usize::from_le_bytes(bytes.try_into().unwrap());
    memory.windows(WORD).map(word_at).position(|word| word != 0 && words.contains(&word))
}

/// Collects the faults of many calls, so that one run shows them all.
#[derive(Default)]
pub struct Scan {
    secrets: Vec<(&'static str, Vec<u8>)>,
    faults: Vec<String>,
    /// Starts each line of the report, such as with the name of a backend.
    pub context: String,
}

impl Scan {
    /// Adds a secret that no later call may leave.
    pub fn watch(&mut self, name: &'static str, secret: impl AsRef<[u8]>) {
        self.secrets.push((name, secret.as_ref().into()));
    }

    pub fn check<T>(&mut self, text: &str, call: &dyn Fn() -> T) {
        // The first call may do more, such as look up the CPU's features.
        call();
        let left = Leftovers::of(call);
        let mut fault = |what: String| self.faults.push(format!("{}: {text} {what}", self.context));
        if !left.is_cleared_to_the_bottom() {
            fault(format!("takes {} bytes of stack, and clears less", left.depth()));
        }
        if let Some((name, place)) = self.secrets.iter().find_map(|(name, secret)| Some((name, left.find(secret)?))) {
            fault(format!("leaves a word of the {name} {place}"));
        }
    }

    #[track_caller]
    pub fn finish(self) {
        assert!(self.faults.is_empty(), "\n{}", self.faults.join("\n"));
    }
}

/// Gives each expression to [`Scan::check`].
#[macro_export]
macro_rules! scan {
    ($scan:expr; $($call:expr,)*) => {
        $($scan.check(stringify!($call), &|| $call);)*
    };
}
