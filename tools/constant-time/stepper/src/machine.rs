//! One step of the program: the checks, the shadows of its results, and then the instruction itself.
use iced_x86::{FlowControl, Mnemonic, OpKind, Register, RflagsBits};

use crate::cpu::{self, RCX, RDI, RSI, RSP, Registers};
use crate::decode::{Decoded, Operand};
use crate::lanes::{ZEROS, is_zero, of_word, ones, word};
use crate::operands::Side;
use crate::rearrange::Inputs;
use crate::system::Reports;
use crate::taint::{self, Spread};
use crate::{avx512, shadow};

pub struct Machine {
    pub values: &'static mut Registers,
    /// Its flags are those of [`RflagsBits`].
    pub shadows: Registers,
    pub memory: shadow::Memory,
    pub reports: Reports,
}

/// Valgrind's requests end in `rol rdi, 51` and `xchg rbx, rbx`. The compiler may put the second alone after `cpuid`.
fn is_request(step: &Decoded) -> bool {
    step.targets == [Operand::Register(Register::RBX); 2]
        && cpu::memory(step.instruction.ip() - 4, 4) == b"\x48\xc1\xc7\x33"
}

impl Machine {
    pub fn new(values: &'static mut Registers) -> Self {
        Self { values, shadows: Registers::ZERO, memory: shadow::Memory::new(), reports: Reports::default() }
    }

    /// Gives the address of the next instruction.
    pub fn step(&mut self, step: &Decoded) -> u64 {
        let instruction = &step.instruction;
        for access in &step.accesses {
            let parts = [access.base(), access.index()];
            if parts.iter().any(|&part| {
                self.shadows.word(part) != 0 || part.is_vector_register() && !is_zero(&self.shadows.get(part))
            }) {
                self.reports.add("address", instruction);
            }
            let lanes = ones((step.size / step.width).clamp(1, 64));
            if self.shadows.word(instruction.op_mask()) & lanes != 0 {
                self.reports.add("masked-access", instruction);
            }
        }
        match instruction.mnemonic() {
            Mnemonic::Syscall | Mnemonic::Cpuid | Mnemonic::Xgetbv => self.system(step),
            Mnemonic::Xchg if is_request(step) => self.request(),
            _ if instruction.flow_control() != FlowControl::Next => return self.jump(step),
            Mnemonic::Push | Mnemonic::Pop | Mnemonic::Leave => self.stack(step),
            Mnemonic::Vzeroupper | Mnemonic::Vzeroall => {
                let kept = if instruction.mnemonic() == Mnemonic::Vzeroall { 0 } else { 16 };
                self.values.vectors[..16]
                    .iter_mut()
                    .chain(&mut self.shadows.vectors[..16])
                    .for_each(|bytes| bytes[kept..].fill(0))
            }
            _ if instruction.is_string_instruction() => self.string(step),
            _ => self.compute(step),
        }
        instruction.next_ip()
    }

    fn jump(&mut self, step: &Decoded) -> u64 {
        let instruction = &step.instruction;
        let (target, is_secret) = match instruction.flow_control() {
            FlowControl::Return => (self.pop(), false),
            FlowControl::ConditionalBranch => {
                let is_taken = self.values.holds(instruction.condition_code());
                let target = if is_taken { instruction.near_branch_target() } else { instruction.next_ip() };
                (target, self.shadows.flags as u32 & instruction.rflags_read() != 0)
            }
            FlowControl::UnconditionalBranch | FlowControl::Call => (instruction.near_branch_target(), false),
            FlowControl::IndirectBranch | FlowControl::IndirectCall => {
                let [target, shadow] =
                    [Side::Value, Side::Shadow].map(|side| word(&self.read(side, step, step.sources[0])));
                (target, shadow != 0)
            }
            _ => self.reports.stop("it cannot go on after", step),
        };
        if is_secret {
            self.reports.add("branch", instruction);
        }
        if instruction.mnemonic() == Mnemonic::Call {
            self.values.general[RSP] -= 8;
            self.store(Side::Value, self.values.general[RSP], &instruction.next_ip().to_le_bytes());
            self.store(Side::Shadow, self.values.general[RSP], &[0; 8]);
        }
        target
    }

    fn stack(&mut self, step: &Decoded) {
        let (slot, mut shadow) = (self.address(step.accesses.last().expect("it uses the stack"), 0), ZEROS);
        if step.instruction.mnemonic() == Mnemonic::Push {
            shadow = self.read(Side::Shadow, step, step.sources[0]);
            self.store(Side::Shadow, slot, &shadow[..8]);
        } else {
            self.load(Side::Shadow, slot, &mut shadow[..8]);
            self.write(Side::Shadow, step, step.targets[0], shadow);
        }
        self.run(step)
    }

