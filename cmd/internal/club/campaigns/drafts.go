package campaigns

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Posting is some files that an umpire has written, and that are stored already.
type Posting struct {
	Bundle store.BundleID
	Files  []store.PostedFile
	// Remarks name whatever was left out.
	Remarks []string
}

// Post adds an umpire's files to the draft of the present turn. One takes the place of any earlier file of its name.
func Post(c *Campaign, p Posting) error {
	if err := c.CheckRunning(); err != nil {
		return err
	}
	if c.Stage == store.Sending {
		return command.Wrong("The reports of turn %d are being sent, so nothing can be added to them.", c.Turn)
	}
	draft, err := c.Draft()
	if err != nil {
		return err
	}
	if draft == nil {
		draft = &store.CampaignTurn{Turn: c.Turn, Opening: c.Turn == 0}
	}
	draft.Remarks = slices.Clone(p.Remarks)
	draft.Posted = slices.DeleteFunc(draft.Posted, func(old store.PostedFile) bool {
		replaced := slices.ContainsFunc(p.Files, func(f store.PostedFile) bool { return strings.EqualFold(f.Name, old.Name) })
		if replaced {
			draft.Remarks = append(draft.Remarks, fmt.Sprintf("The earlier %s has been replaced, and not added to.", old.Name))
		}
		return replaced
	})
	draft.Posted = append(draft.Posted, p.Files...)
	draft.Bundles = append(draft.Bundles, p.Bundle)
	return KeepDraft(c, *draft)
}

// KeepDraft stores a turn that is to wait for the master's word, and saves its files from being deleted.
func KeepDraft(c *Campaign, draft store.CampaignTurn) error {
	for _, id := range draft.Bundles {
		if err := c.Tx.Store.Bundles().Keep(id); err != nil {
			return err
		}
	}
	return c.Tx.Store.CampaignTurns().PutDraft(c.Name, draft)
}

// ShareOut gives an umpire's draft a part for each seat in play: its own files, its side's, and copies of its subordinates'.
func ShareOut(c *Campaign, draft *store.CampaignTurn) error {
	if !c.Umpired() {
		return nil
	}
	all, err := c.Players()
	if err != nil {
		return err
	}
	written := map[engine.Role][]store.BundledFile{}
	for _, file := range draft.Posted {
		written[file.For] = append(written[file.For], file.BundledFile)
	}
	draft.News = written[campaign.Everyone]
	superiors := map[engine.Role]engine.Role{}
	for _, seat := range all {
		superiors[seat.Role] = seat.Superior
	}
	copies := map[engine.Role][]store.BundledFile{}
	for _, seat := range all {
		for above := seat.Superior; above != ""; above = superiors[above] {
			copies[above] = append(copies[above], written[seat.Role]...)
		}
	}
	draft.Seats = nil
	for _, seat := range all {
		// A seat that has just been eliminated may still have a last report.
		part := store.SeatTurn{Role: seat.Role, Reports: written[seat.Role]}
		if seat.InPlay() {
			part.Reports = slices.Concat(part.Reports, written[seat.Side])
			part.Copies = copies[seat.Role]
		}
		if seat.InPlay() || part.Reports != nil {
			draft.Seats = append(draft.Seats, part)
		}
	}
	return nil
}

// ShowDraft tells the master who will get what, if there is a draft. Only a reply to this letter or a later one can send it.
func ShowDraft(c *Campaign) error {
	draft, err := c.Draft()
	if err != nil || draft == nil {
		return err
	}
	master, err := c.Seat(campaign.Master)
	if err != nil {
		return err
	}
	master.Key++
	draft.ShownKey = master.Key
	if err := c.PutSeat(master); err != nil {
		return err
	}
	if err := c.Tx.Store.CampaignTurns().PutDraft(c.Name, *draft); err != nil {
		return err
	}
	c.Mail(campaign.Master).Letter.Draft, err = Describe(c, *draft)
	return err
}

// Describe says who will get what of a draft.
func Describe(c *Campaign, draft store.CampaignTurn) (*templates.CampaignDraft, error) {
	if err := ShareOut(c, &draft); err != nil {
		return nil, err
	}
	openings := map[string]string{}
	for _, file := range draft.Posted {
		openings[file.Name] = file.Opening
	}
	shown := &templates.CampaignDraft{Turn: draft.Turn, Notice: c.Notice, Remarks: draft.Remarks, Result: draft.Result, Everyone: namesOf(draft.News)}
	for _, part := range draft.Seats {
		delivery := templates.Delivery{Seat: part.Role, Copies: namesOf(part.Copies)}
		for _, file := range part.Reports {
			delivery.Files = append(delivery.Files, templates.CampaignFile{Name: file.Name, Size: int(file.Size), Text: openings[file.Name]})
		}
		if part.Reports == nil {
			shown.Lacking = append(shown.Lacking, part.Role)
		}
		if part.Reports != nil || part.Copies != nil {
			shown.Deliveries = append(shown.Deliveries, delivery)
		}
	}
	return shown, nil
}

func namesOf(files []store.BundledFile) (names []string) {
	for _, file := range files {
		names = append(names, file.Name)
	}
	return names
}

// Approve has the draft sent. Before the first turn there need be none.
func Approve(c *Campaign) error {
	draft, err := c.Draft()
	if err != nil {
		return err
	}
	if draft == nil && c.Stage != store.Gathering {
		return command.Wrong("No reports are waiting to be sent.")
	}
	c.Stage = store.Sending
	if draft != nil {
		return nil
	}
	return KeepDraft(c, store.CampaignTurn{Opening: true})
}

// Discard drops the draft. A program's turn is then open for orders again.
func Discard(c *Campaign) error {
	draft, err := c.Draft()
	if err != nil {
		return err
	}
	if draft == nil || c.Stage == store.Sending {
		return command.Wrong("No reports are waiting to be sent.")
	}
	if err := dropDraft(c, draft); err != nil {
		return err
	}
	if c.Umpired() {
		return nil
	}
	Reopen(c)
	return c.Intervene("discarded a preview of turn %d.", c.Turn)
}

func dropDraft(c *Campaign, draft *store.CampaignTurn) error {
	if draft == nil {
		return nil
	}
	for _, id := range draft.Bundles {
		if err := c.Tx.Store.Bundles().Drop(id); err != nil {
			return err
		}
	}
	return c.Tx.Store.CampaignTurns().DeleteDraft(c.Name)
}

// AddWorld stores the list of a world's files, and returns its number.
func AddWorld(c *Campaign, files []store.BundledFile) (int, error) {
	c.LastWorld++
	if err := c.Tx.Store.CampaignTurns().PutWorld(c.Name, c.LastWorld, files); err != nil {
		return 0, fmt.Errorf("keeping the world of %s: %w", c.Name, err)
	}
	return c.LastWorld, nil
}

// Fail tells the master why a program could not work out a turn. Nothing else has changed.
func Fail(c *Campaign, cause string) error {
	turn := c.Turn
	if c.Job.Rerun != "" {
		turn--
		c.Job.Rerun = ""
	} else {
		Reopen(c)
	}
	c.Job.Starts = 0
	c.Job.Failure = cause
	master, err := c.Seat(campaign.Master)
	if err != nil {
		return err
	}
	note := templates.Note{Kind: templates.NoteCampaignFailed, Number: turn, Own: master.Member != 0}
	if master.Member == 0 {
		return tellClubMaster(c, note)
	}
	c.Urgent(campaign.Master).Add(note)
	// To ask again in reply is then no repeat.
	master.Key++
	if err := c.PutSeat(master); err != nil {
		return err
	}
	return ShowDesk(c)
}
