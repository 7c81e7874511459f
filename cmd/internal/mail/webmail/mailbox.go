package webmail

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
)

const (
	pageLength = 50
	// newsWait is how long the page's question "is there new mail?" is held open.
	newsWait = 25 * time.Second
)

// mailboxView is the list and the links that stand round every page.
type mailboxView struct {
	Address, Home, Moderator string
	Folder                   folder
	Rows                     []row
	// Open is the ID of the letter being read.
	Open uint32
	// First and Last number the rows among Total. The pages are zero where there is none.
	First, Last, Total   int
	NewerPage, OlderPage int
	// Newest, Unread and Arrival are of the inbox, whichever folder is shown.
	Newest  uint32
	Unread  int
	Arrival *row
}

// row is one letter in a list, with its subject divided into Game, Topic and any Key.
// In a letter about the club, Game is the club's name, and in a lesson it names that.
type row struct {
	mailer.Heading
	URL, Who    string
	Game, Topic string
	Key         string
}

var subjectParts = regexp.MustCompile(`(?s)^(Re: )?(?:Re: )*(?:\[([\w.-]{1,60}(?: lesson \d+| tutorial)?)\] *)?(.*?)(?: \((key-\w+)\))?$`)

func (req *request) rows(f folder, ids ...uint32) ([]row, error) {
	headings, err := req.mail.List(folders[f], ids...)
	if err != nil {
		return nil, err
	}
	rows := make([]row, len(headings))
	for i, h := range headings {
		parts := subjectParts.FindStringSubmatch(h.Subject)
		rows[i] = row{
			Heading: h, URL: req.letterURL(f, h.ID), Who: cmp.Or(h.Name, h.From, "Unknown sender"),
			Game: parts[2], Key: parts[4], Topic: parts[1] + cmp.Or(parts[3], "(no subject)"),
		}
		if f == sent {
			rows[i].Who = "To " + strings.Join(h.Recipients, ", ")
		}
	}
	return rows, nil
}

// row returns nil if there is no such letter.
func (req *request) row(f folder, id uint32) (*row, error) {
	if id == 0 {
		return nil, nil
	}
	rows, err := req.rows(f, id)
	if len(rows) == 0 {
		return nil, err
	}
	return &rows[0], nil
}

// loadMailbox reads what stands round every page. It fetches only one page of headings: that of the open letter, or
// the one asked for.
func (req *request) loadMailbox() (*mailboxView, error) {
	ids, err := req.mail.Search(mailbox.Incoming, mailer.Filter{})
	if err != nil {
		return nil, err
	}
	unread, err := req.mail.Search(mailbox.Incoming, mailer.Filter{Unread: true})
	if err != nil {
		return nil, err
	}
	m := &mailboxView{
		Address: req.account.Address, Home: req.home, Moderator: req.options.Moderator, Folder: req.folder,
		Open: req.id(), Newest: newest(ids), Unread: len(unread),
	}
	if newest(unread) == m.Newest {
		m.Arrival, err = req.row(inbox, m.Newest)
		if err != nil {
			return nil, err
		}
	}
	if req.folder != inbox {
		ids, err = req.mail.Search(folders[req.folder], mailer.Filter{})
		if err != nil {
			return nil, err
		}
	}
	pages := max(1, (len(ids)+pageLength-1)/pageLength)
	n := int(min(max(1, number(req.r.Form.Get("page"))), uint32(pages)))
	if place := slices.Index(ids, m.Open); place >= 0 {
		n = place/pageLength + 1
	}
	m.First = (n-1)*pageLength + 1
	m.Last = min(n*pageLength, len(ids))
	m.Total = len(ids)
	m.NewerPage = n - 1
	if n < pages {
		m.OlderPage = n + 1
	}
	m.Rows, err = req.rows(req.folder, ids[m.First-1:m.Last]...)
	return m, err
}

// show renders a page inside the mailbox.
func (req *request) show(name string, p page) (err error) {
	p.Mailbox, err = req.loadMailbox()
	if err != nil {
		return err
	}
	return req.render(req.w, http.StatusOK, name, p)
}

func (req *request) showFolder() error {
	return req.show("folder", page{Title: capital(string(req.folder)), Start: req.startMenu()})
}

// awaitNews answers with the ID of the newest letter after a given one, or zero.
func (req *request) awaitNews() error {
	var answerTimeout time.Duration
	if req.r.Form.Has("wait") {
		answerTimeout = newsWait
	}
	ids, err := req.mail.Await(req.r.Context(), mailer.Filter{After: number(req.r.Form.Get("after"))}, answerTimeout)
	if err != nil {
		return err
	}
	fmt.Fprintln(req.w, newest(ids))
	return nil
}
