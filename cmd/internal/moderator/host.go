package moderator

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// business does something of the club's for its host, and sends whatever comes of it.
func (m *Moderator) business(do func(*session) error) error {
	return m.update(func(tx *store.Tx) error {
		s := m.convene(tx)
		if err := caughtUp(tx); err != nil {
			return err
		} else if err := do(s); err != nil {
			return err
		}
		return s.adjourn()
	})
}

// MasterCommand is a master's commands, typed at the command line as they would be in a letter.
type MasterCommand struct {
	// As, if set, names the master whose they are.
	As    string
	Lines []string
}

// Command carries out a decree, or none of it, and returns the answer.
func (m *Moderator) Command(d MasterCommand) (answer string, err error) {
	var letter templates.Letter
	reading := club.Read(d.Lines, "", func(text string) bool {
		if topic, asked := helpTopic(spelling.Words(text)); asked {
			letter.Help, letter.Topics = true, withTopic(letter.Topics, cmp.Or(topic, "MASTER"))
			return true
		}
		return false
	})
	switch {
	case reading.Trial:
		return "", errors.New("CHECK works only by mail")
	case reading.Wrong == nil && (reading.Ignored != nil || reading.Commands == nil && !letter.Help):
		return "", fmt.Errorf("%q is not a command; to list them, run: `induna master help`", strings.Join(d.Lines, " "))
	}
	var reader addressee
	err = m.business(func(s *session) error {
		from, err := s.meeting.Host(d.As)
		if err != nil {
			return err
		}
		wrong, err := s.meeting.Obey(from, reading.Commands)
		for _, line := range append(reading.Wrong, wrong...) {
			if line.Suggestion != "" {
				line.Note += " Did you mean: " + line.Suggestion
			}
			err = errors.Join(err, errors.New(line.Note))
		}
		letter.Notes = s.meeting.Answer
		letter.Member = true
		if err != nil {
			return err
		}
		s.meeting.TellProxy(reading)
		reader.zone = from.Zone
		return nil
	})
	if err != nil {
		return "", err
	}
	err = survive(func() error {
		if err := m.consider(letter.Notes); err != nil {
			return err
		}
		w, err := m.word(&letter, reader)
		answer = w.Text
		return err
	})
	if err != nil {
		return "", fmt.Errorf("the commands were carried out, but their answer could not be written: %w", err)
	}
	return answer, nil
}

// Tables returns the club's standings, ladders and tournaments.
func (m *Moderator) Tables() (tables templates.Tables, err error) {
	err = m.Store.View(func(tx *store.Tx) (err error) { tables, err = m.convene(tx).meeting.Tables(); return err })
	return tables, err
}

// Standings returns every list of ratings. It can first work them all out again from the results.
func (m *Moderator) Standings(recompute bool) (lists []templates.Standings, err error) {
	if recompute {
		if err := m.business(func(s *session) error { return club.Recompute(s.tx) }); err != nil {
			return nil, err
		}
	}
	err = m.Store.View(func(tx *store.Tx) (err error) { lists, err = m.convene(tx).meeting.Standings(); return err })
	return lists, err
}

// CheckRatings verifies that every rating follows from the results.
func (m *Moderator) CheckRatings() error { return m.Store.View(club.CheckRatings) }
