package campaigns

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// mostMissed is the number of turns missed in a row at which a seat is offered to others. Its holder keeps it until it is taken.
const mostMissed = 3

// Publish records a turn, opens the next, and has each seat sent one letter.
// With a reason, the turn is the last one run again, and orders that have come for the next are kept.
func Publish(c *Campaign, turn store.CampaignTurn, rerun string) error {
	p := &publication{c: c, turn: turn, rerun: Publishable(rerun)}
	if err := p.gatherNews(); err != nil {
		return err
	}
	if err := p.record(); err != nil {
		return err
	}
	parts := map[engine.Role]store.SeatTurn{}
	for _, part := range turn.Seats {
		parts[part.Role] = part
	}
	seats, err := c.Players()
	if err != nil {
		return err
	}
	for _, seat := range seats {
		part, played := parts[seat.Role]
		if !played && (seat.Out || seat.New) {
			continue
		}
		if err := p.moveOn(seat, part); err != nil {
			return fmt.Errorf("the seat %s: %w", seat.Role, err)
		}
	}
	if err := deliverDue(c, turn.Turn); err != nil {
		return err
	}
	if err := p.tellMaster(); err != nil {
		return err
	}
	return p.openNext()
}

// publication is one turn on its way to the players.
type publication struct {
	c     *Campaign
	turn  store.CampaignTurn
	rerun string
	entry campaign.Entry

	// These are what the journal has had since the players were last told.
	interventions []string
	secretRolls   int
	revealed      []templates.SecretRoll
}

func (p *publication) gatherNews() error {
	c := p.c
	for seq := c.Told; seq < c.Entries; seq++ {
		e, err := c.Tx.Store.Campaigns().Entry(c.Name, seq)
		if err != nil {
			return fmt.Errorf("reading entry %d of %s: %w", seq, c.Name, err)
		}
		switch e.Kind {
		case campaign.Intervened:
			p.interventions = slices.Compact(append(p.interventions, e.Text))
		case campaign.Rolled:
			p.secretRolls++
		case campaign.Revealed:
			number, _ := strconv.Atoi(e.Text) // Reveal wrote it.
			roll, err := c.Tx.Store.Campaigns().Entry(c.Name, number)
			if err != nil {
				return fmt.Errorf("reading roll %d of %s: %w", number, c.Name, err)
			}
			p.revealed = append(p.revealed, shownRoll(roll))
		default:
		}
	}
	return nil
}

// record writes the turn's entry and stores its list of files.
func (p *publication) record() error {
	c := p.c
	turns := c.Tx.Store.CampaignTurns()
	var world []store.BundledFile
	if !c.Umpired() {
		var err error
		world, err = turns.World(c.Name, p.turn.After)
		if err != nil {
			return fmt.Errorf("reading the new world: %w", err)
		}
	}
	e := TurnEntry(c.Seed, c.Entries, p.turn, world)
	if p.rerun != "" {
		e.Kind = campaign.Replayed
		e.Text = p.rerun
	}
	stored, err := c.Journal(store.CampaignEntry{Entry: e})
	if err != nil {
		return err
	}
	p.entry = stored.Entry
	for _, id := range p.turn.Bundles {
		if err := c.Tx.Store.Bundles().Keep(id); err != nil {
			return err
		}
	}
	p.turn.Entry = p.entry.Seq
	p.turn.Notice = c.Notice
	kept := p.turn
	kept.Posted = nil
	if err := turns.Add(c.Name, kept); err != nil {
		return err
	}
	return turns.DeleteDraft(c.Name)
}

// TurnEntry returns the digests of a turn's files, as the entry with some number has them.
func TurnEntry(seed engine.Digest, seq int, turn store.CampaignTurn, world []store.BundledFile) campaign.Entry {
	e := campaign.Entry{Kind: campaign.Played, Turn: turn.Turn}
	if turn.After != 0 {
		e.Digest = campaign.FilesDigest(campaign.Salt(seed, seq, campaign.Master), fingerprintsOf(world))
	}
	for _, part := range turn.Seats {
		salt := campaign.Salt(seed, seq, part.Role)
		var orders engine.Digest
		if part.Orders != nil {
			orders = part.Orders.SHA256
		}
		e.Seats = append(e.Seats, campaign.SeatDigests{
			Seat:    part.Role,
			Orders:  campaign.OrdersDigest(salt, orders),
			Reports: campaign.FilesDigest(salt, fingerprintsOf(turn.Delivered(part))),
		})
	}
	return e
}

func fingerprintsOf(files []store.BundledFile) (all []campaign.Fingerprint) {
	for _, file := range files {
		if !file.Folder {
			all = append(all, campaign.Fingerprint{Name: file.Name, SHA256: file.SHA256})
		}
	}
	return all
}

// moveOn takes a seat into the next turn, and writes its letter. Its part is empty if it joined too late to have one.
func (p *publication) moveOn(seat store.CampaignSeat, part store.SeatTurn) error {
	c := p.c
	owedOrders := seat.GivesOrders() && part.Role != "" && !part.New && !p.turn.Opening
	if p.rerun == "" {
		if owedOrders && seat.Orders == nil && !c.IsAway(seat) && !clock.Away(c.Tx.Member(seat.Member), c.Tx.Now) {
			seat.Missed++
		}
		seat.Offered = seat.Offered || seat.Missed >= mostMissed
		seat.Orders = nil
		seat.WaitingPress = 0
	}
	seat.Final = false
	seat.Returned = false
	seat.Key++
	seat.TurnKey = seat.Key
	seat.LastLetter = engine.Digest{}

	mail := c.Urgent(seat.Role)
	mail.Letter.Rolls = p.revealed
	if part.Role == "" {
		mail.Add(templates.Note{Kind: templates.NoteCampaignOpened, Number: p.turn.Turn + 1})
		return c.PutSeat(seat)
	}
	if err := p.takeResult(&seat, part); err != nil {
		return err
	}
	enclose(c, mail, p.turn, part, p.entry.Hash)
	report := mail.Letter.Report
	report.Rerun = p.rerun
	report.Interventions = p.interventions
	report.SecretRolls = p.secretRolls
	report.NoOrders = owedOrders && part.Orders == nil
	report.Missed = seat.Missed
	return c.PutSeat(seat)
}

