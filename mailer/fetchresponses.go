package mailer

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// A server may report a change of flags in the middle of a FETCH, and may spread what was asked
// for over several responses (RFC 3501 §7, §7.4.2). The library gives a command only the first
// response about each letter, and hands the others to a handler. This file puts them together again.

type fetched = imapclient.FetchMessageBuffer

// handlerGrace is how long the library's goroutine may take to hand over a response that has
// already arrived. It is waited out only if the server never sent all that was asked for.
const handlerGrace = 2 * time.Second

// laterResponses gathers the FETCH responses that the library gives to no command.
type laterResponses struct {
	mu sync.Mutex
	// wanted is nil between commands, when responses are only news of flags.
	wanted    imap.UIDSet
	responses []*fetched
	// reading counts those that have been begun and not finished.
	reading int
	arrived chan struct{}
}

// handle is the library's handler, and runs in a goroutine of its own.
func (l *laterResponses) handle(data *imapclient.FetchMessageData) {
	l.mu.Lock()
	l.reading++
	l.mu.Unlock()

	response, err := data.Collect()

	l.mu.Lock()
	defer l.mu.Unlock()
	l.reading--
	// An error here ends the connection, and the command reports it.
	if err == nil && l.wanted.Contains(response.UID) {
		l.responses = append(l.responses, response)
	}
	select {
	case l.arrived <- struct{}{}:
	default:
	}
}

func (l *laterResponses) expect(uids imap.UIDSet) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.wanted = uids
	l.responses = nil
}

// take returns the responses gathered since it was last called, and whether more are being read.
func (l *laterResponses) take() (responses []*fetched, more bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	responses = l.responses
	l.responses = nil
	return responses, l.reading > 0
}

// fetchAll returns, in order of UID, the letters of which the server gave all that was asked for.
func (s *session) fetchAll(uids imap.UIDSet, options *imap.FetchOptions) ([]*fetched, error) {
	s.later.expect(uids)
	defer s.later.expect(nil)
	letters, err := s.client.Fetch(uids, options).Collect()
	if err != nil {
		return nil, err
	}
	byUID := map[imap.UID]*fetched{}
	for _, letter := range letters {
		byUID[letter.UID] = letter
	}
	incomplete := func(letter *fetched) bool { return !hasAll(letter, options) }
	// Only an empty letter has no size, so one is waited for, but not insisted on.
	awaited := func(letter *fetched) bool {
		return incomplete(letter) || options.RFC822Size && letter.RFC822Size == 0
	}
	grace := time.NewTimer(handlerGrace)
	defer grace.Stop()
	for waiting := true; waiting; {
		responses, more := s.later.take()
		for _, response := range responses {
			if first := byUID[response.UID]; first != nil {
				merge(first, response)
				continue
			}
			byUID[response.UID] = response
			letters = append(letters, response)
		}
		if !more && !slices.ContainsFunc(letters, awaited) {
			break
		}
		select {
		case <-s.later.arrived:
		case <-grace.C:
			waiting = false
		}
	}
	letters = slices.DeleteFunc(letters, incomplete)
	slices.SortFunc(letters, func(a, b *fetched) int { return cmp.Compare(a.UID, b.UID) })
	return letters, nil
}

func hasAll(letter *fetched, asked *imap.FetchOptions) bool {
	lacksDate := asked.InternalDate && letter.InternalDate.IsZero()
	lacksStructure := asked.BodyStructure != nil && letter.BodyStructure == nil
	lacksEnvelope := asked.Envelope && letter.Envelope == nil
	return !lacksDate && !lacksStructure && !lacksEnvelope && len(letter.BodySection) >= len(asked.BodySection)
}

func merge(into, from *fetched) {
	if from.Flags != nil {
		into.Flags = from.Flags
	}
	if into.InternalDate.IsZero() {
		into.InternalDate = from.InternalDate
	}
	if into.BodyStructure == nil {
		into.BodyStructure = from.BodyStructure
	}
	into.Envelope = cmp.Or(into.Envelope, from.Envelope)
	into.RFC822Size = cmp.Or(into.RFC822Size, from.RFC822Size)
	into.BodySection = append(into.BodySection, from.BodySection...)
}
