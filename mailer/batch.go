package mailer

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/emersion/go-imap/v2"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// A batch is letters that are fetched with one command and moved with another, which costs a server little more than one does.
const (
	mostInBatch    = 50
	largestInBatch = 256 << 10
)

// errLater is returned for a letter that is left for a later round, and errForeign for one from
// before the mailbox was the club's that has no key. Neither is a failure.
var (
	errLater   = errors.New("the letter is left for a later round")
	errForeign = errors.New("the letter is not the club's")
)

// takeAll deals with letters in order, but for those that wait for a worker or behind one that does. It counts those dealt with.
func (w *watcher) takeAll(ctx context.Context, queue []waiting) (int, error) {
	w.delayed = nil
	w.again = false
	taken := 0
	for len(queue) > 0 {
		batch := w.nextBatch(queue)
		queue = queue[len(batch):]
		more, err := w.takeBatch(ctx, batch)
		if err != nil {
			return 0, err
		}
		taken += more
	}
	w.singly = false
	return taken, nil
}

// nextBatch returns the first letter, with any behind it in its folder that need no care of their own.
func (w *watcher) nextBatch(queue []waiting) []waiting {
	size := 0
	for _, letter := range queue[:min(len(queue), mostInBatch)] {
		if w.singly || letter.folder != queue[0].folder || !w.ordinary(letter) {
			break
		}
		size++
	}
	return queue[:max(1, size)]
}

// ordinary reports whether a letter can be fetched in a batch.
func (w *watcher) ordinary(letter waiting) bool {
	small := letter.listed.size <= min(largestInBatch, w.Limits.LetterBytes)
	delayed := w.needsWorker(letter) || w.knownToBeHeldBack(letter)
	doubtful := w.failures[letter.location].count > 0 || mayPredate(w.Bookmarks[letter.folder], w.Adopted, letter.listed)
	return small && !delayed && !doubtful
}

func (w *watcher) takeBatch(ctx context.Context, batch []waiting) (int, error) {
	fetched, err := w.fetchBatch(batch)
	if err != nil {
		w.singly = true
	}
	if w.tolerate(err) != nil {
		return 0, err
	}
	taken := 0
	byFolder := map[mailbox.Folder][]location{}
	for _, letter := range batch {
		to, err := w.take(ctx, letter, fetched[letter.uid])
		if errors.Is(err, errLater) {
			continue
		}
		if err != nil {
			return 0, err
		}
		taken++
		byFolder[to] = append(byFolder[to], letter.location)
	}
	for to, letters := range byFolder {
		if err := w.tolerate(w.file(to, letters...)); err != nil {
			return 0, err
		}
	}
	return taken, nil
}

// fetchBatch fetches a batch of two or more. What it leaves out must be fetched alone.
func (w *watcher) fetchBatch(batch []waiting) (map[imap.UID]message.Arrival, error) {
	if len(batch) == 1 {
		return nil, nil
	}
	var uids imap.UIDSet
	var size int64
	for _, letter := range batch {
		uids.AddNum(letter.uid)
		size += letter.listed.size
	}
	bodies, err := timedFor(w.session.conn, "fetching letters", size, func() (map[imap.UID][]byte, error) {
		if err := w.session.openFolderOf(batch[0].location); err != nil {
			return nil, err
		}
		return w.session.peekAll(uids, imap.PartSpecifierNone, largestInBatch+1)
	})
	if err != nil {
		return nil, err
	}
	fetched := map[imap.UID]message.Arrival{}
	for _, letter := range batch {
		// Some servers only estimate sizes.
		if raw := bodies[letter.uid]; raw != nil && len(raw) <= largestInBatch {
			fetched[letter.uid] = message.Arrival{
				Raw: raw, Size: letter.listed.size, Received: letter.listed.received, Junk: letter.folder != mailbox.Incoming,
			}
		}
	}
	return fetched, nil
}

// take hands a letter over, and returns where it belongs. The arrival is empty unless the letter has been fetched.
func (w *watcher) take(ctx context.Context, letter waiting, arrival message.Arrival) (mailbox.Folder, error) {
	arrival, err := w.obtain(ctx, letter, arrival)
	if errors.Is(err, errForeign) {
		return mailbox.Stay, nil
	}
	if err != nil {
		return mailbox.Stay, err
	}
	defer release(arrival)
	to, err := w.Handle(arrival)
	slow, isSlow := errors.AsType[*SlowError](err)
	if !isSlow || w.ConversationOf == nil {
		return to, err
	}
	w.slow[letter.location] = slow
	w.conversations[letter.location] = w.conversationIn(arrival.Raw)
	unprepared := arrival
	unprepared.Prepared = nil
	return w.take(ctx, letter, unprepared)
}

