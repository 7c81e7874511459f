package webmail

import (
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/induna/induna/mailer"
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
	// Orders is true of the moderator's letter to a seat in a game that is going on.
	Orders bool
	// Newer is set if the game has moved on since.
	Newer *row
	// Lesson is true of one, and Guided of any letter whose map may say how to write orders.
	Lesson, Guided bool
	ShortReplies   []shortReply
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
		CanReply: req.folder == inbox && r.From != "", MessageID: read(arrival).MessageID(),
		Lesson: req.isLesson(r), Guided: req.fromModerator(r), ShortReplies: req.shortReplies(r),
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
	if req.isToSeat(r, arrival) {
		if err := req.placeInGame(l); err != nil {
			return err
		}
	}
	return req.render(req.w, http.StatusOK, "letter", page{Title: r.Topic, Mailbox: m, Letter: l, Friend: req.challenged()})
}

// placeInGame notes how far the game of a letter to a seat has got.
func (req *request) placeInGame(l *letter) error {
	ended, err := req.hasEnded(l.row)
	if err != nil {
		return err
	}
	l.Orders = !ended
	l.Guided = !ended
	l.Newer, err = req.newer(l.row)
	return err
}

func read(arrival message.Arrival) message.Letter {
	return message.Read(arrival, message.DefaultLimits())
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
