package webmail

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
)

const (
	// answerWait is how long to wait for the moderator before showing a page that says so.
	answerWait = time.Second
	// answerOverdue is how long after a letter went that page stops expecting an answer.
	answerOverdue = 10 * time.Second
)

// posted is a letter that has just gone.
type posted struct {
	To string
	// Awaited is true if it went to the moderator, whose answer is expected for Timeout more.
	Awaited bool
	Timeout time.Duration
	NoCopy  bool
	// KeylessLimitSet is as in Options.
	KeylessLimitSet bool
}

// showPosted shows that a letter has gone, and redirects to the moderator's answer as soon as there is one.
func (req *request) showPosted() error {
	to, err := clubAddress(req.r.Form.Get("to"))
	if err != nil {
		return err
	}
	id := req.r.Form.Get("letter")
	if id == "" {
		return errNoPage
	}
	p := &posted{
		To: to, Awaited: strings.EqualFold(to, req.options.Moderator), NoCopy: req.r.Form.Has("nocopy"),
		KeylessLimitSet: req.options.KeylessLimitSet,
	}
	// The mailbox is read first, so that an answer which the wait misses is still news to the page.
	m, err := req.loadMailbox()
	if err != nil {
		return err
	}
	if p.Awaited && !p.NoCopy {
		answer, err := req.awaitAnswer(id, m.Newest)
		if err != nil {
			return err
		}
		if answer != nil {
			if friend := req.challenged(); friend != nil {
				answer.URL += "?" + url.Values{"friend": {friend.Address}}.Encode()
			}
			http.Redirect(req.w, req.r, answer.URL, http.StatusSeeOther)
			return nil
		}
	}
	sentAt := time.Unix(int64(number(req.r.Form.Get("at"))), 0)
	p.Timeout = max(0, answerOverdue-time.Since(sentAt))
	return req.render(req.w, http.StatusOK, "posted", page{Title: "Sent", Mailbox: m, Posted: p})
}

// awaitAnswer is answerTo, but waits a moment for a letter after the inbox's newest if it must.
func (req *request) awaitAnswer(id string, newest uint32) (*row, error) {
	answer, err := req.answerTo(id)
	if answer != nil || err != nil {
		return answer, err
	}
	arrived, err := req.mail.Await(req.r.Context(), mailer.Filter{After: newest}, answerWait)
	if len(arrived) == 0 || err != nil {
		return nil, err
	}
	return req.answerTo(id)
}

// answerTo returns the moderator's first reply to the letter with a Message-ID, or nil. RFC 5322 §3.6.4.
func (req *request) answerTo(id string) (*row, error) {
	ids, err := req.mail.SearchField(mailbox.Incoming, "In-Reply-To", "<"+id+">")
	if err != nil {
		return nil, err
	}
	replies, err := req.rows(inbox, ids...)
	if err != nil {
		return nil, err
	}
	for _, reply := range slices.Backward(replies) {
		if req.fromModerator(reply) {
			return &reply, nil
		}
	}
	return nil, nil
}
