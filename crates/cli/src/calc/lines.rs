//! Splitting a stream into lines of limited length.
//!
//! Lines end in LF; a CR before it is one more blank. CR alone ends lines only until an LF has been read, so that a
//! stray one inside a line adds no line of output.

use std::mem;

use fourfold_files::buffer::Buffer;
use fourfold_files::failure::Result;
use fourfold_files::input::Input;
use fourfold_files::text::{self, Stream};

/// In bytes of UTF-8, without the line end.
pub const MAX_LINE: usize = 16 << 20;

pub enum Event<'a> {
    Line(&'a [u8]),
    /// A line has passed the limit. The rest of it will be skipped.
    TooLong,
    /// The next call may have to wait, and the writer may be waiting for its answers.
    Idle,
    End,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Between,
    /// A line feed now belongs to the line that has ended.
    AfterReturn,
    Inside,
    Skipping,
}

pub struct Lines {
    stream: Stream,
    /// The text of the last read, and how much of it has been taken.
    piece: Buffer,
    taken: usize,
    line: Buffer,
    state: State,
    seen_line_feed: bool,
    reported_idle: bool,
    more: bool,
}

impl Lines {
    pub fn new(input: Input) -> Self {
        Self {
            stream: Stream::new(input),
            piece: Buffer::default(),
            taken: 0,
            line: Buffer::with_capacity(MAX_LINE + 1),
            state: State::Between,
            seen_line_feed: false,
            reported_idle: false,
            more: true,
        }
    }

    pub fn next(&mut self) -> Result<Event<'_>> {
        loop {
            if self.taken < self.piece.len() {
                match self.take() {
                    Taken::Line => break,
                    Taken::TooMuch => return Ok(Event::TooLong),
                    Taken::Part => {}
                }
            } else if !self.more {
                // The last line needs no line end, but a byte-order mark alone is no line.
                text::tidy(&mut self.line);
                if mem::replace(&mut self.state, State::Between) == State::Inside && !self.line.is_empty() {
                    break;
                }
                return Ok(Event::End);
            } else if !mem::take(&mut self.reported_idle) && !self.stream.is_ready() {
                self.reported_idle = true;
                return Ok(Event::Idle);
            } else {
                self.piece.clear();
                self.taken = 0;
                self.more = self.stream.read(&mut self.piece)?;
                self.seen_line_feed = self.seen_line_feed || self.piece.contains(&b'\n');
            }
        }
        text::tidy(&mut self.line);
        Ok(Event::Line(&self.line))
    }

    /// Takes text from the piece, up to and with the next line end.
    fn take(&mut self) -> Taken {
        let rest = &self.piece[self.taken..];
        if self.state == State::AfterReturn && rest[0] == b'\n' {
            (self.taken, self.state) = (self.taken + 1, State::Between);
            return Taken::Part;
        }
        if matches!(self.state, State::Between | State::AfterReturn) {
            self.line.clear();
            self.state = State::Inside;
        }
        let end = memchr::memchr(if self.seen_line_feed { b'\n' } else { b'\r' }, rest);
        let (part, after) = rest.split_at(end.unwrap_or(rest.len()));
        self.taken += part.len();
        if self.state == State::Inside {
            let ends_in_return = part.last().or(self.line.last()) == Some(&b'\r');
            if self.line.len() + part.len() > MAX_LINE + usize::from(ends_in_return) {
                self.state = State::Skipping;
                return Taken::TooMuch;
            }
            self.line.push(part);
        }
        let Some(&end) = after.first() else { return Taken::Part };
        self.taken += 1;
        match mem::replace(&mut self.state, if end == b'\r' { State::AfterReturn } else { State::Between }) {
            State::Inside => Taken::Line,
            _ => Taken::Part,
        }
    }
}

enum Taken {
    Line,
    TooMuch,
    Part,
}
