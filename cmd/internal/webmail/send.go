package webmail

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
)

// answerPatience is how long to wait for the moderator before showing a page that says so.
const answerPatience = time.Second

// posted is a letter that has just gone.
type posted struct {
	To string
	// Awaited is true if an answer is on its way.
	Awaited bool
	NoCopy  bool
}

var errEmpty = problem{http.StatusBadRequest, "Type something first."}

func (v *visit) typed() string {
	return strings.TrimRight(mailer.DecodeText([]byte(v.r.PostForm.Get("text"))), " \t\n")
}

func (v *visit) showBlankLetter() error { return v.show("write", page{Title: "New letter"}) }

func (v *visit) sendFresh() error {
	to, err := clubAddress(v.r.PostForm.Get("to"))
	if err != nil {
		return err
	}
	subject, text := strings.TrimSpace(v.r.PostForm.Get("subject")), v.typed()
	if subject == "" && text == "" {
		return errEmpty
	}
	return v.postFresh(to, subject, text)
}

func (v *visit) postFresh(to, subject, text string) error {
	raw, err := mailer.Fresh(v.account.Address, to, subject, text, time.Now())
	if err != nil {
		return err
	}
	return v.post(to, raw)
}

func (v *visit) sendReply() error {
	text := v.typed()
	if text == "" {
		return errEmpty
	}
	r, err := v.openRow()
	if err != nil {
		return err
	}
	if r.From == "" {
		return problem{http.StatusBadRequest, "That letter has no sender to reply to."}
	}
	// The form names the newer letter that it warned of, if any.
	if newer, err := v.newer(r); err != nil {
		return err
	} else if newer != nil && newer.ID != number(v.r.PostForm.Get("despite")) {
		return problem{http.StatusConflict, "A newer letter came in this game, so your reply was not sent."}
	}
	original, err := v.fetch()
	if err != nil {
		return err
	}
	raw, err := mailer.Reply(original.Raw, v.account.Address, text, time.Now())
	if err != nil {
		return err
	}
	return v.post(r.From, raw)
}

// post sends a letter, keeps a copy, and leads on to the answer.
func (v *visit) post(to string, raw []byte) error {
	before, err := v.mail.Search(mailer.Incoming, mailer.Filter{})
	if err != nil {
		return err
	}
	sender, err := v.account.Connect(v.r.Context())
	if err != nil {
		return err
	}
	defer sender.Close()
	if err := sender.Submit(to, raw); err != nil {
		return err
	}
	query := url.Values{"to": {to}, "after": {fmt.Sprint(newest(before))}}
	// The letter has gone, and an error now would have it sent twice.
	if err := v.mail.Keep(mailer.Sent, raw); err != nil {
		query.Set("nocopy", "")
	}
	v.w.Header().Set("Location", v.home+"/posted?"+query.Encode())
	if fromScript(v.r) {
		v.w.WriteHeader(http.StatusNoContent)
	} else {
		v.w.WriteHeader(http.StatusSeeOther)
	}
	return nil
}

// showPosted becomes the moderator's answer as soon as there is one.
func (v *visit) showPosted() error {
	to, err := clubAddress(v.r.Form.Get("to"))
	if err != nil {
		return err
	}
	p := &posted{To: to, Awaited: strings.EqualFold(to, v.options.Moderator), NoCopy: v.r.Form.Has("nocopy")}
	// Surveyed first, so that an answer which the wait misses is still news to the page.
	m, err := v.survey()
	if err != nil {
		return err
	}
	if p.Awaited && !p.NoCopy {
		answers, err := v.mail.Await(v.r.Context(), mailer.Filter{After: number(v.r.Form.Get("after")), From: to}, answerPatience)
		if err != nil {
			return err
		}
		// The first says how the letter was read, and points to any that follow.
		if len(answers) > 0 {
			http.Redirect(v.w, v.r, v.letterURL(inbox, answers[len(answers)-1]), http.StatusSeeOther)
			return nil
		}
	}
	return v.render(v.w, http.StatusOK, "posted", page{Title: "Sent", Mailbox: m, Posted: p})
}
