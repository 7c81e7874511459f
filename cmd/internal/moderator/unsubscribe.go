package moderator

import (
	"crypto/hmac"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Letters that go to many readers have a List-Unsubscribe field, for which a mail program shows a
// button. The button sends a letter with a subject of our choosing, but perhaps from another of the
// reader's addresses, with words of the program's own, and marked as automatic. So the subject says
// it all: whose letters to stop, and which, under a signature that is good for nothing else.

const stopNews = "NEWSLETTER OFF"

// newsNotes are those that go to every member who takes the club's news, or to a whole roster.
var newsNotes = []templates.NoteKind{templates.NoteNewsletter, templates.NoteAnnounced, templates.NoteImported}

// unsubscribeSubject returns the subject of a letter that would stop those like this one. It is empty unless this is bulk mail.
func unsubscribeSubject(tx *store.Tx, e envelope, page worded) (string, error) {
	letter := page.letter
	if e.rank != store.Bulletin || e.thread != nil || letter == nil {
		return "", nil
	}
	var command string
	switch {
	case slices.ContainsFunc(letter.Notes, func(n templates.Note) bool { return slices.Contains(newsNotes, n.Kind) }):
		command = stopNews
	case letter.Game.Name != "" && letter.Report:
		command = "UNWATCH " + letter.Game.Name
	default:
		return "", nil
	}
	member, err := tx.MemberAt(e.address)
	if err != nil {
		return "", fmt.Errorf("finding the reader of a bulletin: %w", err)
	}
	return fmt.Sprintf("%s (unsubscribe-%d-%s)", command, member.ID, unsubscribeSignature(tx, member.ID, command)), nil
}

func unsubscribeSignature(tx *store.Tx, id store.MemberID, command string) string {
	return tx.Sign(fmt.Sprintf("unsubscribe %d %s", id, command)).String()[:20]
}

var unsubscribePattern = regexp.MustCompile(`(` + stopNews + `|UNWATCH \S+) \(unsubscribe-(\d{1,9})-([0-9a-f]{20})\)`)

// unsubscribe obeys a letter that the button sent, and reports whether this is one. It is not answered,
// since its sender has just asked for less mail.
func (m *Moderator) unsubscribe(tx *store.Tx, in *incoming) (bool, error) {
	found := unsubscribePattern.FindStringSubmatch(in.Subject)
	if found == nil {
		return false, nil
	}
	command := found[1]
	signature := found[3]
	number, _ := strconv.Atoi(found[2]) // The pattern allows only digits.
	id := store.MemberID(number)
	if !hmac.Equal([]byte(signature), []byte(unsubscribeSignature(tx, id, command))) {
		return false, nil
	}
	in.outcome = "a request to unsubscribe"
	in.settled = true
	member, err := tx.Member(id)
	if errors.Is(err, store.ErrNotFound) || err == nil && member.Membership != store.Active {
		return true, nil
	}
	if err != nil {
		return true, fmt.Errorf("finding who unsubscribes: %w", err)
	}
	tx.Cause = id
	s := m.convene(tx)
	reading := club.Read([]string{command}, "", func(string) bool { return false })
	// The command is refused only if there is nothing left to stop.
	refused, err := s.obey(in, club.Sender{Member: member, Confirmed: true}, reading.Commands, false)
	if refused != nil || err != nil {
		return true, err
	}
	return true, s.adjourn()
}
