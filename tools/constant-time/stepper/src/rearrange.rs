//! The instructions that only move bits about. Done to the shadows, they give the shadow of the result, exactly.
//!
//! That keeps a pointer public when it shares a vector with secrets. The same functions give AVX-512's results.
use crate::cpu::Bytes;
use crate::lanes::{ZEROS, build, lane, ones, signed};

/// The sources, in their order, with their sizes in bytes.
pub struct Inputs<'a> {
    pub values: &'a [Bytes],
    pub sizes: &'a [usize],
    /// The size of the result.
    pub size: usize,
}

#[derive(Clone, Copy)]
pub struct Rearrangement {
    pub apply: fn(&Inputs) -> Bytes,
    /// Which source says where the bits go.
    pub control: Control,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    None,
    First,
    Second,
    Last,
}

impl Inputs<'_> {
    fn immediate(&self) -> usize {
        self.values[self.values.len() - 1][0].into()
    }

    /// Lane `i` of the result is lane `from(i).1` of source `from(i).0`.
    fn pick(&self, width: usize, from: impl Fn(usize) -> (usize, usize)) -> Bytes {
        let mut out = ZEROS;
        for (i, out) in out[..self.size].chunks_mut(width).enumerate() {
            let (source, lane) = from(i);
            out.copy_from_slice(&self.values[source][width * lane..][..width]);
        }
        out
    }

    /// From the lanes of the `tables`, one after the other, by those of source `indices`.
    fn permute(&self, width: usize, indices: usize, tables: &[usize]) -> Bytes {
        let count = self.size / width;
        self.pick(width, |i| {
            let index = lane(&self.values[indices], width, i) as usize % (count * tables.len());
            (tables[index / count], index % count)
        })
    }

    /// Within each 16 bytes, the lower or the upper lanes of two sources in turn.
    fn unpack(&self, width: usize, half: usize) -> Bytes {
        let count = 16 / width;
        self.pick(width, |i| (i % 2, i / count * count + half * count / 2 + i % count / 2))
    }

    /// Within each four lanes, by two bits of the immediate each. The upper two come from source `upper`.
    fn shuffle_fours(&self, width: usize, upper: usize) -> Bytes {
        self.pick(width, |i| (i % 4 / 2 * upper, i / 4 * 4 + (self.immediate() >> (2 * (i % 4)) & 3)))
    }

    fn insert(&self, width: usize) -> Bytes {
        self.pick(width, |i| if i == self.immediate() % (self.size / width) { (1, 0) } else { (0, i) })
    }

    fn extract(&self, width: usize) -> Bytes {
        let mut out = ZEROS;
        out[..width].copy_from_slice(&self.values[0][self.immediate() * width % self.sizes[0]..][..width]);
        out
    }

    fn broadcast(&self, width: usize) -> Bytes {
        self.pick(width, |_| (0, 0))
    }

    fn extend(&self, from: usize, to: usize, is_signed: bool) -> Bytes {
        let lane = |i| lane(&self.values[0], from, i);
        build(self.size, to, |i| if is_signed { signed(lane(i), from) as u64 } else { lane(i) })
    }

    /// Each lane by one count, or by a count of its own.
    fn shift(&self, width: usize, own_counts: bool, shift: fn(u64, u32, usize) -> u64) -> Bytes {
        let count = |i| lane(&self.values[1], if own_counts { width } else { 8 }, if own_counts { i } else { 0 });
        build(self.size, width, |i| shift(lane(&self.values[0], width, i), count(i).min(64) as u32, width))
    }

    /// A general register, whose count is taken modulo its bits.
    fn shift_word(&self, shift: fn(u64, u32, usize) -> u64) -> Bytes {
        let (width, count) = (self.sizes[0], u32::from(self.values[1][0]));
        build(width, width, |_| shift(lane(&self.values[0], width, 0), count % if width == 8 { 64 } else { 32 }, width))
    }

    /// The low part of the last source over the first, if there are two.
    fn merge_low(&self, width: usize) -> Bytes {
        let (last, mut out) = (self.values.len() - 1, ZEROS);
        if last > 0 {
            out = self.values[0];
        }
        out[..width].copy_from_slice(&self.values[last][..width]);
        out
    }
}

fn left(lane: u64, count: u32, _: usize) -> u64 {
    lane.unbounded_shl(count)
}

fn right(lane: u64, count: u32, _: usize) -> u64 {
    lane.unbounded_shr(count)
}

