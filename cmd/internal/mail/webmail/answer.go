package webmail

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
)

const (
	// answerPatience is how long to wait for the moderator before showing a page that says so.
	answerPatience = time.Second
	// answerOverdue is how long after a letter went that page stops expecting an answer.
	answerOverdue = 10 * time.Second
)

// posted is a letter that has just gone.
type posted struct {
	To string
	// Awaited is true if it went to the moderator, whose answer is expected for Patience more.
	Awaited  bool
	Patience time.Duration
	NoCopy   bool
	// KeylessLimitSet is as in Options.
	KeylessLimitSet bool
}

// showPosted becomes the moderator's answer as soon as there is one.
func (v *visit) showPosted() error {
	to, err := clubAddress(v.r.Form.Get("to"))
	if err != nil {
		return err
	}
	id := v.r.Form.Get("letter")
	if id == "" {
		return errNoPage
	}
	p := &posted{
		To: to, Awaited: strings.EqualFold(to, v.options.Moderator), NoCopy: v.r.Form.Has("nocopy"),
		KeylessLimitSet: v.options.KeylessLimitSet,
	}
	// Surveyed first, so that an answer which the wait misses is still news to the page.
	m, err := v.survey()
	if err != nil {
		return err
	}
	if p.Awaited && !p.NoCopy {
		answer, err := v.awaitAnswer(id, m.Newest)
		if err != nil {
			return err
		}
		if answer != nil {
			http.Redirect(v.w, v.r, answer.URL, http.StatusSeeOther)
			return nil
		}
	}
	sentAt := time.Unix(int64(number(v.r.Form.Get("at"))), 0)
	p.Patience = max(0, answerOverdue-time.Since(sentAt))
	return v.render(v.w, http.StatusOK, "posted", page{Title: "Sent", Mailbox: m, Posted: p})
}

// awaitAnswer is answerTo, but waits a moment for a letter after the inbox's newest if it must.
func (v *visit) awaitAnswer(id string, newest uint32) (*row, error) {
	answer, err := v.answerTo(id)
	if answer != nil || err != nil {
		return answer, err
	}
	arrived, err := v.mail.Await(v.r.Context(), mailer.Filter{After: newest}, answerPatience)
	if len(arrived) == 0 || err != nil {
		return nil, err
	}
	return v.answerTo(id)
}

// answerTo returns the moderator's first reply to the letter with a Message-ID, or nil. RFC 5322 §3.6.4.
func (v *visit) answerTo(id string) (*row, error) {
	ids, err := v.mail.SearchField(mailer.Incoming, "In-Reply-To", "<"+id+">")
	if err != nil {
		return nil, err
	}
	replies, err := v.rows(inbox, ids...)
	if err != nil {
		return nil, err
	}
	for _, reply := range slices.Backward(replies) {
		if v.fromModerator(reply) {
			return &reply, nil
		}
	}
	return nil, nil
}
