package store

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/induna/induna/mailer/message"
)

func sizeOfLetters(tx *Tx) (size int) {
	for _, name := range []bucket{messagesBucket, statesBucket, keptBucket} {
		for _, stored := range tx.bucket(name).from(nil) {
			size += len(stored)
		}
	}
	return size
}

func TestAStateIsStoredOnceAndGoesWithItsLastLetter(t *testing.T) {
	state := bytes.Repeat([]byte(`{"unit":"a regiment","square":23},`), 3000)
	must(t, open(t).Update(func(tx *Tx) error {
		for n := range 50 {
			letter := message.Outgoing{To: fmt.Sprint(n, "@club.test")}
			letter.Stamp("m@club.test", founding)
			must(t, tx.Outbox().Enqueue(QueuedMessage{Letter: letter, Draft: &Draft{State: state}}, "g", Reply, nil))
		}
		if size := sizeOfLetters(tx); size > len(state)/4 {
			t.Errorf("50 letters with a state of %d bytes take %d", len(state), size)
		}
		queue, err := tx.Outbox().All()
		must(t, err)
		for _, q := range queue[1:] {
			must(t, tx.Outbox().Delete(q))
		}
		must(t, tx.Sent().AddAndKeep(queue[0], founding))
		if msg, err := tx.Outbox().Message(queue[0]); err != nil || !bytes.Equal(msg.Draft.State, state) {
			t.Errorf("the last letter has lost its state: %v", err)
		}
		must(t, tx.Erasure().DeleteMailOf(queue[0].To))
		if size := sizeOfLetters(tx); size > 0 {
			t.Errorf("%d bytes are left", size)
		}
		return nil
	}))
}

func TestALetterOfFormat1HasItsOwnState(t *testing.T) {
	must(t, open(t).Update(func(tx *Tx) error {
		q := Queued{ID: 1}
		must(t, put(tx, messagesBucket, q.key(), QueuedMessage{Draft: &Draft{State: []byte("its own")}}))
		if msg, err := tx.Outbox().Message(q); err != nil || string(msg.Draft.State) != "its own" {
			t.Errorf("got %+v, %v", msg, err)
		}
		return tx.Outbox().Delete(q)
	}))
}