// obtain returns a letter if it is ready to be handed over, and otherwise errLater, errForeign or a failure.
func (w *watcher) obtain(ctx context.Context, letter waiting, arrival message.Arrival) (message.Arrival, error) {
	if w.needsWorker(letter) {
		return w.obtainFromWorker(ctx, letter, arrival)
	}
	if w.knownToBeHeldBack(letter) {
		return message.Arrival{}, w.delay(letter, w.conversations[letter.location])
	}
	if arrival.Raw == nil {
		var err error
		arrival, err = w.fetchAlone(letter)
		if err != nil {
			return message.Arrival{}, err
		}
	}
	if w.delayed == nil {
		return arrival, nil
	}
	if c := w.conversationIn(arrival.Raw); w.heldBack(letter, c) {
		return message.Arrival{}, w.delay(letter, c)
	}
	return arrival, nil
}

func (w *watcher) fetchAlone(letter waiting) (message.Arrival, error) {
	arrival, err := w.session.fetchWaiting(w.requestFor(letter))
	return arrival, w.noteFetch(letter, err)
}

// noteFetch counts a letter's failures to be fetched. It returns errLater for one that need not end the connection.
func (w *watcher) noteFetch(letter waiting, err error) error {
	if err == nil || errors.Is(err, errForeign) {
		delete(w.failures, letter.location)
		return err
	}
	failure := w.failures[letter.location]
	failure.count++
	failure.last = time.Now()
	failure.first = cmp.Or(failure.first, failure.last)
	failure.received = letter.listed.received
	w.failures[letter.location] = failure
	if failure.count >= mostFetchTries {
		w.Log.Error("a letter cannot be fetched, so those behind it go first",
			"folder", letter.folder, "received", letter.listed.received, "error", err, "retry_in", fetchRetryDelay)
	}
	return cmp.Or(w.tolerate(err), errLater)
}

// fetchRequest is all that any connection needs to fetch a waiting letter.
type fetchRequest struct {
	waiting
	limits message.Limits
	// adopted is set if the letter may be from before that time.
	adopted      time.Time
	askStructure bool
}

func (w *watcher) requestFor(letter waiting) fetchRequest {
	// A structure that the server or the library cannot describe may be why the last try failed.
	request := fetchRequest{waiting: letter, limits: w.Limits, askStructure: w.failures[letter.location].count == 0}
	if mayPredate(w.Bookmarks[letter.folder], w.Adopted, letter.listed) {
		request.adopted = w.Adopted
	}
	return request
}

// fetchWaiting returns errForeign for a letter that is not the club's, of which it has fetched only the header.
func (s *session) fetchWaiting(r fetchRequest) (message.Arrival, error) {
	return timedFor(s.conn, "fetching a letter", min(r.listed.size, r.limits.LetterBytes), func() (message.Arrival, error) {
		if err := s.openFolderOf(r.location); err != nil {
			return message.Arrival{}, err
		}
		old := false
		if !r.adopted.IsZero() {
			header, err := s.header(r.uid)
			if err != nil {
				return message.Arrival{}, err
			}
			old = predates(r.adopted, r.listed, header)
			if old && message.ReadHeader(header).Answered == nil {
				return message.Arrival{}, errForeign
			}
		}
		arrival, err := s.fetch(r.listed, r.limits, r.askStructure)
		arrival.Old = old
		arrival.Junk = r.folder != mailbox.Incoming
		return arrival, err
	})
}

// file moves some letters of one folder or, if they are to Stay, notes that they have been left.
func (w *watcher) file(to mailbox.Folder, letters ...location) error {
	from := letters[0].folder
	var uids imap.UIDSet
	for _, letter := range letters {
		uids.AddNum(letter.uid)
	}
	if to == mailbox.Stay {
		left := w.left[from]
		left.AddSet(uids)
		w.left[from] = left
		return nil
	}
	err := w.session.conn.exchange("opening "+string(from), func() error { return w.session.openFolderOf(letters[0]) })
	if err == nil {
		err = w.session.file(uids, to)
	}
	stillDue := to
	if err == nil || errors.Is(err, ErrGone) {
		stillDue = mailbox.Stay
	}
	for _, letter := range letters {
		w.filed[letter] = stillDue
	}
	return err
}
