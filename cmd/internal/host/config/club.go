package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"

	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/mailer/postoffice"
)

// clubTable is [club].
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

func (t clubTable) policy() (c policy.Policy, err error) {
	c = policy.Policy{
		Address: "moderator@" + postoffice.Domain, Admission: policy.Admission(strings.ToLower(t.Admission)),
		Vacation: time.Duration(t.VacationDays) * clock.Day, Established: t.ProvisionalGames,
	}
	c.Zone, err = clock.ParseZone(t.TimeZone)
	if err != nil {
		return c, fmt.Errorf("club.time_zone: %w", err)
	}
	if t.Master != "" {
		c.Master, err = message.ParseAddress(t.Master)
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
	if err := errors.Join(errPace, errGrace, errLate); err != nil {
		return c, err
	}
	switch {
	case !slices.Contains(policy.Admissions(), c.Admission):
		err = fmt.Errorf("club.admission: %q is not %s", t.Admission, spelling.List(policy.Admissions(), "or"))
	case c.Admission == policy.ByApproval && c.Master == "":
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

var clubName = regexp.MustCompile(`^\P{Cc}{1,60}$`)

// apply checks the table, and puts it in a club's settings.
func (t clubTable) apply(c *Config) (err error) {
	c.Policy, err = t.policy()
	if err != nil {
		return err
	}
	c.Club = t.Name
	if !clubName.MatchString(c.Club) {
		return errors.New("club.name must be one line of 1 to 60 characters")
	}
	c.Skill = engine.Skill(strings.ToLower(t.Bot))
	if !slices.Contains(engine.Skills(), c.Skill) {
		return fmt.Errorf("club.bot: %q is not %s", c.Skill, spelling.List(engine.Skills(), "or"))
	}
	return nil
}
