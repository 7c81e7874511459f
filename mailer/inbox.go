package mailer

import (
	"context"
	"log/slog"
	"time"

	"github.com/emersion/go-imap/v2"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// Inbox hands over an account's letters as they come, from the inbox and the
// junk folder. Whatever a failure leaves unmoved is handed over again, so Handle
// must know a letter that it has seen before.
type Inbox struct {
	Account Account
	// Junk names the junk folder. If it is empty, the server's own is looked for.
	Junk mailbox.Folder
	// Since leaves out mail from before that day.
	Since time.Time
	// Adopted, if set, is when the mailbox became the club's. Earlier mail is
	// handed over only if its header has a key.
	Adopted time.Time
	// Poll is the longest time between searches, whatever IDLE says.
	Poll   time.Duration
	Limits message.Limits
	// Handle deals with a letter, and returns the folder where it belongs. After an error the letter stays where it is.
	Handle func(message.Arrival) (mailbox.Folder, error)
	// ConversationOf, if set, is given a letter's header. Large letters then go to a background worker,
	// and letters of other conversations need not wait for them.
	ConversationOf func(message.Letter) Conversation
	// Prepare, if set, is called by the worker to do whatever need not wait for Handle.
	// It alone of these functions runs beside the others.
	Prepare func(message.Arrival) message.Prepared
	// Bookmarks are those that Mark was last given. Mark, if set, keeps one for the next run.
	Bookmarks map[mailbox.Folder]mailbox.Bookmark
	Mark      func(mailbox.Folder, mailbox.Bookmark) error
	// Connected, if set, is called once the inbox is open.
	Connected func()
	// Drained, if set, is told of a time before which every letter that came has been handed over.
	Drained func(time.Time)
	Log     *slog.Logger

	// What follows outlasts a connection, since a bad letter may be what broke it.
	failures map[location]fetchFailure
	// singly is true once a batch could not be fetched, until the waiting letters have been gone through one by one.
	singly bool
}

// location is where a letter is. A UID means nothing without its folder's UIDVALIDITY.
type location struct {
	folder   mailbox.Folder
	validity uint32
	uid      imap.UID
}

// fetchFailure is a run of failures to fetch one letter. After a few the letter is skipped
// for a while, so that one which breaks the connection cannot hold up those behind it.
type fetchFailure struct {
	count       int
	first, last time.Time
	// received is when the letter came.
	received time.Time
}

const (
	mostFetchTries  = 3
	fetchRetryDelay = 15 * time.Minute
	// giveUpFetchAfter is how long the inbox does not count as drained for want of one letter.
	giveUpFetchAfter = 24 * time.Hour
)

// due reports whether the letter should be tried now.
func (f fetchFailure) due() bool {
	return f.count < mostFetchTries || time.Since(f.last) > fetchRetryDelay
}

// Watch works through the mail on one connection, until that or the context
// ends or Handle fails.
func (in *Inbox) Watch(ctx context.Context) error {
	s, err := in.Account.openSession(ctx)
	if err != nil {
		return err
	}
	defer s.close()
	if in.failures == nil {
		in.failures = map[location]fetchFailure{}
	}
	if in.Bookmarks == nil {
		in.Bookmarks = map[mailbox.Folder]mailbox.Bookmark{}
	}
	if in.Connected != nil {
		in.Connected()
	}
	w := newWatcher(in, s)
	// The workers' context must end before they are waited for.
	defer w.stopWorkers()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	return w.run(ctx)
}
