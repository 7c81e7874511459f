package confirm

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// A letter that does not say who is to get its files is held whole, one to a seat. A reply that says so confirms it.

func filesCode(seat store.SeatRef) string {
	return "files " + strings.ToLower(seat.Game) + " " + string(seat.Role)
}

// NewFiles returns such a letter, ready to be held. The key is the seat's current one.
func NewFiles(holder store.Member, key store.KeyRef, received time.Time, r request.ForGame) store.PendingConfirmation {
	return store.PendingConfirmation{
		Address: holder.Address(), Code: filesCode(key.SeatRef), Received: received.UTC(),
		Lines: r.Typed, Files: r.Files, Seat: &key,
	}
}

// FindFiles returns the seat's held letter, or nil. Its files have their data only if the new letter could confirm it.
func FindFiles(tx *store.Tx, holder store.Member, seat store.SeatRef, l message.Letter) (*store.PendingConfirmation, error) {
	pending, err := find(tx, holder.Address(), func(pending store.PendingConfirmation) bool { return pending.Code == filesCode(seat) })
	if pending == nil || len(l.Files) > 0 {
		return pending, err
	}
	pending.Files, err = tx.Confirmations().Files(*pending)
	if err != nil {
		return nil, fmt.Errorf("reading the files that are held: %w", err)
	}
	return pending, nil
}

// JudgeFiles says what a seat's letter does to its held files, if it has any. It also returns the letter
// that is to be read, which for one that confirms has the files and the held lines added.
func JudgeFiles(pending *store.PendingConfirmation, l message.Letter, seat request.Seat, currentKey int) (Reply, message.Letter) {
	if pending == nil {
		return Reply{}, l
	}
	if len(l.Files) > 0 {
		return Reply{Verdict: Replaced, Pending: pending}, l
	}
	reply := request.ReadForGame(l, seat)
	held := request.ReadForGame(message.Letter{Lines: pending.Lines}, seat)
	repeats := repeatsAny(reply, held)
	// A new turn with SEND may be one whose own file was left off.
	confirms := reply.NamesReaders(pending.Files) && (repeats || reply.OnlyNamesReaders())
	if !confirms {
		return Reply{Verdict: LeftWaiting, Pending: pending}, l
	}
	l.Files = pending.Files
	// The held lines were written for a position that may have passed, and the reply may be the whole letter again.
	if pending.Seat.Number == currentKey && !repeats {
		doubtful := held.DoubtfulLines()
		orders := slices.DeleteFunc(slices.Clone(pending.Lines), func(line string) bool {
			return slices.Contains(doubtful, strings.TrimSpace(line))
		})
		l.Lines = slices.Concat(orders, []string{""}, l.Lines)
	}
	return Reply{Verdict: Confirmed, Pending: pending}, l
}

// repeatsAny reports whether a reply gives any of the held letter's orders or press again.
func repeatsAny(reply, held request.ForGame) bool {
	sameOrder := func(line engine.Line) bool {
		return slices.ContainsFunc(held.Orders.Orders(), func(order string) bool { return strings.EqualFold(order, line.Text) })
	}
	samePress := func(p request.Press) bool {
		return slices.ContainsFunc(held.Press, func(other request.Press) bool { return slices.Equal(other.Lines, p.Lines) })
	}
	return slices.ContainsFunc(reply.Orders.Lines, sameOrder) || slices.ContainsFunc(reply.Press, samePress)
}
