package moderator

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// Each line of a letter is put to its game, and so is any quoted line that may have been typed. A letter with
// very many is read in a lane, before its transaction. That reading is used if the game still stands as it did.

// wordy reports whether a letter has more to be read than others should wait for.
func (in *incoming) wordy() bool {
	const mostTyped, mostOmitted = 8 << 10, 64 << 10
	// A short line costs about as much as this many bytes of a long one.
	const lineCost = 40
	cost := func(lines []string) (size int) {
		for _, line := range lines {
			size += max(len(line), lineCost)
		}
		return size
	}
	typed := cost(in.Lines)
	omitted := 0
	for _, o := range in.Omitted {
		omitted += cost(o.Lines)
	}
	if in.apart != nil {
		for _, file := range in.apart.Files {
			typed += cost(file.Lines)
		}
	}
	return typed > mostTyped || omitted > mostOmitted
}

// reading is a letter's request, and a digest of all that it was read against.
type reading struct {
	request
	against engine.Digest
}

// readAhead is only a head start. Whatever it leaves undone, the letter's transaction does or fails at itself.
func (m *Moderator) readAhead(in *incoming) {
	_ = survive(func() error {
		return m.Store.View(func(tx *store.Tx) error {
			ref, err := likelyAuthor(tx, in)
			if err != nil || ref.Game == "" {
				return err
			}
			s, seat, err := m.sitAs(tx, ref)
			if err != nil {
				return err
			}
			holder, err := personIn(tx, *seat)
			if err != nil || distrust(in, holder) != "" {
				return err
			}
			trial := *in
			s.readFiles(&trial)
			in.apart = trial.apart
			trial.Earlier, err = tx.Correspondence(holder.Address(), s.game.Name)
			if err != nil {
				return err
			}
			in.reading = &reading{s.readFor(trial.Letter, seat.Role), s.circumstances(trial.Letter, seat.Role)}
			return nil
		})
	})
}

// likelyAuthor is the seat that a letter will be read for, with a key or without, if there is one.
func likelyAuthor(tx *store.Tx, in *incoming) (store.SeatRef, error) {
	p, err := prove(tx, in)
	if err != nil || p.seat.Game != "" {
		return p.seat.SeatRef, err
	}
	sender, err := senderOf(tx, in)
	if err != nil {
		return store.SeatRef{}, err
	}
	seat, _, err := likelySeat(tx, sender, possibleGames(in.Letter))
	return seat, err
}

// circumstances digests what readFor depends on, of those things that can differ between two readings of one letter.
func (s *sitting) circumstances(l mailer.Letter, role engine.Role) engine.Digest {
	g := s.game
	h := sha256.New()
	fmt.Fprintf(h, "%q %v %d %d %q %d %d\n", g.State, companyOf(g, role), g.Seat(role).Since, g.FileBytes, l.Lines, len(l.Files), len(l.Boxes))
	return engine.Digest(h.Sum(nil))
}

// readSeatsLetter is readFor, but uses the reading that was made ahead if that still holds.
func (s *sitting) readSeatsLetter(in *incoming, l mailer.Letter, role engine.Role) request {
	if in.reading == nil || in.reading.against != s.circumstances(l, role) {
		return s.readFor(l, role)
	}
	r := in.reading.request
	// The transaction may be tried again, and a confirmation takes lines out of these.
	r.typed = slices.Clone(r.typed)
	return r
}
