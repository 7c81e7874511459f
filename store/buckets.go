package store

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/induna/induna/store/internal/boltfile"
)

// bucket is the name of one of bbolt's tables. The names are stored, here and in the logbook, so they never change.
type bucket string

const (
	// clubBucket has the single records, the counters and a few small indexes.
	clubBucket    bucket = "club"
	indexBucket   bucket = "index"
	logbookBucket bucket = "logbook"

	gamesBucket       bucket = "games"
	gameNamesBucket   bucket = "names"
	scenariosBucket   bucket = "scenarios"
	journalBucket     bucket = "journal"
	checkpointsBucket bucket = "checkpoints"
	pressBucket       bucket = "press"
	filesBucket       bucket = "files"
	piecesBucket      bucket = "pieces"
	seatsBucket       bucket = "seats"
	keysBucket        bucket = "keys"
	answersBucket     bucket = "answers"
	botJobsBucket     bucket = "jobs"

	membersBucket       bucket = "members"
	addressesBucket     bucket = "addresses"
	confirmationsBucket bucket = "slips"
	offersBucket        bucket = "offers"
	resultsBucket       bucket = "results"
	ratingsBucket       bucket = "ratings"
	laddersBucket       bucket = "ladders"
	tournamentsBucket   bucket = "tournaments"
	deskBucket          bucket = "desk"

	timersByTimeBucket    bucket = "alarms"
	timersBySubjectBucket bucket = "errands"
	outagesBucket         bucket = "outages"

	mailboxesBucket    bucket = "mailboxes"
	seenBucket         bucket = "seen"
	heldBucket         bucket = "held"
	ratesBucket        bucket = "rates"
	talliesBucket      bucket = "tallies"
	fingerprintsBucket bucket = "fingerprints"

	outboxBucket     bucket = "outbox"
	parkedBucket     bucket = "parked"
	keptBucket       bucket = "kept letters"
	messagesBucket   bucket = "parcels"
	statesBucket     bucket = "letters' states"
	renderJobsBucket bucket = "unwritten"
	circularsBucket  bucket = "circulars"
	sentBucket       bucket = "sent"
	postmarksBucket  bucket = "postmarks"
	failingBucket    bucket = "failing"

	pastAddressesBucket bucket = "past addresses"
	phrasesBucket       bucket = "phrases"
	purgesBucket        bucket = "purges"

	campaignsBucket        bucket = "campaigns"
	campaignSeatsBucket    bucket = "campaign seats"
	campaignOrdersBucket   bucket = "campaign orders"
	campaignTurnsBucket    bucket = "campaign turns"
	campaignJournalBucket  bucket = "campaign journal"
	campaignMessagesBucket bucket = "campaign messages"
	bundlesBucket          bucket = "bundles"

	oldGamesBucket bucket = "old games"
	oldFilesBucket bucket = "old games' files"
	importsBucket  bucket = "imports"
	oldNamesBucket bucket = "old names"
	commentsBucket bucket = "comments"
)

// buckets lists all that hold records.
var buckets = []bucket{
	clubBucket, indexBucket, logbookBucket,
	gamesBucket, gameNamesBucket, scenariosBucket, journalBucket, checkpointsBucket, pressBucket, filesBucket, piecesBucket,
	seatsBucket, keysBucket, answersBucket, botJobsBucket,
	membersBucket, addressesBucket, confirmationsBucket, offersBucket, resultsBucket, ratingsBucket, laddersBucket, tournamentsBucket, deskBucket,
	timersByTimeBucket, timersBySubjectBucket, outagesBucket,
	mailboxesBucket, seenBucket, heldBucket, ratesBucket, talliesBucket, fingerprintsBucket,
	outboxBucket, parkedBucket, keptBucket, messagesBucket, statesBucket, renderJobsBucket, circularsBucket,
	sentBucket, postmarksBucket, failingBucket,
	pastAddressesBucket, phrasesBucket, purgesBucket,
	campaignsBucket, campaignSeatsBucket, campaignOrdersBucket, campaignTurnsBucket, campaignJournalBucket, campaignMessagesBucket,
	bundlesBucket,
	oldGamesBucket, oldFilesBucket, importsBucket, oldNamesBucket, commentsBucket,
}

// isCompressed is true of the buckets that hold most of a finished game. Personal text is
// never compressed, so that a search of the file can show that it has been erased.
func (name bucket) isCompressed() bool {
	return slices.Contains([]bucket{gamesBucket, journalBucket, checkpointsBucket, campaignTurnsBucket, campaignJournalBucket}, name)
}

// holdsFiles is true of the buckets whose records have files that are kept apart from them.
func (name bucket) holdsFiles() bool {
	return name == confirmationsBucket || name == heldBucket || name == bundlesBucket
}

// isAppendOnly is true of the large buckets whose keys come in order. A page that is left
// behind there is never added to, so it should be filled, and not split down the middle.
func (name bucket) isAppendOnly() bool {
	return slices.Contains([]bucket{sentBucket, resultsBucket, piecesBucket, bundlesBucket, campaignTurnsBucket, campaignJournalBucket}, name)
}

