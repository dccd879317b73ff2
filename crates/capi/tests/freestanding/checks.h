// Between checks.c and the program around it, which is uefi.c or linux.c.
#include <stdint.h>

#define UEFI __attribute__((ms_abi))
enum { THREADS = 4, SECRETS = 6 * 8192 };

// The program provides these. Each writes a line.
UEFI void say(const char *text);
UEFI __attribute__((noreturn)) void fail(const char *text);

UEFI int use_backend(const char *name);
UEFI void say_backend(void);
// This one comes before any check_a_tick, of which each thread may run one at a time.
UEFI void check_answers(void);
UEFI void check_a_tick(int thread);
UEFI void use_secrets(const char seed[55], const uint8_t secrets[SECRETS]);
