package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/postoffice"
	"github.com/induna/induna/store"
)

type clubTable struct {
	Name             string `toml:"name"`
	TimeZone         string `toml:"time_zone"`
	Bot              string `toml:"bot"`
	Master           string `toml:"master"`
	Admission        string `toml:"admission"`
	TurnTime         string `toml:"turn_time"`
	Grace            string `toml:"grace"`
	Late             string `toml:"late"`
	VacationDays     int    `toml:"vacation_days"`
	ProvisionalGames int    `toml:"provisional_games"`
	Newsletter       string `toml:"newsletter"`
}

func (t clubTable) constitution() (c club.Policy, err error) {
	c = club.Policy{
		Address: "moderator@" + postoffice.Domain, Admission: club.Admission(strings.ToLower(t.Admission)),
		Vacation: time.Duration(t.VacationDays) * clock.Day, Established: t.ProvisionalGames,
	}
	c.Zone, err = clock.ParseZone(t.TimeZone)
	if err != nil {
		return c, fmt.Errorf("club.time_zone: %w", err)
	}
	if t.Master != "" {
		c.Master, err = mailer.ParseAddress(t.Master)
		if err != nil {
			return c, fmt.Errorf("club.master: %w", err)
		}
	}
	if t.Newsletter != "" && !strings.EqualFold(t.Newsletter, "off") {
		c.Newsletter, err = Duration("club.newsletter", t.Newsletter)
		if err != nil {
			return c, err
		}
	}
	var errPace, errGrace, errLate error
	c.Pace, errPace = Duration("club.turn_time", t.TurnTime)
	c.Grace, errGrace = Grace("club.grace", t.Grace)
	c.Late, errLate = Lateness("club.late", t.Late)
	err = errors.Join(errPace, errGrace, errLate)
	switch {
	case err != nil:
	case !slices.Contains(club.Admissions(), c.Admission):
		err = fmt.Errorf("club.admission: %q is not %s", t.Admission, spelling.List(club.Admissions(), "or"))
	case c.Admission == club.ByApproval && c.Master == "":
		err = errors.New("club.admission: a club that admits by approval needs club.master, to do the approving")
	case t.VacationDays < 0 || t.VacationDays > 365:
		err = errors.New("club.vacation_days must be from 0 to 365")
	case t.ProvisionalGames < 1:
		err = errors.New("club.provisional_games must be 1 or more")
	case c.Newsletter != 0 && c.Newsletter < clock.Day:
		err = errors.New("club.newsletter must be a day or more, such as \"30d\"")
	}
	return c, err
}

// Grace reads a length of time that may be none.
func Grace(key, text string) (time.Duration, error) {
	if slices.Contains([]string{"0", "0d", "0h", "0m", "0s", "none"}, strings.ToLower(text)) {
		return 0, nil
	}
	return Duration(key, text)
}

// Lateness reads what is to happen when orders do not come.
func Lateness(key, text string) (store.LatePolicy, error) {
	late := store.LatePolicy(strings.ToLower(text))
	if !slices.Contains(store.LatePolicies(), late) {
		return "", fmt.Errorf("%s: %q is not %s", key, text, spelling.List(store.LatePolicies(), "or"))
	}
	return late, nil
}
