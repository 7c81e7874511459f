package webmail

import (
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// letter is the letter being read.
type letter struct {
	row
	// HasHTML offers the choice of forms. Paragraphs are shown unless AsHTML.
	HasHTML, AsHTML bool
	Paragraphs      []paragraph
	Files           []file
	Fault           error
	CanReply        bool
	// MessageID names the draft of a reply in the browser's storage, which other clubs on this port have used too.
	MessageID string
	// Orders is true of the moderator's letter to a seat, and Newer is that game's newest if this is not.
	Orders bool
	Newer  *row
}

type file struct {
	Name, URL string
	Bytes     int
}

// pictureTypes may be shown. Anything else, SVG above all, is only ever downloaded.
var pictureTypes = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}

func (req *request) contents() (message.Contents, error) {
	arrival, err := req.fetch()
	if err != nil {
		return message.Contents{}, err
	}
	return message.Unpack(arrival, message.DefaultLimits()), nil
}

// openRow returns the heading of the letter in the URL.
func (req *request) openRow() (row, error) {
	r, err := req.row(req.folder, req.id())
	if err != nil {
		return row{}, err
	}
	if r == nil {
		return row{}, mailer.ErrGone
	}
	return *r, nil
}

func (req *request) showLetter() error {
	r, err := req.openRow()
	if err != nil {
		return err
	}
	arrival, err := req.fetch()
	if err != nil {
		return err
	}
	c := message.Unpack(arrival, message.DefaultLimits())
	if r.Unread {
		if err := req.mail.MarkRead(folders[req.folder], r.ID); err != nil {
			return err
		}
	}
	l := &letter{
		row: r, HasHTML: c.HTML != "", AsHTML: c.HTML != "" && req.r.Form.Get("as") != "text", Fault: c.Fault,
		CanReply: req.folder == inbox && r.From != "", MessageID: read(arrival).MessageID(), Orders: req.takesOrders(r, arrival),
	}
	if !l.AsHTML {
		l.Paragraphs = paragraphs(c.Text)
	}
	for i, e := range c.Enclosures {
		inline := l.AsHTML && e.ContentID != "" && strings.Contains(c.HTML, "cid:"+e.ContentID)
		if !inline {
			l.Files = append(l.Files, file{Name: fileName(e, i), URL: fmt.Sprint(req.partsURL(), i+1), Bytes: len(e.Data)})
		}
	}
	m, err := req.loadMailbox()
	if err != nil {
		return err
	}
	// This comes after the mailbox is read, so that a letter which it misses is still news to the page.
	if l.Orders {
		l.Newer, err = req.newer(r)
		if err != nil {
			return err
		}
	}
	return req.render(req.w, http.StatusOK, "letter", page{Title: r.Topic, Mailbox: m, Letter: l})
}

func read(arrival message.Arrival) message.Letter {
	return message.Read(arrival, message.DefaultLimits())
}

// takesOrders reports whether a letter is the moderator's to a seat. The subject cannot show that, since
// letters about the club have its name where a game's would be. Only a seat's have a tag in their Message-ID.
func (req *request) takesOrders(r row, arrival message.Arrival) bool {
	return req.folder == inbox && r.Game != "" && req.fromModerator(r) && read(arrival).Tagged()
}

func (req *request) fromModerator(r row) bool {
	return strings.EqualFold(r.From, req.options.Moderator)
}

// newer returns the newest letter of the game whose orders r takes, or nil if r is that.
func (req *request) newer(r row) (*row, error) {
	ids, err := req.mail.Search(mailbox.Incoming, mailer.Filter{After: r.ID, From: r.From, Subject: "[" + r.Game + "]"})
	if err != nil {
		return nil, err
	}
	// The search also finds the words in the middle of a name or subject.
	for some := range slices.Chunk(ids, pageLength) {
		rows, err := req.rows(inbox, some...)
		if err != nil {
			return nil, err
		}
		for _, later := range rows {
			if !strings.EqualFold(later.Game, r.Game) {
				continue
			}
			arrival, err := req.mail.Fetch(mailbox.Incoming, later.ID)
			if err != nil {
				return nil, err
			}
			if req.takesOrders(later, arrival) {
				return &later, nil
			}
		}
	}
	return nil, nil
}

// partsURL is followed by an enclosure's number, from 1.
func (req *request) partsURL() string { return req.letterURL(req.folder, req.id()) + "/part/" }

func fileName(e message.Enclosure, i int) string {
	return cmp.Or(e.Name, fmt.Sprint("attachment-", i+1))
}

func (req *request) showEnclosure() error {
	c, err := req.contents()
	if err != nil {
		return err
	}
	n := number(req.r.PathValue("part"))
	if n == 0 || n > uint32(len(c.Enclosures)) {
		return errNoPage
	}
	e := c.Enclosures[n-1]
	disposition := "inline"
	if !slices.Contains(pictureTypes, e.MediaType) {
		e.MediaType = "application/octet-stream"
		disposition = "attachment"
	}
	h := req.w.Header()
	h.Set("Content-Type", e.MediaType)
	h.Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": fileName(e, int(n-1))}))
	h.Set("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
	_, _ = req.w.Write(e.Data) // A browser that has gone needs no more.
	return nil
}