    /// `movs` and `stos`, upwards.
    fn string(&mut self, step: &Decoded) {
        let (instruction, width) = (&step.instruction, step.instruction.memory_size().size());
        if instruction.has_rep_prefix() && self.shadows.general[RCX] != 0 {
            self.reports.add("branch", instruction);
        }
        let mut shadow = of_word(self.shadows.general[cpu::RAX]);
        for offset in
            (0..if instruction.has_rep_prefix() { self.values.general[RCX] } else { 1 }).map(|i| i * width as u64)
        {
            match instruction.op1_kind() {
                _ if instruction.op0_kind() != OpKind::MemoryESRDI || step.name.starts_with("cmps") => {
                    self.reports.stop("no rule for", step)
                }
                OpKind::MemorySegRSI => {
                    self.load(Side::Shadow, self.values.general[RSI] + offset, &mut shadow[..width])
                }
                _ => (),
            }
            self.store(Side::Shadow, self.values.general[RDI] + offset, &shadow[..width]);
        }
        self.run(step)
    }

    fn compute(&mut self, step: &Decoded) {
        let (instruction, count) = (&step.instruction, step.sources.len());
        let (mut values, mut shadows, mut sizes) = ([ZEROS; 4], [ZEROS; 4], [0; 4]);
        let mut others = step.hidden_sources.iter().fold(0, |bits, &register| bits | self.shadows.word(register));
        if self.shadows.flags as u32 & instruction.rflags_read() != 0
            || step
                .hidden_sources
                .iter()
                .any(|&register| register.is_vector_register() && !is_zero(&self.shadows.get(register)))
        {
            others = u64::MAX;
        }
        let mut is_secret = others != 0;
        for (i, &source) in step.sources.iter().enumerate() {
            shadows[i] = self.read(Side::Shadow, step, source);
            is_secret |= !is_zero(&shadows[i]);
        }
        let needs_values = step.rearrangement.is_some() || matches!(step.spread, Spread::Bitwise(_) | Spread::Ternary);
        if step.copy.is_none() || is_secret && needs_values {
            for (i, &source) in step.sources.iter().enumerate() {
                (values[i], sizes[i]) = (self.read(Side::Value, step, source), step.size_of(source));
            }
        }
        let inputs = Inputs { values: &values[..count], sizes: &sizes[..count], size: step.result_size() };
        if is_secret && step.takes_variable_time {
            self.reports.add("division", instruction);
        }

        let shadow = match step.rearrangement {
            _ if !is_secret => ZEROS,
            _ if step.name.starts_with("cmov") && self.shadows.flags as u32 & instruction.rflags_read() == 0 => {
                shadows[usize::from(self.values.holds(instruction.condition_code()))]
            }
            Some(rearrangement) => taint::rearranged(rearrangement, &inputs, &mut shadows[..count]),
            None => taint::of_result(step.spread, &inputs, &shadows[..count], others),
        };
        // A flag may depend on bits that a shift has dropped.
        let secret_flags = if step.rearrangement.is_some() { is_secret } else { !is_zero(&shadow) };
        let computed = instruction.rflags_written() | instruction.rflags_undefined();
        // A shift by a register may be by zero, which leaves the flags.
        let may_keep = step.rearrangement.is_some() && step.sources.get(1) == Some(&Operand::Register(Register::CL));
        let replaced = if may_keep && self.values.word(Register::CL).is_multiple_of(32) {
            0
        } else {
            instruction.rflags_modified()
        };
        self.shadows.flags = self.shadows.flags & !u64::from(replaced)
            | u64::from(if secret_flags { computed & !RflagsBits::DF } else { 0 });
        step.targets.iter().for_each(|&target| self.write(Side::Shadow, step, target, shadow));

        if step.copy.is_some() { self.run(step) } else { self.emulate(step, &inputs) }
    }

    fn emulate(&mut self, step: &Decoded, inputs: &Inputs) {
        if step.instruction.mnemonic() == Mnemonic::Kortestw {
            let union = (word(&inputs.values[0]) | word(&inputs.values[1])) as u16;
            self.values.flags = self.values.flags & !0x8d5 | u64::from(union == 0) << 6 | u64::from(union == u16::MAX);
            return;
        }
        let result =
            step.rearrangement.map(|found| (found.apply)(inputs)).or_else(|| avx512::result(&step.name, inputs));
        let result = result.unwrap_or_else(|| self.reports.stop("it cannot emulate", step));
        self.write(Side::Value, step, step.targets[0], result);
        if step.instruction.is_vsib() {
            self.values.set(step.instruction.op_mask(), &ZEROS, false);
        }
    }

    /// On the CPU.
    pub fn run(&mut self, step: &Decoded) {
        let (copy, base) = step.copy.expect("the CPU can run it");
        let base = base.map(|register| (register.number(), self.values.general[register.number()]));
        if let Some((number, _)) = base {
            self.values.general[number] = step.instruction.ip_rel_memory_address();
        }
        copy.run(self.values);
        if let Some((number, value)) = base {
            self.values.general[number] = value;
        }
        if step.instruction.encoding() == iced_x86::EncodingKind::VEX
            && let Some(&Operand::Register(register)) = step.targets.first()
            && register.is_vector_register()
        {
            self.values.vectors[register.number()][32..].fill(0);
        }
    }
}
