// Steps through calls on x86-64, and unwinds the stack at each new instruction, as a debugger or a profiler would. Each
// time, the caller's frame must be found, with the registers that it keeps.
#include <FourQ_internal.h>

#include "support.h"

enum { MOST_STEPS = 20000, TRAP_FLAG = 0x100 };

typedef struct {
    uintptr_t stack, kept[6];
} Frame;

static void traced(int (*call)(void));
static int find_caller(void *state, Frame *frame);

static Frame first;
static long steps, walks, lost;
static uintptr_t seen[1 << 16];

// Returns whether to go on stepping.
static int step(uintptr_t address, void *state) {
    Frame frame = {0};
    if (seen[address % COUNT(seen)] != address) {
        seen[address % COUNT(seen)] = address;
        int found = find_caller(state, &frame);
        if (found < 0) return walks == 0;
        if (!walks++) first = frame;
        lost += !found || memcmp(&frame, &first, sizeof frame) != 0;
    }
    return ++steps < MOST_STEPS;
}

// Each find_caller gives 1 if it reaches the frame of `traced`, 0 if it does not, and -1 if it starts there.
#ifdef _WIN32
#include <windows.h>

static int find_caller(void *state, Frame *frame) {
    CONTEXT c = *(CONTEXT *)state;
    for (int depth = 0; depth < 100; depth++) {
        DWORD64 base, establisher;
        void *data;
        PRUNTIME_FUNCTION function = RtlLookupFunctionEntry(c.Rip, &base, NULL);
        if (function && base + function->BeginAddress == (uintptr_t)traced) {
            *frame = (Frame){c.Rsp, {c.Rbx, c.Rbp, c.R12, c.R13, c.R14, c.R15}};
            return depth ? 1 : -1;
        }
        if (function) RtlVirtualUnwind(0, base, c.Rip, function, &c, &data, &establisher, NULL);
        else if (depth == 0) c.Rip = *(DWORD64 *)c.Rsp, c.Rsp += 8;
        else break;
    }
    return 0;
}

// The compiler's own probe of the stack saves two registers, and has no unwind data.
static int is_in_probe(const uint8_t *address) {
    for (int back = 0; back < 64; back++)
        if (memcmp(address - back, "\x51\x50\x48\x3d\x00\x10\x00\x00", 8) == 0) return 1;
    return 0;
}

// Two ways out that only the compiler's code has, and that the unwinder does not recognise: one with vzeroupper before
// its return, and under Wine 8 one that ends in a jump.
static int is_odd_way_out(const uint8_t *code) {
    while ((code[code[0] == 0x41] & 0xf8) == 0x58) code += 1 + (code[0] == 0x41);
    if (memcmp(code, "\xc5\xf8\x77", 3) == 0) return code[3] == 0xc3 || is_odd_way_out(code + 3);
    code += (code[0] & 0xf8) == 0x48;
    return code[0] == 0xe9 || code[0] == 0xeb || (code[0] == 0xff && (code[1] & 0x38) == 0x20);
}

static LONG WINAPI on_trap(EXCEPTION_POINTERS *trap) {
    if (trap->ExceptionRecord->ExceptionCode != EXCEPTION_SINGLE_STEP) return EXCEPTION_CONTINUE_SEARCH;
    CONTEXT *c = trap->ContextRecord;
    const uint8_t *code = (const uint8_t *)c->Rip;
    if (is_in_probe(code) || is_odd_way_out(code) || step(c->Rip, c)) c->EFlags |= TRAP_FLAG;
    return EXCEPTION_CONTINUE_EXECUTION;
}

static void catch_traps(void) { CHECK(AddVectoredExceptionHandler(1, on_trap)); }
#else
#include <signal.h>
#include <ucontext.h>
#include <unwind.h>

static int outcome;

static _Unwind_Reason_Code visit(struct _Unwind_Context *c, void *frame) {
    static const int KEPT[6] = {3, 6, 12, 13, 14, 15};
    if (_Unwind_GetRegionStart(c) != (uintptr_t)traced) return _URC_NO_REASON;
    int was_interrupted;
    _Unwind_GetIPInfo(c, &was_interrupted);
    outcome = was_interrupted ? -1 : 1;
    ((Frame *)frame)->stack = _Unwind_GetCFA(c);
    for (int i = 0; i < 6; i++) ((Frame *)frame)->kept[i] = _Unwind_GetGR(c, KEPT[i]);
    return _URC_END_OF_STACK;
}

static int find_caller(void *state, Frame *frame) { return (void)state, outcome = 0, _Unwind_Backtrace(visit, frame), outcome; }

static void on_trap(int signal, siginfo_t *info, void *state) {
    enum { RIP = 16, FLAGS = 17 };
    greg_t *registers = ((ucontext_t *)state)->uc_mcontext.gregs;
    if (!step((uintptr_t)registers[RIP], state)) registers[FLAGS] &= ~TRAP_FLAG;
    (void)signal, (void)info;
}

static void catch_traps(void) {
    CHECK(sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO}, NULL) == 0);
}
#endif

// The stepping ends when the call has returned.
static __attribute__((noinline, noclone)) void traced(int (*call)(void)) {
    __asm__ volatile("pushfq; orq %0, (%%rsp); popfq" : : "i"(TRAP_FLAG) : "memory");
    call();
    __asm__ volatile("nop");
}

static long lost_in(int (*call)(void)) {
    CHECK(call() == 0);
    steps = walks = lost = 0;
    memset(seen, 0, sizeof seen);
    traced(call);
    CHECK(walks > 2);
    return lost;
}

static uint8_t secrets[8 * 52], points[8 * 64], wide[104], out[8 * 64];
static f2elm_t element;

static int wiping(void) { return fourfold_fourq_scalar_add(secrets, secrets, out); }
static int scalar_products(void) { return fourfold_fourq_mul(secrets, points, out); }
static int vector_products(void) { return fourfold_fourq_mul_base_many(8, secrets, out, 1); }
static int curve41417(void) { return fourfold_curve41417_mul_base(secrets, wide); }
static int drop_in(void) { return fp2mul1271(element, element, element), 0; }

// It saves a register, and does not say so.
int planted(void);
__asm__(".text\nplanted: push $0; xor %eax, %eax; pop %rcx; ret");

int main(void) {
    fill(secrets, sizeof secrets, 1);
    OK(fourfold_fourq_mul_base_many(8, secrets, points, 1));
    catch_traps();
#define TEST(call) context = #call; CHECK(lost_in(call) == 0);
    TEST(wiping) TEST(scalar_products) TEST(vector_products) TEST(curve41417) TEST(drop_in)
    context = "a planted routine";
    CHECK(lost_in(planted) > 0);
}
