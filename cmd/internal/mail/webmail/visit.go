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

var folders = map[folder]mailer.Folder{inbox: mailer.Incoming, sent: mailer.Sent}

// visit is one request in one mailbox. The mailbox is named in the URL and not
// in the cookie, so that each tab can have its own.
type visit struct {
	*Server
	w       http.ResponseWriter
	r       *http.Request
	account mailer.Account
	mail    *mailer.Client
	// home starts the URL of everything in the mailbox.
	home   string
	folder folder
}

// clubAddress reads an address at the post office, given with or without the domain.
func clubAddress(text string) (string, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if !strings.Contains(text, "@") {
		text += atClub
	}
	address, err := mailer.ParseAddress(text)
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
	if err == nil {
		http.Redirect(w, r, homeOf(address)+"/inbox", http.StatusSeeOther)
	}
	return err
}

func (s *Server) inMailbox(handle func(*visit) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		address, err := clubAddress(r.PathValue("name"))
		if err != nil {
			return err
		}
		v := &visit{
			Server: s, w: w, r: r, account: s.options.Office.Account(address),
			home: homeOf(address), folder: cmp.Or(folder(r.PathValue("folder")), inbox),
		}
		if folders[v.folder] == "" {
			return errNoPage
		}
		v.account.Timeout = mailTimeout
		// A letter that has begun to go is sent and filed, even if the browser hangs up.
		if r.Method == http.MethodPost {
			v.r = r.WithContext(context.WithoutCancel(r.Context()))
		}
		v.mail, err = v.account.Browse(v.r.Context())
		if err != nil {
			return err
		}
		defer v.mail.Close()
		return handle(v)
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

func (v *visit) letterURL(f folder, id uint32) string { return fmt.Sprintf("%s/%s/%d", v.home, f, id) }

// id is that of the letter in the URL.
func (v *visit) id() uint32 { return number(v.r.PathValue("id")) }

func (v *visit) fetch() (mailer.Arrival, error) { return v.mail.Fetch(folders[v.folder], v.id()) }
