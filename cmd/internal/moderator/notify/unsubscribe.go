package notify

import (
	"crypto/hmac"
	"fmt"
	"regexp"
	"strconv"

	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Letters that go to many readers have a List-Unsubscribe field, for which a mail program shows a
// button. The button sends a letter with a subject of our choosing, but perhaps from another of the
// reader's addresses, with words of the program's own, and marked as automatic. So the subject says
// it all: whose letters to stop, and which, under a signature that is good for nothing else.

const stopNews = "NEWSLETTER OFF"

// unsubscribeSubject returns the subject of a letter that would stop those like this one. It is empty unless this is bulk mail.
func unsubscribeSubject(tx *store.Tx, e envelope, letter *templates.Letter) (string, error) {
	if e.rank != store.Bulletin || e.answers || letter == nil {
		return "", nil
	}
	var command string
	switch {
	case hasNote(*letter, templates.NoteNewsletter, templates.NoteAnnounced, templates.NoteImported):
		command = stopNews
	case letter.Game.Name != "" && letter.Report:
		command = "UNWATCH " + letter.Game.Name
	default:
		return "", nil
	}
	member, err := tx.Members().ByAddress(e.to.address)
	if err != nil {
		return "", fmt.Errorf("finding the reader of a bulletin: %w", err)
	}
	return fmt.Sprintf("%s (unsubscribe-%d-%s)", command, member.ID, unsubscribeSignature(tx, member.ID, command)), nil
}

func unsubscribeSignature(tx *store.Tx, id store.MemberID, command string) string {
	return tx.Sign(fmt.Sprintf("unsubscribe %d %s", id, command)).String()[:20]
}

var unsubscribePattern = regexp.MustCompile(`(` + stopNews + `|UNWATCH \S+) \(unsubscribe-(\d{1,9})-([0-9a-f]{20})\)`)

// ReadUnsubscribe returns the member and the command in the subject of a letter that the button sent. For any other, the ID is 0.
func ReadUnsubscribe(tx *store.Tx, subject string) (store.MemberID, string) {
	found := unsubscribePattern.FindStringSubmatch(subject)
	if found == nil {
		return 0, ""
	}
	command := found[1]
	number, _ := strconv.Atoi(found[2]) // The pattern allows only digits.
	id := store.MemberID(number)
	if !hmac.Equal([]byte(found[3]), []byte(unsubscribeSignature(tx, id, command))) {
		return 0, ""
	}
	return id, command
}
