//! Writes the command's manual pages and shell completions into a folder, as they lie under `/usr/share`.

use std::path::PathBuf;
use std::{env, fs, io};

use clap::CommandFactory;
use clap_complete::Shell;
use fourfold_cli::args::Command;

const COMPLETIONS: [(Shell, &str, &str); 4] = [
    (Shell::Bash, "bash-completion/completions", "fourfold"),
    (Shell::Zsh, "zsh/site-functions", "_fourfold"),
    (Shell::Fish, "fish/vendor_completions.d", "fourfold.fish"),
    (Shell::PowerShell, "powershell", "fourfold.ps1"),
];

fn main() -> io::Result<()> {
    let share = PathBuf::from(env::args_os().nth(1).ok_or_else(|| io::Error::other("usage: fourfold-pages FOLDER"))?);
    let folder = |name| fs::create_dir_all(share.join(name)).map(|()| share.join(name));
    for (shell, place, file) in COMPLETIONS {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Command::command(), "fourfold", &mut script);
        fs::write(folder(place)?.join(file), script)?;
    }
    clap_mangen::generate_to(Command::command(), folder("man/man1")?)
}
