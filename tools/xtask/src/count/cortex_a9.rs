//! Stand-ins for the instructions that llvm-mca's Cortex-A9 cannot model.

const NAMES: [&str; 16] =
    ["r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "sb", "sl", "fp", "ip", "sp", "lr", "pc"];

/// Instructions for the same unit and with the same dependencies, if `instruction` needs them.
pub fn stand_ins(instruction: &str) -> Option<Vec<String>> {
    let single = match instruction.split_once(' ')? {
        ("vswp", operands) => format!("vtrn.32 {}", operands.trim()),
        ("vceq.i32", operands) => match operands.trim().strip_suffix(", #0") {
            Some(operands) => format!("vneg.s32 {operands}"),
            None => format!("vsub.i32 {}", operands.trim()),
        },
        ("mrs", operands) => format!("adc {0}, {0}, #0", operands.trim().split_once(", ")?.0),
        ("msr", operands) => format!("cmp {}, #0", operands.split_once(", ")?.1),
        _ => return split(instruction),
    };
    Some(vec![single])
}

/// Transfers of one or two words that have the dependencies of `instruction`, if it moves a list of registers.
///
/// The model does not look at addresses, so all offsets are zero. A load of the program counter is a branch, and goes.
fn split(instruction: &str) -> Option<Vec<String>> {
    let (mnemonic, operands) = instruction.split_once(' ')?;
    let (base, list) = operands.split_once('{')?;
    let (prefix, stem) = mnemonic.strip_prefix('v').map_or(("", mnemonic), |stem| ("v", stem));
    let starts = |stems: [&str; 2]| stems.iter().any(|start| stem.starts_with(start));
    let single = [(["ldm", "pop"], "ldr"), (["stm", "push"], "str")].into_iter().find(|&(stems, _)| starts(stems))?.1;
    let base = Some(base.trim_matches([' ', ','])).filter(|base| !base.is_empty()).unwrap_or("sp!");
    let (moves, base) = (base.ends_with('!'), base.trim_end_matches('!'));

    let registers: Vec<_> = list.trim_end_matches('}').split(", ").filter(|&name| name != "pc").collect();
    let neighbours = |a: &&str, b: &&str| NAMES[..12].chunks(2).any(|pair| pair == [*a, *b]);
    let mut groups: Vec<_> = registers.chunk_by(neighbours).collect();
    groups.sort_by_key(|group| group.contains(&base));
    let transfer = |group: &[&str]| {
        format!("{prefix}{single}{} {}, [{base}]", if group.len() == 2 { "d" } else { "" }, group.join(", "))
    };
    Some(groups.into_iter().map(transfer).chain(moves.then(|| format!("add {base}, {base}, #8"))).collect())
}

#[test]
fn stand_ins_keep_the_registers() {
    let cases = [
        ("ldm      r1, {r0, r1, r2, r3, r5}", "ldrd r2, r3, [r1]; ldr r5, [r1]; ldrd r0, r1, [r1]"),
        ("stmib    r0!, {sb, sl, fp, ip}", "str sb, [r0]; strd sl, fp, [r0]; str ip, [r0]; add r0, r0, #8"),
        ("pop.w    {r4, pc}", "ldr r4, [sp]; add sp, sp, #8"),
        ("vpush    {d8, d9}", "vstr d8, [sp]; vstr d9, [sp]; add sp, sp, #8"),
        ("mrs      sb, apsr", "adc sb, sb, #0"),
        ("msr      apsr_nzcvq, sb", "cmp sb, #0"),
        ("vswp     d17, d20", "vtrn.32 d17, d20"),
        ("vceq.i32 q14, q15, #0", "vneg.s32 q14, q15"),
    ];
    for (instruction, expected) in cases {
        assert_eq!(stand_ins(instruction).unwrap().join("; "), expected);
    }
    assert_eq!(["vld1.32  {d0, d1}, [r1]", "ldr      r0, [r1]", "nop"].map(stand_ins), [None, None, None]);
}
