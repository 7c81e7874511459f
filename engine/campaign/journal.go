package campaign

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/induna/induna/engine"
)

// Kind says what an entry records. The values are in published records.
type Kind string

// The kinds of entry.
const (
	// Begun is the first entry. Its Digest commits to the seed.
	Begun Kind = "begin"
	// Played records a turn, and Replayed one that takes the place of an earlier run of it. Their Digest is the world's.
	Played   Kind = "turn"
	Replayed Kind = "rerun"
	// Joined concerns one Seat, and so do Left and Eliminated.
	Joined     Kind = "join"
	Left       Kind = "leave"
	Eliminated Kind = "out"
	// Rolled is a secret roll, whose Digest is that of its words. Revealed names one in its Text.
	Rolled   Kind = "roll"
	Revealed Kind = "reveal"
	// Intervened is anything else that the master or the host did which players should know of, as its Text says.
	Intervened Kind = "intervene"
	// Ended is the last entry, with the result as its Text.
	Ended Kind = "end"
)

// Entry is one link in a campaign's journal. All of it is public.
type Entry struct {
	Seq  int       `json:"seq"`
	At   time.Time `json:"at"`
	Kind Kind      `json:"kind"`
	Turn int       `json:"turn"`

	Seat   engine.Role   `json:"seat,omitempty"`
	Text   string        `json:"text,omitempty"`
	Digest engine.Digest `json:"digest,omitzero"`
	Seats  []SeatDigests `json:"seats,omitempty"`

	Hash engine.Digest `json:"hash"`
}

// SeatDigests stand for what one seat sent and was sent in a turn. Without the seat's salt,
// they do not even show whether it had orders.
type SeatDigests struct {
	Seat    engine.Role   `json:"seat"`
	Orders  engine.Digest `json:"orders"`
	Reports engine.Digest `json:"reports"`
}

// HashAfter returns the hash that the entry has if it follows another's. docs/reference/campaign-records.md specifies it.
func (e Entry) HashAfter(previous engine.Digest) engine.Digest {
	body := sha256.New()
	fmt.Fprintf(body, "%d\n%d\n%s\n%d\n%s\n", e.Seq, e.At.Unix(), e.Kind, e.Turn, e.Seat)
	fmt.Fprintf(body, "%x\n%s\n", sha256.Sum256([]byte(e.Text)), e.Digest)
	for _, seat := range e.Seats {
		fmt.Fprintf(body, "%s %s %s\n", seat.Seat, seat.Orders, seat.Reports)
	}
	return engine.Link(previous, engine.Digest(body.Sum(nil)))
}

// Salt hides one seat's files in one entry. The world has the salt of the Master.
func Salt(seed engine.Digest, seq int, seat engine.Role) engine.Digest {
	return seed.Sign(fmt.Sprintf("campaign salt %d %s", seq, seat))
}

// Fingerprint is a file's name and the SHA-256 of its bytes.
type Fingerprint struct {
	Name   string        `json:"name"`
	SHA256 engine.Digest `json:"sha256"`
}

// FilesDigest stands for some files, in any order. It signs the lines that sha256sum would print for them.
func FilesDigest(salt engine.Digest, files []Fingerprint) engine.Digest {
	var lines strings.Builder
	lines.WriteString("files\n")
	for _, file := range slices.SortedFunc(slices.Values(files), func(a, b Fingerprint) int { return cmp.Compare(a.Name, b.Name) }) {
		fmt.Fprintf(&lines, "%s  %s\n", file.SHA256, file.Name)
	}
	return salt.Sign(lines.String())
}

// OrdersDigest stands for the orders that have some SHA-256, which is zero if there were none.
func OrdersDigest(salt, sum engine.Digest) engine.Digest {
	return salt.Sign("orders\n" + sum.String() + "\n")
}

// ProgramSeed returns the 18 digits that seed one of a turn's commands. A turn that is run again has the same.
func ProgramSeed(seed engine.Digest, turn, command int) string {
	const least = 100_000_000_000_000_000
	drawn := seed.Sign(fmt.Sprintf("campaign seed %d %d", turn, command))
	return strconv.FormatUint(least+binary.BigEndian.Uint64(drawn[:])%(9*least), 10)
}
