package postoffice

import (
	"encoding/binary"

	"github.com/emersion/go-imap/v2"
	bolt "go.etcd.io/bbolt"
)

// A large body has a bucket to itself, which its item names. Among the others, it would be
// written out again with each letter that was put beside it, and whenever it was moved.

const largestInFolder = 256 << 10

var (
	largeBucket = []byte("large")
	bodyKey     = []byte("body")
)

func largeKey(id uint64) []byte { return binary.BigEndian.AppendUint64(nil, id) }

func (m mailbox) large() *bolt.Bucket { return m.tx.Bucket(largeBucket) }

// body is good only until the transaction ends.
func (m mailbox) body(f folder, it item) []byte {
	if it.Large != 0 {
		return m.large().Bucket(largeKey(it.Large)).Get(bodyKey)
	}
	_, bodies := m.contents(f)
	return bodies.Get(numberKey(it.UID))
}

// add puts a letter at the end of a folder.
func (m mailbox) add(f folder, it item, raw []byte) (imap.UID, error) {
	it.Size = int64(len(raw))
	it.Large = 0
	if len(raw) <= largestInFolder {
		_, bodies := m.contents(f)
		if err := bodies.Put(numberKey(m.nextUID(f)), raw); err != nil {
			return 0, err
		}
		return m.appendItem(f, it)
	}
	var err error
	it.Large, err = m.large().NextSequence()
	if err != nil {
		return 0, err
	}
	own, err := m.large().CreateBucket(largeKey(it.Large))
	if err != nil {
		return 0, err
	}
	if err := own.Put(bodyKey, raw); err != nil {
		return 0, err
	}
	return m.appendItem(f, it)
}

// appendItem gives an item a folder's next UID.
func (m mailbox) appendItem(f folder, it item) (imap.UID, error) {
	items, _ := m.contents(f)
	it.UID = m.nextUID(f)
	if err := items.SetSequence(uint64(it.UID)); err != nil {
		return 0, err
	}
	return it.UID, m.putItem(f, it)
}

func (m mailbox) move(from folder, it item, to folder) (imap.UID, error) {
	if it.Large != 0 {
		items, _ := m.contents(from)
		if err := items.Delete(numberKey(it.UID)); err != nil {
			return 0, err
		}
		return m.appendItem(to, it)
	}
	uid, err := m.add(to, it, m.body(from, it))
	if err != nil {
		return 0, err
	}
	return uid, m.remove(from, it)
}

func (m mailbox) remove(f folder, it item) error {
	items, bodies := m.contents(f)
	if err := items.Delete(numberKey(it.UID)); err != nil {
		return err
	}
	if it.Large != 0 {
		return m.large().DeleteBucket(largeKey(it.Large))
	}
	return bodies.Delete(numberKey(it.UID))
}
