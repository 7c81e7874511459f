package moderator

import (
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/ratelimit"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Settings are a club's choices.
type Settings struct {
	// Club is the name that players see.
	Club string
	policy.Policy
	// Poll is the longest time between looks at the inbox.
	Poll time.Duration
	// Skill is how hard the bots think.
	Skill engine.Skill
	// Practice lets anyone who writes start a game against the bot at once. It is safe
	// only where every sender is known, as in the built-in post office.
	Practice bool
	Limits   message.Limits
	// These cap a day's answers to letters without a good key.
	KeylessPerAddress, KeylessInAll int
	// KeyedPerHour is how many of one player's letters are dealt with in an hour. The rest wait.
	KeyedPerHour int
}

// Moderator runs a club. It is safe for concurrent use once its fields are set.
type Moderator struct {
	Settings
	Store *store.Store
	Rules engine.Library
	Pages *templates.Set
	Now   func() time.Time
	// Entropy is where seeds and secrets come from.
	Entropy io.Reader
	Log     *slog.Logger
	// Committed, if set, is called when there may be new letters or jobs.
	Committed func()
	// OnFailure, if set, is told of a timer or a game's letter that failed, with the Mark for its store.Failure.
	OnFailure func(key store.FailureKey, mark time.Time)

	// Scenarios are those that have been opened lately.
	Scenarios gametx.Scenarios
	// Scratch is the folder in which campaigns' programs are run. CampaignLocks has a mutex for each campaign's slow work.
	Scratch       string
	CampaignLocks sync.Map
	// replaying is true of a moderator that goes over old letters for a restore.
	replaying bool
	// deciding is held for the whole of an event, so that what was true of a letter when it was identified still is when it is decided.
	deciding sync.Mutex
	// lastRead is when the mailbox was last known to be read, in Unix nanoseconds, or 0.
	lastRead atomic.Int64
}

// Replaying returns a moderator of the same club, on its database or a copy, that is to go over old letters.
// It decides and saves as usual. But it writes to nobody, applies no rate, and chooses no seed.
func (m *Moderator) Replaying(db *store.Store) *Moderator {
	return &Moderator{
		Settings: m.Settings, Store: db, Rules: m.Rules, Pages: m.Pages,
		Now: m.Now, Entropy: m.Entropy, Log: m.Log, replaying: true,
	}
}

// Writer words and queues letters in the club's name, dated now.
func (m *Moderator) Writer(now time.Time) notify.Writer {
	return notify.Writer{
		Club: m.Club, Address: m.Address, Zone: m.Zone, Closed: m.Admission == policy.Closed,
		Pages: m.Pages, Now: now, Replaying: m.replaying,
	}
}

func (m *Moderator) gameEnv(entropy io.Reader) gametx.Env {
	return gametx.Env{Club: m.Club, Rules: m.Rules, Scenarios: &m.Scenarios, Entropy: entropy, Log: m.Log, Replaying: m.replaying}
}

func (m *Moderator) identifier(tx *store.Tx, now time.Time) triage.Identifier {
	return triage.Identifier{
		Tx: tx, Games: m.gameEnv(nil).In(tx, now), Now: now,
		Address: m.Address, Limits: m.Limits, Rules: m.Rules, Scenarios: &m.Scenarios, Tutor: TutorOf(m),
		PerHour: ratelimit.PerHour(m.KeyedPerHour), Practice: m.Practice, Open: m.Admission == policy.Open, Replaying: m.replaying,
	}
}

func (m *Moderator) reportFailure(key store.FailureKey, mark time.Time) {
	if m.OnFailure != nil {
		m.OnFailure(key, mark)
	}
}
