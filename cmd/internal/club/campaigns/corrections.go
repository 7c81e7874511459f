package campaigns

import (
	"slices"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Preview holds a program's turn for the master, who is sent all of its reports.
func Preview(c *Campaign, turn store.CampaignTurn) error {
	c.Stage = store.Previewing
	c.Job = store.TurnJob{}
	if err := KeepDraft(c, turn); err != nil {
		return err
	}
	mail := c.Urgent(campaign.Master)
	mail.Add(templates.Note{Kind: templates.NoteCampaignPreviewed, Number: turn.Turn, Lines: comingsAndGoings(turn)})
	mail.Draft.Files = FilesByFolder(turn)
	return ShowDraft(c)
}

// FilesByFolder lists all of a turn's reports, with each seat's in a folder of its name.
func FilesByFolder(turn store.CampaignTurn) []store.BundledFile {
	files := slices.Concat(turn.Master, turn.News)
	for _, part := range turn.Seats {
		for _, file := range part.Reports {
			file.Name = string(part.Role) + "/" + file.Name
			files = append(files, file)
		}
	}
	return files
}

// CheckRerun says why the last turn cannot be run again, if it cannot.
func CheckRerun(c *Campaign) error {
	if err := CheckBetweenTurns(c); err != nil {
		return err
	}
	last, err := c.Tx.Store.CampaignTurns().Get(c.Name, c.Turn-1)
	if err == nil && last.Opening {
		return command.Wrong("No turn has been run here yet.")
	}
	return err
}

// CheckBetweenTurns refuses a campaign unless it has a program, and that is not at work.
func CheckBetweenTurns(c *Campaign) error {
	if err := c.CheckRunning(); err != nil {
		return err
	}
	switch {
	case c.Umpired():
		return command.Wrong("The campaign %s has an umpire, and no program or world.", c.Name)
	case c.Stage != store.TakingOrders:
		return command.Wrong("Turn %d is being worked out, or waits as a preview. That must be sent or discarded first.", c.Turn)
	}
	return nil
}

// ReplaceWorld puts in a world that the host has edited. Read is what has been found in it of each seat.
func ReplaceWorld(c *Campaign, read store.CampaignTurn, world []store.BundledFile, reason string) (err error) {
	if err := CheckBetweenTurns(c); err != nil {
		return err
	}
	if err := c.Tx.Store.Bundles().Keep(read.Bundles[0]); err != nil {
		return err
	}
	c.World, err = AddWorld(c, world)
	if err != nil {
		return err
	}
	for _, part := range read.Seats {
		if err := c.ChangeSeat(part.Role, func(seat *store.CampaignSeat) { seat.SetPassword(part.Password) }); err != nil {
			return err
		}
	}
	digest := campaign.FilesDigest(campaign.Salt(c.Seed, c.Entries, campaign.Master), fingerprintsOf(world))
	return c.record(campaign.Entry{Kind: campaign.Intervened, Text: "The host edited the world: " + reason, Digest: digest})
}

// ReadMessageRule reads what follows MESSAGES: the rule, and how many more turns a held message waits.
func ReadMessageRule(words []string, umpired bool) (rule store.MessageRule, turns int, err error) {
	w := command.WordsOf(words...)
	switch {
	case w.Take("FREE"):
	case w.Take("NONE"):
		rule = store.NoMessages
	case !umpired:
		return rule, 0, command.Wrong("Where there is no umpire, messages are FREE or NONE.")
	case w.Take("READ"):
		rule = store.ReadMessages
	case w.Take("HELD"):
		rule = store.HeldMessages
		turns, _ = w.Number()
		w.Take("TURN", "TURNS")
	}
	if len(words) == 0 || !w.Empty() {
		return rule, 0, command.Wrong("Messages are FREE, READ, HELD or NONE. After HELD can come a number of turns.")
	}
	return rule, turns, nil
}
