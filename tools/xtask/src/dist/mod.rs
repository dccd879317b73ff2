//! Makes all that a release would upload. docs/installing.md says what users do with it.

mod archive;
mod libraries;
mod notices;
mod packages;
mod platform;
mod toolbox;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::thread;

use crate::{Result, cross, freestanding, tool, workspace};
use platform::{PLATFORMS, Platform};
use toolbox::Toolbox;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
pub struct Options {
    /// Only the parts whose names hold one of these: Rust targets, `sdist` and `npm`
    #[arg(long, value_delimiter = ',', default_value = "")]
    only: Vec<String>,
    /// Do not optimise, to try the packaging quickly
    #[arg(long)]
    draft: bool,
}

/// One run's settings and folders.
struct Release {
    tools: Toolbox,
    draft: bool,
    /// The time of the last commit, which every file gets.
    epoch: String,
    /// Cargo's folder for the release. It stays between runs.
    work: PathBuf,
    /// What is unpacked or put together on the way.
    stage: tempfile::TempDir,
    out: PathBuf,
}

type Job<'a> = Box<dyn FnOnce() -> Result + Send + 'a>;

pub fn run(options: &Options) -> Result {
    if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        return Err("a release is made on x86-64 Linux".into());
    }
    let names = || PLATFORMS.iter().map(|platform| platform.triple).chain([freestanding::TARGET, "sdist", "npm"]);
    if let Some(unknown) = options.only.iter().find(|part| !names().any(|name| name.contains(*part))) {
        return Err(format!("--only {unknown}: the parts are {}", names().collect::<Vec<_>>().join(", ")).into());
    }
    let wanted = |name: &str| options.only.iter().any(|part| name.contains(part));
    let release = &Release::new(options.draft)?;
    let mut jobs: Vec<Job> = Vec::new();
    for platform in PLATFORMS.iter().filter(|platform| wanted(platform.triple)) {
        jobs.push(Box::new(move || release.for_platform(platform)));
    }
    jobs.extend(wanted(freestanding::TARGET).then(|| Box::new(|| release.for_nodes()) as Job));
    jobs.extend(wanted("sdist").then(|| Box::new(|| packages::source(release)) as Job));
    jobs.extend(wanted("npm").then(|| Box::new(|| packages::npm(release)) as Job));
    two_at_a_time(jobs)?;

    let files = archive::files_in(&release.out)?;
    let sums = tool::output(Command::new("sha256sum").args(files).current_dir(&release.out))?;
    fs::write(release.out.join("SHA256SUMS"), sums + "\n")?;
    println!("{}", release.out.display());
    Ok(())
}

/// For most of its time, one build keeps one core busy.
fn two_at_a_time(jobs: Vec<Job>) -> Result {
    let jobs = Mutex::new(jobs.into_iter());
    let next = || jobs.lock().expect("nothing panics under the lock").next();
    let work = || std::iter::from_fn(next).try_for_each(|job| job().map_err(|error| error.to_string()));
    thread::scope(|scope| {
        let other = scope.spawn(work);
        Ok(work().and(other.join().unwrap_or(Err("a build has panicked".into())))?)
    })
}

impl Release {
    fn new(draft: bool) -> Result<Self> {
        let folder = cross::target_folder()?.join(if draft { "dist-draft" } else { "dist" });
        let (work, out) = (folder.join("work"), folder.join("files"));
        if out.exists() {
            fs::remove_dir_all(&out)?;
        }
        [&work, &out].into_iter().try_for_each(fs::create_dir_all)?;
        let epoch = tool::output(Command::new("git").args(["log", "-1", "--format=%ct"]).current_dir(workspace()))?;
        let release = Self { tools: Toolbox::provide()?, draft, epoch, stage: tempfile::tempdir_in(&work)?, work, out };
        release.write_pages()?;
        Ok(release)
    }

