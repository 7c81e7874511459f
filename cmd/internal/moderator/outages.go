package moderator

import (
	"fmt"
	"time"

	"github.com/induna/induna/store"
)

// heartbeatEvery is how often it is written down that mail is being read. After a crash, up to this much more is taken for an outage.
const heartbeatEvery = 5 * time.Minute

// Reconnected records any time for which the mailbox has gone unread, so that no deadline counts it.
func (m *Moderator) Reconnected() error {
	// UTC also drops the monotonic reading, which stands still while a machine sleeps.
	return m.noteOutage(m.Now().UTC())
}

// noteOutage records the time since the mailbox was last read, if that is longer than usual.
func (m *Moderator) noteOutage(now time.Time) error {
	since := time.Unix(0, m.lastRead.Load()).UTC()
	usual := m.Poll + heartbeatEvery
	if m.lastRead.Load() == 0 {
		stored, err := m.storedHeartbeat()
		if err != nil || stored.IsZero() {
			return err
		}
		since = stored
		usual = time.Minute
	}
	if now.Sub(since) <= usual {
		return nil
	}
	err := m.Store.Update(func(tx *store.Tx) error {
		if err := tx.Uptime().AddOutage(store.Span{From: since, To: now}); err != nil {
			return err
		}
		return tx.Uptime().PutHeartbeat(now)
	})
	if err != nil {
		return fmt.Errorf("recording an outage: %w", err)
	}
	m.Log.Info("mail went unread for a time, so deadlines are put back", "by", now.Sub(since).Round(time.Second))
	m.lastRead.Store(now.UnixNano())
	return nil
}

// noteRead records that the mailbox has just been read, and any outage before that.
func (m *Moderator) noteRead() error {
	now := m.Now().UTC()
	if err := m.noteOutage(now); err != nil {
		return err
	}
	stored, err := m.storedHeartbeat()
	if err != nil {
		return err
	}
	if now.Sub(stored) >= heartbeatEvery {
		if err := m.Store.Update(func(tx *store.Tx) error { return tx.Uptime().PutHeartbeat(now) }); err != nil {
			return fmt.Errorf("recording that mail is being read: %w", err)
		}
	}
	m.lastRead.Store(now.UnixNano())
	return nil
}

func (m *Moderator) storedHeartbeat() (stored time.Time, err error) {
	err = m.Store.View(func(tx *store.Tx) (err error) {
		stored, err = tx.Uptime().Heartbeat()
		return err
	})
	return stored, err
}
