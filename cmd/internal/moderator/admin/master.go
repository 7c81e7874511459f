package admin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/outgoing"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// MasterCommand is a master's commands, typed at the command line as they would be in a letter.
type MasterCommand struct {
	// As, if set, names the master whose they are.
	As    string
	Lines []string
}

// Command carries them all out, or none of them, and returns the answer.
func (a *Admin) Command(typed MasterCommand) (answer string, err error) {
	reading, help := request.ReadHostCommands(typed.Lines)
	if reading.Trial {
		return "", errors.New("CHECK works only by mail")
	}
	understood := reading.Ignored == nil && (reading.Commands != nil || help != nil)
	if !understood && reading.Wrong == nil {
		return "", fmt.Errorf("%q is not a command; to list them, run: `induna master help`", strings.Join(typed.Lines, " "))
	}

	letter := templates.Letter{Member: true, Help: help != nil, Topics: help}
	var zone string
	err = a.updateClub(func(t *moderator.Tx) error {
		sender, err := authority.HostSender(t.Club, typed.As)
		if err != nil {
			return err
		}
		result, err := club.Run(t.Club, sender, reading.Commands)
		if err != nil {
			return err
		}
		if err := mistakesIn(slices.Concat(reading.Wrong, result.Wrong)); err != nil {
			return err
		}
		letter.Notes = t.Club.Notes.Answer
		zone = sender.Zone
		authority.TellProxy(t.Club, reading.Commands)
		return nil
	})
	if err != nil {
		return "", err
	}

	err = panics.Catch(func() error {
		if err := a.m.AdvanceTournaments(); err != nil {
			return err
		}
		if err := outgoing.New(a.m).AnswerQuestions(letter.Notes); err != nil {
			return err
		}
		worded, err := a.m.Writer(a.m.Now()).Word(&letter, zone)
		answer = worded.Text
		return err
	})
	if err != nil {
		return "", fmt.Errorf("the commands were carried out, but their answer could not be written: %w", err)
	}
	return answer, nil
}

// mistakesIn returns an error with a line for each wrong command, or nil if there are none.
func mistakesIn(wrong []engine.Line) error {
	var mistakes []error
	for _, line := range wrong {
		if line.Suggestion != "" {
			line.Note += " Did you mean: " + line.Suggestion
		}
		mistakes = append(mistakes, errors.New(line.Note))
	}
	return errors.Join(mistakes...)
}

// Resume lets a held game go on from where it stands, under a new seed and new reply keys.
func (a *Admin) Resume(name string) (Summary, error) {
	if a.isCampaign(name) {
		return a.resumeCampaign(name)
	}
	err := a.m.Update(func(t *moderator.Tx) error {
		g, err := t.Games.Load(name)
		if err != nil {
			return err
		}
		if g.Hold == nil {
			return fmt.Errorf("the game %s is not on hold", g.Name)
		}
		if err := g.Resume(); err != nil {
			return err
		}
		return authority.ResumedByHost(t.Club, g)
	})
	if err != nil {
		return Summary{}, err
	}
	return a.summaryOf(name)
}