    /// A program that runs in the checkout, and that no setting of the caller's can give other results.
    fn command(&self, mut command: Command, part: &str) -> Command {
        for name in std::env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
            let starts = ["CARGO_PROFILE_", "CARGO_TARGET_", "CARGO_BUILD_TARGET", "CARGO_INCREMENTAL", "PYO3_"];
            if name.ends_with("RUSTFLAGS") || starts.iter().any(|start| name.starts_with(start)) {
                command.env_remove(name);
            }
        }
        if self.draft {
            command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        }
        // Each part has a folder of its own, since Cargo locks a whole one.
        command.env("CARGO_TARGET_DIR", self.work.join(part)).env("SOURCE_DATE_EPOCH", &self.epoch);
        command.env("PATH", &self.tools.path).env("TZ", "UTC").current_dir(workspace());
        command
    }

    /// The manual pages and the completions, as they lie under `share`.
    fn write_pages(&self) -> Result {
        let mut cargo = self.command(tool::cargo(), "pages");
        cargo.args(["run", "--quiet", "--locked", "--release", "--package", "fourfold-pages", "--"]);
        tool::run(cargo.arg(self.stage.path().join("share")).env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"))
    }

    fn for_platform(&self, platform: &Platform) -> Result {
        const PACKAGES: [&str; 3] = ["fourfold-cli", "fourfold-capi", "fourfold-fourqlib"];
        eprintln!("Building for {}", platform.triple);
        let mut cargo = platform.builder(self, tool::cargo())?;
        cargo.args(["build", "--quiet", "--locked", "--release", "--target", platform.triple]);
        tool::run(cargo.args(PACKAGES.map(|package| format!("--package={package}"))))?;

        let built = self.work.join(platform.triple).join(platform.triple).join("release");
        let root = self.stage.path().join(format!("fourfold-{VERSION}-{}", platform.triple));
        let mut install = Command::new(workspace().join("install-c"));
        tool::output(install.arg("--from").arg(&built).arg("--prefix").arg(&root).env_remove("DESTDIR"))?;
        let command = if platform.is_windows() { "fourfold.exe" } else { "fourfold" };
        fs::create_dir_all(root.join("bin"))?;
        fs::copy(built.join(command), root.join("bin").join(command))?;
        libraries::finish(self, platform, &root.join("lib"))?;

        let documents = root.join("share/doc/fourfold");
        copy(&[self.stage.path().join("share")], &root)?;
        copy(&["README.md", "CHANGELOG.md", "docs"].map(|name| workspace().join(name)), &documents)?;
        fs::write(documents.join(notices::FILE), notices::of(&PACKAGES, platform.triple, &platform.runtimes(self))?)?;
        if !platform.has_run {
            fs::write(root.join("NEVER-RUN.txt"), platform::NEVER_RUN)?;
        }
        let name = root.file_name().unwrap_or_default().to_string_lossy();
        let ending = if platform.is_windows() { "zip" } else { "tar.gz" };
        archive::pack(&root, &self.out.join(format!("{name}.{ending}")), &self.epoch)?;
        packages::wheel(self, platform)
    }

    fn for_nodes(&self) -> Result {
        let name = format!("fourfold-freestanding-{VERSION}-{}", freestanding::TARGET);
        let root = self.stage.path().join(&name);
        copy(&[freestanding::build(self.command(tool::cargo(), freestanding::TARGET))?], &root)?;
        copy(&["LICENSE-APACHE", "LICENSE-MIT", "docs/node.md"].map(|name| workspace().join(name)), &root)?;
        fs::write(root.join(notices::FILE), notices::of(&["fourfold-interop"], "x86_64-unknown-linux-gnu", &[])?)?;
        archive::pack(&root, &self.out.join(name + ".tar.gz"), &self.epoch)
    }
}

fn copy(sources: &[PathBuf], folder: &Path) -> Result {
    tool::run(Command::new("cp").arg("--recursive").args(sources).arg(folder))
}
