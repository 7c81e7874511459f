package postoffice

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
	bolt "go.etcd.io/bbolt"
)

// folder is stored under its name, in its owner's bucket.
type folder struct {
	Name string `json:"name"`
	// ID is the UIDVALIDITY. It is never used again, even by a new file.
	ID           uint32 `json:"id"`
	Unsubscribed bool   `json:"unsubscribed,omitempty"`
}

// item is what is stored about a letter, beside its body.
type item struct {
	UID      imap.UID    `json:"uid"`
	Flags    []imap.Flag `json:"flags,omitempty"`
	Received time.Time   `json:"received"`
	Size     int64       `json:"size"`
	// Large numbers the bucket that holds its body, if that is not with the folder's others.
	Large uint64 `json:"large,omitempty"`
}

func (it item) has(flag imap.Flag) bool {
	return slices.ContainsFunc(it.Flags, func(f imap.Flag) bool { return strings.EqualFold(string(f), string(flag)) })
}

// mailbox is one owner's mail within a transaction.
type mailbox struct {
	tx    *bolt.Tx
	owner string
}

var (
	errNoFolder = &imap.Error{Type: imap.StatusResponseTypeNo, Code: imap.ResponseCodeNonExistent, Text: "No such folder"}
	errExists   = &imap.Error{Type: imap.StatusResponseTypeNo, Code: imap.ResponseCodeAlreadyExists, Text: "That folder exists"}
)

// index is the bucket of the owner's folders. It is nil until the owner has an inbox.
func (m mailbox) index() *bolt.Bucket { return m.tx.Bucket(ownersBucket).Bucket([]byte(m.owner)) }

func (m mailbox) ensureInbox() (folder, error) {
	if m.index() != nil {
		return m.find(inbox)
	}
	if _, err := m.tx.Bucket(ownersBucket).CreateBucket([]byte(m.owner)); err != nil {
		return folder{}, err
	}
	return m.create(inbox)
}

func (m mailbox) find(name string) (f folder, err error) {
	kept := m.index().Get([]byte(name))
	if kept == nil {
		return f, errNoFolder
	}
	err = json.Unmarshal(kept, &f)
	return f, err
}

func (m mailbox) folders() ([]folder, error) { return all[folder](m.index()) }

func (m mailbox) putFolder(f folder) error { return put(m.index(), []byte(f.Name), f) }

func (m mailbox) create(name string) (folder, error) {
	if m.index().Get([]byte(name)) != nil {
		return folder{}, errExists
	}
	settings := m.tx.Bucket(settingsBucket)
	f := folder{Name: name, ID: max(uint32(settings.Sequence())+1, uint32(time.Now().Unix()))}
	for _, parent := range [][]byte{itemsBucket, bodiesBucket} {
		if _, err := m.tx.Bucket(parent).CreateBucket(numberKey(f.ID)); err != nil {
			return folder{}, err
		}
	}
	if err := settings.SetSequence(uint64(f.ID)); err != nil {
		return folder{}, err
	}
	return f, m.putFolder(f)
}

func (m mailbox) destroy(f folder) error {
	items, err := m.items(f)
	if err != nil {
		return err
	}
	for _, it := range items {
		if err := m.remove(f, it); err != nil {
			return err
		}
	}
	for _, parent := range [][]byte{itemsBucket, bodiesBucket} {
		if err := m.tx.Bucket(parent).DeleteBucket(numberKey(f.ID)); err != nil {
			return err
		}
	}
	if err := m.index().Delete([]byte(f.Name)); err != nil {
		return err
	}
	return m.noteDeletion()
}

// contents returns nil buckets for a folder that has been deleted.
func (m mailbox) contents(f folder) (items, bodies *bolt.Bucket) {
	return m.tx.Bucket(itemsBucket).Bucket(numberKey(f.ID)), m.tx.Bucket(bodiesBucket).Bucket(numberKey(f.ID))
}

// items lists a folder in order of UID.
func (m mailbox) items(f folder) ([]item, error) {
	items, _ := m.contents(f)
	return all[item](items)
}

func (m mailbox) nextUID(f folder) imap.UID {
	items, _ := m.contents(f)
	return imap.UID(items.Sequence() + 1)
}

func all[T folder | item](b *bolt.Bucket) (values []T, err error) {
	if b == nil {
		return nil, nil
	}
	err = b.ForEach(func(_, data []byte) error {
		var value T
		if err := json.Unmarshal(data, &value); err != nil {
			return err
		}
		values = append(values, value)
		return nil
	})
	return values, err
}

// errGone is returned for a letter that another connection has removed.
var errGone = errors.New("the letter has gone")

func (m mailbox) item(f folder, uid imap.UID) (item, error) {
	items, _ := m.contents(f)
	if items == nil {
		return item{}, errGone
	}
	kept := items.Get(numberKey(uid))
	if kept == nil {
		return item{}, errGone
	}
	var it item
	err := json.Unmarshal(kept, &it)
	return it, err
}

func (m mailbox) putItem(f folder, it item) error {
	items, _ := m.contents(f)
	return put(items, numberKey(it.UID), it)
}
