//! The progress bar.

use std::io::{self, IsTerminal};

use fourfold_files::failure::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A bar on standard error if that is a terminal. It clears itself when dropped. Without a `total` it counts bytes.
pub fn bar(activity: &'static str, total: Option<u64>) -> ProgressBar {
    // The default target would also hide the bar where TERM is not set.
    if !io::stderr().is_terminal() || std::env::var_os("TERM").is_some_and(|name| name == "dumb") {
        return ProgressBar::hidden();
    }
    let target = ProgressDrawTarget::term_like_with_hz(Box::new(console::Term::buffered_stderr()), 10);
    let template = match total {
        Some(_) => "{msg} [{wide_bar}] {percent:>3}%, {eta} left",
        None => "{msg}: {bytes} read in {elapsed}",
    };
    let style = ProgressStyle::with_template(template).expect("a valid template").progress_chars("=> ");
    let bar = ProgressBar::with_draw_target(total, target).with_style(style).with_message(activity);
    bar.tick();
    bar
}

/// A bar for a step that tells how many values are done, and how many there are.
pub fn watch(activity: &'static str) -> impl FnMut(u64, u64) -> Result<()> {
    let mut shown = None;
    move |done, total| {
        shown.get_or_insert_with(|| bar(activity, Some(total))).set_position(done);
        Ok(())
    }
}
