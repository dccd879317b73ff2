//! Prints the figures of the four papers beside ours: first those of this machine, then those of emulated ARMv7.

use clap::Parser;

use crate::cross::Target;
use crate::{Result, count, tool, workspace};

/// For each paper's figures on ARMv7, a title and the arguments of `cargo xtask count armv7`.
const COUNTS: &[(&str, &str)] = &[
    ("FourQNEON, Table 1", "--subject fourq"),
    ("FourQNEON, Table 2", "--compare curves"),
    ("GLV-SAC, section 6: interleaving ARM and NEON", "--compare interleaving"),
    (
        "Curve41417, sections 4 and 5: levels of Karatsuba, and the field",
        "--subject karatsuba-neon,karatsuba,curve41417-field --rounds 2 --whole",
    ),
    (
        "Curve41417, section 1.4: the paper's code takes 1,648,409 and 1,775,804 cycles on two Cortex-A8 devices",
        "--subject curve41417-zrtp,curve41417-montgomery,curve41417 --backend portable,neon --rounds 2",
    ),
    ("Curve41417, section 1.4: modelled cycles", "--subject curve41417-zrtp --backend neon --rounds 1 --whole"),
];

#[derive(clap::Args)]
pub struct Options {
    /// Only the figures of this machine, or only those of ARMv7
    #[arg(long, value_parser = ["native", "arm"])]
    only: Option<String>,
    /// Another curve for FourQNEON's Table 2, as for `cargo xtask count`
    #[arg(long, value_name = "NAME=PATH", value_parser = count::Peer::parse)]
    peer: Vec<count::Peer>,
}

pub fn run(options: &Options) -> Result {
    let wanted = |part: &str| options.only.as_ref().is_none_or(|only| only == part);
    if wanted("native") {
        let benchmark = "run --release --package fourfold-papers";
        tool::run(tool::cargo().args(benchmark.split(' ')).current_dir(workspace()))?;
    }
    if !wanted("arm") {
        return Ok(());
    }
    let linux = Target::parse("armv7")?.linux.ok_or("only Linux programs can be traced")?;
    let tools = [(linux.qemu, "qemu-user"), ("llvm-mca", "llvm"), (&linux.tool("gcc"), &linux.packages())];
    let missing: Vec<_> = tools.iter().filter_map(|(program, from)| tool::require(program, from).err()).collect();
    if !missing.is_empty() {
        println!("Skipped, for lack of tools: every figure for ARMv7.\n");
        missing.iter().for_each(|advice| println!("- {advice}"));
        return if options.only.is_some() { Err("no figure could be measured".into()) } else { Ok(()) };
    }
    for (title, arguments) in COUNTS {
        println!("## {title}\n");
        let mut count = count::Options::try_parse_from(["count", "armv7"].into_iter().chain(arguments.split(' ')))?;
        count.peer = options.peer.clone();
        count::run(&count)?;
    }
    Ok(())
}
