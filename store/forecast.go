package store

import (
	"bytes"
	"iter"
	"time"
)

// DueBefore yields the games whose alarms are set for before some time, earliest first.
func (self Games) DueBefore(before time.Time) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		end := timeKey(before)
		cursor := self.tx.bucket(alarmsBucket).Cursor()
		for k, stored := cursor.First(); k != nil && bytes.Compare(k, end) < 0; k, stored = cursor.Next() {
			alarm, err := decode[Timer](self.tx, alarmsBucket, k, stored)
			if err != nil {
				yield(Game{}, err)
				return
			}
			if alarm.Kind == GameTimer && !yield(self.tx.Games().Get(alarm.Name)) {
				return
			}
		}
	}
}
