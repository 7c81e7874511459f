package postoffice

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-message"
	"github.com/emersion/go-message/mail"
)

func (s *session) Search(kind imapserver.NumKind, criteria *imap.SearchCriteria, _ *imap.SearchOptions) (*imap.SearchData, error) {
	var seqs imap.SeqSet
	var uids imap.UIDSet
	err := s.view(func(m mailbox) error {
		return s.each(m, everything, func(place int, it item) error {
			raw := sync.OnceValue(func() []byte { return m.body(s.folder, it) })
			if (candidate{item: it, selection: &s.selection, place: place, raw: raw}).matches(*criteria) {
				seqs.AddNum(uint32(place + 1))
				uids.AddNum(it.UID)
			}
			return nil
		})
	})
	if kind == imapserver.NumKindUID {
		return &imap.SearchData{All: uids}, err
	}
	return &imap.SearchData{All: seqs}, err
}

// candidate is a letter being searched. Its body is read only if need be.
type candidate struct {
	item
	selection *selection
	place     int
	raw       func() []byte
}

func every[T any](things []T, ok func(T) bool) bool {
	return !slices.ContainsFunc(things, func(thing T) bool { return !ok(thing) })
}

// matches follows RFC 3501 §6.4.4.
func (c candidate) matches(q imap.SearchCriteria) bool {
	return c.matchesListing(q) && c.matchesContent(q) && c.matchesNested(q)
}

// matchesListing tests the criteria that need no body.
func (c candidate) matchesListing(q imap.SearchCriteria) bool {
	numbered := every(q.SeqNum, func(set imap.SeqSet) bool { return c.selection.covers(set, c.place) }) &&
		every(q.UID, func(set imap.UIDSet) bool { return c.selection.covers(set, c.place) })
	flagged := every(q.Flag, c.has) && !slices.ContainsFunc(q.NotFlag, c.has)
	sized := (q.Larger == 0 || c.Size > q.Larger) && (q.Smaller == 0 || c.Size < q.Smaller)
	return numbered && flagged && sized && onDays(c.Received, q.Since, q.Before)
}

func (c candidate) matchesContent(q imap.SearchCriteria) bool {
	asksWhenSent := !q.SentSince.IsZero() || !q.SentBefore.IsZero()
	if asksWhenSent && !onDays(c.sent(), q.SentSince, q.SentBefore) {
		return false
	}
	anywhere := func(text string) bool { return contains(string(c.raw()), text) || c.bodyHas(text) }
	return every(q.Header, c.hasField) && every(q.Body, c.bodyHas) && every(q.Text, anywhere)
}

func (c candidate) matchesNested(q imap.SearchCriteria) bool {
	either := func(pair [2]imap.SearchCriteria) bool { return slices.ContainsFunc(pair[:], c.matches) }
	return !slices.ContainsFunc(q.Not, c.matches) && every(q.Or, either)
}

// onDays compares calendar days, whatever the zones.
func onDays(t, since, before time.Time) bool {
	day := t.Format(time.DateOnly)
	return (since.IsZero() || day >= since.Format(time.DateOnly)) && (before.IsZero() || day < before.Format(time.DateOnly))
}

func contains(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}

func (c candidate) header() *mail.Header {
	return &mail.Header{Header: message.Header{Header: headerOf(c.raw())}}
}

func (c candidate) sent() time.Time {
	date, _ := c.header().Date() // A letter with no date is older than any.
	return date
}

func (c candidate) hasField(want imap.SearchCriteriaHeaderField) bool {
	for fields := c.header().FieldsByKey(want.Key); fields.Next(); {
		if text, _ := fields.Text(); contains(text, want.Value) {
			return true
		}
	}
	return false
}

// bodyHas searches as much of the decoded text as can be read.
func (c candidate) bodyHas(text string) (found bool) {
	if letter, _ := message.Read(bytes.NewReader(c.raw())); letter != nil {
		_ = letter.Walk(func(_ []int, part *message.Entity, _ error) error {
			if kind, _, _ := part.Header.ContentType(); strings.HasPrefix(kind, "text/") {
				body, _ := io.ReadAll(part.Body)
				found = found || contains(string(body), text)
			}
			return nil
		})
	}
	return found
}
