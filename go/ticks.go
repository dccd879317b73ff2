package fourfold

// #include <fourfold.h>
import "C"

import (
	"context"
	"math"
	"sync/atomic"
	"unsafe"
)

// The lengths of core's structs Computors, Tick and TickData.
const (
	ComputorListLength = C.FOURFOLD_QUBIC_COMPUTOR_LIST_LENGTH
	TickVoteLength     = C.FOURFOLD_QUBIC_TICK_VOTE_LENGTH
	TickDataLength     = C.FOURFOLD_QUBIC_TICK_DATA_LENGTH
)

// VoteThreshold is qubic/core's in August 2026. It changes over time. Nodes report theirs as targetTickVoteSignature,
// so use that where you can.
const VoteThreshold uint32 = C.FOURFOLD_QUBIC_VOTE_THRESHOLD

// Arbitrator gives the key that signs the lists of the main network.
func Arbitrator() (public PublicKey, err error) {
	err = check(C.fourfold_qubic_arbitrator(bytes(public[:])))
	return
}

// SignVote searches for a signature whose first four bytes, big-endian, are at most the threshold. If the context ends
// first, it gives the context's error.
func (w *Wallet) SignVote(ctx context.Context, digest Digest, threshold uint32, threads int) (Signature, error) {
	return w.TrySignVote(ctx, digest, threshold, math.MaxUint64, threads)
}

// TrySignVote is SignVote, but gives ErrNoVote after so many attempts.
func (w *Wallet) TrySignVote(ctx context.Context, digest Digest, threshold uint32, attempts uint64, threads int) (signature Signature, err error) {
	if err = ctx.Err(); err != nil {
		return
	}
	cancel, done := new(uint32), make(chan struct{})
	defer close(done)
	go func() {
		select {
		case <-ctx.Done():
			atomic.StoreUint32(cancel, math.MaxUint32)
		case <-done:
		}
	}()
	err = w.key.use(func(key *C.fourfold_qubic_wallet) error {
		return check(C.fourfold_qubic_try_sign_vote(key, bytes(digest[:]), C.uint32_t(threshold), C.uint64_t(attempts),
			(*C.uint8_t)(unsafe.Pointer(cancel)), bytes(signature[:]), most(threads)))
	})
	if err == ErrNoVote && ctx.Err() != nil {
		err = ctx.Err()
	}
	return
}

// ComputorListDigest gives what the arbitrator signs.
func ComputorListDigest(list []byte) (digest Digest, err error) {
	err = check(C.fourfold_qubic_computor_list_digest(bytes(list), size(list), bytes(digest[:])))
	return
}

// TickVoteDigest gives what a computor signs. The signature's bytes do not matter.
func TickVoteDigest(vote []byte) (digest Digest, err error) {
	err = check(C.fourfold_qubic_tick_vote_digest(bytes(vote), size(vote), bytes(digest[:])))
	return
}

// TickDataDigest gives what a tick's leader signs. The signature's bytes do not matter.
func TickDataDigest(data []byte) (digest Digest, err error) {
	err = check(C.fourfold_qubic_tick_data_digest(bytes(data), size(data), bytes(digest[:])))
	return
}

// unpadded drops the up to four bytes that core lets follow a list.
func unpadded(list []byte) []byte {
	if extra := len(list) - ComputorListLength; extra > 0 && extra <= 4 {
		return list[:ComputorListLength]
	}
	return list
}

// join packs items of one length. One of another length becomes zeros, which no verifier accepts.
func join(items [][]byte, length int) *C.uint8_t {
	packed := make([]byte, len(items)*length)
	for i, item := range items {
		if length == ComputorListLength {
			item = unpadded(item)
		}
		if len(item) == length {
			copy(packed[i*length:], item)
		}
	}
	return bytes(packed)
}

// VerifyComputorList returns nil only if the list has a valid form, and the arbitrator has signed it.
func VerifyComputorList(list []byte, arbitrator PublicKey) error {
	return check(C.fourfold_qubic_verify_computor_list(bytes(list), size(list), bytes(arbitrator[:])))
}

// VerifyComputorLists says that of each list. One that is not valid makes no error, so read the verdicts.
func VerifyComputorLists(lists [][]byte, arbitrator PublicKey, threads int) ([]bool, error) {
	valid := make([]bool, len(lists))
	return verdicts(valid, C.fourfold_qubic_verify_computor_list_many(
		size(lists), join(lists, ComputorListLength), bytes(arbitrator[:]), bytes(valid), most(threads)))
}

// VerifyTickVote returns nil only if the vote has a valid form, is of the list's epoch, meets the threshold, and is
// signed by its computor. Verify the list first.
func VerifyTickVote(vote, computors []byte, threshold uint32) error {
	if len(unpadded(computors)) != ComputorListLength {
		return ErrLength
	}
	return check(C.fourfold_qubic_verify_tick_vote(bytes(vote), size(vote), bytes(computors), C.uint32_t(threshold)))
}

// VerifyTickVotes says that of each vote. One that is not valid makes no error, so read the verdicts.
func VerifyTickVotes(votes [][]byte, computors []byte, threshold uint32, threads int) ([]bool, error) {
	if len(unpadded(computors)) != ComputorListLength {
		return nil, ErrLength
	}
	valid := make([]bool, len(votes))
	return verdicts(valid, C.fourfold_qubic_verify_tick_vote_many(
		size(votes), join(votes, TickVoteLength), bytes(computors), C.uint32_t(threshold), bytes(valid), most(threads)))
}

// VerifyTickData returns nil only if the data has a valid form, is of the list's epoch, and is signed by its computor.
// Verify the list first.
func VerifyTickData(data, computors []byte) error {
	if len(unpadded(computors)) != ComputorListLength {
		return ErrLength
	}
	return check(C.fourfold_qubic_verify_tick_data(bytes(data), size(data), bytes(computors)))
}

// VerifyTickDataMany says that of each item. One that is not valid makes no error, so read the verdicts.
func VerifyTickDataMany(data [][]byte, computors []byte, threads int) ([]bool, error) {
	if len(unpadded(computors)) != ComputorListLength {
		return nil, ErrLength
	}
	valid := make([]bool, len(data))
	return verdicts(valid, C.fourfold_qubic_verify_tick_data_many(
		size(data), join(data, TickDataLength), bytes(computors), bytes(valid), most(threads)))
}
