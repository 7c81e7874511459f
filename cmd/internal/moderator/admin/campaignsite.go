package admin

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/system/filetree"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// WritePublishedTurn writes a stream of what the site may show of a finished campaign's turn. Each seat has a folder, and
// the news has none. Texts have lost their passwords and addresses, and any file that cannot be made safe is left empty.
func (a *Campaigns) WritePublishedTurn(to io.Writer, ref TurnRef) error {
	var turn store.CampaignTurn
	var redactor *campaignrecord.Redactor
	err := a.m.View(func(t *moderator.Tx) error {
		c, err := campaigns.Load(t.Club, ref.Name)
		if err != nil {
			return err
		}
		if c.Stage != store.Over {
			return fmt.Errorf("the campaign %s is not over", c.Name)
		}
		turn, err = t.Store.CampaignTurns().Get(c.Name, *ref.Turn)
		if err != nil {
			return fmt.Errorf("reading turn %d: %w", *ref.Turn, err)
		}
		redactor, err = redactorFor(c)
		return err
	})
	if err != nil {
		return err
	}
	turn.Master = nil
	for i, part := range turn.Seats {
		if part.Orders != nil {
			turn.Seats[i].Reports = append([]store.BundledFile{*part.Orders}, part.Reports...)
		}
	}
	files := campaigns.FilesByFolder(turn)
	err = a.eachText(files, func(_ store.BundledFile, _ []byte, text string) error {
		redactor.Learn(text)
		return nil
	})
	if err != nil {
		return err
	}
	out := filetree.NewWriter(to)
	err = a.eachText(files, func(file store.BundledFile, data []byte, text string) error {
		if !isPicture(file.Name, data) {
			data = []byte(redactor.Redact(text))
		}
		return out.Add(file.Name, data)
	})
	if err != nil {
		return err
	}
	return out.Close()
}

func redactorFor(c *campaigns.Campaign) (*campaignrecord.Redactor, error) {
	var patterns []*regexp.Regexp
	if !c.Umpired() {
		patterns = c.Engine.SecretPatterns()
	}
	redactor := campaignrecord.NewRedactor(patterns)
	seats, err := c.Players()
	for _, seat := range seats {
		for _, password := range seat.Passwords {
			redactor.Know(password)
		}
	}
	return redactor, err
}

// eachText reads some files, one at a time. The text is empty of one that has none.
func (a *Campaigns) eachText(files []store.BundledFile, do func(file store.BundledFile, data []byte, text string) error) error {
	reader := a.m.Store.ReadBundles()
	for _, file := range files {
		data, err := reader.Bytes(file)
		if err != nil {
			return err
		}
		text, _ := message.Legible(data)
		if err := do(file, data, text); err != nil {
			return err
		}
	}
	return nil
}

func isPicture(name string, data []byte) bool {
	return templates.IsPicture(name) && strings.HasPrefix(http.DetectContentType(data), "image/") && record.Publishable(name, data)
}
