package store

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/induna/induna/mailer/message"
)

func (tx *Tx) sizeOfLetters() (size int) {
	for _, name := range []bucket{messagesBucket, statesBucket, keptBucket} {
		_ = tx.bucket(name).raw.ForEach(func(_, value []byte) error { size += len(value); return nil })
	}
	return size
}

func TestAStateIsStoredOnceAndGoesWithItsLastLetter(t *testing.T) {
	state := bytes.Repeat([]byte(`{"unit":"a regiment","square":23},`), 3000)
	must(t, open(t).Update(func(tx *Tx) error {
		for n := range 50 {
			letter := message.Outgoing{To: fmt.Sprint(n, "@club.test")}
			letter.Stamp("m@club.test", founding)
			must(t, tx.OutboxTable().Enqueue(QueuedMessage{Letter: letter, Draft: &Draft{State: state}}, "g", Reply, nil))
		}
		if size := tx.sizeOfLetters(); size > len(state)/4 {
			t.Errorf("50 letters with a state of %d bytes take %d", len(state), size)
		}
		queue, err := tx.OutboxTable().All()
		must(t, err)
		for _, q := range queue[1:] {
			must(t, tx.OutboxTable().Delete(q))
		}
		must(t, tx.Sent().AddAndKeep(queue[0], founding))
		if parcel, err := tx.OutboxTable().Message(queue[0]); err != nil || !bytes.Equal(parcel.Draft.State, state) {
			t.Errorf("the last letter has lost its state: %v", err)
		}
		must(t, tx.Erasure().DeleteMailOf(queue[0].To))
		if size := tx.sizeOfLetters(); size > 0 {
			t.Errorf("%d bytes are left", size)
		}
		return nil
	}))
}

func TestALetterOfFormat1HasItsOwnState(t *testing.T) {
	must(t, open(t).Update(func(tx *Tx) error {
		q := Queued{ID: 1}
		must(t, put(tx, messagesBucket, q.key(), QueuedMessage{Draft: &Draft{State: []byte("its own")}}))
		if parcel, err := tx.OutboxTable().Message(q); err != nil || string(parcel.Draft.State) != "its own" {
			t.Errorf("got %+v, %v", parcel, err)
		}
		return tx.OutboxTable().Delete(q)
	}))
}