fn signed_right(lane: u64, count: u32, width: usize) -> u64 {
    (signed(lane, width) >> count.min(63)) as u64
}

fn rotate_left(lane: u64, count: u32, width: usize) -> u64 {
    let (bits, count) = (8 * width as u32, count % (8 * width as u32));
    (lane << count | lane.unbounded_shr(bits - count)) & ones(bits as usize)
}

fn rotate_right(lane: u64, count: u32, width: usize) -> u64 {
    rotate_left(lane, 64 - count, width)
}

pub fn find(name: &str) -> Option<Rearrangement> {
    use Control::{First, Last, Second};
    let (control, apply): (_, fn(&Inputs) -> Bytes) = match name {
        "mov" | "movzx" | "movaps" | "movapd" | "movups" | "movupd" | "movdqa" | "movdqu" | "movdqa32" | "movdqa64"
        | "movdqu8" | "movdqu32" | "movdqu64" | "movntdq" | "kmovq" => (Control::None, |x| x.values[0]),
        // What sets these apart from a move is in `operands`.
        "pgatherdq" | "pgatherqq" | "pscatterdq" | "pscatterqq" | "pexpandq" => (Control::None, |x| x.values[0]),
        "pblendmq" => (Control::None, |x| x.values[1]),
        "kmovb" => (Control::None, |x| x.merge_low(1)),
        "kmovw" => (Control::None, |x| x.merge_low(2)),
        "kmovd" | "movd" | "movss" => (Control::None, |x| x.merge_low(4)),
        "movq" | "movsd" => (Control::None, |x| x.merge_low(8)),
        "movsx" | "movsxd" => (Control::None, |x| x.extend(x.sizes[0], x.size, true)),
        "pmovsxbd" => (Control::None, |x| x.extend(1, 4, true)),
        "pmovsxbq" => (Control::None, |x| x.extend(1, 8, true)),
        "pmovsxwq" => (Control::None, |x| x.extend(2, 8, true)),
        "pmovsxdq" => (Control::None, |x| x.extend(4, 8, true)),
        "pmovzxbq" => (Control::None, |x| x.extend(1, 8, false)),
        "pmovzxwq" => (Control::None, |x| x.extend(2, 8, false)),
        "pmovzxdq" => (Control::None, |x| x.extend(4, 8, false)),
        "pmovdb" => (Control::None, |x| build(x.sizes[0] / 4, 1, |i| lane(&x.values[0], 4, i))),
        "pmovqd" => (Control::None, |x| build(x.sizes[0] / 2, 4, |i| lane(&x.values[0], 8, i))),
        "bswap" => (Control::None, |x| x.pick(1, |i| (0, x.size - 1 - i))),

        "movddup" => (Control::None, |x| x.pick(8, |i| (0, i & !1))),
        "pbroadcastb" => (Control::None, |x| x.broadcast(1)),
        "pbroadcastd" | "broadcastss" => (Control::None, |x| x.broadcast(4)),
        "pbroadcastq" | "broadcastsd" => (Control::None, |x| x.broadcast(8)),
        "broadcastf128" | "broadcasti128" | "broadcastf32x4" | "broadcasti32x4" => (Control::None, |x| x.broadcast(16)),
        "broadcastf64x4" | "broadcasti64x4" => (Control::None, |x| x.broadcast(32)),
        "punpcklqdq" | "unpcklpd" | "movlhps" => (Control::None, |x| x.unpack(8, 0)),
        "punpckhqdq" | "unpckhpd" => (Control::None, |x| x.unpack(8, 1)),
        "punpckldq" | "unpcklps" => (Control::None, |x| x.unpack(4, 0)),
        "punpckhdq" | "unpckhps" => (Control::None, |x| x.unpack(4, 1)),

        "pinsrb" => (Last, |x| x.insert(1)),
        "pinsrw" => (Last, |x| x.insert(2)),
        "pinsrd" => (Last, |x| x.insert(4)),
        "pinsrq" => (Last, |x| x.insert(8)),
        "insertf128" | "inserti128" | "insertf32x4" | "inserti32x4" => (Last, |x| x.insert(16)),
        "insertf64x4" | "inserti64x4" => (Last, |x| x.insert(32)),
        "pextrd" | "extractps" => (Last, |x| x.extract(4)),
        "pextrq" => (Last, |x| x.extract(8)),
        "extractf128" | "extracti128" | "extractf32x4" | "extracti32x4" => (Last, |x| x.extract(16)),
        "extractf64x4" | "extracti64x4" => (Last, |x| x.extract(32)),

        "pblendd" | "blendps" => (Last, |x| x.pick(4, |i| (x.immediate() >> i & 1, i))),
        "blendpd" => (Last, |x| x.pick(8, |i| (x.immediate() >> i & 1, i))),
        "pshufd" => (Last, |x| x.shuffle_fours(4, 0)),
        "shufps" => (Last, |x| x.shuffle_fours(4, 1)),
        "shufpd" => (Last, |x| x.pick(8, |i| (i % 2, (i & !1) + (x.immediate() >> i & 1)))),
        "shuff64x2" | "shufi64x2" => {
            (Last, |x| if x.size == 64 { x.shuffle_fours(16, 1) } else { x.pick(16, |i| (i, x.immediate() >> i & 1)) })
        }
        "perm2f128" | "perm2i128" => (Last, |x| {
            let mut out = x.pick(16, |i| (x.immediate() >> (4 * i + 1) & 1, x.immediate() >> (4 * i) & 1));
            (0..2).filter(|i| x.immediate() >> (4 * i + 3) & 1 == 1).for_each(|i| out[16 * i..][..16].fill(0));
            out
        }),
        "alignq" => (Last, |x| {
            let count = x.size / 8;
            x.pick(8, |i| (1 - (i + x.immediate() % count) / count, (i + x.immediate()) % count))
        }),
        "pshufb" => (Second, |x| {
            build(x.size, 1, |i| {
                if x.values[1][i] < 128 { x.values[0][i & !15 | usize::from(x.values[1][i] & 15)].into() } else { 0 }
            })
        }),
        // `decode` gives these names to the forms with an immediate.
        "permq by immediate" | "permpd by immediate" => (Last, |x| x.shuffle_fours(8, 0)),
        "permilps by immediate" => (Last, |x| x.shuffle_fours(4, 0)),
        "permilpd by immediate" => (Last, |x| x.pick(8, |i| (0, (i & !1) + (x.immediate() >> i & 1)))),
        "permb" => (First, |x| x.permute(1, 0, &[1])),
        "permd" | "permps" => (First, |x| x.permute(4, 0, &[1])),
        "permq" | "permpd" => (First, |x| x.permute(8, 0, &[1])),
        "permi2d" | "permi2ps" => (First, |x| x.permute(4, 0, &[1, 2])),
        "permi2q" | "permi2pd" => (First, |x| x.permute(8, 0, &[1, 2])),
        "permt2b" => (Second, |x| x.permute(1, 1, &[0, 2])),
        "permt2d" => (Second, |x| x.permute(4, 1, &[0, 2])),
        "permt2q" | "permt2pd" => (Second, |x| x.permute(8, 1, &[0, 2])),

        "pslld" => (Second, |x| x.shift(4, false, left)),
        "psrld" => (Second, |x| x.shift(4, false, right)),
        "psllq" => (Second, |x| x.shift(8, false, left)),
        "psrlq" => (Second, |x| x.shift(8, false, right)),
        "psraq" => (Second, |x| x.shift(8, false, signed_right)),
        "psllvq" => (Second, |x| x.shift(8, true, left)),
        "psrlvq" => (Second, |x| x.shift(8, true, right)),
        "prolq" => (Second, |x| build(x.size, 8, |i| lane(&x.values[0], 8, i).rotate_left(x.immediate() as u32))),
        "prorq" => (Second, |x| build(x.size, 8, |i| lane(&x.values[0], 8, i).rotate_right(x.immediate() as u32))),
        "kshiftrw" => (Second, |x| build(2, 2, |_| right(lane(&x.values[0], 2, 0), x.immediate() as u32, 2))),
        "kshiftlw" => (Second, |x| build(2, 2, |_| left(lane(&x.values[0], 2, 0), x.immediate() as u32, 2))),
        "shl" | "shlx" => (Second, |x| x.shift_word(left)),
        "shr" | "shrx" => (Second, |x| x.shift_word(right)),
        "sar" | "sarx" => (Second, |x| x.shift_word(signed_right)),
        "rol" => (Second, |x| x.shift_word(rotate_left)),
        "ror" | "rorx" => (Second, |x| x.shift_word(rotate_right)),
        _ => return None,
    };
    Some(Rearrangement { apply, control })
}
