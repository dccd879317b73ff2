// Package fourfold offers key exchange and SchnorrQ signatures on FourQ, and Qubic's cryptography, singly and in batches.
//
// It links libfourfold statically, and finds it with pkg-config. Every function may be called from any goroutine. The
// threads argument of a batch is the most that may work on it, and 0 means all cores.
package fourfold

/*
#cgo pkg-config: fourfold-static
#include <fourfold.h>
*/
import "C"

import "unsafe"

// An Error is the reason for a refusal: one of the codes of fourfold.h.
type Error int

// The errors that a caller is most likely to tell apart, with errors.Is.
const (
	ErrLength       Error = C.FOURFOLD_ERROR_LENGTH
	ErrNotOnCurve   Error = C.FOURFOLD_ERROR_NOT_ON_CURVE
	ErrSmallOrder   Error = C.FOURFOLD_ERROR_SMALL_ORDER
	ErrBadSignature Error = C.FOURFOLD_ERROR_BAD_SIGNATURE
	ErrChecksum     Error = C.FOURFOLD_ERROR_QUBIC_CHECKSUM
	ErrNoVote       Error = C.FOURFOLD_ERROR_QUBIC_NO_VOTE
	// ErrClosed is the error of a Signer or a Wallet that has been closed, or was never made.
	ErrClosed Error = C.FOURFOLD_ERROR_NULL
)

func (e Error) Error() string {
	if e == ErrClosed {
		return "fourfold: the key has been closed"
	}
	return "fourfold: " + C.GoString(C.fourfold_error_message(C.int(e)))
}

// A PublicKey is a compressed point. Functions that use one check it.
type PublicKey [32]byte

// A Signature is SchnorrQ's R and then its s.
type Signature [64]byte

// Backend names the code that runs on this CPU. FOURFOLD_BACKEND forces one.
func Backend() string { return C.GoString(C.fourfold_backend()) }

func check(code C.int) error {
	if code == C.FOURFOLD_OK {
		return nil
	}
	return Error(code)
}

// verdicts takes refused items for no error, since their flags tell of them.
func verdicts(flags []bool, code C.int) ([]bool, error) {
	if code != C.FOURFOLD_OK && code != C.FOURFOLD_ERROR_ITEMS {
		return nil, Error(code)
	}
	return flags, nil
}

// bytes gives the memory of items that hold no pointer.
func bytes[T any](items []T) *C.uint8_t {
	if len(items) == 0 {
		return nil
	}
	return (*C.uint8_t)(unsafe.Pointer(&items[0]))
}

func size[T any](items []T) C.size_t { return C.size_t(len(items)) }

func most(threads int) C.uint {
	if threads < 0 || threads > 1<<16 {
		return 0
	}
	return C.uint(threads)
}

// pack copies messages into one buffer, because Go may not hand C memory that holds pointers.
func pack(messages [][]byte) (*C.uint8_t, *C.size_t) {
	offsets := make([]C.size_t, len(messages)+1)
	for i, message := range messages {
		offsets[i+1] = offsets[i] + size(message)
	}
	buffer := make([]byte, 0, offsets[len(messages)])
	for _, message := range messages {
		buffer = append(buffer, message...)
	}
	return bytes(buffer), &offsets[0]
}
