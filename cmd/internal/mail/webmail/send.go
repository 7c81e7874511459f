package webmail

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

var errEmpty = problem{http.StatusBadRequest, "Type something first."}

// plainSpacing undoes the line endings of a form, and the no-break spaces of text that was copied from a page.
var plainSpacing = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

func (req *request) typed() string {
	text := strings.ToValidUTF8(req.r.PostForm.Get("text"), "\ufffd")
	return strings.TrimRight(plainSpacing.Replace(text), " \t\n")
}

func (req *request) showBlankLetter() error { return req.show("write", page{Title: "New letter"}) }

func (req *request) sendFresh() error {
	to, err := clubAddress(req.r.PostForm.Get("to"))
	if err != nil {
		return err
	}
	subject := strings.TrimSpace(req.r.PostForm.Get("subject"))
	text := req.typed()
	files, err := req.attached()
	if err != nil {
		return err
	}
	if subject == "" && text == "" && files == nil {
		return errEmpty
	}
	return req.postFresh(to, subject, text, files...)
}

func (req *request) postFresh(to, subject, text string, files ...message.Enclosure) error {
	return req.post(to, subject+"\n"+text+fingerprint(files), func() ([]byte, error) {
		return message.Fresh(req.account.Address, to, subject, text, time.Now(), files...)
	})
}

func (req *request) sendReply() error {
	text := req.typed()
	files, err := req.attached()
	if err != nil {
		return err
	}
	if text == "" && files == nil {
		return errEmpty
	}
	r, err := req.openRow()
	if err != nil {
		return err
	}
	if r.From == "" {
		return problem{http.StatusBadRequest, "That letter has no sender to reply to."}
	}
	return req.post(r.From, text+fingerprint(files), func() ([]byte, error) { return req.composeReply(r, text, files) })
}

func (req *request) composeReply(to row, text string, files []message.Enclosure) ([]byte, error) {
	original, err := req.fetch()
	if err != nil {
		return nil, err
	}
	if req.isToSeat(to, original) {
		newer, err := req.newer(to)
		if err != nil {
			return nil, err
		}
		// The form names the newer letter that it warned of, if any.
		if newer != nil && newer.ID != number(req.r.PostForm.Get("despite")) {
			return nil, problem{http.StatusConflict, "The game has moved on since this letter, so your reply was not sent."}
		}
	}
	return message.Reply(original.Raw, req.account.Address, text, time.Now(), files...)
}

// post sends the letter that compose writes, unless the form has sent it already, and leads on to the answer.
func (req *request) post(to, typed string, compose func() ([]byte, error)) error {
	ticket, err := req.ticket()
	if err != nil {
		return err
	}
	id := req.messageID(ticket, to, typed)

	req.sendLock.Lock()
	defer req.sendLock.Unlock()
	earlier, err := req.sentUnder(ticket)
	if err != nil {
		return err
	}
	query := url.Values{"to": {to}, "letter": {id}, "at": {fmt.Sprint(time.Now().Unix())}}
	if req.friend != "" {
		query.Set("friend", req.friend)
	}
	switch earlier {
	case id:
		// It has gone, and only the response was lost.
	case "":
		raw, err := req.submit(to, id, compose)
		if err != nil {
			return err
		}
		// The letter has gone, so a failure to keep it must not read as a failure to send it.
		if err := req.mail.Keep(mailbox.Sent, raw); err != nil {
			req.sendLock.note(ticket, id)
			query.Set("nocopy", "")
		}
	default:
		return errSentBeforeChange
	}
	req.w.Header().Set("Location", req.home+"/posted?"+query.Encode())
	if fromScript(req.r) {
		req.w.WriteHeader(http.StatusNoContent)
	} else {
		req.w.WriteHeader(http.StatusSeeOther)
	}
	return nil
}

// submit hands a letter to the post office, and returns it as it went.
func (req *request) submit(to, id string, compose func() ([]byte, error)) ([]byte, error) {
	raw, err := compose()
	if err != nil {
		return nil, err
	}
	raw, err = message.WithMessageID(raw, id)
	if err != nil {
		return nil, err
	}
	sender, err := req.account.Connect(req.r.Context())
	if err != nil {
		return nil, err
	}
	defer sender.Close()
	return raw, sender.Submit(to, raw)
}
