package store

import (
	"bytes"
	"iter"
	"time"
)

// GamesDue yields the games whose alarms are set for before some time, earliest first.
func (tx *Tx) GamesDue(before time.Time) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		end := timeKey(before)
		cursor := tx.bucket(alarmsBucket).Cursor()
		for k, stored := cursor.First(); k != nil && bytes.Compare(k, end) < 0; k, stored = cursor.Next() {
			alarm, err := decode[Timer](tx, alarmsBucket, k, stored)
			if err != nil {
				yield(Game{}, err)
				return
			}
			if alarm.Kind == GameTimer && !yield(tx.Game(alarm.Name)) {
				return
			}
		}
	}
}