func (name bucket) isKeyedByGame() bool {
	return name == gamesBucket || name == journalBucket || name == pressBucket || name == answersBucket
}

// openBucket is a bucket within a transaction. Every write must go through its put, delete or nextSequence, which
// keep the total of the checksums and tell a running Compact. The bytes that it returns last only as long as the transaction.
type openBucket struct {
	tx   *Tx
	name bucket
	raw  *bolt.Bucket
}

func (tx *Tx) hasBucket(name bucket) bool { return tx.tx.Bucket([]byte(name)) != nil }

// bucket opens one. If it is missing, the transaction ends there, as it would at any other damaged page.
func (tx *Tx) bucket(name bucket) openBucket {
	raw := tx.tx.Bucket([]byte(name))
	if raw == nil {
		panic(boltfile.Damage(fmt.Sprintf("its table of %s is missing", name)))
	}
	if name.isAppendOnly() {
		raw.FillPercent = 1
	}
	return openBucket{tx: tx, name: name, raw: raw}
}

func (b openBucket) get(k []byte) []byte { return b.raw.Get(k) }

func (b openBucket) has(k []byte) bool { return b.raw.Get(k) != nil }

func (b openBucket) hasPrefix(prefix []byte) bool {
	k, _ := b.seek(prefix)
	return k != nil && bytes.HasPrefix(k, prefix)
}

// seek returns the first record at or after a key. Its key is nil if there is none.
func (b openBucket) seek(start []byte) (k, stored []byte) { return b.raw.Cursor().Seek(start) }

// last returns the record with the highest key. Its key is nil if there is none.
func (b openBucket) last() (k, stored []byte) { return b.raw.Cursor().Last() }

// from yields the keys and stored values from a key on. The bucket must not be changed meanwhile.
func (b openBucket) from(start []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(k, stored []byte) bool) {
		cursor := b.raw.Cursor()
		k, stored := cursor.Seek(start)
		for k != nil && yield(k, stored) {
			k, stored = cursor.Next()
		}
	}
}

// withPrefix is from, but stops at the first key that lacks the prefix.
func (b openBucket) withPrefix(prefix []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(k, stored []byte) bool) {
		for k, stored := range b.from(prefix) {
			if !bytes.HasPrefix(k, prefix) || !yield(k, stored) {
				return
			}
		}
	}
}

// keys returns copies of those that have a prefix, in order.
func (b openBucket) keys(prefix []byte) [][]byte {
	var keys [][]byte
	for k := range b.withPrefix(prefix) {
		keys = append(keys, bytes.Clone(k))
	}
	return keys
}

func (b openBucket) countFrom(start []byte) int {
	count := 0
	for range b.from(start) {
		count++
	}
	return count
}

// put appends a checksum to some data, which it takes over, and stores it.
func (b openBucket) put(k, data []byte) error {
	sum := checksum(b.name, k, data)
	replaced := storedChecksum(b.get(k))
	if err := b.raw.Put(k, binary.BigEndian.AppendUint32(data, sum)); err != nil {
		return fmt.Errorf("%s cannot be written: %w", describe(b.name, k), err)
	}
	b.noteChange(k, sum-replaced)
	return nil
}

// delete does nothing if there is no such record.
func (b openBucket) delete(k []byte) error {
	stored := b.get(k)
	if stored == nil {
		return nil
	}
	if err := b.raw.Delete(k); err != nil {
		return fmt.Errorf("%s cannot be deleted: %w", describe(b.name, k), err)
	}
	b.noteChange(k, -storedChecksum(stored))
	return nil
}

func (b openBucket) deleteKeys(keys [][]byte) error {
	for _, k := range keys {
		if err := b.delete(k); err != nil {
			return err
		}
	}
	return nil
}

func (b openBucket) deletePrefix(prefix []byte) error { return b.deleteKeys(b.keys(prefix)) }

// deleteBefore deletes every record whose key sorts before one.
func (b openBucket) deleteBefore(end []byte) error {
	var keys [][]byte
	for k := range b.from(nil) {
		if bytes.Compare(k, end) >= 0 {
			break
		}
		keys = append(keys, bytes.Clone(k))
	}
	return b.deleteKeys(keys)
}

// sequence returns the last number that nextSequence gave, or 0.
func (b openBucket) sequence() uint64 { return b.raw.Sequence() }

func (b openBucket) nextSequence() (uint64, error) {
	number, err := b.raw.NextSequence()
	if err != nil {
		return 0, fmt.Errorf("numbering a record in %s: %w", b.name, err)
	}
	b.noteChange(nil, 0)
	return number, nil
}

func (b openBucket) noteChange(k []byte, totalChange uint32) {
	b.tx.totalChange += totalChange
	if b.tx.changes != nil && k != nil {
		b.tx.changes.note(b.name, k)
	}
	if changed := b.tx.store.changed; changed != nil {
		changed[recordID{bucket: b.name, key: string(k)}] = true
	}
}
