package webmail

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"sync"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// A browser that gets no response cannot tell whether its letter went. So each form
// has a random ticket, which stays with its draft, and is good for one letter. The
// ticket goes in that letter's Message-ID, where the copy in Sent shows it to be spent.

var ticketPattern = regexp.MustCompile(`^[A-Za-z0-9-]{20,40}$`)

var errSentBeforeChange = problem{
	http.StatusPreconditionFailed,
	"Your letter had already gone before you changed it, and is in Sent. This version has not been sent. " +
		"If you send it, it will be a second letter, so take out whatever must not be done twice.",
}

// sendLock is held while a letter goes, so that a second request under its ticket waits for the outcome.
type sendLock struct {
	sync.Mutex
	// unfiled has the Message-IDs of letters that went with no copy kept, by ticket.
	unfiled map[string]string
}

func (p *sendLock) note(ticket, id string) {
	if p.unfiled == nil {
		p.unfiled = map[string]string{}
	}
	p.unfiled[ticket] = id
}

// ticket returns the form's, or a new one for a request that has none.
func (req *request) ticket() (string, error) {
	ticket := req.r.PostForm.Get("ticket")
	if ticket == "" {
		return rand.Text(), nil
	}
	if !ticketPattern.MatchString(ticket) {
		return "", problem{http.StatusBadRequest, "The form is not one of this page's, so nothing was sent. Load the page again."}
	}
	return ticket, nil
}

// messageID is the same whenever the same words are sent under a ticket.
func (req *request) messageID(ticket, to, typed string) string {
	digest := sha256.Sum256([]byte(ticket + "\n" + to + "\n" + typed))
	id := fmt.Sprintf("%s.%x%s", ticket, digest[:6], atClub)
	if req.options.KeylessLimitSet {
		return id
	}
	return message.PageMark + id
}

// sentUnder returns the Message-ID of the letter that spent a ticket, or "" if none has. The sendLock must be held.
func (req *request) sentUnder(ticket string) (string, error) {
	if id, found := req.sendLock.unfiled[ticket]; found {
		return id, nil
	}
	copies, err := req.mail.SearchField(mailbox.Sent, "Message-ID", ticket)
	if err != nil || len(copies) == 0 {
		return "", err
	}
	arrival, err := req.mail.Fetch(mailbox.Sent, copies[0])
	if err != nil {
		return "", err
	}
	return read(arrival).MessageID(), nil
}
