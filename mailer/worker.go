package mailer

import (
	"context"
	"errors"
	"fmt"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// worker fetches and prepares a slow letter in the background, so that the watcher can deal with others meanwhile.
//
// Its contract is this:
//
//   - It holds one letter at a time. Others wait for it in the mailbox, and not in memory.
//   - It changes nothing. Only the watcher hands letters over and files them, so they are filed in the order
//     in which they counted, and a letter that a worker drops is simply fetched again.
//   - Whatever it prepares is released exactly once: by the watcher after collect, or else by discard.
//   - Only the watcher's goroutine calls its methods. The goroutine that start begins touches nothing
//     but the worker's own connection, and that only until it has sent its result.
type worker struct {
	// letter is the one in hand, and result is nil unless there is one.
	letter location
	result chan workResult
	// session is the worker's own connection, which is made when it is first needed.
	session *session
	// offline is true if the server would not have another connection. The watcher then fetches for the worker.
	offline bool
}

// workResult is a prepared letter, or the failure to fetch it.
type workResult struct {
	arrival message.Arrival
	err     error
}

// job is what a worker is to do with one letter.
type job struct {
	account Account
	request fetchRequest
	// arrival is empty unless the letter has been fetched already.
	arrival message.Arrival
	// prepare may be nil.
	prepare func(message.Arrival) message.Prepared
	// finished is called once the result can be collected.
	finished func()
}

// errNoConnection is a worker's failure to log in.
var errNoConnection = errors.New("no further connection could be made")

func (k *worker) busy() bool { return k.result != nil }

// done reports whether collect would return at once.
func (k *worker) done() bool { return len(k.result) > 0 }

// start gives a job to a worker that is not busy.
func (k *worker) start(ctx context.Context, j job) {
	result := make(chan workResult, 1)
	k.letter = j.request.location
	k.result = result
	go func() {
		arrival, err := k.work(ctx, j)
		result <- workResult{arrival: arrival, err: err}
		j.finished()
	}()
}

func (k *worker) work(ctx context.Context, j job) (message.Arrival, error) {
	arrival := j.arrival
	if arrival.Raw == nil {
		var err error
		arrival, err = k.fetch(ctx, j)
		if err != nil {
			return message.Arrival{}, err
		}
	}
	if j.prepare != nil {
		arrival.Prepared = j.prepare(arrival)
	}
	return arrival, nil
}

func (k *worker) fetch(ctx context.Context, j job) (message.Arrival, error) {
	if k.session == nil {
		s, err := j.account.openSession(ctx)
		if err != nil {
			return message.Arrival{}, fmt.Errorf("%w: %w", errNoConnection, err)
		}
		k.session = s
	}
	// A folder that stays selected is not told of letters that have come since.
	k.session.selected = mailbox.Stay
	return k.session.fetchWaiting(j.request)
}

// collect waits for a busy worker's result, and leaves it free.
func (k *worker) collect() (message.Arrival, error) {
	result := <-k.result
	k.result = nil
	return result.arrival, result.err
}

// discard is collect for a letter that will not be handed over now.
func (k *worker) discard() {
	arrival, _ := k.collect() // If the letter is still wanted, the next try meets the same failure.
	release(arrival)
}

// hangUp closes the connection of a worker that is not busy.
func (k *worker) hangUp() {
	if k.session != nil {
		k.session.close()
	}
	k.session = nil
	k.offline = false
}

func release(a message.Arrival) {
	if a.Prepared != nil {
		a.Prepared.Release()
	}
}
