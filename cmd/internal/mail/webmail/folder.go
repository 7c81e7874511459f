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
)

const (
	pageLength = 50
	// newsPatience is how long the page's question "is there new mail?" is held open.
	newsPatience = 25 * time.Second
)

// mailbox is the list and the links that stand round every page.
type mailbox struct {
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

// row is one letter in a list, with its subject divided into Game and Topic, less any key.
// In a letter about the club, Game is the club's name.
type row struct {
	mailer.Heading
	URL, Who    string
	Game, Topic string
}

var subjectParts = regexp.MustCompile(`(?s)^(Re: )?(?:Re: )*(?:\[([\w.-]{1,60})\] *)?(.*?)(?: \(key-\w+\))?$`)

func (v *visit) rows(f folder, ids ...uint32) ([]row, error) {
	headings, err := v.mail.List(folders[f], ids...)
	rows := make([]row, len(headings))
	for i, h := range headings {
		parts := subjectParts.FindStringSubmatch(h.Subject)
		rows[i] = row{
			Heading: h, URL: v.letterURL(f, h.ID), Who: cmp.Or(h.Name, h.From, "Unknown sender"),
			Game: parts[2], Topic: parts[1] + cmp.Or(parts[3], "(no subject)"),
		}
		if f == sent {
			rows[i].Who = "To " + strings.Join(h.Recipients, ", ")
		}
	}
	return rows, err
}

// row returns nil if there is no such letter.
func (v *visit) row(f folder, id uint32) (*row, error) {
	if id == 0 {
		return nil, nil
	}
	rows, err := v.rows(f, id)
	if len(rows) == 0 {
		return nil, err
	}
	return &rows[0], err
}

// survey fetches only one page of headings: that of the open letter, or the one asked for.
func (v *visit) survey() (*mailbox, error) {
	ids, err := v.mail.Search(mailer.Incoming, mailer.Filter{})
	if err != nil {
		return nil, err
	}
	unread, err := v.mail.Search(mailer.Incoming, mailer.Filter{Unread: true})
	if err != nil {
		return nil, err
	}
	m := &mailbox{
		Address: v.account.Address, Home: v.home, Moderator: v.options.Moderator, Folder: v.folder,
		Open: v.id(), Newest: newest(ids), Unread: len(unread),
	}
	if newest(unread) == m.Newest {
		m.Arrival, err = v.row(inbox, m.Newest)
		if err != nil {
			return nil, err
		}
	}
	if v.folder != inbox {
		ids, err = v.mail.Search(folders[v.folder], mailer.Filter{})
		if err != nil {
			return nil, err
		}
	}
	pages := max(1, (len(ids)+pageLength-1)/pageLength)
	n := int(min(max(1, number(v.r.Form.Get("page"))), uint32(pages)))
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
	m.Rows, err = v.rows(v.folder, ids[m.First-1:m.Last]...)
	return m, err
}

// show renders a page inside the mailbox.
func (v *visit) show(name string, p page) (err error) {
	p.Mailbox, err = v.survey()
	if err != nil {
		return err
	}
	return v.render(v.w, http.StatusOK, name, p)
}

func (v *visit) showFolder() error {
	return v.show("folder", page{Title: capital(string(v.folder)), Games: v.games()})
}

// awaitNews answers with the ID of the newest letter after a given one, or zero.
func (v *visit) awaitNews() error {
	var patience time.Duration
	if v.r.Form.Has("wait") {
		patience = newsPatience
	}
	ids, err := v.mail.Await(v.r.Context(), mailer.Filter{After: number(v.r.Form.Get("after"))}, patience)
	if err == nil {
		fmt.Fprintln(v.w, newest(ids))
	}
	return err
}
