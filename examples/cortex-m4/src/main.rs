//! Runs the protocols on a Cortex-M4, and fails on a wrong answer, on too much stack or flash, or on stack left uncleared.
#![no_std]
#![no_main]

mod protocols;
mod usage;

use semihosting::{println, process};

const STACK_LIMIT: usize = 8 * 1024;
const FLASH_LIMIT: usize = 64 * 1024;

#[cortex_m_rt::entry]
fn main() -> ! {
    protocols::sign();
    let signing = usage::stack();
    succeed(protocols::exchange_keys());
    let exchange = usage::stack();
    succeed(protocols::verify());
    let verification = usage::stack();
    println!("key exchange, signing and verification give the known answers");

    let (stack, flash) = (signing.peak.max(exchange.peak).max(verification.peak), usage::flash());
    println!("stack: {stack} of {STACK_LIMIT} bytes");
    println!("flash: {flash} of {FLASH_LIMIT} bytes");
    assert!(stack <= STACK_LIMIT, "too much stack");
    assert!(flash <= FLASH_LIMIT, "too much flash");
    assert!(signing.is_cleared && exchange.is_cleared, "a call on a secret went deeper than it cleared");
    process::exit(0)
}

fn succeed(result: Result<(), fourfold::Error>) {
    if let Err(error) = result {
        panic!("{error}");
    }
}

#[cortex_m_rt::exception]
unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
    panic!("hard fault")
}
