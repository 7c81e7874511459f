package triage

import (
	"crypto/sha256"
	"fmt"

	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// Each line of a letter is put to its game, and so is any quoted line that may have been typed. A letter with very many
// is read ahead, while other letters are dealt with. That reading is used if the game still stands as it did.

// Wordy reports whether a letter has more to be read than others should wait for.
func (in *Incoming) Wordy() bool {
	const (
		mostTyped   = 8 << 10
		mostOmitted = 64 << 10
	)
	typed := costOf(in.Letter.Lines)
	if in.withFiles != nil {
		for _, file := range in.withFiles.Files {
			typed += costOf(file.Lines)
		}
	}
	omitted := 0
	for _, o := range in.Letter.Omitted {
		omitted += costOf(o.Lines)
	}
	return typed > mostTyped || omitted > mostOmitted
}

func costOf(lines []string) int {
	// A short line costs about as much as this many bytes of a long one.
	const leastCost = 40
	cost := 0
	for _, line := range lines {
		cost += max(len(line), leastCost)
	}
	return cost
}

// readingAhead is a letter's request, and a digest of all that it was read against.
type readingAhead struct {
	request request.ForGame
	against engine.Digest
}

// ReadAhead puts a letter's lines to the game that it is most likely for, with a key or without, and keeps the result in the letter.
func (id Identifier) ReadAhead(in *Incoming) error {
	sender, key, err := id.senderAndKey(in)
	if err != nil {
		return err
	}
	ref := key.Seat.SeatRef
	if !key.ForSeat() {
		ref, _, err = LikelySeat(id.Tx, sender, request.PossibleGames(in.Letter))
		if err != nil || ref.Game == "" {
			return err
		}
	}
	s, err := id.findSeat(ref)
	if err != nil || s.distrust(in.Letter, sender) != "" {
		return err
	}
	l, err := id.letterFor(in, s)
	if err != nil {
		return err
	}
	in.ahead = &readingAhead{request: request.ReadForGame(l, id.requestSeat(s)), against: circumstances(s, l)}
	return nil
}

func (id Identifier) senderAndKey(in *Incoming) (store.Member, replykey.Found, error) {
	sender, err := SenderOf(id.Tx, in.Letter)
	if err != nil {
		return sender, replykey.Found{}, err
	}
	key, err := replykey.Find(id.Tx, in.Letter, sender)
	return sender, key, err
}

// requestOf reads a letter for a seat, unless a reading that was made ahead still holds.
func (id Identifier) requestOf(in *Incoming, s *Seat, l message.Letter) request.ForGame {
	if in.ahead != nil && in.ahead.against == circumstances(s, l) {
		return in.ahead.request
	}
	return request.ReadForGame(l, id.requestSeat(s))
}

// circumstances digests what a reading depends on, of those things that can differ between two readings of one letter.
func circumstances(s *Seat, l message.Letter) engine.Digest {
	g := s.Game
	h := sha256.New()
	fmt.Fprintf(h, "%q %q %q %v\n", g.Name, s.Role, g.State, g.Terms.Manners)
	fmt.Fprintf(h, "%d %d %q %d %d\n", g.Seat(s.Role).Since, g.FileBytes, l.Lines, len(l.Files), len(l.Boxes))
	return engine.Digest(h.Sum(nil))
}

// PassesFilesOn reports whether a letter is new, and from a player of a game that passes files on.
func (id Identifier) PassesFilesOn(in *Incoming) (bool, error) {
	if _, err := id.Tx.SeenLetters().Get(in.ID); err == nil || in.Released || in.Letter.Forged {
		return false, nil
	}
	sender, key, err := id.senderAndKey(in)
	if err != nil || !key.ForSeat() || sender.ID == 0 || sender.Membership == store.Banned {
		return false, err
	}
	g, err := id.Games.Open(key.Seat.Game)
	if err != nil {
		return false, err
	}
	seat := g.Seat(key.Seat.Role)
	return g.About.Relays && seat != nil && seat.Member == sender.ID, nil
}
