package moderator

import (
	"errors"
	"fmt"
	"net/mail"
	"regexp"
	"strings"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// person is someone as the host or a record names them.
type person struct{ name, address string }

var nameAndAddress = regexp.MustCompile(`(?s)^(.*)<([^<>]*)>\s*$`)

// parsePerson reads "anne@example.org" or "Anne <anne@example.org>". The name need not be quoted.
func parsePerson(text string) (p person, err error) {
	if parsed, err := mail.ParseAddress(text); err == nil && !strings.Contains(text, "(") {
		p.name = parsed.Name
		text = parsed.Address
	} else if m := nameAndAddress.FindStringSubmatch(text); m != nil {
		p.name = strings.Trim(strings.TrimSpace(m[1]), `"`)
		text = m[2]
	}
	// Mail programs give the address as the name when they know no other.
	p.address, err = mailer.ParseAddress(text)
	if err != nil || p.name == "" || strings.EqualFold(p.name, p.address) {
		return person{address: p.address}, err
	}
	return p, club.CheckName(p.name)
}

// enrol returns a person's membership, which is made if they have none.
func (s *session) enrol(p person) (store.Member, error) {
	address, err := mailer.ParseAddress(p.address)
	if err != nil {
		return store.Member{}, err
	} else if strings.EqualFold(address, s.Address) {
		return store.Member{}, fmt.Errorf("%s is the moderator's own address", address)
	}
	known, err := s.tx.MemberAt(address)
	if errors.Is(err, store.ErrNotFound) {
		// The logbook may have given the next number to someone else.
		err = caughtUp(s.tx)
	}
	if err != nil {
		return store.Member{}, err
	}
	if known.ID != 0 && p.name != "" {
		s.meeting.TellRenamed(known, p.name)
	}
	return s.tx.Enrol(address, p.name)
}

func caughtUp(tx *store.Tx) error {
	asOf, err := tx.Restored()
	if err == nil && !asOf.IsZero() {
		err = errors.New("this club has been restored, and may be behind its players; so that it catches up, first run: `induna serve`")
	}
	return err
}

// personIn returns who holds a seat. For a bot it is the zero Member.
func personIn(tx *store.Tx, seat store.Seat) (store.Member, error) {
	if seat.Member == 0 {
		return store.Member{Name: seat.Name}, nil
	}
	return tx.Member(seat.Member)
}

// Person is a member as the host is shown them. Its JSON form is a promise.
type Person struct {
	// Address is where their mail goes, and Name what records and the archive call them.
	Address    string           `json:"address"`
	Name       string           `json:"name"`
	Number     int              `json:"number"`
	Membership store.Membership `json:"membership"`
}

func personOf(m store.Member) Person {
	return Person{m.Address(), m.PublicName(), int(m.ID), m.Membership}
}

// People lists the members, in order of joining.
func (m *Moderator) People() ([]Person, error) {
	people := []Person{}
	err := m.Store.View(func(tx *store.Tx) error {
		members, err := tx.Members()
		for _, member := range members {
			people = append(people, personOf(member))
		}
		return err
	})
	return people, err
}

// Rename changes the name of the member with an address, in all their games, and tells them. An empty one leaves only their number.
func (m *Moderator) Rename(to Person) (renamed Person, err error) {
	err = m.business(func(s *session) error {
		member, err := s.tx.MemberAt(to.Address)
		if errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("%s is not a member's address", to.Address)
		} else if err != nil {
			return err
		}
		member, err = s.meeting.Rename(member, strings.TrimSpace(to.Name))
		renamed = personOf(member)
		return err
	})
	return renamed, err
}

// Roster is a club's members and ratings, as a spreadsheet saved them.
type Roster struct {
	File []byte
	// Encoding is empty for UTF-8, and for UTF-16 with a byte order mark.
	Encoding string
	// Quiet sends no welcome to the new members.
	Quiet bool
}

// Admit adds a roster, or none of it if any line is wrong.
func (m *Moderator) Admit(r Roster) (intake club.Intake, err error) {
	err = m.business(func(s *session) (err error) {
		intake, err = s.meeting.Import(club.RosterFile{Data: r.File, Encoding: r.Encoding}, !r.Quiet)
		return err
	})
	return intake, err
}
