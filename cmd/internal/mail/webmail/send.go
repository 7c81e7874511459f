package webmail

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
)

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
	subject := strings.TrimSpace(v.r.PostForm.Get("subject"))
	text := v.typed()
	if subject == "" && text == "" {
		return errEmpty
	}
	return v.postFresh(to, subject, text)
}

func (v *visit) postFresh(to, subject, text string) error {
	return v.post(to, subject+"\n"+text, func() ([]byte, error) {
		return mailer.Fresh(v.account.Address, to, subject, text, time.Now())
	})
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
	return v.post(r.From, text, func() ([]byte, error) { return v.composeReply(r, text) })
}

func (v *visit) composeReply(to row, text string) ([]byte, error) {
	original, err := v.fetch()
	if err != nil {
		return nil, err
	}
	if v.takesOrders(to, original) {
		newer, err := v.newer(to)
		if err != nil {
			return nil, err
		}
		// The form names the newer letter that it warned of, if any.
		if newer != nil && newer.ID != number(v.r.PostForm.Get("despite")) {
			return nil, problem{http.StatusConflict, "A newer letter came in this game, so your reply was not sent."}
		}
	}
	return mailer.Reply(original.Raw, v.account.Address, text, time.Now())
}

// post sends the letter that compose writes, unless the form has sent it already, and leads on to the answer.
func (v *visit) post(to, typed string, compose func() ([]byte, error)) error {
	ticket, err := v.ticket()
	if err != nil {
		return err
	}
	id := v.messageID(ticket, to, typed)

	v.postbag.Lock()
	defer v.postbag.Unlock()
	earlier, err := v.sentUnder(ticket)
	if err != nil {
		return err
	}
	query := url.Values{"to": {to}, "letter": {id}, "at": {fmt.Sprint(time.Now().Unix())}}
	switch earlier {
	case id:
		// It has gone, and only the response was lost.
	case "":
		raw, err := v.submit(to, id, compose)
		if err != nil {
			return err
		}
		// The letter has gone, so a failure to keep it must not read as a failure to send it.
		if err := v.mail.Keep(mailer.Sent, raw); err != nil {
			v.postbag.note(ticket, id)
			query.Set("nocopy", "")
		}
	default:
		return errSentBeforeChange
	}
	v.w.Header().Set("Location", v.home+"/posted?"+query.Encode())
	if fromScript(v.r) {
		v.w.WriteHeader(http.StatusNoContent)
	} else {
		v.w.WriteHeader(http.StatusSeeOther)
	}
	return nil
}

// submit hands a letter to the post office, and returns it as it went.
func (v *visit) submit(to, id string, compose func() ([]byte, error)) ([]byte, error) {
	raw, err := compose()
	if err != nil {
		return nil, err
	}
	raw, err = mailer.WithMessageID(raw, id)
	if err != nil {
		return nil, err
	}
	sender, err := v.account.Connect(v.r.Context())
	if err != nil {
		return nil, err
	}
	defer sender.Close()
	return raw, sender.Submit(to, raw)
}
