package postoffice

import (
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/emersion/go-imap/v2"
	bolt "go.etcd.io/bbolt"
)

const inbox = "INBOX"

// The file has a bucket of folders for each owner. Each folder has a bucket of
// items and one of bodies, named by its UIDVALIDITY and keyed by UID.
var (
	settingsBucket = []byte("settings")
	ownersBucket   = []byte("owners")
	itemsBucket    = []byte("items")
	bodiesBucket   = []byte("bodies")
	detailsKey     = []byte("details")
)

// database is the mail on disk.
type database struct {
	path string
	// file is held for reading through every transaction, and for writing while compact replaces db.
	file sync.RWMutex
	db   *bolt.DB

	mu sync.Mutex
	// changed is closed, and forgotten, when an owner's mail changes.
	changed map[string]chan struct{}
}

func openDatabase(path string) (*database, error) {
	d := &database{path: path, changed: map[string]chan struct{}{}}
	if err := d.open(); err != nil {
		return nil, err
	}
	err := d.write(func(tx *bolt.Tx) error {
		for _, name := range [][]byte{settingsBucket, ownersBucket, itemsBucket, bodiesBucket, largeBucket} {
			if _, err := tx.CreateBucketIfNotExists(name); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, errors.Join(err, d.close())
	}
	return d, nil
}

func (d *database) open() error {
	db, err := bolt.Open(d.path, 0o600, &bolt.Options{Timeout: time.Second})
	if err != nil {
		return err
	}
	d.db = db
	return nil
}

func (d *database) close() error {
	d.file.Lock()
	defer d.file.Unlock()
	return d.db.Close()
}

func (d *database) read(look func(*bolt.Tx) error) error {
	d.file.RLock()
	defer d.file.RUnlock()
	return d.db.View(look)
}

func (d *database) write(change func(*bolt.Tx) error) error {
	d.file.RLock()
	defer d.file.RUnlock()
	return d.db.Update(change)
}

// details returns those of the last run, or just a new password.
func (d *database) details() (Details, error) {
	details := Details{Password: strings.ToLower(rand.Text())}
	err := d.read(func(tx *bolt.Tx) error {
		if kept := tx.Bucket(settingsBucket).Get(detailsKey); kept != nil {
			return json.Unmarshal(kept, &details)
		}
		return nil
	})
	return details, err
}

func (d *database) putDetails(details Details) error {
	return d.write(func(tx *bolt.Tx) error { return put(tx.Bucket(settingsBucket), detailsKey, details) })
}

// watch returns a channel that is closed at the next change to an owner's mail.
func (d *database) watch(owner string) <-chan struct{} {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.changed[owner] == nil {
		d.changed[owner] = make(chan struct{})
	}
	return d.changed[owner]
}

func (d *database) announce(owner string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if watchers := d.changed[owner]; watchers != nil {
		close(watchers)
		delete(d.changed, owner)
	}
}

func (d *database) view(owner string, look func(mailbox) error) error {
	return d.read(func(tx *bolt.Tx) error { return look(mailbox{tx: tx, owner: owner}) })
}

func (d *database) update(owner string, change func(mailbox) error) error {
	defer d.announce(owner)
	return d.write(func(tx *bolt.Tx) error { return change(mailbox{tx: tx, owner: owner}) })
}

// deliver reaches every owner or none.
func (d *database) deliver(owners []string, raw []byte, now time.Time) error {
	err := d.write(func(tx *bolt.Tx) error {
		for _, owner := range owners {
			m := mailbox{tx: tx, owner: owner}
			f, err := m.ensureInbox()
			if err != nil {
				return err
			}
			if _, err := m.add(f, item{Received: now}, raw); err != nil {
				return err
			}
		}
		return nil
	})
	for _, owner := range owners {
		d.announce(owner)
	}
	return err
}

func put[T Details | folder | item](b *bolt.Bucket, key []byte, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return b.Put(key, data)
}

func numberKey[N uint32 | imap.UID](n N) []byte { return binary.BigEndian.AppendUint32(nil, uint32(n)) }
