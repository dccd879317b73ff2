//! The `info` command.

use clap::ValueEnum;
use fourfold::Backend;
use fourfold_files::failure::Result;
use serde_json::json;

use crate::curve::Curve;
use crate::output;
use crate::spelling::{name, names};

/// The backends that this CPU runs, slowest first.
pub fn backends() -> Vec<&'static str> {
    Backend::available().map(|backend| backend.name()).collect()
}

pub fn run(as_json: bool) -> Result<()> {
    let (version, backend) = (env!("CARGO_PKG_VERSION"), Backend::active().name());
    let backends = backends();
    if as_json {
        let curves = names::<Curve>();
        return output::line(json!({ "version": version, "backend": backend, "backends": backends, "curves": curves }));
    }
    let list = |for_study| {
        let curves = Curve::value_variants().iter().filter(|curve| curve.is_for_study() == for_study);
        curves.map(name).collect::<Vec<_>>().join(", ")
    };
    output::line(format_args!("version   {version}\nbackend   {backend}\nbackends  {}", backends.join(", ")))?;
    output::line(format_args!("curves    {}\nfor study {}", list(false), list(true)))
}
