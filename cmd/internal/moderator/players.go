package moderator

import (
	"errors"
	"fmt"
	"net/mail"
	"regexp"
	"strings"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

var (
	nameAndAddress = regexp.MustCompile(`(?s)^(.*)<([^<>]*)>\s*$`)
	playerName     = regexp.MustCompile(`^\P{Cc}{1,60}$`)
)

// parsePlayer reads "anne@example.org" or "Anne <anne@example.org>". The name need not be quoted.
func parsePlayer(text string) (name, address string, err error) {
	if parsed, err := mail.ParseAddress(text); err == nil && !strings.Contains(text, "(") {
		name, text = parsed.Name, parsed.Address
	} else if m := nameAndAddress.FindStringSubmatch(text); m != nil {
		name, text = strings.Trim(strings.TrimSpace(m[1]), `"`), m[2]
	}
	// Mail programs give the address as the name when they know no other.
	if address, err = mailer.ParseAddress(text); err != nil || name == "" || strings.EqualFold(name, address) {
		return "", address, err
	}
	return name, address, checkPlayerName(name)
}

func checkPlayerName(name string) error {
	switch {
	case !playerName.MatchString(name):
		return errors.New("a name must be one line of 1 to 60 characters")
	case mailer.HasAddress(name):
		return errors.New("a name is published, so it must not hold a mail address")
	}
	return nil
}

// personIn returns who holds a seat. For a bot it is the zero Player.
func personIn(tx *store.Tx, seat store.Seat) (store.Player, error) {
	if seat.Address == "" {
		return store.Player{Name: seat.Name}, nil
	}
	person, err := tx.Player(seat.Address)
	person.Address = seat.Address
	return person, err
}

// Person is an address, and the name that records and the archive give it.
type Person struct {
	Address string `json:"address"`
	Name    string `json:"name"`
}

// People lists everyone who has held a seat, in order of address.
func (m *Moderator) People() ([]Person, error) {
	people := []Person{}
	err := m.Store.View(func(tx *store.Tx) error {
		players, err := tx.Players()
		for _, p := range players {
			people = append(people, Person{p.Address, p.PublicName()})
		}
		return err
	})
	return people, err
}

// Rename changes a player's name in all their games. An empty one leaves only their number.
func (m *Moderator) Rename(to Person) (renamed Person, err error) {
	if to.Name = strings.TrimSpace(to.Name); to.Name != "" {
		if err := checkPlayerName(to.Name); err != nil {
			return renamed, err
		}
	}
	err = m.update(func(tx *store.Tx) error {
		p, err := tx.Player(to.Address)
		if errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("%s has never held a seat here", to.Address)
		} else if err != nil {
			return err
		}
		p.Name = to.Name
		renamed = Person{p.Address, p.PublicName()}
		return tx.PutPlayer(p)
	})
	return renamed, err
}
