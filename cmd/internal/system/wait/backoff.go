package wait

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/induna/induna/mailer"
)

// BackOff is a pause that doubles with each failure.
type BackOff struct{ First, Most time.Duration }

// After gives the pause that follows some failures in a row. It varies, so that retries do not bunch.
func (b BackOff) After(failures int) time.Duration {
	pause := min(b.Most, b.First<<min(max(failures-1, 0), 20))
	return (pause - rand.N(pause/4)).Round(time.Millisecond)
}

// These say how soon to go back to a mail server. Providers lock an account whose login fails too often.
var (
	Unreachable = BackOff{time.Second, 5 * time.Minute}
	Refused     = BackOff{30 * time.Second, time.Hour}
)

// AfterMailError gives the pause that follows some failures to use a mail server, by the last of them.
func AfterMailError(failures int, err error) time.Duration {
	if _, refused := errors.AsType[*mailer.LoginError](err); refused {
		return Refused.After(failures)
	}
	return Unreachable.After(failures)
}
