// Package ratelimit keeps one busy sender from using up the club's mail.
//
// Each address may have so many keyed letters dealt with in an hour. The rest are stored as they were read,
// and released in the order in which they came, so they are delayed and never dropped.
package ratelimit

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/store"
)

// PerHour is how many of one address's keyed letters are dealt with in an hour.
type PerHour int

// nextTurn returns when another letter may be dealt with, which may be past.
func (limit PerHour) nextTurn(rate store.Rate) time.Time {
	letters := 0
	for _, minute := range slices.Backward(rate.Minutes) {
		letters += minute.Letters
		if letters >= int(limit) {
			return time.Unix(minute.Last, 0).Add(time.Hour)
		}
	}
	return time.Time{}
}

// MustWait reports whether an address has spent its allowance, or has earlier letters waiting.
func (limit PerHour) MustWait(tx *store.Tx, address string, now time.Time) (bool, error) {
	rate, err := tx.Rates().Get(address)
	if err != nil {
		return false, fmt.Errorf("reading the sender's rate: %w", err)
	}
	waiting := slices.ContainsFunc(tx.HeldLetters().Addresses(), func(other string) bool { return strings.EqualFold(other, address) })
	return waiting || limit.nextTurn(rate).After(now), nil
}

// Count notes that a letter from an address is being dealt with.
func Count(tx *store.Tx, address string, now time.Time) error {
	rate, err := tx.Rates().Get(address)
	if err != nil {
		return fmt.Errorf("reading the sender's rate: %w", err)
	}
	hourAgo := now.Add(-time.Hour).Unix()
	rate.Minutes = slices.DeleteFunc(rate.Minutes, func(m store.MinuteCount) bool { return m.Last <= hourAgo })
	if n := len(rate.Minutes); n == 0 || rate.Minutes[n-1].Last/60 != now.Unix()/60 {
		rate.Minutes = append(rate.Minutes, store.MinuteCount{})
	}
	minute := &rate.Minutes[len(rate.Minutes)-1]
	minute.Last = now.Unix()
	minute.Letters++
	return tx.Rates().Put(address, rate)
}

// Delay stores a letter until its turn. It returns when that will be, or
// the zero time if the sender need not be told, since they have been within the hour.
func (limit PerHour) Delay(tx *store.Tx, letter store.HeldLetter, now time.Time) (time.Time, error) {
	rate, err := tx.Rates().Get(letter.From)
	if err != nil {
		return time.Time{}, fmt.Errorf("reading the sender's rate: %w", err)
	}
	if err := tx.HeldLetters().Add(letter); err != nil {
		return time.Time{}, fmt.Errorf("storing a letter until its turn: %w", err)
	}
	turn := limit.nextTurn(rate)
	if now.Sub(rate.Told) < time.Hour || !turn.After(now) {
		return time.Time{}, nil
	}
	rate.Told = now
	return turn, tx.Rates().Put(letter.From, rate)
}

// Due returns the oldest waiting letter of each address whose turn has come.
// It also returns when to ask again, which is the zero time if nothing is waiting.
func (limit PerHour) Due(tx *store.Tx, now time.Time) (due []store.HeldLetter, next time.Time, err error) {
	for _, address := range tx.HeldLetters().Addresses() {
		rate, err := tx.Rates().Get(address)
		if err != nil {
			return nil, time.Time{}, fmt.Errorf("reading a sender's rate: %w", err)
		}
		turn := limit.nextTurn(rate)
		if !turn.After(now) {
			letter, err := tx.HeldLetters().First(address)
			if err != nil {
				return nil, time.Time{}, fmt.Errorf("reading a letter that waited: %w", err)
			}
			due = append(due, letter)
			turn = now
		}
		if next.IsZero() || turn.Before(next) {
			next = turn
		}
	}
	return due, next, nil
}