// takeResult notes in a seat what the turn has made of it.
func (p *publication) takeResult(seat *store.CampaignSeat, part store.SeatTurn) error {
	seat.Reports = nil
	for _, file := range p.turn.Delivered(part) {
		if file.Name != part.Turnsheet {
			seat.Reports = append(seat.Reports, file.SHA256)
		}
	}
	if p.c.Umpired() {
		return nil
	}
	seat.ID = part.ID
	seat.New = false
	seat.SetPassword(part.Password)
	if part.Out && !seat.Out {
		seat.Orders = nil
		return Eliminate(p.c, seat)
	}
	seat.Out = part.Out
	return nil
}

// enclose puts a seat's part of a turn in its letter.
func enclose(c *Campaign, mail *clubtx.CampaignMail, turn store.CampaignTurn, part store.SeatTurn, hash engine.Digest) {
	mail.Draft.Files = turn.Delivered(part)
	mail.Letter.Report = &templates.CampaignReport{
		Turn: turn.Turn, Opening: turn.Opening, Notice: turn.Notice, Files: len(part.Reports), Turnsheet: part.Turnsheet,
		Entry: turn.Entry, Salt: campaign.Salt(c.Seed, turn.Entry, part.Role), Hash: hash, Seed: c.Seed.Commitment(),
	}
	if part.Orders != nil {
		mail.Letter.Report.Orders = &part.Orders.SHA256
	}
}

func (p *publication) tellMaster() error {
	c := p.c
	mail := c.Urgent(campaign.Master)
	note := templates.Note{Kind: templates.NoteCampaignSent, Number: p.turn.Turn, Own: p.turn.Opening}
	if !c.Umpired() {
		note.Lines = slices.Concat(p.turn.Remarks, comingsAndGoings(p.turn))
	}
	mail.Add(note)
	mail.Draft.Files = p.turn.Master
	return c.ChangeSeat(campaign.Master, func(master *store.CampaignSeat) {
		master.Key++
		master.TurnKey = master.Key
	})
}

// comingsAndGoings names the seats that a program's turn has made or eliminated.
func comingsAndGoings(turn store.CampaignTurn) (lines []string) {
	for _, part := range turn.Seats {
		switch {
		case part.Out:
			lines = append(lines, fmt.Sprintf("The seat %s is eliminated.", part.Role))
		case part.New && !turn.Opening:
			lines = append(lines, fmt.Sprintf("The seat %s has joined.", part.Role))
		}
	}
	return lines
}

func (p *publication) openNext() error {
	c := p.c
	c.Told = c.Entries
	c.Notice = nil
	c.Job = store.TurnJob{}
	c.World = p.turn.After
	switch {
	case p.turn.Result != "":
		return End(c, p.turn.Result)
	case c.Terms.LastTurn != 0 && p.turn.Turn >= c.Terms.LastTurn:
		return End(c, fmt.Sprintf("It ended after turn %d, as planned.", p.turn.Turn))
	}
	c.Turn = p.turn.Turn + 1
	c.startClock()
	return ShowDesk(c)
}

// Resend puts a seat's report of a turn in its letter, and reports false if it had none.
func Resend(c *Campaign, role engine.Role, number int) (bool, error) {
	turn, err := c.Tx.Store.CampaignTurns().Get(c.Name, number)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("reading turn %d of %s: %w", number, c.Name, err)
	}
	part := turn.Seat(role)
	if part == nil {
		return false, nil
	}
	e, err := c.Tx.Store.Campaigns().Entry(c.Name, turn.Entry)
	if err != nil {
		return false, fmt.Errorf("reading entry %d of %s: %w", turn.Entry, c.Name, err)
	}
	mail := c.Mail(role)
	enclose(c, mail, turn, *part, e.Hash)
	mail.Letter.Report.Copy = true
	mail.Letter.Report.Rerun = e.Text
	return true, nil
}

// LastPlayed is the number of the newest turn that has reports.
func (c *Campaign) LastPlayed() int {
	if _, err := c.Tx.Store.CampaignTurns().Get(c.Name, c.Turn); err == nil {
		return c.Turn
	}
	return c.Turn - 1
}

// End finishes a campaign, and sends all who hold a seat its record, in which the seed is opened. Nobody is rated.
func End(c *Campaign, summary string) error {
	draft, err := c.Draft()
	if err != nil {
		return err
	}
	if err := dropDraft(c, draft); err != nil {
		return err
	}
	c.Stage = store.Over
	c.Job = store.TurnJob{}
	c.Result = &engine.Result{Summary: Publishable(summary)}
	if err := c.record(campaign.Entry{Kind: campaign.Ended, Text: summary}); err != nil {
		return err
	}
	seats, err := c.Players()
	for _, seat := range append(seats, store.CampaignSeat{SeatRef: c.Ref(campaign.Master)}) {
		mail := c.Urgent(seat.Role)
		mail.Letter.Ended = true
		// A large campaign's record would fill a mailbox if it went to everyone. RECORD fetches it.
		const mostSeatTurns = 2000
		mail.Draft.Record = len(seats)*c.Turn <= mostSeatTurns
	}
	return err
}
