//! Products and squares in F_p², counted in the library's kernels.

use fourfold_bench::markdown::table;
use fourfold_papers::costs;

pub fn tables() -> String {
    let k = [0x0123_4567_89ab_cdef, 2, 3, 4];
    let (ted, fourq) = (costs::ted127_glv4(&k), costs::fourq(&k));
    let rows = [
        ("Ted127-glv4, variable-base", "833m + 191s", ted.variable_base),
        ("Ted127-glv4, its endomorphisms", "12m + 2s", ted.endomorphisms),
        ("Ted127-glv4, comb with w = 5, v = 4", "407m + 36s", ted.fixed_base),
        ("FourQ, variable-base", "842m + 283s", fourq.variable_base),
        ("FourQ, its endomorphisms", "-", fourq.endomorphisms),
        ("FourQ, comb with w = v = 5", "372m + 36s", fourq.fixed_base),
    ];
    let rows = rows.map(|(name, paper, ours)| vec![name.into(), paper.into(), ours.to_string()]);
    table("GLV-SAC and FourQNEON: operations in F_p², beside one inversion", 1, &["Operation", "Paper", "Ours"], &rows)
}
