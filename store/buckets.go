package store

import "fmt"

type bucket string

const (
	clubBucket      bucket = "club"
	gamesBucket     bucket = "games"
	scenariosBucket bucket = "scenarios"
	journalBucket   bucket = "journal"
	pressBucket     bucket = "press"
	keysBucket      bucket = "keys"
	seatsBucket     bucket = "seats"
	namesBucket     bucket = "names"
	answersBucket   bucket = "answers"
	jobsBucket      bucket = "jobs"
	seenBucket      bucket = "seen"
	talliesBucket   bucket = "tallies"
	outboxBucket    bucket = "outbox"
	parkedBucket    bucket = "parked"
	parcelsBucket   bucket = "parcels"
	sentBucket      bucket = "sent"
	postmarksBucket bucket = "postmarks"
	failingBucket   bucket = "failing"
	ratesBucket     bucket = "rates"
	heldBucket      bucket = "held"
	mailboxesBucket bucket = "mailboxes"
	logbookBucket   bucket = "logbook"

	filesBucket  bucket = "files"
	piecesBucket bucket = "pieces"

	keptBucket   bucket = "kept letters"
	statesBucket bucket = "letters' states"

	pastAddressesBucket bucket = "past addresses"
	purgesBucket        bucket = "purges"
	phrasesBucket       bucket = "phrases"

	unwrittenBucket bucket = "unwritten"
	circularsBucket bucket = "circulars"
	indexBucket     bucket = "index"

	membersBucket     bucket = "members"
	addressesBucket   bucket = "addresses"
	slipsBucket       bucket = "slips"
	offersBucket      bucket = "offers"
	resultsBucket     bucket = "results"
	ratingsBucket     bucket = "ratings"
	laddersBucket     bucket = "ladders"
	tournamentsBucket bucket = "tournaments"
	alarmsBucket      bucket = "alarms"
	errandsBucket     bucket = "errands"
	outagesBucket     bucket = "outages"
)

var buckets = []bucket{
	clubBucket, gamesBucket, scenariosBucket, journalBucket, pressBucket, keysBucket, seatsBucket, namesBucket,
	answersBucket, jobsBucket, seenBucket, talliesBucket, outboxBucket, parkedBucket, parcelsBucket,
	sentBucket, postmarksBucket, failingBucket, ratesBucket, heldBucket, mailboxesBucket, logbookBucket,
	membersBucket, addressesBucket, slipsBucket, offersBucket, resultsBucket, ratingsBucket, laddersBucket, tournamentsBucket,
	alarmsBucket, errandsBucket, outagesBucket,
	keptBucket, statesBucket,
	unwrittenBucket, circularsBucket, indexBucket,
	filesBucket, piecesBucket,
	pastAddressesBucket, purgesBucket, phrasesBucket, fingerprintsBucket, checkpointsBucket,
}

// migration turns one format into the next.
type migration func(*Tx) error

// migrations starts with the one from format 1, so the present format is one more
// than their number. Add one for each new bucket, and for any other change that an
// older program would misread or undo. The record "format" itself never changes.
var migrations = []migration{fromFormat1}

func fromFormat1(tx *Tx) error {
	if err := addBuckets(tx); err != nil {
		return err
	}
	if err := nameAgreedScenarios(tx); err != nil {
		return err
	}
	if err := tx.Reindex(); err != nil {
		return err
	}
	return tx.RatingsTable().Recount()
}

// addBuckets makes those that an earlier format lacked.
func addBuckets(tx *Tx) error {
	for _, name := range buckets {
		if _, err := tx.tx.CreateBucketIfNotExists([]byte(name)); err != nil {
			return fmt.Errorf("making the bucket %s: %w", name, err)
		}
	}
	return nil
}
