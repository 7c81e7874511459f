package webmail

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/mailer/postoffice"
)

const (
	firstMailbox = "you"
	atClub       = "@" + postoffice.Domain
)

// folder is a folder as a URL names it.
type folder string

const (
	inbox folder = "inbox"
	sent  folder = "sent"
)

var folders = map[folder]mailbox.Folder{inbox: mailbox.Incoming, sent: mailbox.Sent}

// request is one HTTP request in one mailbox, with its IMAP connection. The mailbox is named in the URL and not in
// the cookie, so that each tab can have its own.
type request struct {
	*Server
	w       http.ResponseWriter
	r       *http.Request
	account mailer.Account
	mail    *mailer.Client
	// home starts the URL of everything in the mailbox.
	home   string
	folder folder
	// friend is the address that the letter being sent challenges, if it does.
	friend string
}

// clubAddress reads an address at the post office, given with or without the domain.
func clubAddress(text string) (string, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if !strings.Contains(text, "@") {
		text += atClub
	}
	address, err := message.ParseAddress(text)
	if err != nil {
		return "", problem{http.StatusBadRequest, fmt.Sprintf("%v. Try a plain name, such as anne%s.", err, atClub)}
	}
	if !postoffice.Serves(address) {
		return "", problem{http.StatusBadRequest, fmt.Sprintf(
			"%s is not at this post office, which serves only names of up to 64 characters at %s.", address, postoffice.Domain)}
	}
	return address, nil
}

func homeOf(address string) string {
	return "/m/" + url.PathEscape(strings.TrimSuffix(address, atClub))
}

func switchMailbox(w http.ResponseWriter, r *http.Request) error {
	address, err := clubAddress(cmp.Or(r.Form.Get("name"), firstMailbox))
	if err != nil {
		return err
	}
	http.Redirect(w, r, homeOf(address)+"/inbox", http.StatusSeeOther)
	return nil
}

// inMailbox logs in to the mailbox that the URL names, for as long as a request lasts.
func (s *Server) inMailbox(handle func(*request) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		address, err := clubAddress(r.PathValue("name"))
		if err != nil {
			return err
		}
		req := &request{
			Server: s, w: w, r: r, account: s.options.Office.Account(address),
			home: homeOf(address), folder: cmp.Or(folder(r.PathValue("folder")), inbox),
		}
		if folders[req.folder] == "" {
			return errNoPage
		}
		req.account.Timeout = mailTimeout
		// A letter that has begun to go is sent and filed, even if the browser hangs up.
		if r.Method == http.MethodPost {
			req.r = r.WithContext(context.WithoutCancel(r.Context()))
		}
		req.mail, err = req.account.Browse(req.r.Context())
		if err != nil {
			return err
		}
		defer req.mail.Close()
		return handle(req)
	}
}

// number reads a letter's ID or the like. Anything else is zero, which no letter has.
func number(text string) uint32 {
	n, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		return 0
	}
	return uint32(n)
}

// newest returns the first of some IDs that are newest first, or zero.
func newest(ids []uint32) uint32 { return cmp.Or(ids...) }

func (req *request) letterURL(f folder, id uint32) string {
	return fmt.Sprintf("%s/%s/%d", req.home, f, id)
}

// id is that of the letter in the URL.
func (req *request) id() uint32 { return number(req.r.PathValue("id")) }

func (req *request) fetch() (message.Arrival, error) {
	return req.mail.Fetch(folders[req.folder], req.id())
}
