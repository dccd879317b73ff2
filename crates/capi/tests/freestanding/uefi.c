// A program for UEFI under qemu. It writes to the serial port, and ends the emulator with status 1 if all is well.
#include "checks.h"

static void put(uint16_t port, uint8_t byte) { __asm__ volatile("outb %0, %1" : : "a"(byte), "Nd"(port)); }

void say(const char *text) {
    while (*text) put(0x3f8, (uint8_t)*text++);
    put(0x3f8, '\n');
}

static __attribute__((noreturn)) void leave(uint8_t half_of_status) {
    for (;;) put(0xf4, half_of_status);
}

void fail(const char *text) { say(text), leave(1); }

// Firmware leaves AVX off, so a node switches it on if the CPU has it.
static void switch_avx_on(void) {
    uint32_t a = 1, b, c = 0, d;
    uint64_t cr4;
    __asm__("cpuid" : "+a"(a), "=b"(b), "+c"(c), "=d"(d));
    if (!(c >> 28 & 1)) return;
    __asm__ volatile("mov %%cr4, %0; bts $18, %0; mov %0, %%cr4" : "=&r"(cr4));
    __asm__ volatile("xsetbv" : : "a"(7), "c"(0), "d"(0));
}

void efi_main(void) {
    if (SWITCHES_AVX_ON) switch_avx_on();
    say(""), say_backend();
    check_answers(), check_a_tick(0);
    say("signed a vote, and verified a batch"), leave(0);
}
