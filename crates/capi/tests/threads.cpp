// The header in C++, and threads that make their first calls at once and then share a signer.
#include <thread>
#include <vector>

#include "support.h"

// These four are fixed for good.
int (*const mul_base_many)(size_t, const uint8_t *, uint8_t *, unsigned) = fourfold_fourq_mul_base_many;
int (*const agree_many)(size_t, const uint8_t *, const uint8_t *, uint8_t *, uint8_t *,
                        unsigned) = fourfold_fourq_agree_many;
int (*const verify_many)(size_t, const uint8_t *, const uint8_t *const *, const size_t *, const uint8_t *, int,
                         uint8_t *, unsigned) = fourfold_schnorrq_verify_many;
int (*const agree)(const uint8_t[52], size_t, const uint8_t *, size_t, uint8_t[52]) = fourfold_curve41417_exchange;

template <typename Work> static void on_four_threads(Work work) {
    std::vector<std::thread> threads;
    for (int i = 0; i < 4; i++) threads.emplace_back(work);
    for (auto &thread : threads) thread.join();
}

int main() {
    const size_t n = 200;
    const uint8_t secret[32] = {1};
    on_four_threads([] { CHECK(strcmp(fourfold_error_message(FOURFOLD_OK), "success") == 0); });

    fourfold_schnorrq_signer *signer;
    OK(fourfold_schnorrq_signer_new(secret, &signer));
    on_four_threads([&] {
        uint8_t publics[n * 32], signatures[n * 64], valid[n];
        const uint8_t *messages[n];
        size_t lengths[n];
        for (size_t i = 0; i < n; i++) {
            OK(fourfold_schnorrq_public_key(secret, publics + 32 * i));
            messages[i] = publics, lengths[i] = i;
        }
        OK(fourfold_schnorrq_signer_sign_many(signer, n, messages, lengths, signatures, 0));
        OK(verify_many(n, publics, messages, lengths, signatures, FOURFOLD_RULES_STRICT, valid, 0) ||
           !all(valid, n, 1));
    });
    fourfold_schnorrq_signer_free(signer);
}
