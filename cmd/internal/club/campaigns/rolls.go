package campaigns

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Roll makes a secret roll for the umpire. The journal has its digest at once, so none can be made and then hidden.
func Roll(c *Campaign, words string) error {
	roll, err := campaign.NewRoll(campaign.RollKey(c.Seed, c.Entries), Publishable(words))
	if err != nil {
		return command.Wrong("%s.", spelling.Capitalise(err.Error()))
	}
	e, err := c.Journal(store.CampaignEntry{Entry: campaign.Entry{Kind: campaign.Rolled, Digest: roll.Digest()}, Roll: &roll})
	letter := &c.Mail(campaign.Master).Letter
	letter.Rolls = append(letter.Rolls, shownRoll(e))
	return err
}

func shownRoll(e store.CampaignEntry) templates.SecretRoll {
	return templates.SecretRoll{Number: e.Seq, Words: e.Roll.Words, Faces: e.Roll.Faces, Total: e.Roll.Total}
}

// Reveal opens a roll in the record now, and to the players with their next reports.
func Reveal(c *Campaign, number int) error {
	e, err := c.Tx.Store.Campaigns().Entry(c.Name, number)
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return err
	case e.Roll == nil:
		return command.Wrong("There is no roll %d. STATUS lists this turn's.", number)
	case e.Revealed:
		return command.Wrong("Roll %d has been revealed already.", number)
	}
	e.Revealed = true
	if err := c.Tx.Store.Campaigns().PutEntry(c.Name, e); err != nil {
		return err
	}
	return c.record(campaign.Entry{Kind: campaign.Revealed, Text: strconv.Itoa(number)})
}

// ShowRolls shows the umpire those of the present turn.
func ShowRolls(c *Campaign) error {
	letter := &c.Mail(campaign.Master).Letter
	letter.Rolls = nil
	for seq := c.Told; seq < c.Entries; seq++ {
		e, err := c.Tx.Store.Campaigns().Entry(c.Name, seq)
		if err != nil {
			return fmt.Errorf("reading entry %d of %s: %w", seq, c.Name, err)
		}
		if e.Roll != nil {
			letter.Rolls = append(letter.Rolls, shownRoll(e))
		}
	}
	return nil
}
